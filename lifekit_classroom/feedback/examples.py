"""Choose the call to show for a wrong answer, and record what a copy of the answer does in it."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from lifekit_classroom.checking.boards import InputBoard, as_cells, as_grid
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import Task, count_cells, lending
from lifekit_classroom.checking.values import Place, first_difference, is_grid, is_places, is_table, same
from lifekit_classroom.checking.verdicts import Verdict
from lifekit_classroom.running import run
from lifekit_classroom.running.copies import Source
from lifekit_classroom.running.recording import Recording

_CALL_COST = 300  # What it costs to start one call, in steps.
_SHRINKING_STEPS = 40_000  # Spent on looking for a smaller board.
_RECORDED_LINES = 200_000  # The recording stops a call sooner, unless the loop is in code that it does not watch.


def source_of(task: Task, answer: Any) -> Source | None:
    """None if the answer has no source, or uses something that cannot be copied."""
    with suppress(LookupError), lending(task, answer, task.quick_helpers):
        source = Source(answer)
        if not run(source.build, {}, guard=True).trouble:
            return source
    return None


class Example:
    """One call. If the exercise is a class, `got` and `want` are those of the first `stage` at which they differ."""

    def __init__(self, task: Task, test: TestRun, source: Source | None = None) -> None:
        self.task, self.test, self.source = task, test, source
        self.got, self.want, self.stage = test.got, test.want, ""
        self.board = task.input_board(test.args)
        if task.stages and isinstance(test.got, list) and not test.is_right:
            index = first_difference(test.got, test.want)
            self.got, self.want, self.stage = test.got[index], test.want[index], task.stages[index]
            if index and is_grid(world := test.want[index - 1]):  # The board that this stage starts from.
                arguments = {"world": world, **dict(zip(task.parameters, test.args))}
                self.board = InputBoard(arguments, as_cells(world), "rows")

    def table(self, result: Any) -> list[list[Any]] | None:
        """A result as rows of numbers, if it is a board in the form that the exercise uses."""
        board = self.board
        if board and board.form == "set" and is_places(result):
            return as_grid(result, board.origin, board.rows, board.columns)
        if board and board.form == "flat":
            fits = is_table([result]) and len(result) == board.rows * board.columns
            return np.reshape(result, (board.rows, board.columns)).tolist() if fits else None
        return result if is_table(result) else None

    @cached_property
    def wrong_cells(self) -> list[Place]:
        """Where a board that came back differs from the right one, in reading order."""
        if self.test.run.trouble:
            return []
        if is_places(self.got) and is_places(self.want):
            return sorted((int(row), int(column)) for row, column in self.got ^ self.want)
        got, want = self.table(self.got), self.table(self.want)
        if got is None or want is None or np.shape(got) != np.shape(want):
            return []
        return [(r, c) for r, row in enumerate(want) for c, cell in enumerate(row) if not same(got[r][c], cell)]

    @property
    def cell(self) -> Place | None:
        """The cell that the report is about."""
        if self.wrong_cells:
            return self.wrong_cells[0]
        return self.board.cell if self.board else None

    def record(self, reads: bool) -> tuple[Recording, TestRun]:
        """Run a guarded copy of the answer on the same input. With `reads`, note which cells it reads."""
        source = self.source
        assert source
        recording = Recording(self.board.cells if reads and self.board and self.board.form != "set" else None)
        copy = run(recording.watched, source, guard=True).value

        def call(*arguments: Any) -> Any:
            recording.arguments = arguments
            return copy(*arguments)

        reference = TestRun(self.test.args, self.test.run, self.test.copies, self.test.want)
        return recording, self.task.test(
            call, reference, observer=recording.observe, guard=True, lines=_RECORDED_LINES, cells=0
        )

    @cached_property
    def recording(self) -> Recording:
        """Empty unless the copy did just what the answer did."""
        if self.source:
            recording, again = self.record(reads=bool(self.task.game))
            first = self.test
            is_alike = (type(again.run.error), again.run.halt) == (type(first.run.error), first.run.halt)
            if is_alike and (first.run.endless or same(again.got, first.got)):
                return recording
        return Recording()


def smallest_failure(verdict: Verdict, source: Source | None) -> Example | None:
    """The smallest failing call. One with a wrong result comes before one that only has a side effect."""
    task = verdict.task
    failing = [test for test in verdict.tests if not test.passed]
    if not failing:
        return None
    if verdict.is_endless:
        return Example(task, failing[-1], source)
    # On a board under 3 x 3, a cell on the far side is also a true neighbor, and the picture would show nothing.
    side = 3 if task.game else 2

    def rank(test: TestRun) -> tuple[int, ...]:
        board = task.input_board(test.args)
        rows, columns = task.shape_of(test)
        is_thin = 0 < min(rows, columns) < side
        is_blank = board is not None and not np.any(board.cells)
        # A board can be shrunk afterward, but a number of generations cannot.
        numbers = sum(abs(each) for each in test.args if type(each) is int) if task.shrinks else 0
        return test.is_right, is_thin, is_blank, numbers, rows * columns or count_cells(test.args)

    test = min(failing, key=rank)
    if source and task.can_shrink:
        test = _shrink(task, source, test, min(side, *task.shape(test.args)))
    return Example(task, test, source)


def _shrink(task: Task, source: Source, test: TestRun, side: int) -> TestRun:
    """Take away rows, columns and live cells, for as long as a copy of the answer fails in the same way."""

    def copy(*arguments: Any) -> Any:
        return source.build({})(*arguments)

    def failure(each: TestRun) -> tuple[Any, ...]:
        return each.passed, each.is_right, each.run.halt, type(each.run.error)

    steps, simpler = _SHRINKING_STEPS, task.simpler(test.args)
    if task.test(copy, task.run_reference(test.args), guard=True).got != test.got:
        return test  # The answer depends on what its earlier calls left behind.
    while steps > 0 and (args := next(simpler, None)):
        if min(task.shape(args)) >= side:
            smaller = task.test(copy, task.run_reference(args), guard=True, lines=steps, cells=0)
            steps -= smaller.run.budget.spent + _CALL_COST
            if failure(smaller) == failure(test):
                test, simpler = smaller, task.simpler(args)
    return test
