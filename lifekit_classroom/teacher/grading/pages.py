"""The pages that name students: one student's feedback, the class's written answers, and what needs attention."""

from collections import defaultdict
from dataclasses import replace
from html import escape

from lifekit_classroom.checking.reports import PASSED
from lifekit_classroom.teacher.course.syllabus import Lesson, Question
from lifekit_classroom.teacher.grading.marks import Marks, counted
from lifekit_classroom.teacher.grading.spreadsheets import as_number
from lifekit_classroom.teacher.grading.totals import Total

# A live cell is a background color, and browsers leave those out of a print unless they are told not to.
_STYLE = """
body { font-family: sans-serif; line-height: 1.4; max-width: 56em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: anywhere; print-color-adjust: exact; -webkit-print-color-adjust: exact }
section { break-inside: avoid; margin-top: 1.2em }
h2, h3 { break-after: avoid }
.rows { border-collapse: collapse; width: 100% }
.rows td { border-top: 1px solid #ccc; padding: 6px 16px 6px 0; vertical-align: top; white-space: pre-wrap }
.rows td:first-child { width: 35% }
"""


def page(title: str, parts: list[str]) -> bytes:
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        '<meta name="viewport" content="width=device-width">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<style>{_STYLE}</style><body><h1>{escape(title)}</h1>{''.join(parts)}</body></html>\n"
    ).encode(errors="replace")


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def _table(rows: list[tuple[str, str]]) -> str:
    cells = "".join(f"<tr>{element('td', left)}{element('td', right)}</tr>" for left, right in rows)
    return f'<table class="rows">{cells}</table>'


def _which_try(marks: Marks, total: Total) -> str:
    """The file's name, its score, and whether it counts."""
    words = [marks.submission.own_name, "late"] if marks.submission.is_late else [marks.submission.own_name]
    if marks.lesson and marks.score is not None:
        counts = any(marks is each for each in counted(total.work))
        words += [
            f"{as_number(marks.score)} of {as_number(marks.lesson.out_of)}",
            "counts" if counts else "does not count",
        ]
    elif marks.is_unmarked:
        words.append("not marked")
    return ", ".join(words)


def _adjustment(total: Total) -> str:
    return f"{total.added:+g} points." if total.fixed is None else f"Set to {as_number(total.fixed)}."


def _heading(total: Total) -> str:
    if total.mark is None:
        return "<h2>No total yet</h2><p>Your work could not be marked automatically. That is not a 0.</p>"
    return element("h2", f"Total: {as_number(total.mark)} of {as_number(total.out_of)}")


def has_reports_behind(page: bytes, total: Total) -> bool:
    """Whether a feedback page gives this total for these lessons, with reports on the work."""
    parts = [_heading(total), "<section>", *(element("td", lesson.name) for lesson in total.lessons)]
    return all(part.encode() in page for part in parts)


def feedback_page(total: Total) -> bytes:
    parts = [_heading(total)]
    rows = [(marks.lesson.name if marks.lesson else "Other file", _which_try(marks, total)) for marks in total.work]
    rows += [(lesson.name, f"{lesson.program or 'It'} was not found among your files.") for lesson in total.missing]
    possible = sum(lesson.out_of for lesson in total.lessons)
    if total.points is not None and possible not in (0, total.out_of):
        scaled = f"{as_number(total.points * total.out_of / possible)} of {as_number(total.out_of)}"
        rows.append(("Scaled", f"{as_number(total.points)} of {as_number(possible)} is {scaled}"))
    if total.fixed is not None or total.added:
        rows.append(("Your instructor's adjustment", _adjustment(total)))
    rows += [("Your instructor's comment", comment) for comment in total.comments]
    if total.kept:
        rows.append(("Gradebook", f"Your recorded mark is still {total.kept}."))
    parts.append(_table(rows))
    for marks in [*counted(total.work), *(each for each in total.work if each.is_unmarked)]:
        parts += [element("h2", _which_try(marks, total)), *(element("p", note) for note in marks.notes)]
        for name, report in marks.reports.items():
            worth = marks.lesson.points[name] if marks.lesson else 0
            earned = f"Points: {as_number(worth if report.status == PASSED else 0)} of {as_number(worth)}"
            # On paper, nothing can be unfolded or run.
            html = replace(report, offer="").as_html(folded=False)
            parts.append(f"<section>{earned if worth else 'Extra, with no points'}{html}</section>")
    return page(total.name, parts)


