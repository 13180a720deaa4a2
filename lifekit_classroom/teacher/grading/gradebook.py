"""Read a gradebook that Canvas or Moodle exported, and write it back with the marks in one column."""

import re
from collections import Counter
from itertools import count
from pathlib import Path

from lifekit.validation import unknown
from lifekit_classroom.teacher.grading import roster
from lifekit_classroom.teacher.grading.roster import GradebookRow
from lifekit_classroom.teacher.grading.spreadsheets import as_number, as_text, normalized, number_in, read_table
from lifekit_classroom.teacher.grading.students import CANVAS
from lifekit_classroom.teacher.grading.totals import Total

_DECORATION = re.compile(r"^Assignment: | \((\d+|Real)\)$")  # What the systems put around an assignment's title.
_KIND = "a gradebook in CSV form, with the columns Student and ID, or Identifier, or First name and Last name"


class Gradebook:
    """Reading it refuses whatever would stop us from writing it, so that this is known before any marking."""

    def __init__(self, path: Path, column: str | None, out_of: float | None) -> None:
        self._table = read_table(path, roster.is_header, _KIND)
        self._rows = self._table.rows
        self._points_row = next((row for row in self._rows if "pointspossible" in map(normalized, row)), None)
        rows = [(index, row) for index, row in enumerate(self._rows) if index and row is not self._points_row]
        everyone = [GradebookRow.of(index, self._table.cells(row)) for index, row in rows]
        self.people = [each for each in everyone if each.label]
        if not self.people:
            raise ValueError(f"{path.name} lists no students")
        self.canvas_names = {each.ids[CANVAS]: each.label for each in self.people if CANVAS in each.ids}
        namesakes = Counter(each.label for each in self.people)
        self.people = [each.with_id_in_label() if namesakes[each.label] > 1 else each for each in self.people]
        if column is None and {"identifier", "grade"} <= set(self.people[0].cells):
            column = "Grade"  # Moodle imports no other column of a worksheet.
        self._column = None if column is None else self._find(column, path.name)
        maximum = ""
        if self._column is not None and self._points_row:
            maximum = self._points_row[self._column].strip()
        elif self._column is not None:
            maximum = self.people[0].cells.get("maximumgrade", "")
        self.maximum = number_in(maximum)  # What the column is out of, if the gradebook says.
        if maximum and self.maximum is None and out_of is None:
            raise ValueError(f"the column's maximum in {path.name}, {maximum!r}, is not a plain number; give --out-of")

    def _find(self, column: str, file: str) -> int:
        header = [heading.strip() for heading in self._rows[0]]
        usable = [
            index
            for index, heading in enumerate(header)
            if normalized(heading) not in roster.ABOUT_STUDENTS
            and not (self._points_row and "read only" in self._points_row[index])
        ]
        for titles in (header, [_DECORATION.sub("", heading) for heading in header]):
            found = [index for index in usable if titles[index].casefold() == column.strip().casefold()]
            if len(found) > 1:
                raise ValueError(f"--column {column!r} could be any of {', '.join(header[index] for index in found)}")
            if found:
                return found[0]
        raise unknown(f"column for marks in {file}", column, [header[index] for index in usable])

    def filled(self, totals: list[Total], title: str, replace: bool) -> bytes:
        """The file to import. `title` is for a new column. Each total is told what became of it."""
        column = self._add_column(title, totals[0].out_of) if self._column is None else self._column
        for total in totals:
            if total.person and total.mark is not None:
                self._enter(total, total.mark, total.person, column, replace)
        if self.canvas_names:  # Canvas takes commas or semicolons, and no tabs.
            return self._table._replace(delimiter=self._table.delimiter.replace("\t", ",")).as_bytes()
        # The headings are English, and so Moodle expects decimal points, whatever Excel has saved since.
        for row in self._rows:
            if number_in(row[column]) is not None:
                row[column] = row[column].replace(",", ".")
        return self._table._replace(delimiter=",").as_bytes()

    def _enter(self, total: Total, mark: float, person: GradebookRow, column: int, replace: bool) -> None:
        row = self._rows[person.row]
        before = row[column].strip().rstrip("-")  # Moodle shows no mark as a dash.
        earlier = number_in(before)
        if person.cells.get("scale"):
            total.not_entered = "Moodle grades this assignment on a scale, which takes no numbers."
        elif person.cells.get("gradecanbechanged", "").lower() == "no":
            total.not_entered = "Moodle says that this grade cannot be changed."
        elif before and earlier is None:  # Such as Canvas's EX, for excused.
            total.not_entered = f"The gradebook keeps its entry, {before}."
        elif earlier is None:
            row[column] = self._as_cell(mark)
        elif as_number(earlier) != as_number(mark) and replace:
            row[column] = self._as_cell(mark)
            total.replaced = as_number(earlier)
        elif as_number(earlier) != as_number(mark):
            total.kept = as_number(earlier)
        if person.cells.get("status", "").lower().startswith("draft"):
            total.remarks.append("Moodle has this work as a draft, which was never submitted.")

    def _add_column(self, title: str, out_of: float) -> int:
        titles = (title if number == 1 else f"{title} run {number}" for number in count(1))
        taken = {_DECORATION.sub("", heading) for heading in self._rows[0]}
        for row in self._rows:
            row.append("")
        self._rows[0][-1] = as_text(next(each for each in titles if each not in taken))
        if self._points_row:
            self._points_row[-1] = self._as_cell(out_of)
        return len(self._rows[0]) - 1

    def _as_cell(self, points: float) -> str:
        """With the decimal mark that the file uses."""
        marks = (found[1] for row in self._rows for cell in row if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        return as_number(points).replace(".", next(marks, "," if self._table.delimiter == ";" else "."))
