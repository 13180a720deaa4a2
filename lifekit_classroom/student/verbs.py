"""The course's exercises, and the student's verbs for them."""

import inspect
import sys
import textwrap
from collections import Counter
from dataclasses import replace
from typing import Any

from lifekit.validation import brief, unknown, without_traceback
from lifekit_classroom.checking.declaring import EXERCISES, STOCK, Exercise, breaker, exercise, prediction, withhold
from lifekit_classroom.checking.reports import Report
from lifekit_classroom.feedback.judging import judge
from lifekit_classroom.lessons import LESSONS
from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.lessons.marking import PROGRAM
from lifekit_classroom.lessons.whole_programs import Program
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.running.budget import Halt, current

# lifekit takes the four declaring functions from here, so that the kit's exercises are loaded before a course's own.
__all__ = ["breaker", "check", "diagnose", "exercise", "hint", "prediction", "set_lesson", "withhold"]

_HINT_WIDTH = 90  # A notebook does not wrap printed text at the spaces between words.
_hints_given: Counter[str] = Counter()
_lesson: str | None = None  # Notebooks from before release 0.3.0 do not set it.


def set_lesson(number: str) -> None:
    """Say which lesson or sheet this notebook is, such as "04" or "04a", so that check and hint know its main."""
    global _lesson
    _lesson = str(number).lower().zfill(2)


def diagnose(answer: Any, exercise: str | None = None) -> Report:
    """Judge an answer by what it does. The report has .status, .mistakes and .lines, and prints as text."""
    _refuse_inside_an_answer("diagnose")
    found = _answered(answer, exercise)
    report = judge(found, answer)
    return replace(report, title=found.title) if isinstance(found, Program) else report


@one_line_errors
def check(answer: Any, exercise: str | None = None) -> None:
    """Show how an answer did, and raise AssertionError if it is wrong.

    An answer that is not attempted raises only under LIFEKIT_STRICT=1 or nbgrader.
    """
    __tracebackhide__ = True
    _refuse_inside_an_answer("check")
    report = diagnose(answer, exercise)
    fails = report.fails_its_cell
    if "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None:
        from IPython.display import display

        display(report)
    elif not fails:
        print(report)
    if fails:
        name = report.title if _exercises_here().get(report.title) else report.exercise
        raise without_traceback(AssertionError(str(report)), f'For a hint, run hint("{name}") in a new cell.')


@one_line_errors
def hint(exercise: Any) -> None:
    """Print the next hint for an exercise. The last one is an outline, and it stays."""
    found = find_exercise(exercise)
    name = found.title if isinstance(found, Program) else found.name
    if not found.hints:
        print(f"{name} has no hints.")
        return
    _hints_given[found.name] += 1
    number = min(_hints_given[found.name], len(found.hints))
    more = " Run this again for the next." if number < len(found.hints) else ""
    print(f"Hint {number} of {len(found.hints)} for {name}.{more}")
    text = found.hints[number - 1]
    if text.endswith(" "):  # Its closing quotes are indented, so it is laid out like a docstring.
        text = inspect.cleandoc(text).strip()
    print(text if "\n" in text else textwrap.fill(text, _HINT_WIDTH))


def _refuse_inside_an_answer(verb: str) -> None:
    """A check that is indented into the function that it checks would call itself without end."""
    if budget := current():
        raise budget.stop(Halt.CHECKS, verb)


def _answered(answer: Any, exercise: str | None) -> Exercise:
    """The exercise that these arguments of `check` mean."""
    if exercise is None and not hasattr(answer, "__name__"):
        raise ValueError(
            f"cannot tell which exercise {brief(answer)} answers. Pass a function itself, as in "
            'check(play_life), and name the exercise for a value, as in check(answer, "its_name")'
        )
    if isinstance(answer, str) and answer in EXERCISES and not isinstance(exercise, str):
        raise ValueError(f'the answer comes first and the name second: check({answer}, "{answer}")')
    return find_exercise(answer if exercise is None else exercise)


def find_exercise(answer_or_name: Any) -> Exercise:
    """The exercise that a function, a class or a name stands for in the current lesson."""
    name = getattr(answer_or_name, "__name__", answer_or_name)
    if not isinstance(name, str):
        raise ValueError(f'name the exercise in quotes, as in "play_life", not {brief(answer_or_name)}')
    here = _exercises_here()
    if name not in here and name not in EXERCISES:
        raise unknown("exercise", name, here)
    return here.get(name) or EXERCISES[name]


def _exercises_here() -> dict[str, Exercise]:
    """Those of the current lesson or sheet, and the course's own, by the names that the student knows."""
    if _lesson is None:
        return EXERCISES
    here = {name: each for name, each in EXERCISES.items() if name not in STOCK or name in LESSONS.get(_lesson, ())}
    for assignment in ASSIGNMENTS.values():
        if assignment.sheet == _lesson:
            here |= assignment.exercises
            # A part such as "fill" or "copy" has the hints of its function, or else those of the class.
            here |= {part.name: here[part.helper or "Life"] for part in assignment.parts if part.aspect}
    for name, each in list(here.items()):
        if isinstance(each, Program):
            del here[name]  # An id such as arrays_main is never suggested.
            here |= dict.fromkeys((each.title, "main", PROGRAM), each)
    return here
