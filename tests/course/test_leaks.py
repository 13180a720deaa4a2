"""No answer leaves in anything that build or handout writes."""

import gzip
import io
import shutil
import tarfile

import nbconvert
import nbformat
import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_markdown_cell

from lifekit import save_program
from lifekit_classroom.cli import main
from lifekit_classroom.teacher.course.editions import build, make_edition
from lifekit_classroom.teacher.course.handouts import handout
from lifekit_classroom.teacher.course.syllabus import PACKAGED, course_files
from lifekit_classroom.teacher.course.wheels import unzipped, zipped
from tests.corpus import define
from tests.course.conftest import NOTE, ON_BOARD
from tests.course.folders import LESSON, TOUR, append, lesson, put

SOLVED = "\n".join(line for line in ON_BOARD.split("\n") if "SOLUTION" not in line)
PRIVATE = """from lifekit import exercise

@exercise([[[True], [False]]], ["Which row is the last?"])
def bottom_row(board):
    return sum(cell for cell in board[-1])

@exercise([[[True, True]]], ["Take one cell from each row."])
def left_column(board):
    return sum(row[0] for row in board)
"""


def kept_back(course, files):
    """Those of the files that are kept back, once they are in solutions/."""
    for name, data in files.items():
        (course / "solutions" / name).parent.mkdir(exist_ok=True)
        (course / "solutions" / name).write_bytes(data.encode() if isinstance(data, str) else data)
    edition = make_edition(course / "solutions")
    stopped = {name for name in files if name not in edition.files}
    assert stopped == {line.split(": ")[0].removeprefix("Kept back ") for line in edition.kept_back}
    return stopped


def test_the_stock_course_passes_untouched():
    edition = make_edition(PACKAGED)
    assert (edition.kept_back, set(edition.files)) == ([], set(course_files(PACKAGED)))


def test_a_lessons_exports_are_kept_back_and_those_of_its_student_edition_are_not(course):
    formats = {"slides": ".slides.html", "html": ".html", "script": ".py", "markdown": ".md"}
    solved, blank = {}, {}
    for name, suffix in formats.items():
        exporter = nbconvert.get_exporter("python" if name == "script" else name)()
        solved[f"solved{suffix}"] = exporter.from_filename(course / "solutions" / LESSON)[0]
        blank[f"blank{suffix}"] = exporter.from_filename(course / LESSON)[0]
    assert kept_back(course, solved | blank) == set(solved)


def tar_of(text):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        entry = tarfile.TarInfo("a.txt")
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text.encode()))
    return gzip.compress(packed.getvalue())


def pdf_of(text):
    figure = Figure()
    figure.text(0, 0.5, text)
    figure.savefig(printed := io.BytesIO(), format="pdf")
    return printed.getvalue()


def test_a_copy_of_a_solution_or_a_note_is_kept_back_whatever_its_name_and_form(course):
    notebook = (course / "solutions" / LESSON).read_bytes()
    copies = {f"{LESSON}{ending}": notebook for ending in (".bak", "~", ".orig")} | {
        "COPY.IPYNB": notebook,
        "saved.py": f"{SOLVED}\n\nprint(on_board([[True]], 0, 0))",
        "data/edited.txt": SOLVED.replace("< width", "< width  # Not <=").replace("    ", "\t").replace("\n", "\r\n"),
        "powershell.txt": SOLVED.encode("utf-16"),
        "key.txt": "born_with=3",
        "plan.md": NOTE.replace(" and ", "\nand "),
        "older.py.bak": "### Begin solution\nx = 1\n### End solution",
        "backup.zip": zipped({"inner.zip": zipped({LESSON: notebook})}),
        "backup.tar.gz": tar_of(SOLVED),
        "plan.docx": zipped({"word/document.xml": f"<w:p><w:t>{NOTE}</w:t></w:p>".encode()}),
        "printed.pdf": pdf_of(SOLVED),
        "scratch.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=[new_code_cell(SOLVED)])),
    }
    assert kept_back(course, copies) == set(copies)


def test_a_saved_program_is_kept_back_though_its_lesson_imports_it(course):
    append(course / "solutions" / LESSON, 'save_program("mine.py", on_board)', "import mine")
    assert kept_back(course, {"mine.py": SOLVED}) == {"mine.py"}


def test_a_copy_of_a_private_file_is_kept_back(course):
    put(course / "solutions", {"private.py": PRIVATE, "private/inputs.txt": "8 6 7 5"})
    copies = {"private-Copy1.py": PRIVATE, "one.txt": PRIVATE.split("\n\n")[2], "private copy/inputs.txt": "8 6 7 5"}
    lesson(course / "solutions" / "private.ipynb", new_markdown_cell("The exam will ask about the acorn."))
    copies["private-Copy1.ipynb"] = (course / "solutions" / "private.ipynb").read_bytes()
    assert kept_back(course, copies) == set(copies)


def test_a_copy_of_a_private_file_is_kept_back_though_its_name_has_no_ending(course):
    put(course / "solutions", {"private/answers": "8 6 7 5"})
    assert kept_back(course, {"answers": "8 6 7 5"}) == {"answers"}


