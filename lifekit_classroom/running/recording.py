"""Record one call: each line that runs, each pass of a loop, and each cell of the board that is read."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.budget import Halt, current
from lifekit_classroom.running.copies import Part, Source
from lifekit_classroom.running.tracking import CellTracker, Place

MOST_STEPS = 5_000  # A call that runs more lines than this is stopped.
_CONTAINERS = (list, set, dict, np.ndarray)
_MOST_ITEMS = 1_000  # A longer list is not copied at every step.


class Value(NamedTuple):
    """An object, and a copy of it as it was at one moment."""

    object: Any
    copy: Any


Variables = dict[str, Value]


class Step(NamedTuple):
    """How things stand after one of the student's lines has run."""

    line: Line
    variables: Variables
    argument: Any  # A copy of the first argument of the whole call.
    printed: int  # Characters so far.
    returned: tuple[str, Value] | None  # If the line ends a function: its name, and its result.


class Read(NamedTuple):
    """One use of square brackets. With no places, it got an empty slice, or a number from an unknown list."""

    step: int
    line: Line
    places: list[Place]
    negative: bool  # An index below 0 led there.
    value: Any

    @property
    def is_empty(self) -> bool:
        value = self.value
        return value.size == 0 if isinstance(value, np.ndarray | np.generic) else value in ([], ())


class Loop(NamedTuple):
    line: Line
    targets: tuple[str, ...]  # The variables that it sets.
    is_comprehension: bool


@dataclass
class LoopPass:
    """One time around a loop."""

    loops: tuple[Loop, ...]  # Those that are running, from the outermost to its own.
    steps: range  # Up to MOST_STEPS, if the call was stopped in it.
    reads: list[Read]
    counters: Variables  # The variables that say which pass this is.
    variables: Variables  # As they are at its end.

    @property
    def loop(self) -> Loop:
        return self.loops[-1]


