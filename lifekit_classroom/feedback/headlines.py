"""Say what one wrong call was given, what should come of it, and what did, in a sentence and in pictures."""

from typing import Any

import numpy as np

from lifekit.validation import brief
from lifekit_classroom.checking.boards import EIGHT, as_cells, as_grid, box_around
from lifekit_classroom.checking.diagrams import Diagram
from lifekit_classroom.checking.reports import FAILED, Listing, Report
from lifekit_classroom.checking.values import (
    Grid,
    Opaque,
    Place,
    first_difference,
    is_grid,
    is_places,
    is_table,
    plain,
    same,
)
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.messages import OUTCOMES, at, plural
from lifekit_classroom.running.budget import Halt

_MOST_DRAWN = 2500  # Cells.
_MOST_LISTED = 14  # Lines.
_LISTED_AFTER = 3  # Lines of output that are shown after the first wrong one.
_WIDEST = 140  # Characters in a listed line.
_VISIBLE = str.maketrans(" \t", "␣→")


def headline(example: Example, name: str) -> Report:
    """`name` is what the student calls the answer."""
    if own := example.task.describe(example.test):
        return own
    writer = _Writer(example, name)
    summary = writer.summary()
    if not example.task.prints and (printed := example.test.run.output.getvalue()).strip():
        writer.listings.append(Listing("your code printed", _cut(printed.rstrip().split("\n"))))
    diagrams = [each._replace(focus=example.cell) for each in writer.diagrams if np.size(each.cells) <= _MOST_DRAWN]
    return Report(example.task.name, FAILED, summary, diagrams=tuple(diagrams), listings=tuple(writer.listings))


class _Writer:
    """Gathers the diagrams and listings while it words the summary. `on` is the phrase that names the input."""

    def __init__(self, example: Example, name: str) -> None:
        self.example, self.test, self.board = example, example.test, example.board
        self.diagrams: list[Diagram] = []
        self.listings: list[Listing] = []
        self.on = ""
        if board := self.board:
            is_stepped = example.task.game and not example.task.game.counts
            self.diagrams.append(Diagram("before" if is_stepped else "given", board.cells, origin=board.origin))
            self.on = "With these cells, " if board.form == "set" else f"On this {board.rows} x {board.columns} board, "
        if self.test.typed is not None:
            self.on = "With these lines typed, "
            self.listings.append(Listing("typed", _cut([line or "(nothing)" for line in self.test.typed])))
        arguments = zip(example.task.parameters, self.test.args[: len(self.test.copies)])
        shown = [self._argument(index, *pair) for index, pair in enumerate(arguments)]
        self.call = f"{name}({', '.join(shown)})"
        if example.stage:
            self.on, self.call = "", f"{self.call} {example.stage}"

    def _argument(self, index: int, name: str, value: Any) -> str:
        """How an argument stands in the call. A board or several lines of text stand below it instead."""
        if index == 0 and self.board and not self.example.stage:
            return name
        if is_places(value) and value:
            origin, rows, columns = box_around(value, margin=1)
            self.diagrams.append(Diagram(name, as_grid(value, origin, rows, columns), origin=origin))
        elif isinstance(value, str) and "\n" in value:
            self.listings.append(Listing(name, _cut(value.removesuffix("\n").split("\n"))))
        else:
            return f"{name}={brief(plain(value))}"
        return name

    def summary(self) -> str:
        example, run, lead = self.example, self.test.run, self.on + self.call
        if run.halt is Halt.ASKS and self.test.typed is not None and not example.task.prints:
            return f"{lead} should give {brief(example.want)}, but yours asks again."
        if run.trouble:
            return f"{self._troubled_call(lead)} {run.trouble}."
        if same(example.got, example.want):
            if self.test.changed == 0 and (after := example.table(plain(self.test.copies[0]))):
                self._draw("the same list, afterward", after)
            return f"{lead} gives the right result, but there is a catch."
        if example.task.prints:
            return f"{self.on}line {self._list_printed()} of what {self.call} prints is not right."
        if is_places(example.want) and is_places(example.got):
            return self._compare_sets(lead)
        want, got = example.table(example.want), example.table(example.got)
        if want is None or (want == got and not example.wrong_cells):  # Two Boards may differ only in their rule.
            return f"{lead} {_contrast(example.want, example.got)}."
        self._draw("expected", want)
        if got:
            self._draw("yours", got)
        if not got or not example.wrong_cells:
            return f"{lead} should give {_shape(example.want)}, but yours gives {_shape(example.got)}."
        row, column = example.wrong_cells[0]
        return self._compare_cell((row, column), want[row][column], got[row][column])

    def _troubled_call(self, lead: str) -> str:
        """An object is made and then used, so the trouble may be in any of its methods."""
        frames = self.test.run.error_frames
        if not self.example.task.use or (frames and frames[-1].name == "__init__"):
            return lead
        return f"After {lead}, calling {frames[-1].name}()" if frames else f"Making and using {lead}"

    def _draw(self, title: str, table: Grid) -> None:
        """As cells if the right result is a board, and otherwise as numbers."""
        want = self.example.table(self.example.want)
        is_board = is_grid(table) and (want is None or type(want[0][0]) is bool)
        cells = as_cells(table) if is_board else [[_as_number(n) for n in row] for row in table]
        self.diagrams.append(Diagram(title, cells, origin=self.board.origin if self.board else (0, 0)))

    def _compare_cell(self, cell: Place, want: Any, got: Any) -> str:
        board, game = self.board, self.example.task.game
        board_says_all = board and self.on and set(list(board.arguments)[1:]) <= {"rows", "columns"}
        lead = self.on if board_says_all else f"{self.on}for {self.call}, "
        lead = lead[0].upper() + lead[1:] + at(cell)
        if type(want) is not bool or got not in (0, 1):
            return f"{lead} should be {want}, but yours is {_as_number(got)}."
        if not (board and game):
            return f"{lead} should be {'alive' if want else 'dead'}. In yours it is {'alive' if got else 'dead'}."
        alive, count = board.alive(cell), board.count(game, cell)
        if not board.is_habitable(game, cell):
            why = "is in the outer ring"
        elif game.offsets == EIGHT:
            why = f"is {'alive' if alive else 'dead'} and has {plural(count, 'live neighbor')}"
        else:
            why = f"is {'alive' if alive else 'dead'} and has {plural(count, 'live cell')} in its 3 x 3 block"
        return (
            f"{lead} {why}, so it should {OUTCOMES[alive, want].should}. In yours it {OUTCOMES[alive, bool(got)].does}."
        )

    def _compare_sets(self, lead: str) -> str:
        example, place = self.example, self.example.wrong_cells[0]
        sets = {self.diagrams[0].title: self.test.args[0]} if self.board else {}
        sets |= {"expected": example.want, "yours": example.got}
        origin, rows, columns = box_around(set().union(*sets.values()), margin=1)
        if rows * columns <= _MOST_DRAWN:
            grids = {title: as_grid(cells, origin, rows, columns) for title, cells in sets.items()}
            self.diagrams = [Diagram(title, grid, origin=origin) for title, grid in grids.items()]
        if example.task.game and self.board:
            return self._compare_cell(place, place in example.want, place in example.got)
        if place in example.want:
            return f"{lead} should have {place} in it, but yours does not."
        return f"{lead} should not have {place} in it, but yours does."

    def _list_printed(self) -> int:
        """List both outputs around their first difference, and give its line's number."""
        want, got = self.example.want, self.example.got
        index = first_wrong_line(got, want)
        ours, yours = (line_at(lines, index) for lines in (want, got))
        shows_spaces = ours != yours and "".join(ours.split()) == "".join(yours.split())
        for title, lines in (("expected", want), ("yours", got)):
            shown = [line or "(a blank line)" for line in lines[:-1]]
            if shows_spaces:
                shown = [line.translate(_VISIBLE) or "(a blank line)" for line in lines[:-1]]
                title += " (␣ is a space)"
            if lines[-1]:
                shown.append(f"{lines[-1]}  (the line is not ended)")
            numbered = [f"{'>' if n == index else ' '}{n + 1:>2}  {line}" for n, line in enumerate(shown)]
            self.listings.append(
                Listing(title, _cut(numbered[max(0, index + 1 + _LISTED_AFTER - _MOST_LISTED) :]) or "(nothing)")
            )
        return index + 1


