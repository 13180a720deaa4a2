"""The three files that students hand in. Each answer here is the model one, with a few words changed."""

import re
from pathlib import Path

import pytest

from lifekit import diagnose, save_program, trace
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.lessons.assignments import ASSIGNMENTS, answer_in, assignment_of, check_file
from lifekit_classroom.teacher.course.syllabus import PACKAGED
from tests.corpus import define

CASES = Path(__file__).parents[1] / "cases"
RELEASES = CASES.parent / "release"
ARRAYS, GAME, LIFE = ASSIGNMENTS
GUARD = 'if __name__ == "__main__":\n    main()'
END = 'print("Final board")\n    display_board(board)'
CONSTRUCTOR = "self.matrix = fill_matrix(seed, rows, columns)"
INLINE_FILL = """self.matrix, random = [[False] * columns for _ in range(rows)], JavaRandom(seed)
        for r in range(1, rows - 1):
            for c in range(1, columns - 1):
                self.matrix[r][c] = random.next_boolean()"""
READ_TO_THE_END = """
def everything():
    text = ""
    try:
        while True:
            text += input() + "\\n"
    except EOFError:
        return text
"""


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.fixture(autouse=True)
def no_search(request, monkeypatch):
    """No mark or headline depends on the search for the faulty line, and it takes most of the time."""
    if "faulty_line" not in request.node.name:
        monkeypatch.setattr("lifekit_classroom.feedback.judging.find_repair", lambda *_: None)


@pytest.fixture
def edited(tmp_path):
    def edited(name, changes=(), encoding="utf-8"):
        text = (PACKAGED / name).read_text()
        for old, new in dict(changes).items():
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / "handed_in.py"
        path.write_bytes(text.encode(encoding))
        return path

    return edited


def failures(path):
    reports = check_file(path)
    assert [report.exercise for report in reports] == list(assignment_of(path).weights)
    assert not re.search(r"[a-z]_main|program\(\)", str(reports))
    return {report.exercise: str(report) for report in reports if report.status != "passed"}


def mark(path, failed):
    return sum(weight for part, weight in assignment_of(path).weights.items() if part not in failed)


