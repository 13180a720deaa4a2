"""`lifekit grade`: from a folder or a zip to marks, totals, a gradebook and pages."""

import math
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.teacher.course.cells import files_named
from lifekit_classroom.teacher.course.syllabus import PACKAGED, Lesson, choose_lessons, find_course, read_course
from lifekit_classroom.teacher.course.withholding import private_checks
from lifekit_classroom.teacher.grading import outputs, pages
from lifekit_classroom.teacher.grading.archives import EMPTY, Unpacker
from lifekit_classroom.teacher.grading.gradebook import Gradebook
from lifekit_classroom.teacher.grading.marks import Marks, run
from lifekit_classroom.teacher.grading.recognizing import Recognizer
from lifekit_classroom.teacher.grading.spreadsheets import as_number
from lifekit_classroom.teacher.grading.students import Submission, submissions_of
from lifekit_classroom.teacher.grading.summary import summary_page
from lifekit_classroom.teacher.grading.totals import (
    Total,
    lessons_in,
    read_adjustments,
    require_clear_lessons,
    totals_for,
)
from lifekit_classroom.teacher.grading.workers import Workers


def grade(
    folder: Path,
    out: Path,
    gradebook: Path | None = None,
    column: str | None = None,
    lesson: str | None = None,
    course: Path | None = None,
    feedback: Path | None = None,
    timeout: int = 10,
    jobs: int | None = None,
    out_of: float | None = None,
    adjust: Path | None = None,
    replace: bool = False,
) -> None:
    files = outputs.Outputs(out)
    if out.suffix.lower() != ".csv" or out.is_dir() or not out.parent.is_dir():
        raise ValueError(f"--out must name a .csv file in a folder that exists, not {out}")
    if (gradebook and gradebook.resolve() == out.resolve()) or (adjust and files.includes(adjust)):
        raise ValueError(f"--out {out} would replace the file that --gradebook or --adjust reads; choose another name")
    if (column is not None or replace) and not gradebook:
        raise ValueError("--column and --replace need --gradebook")
    if feedback and feedback.is_file():
        raise ValueError(f"--feedback needs a folder, and {feedback} is a file")
    if out_of is not None and not 0 < out_of < math.inf:
        raise ValueError("--out-of must be more than 0")
    book = Gradebook(gradebook, column, out_of) if gradebook else None
    place, lessons = find_course(course), read_course(course)
    chosen, is_by_default = choose_lessons(lessons, lesson), course is None and place == PACKAGED
    # With these options, every total must be over the same lessons. Without them, each is over the student's own.
    needs_same_lessons = not chosen and bool(book or out_of or adjust)

    with tempfile.TemporaryDirectory(prefix="lifekit-", ignore_cleanup_errors=True) as scratch:
        submissions = _gather(folder, Path(scratch), lessons[0], files, [feedback, gradebook, adjust], book)
        recognizer = Recognizer(lessons, chosen, is_by_default, private_checks(place, lessons))
        everything = _work_among(submissions, recognizer)
        totals = totals_for(everything, book.people if book else None)
        if adjust:
            read_adjustments(adjust, totals)
        if needs_same_lessons:
            require_clear_lessons(totals, lessons)
        source = "the kit's own lessons. For yours, give --course" if is_by_default else f"the lessons in {place}"
        print(f"Using {source}.", file=sys.stderr)
        for each in chosen or lessons:
            for call in each.unclear:
                print(f"{each.name}: {call} is not marked; give it a line of its own.", file=sys.stderr)
        files.keep_earlier()
        finished: list[Marks] = []
        try:
            _run_all(everything, finished, Workers(Path(scratch), timeout), jobs or _cores())
        finally:  # Ctrl-C leaves the rows so far.
            files.write(outputs.MARKS, outputs.marks_csv(finished, lessons))
    if needs_same_lessons:  # Again, since only now is it known whether everyone left a lesson untouched.
        require_clear_lessons(totals, lessons)

    in_total = chosen or (lessons_in(everything, lessons) if needs_same_lessons else [])
    out_of = out_of or (book.maximum if book else None)
    for total in totals:
        total.add_up(in_total or lessons_in(total.work, lessons), out_of)
    if book and in_total:
        title = f"lifekit {' + '.join(each.number for each in in_total)}"
        files.write(outputs.GRADEBOOK, book.filled(totals, title, replace))
    facts = [pages.row_counts(everything), _describe_total(in_total, out_of, book)]
    if passed_over := len(submissions) - len(everything):
        facts.append(f"Files that were skipped, since they are not the work that was set: {passed_over}.")
    _write_pages(everything, totals, lessons, facts, files, feedback)
    if all(marks.is_unmarked for marks in everything):
        raise ValueError(f"nothing could be marked; the notes in {out} say why")