def line_at(lines: list[str], index: int) -> str:
    return lines[index] if index < len(lines) else ""


def first_wrong_line(got: list[str], want: list[str]) -> int:
    """Counted from 0. The last item of each list is what follows the last line break."""
    return first_difference(got[:-1], want[:-1])


def _as_number(value: Any) -> Any:
    return int(value) if isinstance(value, bool) else value


def _cut(lines: list[str]) -> str:
    shown = [line[:_WIDEST] for line in lines[:_MOST_LISTED]]
    return "\n".join([*shown, "..."] if len(lines) > _MOST_LISTED else shown)


def _contrast(want: Any, got: Any) -> str:
    """Two lists that are too long to show whole would read the same, so we say where they first differ."""
    if isinstance(want, Opaque) and isinstance(got, Opaque) and want.kind == got.kind:
        want, got = want.contents, got.contents
    if isinstance(want, list) and isinstance(got, list) and "..." in brief(want) + brief(got):
        if len(want) != len(got):
            return f"should give a list of {len(want)} items, but yours has {len(got)}"
        index = first_difference(got, want)
        return f"should give {brief(want[index])} at index {index}, but yours has {brief(got[index])} there"
    return f"should give {_outline(want)}, but yours gives {_outline(got)}"


def _outline(value: Any) -> str:
    """A set is named as one, since a list may hold the same items."""
    return f"a set of {plural(len(value), 'cell')}" if is_places(value) and value else brief(value)


def _shape(value: Any) -> str:
    if is_table(value):
        return f"a {len(value)} x {len(value[0])} board"
    if is_table([value]):
        return f"a flat list of length {len(value)}"
    if isinstance(value, list) and all(isinstance(row, list) for row in value) and len(set(map(len, value))) > 1:
        return f"rows of lengths {brief([len(row) for row in value])}"
    return _outline(value)
