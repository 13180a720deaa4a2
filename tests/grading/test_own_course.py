"""An instructor's own lessons, checks and points."""

import pytest

from lifekit_classroom.teacher.course.editions import handed_out
from lifekit_classroom.teacher.course.syllabus import PACKAGED, choose_lessons, read_course
from lifekit_classroom.teacher.grading.command import grade
from tests.grading.handed_in import (
    CELLS,
    LESSON,
    NO_LOWER_BOUND,
    notebook_of,
    rows_of,
    solved,
    text_of,
    with_question,
    write,
)

OURS = "from lifekit import exercise\n@exercise([1, 2])\ndef double(n):\n    return 2 * n\n"
DOUBLE = "def double(n):\n    return n + n"


def with_points(**points):
    notebook = solved()
    for cell in notebook.cells:
        if (exercise := cell.id.removeprefix("check-")) != cell.id and exercise in points:
            cell.metadata.nbgrader = {"grade": True, "grade_id": cell.id, "points": points[exercise]}
    return notebook


@pytest.mark.parametrize(
    "source",
    [
        "lifekit.check(f)",
        "check(answer=f)",
        "%%time\ncheck(f)",
        "%time check(f)",
        "!echo\ncheck(f, exercise='f')",
        "files = !ls\n%timeit -n 3 f()\ncheck(f)",
        "from lifekit import check as test\ntest(f)",
        "with if_written():\n    check(f)",
    ],
)
def test_a_check_counts_however_it_is_written(tmp_path, source):
    write(tmp_path, {"10_a.ipynb": notebook_of(source)})
    assert read_course(tmp_path)[0].points == {"f": 1}


def test_own_exercises_are_marked_and_a_check_that_cannot_be_is_named(graded, tmp_path, capsys):
    lesson = solved("import ours", DOUBLE, "check(double)", "for f in []:\n    check(f)")
    write(tmp_path / "solutions", {"ours.py": OURS, LESSON: lesson})
    rows = graded({"right.ipynb": solved(DOUBLE), "wrong.ipynb": notebook_of("def double(n):\n    return n")})
    assert [(row["double"], row["score"]) for row in rows.values()] == [("1", "5"), ("0", "0")]
    assert "check(f) is not marked" in capsys.readouterr().err


def test_a_demonstration_runs_only_if_an_answer_may_need_it(graded, tmp_path):
    lesson = solved(
        "open('three.txt', 'w').write('3')",
        "1 / 0",
        corner_neighbors="corner_neighbors = int(open('three.txt').read())",
    )
    write(tmp_path / "solutions", {LESSON: lesson})
    row = graded({"a.ipynb": lesson})["a.ipynb"]
    assert (row["score"], row["notes"]) == ("4", "")


def test_two_questions_may_share_a_name(graded, tmp_path):
    def lesson(first):
        sources = [f"answer = {first}", "check(answer, 'born_with')", "answer = 3", "check(answer, 'corner_neighbors')"]
        return notebook_of("from lifekit import check", *sources, "answer = 3")

    write(tmp_path / "solutions", {"10_a.ipynb": lesson(3)})
    assert [row["score"] for row in graded({"a.ipynb": lesson(3), "b.ipynb": lesson(4)}).values()] == ["2", "1"]


def test_points_are_the_instructors_and_a_helper_without_any_is_not_lent(graded, tmp_path):
    write(tmp_path / "solutions", {LESSON: with_points(on_board=0, next_state=2.5, count_neighbors=3)})
    row = graded({"a.ipynb": solved(on_board=NO_LOWER_BOUND)})["a.ipynb"]
    assert (row["score"], row["out_of"]) == ("3.5", "6.5")


@pytest.mark.parametrize("points", [-1, "two", None])
def test_points_that_are_no_number_are_refused(tmp_path, points):
    write(tmp_path, {LESSON: with_points(on_board=points)})
    with pytest.raises(ValueError, match="check-on_board must be a number"):
        read_course(tmp_path)


def test_a_course_of_one_lesson_does_not_mark_another_as_it(graded, unrun):
    other = notebook_of(CELLS["on_board"], "check(on_board)", "check(period)", "check(speed)")
    assert [row["score"] for row in graded({"a.ipynb": solved(), "b.ipynb": other}).values()] == ["4", ""]


def test_two_lessons_with_one_number_are_told_apart(graded, unrun, tmp_path):
    lessons = {"10_a.ipynb": solved(), "10_b.ipynb": notebook_of(DOUBLE, "check(double)")}
    course = read_course(write(tmp_path / "solutions", lessons))
    with pytest.raises(ValueError, match="10_a or 10_b"):
        choose_lessons(course, "10")
    assert [row["score"] for row in graded(lessons, lesson="10_b").values()] == ["", "1"]


