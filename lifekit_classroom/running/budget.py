"""Count the lines that a student's code runs, and stop it when they are spent.

Lines, unlike seconds, come out the same on a busy machine. Python calls our hook before each one.
One endless call into C, such as sum(itertools.count()), runs no line and cannot be stopped.
"""

import dis
import sys
import threading
import time
from collections.abc import Callable
from enum import Enum
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any

from lifekit_classroom.running import growth
from lifekit_classroom.running.authors import Author, Line, author_of
from lifekit_classroom.running.stopping import Stop, frames_from_here, stop_at_next_line

LINES = 500_000
LINES_PER_CELL = 2_000
BACKSTOP = 120  # Seconds, for code that waits and waits. It gives no verdict.

# A call into these counts as a fixed number of lines, so that a slow first import does not change the count.
_CALL_COSTS = {Author.CHECKER: 10, Author.LIBRARY: 40, Author.KIT: 200}
_STRIDE = 16  # Lines between two looks at the variables.
_ITEMS_PER_LINE = 100  # Copying this many items counts as a line.
_ITEMS_PER_CELL = 100  # A larger board may have larger variables.
_LAST_PART = 0.9  # From this share of the budget on, we note which lines are running.
_SPARE_DEPTH = 60  # Calls that our hook and an observer may need, on top of the student's.
# `while True: pass` is one instruction that jumps to itself, which Python 3.11 does not report as a line.
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])

Observer = Callable[[FrameType, str, Any], None]
_thread = threading.local()


class Halt(Enum):
    """Why we stopped a call, as the end of a sentence that begins "Your code"."""

    ENDLESS = "does not end within its limit of {lines:,} steps"
    GROWS = "makes {name} grow until it has to be stopped"
    POWER = "is about to make a number with millions of digits, since {name} has grown so large"
    DEEP = "calls itself until it has to be stopped"
    ASKS = "calls input() and waits for typing that will not come"
    CHECKS = "calls {name}() itself; that belongs outside, in a cell of its own"
    EFFECT = "tries to {name}"
    WAITS = f"is still running after {BACKSTOP} seconds, so it is left without a verdict"
    INTERRUPTED = "is interrupted"


def current() -> "Budget | None":
    """The budget of the call that this thread is in."""
    return getattr(_thread, "budget", None)


