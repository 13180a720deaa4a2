"""Read a student's .py file, and run it or take its functions, all in this process."""

import __future__

import ast
import codecs
import io
import linecache
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from lifekit.formats import read_file
from lifekit_classroom.running import run
from lifekit_classroom.running.source import compile_quietly, statements
from lifekit_classroom.running.stand_ins import swapped
from lifekit_classroom.running.syntax_errors import error_in, without_errors


@dataclass(frozen=True)
class Script:
    """A whole file as a function. Each call runs `tree` afresh, with a copy of `names` as its globals."""

    file: str
    tree: ast.Module
    names: dict[str, Any]

    __name__ = "main"  # Reports name it as they would a function.

    @cached_property
    def code(self) -> Any:
        return compile_quietly(self.tree, self.file)

    def __call__(self) -> None:
        exec(self.code, dict(self.names))


class ProgramFile:
    """A file as it is now. Nothing is kept from an earlier reading, since its author is still editing it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        text = read_file(self.path)  # Refuses a file that is missing or too large.
        data = self.path.read_bytes()
        try:
            text, self.is_readable_by_python = decode_source(data), True
        except (SyntaxError, UnicodeError):
            is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text, self.is_readable_by_python = data.decode("utf-16", "replace") if is_utf16 else text, False
        self.lines = io.StringIO(text, newline=None).readlines()
        self.filename = str(self.path.resolve())
        self.error = error_in(self.lines, self.filename)
        # The file with its syntax errors cut out.
        self._readable_lines = without_errors(self.lines) if self.error else self.lines
        self.readable_text = "".join(self._readable_lines)
        # A program can count on exit and quit, which a notebook takes out of the builtins.
        self._names = {"__file__": self.filename, "exit": sys.exit, "quit": sys.exit}

    @cached_property
    def tree(self) -> ast.Module:
        """The file's syntax tree. A function that has a syntax error raises it when it is called."""
        # Reports quote their lines from linecache, which may still hold an earlier version of the file.
        status = self.path.stat()
        linecache.cache[self.filename] = (status.st_size, status.st_mtime, self._readable_lines, self.filename)
        return ast.Module(statements(self.readable_text), [])

    def require_no_syntax_error(self) -> None:
        if self.error:
            raise ValueError("\n".join(self.explain(self.error)).rstrip())

    def main(self, lent: Mapping[str, Any] | None = None) -> Script:
        """A function that runs the file afresh as the main program. `lent` stand in for its own definitions."""
        lent = lent or {}
        body = [each for each in self.tree.body if getattr(each, "name", None) not in lent]
        return Script(self.filename, ast.Module(body, []), {**self._names, "__name__": "__main__", **lent})

    def module(self, typed: Iterable[str] = ()) -> ModuleType:
        """What the file defines. A file without the __name__ guard plays as it loads, unseen, on the `typed` lines.

        A statement that fails is passed over, so that a fault in the program does not hide the functions below it.
        """
        # Each statement is compiled alone, so `from __future__ import annotations` has to be passed on to it.
        flags = self.main().code.co_flags & __future__.annotations.compiler_flag
        module, lines = ModuleType(self.path.name), list(typed)
        vars(module).update(self._names)
        with swapped([(sys.modules, module.__name__, module)]):  # A dataclass looks its module up.
            for statement in self.tree.body:
                code = compile_quietly(ast.Module([statement], []), self.filename, flags)
                lines = run(exec, code, vars(module), typed=lines).keyboard.unread()
        return module

    def explain(self, error: SyntaxError) -> tuple[str, str]:
        """A sentence on a syntax error, and its line with a mark under the place."""
        if not error.lineno or error.lineno > len(self.lines):
            return f"Python cannot read {self.path.name}: {error.msg}.", ""
        line = self.lines[error.lineno - 1].rstrip()
        before = line[: max((error.offset or 1) - 1, 0)].expandtabs(4)
        sentence = f"Python cannot read line {error.lineno} of {self.path.name}: {error.msg}"
        return sentence if sentence.endswith("?") else f"{sentence}.", f"{line.expandtabs(4)}\n{' ' * len(before)}^"
