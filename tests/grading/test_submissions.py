"""Finding what was handed in and whose it is, and writing the results without losing any."""

import os
import sys
from pathlib import Path

import pytest

from lifekit_classroom.teacher.course.syllabus import PACKAGED
from lifekit_classroom.teacher.grading import archives, command, outputs
from lifekit_classroom.teacher.grading.archives import Entry, Unpacker
from lifekit_classroom.teacher.grading.students import CANVAS, MOODLE, submissions_of
from lifekit_classroom.teacher.grading.totals import Total
from lifekit_classroom.teacher.grading.workers import Stopped
from tests.grading.handed_in import LESSON, notebook_of, solved, text_of, write, zipped

PROGRAM = "\n".join(f"def {name}(board): pass" for name in ("print_life", "play_life", "play_life_flat"))


@pytest.mark.parametrize(
    ("file", "student", "is_late", "own_name"),
    [
        ("leeann_12_345_02_neighbors-1.ipynb", ("leeann", CANVAS, "12"), False, "02_neighbors-1.ipynb"),
        ("leeann_LATE_12_345_1_2_a.zip/hw/life.py", ("leeann", CANVAS, "12"), True, "life.py"),
        ("team_12_345_6789_a.ipynb", ("team_12", CANVAS, "345"), False, "a.ipynb"),
        ("team_12_LATE_345_6789_a.ipynb", ("team_12", CANVAS, "345"), True, "a.ipynb"),
        ("leeann_12_345_10_quiz.ipynb", ("leeann", CANVAS, "12"), False, "10_quiz.ipynb"),
        ("hw_2_1_ann.ipynb", ("hw_2_1_ann", "", ""), False, "hw_2_1_ann.ipynb"),
        ("Default group_assignsubmission_file/a.py", ("Default group", MOODLE, ""), False, "a.py"),
        ("submissions/leeann_12_text.html", ("leeann", CANVAS, "12"), False, "text.html"),
        ("LATE_anon_x7Kq2_345_a.py", ("anon_x7Kq2", CANVAS, ""), True, "a.py"),
        ("Ann Lee_12_assignsubmission_file_/a.py", ("Ann Lee", MOODLE, "12"), False, "a.py"),
        ("Ann Lee_12_assignsubmission_file_a_1_2_b.py", ("Ann Lee", MOODLE, "12"), False, "a_1_2_b.py"),
        ("ann/hw_1_2_final.ipynb", ("ann", "", ""), False, "hw_1_2_final.ipynb"),
        ("j.smith.zip/a.ipynb", ("j.smith", "", ""), False, "a.ipynb"),
        ("ann.ipynb (1)", ("ann (1)", "", ""), False, "ann.ipynb (1)"),
    ],
)
def test_a_files_name_says_whose_it_is(file, student, is_late, own_name):
    [found] = submissions_of([Entry(tuple(file.split("/")))], False, {})
    assert (found.student, found.is_late, found.own_name) == (student, is_late, own_name)


@pytest.mark.parametrize("gradebook", [{}, {"2": "Kim, Bo", "101": "Ray, Cy", "2026": "Wu, Di"}])
@pytest.mark.parametrize(
    "files",
    [
        "hw_2_1_ann hw_2_1_bob",
        "life_2026_10_ann life_2026_11_bob",
        "cs_101_2026_ann cs_101_2026_bob hw_2_1_cy hw_2_1_di",
    ],
)
def test_loose_files_with_numbers_in_their_names_are_not_canvass(files, gradebook):
    found = submissions_of([Entry((f"{file}.ipynb",)) for file in files.split()], False, gradebook)
    assert [each.student for each in found] == [(file, "", "") for file in files.split()]


def unpacked(folder, data):
    write(folder, {"export.zip": data})
    (folder / "scratch").mkdir()
    return Unpacker(folder / "scratch").entries(folder / "export.zip")


def test_a_zipped_folder_is_not_taken_for_a_student_and_an_empty_one_is(tmp_path):
    entries = unpacked(tmp_path, zipped({"class/ann/a.py": "", "class/bo.py": "", "class/cy/": "", "__MACOSX/a": ""}))
    assert [each.label for each in submissions_of(entries, True, {})] == ["ann", "bo", "cy"]


