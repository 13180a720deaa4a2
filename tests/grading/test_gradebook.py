"""From Canvas's and Moodle's zips to their gradebooks."""

import csv
import io

import pytest

from tests.grading.handed_in import LESSON, notebook_of, rows_of, solved, text_of, with_question, write, zipped

CANVAS = """Student,ID,SIS Login ID,Section,Life (7),Quiz (8),Current Score
    Points Possible,,,,10.00,5.00,(read only)
"Müller, Zoë",101,zm,A,,1.50,30.00
"Lee, Ann",102,al1,A,EX,,
"Lee, Ann",103,al2,A,2.00,,
"Kim, Bo",2,0077,A,,,
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed
Participant 7,Zoë Müller,Submitted for grading,,10.00,Yes
Participant 8,Ann Lee,No submission,,10.00,Yes
"""
ANONYMOUS = (
    "Identifier,Group,Grade,Maximum Grade\nParticipant 7,Red,,10\nParticipant 8,Blue,,10\nParticipant 9,Blue,,10\n"
)
EXPORT = "First name,Last name,Email address,Assignment: Life (Real)\nZoë,Müller,zm@x.edu,-\nAnn,Lee,al@x.edu,-\n"
RIGHT, ONE_WRONG = solved(), solved(next_state="next_state = wrong")
ZOE, ANN = "müllerzoë_101_9001_a.ipynb", "leeann_103_9003_a.ipynb"
OTHER = notebook_of("born_with = 3", "check(born_with, 'born_with')")


def in_moodle(prefix):
    return f"{prefix}_assignsubmission_file/a.ipynb"


def resaved(text, delimiter):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


@pytest.fixture
def fill(graded, unrun, tmp_path):
    """Gives the cells of the column for marks."""

    def fill(book, files, adjustments=None, **options):
        write(tmp_path, {"book.csv": book, "export.zip": zipped(files), "adjust.csv": adjustments or ""})
        if adjustments:
            options["adjust"] = tmp_path / "adjust.csv"
        options = {"column": None if "Identifier" in str(book) else "Life", "feedback": tmp_path / "back"} | options
        graded(tmp_path / "export.zip", gradebook=tmp_path / "book.csv", **options)
        fill.text = (tmp_path / "grades-gradebook.csv").read_bytes().decode("utf-8-sig")
        fill.status = text_of(tmp_path / "grades-status.html")
        header, *rows = csv.reader(io.StringIO(fill.text), delimiter=";" if ";ID;" in fill.text else ",")
        column = next(index for index, each in enumerate(header) if "Life" in each or each == "Grade")
        return [row[column] for row in rows if "Points" not in row[0]]

    return fill


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_however_excel_saves_it_only_the_mark_changes(fill, encoding, delimiter):
    fill(resaved(CANVAS, delimiter).encode(encoding), {ZOE: ONE_WRONG})
    assert fill.text == resaved(CANVAS.replace("zm,A,,", "zm,A,7.5,"), delimiter.replace("\t", ","))


def test_canvas_gets_the_files_decimal_mark_and_moodle_always_a_point(fill):
    assert fill(resaved(CANVAS, ";").replace(".", ","), {ZOE: ONE_WRONG})[0] == "7,5"
    book = resaved(WORKSHEET.replace("No submission,", "No submission,2.5"), ";").replace(".", ",")
    assert fill(book, {in_moodle("Zoë Müller_7"): ONE_WRONG}) == ["7.5", "2.5"]


def test_marks_are_scaled_to_the_column_or_as_asked(fill):
    assert fill(CANVAS.replace("10.00", "100.00"), {ZOE: RIGHT})[0] == "100"
    assert "The total counts 02_neighbors: 4 points, scaled to 100." in fill.status
    assert fill(CANVAS, {ZOE: ONE_WRONG}, out_of=8)[0] == "6" and "column is out of 10" in fill.status
    assert fill(EXPORT, {"zm.ipynb": ONE_WRONG})[0] == "3" and "not scaled" in fill.status


@pytest.mark.parametrize("maximum", ["100", '"100,00"', "1.00E+02", "1e2", "\uff11\uff10\uff10"])
def test_a_columns_maximum_is_read_however_it_was_saved(fill, maximum):
    fill(CANVAS.replace("10.00", maximum), {ZOE: RIGHT})
    assert "4 points, scaled to 100." in fill.status


