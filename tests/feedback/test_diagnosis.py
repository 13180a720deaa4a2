"""A report says only what the run showed, and points at the faulty line, which is marked here with a comment."""

import re
import threading

import pytest

from lifekit import diagnose
from lifekit_classroom.feedback import judging
from tests.corpus import define, entries, play_life_that

LENT = "from lifekit.grid import count_neighbors, next_state, play_life\n"
PLAY = """
def play_life(board):
    rows = len(board)
    columns = len(board[0])
    new = [[False] * columns for _ in range(rows)]
    for row in range(rows):
        for column in range(columns):
            count = 0
            for r in range(row - 1, row + 2):
                for c in range(column - 1, column + 2):
                    if 0 <= r < rows and 0 <= c < columns:
                        if (r, c) != (row, column) and board[r][c]:
                            count += 1
            if board[row][column]:
                new[row][column] = count == 2 or count == 3
            else:
                new[row][column] = count == 3
    return new
"""
WHILES = """
def play_life(board):
    new = [row.copy() for row in board]
    row = 0
    column = 0  # here
    while row < len(board):
        while column < len(board[0]):
            new[row][column] = next_state(board[row][column], count_neighbors(board, row, column))
            column += 1
        row += 1
    return new
"""
MENDED_WHILES = WHILES.replace("  # here", "").replace("row += 1", "row, column = row + 1, 0")
DEDENTED = """
def play_life(board):
    new = []
    for row in range(len(board)):
        new.append([])
        for column in range(len(board[0])):
            alive = next_state(board[row][column], count_neighbors(board, row, column))
        new[row].append(alive)  # here
    return new
"""
ONE_LINE = """
def print_life(board):
    for row in board:
        for cell in row:
            print("*" if cell else ".", end=" ")
    print()  # here
    print()
"""
LIFE = """
from lifekit.life import fill_matrix, update_matrix
class Life:
    def __init__(self, seed, rows, columns, *bounds):
        self.matrix = fill_matrix(seed, rows, columns)
        self.bounds = bounds
    def update(self):
        self.matrix = update_matrix(self.matrix, *self.bounds)
    def world(self):
        return [row.copy() for row in self.matrix]
"""
MANY = "def play_many(board, generations):\n    for _ in range(generations):\n        {}"
UNVALIDATED = {"missing-validation"}


def changed(source, *pairs):
    """The source with each old text replaced, and the lines that hold the new ones marked."""
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in source
        source = "\n".join(f"{x.replace(old, new)}  # here" if old in x else x for x in source.split("\n"))
    return source


