"""Where no single edit mends an answer, its line comes from what the call was seen to do."""

import pytest

from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.feedback import judging
from lifekit_classroom.feedback.examples import Example, source_of
from lifekit_classroom.feedback.reads import reads_for_cell
from tests.corpus import entries
from tests.feedback.test_diagnosis import PLAY, changed, report_on

WITH_A_HELPER = """
import numpy as np
def around(cells, r, c):
    return cells[r - 1 : r + 2, c - 1 : c + 2].sum() - cells[r, c]  # here
def play_life(board):
    cells, new = np.array(board, int), np.array(board)
    for r, c in np.ndindex(cells.shape):
        new[r, c] = next_state(cells[r, c], around(cells, r, c))
    return new
"""
SKIPS_A_ROW = """
def count_neighbors(board, row, column):
    count = -board[row][column]
    for r in (row - 1, row, row + 1):
        if r < 0 or r >= len(board) - 1:  # here
            continue
        for c in range(max(0, column - 1), min(len(board[0]), column + 2)):
            count += board[r][c]
    return count
"""
COPIES_FIRST = PLAY.replace(
    "    for row in range(rows):\n        for column in range(columns):",
    "    for i in range(rows):\n        for j in range(columns):\n            new[i][j] = board[i][j]\n"
    "    for row in range(1, rows - 1):  # here\n        for column in range(1, columns - 1):",
)
COLUMN_BY_COLUMN = PLAY.replace(
    "row in range(rows):\n        for column in range(columns)",
    "column in range(columns):\n        for row in range(rows)",
)
NEW_BOARD = "[[False] * columns for _ in range(rows)]"
IN_A_COPY = PLAY.replace(NEW_BOARD, "[row[:] for row in board]")
SKIPS_THE_EDGE = PLAY.replace(
    "count = 0", "count = 0\n            if row in (0, rows - 1) or column in (0, columns - 1): continue  # here"
)


@pytest.fixture(autouse=True)
def no_edit_mends_it(monkeypatch):
    monkeypatch.setattr(judging, "find_repair", lambda *_: None)


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (WITH_A_HELPER, "takes a slice with nothing in it"),
        (changed(PLAY, "0 <= r <", "0 < r <"), "keeps the code from reading row 0"),
        (SKIPS_A_ROW, "keeps the code from reading row 2"),
        (changed(PLAY, "column + 2", "column + 1"), "is a loop that never reads"),
        (changed(PLAY, "row + 2", "row + 1"), "is a loop that never reads"),
        (COPIES_FIRST, "is a loop that never comes to row 0"),
        (changed(COLUMN_BY_COLUMN, "0 <= r <", "0 < r <"), "keeps the code from reading row 0"),
        (changed(PLAY, "    return new", "        return new"), "returns before the loop comes to row 1"),
        (SKIPS_THE_EDGE, "keeps the code from counting the neighbors of"),
        (changed(IN_A_COPY, "board[r][c]", "new[r][c]"), "reads row 0, column 0 after it has been changed"),
        (changed(PLAY, "0 <= c <", "c <"), "lets the code go on to read"),
        (changed(PLAY, "c < columns", "c <= columns"), "lets the code go on to the error"),
        (changed(PLAY, NEW_BOARD, "board[:]"), "gives `new` the same cells as the argument"),
    ],
    ids=lambda each: "" if "\n" in each else each,
)
def test_the_first_line_is_the_faulty_one_and_says_why(source, why):
    first = report_on(source).pointers[0]
    assert first.text.endswith("# here") and first.why.startswith(why)


def test_the_table_shows_what_a_helper_returned():
    [table] = report_on(WITH_A_HELPER).listings
    heading, first_row, *_ = table.text.split("\n")
    assert heading.endswith("around()") and first_row.endswith("-1   (the wrong cell)")


def test_no_table_is_shown_of_a_loop_that_was_picked_by_chance():
    source = "def flatten(b):\n cells = []\n for row in b: cells += row[1:]\n for row in b: n = 1\n return cells"
    assert [each.title for each in report_on(source).listings] == ["your variables at the end"]


def test_a_name_for_a_live_cell_is_not_called_a_stray_variable():
    source = "alive = 1\ndef population(board):\n    return board[0].count(alive)"
    assert "set outside" not in str(report_on(source))
    assert "uses `rows`, which is set outside" in str(report_on("rows = 2\ndef population(board):\n    return rows"))


def test_a_loop_over_the_rows_of_a_flat_board_is_not_taken_for_the_loop_over_its_cells():
    source = """
def play_life_flat(cells, rows, columns):
    new = []
    for r in range(rows):
        for c in range(columns):
            block = [(r + a) % rows * columns + (c + b) % columns for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
            new.append(next_state(cells[r * columns + c], sum(cells[index] for index in block)))
    return new
"""
    text = str(report_on(source))
    assert "though it is not a cell to count" in text and "more than once" not in text


def test_no_right_answer_is_said_to_read_a_wrong_cell_or_to_miss_one():
    """Each cell in turn is taken for the wrong one, so a loop that we misread would show."""
    followed = 0
    for entry in entries():
        task = EXERCISES[entry.exercise]
        if not (entry.right and entry.exercise in ("play_life", "play_life_flat")):
            continue
        reference = next(each for each in task.reference_runs[::-1] if task.shape(each.args) == (3, 3))
        example = Example(task, task.test(entry.answer(), reference), source_of(task, entry.answer()))
        example.test.want = None
        for cell in example.board.places:
            example.wrong_cells = [cell]
            if reads := reads_for_cell(example):
                followed += 1
                assert (str(reads), reads.lines(counts_self=False)) == ("", []), entry.title
    assert followed > 50
