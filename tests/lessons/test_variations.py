"""One of the kit's exercises with another rule, other edges or other symbols."""

import json
import shutil
import warnings
from dataclasses import replace

import pytest

from lifekit import Board, Rule, diagnose, flat, trace, variant
from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.checking.reports import Report
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.lessons import marking
from lifekit_classroom.lessons.assignments import ASSIGNMENTS, STOCK_ASSIGNMENTS, answer_in, check_file
from lifekit_classroom.student.programs import check_in_terminal
from lifekit_classroom.teacher.course.syllabus import PACKAGED
from tests.corpus import define, entries

pytestmark = pytest.mark.usefixtures("own_exercises")

HIGH_LIFE_ON_A_TORUS = """
def play_life(board):
    rows, columns = len(board), len(board[0])
    new = [[False] * columns for _ in range(rows)]
    for r in range(rows):
        for c in range(columns):
            count = 0
            for down in (-1, 0, 1):
                for right in (-1, 0, 1):
                    y, x = (r + down) % rows, (c + right) % columns
                    if (down or right) and 0 <= y < rows and 0 <= x < columns:
                        count += board[y][x]
            new[r][c] = count in ((2, 3) if board[r][c] else (3, 6))
    return new
"""
UNJOINED = ("(r + down) % rows, (c + right) % columns", "r + down, c + right")


def answer(*change):
    return define(HIGH_LIFE_ON_A_TORUS.replace(*change) if change else HIGH_LIFE_ON_A_TORUS, "play_life")


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        (("(3, 6)", "(3,)"), "wrong-rule"),
        (UNJOINED, "dead-edges"),
        (("(down or right) and ", ""), "counts-self"),
        (("[[False] * columns for _ in range(rows)]", "board"), "in-place"),
    ],
)
def test_a_variant_keeps_the_diagnosis(change, mistake):
    variant("play_life", rule="HighLife", edges="wrap")
    assert set(diagnose(answer(*change)).mistakes) - {"changes-input"} == {mistake}


def test_a_variant_takes_the_stock_name_without_a_warning_and_can_be_traced():
    with warnings.catch_warnings(action="error"):
        variant("play_life", rule="HighLife", edges="wrap")
    assert diagnose(answer()).status == "passed"
    assert trace(answer(*UNJOINED)) is not None
    hints = " ".join(EXERCISES["play_life"].hints)
    assert "3 or 6" in hints and "opposite" in hints and "next_state" not in hints


def test_an_answer_that_works_from_the_live_cells_is_not_said_to_skip_edges():
    variant("play_life_flat", edges="wrap")
    scatters = next(entry for entry in entries() if entry.title == "flat-scatter-tally")
    assert diagnose(scatters.answer()).mistakes == ("dead-edges",)


@pytest.mark.parametrize("edges", ["dead", "wrap", "border"])
def test_the_engine_agrees_and_no_near_rule_or_other_edges_do(edges):
    rule = Rule.parse("B36/S125")
    variant("play_life", "ours", rule=rule, edges=edges)
    models = EXERCISES["ours"].reference_runs

    def agrees(rule, edges):
        return all(Board(model.args[0], rule, edges).step().tolist() == model.got for model in models)

    near = [Rule(rule.birth ^ {n}, rule.survival) for n in range(9)]
    near += [Rule(rule.birth, rule.survival ^ {n}) for n in range(9)]
    assert agrees(rule, edges) and not any(agrees(each, edges) for each in near)
    assert not agrees(rule, "wrap" if edges == "dead" else "dead")


def test_the_kit_is_off_limits():
    variant("play_life_flat", rule="Seeds")
    task = EXERCISES["play_life_flat"]
    by_engine = "import numpy\nfrom lifekit import Board\ndef f(cells, rows, columns):\n return {}"
    stepped = "Board(numpy.reshape(cells, (rows, columns)), 'Seeds').step().cells.ravel().tolist()"
    by_engine = define(by_engine.format(stepped), "f")
    assert status_of(replace(task, off_limits=()), by_engine) == "passed"
    for borrowed in (by_engine, task.reference, flat.play_life):
        assert diagnose(borrowed, "play_life_flat").mistakes == ("uses-reference",)


PRINTER = """
def show_life(cells, rows, columns):
    for start in range(0, len(cells), columns):
        print("|".join("#" if cell else "-" for cell in cells[start : start + columns]))
    print()
"""