def test_no_name_in_a_zip_leads_out_of_the_scratch_folder(tmp_path):
    entries = unpacked(tmp_path, zipped({"../up.py": "", f"{tmp_path}/root.py": "", "..\\back.py": ""}))
    assert [entry.path.parent for entry in entries] == [tmp_path / "scratch"] * 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["export.zip", "scratch"]


def test_an_export_past_the_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 1000)
    with pytest.raises(ValueError, match="limit"):
        unpacked(tmp_path, zipped({"a": "", "b": "x" * 1001}))
    assert list((tmp_path / "scratch").iterdir()) == []


def test_an_inner_zip_past_a_limit_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_IN_AN_INNER_ZIP", 1000)
    deep = b""
    for _ in range(5):
        deep = zipped({"a.zip": deep})
    entries = unpacked(tmp_path, zipped({"big.zip": zipped({"a": "x" * 1001}), "deep.zip": deep, "fine.py": ""}))
    assert ["limit" in entry.trouble for entry in entries] == [True, True, False]


@pytest.mark.skipif(os.name != "posix", reason="making a link needs special rights")
def test_linked_and_empty_folders_get_rows(graded, unrun, tmp_path):
    write(tmp_path, {"elsewhere/a.ipynb": solved(), "in/cy/.DS_Store": ""})
    for name, target in {"ann": "elsewhere", "bo": "nowhere", "di": "."}.items():
        (tmp_path / "in" / name).symlink_to(tmp_path / target)
    assert {row["student"]: row["score"] for row in graded({}).values()} == {"ann": "4", "bo": "", "cy": "", "di": ""}


def test_a_repositorys_other_files_get_no_rows(graded, unrun, tmp_path):
    others = {"README.md": "", "LICENSE": "", "setup.py": "x = 1", "tests/test_a.py": "", ".git/HEAD": ""}
    others |= {"scratch.ipynb": notebook_of("x = 1")}
    files = {f"{student}/{name}": text for student in ("ann", "bo") for name, text in others.items()}
    rows = graded(files | {"ann/hw/a.ipynb": solved()})
    assert [(row["student"], row["score"]) for row in rows.values()] == [("ann", "4"), ("bo", "")]
    assert "Not marked (1)" in text_of(tmp_path / "grades-status.html")


def test_a_notebooks_export_is_not_taken_for_an_assignment(graded, unrun, tmp_path):
    write(
        tmp_path / "solutions", {LESSON: solved(), "04a_sheet.ipynb": notebook_of("check_program('game_of_life.py')")}
    )
    export = f"from lifekit import check, show\n{PROGRAM}\ncheck(play_life)\ndef ("
    rows = graded({"ann/a.ipynb": solved(), "ann/a.py": export, "bo/a.py": export, "cy/mine.py.txt": PROGRAM})
    assert {file: row["lesson"] for file, row in rows.items()} == {
        "ann/a.ipynb": "02",
        "bo/a.py": "",
        "cy/mine.py.txt": "04a",
    }
    assert "exported as a script" in rows["bo/a.py"]["notes"]


def test_a_program_beside_a_sheet_from_a_newer_python_is_blank_if_it_cannot_be_read(graded, unrun, tmp_path):
    sheet = notebook_of("check_program('game_of_life.py')")
    write(tmp_path / "solutions", {"04a_sheet.ipynb": sheet})
    sheet.metadata.language_info = {"version": "3.99.0"}
    rows = graded({"ann/s.ipynb": sheet, "ann/a.py": PROGRAM + "\n1 ?? 2", "bo/s.ipynb": sheet, "bo/a.py": PROGRAM})
    assert rows["ann/a.py"]["score"] == "" != rows["bo/a.py"]["score"] and "Python 3.99" in rows["ann/a.py"]["notes"]


