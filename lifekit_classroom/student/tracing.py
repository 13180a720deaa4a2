"""Step through one call of a student's function, class or program."""

from pathlib import Path
from typing import Any

from lifekit.board import Board
from lifekit.validation import brief
from lifekit_classroom.checking.questions import Withheld
from lifekit_classroom.checking.reports import NOT_ATTEMPTED
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import CannotCheck, Task, count_cells
from lifekit_classroom.checking.values import Args, plain
from lifekit_classroom.checking.verdicts import verdict_on
from lifekit_classroom.feedback.examples import Example, smallest_failure, source_of
from lifekit_classroom.feedback.trace_data import TraceData
from lifekit_classroom.lessons.assignments import answer_in
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.student.verbs import find_exercise
from lifekit_classroom.views.tracer import Tracer

MOST_CELLS = 400


@one_line_errors
def trace(function: Any, *arguments: Any, exercise: str | None = None) -> Tracer | None:
    """Step through one call, line by line or cell by cell. With no arguments, it is the call that `check` shows.

    `trace("life.py", "Life")` follows a function, a class or the main program of a file.
    `exercise` names the exercise to compare with, if the function has another name.
    """
    if isinstance(function, str | Path) and Path(function).suffix == ".py":
        name = arguments[0] if arguments else "main"
        (task, function), arguments = answer_in(function, name), arguments[1:]
    elif callable(function):
        name = getattr(function, "__name__", "it")
        task = _task_for(function, exercise, arguments)
    else:
        raise ValueError(f"trace follows a function, as in trace(play_life), not {brief(function)}")
    source = source_of(task, function)
    if task.inputs and not arguments:
        verdict = verdict_on(task, function)
        if verdict.status == NOT_ATTEMPTED:
            print(f"{name} is not written yet. Run this again after that.")
            return None
        example = smallest_failure(verdict, source) or Example(task, _mid_sized(verdict.tests), source)
        has_reference = True
    else:
        test, has_reference = _call_with(task, function, arguments)
        example = Example(task, test, source)
    story = TraceData(example, name, has_reference).as_data() if source else None
    if story is None or not (story["moments"] or example.test.run.trouble):
        raise ValueError(f"trace needs the source of {name}: define it with def, in a cell or a file")
    if not story["moments"]:
        raise ValueError(f"{name} {example.test.run.trouble}")
    shown = [brief(plain(each)) for each in example.test.args[: len(example.test.copies)]]
    board = task.input_board(example.test.args)
    call = f"{name}({', '.join([task.parameters[0], *shown[1:]] if board else shown)})"
    return Tracer(call, story, board.cells if board else [[False]])


def _task_for(function: Any, exercise: str | None, arguments: Args) -> Task:
    """A function that answers no exercise gets a task with no inputs, whose reference is the function itself."""
    try:
        declared = find_exercise(exercise or function)
    except ValueError:
        if exercise:
            raise
        declared = None
    if isinstance(declared, Withheld) and not arguments:
        raise ValueError(f"{declared.name} is marked when you hand it in, so give trace the arguments to call it with")
    return declared if isinstance(declared, Task) else Task(getattr(function, "__name__", "it"), function, [], ())


def _mid_sized(tests: list[TestRun]) -> TestRun:
    """For a right answer: a call that is long enough to show the idea, and short enough to follow."""
    short = [test for test in tests if test.run.budget.spent < 3000] or tests[:1]
    mid_sized = [test for test in short if 12 <= count_cells(test.args) <= 20] or short
    return mid_sized[len(mid_sized) // 2]


def _call_with(task: Task, function: Any, arguments: Args) -> tuple[TestRun, bool]:
    """The call, and whether the exercise's reference could make it too."""
    arguments = tuple(each.tolist() if isinstance(each, Board) else each for each in arguments)
    if count_cells(arguments) > MOST_CELLS:
        raise ValueError(f"trace shows boards of up to {MOST_CELLS} cells, not {count_cells(arguments):,}")
    if task.inputs:
        try:
            return task.test(function, task.run_reference(arguments)), True
        except CannotCheck:  # These are not arguments that the exercise takes.
            pass
    return TestRun.of(task.call(function), arguments, bool(task.prints)), False