# title: (source, the mistakes that are named, words that the report has)
SLIPS = {
    "the bug hunt": (MANY.format("new_board = play_life(board)  # here\n    return new_board"), set(), "generations=0"),
    "return in the loop": (
        MANY.format("board = play_life(board)\n        return board  # here"),
        {"early-return"},
        "returns from inside the loop",
    ),
    "two lines indented": (
        MANY.format("board = play_life(board)\n        last = board  # here\n        return last"),
        {"indentation"},
        "moving this line, and what follows it, can mend it",
    ),
    "a counter never reset": (WHILES, set(), "moving this line"),
    "the new board's sizes": (
        changed(PLAY, "columns for _ in range(rows)", "rows for _ in range(columns)"),
        {"rows-columns"},
        "right on every square board",
    ),
    "a guard's size": (changed(PLAY, "c < columns", "c < rows"), {"rows-columns"}, "right on every square board"),
    "all nine": (
        changed(PLAY, "(r, c) != (row, column) and ", "", "< columns:", "< columns:"),
        {"counts-self"},
        "each cell counts itself",
    ),
    "the call forgotten": (
        changed(MENDED_WHILES, "s(board, row, column)", "s"),
        {"not-called"},
        "does not call it",
    ),
    "a row's print dedented": (ONE_LINE, {"indentation"}, "line 1 of what"),
    "<= for rows and columns": (
        changed(PLAY, "< rows and 0 <= c <", "<= rows and 0 <= c <="),
        {"past-the-edge"},
        "`c` is 3",
    ),
    "both ranges short": (changed(PLAY, " + 2)", " + 1)"), set(), "r   c   count"),
    "one slip in two lines": (changed(PLAY, " + 2)", " + 1)"), set(), "is one of 2 lines in which the same"),
    "row 0 left out": (changed(PLAY, "0 <= r <", "0 < r <"), set(), "never reads the live cell in row 0"),
    "one cell for all": (changed(PLAY, "and board[r][c]", "and board[row][column]"), set(), "times, and no other."),
    "a case with no return": ("def next_state(a, n):\n if n != 3:  # here\n  return False", {"no-return"}, "None"),
    "or 3": (changed(PLAY, "or count == 3", "or 3"), {"always-true"}, "whole test"),
    "=+": (changed(PLAY, "count += 1", "count =+ 1"), {"equals-plus"}, "has `=+`"),
    "from -1": (changed(PLAY, "count = 0", "count = -1"), set(), "-1  -1  -1"),
    "dedented": (DEDENTED, {"indentation"}, "at the wrong times"),
    "the old board": (changed(PLAY, "return new", "return board"), {"returns-old-board"}, "very list"),
    "index -1": (changed(PLAY, "0 <= c <", "c <"), {"negative-index"}, "by an index below 0"),
    "an alias": (
        changed(PLAY, "[[False] * columns for _ in range(rows)]", "board.copy()"),
        {"in-place", "changes-input"},
        "Also: Your code changes the list",
    ),
    "one row": (changed(PLAY, " for _ in range(rows)]", "] * rows"), {"shared-rows"}, "one and the same"),
    "a stray": (
        "n = 2\ndef next_state(alive, neighbors):\n    return neighbors == 3 or (alive and n == 2)  # here",
        {"stray-name"},
        "set outside the function",
    ),
    "a loop that never ends": (
        MENDED_WHILES.replace("[0]):", "[0]):  # here").replace("column += 1", "pass  # here"),
        {"endless-loop"},
        "was running when it was stopped",
    ),
    "a list for a set": (
        "def neighbors_of(p):\n"
        "    return [(p[0] + r, p[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]  # here",
        {"wrong-container"},
        "should return a set",
    ),
    "a hidden method": (
        changed(LIFE, "self.bounds = bounds", "self.world, self.bounds = 1, bounds"),
        {"hides-method"} | UNVALIDATED,
        "Making and using Life(",
    ),
    "an error in a method": (
        changed(LIFE, "*self.bounds)", "*bounds)"),
        UNVALIDATED,
        "calling update() raises NameError",
    ),
    "a dropped result": (
        changed(LIFE, "self.matrix = update", "update"),
        {"dropped-result"} | UNVALIDATED,
        "in its 3 x 3 block, so it should",
    ),
    "_init_": (changed(LIFE, "__init__", "_init_"), {"misspelled-init"}, "has `_init_`"),
}


def report_on(source):
    name = re.findall(r"^(?:def|class) (\w+)", source, re.M)[-1]
    return diagnose(define(LENT + source, name))


@pytest.mark.parametrize("title", SLIPS)
def test_a_slip_gets_its_own_words_and_its_line(title):
    source, mistakes, words = SLIPS[title]
    report = report_on(source)
    assert set(report.mistakes) == mistakes and words in str(report)
    assert report.lines[0].endswith("# here")


def test_a_whole_report():
    text = str(report_on(changed(PLAY, "count == 2 or", "count == 1 or")))
    assert (
        text
        == """\
play_life: not yet. On this 3 x 3 board, row 0, column 0 is alive and has 1 live neighbor, so it should die. \
In yours it lives.

 before      expected    yours
[*](.) .    [.] .  .    [*] .  .
(.)(*) .     .  .  .     .  *  .
 .  .  .     .  .  .     .  .  .

Square brackets: row 0, column 0. Round brackets: the other cells that your code read for it.

in play_life, for row 0, column 0, after each pass of `for c in range(column - 1, column + 2):`:
r   c   count
-1  -1  0
-1  0   0
-1  1   0
0   -1  0
0   0   0
0   1   0
1   -1  0
1   0   0
1   1   1

In your results, every live cell with 1 live neighbor lives. You should check the tests and the values that \
decide a cell.

Where to look:
Line 16, in play_life: a change here can mend it.
                              count += 1
              if board[row][column]:
>                 new[row][column] = count == 1 or count == 3  # here
              else:
                  new[row][column] = count == 3

To watch this call line by line, run in a new cell: from lifekit import trace; trace(play_life)"""
    )


