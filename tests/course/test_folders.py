"""What init, build and handout replace, remove and keep."""

import errno
import shutil
from pathlib import Path

import nbformat
import pytest

from lifekit_classroom.teacher.course import editions, folders
from lifekit_classroom.teacher.course.editions import build, init
from lifekit_classroom.teacher.course.handouts import handout
from tests.course.folders import LESSON, TOUR, append, edit, put

RELEASES = Path(__file__).parents[1] / "release"


@pytest.fixture
def upgrade(course, monkeypatch):
    """Make the short course the kit's own. Calling this installs a kit in which every lesson has one more cell."""
    monkeypatch.setattr(editions, "PACKAGED", course / "solutions")
    return lambda: [append(path, "newer = True") for path in course.glob("solutions/*.ipynb")]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def stale(folder):
    paths = folder.rglob("*.ipynb")
    return {path.relative_to(folder).as_posix() for path in paths if b"newer =" not in path.read_bytes()}


def test_init_keeps_a_file_that_it_did_not_write(home, upgrade):
    put(home, {LESSON: "my work"})
    assert f"Kept: {LESSON}." in init(home)
    assert (home / LESSON).read_text() == "my work" and (home / TOUR).exists()


def test_init_updates_what_is_untouched_and_names_the_rest(home, upgrade):
    init(home)
    append(home / LESSON, "mine = 1")
    edit(home / TOUR, lambda cells: cells[0].metadata.update(tags=[], slideshow={"slide_type": ""}))  # Only looked at.
    upgrade()
    assert f"updated 1, and kept 1 with changes.\nKept: {LESSON}." in init(home)
    assert stale(home) == {LESSON}


def set_points(cells):
    cells[-1].metadata.nbgrader = {"grade": True, "grade_id": "ours", "points": 7}


@pytest.mark.parametrize("is_built", [False, True])
def test_init_leaves_an_instructors_points_and_build_goes_on_from_there(home, upgrade, is_built):
    init(home, solutions=True)
    edit(home / "solutions" / LESSON, set_points)
    if is_built:
        build(home)
    upgrade()
    init(home)
    assert stale(home) == {LESSON, f"solutions/{LESSON}"}
    edit(home / "solutions" / TOUR, lambda cells: cells.pop())
    build(home)
    assert TOUR in stale(home)


def test_init_leaves_a_student_the_instructors_edition(home, upgrade):
    init(home, solutions=True)
    edit(home / "solutions" / LESSON, set_points)
    build(home)
    shutil.rmtree(home / "solutions")
    assert f"Kept: {LESSON}." in init(home)


def test_init_updates_what_release_0_2_copied(home, upgrade):
    shutil.copytree(RELEASES / "0.2.0" / "course", home)
    upgrade()
    assert "kept 0" in init(home)
    assert stale(home) == {"10_quiz.ipynb", "solutions/10_quiz.ipynb"}


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_build_replaces_what_a_release_built(home, release):
    shutil.copytree(RELEASES / release / "course", home)
    for path in home.glob("solutions/*.ipynb"):
        append(path, "newer = True")
    build(home)
    assert stale(home) == set()


def test_what_has_left_the_solutions_leaves_the_edition_unless_it_was_worked_in(course):
    put(course, {"solutions/data/a.rle": "3o!", "mine.ipynb": "{}"})
    shutil.copy(course / "solutions" / LESSON, course / "solutions" / "03_more.ipynb")
    build(course)
    append(course / LESSON, "mine = 1")
    for name in (LESSON, "03_more.ipynb", "data/a.rle"):
        (course / "solutions" / name).unlink()
    assert f"Left {course / LESSON}" in build(course, force=True)
    assert {path.name for path in course.glob("*.ipynb")} == {TOUR, LESSON, "mine.ipynb"}
    assert not (course / "data/a.rle").exists()


def make_slide(cells):
    cells[0].metadata.slideshow = {"slide_type": "slide"}


@pytest.mark.parametrize("work", [make_slide, lambda cells: cells[0].update(source="mine")])
def test_build_keeps_a_notebook_that_was_worked_in_unless_forced(course, work):
    built = (course / LESSON).read_bytes()
    edit(course / LESSON, work)
    with pytest.raises(ValueError, match=f"worked in .*{LESSON}.*--force"):
        build(course)
    assert (course / LESSON).read_bytes() != built
    build(course, force=True)
    assert (course / LESSON).read_bytes() == built


def test_slide_settings_pass_through(course):
    notebook = nbformat.read(course / "solutions" / LESSON, 4)
    make_slide(notebook.cells)
    notebook.metadata.rise = {"scroll": True}
    nbformat.write(notebook, course / "solutions" / LESSON)
    build(course)
    built = nbformat.read(course / LESSON, 4)
    assert (built.metadata.rise.scroll, built.cells[0].metadata.slideshow.slide_type) == (True, "slide")


def test_builds_that_fail_midway_are_not_taken_for_someones_work(course, monkeypatch):
    write_whole = folders.write_whole

    def disk_fills(path, data):
        if path.name == LESSON:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write_whole(path, data)

    def change_both(source):
        for name in (TOUR, LESSON):
            append(course / "solutions" / name, source)

    with monkeypatch.context() as patch:
        patch.setattr(folders, "write_whole", disk_fills)
        for source in ("first = 1", "second = 2"):
            change_both(source)
            with pytest.raises(OSError, match="No space"):
                build(course)
    change_both("newer = True")
    build(course)
    assert stale(course) == set()


def publish(course, folder, **options):
    handout(course, colab=folder, url="https://example.org", **options)


def test_a_new_handout_replaces_the_old_one_and_keeps_what_the_instructor_added(course, home):
    put(home, {".git/HEAD": "mine"})
    publish(course, home, lesson="0")
    put(home, {"CNAME": "mine"})
    publish(course, home, lesson="2")
    assert [(home / name).exists() for name in (".git/HEAD", "CNAME", LESSON, TOUR)] == [True, True, True, False]


@pytest.mark.parametrize("name", [TOUR, LESSON])
def test_a_file_that_someone_wrote_in_a_handout_is_not_overwritten(course, home, name):
    publish(course, home, lesson="0")
    put(home, {name: "mine"})
    before = {path: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(ValueError, match="someone has changed"):
        publish(course, home)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_points_that_were_set_in_nbgraders_source_are_work(course, tmp_path):
    build(course, nbgrader=tmp_path / "source")
    edit(tmp_path / "source" / LESSON, lambda cells: cells[-1].metadata.nbgrader.update(points=25))
    with pytest.raises(ValueError, match="someone has worked in"):
        build(course, nbgrader=tmp_path / "source")


@pytest.mark.parametrize(
    ("setting", "is_work"),
    [({"editable": False}, True), ({"jupyter": {"source_hidden": True}}, True), ({"editable": True}, False)],
)
def test_init_keeps_a_lesson_in_which_a_cell_was_locked_or_hidden(upgrade, tmp_path, setting, is_work):
    init(tmp_path / "mine", solutions=True)
    edit(tmp_path / "mine" / "solutions" / LESSON, lambda cells: cells[0].metadata.update(setting))
    upgrade()
    assert (f"solutions/{LESSON}" in init(tmp_path / "mine", solutions=True)) == is_work
