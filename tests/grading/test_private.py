"""Variants and private exercises, from the instructor's folder to the student's page."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lifekit_classroom.teacher.course.editions import handed_out, make_edition
from tests.grading.handed_in import rows_of, write

QUIZ = """from pathlib import Path
from lifekit import exercise, variant
variant("play_life", rule="B/S8")
@exercise([int(Path("private/input.txt").read_text())], mistakes={"squares": (lambda n: n * n, "That is a square.")})
def double(n):
    return 2 * n  # secret
"""
FADES = """def play_life(board):
    def stays(r, c):
        return r > 0 and c > 0 and sum(sum(row[c - 1 : c + 2]) for row in board[r - 1 : r + 2]) == 9
    return [[stays(r, c) for c in range(len(board[0]))] for r in range(len(board))]
"""
SAME = "def play_life(board):\n    return [list(row) for row in board]"
SUM, SQUARE = "def double(n):\n    return n + n", "def double(n):\n    print(n)\n    return n * n"


def lesson(declaration, *answers):
    checks = [f"check({answer.split()[1].partition('(')[0]})" for answer in answers]
    marked = [f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION" for answer in answers]
    sources = ["from lifekit import check, variant", declaration, *marked, *checks]
    return new_notebook(cells=list(map(new_code_cell, sources)))


def test_a_private_exercise_is_marked_and_its_page_gives_nothing_away(graded, tmp_path):
    right, wrong = (lesson("import private.quiz", *answers) for answers in ((FADES, SUM), (SAME, SQUARE)))
    course = {"10_quiz.ipynb": right, "private/quiz.py": QUIZ, "private/input.txt": "8675309"}
    stand_in = make_edition(write(tmp_path / "solutions", course)).files["private/quiz.py"]
    files = {"ann/a.ipynb": right, "ann/private/quiz.py": stand_in, "bob/b.ipynb": wrong}
    rows = graded(files, feedback=tmp_path / "back")
    assert {file: row["score"] for file, row in rows.items()} == {"ann/a.ipynb": "2", "bob/b.ipynb": "0"}
    assert "squares" in rows["bob/b.ipynb"]["notes"]
    pages = "".join(path.read_text("utf-8") for path in (tmp_path / "back").rglob("*.html"))
    assert "That is a square." in pages
    assert [words for words in ("8675309", "secret", "expected") if words in pages] == []


def test_a_private_helper_that_is_lent_is_not_quoted(graded, tmp_path):
    imports, public = (
        "import ours, private.quiz",
        "from lifekit import exercise\nexercise([1], name='twice')(lambda n: n)",
    )
    course = {"private/quiz.py": QUIZ, "private/input.txt": "3", "ours.py": public}
    write(tmp_path / "solutions", course | {"10_quiz.ipynb": lesson(imports, SUM, "def twice(n): return n")})
    graded({"a.ipynb": lesson(imports, SQUARE, "def twice(n): return double(None)")}, feedback=tmp_path / "back")
    page = next((tmp_path / "back").rglob("*.html")).read_text("utf-8")
    assert "TypeError" in page and "secret" not in page


def test_a_private_reference_that_fails_does_not_name_its_input(graded, tmp_path):
    notebook = lesson("import private", SUM)
    broken = "from lifekit import exercise\nexercise([8675309], name='double')(lambda n: n / 0)"
    write(tmp_path / "solutions", {"10_quiz.ipynb": notebook, "private.py": broken})
    with pytest.raises(ValueError, match="nothing could be marked"):
        graded({"a.ipynb": notebook})
    notes = rows_of(tmp_path / "grades.csv")["a.ipynb"]["notes"]
    assert "double could not be checked" in notes and "8675309" not in notes


def test_a_private_answer_that_cannot_run_here_does_not_name_its_input(graded, tmp_path):
    course = {"10_quiz.ipynb": lesson("import private.quiz", SUM), "private/quiz.py": QUIZ}
    write(tmp_path / "solutions", course | {"private/input.txt": "8675309"})
    with pytest.raises(ValueError, match="nothing could be marked"):
        graded({"a.ipynb": lesson("import private.quiz", "def double(n): __import__(f'm{n}')")})
    notes = rows_of(tmp_path / "grades.csv")["a.ipynb"]["notes"]
    assert "double could not be checked" in notes and "8675309" not in notes


def test_a_variant_in_a_cell_is_marked_as_the_instructor_declared_it(graded, tmp_path):
    ours = lesson("variant('play_life', rule='B/S8')", FADES)
    write(tmp_path / "solutions", {"10_quiz.ipynb": ours})
    rows = graded({"a.ipynb": ours, "b.ipynb": lesson("variant('play_life', rule='B/S012345678')", SAME)})
    assert [row["score"] for row in rows.values()] == ["1", "0"]


@pytest.mark.parametrize("declaration", ["import ours", "variant('play_life', rule='B/S8')"])
def test_the_kits_lesson_does_not_stand_in_for_one_with_a_variant(graded, unrun, tmp_path, declaration):
    course = write(tmp_path / "elsewhere", {"03_next_generation.ipynb": lesson(declaration, FADES), "ours.py": ""})
    edition = nbformat.reads(handed_out(course / "03_next_generation.ipynb").decode(), 4)
    for cell in edition.cells:
        cell.metadata.clear()  # So that its points do not give it away.
    with pytest.raises(ValueError, match="nothing could be marked"):
        graded({"a.ipynb": edition}, by_the_kit=True)
    assert "give --course" in rows_of(tmp_path / "grades.csv")["a.ipynb"]["notes"]
