"""What the syntax tree says of one line: what is on it, which function it is in, and which lines it guards."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.source import line_numbers, tree_of


def nodes_on(line: Line) -> list[ast.AST]:
    """The statements and expressions that begin on a line, and their operators."""
    return _by_line(tree_of(line.file))[line.number]


@lru_cache(maxsize=16)
def _by_line(tree: ast.Module) -> dict[int, list[ast.AST]]:
    found: dict[int, list[ast.AST]] = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt | ast.expr):
            found[node.lineno] += [node, *(each for each in ast.iter_child_nodes(node) if not hasattr(each, "lineno"))]
    return found


def has(line: Line, kind: Any) -> bool:
    return any(isinstance(node, kind) for node in nodes_on(line))


def names_on(line: Line) -> set[str]:
    return {node.id for node in nodes_on(line) if isinstance(node, ast.Name)}


def function_at(line: Line) -> tuple[str, range]:
    """The innermost function or class that a line is in, and the numbers of its lines."""
    found = "your code", range(line.number, line.number + 1)
    for node in ast.walk(tree_of(line.file)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and line.number in line_numbers(node):
            found = node.name, line_numbers(node)
    return found


def function_lines(line: Line) -> list[Line]:
    """All the lines of its function."""
    return [Line(line.file, number) for number in function_at(line)[1]]


def body_of(line: Line) -> list[Line]:
    """The lines of the loop that begins on this one."""
    loops = [node for node in nodes_on(line) if isinstance(node, ast.For | ast.While)]
    return [Line(line.file, number) for loop in loops for number in line_numbers(loop)]


def guarded_by(test: Line) -> list[Line]:
    """The lines that the `if` on this line can keep from running. With no `if` there, none."""
    if not has(test, ast.If | ast.Compare):
        return []
    numbers = range(0)
    for node in ast.walk(tree_of(test.file)):
        if isinstance(node, ast.If) and node.lineno == test.number:
            jumps = isinstance(node.body[-1], ast.Continue | ast.Break | ast.Return)
            numbers = range(test.number, (function_at(test)[1] if jumps else line_numbers(node.body[-1])).stop)
        elif any(each.lineno == test.number for loop in getattr(node, "generators", []) for each in loop.ifs):
            numbers = line_numbers(node)
    return [Line(test.file, number) for number in numbers]


def lookups_on(line: Line) -> Iterator[tuple[ast.Subscript, ast.expr, ast.expr]]:
    """Each `board[row][column]` or `board[row, column]`, with its two indexes."""
    for node in nodes_on(line):
        match node:
            case ast.Subscript(ast.Subscript(_, row), column) | ast.Subscript(_, ast.Tuple([row, column])):
                yield node, row, column