def test_a_function_that_only_sets_a_variable_has_been_attempted():
    assert report_on("def population(board):\n    count = 0").status == "failed"


def test_an_error_comes_with_its_values():
    source = "def play_life(board):\n    return [[board[r][0]] for r in board]"
    assert "`r` is a whole row, [" in str(report_on(source))


def test_cells_are_not_marked_as_read_for_a_cell_when_row_and_column_may_be_exchanged():
    source = "def all_counts(b):\n return [[count_neighbors(b, c, r) for c in range(len(b))] for r in range(len(b))]"
    assert report_on(source).diagrams[0].read == ()


def test_numpys_advice_is_corrected():
    assert "not `and` and `or`" in str(report_on("def step_array(cells):\n return cells or cells"))


def test_the_table_for_an_error_is_that_of_the_function_that_raised():
    helper = "def cell(board):\n for _ in range(2):\n  total = 1\n  total += y\n"
    report = report_on(helper + "def play_life(board):\n for y in range(3):\n  cell(board)")
    [table] = report.listings
    assert table.title.startswith("in cell,") and table.text.split("\n")[1].endswith("(at the error)")


def test_a_finished_function_is_told_which_helper_is_a_stub():
    helper = "def around(board, row, column):\n    raise NotImplementedError()\n"
    report = report_on(helper + MENDED_WHILES.replace("count_neighbors", "around"))
    assert report.status == "failed" and report.summary.startswith("Start with around:")
    both = "def play_life(board):\n    around(board, 0, 0)\n    raise NotImplementedError()"
    assert report_on(helper + both).status == "not attempted"


def test_the_line_is_in_the_helper_and_waits_behind_a_fold():
    helper = "def next_state(alive, n):\n    return n == 3 or (alive and n == 4)\n"
    source = MENDED_WHILES
    report = report_on(helper + source)
    assert report.lines == ("return n == 3 or (alive and n == 4)",) and "Start with next_state" in str(report)
    before, folded = report._repr_html_().split("<details")
    assert "n == 4" in folded and "n == 4" not in before


def test_of_two_helpers_that_fail_the_one_to_start_with_is_the_one_that_the_other_calls():
    helpers = (
        "def next_state(alive, n):\n return n == 3\n"
        "def play_life(b):\n return [[next_state(b[r][c], count_neighbors(b, r, c))\n"
        "  for c in range(len(b[0]))] for r in range(len(b))]\n"
    )
    text = str(report_on(helpers + MANY.format("board = play_life(board)\n    return board")))
    assert "Start with next_state" in text and "Start with play_life" not in text


def test_a_helper_that_passes_its_own_check_is_not_blamed_for_what_it_is_handed():
    helper = "def flat_index(row, column, columns):\n    return row * columns + column\n"
    report = report_on(helper + "def print_life_flat(cells, rows, columns):\n    print(flat_index(0, cells, None))")
    assert report.lines == ("print(flat_index(0, cells, None))",)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def all_counts(b):\n return [[0] * len(b[0]) for _ in range(len(b) + 1)]", "yours gives a 4 x 3 board"),
        (
            "def print_life_flat(x, h, w):\n"
            " for r in range(h): print(*('.*'[r * w + c > 0] for c in range(w)))\n print()",
            "line 1 of what",
        ),
        (
            "def period(b):\n later = b\n for n in range(1, 15):\n  later = play_life(later)\n"
            "  if later == b: return n\n return 0",
            "should give 15, but yours gives 0",
        ),
        (changed(PLAY, "(r, c) != (row, column)", "board[r][c] != board[row][column]"), "so it should"),
    ],
)
def test_what_only_looks_like_a_known_slip_is_not_called_one(source, words):
    report = report_on(source)
    assert words in report.summary and report.mistakes == ()


