"""Make the student edition of a course, and write it out for `init` and `build`."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.messages import plural
from lifekit_classroom.teacher.course import stubs
from lifekit_classroom.teacher.course.folders import BUILT, COPIED, Files, holds, recorded, sync, touched
from lifekit_classroom.teacher.course.leaks import LeakDetector
from lifekit_classroom.teacher.course.syllabus import (
    PACKAGED,
    code_of,
    course_files,
    find_course,
    is_lesson,
    read_course,
    zero_points,
)
from lifekit_classroom.teacher.course.withholding import imported_files, is_private, private_checks, stand_in


class Edition(NamedTuple):
    files: Files  # All that students may see.
    kept_back: list[str]  # A sentence on each file that would leak a solution.
    detector: LeakDetector


def handed_out(path: Path) -> bytes:
    """What students get for a file of solutions/, unless it is kept back."""
    if path.suffix == ".ipynb":
        return stubs.as_bytes(stubs.student_notebook(path))
    return stubs.starter_file(path) if path.suffix == ".py" else path.read_bytes()


def make_edition(solutions: Path, left_out: Collection[str] = ()) -> Edition:
    """Every edition and every handout is made from this one, so all are checked for leaks in the same way."""
    sources = course_files(solutions)
    offered = {name: path for name, path in sources.items() if name not in left_out and not is_private(name)}
    notebooks = {name: stubs.student_notebook(path) for name, path in offered.items() if name.endswith(".ipynb")}
    public = _public_texts(notebooks, offered)
    detector, kept_back = LeakDetector(sources, "\n".join(public.values())), []
    for name in sorted(offered.keys() - public.keys()):
        # A program is compared before it is stubbed, so that a backup of one does not go out as a second starter file.
        data = stubs.as_bytes(notebooks[name]) if name in notebooks else offered[name].read_bytes()
        if leak := detector.leak_in(name, data):
            kept_back.append(f"Kept back {name}: {leak}.")
            del offered[name]
    files = {
        name: stubs.without_dead_links(notebooks[name], name, offered) if name in notebooks else handed_out(path)
        for name, path in offered.items()
    }
    for name in sorted(notebooks.keys() & files.keys()):
        stubs.require_stubs(name, notebooks[name], files)
    files |= {name: stand_in(solutions, name) for name in sources if is_private(name) and name.endswith(".py")}
    return Edition(files, kept_back, detector)


def _public_texts(notebooks: dict[str, Any], offered: dict[str, Path]) -> dict[str, str]:
    """What students are meant to read, though a worked example or a reference in it may repeat a solution.

    That is each notebook with an exercise or a given cell, the starter files that those name, and what they all import.
    """
    texts, code = {}, []
    for name, notebook in notebooks.items():
        if any(cell.metadata.get("nbgrader") or "given" in cell.metadata.get("tags", []) for cell in notebook.cells):
            texts[name] = "\n".join(cell.source for cell in notebook.cells)
            code += code_of(notebook)
    named = "\n".join([*texts.values(), *ASSIGNMENTS])
    for name, path in offered.items():
        if name.endswith(".py") and name in named and (starter := handed_out(path)) != path.read_bytes():
            texts[name] = starter.decode()
            code.append(texts[name])
    for name in imported_files(code, offered):
        # A module that a lesson also names in quotes, as in save_program("mine.py", main), may be a saved solution.
        if not re.search(f"[\"']{re.escape(name)}[\"']", "\n".join(code)):
            texts[name] = handed_out(offered[name]).decode(errors="replace")
    return texts


def init(folder: Path, solutions: bool = False) -> str:
    """Copy the course into a folder, and update what an earlier init wrote there unless someone has changed it."""
    sources = {f"solutions/{name}": path.read_bytes() for name, path in course_files(PACKAGED).items()}
    files = {name: data for name, data in sources.items() if solutions or (folder / name).exists()}
    files |= make_edition(PACKAGED).files
    changed = touched(folder, files, COPIED)
    new = [name for name in files if not os.path.lexists(folder / name)]
    outdated = [name for name in files if name not in new and not holds(folder / name, files[name])]
    # A lesson whose solutions the instructor has changed must go on matching them.
    kept = [name for name in outdated if name in changed or f"solutions/{name}" in changed]
    written = {name: data for name, data in files.items() if name not in kept}
    sync(folder, written, COPIED, prune=False)
    # Record these as built too, or the next build would take them for someone's work.
    if built := {name: data for name, data in written.items() if f"solutions/{name}" in files}:
        sync(folder, built, BUILT, prune=False)
    updated = len(outdated) - len(kept)
    said = [f"Copied {plural(len(new), 'file')} to {folder}, updated {updated}, and kept {len(kept)} with changes."]
    if kept:
        said.append(f"Kept: {', '.join(kept)}. For the kit's version of one, move it aside and run this again.")
    return "\n".join([*said, f'To begin: jupyter lab "{folder / "00_tour.ipynb"}"'])


def build(folder: Path | None = None, force: bool = False, run: bool = False, nbgrader: Path | None = None) -> str:
    """Write the student edition, and nbgrader's if asked, or nothing at all if that would lose someone's work."""
    folder = folder or _current_course()
    solutions = folder / "solutions"
    if (solutions / "solutions").is_dir():
        raise ValueError(f"{solutions / 'solutions'} would be copied over the lessons; give it another name")
    edition = make_edition(solutions)
    editions, lessons, said = {folder: edition.files}, list(filter(is_lesson, edition.files)), edition.kept_back
    if nbgrader:
        _require_own_folder(nbgrader, folder, edition.detector)
        private = private_checks(solutions, read_course(solutions))
        editions[nbgrader] = dict(edition.files)
        for name in lessons:
            solved = stubs.without_notes(solutions / name)  # nbgrader removes solutions, but would show the notes.
            zero_points(solved, private[name])  # In nbgrader, the check of a private exercise cannot fail.
            editions[nbgrader][name] = stubs.without_dead_links(solved, name, edition.files)
        if unmarked := sorted({name for names in private.values() for name in names}):
            said.append(f"Private, and so worth 0 in nbgrader: {', '.join(unmarked)}. lifekit grade marks them.")
    worked = [str(place / name) for place, files in editions.items() for name in touched(place, files, BUILT)]
    if worked and not force:
        raise ValueError(f"someone has worked in {', '.join(worked)}; move that aside, or overwrite it with --force")
    if run:
        from lifekit_classroom.teacher.course.execution import store_outputs  # Slow to load.

        for name in lessons:
            store_outputs(solutions / name)
    for place, files in editions.items():
        removed, kept = sync(place, files, BUILT)
        said += [f"Removed {place / name}, which is no longer in the course." for name in removed]
        said += [f"Left {place / name}: it is no longer in the course, but someone has worked in it." for name in kept]
    return "\n".join([f"Built {plural(len(lessons), 'lesson')} in {' and '.join(map(str, editions))}.", *said])


def _current_course() -> Path:
    solutions = find_course(None)
    if solutions == PACKAGED and not Path.cwd().is_relative_to(PACKAGED.parent):
        raise ValueError("you are not in a course; name its folder, or make one with lifekit init DIR --solutions")
    return solutions.absolute().parent


def _require_own_folder(source: Path, course: Path, detector: LeakDetector) -> None:
    if source.resolve() == course.resolve() or source.resolve().is_relative_to((course / "solutions").resolve()):
        raise ValueError("--nbgrader needs a folder of its own, such as source/life")
    ours = recorded(source, BUILT)
    for path in source.rglob("*"):  # nbgrader releases whatever else it finds there, and stubs only notebooks.
        is_foreign = path.is_file() and path.suffix != ".ipynb" and path.relative_to(source).as_posix() not in ours
        if is_foreign and (leak := detector.leak_in("", path.read_bytes())):
            raise ValueError(f"nbgrader would release {path}, and {leak}; move it aside")
