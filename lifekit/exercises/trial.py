"""One call of an answer beside the right result, and the words for how they differ."""

import inspect
import reprlib
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from lifekit.board import Board
from lifekit.exercises.report import FAILED, Cause, Grid, Report
from lifekit.runner import Run, run

Args = tuple[Any, ...]

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxset = 12
_brief.maxstring = 120
brief = _brief.repr


class Typing(tuple[str, ...]):
    """As the last item of an input: the lines that input() will return."""


@dataclass(frozen=True)
class Other:
    """Stands for a value that is not plain data."""

    kind: str

    def __repr__(self) -> str:
        return f"a {self.kind}"


def plain(value: Any) -> Any:
    """The value as lists, sets, numbers and text, so that tuples and arrays compare equal to lists."""
    if isinstance(value, np.ndarray | np.generic | Board):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [item if type(item) is bool else plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return set(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value if value is None or isinstance(value, int | float | str) else Other(type(value).__name__)


def is_grid(value: Any) -> bool:
    """Whether a plain value is rows of equal length that hold only live and dead."""
    if not (isinstance(value, list) and value and isinstance(value[0], list) and value[0]):
        return False
    width = len(value[0])
    return all(isinstance(row, list) and len(row) == width == row.count(0) + row.count(1) for row in value)


def shares_rows(value: Any) -> bool:
    rows = [id(row) for row in value if isinstance(row, list)] if isinstance(value, list | tuple) else []
    return len(set(rows)) < len(rows)


def printed_lines(text: str) -> list[str]:
    """Lines without the trailing spaces that nobody can see."""
    return [line.rstrip() for line in text.split("\n")]


@dataclass
class Trial:
    """`got` is the plain value, or the printed lines where printing is the task."""

    args: Args
    run: Run
    got: Any = None
    changed: Any = None  # The first argument that the call altered, as it is now.
    shared: bool = False

    @classmethod
    def of(cls, function: Callable[..., Any], args: Args, prints: bool = False) -> "Trial":
        typed = args[-1] if args and isinstance(args[-1], Typing) else None
        given = args if typed is None else args[:-1]
        trial = cls(args, Run())

        def call() -> Any:
            value = function(*copies)
            trial.got, trial.shared = plain(value), shares_rows(value)
            after = (plain(copy) for copy, arg in zip(copies, given) if plain(copy) != plain(arg))
            trial.changed = next(after, None)
            return value

        copies = deepcopy(given)
        trial.run = run(call, typed=typed or (), watch=True)
        if prints:
            trial.got = printed_lines(trial.run.output.getvalue())
        return trial

    def faults(self, expected: Any, prints: bool) -> list[Cause]:
        """The mistakes that can be seen directly, with no model of the exercise."""
        result, found = self.run, []
        if (result.stuck_in is not None and not result.asked) or isinstance(result.error, RecursionError):
            where = f" in {result.stuck_in}" if result.stuck_in else ""
            found.append(Cause("endless-loop", f"Something{where} repeats for ever. What should make it stop?"))
        if not result.trouble and not prints and result.value is None and expected is not None:
            text = "Your code reaches its end without returning a value."
            found.append(Cause("no-return", text + " Printing is not returning." * bool(result.output.tell())))
        if self.changed is not None:
            found.append(Cause("changes-input", "Your code changes the list that it was given."))
        if self.shared:
            text = "Rows of your result are one and the same list, so a change to one shows in the others."
            found.append(Cause("shared-rows", text))
        return found


def named(reference: Any, args: Args) -> tuple[dict[str, Any], Grid | None]:
    """The arguments by name, and the first as a board if it is one."""
    given = dict(zip(inspect.signature(reference).parameters, map(plain, args)))
    return given, _as_grid(next(iter(given.values()), None), given)


def describe(name: str, reference: Any, trial: Trial, expected: Any, prints: bool, when: str = "") -> Report:
    """The counterexample: what was given, what should come of it, and what did."""
    given, start = named(reference, trial.args)
    shown = [key if start and not n else f"{key}={brief(given[key])}" for n, key in enumerate(given)]
    call = f"{name}({', '.join(shown)}){when}"
    if trial.args and isinstance(trial.args[-1], Typing):
        call += f", with {' and then '.join(map(repr, trial.args[-1]))} typed,"
    on = f"On this {len(start)} x {len(start[0])} board, " if start else ""
    cell = (given["row"], given["column"]) if start and {"row", "column"} <= set(given) else None
    report = Report(name, FAILED, boards=(("before", start),) if start else (), cell=cell)
    got, want = _as_grid(trial.got, given), _as_grid(expected, given)

    if trial.run.trouble:
        return replace(report, summary=f"{on}{call} {trial.run.trouble}.", listing=trial.run.line or "")
    if trial.got == expected:
        after = _as_grid(trial.changed, given)
        boards = report.boards + ((("the same list, afterward", after),) if after else ())
        return replace(report, summary=f"{on}{call} gives the right result, but there is a catch.", boards=boards)
    if prints:
        line, listing = _first_difference(expected, trial.got)
        return replace(report, summary=f"{on}line {line} of what {call} prints is not right.", listing=listing)
    if not want:
        summary = f"{on}{call} should give {brief(expected)}, but yours gives {brief(trial.got)}."
        return replace(report, summary=summary)
    report = replace(report, boards=(*report.boards, ("expected", want), *([("yours", got)] if got else [])))
    if not got or np.shape(got) != np.shape(want):
        summary = f"{on}{call} should give {_outline(expected)}, but yours gives {_outline(trial.got)}."
        return replace(report, summary=summary)
    row, column = map(int, np.argwhere(np.array(got) != np.array(want))[0])
    verbs = [("be dead", "is alive"), ("be alive", "is dead")]
    if start and np.shape(start) == np.shape(want):
        verbs = [("stay dead", "is born"), ("be born", "stays dead")]
        verbs = [("die", "lives"), ("live", "dies")] if start[row][column] else verbs
    should, does = verbs[want[row][column]]
    lead = on if on and len(given) == (3 if "columns" in given else 1) else f"{on}{'for' if on else 'For'} {call}, "
    return replace(
        report,
        summary=f"{lead}row {row}, column {column} should {should}, but yours {does}.",
        cell=(row, column),
    )


def _as_grid(value: Any, given: dict[str, Any]) -> Grid | None:
    """The value as a board to draw, if it is one. A flat list is cut into the call's rows and columns."""
    rows, columns = given.get("rows"), given.get("columns")
    if "cells" in given and rows and columns and is_grid([value]) and len(value) == rows * columns:
        value = [value[start : start + columns] for start in range(0, len(value), columns)]
    return value if is_grid(value) and len(value) * len(value[0]) <= 2500 else None


def _outline(value: Any) -> str:
    if is_grid(value):
        return f"a {len(value)} x {len(value[0])} board"
    return f"a flat list of length {len(value)}" if is_grid([value]) else brief(value)


def _first_difference(expected: list[str], got: list[str]) -> tuple[int, str]:
    def visible(lines: list[str], index: int) -> str:
        if index >= len(lines) - 1 and not "".join(lines[index:]):
            return "(nothing more is printed)"
        text = lines[index][:100].replace(" ", "·").replace("\t", "→") or "(a blank line)"
        return text + "  (and the line is not ended)" * (index == len(lines) - 1)

    pairs = zip_longest(expected[:-1], got[:-1])
    index = next((i for i, (ours, yours) in enumerate(pairs) if ours != yours), len(expected) - 1)
    listing = f"expected:  {visible(expected, index)}\nyours:     {visible(got, index)}"
    return index + 1, listing + "\n(· is a space)" * ("·" in listing)
