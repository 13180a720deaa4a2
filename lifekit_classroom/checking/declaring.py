"""The ways to declare an exercise, and all that have been declared."""

import dataclasses
import inspect
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from lifekit.validation import unknown
from lifekit_classroom.checking.questions import Breaker, Prediction, Question, Withheld
from lifekit_classroom.checking.tasks import Mistakes, Task

T = TypeVar("T")
Exercise = Task | Question

EXERCISES: dict[str, Exercise] = {}
STOCK: dict[str, Exercise] = {}  # The kit's own, whatever a course declares under their names later.


def exercise(
    inputs: Iterable[Any], hints: Sequence[str] = (), *, name: str | None = None, replace: bool = False, **options: Any
) -> Callable[[T], T]:
    """Decorate a right function or class to declare an exercise. `options` are the fields of Task.

    Each input is a tuple of arguments, or a lone argument. Put the simplest first.
    """
    known = ["replace", *(field.name for field in dataclasses.fields(Task) if field.name != "reference")]
    for option in options:
        if option not in known:
            raise unknown("option of @exercise", option, known)
    if not isinstance(inputs, Iterable):
        raise ValueError("@exercise needs its inputs, as in @exercise([1, 2, 3])")

    def declare(reference: Any) -> Any:
        cases = [args if isinstance(args, tuple) else (args,) for args in inputs]
        if not cases or (inspect.isclass(reference) and "use" not in options):
            raise ValueError("an exercise needs at least one input, and a class also needs use=")
        register(Task(name or reference.__name__, reference, cases, hints, **options), replace)
        return reference

    return declare


def prediction(
    name: str, value: Any, hints: Sequence[str] = (), mistakes: Mistakes | None = None, *, replace: bool = False
) -> None:
    """Declare a question with one right value."""
    register(Prediction(name, hints, value, mistakes or {}), replace)


def breaker(
    name: str,
    right: Callable[[Any], Any],
    buggy: Callable[[Any], Any],
    hints: Sequence[str] = (),
    *,
    replace: bool = False,
) -> None:
    """Declare the question "find a board on which `buggy` and `right` differ"."""
    register(Breaker(name, hints, right, buggy), replace)


def withhold(name: str, hints: Sequence[str]) -> None:
    """Declare that an exercise is marked elsewhere. The student edition of a private module does this."""
    register(Withheld(name, hints), replace=True)


def register(declared: Exercise, replace: bool) -> None:
    # Refusing the name would break a course that took it before the kit did.
    if declared.name in STOCK and not replace:
        words = f"{declared.name!r} replaces the kit's exercise of that name; rename yours, or add replace=True"
        warnings.warn(words, stacklevel=3)
    if isinstance(declared.hints, str):
        declared = dataclasses.replace(declared, hints=[declared.hints])
    EXERCISES[declared.name] = declared
