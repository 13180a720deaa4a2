"""Write a run's files, keeping those of earlier runs."""

import re
import sys
from collections import Counter
from itertools import count
from pathlib import Path

from lifekit.formats.files import write_whole
from lifekit_classroom.checking.reports import PASSED
from lifekit_classroom.teacher.course.syllabus import Lesson
from lifekit_classroom.teacher.grading.marks import Marks, counted
from lifekit_classroom.teacher.grading.pages import feedback_page, has_reports_behind
from lifekit_classroom.teacher.grading.spreadsheets import as_csv, as_number
from lifekit_classroom.teacher.grading.totals import Total, lessons_in

MARKS, TOTALS, GRADEBOOK = ".csv", "-totals.csv", "-gradebook.csv"
STATUS, SUMMARY, WRITTEN = "-status.html", "-summary.html", "-written.html"
_ENDINGS = (MARKS, TOTALS, GRADEBOOK, STATUS, SUMMARY, WRITTEN)
_BEFORE, _AFTER = ["file", "lesson", "score", "out_of"], ["student", "late", "counts", "notes"]
_LONGEST_NOTES = 1000
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I)
_LONGEST_NAME = 200  # Bytes.


class Outputs:
    """NAME.csv and the files that go with it. Those of an earlier run become NAME.old1.csv and so on, together."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self.written: list[Path] = []

    def _path(self, ending: str, version: str = "") -> Path:
        return self._out.with_name(self._out.stem + version + (self._out.suffix if ending == MARKS else ending))

    def includes(self, path: Path) -> bool:
        """Whether this or an earlier run writes the file."""
        pattern = rf"{re.escape(self._out.stem)}(\.old\d+)?({'|'.join(map(re.escape, _ENDINGS))})"
        return bool(re.fullmatch(pattern, path.name, re.I)) and path.parent.resolve() == self._out.parent.resolve()

    def keep_earlier(self) -> None:
        """An earlier CSV may hold marks that were entered by hand."""
        versions = (f".old{number}" for number in count(1))
        old = next(each for each in versions if not any(self._path(ending, each).exists() for ending in _ENDINGS))
        earlier = [ending for ending in _ENDINGS if self._path(ending).is_file()]
        for ending in earlier:
            try:
                self._path(ending).rename(self._path(ending, old))
            except PermissionError:
                raise ValueError(f"{self._path(ending).name} cannot be replaced; if it is open, close it") from None
        if earlier:
            print(f"The earlier run's files are kept as {self._out.stem}{old}*.", file=sys.stderr)

    def write(self, ending: str, data: bytes) -> None:
        write_whole(self._path(ending), data)
        self.written.append(self._path(ending))


def write_feedback(folder: Path, totals: list[Total]) -> None:
    """Each page under its student's name. An earlier page that says something else moves to a subfolder.

    A student with no work in this run keeps a page on the same total, since the run may be another's regrade.
    """
    folder.mkdir(parents=True, exist_ok=True)
    taken = Counter[str]()
    for total in (total for total in totals if total.work or total.mark is not None):
        page = feedback_page(total)
        name = _UNSAFE.sub("_", total.name).encode()[:_LONGEST_NAME].decode(errors="ignore")
        taken[name.casefold()] += 1
        copy = taken[name.casefold()]
        path = folder / (f"{name}.html" if copy == 1 else f"{name} ({copy}).html")
        earlier = path.read_bytes() if path.exists() else page
        if not total.work and has_reports_behind(earlier, total):
            continue
        if earlier != page:
            (folder / "earlier").mkdir(exist_ok=True)
            olds = (folder / "earlier" / f"{path.stem}.old{number}.html" for number in count(1))
            path.rename(next(old for old in olds if not old.exists()))
        write_whole(path, page)


def marks_csv(everything: list[Marks], course: list[Lesson]) -> bytes:
    exercises = dict.fromkeys(_heading(name) for each in lessons_in(everything, course) for name in each.points)
    best = {marks.submission.file for marks in counted(everything)}
    ordered = sorted(everything, key=lambda marks: marks.submission.file)
    return as_csv([*_BEFORE, *exercises, *_AFTER], [_row(marks, marks.submission.file in best) for marks in ordered])


def _heading(exercise: str) -> str:
    return f"{exercise} (exercise)" if exercise in _BEFORE + _AFTER else exercise


def _row(marks: Marks, counts: bool) -> dict[str, str]:
    submission, lesson = marks.submission, marks.lesson
    row = {"file": submission.file, "student": submission.label, "late": "yes" if submission.is_late else ""}
    row |= {_heading(name): str(int(report.status == PASSED)) for name, report in marks.reports.items()}
    if lesson:
        row["lesson"] = lesson.number
    if lesson and marks.score is not None:
        row |= {"score": as_number(marks.score), "out_of": as_number(lesson.out_of)}
        row["counts"] = "yes" if counts else "no"
    named = [f"Mistake in {name}: {', '.join(each.mistakes)}." for name, each in marks.reports.items() if each.mistakes]
    return row | {"notes": " ".join(named + marks.notes)[:_LONGEST_NOTES]}


def totals_csv(totals: list[Total]) -> bytes:
    rows = []
    for total in totals:
        row = {"student": total.label, "name": total.name, "out_of": as_number(total.out_of)}
        row["total"] = "" if total.mark is None else as_number(total.mark)
        rows.append(row | {"notes": " ".join(total.remarks + total.comments)})
    return as_csv(["student", "name", "total", "out_of", "notes"], rows)
