"""What is at hand in one function to make an edit from: its variables, its small expressions and its texts."""

import ast
from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np

from lifekit_classroom.feedback.edits import slots
from lifekit_classroom.feedback.slips import BOARD, KINDS, LIST, NUMBER, OTHER, TEXT, TRUTH
from lifekit_classroom.running.copies import Part
from lifekit_classroom.running.recording import Step
from lifekit_classroom.running.source import line_numbers

ANY = set(KINDS)
SMALL = 30  # Characters in an expression that could have been written by mistake for another.
# Limits on what is gathered, since each item makes more edits to try.
_MOST_STEPS, _MOST_PAIRS, _MOST_SYMBOLS, _LONGEST_WORD = 300, 4, 5, 3


class Scope:
    """`steps` say what kind of value each variable held, and so where it could fit. `printed` is the right output."""

    def __init__(self, part: Part, function: Any, steps: list[Step], printed: str) -> None:
        self.part, self.function, self.text = part, function, cache(ast.unparse)
        self.slots = list(slots(function))
        self.nodes = [slot.get() for _, slot in self.slots]
        self.names = {node.id for node in self.nodes if isinstance(node, ast.Name)}
        self.names |= {node.arg for node in self.nodes if isinstance(node, ast.arg)}
        lines = {part.line(node) for node in self.nodes if hasattr(node, "lineno")}
        own_steps = [step for step in steps if step.line in lines]
        # An edit to a statement that never ran could not mend the call.
        self.idle = self._outside({step.line.number for step in own_steps}) if steps else set()
        self.kinds: dict[str, set[str]] = defaultdict(set)
        for step in own_steps[-_MOST_STEPS:]:
            for name, value in step.variables.items():
                self.kinds[name] |= ANY if value.copy is None else {_kind_of(value.copy)}
        self.variables = self._variables()
        self.boards = [name for name in self.variables if BOARD in self.kinds[name]]
        # The expressions that stand together as a row and a column.
        self.pairs = list(dict.fromkeys(filter(None, map(self._row_and_column, self.nodes))))[:_MOST_PAIRS]
        self.cells = [f"{board}[{row}][{column}]" for board in self.boards for row, column in self.pairs]
        self.sizes = [f"len({board}{index})" for board in self.boards for index in ("", "[0]")]
        self.phrases = self._phrases()
        self.words = self._words(printed)

    def _outside(self, lines: set[int]) -> set[ast.AST]:
        """The nodes of the statements that have none of these lines."""
        nodes: set[ast.AST] = set()
        for node in self.nodes:
            if isinstance(node, ast.stmt) and lines.isdisjoint(line_numbers(node)):
                nodes.update(ast.walk(node))
        return nodes

    def _variables(self) -> list[str]:
        names = [node.arg for node in self.nodes if isinstance(node, ast.arg)] + list(self.kinds)
        for node in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.append(self.text(node))
        return [name for name in dict.fromkeys(names) if name != "self"]

    def _phrases(self) -> dict[str, set[str]]:
        """Small expressions, with their kinds: the sizes and cells of each board, and those in the function."""
        phrases = {size: {NUMBER} for size in self.sizes}
        phrases |= {cell: {TRUTH, NUMBER} for cell in self.cells}
        for node in self.nodes:
            if isinstance(node, ast.Subscript | ast.BinOp | ast.Call) and len(self.text(node)) < SMALL:
                phrases[self.text(node)] = self.kinds_of(node)
        return phrases

    def _words(self, printed: str) -> list[str]:
        """Short strings: those in the function, the symbols of a printed board, and the usual ones."""
        words = [node.value for node in self.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        if len(set(printed)) <= _MOST_SYMBOLS:
            words += sorted(set(printed))
        return [word for word in dict.fromkeys([*words, "*", "", " ", "\n"]) if len(word) <= _LONGEST_WORD]

    def _row_and_column(self, node: ast.AST) -> tuple[str, str] | None:
        match node:
            case ast.arguments(args=[_, ast.arg(row), ast.arg(column), *_]):
                return row, column
            case ast.For(ast.Name(row), body=[ast.For(ast.Name(column)), *_]):
                return row, column
            case ast.Subscript(ast.Subscript(slice=first), second) | ast.Tuple([ast.Name() as first, second]):
                return self.text(first), self.text(second)
        return None

    def fits(self, variable: str, kinds: set[str]) -> bool:
        """Whether a variable could stand where a value of these kinds does. A row and a board are often confused."""
        own = self.kinds[variable]
        return bool(kinds & (own or ANY)) or (kinds | own) <= {LIST, BOARD}

    def kinds_of(self, node: ast.AST) -> set[str]:
        """The kinds of value that an expression may have. Empty for one that is never put in another's place."""
        match node:
            case ast.Name() | ast.Attribute():
                return self.kinds[self.text(node)] or ANY
            case ast.Constant(value):
                return {_kind_of(value)}
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return {TRUTH}
            case ast.Call(ast.Name("len" | "int" | "sum" | "abs")) | ast.UnaryOp():
                return {NUMBER}
            case ast.Call(ast.Name("range" | "print" | "enumerate") | ast.Attribute(attr="append")):
                return set()
            case ast.BinOp(right=ast.List()):
                return {LIST, BOARD}
            case ast.BinOp(left):
                return self.kinds_of(left)
            case ast.List() | ast.ListComp() | ast.Tuple() | ast.Subscript(slice=ast.Slice()):
                return {LIST, BOARD}
            case ast.Subscript(container) if self.kinds_of(container) != ANY:
                return {LIST} if BOARD in self.kinds_of(container) else ANY - {LIST, BOARD}
        return ANY


def _kind_of(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return TRUTH
    if isinstance(value, list | tuple):
        return BOARD if value and isinstance(value[0], list) else LIST
    if isinstance(value, int | float | np.number):
        return NUMBER
    return TEXT if isinstance(value, str) else OTHER
