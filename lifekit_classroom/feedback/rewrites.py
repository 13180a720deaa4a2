"""Edits to one expression: another name, number or operator, a part less, or a part more."""

import ast
import builtins
import inspect
from collections.abc import Iterator
from copy import copy
from itertools import combinations
from typing import Any

from lifekit_classroom.feedback import slips
from lifekit_classroom.feedback.edits import Edit
from lifekit_classroom.feedback.scopes import ANY, SMALL, Scope

Rewrite = tuple[float, str] | tuple[float, str, str]  # An edit's cost, the new expression, and perhaps its kind.
_LONGEST_TEXT = 5  # Characters. A longer string is a message, and not a symbol or a separator.
_MOST_ITEMS = 7  # Arguments that are tried in other orders. Life's constructor takes seven.
_COMMONEST = 2  # How many of each kind's WRAPPINGS are common slips.


def expression_edits(scope: Scope) -> Iterator[Edit]:
    for parent, slot in scope.slots:
        node = slot.get()
        if not isinstance(node, ast.expr) or isinstance(parent, ast.JoinedStr):
            continue
        if isinstance(parent, ast.Call) and node is parent.func:
            owner, dot, name = scope.text(node).rpartition(".")
            found: list[Any] = [(1, owner + dot + other) for other in slips.others(slips.FUNCTIONS, name)]
        else:
            found = [*_other_names(scope, node), *_other_cells(scope, node), *_other_symbols(scope, node)]
            found += [*_other_groupings(scope, node), *slips.corrections(node), *_smaller(scope, node)]
            if not isinstance(parent, ast.Expr) and not _is_target(node):
                found += _larger(scope, node)
                if slot.key == "test" or node in getattr(parent, "ifs", []):
                    found += _one_more_test(scope, node)
        seen = {scope.text(node)}
        for cost, new, *kind in sorted(found, key=lambda rewrite: rewrite[0]):
            if new not in seen:
                seen.add(new)
                yield Edit(cost, node, [(slot, new)], *kind)


def _is_target(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def is_call_of(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called)):
            return called == name
    return False


