"""Tell which lesson or assignment a submission is, and make the job that will mark it."""

import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lifekit.validation import MAX_TEXT
from lifekit_classroom.lessons.assignments import ASSIGNMENTS, assignment_of
from lifekit_classroom.running.program_files import ProgramFile
from lifekit_classroom.running.source import bound_names
from lifekit_classroom.teacher.course import cells
from lifekit_classroom.teacher.course.markers import UNANSWERED
from lifekit_classroom.teacher.course.syllabus import Lesson, Question, code_of, points_by_cell, read_notebook
from lifekit_classroom.teacher.grading.jobs import Job
from lifekit_classroom.teacher.grading.marks import COPY_NUMBER, Marks, Unrelated
from lifekit_classroom.teacher.grading.students import Submission

# A browser may add .txt or (1) to a download's name, and Colab may leave off .ipynb.
_PROGRAM_NAME = re.compile(r"\.py(\.txt)?( ?\(\d+\))?$", re.I)
_NOTEBOOK_NAME = re.compile(r"\.ipynb(\.(txt|json))?( ?\(\d+\))?$", re.I)
_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|nbformat)"')


@dataclass
class Recognizer:
    course: list[Lesson]
    chosen: list[Lesson]
    is_by_default: bool  # Nobody named the course, and the kit's own stands in.
    private: dict[str, set[str]]  # Each lesson's private exercises, by its file's name.

    def recognize(self, submission: Submission) -> Marks:
        """Marks with a lesson and a job to run, or with a note on why there is none."""
        marks, name = Marks(submission), submission.own_name
        with marks.noting_errors():
            if not submission.path or submission.trouble:
                raise ValueError(f"{name} {submission.trouble}")
            with submission.path.open(encoding="utf-8-sig", errors="replace") as file:
                beginning = file.read(20_000)
            if "solutions" in submission.file.split("/") and b"BEGIN SOLUTION" in submission.path.read_bytes():
                raise Unrelated(f"{name} is one of the course's own solutions")
            if _NOTEBOOK_NAME.search(name) or _NOTEBOOK_START.match(beginning):
                self._recognize_notebook(marks, submission.path)
            elif not _PROGRAM_NAME.search(name):
                raise Unrelated(f"{name} is not a notebook or a .py file")
            elif _is_exported(beginning) and COPY_NUMBER.sub("", name) not in ASSIGNMENTS:
                raise Unrelated(f"{name} is a notebook that was exported as a script; only the .ipynb file is marked")
            else:
                self._recognize_program(marks, submission.path)
        return marks

    def _recognize_notebook(self, marks: Marks, path: Path) -> None:
        notebook = read_notebook(path, marks.submission.own_name)
        spellings = cells.names_for_check(code_of(notebook))
        checked = {name for source in code_of(notebook) for name in cells.checks_in(source, spellings)[0]}
        lesson = marks.lesson = _lesson_of(notebook, checked, self.course, self.chosen)
        if self.is_by_default and _is_from_another_course(notebook, checked, lesson):
            raise ValueError(f"Its checks or points are not those of the kit's {lesson.name}; give --course")
        marks.written = {each.id: _written_answer(notebook, each, lesson) for each in lesson.questions}
        if lesson.program or not lesson.checks:
            marks.has_no_score = True
            marks.notes.append(f"The marks are for {lesson.program}." if lesson.program else "It has no checks.")
            return
        private = sorted(self.private[f"{lesson.name}.ipynb"])
        job = marks.job = Job(lesson.setup, checks=lesson.checks, private=private, given=list(lesson.given))
        job.with_points = [name for name, worth in lesson.points.items() if worth]
        job.newer_python = _newer_python(notebook)
        for number, cell in enumerate(notebook.cells, 1):
            if cell.cell_type != "code" and set(bound_names(cell.source)).intersection(lesson.checks.values()):
                job.in_text_cells.append((number, cell.source))
            elif cell.cell_type == "code" and "colab-setup" not in [cell.get("id"), *cell.metadata.get("tags", [])]:
                job.cells.append((number, cell.source))

    def _recognize_program(self, marks: Marks, path: Path) -> None:
        own_name = marks.submission.own_name
        if path.stat().st_size > MAX_TEXT:
            raise Unrelated(f"{own_name} is larger than the limit of {MAX_TEXT // 10**6} MB")
        try:
            name = f"{assignment_of(path, own_name).name}.py"
        except ValueError:
            raise Unrelated(f"{own_name} is not a notebook, nor one of {', '.join(ASSIGNMENTS)}") from None
        lesson = next((each for each in self.course if each.program == name), None)
        if lesson is None:
            raise Unrelated(f"This course has no assignment {name}")
        marks.lesson = _require_chosen(lesson, self.chosen)
        file = ProgramFile(path)
        if file.error and (newer := _newer_python_beside(marks.submission) or _newer_f_string(file)):
            raise ValueError(f"{own_name} {newer}")
        marks.job = Job(lesson.setup, program=name)


