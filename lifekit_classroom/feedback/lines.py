"""The lines to point at, each with the reason why it is shown."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from lifekit_classroom.checking.reports import Pointer
from lifekit_classroom.checking.runs import lists_in
from lifekit_classroom.checking.values import Place
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.loops import cell_passes, pass_for_cell, wrong_step
from lifekit_classroom.feedback.syntax import body_of, function_at, function_lines, guarded_by, has, names_on, nodes_on
from lifekit_classroom.messages import at
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.recording import LoopPass

Reason = tuple[Line, str]
_MOST_LINES = 3
_CONTEXT = 2  # Lines shown on each side, since a notebook's cells have no line numbers.


def _wraps(node: ast.AST) -> bool:
    match node:
        case ast.Mod() | ast.Attribute(attr="roll") | ast.Constant("wrap"):
            return True
    return False


def _repeats_a_row(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List([row])):
            return isinstance(row, ast.List | ast.BinOp | ast.ListComp)
    return False


# What a line must hold to make one of these mistakes.
_SIGNS = {"wraps": (_wraps, "wraps around"), "shared-rows": (_repeats_a_row, "repeats one row with *")}


def pointers(places: list[Reason]) -> tuple[Pointer, ...]:
    """A line that is there for several reasons is shown once."""
    reasons: dict[Line, list[str]] = {}
    for line, why in dict.fromkeys(places):
        if line.is_students and line.text:
            reasons.setdefault(line, []).insert(0, why)
    found = []
    for line in list(reasons)[:_MOST_LINES]:
        around = [each for each in function_lines(line) if abs(each.number - line.number) <= _CONTEXT]
        context = "\n".join(f"{'>' if each == line else ' '} {each.indented}".rstrip() for each in around)
        found.append(Pointer(line.number, function_at(line)[0], line.text, ", and ".join(reasons[line]), context))
    return tuple(found)


def error_line(example: Example, verified: set[str]) -> Iterator[Reason]:
    """Functions named in `verified` are known to be right, so an error in one of them is their caller's."""
    frames = example.test.run.error_frames
    if frame := next((each for each in frames if each.name not in verified), None):
        why = "raises the error" if frame is frames[0] else "makes the call that raises the error"
        yield Line(frame.filename, frame.lineno or 0), why


def bounds_test(line: Line) -> Line | None:
    """The nearest `if` that guards a line, and compares one of that line's variables by size."""
    for test in reversed(function_lines(line)):
        compares = has(test, ast.Lt | ast.LtE | ast.Gt | ast.GtE) and names_on(test) & names_on(line)
        if compares and test != line and line in guarded_by(test):
            return test
    return None


def lines_seen(example: Example, mistakes: set[str | None]) -> Iterator[Reason]:
    """The lines that were seen to have a part in the wrong result."""
    ran = dict.fromkeys(step.line for step in example.recording.steps)
    for mistake, (is_sign, why) in _SIGNS.items():
        if mistake in mistakes and (found := [line for line in ran if any(map(is_sign, nodes_on(line)))]):
            yield found[0], why
    if example.task.prints and mistakes and (step := wrong_step(example)) is not None:
        yield example.recording.steps[step].line, "makes the first wrong character"
    for line in example.test.run.error_lines:
        if ("past-the-edge" in mistakes or has(line, ast.Raise)) and (test := bounds_test(line)):
            yield test, "lets the code go on to the error"
    yield from _loop_over_cells(example, mistakes)
    yield from _deciding_test(example, mistakes)


def alias_behind(example: Example, line: Line) -> Iterator[Reason]:
    """Where a name on this line was given the argument itself, or a shallow copy of it."""
    recording, names = example.recording, names_on(line)
    given = lists_in(recording.arguments[0]) if recording.arguments else set()
    for step in recording.steps:
        for node in nodes_on(step.line):
            match node:
                case ast.Assign([ast.Name(name)], ast.Name() | ast.Call() | ast.Subscript(slice=ast.Slice())):
                    if name in names & step.variables.keys() and given & lists_in(step.variables[name].object):
                        yield step.line, f"gives `{name}` the same cells as the argument, and not copies"
                        return


def _loop_over_cells(example: Example, mistakes: set[str | None]) -> Iterator[Reason]:
    board, game, cell = example.board, example.task.game, example.cell
    passes = cell_passes(example)
    if not (cell and passes):
        return
    loops = next(iter(passes.values())).loops
    if cell not in passes:
        comes_to_its_row = any(row == cell[0] for row, _ in passes)
        loop, last = loops[-1 if comes_to_its_row else 0].line, example.recording.steps[-1].line
        if has(last, ast.Return) and last in body_of(loop):
            yield last, f"returns before the loop comes to {at(cell)}"
        elif "range" in names_on(loop):  # Any other may rightly go over only some of the cells.
            yield loop, f"is a loop that never comes to {at(cell)}"
    elif board and game and not board.is_habitable(game, cell) and not loops[0].is_comprehension:
        yield loops[0].line, f"is a loop that comes to {at(cell)}, in the outer ring"
    elif "skips-edges" in mistakes:
        yield from _test_that_skips(example, cell, passes)


def _test_that_skips(example: Example, cell: Place, passes: dict[Place, LoopPass]) -> Iterator[Reason]:
    """The first test that keeps this cell from a lookup or a call, which the cell with the most reads does get to."""
    busiest = max(passes.values(), key=lambda each: len(each.reads))
    ran = [step.line for step in example.recording.steps_of(passes[cell])]
    skipped = {step.line for step in example.recording.steps_of(busiest)}.difference(ran)
    for test in ran:
        if any(has(line, ast.Subscript | ast.Call) for line in skipped.intersection(guarded_by(test))):
            yield test, f"keeps the code from counting the neighbors of {at(cell)}"
            return


def _deciding_test(example: Example, mistakes: set[str | None]) -> Iterator[Reason]:
    """The last test that lets the code into its block or, if none does, the last test of all."""
    steps = example.recording.steps
    cell_pass = pass_for_cell(example)
    if cell_pass and "wrong-rule" in mistakes:
        steps = example.recording.steps_of(cell_pass)
    elif not type(example.want) is type(example.got) is bool:
        return
    ran = [step.line for step in steps]
    tests = {line for line in set(ran) if has(line, ast.Compare)}
    entered = [
        line for line, then in pairwise(ran) if line in tests and then not in tests and then.number == line.number + 1
    ]
    if deciding := entered or [line for line in ran if line in tests]:
        yield deciding[-1], "decides this case"