@pytest.mark.parametrize(
    ("name", "case", "times"),
    [(ARRAYS, "LifeZero", 2), (ARRAYS, "edges", 2), (LIFE, "ranges-sample", 1), (LIFE, "ranges-unequal", 1)],
)
def test_a_model_answer_gives_the_known_output_on_a_bare_python(name, case, times, python):
    done = python("-I", "-S", PACKAGED / name, stdin=(CASES / f"{case}.in").read_bytes())
    assert done.out == (CASES / f"{case}.out").read_text() * times


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (ARRAYS, {GUARD: "main()\nexit()"}),
        (ARRAYS, {"# Name:": "\ufeff# Name: José", "    ": "\t", "\n": "\r\n"}),
        (ARRAYS, {"sys.stdin.read()": "everything()", "\nimport sys": READ_TO_THE_END}),
        slow(ARRAYS, {"sys.stdin.read()": "sys.stdin.buffer.read().decode()"}),
        (ARRAYS, {"def main():": "if True:", GUARD: ""}),
        (ARRAYS, {"count_neighbors(board, row, column)": "count_neighbors(row, column, board)"}),
        (GAME, {"Rows: ": "X is live and dead is O\\nHeight?\\n", 'print("Final board")': 'print("\\nTHE END")'}),
        (GAME, {"iteration < iterations": "True"}),
        (GAME, {'print("Start")': "", "def main": "import sys\ndef input(text):\n print(text, end='')\n"
                " return sys.stdin.readline().strip()\ndef main"}),
        slow(ARRAYS, {"sys.stdin.read()": "open(0).read()"}),
        (ARRAYS, {"def print_life(": "def _show(", "def count_neighbors": "print_life = _show\ndef count_neighbors"}),
        (GAME, {END: END + "\n    input('Press Enter.')", "display_board(board)\n    print":
                "display_board(board); input()\n    print"}),
        (GAME, {END: END + "\n    if input('Again? ') != 'n': main()"}),
        (GAME, {END: END + "\n    while True:\n     try: exit(int(input('1 to go on: ')))\n     except: pass"}),
        (LIFE, {CONSTRUCTOR: INLINE_FILL, "def fill_matrix(seed, ": "def fill_matrix(",
                "update_matrix(": "advance(", "count_block(matrix, row, column)": "count_block(row, column, matrix)"}),
        (LIFE, {"\nimport sys": "\nfrom __future__ import annotations\nimport sys, dataclasses", "class Life:":
                "@dataclasses.dataclass(init=False)\nclass Life:\n    matrix: Unknown"}),
    ],
)  # fmt: skip
def test_a_right_program_passes_however_it_is_written(name, changes, edited, capsys):
    assert failures(edited(name, changes)) == {}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        slow(ARRAYS, {"GENERATIONS = 3": "GENERATIONS = 4"}, "extra one comes after generation 3 of part 1"),
        (ARRAYS, {"in start:": "in board:"}, "should be the start of part 2. Yours is generation 3."),
        slow(ARRAYS, {"start\n    print_life(board)": "start"}, "first one missing is the start of part 1"),
        slow(ARRAYS, {"int(lines[0])": "int(lines[0][0])"}, "Yours is not 11 x 4"),
        slow(ARRAYS, {"cells.append(cell)": "cells.append(not cell)"}, "differs from it at row 0, column 0"),
        slow(ARRAYS, {"sys.stdin.read()": "input('Rows: ') + '\\n' + sys.stdin.read()"},
             "Line 1 of your output is not a"),
        slow(ARRAYS, {"rows = len(start)": "print(); rows = len(start)"},
             "line 17 of your output is an extra blank line"),
        slow(ARRAYS, {GUARD: ""}, "prints nothing"),
        slow(ARRAYS, {GUARD: "while True: pass"}, "does not end"),
        (ARRAYS, {"cells = play_life_flat(cells, rows, columns)": "start = play_life(start); cells = sum(start, [])"},
         "never calls play_life_flat"),
        (ARRAYS, {"lines = text.splitlines()": "raise NotImplementedError()"}, "needs read_board, which is not"),
        (GAME, {"iterations + 1": "iterations"}, "Board 3 should be generation 2. Yours is generation 1."),
        (GAME, {'"Iterations: ", 0': '"Iterations: ", 1'}, "which may be 0"),
        (GAME, {"iteration < iterations": "True", "iterations + 1": "iterations + 2"}, "It is generation 3."),
        slow(GAME, {"iteration < iterations": "False"}, "first one missing is generation 1"),
        (GAME, {'print("Start")\n    display_board(board)': ""}, "first one missing is the start"),
        (GAME, {'print("Start")\n    display_board(board)': "", '"Iterations: ", 0)':
                '"Iterations: ", 0); print("Iteration 1"); display_board(board)'}, "before it shows any board"),
        slow(LIFE, {"birth_low, birth_high, live_low, live_high = ": "live_low, live_high, birth_low, birth_high = "},
         "Board 2 should be generation 1"),
        (LIFE, {'end=" "': 'end=""'}, "-␣-␣-"),
        (LIFE, {"class JavaRandom:": "from lifekit import JavaRandom\nclass Unused:"}, "imports lifekit.JavaRandom"),
    ],
)  # fmt: skip
def test_a_fault_in_the_program_fails_that_part_alone(name, changes, words, edited):
    failed = failures(edited(name, changes))
    assert list(failed) == ["program"] and words in failed["program"]
    assert ("␣" in failed["program"]) == ("␣" in words)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_python_would_refuse_still_has_its_functions_judged(encoding, edited):
    failed = failures(edited(GAME, {"# Name:": "# Name: José"}, encoding))
    assert list(failed) == ["program"] and "UTF-8" in failed["program"]


@pytest.mark.slow
def test_a_stub_that_hides_an_answer_above_it_is_pointed_out(edited):
    path = edited(GAME, {"def main": "def advance_board(board):\n    raise NotImplementedError()\ndef main"})
    assert "defines advance_board on line" in failures(path)["advance_board"]


def test_a_stub_that_hides_a_method_above_it_is_pointed_out(edited):
    path = edited(LIFE, {"def main": "    def world(self):\n        raise NotImplementedError()\ndef main"})
    assert "defines world on line" in str(failures(path))


def test_a_helper_with_its_parameters_in_another_order_is_not_called_in_ours(edited):
    changes = {"fill_matrix(seed, rows, columns)": "fill_matrix(rows, columns, seed)", "(seed)": "(0)"}
    assert "fill_matrix(seed=" not in failures(edited(LIFE, changes))["fill"]