def _gather(
    folder: Path, scratch: Path, lesson: Lesson, files: outputs.Outputs, ours: list[Path | None], book: Gradebook | None
) -> list[Submission]:
    """All that was handed in. The folder may also hold the course, and the files that `grade` reads and writes."""
    places = [each.resolve() for each in ours if each and not folder.resolve().is_relative_to(each.resolve())]

    def is_ours(parts: tuple[str, ...]) -> bool:
        path, name = folder.joinpath(*parts).resolve(), "/".join(parts)
        is_the_courses = name in lesson.files and name not in ASSIGNMENTS
        return is_the_courses or files.includes(path) or any(map(path.is_relative_to, places))

    entries = [entry for entry in Unpacker(scratch).entries(folder) if folder.is_file() or not is_ours(entry.parts)]
    if not entries:
        raise ValueError(f"there is nothing to mark in {folder}")
    return submissions_of(entries, folder.is_file(), book.canvas_names if book else {})


def _work_among(submissions: list[Submission], recognizer: Recognizer) -> list[Marks]:
    """Each notebook and program, and for a student who handed in neither, one file to say so."""
    # Students who zip their whole folder hand in the course's files too, and the programs that its lessons saved.
    given = [cell for lesson in recognizer.course if not lesson.program for cell in lesson.given]
    names = set(recognizer.course[0].files).union(*map(files_named, given)) - set(ASSIGNMENTS)
    endings = tuple(f"/{name}" for name in names)
    work: list[Marks] = []
    others: list[Marks] = []
    for marks in map(recognizer.recognize, submissions):
        is_other = marks.is_unrelated or marks.submission.trouble == EMPTY
        is_the_courses = marks.submission.own_name in names or f"/{marks.submission.file}".endswith(endings)
        (others if is_other or is_the_courses else work).append(marks)
    with_a_row = {marks.submission.student for marks in work}
    # A notebook or a program is likelier to be what the student meant than a README is.
    for marks in sorted(others, key=lambda each: not each.submission.own_name.endswith((".ipynb", ".py"))):
        if marks.submission.student not in with_a_row:
            with_a_row.add(marks.submission.student)
            work.append(marks)
    return work


def _run_all(everything: list[Marks], finished: list[Marks], workers: Workers, jobs: int) -> None:
    with closing(workers), ThreadPoolExecutor(jobs) as threads:
        try:
            futures = [threads.submit(run, marks, workers) for marks in everything]
            for future in tqdm(as_completed(futures), total=len(futures), unit=" files", disable=None):
                finished.append(future.result())
        finally:
            workers.stopping.set()
            threads.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _describe_total(lessons: list[Lesson], out_of: float | None, book: Gradebook | None) -> str:
    if not lessons:
        return "Each total is over the lessons that the student handed in."
    possible = sum(each.out_of for each in lessons)
    words = f"The total counts {' + '.join(each.name for each in lessons)}: {as_number(possible)} points"
    words += f", scaled to {as_number(out_of)}." if out_of else ", not scaled."
    if book and book.maximum and book.maximum != out_of:
        words += f" The gradebook's column is out of {as_number(book.maximum)}."
    return words


def _write_pages(
    everything: list[Marks],
    totals: list[Total],
    lessons: list[Lesson],
    facts: list[str],
    files: outputs.Outputs,
    feedback: Path | None,
) -> None:
    lists = pages.attention(totals)
    files.write(outputs.TOTALS, outputs.totals_csv(totals))
    files.write(outputs.STATUS, pages.status_page(facts, lists))
    files.write(outputs.SUMMARY, summary_page(everything, lessons))
    if written := pages.written_page(totals, lessons):
        files.write(outputs.WRITTEN, written)
    if feedback:
        outputs.write_feedback(feedback, totals)
    lines = list(facts)
    for heading, rows in lists.items():
        lines += ["", heading, *(f"  {name}: {words}" for name, words in rows)]
    lines += ["", f"Wrote {', '.join(map(str, filter(None, [*files.written, feedback])))}."]
    # A student's error message must not be able to steer the terminal.
    print(*("".join(c if c.isprintable() else "?" for c in line) for line in lines), sep="\n")
