"""Choose what students get of a course, and hand it out as a zip, as notebooks for Colab or as a site."""

import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from lifekit.formats.files import write_whole
from lifekit_classroom.lessons.assignments import ASSIGNMENTS
from lifekit_classroom.teacher.course import wheels
from lifekit_classroom.teacher.course.colab import colab_files
from lifekit_classroom.teacher.course.editions import make_edition
from lifekit_classroom.teacher.course.folders import PUBLISHED, Files, recorded, sync, touched
from lifekit_classroom.teacher.course.sites import site_files
from lifekit_classroom.teacher.course.syllabus import PACKAGED, Lesson, choose_lessons, find_course, read_course
from lifekit_classroom.teacher.course.withholding import is_private

_HOW_TO_START = r"""Conway's Game of Life

You need Python 3.11 or later, from python.org. Unpack the zip into a new folder, and open a terminal there.

On Windows, choose a folder with a short path, such as C:\Users\you\life. If the path is longer than about
97 characters, as it can be inside OneDrive, the installation fails.

The first time, install the kit. This needs the internet, and takes a few minutes.

    macOS, Linux    python3 -m venv .venv
                    .venv/bin/pip install --no-compile -r requirements.txt

    Windows         py -m venv .venv
                    .venv\Scripts\pip install --no-compile -r requirements.txt

Then, each time that you want to work:

    macOS, Linux    .venv/bin/jupyter lab "{first}"

    Windows         .venv\Scripts\jupyter lab "{first}"

To hand in, save your work, and send the notebook (.ipynb) or the program (.py) from this folder.

If you get another zip later, unpack it into a folder of its own. Here it would replace your work.
"""


def handout(
    folder: Path | None = None,
    out: Path | None = None,
    site: Path | None = None,
    lesson: str | None = None,
    pyodide: str | None = None,
    colab: Path | None = None,
    url: str | None = None,
) -> str:
    """Write each kind of handout that is asked for, and say what is in it."""
    solutions = find_course(folder)
    _require_valid_options(solutions, out, site, pyodide, colab, url)
    files, lessons, kept_back = _choose(solutions, lesson)
    notebooks = [f"{each.name}.ipynb" for each in lessons]
    source = "the kit's own course" if folder is None and solutions == PACKAGED else solutions
    said = [f"Lessons from {source}: {', '.join(each.name for each in lessons)}."]
    if others := sorted(files.keys() - notebooks):
        named = [f"{name} (only names and hints)" if is_private(name) else name for name in others]
        said.append(f"Other files: {', '.join(named)}.")
    said += kept_back
    if site:
        built = site_files(files, notebooks[0], pyodide)
        _publish(site, built)
        megabytes = sum(map(len, built.values())) / 10**6
        said.append(f"Upload {site} ({megabytes:.0f} MB) to a web host with https, and give students its address.")
        said.append(f'To try it, run python -m http.server --bind 127.0.0.1 -d "{site}" and open http://127.0.0.1:8000')
    if colab and url:
        # Students' copies of earlier notebooks go on fetching their starter files from here.
        earlier = wheels.unzipped(colab / "files.zip") if zipfile.is_zipfile(colab / "files.zip") else {}
        starters = {name: earlier[name] for name in ASSIGNMENTS if name in earlier}
        removed = _publish(colab, colab_files(starters | files, lessons, url.rstrip("/")))
        said += [f"Removed {name}, which is not in this handout." for name in removed if name.endswith(".ipynb")]
        said.append(f"Upload the files in {colab} to {url}, and give students the notebooks to open in Colab.")
    if out:
        _write_zip(out, files, notebooks[0])
        said.append(f"Send students {out}. START_HERE.txt in it tells them how to begin.")
    return "\n".join(said)


def _require_valid_options(
    solutions: Path, out: Path | None, site: Path | None, pyodide: str | None, colab: Path | None, url: str | None
) -> None:
    if not (out or site or colab):
        raise ValueError("give --out FILE.zip, --colab FOLDER or --site FOLDER")
    if pyodide and not site:
        raise ValueError("--pyodide is for a site; add --site FOLDER")
    if bool(colab) != bool(url):
        raise ValueError("--colab FOLDER and --url BASE go together: BASE is the address to which you upload FOLDER")
    if url and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url):
        raise ValueError(f"--url must be a folder's address, such as https://example.edu/life, not {url!r}")
    if site and colab and site.resolve() == colab.resolve():
        raise ValueError("--site and --colab each need a folder of their own")
    for place in filter(None, (out, site, colab)):
        if place.resolve().is_relative_to(solutions.resolve()):
            raise ValueError(f"{place} is among the lessons in {solutions}; put it somewhere else")
    for place in filter(None, (site, colab)):
        if place.is_file():
            raise ValueError(f"{place} is a file, and this handout needs a folder")
        # A new folder will do, and so will an earlier handout, or one that holds only such things as .git.
        if not recorded(place, PUBLISHED) and any(place.glob("[!.]*")):
            raise ValueError(f"{place} has files in it, and is not an earlier handout; choose a new folder")
    if out:
        _require_replaceable(out)


def _choose(solutions: Path, option: str | None) -> tuple[Files, list[Lesson], list[str]]:
    """The files, the lessons among them, and what was kept back. All data goes in, since any lesson may use it."""
    lessons = read_course(solutions)
    chosen = choose_lessons(lessons, option) or lessons
    left_out = _files_of(lessons) - _files_of(chosen)
    left_out.add("pytest.ini")  # It asks for nbval, which students do not get.
    files, kept_back, _ = make_edition(solutions, left_out)
    chosen = [lesson for lesson in chosen if f"{lesson.name}.ipynb" in files]
    if not chosen:
        raise ValueError(" ".join(["there is no lesson to hand out.", *kept_back]))
    return files, chosen, kept_back


def _files_of(lessons: list[Lesson]) -> set[str]:
    return {name for lesson in lessons for name in (f"{lesson.name}.ipynb", lesson.program)}


def _publish(folder: Path, files: Files) -> list[str]:
    """Returns the earlier files that were removed."""
    files = files | {".nojekyll": b""}  # Without it, GitHub Pages leaves out files whose names begin with _.
    if changed := touched(folder, files, PUBLISHED):
        raise ValueError(f"someone has changed {folder / changed[0]}; move it aside, or choose a new folder")
    return sync(folder, files, PUBLISHED)[0]


def _write_zip(out: Path, course: Files, first: str) -> None:
    kit = wheels.students_kit()
    # pip takes --find-links from beside this file, wherever it is run. It would not do that for a wheel's path.
    needs = ["--find-links kit", f"{kit.name}=={kit.version}", wheels.kit_requirement("jupyterlab")]
    files = {"START_HERE.txt": _HOW_TO_START.format(first=first).encode()} | course
    files |= {"requirements.txt": wheels.requirements(needs, course), f"kit/{kit.file_name}": kit.data}
    write_whole(out, wheels.zipped(files, _comment(files)))


def _comment(files: Files) -> bytes:
    """A zip has no folder to keep a record in, so its comment holds the checksum of what we put in it."""
    return f"lifekit handout {wheels.digest_of(files)}".encode()


def _require_replaceable(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise ValueError(f"--out must end in .zip, not {out.name!r}")
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError, OSError), zipfile.ZipFile(out) as archive:
        if archive.comment and archive.comment == _comment(wheels.unzipped(out)):
            return
    if out.exists():
        raise ValueError(f"{out} is not a handout, or has been changed since; move it aside, or choose another name")
