"""Turn one solved notebook or program into what students get."""

import ast
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.lessons.marking import PROGRAM
from lifekit_classroom.running.source import global_names, statements
from lifekit_classroom.teacher.course import cells, markers
from lifekit_classroom.teacher.course.folders import SLIDES
from lifekit_classroom.teacher.course.syllabus import code_of, has_own_exercises, prepare_for_students, read_notebook
from lifekit_classroom.teacher.course.withholding import require_whole_imports

_STUB = re.compile(r"(^\s*|= |return )\.\.\.\s*(#.*)?$|raise NotImplementedError", re.M)
_LINK = re.compile(r"\[([^][]*)\]\(([^\s():#]+\.ipynb)[^)]*\)")  # To a notebook, but not on another site.


def student_notebook(path: Path) -> Any:
    """The lesson with stubs for solutions, and without notes or outputs."""
    notebook = without_notes(path)
    for cell in notebook.cells:
        cell.source = _stubbed(cell, path)
    return notebook


def without_notes(path: Path) -> Any:
    """The solved lesson, without the instructor's notes, mark schemes or outputs."""
    notebook = read_notebook(path)
    prepare_for_students(notebook)
    for cell in notebook.cells:
        cell.source = markers.MARK_SCHEME.sub("", cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if attached := cell.get("attachments"):  # A pasted picture is stored beside the text that shows it.
            shown = unquote(_stubbed(cell, path))
            cell.attachments = {name: attached[name] for name in attached if f"attachment:{name}" in shown}
    _state_points(notebook)
    require_whole_imports(path, code_of(notebook))
    kept = {key: value for key, value in notebook.metadata.items() if key in ("kernelspec", *SLIDES)}
    notebook.metadata = kept | {"lifekit": {"lesson": path.stem}}
    if has_own_exercises(notebook, path.parent):  # They may have the kit's names, and must not be marked as those.
        notebook.metadata["lifekit"]["own_exercises"] = True
    return notebook


def _state_points(notebook: Any) -> None:
    """Fill a sheet's cell tagged `points` from the points that its check is worth, so that the two cannot differ."""
    tables = [cell for cell in notebook.cells if "points" in cell.metadata.get("tags", [])]
    for cell in notebook.cells:
        total = cell.metadata.get("nbgrader", {}).get("points")
        if tables and isinstance(total, int | float) and (program := cells.program_checked(cell.source)) in ASSIGNMENTS:
            tables[0].source = ASSIGNMENTS[program].points_table(total)


def _stubbed(cell: Any, path: Path) -> str:
    source = cell.source
    if cell.metadata.get("nbgrader", {}).get("solution") and "BEGIN SOLUTION" not in source:
        source = f"BEGIN SOLUTION\n{source}\nEND SOLUTION"  # nbgrader's rule: with no markers, all of it is.
    return markers.without_answers(source, cell.cell_type == "code", _where(path.name, cell))


def _where(name: str, cell: Any) -> str:
    first_line = cell.source.strip().split("\n")[0]
    return f"{name}, in the cell that begins {first_line[:60]!r}"


def starter_file(path: Path) -> bytes:
    """A Python file with stubs for its solutions. One that has none is handed out as it is."""
    data = path.read_bytes()
    if not markers.MARKER.search(markers.standard(data.decode(errors="replace"))):
        return data
    try:
        source = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} is not UTF-8 text; save it again as UTF-8") from None
    return markers.without_answers(markers.standard(source), True, path.name).encode()


def require_stubs(name: str, notebook: Any, files: dict[str, bytes]) -> None:
    """Refuse a student's notebook in which an answer that it checks is already written."""
    spellings = cells.names_for_check(code_of(notebook))
    written: dict[str, Any] = {}  # For each name, the cell that last gave it a finished value, or else None.
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        is_given = "given" in cell.metadata.get("tags", [])
        for statement in statements(cell.source):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            may_go_out = is_given or is_import or _STUB.search(ast.unparse(statement))
            written |= dict.fromkeys(global_names(statement).written, None if may_go_out else cell)
        for exercise, answer in cells.checks_in(cell.source, spellings)[0].items():
            # An answer that reads no name, as in check(3, "x"), is written in this very cell.
            places = [written.get(each) for each in sorted(global_names(answer).read)] or [cell]
            if all(places) and not is_given and not _STUB.search(answer):
                raise _unmarked(_where(name, places[0]), exercise, "that cell")
        program = cells.program_checked(cell.source)
        if program in files and not is_given and (solved := _solved_in(program, files[program])):
            raise _unmarked(program, solved, f"the cell of {name} that checks it")


def _solved_in(program: str, data: bytes) -> str:
    """What earns points in a starter file and has no stub, or ""."""
    starter = data.decode(errors="replace")
    if not _STUB.search(starter):
        return "the assignment"
    parts = ASSIGNMENTS[program].parts if program in ASSIGNMENTS else ()
    marked = {"main" if part.name == PROGRAM else part.helper or part.name for part in parts}
    definitions = [each for each in statements(starter) if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    return next((each.name for each in definitions if each.name in marked and not _STUB.search(ast.unparse(each))), "")


def _unmarked(where: str, what: str, cell: str) -> ValueError:
    return ValueError(
        f"{where}: students would get the answer to {what}. Put it between the lines ### BEGIN SOLUTION and "
        f'### END SOLUTION. If they are meant to have it, add the tag "given" to {cell}'
    )


def without_dead_links(notebook: Any, name: str, present: Collection[str]) -> bytes:
    """The notebook as a file, in which each link to a notebook that is not present has become plain text."""

    def replacement(link: re.Match[str]) -> str:
        return link[0] if posixpath.normpath(f"{name}/../{unquote(link[2])}") in present else link[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK.sub(replacement, cell.source)
    return as_bytes(notebook)


def as_bytes(notebook: Any) -> bytes:
    import nbformat  # Slow to load, and grading needs this module only for the starter files.

    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n".encode()
