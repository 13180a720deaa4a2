"""Each student's total: the best try at each lesson, added up, scaled, and adjusted as the instructor says."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from lifekit_classroom.checking.reports import NOT_ATTEMPTED
from lifekit_classroom.teacher.course.syllabus import Lesson
from lifekit_classroom.teacher.grading.marks import Marks, counted
from lifekit_classroom.teacher.grading.roster import GradebookRow, match_students
from lifekit_classroom.teacher.grading.spreadsheets import normalized, number_in, read_table
from lifekit_classroom.teacher.grading.students import MOODLE, Student


@dataclass
class Total:
    """There is one for each row of the gradebook, and one for each student whose work matches no row."""

    label: str  # As in the CSV of marks.
    work: list[Marks]
    person: GradebookRow | None = None
    added: float = 0
    fixed: float | None = None  # A mark that the instructor has set outright.
    comments: list[str] = field(default_factory=list)  # The instructor's, for the student.
    lessons: list[Lesson] = field(default_factory=list)
    points: float | None = None  # Before scaling.
    mark: float | None = None
    out_of: float = 0
    remarks: list[str] = field(default_factory=list)  # Ours, for the instructor.
    not_entered: str = ""  # Why the gradebook does not get the mark.
    kept: str = ""  # Another mark, which the gradebook already had.
    replaced: str = ""  # Another mark, which the gradebook had until --replace.

    @property
    def name(self) -> str:
        return self.person.label if self.person else self.label

    @property
    def missing(self) -> list[Lesson]:
        """The lessons of the total that no file is known to answer."""
        handed_in = {marks.lesson.name for marks in self.work if marks.lesson and not marks.has_no_score}
        return [lesson for lesson in self.lessons if lesson.name not in handed_in]

    def is_called(self, text: str) -> bool:
        return normalized(text) == normalized(self.label) or bool(self.person and self.person.is_called(text))

    def add_up(self, lessons: list[Lesson], out_of: float | None) -> None:
        """There is no mark while an unmarked file might beat the best try at a lesson, or be one that is missing."""
        best = {marks.lesson.name: marks.score or 0 for marks in counted(self.work) if marks.lesson}
        possible = sum(lesson.out_of for lesson in lessons)
        self.lessons, self.out_of = lessons, out_of or possible
        unmarked = [marks for marks in self.work if marks.is_unmarked]
        might_rise = any(each.lesson and best.get(each.lesson.name, -1) < each.lesson.out_of for each in unmarked)
        might_rise |= any(not each.lesson and not each.is_unrelated for each in unmarked) and bool(self.missing)
        if best and not might_rise:
            self.points = sum(best.get(lesson.name, 0) for lesson in lessons)
            self.mark = max(0, (self.points * self.out_of / possible if possible else 0) + self.added)
            self.remarks += [f"{marks.submission.own_name} could not be marked." for marks in unmarked]
        if self.work and not unmarked:
            self.remarks += [f"There is no {each.program or each.name}." for each in self.missing]
        if self.fixed is not None:
            self.mark = self.fixed
        if self.mark is None and self.added:
            self.remarks.append("There is no mark to add your points to; set one, as in =40.")
        if self.mark is not None and round(self.mark, 2) > self.out_of:
            self.remarks.append("The mark is above the maximum, which Moodle does not import.")


def totals_for(everything: list[Marks], people: list[GradebookRow] | None) -> list[Total]:
    """`people` are the gradebook's, if there is one."""
    work: dict[Student, list[Marks]] = defaultdict(list)
    for marks in everything:
        work[marks.submission.student].append(marks)
    totals = []
    for student, match in match_students(set(work), people or []).items():
        label = work[student][0].submission.label
        if isinstance(match, str):
            totals.append(Total(label, work[student], not_entered=match if people else ""))
        else:
            totals += [Total(label, work[student], person) for person in match]
            for marks in work[student]:
                marks.submission.is_late |= match[0].is_late
    matched = {total.person.row for total in totals if total.person}
    totals += [Total(person.label, [], person) for person in people or [] if person.row not in matched]
    return sorted(totals, key=lambda total: (total.name.casefold(), total.label))


def lessons_in(work: list[Marks], course: list[Lesson]) -> list[Lesson]:
    names = {marks.lesson.name for marks in work if marks.lesson}
    return [lesson for lesson in course if lesson.name in names and lesson.points]


def require_clear_lessons(totals: list[Total], course: list[Lesson]) -> None:
    """Several lessons make one total only if everyone handed in the same ones, and none was left untouched by all."""
    everything = [marks for total in totals for marks in total.work]
    lessons = lessons_in(everything, course)
    # Before they are run, files have no reports, and count as touched.
    touched = [each for each in everything if {report.status for report in each.reports.values()} != {NOT_ATTEMPTED}]
    by_student = [lessons_in(total.work, course) for total in totals]
    students_differ = any(each and each != lessons for each in by_student)
    if len(lessons) > 1 and (students_differ or lessons_in(touched, course) not in ([], lessons)):
        counts = ", ".join(f"{lesson.name} from {sum(lesson in each for each in by_student)}" for lesson in lessons)
        raise ValueError(f"say with --lesson which lessons make the total; students handed in {counts}")


def read_adjustments(path: Path, totals: list[Total]) -> None:
    """Give each total the instructor's points and comments for it."""
    kind = "a CSV file with the columns student, points and comment"
    table = read_table(path, lambda headings: {"student", "points", "comment"} <= headings, kind)
    for number, cells in enumerate(map(table.cells, table.rows[1:]), table.first + 1):
        who, comment, row = cells["student"], cells["comment"], f"row {number} of {path.name}"
        # Excel takes =40 for a formula and saves it as 40. It leaves '=40 and "set 40" alone.
        text = cells["points"].removeprefix("'").lower().replace("set", "=")
        if not (who or text or comment):
            continue
        points, is_fixed = number_in(text.removeprefix("=") or "0"), text.startswith("=")
        if points is None or text == "=" or (is_fixed and points < 0):
            raise ValueError(f"{row}: points must be a number such as 5 or -2.5, or =40, not {cells['points']!r}")
        for total in _called(who, totals, row):
            if is_fixed and total.fixed not in (None, points):
                raise ValueError(f"{row} sets the mark of {who}, but an earlier row has set it to {total.fixed:g}")
            if is_fixed:
                total.fixed = points
            else:
                total.added += points
            if comment:
                total.comments.append(comment)


def _called(who: str, totals: list[Total], row: str) -> list[Total]:
    """One student's total, or those of a group's members."""
    if members := [each for each in totals if each.person and each.person.is_in(Student(who, MOODLE))]:
        return members
    found = [each for each in totals if each.is_called(who)]
    if not found:
        raise ValueError(f"{row}: no student is called {who!r}; use a name from the CSV of marks or the gradebook")
    if len(found) > 1 and not all(each.work and each.work is found[0].work for each in found):
        raise ValueError(f"{row}: {who!r} could be any of {len(found)} students; use an ID or a login")
    return found
