"""Find a course's lessons, and read from each what it checks."""

import ast
import json
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from traitlets.utils.bunch import Bunch

from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.student.saving import MANIFEST, is_as_saved
from lifekit_classroom.teacher.course import cells, markers

_HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
PACKAGED = _HERE / "solutions" if (_HERE / "solutions").is_dir() else _HERE.parents[2] / "notebooks" / "solutions"
MOST_BYTES = 100_000_000
# Running the lessons leaves these.
_SAVED = ("part1_program.py", "part2_program.py", "life_program.py", "my_initials.gif", "experiment.gif")


def course_files(folder: Path) -> dict[str, Path]:
    """The lessons in a folder and the files that go with them, private ones too, by their paths from there."""
    if not any(folder.glob("*.ipynb")):
        raise ValueError(f"there are no lessons in {folder}; lifekit init DIR --solutions makes a course to edit")
    return {path.relative_to(folder).as_posix(): path for path in _files_under(folder, ())}


def _files_under(folder: Path, outer: tuple[Path, ...]) -> Iterator[Path]:
    entered = (*outer, folder.resolve())
    for path in sorted(folder.iterdir()):
        # Checkpoints, compiled modules and the programs that lessons save all have the solutions in them.
        if path.name.startswith(".") or path.name in ("__pycache__", *_SAVED):
            continue
        if path.is_file():
            if not (path.suffix == ".py" and is_as_saved(path)):
                yield path
        # A link may lead back to a folder that we are already in.
        elif path.is_dir() and not any(each.is_relative_to(path.resolve()) for each in entered):
            yield from _files_under(path, entered)


def is_lesson(name: str) -> bool:
    """Whether a file of the course is a lesson. A notebook in a subfolder is only handed out."""
    return name.endswith(".ipynb") and "/" not in name


def read_notebook(path: Path, name: str = "") -> Any:
    """A notebook, which errors call `name`. It is not validated: a duplicated cell id is no reason to refuse it."""
    name = name or path.name
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{name} is larger than the limit of {MOST_BYTES // 10**6} MB")
    try:
        notebook = json.loads(path.read_bytes(), object_hook=Bunch)  # Importing nbformat would take most of a second.
        notebook.metadata = Bunch(notebook.get("metadata") or {})
        for cell in notebook.cells:
            cell.source, cell.cell_type = "".join(cell.source), str(cell.cell_type)
            cell.metadata = Bunch(cell.get("metadata") or {})
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise ValueError(f"{name} is damaged, or is not a Jupyter notebook") from None
    return notebook


def prepare_for_students(notebook: Any) -> None:
    """Remove the instructor's notes, and give nbgrader's metadata to each solution and check that lacks it.

    A check is then worth a point a part.
    """
    spellings = cells.names_for_check(code_of(notebook))
    ids = Counter(cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells)
    for number, cell in enumerate(notebook.cells):
        markers.standardize(cell)
        own_id = cell.get("id", f"cell-{number}")
        if marking := cell.metadata.get("nbgrader"):
            if "grade_id" in marking and ids[marking["grade_id"]] > 1:  # nbgrader refuses the copy of a cell.
                marking["grade_id"] = own_id
            continue
        is_code, is_solution = cell.cell_type == "code", "BEGIN SOLUTION" in cell.source
        parts = sum(_parts_checked(cell.source, spellings).values()) if is_code else 0
        if is_solution or parts or "BEGIN HIDDEN TESTS" in cell.source:
            is_graded = bool(parts) or not (is_code and is_solution)
            marking = {"grade": is_graded, "grade_id": own_id, "locked": not is_solution}
            marking |= {"schema_version": 3, "solution": is_solution, "task": False}
            cell.metadata["nbgrader"] = marking | ({"points": parts if is_code else 1} if is_graded else {})
    notebook.cells = [cell for cell in notebook.cells if "instructor" not in cell.metadata.get("tags", [])]


def zero_points(notebook: Any, exercises: Collection[str]) -> None:
    """Take these exercises' shares off the points of the cells that check them."""
    spellings = cells.names_for_check(code_of(notebook))
    for cell in notebook.cells:
        parts = _parts_checked(cell.source, spellings) if cell.cell_type == "code" else {}
        marking, others = cell.metadata.get("nbgrader", {}), [part for part in parts if part not in exercises]
        if len(others) < len(parts) and marking.get("points"):
            marking["points"] *= len(others) / len(parts)


def code_of(notebook: Any) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def points_by_cell(notebook: Any) -> dict[str, Any]:
    """What each cell with a check is worth, by nbgrader's id for it."""
    markings = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells if cell.cell_type == "code"]
    return {marking.get("grade_id"): marking.get("points") for marking in markings if marking.get("grade")}


def _parts_checked(source: str, spellings: set[str]) -> dict[str, int]:
    """The exercises, or the parts of a program, that a cell checks. They share its points by these weights."""
    assignment = ASSIGNMENTS.get(cells.program_checked(source))
    return assignment.weights if assignment else dict.fromkeys(cells.checks_in(source, spellings)[0], 1)


class Question(NamedTuple):
    """A question that is answered in words, in the cell with this id."""

    id: str
    prompt: str
    points: float


