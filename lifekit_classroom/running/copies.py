"""Build copies of an answer from its source, to watch or to edit.

A copy has its own globals, each a deep copy of the notebook's, so nothing that it does reaches the notebook.
"""

import __future__

import ast
import inspect
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from types import CodeType, FunctionType
from typing import Any

from lifekit_classroom.running.authors import Author, Line, author_of
from lifekit_classroom.running.program_files import Script
from lifekit_classroom.running.source import compile_quietly, definition_of, functions_of, global_names
from lifekit_classroom.running.stand_ins import STOOD_IN_FOR


@dataclass(eq=False)
class Part:
    """One function or class of an answer or, with no name, some statements at the top level of a program."""

    name: str
    file: str
    tree: ast.Module
    original: Any = None
    home: dict[str, Any] = field(default_factory=dict)  # The globals that it was defined among.
    uses: dict[str, Any] = field(default_factory=dict)  # Those of them that it reads.

    def line(self, node: Any) -> Line:
        return Line(self.file, node.lineno)

    def compile(self, tree: ast.Module | None = None) -> Any:
        flags = __future__.annotations.compiler_flag  # An annotation may name what the copy does not have.
        return compile_quietly(tree or self.tree, self.file, flags)


class Source:
    """An answer and the helpers that it reaches by name. Raises LookupError if no faithful copy can be built."""

    def __init__(self, answer: Any) -> None:
        self.answer = answer
        self.parts: list[Part] = []  # Helpers come before what calls them.
        if isinstance(answer, Script):
            for name, body in groupby(answer.tree.body, lambda statement: getattr(statement, "name", "")):
                self.parts.append(Part(name, answer.file, ast.Module(deepcopy(list(body)), [])))
        else:
            self._gather(answer, set(), None)
            if not self.parts or self.parts[-1].original is not answer:
                raise LookupError("the answer has no source")
        try:
            self.codes = {part: part.compile() for part in self.parts}
        except SyntaxError as error:  # As with nonlocal, which needs the function around it.
            raise LookupError("the answer cannot be compiled by itself") from error

    def _gather(self, value: Any, seen: set[int], author: Author | None) -> None:
        """Add a function or a class, after its helpers. Only what the answer's own author wrote counts as one."""
        found = definition_of(value) if callable(value) and id(value) not in seen else None
        seen.add(id(value))
        if found is None or author not in (None, author_of(found[0])):
            return
        file, node = found
        functions = [each for each in functions_of(value) if each.__code__.co_filename == file]
        home = functions[0].__globals__
        in_reach = dict(home)
        for function in functions:
            cells = zip(function.__code__.co_freevars, function.__closure__ or ())
            in_reach |= {name: cell.cell_contents for name, cell in cells}
        uses = {name: in_reach[name] for name in sorted(global_names(node).read) if name in in_reach}
        for helper in uses.values():
            self._gather(helper, seen, author_of(file))
        self.parts.append(Part(node.name, file, ast.Module([deepcopy(node)], []), value, home, uses))

    def build(self, codes: Mapping[Part, CodeType], lend: Callable[[Any], Any] | None = None, **tools: Any) -> Any:
        """A copy of the answer, in which `codes` replace those parts and may use `tools`.

        Where the answer names a working function of the lessons, the copy gets `lend(function)` if `lend` is given.
        """
        if isinstance(self.answer, Script):
            return lambda: self._run_script({**self.codes, **codes}, self.answer.names | tools)
        homes: dict[int, dict[str, Any]] = {}  # New globals, by the id of the old ones.
        copied: dict[int, Any] = {}  # By the id of the original, as deepcopy keeps them.
        for part in self.parts:
            names = homes.setdefault(id(part.home), {"__name__": "__main__", **tools})
            for name, value in part.uses.items():
                if name in STOOD_IN_FOR:  # A copy is built during a call, when the name holds its stand-in.
                    value = part.home.get(name, value)
                names[name] = _copy_of(value, copied, lend)
            made: dict[str, Any] = {}
            exec(codes.get(part) or self.codes[part], names, made)
            copied[id(part.original)] = made[part.name]
        for names in homes.values():  # A function that calls itself was given the original.
            names |= {name: copied[id(value)] for name, value in names.items() if id(value) in copied}
        return made[part.name]

    def _run_script(self, codes: Mapping[Part, CodeType], names: dict[str, Any]) -> None:
        for part in self.parts:
            exec(codes[part], names)


def _copy_of(value: Any, copied: dict[int, Any], lend: Callable[[Any], Any] | None) -> Any:
    """A global for a copy to use. `deepcopy` alone would share lambdas and classes with the notebook."""
    if id(value) in copied:
        return copied[id(value)]
    if inspect.isfunction(value):
        author = author_of(value.__code__.co_filename)
        if author is Author.STUDENT and value.__name__ == "<lambda>":
            copy = copied[id(value)] = FunctionType(value.__code__, {}, None, value.__defaults__, value.__closure__)
            used = value.__globals__.keys() & set(value.__code__.co_names)
            copy.__globals__.update({name: _copy_of(value.__globals__[name], copied, lend) for name in used})
            return copy
        return lend(value) if lend and author is Author.LESSON else value
    if type(value) is type and (value.__module__ == "__main__" or value.__module__ not in sys.modules):
        # A class of the student's with no methods. A subclass with its own data stands for it.
        data = {name: each for name, each in vars(value).items() if not name.startswith("__")}
        return copied.setdefault(id(value), type(value.__name__, (value,), deepcopy(data, copied)))
    if inspect.ismodule(value) or _is_standard_stream(value):
        return value
    return deepcopy(value, copied)  # An open file cannot be copied, so an answer that holds one gets no copy.


def _is_standard_stream(value: Any) -> bool:
    return any(value is getattr(sys, name) for name in ("stdin", "stdout", "stderr", "__stdin__", "__stdout__"))