def test_code_that_wraps_gets_its_line_without_a_search(monkeypatch):
    monkeypatch.setattr(judging, "find_repair", lambda *_: 1 / 0)
    unguarded = PLAY.replace("0 <= r < rows and 0 <= c < columns", "True")
    report = report_on(changed(unguarded, "board[r][c]", "board[r % rows][c % columns]"))
    assert report.mistakes == ("wraps",) and report.lines[0].endswith("# here")


def test_a_list_of_offsets_is_not_called_a_board():
    source = "def play_life(board):\n around = [[-1, 0], [1, 0]]\n return around[2]"
    assert "`around` is a list with 2 rows of 2" in str(report_on(source))


def test_a_thin_board_is_shown_only_when_nothing_else_is_wrong():
    thin_only = changed(PLAY, "len(board[0])", "len(board[1])")
    assert "On this 1 x " in report_on(thin_only).summary
    assert "On this 3 x 3" in report_on(changed(thin_only, "count == 2 or", "count == 4 or")).summary


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def ask_yes(p):\n while input(p) != 'y': pass\n return True", "should give False, but yours asks again"),
        ("def ask_number(p, least): return int(input(p))", "typed:\nthree\n3"),
        ("def flatten(b): return [c for row in b for c in row][:20]", "items, but yours has 20"),
        ("def read_board(text): return []", "text:\n"),
        ("def row_and_column(i, n): return i, n", "should give (0, 0), but yours gives (0, 1)"),
        ("def all_counts(b): return b", "should be 1, but yours is 0"),
        ("def play_life_flat(c, *_): return [c]", "a flat list of length 9, but yours gives a 1 x 9"),
        ("def play_life(b):\n print('rows:', len(b))\n return b", "your code printed:\nrows: 3"),
        ("def print_life(b):\n for r in b: print('  '.join('.*'[c] for c in r))\n print()", "␣␣"),
        ("def step_cells(live): return set(live)", "before, from ("),
        ("def neighbors_of(cell): return {cell}", "expected, from ("),
    ],
)
def test_a_counterexample_shows_what_went_in_and_came_out(source, words):
    assert words in (text := str(report_on(source))) and "\\n" not in text and text.count("not yet") == 1


def test_counts_are_drawn_as_numbers():
    assert " 1  0  1" in str(diagnose(".*.", "fools_flat"))


def test_an_answer_without_its_source_is_still_told_its_mistake():
    exec(changed(PLAY, "(r, c) != (row, column) and ", ""), names := {})
    report = diagnose(names["play_life"])
    assert (report.mistakes, report.lines) == (("counts-self",), ())


def test_the_verdict_outlives_a_fault_in_the_diagnosis(monkeypatch):
    monkeypatch.setattr(judging, "RAISE_OWN_ERRORS", False)
    monkeypatch.setattr(judging, "causes_of", lambda *_: 1 / 0)
    assert "so it should" in diagnose(play_life_that("return board")).summary


@pytest.mark.slow
def test_reports_are_the_same_where_there_are_no_threads(monkeypatch):
    sample = list(entries())[::130]
    usual = [str(diagnose(entry.answer(), entry.exercise)) for entry in sample]
    monkeypatch.setattr(threading, "_start_new_thread", None, raising=False)
    monkeypatch.setattr("_thread.start_new_thread", None)
    monkeypatch.setattr(threading.Thread, "start", None)
    assert [str(diagnose(entry.answer(), entry.exercise)) for entry in sample] == usual


def test_a_helper_of_another_design_is_not_blamed_for_its_callers_mistake():
    source = """from lifekit.grid import next_state
def on_board(r, c, rows, columns): return 0 <= r < rows and 0 <= c < columns
def count_neighbors(board, row, column):
    around = [(r, c) for r in range(row - 1, row + 2) for c in range(column - 1, column + 2)]
    return sum(board[r][c] for r, c in around if on_board(r, c, len(board), len(board[0])))
def play_life(board):
    return [[next_state(x, count_neighbors(board, r, c)) for c, x in enumerate(row)] for r, row in enumerate(board)]"""
    assert diagnose(define(source, "play_life")).causes[0].text.startswith("Start with count_neighbors")
