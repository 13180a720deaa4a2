"""The wording that reports, views and commands share, and errors that are shown as one line."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

from lifekit.validation import without_traceback

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class CellOutcome(NamedTuple):
    should: str
    does: str


# By whether a cell is alive now, and whether it is alive next.
OUTCOMES = {
    (False, False): CellOutcome("stay dead", "stays dead"),
    (False, True): CellOutcome("be born", "is born"),
    (True, False): CellOutcome("die", "dies"),
    (True, True): CellOutcome("live", "lives"),
}


def plural(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def at(place: tuple[int, int]) -> str:
    return f"row {place[0]}, column {place[1]}"


def in_one_line(error: BaseException) -> str:
    if not isinstance(error, OSError) or not error.filename:
        return "Stopped." if isinstance(error, KeyboardInterrupt) else str(error)
    if isinstance(error, FileNotFoundError) and str(error.filename).endswith("_program.py"):
        return f"{error.filename} has not been saved yet. Finish main, and then run the cell that has save_program."
    return f"{error.filename}: {error.strerror}"


def one_line_errors(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Have a notebook show a bad argument as one line. Our own frames would tell a beginner nothing."""

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        __tracebackhide__ = True  # For pytest.
        try:
            return function(*args, **kwargs)
        except (ValueError, OSError, KeyboardInterrupt) as error:
            raise without_traceback(error, f"{function.__name__}: {in_one_line(error)}") from None
        except ModuleNotFoundError as error:
            package = str(error.name).split(".")[0]
            raise without_traceback(error, f"{function.__name__} needs {package}, which is not installed.") from None
        except TypeError as error:
            # With no frame below this one, the arguments did not fit. Any other TypeError is a fault of ours.
            if error.__traceback__ and error.__traceback__.tb_next is None:
                without_traceback(error)
            raise

    return call
