"""Mark the parts of an assignment's file.

Each function is marked once, with working helpers. The program is marked as it really runs, with nothing lent.
A helper has no points of its own, so a wrong one costs the first part that calls it, and is replaced after that.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED, Listing, Pointer, Remark, Report
from lifekit_classroom.checking.tasks import Style, Task, lending
from lifekit_classroom.checking.verdicts import Verdict, status_of, verdict_on
from lifekit_classroom.feedback.judging import judge
from lifekit_classroom.lessons.contracts import Aspect, refused_inputs
from lifekit_classroom.lessons.kit_copies import copies_in
from lifekit_classroom.running.program_files import ProgramFile
from lifekit_classroom.running.source import imported_modules

PROGRAM = "program"
_SYNTAX_ERROR = "syntax error"  # Names a report on one, so that its line is shown only once.
_INPUT_SYMBOLS = [("*", "."), ("1", "0")]  # Text that a student may have kept in place of True and False.


class Part(NamedTuple):
    """Something that earns points: a function, the class, one aspect of the class, or the program."""

    name: str
    weight: int
    earned_by: str  # For the sheet's table.
    aspect: Callable[[Mapping[str, Task]], Aspect] | None = None
    helper: str = ""  # A function that earns the part too, if the class does not.


class Marker:
    """Marks the parts in order, and remembers which mistakes have cost a part."""

    def __init__(self, file: ProgramFile, parts: Sequence[Part], exercises: Mapping[str, Task]) -> None:
        self.file, self.parts = file, parts
        self.names = vars(file.module(exercises["main"].inputs[0][0]))
        self.copies = [name for name in copies_in(file.tree) if name in self.names]
        self.tasks = dict(exercises)
        if barred := [self.names[name] for name in self.copies]:  # Only then, since a new task reruns its reference.
            self.tasks = {name: replace(t, off_limits=(*t.off_limits, *barred)) for name, t in exercises.items()}
        # Refusing legal values costs the part for validation, so the other parts do without those inputs.
        if "Life" in exercises and (refused := list(refused_inputs(self.names.get("Life")))):
            life = self.tasks["Life"]
            self.tasks["Life"] = replace(life, inputs=[x for x in life.inputs if x not in refused] or life.inputs)
        self.charged: set[str] = set()  # The functions that have cost a part.
        self.paid_for_text_cells = False  # Whether keeping cells as text, such as "*", has cost a part.

    def reports(self) -> list[Report]:
        reports: list[Report] = []
        for part in self.parts:
            report = self._mark(part)
            if report.exercise == _SYNTAX_ERROR and any(each.summary == report.summary for each in reports):
                report = Report(part.name, FAILED, "The error above stops this part too.")
            reports.append(replace(report, exercise=part.name, title=""))
        first = next((index for index, report in enumerate(reports) if report.status != PASSED), None)
        if first is not None:
            reports[first] = replace(reports[first], causes=(*_defined_twice(self.file.tree), *reports[first].causes))
        return reports

    def _mark(self, part: Part) -> Report:
        if part.name == PROGRAM:
            return self._mark_program()
        if part.aspect is None:
            return self._mark_function(part.name, self.tasks[part.name])
        paid_before = self.paid_for_text_cells
        of_class = self._mark_function("Life", *part.aspect(self.tasks))
        pays_now = self.paid_for_text_cells and not paid_before
        has_helper = part.helper in self.names and self.tasks[part.helper].fits(self.names[part.helper])
        if of_class.status == PASSED or pays_now or not has_helper:
            return of_class
        of_helper = self._mark_function(part.helper, self.tasks[part.helper])
        is_an_unused_stub = of_helper.status == NOT_ATTEMPTED and of_class.status == FAILED
        return of_class if is_an_unused_stub else of_helper

    def _mark_function(self, name: str, task: Task, failure: str = "") -> Report:
        """`failure` is for an aspect of the class, whose wrong results the report on Life explains."""
        if not callable(answer := self.names.get(name)):
            self.charged.add(name)
            if self.file.error and any(name in line for line in self.file.lines):
                return self._unreadable(self.file.error)  # Its definition may be what Python cannot read.
            kind = "class" if name[0].isupper() else "function"
            return Report(name, FAILED, f"{self.file.path.name} has no {kind} called {name} at its top level.")
        verdict = verdict_on(task, answer)
        if verdict.status == PASSED:
            return Report(name, PASSED)
        # A function with points of its own is lent to the others that have them, since its own part pays for it.
        marked = {part.name for part in self.parts if part.name in self.tasks}
        lendable = self.charged | marked if name in marked else self.charged
        working = {each: self.tasks[each].reference for each in sorted(lendable - {name})}
        if working and not _fails_only_its_audit(verdict):
            with lending(task, answer, working) as with_helpers:
                helped = verdict_on(with_helpers, answer)
                lent = [each for each, reference in working.items() if _is_called(reference, helped)]
                if lent and helped.status == PASSED:
                    return Report(name, PASSED, f"It was given {_working(lent)}, so that one mistake costs once.")
                if lent and _fails_only_its_audit(helped):
                    return replace(judge(with_helpers, answer), offer="")
        if symbols := self._text_cells(verdict):
            return self._mark_text_cells(name, symbols)
        if failure:
            return self._explain_aspect(verdict, failure)
        self.charged |= {name, *self._wrong_helpers(verdict)}
        return self._explain(name, verdict)

    def _wrong_helpers(self, verdict: Verdict) -> Iterator[str]:
        for name, task in self.tasks.items():
            helper = self.names.get(name)
            if name != "main" and _is_called(helper, verdict) and status_of(task, helper) != PASSED:
                yield name

    def _text_cells(self, verdict: Verdict) -> tuple[str, str] | None:
        """The text with which a wrong answer would be right, if its cells were that and not True and False."""
        if verdict.status != FAILED or verdict.is_endless or verdict.uses_kit or _fails_only_its_audit(verdict):
            return None
        printed = [each.prints[:2] for each in self.tasks.values() if isinstance(each.prints, Style)]
        for symbols in dict.fromkeys([*printed, *_INPUT_SYMBOLS]):
            if status_of(*_with_text_cells(verdict.task, verdict.answer, *symbols)) == PASSED:
                return symbols
        return None

    def _mark_text_cells(self, name: str, symbols: tuple[str, str]) -> Report:
        cells = 'cells that are the text "{}" and "{}"'.format(*symbols)
        if self.paid_for_text_cells:
            return Report(name, PASSED, f"It too works only with {cells}, but one mistake costs once.")
        self.paid_for_text_cells = True
        advice = "A cell should be True or False. Change text into those when you read, and back when you print."
        return Report(name, FAILED, f"Your {name} works only with {cells}.", (Remark(None, advice),))

    def _explain(self, name: str, verdict: Verdict) -> Report:
        if report := self._explain_missing_work(name, verdict):
            return report
        report = judge(verdict.task, verdict.answer)
        call = f'trace("{self.file.path.as_posix()}", "{name}")'
        return replace(report, offer=f"To watch it line by line, run {call} in a notebook." if report.offer else "")

    def _explain_aspect(self, verdict: Verdict, failure: str) -> Report:
        if report := self._explain_missing_work("Life", verdict):
            return report
        if verdict.uses_kit or _fails_only_its_audit(verdict):
            return replace(judge(verdict.task, verdict.answer), offer="")
        return Report("Life", FAILED, f"{failure} Start with the report on Life.")

    def _explain_missing_work(self, name: str, verdict: Verdict) -> Report | None:
        """The report on an answer that reaches a copy of the kit's code, a syntax error or a stub."""
        if copies := [each for each in self.copies if _is_called(self.names[each], verdict)]:
            what = "This is" if name in copies else f"Your {name} calls {copies[0]}, which is"
            advice = Remark("uses-reference", "It does not count as your work. Write your own in its place.")
            return Report(name, FAILED, f"{what} a copy that save_program made of the kit's function.", (advice,))
        for run in (test.run for test in verdict.tests):
            if isinstance(run.error, SyntaxError) and self.file.error:
                return self._unreadable(run.error)
        if verdict.unwritten:
            return Report(name, FAILED, f"Your {name} needs {verdict.unwritten}, which is not written yet.")
        if verdict.status == NOT_ATTEMPTED:
            return Report(name, NOT_ATTEMPTED, f"Finish writing {name}, and save the file.")
        return None

    def _unreadable(self, error: SyntaxError) -> Report:
        sentence, marked = self.file.explain(error)
        listings = (Listing(f"line {error.lineno}", marked),) if marked else ()
        return Report(_SYNTAX_ERROR, FAILED, sentence, listings=listings)

    def _mark_program(self) -> Report:
        if self.file.error:
            return self._unreadable(self.file.error)
        if obstacle := _obstacle(self.file):
            return obstacle
        task = self.tasks["main"]
        verdict = verdict_on(task, self.file.main())
        if verdict.status == PASSED:
            return Report(PROGRAM, PASSED)
        if verdict.status == FAILED and not verdict.uses_kit and self.charged:
            working = {name: self.tasks[name].reference for name in sorted(self.charged)}
            if status_of(replace(task, lent=tuple(working.values())), self.file.main(working)) == PASSED:
                return Report(PROGRAM, FAILED, "It will pass once the functions in the reports above do.")
        return self._explain("main", verdict)


