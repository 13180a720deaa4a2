"""Edits to one statement: moving it, removing it, adding one after it, or turning it into another."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from lifekit_classroom.feedback.edits import Edit, Slot, slots
from lifekit_classroom.feedback.rewrites import Rewrite, changed, is_call_of
from lifekit_classroom.feedback.scopes import Scope
from lifekit_classroom.feedback.slips import OPERATORS, corrections, others

_LOOPS = (ast.For, ast.While)


def statement_edits(scope: Scope) -> Iterator[Edit]:
    for block in _blocks(scope.function):
        body = block.get()
        for index, statement in enumerate(body):
            if not isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom):
                yield from _moves(block, body[:index], statement, body[index + 1 :])
                yield from _additions(scope, block, index)
                rewrites: list[Any] = [(1, "pass"), *corrections(statement), *_other_statements(scope, statement)]
                for cost, new, *kind in rewrites:
                    yield Edit(cost, statement, [(Slot(body, index), new)], *kind)
                if not hasattr(statement, "body"):
                    yield from _exchanges(scope, statement)


def _blocks(root: ast.AST) -> Iterator[Slot]:
    """Each list of statements in a tree."""
    for node in ast.walk(root):
        yield from (Slot(node, field) for field in ("body", "orelse") if isinstance(getattr(node, field, None), list))


def _moves(block: Slot, before: list[Any], statement: Any, after: list[Any]) -> Iterator[Edit]:
    """`before` and `after` are the other statements of the block."""
    if after and not isinstance(after[0], ast.Return):  # Exchange it with the next.
        yield Edit(1, statement, [(block, [*before, after[0], statement, *after[1:]])], "move")
    if isinstance(statement, ast.Assign):  # It may belong in a later loop, as a counter that must start again does.
        for loop in (node for later in after for node in ast.walk(later) if isinstance(node, _LOOPS)):
            yield Edit(0.5, statement, [(Slot(loop, "body"), [statement, *loop.body])], "move")
    if isinstance(statement, _LOOPS):
        yield from _out_of_a_loop(block, before, statement, after)
    if isinstance(statement, ast.If):
        yield from _other_ifs(block, before, statement, after)
    if isinstance(statement, (ast.If, *_LOOPS)):
        yield from _indentations(block, before, statement, after)


def _other_ifs(block: Slot, before: list[Any], statement: ast.If, after: list[Any]) -> Iterator[Edit]:
    """The body without its test, the next statement as an else, or while in place of if."""
    yield Edit(1.5, statement, [(block, [*before, *statement.body, *after])])
    if not statement.orelse:
        if after:
            yield Edit(1, after[0], [(Slot(statement, "orelse"), after[:1]), (block, [*before, statement, *after[1:]])])
        loop = ast.copy_location(ast.While(statement.test, statement.body, []), statement)
        yield Edit(1.5, statement, [(block, [*before, loop, *after])])


def _indentations(block: Slot, before: list[Any], statement: Any, after: list[Any]) -> Iterator[Edit]:
    """Indent the lines that follow a loop or an if, or dedent its last lines."""
    last = Slot(statement, "orelse" if statement.orelse else "body")
    inside = last.get()
    for count in range(1, len(after) + 1):
        changes = [(last, inside + after[:count]), (block, [*before, statement, *after[count:]])]
        yield Edit(0.5, after[0], changes, "indentation", after[1:count])
    for count in range(0 if statement.orelse else 1, len(inside)):
        kind = "indentation"
        if count == 0:  # This takes away an else, or turns an elif into an if.
            kind = ""
        elif isinstance(inside[count], ast.Return) and isinstance(statement, _LOOPS):
            kind = "early-return"
        changes = [(last, inside[:count]), (block, [*before, statement, *inside[count:], *after])]
        yield Edit(0.5, inside[count], changes, kind, inside[count + 1 :])


def _out_of_a_loop(block: Slot, before: list[Any], loop: Any, after: list[Any]) -> Iterator[Edit]:
    """Move an assignment ahead of the loop, or a return after it."""
    for inner in _blocks(loop):
        for statement in inner.get():
            without = inner, [each for each in inner.get() if each is not statement] or ast.parse("pass").body
            if isinstance(statement, ast.Assign):
                yield Edit(0.5, statement, [without, (block, [*before, statement, loop, *after])], "move")
            elif isinstance(statement, ast.Return):
                yield Edit(0.5, statement, [without, (block, [*before, loop, statement, *after])], "early-return")
    for node in ast.walk(loop):
        match node:  # An object that is made again in every pass, as in JavaRandom(seed).next_boolean().
            case ast.Attribute(ast.Call(ast.Name()) as call):
                once = ast.parse(f"once = {ast.unparse(call)}").body
                yield Edit(2, call, [(Slot(node, "value"), "once"), (block, [*before, *once, loop, *after])])
    if isinstance(loop, ast.For) and isinstance(other := loop.body[0], ast.For):  # Exchange two loops.
        pairs = [(a, b, field) for a, b in ((loop, other), (other, loop)) for field in ("target", "iter")]
        yield Edit(1, loop, [(Slot(a, field), getattr(b, field)) for a, b, field in pairs], "move")


def _other_statements(scope: Scope, statement: ast.stmt) -> Iterator[Rewrite]:
    match statement:
        case ast.AugAssign(op=op):
            for other in others(OPERATORS, type(op)):
                if other is not ast.Pow:  # The search can make ** safe, but not **=.
                    yield 0.5, changed(statement, op=other())
        case ast.Expr(value) if scope.kinds_of(value) and not isinstance(value, ast.Constant):
            starts = ["return", *(f"{name} =" for name in scope.variables)]
            yield from ((0.5, f"{start} {scope.text(value)}", "dropped-result") for start in starts)
        case ast.Return(ast.Call() as value):  # A method should often store what it returns.
            yield from ((1, f"{name} = {scope.text(value)}") for name in scope.variables if name.startswith("self."))


def _exchanges(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    """Two variables, or two sizes, may have changed places all through a statement."""
    places = defaultdict(list)
    for _, slot in slots(statement):
        if scope.text(slot.get()) in scope.variables or is_call_of(slot.get(), "len"):
            places[scope.text(slot.get())].append(slot)
    for a, b in combinations(places, 2):
        if scope.kinds_of(places[a][0].get()) == scope.kinds_of(places[b][0].get()):
            yield Edit(1, statement, [(slot, b) for slot in places[a]] + [(slot, a) for slot in places[b]])


def _additions(scope: Scope, block: Slot, index: int) -> Iterator[Edit]:
    """A missing line is often a return, a print, the step of a counter, or one that stands elsewhere too."""
    body, costs = block.get(), {}
    for node in scope.nodes:
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and body[index] not in scope.idle:
            costs[scope.text(node)] = 3
    if index == len(body) - 1:
        lines = ["print()"] if "print" in scope.names else []
        if isinstance(block.holder, ast.If):
            lines.append("break")
        if isinstance(block.holder, ast.While):
            lines += [f"{name} += 1" for name in scope.variables]
        if block.holder is scope.function and not isinstance(body[-1], ast.Return):
            lines += [f"return {value}" for value in [*scope.variables, False, True, 0, -1]]
        costs |= dict.fromkeys(lines, 1)
    last = max((node for node in ast.walk(body[index]) if isinstance(node, ast.stmt)), key=lambda node: node.lineno)
    for line, cost in costs.items():
        yield Edit(cost, last, [(block, [*body[: index + 1], *ast.parse(line).body, *body[index + 1 :]])], "insert")
