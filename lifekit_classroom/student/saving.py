"""Save a notebook's functions as a program that runs without the notebook."""

import ast
import builtins
import inspect
import sys
import zlib
from pathlib import Path
from typing import Any

from lifekit.formats.files import write_whole
from lifekit.validation import brief
from lifekit_classroom.lessons.kit_copies import copy_of
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.running.source import bound_names, global_names, imported_modules
from lifekit_classroom.student.sources import CannotSave, definition, import_of, is_stub, literal

MANIFEST = ".built.json"  # `lifekit build` lists here what it wrote to a folder.


@one_line_errors
def save_program(path: str | Path, main: Any) -> None:
    """Write a program that runs `main`, with all that it uses from the notebook, or print why that cannot be done.

    The kit's plain functions are copied in. A file that has been edited is kept.
    """
    if not inspect.isfunction(main):
        raise ValueError(f"give the function itself, with no parentheses after its name, not {brief(main)}")
    if Path(path).is_file() and not is_as_saved(Path(path)):
        print(f"{path} has been edited, so it is left as it is. Delete or rename it to save a new one.")
        return
    try:
        program = _ProgramText(main)
        # Running a lesson in nbgrader's source folder, which build wrote, would leave its answers to be released.
        cells = [program.text, *program.names.get("In", [])]
        if "BEGIN SOLUTION" in "".join(cells) and Path(path).with_name(MANIFEST).exists():
            raise CannotSave("it holds a solution, and students get the files in this folder")
        write_whole(Path(path), f"{_stamp(program.text)}\n{program.text}".encode())
    except (CannotSave, OSError) as reason:
        print(f"{path} is not saved: {reason}.")
        return
    print(f"Saved {path}.")
    if program.copied:
        print(f"It has copies of the kit's {', '.join(sorted(program.copied))}.")
    imported = {name for name, _ in imported_modules(ast.parse(program.text))}
    if outside := sorted(name for name in imported if name.split(".")[0] not in sys.stdlib_module_names):
        print(f"It does not stand alone: it runs only on a Python that has {' and '.join(outside)}.")


def _stamp(body: str) -> str:
    """The file's first line. If its form changed, the files that students have already saved would count as edited."""
    return f"# Saved from a notebook, and never replaced once you edit it. {zlib.crc32(body.encode()):08x}"


def is_as_saved(path: Path) -> bool:
    """Whether save_program wrote this file, and nobody has edited it."""
    stamp, _, body = path.read_text("utf-8-sig", errors="replace").partition("\n")
    return stamp == _stamp(body)


class _ProgramText:
    """The text of a program, in which each definition follows those that it needs."""

    def __init__(self, main: Any) -> None:
        self.names: dict[str, Any] = main.__globals__
        self.imports: set[str] = set()
        self.parts: list[str] = []
        self.copied: list[str] = []
        self.added: dict[str, Any] = {}
        name = main.__name__ if main.__name__.isidentifier() else "main"
        self._add(name, main)
        ending = f'if __name__ == "__main__":\n    {name}()\n'
        self.text = "\n\n\n".join(["\n".join(sorted(self.imports)), *self.parts, ending]).lstrip()

    def _add(self, name: str, value: Any) -> None:
        if name in self.added:
            return
        self.added[name] = value
        if getattr(value, "__module__", None) == self.names["__name__"] and hasattr(value, "__name__"):
            self._add_own(name, value)
        elif copy := copy_of(value):
            self._add_copy(name, copy, value.__globals__)
        elif statement := import_of(name, value):
            self.imports.add(statement)
        else:
            self.parts.append(f"{name} = {literal(name, value)}")
            if "numpy" in global_names(self.parts[-1]).read:
                self.imports.add("import numpy")

    def _add_own(self, name: str, value: Any) -> None:
        source = definition(name, value, self.names)
        if is_stub(source):
            raise CannotSave(f"your {name} is not written yet")
        defined = bound_names(source)[0]  # After `twice = double`, the name is twice and this is double.
        if defined != name and defined in self.names and self.names[defined] is not value:
            raise CannotSave(f"{name} is an older version of {defined}. Run the cell that sets {name} again")
        if defined != name:
            self._add(defined, value)
            self.parts.append(f"{name} = {defined}")
            return
        used = global_names(source)
        for other in sorted(used.read):
            if other in self.names and not _is_the_notebooks_own_builtin(other, self.names[other]):
                self._add(other, self.names[other])
            elif not hasattr(builtins, other) and other not in self.names and other not in used.written:
                raise CannotSave(f"{name} uses {other}, which no cell that you have run defines")
        self.parts.append(source)

    def _add_copy(self, name: str, copy: ast.FunctionDef, kit_names: dict[str, Any]) -> None:
        """The kit's helpers take other names, since the student may use theirs for something else."""
        for node in ast.walk(copy):
            if isinstance(node, ast.Name) and inspect.isfunction(helper := kit_names.get(node.id)):
                if self.names.get(node.id, helper) is not helper or self.added.get(node.id, helper) is not helper:
                    node.id = f"{helper.__module__.rpartition('.')[2]}_{node.id}"
                self._add(node.id, helper)
        copy.name = name
        self.copied.append(name)
        self.parts.append(f"# From the kit.\n{ast.unparse(copy)}")


def _is_the_notebooks_own_builtin(name: str, value: Any) -> bool:
    """IPython puts its own exit, quit and open among a notebook's names. A program gets Python's."""
    return "ExitAutocall" in type(value).__name__ or getattr(value, "__wrapped__", None) is getattr(builtins, name, ...)