@dataclass(frozen=True)
class Lesson:
    """A lesson, whose notebook is handed in, or an assignment's sheet, whose `program` is."""

    name: str
    setup: str  # The lesson's imports, and its calls of set_lesson and variant.
    checks: dict[str, str]  # exercise: the expression for its answer, which is usually a name
    points: dict[str, float]  # exercise, or part of the program: what it is worth
    program: str
    questions: tuple[Question, ...]
    given: frozenset[str]  # The source of each cell that students get ready-made, but for the checks.
    cell_ids: frozenset[str]
    cell_points: dict[str, Any]  # As from points_by_cell.
    unclear: tuple[str, ...]  # Checks that cannot be marked, such as one in a loop.
    files: dict[str, Path]  # All of the course but its lessons.

    @property
    def number(self) -> str:
        return self.name.split("_")[0]

    @property
    def spellings(self) -> tuple[str, ...]:
        """What --lesson may call it."""
        return self.number, self.number.removeprefix("0"), self.name, self.program

    @property
    def out_of(self) -> float:
        return sum(self.points.values())


def find_course(folder: Path | None) -> Path:
    """Where a course keeps its solutions. By default, the course that we are in, or else the kit's."""
    if folder:
        places = [folder / "solutions", folder]
    else:
        around = [parent / "solutions" for parent in Path.cwd().parents if (parent / MANIFEST).exists()]
        places = [Path("solutions"), Path("notebooks/solutions"), *around, PACKAGED]
    return next((place for place in places if any(place.glob("*.ipynb"))), places[0])


def read_course(folder: Path | None) -> list[Lesson]:
    files = course_files(find_course(folder))
    others = {name: path.resolve() for name, path in files.items() if not is_lesson(name)}
    return [_read_lesson(path, others) for name, path in files.items() if is_lesson(name)]


def choose_lessons(lessons: list[Lesson], option: str | None) -> list[Lesson]:
    """The lessons that --lesson names, or none if it was not given."""
    wanted = [name.strip() for name in option.split(",")] if option is not None else []
    chosen = []
    for name in wanted:
        found = [each for each in lessons if name and name in each.spellings]
        if not found:
            raise ValueError(f"there is no lesson {name!r}; choose from {', '.join(each.number for each in lessons)}")
        if len(found) > 1:
            raise ValueError(f"lesson {name} could be {' or '.join(each.name for each in found)}; give its whole name")
        chosen += found
    return [lesson for lesson in lessons if lesson in chosen]


def _read_lesson(path: Path, files: dict[str, Path]) -> Lesson:
    notebook = read_notebook(path)
    with_stated_points = points_by_cell(notebook)
    prepare_for_students(notebook)
    code = code_of(notebook)
    spellings = cells.names_for_check(code)
    checks: dict[str, str] = {}
    points: dict[str, float] = {}
    questions, given, unclear, prompt = [], set(), [], ""
    for cell in notebook.cells:
        marking, parts = cell.metadata.get("nbgrader", {}), {}
        if cell.cell_type == "code":
            found, others = cells.checks_in(cell.source, spellings)
            checks |= found
            unclear += others
            parts = _parts_checked(cell.source, spellings)
            whole = sum(parts.values())
            for part, weight in parts.items():
                if part not in points or marking.get("grade_id") in with_stated_points:  # A default replaces nothing.
                    points[part] = _points(marking, whole, path) * weight / whole
        elif marking.get("solution"):
            own_words = re.split(r".*BEGIN SOLUTION", cell.source)[0].strip() if "BEGIN" in cell.source else ""
            questions.append(Question(marking.get("grade_id", ""), own_words or prompt, _points(marking, 0, path)))
        else:
            prompt = cell.source
        if not parts and not marking.get("solution"):
            given.add(cell.source)
    return Lesson(
        name=path.stem,
        setup="\n".join(ast.unparse(each) for each in cells.all_statements(code) if _is_setup(each)),
        checks=checks,
        points=points,
        program=next((name for name in map(cells.program_checked, code) if name in ASSIGNMENTS), ""),
        questions=tuple(questions),
        given=frozenset(given),
        cell_ids=frozenset(cell.id for cell in notebook.cells if "id" in cell),
        cell_points=points_by_cell(notebook),
        unclear=tuple(unclear),
        files=files,
    )


def has_own_exercises(notebook: Any, folder: Path) -> bool:
    """Whether a lesson declares a variant, or imports a module of the course, which may declare anything."""
    packages = cells.packages_imported(code_of(notebook))
    is_own = any((folder / f"{name}.py").is_file() or (folder / name).is_dir() for name in packages)
    return is_own or any(_calls(statement, "variant") for statement in cells.all_statements(code_of(notebook)))


def _is_setup(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom) or _calls(statement, "set_lesson", "variant")


def _calls(statement: ast.stmt, *functions: str) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name("lifekit"), name))):
            return name in functions
    return False


def _points(marking: dict[str, Any], default: int, path: Path) -> float:
    points = marking.get("points", default)
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise ValueError(f"{path.name}: the points of {marking.get('grade_id')} must be a number, 0 or more")
    return float(points)