def test_ordinary_files_pass_though_they_share_something_with_a_solution(course):
    solutions = ["x = 3", "start = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]", "cells = [[True, False, True, True, False]]"]
    append(course / "solutions" / LESSON, *(f"### BEGIN SOLUTION\n{each}\n### END SOLUTION" for each in solutions))
    append(course / "solutions" / LESSON, "import ours")
    files = {
        "glider.rle": "x = 3, y = 3\nbo$2bo$3o!",
        "glider.csv": "0,1,0\n0,0,1\n1,1,1",
        "cells.csv": "True,False,True,True,False",
        "outline.md": "def on_board(board, row, column):\n    height, width = ___\n    return ___ and ___",
        "README.txt": "Ours have BEGIN SOLUTION and END SOLUTION.\nIn the end, solutions differ.",
        "ours.py": "import helpers",
        "helpers.py": "born_with = 3",  # A public exercise's reference is public.
        "picture.png": bytes(range(256)),
        "damaged.zip": b"PK\x03\x04",
        "damaged.pdf": b"%PDF-1.7",
        "reading.pdf": pdf_of("Conway chose the rules in 1970."),
        "empty.txt": "",
    }
    assert kept_back(course, files) == set()


def test_what_a_later_lesson_gives_away_is_secret_only_in_a_handout_without_it(course):
    append(course / "solutions" / TOUR, SOLVED)
    assert kept_back(course, {"saved.py": SOLVED}) == set()
    assert "saved.py" not in make_edition(course / "solutions", left_out={TOUR}).files


def everything_written(course, tmp_path):
    """What the commands say, and by kind all that they write for students."""
    said = [build(course, nbgrader=tmp_path / "source")]
    said.append(handout(course, out=tmp_path / "life.zip", colab=tmp_path / "colab", url="https://example.org"))
    written = {"zip": unzipped(tmp_path / "life.zip"), "colab's data": unzipped(tmp_path / "colab" / "files.zip")}
    for folder in (course, tmp_path / "source", tmp_path / "colab"):
        written[folder.name] = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    return said, written


def test_every_command_keeps_back_and_names_a_copy_and_handout_lists_the_rest(course, tmp_path):
    put(course / "solutions", {"saved.py": SOLVED, "glider.rle": "bo$2bo$3o!"})
    said, written = everything_written(course, tmp_path)
    assert all(f"Kept back saved.py: it holds text that {LESSON} keeps from students." in each for each in said)
    assert "Other files: glider.rle." in said[1]
    assert [kind for kind, files in written.items() if "saved.py" in files] == []


def test_a_picture_in_a_solution_or_a_note_stays_behind(course, tmp_path):
    text = "![](attachment:the%20task.png)\nBEGIN SOLUTION\n![](attachment:key.png) ![](drawn.png)\nEND SOLUTION"
    attached = {"the task.png": {"image/png": "VEFTSw=="}, "key.png": {"image/png": "U0VDUkVU"}}
    note = new_markdown_cell('<img width="9" src="plan.png">', metadata={"tags": ["instructor"]})
    append(course / "solutions" / LESSON, new_markdown_cell(text, attachments=attached), note)
    put(course / "solutions", {"drawn.png": "one", "plan.png": "two"})
    _, written = everything_written(course, tmp_path)
    for files in written.values():
        assert not {"drawn.png", "plan.png"} & set(files)
        assert LESSON not in files or (b"VEFTSw==" in files[LESSON] and b"U0VDUkVU" not in files[LESSON])


@pytest.mark.parametrize(
    "marker",
    [
        "### {} solution",
        "###  {}  SOLUTION",
        "#{}\tSolution here",
        "# {}_SOLUTION",
        "# {}\u00a0SOLUTIONS",
        "{} solution",
    ],
)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_markers_are_read_in_any_case_and_spacing(course, tmp_path, marker, case):
    text = f"{marker.format(case('begin'))}\nanswer = 8675309\n{marker.format(case('end'))}"
    append(course / "solutions" / LESSON, text, new_markdown_cell(text))
    put(course / "solutions", {"starter.py": text.replace("answer = 8675309", "other = 8675309")})
    build(course, nbgrader=tmp_path / "source")
    assert nbformat.read(course / LESSON, 4).cells[-2].source == "answer = ..."
    assert b"8675309" not in (course / LESSON).read_bytes() + (course / "starter.py").read_bytes()
    for_nbgrader = nbformat.read(tmp_path / "source" / LESSON, 4).cells[-2]
    assert "BEGIN SOLUTION" in for_nbgrader.source and for_nbgrader.metadata.nbgrader.solution


