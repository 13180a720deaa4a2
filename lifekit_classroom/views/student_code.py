"""Call a student's code for a view, and say in a sentence what went wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lifekit.board import Board
from lifekit.rule import Rule
from lifekit.validation import brief
from lifekit_classroom.running import Run, run
from lifekit_classroom.running.source import signature_of
from lifekit_classroom.views.windows import follow

_MOST_CELLS = 250_000  # The step limit grows with the board. A mistyped size must not let a loop fill the memory.


def attempt(name: str, function: Callable[..., Any], *args: Any, cells: int, expected: Any = ()) -> Run:
    """Call a student's code on a board of this many cells, and turn any trouble into a ValueError.

    An `expected` kind of error keeps its own words.
    """
    result = run(function, *args, cells=min(cells, _MOST_CELLS))
    if isinstance(result.error, expected):
        raise ValueError(str(result.error))
    if result.trouble:
        line = result.line if not isinstance(result.error, NotImplementedError) else None
        raise ValueError(f"{name} {result.trouble}{f' ({line})' if line else ''}.")
    return result


def their_board(name: str, value: Any) -> Board:
    try:
        return Board(value)
    except ValueError as error:
        raise ValueError(f"{name} did not return a board: {error}.") from None


@dataclass(frozen=True)
class Stepper:
    """A student's step function. It is given only cells, so it is judged by the first rule and edges."""

    function: Callable[..., Any]
    rule: Rule
    edges: str

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "<lambda>").replace("<lambda>", "your function")

    def step(self, board: Board) -> Board:
        """What the function makes of this board."""
        rows, columns, size = board.rows, board.columns, board.cells.size
        parameters = signature_of(self.function).parameters.values()
        if sum(parameter.default is parameter.empty for parameter in parameters) == 3:  # As in play_life_flat.
            flat = attempt(self.name, self.function, board.cells.ravel().tolist(), rows, columns, cells=size).value
            new = their_board(self.name, [flat]).cells
            new = new.reshape(rows, columns) if new.size == size else new
        else:
            new = their_board(self.name, attempt(self.name, self.function, board.tolist(), cells=size).value).cells
        if new.shape != (rows, columns):
            raise ValueError(f"{self.name} returned {len(new)} x {len(new[0])} cells, not {rows} x {columns}.")
        return board.replace(cells=new)


def with_stepper(board: Board, step: Any) -> tuple[Board, Stepper | None]:
    """A view's board and its step=. A student's function needs edges, so an infinite board gets dead ones."""
    if step is None:
        return board, None
    if not callable(step):
        raise ValueError(f"step must be a function, as in step=play_life with no parentheses, not {brief(step)}")
    if board.edges == "infinite":
        board = follow(None, board).cut(board, "dead")
    return board, Stepper(step, board.rule, board.edges)
