"""Lesson 5: a game at the prompt."""

from functools import partial

from lifekit import grid, programs
from lifekit.board import Board
from lifekit_classroom.checking.boards import Game
from lifekit_classroom.checking.declaring import exercise, prediction
from lifekit_classroom.checking.tasks import Style
from lifekit_classroom.checking.values import Grid, TypedLines
from lifekit_classroom.lessons.inputs import BOARDS, CELLS, FEW
from lifekit_classroom.lessons.shortcuts import COUNTERS, PRINTERS, STEPPERS
from lifekit_classroom.lessons.whole_programs import declare, game_program

exercise(
    FEW,
    [
        "This is print_life with other symbols, no spaces and no blank line.",
        'print("X", end="") prints without ending the line. After each row, print() ends it.',
        """Fill in each ___:

            def display_board(board):
                for row in ___:
                    for cell in ___:
                        if cell:
                            print(___, end="")
                        else:
                            ___
                    ___
        """,
    ],
    prints=Style("X", "O", "", blank_line=False),
    tidy=lambda lines: lines[:-1] if lines[-2:] == ["", ""] else lines,
    off_limits=PRINTERS,
)(programs.display_board)

prediction(
    "above_guess",
    2,
    ["Row 2, column 3 is the bottom right cell.", "Try each of the three guards on it.", "Is there a column 4?"],
    {"past-the-edge": (3, "That would be so if the board had a column 4.")},
)


@exercise(
    CELLS,
    [
        "Compare each guard with the same one in count_above.",
        "Does a cell in column 1 have a neighbor on its left?",
        """Fill in each ___:

            def count_below(board, row, column):
                count = 0
                if row < len(board) - 1:
                    count += board[row + 1][column]
                    if column > ___:
                        count += board[row + 1][column - 1]
                    if column < len(board[0]) - 1:
                        count += board[row + 1][column + 1]
                return count
        """,
    ],
    game=Game(offsets=((1, -1), (1, 0), (1, 1)), counts=True),
)
def count_below(board: Grid, row: int, column: int) -> int:
    return int(Board(board).window(row + 1, column - 1, 1, 3).sum())


@exercise(
    CELLS,
    [
        "Three neighbors are above the cell, three are below it, one is on its left and one is on its right.",
        "There is a cell on the left unless the column is 0. There is one on the right unless the column is the last.",
        """Fill in each ___:

            def count_around(board, row, column):
                count = count_above(board, row, column) + count_below(board, row, column)
                if column > ___:
                    count += board[row][___]
                if column < ___:
                    count += ___
                return count

        If you are writing the assignment, board_game.py, paste in count_above and count_below too.
        """,
    ],
    game=Game(counts=True),
    off_limits=COUNTERS,
)
def count_around(board: Grid, row: int, column: int) -> int:
    return grid.count_neighbors(board, row, column)


exercise(
    BOARDS,
    [
        "The two loops and the new board are as in play_life, and count_around gives each cell's count.",
        "Each of the three cases tests both alive and count, and then sets alive to True or False.",
        "One = gives alive a new value, and == only compares. In any other case, leave alive as it is.",
        """Fill in each ___:

            def advance_board(board):
                new_board = []
                for row in range(len(board)):
                    new_row = []
                    for column in range(len(board[0])):
                        count = count_around(board, row, column)
                        alive = board[row][column]
                        if alive and ___:
                            alive = ___
                        elif alive and ___:
                            alive = ___
                        elif ___ and ___:
                            alive = ___
                        new_row.append(alive)
                    new_board.append(new_row)
                return new_board
        """,
    ],
    name="advance_board",
    game=Game(),
    off_limits=STEPPERS,
)(grid.play_life)


