"""Run an answer on every input, and see whether anything at all is wrong."""

import ast
import inspect
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from lifekit.validation import brief
from lifekit_classroom.checking.declaring import Exercise
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED
from lifekit_classroom.checking.runs import TestRun, lists_in
from lifekit_classroom.checking.tasks import CannotCheck, Task
from lifekit_classroom.checking.values import Args, is_table, plain, same
from lifekit_classroom.running import run
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.budget import Halt
from lifekit_classroom.running.source import definition_of, functions_of

_ENOUGH_STEPS = 60_000  # Once an answer has failed, further inputs only serve the feedback.


@dataclass
class Verdict:
    task: Task
    answer: Any
    status: str = FAILED
    tests: list[TestRun] = field(default_factory=list)
    uses_kit: bool = False  # The answer is, or calls, the kit's own solution.
    unwritten: str = ""  # The name of a helper that is still a stub.
    audited: list[Cause] = field(default_factory=list)  # Faults that no single result shows.

    @property
    def called(self) -> set[CodeType]:
        return {code for test in self.tests for code in test.run.budget.called}

    @property
    def functions_called(self) -> set[str]:
        """Their names. A method counts as its class."""
        return {code.co_qualname.partition(".")[0] for code in self.called}

    @property
    def is_endless(self) -> bool:
        return bool(self.tests) and self.tests[-1].run.endless


def status_of(exercise: Exercise, answer: Any) -> str:
    """The verdict alone, which for a wrong answer is much quicker than `judge`."""
    return verdict_on(exercise, answer).status if isinstance(exercise, Task) else exercise.judge(answer).status


def verdict_on(task: Task, answer: Any) -> Verdict:
    if answer is ... or _is_empty(answer):
        return Verdict(task, answer, NOT_ATTEMPTED)
    if not callable(answer):
        raise CannotCheck(
            f"{task.name} is checked as a function, not as a result such as {brief(answer)}: "
            f"write check({task.name}), with no parentheses after the name"
        )
    return _try_answer(task, answer)


def _is_empty(answer: Any) -> bool:
    """Whether a function's body is no more than a docstring, pass or three dots."""
    found = definition_of(answer) if inspect.isfunction(answer) else None
    if found is None:
        return False
    return all(
        isinstance(line, ast.Pass) or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in found[1].body
    )


def _try_answer(task: Task, answer: Any) -> Verdict:
    verdict, failed, spent = Verdict(task, answer), False, 0
    # A board that is not thin goes first, so that an endless loop is met there. It is tried again in its turn.
    roomy = [each for each in task.reference_runs if min(task.shape(each.args)) > 2] or task.reference_runs
    for reference in [roomy[0], *task.reference_runs]:
        test = task.test(answer, reference)
        if test.run.halt is Halt.WAITS:
            raise CannotCheck(f"{task.name} {test.run.trouble}")
        verdict.tests.append(test)
        if isinstance(test.run.error, NotImplementedError):
            verdict.unwritten = _unwritten_helper(test.run.error)
            verdict.status = FAILED if verdict.unwritten else NOT_ATTEMPTED
            return verdict
        failed, spent = failed or not test.passed, spent + test.run.budget.spent
        if test.run.endless or (failed and spent > _ENOUGH_STEPS):
            break
    verdict.uses_kit = _calls_the_kit(task, verdict.called)
    if not verdict.is_endless and not verdict.uses_kit:
        verdict.audited = _reused_result(task, verdict.tests) + audit(task, answer)
    if not (failed or verdict.uses_kit or verdict.audited):
        verdict.status = PASSED
    return verdict


def audit(task: Task, answer: Any) -> list[Cause]:
    """The faults that take more than one call to see, or that lie in how the result is reached."""
    return (task.audit(answer) if task.audit else []) + _shared_state(task, answer)


def _unwritten_helper(error: BaseException) -> str:
    """The function that is still a stub, unless the answer itself is one."""
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__) if Line.of(frame).is_students]
    functions = [code for code in codes if code.co_name.isidentifier()]
    if not functions or "NotImplementedError" in functions[0].co_names:
        return ""
    return functions[-1].co_name


def _calls_the_kit(task: Task, called: set[CodeType]) -> bool:
    """Code objects are equal if they say the same, so their files must match too.

    The methods that Python writes for a dataclass all have the file <string>, and are nobody's solution.
    """

    def code_of(references: Sequence[Any]) -> set[tuple[str, CodeType]]:
        functions = [each for one in references for each in functions_of(getattr(one, "__func__", one))]
        return {(each.__code__.co_filename, each.__code__) for each in functions}

    forbidden = code_of([task.reference, *task.off_limits]) - code_of(task.lent)
    return any((code.co_filename, code) in forbidden for code in called if code.co_filename != "<string>")


def _reused_result(task: Task, tests: list[TestRun]) -> list[Cause]:
    """Whether a later call changed an earlier result, or gave the very same board again."""
    seen: set[int] = set()
    for test in tests:
        value = test.run.value
        if task.prints or task.tidy or not isinstance(value, list | set | dict):
            continue
        if not same(plain(value), test.got):
            return [Cause("reuses-result", "A later call changes the result that an earlier one returned.")]
        if seen & lists_in(value) and (task.game or is_table(test.want)) and not task.use:
            return [Cause("reuses-result", "Two calls return the very same list, or the same row.")]
        seen |= lists_in(value)
    return []


def _shared_state(task: Task, answer: Any) -> list[Cause]:
    """Use an object alone, and then with a second one made and used in the meantime."""
    use = task.use
    if use is None or len(task.inputs) < 2:
        return []
    # The last input is the fullest, and one from the middle is unlike it.
    first, second = task.inputs[-1], task.inputs[len(task.inputs) // 2 - 1]

    def history(interruption: Args | None) -> Any:
        made = answer(*first)
        if interruption is not None:
            use(answer(*interruption))
        return plain(use(made))

    alone, together, again = (run(history, each) for each in (None, second, None))
    if alone.trouble or alone.value != again.value or (together.value == alone.value and not together.trouble):
        return []
    one, other = (f"{task.name}({', '.join(map(brief, args))})" for args in (first, second))
    return [Cause("shared-state", f"{one} behaves differently if {other} is made and used in the meantime.")]
