"""Colab's notebooks, each run on an empty disk against a server on loopback."""

import os
import subprocess
import venv

import nbformat
import pytest

from lifekit_classroom.teacher.course.handouts import handout
from lifekit_classroom.teacher.course.wheels import unzipped
from lifekit_classroom.teacher.grading.command import grade
from tests.course.folders import LESSON, TOUR, append, put
from tests.course.lite import served
from tests.grading.handed_in import rows_of

COLABS_OWN = ["ipython==7.34.0", "ipywidgets==7.7.1", "traitlets==5.7.1", "ipykernel==6.17.1"]
OURS = "from lifekit import prediction\nprediction('legs', 6)"


@pytest.fixture
def hosted(course, tmp_path):
    """The handout's folder, while a server has it at an address that needs quoting in a shell."""
    put(course / "solutions", {"ours.py": OURS, "data/glider.rle": "bo$2bo$3o!", "board_game.py": "main = ..."})
    append(course / "solutions" / TOUR, "import ours", "legs = ...", "check(legs, 'legs')")
    append(course / "solutions" / LESSON, "check_program('board_game.py')")
    (tmp_path / "host").mkdir()
    with served(tmp_path / "host") as url:
        handout(course, colab=tmp_path / "host" / "ada's&life", url=f"{url}ada's&life/")
        yield tmp_path / "host" / "ada's&life"


@pytest.fixture
def disk(tmp_path, monkeypatch):
    (tmp_path / "content").mkdir()
    monkeypatch.chdir(tmp_path / "content")
    return tmp_path / "content"


def setup_of(path):
    return nbformat.read(path, 4).cells[0].source


def test_a_notebook_is_the_student_edition_after_one_cell_and_has_no_link_to_another(hosted):
    notebook = nbformat.read(hosted / TOUR, 4)
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells[1:3]] == ["from lifekit import check", "born_with = ..."]
    assert notebook.cells[4].source == "Next: neighbors." and notebook.metadata.lifekit.lesson == "00_tour"


def test_the_setup_cell_fetches_what_is_missing_and_keeps_the_students_file(hosted, disk, capsys):
    put(disk, {"board_game.py": "my work"})
    exec(setup_of(hosted / LESSON), {})
    assert [(disk / name).read_text() for name in ("board_game.py", "ours.py")] == ["my work", OURS]
    assert (disk / "data/glider.rle").exists() and "Download it before you leave" in capsys.readouterr().out
    (hosted / "files.zip").unlink()
    exec(setup_of(hosted / LESSON), {})  # All is there, so it asks the server for nothing.


def test_a_students_copy_still_starts_after_the_course_has_changed(course, hosted, disk):
    setup = setup_of(hosted / TOUR)
    (course / "solutions" / "data" / "glider.rle").unlink()
    handout(course, colab=hosted, url="https://example.org")
    exec(setup, {})
    assert (disk / "ours.py").exists()


def test_a_notebook_from_colab_is_graded_without_the_server(course, hosted, tmp_path):
    notebook = nbformat.read(hosted / TOUR, 4)
    (hosted / "files.zip").unlink()
    for cell in notebook.cells:
        cell.source = cell.source.replace("born_with = ...", "born_with = 3").replace("legs = ...", "legs = 6")
    put(tmp_path / "in", {f"ada/{TOUR}": nbformat.writes(notebook)})
    for number, cell in enumerate(notebook.cells):  # In case Colab keeps none of what is ours.
        cell.id, cell.metadata = f"new{number}", {}
    notebook.metadata = {"colab": {"provenance": []}}
    put(tmp_path / "in", {f"bob/Copy of {TOUR}": nbformat.writes(notebook)})
    grade(tmp_path / "in", tmp_path / "grades.csv", course=course, lesson="00", jobs=1)
    assert [(row["score"], row["notes"]) for row in rows_of(tmp_path / "grades.csv").values()] == [("2", "")] * 2


@pytest.mark.slow
def test_the_setup_cell_installs_the_kit_beside_colabs_own_packages(hosted, disk, tmp_path):
    venv.create(tmp_path / "colab", with_pip=True)
    python = tmp_path / "colab" / ("Scripts" if os.name == "nt" else "bin") / "python"

    def run(*args):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run([python, *args], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("-m", "pip", "install", "--no-compile", *COLABS_OWN)
    cells = [setup_of(hosted / TOUR), "import ours", "from lifekit import check", "check(6, 'legs')"]
    assert "legs: passed" in run(
        "-m", "IPython", "--no-banner", "--HistoryManager.enabled=False", "-c", "\n".join(cells)
    )
    assert set(COLABS_OWN) <= set(run("-m", "pip", "freeze").split())


def test_a_later_handout_keeps_the_starter_files_that_earlier_notebooks_fetch(hosted, course):
    said = handout(course, colab=hosted, url="https://example.edu/life", lesson="00")
    assert "board_game.py" in unzipped(hosted / "files.zip") and f"Removed {LESSON}" in said
