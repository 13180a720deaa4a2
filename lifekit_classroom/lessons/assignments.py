"""The three programs that students hand in: their parts, what each is worth, and how to tell which one a file is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lifekit import flat, grid, life
from lifekit.exercises.lessons import copy_matrix
from lifekit.validation import unknown
from lifekit_classroom.checking.declaring import STOCK
from lifekit_classroom.checking.reports import Report
from lifekit_classroom.checking.tasks import Task
from lifekit_classroom.lessons import contracts
from lifekit_classroom.lessons.marking import PROGRAM, Marker, Part
from lifekit_classroom.lessons.shortcuts import COUNTERS, STEPPERS
from lifekit_classroom.lessons.whole_programs import Program, arrays_program, game_program, life_program
from lifekit_classroom.running.program_files import ProgramFile
from lifekit_classroom.running.source import bound_names

_LENT_BY_LESSONS = (*STEPPERS, *COUNTERS, grid.next_state, flat.flat_index, life.fill_matrix, copy_matrix)


@dataclass(frozen=True)
class Assignment:
    name: str
    sheet: str  # The number of the notebook that describes it.
    parts: tuple[Part, ...]
    exercises: dict[str, Task]  # For each function of the starter file, main among them.
    make_program: Callable[..., Program]  # Takes the options of a variant.

    @property
    def weights(self) -> dict[str, int]:
        """A sheet's points are shared among the parts in these proportions."""
        return {part.name: part.weight for part in self.parts}

    @property
    def functions(self) -> tuple[str, ...]:
        """The names that a file must define. It may change or leave out the starter file's other functions."""
        return tuple(name for name in self.weights if name in self.exercises)

    def points_table(self, total: float) -> str:
        """Markdown for the sheet, when its check is worth this many points."""
        share = total / sum(self.weights.values())
        rows = [f"| `{part.name}` | {round(part.weight * share, 2):g} | {part.earned_by} |" for part in self.parts]
        heading = f"This assignment is worth {total:g} {'point' if total == 1 else 'points'}."
        return "\n".join([heading, "", "| part | points | earned when |", "|---|---|---|", *rows])


def _exercises(program: str, *functions: str) -> dict[str, Task]:
    """The lessons' exercises with these names, but without the kit's functions that the lessons let students call."""
    tasks = {}
    for name in functions:
        task = STOCK[name]
        assert isinstance(task, Task)
        audit = None if name == "Life" else task.audit  # What the lesson audits is marked here as separate parts.
        tasks[name] = replace(task, off_limits=(*task.off_limits, *_LENT_BY_LESSONS), audit=audit)
    main = STOCK[program]
    assert isinstance(main, Program)
    return tasks | {"main": replace(main, name=PROGRAM, title="main")}


_RUNS = "the whole file, run as it is, prints the right boards"
_ARRAYS = Assignment(
    "game_of_life",
    "04a",
    (
        Part("print_life", 1, "it prints any list of lists"),
        Part("play_life", 1, "it returns the next generation of any list of lists"),
        Part("print_life_flat", 1, "it prints any flat board"),
        Part("play_life_flat", 1, "it returns the next generation of any flat board"),
        Part(PROGRAM, 1, _RUNS),
    ),
    _exercises(
        "arrays_main",
        *("read_board", "next_state", "print_life", "count_neighbors", "play_life"),
        *("print_life_flat", "count_flat", "play_life_flat"),
        "flat_index",  # Not in the starter file, but the sheet says to paste it.
    ),
    arrays_program,
)
_GAME = Assignment(
    "board_game",
    "05a",
    (
        Part("display_board", 1, "it prints any board"),
        Part("advance_board", 1, "it returns the next generation of any board"),
        Part(PROGRAM, 1, _RUNS),
    ),
    _exercises("game", "display_board", "count_around", "advance_board", "ask_number", "ask_row"),
    game_program,
)
_LIFE = Assignment(
    "life",
    "07a",
    (
        Part("fill", 2, "`fill_matrix`, or else your class, makes the right start", contracts.start, "fill_matrix"),
        Part("update", 2, "`update_matrix`, or else your class, follows the rule", contracts.update, "update_matrix"),
        Part("Life", 1, "each object starts right, remembers its bounds, and advances"),
        Part("copy", 1, "changing what `world()` returned does not change the object", contracts.copy),
        Part("validation", 1, "illegal values raise `ValueError`, and legal ones do not", contracts.validation),
        Part("messages", 1, "each `ValueError` states the illegal value", contracts.messages),
        Part(PROGRAM, 2, _RUNS),
    ),
    _exercises("life_main", "fill_matrix", "count_block", "update_matrix", "print_matrix", "Life"),
    life_program,
)
STOCK_ASSIGNMENTS = {f"{each.name}.py": each for each in (_ARRAYS, _GAME, _LIFE)}
ASSIGNMENTS = dict(STOCK_ASSIGNMENTS)  # `variant` replaces these.


def assignment_of(path: str | Path, file_name: str = "") -> Assignment:
    """The assignment whose functions a file defines, or else the one that it is named after.

    `file_name` is for a file that has lost its own, as one from a zip has.
    """
    file = ProgramFile(path)
    defined = set(bound_names(file.readable_text))
    shares = {name: len(defined & set(each.functions)) / len(each.functions) for name, each in ASSIGNMENTS.items()}
    best = [ASSIGNMENTS[name] for name, share in shares.items() if share == max(shares.values())]
    if len(best) == 1:
        return best[0]
    for assignment in best:  # game_of_life comes before life, which its name ends in.
        if re.search(rf"(?<![a-z]){assignment.name}(?![a-z])", (file_name or file.path.name).lower()):
            return assignment
    raise ValueError(f"cannot tell which assignment {file.path.name} is; the three are {', '.join(ASSIGNMENTS)}")


def check_file(path: str | Path) -> list[Report]:
    """A report on each part of a file. A part that passes here earns its points."""
    assignment = assignment_of(path)
    return Marker(ProgramFile(path), assignment.parts, assignment.exercises).reports()


def answer_in(path: str | Path, name: str) -> tuple[Task, Any]:
    """A function or class of a file, or for "main" the whole program, and the exercise that it answers.

    For a helper of the student's own, that is a Task with no inputs.
    """
    exercises, file = assignment_of(path).exercises, ProgramFile(path)
    file.require_no_syntax_error()
    if name in ("main", PROGRAM):
        return exercises["main"], file.main()
    names = vars(file.module(exercises["main"].inputs[0][0]))
    if not callable(names.get(name)):
        defined = [each for each in bound_names(file.readable_text) if callable(names.get(each))]
        raise unknown(f"function or class in {file.path.name}", name, defined)
    return exercises.get(name) or Task(name, names[name], [], ()), names[name]
