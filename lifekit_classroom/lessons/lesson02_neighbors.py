"""Lesson 2: neighbors and rules."""

from itertools import product

import numpy as np

from lifekit import grid
from lifekit_classroom.checking.boards import Game
from lifekit_classroom.checking.declaring import breaker, exercise, prediction
from lifekit_classroom.checking.values import Grid
from lifekit_classroom.lessons.inputs import CELLS, FEW
from lifekit_classroom.lessons.shortcuts import COUNTERS

prediction(
    "corner_neighbors",
    3,
    [
        "Look at the top left cell in the picture.",
        "Count the cells that touch it, whether they are alive or dead.",
        "Two touch it at a side. Does any touch it at a corner?",
    ],
    {
        "counts-self": (4, "That is the corner cell and the cells that touch it."),
        "wrong-neighbors": (2, "That leaves out the diagonal neighbor."),
        "past-the-edge": (8, "That counts the places beyond the board too."),
    },
)


@exercise(
    [
        (np.zeros(s, bool).tolist(), r, c)
        for s in ((2, 3), (3, 1), (1, 1))
        for r, c in product((0, 1, 2, 3, -1, 4, -2), repeat=2)
    ],
    [
        "With 4 rows, the good row numbers are 0, 1, 2 and 3.",
        "The row must be at least 0 and less than rows. The column needs a test of its own.",
        """Fill in each ___:

            def on_board(board, row, column):
                rows = len(board)
                columns = len(board[0])
                return ___ <= row < ___ and ___
        """,
    ],
    mistakes={
        "negative-index": (lambda b, r, c: r < len(b) and c < len(b[0]), "Your code lets -1 through."),
        "past-the-edge": (
            lambda b, r, c: 0 <= r <= len(b) and 0 <= c <= len(b[0]),
            "Your code lets an index through that equals the length.",
        ),
        "edge-guard": (lambda b, r, c: 0 < r < len(b) and 0 < c < len(b[0]), "Your code refuses index 0."),
        "rows-columns": (lambda b, r, c: 0 <= c < len(b) and 0 <= r < len(b[0]), "The two sizes are exchanged."),
    },
)
def on_board(board: Grid, row: int, column: int) -> bool:
    return row in range(len(board)) and column in range(len(board[0]))


exercise(
    CELLS,
    [
        "The neighbors are in rows row - 1 to row + 1, and in columns column - 1 to column + 1.",
        "Two things must not be counted: the cell itself, and any place that is not on the board.",
        "Test that a place is on the board before you read it. The return comes after both loops.",
        """Fill in each ___:

            def count_neighbors(board, row, column):
                count = 0
                for r in [row - 1, row, row + 1]:
                    for c in ___:
                        if (r, c) != ___ and on_board(board, ___, ___) and board[___][___]:
                            count += ___
                return count

        If you are writing the assignment, game_of_life.py, paste in your on_board too.
        """,
    ],
    game=Game(counts=True),
    off_limits=COUNTERS,
)(grid.count_neighbors)

breaker(
    "fools_count",
    lambda board: grid.count_neighbors(board, 0, 0),
    lambda board: grid.count_neighbors([[row[-1], *row] for row in [board[-1], *board]], 1, 1),
    [
        "There are two ways to fall off the board. Which of them does the function not guard against?",
        "The first place that it reads is board[-1][-1]. Which cell is that?",
        "Take 3 rows of 3 dead cells, and bring just the bottom right one to life.",
    ],
)


exercise(
    list(product((False, True), range(9))),
    [
        "Treat a live cell and a dead cell as two cases.",
        "Two counts keep a live cell alive, and one count brings a dead cell to life. Each case needs a return.",
        """Fill in each ___:

            def next_state(alive, neighbors):
                if alive:
                    return neighbors == ___ or neighbors == ___
                return ___
        """,
    ],
)(grid.next_state)


@exercise(
    FEW,
    [
        "The result has the same shape as the board, with numbers in place of True and False.",
        "Build it a row at a time, as in read_board. Loop over range(len(board)) and range(len(board[0])).",
        """Fill in each ___:

            def all_counts(board):
                counts = []
                for row in range(___):
                    new_row = []
                    for column in range(___):
                        new_row.append(___)
                    counts.append(___)
                return counts
        """,
    ],
    game=Game(counts=True),
)
def all_counts(board: Grid) -> Grid:
    return [[grid.count_neighbors(board, r, c) for c in range(len(row))] for r, row in enumerate(board)]
