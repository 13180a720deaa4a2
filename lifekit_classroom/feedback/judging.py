"""Turn a verdict into a report: one call, what the code did in it, the cause, and where to look."""

from dataclasses import replace
from typing import Any

from lifekit_classroom.checking.declaring import EXERCISES, Exercise
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED, Remark, Report
from lifekit_classroom.checking.tasks import Task, globals_of, lending
from lifekit_classroom.checking.verdicts import Verdict, status_of, verdict_on
from lifekit_classroom.feedback.causes import causes_of, outside_names
from lifekit_classroom.feedback.edits import Edit
from lifekit_classroom.feedback.errors import describe_error
from lifekit_classroom.feedback.examples import Example, smallest_failure, source_of
from lifekit_classroom.feedback.faulty_life import faults_behind
from lifekit_classroom.feedback.headlines import headline
from lifekit_classroom.feedback.lines import Reason, alias_behind, error_line, lines_seen, pointers
from lifekit_classroom.feedback.reads import CellReads, reads_for_cell
from lifekit_classroom.feedback.search import find_repair
from lifekit_classroom.feedback.tables import trace_table
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.copies import Part
from lifekit_classroom.running.program_files import Script

RAISE_OWN_ERRORS = False  # The tests turn this on.
_BY_ALIASING = ("changes-input", "returns-old-board")
# What it shows when an edit of one of these kinds mends the answer.
_SEEN = {
    "early-return": "Your code returns before a loop has made all its passes.",
    "indentation": "One of your lines runs at the wrong times.",
    "always-true": "One side of an `or` is only a value, and Python takes that value as true.",
    "equals-plus": "One of your lines has `=+`.",
    "not-called": "One of your lines names a function, and does not call it.",
    "dropped-result": "One of your lines works out a value, and does nothing with it.",
    "stray-name": "One of your lines uses a variable that is set outside the function.",
}


def judge(exercise: Exercise, answer: Any) -> Report:
    """The verdict and, for a wrong answer, the feedback."""
    if not isinstance(exercise, Task):
        return exercise.judge(answer)
    verdict = verdict_on(exercise, answer)
    bare = Report(exercise.name, verdict.status)
    if verdict.status == PASSED:
        return bare
    if verdict.status == NOT_ATTEMPTED:
        return replace(bare, summary="Write your code, and delete the line raise NotImplementedError().")
    if verdict.unwritten:
        return replace(bare, summary=f"Start with {verdict.unwritten}: your code calls it, and it is not written yet.")
    if verdict.uses_kit:
        causes = _remarks([Cause("uses-reference", "")])
        return replace(bare, summary="This is, or calls, the kit's own solution.", causes=causes)
    try:
        return _explain(verdict)
    except Exception:  # The verdict stands even if the code is so odd that explaining it fails.
        if RAISE_OWN_ERRORS:
            raise
    example = smallest_failure(verdict, None)
    return replace(headline(example, _name(verdict)) if example else bare, causes=_remarks(verdict.audited))


def _explain(verdict: Verdict) -> Report:
    source, name = source_of(verdict.task, verdict.answer), _name(verdict)
    to_blame, verified = _helpers(verdict)
    example = smallest_failure(verdict, source)
    causes: list[Cause] = []
    places: list[Reason] = []
    reads, needs_several_edits = None, False
    if example:
        faults, needs_several_edits = faults_behind(verdict, example)
        reads = reads_for_cell(example)
        causes = causes_of(verdict, example, faults, reads)
        mistakes = {cause.mistake for cause in causes}
        places = list(lines_seen(example, mistakes)) or (reads.lines("counts-self" in mistakes) if reads else [])

    has_a_line = bool(places) or any(cause.lines for cause in causes)
    if source and not needs_several_edits and (repair := find_repair(verdict, example, source, verified, has_a_line)):
        part, edit = repair  # One edit mends everything, so whatever else was seen follows from it.
        places = _edited_lines(part, edit)
        causes = [Cause(edit.kind, _SEEN[edit.kind])] if edit.kind in _SEEN else causes
    elif example:
        for line in (line for cause in causes if cause.mistake in _BY_ALIASING for line in cause.lines):
            places += alias_behind(example, line)
        if not places and (example.test.run.trouble or not causes):
            causes += list(outside_names(example, numbers_only=bool(causes)))[:1]

    report = Report(verdict.task.name, FAILED)
    if example:
        places += error_line(example, verified)
        report = _describe(example, reads, name, verified, suspect=places[0][0] if places else None)
    causes += verdict.audited
    # Code that changes its argument and returns nothing has one fault, and it is in the line that changes it.
    for cause in sorted(causes, key=lambda cause: cause.mistake != "changes-input"):
        places += [(line, cause.why) for line in cause.lines]

    starts = [
        Remark(None, f"Start with {each}: {name} calls it, and it does not pass its own check.") for each in to_blame
    ]
    offer = _offer(verdict) if example and example.recording.steps else ""
    return replace(report, causes=(*starts, *report.causes, *_remarks(causes)), pointers=pointers(places), offer=offer)


