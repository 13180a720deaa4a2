"""Judge the answers in a notebook while it runs. An exercise earns its mark if any attempt at it passes."""

import builtins
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from lifekit_classroom.checking.declaring import EXERCISES, Exercise
from lifekit_classroom.checking.mistakes import MISTAKES
from lifekit_classroom.checking.questions import Withheld
from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED, Remark, Report
from lifekit_classroom.checking.tasks import Task, lending
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.feedback.judging import judge
from lifekit_classroom.teacher.grading.dependencies import Dependencies, is_mutable
from lifekit_classroom.teacher.grading.jobs import Job, Outcome, Step
from lifekit_classroom.teacher.grading.shell import excuse_for


class Attempt(NamedTuple):
    """An answer that was judged, and the values then of the names that it depends on."""

    answer: Any
    context: dict[str, Any]


class Answers:
    def __init__(self, job: Job, names: dict[str, Any], announce: Callable[[Step], None]) -> None:
        self.job, self.names, self.announce = job, names, announce
        # Taken before any cell runs, since a student's cell can declare an exercise too.
        self.exercises = {name: each for name, each in EXERCISES.items() if not isinstance(each, Withheld)}
        self.dependencies = Dependencies()
        self.latest: dict[str, Attempt] = {}
        self.reports: dict[str, Report] = {}
        self.excuses: dict[str, str] = {}  # Why an attempt that failed here may have passed for the student.
        self.no_verdict = {name: "the course does not declare it" for name in job.checks if name not in self.exercises}
        self.no_verdict |= job.stopped

    def status(self, name: str) -> str:
        return self.reports[name].status if name in self.reports else NOT_ATTEMPTED

    def attempt(self, name: str, expression: str) -> None:
        """Judge what the expression now gives, unless that could tell us nothing new."""
        if name not in self.job.checks or name in self.no_verdict or self.status(name) == PASSED:
            return
        self.announce(Step(name, f"checking {name}", is_check=True))
        try:
            answer = eval(expression, self.names)
        except BaseException:
            return
        if isinstance(self.exercises[name], Task) and not callable(answer):
            return  # A result that is stored under a function's name is no attempt at it.
        behind = self.dependencies.names_behind(expression)
        context = {each: self.names[each] for each in behind if each in self.names}
        last = self.latest.get(name)
        self.latest[name] = Attempt(answer, context)
        try:
            # A name that was missing at the last attempt makes this a new one, unless it only hides a built-in.
            newly_defined = last and context.keys() - last.context.keys() - vars(builtins).keys()
            if not last or last.answer is not answer or newly_defined:
                self._keep(self._judge(name, answer, behind))
                return
            # Later cells may have spoiled the names around this answer, so only a pass replaces its report.
            may_differ = any(last.context.get(each) is not now or is_mutable(now) for each, now in context.items())
            if may_differ and status_of(self.exercises[name], answer) == PASSED:
                self._keep(Report(name, PASSED))
        except Exception as error:
            self.no_verdict[name] = str(error) or repr(error)

    def _keep(self, report: Report) -> None:
        """A stub, or the kit's own function, does not hide a real attempt that came before it."""
        is_real = report.status != NOT_ATTEMPTED and "uses-reference" not in report.mistakes
        if is_real or self.status(report.exercise) == NOT_ATTEMPTED:
            self.reports[report.exercise] = report

    def _judge(self, name: str, answer: Any, behind: list[str]) -> Report:
        """Replace each helper that does not pass with its reference, so that one mistake costs points only once."""
        exercise, lent = self.exercises[name], {}
        for other in self.job.with_points:
            helper, called = self.exercises.get(other), self.job.checks[other]
            works = self.status(other) == PASSED and self.latest[other].answer is self.names.get(called)
            if called in behind and called != self.job.checks[name] and isinstance(helper, Task) and not works:
                lent[called] = helper.reference
        if not (lent and isinstance(exercise, Task)):
            return self._report_on(name, exercise, answer)
        with lending(exercise, answer, lent) as with_helpers:
            report = self._report_on(name, with_helpers, answer)
        if report.status == PASSED:
            return replace(report, summary=f"It was given a working {' and '.join(lent)}, so one mistake costs once.")
        if status_of(exercise, answer) == PASSED:  # The student's helper has another design, which ours does not fit.
            return Report(name, PASSED)
        if any(self.job.checks[other] in lent for other in self.job.private):
            return replace(report, pointers=())  # They may be lines of the private solution.
        return report

    def _report_on(self, name: str, exercise: Exercise, answer: Any) -> Report:
        """Also note whether the first wrong call ended in an error that only the grader would meet."""
        report = judge(exercise, answer)
        if report.status == FAILED and isinstance(exercise, Task):
            tests = (exercise.test(answer, reference) for reference in exercise.reference_runs)
            error = next((test.run.error for test in tests if not test.passed), None)
            if excuse := excuse_for(error, self.job.newer_python):
                self.excuses[name] = f"it {excuse}"
        return report

    def outcome(self) -> Outcome:
        reports, notes = {}, []
        for name, expression in self.job.checks.items():
            report = self.reports.get(name, Report(name, NOT_ATTEMPTED, f"The notebook does not define {expression}."))
            doubt = self.no_verdict.get(name) or self.excuses.get(name)
            if doubt and name in self.job.private:  # Those two come from the check, and may quote one of its inputs.
                doubt = "it is private; check the answer in solutions/ to see why"
            doubt = doubt or self.dependencies.doubt(expression)
            if doubt and report.status != PASSED:
                notes.append(f"{name} could not be checked: {doubt}.")
            else:
                reports[name] = self._redacted(report) if name in self.job.private else report
        return Outcome(reports, notes)

    def _redacted(self, report: Report) -> Report:
        """The verdict, and each mistake in fixed words. Anything that a run showed could give an input away."""
        if report.status != FAILED:
            return report
        words = {id: f"The mistake is to {mistake.habit}." for id, mistake in MISTAKES.items()}
        words |= {id: text for id, (_, text) in getattr(self.exercises[report.exercise], "mistakes", {}).items()}
        causes = tuple(Remark(id, words.get(id, "")) for id in report.mistakes)
        return Report(report.exercise, FAILED, "This exercise is private, so the details are not shown.", causes)