def _other_names(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """A variable in place of another or of a small expression, or a call in place of a function's bare name."""
    old, kinds = scope.text(node), scope.kinds_of(node)
    if not isinstance(node, ast.Name | ast.Attribute):
        if kinds and len(old) < SMALL:
            yield from ((2, other) for other in scope.variables if scope.fits(other, kinds))
        return
    if old not in scope.variables:
        value = scope.part.uses.get(old, getattr(builtins, old, None))
        if callable(value) or isinstance(node, ast.Attribute):
            calls = [f"{board}, {row}, {column}" for board in scope.boards for row, column in scope.pairs]
            yield from ((0, f"{old}({arguments})", "not-called") for arguments in ["", *scope.boards, *calls])
        if callable(value) or inspect.ismodule(value) or old == "self":
            return
    if "self" in scope.names:
        yield 0, f"self.{old}"
    for other in scope.variables:
        if scope.fits(other, kinds):
            yield 1.5 if _is_target(node) else 0.5, other, "stray-name" if old in scope.part.uses else ""


def _other_cells(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """Another row and column in place of both, or an offset taken from them."""
    for row, column in scope.pairs:
        match node:
            case ast.Subscript(ast.Subscript(board, down), right):
                yield 1, f"{scope.text(board)}[{row}][{column}]"
                yield 2, f"{scope.text(board)}[{row} + {scope.text(down)}][{column} + {scope.text(right)}]"
            case ast.Call(args=[*rest, ast.Name(), ast.Name()]):
                yield 1, changed(node, args=[*rest, ast.Name(row), ast.Name(column)])


def _other_symbols(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """Another number, text or operator, or the same parts in another order."""
    match node:
        case ast.Constant(bool(value)):
            yield 0.5, str(not value)
        case ast.Constant(int(value)):
            yield from ((0.5, str(other)) for other in (value - 1, value + 1))
            if value == 1:  # As in taking 1 off a count, where the cell itself was meant.
                yield from ((1, f"{board}[{r}][{c}]") for board in scope.boards for r, c in scope.pairs[:1])
            yield from ((1.5, str(other)) for other in (0, 1, -1, 2, 3, value - 2, value + 2, -value, False))
        case ast.Constant(str(value)) if len(value) <= _LONGEST_TEXT:
            yield from ((1, repr(word)) for word in [*scope.words, value.strip(), value.swapcase()])
            yield from ((1.5, repr(other)) for other in (True, False, f"{value} ", f"/{value}"))
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from ((0.5, changed(node, op=other())) for other in slips.others(slips.OPERATORS, type(op)))
        case ast.Compare(ops=ops):
            for n, test in enumerate(ops):
                for other in slips.others(slips.OPERATORS, type(test)):
                    yield 0.5, changed(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
        case ast.Call(args=items) | ast.Tuple(elts=items) if len(items) <= _MOST_ITEMS:
            field = "args" if isinstance(node, ast.Call) else "elts"
            for a, b in combinations(range(len(items)), 2):
                exchanged = items.copy()
                exchanged[a], exchanged[b] = items[b], items[a]
                yield 0.5, changed(node, **{field: exchanged})
                yield 1, changed(node, **{field: [items[b], *items[:b], *items[b + 1 :]]})
            if is_call_of(node, "print"):
                yield from ((1, changed(node, keywords=[ast.keyword("end", ast.Constant(end))])) for end in ("", " "))


def _other_groupings(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    if isinstance(node, ast.BoolOp):
        symbol, other = (" | ", ast.And()) if isinstance(node.op, ast.Or) else (" & ", ast.Or())
        yield 1.5, symbol.join(f"({scope.text(each)})" for each in node.values)  # As arrays need.
        for n in range(len(node.values) - 1):  # `a and b and c` may have been meant as `a and (b or c)`.
            pair = ast.BoolOp(other, node.values[n : n + 2])
            yield 1, changed(node, values=[*node.values[:n], pair, *node.values[n + 2 :]])


def _smaller(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """One part of an expression in place of the whole."""
    if isinstance(node, ast.Compare):
        return
    for part in ast.iter_child_nodes(node):
        if isinstance(node, ast.Call) and isinstance(part, ast.Attribute):  # `text` for `text.strip()`.
            yield 1, scope.text(part.value)
        elif isinstance(part, ast.expr) and not isinstance(part, ast.Slice):
            yield 1, scope.text(part)


def _larger(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """Something around the expression, or another small expression in its place."""
    old, kinds = scope.text(node), scope.kinds_of(node)
    if isinstance(node, ast.Slice | ast.Starred):
        return
    if not isinstance(node, ast.Constant):
        for kind in sorted(kinds):
            for n, wrapping in enumerate(slips.WRAPPINGS[kind]):
                cost = 1 if n < _COMMONEST and kinds != ANY else 2
                yield cost, slips.filled(wrapping, {"A": f"({old})"})
    if is_call_of(node, "len"):  # One size in place of another.
        yield from ((1, phrase) for phrase in scope.sizes)
    for phrase, other_kinds in scope.phrases.items():
        if kinds & other_kinds and len(old) < SMALL:
            yield 3, phrase
    if isinstance(node, ast.Call | ast.BinOp) and slips.NUMBER in kinds:  # An index in place of its item.
        yield from ((2, f"{name}[{old}]") for name in scope.variables if scope.kinds[name] == {slips.LIST})
    if is_call_of(node, "sum"):  # The cell itself, in a count.
        yield from ((1, f"{old} {sign} {cell}") for cell in [*scope.cells, *scope.boards] for sign in "-+")


def _one_more_test(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """A flag, "not the cell itself", "not before the first row or column", or "the cell is alive"."""
    tests = [name for name in scope.variables if scope.kinds[name] == {slips.TRUTH}]
    tests += [f"({a}, {b}) != ({c}, {d})" for (a, b), (c, d) in combinations([*scope.pairs, ("0", "0")], 2)]
    for row, column in scope.pairs:
        tests += [f"{row} >= 0", f"{column} >= 0", f"{row} >= 0 and {column} >= 0"]
        tests += [f"{board}[{row}][{column}]" for board in scope.boards]
    old = scope.text(node)
    for test in tests:
        yield 1.5, f"({old}) and {test}"
        if "=" not in test:
            yield 2, f"({old}) and not ({test})"


def changed(node: ast.AST, **fields: Any) -> str:
    """The text of a node with some of its fields replaced."""
    new = copy(node)
    vars(new).update(fields)
    return ast.unparse(new)
