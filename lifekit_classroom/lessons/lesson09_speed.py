"""Lesson 9: speed."""

from itertools import product
from typing import Any

import numpy as np

from lifekit.board import Board
from lifekit.engine.circuit import add_bits
from lifekit.exercises.lessons import flatten
from lifekit_classroom.checking.boards import Game
from lifekit_classroom.checking.declaring import exercise, prediction
from lifekit_classroom.checking.values import Grid
from lifekit_classroom.lessons import restrictions
from lifekit_classroom.lessons.inputs import BOARDS, FEW
from lifekit_classroom.lessons.lesson02_neighbors import all_counts
from lifekit_classroom.lessons.shortcuts import STEPPERS

prediction(
    "slowdown",
    4,
    ["Each cell takes the same work.", "How many cells has a 10 x 10 board?", "And a 20 x 20 one?"],
    {"counts-sides": (2, "")},
)
_ARRAYS = [np.array(board, int) for board in BOARDS[:-2:2]]


@exercise(
    _ARRAYS,
    [
        "Each slice has the same shape as cells.",
        "Its rows run from top to top + rows. Its columns are alike.",
        """Fill in each ___:

            def count_all(cells):
                rows, columns = cells.shape
                padded = np.pad(cells, 1)
                total = np.zeros((rows, columns), int)
                for top in range(3):
                    for left in range(3):
                        total += padded[top : ___, ___ : ___]
                return total - cells
        """,
    ],
    game=Game(counts=True),
)
def count_all(cells: Any) -> Grid:
    return all_counts(cells.tolist())


@exercise(
    _ARRAYS,
    [
        "count_all(cells) gives every count at once.",
        "Compare the counts with 3 and with 2, and the cells with 1. Put each comparison in parentheses, "
        "and join them with | and &.",
        """Fill in each ___:

            def step_array(cells):
                counts = ___
                three = counts == ___
                two_and_alive = (___) & (___)
                return ___
        """,
    ],
    game=Game(),
    audit=restrictions.no_loop_over_cells,
    off_limits=STEPPERS,
)
def step_array(cells: Any) -> Grid:
    return Board(cells).step().tolist()


@exercise(
    [flatten(board) for board in FEW[:-2]] + [[True] * 70],  # More bits than a float or a NumPy integer holds.
    [
        "Start from 0.",
        "You need each cell's index, so loop over range(len(cells)).",
        """Fill in each ___:

            def to_bits(cells):
                bits = ___
                for index in range(___):
                    if ___:
                        bits += ___
                return bits
        """,
    ],
    mistakes={
        "backward": (
            lambda cells: int("".join("01"[cell] for cell in cells), 2),
            "In your number, the last cell is worth 1.",
        )
    },
)
def to_bits(cells: list[bool]) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


exercise(
    [
        *product((0, 1), repeat=3),
        (0b1100, 0b1010, 0b0110),
        (3, 0, 0),
        (2, 2, 0),
        (0b11110000, 0b11001100, 0b10101010),
        (2**70 + 5, 2**70 + 3, 6),
    ],
    [
        "Work it out for single bits. The same operators then do every position.",
        "The ones digit is 1 when an odd number of the three are 1. The twos digit is 1 when any two are both 1.",
        """Fill in each ___:

            def add_bits(a, b, c):
                ones = a ___ b ___ c
                twos = (a & b) ___ (___) ___ (___)
                return ones, twos
        """,
    ],
    audit=restrictions.only_bit_operators,
)(add_bits)
