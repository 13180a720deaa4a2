"""Find each student's row in a gradebook, or say why it is not certain."""

import re
from collections import Counter
from typing import NamedTuple

from lifekit_classroom.teacher.grading.spreadsheets import normalized
from lifekit_classroom.teacher.grading.students import CANVAS, MOODLE, Student

_NAME_PAIRS = [("firstname", "lastname"), ("firstname", "surname")]
_WHOLE_NAMES = ("student", "fullname")
_LOGINS = ("id", "identifier", "sisuserid", "sisloginid", "idnumber", "username", "emailaddress")
_IDS = {CANVAS: "id", MOODLE: "identifier"}
ABOUT_STUDENTS = {*_WHOLE_NAMES, *_LOGINS, "firstname", "lastname", "surname", "section", "status", "group"}


def is_header(headings: set[str]) -> bool:
    return {"student", "id"} <= headings or "identifier" in headings or any(set(p) <= headings for p in _NAME_PAIRS)


class GradebookRow(NamedTuple):
    """A student's row."""

    row: int
    cells: dict[str, str]  # By their normalized headings.
    label: str
    ids: dict[str, str]  # By system.
    names: set[str]
    logins: set[str]

    @classmethod
    def of(cls, row: int, cells: dict[str, str]) -> "GradebookRow":
        whole = [cells[heading] for heading in _WHOLE_NAMES if heading in cells]
        whole += [f"{cells[last]}, {cells[first]}" for first, last in _NAME_PAIRS if {first, last} <= set(cells)]
        names = {normalized(form) for name in whole for form in (name, " ".join(name.split(",")[::-1]))}
        ids = {system: _id(cells[heading]) for system, heading in _IDS.items() if heading in cells}
        logins = {cells.get(heading, "") for heading in _LOGINS}
        logins |= {login.partition("@")[0] for login in logins} | set(ids.values())
        label = next(filter(normalized, [*whole, *(cells.get(heading, "") for heading in _IDS.values())]), "")
        return cls(row, cells, label, ids, names - {""}, set(map(_login, logins)) - {""})

    def with_id_in_label(self) -> "GradebookRow":
        login = next(filter(None, map(self.cells.get, _LOGINS)), f"row {self.row}")
        return self._replace(label=f"{self.label} ({login})")

    @property
    def is_late(self) -> bool:
        """Moodle says so in its worksheet, and not in its zip."""
        return bool(re.search(r"\blate\b", self.cells.get("status", "")))

    def is_called(self, text: str) -> bool:
        return normalized(text) in self.names or _login(text) in self.logins

    def is_in(self, group: Student) -> bool:
        return group.system == MOODLE and normalized(group.name) == normalized(self.cells.get("group", "")) != ""

    def could_be(self, student: Student) -> bool:
        name = normalized(student.name)
        if student.system in self.ids:
            # Moodle names a group's work by the group's number, which may be a participant's number too.
            agrees = student.system == CANVAS or name.endswith(("participant", *self.names))
            return agrees and student.id == self.ids[student.system] != ""
        return name in self.names if student.system else self.is_called(student.name)


def _login(text: str) -> str:
    return text.strip().casefold().lstrip("0")  # Excel drops leading zeros.


def _id(cell: str) -> str:
    """The digits of 123, "Participant 123", 1,230 or 123.0. Excel's 1.2E+11 has lost some, and gives none."""
    match = re.fullmatch(r"\D*(\d+(?:[,.\s]\d{3})*)(?:[.,]00?)?\s*", cell)
    return re.sub(r"\D", "", match[1]).lstrip("0") if match else ""


def match_students(students: set[Student], people: list[GradebookRow]) -> dict[Student, list[GradebookRow] | str]:
    """Each student's row, or a group's rows; or else why there is no certain one."""
    members = {student: [person for person in people if person.is_in(student)] for student in students}
    rows = {student: members[student] or [each for each in people if each.could_be(student)] for student in students}
    claims = Counter(
        person.row for student in students for person in rows[student] if members[student] or len(rows[student]) == 1
    )
    matches: dict[Student, list[GradebookRow] | str] = {}
    for student, found in rows.items():
        if not found:
            matches[student] = "No row of the gradebook matches."
        elif len(found) > 1 and not members[student]:
            matches[student] = f"{len(found)} rows of the gradebook match."
        elif any(claims[person.row] > 1 for person in found):
            matches[student] = f"Work under another name matches {found[0].label} too."
        else:
            matches[student] = found
    return matches
