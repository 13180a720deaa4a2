"""Compare the cells that the code read for the wrong cell with those that it should have counted."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

import numpy as np

from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.values import Place
from lifekit_classroom.feedback.errors import value_of
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.lines import Reason, bounds_test
from lifekit_classroom.feedback.loops import pass_for_cell
from lifekit_classroom.feedback.syntax import guarded_by, has, lookups_on
from lifekit_classroom.messages import at
from lifekit_classroom.running.recording import LoopPass, Read, Step


def reads_for_cell(example: Example) -> "CellReads | None":
    """None unless we can be sure that we saw all that the code read while it worked on the report's cell."""
    recording, board, cell, test = example.recording, example.board, example.cell, example.test
    if not (cell and board and example.task.game and recording.sees_all_reads) or test.is_right or test.run.trouble:
        return None
    if board.cell:
        reads, steps, passes = recording.reads, recording.steps, recording.passes
    elif cell_pass := pass_for_cell(example):
        reads, steps, passes = cell_pass.reads, recording.steps_of(cell_pass), recording.inside(cell_pass)
    else:
        return None
    places = [place for read in reads for place in read.places]
    saw_all = all(read.places or read.is_empty for read in reads)
    # Code that looks twice at the cell itself, and at no other, may well have counted in a way that we cannot see.
    saw_counting = len(places) > 2 or set(places) - {cell} or any(read.is_empty for read in reads)
    return CellReads(example, reads, steps, passes) if saw_all and saw_counting else None


class CellReads:
    """The reads, the steps and the passes of inner loops that went into one cell."""

    def __init__(self, example: Example, reads: list[Read], steps: list[Step], passes: list[LoopPass]) -> None:
        assert example.board and example.task.game and example.cell
        self.example, self.board, self.game, self.cell = example, example.board, example.task.game, example.cell
        self.reads, self.steps, self.passes = reads, steps, passes
        self.times = Counter(place for read in reads for place in read.places)
        self.others = sorted(self.times.keys() - {self.cell})
        self.empty = [read.line for read in reads if read.is_empty]
        self.reads_one_cell = len(self.times) == 1 and self.times.total() > 2 and not self.empty
        due = [place for place in self.board.neighbors(self.game, self.cell) if place != self.cell]
        # Live cells come first, since only they change the count.
        self.needless = sorted((place for place in self.others if place not in due), key=self._is_dead)
        self.missed = sorted((place for place in due if place not in self.times), key=self._is_dead)
        least = min((self.times[place] for place in self.others), default=0)  # The code may count them all twice.
        self.repeated = [place for place in due if self.times[place] > least]
        self.outdated = [read for read in reads if read.places and read.places[0] in due and self._is_changed(read)]

    def _is_changed(self, read: Read) -> bool:
        """Whether a read of one cell found it dead, though it began alive, or the other way around."""
        return np.ndim(read.value) == 0 and read.value == self._is_dead(read.places[0])

    def _is_dead(self, place: Place) -> bool:
        return not self.board.alive(place)

    def _is_negative(self, place: Place) -> bool:
        return self.game.edges != "wrap" and any(read.negative and place in read.places for read in self.reads)

    def _in_words(self, place: Place) -> str:
        return f"reads {at(place)} by an index below 0" if self._is_negative(place) else f"reads {at(place)}"

    def __str__(self) -> str:
        """The first cell of each kind: read needlessly, read after a change, read too often, and missed."""
        lead, total = f"For {at(self.cell)}, your code", self.times.total()
        if self.reads_one_cell:
            return f"{lead} reads one cell {total} times, and no other. That cell is {at(*self.times)}."
        said = []
        if self.needless:
            said.append(f"{self._in_words(self.needless[0])}, though it is not a cell to count")
        if self.outdated:
            said.append(f"reads {at(self.outdated[0].places[0])} after it has changed that cell")
        if self.repeated:
            said.append(f"reads {at(self.repeated[0])} more than once")
        if self.missed and self.board.alive(self.missed[0]):
            said.append(f"never reads the live cell in {at(self.missed[0])}")
        return f"{lead} {'. It '.join(said)}." if said else ""

    def causes(self) -> Iterator[Cause]:
        """A live cell is read by an index below 0, and counting what was read gives the wrong cell as it came out."""
        board, game, (row, column) = self.board, self.game, self.cell
        count, table = sum(map(board.alive, self.others)), self.example.table(self.example.got)
        got = table[row][column] if table else self.example.got
        if_counted = count if game.counts else board.rule(game).lives(board.alive(self.cell), count)
        wrapped = [place for place in self.needless if board.alive(place) and self._is_negative(place)]
        if wrapped and got == if_counted and board.form != "flat":
            yield Cause("negative-index", "Your code behaves as if that cell is counted.")

    def lines(self, counts_self: bool) -> list[Reason]:
        """Those behind one cell that was read or missed wrongly. `counts_self` says that the cell itself is one."""
        if self.reads_one_cell and not self.others:
            return [(self.reads[0].line, f"reads {at(self.cell)} itself")]
        if self.outdated and self.example.test.changed is None:  # Otherwise the line that changes it is shown.
            return [(self.outdated[0].line, f"reads {at(self.outdated[0].places[0])} after it has been changed")]
        itself = [self.cell] if counts_self else []
        for place in sorted([*itself, *self.needless, *self.repeated, *self.missed], key=self._is_dead):
            if found := list(self._missing(place) if place in self.missed else self._reading(place)):
                return found
        return []

    def _reading(self, place: Place) -> Iterator[Reason]:
        """The line that reads a cell, after the test that should have kept the code from it."""
        counting = {read.line for read in self.reads if set(read.places) - {self.cell}}
        read = next((read for read in self.reads if place in read.places and read.line in counting), None)
        if read is None:
            return
        if place in self.needless and (condition := bounds_test(read.line)):
            yield condition, f"lets the code go on to read {at(place)}"
        yield read.line, self._in_words(place)

    def _missing(self, place: Place) -> Iterator[Reason]:
        """The empty slice, the test or the loop that left a cell out."""
        conditions = [step.line for n, step in enumerate(self.steps) if _skips(step, self.steps[n + 1 :], place)]
        loops = [each.loop for each in self.passes if each.reads]
        if self.empty:
            yield self.empty[0], "takes a slice with nothing in it"
        elif conditions:
            yield conditions[-1], f"keeps the code from reading {at(place)}"
        elif loops:
            comes_to_its_row = any(row == place[0] for row, _ in [self.cell, *self.others])
            yield loops[-1 if comes_to_its_row else 0].line, f"is a loop that never reads {at(place)}"


def _skips(step: Step, later: list[Step], place: Place) -> bool:
    """Whether a step is a test that skips a line which would have read this cell, or a loop over its row."""
    is_before_a_loop = False
    until_the_next_test = takewhile(lambda each: each.line != step.line, later)
    ran = {each.line for each in until_the_next_test if each.line > step.line}
    for line in (line for line in guarded_by(step.line) if line not in ran):
        is_before_a_loop |= has(line, ast.For)
        for _, row, column in lookups_on(line):
            indexes = [row] if is_before_a_loop else [row, column]
            with suppress(LookupError):
                if all(value_of(index, step.variables) == number for index, number in zip(indexes, place)):
                    return True
    return False
