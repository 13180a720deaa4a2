"""Keep a course's private files from students, and write what they get in place of a private module."""

import ast
import json
import subprocess
import sys
from pathlib import Path, PurePath

from lifekit_classroom.running.source import imported_modules, statements
from lifekit_classroom.teacher.course.syllabus import Lesson, course_files

# Importing a module is the only sure way to learn what it declares. A process of its own leaves ours as it was.
_LIST_DECLARED = """
import json, sys
import lifekit_classroom.lessons
from lifekit_classroom.checking.declaring import EXERCISES
sys.path.insert(0, ".")
for public in sys.argv[2:]:
    __import__(public)
before = dict(EXERCISES)
__import__(sys.argv[1])
print("\\n" + json.dumps({name: list(new.hints) for name, new in EXERCISES.items() if new is not before.get(name)}))
"""
_STAND_IN = '''"""These exercises are marked when you hand in your notebook."""

from lifekit.exercises import withhold

'''


def is_private(name: str) -> bool:
    """Whether a file of solutions/ is called private, with any ending, or is in a folder that is."""
    return any(part.split(".")[0].lower() == "private" for part in PurePath(name).parts)


def _module(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported_files(code: list[str], sources: dict[str, Path]) -> list[str]:
    """The course's Python files that this code imports, directly or through one another."""
    found: list[str] = []
    waiting = [("", source) for source in code]
    while waiting:
        package, source = waiting.pop(0)
        for imported, _ in imported_modules(ast.Module(statements(source), [])):
            spellings = (f"{imported}.", f"{package}.{imported.lstrip('.')}.")  # The second is a relative import.
            for name, path in sources.items():
                is_imported = name.endswith(".py") and any(each.startswith(f"{_module(name)}.") for each in spellings)
                if is_imported and name not in found:
                    found.append(name)
                    waiting.append((_module(name.rpartition("/")[0]), path.read_text("utf-8-sig", "replace")))
    return found


def require_whole_imports(lesson: Path, code: list[str]) -> None:
    """Students' copy of a private module has none of its names, so importing one would stop their notebook."""
    for statement in (each for source in code for each in statements(source) if isinstance(each, ast.ImportFrom)):
        name = f"{statement.module}".replace(".", "/") + ".py"
        if is_private(name) and (lesson.parent / name).is_file():
            advice = f"students do not get what is in it, so write import {statement.module}"
            raise ValueError(f"{lesson.name} imports from {name}; {advice}")


def private_checks(solutions: Path, lessons: list[Lesson]) -> dict[str, set[str]]:
    """The private exercises that each lesson checks, by its file's name."""
    sources = course_files(solutions)
    declared = {name: _declared_in(solutions, name) for name in sources if is_private(name) and name.endswith(".py")}
    found = {}
    for lesson in lessons:
        private = {each for name in imported_files([lesson.setup], sources) for each in declared.get(name, ())}
        found[f"{lesson.name}.ipynb"] = lesson.checks.keys() & private
    return found


def _declared_in(solutions: Path, name: str) -> dict[str, list[str]]:
    """The exercises that a private file declares, with hints. Those of a public file that it imports stay public."""
    imported = imported_files([f"import {_module(name)}"], course_files(solutions))
    modules = [_module(name), *(_module(each) for each in imported if not is_private(each))]
    command = [sys.executable, "-B", "-P", "-X", "utf8", "-c", _LIST_DECLARED, *modules]
    done = subprocess.run(command, cwd=solutions, input="", capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode or not done.stdout.endswith("}\n"):
        reason = done.stderr.strip().split("\n")[-1] or "it ends Python"
        raise ValueError(f"{name} cannot be imported: {reason}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def stand_in(solutions: Path, name: str) -> bytes:
    """A module that gives `check` and `hint` the names and hints of a private file's exercises, and nothing else."""
    declared = sorted(_declared_in(solutions, name).items())
    return (_STAND_IN + "".join(f"withhold({exercise!r}, {hints!r})\n" for exercise, hints in declared)).encode()
