"""Say which values were involved in an error."""

import ast
from contextlib import suppress
from typing import Any

from lifekit.validation import brief
from lifekit_classroom.checking.values import is_grid, is_table, plain
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.messages import plural
from lifekit_classroom.running.recording import Variables

# An expression made of these alone can be worked out again, and nothing changes.
_HARMLESS = (ast.Name, ast.Constant, ast.Subscript, ast.Slice, ast.Tuple, ast.Load, ast.BinOp, ast.Add, ast.Sub)
_MOST_VALUES = 4  # Shown for one error.
_LONGEST_LIST = 4  # For a longer one, its length says more than its items.


def failing_expression(example: Example) -> ast.AST | None:
    """The part of the student's line that Python marks for an error."""
    frame = example.test.run.raised_in
    if frame is None or example.source is None:
        return None
    span = frame.lineno, frame.colno, frame.end_lineno, frame.end_colno
    nodes: Any = (node for part in example.source.parts if part.file == frame.filename for node in ast.walk(part.tree))
    placed = [node for node in nodes if isinstance(node, ast.expr | ast.stmt)]
    found = [node for node in placed if (node.lineno, node.col_offset, node.end_lineno, node.end_col_offset) == span]
    # For a value that cannot be looped over, Python marks the whole loop.
    return getattr(found[-1], "iter", found[-1]) if found else None


def value_at_error(example: Example, node: ast.AST) -> Any:
    """Raises LookupError if the value is not known."""
    return value_of(node, next(reversed(example.recording.errors.values()), {}))


def value_of(node: ast.AST, variables: Variables) -> Any:
    """Raises LookupError if the value is not known."""
    if all(isinstance(part, _HARMLESS) for part in ast.walk(node)):
        with suppress(Exception):
            return eval(ast.unparse(node), {"__builtins__": {}}, {name: each.copy for name, each in variables.items()})
    raise LookupError


def describe_error(example: Example) -> str:
    """The values involved, and a word on an error whose own message would send a beginner the wrong way."""
    message, note = str(example.test.run.error), ""
    if "Use a.any() or a.all()" in message:
        note = "Do not use any() or all() here. Arrays should be combined with `&` and `|`, not `and` and `or`."
    elif "takes 0 positional arguments but 1 was given" in message and example.task.use:
        note = "Every method should have `self` as its first parameter."
    return "" if isinstance(example.test.run.error, SystemExit) else f"{_values_involved(example)} {note}".strip()


def _values_involved(example: Example) -> str:
    failing = failing_expression(example)
    if failing is None or isinstance(failing, ast.Raise) or hasattr(failing, "body"):
        return ""
    names = [node for node in ast.walk(failing) if isinstance(node, ast.Name)]
    said = {}
    for node in [*ast.iter_child_nodes(failing), *names]:
        if isinstance(node, ast.Name | ast.Subscript | ast.BinOp):
            with suppress(LookupError):
                said[f"`{ast.unparse(node)}`"] = _in_words(example, plain(value_at_error(example, node)))
    facts = [f"{text} is {value}" for text, value in list(said.items())[:_MOST_VALUES]]
    return f"When the error is raised, {'; '.join(facts)}." if facts else ""


def _in_words(example: Example, value: Any) -> str:
    if is_table(value):
        return f"{'a board' if is_grid(value) else 'a list'} with {plural(len(value), 'row')} of {len(value[0])}"
    if isinstance(value, list) and example.board and example.board.form == "rows" and value in example.board.cells:
        return f"a whole row, {brief(value)}"
    if isinstance(value, list) and len(value) > _LONGEST_LIST:
        return f"a list of {len(value)} items"
    return f"the text {brief(value)}" if isinstance(value, str) else brief(value)
