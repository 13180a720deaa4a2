"""What users stored with a release runs, passes and earns its marks today."""

import csv
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lifekit import load
from lifekit_classroom import cli

HERE = Path(__file__).parent
CASES = HERE.parent / "cases"
FIRST, SECOND = HERE / "0.1.0", HERE / "0.2.0"
BOARDS = json.loads((FIRST / "boards.json").read_text())
ASSIGNMENTS = ("game_of_life.py", "board_game.py", "life.py")


def cells_of(lesson):
    return [cell.rstrip("\n") for cell in lesson.read_text("utf-8").split("# %%\n")[1:]]


def exercises_of(lesson):
    checks = [cell for cell in cells_of(lesson) if cell.startswith("check(")]
    return [re.findall(r"\w+", cell)[-1] for cell in checks]


def grade(folder, *options):
    """The row of each file. The marking itself runs in other processes, so this one stays clean."""
    out = folder.parent / "grades.csv"
    cli.main(["grade", str(folder), "--out", str(out), "--jobs", "1", *map(str, options)])
    with out.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture(params=[FIRST, SECOND], ids=lambda release: release.name)
def release(request):
    return request.param


def worked_folder(release, folder):
    shutil.copytree(release / "lessons", folder, ignore=shutil.ignore_patterns("*.txt"))
    for lesson in release.glob("lessons/*.txt"):
        notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells_of(lesson)])
        notebook.metadata.lifekit = {"lesson": lesson.stem}
        nbformat.write(notebook, folder / f"{lesson.stem}.ipynb")
    for name in ASSIGNMENTS if release == SECOND else ():
        shutil.copyfile(release / "programs" / f"{name}.txt", folder / name)
    return folder


@pytest.mark.slow
def test_the_lessons_run_and_pass_their_checks(tmp_path, python):
    folders = [worked_folder(release, tmp_path / release.name) for release in (FIRST, SECOND)]
    done = python(HERE / "run_notebooks.py", *(path for folder in folders for path in sorted(folder.glob("*.ipynb"))))
    assert done.out == f"{sum(len(cells_of(lesson)) for lesson in HERE.glob('*/lessons/*.txt'))}\n", done.err


@pytest.mark.slow
def test_the_lessons_and_programs_earn_full_marks(release, tmp_path):
    rows = grade(worked_folder(release, tmp_path / "worked"))
    for lesson in release.glob("lessons/[0-9][0-9]_*.txt"):
        row = rows[f"{lesson.stem}.ipynb"]
        assert {row[name] for name in exercises_of(lesson)} == {"1"}
        assert row["score"] == row["out_of"] != ""
    for name in ASSIGNMENTS if release == SECOND else ():
        assert rows[name]["score"] == rows[name]["out_of"] != ""


@pytest.mark.parametrize("name", BOARDS)
def test_a_saved_board_loads_whole(name):
    board = load(FIRST / "boards" / name)
    cells = str(board).replace(" ", "").split("\n")
    assert {"cells": cells, "rule": str(board.rule), "edges": board.edges, "origin": [*board.origin]} == BOARDS[name]


@pytest.mark.parametrize(
    ("name", "case", "times"), [("part1", "edges", 1), ("part2", "edges", 2), ("life", "ranges-unequal", 1)]
)
def test_a_saved_program_runs(release, name, case, times, python):
    done = python(release / "programs" / f"{name}_program.py.txt", stdin=(CASES / f"{case}.in").read_bytes())
    assert done.out == (CASES / f"{case}.out").read_text() * times


def test_the_names_that_lessons_mention_can_be_imported():
    from lifekit import circuit
    from lifekit.exercises.lessons import copy_matrix
    from lifekit.flat import flat_index

    assert (circuit.add_bits(1, 1, 1), copy_matrix([[True]]), flat_index(1, 1, 3)) == ((1, 1), [[True]], 4)


@pytest.mark.slow
@pytest.mark.parametrize(("release", "lesson", "score"), [(FIRST, "10_ours", "5"), (SECOND, "10_quiz", "2")])
def test_a_course_with_its_own_exercises_builds_checks_and_grades(release, lesson, score, tmp_path, python):
    course = shutil.copytree(release / "course", tmp_path / "course")
    assert python("-m", "lifekit", "build", ".", cwd=course).returncode == 0
    check = ("-m", "pytest", "--nbval", "--nbval-current-env", f"solutions/{lesson}.ipynb")
    assert python(*check, cwd=course).returncode == 0
    assert grade(course / "solutions", "--course", course)[f"{lesson}.ipynb"]["score"] == score


def test_a_students_folder_with_a_private_exercise_runs_and_earns_its_marks(tmp_path, python):
    folder = shutil.copytree(SECOND / "student", tmp_path / "ada")
    course = shutil.copytree(SECOND / "course", tmp_path / "course")
    done = python(HERE / "run_notebooks.py", folder / "10_quiz.ipynb")
    assert done.returncode == 0 and int(done.out) > 0, done.err
    assert grade(folder, "--course", course)["10_quiz.ipynb"]["score"] == "2"