GUTTED = {"class Life:": "class Life:\n    pass\nclass Unused:"}
TEXT_CELLS = {
    'row.append(symbol == "*")': "row.append(symbol)",
    "if cell:": 'if cell == "*":',
    "if cells[row * columns + column]:": 'if cells[row * columns + column] == "*":',
    "and board[r][c]": 'and board[r][c] == "*"',
    "and cells[r * columns + c]": 'and cells[r * columns + c] == "*"',
    "if alive:": 'if alive == "*":',
    "return neighbors == 2 or neighbors == 3": 'return "*" if neighbors in (2, 3) else "."',
    "return neighbors == 3": 'return "*" if neighbors == 3 else "."',
}


@pytest.mark.parametrize(
    ("name", "changes", "parts", "points", "words"),
    [
        (LIFE, {'f"a bound must be from 1 to 9, not {bound}"': '"bad value"'}, "messages", 9, "'bad value'"),
        (LIFE, {"raise ValueError": "print"}, "validation messages", 8, "With rows=0"),
        (LIFE, {"[row.copy() for row in self.matrix]": "self.matrix"}, "copy", 9, "changed the object's own world"),
        (LIFE, {"<= bound <= 9": "<= bound < 9", "fill_matrix": "unused", "update_matrix": "step"},
         "validation program", 7, "ValueError for the legal values"),
        (ARRAYS, {"[row * columns + column]": "[flat_index(row, column, columns)]",
                  "[r * columns + c]": "[flat_index(r, c, columns)]",
                  "def main": "def flat_index(row, column, columns): return row * column\ndef main"},
         "print_life_flat program", 3, "flat_index"),
        (GAME, {END: f"input('Enter'); {END}; print('Played ' + iterations)"}, "program", 2, "raises TypeError"),
        (LIFE, GUTTED, "Life copy validation messages program", 4, "TypeError"),
        (LIFE, {"count += matrix[r][c]": "raise NotImplementedError()"}, "update program", 6, "needs count_block"),
        slow(LIFE, {"JavaRandom(seed)": "JavaRandom(0)"}, "fill program", 6, "fill_matrix"),
        slow(LIFE, {CONSTRUCTOR: INLINE_FILL.replace("(seed)", "(0)"), "fill_matrix": "unused",
                    "update_matrix": "step"}, "fill Life program", 5, "right start"),
        slow(LIFE, {"class Life:": "from lifekit.life import fill_matrix\nclass Life:"},
             "fill program", 6, "kit's own"),
        (LIFE, {"def main": "from lifekit import Life\ndef main", "fill_matrix": "unused", "update_matrix": "step"},
         "fill update Life copy validation messages program", 0, "kit's own"),
        (ARRAYS, {"if alive:": "return False\n    if alive:"}, "play_life program", 3, "next_state"),
        (LIFE, {"[row.copy() for": "[['#' if cell else '-' for cell in row] for", '"#" if cell else "-"': "cell"},
         "fill", 8, "should be True or False"),
        (ARRAYS, TEXT_CELLS, "print_life", 4, "should be True or False"),
        slow(ARRAYS, {"for row in board:":
                      "return print_life_flat(sum(board, []), len(board), len(board[0]))\n    if 0:",
                      "if cells[row": "if not cells[row"}, "print_life_flat program", 3, "print_life_flat"),
        (GAME, {"def display_board": "def display"}, "display_board program", 1, "no function called display_board"),
        # A syntax error costs the function that holds it, and the program.
        (ARRAYS, {"def main():": "def main()"}, "program", 4, "expected ':'"),
        (ARRAYS, {'"__main__":': '"__main__"'}, "program", 4, "expected ':'"),
        slow(ARRAYS, {"if alive:": "if alive"}, "play_life program", 3, "if alive\n"),
        (ARRAYS, {'blank line."""': 'blank line.'}, "print_life program", 3, "Python cannot read"),
        slow(ARRAYS, {"if cell:": "if (cell:", "new_cells = []": "new_cells = ["},
             "print_life play_life_flat program", 2, "if (cell:"),
        (ARRAYS, {"def print_life_flat": " def print_life_flat"}, "print_life_flat program", 3, "unindent"),
        (GAME, {"def advance_board": "deff advance_board"}, "advance_board program", 1, "deff advance_board"),
        (LIFE, {"    def update(": "   def update("}, "Life program", 7, "unindent"),
        (LIFE, {"class Life:": "class Life"}, "Life copy validation messages program", 4, "expected ':'"),
        (LIFE, {"def world(self):": "def world(self)"}, "Life copy program", 6, "def world(self)\n"),
    ],
)  # fmt: skip
def test_each_mistake_costs_its_own_part_and_a_program_that_it_spoils(name, changes, parts, points, words, edited):
    path = edited(name, changes)
    failed = failures(path)
    assert (list(failed), mark(path, failed)) == (parts.split(), points)
    assert words in failed[parts.split()[0]]