def test_the_kits_lessons_do_not_stand_in_for_edited_ones(graded, unrun, tmp_path):
    course = write(tmp_path / "elsewhere", {LESSON: with_points(on_board=3)})
    files = {"points.ipynb": handed_out(course / LESSON), "own.ipynb": solved("import ours", "check(double)")}
    with pytest.raises(ValueError, match="nothing could be marked"):
        graded(files, by_the_kit=True)
    assert all("give --course" in row["notes"] for row in rows_of(tmp_path / "grades.csv").values())


def test_a_notebook_from_the_last_release_is_the_kits_own(graded, unrun):
    tour = PACKAGED.parents[1] / "tests/release/0.2.0/student/00_tour.ipynb"
    assert graded({"a.ipynb": tour.read_bytes()}, by_the_kit=True)["a.ipynb"]["out_of"] == "2"


def test_an_exercise_that_cannot_be_checked_gives_no_score_rather_than_a_zero(graded, tmp_path):
    lesson = solved(DOUBLE, "check(double)")  # Nothing declares double.
    write(tmp_path / "solutions", {LESSON: lesson})
    with pytest.raises(ValueError, match="nothing could be marked"):
        graded({"right.ipynb": lesson})
    row = rows_of(tmp_path / "grades.csv")["right.ipynb"]
    assert (row["score"], row["on_board"]) == ("", "1") and "double could not be checked" in row["notes"]


def test_a_sheets_points_are_shared_by_weight_and_its_variant_is_what_is_marked(graded, tmp_path):
    life = notebook_of("check_program('life.py')")
    life.cells[0].metadata.nbgrader = {"grade": True, "grade_id": "life", "points": 5}
    setup = "from lifekit import variant\nvariant('board_game.py', rule='B2/S')"
    course = {"05a_game.ipynb": notebook_of(setup, "check_program('board_game.py')"), "07a_life.ipynb": life}
    points = read_course(write(tmp_path / "solutions", course))[1].points
    assert (points["program"], points["copy"], sum(points.values())) == (1, 0.5, 5)
    row = graded({"a.py": (PACKAGED / "board_game.py").read_bytes()})["a.py"]
    assert (row["display_board"], row["advance_board"], row["program"], row["score"]) == ("1", "0", "0", "1")


def test_a_check_in_an_instructors_cell_is_not_marked(tmp_path):
    lesson = with_points(next_state=5)
    lesson.cells += notebook_of("check(wrong, 'next_state')\ncheck(play_life)").cells
    lesson.cells[-1].metadata.tags = ["Instructor"]
    read = read_course(write(tmp_path, {LESSON: lesson}))[0]
    assert (read.checks["next_state"], read.points["next_state"], read.out_of) == ("next_state", 5, 8)


def test_a_written_answer_is_found_past_a_cell_of_the_lesson(graded, unrun, tmp_path):
    def lesson(answer):
        notebook = with_question(solved(), answer)
        notebook.cells.insert(-1, notebook_of("print('look first')").cells[0])
        return notebook

    write(tmp_path / "solutions", {LESSON: lesson("The model answer.")})
    graded({"ann.ipynb": lesson("Corners have three.")})
    page = text_of(tmp_path / "grades-written.html")
    assert "Corners have three." in page and "look first" not in page


def test_of_two_copies_of_a_file_beside_a_notebook_the_later_is_used(graded, tmp_path):
    write(tmp_path / "solutions", {LESSON: solved(), "life.py": "THREE = 0"})
    notebook = solved(corner_neighbors="from life import THREE as corner_neighbors")
    files = {"ann/a.ipynb": notebook, "ann/life-1.py": "THREE = 1", "ann/life-2.py": "THREE = 3"}
    assert graded(files)["ann/a.ipynb"]["corner_neighbors"] == "1"


def test_the_file_of_adjustments_is_never_the_file_of_marks(tmp_path):
    with pytest.raises(ValueError, match="would replace"):
        grade(tmp_path, tmp_path / "g.CSV", adjust=tmp_path / "g.CSV")


def test_a_second_check_does_not_change_an_exercises_points(tmp_path):
    lesson = with_points(on_board=4, next_state=0)
    lesson.cells += notebook_of("check(on_board)\ncheck(next_state)\ncheck(count_neighbors)").cells
    assert list(read_course(write(tmp_path, {LESSON: lesson}))[0].points.values()) == [1, 4, 1, 0]
