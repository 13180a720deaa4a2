"""Find the faulty line by finding one small edit that makes the answer right on every input.

An edit that only helps counts for nothing, since it is too often on a correct line. Where several edits would do, the
one that leaves the most usual code wins. The search is limited by steps and not by time, so it finds the same on any
machine. Edited copies run under the guard, and cannot change anything outside themselves.
"""

import ast
import inspect
import pickle
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from math import inf
from types import CodeType
from typing import Any

from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import count_cells
from lifekit_classroom.checking.verdicts import Verdict, audit
from lifekit_classroom.feedback.edits import Edit, repeated
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.idioms import odd_nodes, unused_variables
from lifekit_classroom.feedback.moves import statement_edits
from lifekit_classroom.feedback.rewrites import expression_edits
from lifekit_classroom.feedback.scopes import Scope
from lifekit_classroom.running import run
from lifekit_classroom.running.copies import Part, Source
from lifekit_classroom.running.guard import guarded
from lifekit_classroom.running.recording import Step
from lifekit_classroom.running.source import global_names

_STEPS, _BRIEF_STEPS = 650_000, 300_000  # For the whole search: about half a second, or a quarter.
_CALL_COST, _NODE_COST = 120, 2  # What it costs, in steps, to start a call and to compile one node.
_AUDIT_COST, _CLASS_AUDIT_COST = 1_000, 20_000
_QUICK_TESTS = 3  # Every edit is tried on this many inputs, and on the rest only if it is the best so far.
# Many edits make a loop endless, so an edited copy gets only so many times the steps that a right answer needs.
_QUICK_FACTOR, _COPY_FACTOR, _FULL_FACTOR = 4, 12, 100
_POWERS = (ast.Pow, ast.LShift, ast.BitXor)  # An edit may turn ^ into **.
_MOST_BITS = 100_000  # In the result of ** or <<.
_UNUSED_VARIABLE_COST = 3  # It counts against an edit as much as the highest cost does.
# Caps on an edit's bonus for making the code more usual. A deletion always earns some, so its cap is lower.
_MOST_GAIN, _MOST_GAIN_BY_CUTTING = 1, 0.4


def find_repair(
    verdict: Verdict, example: Example | None, source: Source, verified: set[str], is_brief: bool
) -> tuple[Part, Edit] | None:
    """Functions named in `verified` are known to be right. With `is_brief`, the search gives up sooner."""
    search = _Search(verdict, source, verified, _BRIEF_STEPS if is_brief else _STEPS)
    if not search.reproduces_the_fault():
        return None
    steps = (example or Example(verdict.task, verdict.tests[0], source)).recording.steps
    printed = "".join(verdict.tests[0].want) if verdict.task.prints else ""
    parts = [part for part in _suspects(source, verdict.functions_called - verified) if part.name not in verified]
    edits = [(part, edit) for part in parts for edit in _edits(part, steps, printed, skip_idle=bool(example))]
    edits.sort(key=lambda pair: pair[1].cost)
    best, best_score = None, inf
    for part, edit in edits:
        if search.steps < 0 or edit.cost - _MOST_GAIN >= best_score:  # The rest could hardly do better.
            break
        score = search.score(part, edit)
        if score < best_score and search.mends(part, edit):
            best, best_score = (part, edit), score
    return best


def _edits(part: Part, steps: list[Step], printed: str, skip_idle: bool) -> Iterator[Edit]:
    functions: list[ast.AST] = []
    if not part.name:  # The top level of a program is edited as if it were one function.
        functions.append(part.tree)
    else:
        for node in part.tree.body:
            functions += node.body if isinstance(node, ast.ClassDef) else [node]
    for function in functions:
        scope = Scope(part, function, steps, printed)
        edits = list(expression_edits(scope))
        yield from (edit for edit in edits if not (skip_idle and edit.node in scope.idle))
        yield from statement_edits(scope)
        yield from repeated(edits)