class Recording:
    """Call what `watched` gives under `run`, with `observe` as the observer. Reads are noted if there is a board."""

    def __init__(self, board: list[list[bool]] | None = None) -> None:
        self.steps: list[Step] = []
        self.reads: list[Read] = []
        self.passes: list[LoopPass] = []  # In the order in which they begin.
        self.errors: dict[BaseException, Variables] = {}  # The variables where each first reached the student's code.
        self.arguments: tuple[Any, ...] = ()
        self.sees_all_reads = True  # False once code runs that was not instrumented.
        self._tracker = CellTracker(board) if board else None
        self._running: tuple[FrameType, Line] | None = None  # The line whose step has yet to end.
        self._copies: dict[int, Value] = {}  # The latest of each list, by its id.
        self._open: list[Loop] = []  # The loops that are running.
        self._loops: list[Loop] = []

    def steps_of(self, one: LoopPass) -> list[Step]:
        return self.steps[one.steps.start : one.steps.stop]

    def inside(self, outer: LoopPass) -> list[LoopPass]:
        return [each for each in self.passes if len(each.loops) > len(outer.loops) and each.steps.start in outer.steps]

    def watched(self, source: Source) -> Any:
        """A copy of the answer that reports to this recording."""
        codes = {
            part: part.compile(_Instrumenter(part, self._loops).visit(deepcopy(part.tree))) for part in source.parts
        }
        return source.build(codes, self._lend, _recording_=self)

    def _lend(self, function: Any) -> Any:
        """A helper from the lessons is watched too, if its reads of the board matter."""
        return self.watched(Source(function)) if self._tracker else function

    def observe(self, frame: FrameType, event: str, arg: Any) -> None:
        line = Line.of(frame)
        if not _is_watched(frame):  # Python writes some methods itself, and names them <string>.
            self.sees_all_reads &= line.file == "<string>"
        elif not line.is_students:
            return
        elif event == "exception":
            self.errors.setdefault(arg[1], self._variables(frame))
        elif event == "line":
            self._end_step(None)
            self._running = frame, line
        elif event == "return":
            self._end_step((frame.f_code.co_name, self._value(arg)))
            caller = frame.f_back  # The rest of the student's line that made the call is the next step.
            while caller and _is_watched(caller) and not Line.of(caller).is_students:
                caller = caller.f_back
            self._running = (caller, Line.of(caller)) if caller and _is_watched(caller) else None

    def _end_step(self, returned: tuple[str, Value] | None) -> None:
        budget = current()
        if self._running is None or budget is None:
            return
        frame, line = self._running
        argument = self._value(self.arguments[0]).copy if self.arguments else None
        self.steps.append(Step(line, self._variables(frame), argument, budget.printed, returned))
        if len(self.steps) >= MOST_STEPS:
            raise budget.stop(Halt.ENDLESS)

    def _variables(self, frame: FrameType) -> Variables:
        """A comprehension also sees its function's variables, and an object's attributes count as variables."""
        is_comprehension = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
        outer = frame.f_back if is_comprehension and frame.f_back and Line.of(frame.f_back).is_students else None
        found = self._variables(outer) if outer else {}
        for name, value in frame.f_locals.items():
            if name == "self" and hasattr(value, "__dict__"):
                found |= {f"self.{attribute}": self._value(each) for attribute, each in vars(value).items()}
            elif name.isidentifier() and not name.startswith("_") and not isinstance(value, ModuleType):
                found[name] = self._value(value)
        return found

    def _value(self, value: Any) -> Value:
        """Most lists do not change from one step to the next, and those keep the copy that they have."""
        if not isinstance(value, _CONTAINERS) or getattr(value, "ndim", 1) == 0 or len(value) > _MOST_ITEMS:
            return Value(value, value)
        now = value.tolist() if isinstance(value, np.ndarray) else value
        with suppress(KeyError, ValueError, RecursionError):  # It is new, or has arrays or itself among its items.
            if self._copies[id(value)].copy == now:
                return self._copies[id(value)]
        self._copies[id(value)] = Value(value, _copy(now))
        return self._copies[id(value)]

    # The instrumented code calls the rest.

    def read(self, container: Any, index: Any) -> Any:
        """`board[r]` becomes `_recording_.read(board, r)`."""
        value = container[index]
        if self._tracker is None or self._running is None:
            return value
        if self._tracker.follows(container):
            places, negative = self._tracker.reach(container, index, value)
            read = Read(len(self.steps), self._running[1], places, negative, value)
            if read.places or read.is_empty:
                self.reads.append(read)
        elif isinstance(container, _CONTAINERS) and len(container) > 2 and isinstance(value, int | np.generic):
            # This may be the board in a form that we do not follow. A pair is more likely a row and a column.
            self.reads.append(Read(len(self.steps), self._running[1], [], False, value))
        return value

    def each(self, items: Iterable[Any], number: int) -> Iterator[Any]:
        """`for r in rows` becomes `for r in _recording_.each(rows, ...)`."""
        iterator = iter(items)  # At once, so that an error is raised where it would have been.

        def passes() -> Iterator[Any]:
            frame = sys._getframe(1)  # The frame with the loop, which asks for each item.
            for item in iterator:
                with self.one_pass(number, frame):
                    yield item

        return passes()

    @contextmanager
    def one_pass(self, number: int, frame: FrameType | None = None) -> Iterator[None]:
        """The body of a while loop is put in `with _recording_.one_pass(...)`."""
        frame = frame or sys._getframe(2)  # Frame 1 is contextlib's, and frame 2 has the loop.
        loop = self._loops[number]
        first_step, first_read, before = len(self.steps), len(self.reads), self._variables(frame)
        this = LoopPass((*self._open, loop), range(first_step, MOST_STEPS), [], before, before)
        if loop.line.is_students:
            self.passes.append(this)
        self._open.append(loop)
        try:
            yield
        finally:
            self._open.remove(loop)
            if (budget := current()) and not budget.halt:
                this.steps, this.reads = range(first_step, len(self.steps)), self.reads[first_read:]
                this.variables = self._variables(frame)
                this.counters = before | {name: this.variables[name] for name in loop.targets if name in this.variables}


def _is_watched(frame: FrameType) -> bool:
    return "_recording_" in frame.f_globals


def _copy(value: Any, depth: int = 0) -> Any:
    """Three levels hold a list of boards."""
    if isinstance(value, list) and depth < 3:
        return [item if type(item) is bool else _copy(item, depth + 1) for item in value]
    return value.copy() if isinstance(value, _CONTAINERS) else value


class _Instrumenter(ast.NodeTransformer):
    """Adds the calls to `_recording_`."""

    def __init__(self, part: Part, loops: list[Loop]) -> None:
        self.part, self.loops = part, loops

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Subscript(container, index, ast.Load()):
                return _call("read", node, [container, index])
            case ast.For(target=target, iter=items) | ast.comprehension(target=target, iter=items):
                targets = tuple(name.id for name in ast.walk(target) if isinstance(name, ast.Name))
                self.loops.append(Loop(self.part.line(items), targets, isinstance(node, ast.comprehension)))
                node.iter = _call("each", items, [items], len(self.loops) - 1)
            case ast.While(test=test, body=body):
                self.loops.append(Loop(self.part.line(test), (), False))
                one_pass = ast.withitem(_call("one_pass", test, [], len(self.loops) - 1))
                node.body = [ast.copy_location(ast.With([one_pass], body), test)]
        return node


def _call(method: str, place: ast.expr, arguments: list[ast.expr], *constants: Any) -> ast.expr:
    """The call `_recording_.method(*arguments, *constants)`, on the same line as `place`."""
    call: Any = ast.parse(f"_recording_.{method}({', '.join(map(repr, constants))})", mode="eval").body
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return ast.copy_location(ast.Call(call.func, [*arguments, *call.args], []), place)
