"""See a value that is about to fill the memory, which a count of lines would notice too late."""

import ast
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import numpy as np

from lifekit_classroom.running.source import tree_of

MOST_ITEMS = 5_000_000
_LARGE = 1000  # A value with fewer items cannot fill the memory before we look again.
_ITEMS_PER_BIT = 8  # Multiplying long numbers is much slower than copying lists.
_SHRINKING = (ast.Mod, ast.BitAnd, ast.Div, ast.FloorDiv, ast.RShift)  # 2 ** (seed % 5) is small for any seed.


def _items_in_list(value: list[Any]) -> int:
    """An estimate, which takes every row to be as long as the last."""
    if value and type(value[-1]) in (list, str, tuple, set, dict, bytes):
        return len(value) * (len(value[-1]) or 1)
    return len(value)


_MEASURES: dict[type, Callable[[Any], int]] = {
    **dict.fromkeys([str, tuple, set, dict, bytes], len),
    int: int.bit_length,
    list: _items_in_list,
    np.ndarray: lambda array: array.size,
}


def large_values(frame: FrameType) -> list[tuple[str, Any, int]]:
    """The name, value and rough count of items of each large variable in reach of a frame."""
    local, shared = frame.f_locals, frame.f_globals
    variables = [*local.items()]
    for name in frame.f_code.co_names:
        if name in shared:
            variables.append((name, shared[name]))
    if "self" in local:
        variables += getattr(local["self"], "__dict__", {}).items()
    found = []
    for name, value in variables:
        measure = _MEASURES.get(type(value))
        if measure and (items := measure(value)) > _LARGE:
            found.append((name, value, items * _ITEMS_PER_BIT if type(value) is int else items))
    return found


@lru_cache(maxsize=1024)
def exponents(code: CodeType) -> dict[int, list[str]]:
    """For each line of a function that has a power or a shift, the variables in the exponent.

    `2 ** huge` is one step that never ends, so such a line has to be looked at before it runs.
    """
    lines = {line for _, _, line in code.co_lines()}
    return {line: names for line, names in _exponents_in(tree_of(code.co_filename)).items() if names and line in lines}


@lru_cache(maxsize=256)
def _exponents_in(tree: ast.Module) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(base, ast.Pow()) if ast.unparse(base) in ("-1", "0", "1"):
                pass  # Any power of these is small.
            case ast.BinOp(_, ast.Pow() | ast.LShift(), power) | ast.AugAssign(_, ast.Pow() | ast.LShift(), power):
                found.setdefault(node.lineno, []).extend(_variables_in(power))
    return found


def _variables_in(exponent: ast.expr) -> list[str]:
    """The variables that make an exponent huge if they are huge themselves."""
    if isinstance(exponent, ast.BinOp) and not isinstance(exponent.op, _SHRINKING):
        return _variables_in(exponent.left) + _variables_in(exponent.right)
    return [exponent.id] if isinstance(exponent, ast.Name) else []


def is_huge_exponent(frame: FrameType, name: str) -> bool:
    value = frame.f_locals.get(name, frame.f_globals.get(name))
    return isinstance(value, int) and value > MOST_ITEMS
