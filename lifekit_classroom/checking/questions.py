"""Exercises whose answer is a value: a prediction, or a board that breaks some code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Any

from lifekit.board import Board, as_board
from lifekit.validation import brief
from lifekit_classroom.checking.diagrams import Diagram
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, ON_HAND_IN, PASSED, Remark, Report
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import CannotCheck, Mistakes
from lifekit_classroom.checking.values import is_grid, is_place, is_table, plain, same

MOST_CELLS = 2500  # In a board that is offered as breaking some code.
_NO_ANSWER = "Put your answer in place of the three dots."
_FORMS = {bool: "True or False", Number: "one number", str: "text in quotes", list | set: "a list"}


@dataclass(frozen=True)
class Question:
    """An exercise that writes its own report. A Task's is written by `feedback`."""

    name: str
    hints: Sequence[str]

    def judge(self, answer: Any) -> Report:
        raise NotImplementedError


class Withheld(Question):
    """All that a student has of a private exercise."""

    def judge(self, answer: Any) -> Report:
        return Report(self.name, ON_HAND_IN, "This check does not say whether it is right, so test it yourself.")


@dataclass(frozen=True)
class Prediction(Question):
    """Give the one right value. A board may be answered as a picture, and a set as a list."""

    value: Any
    mistakes: Mistakes

    def judge(self, answer: Any) -> Report:
        if answer is ...:
            return Report(self.name, NOT_ATTEMPTED, _NO_ANSWER)
        try:
            given, right = self._tidy(answer), self._tidy(self.value)
        except ValueError as error:
            return _no_board(self.name, error)
        if same(given, right) and self._is_misplaced(answer):
            return Report(self.name, FAILED, "The shape is right, but it is in the wrong place.")
        if same(given, right):
            return Report(self.name, PASSED)
        causes = tuple(
            Remark(mistake, Cause(mistake, seen).text)
            for mistake, (wrong, seen) in self.mistakes.items()
            if same(given, self._tidy(wrong))
        )
        if is_grid(right):
            if (len(given), len(given[0])) != (len(right), len(right[0])):
                return Report(self.name, FAILED, f"The board should be {len(right)} x {len(right[0])}.", causes)
            cell = next((r, c) for r, row in enumerate(right) for c, x in enumerate(row) if given[r][c] != x)
            summary = "Look again at row {}, column {}.".format(*cell)
            return Report(self.name, FAILED, summary, causes, (Diagram("yours", given, cell),))
        if _form(answer) != _form(self.value):
            return Report(self.name, FAILED, f"Answer with {_form(self.value)}, not with {_form(answer)}.")
        return Report(self.name, FAILED, f"The answer is not {brief(plain(answer))}.", causes)

    def _is_misplaced(self, answer: Any) -> bool:
        """On the infinite plane a board has a place, unless it is given as a picture or as rows."""
        if not (isinstance(self.value, Board) and self.value.edges == "infinite" and isinstance(answer, Board | set)):
            return False
        return as_board(answer).toset() != self.value.toset()

    def _tidy(self, answer: Any) -> Any:
        if isinstance(self.value, Board) or is_grid(plain(self.value)):
            return as_board(answer).tolist()
        listed = isinstance(answer, list | tuple) and all(isinstance(n, int | str) or is_place(n) for n in answer)
        if isinstance(self.value, set) and listed:
            return set(answer)
        return "".join(answer.lower().split()) if isinstance(answer, str) else plain(answer)


@dataclass(frozen=True)
class Breaker(Question):
    """Find a board on which `buggy` and `right` differ."""

    right: Callable[[Any], Any]
    buggy: Callable[[Any], Any]

    def judge(self, answer: Any) -> Report:
        if answer is ...:
            return Report(self.name, NOT_ATTEMPTED, _NO_ANSWER)
        try:
            board = as_board(answer).tolist()
        except ValueError as error:
            return _no_board(self.name, error)
        if len(board) * len(board[0]) > MOST_CELLS:
            return Report(self.name, FAILED, f"Find a smaller board: at most {MOST_CELLS:,} cells.")
        good, bad = (TestRun.of(function, (board,), cells=MOST_CELLS) for function in (self.right, self.buggy))
        if good.run.trouble:
            raise CannotCheck(f"the right function for {self.name} {good.run.trouble}, on this board")
        if bad.run.trouble or not same(bad.got, good.got):
            return Report(self.name, PASSED)
        diagrams = [Diagram("your board", board)]
        if is_table(good.got):
            diagrams.append(Diagram("both give", good.got))
        return Report(self.name, FAILED, "On this board the bug stays hidden.", diagrams=tuple(diagrams))


def _no_board(name: str, error: ValueError) -> Report:
    return Report(name, FAILED, f"That is not a board: {error}.")


def _form(value: Any) -> str:
    return next((words for kind, words in _FORMS.items() if isinstance(plain(value), kind)), "something else")
