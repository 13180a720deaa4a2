import doctest
import re
from pathlib import Path

import pytest

import lifekit
from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.feedback.judging import judge
from lifekit_classroom.teacher.course.syllabus import PACKAGED, read_notebook
from tests.corpus import define

ROOT = Path(__file__).parents[1]


def text(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/boards.md"])
def test_the_examples_give_what_they_show(name):
    result = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_guides_exercises_work(own_exercises):
    define("\n".join(re.findall(r"```python\n(.*?)```", text("docs/own-exercises.md"), re.S)), "top_row")
    task = EXERCISES["top_row"]
    assert {"play_torus", "print_bars"} <= set(EXERCISES)
    assert judge(task, lambda board: board[0].count(True)).status == "passed"
    assert judge(task, lambda board: board[-1].count(True)).mistakes == ("last-row",)


def test_the_syllabus_matches_the_lessons():
    for path in PACKAGED.glob("*.ipynb"):
        notebook = read_notebook(path)
        minutes = re.search(r"Time:\*\* (\d+)", notebook.cells[0].source)[1]
        checks = [cell for cell in notebook.cells if cell.source.startswith(("check(", "check_program("))]
        reports = sum(len(cell.outputs) for cell in checks)
        assert f"/{path.name}) | {minutes} | {reports} |" in text("docs/syllabus.md")


def test_every_public_name_exists_and_is_in_the_reference():
    pages = "".join(
        text(f"docs/{page}.md") for page in ("reference", "boards", "views", "assignments", "own-exercises")
    ).replace("with ", "")
    assert [
        name for name in lifekit.__all__ if not getattr(lifekit, name) or not re.search(rf"`{name}[`(.]", pages)
    ] == []


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        assert all((path.parent / link).exists() for link in re.findall(r"\]\(([^)#]+)", path.read_text("utf-8"))), path
