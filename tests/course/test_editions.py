"""Handing out, building, checking with nbval, and adopting with nbgrader, all outside the checkout."""

import importlib.util
import os
import re
import shutil
import sysconfig
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lifekit import trace
from lifekit.exercises import withhold
from lifekit_classroom.cli import main
from lifekit_classroom.teacher.course.editions import build, make_edition
from lifekit_classroom.teacher.course.syllabus import PACKAGED, read_course
from lifekit_classroom.teacher.course.withholding import private_checks
from tests.course.folders import LESSON, TOUR, append, edit, put


def test_an_unclosed_solution_is_refused_and_not_leaked(course):
    append(course / "solutions" / LESSON, "### BEGIN SOLUTION\nx = 1")
    with pytest.raises(ValueError, match="no partner"):
        build(course)


PROGRAM = """def main():
    ### BEGIN SOLUTION
    print("secret")
    ### END SOLUTION


main()
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_program_is_handed_out_as_stubs_and_kept_once_worked_in(course, ending):
    (course / "solutions" / "ours.py").write_text(PROGRAM, "utf-8-sig", newline=ending)
    build(course)
    stub = "def main():\n    # YOUR CODE HERE\n    raise NotImplementedError()\n\n\nmain()\n"
    assert (course / "ours.py").read_text() == stub
    (course / "ours.py").write_text("mine")
    with pytest.raises(ValueError, match=r"worked in .*ours\.py"):
        build(course)


@pytest.mark.parametrize("marker", ["BEGIN SOLUTION", "END SOLUTION"])
def test_a_program_with_a_marker_missing_is_refused(course, marker):
    (course / "solutions" / "ours.py").write_text(PROGRAM.replace(marker, "") + PROGRAM)
    with pytest.raises(ValueError, match="no partner"):
        build(course)


def test_a_program_in_another_encoding_is_refused_and_not_garbled(course):
    (course / "solutions" / "ours.py").write_text(f"# coding: latin-1\nNAME = 'Zoë'\n{PROGRAM}", "latin-1")
    with pytest.raises(ValueError, match="save it again as UTF-8"):
        build(course)


def test_subfolders_are_handed_out_without_what_holds_solutions(course):
    solutions, before = course / "solutions", set(make_edition(course / "solutions").files)
    unwanted = ["__pycache__/ours.pyc", ".ipynb_checkpoints/a.txt", "more/life_program.py", "more/Private/key.txt"]
    put(solutions, {"data/big/gun.rle": "3o!", "more/tool.py": PROGRAM} | dict.fromkeys(unwanted, "secret"))
    shutil.copy(solutions / LESSON, solutions / "more")
    assert "Built 2 lessons" in build(course)
    assert set(make_edition(solutions).files) - before == {"data/big/gun.rle", "more/tool.py", f"more/{LESSON}"}
    assert (course / "data/big/gun.rle").read_text() == "3o!"
    assert "secret" not in (course / "more/tool.py").read_text()
    assert b"height, width" not in (course / "more" / LESSON).read_bytes()


PRIVATE = """from lifekit import exercise, prediction
prediction("born_with", 8675309, replace=True)
@exercise([8675309], ["Add it to itself."])
def double(n):
    return 2 * n  # 8675309
