"""Run, check or load a program's file from a notebook cell. None of these needs a shell or a second process."""

from pathlib import Path
from types import ModuleType

from lifekit.formats import read_file
from lifekit.validation import without_traceback
from lifekit_classroom.checking.reports import PASSED
from lifekit_classroom.lessons.assignments import check_file
from lifekit_classroom.lessons.variations import declare_variants_in
from lifekit_classroom.messages import in_one_line, one_line_errors
from lifekit_classroom.running import Run, as_a_program, run
from lifekit_classroom.running.calls import MOST_PRINTED
from lifekit_classroom.running.program_files import ProgramFile

_LINES = 10_000_000  # How many may run. That is enough for the arrays assignment on a 100 x 100 board.
_LINES_SHOWN = 20  # Of an output that is endless or too long.


def run_program(path: str | Path, input_file: str | Path | None = None, *, typed: str = "") -> None:
    """Print what `python path < input_file` would. With `typed`, those lines are the answers to its prompts.

    A fault is described and not raised, so that an unfinished program does not stop Run All.
    """
    try:
        file = ProgramFile(path)
        file.require_no_syntax_error()
        text = read_file(Path(input_file)) if input_file else typed
        done = run(as_a_program, file.main(), input_file is None, typed=text.splitlines(), lines=_LINES)
    except (OSError, ValueError, KeyboardInterrupt) as error:
        print(in_one_line(error))
    else:
        _show(done, file.path.name)
        if done.error and not text and not isinstance(done.error, NotImplementedError):
            print(f'It had nothing to read. If it needs input, name a file: run_program("{file.path.name}", "FILE.in")')


def _show(done: Run, name: str) -> None:
    printed = done.output.getvalue()
    lines = printed.splitlines()
    if len(printed) >= MOST_PRINTED or (done.endless and len(lines) > _LINES_SHOWN):
        lines = [*(line[:400] for line in lines[:_LINES_SHOWN]), "... (the rest is not shown)"]
    for line in lines:
        print(line)
    if isinstance(done.error, NotImplementedError):
        print(f"{name} is not finished: it reaches {done.line}")
        print("If you have written that part, save the file and run this cell again.")
    elif isinstance(done.error, SystemExit):
        print(f"{name} exits with {done.error.code!r}.")
    elif done.trouble:
        print(f"{name} {done.trouble}.")
        print(done.line or "\n".join(f"line {at.number}:  {at.text}" for at in done.budget.where[:3]))
    elif not printed:
        print(f"{name} printed nothing. Does it call its main?")


@one_line_errors
def check_program(path: str | Path) -> None:
    """Show a report on each part of an assignment's file, as `lifekit check` does. It raises where `check` would."""
    from IPython.display import display

    __tracebackhide__ = True
    reports = check_file(path)
    display(*reports)
    if failed := [report for report in reports if report.fails_its_cell]:
        advice = f"Change {Path(path).name}, save it, and run this cell again."
        raise without_traceback(AssertionError("\n\n".join(map(str, failed))), advice)


def check_in_terminal(path: Path) -> int:
    """Print the reports, and return the exit status of `lifekit check`."""
    declare_variants_in(path.parent)
    reports = check_file(path)
    print(*reports, sep="\n\n")
    return 0 if all(report.status == PASSED for report in reports) else 1


@one_line_errors
def load_program(path: str | Path) -> ModuleType:
    """The file's functions and classes, as it is saved now. An import would keep the first version that it saw."""
    file = ProgramFile(path)
    file.require_no_syntax_error()
    return file.module()