def _fails_only_its_audit(verdict: Verdict) -> bool:
    """Whether every result is right, and the fault is one that results do not show."""
    return bool(verdict.audited) and all(test.passed for test in verdict.tests)


def _is_called(function: Any, verdict: Verdict) -> bool:
    return getattr(inspect.unwrap(function), "__code__", None) in verdict.called


def _working(names: Sequence[str]) -> str:
    *others, last = names
    return f"a working {', '.join(others)} and {last}" if others else f"a working {last}"


def _with_text_cells(task: Task, answer: Any, live: str, dead: str) -> tuple[Task, Any]:
    """The exercise and the answer, with a board's cells turned into text on the way in and back on the way out."""

    def given_text(first: Any, *others: Any) -> Any:
        return answer(_translate(first, bool, {True: live, False: dead}), *others)

    def from_text(result: Any) -> Any:
        return _translate(result, str, {live: True, dead: False})

    return task if task.prints else replace(task, tidy=from_text), given_text


def _translate(value: Any, kind: type, table: dict[Any, Any]) -> Any:
    """Look up each item of this type in the table, through nested lists. The type keeps 1 from passing for True."""
    if isinstance(value, list):
        return [_translate(item, kind, table) for item in value]
    return table.get(value, value) if isinstance(value, kind) else value


def _defined_twice(tree: ast.Module | ast.ClassDef) -> Iterator[Remark]:
    """A function or a method that is pasted in above its stub is lost to the stub."""
    lines: dict[str, int] = {}
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from _defined_twice(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list:  # A property has two.
            if node.name in lines:
                places = f"on line {lines[node.name]} and again on line {node.lineno}"
                yield Remark(None, f"Your file defines {node.name} {places}. Python keeps only the later one.")
            lines[node.name] = node.lineno


def _obstacle(file: ProgramFile) -> Report | None:
    """What would stop the file in a terminal, though it runs here."""
    if not file.is_readable_by_python:
        return Report(PROGRAM, FAILED, f"Python will not run {file.path.name} until it is saved as UTF-8 text.")
    for name, line in imported_modules(file.tree):
        if name.split(".")[0] not in sys.stdlib_module_names:
            cause = Remark(
                None, "Your file should import only what comes with Python, so that it runs without the kit."
            )
            pointer = Pointer(line, file.path.name, file.lines[line - 1].strip())
            return Report(PROGRAM, FAILED, f"Line {line} imports {name}.", (cause,), pointers=(pointer,))
    return None