"""


@pytest.mark.parametrize(("name", "module"), [("private.py", "private"), ("private/quiz.py", "private.quiz")])
def test_students_get_only_the_names_and_hints_of_private_exercises(course, python, name, module):
    put(course / "solutions", {name: PRIVATE})
    build(course)
    assert not any(b"8675309" in data for data in make_edition(course / "solutions").files.values())
    cell = f"import {module}; from lifekit import *; check(abs, 'double'); check(3, 'born_with'); hint('double')"
    done = python("-c", cell, cwd=course, env={"LIFEKIT_STRICT": "1"})
    assert (done.out.count("marked when you hand it in"), done.err) == (2, "") and "Add it to itself" in done.out


def test_nbgrader_gets_no_private_exercise_and_gives_no_points_for_one(course, tmp_path_factory):
    put(course / "solutions", {"private.py": PRIVATE})
    added = [*map(new_code_cell, ["import private", "check(double)\ncheck(on_board)"])]
    edit(course / "solutions" / LESSON, lambda cells: cells.extend(added))
    source = tmp_path_factory.mktemp("source")
    assert "worth 0 in nbgrader: double." in build(course, nbgrader=source)
    assert not any(b"8675309" in path.read_bytes() for path in source.iterdir())
    assert nbformat.read(source / LESSON, 4).cells[-1].metadata.nbgrader.points == 1


def test_what_a_private_module_imports_from_a_public_one_stays_public(course):
    public = "from lifekit import prediction\nprediction('shown', 1)"
    put(course / "solutions", {"ours.py": public, "private.py": f"import ours\n{PRIVATE}", "quiz.py": "import private"})
    append(course / "solutions" / LESSON, "import quiz", "double = shown = ...", "check(double)\ncheck(shown)")
    assert private_checks(course / "solutions", read_course(course)) == {TOUR: set(), LESSON: {"double"}}
    assert b"shown" not in make_edition(course / "solutions").files["private.py"]


def test_trace_asks_for_the_arguments_of_a_private_exercise(own_exercises):
    withhold("double", [])
    with pytest.raises(ValueError, match="give trace the arguments"):
        trace(lambda n: n + n, exercise="double")


def test_a_lesson_that_would_need_a_private_name_is_refused(course):
    put(course / "solutions", {"private.py": PRIVATE})
    append(course / "solutions" / LESSON, "from private import double")
    with pytest.raises(ValueError, match="write import private"):
        build(course)


def test_a_private_module_that_fails_is_named(course):
    put(course / "solutions", {"private.py": "1 / 0"})
    with pytest.raises(ValueError, match=r"private\.py cannot be imported: ZeroDivisionError"):
        build(course)


def test_a_mark_scheme_is_left_out_of_a_cell_that_has_no_tag(course):
    question = new_markdown_cell("Why?\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ===")
    edit(course / "solutions" / LESSON, lambda cells: cells.append(question))
    build(course)
    assert nbformat.read(course / LESSON, 4).cells[-1].source == "Why?\n"


@pytest.mark.slow
def test_one_step_refreshes_an_edited_lesson_and_it_passes_nbval(course, python):
    as_interact_does = "# NBVAL_IGNORE_OUTPUT\nimport ipywidgets\nwith ipywidgets.Output():\n    print(1)"
    append(course / "solutions" / LESSON, as_interact_does, "6 * 7")
    (course / "solutions" / TOUR).unlink()
    build(course, run=True)
    assert nbformat.read(course / "solutions" / LESSON, 4).cells[-1].outputs[0].data["text/plain"] == "42"
    assert nbformat.read(course / LESSON, 4).cells[-1].source == "6 * 7"
    assert python("-m", "pytest", "--nbval", f"solutions/{LESSON}", cwd=course).returncode == 0


@pytest.mark.slow
def test_nbval_finds_wrong_answers_and_when_strict_blank_ones(course, python):
    edit(course / TOUR, lambda cells: cells[1].update(source="born_with = 4"))
    check = ("-m", "pytest", "--nbval-lax", TOUR, LESSON)
    assert "1 failed" in python(*check, cwd=course).out
    assert "2 failed" in python(*check, cwd=course, env={"LIFEKIT_STRICT": "1"}).out


@pytest.mark.parametrize(
    ("solution", "stub"), [("row, column = 2, 3", "row = ...\ncolumn = ..."), ("limit: int = 4", "limit = ...")]
)
def test_each_name_that_a_solution_sets_gets_a_stub(course, solution, stub):
    append(course / "solutions" / LESSON, f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION")
    build(course)
    assert nbformat.read(course / LESSON, 4).cells[-1].source == stub


def test_a_link_to_a_lesson_that_was_dropped_becomes_plain_text(course, tmp_path):
    elsewhere = f"[ours](https://example.org/{TOUR})"
    append(course / "solutions" / LESSON, new_markdown_cell(elsewhere))
    build(course)
    assert f"[the tour](./{TOUR}#top)" in nbformat.read(course / LESSON, 4).cells[0].source
    (course / "solutions" / TOUR).unlink()
    build(course, nbgrader=tmp_path / "source")
    for folder in (course, tmp_path / "source"):
        cells = nbformat.read(folder / LESSON, 4).cells
        assert cells[0].source.endswith("This follows the tour.") and cells[-1].source == elsewhere


def test_a_sheet_states_the_points_that_its_check_is_worth(course):
    check = new_code_cell("check_program('board_game.py')", metadata={"nbgrader": {"grade": True, "points": 30}})
    append(course / "solutions" / LESSON, check, new_markdown_cell("Worth 3.", metadata={"tags": ["points"]}))
    build(course)
    assert "worth 30 points" in nbformat.read(course / LESSON, 4).cells[-1].source


@pytest.mark.parametrize("place", [".", "solutions"])
def test_build_uses_the_course_that_you_are_in(course, monkeypatch, place):
    append(course / "solutions" / LESSON, "more = 1")
    monkeypatch.chdir(course / place)
    assert main(["build"]) == 0 and b"more = 1" in (course / LESSON).read_bytes()


def test_build_outside_a_course_leaves_the_kits_own_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="not in a course"):
        build()


@pytest.fixture
def nbgrader(need, tmp_path_factory, python):
    need(importlib.util.find_spec("nbgrader"), "nbgrader is not installed")

    def nbgrader(*args):
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])  # nbgrader runs alembic by name.
        done = python("-m", "nbgrader", *args, cwd=nbgrader.root, env={"PATH": path})
        assert done.returncode == 0, done.err

    nbgrader.root = tmp_path_factory.mktemp("nbgrader")
    return nbgrader


@pytest.mark.slow
def test_nbgrader_marks_our_editions_and_shows_students_nothing_of_the_instructors(course, nbgrader):
    from nbgrader.api import Gradebook

    solutions, root, sheet = course / "solutions", nbgrader.root, next(PACKAGED.glob("05a_*")).name
    shutil.copy(Path(__file__).parents[1] / "release/0.2.0/course/solutions/private.py", solutions / "ours.py")
    shutil.copy(PACKAGED / "board_game.py", solutions)
    (solutions / TOUR).unlink()
    (solutions / "part1_program.py").write_text("solved")
    shutil.copy(PACKAGED / sheet, solutions)
    top_row = "def top_row(board):\n    ### BEGIN SOLUTION\n    return board[0].count(True)\n    # end  solution"
    added = [*map(new_code_cell, ["import ours", top_row, "check(top_row)"])]
    edit(solutions / LESSON, lambda cells: cells.extend(added))
    build(course, nbgrader=root / "source" / "life")
    (root / "nbgrader_config.py").write_text('c.Autograde.exclude_overwriting = {"life": ["board_game.py"]}')
    nbgrader("generate_assignment", "life")
    released = {path.name: path.read_text("utf-8") for path in (root / "release" / "life").iterdir()}
    assert "part1_program.py" not in released
    assert not re.search("For the instructor|SOLUTION", "".join(released.values()))

    # This student began with the course's own student edition, and not with nbgrader's release.
    work = shutil.copytree(course, root / "submitted" / "ann" / "life", ignore=shutil.ignore_patterns("solutions"))
    answers = {cell.id: cell.source for cell in nbformat.read(solutions / LESSON, 4).cells if cell.id != "on_board"}
    edit(work / LESSON, lambda cells: [cell.update(source=answers.get(cell.id, cell.source)) for cell in cells])
    shutil.copy(PACKAGED / "board_game.py", work)
    nbgrader("autograde", "life")
    nbgrader("generate_feedback", "life")
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        marked = book.find_submission("life", "ann")
        assert marked.max_score - marked.score == 1 and marked.score > 1
    pages = [path.read_text("utf-8") for path in (root / "feedback").rglob("*.html")]
    assert len(pages) == 2 and "For the instructor" not in "".join(pages)


@pytest.mark.slow
def test_nbgrader_blanks_the_notes_of_a_lesson_that_was_copied_by_hand(nbgrader):
    name = next(PACKAGED.glob("02_*.ipynb")).name
    shutil.copytree(PACKAGED, nbgrader.root / "source" / "life", ignore=lambda _, names: set(names) - {name})
    nbgrader("generate_assignment", "life")
    for path in (f"release/life/{name}", "gradebook.db"):
        assert b"For the instructor" not in (nbgrader.root / path).read_bytes()


def test_nbgraders_source_is_refused_where_it_would_overwrite_or_leak(course, tmp_path_factory):
    with pytest.raises(ValueError, match="folder of its own"):
        build(course, nbgrader=course / "solutions", force=True)
    source = tmp_path_factory.mktemp("source")
    for name, words in ((LESSON, "worked in"), ("saved.txt", "nbgrader would release")):
        (source / name).write_text("height, width = len(board), len(board[0])\nreturn 0 <= row < height")
        with pytest.raises(ValueError, match=words):
            build(course, nbgrader=source)