@pytest.mark.parametrize(("release", "points", "words"), [slow("0.1.0", 0, "kit's own"), ("0.2.0", 2, "save_program")])
def test_the_kits_functions_in_a_saved_program_earn_nothing(release, points, words, tmp_path):
    saved = (RELEASES / release / "programs" / "part2_program.py.txt").read_text()
    (path := tmp_path / ARRAYS).write_text(re.sub(r"(?m)^#.*\n", "", saved))
    failed = failures(path)
    assert mark(path, failed) == points and words in failed["print_life"] and words in failed["play_life"]


@pytest.mark.slow
def test_a_copy_that_is_saved_today_is_known_under_any_name(tmp_path):
    cell = "from lifekit.flat import play_life as play_life_flat\ndef next_state(): pass\ndef main(): play_life_flat()"
    save_program(path := tmp_path / ARRAYS, define(cell, "main"))
    assert "a copy that save_program made" in failures(path)["play_life_flat"]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_each_function_of_a_starter_file_has_a_check_that_the_model_passes_and_hints(name):
    functions = re.findall(r"(?m)^def (\w+)", (PACKAGED / name).read_text())
    for task, answer in (answer_in(PACKAGED / name, function) for function in functions):
        assert task.hints and task.inputs and status_of(task, answer) == "passed", task.name


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_starter_file_is_not_attempted(name):
    assert {report.status for report in check_file(PACKAGED.parent / name)} == {"not attempted"}


def test_a_file_is_known_by_its_content_and_then_by_its_name(tmp_path):
    def known(name, text=""):
        (tmp_path / name).write_text(text)
        return assignment_of(tmp_path / name).name

    assert known("life.py", "def advance_board(:") == "board_game"
    assert known("smith_123_456_game_of_life-1.py") == "game_of_life"
    assert known("Life (2).py") == "life"
    with pytest.raises(ValueError, match="cannot tell"):
        known("lifetime.py")


@pytest.mark.slow
def test_the_command_gives_0_for_a_pass_and_1_with_the_line_of_a_syntax_error(edited, python):
    done = python("-m", "lifekit", "check", PACKAGED / GAME)
    assert (done.returncode, done.out.count(": passed.")) == (0, 3)
    path = edited(GAME, {"def main():": "def main()"})
    number = path.read_text().splitlines().index("def main()") + 1
    done = python("-m", "lifekit", "check", path)
    assert (done.returncode, done.err, done.out.count("def main()")) == (1, "", 1)
    assert f"line {number} of handed_in.py" in done.out


def test_a_lessons_main_that_never_steps_fails_and_the_kits_program_is_no_answer():
    setup = "import sys\nfrom lifekit.programs.play import play, read_board\nfrom lifekit.grid import print_life\n"
    idle = "def main():\n board = read_board(sys.stdin.read())\n for _ in range(4): print_life(board)"
    assert diagnose(define(setup + idle, "main"), "part_1_main").status == "failed"
    borrowed = define(setup + "def main(): play(None, 3, '2d')", "main")
    assert diagnose(borrowed, "part_1_main").mistakes == ("uses-reference",)


@pytest.mark.slow
def test_a_report_on_main_has_its_faulty_line_and_a_call_of_trace_that_runs(edited):
    path = edited(ARRAYS, {"in start:": "in board:"})
    report = check_file(path)[-1]
    assert report.lines[0] == "for row in board:"
    assert f'trace("{path.as_posix()}", "main")' in report.offer and trace(path.as_posix(), "main")


@pytest.mark.slow
def test_a_fill_that_ignores_its_seed_gets_its_report_with_the_search_for_the_faulty_line(edited):
    path = edited(LIFE, {"JavaRandom(seed)": "JavaRandom(0)"})
    fill, *others, program = check_file(path)
    assert {report.status for report in others} == {"passed"} and program.status == "failed"
    assert "JavaRandom(0)" in fill.lines[0] and '"fill_matrix")' in fill.offer


@pytest.mark.slow
def test_two_functions_with_the_same_fault_each_get_a_report(edited):
    failed = failures(edited(ARRAYS, {"(r, c) != (row, column)": "True"}))
    assert "error above" not in failed["play_life_flat"] and "neighbor" in failed["play_life_flat"]
