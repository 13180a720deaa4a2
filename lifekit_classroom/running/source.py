"""Read source code without running it."""

import ast
import inspect
import linecache
import re
import symtable
import sys
import textwrap
import warnings
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple, cast

# These magics run the Python that follows them, perhaps after options such as `-n 3 -q`.
_MAGICS_THAT_RUN_PYTHON = ("time", "timeit", "capture", "prun")
_MAGIC_OPTIONS = re.compile(r"\s*(?:-[nrplsv]\s*\w+\s+|--?[a-z][\w-]*\s+)*")
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def statements(source: str) -> list[ast.stmt]:
    """The Python in a cell, around and inside its magics. A cell with a syntax error has none."""
    if (tree := _parse(source)) is not None:
        return tree.body
    from IPython.core.inputtransformer2 import TransformerManager  # Slow to import, and seldom needed.

    try:
        tree = _parse(TransformerManager().transform_cell(source))
    except (*_UNREADABLE, RuntimeError):
        return []
    if tree is None:
        return []
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops these.
    body: list[ast.stmt] = _MagicUnwrapper().visit(ast.increment_lineno(tree, blank_lines)).body
    return body


def _parse(source: str) -> ast.Module | None:
    try:
        return cast(ast.Module, compile_quietly(source, flags=ast.PyCF_ONLY_AST))
    except _UNREADABLE:
        return None


def compile_quietly(code: str | ast.Module, file: str = "", flags: int = 0) -> Any:
    """Without the warnings, which the student has already seen once."""
    with warnings.catch_warnings(action="ignore"):
        return compile(code, file, "exec", flags, dont_inherit=True)


class _MagicUnwrapper(ast.NodeTransformer):
    """IPython turns `%time f()` into a call with the string "f()". This puts the statement back."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        match node.value:
            case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant(magic), ast.Constant(str(line))]):
                code = _MAGIC_OPTIONS.sub("", line, count=1)
            case ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(magic), _, ast.Constant(str(cell))]):
                code = "\n" + cell
            case _:
                return node
        inner = statements(code) if magic in _MAGICS_THAT_RUN_PYTHON else []
        return [ast.increment_lineno(statement, node.lineno - 1) for statement in inner] or node


def bound_names(source: str) -> list[str]:
    """The names that a cell defines or assigns at its top level."""
    names = []
    for statement in statements(source):
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.Assign(targets=targets):
                names += [name for target in targets for name in _names_in(target)]
            case ast.AnnAssign(target=target, value=value) if value:
                names += _names_in(target)
    return list(dict.fromkeys(names))


def _names_in(target: ast.expr) -> list[str]:
    """The names that `target = ...` sets. `board[0] = ...` sets none."""
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


class Names(NamedTuple):
    """Global names. What a function's body reads counts as read by its definition."""

    read: frozenset[str]
    written: frozenset[str]


def global_names(code: str | ast.AST) -> Names:
    """The global names that a cell's source, or a node of its tree, reads and writes."""
    nodes = statements(code) if isinstance(code, str) else [code]
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable("\n".join(map(ast.unparse, nodes)), "<cell>", "exec")]
    except _UNREADABLE:
        tables = []
    read, written = set(), set()
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            if table is tables[0] or symbol.is_global():
                if symbol.is_referenced():
                    read.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    written.add(symbol.get_name())
    # `total += 1` reads total, but the table of symbols only says that it is assigned.
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.AugAssign) and isinstance(part.target, ast.Name) and part.target.id in written:
            read.add(part.target.id)
    return Names(frozenset(read), frozenset(written))


def imported_modules(tree: ast.AST) -> list[tuple[str, int]]:
    """The dotted name of each import, with its line. `from lifekit import grid` gives "lifekit.grid"."""
    found: list[tuple[str, int]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(alias.name, node.lineno) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found += [(f"{node.module or ''}.{alias.name}", node.lineno) for alias in node.names]
    return found


def tree_of(file: str) -> ast.Module:
    """The syntax tree of a file, or of a cell that has been run. It is shared, so copy it before you change it."""
    return _shared_tree("".join(linecache.getlines(file)))


@lru_cache(maxsize=256)
def _shared_tree(source: str) -> ast.Module:
    return ast.Module(statements(source), [])


def functions_of(value: Any) -> list[FunctionType]:
    """A function without its decorators, or likewise each method and property of a class."""
    members = vars(value).values() if inspect.isclass(value) else [value]
    found = [inspect.unwrap(getattr(member, "fget", member)) for member in members]  # fget is a property's function.
    return [each for each in found if inspect.isfunction(each)]


def signature_of(function: Any) -> inspect.Signature:
    # Python 3.14 would evaluate a student's annotations, which may hold undefined names. 4 is Format.STRING.
    options: dict[str, Any] = {"annotation_format": 4} if sys.version_info >= (3, 14) else {}
    return inspect.signature(function, **options)


def definition_of(value: Any) -> tuple[str, ast.FunctionDef | ast.ClassDef] | None:
    """The file or cell that defines a function or a class, and its node in `tree_of` that file.

    `inspect` cannot find a class in a notebook, so a class is found through its methods. One with none gives None.
    """
    kind: type[ast.ClassDef | ast.FunctionDef] = ast.ClassDef if inspect.isclass(value) else ast.FunctionDef
    for code in (function.__code__ for function in functions_of(value)):
        name = value.__name__ if kind is ast.ClassDef else code.co_name
        for node in ast.walk(tree_of(code.co_filename)):
            if isinstance(node, kind) and node.name == name and code.co_firstlineno in line_numbers(node):
                return code.co_filename, node
    return None


def line_numbers(node: Any) -> range:
    """Those of a node, with its decorators."""
    return range(min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]), node.end_lineno + 1)


def text_of(node: ast.stmt, source: str) -> str:
    """A statement as it was written, with its comments."""
    numbers = line_numbers(node)
    return textwrap.dedent("\n".join(source.split("\n")[numbers.start - 1 : numbers.stop - 1]))