def _is_exported(script: str) -> bool:
    """Every lesson and sheet calls one of these. This reads text, since an export is often not all Python."""
    return "lifekit" in script and bool(re.search(r"^(check|check_program|set_lesson)\(", script, re.M))


def _lesson_of(notebook: Any, checked: set[str], course: list[Lesson], chosen: list[Lesson]) -> Lesson:
    """The lesson that it answers most of. One with checks but no sign of any lesson is the chosen one."""
    stamp = _stamp(notebook)
    is_stamp_unknown = stamp not in ["", *(lesson.name for lesson in course)]
    begun = cells.names_begun("\n".join(cell.source for cell in notebook.cells))
    programs = set(map(cells.program_checked, code_of(notebook))) - {""}
    ranks = []
    for lesson in course:
        signs = (lesson.program in programs) + sum(name in begun for name in lesson.checks.values())
        is_stamped, is_mostly_answered = lesson.name == stamp, signs > len(lesson.checks) / 2
        if is_mostly_answered and chosen == [lesson]:
            return lesson
        # Lessons share a few names, so one that this course lacks must not pass for one that it has.
        is_foreign = is_stamp_unknown or len(checked - set(lesson.checks)) > len(checked) / 2
        if is_foreign and not (is_stamped or is_mostly_answered):
            signs = 0
        # Prefer the stamped lesson if any of it is answered, and otherwise the lesson with the most answers.
        ranks.append((is_stamped and signs > 0, signs, is_stamped))
    best = max(ranks)
    if any(best) and ranks.count(best) == 1:
        return _require_chosen(course[ranks.index(best)], chosen)
    named = f", although it says {stamp}" if stamp else ""
    unclear = f"It is not clear which lesson this is{named}; give --course or --lesson"
    if not (checked or stamp):
        raise Unrelated(unclear)
    if len(chosen) != 1:
        raise ValueError(unclear)
    return chosen[0]


def _require_chosen(lesson: Lesson, chosen: list[Lesson]) -> Lesson:
    if chosen and lesson not in chosen:
        raise Unrelated(f"This is {lesson.name}, which --lesson leaves out")
    return lesson


def _stamp(notebook: Any) -> str:
    """The lesson's name, as `build` wrote it in the notebook."""
    return str(notebook.metadata.get("lifekit", {}).get("lesson", ""))


def _is_from_another_course(notebook: Any, checked: set[str], lesson: Lesson) -> bool:
    """Whether the notebook was made from a version of the lesson with other exercises or other points."""
    if notebook.metadata.get("lifekit", {}).get("own_exercises"):
        return True
    # Without a stamp, build did not make it. Sheets are skipped too, since their points changed between releases.
    own_points = points_by_cell(notebook) if _stamp(notebook) and not lesson.program else {}
    if any(lesson.cell_points.get(cell, points) != points for cell, points in own_points.items()):
        return True
    if checked <= lesson.checks.keys():
        return False
    # A student may have added the other checks. A course did if they have points, or need a module that is not here.
    packages = cells.packages_imported(code_of(notebook)) - sys.modules.keys()
    return not (own_points.keys() <= lesson.cell_points.keys() and all(map(find_spec, packages)))


def _newer_python(notebook: Any) -> str:
    """If the notebook was last run with a newer Python than this one, the end of a sentence that says so."""
    found = re.match(r"(\d+)\.(\d+)", str(notebook.metadata.get("language_info", {}).get("version")))
    if not found or (int(found[1]), int(found[2])) <= sys.version_info[:2]:
        return ""
    return f"fails with the grader's Python 3.{sys.version_info.minor}, but was written with Python {found[0]}"


def _newer_python_beside(program: Submission) -> str:
    """A program does not record its Python, but a notebook beside it does."""
    for name, path in program.beside:
        with suppress(ValueError):
            if _NOTEBOOK_NAME.search(name) and (newer := _newer_python(read_notebook(path))):
                return newer
    return ""


def _newer_f_string(file: ProgramFile) -> str:
    """From Python 3.12, an f-string may reuse its own quotes. One with a brace missing is only a typo."""
    if sys.version_info >= (3, 12) or not (file.error and file.error.lineno and "f-string" in file.error.msg):
        return ""
    line = file.lines[file.error.lineno - 1]
    return "has an f-string that may need a Python newer than 3.11" if line.count("{") == line.count("}") else ""


def _written_answer(notebook: Any, question: Question, lesson: Lesson) -> str:
    """What is in the question's cell, and in any cells that the student has added around it."""
    starts = [
        index
        for index, cell in enumerate(notebook.cells)
        if question.id in (cell.get("id"), cell.metadata.get("nbgrader", {}).get("grade_id"))
        or cell.source == question.prompt
    ]
    if not starts:
        return ""
    texts = []
    for index, cell in enumerate(notebook.cells[starts[0] :], starts[0]):
        if index in starts or not (cell.get("id") in lesson.cell_ids or cell.source in lesson.given):
            text = cell.source.removeprefix(question.prompt).replace(UNANSWERED, "").replace("YOUR ANSWER HERE", "")
            texts.append(text.strip())
        elif index > starts[-1]:
            break
    return "\n\n".join(filter(None, texts))
