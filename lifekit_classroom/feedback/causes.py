"""Name the mistakes that a wrong answer was seen to make. Each is named only if it shows in the example."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from lifekit.validation import brief
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import Style
from lifekit_classroom.checking.values import is_places, plain, same
from lifekit_classroom.checking.verdicts import Verdict
from lifekit_classroom.feedback.errors import failing_expression, value_at_error
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.loops import changing_step
from lifekit_classroom.feedback.reads import CellReads
from lifekit_classroom.feedback.syntax import function_lines
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.budget import Halt

SYMBOL = re.compile(r"""True|False|[^\s\[\](),'"|]""")  # One cell of a printed board.
_LATELY = 0.9  # An endless loop is one that still runs after this share of the recorded steps.


def causes_of(verdict: Verdict, example: Example, faults: list[Cause], reads: CellReads | None) -> list[Cause]:
    """Those that explain the result come before the side effects. `faults` are from `faulty_life`."""
    found = [*_class_slips(verdict, example), *_ending(example), *_declared(verdict)]
    found = found or faults or [*(reads.causes() if reads else ())]
    found += _result(example)
    if isinstance(example.task.prints, Style) and not example.test.run.trouble:
        found += _printing(verdict, example, example.task.prints)
    if not found or found[0].mistake == "past-the-edge":
        found = [*_only_oblongs(verdict, example)] or found
    return [*found, *_side_effects(example)]


def _ending(example: Example) -> Iterator[Cause]:
    """Why the call did not return."""
    run, board = example.test.run, example.board
    if run.halt is Halt.DEEP:
        yield Cause("endless-loop", "Each call leads to another.")
    elif run.endless:
        lines = tuple(_endless_loop(example) or run.budget.where[:1])
        yield Cause("endless-loop", "A loop was still going around.", lines, "was running when it was stopped")
    elif isinstance(run.error, IndexError) and board and isinstance(node := failing_expression(example), ast.Subscript):
        with suppress(LookupError):
            container, given = plain(value_at_error(example, node.value)), plain(example.test.args[0])
            if isinstance(node.ctx, ast.Load) and (container == given or container in given):
                yield Cause("past-the-edge", "Your code reads a place that is not on the board.")


def _endless_loop(example: Example) -> list[Line]:
    recording = example.recording
    running = [each.loop for each in recording.passes if each.steps.stop > _LATELY * len(recording.steps)]
    # A while loop, which sets no variables, is likelier to be endless than a for loop inside it.
    while_loops = [loop for loop in running if not loop.targets]
    return [loop.line for loop, _ in Counter(while_loops or running).most_common(1)]


def _result(example: Example) -> Iterator[Cause]:
    """What is wrong with the object that came back, apart from its cells."""
    test, task, steps = example.test, example.task, example.recording.steps
    last = (steps[-1].line,) if steps and not task.use else ()  # A class has no one last line.
    if test.run.trouble:
        return
    if task.prints:
        if isinstance(test.run.value, str) and not test.run.output.tell():
            yield Cause(None, "Your code returns the text. It should print it.", last, "returns the text")
    elif example.got is None and example.want is not None:
        ran = {step.line for step in steps}
        ends = (max(ran.intersection(function_lines(last[0]))),) if last else ()
        printed = " Printing a value is not returning it." if test.run.output.tell() else ""
        yield Cause("no-return", f"Your code gives None.{printed}", ends, "is the furthest that it gets")
    elif test.keeps_argument and test.run.value is test.copies[0] and test.changed is None:
        yield Cause(
            "returns-old-board", "Your code returns the very list that it was given.", last, "returns that list"
        )
    elif test.keeps_argument and test.changed is None and test.is_right:
        yield Cause("shallow-copy", "Your result holds a row of the board that it was given, and not a copy of it.")
    elif is_places(example.want) and isinstance(example.got, list | dict):
        seen = f"Your code returns a {type(test.run.value).__name__}."
        yield Cause("wrong-container", seen, last, "returns it")
    if test.shares_rows:
        yield Cause("shared-rows", "Several rows of your result are one and the same list.")


def _side_effects(example: Example) -> Iterator[Cause]:
    test = example.test
    if test.changed is not None:
        given = test.args[test.changed]
        step = changing_step(example)
        lines = () if step is None else (example.recording.steps[step].line,)
        kind = "array" if hasattr(given, "shape") else type(given).__name__
        yield Cause("changes-input", f"Your code changes the {kind} that it was given.", lines, "changes the argument")
    if test.hides_prompt:
        yield Cause("ignores-prompt", f"Your code asks with {test.run.keyboard.prompts[0]!r}.")


def _declared(verdict: Verdict) -> Iterator[Cause]:
    """The exercise's own wrong answers that behave as this one did on every input."""

    def is_alike(wrong: object, test: TestRun) -> bool:
        known = verdict.task.test(wrong, test)
        return same(known.got, test.got) and type(known.run.error) is type(test.run.error)

    for mistake, (wrong, seen) in verdict.task.mistakes.items():
        if not verdict.is_endless and all(is_alike(wrong, test) for test in verdict.tests[::-1]):
            yield Cause(mistake, seen)


def _only_oblongs(verdict: Verdict, example: Example) -> Iterator[Cause]:
    """Right on square boards and wrong on others. One or two could fail by chance, so it takes several shapes."""
    shapes = {verdict.task.shape_of(test) for test in verdict.tests}
    failing = {verdict.task.shape_of(test) for test in verdict.tests if not test.is_right}
    squares = {(rows, columns) for rows, columns in shapes if rows == columns > 1}
    passing_oblongs = {(rows, columns) for rows, columns in shapes - failing if rows != columns}
    passes_squares = len(squares) >= 2 and not squares & failing
    fails_oblongs = len(failing) >= max(3, len(passing_oblongs) // 2) and any(min(shape) > 1 for shape in failing)
    rows, columns = verdict.task.shape_of(example.test)
    if passes_squares and fails_oblongs and rows != columns and not example.test.is_right:
        seen = f"Your code is right on every square board that was tried, and this one is {rows} x {columns}."
        yield Cause("rows-columns", seen)


def _printing(verdict: Verdict, example: Example, style: Style) -> Iterator[Cause]:
    """Read the printed board back, to see in what way its form is not the one that was asked for."""
    board, text = example.board, example.test.run.output.getvalue()
    symbols = list(SYMBOL.finditer(text))
    if board is None or example.test.is_right or len(symbols) != board.rows * board.columns:
        return
    used = set()  # Each state with the symbol for it, over all boards: on one, a wrong test can look the same.
    for test in verdict.tests:
        if other := verdict.task.input_board(test.args):
            used |= set(zip(map(other.alive, other.places), SYMBOL.findall(test.run.output.getvalue())))
    if len(used) != 2 or len({symbol for _, symbol in used}) != 2:
        return
    for alive, symbol in sorted(used - {(True, style.live), (False, style.dead)}):
        if symbol in text:
            yield Cause("wrong-symbols", f"Your code prints {symbol} for a {'live' if alive else 'dead'} cell.")
    if text.startswith("["):
        yield Cause("wrong-separator", "Your code prints a whole list, with its brackets.")
    gaps = [text[one.end() : other.start()] for one, other in pairwise(symbols)]
    for index, gap in enumerate(gaps, 1):
        ends_row = index % board.columns == 0
        if ends_row and "\n" not in gap:
            yield Cause("unended-rows", "Your code prints the next row on the same line.")
        elif ends_row and gap.count("\n") > 1:
            yield Cause("wrong-separator", "Your code prints a blank line between two rows.")
        elif not ends_row and gap != style.between:
            yield Cause("wrong-separator", f"Your code prints {_in_words(gap)} between two cells.")
    if opening := text[: symbols[0].start()]:
        yield Cause("wrong-separator", f"Your code prints {_in_words(opening)} before the first cell.")
    if style.blank_line and text[symbols[-1].end() :].count("\n") == 1 and text.count("\n") >= board.rows:
        yield Cause("missing-blank-line", "Your code prints no blank line after the board.")


def _in_words(gap: str) -> str:
    words = {"": "nothing", " ": "one space", "  ": "two spaces", "\t": "a tab"}
    return "a line break" if "\n" in gap else words.get(gap, brief(gap))


def outside_names(example: Example, numbers_only: bool) -> Iterator[Cause]:
    """A variable that the code takes from outside. A name in capitals, or a 0 or 1, is taken for a constant."""
    if example.source is None:
        return
    kinds = int if numbers_only else int | list | set | dict
    for part in reversed(example.source.parts):
        names = [node for node in ast.walk(part.tree) if isinstance(node, ast.Name)]
        for node in sorted(names, key=lambda node: node.lineno):
            value = part.uses.get(node.id)
            if isinstance(value, kinds) and not (node.id.isupper() or value in (0, 1)):
                seen = f"Your code uses `{node.id}`, which is set outside it."
                yield Cause(None, seen, (part.line(node),), f"uses `{node.id}`")


def _class_slips(verdict: Verdict, example: Example) -> Iterator[Cause]:
    """Two slips whose errors say nothing of their cause."""
    answer, error = verdict.answer, example.test.run.error
    if not (inspect.isclass(answer) and isinstance(error, TypeError) and example.source):
        return
    part = example.source.parts[-1]
    for node in ast.walk(part.tree):
        match node:
            case ast.FunctionDef(name) if name.strip("_").lower() in ("init", "int") and "__init__" not in vars(answer):
                seen = f"Your class has `{name}`, and no `__init__`."
                yield Cause("misspelled-init", seen, (part.line(node),), "defines it")
            case ast.Attribute(_, name, ast.Store()) if callable(vars(answer).get(name)) and "callable" in str(error):
                seen = f"Your code stores a value as `self.{name}`, which hides the method of that name."
                yield Cause("hides-method", seen, (part.line(node),), "stores it")
