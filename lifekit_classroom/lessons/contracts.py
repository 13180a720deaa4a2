"""Hold a Life class to its contract: it refuses illegal values, says which, and returns a copy of its world.

The lesson checks all of it at once, with `audit`. The assignment marks each aspect by itself.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from lifekit.rule import BOUND_NAMES, BOUND_RANGE
from lifekit_classroom.checking.declaring import STOCK
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import Task
from lifekit_classroom.checking.values import Args, is_grid, plain
from lifekit_classroom.running import Run, run
from lifekit_classroom.running.authors import Line

_LEGAL = {"seed": 7, "rows": 6, "columns": 8, "birth_low": 4, "birth_high": 6, "live_low": 3, "live_high": 5}


def audit(answer: Any) -> list[Cause]:
    if run(answer, *_LEGAL.values()).trouble:
        return []
    return _audit_validation(answer) + _audit_messages(answer) + _audit_copy(answer)


def _illegal_calls(answer: Any) -> Iterator[tuple[str, int, Run]]:
    """Call the constructor with one illegal value at a time. Only the seed has none."""
    low, high = BOUND_RANGE
    for name in list(_LEGAL)[1:]:
        # -37 and 42 will not be in a message by chance, as 0 and 10 may be.
        for value in (low - 1, high + 1, -37, 42) if name in BOUND_NAMES else (0, -37):
            result = run(answer, *(_LEGAL | {name: value}).values())
            yield name, value, result
            if result.endless:
                return


def _audit_validation(answer: Any) -> list[Cause]:
    causes = []
    for name, value, result in _illegal_calls(answer):
        if not isinstance(result.error, ValueError):
            seen = f"With {name}={value}, yours {result.trouble or 'makes an object'}."
            causes.append(Cause("missing-validation", seen))
            break
    for first, second in (BOUND_NAMES[:2], BOUND_NAMES[2:]):
        result = run(answer, *(_LEGAL | {first: 6, second: 2}).values())
        if isinstance(result.error, ValueError):
            seen = f"Your constructor refuses {first}=6, {second}=2."
            return [*causes, Cause("rejects-empty-range", seen, result.error_lines, "raises the error")]
    return causes


def refused_inputs(answer: Any) -> Iterator[Args]:
    """Those of the class's legal inputs for which the constructor raises ValueError."""
    life = STOCK["Life"]
    assert isinstance(life, Task)
    for args in life.inputs:
        result = run(answer, *args)
        if result.endless:
            return
        if isinstance(result.error, ValueError):
            yield args


def _audit_legal_and_illegal(answer: Any) -> list[Cause]:
    refusals = (f"Your constructor raises ValueError for the legal values {args}." for args in refused_inputs(answer))
    return _audit_validation(answer) or [Cause(None, seen) for seen in islice(refusals, 1)]


def _audit_messages(answer: Any, needs_one: bool = False) -> list[Cause]:
    refusals = [call for call in _illegal_calls(answer) if isinstance(call[2].error, ValueError)]
    for name, value, result in refusals:
        if str(value) not in str(result.error):
            seen = f"With {name}={value} your message is {str(result.error)[:200]!r}."
            return [Cause("message-lacks-value", seen, result.error_lines, "raises the error")]
    if needs_one and not refusals:
        return [Cause(None, "Your constructor raises no ValueError yet, so it has no message to check.")]
    return []


def _audit_copy(answer: Any) -> list[Cause]:
    if not run(_hands_out_its_world, answer).value:
        return []
    life, lines = run(answer, *_LEGAL.values()).value, []
    done = run(life.world, observer=lambda frame, *_: lines.append(Line.of(frame)))
    # A world() that calls a helper of the student's may be right, with the fault in the helper.
    is_alone = len(done.budget.called) == 1
    seen = "Changing a cell of what world() returned changed the object's own world."
    return [Cause("world-not-copied", seen, tuple(lines[-1:]) if is_alone else (), "returns it")]


def _hands_out_its_world(answer: Any) -> bool:
    life = answer(*_LEGAL.values())
    for _ in range(2):
        world = life.world()
        before = plain(world)
        if isinstance(world[2], tuple):
            world[2] = tuple(not cell for cell in world[2])
        else:
            world[2][2] = not world[2][2]
        if plain(life.world()) != before:
            return True
        life.update()
    return False


class Aspect(NamedTuple):
    """A check of one thing that the class does. Each function below makes one from the assignment's exercises."""

    task: Task
    failure: str  # What to say if a result is wrong.


def start(exercises: Mapping[str, Task]) -> Aspect:
    task = replace(exercises["Life"], use=lambda life: life.world())
    return Aspect(task, "A new Life's world() does not give the right start.")


@dataclass(frozen=True, kw_only=True)
class _OneUpdate(Task):
    """Compares an update with what should follow the object's own start, so that a wrong fill costs once."""

    update_matrix: Callable[..., Any]

    def test(self, answer: Any, reference: TestRun, **options: Any) -> TestRun:
        test = super().test(answer, reference, **options)
        before = test.got[0] if test.got else []
        if is_grid(before) and any(map(any, before)):  # An empty world would stay empty under any rule.
            with suppress(ValueError):  # Its ring is not dead.
                test.want = [before, self.update_matrix(before, *reference.args[3:])]
        return test


def _before_and_after(life: Any) -> list[Any]:
    before = plain(life.world())
    life.update()
    return [before, life.world()]


def update(exercises: Mapping[str, Task]) -> Aspect:
    life = exercises["Life"]
    task = _OneUpdate(
        life.name,
        life.reference,
        life.inputs,
        life.hints,
        use=_before_and_after,
        off_limits=life.off_limits,
        update_matrix=exercises["update_matrix"].reference,
    )
    return Aspect(task, "After update(), world() does not give the right next matrix.")


def _audited(life: Task, use: Callable[[Any], Any], audit: Callable[[Any], list[Cause]]) -> Task:
    """The audit decides, provided that `use` can be done with an object."""
    return replace(life, inputs=[tuple(_LEGAL.values())], use=use, audit=audit)


def copy(exercises: Mapping[str, Task]) -> Aspect:
    task = _audited(exercises["Life"], lambda life: [len(row) for row in life.world()], _audit_copy)
    return Aspect(task, "This cannot be tried until world() returns a matrix of the right size.")


_NO_OBJECT = "This cannot be tried until Life makes an object from legal values."


def validation(exercises: Mapping[str, Task]) -> Aspect:
    return Aspect(_audited(exercises["Life"], lambda life: None, _audit_legal_and_illegal), _NO_OBJECT)


def messages(exercises: Mapping[str, Task]) -> Aspect:
    return Aspect(_audited(exercises["Life"], lambda life: None, partial(_audit_messages, needs_one=True)), _NO_OBJECT)
