"""Saving a notebook's program as a file, and running a file from a cell."""

from pathlib import Path

import pytest

from lifekit import check_program, load_program, run_program, save_program
from lifekit_classroom.teacher.course.syllabus import PACKAGED
from tests.corpus import define

CASES = Path(__file__).parents[1] / "cases"
BARE = ("-I", "-S")  # No installed package can be imported.


@pytest.fixture
def path(tmp_path):
    return tmp_path / "program.py"


@pytest.mark.parametrize(
    ("cell", "expression", "printed"),
    [
        ("from dataclasses import dataclass\n@dataclass\nclass Cell:\n row: int = 2", "Cell()", "Cell(row=2)"),
        ("class Bad(ValueError): pass", "Bad('no')", "no"),
        ("import math as m\nSIDE = 2\nclass Box:\n def area(self): return m.prod([SIDE, 5])", "Box().area()", "10"),
        ("import numpy as np\nX = [float('-inf'), {1: (np.int64(3),)}, np.True_]", "X", "[-inf, {1: (3,)}, True]"),
        ("from functools import cache\n@cache\ndef f(n): return n and 1 + f(n - 1)", "f(3)", "3"),
        ("double = lambda n: 2 * n\ntwice = double", "twice(4)", "8"),
        ("from sys import stdin\nfrom random import choice", "stdin.read(), choice([1])", " 1"),
        ("from lifekit.exercises.lessons import make_board", "make_board(1, 2)", "[[False, False]]"),
    ],
)
def test_a_saved_program_runs_on_a_bare_python(cell, expression, printed, path, python):
    save_program(path, define(f"unused = 1\n{cell}\ndef main():\n print({expression})", "main"))
    assert python(*BARE, path).out == f"{printed}\n" and "unused" not in path.read_text()


def test_the_kits_functions_are_copied_in_without_taking_a_students_name(path, python):
    cell = """
import sys
from lifekit.grid import play_life, print_life
from lifekit.programs import read_board
def count_neighbors(): return 4
def main():
    board = read_board(sys.stdin.read())
    for _ in range(count_neighbors()):
        print_life(board)
        board = play_life(board)
"""
    save_program(path, define(cell, "main"))
    assert python(*BARE, path, stdin=(CASES / "edges.in").read_bytes()).out == (CASES / "edges.out").read_text()


@pytest.mark.parametrize(
    ("cell", "needs"),
    [("from lifekit import Life as X", "lifekit.life.Life"), ("import numpy as np\nX = np.eye(2)", "numpy")],
)
def test_a_program_that_needs_a_package_says_so(cell, needs, path, python, capsys):
    save_program(path, define(f"{cell}\ndef main():\n print(X)", "main"))
    assert f"only on a Python that has {needs}." in capsys.readouterr().out and python(path).returncode == 0


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ("def x():\n for _ in 'ab':\n  raise NotImplementedError()", "your x is not written yet"),
        ("x = iter([])", "x holds a list_iterator"),
        ("def make(n): return lambda: n\nx = make(1)", "x was made by running other code"),
        ("x = []\nx.append(x)", "x holds itself"),
        ("", "main uses x, which no cell"),
    ],
)
def test_what_cannot_be_saved_gets_a_reason_and_no_file(cell, why, path, capsys):
    save_program(path, define(f"{cell}\ndef main():\n print(x)", "main"))
    assert f"is not saved: {why}" in capsys.readouterr().out and not path.exists()


def test_a_saved_program_is_replaced_until_it_is_edited(path):
    first, second = (define(f"def main(): print({word!r})", "main") for word in ("first", "second"))
    save_program(path, first)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    save_program(path, second)
    path.write_text(edited := path.read_text() + "# mine\n")
    save_program(path, first)
    assert path.read_text() == edited and "second" in edited


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_untouched_program_from_an_earlier_release_is_replaced(release, path):
    path.write_bytes((CASES.parent / "release" / release / "programs" / "life_program.py.txt").read_bytes())
    save_program(path, define("def main(): print('today')", "main"))
    assert "today" in path.read_text()


def test_a_program_runs_on_a_file_as_windows_saves_it(tmp_path, capsys):
    given = tmp_path / "edges.in"
    given.write_bytes(b"\xef\xbb\xbf" + (CASES / "edges.in").read_bytes().replace(b"\n", b"\r\n"))
    run_program(PACKAGED / "game_of_life.py", given)
    assert capsys.readouterr().out == (CASES / "edges.out").read_text() * 2


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("print(input('Rows: ') * 2)", "Rows: 3\n33\n"),
        ("input()\ninput()", "after the last line of the input.\nline 2, in <module>:  input()\n"),
        ("while True:\n print('again')", "line 2:  print('again')\n"),
        ("x = 1\nif x\n", "line 2 of program.py: expected ':'.\nif x\n    ^\n"),
        ("def main(): print(1)", "printed nothing. Does it call its main?\n"),
    ],
)
def test_a_run_ends_in_a_few_plain_lines(source, ending, path, capsys, monkeypatch):
    monkeypatch.setattr("lifekit_classroom.student.programs._LINES", 10_000)
    path.write_text(source)
    run_program(path, typed="3")
    printed = capsys.readouterr().out
    assert printed.endswith(ending) and printed.count("\n") < 30


def test_a_program_can_exit_though_a_notebook_has_no_such_builtin(path, capsys, monkeypatch):
    monkeypatch.delattr("builtins.exit")
    path.write_text("print(1)\nexit()\nprint(2)")
    run_program(path)
    assert capsys.readouterr().out == "1\n"


def test_a_mistyped_name_gets_one_line(path, capsys):
    path.write_text("")
    run_program(path.with_name("progam.py"))
    assert capsys.readouterr().out.endswith("No such file; did you mean 'program.py'?\n")


def test_a_program_that_is_not_saved_or_has_nothing_to_read_says_what_to_do(path, capsys):
    run_program(path.with_name("part1_program.py"))
    run_program(PACKAGED.parent / "life.py")
    run_program(PACKAGED / "life.py")
    printed = capsys.readouterr().out
    assert all(advice in printed for advice in ("cell that has save_program", "save the file", "nothing to read"))


def test_a_file_is_loaded_as_it_is_saved_now(path):
    for number in (1, 2):
        path.write_text(f"def f(): return {number}\nprint(input())")
        assert load_program(path).f() == number


def test_an_untouched_file_fails_its_cell_only_when_strict(monkeypatch):
    monkeypatch.setenv("LIFEKIT_STRICT", "0")
    check_program(PACKAGED.parent / "board_game.py")
    monkeypatch.setenv("LIFEKIT_STRICT", "1")
    with pytest.raises(AssertionError, match="display_board: not attempted"):
        check_program(PACKAGED.parent / "board_game.py")


def test_a_solution_is_not_saved_into_a_folder_that_is_handed_out(path, capsys):
    (path.parent / ".built.json").write_text("{}")
    save_program(path, define("def main():\n    ### BEGIN SOLUTION\n    print(1)\n    ### END SOLUTION", "main"))
    assert not path.exists() and "it holds a solution" in capsys.readouterr().out
    save_program(path, define("def main():\n    print(1)", "main"))
    assert path.exists()
