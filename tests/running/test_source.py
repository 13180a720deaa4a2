import ast
import functools
from dataclasses import dataclass
from pathlib import Path

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from lifekit_classroom.running.source import bound_names, definition_of, global_names, imported_modules, statements


@pytest.mark.parametrize(
    "magic",
    ["files = !ls", "%timeit -n 3 f()", "%timeit -n3 -r 1 -q f()", "t = %timeit -o f()", "!ls", "f?", "%pip list"],
)
def test_the_python_around_a_magic_is_read_with_its_line_numbers(magic):
    if "= !" in TransformerManager().transform_cell(magic):
        pytest.skip("IPython 7 cannot read this line on Python 3.12 or later")
    last = statements(f"\n{magic}\nfor n in [1]:\n    {magic}\ncheck(f)")[-1]
    assert (ast.unparse(last), last.lineno) == ("check(f)", 5)


@pytest.mark.parametrize("cell", ["\n%time f()", "x = 1\n%timeit -n 3 -r1 -o f()", "%%time\nf()", "%%capture out\nf()"])
def test_the_python_inside_a_timing_magic_is_read(cell):
    last = statements(cell)[-1]
    assert (ast.unparse(last), last.lineno) == ("f()", 2)


@pytest.mark.parametrize("cell", ["def f(:", "x = (", "x = '\0", "if x:\n        a\n    b", "(" * 999])
def test_a_cell_with_a_syntax_error_has_no_statements(cell):
    assert statements(cell) == []


def test_every_kind_of_assignment_binds_its_names():
    cell = "row, column = 2, 3\nlimit: int = 4\nunset: int\n[a, (b, *c)] = d = e\nboard[i] = p.x = 1\ndef f(): g = 1"
    assert bound_names(cell) == ["row", "column", "limit", "a", "b", "c", "d", "f"]
    assert bound_names("%%writefile other.py\nx = 1") == []


def test_global_names_leave_out_local_ones():
    cell = "import os\ntotal += 1\ndef f(a):\n    global n\n    n = b = a\n    b += 1\n    return [size for _ in b]"
    assert global_names(cell) == ({"total", "size"}, {"os", "total", "f", "n"})
    assert global_names(statements(cell)[2]) == ({"size"}, {"f", "n"})


def test_imports_are_found_at_any_depth():
    tree = ast.parse("import os.path as p\ndef f():\n    from lifekit import grid")
    assert imported_modules(tree) == [("os.path", 1), ("lifekit.grid", 3)]


def test_a_definition_is_found_through_decorators_and_among_namesakes():
    def twice():
        return 1

    first = twice

    @functools.cache
    def twice():
        return 2

    @dataclass
    class Cell:
        alive: bool

        @property
        def dead(self):
            return not self.alive

    assert [ast.unparse(definition_of(each)[1].body) for each in (first, twice)] == ["return 1", "return 2"]
    assert (definition_of(Cell)[0], definition_of(Cell)[1].name) == (__file__, "Cell")
    assert [definition_of(each) for each in (len, lambda: 0, 7, int)] == [None] * 4


def test_a_bound_method_has_no_definition_of_its_own():
    assert definition_of(Path("a").exists) is None