def _suspects(source: Source, unverified: set[str]) -> list[Part]:
    """The answer, and then the helpers that it reaches through unverified ones alone."""
    found = [part for part in source.parts if part is source.parts[-1] or not part.name]
    for part in found:
        uses = global_names(part.tree).read & unverified
        found += [each for each in source.parts if each.name in uses and each not in found]
    return found


def _memoized_parts(source: Source) -> dict[Part, CodeType]:
    """The functions that use nothing from outside but modules and each other, compiled to memoize their results."""
    codes = {}
    impure = {"input", "print", "sys", *(part.name for part in source.parts)}
    for part in source.parts:
        is_function = isinstance(part.tree.body[0], ast.FunctionDef)
        uses_no_data = all(callable(each) or inspect.ismodule(each) for each in part.uses.values())
        if is_function and uses_no_data and not impure & global_names(part.tree).read:
            impure.discard(part.name)
            wrapping = ast.parse(f"{part.name} = _memoize_({part.name})").body
            codes[part] = part.compile(ast.Module(part.tree.body + wrapping, []))
    return codes


class _Search:
    """Tries edited copies of an answer, and keeps count of the steps that are left."""

    def __init__(self, verdict: Verdict, source: Source, verified: set[str], steps: int) -> None:
        self.task, self.source, self.steps = verdict.task, source, steps
        # If every result is right, the fault is the first that the audit found. An edit may leave the others.
        self.only_audit_fails = all(each.passed for each in verdict.tests)
        tolerated = verdict.audited[1:] if self.only_audit_fails else verdict.audited
        self.tolerated = {cause.mistake for cause in tolerated}
        self.verified, self.memoized_parts = verified, _memoized_parts(source)
        self.results: dict[bytes, bytes] = {}  # Of memoized calls. Pickled, so that each caller gets a new copy.
        self.codes: dict[Part, CodeType] = {}  # What the next copy is built from.
        self.sizes = {part: len(list(ast.walk(part.tree))) for part in source.parts}
        self.with_powers = {part for part in source.parts if any(isinstance(n, _POWERS) for n in ast.walk(part.tree))}
        self.spent = {id(each.args): each.run.budget.spent for each in verdict.tests if not each.run.halt}
        passed = {id(each.args) for each in verdict.tests if each.passed}
        # A small input that fails rules out the most edits at the least cost.
        self.runs = sorted(self.task.reference_runs, key=lambda each: self.spent.get(id(each.args), 0))
        self.runs.sort(key=lambda each: (id(each.args) in passed, self._cells(each)))
        if self.only_audit_fails:  # Large inputs rule out more edits, before the audit, which costs more still.
            self.runs.reverse()

    def _cells(self, reference: TestRun) -> int:
        rows, columns = self.task.shape(reference.args)
        return max(rows * columns, count_cells(reference.args))

    def reproduces_the_fault(self) -> bool:
        """Whether an unedited copy fails too. It may not, if the answer depends on what its earlier calls left."""
        if self._passes(self.runs[:], _COPY_FACTOR, first=0):
            return self.only_audit_fails and not self._passes_audit()
        return not self.only_audit_fails

    def score(self, part: Part, edit: Edit) -> float:
        """Lower for a likelier edit, and infinite if it fails on one of the first few inputs."""
        with edit.made():
            compiles = self._compile(part, self._unaffected_by(part))
            if not (compiles and self._passes(self.runs[:_QUICK_TESTS], _QUICK_FACTOR)):
                return inf
            if self.only_audit_fails and not self._passes_audit():
                return inf
            odd, unused = odd_nodes(part.tree), unused_variables(part.tree)
            is_shorter = len(list(ast.walk(part.tree))) < self.sizes[part]
        gain = min(odd_nodes(part.tree) - odd, _MOST_GAIN_BY_CUTTING if is_shorter else _MOST_GAIN)
        return edit.cost - gain + _UNUSED_VARIABLE_COST * (unused - unused_variables(part.tree))

    def _unaffected_by(self, edited: Part) -> dict[Part, CodeType]:
        """Helpers come before what calls them, so no earlier part's results depend on the edit."""
        earlier = self.source.parts[: self.source.parts.index(edited)]
        return {part: code for part, code in self.memoized_parts.items() if part in earlier}

    def mends(self, part: Part, edit: Edit) -> bool:
        with edit.made():
            return self._compile(part, {}) and self._passes(self.runs[:], _FULL_FACTOR) and self._passes_audit()

    def _is_right(self, reference: TestRun, factor: int) -> bool:
        # Generous for a first-term answer: 300 steps, 100 more for each cell, and 20 for each printed character.
        estimate = 300 + 100 * self._cells(reference) + 20 * reference.run.budget.printed
        # An input that the answer was not tried on may take as long as the longest that it was.
        spent = self.spent.get(id(reference.args), max(self.spent.values(), default=0))
        needed = max(estimate, spent, reference.run.budget.spent)
        test = self.task.test(self._copy, reference, lines=factor * needed, cells=0, guard=True)
        self.steps -= _CALL_COST + test.run.budget.spent
        return test.passed

    def _compile(self, part: Part, others: dict[Part, CodeType]) -> bool:
        self.steps -= _NODE_COST * self.sizes[part]
        try:
            tree = _SafePowers().visit(deepcopy(part.tree)) if part in self.with_powers else part.tree
            self.codes = others | {part: part.compile(tree)}
        except (SyntaxError, ValueError, TypeError):
            return False
        return True

    def _copy(self, *arguments: Any) -> Any:
        return self.source.build(self.codes, self._memoize, _memoize_=self._memoize, _power_=_power)(*arguments)

    def _passes(self, runs: list[TestRun], factor: int, first: int = 1) -> bool:
        """An input that rules out one edit is likely to rule out the next, so it moves up to position `first`."""
        for position, reference in enumerate(runs):
            if not self._is_right(reference, factor):
                self.runs.insert(min(first, position), self.runs.pop(position))
                return False
        return True

    def _passes_audit(self) -> bool:
        self.steps -= _CLASS_AUDIT_COST if self.task.use else _AUDIT_COST
        copy = run(partial(self.source.build, _power_=_power), self.codes, guard=True).value
        with guarded():
            found = {cause.mistake for cause in audit(self.task, copy)}
        return found <= self.tolerated

    def _memoize(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Edited copies call their helpers with the same arguments again and again."""

        def call(*arguments: Any, **options: Any) -> Any:
            is_unverified = function.__module__ == "__main__" and function.__name__ not in self.verified
            if is_unverified and not all(isinstance(each, int | str) for each in arguments):  # It may change them.
                return function(*arguments, **options)
            key = pickle.dumps((function.__module__, function.__name__, arguments, options))
            if key in self.results:
                return pickle.loads(self.results[key])
            result = function(*arguments, **options)
            if result is not None:  # A helper that returns nothing is called for its effect.
                self.results[key] = pickle.dumps(result)
            return result

        return call


class _SafePowers(ast.NodeTransformer):
    """`2 ** huge` is a single step that never ends, so an edited copy calls `_power` instead.

    The budget foresees only an exponent that is a variable, and an edit may make one of any expression.
    """

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow | ast.LShift):
            return node
        arguments = [node.left, node.right, ast.Constant(isinstance(node.op, ast.LShift))]
        call = ast.copy_location(ast.Call(ast.Name("_power_", ast.Load()), arguments, []), node)
        return ast.fix_missing_locations(call)


def _power(base: Any, exponent: Any, is_shift: bool) -> Any:
    if isinstance(base, int) and exponent * (1 if is_shift else base.bit_length()) > _MOST_BITS:
        raise OverflowError
    return base << exponent if is_shift else base**exponent
