"""Draw up a trace table, as a teacher would by hand: a column for each variable, and a row for each pass of a loop."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lifekit.validation import brief
from lifekit_classroom.checking.reports import Listing
from lifekit_classroom.checking.values import is_grid, is_places, is_table, plain
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.loops import by_loop, pass_for_cell, wrong_step
from lifekit_classroom.feedback.syntax import function_at, function_lines
from lifekit_classroom.messages import at
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.recording import LoopPass, Recording, Variables

_MOST_ROWS = 9  # Enough for the 3 x 3 block around a cell.
_LEAST_COLUMNS, _MOST_COLUMNS = 3, 6
_WIDEST = 30  # Characters for one value.
_WIDEST_LOOP = 60  # Characters of the loop's line, in the title.
_UNWINDING = 2  # Steps that may be recorded while an error leaves a loop.


def trace_table(example: Example, verified: set[str], suspect: Line | None) -> Iterator[Listing]:
    """`suspect` is the line that the report points at first. Functions named in `verified` are known to be right."""
    recording = example.recording
    has_error = bool(example.test.run.error_lines)
    cell_pass = pass_for_cell(example)
    passes, for_one_cell = _passes_to_show(example, cell_pass, verified, suspect)
    if not passes:
        yield from _final_values(example)
        return
    # The loop that goes around most often is the innermost. A comprehension says less than a loop of whole lines.
    rows = max(reversed(by_loop(passes)), key=lambda each: (not each[0].loop.is_comprehension, len(each)))
    loop = rows[0].loop
    start = 0  # A long table ends at the pass that goes wrong, if that is known.
    if has_error:
        start = max(0, len(rows) - _MOST_ROWS)
    elif not for_one_cell and (step := wrong_step(example)) is not None:
        start = max(0, sum(each.steps.start <= step for each in rows) - _MOST_ROWS)
    cells = [_in_short(each.variables | _results(each, recording)) for each in rows[start : start + _MOST_ROWS]]
    loops = rows[0].loops[len(cell_pass.loops) :] if cell_pass and for_one_cell else rows[0].loops
    names = _columns(cells, [name for each in loops for name in each.targets], loop.is_comprehension)
    if not names:
        return
    lines = _aligned([names, *([row.get(name, "") for name in names] for row in cells)])
    if has_error and rows[-1].steps.stop >= len(recording.steps) - _UNWINDING:
        lines[-1] += "   (at the error)"
    for number, each in enumerate(rows[start : start + _MOST_ROWS], 1):
        if each is cell_pass and len(each.reads) != 1:  # With one read, the loop may only be copying the board.
            lines[number] += "   (the wrong cell)"
    if start > 0:
        lines.insert(1, "...")
    if start + _MOST_ROWS < len(rows):
        lines.append("...")
    if any(re.search(r"\[[.*]+\]", line) for line in lines):
        lines.append("(Each [ ] is a row of cells, and * is a live one.)")
    subject = f", for {at(example.cell)}" if for_one_cell and example.cell else ""
    title = f"in {function_at(loop.line)[0]}{subject}, after each pass of `{loop.line.text[:_WIDEST_LOOP]}`"
    yield Listing(title, "\n".join(lines))


def _passes_to_show(
    example: Example, cell_pass: LoopPass | None, verified: set[str], suspect: Line | None
) -> tuple[list[LoopPass], bool]:
    """The passes to choose a loop from, and whether they all belong to the report's cell."""
    recording, error_lines = example.recording, example.test.run.error_lines
    loops = {each.loop for each in recording.passes}
    loops = {loop for loop in loops if function_at(loop.line)[0] not in verified}
    passes = [each for each in recording.passes if each.loop in loops]
    if cell_pass:
        inside = [each for each in recording.inside(cell_pass) if each.loop in loops]
        return (inside, True) if len(inside) > 1 else ([each for each in passes if each.loop == cell_pass.loop], False)
    if recording.steps:
        near = error_lines[0] if error_lines else suspect or recording.steps[-1].line
        loops = {loop for loop in loops if loop.line in function_lines(near)}
        passes = [each for each in passes if each.loop in loops]
        outermost = {each.loops[0] for each in passes if not each.loop.is_comprehension}
        if not (error_lines or suspect) and (example.task.use or len(outermost) > 1):
            return [], False  # One of several loops, or of several methods, would be only a guess.
        if example.wrong_cells and example.task.game:  # A loop inside the rows and columns would show another cell.
            passes = [each for each in passes if len(each.loops) <= 2]
    return passes, False


def _results(cell_pass: LoopPass, recording: Recording) -> Variables:
    """The number that each of the student's functions returned in a pass, if it was called once."""
    returned = [step.returned for step in recording.steps_of(cell_pass) if step.returned]
    calls = Counter(name for name, _ in returned)
    numbers = [(name, value) for name, value in returned if isinstance(value.copy, int | np.generic)]
    return {f"{name}()": value for name, value in numbers if calls[name] == 1 and name.isidentifier()}


def _columns(rows: list[dict[str, str]], targets: list[str], is_comprehension: bool) -> list[str]:
    """The loops' own variables and those that change, and then the latest of the others while there is room."""
    columns = {name: tuple(row.get(name) for row in rows) for name in rows[-1]}
    variables = [column for name, column in columns.items() if not name.endswith("()")]
    names = [name for name, column in columns.items() if not (name.endswith("()") and column in variables)]
    changing = {name for name in names if len(set(columns[name])) > 1}
    names = sorted(reversed(names), key=lambda name: (name not in changing, name not in targets))
    wanted = sum(name in changing or name in targets for name in names)
    if not is_comprehension:  # There, the variable that is about to be set would show its old value.
        wanted = max(wanted, _LEAST_COLUMNS)
    kept = names[: min(wanted, _MOST_COLUMNS)]
    return sorted((name for name in rows[-1] if name in kept), key=lambda name: name not in targets)


def _final_values(example: Example) -> Iterator[Listing]:
    """Code without a loop has one row, if it has variables besides its parameters."""
    steps = example.recording.steps
    if not steps or example.task.use or example.test.run.trouble:
        return
    values = _in_short(steps[-1].variables)
    if len(values) > len(example.test.args):
        names = list(values)[-_MOST_COLUMNS:]
        yield Listing("your variables at the end", "\n".join(_aligned([names, [values[name] for name in names]])))


def _in_short(variables: Variables) -> dict[str, str]:
    """Cells are written as * and . in brackets, row by row. What is neither data nor text is left out."""
    texts = {}
    for name, (_, copy) in variables.items():
        if isinstance(copy, int | float | str | list | tuple | set | np.generic) or copy is None:
            value = plain(copy)
            rows = [value] if is_grid([value]) else value
            if is_grid(rows) and any(type(cell) is bool for row in rows for cell in row):
                text = "".join("[" + "".join("*" if cell else "." for cell in row) + "]" for row in rows)
            elif is_table(value):
                text = "".join(f"[{' '.join(map(str, row))}]" for row in value)
            else:
                text = f"{len(value)} cells" if is_places(value) and len(value) > 3 else brief(value)
            texts[name] = text if len(text) <= _WIDEST else f"{text[: _WIDEST - 1]}…"
    return texts


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