@pytest.mark.parametrize(
    ("old", "new", "mistakes"),
    [("#", "#", ()), ("#", "*", ("wrong-symbols",)), ("|", " ", ("wrong-separator",))],
)
def test_a_printer_has_other_symbols(old, new, mistakes):
    variant("print_life_flat", "show_life", live="#", dead="-", between="|")
    report = diagnose(define(PRINTER.replace(old, new), "show_life"))
    assert (report.status == "passed", report.mistakes) == (not mistakes, mistakes)


WRAPPED = "r, c = r % len({0}), c % len({0}[0]); "
VARIED_FILES = [
    ("game_of_life.py", {"rule": "B36/S23", "edges": "wrap", "live": "#"}, {
        "return neighbors == 3": "return neighbors in (3, 6)",
        'append("*")': 'append("#")',
        "on_board = 0 <= r < len": WRAPPED.format("board") + "on_board = 0 <= r < len",
        "on_board = 0 <= r < rows": "r, c = r % rows, c % columns; on_board = 0 <= r < rows",
    }),
    ("board_game.py", {"edges": "border", "dead": "."}, {
        'print("O"': 'print("."',
        "append(alive)": "append(alive and 0 < row < len(board) - 1 and 0 < column < len(board[0]) - 1)",
    }),
    ("life.py", {"edges": "wrap"}, {
        "count += matrix": WRAPPED.format("matrix") + "count += matrix",
        "range(1, rows - 1):\n        for column in range(1, columns - 1):\n            count":
            "range(rows):\n        for column in range(columns):\n            count",
    }),
]  # fmt: skip


@pytest.fixture
def verdicts_only(monkeypatch):
    """Leave out the search for the faulty line, which no mark depends on."""
    monkeypatch.setattr(marking, "judge", lambda task, answer: Report(task.name, status_of(task, answer)))


@pytest.fixture
def stock_assignments():
    yield
    ASSIGNMENTS.update(STOCK_ASSIGNMENTS)


@pytest.mark.parametrize(("name", "changes", "edits"), VARIED_FILES)
@pytest.mark.slow
def test_a_varied_assignment_takes_its_own_answer_and_not_the_public_one(
    name, changes, edits, tmp_path, stock_assignments, verdicts_only
):
    variant(name, **changes)
    assert [report.status for report in check_file(PACKAGED / name)].count("failed") >= 2
    text = (PACKAGED / name).read_text()
    for old, new in edits.items():
        text = text.replace(old, new)
    (path := tmp_path / name).write_text(text)
    assert {report.status for report in check_file(path)} == {"passed"}
    for function in ASSIGNMENTS[name].exercises.keys() - {"flat_index"}:  # The model answer does without it.
        assert status_of(*answer_in(path, function)) == "passed", function


def test_a_varied_assignment_names_only_the_helper_that_was_lent(stock_assignments, verdicts_only):
    variant("game_of_life.py", rule="B36/S23", live="#")
    reports = {report.exercise: report for report in check_file(PACKAGED / "game_of_life.py")}
    assert reports["play_life_flat"].summary.startswith("It was given a working next_state, so")


def test_the_command_follows_the_sheet_beside_the_file_but_not_a_lessons_variant(tmp_path, stock_assignments):
    path = shutil.copyfile(PACKAGED / "board_game.py", tmp_path / "board_game.py")
    variant("display_board", live="#")
    assert check_in_terminal(path) == 0
    cells = [{"cell_type": "code", "source": ["import lifekit\n", "variant('board_game.py', live='#')"]}]
    (tmp_path / "sheet.ipynb").write_text(json.dumps({"cells": cells}))
    assert check_in_terminal(path) == 1


@pytest.mark.parametrize(
    ("of", "changes", "words"),
    [
        ("population", {}, "no exercise with variants"),
        ("play_life", {"rule": "Life"}, "the kit's own play_life"),
        ("play_life", {"live": "#"}, "choose from rule, edges"),
        ("play_life", {"edges": "infinite"}, "choose from dead, wrap, border"),
        ("play_life", {"name": "B36/S23"}, "name is that of the student's function"),
        ("play_life", {"rule": "Seeds", "hints": "Count."}, "must be a list"),
        ("life.py", {"rule": "Seeds"}, "choose from edges"),
        ("game_of_life.py", {"live": "*"}, "the kit's own game_of_life.py"),
        ("print_life", {"dead": " "}, "one visible character"),
        ("print_life", {"live": "."}, "must differ"),
        ("print_life", {"between": "-"}, "only spaces, commas and bars"),
    ],
)
def test_a_bad_declaration_is_refused(of, changes, words):
    with pytest.raises(ValueError, match=words):
        variant(of, **changes)
