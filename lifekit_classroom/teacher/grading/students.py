"""Tell whose each file is, from the names that Canvas and Moodle give or else from its folder."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lifekit_classroom.teacher.grading.archives import Entry
from lifekit_classroom.teacher.grading.spreadsheets import normalized

CANVAS, MOODLE = "Canvas", "Moodle"
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<own>.*)")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_[^\W_]{5})_(?:\d+_|(?=text|link))(?P<own>.+)")
# What follows the name in Canvas's NAME_USER_FILE_own.ipynb, where USER and FILE are ids. Typed text has no FILE.
_CANVAS = re.compile(
    r"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_(?:(?P<file>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<own>.+)"
)
_SUFFIXES = re.compile(r"(?:\.(?:ipynb|json|txt|py|zip|html?|pdf|docx?))+(?= ?\(\d+\)$|$)", re.I)


class Student(NamedTuple):
    """Or a group. `id` is the `system`'s own. A name that comes from a folder or a file has neither."""

    name: str
    system: str = ""
    id: str = ""


class Owner(NamedTuple):
    student: Student
    is_late: bool
    own_name: str  # What the student called the file.
    file_id: int = 0


@dataclass
class Submission:
    """One file that a student handed in."""

    file: str  # Where it is in the folder or zip; no two are the same.
    own_name: str
    student: Student
    label: str  # The student's name, with the id if another student has that name too.
    is_late: bool
    path: Path | None
    trouble: str = ""
    beside: list[tuple[str, Path]] = field(default_factory=list)  # The student's files in the same folder.


def submissions_of(entries: list[Entry], is_zip: bool, canvas_names: dict[str, str]) -> list[Submission]:
    """`canvas_names` are the gradebook's, by ID."""
    # Zipping a folder of submissions puts that folder around them all.
    tops, seconds = {entry.parts[0] for entry in entries}, {entry.parts[1:2] for entry in entries}
    is_wrapped = is_zip and len(tops) == 1 and len(seconds) > 1
    entries = sorted(entries, key=lambda entry: entry.parts)
    paths = [[unicodedata.normalize("NFC", part) for part in entry.parts] for entry in entries]
    canvas = _canvas_owners({part for parts in paths for part in _outer_parts(parts, is_wrapped)}, canvas_names)
    owners = [_owner(parts, is_wrapped, canvas) for parts in paths]
    namesakes = Counter(student.name for student in {owner.student for owner in owners})
    found, seen = [], Counter[str]()
    folders: dict[object, list[tuple[str, Path]]] = defaultdict(list)
    for entry, (student, is_late, own_name, _) in zip(entries, owners):
        file, beside = "/".join(entry.parts), folders[student, entry.parts[:-1]]
        seen[file] += 1
        file = file if seen[file] == 1 else f"{file} (copy {seen[file]})"
        label = f"{student.name} ({student.id})" if namesakes[student.name] > 1 and student.id else student.name
        found.append(Submission(file, own_name, student, label, is_late, entry.path, entry.trouble, beside))
        if entry.path:
            beside.append((own_name, entry.path))
    return found


def _owner(parts: list[str], is_wrapped: bool, canvas: dict[str, Owner]) -> Owner:
    for depth, part in enumerate(parts, 1):
        owner = canvas.get(part) if part in _outer_parts(parts, is_wrapped) else None
        if match := _MOODLE.fullmatch(part):
            owner = Owner(Student(match["name"], MOODLE, match["id"] or ""), False, match["own"] or part)
        if owner:
            return owner if depth == len(parts) else owner._replace(own_name=parts[-1])
    top = parts[1] if is_wrapped and len(parts) > 1 else parts[0]
    return Owner(Student(_SUFFIXES.sub("", top) or top), False, parts[-1])


def _outer_parts(parts: list[str], is_wrapped: bool) -> Iterator[str]:
    """Those that Canvas may have named. Inside a student's own folder, a name like Canvas's is a coincidence."""
    for depth, part in enumerate(parts):
        yield part
        if not ("submissions" in part.lower() or (is_wrapped and depth == 0)):
            return


def _canvas_owners(files: set[str], canvas_names: dict[str, str]) -> dict[str, Owner]:
    """The files that Canvas named. A student's hw_2_1_ann.ipynb has the same form, so the form is not enough."""

    def is_confirmed(owner: Owner) -> bool:
        """The letters are sorted, since the gradebook may have the first and last names in the other order."""
        return sorted(normalized(owner.student.name)) == sorted(normalized(canvas_names.get(owner.student.id, "")))

    # A group called team_12, or a file called 10_quiz, gives two readings. A file's id is the larger number.
    readings = {file: list(_canvas_readings(file)) for file in files}
    owners = {
        file: max(each, key=lambda one: (is_confirmed(one), one.file_id)) for file, each in readings.items() if each
    }
    uses = Counter(owner.file_id for owner in owners.values() if owner.file_id)
    repeating = {owner.student.name for owner in owners.values() if uses[owner.file_id] > 1}  # Never, in Canvas.
    has_several_names = len({owner.student.name for owner in owners.values()}) > 1
    found = {}
    for file, owner in owners.items():
        signs = [has_several_names, not 0 < owner.file_id < 100]  # A week's or a month's number is no file's id.
        # If a gradebook does not confirm the name, both signs are needed. With no gradebook, one is enough.
        is_likely = all(signs) if canvas_names else any(signs)
        if is_confirmed(owner) or (is_likely and owner.student.name not in repeating):
            found[file] = owner
    for match in filter(None, map(_ANONYMOUS.fullmatch, files)):
        found[match[0]] = Owner(Student(match["name"], CANVAS), bool(match["late"]), match["own"])
    return found


def _canvas_readings(file: str) -> Iterator[Owner]:
    for end in range(1, len(file)):
        if (match := _CANVAS.fullmatch(file, end)) and not re.search(r"[\s.]", file[:end]):
            student = Student(file[:end], CANVAS, match["id"])
            yield Owner(student, bool(match["late"]), match["own"], int(match["file"] or 0))
