"""The notebooks themselves: their shape, their editions, and proof that nbval can fail on them."""

import ast
import json
import re
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest

import lifekit
from lifekit import check, diagnose, grid, if_written, typing_in
from lifekit_classroom.checking.declaring import STOCK
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.teacher.course import editions
from lifekit_classroom.teacher.course.folders import BUILT
from lifekit_classroom.teacher.course.syllabus import PACKAGED, read_course
from tests.corpus import define

STUDENT = PACKAGED.parent
NOTEBOOKS = read_course(STUDENT)
SHEETS = [each for each in NOTEBOOKS if each.name.endswith("_assignment")]
LESSONS = [each for each in NOTEBOOKS if each not in SHEETS]
each_notebook, each_lesson = (
    pytest.mark.parametrize("lesson", some, ids=lambda lesson: lesson.name) for some in (NOTEBOOKS, LESSONS)
)


def cells(path, kind="code"):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def source_of(name):
    """The cell of the course that defines this function."""
    everything = (cell.source for path in PACKAGED.glob("*.ipynb") for cell in cells(path))
    return next(source for source in everything if f"def {name}(" in source)


def test_the_course_checks_every_exercise_once():
    checked = [name for lesson in LESSONS for name in lesson.checks]
    assert sorted(checked) == sorted(STOCK)


@each_notebook
def test_links_lead_somewhere_and_no_cell_needs_a_shell(lesson):
    path = PACKAGED / f"{lesson.name}.ipynb"
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    assert all((PACKAGED / link).exists() for link in re.findall(r"\]\((.*?)\)", text))
    assert not any(re.search("^!", cell.source, re.M) for cell in cells(path))


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_sheets_sample_and_points_are_those_of_its_model_answer(sheet):
    path = PACKAGED / f"{sheet.name}.ipynb"
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    sample = re.findall(r"```\n(.*?)```", text, re.S)[-1]
    assert next(cell for cell in cells(path) if "run_program(" in cell.source).outputs[0].text.startswith(sample)
    checked = next(cell for cell in cells(path) if cell.source.startswith("check_program("))
    points = checked.metadata.nbgrader.points
    assert ASSIGNMENTS[sheet.program].points_table(points) in text


def test_the_model_answers_have_a_comment_on_each_function_and_method():
    for name in ASSIGNMENTS:
        nodes = ast.walk(ast.parse((PACKAGED / name).read_text()))
        assert all(ast.get_docstring(node) for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))


@each_notebook
def test_a_solution_has_results_for_nbval_to_compare(lesson):
    path = PACKAGED / f"{lesson.name}.ipynb"
    assert path.stat().st_size < 500_000 and b"jupyter.widget" not in path.read_bytes()
    for cell in cells(path):
        assert cell.execution_count
        if cell.source.startswith(("check(", "check_program(")):
            assert {output.data["text/plain"].split(": ")[1] for output in cell.outputs} == {"passed."}
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            assert re.search(r"\b(seconds|hint|watch|interact)\(", cell.source)


@each_notebook
def test_the_student_edition_is_what_build_makes_and_leaks_nothing(lesson):
    path = STUDENT / f"{lesson.name}.ipynb"
    assert path.read_bytes() == editions.handed_out(PACKAGED / path.name)
    assert not re.search("SOLUTION|For the instructor|output_type", path.read_text("utf-8"))
    stubs = {cell.id: cell.source for cell in cells(path)}
    for cell in cells(PACKAGED / path.name):
        for solution in re.findall(r"BEGIN SOLUTION\n(.*?)\n *### END", cell.source, re.S):
            assert solution not in stubs[cell.id]


@each_lesson
def test_each_stub_fails_its_check_when_strict(lesson, monkeypatch):
    monkeypatch.setenv("LIFEKIT_STRICT", "1")
    stubs = {cell.id: cell.source for cell in cells(STUDENT / f"{lesson.name}.ipynb")}
    helpers = "\n".join(source for source in stubs.values() if re.fullmatch(r"def .*(\n( .*)?)*", source))
    for exercise, name in lesson.checks.items():
        with pytest.raises(AssertionError, match="not attempted"):
            check(define(f"{lesson.setup}\n{helpers}\n{stubs[exercise]}", name), exercise)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "right", "broken", "lesson"),
    [
        ("rule.py", "neighbors in (self.survival", "neighbors + 1 in (self.survival", "00_tour"),
        ("grid.py", "neighbors == 2 or", "neighbors == 4 or", "02_neighbors"),
    ],
)
def test_a_broken_rule_in_the_library_turns_a_notebook_red(module, right, broken, lesson, tmp_path, python):
    shutil.copytree(PACKAGED, tmp_path, dirs_exist_ok=True)
    path = shutil.copytree(Path(lifekit.__file__).parent, tmp_path / "lifekit") / module
    path.write_text(path.read_text("utf-8").replace(right, broken), "utf-8")
    done = python("-m", "pytest", "--nbval", "-x", f"{lesson}.ipynb", cwd=tmp_path)
    assert done.returncode == 1 and ("checksum" in done.out or 'hint("next_state")' in done.out)


def test_the_bugs_that_lessons_show_are_the_ones_that_are_checked():
    top_left, by_index = (define(source_of(name), name) for name in ("count_top_left", "count_by_index"))
    still = define(LESSONS[8].setup + "\n" + source_of("is_still"), "is_still")
    for seed in range(60):
        board = lifekit.Board.random(2 + seed % 3, 3 + seed % 2, seed, 0.25).tolist()
        flat, columns = np.ravel(board).tolist(), len(board[0])
        counts = [grid.count_neighbors(board, *divmod(index, columns)) for index in range(len(flat))]
        exposed = {
            "fools_count": top_left(board) != counts[0],
            "fools_flat": [by_index(flat, index, columns) for index in range(len(flat))] != counts,
            "fools_still": still(board) != (grid.play_life(board) == board),
        }
        assert exposed == {name: diagnose(board, name).status == "passed" for name in exposed}


@pytest.mark.parametrize(("lesson", "name"), [("03_next_generation", "play_many"), ("05_prompt", "count_below")])
def test_the_function_that_a_bug_hunt_shows_fails_its_check(lesson, name):
    text = "\n".join(cell.source for cell in cells(PACKAGED / f"{lesson}.ipynb", "markdown"))
    shown = re.search(rf"```python\n(def {name}\(.*?)```", text, re.S)[1]
    assert status_of(STOCK[name], define(f"from lifekit.grid import play_life\n{shown}", name)) == "failed"


def test_typing_is_scripted_and_an_unwritten_exercise_stops_nothing(capsys):
    with typing_in("3"):
        assert input("Rows: ") == "3"
    with if_written():
        raise NotImplementedError
    assert re.fullmatch("Rows: 3\nThis needs an exercise.*\n", capsys.readouterr().out)


def test_a_live_game_ends_quietly_where_nobody_can_type(capsys, monkeypatch):
    def no_keyboard(prompt):
        raise NotImplementedError

    monkeypatch.setattr("builtins.input", no_keyboard)
    with typing_in(live=True):
        input("Rows: ")
    assert capsys.readouterr().out.startswith("Nobody can type here.")


def test_the_data_files_are_handed_out_too():
    for name in json.loads((STUDENT / BUILT).read_text()):
        assert name.endswith((".ipynb", ".py")) or (STUDENT / name).read_bytes() == (PACKAGED / name).read_bytes()