def test_a_maximum_that_cannot_be_read_is_refused_unless_one_is_given(fill):
    book = CANVAS.replace("10.00", '"1,000.00"')
    with pytest.raises(ValueError, match=r"'1,000\.00'.*--out-of"):
        fill(book, {ZOE: RIGHT})
    assert fill(book, {ZOE: RIGHT}, out_of=1000)[0] == "1000"


def test_a_new_column_has_its_points_and_is_never_an_earlier_one(fill):
    fill(CANVAS, {ZOE: ONE_WRONG}, column=None)
    assert [line.split(",")[-1] for line in fill.text.splitlines()] == ["lifekit 02", "4", "3", "", "", ""]
    fill(fill.text, {ZOE: RIGHT}, column=None)
    assert fill.text.splitlines()[0].endswith("lifekit 02,lifekit 02 run 2")


def test_an_earlier_mark_is_replaced_only_on_request_and_an_excuse_never(fill):
    files = {"leeann_102_9002_a.ipynb": RIGHT, ANN: RIGHT}
    assert fill(CANVAS, files) == ["", "EX", "2.00", ""]
    assert "Lee, Ann (103) The total is 10. The gradebook has 2." in fill.status
    assert "keeps its entry, EX" in fill.status
    assert fill(CANVAS, files, replace=True) == ["", "EX", "10", ""]
    assert "Earlier marks that were replaced (1) Lee, Ann (103) The total is 10. It was 2." in fill.status