class Budget:
    """The trace hooks for one call, and what they saw."""

    def __init__(self, lines: int, cells: int = 0, observer: Observer | None = None) -> None:
        self.lines, self.observer = lines + LINES_PER_CELL * cells, observer
        self.most_items = growth.MOST_ITEMS + _ITEMS_PER_CELL * cells
        self.halt: Halt | None = None
        self.culprit = ""  # What fills in {name} in the halt's message.
        self.where: list[Line] = []  # The lines that were running over and over, or the one that we stopped at.
        self.printed = 0  # Characters so far.
        self.called: set[CodeType] = set()  # The functions that ran, except those that the kit called for itself.
        self.spent = 0  # Lines so far.
        self._stride = self._next_check = _STRIDE  # The limits are checked only once in so many lines.
        self._hooks: dict[int, Any] = {}  # For each of the student's functions, by the id of its code.
        self._large: dict[str, tuple[Any, int]] = {}  # Each large variable and its size, at the last look.
        self._lines_run: dict[FrameType, set[Line]] = {}  # In the last part of the budget only.
        self._deadline = time.monotonic() + BACKSTOP

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        outer, outer_hook = current(), sys.gettrace()
        try:
            _thread.budget = self
            sys.settrace(self._on_call)
            return function(*args)
        finally:
            # In this order, because a debugger warns of settrace on stderr, which is muted only during a call.
            sys.settrace(outer_hook)
            _thread.budget = outer
            self._hooks, self._large, self._lines_run = {}, {}, {}

    def place(self) -> list[Line]:
        """The student's line that is running now, if there is one."""
        return [Line.of(frame) for frame in _students_frames()[:1]]

    def stop(self, halt: Halt, culprit: str = "", where: list[Line] | None = None) -> Stop:
        """Note why the call ends, and give the exception that ends it."""
        if self.halt is None or halt is Halt.INTERRUPTED:
            self.halt, self.culprit = halt, culprit
            self.where = where or self.place()
        self._next_check = 0
        stop_at_next_line(frame for frame in _frames() if frame.f_trace)
        return Stop()

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Give the hook for the lines of a function that starts, or charge a fixed cost for the whole call."""
        code = frame.f_code
        if hook := self._hooks.get(id(code)):
            return hook[0]
        author = author_of(code.co_filename)
        caller = author_of(frame.f_back.f_code.co_filename) if frame.f_back else Author.LIBRARY
        if code.co_filename == "<string>" and caller is Author.KIT:
            return None  # A method that Python wrote for one of the kit's own dataclasses or named tuples.
        if author is Author.STUDENT:
            self.called.add(code)
            hook = self._on_line_closely if self.observer or growth.exponents(code) else self._on_line
            if sys.version_info < (3, 12) and _SPIN in code.co_code:
                frame.f_trace_opcodes = True
            else:
                self._hooks[id(code)] = hook, code  # Holding the code keeps its id from being used again.
            return hook
        if author in (Author.KIT, Author.LESSON) and caller not in (Author.KIT, Author.LESSON):
            self.called.add(code)
        if author is Author.LESSON:
            return self._on_line_closely if self.observer else self._on_line
        if caller is Author.STUDENT:
            self.spent += _CALL_COSTS[author]
        return None

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.spent += 1
        if self.spent >= self._next_check and event in ("line", "opcode"):
            self._check_limits(frame)
        return frame.f_trace

    def _on_line_closely(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line":
            for name in growth.exponents(frame.f_code).get(frame.f_lineno, ()):
                if growth.is_huge_exponent(frame, name):
                    raise self.stop(Halt.POWER, name)
        if self.observer and not self.halt:
            self.observer(frame, event, arg)
        return self._on_line(frame, event, arg)

    def _check_limits(self, frame: FrameType) -> None:
        if self.halt:
            raise self.stop(self.halt)
        stride = _STRIDE
        for name, value, items in growth.large_values(frame):
            if items > self.most_items:
                raise self.stop(Halt.GROWS, name)
            before, had = self._large.get(name, (None, 0))
            if items >= 2 * had:
                stride = 2  # What doubles at every line would fill the memory within a stride.
            if items > had > 0 and value is not before:  # It grows by being copied, as in row = row + [1].
                self.spent += self._stride * items // _ITEMS_PER_LINE
            self._large[name] = value, items
        if self.spent > _LAST_PART * self.lines:
            self._find_the_loop(frame)
            stride = 1
        if self.spent > _SPARE_DEPTH and _is_too_deep():
            raise self.stop(Halt.DEEP)
        if time.monotonic() > self._deadline:
            raise self.stop(Halt.WAITS)
        self._stride, self._next_check = stride, self.spent + stride

    def _find_the_loop(self, frame: FrameType) -> None:
        """Near the end, note which lines each unfinished call runs. The innermost that never returns is stuck."""
        self._lines_run = self._lines_run or {each: {Line.of(each)} for each in _students_frames()}
        if frame in self._lines_run:
            self._lines_run[frame].add(Line.of(frame))
        if self.spent > self.lines:
            stuck = next((self._lines_run[each] for each in _students_frames() if each in self._lines_run), set())
            raise self.stop(Halt.ENDLESS, where=sorted(stuck))


def _frames() -> list[FrameType]:
    """The frames of the call that this thread is in, innermost first."""
    return list(takewhile(lambda frame: frame.f_code is not Budget.call.__code__, frames_from_here()))


def _students_frames() -> list[FrameType]:
    return [frame for frame in _frames() if author_of(frame.f_code.co_filename) is Author.STUDENT]


def _is_too_deep() -> bool:
    """Whether Python is near its own limit, at which our hook would be the first to fail."""
    # In JupyterLite, a cell still fails at Python's usual depth after the kernel has raised the limit.
    limit = min(sys.getrecursionlimit(), 1000) if sys.platform == "emscripten" else sys.getrecursionlimit()
    try:
        return bool(sys._getframe(limit - _SPARE_DEPTH))
    except ValueError:
        return False