def _edited_lines(part: Part, edit: Edit) -> list[Reason]:
    """The lines of an edit that mends the answer. If it takes several, changing only the first would not."""
    lines = list(dict.fromkeys(map(part.line, [edit.node, *edit.also])))
    if edit.kind == "insert":
        return [(lines[0], "adding a line after this one can mend it")]
    if edit.kind == "early-return":
        return [(lines[0], "returns from inside the loop, and a change here can mend it")]
    if edit.kind in ("move", "indentation"):
        return [(lines[0], f"moving this line{', and what follows it,' if lines[1:] else ''} can mend it")]
    if len(lines) == 1:
        return [(lines[0], "a change here can mend it")]
    return [(line, f"is one of {len(lines)} lines in which the same change can mend it") for line in lines]


def _describe(example: Example, reads: CellReads | None, name: str, verified: set[str], suspect: Line | None) -> Report:
    """The headline, with the facts that need no diagnosis: an error's values, the cells read, and a trace table."""
    report = headline(example, name)
    seen = [describe_error(example)]
    if reads:
        seen.append(str(reads))
        report = replace(report, diagrams=(report.diagrams[0]._replace(read=reads.others), *report.diagrams[1:]))
    remarks = [Remark(None, text) for text in seen if text]
    listings = *report.listings, *trace_table(example, verified, suspect)
    return replace(report, causes=(*remarks, *report.causes), listings=listings)


def _name(verdict: Verdict) -> str:
    name = str(getattr(verdict.task, "title", None) or getattr(verdict.answer, "__name__", ""))
    return name if name.isidentifier() else verdict.task.name


def _helpers(verdict: Verdict) -> tuple[list[str], set[str]]:
    """The exercises among the answer's helpers that are to blame, and the functions that are known to be right."""
    if isinstance(verdict.answer, Script):  # Each exercise in a file has a report of its own.
        return [], {name for name, each in EXERCISES.items() if type(each) is Task}
    names, faulty, verified = globals_of(verdict.answer), {}, set()
    calls: dict[str, set[str]] = {}  # What each faulty helper calls.
    for name in sorted(verdict.functions_called - {verdict.task.name}):
        helper = EXERCISES.get(name)
        if type(helper) is Task and helper.fits(names.get(name)) and names[name] is not helper.reference:
            own = verdict_on(helper, names[name])
            if own.status == PASSED:
                verified.add(name)
            elif not own.uses_kit:
                faulty[name], calls[name] = helper.reference, own.functions_called - {name}
    if faulty and not verdict.is_endless:
        # A helper of the same name but of another design is not to blame, and ours does not fit in its place.
        with lending(verdict.task, verdict.answer, faulty) as with_helpers:
            if status_of(with_helpers, verdict.answer) == PASSED:
                return [name for name in faulty if calls[name].isdisjoint(faulty)], verified | {_name(verdict)}
    return [], verified


def _remarks(causes: list[Cause]) -> tuple[Remark, ...]:
    """One cause comes first, and each other after "Also"."""
    texts: dict[str | None, str] = {}
    for cause in causes:
        texts.setdefault(cause.mistake, f"Also: {cause.text}" if texts else cause.text)
    return tuple(Remark(mistake, text) for mistake, text in texts.items())


def _offer(verdict: Verdict) -> str:
    name = _name(verdict)
    call = f"trace({name})" if name in (verdict.task.name, "main") else f'trace({name}, exercise="{verdict.task.name}")'
    if "trace" not in globals_of(verdict.answer):
        call = f"from lifekit import trace; {call}"
    return f"To watch this call line by line, run in a new cell: {call}"