def test_a_second_run_keeps_the_firsts_files_together(graded, unrun, tmp_path):
    graded({"a.ipynb": solved(next_state="next_state = wrong")}, feedback=tmp_path / "back")
    first = [(tmp_path / name).read_bytes() for name in ("grades.csv", "grades-summary.html", "back/a.html")]
    assert graded({"a.ipynb": solved()}, feedback=tmp_path / "back")["a.ipynb"]["score"] == "4"
    kept = ("grades.old1.csv", "grades.old1-summary.html", "back/earlier/a.old1.html")
    assert [(tmp_path / name).read_bytes() for name in kept] == first


def test_names_that_a_system_cannot_write_get_a_page_each(tmp_path):
    names = ["a?", "a*", "../con", "x" * 300, "x" * 301]
    outputs.write_feedback(tmp_path, [Total(name, [], mark=1) for name in names])
    assert len({path.read_bytes() for path in tmp_path.glob("*.html")}) == len(names)


def test_a_csv_that_excel_holds_open_is_named_before_any_marking(graded, unrun, tmp_path, monkeypatch):
    def as_on_windows(source, target):
        raise PermissionError(13, "in use", str(source))

    write(tmp_path, {"grades.csv": "mine"})
    monkeypatch.setattr(Path, "rename", as_on_windows)
    with pytest.raises(ValueError, match=r"grades\.csv cannot be replaced"):
        graded({"a.ipynb": solved()})
    assert (tmp_path / "grades.csv").read_text() == "mine"


def test_the_solved_lesson_in_a_students_copy_of_the_course_is_not_their_work(graded, unrun):
    model = solved(corner_neighbors="### BEGIN SOLUTION\ncorner_neighbors = 3\n### END SOLUTION")
    own = solved(next_state="next_state = wrong")
    rows = graded({f"ann/{LESSON}": own, f"ann/solutions/{LESSON}": model, f"bo/solutions/{LESSON}": own})
    assert {file: row["score"] for file, row in rows.items()} == {f"ann/{LESSON}": "3", f"bo/solutions/{LESSON}": "3"}


@pytest.mark.parametrize(
    ("old", "new", "score", "note"),
    [
        ("import sys", "import sys\nfrom lifekit import check", "4", ""),
        ("def play_life_flat(", "import not_installed\ndef misnamed(", "3", ""),
        ("import sys", 'import sys\nLINE = f"{1"', "4", ""),
        ("def next_state(", "from mine import next_state\ndef unused(", "", "imports mine, which"),
        pytest.param(
            "import sys",
            'import sys\nLINE = f"{" ".join("ab")}"',
            "",
            "an f-string",
            marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads it"),
        ),
    ],
)
@pytest.mark.slow
def test_a_program_that_may_run_for_the_student_is_marked_or_left_blank(graded, tmp_path, old, new, score, note):
    write(
        tmp_path / "solutions", {"04a_sheet.ipynb": notebook_of("check_program('game_of_life.py')"), LESSON: solved()}
    )
    program = (PACKAGED / "game_of_life.py").read_text()
    row = graded({"ann/final.py": program.replace(old, new), "bo/a.ipynb": solved()})["ann/final.py"]
    assert row["score"] == score and note in row["notes"]


def test_an_error_of_the_graders_making_is_known_inside_another(graded):
    wrapped = "try:\n    open('../outside.txt', 'w')\nexcept OSError as error:\n    raise RuntimeError(error)"
    files = {"a.ipynb": solved(corner_neighbors=f"{wrapped}\ncorner_neighbors = 3")}
    files["b.ipynb"] = solved(corner_neighbors="%run helpers.py\ncorner_neighbors = 3")
    assert [row["score"] for row in graded(files).values()] == ["4", "4"]


@pytest.mark.parametrize(("stops", "score"), [(8, "4"), (9, "")])
def test_eight_statements_of_a_notebook_may_be_stopped(graded, unrun, monkeypatch, stops, score):
    run = command.Workers.run

    def stopping(self, job):
        if "slow" in str(job.cells) and len(job.stopped) < stops:
            raise Stopped(f"key {len(job.stopped)}", "a cell did not end")
        return run(self, job)

    monkeypatch.setattr(command.Workers, "run", stopping)
    assert graded({"a.ipynb": solved("slow = 1"), "b.ipynb": solved()})["a.ipynb"]["score"] == score
