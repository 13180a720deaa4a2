"""An exercise whose answer is a function or a class."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lifekit.validation import brief
from lifekit_classroom.checking.boards import Game, InputBoard
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import Report
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.values import Args, incomparable, is_table
from lifekit_classroom.running.budget import LINES
from lifekit_classroom.running.source import signature_of
from lifekit_classroom.running.stand_ins import swapped

Mistakes = Mapping[str, tuple[Any, str]]  # id: (a wrong answer, what to say to one that behaves like it)
_REFERENCE_LINES = 200 * LINES  # Only an endless reference should meet this limit.
_SLOWER = 50  # An answer may run this many times the reference's lines, beyond the usual budget.


class CannotCheck(ValueError):
    """The trouble is ours or the exercise's, so the answer gets no verdict."""


class Style(NamedTuple):
    """How a printer should draw a board."""

    live: str
    dead: str
    between: str
    blank_line: bool


@dataclass(frozen=True)
class Task:
    """Write a function or a class that behaves as `reference` does on every one of `inputs`."""

    name: str
    reference: Any
    inputs: Sequence[Args]
    hints: Sequence[str]
    mistakes: Mistakes = field(default_factory=dict)
    prints: bool | Style = False
    game: Game | None = None  # For an answer that counts neighbors or steps a board.
    shrinks: bool = False  # Any smaller board is a fair input too. A game or a style implies it.
    use: Callable[[Any], Any] | None = None  # For a class: what to do with an object, and compare.
    stages: Sequence[str] = ()  # If `use` gives a list, when each item was taken.
    tidy: Callable[[Any], Any] | None = None  # Removes differences that do not matter.
    audit: Callable[[Any], list[Cause]] | None = None  # Finds faults that no result shows.
    off_limits: Sequence[Any] = ()  # Other functions of the kit that would do the whole exercise.
    lent: Sequence[Any] = ()  # References that stand in for the answer's own helpers, and so are allowed.
    quick_helpers: Mapping[str, Any] = field(default_factory=dict)  # These always replace the answer's slow ones.

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def fits(self, function: Any) -> bool:
        """Whether a function can be called as the reference is. The same parameters in another order cannot."""
        try:
            names = list(signature_of(function).bind(*self.parameters).arguments)
        except (TypeError, ValueError):
            return False
        return names == self.parameters or set(names) != set(self.parameters)

    def input_board(self, args: Args) -> InputBoard | None:
        return InputBoard.of(dict(zip(self.parameters, args)))

    def shape(self, args: Args) -> tuple[int, int]:
        """The rows and columns of the board in these arguments, or that they ask for; (0, 0) if there is none."""
        given = dict(zip(self.parameters, args))
        if type(given.get("rows")) is int and type(given.get("columns")) is int:
            return given["rows"], given["columns"]
        board = args[0] if args else None
        if isinstance(board, list | np.ndarray) and len(board) and isinstance(board[0], list | np.ndarray):
            return len(board), len(board[0])
        return 0, 0

    def shape_of(self, test: TestRun) -> tuple[int, int]:
        """Of the board that goes in, or else of the one that should come out."""
        shape = self.shape(test.args)
        return (len(test.want), len(test.want[0])) if not any(shape) and is_table(test.want) else shape

    @property
    def can_shrink(self) -> bool:
        return bool(self.shrinks or self.game or isinstance(self.prints, Style))

    def simpler(self, args: Args) -> Iterator[Args]:
        """The same call on smaller boards."""
        if board := self.input_board(args):
            yield from board.simpler(self.game or Game())

    def call(self, answer: Any) -> Callable[..., Any]:
        """The answer as a function of an input."""
        use = self.use
        return (lambda *args: use(answer(*args))) if use else answer

    def describe(self, test: TestRun) -> Report | None:
        """The headline and the pictures for a wrong call, where an exercise can do better than the usual ones."""
        return None

    def _run(self, answer: Any, args: Args, **options: Any) -> TestRun:
        with lending(self, answer, self.quick_helpers):
            test = TestRun.of(self.call(answer), args, bool(self.prints), **options)
        if self.tidy:
            test.got = self.tidy(test.got)
        return test

    def run_reference(self, args: Args) -> TestRun:
        """What the reference does."""
        test = self._run(self.reference, args, lines=_REFERENCE_LINES)
        if test.run.trouble:
            raise CannotCheck(f"the reference for {self.name} {test.run.trouble}, on {brief(args)}")
        if part := incomparable(test.got):
            advice = "add use= to turn it into plain values"
            raise CannotCheck(f"the reference for {self.name} returns {part!r}, which cannot be compared; {advice}")
        return test

    @cached_property
    def reference_runs(self) -> list[TestRun]:
        runs = [self.run_reference(args) for args in self.inputs]
        if not self.audit and all(each.got is None for each in runs):  # Any answer that returns nothing would pass.
            raise CannotCheck(f"the reference for {self.name} returns nothing; if it prints, add prints=True")
        return runs

    def test(self, answer: Any, reference: TestRun, **options: Any) -> TestRun:
        """Run the answer on the input of one of the reference's runs. `options` are those of `run`."""
        budget = {"lines": LINES + _SLOWER * reference.run.budget.spent, "cells": count_cells(reference.args)}
        test = self._run(answer, reference.args, **budget | options)
        test.want, test.must_be_new = reference.got, bool(self.game and not self.use)
        return test


def count_cells(args: Args) -> int:
    """The size of the board in these arguments, or 0."""
    board = args[0] if args else None
    if isinstance(board, list | set):
        return sum(len(item) if isinstance(item, list) else 1 for item in board)
    return int(getattr(board, "size", 0))


@contextmanager
def lending(task: Task, answer: Any, references: Mapping[str, Any]) -> Iterator[Task]:
    """Replace the answer's helpers with working versions for a while. Gives a task that allows calls to them."""
    with swapped([(globals_of(answer), name, reference) for name, reference in references.items()]):
        yield replace(task, lent=(*task.lent, *references.values())) if references else task


def globals_of(answer: Any) -> dict[str, Any]:
    """The global names of the notebook or the file in which an answer was written."""
    return getattr(answer.__init__ if inspect.isclass(answer) else answer, "__globals__", {})
