"""Make small edits to each lesson's solution. One that changes a result on wide inputs must fail its check.

The tests try a seeded sample. To try them all: python -m tests.lessons.mutants
"""

import ast
import copy
import random
import string
from functools import cache

import numpy as np

from lifekit import Board, pattern
from lifekit_classroom.checking.declaring import STOCK
from lifekit_classroom.checking.tasks import Task
from lifekit_classroom.checking.values import TypedLines
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.lessons.inputs import flat, ringed
from lifekit_classroom.teacher.course.syllabus import PACKAGED, read_course
from tests.lessons.solutions import definitions, execute, names_of

WIDE = 100  # How many random inputs an edit that passes its check is tried on.
TASKS = {name: each for name, each in STOCK.items() if isinstance(each, Task)}
LESSON_OF = {name: lesson for lesson in read_course(PACKAGED.parent) for name in lesson.checks}


def board(rng, least=1, most=9):
    rows, columns = rng.randint(least, most), rng.randint(least, most)
    return Board.random(rows, columns, rng.getrandbits(32), rng.random()).tolist()


def with_cell(rng, cells, margin=0):
    return cells, rng.randrange(margin, len(cells) - margin), rng.randrange(margin, len(cells[0]) - margin)


def bounds(rng):
    return tuple(rng.randint(1, 9) for _ in range(4))


def fill(rng):
    return rng.randint(-999, 999), rng.randint(1, 9), rng.randint(1, 9)


def places(rng):
    down, right = rng.randint(-99, 99), rng.randint(-99, 99)
    return {(row + down, column + right) for row, column in Board(board(rng, most=6)).toset()} | {(down, right)}


def text(cells):
    return f"{len(cells)}\n{len(cells[0])}\n{Board(cells)}\n"


def typed(rng, words, last):
    noise = ["".join(rng.choices(string.printable[:70], k=rng.randint(0, 3))) for _ in range(3)]
    return TypedLines([*rng.choices(words + noise, k=rng.randint(0, 5)), last])


def typed_row(rng):
    columns = rng.randint(1, 6)
    slips = [rng.choices("001112x", k=columns + rng.randint(-1, 1)) for _ in range(rng.randint(0, 3))]
    return columns, TypedLines(" ".join(words) for words in [*slips, rng.choices("01", k=columns)])


def flat_with_cell(rng):
    cells, row, column = with_cell(rng, board(rng))
    return *flat(cells), row, column


def moved(rng):
    cells, down, right = places(rng), rng.randint(-9, 9), rng.randint(-9, 9)
    return cells, {(row + down, column + right) for row, column in cells}


def lines(*parts):
    return (TypedLines("\n".join(map(str, parts)).splitlines()),)


def game(rng):
    cells = board(rng, 2, 5)
    return lines(len(cells), len(cells[0]), *(" ".join(map(str, map(int, row))) for row in cells), rng.randint(0, 4))


def lab(rng):
    seed, rows, columns = fill(rng)
    return lines(f"{rows} {columns}", seed, "{} {}\n{} {}".format(*bounds(rng)))


def array_and_rule(rng):
    return np.array(board(rng, 3), int), *(rng.sample(range(9), rng.randint(0, 4)) for _ in range(2))


def two_bits(rng):
    return rng.random() < 0.5, rng.random() < 0.5


