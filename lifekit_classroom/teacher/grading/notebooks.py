"""Run a notebook from the top. Each answer is judged after the cell that defines it, at its check, and at the end."""

import ast
import traceback
from collections.abc import Callable
from typing import Any

from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED, Listing, Report
from lifekit_classroom.running.source import bound_names, global_names, statements
from lifekit_classroom.teacher.course.cells import checks_in, names_begun, names_for_check
from lifekit_classroom.teacher.grading.answers import Answers
from lifekit_classroom.teacher.grading.dependencies import ANY_NAME, is_mutable, without_demonstrations
from lifekit_classroom.teacher.grading.jobs import Job, Outcome, Step
from lifekit_classroom.teacher.grading.shell import QuietShell, excuse_for

_LONGEST_QUOTE = 300  # Characters of a student's line, or of an error's message.


class NotebookRun:
    def __init__(self, shell: QuietShell, job: Job, announce: Callable[[Step], None]) -> None:
        self.shell, self.job, self.announce = shell, job, announce
        self.answers = Answers(job, shell.user_ns, announce)
        self.dependencies = self.answers.dependencies
        self.spellings = names_for_check([source for _, source in job.cells])
        self.errors: dict[int, BaseException] = {}

    def mark(self) -> Outcome:
        cells = without_demonstrations(dict(self.job.cells), set(self.job.given), self.job.checks.values())
        self._run_cells(cells)
        # Then cells that were turned into text, or moved above what they need. They fill gaps, and replace nothing.
        moved = {number: cells[number] for number, error in self.errors.items() if isinstance(error, NameError)}
        answered = {self.job.checks[name] for name in self.answers.latest if self.answers.status(name) != NOT_ATTEMPTED}
        misplaced = dict(self.job.in_text_cells) | moved
        self._run_cells({number: each for number, each in misplaced.items() if answered.isdisjoint(bound_names(each))})
        reports, notes = self.answers.outcome()
        for number, error in sorted(self.errors.items()):
            words = self._excuse(error) or f"stops with {type(error).__name__}"
            if f"cell {number} {words}" not in " ".join(notes):
                notes.append(f"Cell {number} {words}.")
        return Outcome(reports, notes)

    def _run_cells(self, cells: dict[int, str]) -> None:
        # Where two questions use one name, only a check says which of them it answers.
        expressions = list(self.job.checks.values())
        unshared = {name: each for name, each in self.job.checks.items() if expressions.count(each) == 1}
        for number, source in cells.items():
            self.errors.pop(number, None)
            self._run_cell(number, source)
            for name, expression in unshared.items():
                if expression in global_names(source).written.union(names_begun(source)):
                    self.answers.attempt(name, expression)
                    self._blame_cell(name, number, source)
        for name, expression in self.job.checks.items():
            if cells and (name in unshared or name not in self.answers.latest):
                self.answers.attempt(name, expression)

    def _run_cell(self, number: int, source: str) -> None:
        """One statement at a time, so that one which has to be stopped can be left out of the next run."""
        body, filename = statements(source), self.shell.compile.cache(source, number)
        if not body:  # The cell is empty, or has a syntax error.
            try:
                ast.parse(self.shell.transform_cell(source))
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.errors[number] = error
                self.dependencies.set_doubt(names_begun(source), number, self._excuse(error))
        excuse = ""
        for index, node in enumerate(body):
            read, written = global_names(node)
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                written = frozenset([ANY_NAME])
            self.dependencies.link(written, read)
            try:
                self._run_statement(number, node, filename)
            except BaseException as error:
                if type(error) is not NotImplementedError:  # That is only a stub.
                    self.errors.setdefault(number, error)
                excuse = self._excuse(error, node)
                if not excuse:
                    # The rest of the cell is not run, so what it would have set depends on this statement.
                    self.dependencies.link(global_names(ast.Module(body[index:], [])).written, read)
                    return
            if excuse:  # The student's own run would have gone on, so ours does. All that follows is in doubt.
                self.dependencies.set_doubt(written, number, excuse)

    def _run_statement(self, number: int, node: ast.stmt, filename: str) -> None:
        text = ast.unparse(node)
        key, checks = f"cell {number}: {text}", checks_in(text, self.spellings)[0]
        read, written = global_names(node)
        skipped_before = self.shell.skipped_commands
        if key in self.job.stopped:
            changed = written | {name for name in read if is_mutable(self.shell.user_ns.get(name))}
            self.dependencies.doubtful |= dict.fromkeys(changed, self.job.stopped[key])
        elif not (checks and isinstance(node, ast.Expr)):  # A plain check is not run, since `attempt` does its work.
            self.announce(Step(key, f"cell {number}", is_check=False))
            try:
                module: Any = ast.Module([node], [])
                exec(self.shell.compile(module, filename, "exec"), self.shell.user_ns)
                self.dependencies.set_doubt(written - read, number, "")
            finally:
                if self.shell.skipped_commands > skipped_before:
                    self.dependencies.set_doubt(written, number, "needs a shell command, and the grader runs none")
        for name, expression in checks.items():
            self.answers.attempt(name, expression)

    def _excuse(self, error: BaseException, node: ast.stmt | None = None) -> str:
        if isinstance(error, NameError) and isinstance(node, ast.FunctionDef | ast.ClassDef | ast.AnnAssign):
            return self.job.newer_python  # From 3.14, an annotation may use a name that is not defined.
        return excuse_for(error, self.job.newer_python)

    def _blame_cell(self, name: str, number: int, source: str) -> None:
        """If the cell that should define an answer did not run, its error is the report."""
        error, status = self.errors.get(number), self.answers.status(name)
        # A return outside its function is found only after the half that is inside has been defined.
        if isinstance(error, SyntaxError) and status != PASSED:
            line, words = error.lineno or 0, f"Python cannot read cell {number}: {error.msg}"
        elif error and status == NOT_ATTEMPTED:
            frames = traceback.extract_tb(error.__traceback__)
            line = next((frame.lineno or 0 for frame in frames if frame.name == "<module>"), 0)
            words = f"Cell {number} raises {type(error).__name__}: {str(error)[:_LONGEST_QUOTE]}"
        else:
            return
        text = getattr(error, "text", None) or "".join(source.split("\n")[line - 1 : line])
        listings = (Listing(f"line {line}", text.rstrip()[:_LONGEST_QUOTE]),) if text else ()
        summary = words if words.endswith("?") else f"{words}."
        self.answers.reports[name] = Report(name, FAILED, summary, listings=listings)