def test_notes_hidden_tests_and_mark_schemes_are_read_in_any_case_and_prose_is_left_alone(course):
    prose = "Begin solutions with a plan. A front-end solution will do."
    notes = [new_markdown_cell("8675309", metadata={"tags": [tag]}) for tag in ("Instructor", " INSTRUCTOR ")]
    hidden = "1\n### begin hidden  tests\n8675309\n### End Hidden Tests"
    scheme = new_markdown_cell(f"{prose}\n=== begin mark scheme ===\n8675309\n=== end markscheme ===")
    append(course / "solutions" / LESSON, *notes, hidden, scheme)
    build(course)
    assert b"8675309" not in (course / LESSON).read_bytes()
    assert nbformat.read(course / LESSON, 4).cells[-1].source == f"{prose}\n"


TOP_ROW = "def top_row(board):\n    return sum(board[0])"


@pytest.mark.parametrize(
    "cells",
    [
        [TOP_ROW, "check(top_row)"],
        [f"{TOP_ROW}\ncheck(top_row)"],
        [f"{TOP_ROW}\n{ON_BOARD}", "check(on_board)\ncheck(top_row)"],
        ["top_row, other = 2, 3", "from lifekit import check as test", "test(top_row, 'top_row')"],
        ["check(3, 'top_row')"],
    ],
)
def test_a_checked_answer_without_markers_stops_the_handout_unless_it_is_given(course, tmp_path, capsys, cells):
    path = course / "solutions" / "03_ours.ipynb"
    lesson(path, *map(new_code_cell, cells))
    assert main(["handout", str(course), "--out", str(tmp_path / "life.zip")]) == 2
    said, first_line = capsys.readouterr().err, cells[0].split("\n")[0]
    assert f"03_ours.ipynb, in the cell that begins {first_line!r}: students would get the answer to top_row" in said
    assert not (tmp_path / "life.zip").exists()
    lesson(path, new_code_cell(cells[0], metadata={"tags": ["Given"]}), *map(new_code_cell, cells[1:]))
    build(course)
    assert nbformat.read(course / path.name, 4).cells[0].source.startswith(first_line)


def test_a_worked_example_may_have_the_name_of_a_later_exercise(course):
    example = "def on_board(board, row, column):\n    return True"
    lesson(course / "solutions" / LESSON, *map(new_code_cell, [example, ON_BOARD, "check(on_board)"]))
    build(course)
    assert nbformat.read(course / LESSON, 4).cells[0].source == example


def test_a_checked_program_without_markers_stops_the_handout(course):
    solved = (PACKAGED / "board_game.py").read_text("utf-8")
    put(course / "solutions", {"board_game.py": solved.replace("SOLUTION", "")})
    append(course / "solutions" / LESSON, 'check_program("board_game.py")')
    with pytest.raises(ValueError, match=r"board_game\.py: students would get the answer"):
        build(course)
    shutil.copy(PACKAGED / "board_game.py", course / "solutions")
    assert kept_back(course, {"board_game-Copy1.py": solved, "board_game.py.orig": solved}) == {
        "board_game-Copy1.py",
        "board_game.py.orig",
    }


@pytest.mark.parametrize("name", ["advance_board", "main"])
def test_each_marked_function_of_a_starter_file_needs_its_markers(course, name):
    stub = "def display_board(board):\n    ### BEGIN SOLUTION\n    print(board)\n    ### END SOLUTION\n"
    put(course / "solutions", {"board_game.py": f"{stub}def {name}(board):\n    return board\n"})
    append(course / "solutions" / LESSON, "check_program('board_game.py')")
    with pytest.raises(ValueError, match=f"students would get the answer to {name}"):
        build(course)


def test_a_solutions_picture_is_kept_back_though_a_public_name_ends_in_its_name(course):
    text = "![](blank_glider.png)\n### BEGIN SOLUTION\n![](glider.png)\n### END SOLUTION"
    append(course / "solutions" / LESSON, new_markdown_cell(text))
    assert kept_back(course, {"blank_glider.png": b"blank", "glider.png": b"answer"}) == {"glider.png"}


def test_a_file_that_is_only_named_like_a_saved_one_goes_out(course):
    assert kept_back(course, {"sample_program.py": "print(1)", "glider_experiment.gif": b"GIF"}) == set()


def test_a_cell_copied_from_an_exercise_may_be_given_or_be_another_exercise(course):
    marking = {"solution": True, "grade": False, "locked": False, "grade_id": "first", "schema_version": 3}
    given = new_code_cell("def buggy(): return 1", id="copy", metadata={"nbgrader": dict(marking), "tags": ["given"]})
    append(course / "solutions" / LESSON, given, new_code_cell("x = 1", id="first", metadata={"nbgrader": marking}))
    *_, given, second = nbformat.reads(make_edition(course / "solutions").files[LESSON].decode(), 4).cells
    assert (given.source, second.source) == ("def buggy(): return 1", "x = ...")
    assert [cell.metadata.nbgrader.grade_id for cell in (given, second)] == ["copy", "first"]


def test_a_program_that_the_instructors_own_lesson_saved_is_no_part_of_the_course(course):
    source = "def main():\n    ### BEGIN SOLUTION\n    print(1)\n    ### END SOLUTION"
    save_program(course / "solutions" / "torus.py", define(source, "main"))
    assert (course / "solutions" / "torus.py").exists() and "torus.py" not in make_edition(course / "solutions").files
