"""What the grader and a worker tell each other, as lines of JSON."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lifekit_classroom.checking.reports import Report


@dataclass
class Job:
    """A notebook's `cells`, or a `program`, to run in `folder` after the lesson's `setup`."""

    setup: str
    folder: str = ""
    program: str = ""
    checks: dict[str, str] = field(default_factory=dict)  # As in Lesson.
    with_points: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    cells: list[tuple[int, str]] = field(default_factory=list)
    in_text_cells: list[tuple[int, str]] = field(default_factory=list)  # Answers in cells that are not code cells.
    newer_python: str = ""  # If the student used a newer Python than ours, the end of a sentence that says so.
    stopped: dict[str, str] = field(default_factory=dict)  # The key of each Step that was stopped, and why.


class Step(NamedTuple):
    """What a worker is about to do. If it has to be stopped, the next worker leaves that step out."""

    key: str
    words: str
    is_check: bool


class Outcome(NamedTuple):
    """An exercise without a report has no verdict, and a note says why."""

    reports: dict[str, Report]
    notes: list[str]