@exercise(
    [("Rows: ", 1, TypedLines(typed.split(","))) for typed in ("3", "1", "12", "three,3", "0,2")]
    # Each of these slips is a number to float() or to eval(), or begins with one.
    + [("Rows: ", 1, TypedLines([slip, "4"])) for slip in ("2.5", "1e2", "2+3", "7 8", "inf")]
    + [
        ("Iterations: ", 0, TypedLines(["0"])),
        ("Iterations: ", 0, TypedLines(["-1", "7"])),
        ("Size: ", 5, TypedLines(["4", "x", "", "-7", "2.5", "3x", "x9", "6"])),
        ("Size: ", 5, TypedLines(["10", "7"])),
        ("Size: ", 10, TypedLines(["9", "2", "10"])),
        ("Size: ", 3, TypedLines([*"0121021021021", "250"])),
    ],
    [
        "Follow ask_percent in lesson 5: ask once, and then ask again while the answer is bad.",
        "An answer is bad if it is not all digits, or if its number is too small. Test in that order.",
        """Fill in each ___:

            def ask_number(prompt, least):
                answer = input(prompt)
                while not ___ or int(answer) < ___:
                    answer = ___
                return ___
        """,
    ],
)
def ask_number(prompt: str, least: int) -> int:
    return next(int(line) for line in iter(partial(input, prompt), None) if line.isdecimal() and int(line) >= least)


@exercise(
    [
        (2, TypedLines(["0 1"])),
        (1, TypedLines(["1"])),
        (4, TypedLines(["1 1 0 1"])),
        (3, TypedLines(["0 0 0"])),
        (3, TypedLines(["1 0", "0 1 1"])),
        (2, TypedLines(["1 1 0", "0 1"])),
        (3, TypedLines(["1 2 0", "0 0 1"])),
        (2, TypedLines(["0 x 1", "1 1"])),
        (2, TypedLines(["", "x 1", "1 x", "01 1", "1 10", "1 1 1", "-1 0", "1", "1 0"])),
        (12, TypedLines(["0 1 1 0 1 0 0 0 1 1 1 0"])),
    ],
    [
        "Ask once, and split the line into words. Then ask again while the words are not a row.",
        "The words are a row if there are as many of them as columns, and every one is a 0 or a 1.",
        'When you ask again, split the new line too. For one word, the test word == "1" gives the cell.',
        """Fill in each ___:

            def ask_row(columns):
                words = input("Row, as 0s and 1s: ").split()
                while len(words) != ___ or words.count("0") + ___ != columns:
                    words = ___
                return [___ for word in words]
        """,
    ],
)
def ask_row(columns: int) -> list[bool]:
    while True:
        words = input("Row: ").split()
        if len(words) == columns and set(words) <= {"0", "1"}:
            return [word == "1" for word in words]


@exercise(
    [
        ("Again? ", TypedLines(typed.split(",")))
        for typed in (
            *("y", "n", "yes", "No", " YES ", " n ", "N", "maybe,n", ",ye,yellow,Y", "yo,no", "nope,never,y"),
            *("what, y ,n", "?,NO  ,y", "o,es,s,yn,y e s,n", "1,0,true,n o,a,b,c,d,e,f,g,Yes"),
        )
    ],
    [
        "Tidy each answer as soon as you get it, with input(prompt).strip().lower().",
        "Ask again while the answer is not in a list of the four words. Then return whether it is a yes.",
        """Fill in each ___:

            def ask_yes(prompt):
                answer = input(prompt).strip().lower()
                while answer not in ___:
                    answer = ___
                return answer in ___
        """,
    ],
)
def ask_yes(prompt: str) -> bool:
    words = {"y": True, "yes": True, "n": False, "no": False}
    return next(words[word] for line in iter(partial(input, prompt), None) if (word := line.strip().lower()) in words)


declare(
    game_program(
        "game",
        [
            "Write one step of the plan at a time, and run the check to see what your game prints.",
            "The smallest number of iterations is 0. Then the loop does nothing, and the final board is the start.",
            "In the loop, keep what advance_board returns under the name board.",
            """Fill in each ___:

                def game():
                    board = ask_board()
                    display_board(board)
                    iterations = ask_number("Iterations: ", ___)
                    for iteration in range(1, ___):
                        board = ___
                        print("Iteration", iteration)
                        ___
                    print("Final board")
                    ___

            If you are writing the assignment, board_game.py, name this main, and paste in ask_board too.
            """,
        ],
    )
)