@pytest.mark.parametrize(
    ("book", "files", "marks"),
    [
        (CANVAS, ["Zoë Müller/a.ipynb"], "10,EX,2.00,"),
        (CANVAS, ["ZM.ipynb"], "10,EX,2.00,"),
        (CANVAS, ["kimbo_2_1_a.ipynb"], ",EX,2.00,10"),
        (CANVAS.replace(",101,", ",101.0,").replace("Quiz (8)", "ID"), [ZOE], "10,EX,2.00,"),
        (CANVAS, ["team_2_101_9001_a.ipynb", ANN], "10,EX,2.00,"),
        (WORKSHEET, [in_moodle("Zoë Müller_7")], "10,"),
        (WORKSHEET, [in_moodle("Participant_8")], ",10"),
        (WORKSHEET, [in_moodle("Red-Ann Lee_8")], ",10"),
        (WORKSHEET.replace("No submission", "x" * 140_000), [in_moodle("Zoë Müller_7")], "10,"),
        (ANONYMOUS, [in_moodle("Participant_8")], ",10,"),
        (ANONYMOUS, [in_moodle("Blue_7")], ",10,10"),
        (EXPORT, [in_moodle("Zoë Müller_7")], "4,-"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_certain_match_is_entered(fill, book, files, marks):
    assert fill(book, dict.fromkeys(files, RIGHT)) == marks.split(",")


@pytest.mark.parametrize(
    ("book", "files"),
    [
        (CANVAS, ["Ann Lee.ipynb"]),
        (CANVAS, ["Müller.ipynb"]),
        (CANVAS, ["hw_2_1_ann.ipynb"]),
        (CANVAS, ["cs_101_2026_ann.ipynb"]),
        (CANVAS, ["hw_2_1_ann.ipynb", "life_101_10_bob.ipynb"]),
        (CANVAS, ["müllerzoë_999_9001_a.ipynb"]),
        (CANVAS.replace(",101,", ",1.01E+02,"), [ZOE]),
        (WORKSHEET, [in_moodle("Group B_7")]),
        (ANONYMOUS, [in_moodle("Green_7")]),
        (EXPORT, [in_moodle("Ann Lee_8"), in_moodle("Ann Lee_9")]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_uncertain_match_is_listed_and_not_guessed(fill, book, files):
    fill(book, dict.fromkeys(files, RIGHT))
    assert fill.text == book and f"Not entered in the gradebook ({len(files)})" in fill.status


@pytest.mark.parametrize(
    ("book", "mark", "words"),
    [
        (WORKSHEET.replace("Submitted for grading", "Draft (not submitted)"), "10", "as a draft"),
        (WORKSHEET.replace("Submitted for grading", "Submitted for grading - 2 hours late"), "10", "Late (1)"),
        (WORKSHEET.replace("Yes", "No"), "", "cannot be changed"),
        (WORKSHEET.replace("Maximum Grade", "Scale").replace("10.00", '"Fail\nPass"'), "", "on a scale"),
    ],
    ids=["draft", "late", "locked", "scale"],
)
def test_what_moodle_says_of_a_row_is_heeded(fill, book, mark, words):
    assert fill(book, {in_moodle("Zoë Müller_7"): RIGHT})[0] == mark and words in fill.status


@pytest.mark.parametrize(
    ("book", "column", "words"),
    [
        (CANVAS, "Lief", "Life \\(7\\)"),
        (CANVAS, "ID", "no column for marks"),
        (CANVAS, "Current Score", "no column for marks"),
        (CANVAS.replace("Quiz", "Life"), "Life", "could be any of"),
        (CANVAS.replace('"', ""), "Life", "row 3"),
        ("file,score\na,1\n", None, "not a gradebook"),
        (b"PK\x03\x04\x00\xff", None, "not a gradebook"),
        ("Student,ID\n", None, "no students"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_filled_is_refused_with_its_cause(fill, book, column, words):
    with pytest.raises(ValueError, match=words):
        fill(book, {ZOE: RIGHT}, column=column)


def test_lessons_add_up_only_where_it_is_clear_that_they_should(fill, tmp_path):
    write(tmp_path / "solutions", {LESSON: RIGHT, "03_other.ipynb": OTHER})
    both = {ZOE: ONE_WRONG, "müllerzoë_101_9002_b.ipynb": OTHER}
    assert fill(CANVAS, both)[0] == "8" and "The total counts 02_neighbors + 03_other: 5 points" in fill.status
    uneven = both | {"kimbo_2_9004_a.ipynb": RIGHT}
    with pytest.raises(ValueError, match=r"--lesson.*02_neighbors from 2, 03_other from 1"):
        fill(CANVAS, uneven)
    assert not (tmp_path / "grades.old1.csv").exists()
    with pytest.raises(ValueError, match="--lesson"):
        fill(CANVAS, both | {"müllerzoë_101_9002_b.ipynb": notebook_of("born_with = stub")})
    assert fill(CANVAS, uneven, lesson="2")[::3] == ["7.5", "10"]
    assert fill(CANVAS, uneven, lesson="2,3")[::3] == ["8", "8"] and "There is no 03_other." in fill.status


def test_a_file_that_could_not_be_marked_is_never_a_zero(fill):
    assert fill(CANVAS, {ZOE: RIGHT, "kimbo_2_9004_a.zip": "PK"}, "student,points,comment\nkimbo,1,")[3] == ""
    assert "no mark to add your points to" in fill.status


ADJUSTMENTS = """Student,Points,Comment
müllerzoë,-2.5,"Late, by <b>a day</b>"
zm,+1,Good answer
,,
Bo Kim,'=4,Handed in on paper
"""


@pytest.mark.parametrize(
    "saved",
    [
        ADJUSTMENTS,
        ADJUSTMENTS.replace("'=", "Set ").replace("Bo Kim", "77").encode("utf-16"),
        ("sep=;\n" + resaved(ADJUSTMENTS, ";").replace(".", ",")).encode("cp1252"),
    ],
    ids=["plain", "UTF-16", "German"],
)
def test_adjustments_come_after_scaling_and_their_comments_reach_the_student(fill, tmp_path, saved):
    assert fill(CANVAS, {ZOE: ONE_WRONG}, saved)[::3] == ["6", "4"]
    page = text_of(tmp_path / "back" / "Müller, Zoë.html")
    assert "Total: 6 of 10" in page and "3 of 4 is 7.5 of 10" in page and "Late, by <b>a day</b>" in page
    assert "Adjusted (2) Kim, Bo Set to 4. The total is 4. Müller, Zoë -1.5 points." in fill.status
    assert "Handed in on paper" in text_of(tmp_path / "back" / "Kim, Bo.html")
    assert rows_of(tmp_path / "grades-totals.csv", "student")["müllerzoë"]["total"] == "6"
    assert rows_of(tmp_path / "grades.csv")[ZOE]["score"] == "3"


def test_an_adjusted_mark_is_never_negative_and_one_above_the_maximum_is_listed(fill):
    marks = fill(CANVAS, {ZOE: RIGHT, "kimbo_2_9004_a.ipynb": RIGHT}, "student,points,comment\nzm,8,\nkimbo,-11,")
    assert marks[::3] == ["18", "0"] and "above the maximum" in fill.status


def test_regrading_one_file_leaves_the_other_students_marks_and_pages(fill, tmp_path):
    adjustments = "student,points,comment\nkimbo,-1,Late"
    fill(CANVAS, {ZOE: ONE_WRONG, "kimbo_2_9004_a.ipynb": RIGHT}, adjustments)
    assert fill(fill.text, {ZOE: RIGHT}, adjustments, replace=True)[::3] == ["10", "9"]
    assert "Total: 9 of 10" in text_of(tmp_path / "back" / "Kim, Bo.html")


def test_a_file_that_came_by_email_is_regraded_from_a_folder_with_the_students_name(fill):
    fill(CANVAS, {ZOE: RIGHT, "kimbo_2_9004_a.ipynb": ONE_WRONG})
    assert fill(fill.text, {"Bo Kim/mended.ipynb": RIGHT}, replace=True)[::3] == ["10", "10"]


def test_a_group_is_adjusted_together_or_a_member_at_a_time(fill):
    marks = fill(ANONYMOUS, {in_moodle("Blue_7"): RIGHT}, "student,points,comment\nBlue,-1,\nParticipant 9,-2,")
    assert marks == ["", "9", "7"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Nobody,1,", "no student"),
        (",1,", "no student"),
        ("Ann Lee,1,", "any of 2"),
        ("zm,10%,", "a number"),
        ("zm,=,", "a number"),
        ("zm,=2,", "earlier row"),
        ("zm,1,a,b", "more cells"),
    ],
)
def test_a_bad_adjustment_names_its_row_before_anything_is_written(fill, tmp_path, row, words):
    with pytest.raises(ValueError, match=rf"row 3 of adjust\.csv.*{words}"):
        fill(CANVAS, {ZOE: RIGHT}, f"student,points,comment\nzm,=1,\n{row}\n")
    assert not (tmp_path / "grades.csv").exists()


def test_each_page_says_which_try_is_which(fill, tmp_path):
    write(tmp_path / "solutions", {LESSON: with_question(solved(), "Because.")})
    first, second = solved(), solved(next_state="next_state = wrong")
    files = {ZOE: with_question(first, "<b>Mine</b>"), "müllerzoë_LATE_101_9002_b.ipynb": with_question(second, "")}
    assert fill(CANVAS, files)[0] == "10"
    tries = ["a.ipynb, 4 of 4, counts", "b.ipynb, late, 3 of 4, does not count"]
    assert [path.name for path in (tmp_path / "back").iterdir()] == ["Müller, Zoë.html"]
    assert all(each in text_of(tmp_path / "back" / "Müller, Zoë.html") for each in tries)
    assert f"{tries[0]} <b>Mine</b> Müller, Zoë {tries[1]} (no answer)" in text_of(tmp_path / "grades-written.html")
    assert "Files: 2, of which 1 marked and counted, 1 marked but beaten by another try." in fill.status
    assert "No work found (3) Kim, Bo" in fill.status


@pytest.fixture
def two_lessons(tmp_path):
    write(tmp_path / "solutions", {LESSON: solved(), "10_other.ipynb": OTHER})


def test_a_damaged_file_may_be_the_missing_lesson_and_leaves_no_total(fill, two_lessons, tmp_path):
    files = {ZOE: RIGHT, "müllerzoë_101_9002_b.ipynb": '{"cells": [', "kimbo_2_9004_a.ipynb": RIGHT}
    assert fill(CANVAS, files, lesson="02,10") == ["", "EX", "2.00", "8"]
    assert "No total yet" in text_of(tmp_path / "back" / "Müller, Zoë.html")


def test_last_weeks_page_is_replaced_for_a_student_who_hands_in_nothing(fill, two_lessons, tmp_path):
    fill(CANVAS, {ZOE: RIGHT, ANN: RIGHT}, lesson="02")
    fill(CANVAS, {"kimbo_2_9004_a.ipynb": OTHER, ANN: OTHER}, "student,points,comment\nzm,set 10,\n", lesson="10")
    assert "10_other It was not found" in text_of(tmp_path / "back" / "Müller, Zoë.html")


def test_a_regrade_of_one_student_leaves_the_pages_of_the_others(fill, tmp_path):
    adjustments = "student,points,comment\nzm,set 7,\n"
    fill(CANVAS, {ZOE: RIGHT, ANN: ONE_WRONG, "leeann_102_9002_a.ipynb": RIGHT}, adjustments)
    before = {path.name: path.read_bytes() for path in (tmp_path / "back").iterdir()}
    fill(CANVAS, {"al2/a.ipynb": RIGHT, "al2.txt": ""}, adjustments)
    changed = [name for name, page in before.items() if (tmp_path / "back" / name).read_bytes() != page]
    assert changed == ["Lee, Ann (103).html"]


def test_a_group_may_be_adjusted_in_a_run_that_has_none_of_its_work(fill):
    assert fill(ANONYMOUS, {in_moodle("Red_1"): RIGHT}, "student,points,comment\nBlue,set 6,\n") == ["10", "6", "6"]
