"""Lesson 3: the next generation."""

from lifekit import grid
from lifekit.board import Board
from lifekit.fates import fate
from lifekit.patterns import pattern
from lifekit_classroom.checking.boards import Game
from lifekit_classroom.checking.declaring import breaker, exercise, prediction
from lifekit_classroom.checking.values import Grid
from lifekit_classroom.lessons.inputs import BOARDS, SOUPS, TINY
from lifekit_classroom.lessons.shortcuts import ENGINE, STEPPERS
from lifekit_classroom.lessons.whole_programs import arrays_program, declare

prediction(
    "blinker_next",
    Board([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).step(),
    [
        "Use the counts in the picture, and take the cells one at a time.",
        "A live cell stays with 2 or 3. A dead cell is born with 3.",
        "Type three lines of three symbols, with three double quotes before them and three after.",
    ],
)


exercise(
    BOARDS,
    [
        "You need two boards: the old one, which you only read, and a new one, which you only append to.",
        "For each cell, count its neighbors on the old board. Then give next_state the cell and that count.",
        """Fill in each ___:

            def play_life(board):
                new_board = []
                for row in range(___):
                    new_row = []
                    for column in range(___):
                        alive = ___
                        neighbors = count_neighbors(___, row, column)
                        new_row.append(___)
                    new_board.append(___)
                return ___
        """,
    ],
    game=Game(),
    off_limits=STEPPERS,
)(grid.play_life)


# A soup soon stops changing. These two go on, so they fail an answer that stops at a repeat or after a few steps.
_BLINKER = [[False] * 3, [True] * 3, [False] * 3]
_GLIDER = Board.empty(10, 11).place(pattern("glider"), 0, 0).tolist()


@exercise(
    [
        *((board, generations) for board in SOUPS[18:30] for generations in (1, 2, 0, 5)),
        *((_BLINKER, generations) for generations in (3, 4, 5, 6, 120, 121)),
        (_GLIDER, 23),
    ],
    [
        "Which board does the second time around the loop start from?",
        "Each generation must start from the one before it. One name is enough for all of them.",
        """Fill in each ___:

            def play_many(board, generations):
                for _ in range(generations):
                    ___ = play_life(board)
                return ___
        """,
    ],
    shrinks=True,
    off_limits=ENGINE,
)
def play_many(board: Grid, generations: int) -> Grid:
    return Board(board).step(generations).tolist()


breaker(
    "fools_wrapped",
    grid.play_life,
    lambda board: Board(board, edges="wrap").step(),
    [
        "The two games differ only at the edges.",
        "With wrapped edges, live cells in the top row are neighbors of cells in the bottom row.",
        "Take 4 rows of 4 dead cells, and lay a blinker along the top row.",
    ],
)


# Seeds of 4 x 5 boards, by the generation at which the board is first empty.
_LIFETIMES = {2: 1, 3: 7, 5: 4, 9: 53, 14: 2, 19: 655, 20: 5612, 21: 153}


@exercise(
    [*TINY[::4], *(Board.random(4, 5, seed).tolist() for seed in _LIFETIMES.values())],
    [
        "Look at the board before you advance it, since it may be empty at generation 0.",
        "population(board) is 0 when no cell is alive. There are 21 generations to look at, from 0 to 20.",
        """Fill in each ___:

            def lifetime(board):
                for generation in range(___):
                    if ___ == 0:
                        return ___
                    board = ___
                return ___
        """,
    ],
    off_limits=ENGINE,
)
def lifetime(board: Grid) -> int:
    end = fate(board, 20)
    return end.generation if end.kind == "dies out" else -1


declare(
    arrays_program(
        "part_1_main",
        [
            "The start is printed already. Three more boards must follow it.",
            "play_life returns a new board. Which board should the next call be given?",
            """Fill in each ___:

                def main():
                    board = read_board(sys.stdin.read())
                    print_life(board)
                    for _ in range(___):
                        board = ___
                        ___
            """,
        ],
        part_2=False,
    )
)
