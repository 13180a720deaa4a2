"""Turn a notebook's functions, classes and values back into source text."""

import ast
import inspect
import linecache
import math
import sys
from typing import Any

import numpy as np

from lifekit_classroom.running.source import definition_of, statements, text_of


class CannotSave(Exception):
    """Why a program cannot be written down, as a sentence."""


def literal(name: str, value: Any, holders: tuple[Any, ...] = ()) -> str:
    """An expression that gives the value of this variable. For an array, it uses the name numpy."""
    if any(value is holder for holder in holders):
        raise CannotSave(f"{name} holds itself")

    def write(item: Any) -> str:
        return literal(name, item, (*holders, value))

    kind = type(value)
    if isinstance(value, np.generic):
        return write(value.item())
    if isinstance(value, np.ndarray):
        return f"numpy.array({write(value.tolist())}, {value.dtype.name!r})"
    if kind is float and not math.isfinite(value):
        return f'float("{value}")'
    if value is None or kind in (bool, int, float, str, bytes, range):
        return repr(value)
    if kind is dict:
        return "{" + ", ".join(f"{write(key)}: {write(item)}" for key, item in value.items()) + "}"
    if kind not in (list, tuple, set, frozenset):
        raise CannotSave(f"{name} holds a {kind.__name__} that a cell made. Make it inside a function")
    items = ", ".join(map(write, value))
    if kind is tuple:
        return f"({items},)" if len(value) == 1 else f"({items})"
    return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"


def definition(name: str, value: Any, names: dict[str, Any]) -> str:
    """The statement, with its decorators, that defined something in the notebook that has these names."""
    value = inspect.unwrap(value)
    if (found := definition_of(value)) and not getattr(value, "__closure__", None):
        return text_of(found[1], "".join(linecache.getlines(found[0])))
    # A lambda, or a class with no methods, is looked for by its name, in the latest cell first.
    for cell in reversed(names.get("In") or ["".join(linecache.getlines(file)) for file in list(linecache.cache)]):
        for node in reversed(statements(cell) if "lambda" in cell or value.__name__ in cell else []):
            match node:
                case ast.ClassDef(title) if inspect.isclass(value) and title == value.__name__:
                    return text_of(node, cell)
                case ast.Assign([ast.Name(title)], ast.Lambda()) if names.get(title) is value:
                    return text_of(node, cell)
    raise CannotSave(f"{name} was made by running other code. Write it with def or class, in a cell of its own")


def import_of(name: str, value: Any) -> str | None:
    """The statement that gives this name this value, if a module has it."""
    if name in ("stdin", "stdout", "stderr") and hasattr(value, "fileno"):
        return f"from sys import {name}"
    original = getattr(value, "__name__", "")
    alias = name if name == original else f"{original} as {name}"
    if inspect.ismodule(value):
        return f"import {alias}"
    # A method such as random.choice may name its module only through its object.
    home = getattr(value, "__module__", None) or type(getattr(value, "__self__", None)).__module__
    is_there = original and getattr(sys.modules.get(home), original, None) is value
    return f"from {home} import {alias}" if is_there else None


def is_stub(source: str) -> bool:
    """Whether the line that an exercise starts with is still there. After a return, it does no harm."""
    blocks = [node.body for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt) and hasattr(node, "body")]
    for block in blocks:
        for statement in block:
            match statement:
                case ast.Return():
                    break
                case ast.Raise(ast.Call(ast.Name("NotImplementedError"), [])):
                    return True
    return False