def written_page(totals: list[Total], course: list[Lesson]) -> bytes | None:
    """None if nothing that was handed in asks a question."""
    parts = []
    for lesson in course:
        tries = [(total, marks) for total in totals for marks in total.work if marks.lesson is lesson and marks.written]
        if tries:
            parts += [element("h2", lesson.name), *(_answers(question, tries) for question in lesson.questions)]
    advice = element("p", "These answers are not in the scores. Give points for them with --adjust.")
    return page("Written answers", [advice, *parts]) if parts else None


def _answers(question: Question, tries: list[tuple[Total, Marks]]) -> str:
    rows = [
        (f"{total.name}\n{_which_try(marks, total)}", marks.written[question.id] or "(no answer)")
        for total, marks in tries
    ]
    asked = question.prompt.strip().split("\n\n")[-1].replace("**", "").replace("`", "")
    return element("h3", f"{asked} (points: {as_number(question.points)})" if question.points else asked) + _table(rows)


def row_counts(everything: list[Marks]) -> str:
    """Each row of the CSV is in exactly one of these."""
    best, marked = len(counted(everything)), sum(marks.score is not None for marks in everything)
    kinds = {"marked and counted": best, "marked but beaten by another try": marked - best}
    kinds |= {"not scored (an assignment's notebook)": sum(marks.has_no_score for marks in everything)}
    kinds |= {"not marked": sum(marks.is_unmarked for marks in everything)}
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
    return f"Files: {len(everything)}, of which {counts}."


def attention(totals: list[Total]) -> dict[str, list[tuple[str, str]]]:
    """Under headings, each student whom the instructor should look at, and why. The urgent lists come first."""
    unmarked, not_entered = "Not marked", "Not entered in the gradebook"
    different = "Earlier marks that were kept; --replace overwrites them"
    lists: dict[str, list[tuple[str, str]]] = defaultdict(list, {unmarked: [], not_entered: [], different: []})
    for total in totals:
        mark = "There is no total." if total.mark is None else f"The total is {as_number(total.mark)}."
        for marks in total.work:
            if marks.is_unmarked:
                lists[unmarked].append((total.name, f"{marks.submission.file}: {' '.join(marks.notes)}"))
            if marks.submission.is_late:
                lists["Late"].append((total.name, _which_try(marks, total)))
        if total.not_entered:
            lists[not_entered].append((total.name, f"{mark} {total.not_entered}"))
        if total.kept:
            lists[different].append((total.name, f"{mark} The gradebook has {total.kept}."))
        if total.replaced:
            lists["Earlier marks that were replaced"].append((total.name, f"{mark} It was {total.replaced}."))
        if total.fixed is not None or total.added:
            lists["Adjusted"].append((total.name, f"{_adjustment(total)} {mark}"))
        if total.remarks:
            lists["Totals to look at"].append((total.name, " ".join([mark, *total.remarks])))
        if not total.work:
            lists["No work found"].append((total.name, mark))
    return {heading: rows for heading, rows in lists.items() if rows}


def status_page(facts: list[str], lists: dict[str, list[tuple[str, str]]]) -> bytes:
    tables = [element("h2", f"{heading} ({len(rows)})") + _table(rows) for heading, rows in lists.items()]
    return page("Late, missing and unmarked work", [*(element("p", fact) for fact in facts), *tables])
