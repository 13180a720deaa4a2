"""The two interfaces of the Life class assignment. They use only a class's constructor, update() and world()."""

from collections.abc import Callable, Iterator
from typing import Any

from lifekit.board import Board
from lifekit.life import Life
from lifekit.programs.prompts import Answers
from lifekit.programs.ranges import lab_boards, ranges
from lifekit.rule import BOUND_NAMES, BOUND_RANGE, Rule
from lifekit.validation import brief
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.running.keyboard import typing_in
from lifekit_classroom.views.frames import Frame
from lifekit_classroom.views.player import Sliders
from lifekit_classroom.views.student_code import attempt, their_board
from lifekit_classroom.views.timeline import Timeline

_WHY_ONE_LESS = "B and S count only neighbors. The Live sliders count the cell too, so S is 1 less."
_SLIDERS: dict[str, tuple[int, ...]] = {
    "seed": (0, 99, 7),
    "rows": (1, 150, 100),
    "columns": (1, 150, 100),
    **{name: (*BOUND_RANGE, start) for name, start in zip(BOUND_NAMES, (4, 6, 3, 5))},
}


@one_line_errors
def console(life: Any = Life, numbers: str | None = None) -> None:
    """Ask for rows, columns, seed and the four bounds, then print the start and ten updates.

    `numbers` answers the questions in advance, as in "6 8 7 3 8 3 8".
    """
    boards = _boards_of(life)
    try:
        if numbers is not None:
            return ranges(Answers(str(numbers).splitlines()), 10, boards)
        with typing_in(live=True):
            ranges(Answers(ask=input), 10, boards)
    except ValueError as error:
        print(error)


@one_line_errors
def graphical(life: Any = Life) -> Sliders:
    """Sliders for the constructor's seven arguments, and a Run button."""
    boards = _boards_of(life)

    def begin(**values: int) -> tuple[str, Timeline]:
        rule = Rule.from_ranges(*(values[name] for name in BOUND_NAMES))
        words = f"This rule is {rule}. {_WHY_ONE_LESS}"
        arguments = tuple(values.values())
        if life is Life:
            return words, Timeline(Frame.first(Life(*arguments).board))
        world = boards(*arguments)
        history: list[Board] = []  # An object cannot go back, so its boards are kept.

        def board_at(generation: int) -> Board:
            if generation == len(history):
                history.append(next(world).replace(rule=rule, edges="border"))
            return history[generation]

        first = Frame.first(board_at(0))
        return words, Timeline(first, step=lambda frame: frame.followed_by(board_at(frame.generation + 1)))

    return Sliders(begin, _SLIDERS, "Run")


def _boards_of(life: Any) -> Callable[..., Iterator[Board]]:
    if not callable(life):
        raise ValueError(f"pass the class itself, as in graphical(Life), not {brief(life)}")

    def boards(seed: int, rows: int, columns: int, *bounds: int) -> Iterator[Board]:
        size = max(rows, 0) * max(columns, 0)
        world = attempt("Your constructor", life, seed, rows, columns, *bounds, cells=size, expected=ValueError).value
        while True:
            yield their_board("Your world()", attempt("Your world()", lambda: world.world(), cells=size).value)
            attempt("Your update()", lambda: world.update(), cells=size)

    return lab_boards if life is Life else boards
