"""One submission's marks, and how it is run to get them."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from lifekit_classroom.checking.reports import PASSED, Report
from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.teacher.course.editions import handed_out
from lifekit_classroom.teacher.course.syllabus import Lesson
from lifekit_classroom.teacher.course.withholding import is_private
from lifekit_classroom.teacher.grading.jobs import Job, Outcome
from lifekit_classroom.teacher.grading.students import Submission
from lifekit_classroom.teacher.grading.workers import Stopped, Workers

MOST_STOPS = 8  # Steps of one submission that may be stopped and left out.
_MOST_BESIDE, _LARGEST_BESIDE = 100, 5_000_000  # Of the student's other files, which the work may read.
_PLAIN_NAME = re.compile(r"\w[\w .()-]{0,99}")  # One that every system can write.
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.\w+$)")  # What Canvas or a browser adds to a name that is taken.


class Unrelated(ValueError):
    """A file that is not the work that was set. It is mentioned only if the student handed in nothing better."""


@dataclass
class Marks:
    submission: Submission
    lesson: Lesson | None = None
    job: Job | None = None
    reports: dict[str, Report] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # The id of a question: its answer.
    has_no_score: bool = False  # As for an assignment's notebook, whose marks are for its program.
    is_unrelated: bool = False

    @property
    def score(self) -> float | None:
        """None unless all that is worth points has a verdict."""
        points = self.lesson.points if self.lesson else {}
        if not self.reports or any(worth and name not in self.reports for name, worth in points.items()):
            return None
        return sum(worth for name, worth in points.items() if worth and self.reports[name].status == PASSED)

    @property
    def is_unmarked(self) -> bool:
        return self.score is None and not self.has_no_score

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """Whatever a file holds, it costs only its own row."""
        try:
            yield
        except Exception as error:
            self.notes.append(f"{getattr(error, 'strerror', None) or error}.")
            self.is_unrelated = isinstance(error, Unrelated)


def counted(everything: list[Marks]) -> list[Marks]:
    """Each student's best try at each lesson. Of equal ones, one that is on time, and then the last by name."""
    best = {}
    marked = [marks for marks in everything if marks.score is not None]
    for marks in sorted(marked, key=lambda each: (each.score, not each.submission.is_late, each.submission.file)):
        best[marks.submission.student, marks.lesson and marks.lesson.name] = marks
    return sorted(best.values(), key=lambda marks: marks.submission.file)


def run(marks: Marks, workers: Workers) -> Marks:
    if marks.job and marks.lesson:
        with marks.noting_errors():
            reports, notes = _run_to_the_end(marks.job, marks.submission, marks.lesson, workers)
            stops = [stop for stop in dict.fromkeys(marks.job.stopped.values()) if stop not in " ".join(notes)]
            marks.notes = notes + [f"{stop[0].upper()}{stop[1:]}." for stop in stops]
            marks.reports = {name: reports[name] for name in marks.lesson.points if name in reports}
    return marks


def _run_to_the_end(job: Job, submission: Submission, lesson: Lesson, workers: Workers) -> Outcome:
    """A step that has to be stopped is left out, and the rest is run again in a new process."""
    for _ in range(MOST_STOPS + 1):
        with tempfile.TemporaryDirectory(dir=workers.scratch, ignore_cleanup_errors=True) as folder:
            _lay_out(Path(folder), submission, lesson, job.program)
            try:
                return workers.run(replace(job, folder=folder))
            except Stopped as stop:
                if not stop.key or stop.key in job.stopped:
                    raise
                job.stopped[stop.key] = str(stop)
    raise ValueError(f"It had to be stopped more than {MOST_STOPS} times")


def _lay_out(folder: Path, submission: Submission, lesson: Lesson, program: str) -> None:
    """Fill the folder as the student had it: the course's files, private ones too, and the student's own."""
    for name, path in lesson.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(path.read_bytes() if is_private(name) else handed_out(path))
    own = submission.beside[:_MOST_BESIDE]
    # mytools-1.py is imported as mytools. The last copy is the likeliest to be the one that the work needs.
    for name, path in ({COPY_NUMBER.sub("", name): path for name, path in own} | dict(own)).items():
        is_free = _PLAIN_NAME.fullmatch(name) and (name in ASSIGNMENTS or not (folder / name).exists())
        if is_free and os.access(path, os.R_OK) and path.stat().st_size <= _LARGEST_BESIDE:
            shutil.copyfile(path, folder / name)
    if program and submission.path:
        shutil.copyfile(submission.path, folder / program)
