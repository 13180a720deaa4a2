"""The three assignments as whole programs, from input to printed boards."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

from lifekit import flat, formats, grid
from lifekit.board import Board, evolve, load, parse
from lifekit.formats.pictures import draw
from lifekit.guard import MAX_CELLS, require_size
from lifekit.life import SEED_RANGE, Life
from lifekit.prompts import Answers, ask_on_stderr
from lifekit.rule import BOUND_RANGE, CONWAY

# The lab's input, in its order, with the range of each number.
LAB_INPUT = {"rows": (1, None), "columns": (1, None), "seed": SEED_RANGE} | dict.fromkeys(
    ("birth_low", "birth_high", "live_low", "live_high"), BOUND_RANGE
)


def read_board(text: str) -> list[list[bool]]:
    """The board in the arrays assignment's format, as a list of lists."""
    return parse(text).tolist()


def display_board(board: list[list[bool]]) -> None:
    """Print a board as the textbook does: X for live, O for dead, nothing between."""
    print(_letters(Board(board)), end="")


def _letters(board: Board) -> str:
    return draw(board.cells, "X", "O", "")


def play(file: str | None, generations: int, storage: str | None) -> None:
    """The arrays assignment: the start and each generation, on a 2D list, a flat list or the engine."""
    start = load(file) if file not in (None, "-") else parse(_typed_board())
    if storage and (start.rule, start.edges) != (CONWAY, "dead"):
        raise ValueError(
            f"--storage plays {CONWAY} with dead edges, but this board has {start.rule} "
            f"with {start.edges} edges; leave --storage out"
        )
    if storage is None:
        for _, board in zip(range(generations + 1), evolve(start)):
            print(draw(board.cells))
    if storage in ("2d", "both"):
        _play_with(grid, generations, start.tolist())
    if storage in ("flat", "both"):
        _play_with(flat, generations, start.cells.ravel().tolist(), start.rows, start.columns)


def _play_with(storage: Any, generations: int, cells: Any, *size: int) -> None:
    storage.print_life(cells, *size)
    for _ in range(generations):
        cells = storage.play_life(cells, *size)
        storage.print_life(cells, *size)


def _typed_board() -> str:
    if not sys.stdin.isatty():
        return formats.read_text(sys.stdin.buffer)
    rows, columns = _size(Answers(ask=ask_on_stderr))
    lines = [ask_on_stderr(f"Row {row + 1} ({columns} cells, * or .): ") for row in range(rows)]
    return f"{rows}\n{columns}\n" + "".join(lines)


def _size(answers: Answers) -> tuple[int, int]:
    def read_columns() -> int:
        require_size(rows, columns := answers.number("the number of columns", 1))
        return columns

    rows = answers.get(answers.number, "the number of rows", 1, MAX_CELLS)
    return rows, answers.get(read_columns)


def lab_boards(*arguments: int) -> Iterator[Board]:
    """The start and every update of the kit's Life with these arguments."""
    return evolve(Life(*arguments).board)


def ranges(answers: Answers, generations: int, boards: Callable[..., Iterator[Board]] | None = None) -> None:
    """The Life object lab: seven numbers in, then the start and each update.

    With `boards`, another class plays, and refusing a number that is out of range is left to it.
    """
    rows, columns, seed, *bounds = (
        answers.get(answers.number, what, *(() if boards else limits)) for what, limits in LAB_INPUT.items()
    )
    answers.finish()
    for _, board in zip(range(generations + 1), (boards or lab_boards)(seed, rows, columns, *bounds)):
        print(draw(board.cells, "#", "-", " ", " \n"))


def game(answers: Answers) -> None:
    """The textbook's game: a typed board, and then as many iterations as are asked for."""
    rows, columns = _size(answers)
    if answers.ask:
        print(f"Type each row as {columns} digits: 1 for live, 0 for dead.", file=sys.stderr)
    board = Board([answers.get(answers.bits, f"row {row + 1}", columns) for row in range(rows)])
    start = "Start:\n" + _letters(board)
    if answers.ask:
        print(start, flush=True)
    iterations = answers.get(answers.number, "the number of iterations", 0)
    answers.finish()
    if not answers.ask:
        print(start)
    for iteration in range(1, iterations):
        board = board.step()
        print(f"Iteration {iteration}:\n" + _letters(board))
    print("Final board:\n" + _letters(board.step(min(iterations, 1))))