OSCILLATORS = [pattern(name).padded(4).tolist() for name in ("beacon", "clock", "figure eight", "pentadecathlon")]
BY_PARAMETERS = {
    "board": lambda rng: (board(rng),),
    "matrix": lambda rng: (board(rng),),
    "text": lambda rng: (text(board(rng)),),
    "rows columns": lambda rng: fill(rng)[1:],
    "board row column": lambda rng: with_cell(rng, board(rng)),
    "matrix row column": lambda rng: with_cell(rng, ringed(board(rng)), 1),
    "alive neighbors": lambda rng: (rng.random() < 0.5, rng.randint(0, 8)),
    "board generations": lambda rng: (board(rng, most=6), rng.randint(0, 9)),
    "row column columns": lambda rng: (rng.randint(0, 50), rng.randint(0, 9), rng.randint(10, 60)),
    "index columns": lambda rng: (rng.randint(0, 999), rng.randint(1, 40)),
    "cells rows columns": lambda rng: flat(board(rng)),
    "cells rows columns row column": flat_with_cell,
    "columns": typed_row,
    "prompt least": lambda rng: ("? ", rng.randint(0, 20), typed(rng, [str(n) for n in range(-2, 25)], "99")),
    "prompt": lambda rng: ("? ", typed(rng, ["Y", " yes", "n ", "NO", "ye", "non"], "n")),
    "seed rows columns": fill,
    "matrix birth_low birth_high live_low live_high": lambda rng: (ringed(board(rng, most=6)), *bounds(rng)),
    "birth_low birth_high live_low live_high": bounds,
    "seed rows columns birth_low birth_high live_low live_high": lambda rng: fill(rng) + bounds(rng),
    "start": lambda rng: (rng.randint(0, 999),),
    "seed updates": lambda rng: (rng.randint(-99, 99), rng.randint(0, 6)),
    "cell": lambda rng: (min(places(rng)),),
    "live": lambda rng: (places(rng),),
    "before after": moved,
    "cells": lambda rng: (np.array(board(rng), int),),
    "a b c": lambda rng: tuple(rng.getrandbits(rng.randint(1, 80)) for _ in range(3)),
}
BY_NAME = {
    "on_board": lambda rng: (board(rng), rng.randint(-4, 12), rng.randint(-4, 12)),
    "count_wrapped": lambda rng: with_cell(rng, board(rng, 3)),
    "lifetime": lambda rng: (board(rng, most=5),),
    "period": lambda rng: (rng.choice(OSCILLATORS) if rng.random() < 0.02 else board(rng, most=4),),
    "to_bits": lambda rng: flat(board(rng))[:1],
    "part_1_main": lambda rng: lines(text(board(rng, most=6))),
    "arrays_main": lambda rng: lines(text(board(rng, most=6))),
    "game": game,
    "life_main": lab,
    "step_rule": array_and_rule,
    "history": lambda rng: (*array_and_rule(rng), rng.randint(0, 3)),
    "alive_after": lambda rng: (rng.randint(0, 10) / 10, rng.randint(0, 3), rng.randint(0, 9)),
    "mean_alive": lambda rng: (rng.randint(0, 10) / 10, rng.randint(0, 2), rng.randint(1, 3)),
    "vanishes": lambda rng: (places(rng),),
    "clean_offsets": lambda rng: (rng.randint(0, 11),),
    "streams_cancel": lambda rng: (rng.randint(-2, 2), rng.randint(0, 5)),
    "not_gate": lambda rng: (rng.random() < 0.5,),
    "and_gate": two_bits,
    "half_adder": two_bits,
}


@cache
def wide_models(name):
    task, rng = TASKS[name], random.Random(name)
    make = BY_NAME.get(name) or BY_PARAMETERS[" ".join(task.parameters)]
    distinct = {repr(args): args for args in (make(rng) for _ in range(WIDE))}
    return [task.run_reference(args) for args in distinct.values()]


OTHER_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.BitXor: [ast.BitOr],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.NotEq],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt],
}


def replacements(node, variables):
    """What a slip could put in the place of this node."""
    match node:
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value)):
            return [ast.Constant(value - 1), ast.Constant(value + 1)]
        case ast.Name(name, ast.Load()) if name in variables:
            return [ast.Name(other, ast.Load()) for other in variables if other != name]
        case ast.BoolOp(values=tests):
            return tests
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.If():
            return [ast.Pass()]
    return [operator() for operator in OTHER_OPERATORS.get(type(node), [])]


def with_replacement(definition, old, new):
    # deepcopy takes what its memo holds for a node as that node's copy.
    return ast.fix_missing_locations(copy.deepcopy(definition, {id(old): copy.deepcopy(new)}))


def mutants(name, most=None):
    """Each edited solution, as its source and as a function or class."""
    lesson = LESSON_OF[name]
    own_name = lesson.checks[name]
    named = [each for each in dict(definitions())[lesson.name] if getattr(each[0], "name", "") == own_name]
    definition, filename, _ = named[-1]
    nodes = list(ast.walk(definition))
    for node in nodes:  # Python's parser uses one object for every + in a file, and an edit must change only one.
        if hasattr(node, "op"):
            node.op = type(node.op)()
        if hasattr(node, "ops"):
            node.ops = [type(op)() for op in node.ops]
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables = sorted(stored | {node.arg for node in nodes if isinstance(node, ast.arg)})
    edits = [(old, new) for old in ast.walk(definition) for new in replacements(old, variables)]
    for old, new in random.Random(name).sample(edits, min(most or len(edits), len(edits))):
        edited, names = with_replacement(definition, old, new), dict(names_of(lesson.name))
        execute(edited, filename, names)
        yield ast.unparse(edited), names[own_name]


def outcomes(name, most=None):
    """For each edit: "caught" by the check, "harmless" on all the wide inputs, or "missed"."""
    task = TASKS[name]
    for title, mutant in mutants(name, most):
        if status_of(task, mutant) != "passed":
            yield "caught", title
        else:
            yield "harmless" if all(task.test(mutant, each).passed for each in wide_models(name)) else "missed", title


if __name__ == "__main__":
    totals = {"caught": 0, "harmless": 0, "missed": 0}
    for name in TASKS:
        for outcome, title in outcomes(name):
            totals[outcome] += 1
            if outcome == "missed":
                print(name, title, flush=True)
    print(len(TASKS), "exercises:", totals)
