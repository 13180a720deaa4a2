"""Lesson 6: rules as parameters."""

from typing import Any

import numpy as np

from lifekit import life
from lifekit.board import Board
from lifekit.formats.plaintext import draw
from lifekit.life import JavaRandom, Life, update_matrix
from lifekit.rule import Rule
from lifekit_classroom.checking.boards import NINE, Game
from lifekit_classroom.checking.declaring import breaker, exercise, prediction
from lifekit_classroom.checking.tasks import Style
from lifekit_classroom.checking.values import Grid
from lifekit_classroom.lessons import inputs
from lifekit_classroom.lessons.inputs import BOARDS, BOUNDS, CELLS, FEW, FILLS, soup
from lifekit_classroom.lessons.shortcuts import ENGINE, PRINTERS

prediction(
    "same_again",
    True,
    ["Each call makes a new generator.", "Both start from the same seed.", "Does a formula ever change its mind?"],
)


def _fills_the_ring_too(seed: int, rows: int, columns: int) -> Grid:
    generator = JavaRandom(seed)
    cells = np.reshape([generator.next_boolean() for _ in range(rows * columns)], (rows, columns))
    cells[[0, -1], :] = cells[:, [0, -1]] = False
    return Board(cells).tolist()


def _fills_by_columns(seed: int, rows: int, columns: int) -> Grid:
    return Board(life.random_cells(seed, columns, rows).T).tolist()


exercise(
    FILLS,
    [
        "Make one JavaRandom(seed), before any loop, and ask it for next_boolean() again and again.",
        "Start with a matrix of dead cells, and loop only over the cells inside the ring. "
        "One call of next_boolean() too many shifts all the values that follow.",
        """Fill in each ___:

            def fill_matrix(seed, rows, columns):
                generator = ___
                matrix = [[False] * ___ for _ in range(___)]
                for row in range(1, ___):
                    for column in range(___, ___):
                        matrix[row][column] = ___
                return matrix
        """,
    ],
    mistakes={
        "border-draws": (_fills_the_ring_too, "Your matrix is what comes of taking a random value for every cell."),
        "rows-columns": (_fills_by_columns, "Your matrix is filled column by column."),
    },
    off_limits=[life.random_cells, Life],
)(life.fill_matrix)


@exercise(
    [(inputs.ringed(board), row + 1, column + 1) for board, row, column in CELLS[:-4:2]],
    [
        "The block has three rows. In each, you need the three cells from column - 1 to column + 1.",
        "A slice stops just before its second number, and sum() counts the True values in it.",
        """Fill in each ___:

            def count_block(matrix, row, column):
                count = 0
                for r in [row - 1, row, row + 1]:
                    count += sum(matrix[r][___:___])
                return count
        """,
    ],
    game=Game("border", NINE, counts=True),
)
def count_block(matrix: Grid, row: int, column: int) -> int:
    return int(Board(matrix).window(row - 1, column - 1, 3, 3).sum())


@exercise(
    FEW,
    [
        "This is like print_life, with # for live, - for dead, and a space after every cell.",
        'print("#", end=" ") prints a symbol and a space, and stays on the line. print() ends the line.',
        """Fill in each ___:

            def print_matrix(matrix):
                for row in matrix:
                    for cell in ___:
                        print(___ if cell else ___, end=" ")
                    ___  # End the row.
                ___  # Leave a blank line.
        """,
    ],
    prints=Style("#", "-", " ", blank_line=True),
    off_limits=PRINTERS,
)
def print_matrix(matrix: Grid) -> None:
    print(draw(np.array(matrix), "#", "-", end=" \n"))


exercise(
    [([[False] * columns for _ in range(rows)], 1, 9, 1, 9) for rows, columns in ((1, 1), (1, 4), (4, 2))]
    + [(inputs.ringed(board), *BOUNDS[n % len(BOUNDS)]) for n, board in enumerate(BOARDS[:-2:2])]
    + [
        (inputs.ringed(board), *bounds)
        for board in (soup(4, 7, 0.3), soup(6, 5, 0.6), soup(3, 3, 1))
        for bounds in BOUNDS
    ],
    [
        "Only cells inside the ring change, so all nine cells that you count are on the board.",
        "The count includes the cell itself. A live cell uses the live range; a dead one, the birth range.",
        """Fill in each ___:

            def update_matrix(matrix, birth_low, birth_high, live_low, live_high):
                rows, columns = len(matrix), len(matrix[0])
                new_matrix = [[False] * ___ for _ in range(___)]
                for row in range(1, ___):
                    for column in range(1, ___):
                        count = count_block(___, row, column)
                        if ___:
                            new_matrix[row][column] = live_low <= count <= ___
                        else:
                            new_matrix[row][column] = ___
                return ___
        """,
    ],
    game=Game("border", NINE),
    off_limits=ENGINE,
)(life.update_matrix)

breaker(
    "fools_swapped",
    lambda matrix: update_matrix(matrix, 4, 6, 3, 5),
    lambda matrix: update_matrix(matrix, 3, 5, 4, 6),
    ["Which counts are in only one of the ranges?", "Give an inside cell such a count.", "Three live cells will do."],
)
prediction(
    "conway_bounds",
    [3, 3, 3, 4],
    [
        "Move the sliders until the widget names the rule B3/S23.",
        "A dead cell adds nothing to its own count, so birth is as in Conway's rule.",
        "A live cell with 2 neighbors counts itself too. What count does it have?",
    ],
    {"omits-self": ([3, 3, 2, 3], "Those are the counts of neighbors.")},
)


def _without_birth_on_nine(name: Any) -> Any:
    """A dead cell never counts 9, so the name means the same with that digit or without."""
    return name.replace("9/", "/", 1) if isinstance(name, str) else name


@exercise(
    [*BOUNDS, (6, 2, 1, 1), (9, 9, 7, 2)],
    [
        'Start with "B" and add one digit for each count in the birth range.',
        "A live cell's count includes itself, so its neighbors are one fewer.",
        """Fill in each ___:

            def rule_name(birth_low, birth_high, live_low, live_high):
                name = "B"
                for count in range(___, ___):
                    name += str(count)
                name += ___
                for count in range(___, ___):
                    name += ___
                return name
        """,
    ],
    tidy=_without_birth_on_nine,
    off_limits=[Rule.from_ranges],
)
def rule_name(birth_low: int, birth_high: int, live_low: int, live_high: int) -> str:
    return str(Rule.from_ranges(birth_low, birth_high, live_low, live_high))
