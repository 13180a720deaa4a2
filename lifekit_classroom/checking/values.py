"""Arguments and results as plain data, so that they can be compared and drawn."""

import math
import sys
from collections import deque
from collections.abc import Hashable, ItemsView, Iterator, KeysView, Sequence, ValuesView
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from itertools import count, islice
from typing import Any

import numpy as np

from lifekit.board import Board
from lifekit.rule import Rule
from lifekit.validation import brief

Args = tuple[Any, ...]
Grid = list[list[Any]]
Place = tuple[int, int]

_DEEPEST, _MOST_LISTS = 30, 100_000  # Past these, a value is taken to be huge or to hold itself.
_MOST_YIELDED = 1000  # A generator may be endless, so only this many of its items are compared.
_LONGEST_NUMBER = 3000  # In bits. Python refuses to print much longer ones.
_LARGEST_ROUNDED = 2**40  # Past this, a float cannot be trusted to stand for the right whole number.


class TypedLines(tuple[str, ...]):
    """As the last item of an input: the lines that input() will return."""


@dataclass(frozen=True)
class Opaque:
    """Stands for a value of another kind than a list or a dict. With no `contents`, it cannot be compared."""

    kind: str
    contents: Any = None

    def __repr__(self) -> str:
        name = f"{'an' if self.kind[0].lower() in 'aeio' else 'a'} {self.kind}"
        return name if self.contents is None or isinstance(self.contents, int) else f"{name}: {brief(self.contents)}"


class _WasTuple(list[Any]):
    """Compares as a list, and prints as it was written."""

    def __repr__(self) -> str:
        return repr(tuple(self))


class _WasBoard(list[Any]):
    """Compares as its rows. Against another Board, its rule and edges count too."""

    def __init__(self, board: Board) -> None:
        super().__init__(board.tolist())
        self.board = board

    def __eq__(self, other: object) -> bool:
        return self.board == other.board if isinstance(other, _WasBoard) else super().__eq__(other)

    def __repr__(self) -> str:
        return repr(self.board)


def plain(value: Any) -> Any:
    """The value as lists, sets, numbers and text, so that tuples and arrays compare equal to lists.

    This runs none of a student's methods, and leaves a generator as it is.
    """
    lists = count()

    def convert(value: Any, depth: int) -> Any:
        if isinstance(value, Board):
            return Opaque("infinite board", sorted(value.toset())) if value.edges == "infinite" else _WasBoard(value)
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER:
            return Opaque("huge number", value)
        if value is None or isinstance(value, int | float | str | Rule):
            return value
        if depth > _DEEPEST or next(lists) > _MOST_LISTS:
            raise RecursionError
        if isinstance(value, list | tuple):
            items = [item if type(item) is bool else convert(item, depth + 1) for item in value]
            return _WasTuple(items) if isinstance(value, tuple) else items
        if isinstance(value, dict):
            return {key: convert(item, depth + 1) for key, item in value.items()}
        if isinstance(value, set | frozenset):
            return set(value)
        if isinstance(value, Opaque):
            return Opaque(value.kind, convert(value.contents, depth + 1))
        if (contents := _contents_of(value)) is None and _is_standard_value(value):
            return value
        return Opaque(type(value).__name__, convert(contents, depth + 1))

    try:
        return convert(value, 0)
    except RecursionError:
        return Opaque("list that is huge, or is inside itself")


def _contents_of(value: Any) -> Any:
    """What tells two values of one kind apart. The student's class is never the reference's, so == would not do."""
    if is_dataclass(type(value)):
        return {field.name: getattr(value, field.name, None) for field in fields(value) if field.compare}
    if isinstance(value, Enum):
        return value.name
    return list(value) if isinstance(value, deque | bytearray | KeysView | ValuesView | ItemsView) else None


def _is_standard_value(value: Any) -> bool:
    """Whether this is one of Python's own unchanging values, such as a Fraction or a date, whose == can be trusted."""
    kind: Any = type(value)
    is_standard = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    return is_standard and isinstance(value, Hashable) and kind.__eq__ is not object.__eq__ and not callable(value)


def yielded(result: Any) -> Any:
    """A generator as its first items, and any other result as it is. This runs the student's code: call it in `run`."""
    if not isinstance(result, Iterator):
        return result
    # A copy of each, since a generator may yield one list again and again, changing it in between.
    return Opaque("generator", [plain(item) for item in islice(result, _MOST_YIELDED)])


def incomparable(value: Any) -> Opaque | None:
    """A part of a plain value of which we know only the kind, such as a function."""
    if isinstance(value, Opaque):
        return value if value.contents is None else incomparable(value.contents)
    if isinstance(value, list | dict):
        return next(filter(None, map(incomparable, value.values() if isinstance(value, dict) else value)), None)
    return None


def same(got: Any, want: Any) -> bool:
    """Whether two plain values are equal, but for the rounding of floats."""
    if got == want:
        return True
    if isinstance(got, list) and isinstance(want, list) and not isinstance(want, _WasBoard):
        return len(got) == len(want) and all(map(same, got, want))
    if isinstance(got, dict) and isinstance(want, dict):
        return got.keys() == want.keys() and all(same(got[key], want[key]) for key in want)
    if isinstance(got, Opaque) and isinstance(want, Opaque):
        return got.kind == want.kind and same(got.contents, want.contents)
    if not (isinstance(got, int | float) and isinstance(want, int | float)):
        return False
    if isinstance(want, int):
        may_be_rounded = isinstance(got, float) and abs(want) <= _LARGEST_ROUNDED
        return may_be_rounded and math.isclose(got, want, rel_tol=1e-13, abs_tol=1e-9)
    if abs(got) > sys.float_info.max:  # A whole number that no float can hold.
        return False
    return math.isclose(got, want, abs_tol=1e-9) or (math.isnan(got) and math.isnan(want))


def first_difference(got: Sequence[Any], want: Sequence[Any]) -> int:
    """The first index at which two plain lists or two texts differ, or else the length of the shorter."""
    return next((n for n, pair in enumerate(zip(got, want)) if not same(*pair)), min(len(got), len(want)))


def copy_of(value: Any) -> Any:
    """A deep copy, made quickly where the value is a board."""
    if type(value) is list:
        return [item if type(item) is bool else copy_of(item) for item in value]
    return value if type(value) in (int, str) else deepcopy(value)


def is_table(value: Any) -> bool:
    """Whether a plain value is rows of equal length that hold only numbers, and is not a list of places."""
    if not (isinstance(value, list) and value and isinstance(value[0], list) and value[0]):
        return False
    if all(isinstance(row, _WasTuple) and is_place(tuple(row)) for row in value):
        return False
    return all(
        isinstance(row, list) and len(row) == len(value[0]) and all(isinstance(n, int | float) for n in row)
        for row in value
    )


def is_grid(value: Any) -> bool:
    """Whether a plain value is rows of equal length that hold only live and dead."""
    return is_table(value) and all(len(row) == row.count(0) + row.count(1) for row in value)


def is_place(value: Any) -> bool:
    """Whether a value is a (row, column) pair."""
    is_pair = isinstance(value, tuple) and len(value) == 2
    return is_pair and all(type(n) is int or isinstance(n, np.integer) for n in value)


def is_places(value: Any) -> bool:
    return isinstance(value, set) and all(map(is_place, value))


def printed_lines(text: str) -> list[str]:
    """Lines without the trailing spaces that nobody can see."""
    return [line.rstrip() for line in text.split("\n")]
