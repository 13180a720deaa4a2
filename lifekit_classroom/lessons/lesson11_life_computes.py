"""Lesson 11: Life computes."""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from lifekit.board import Board
from lifekit.patterns import pattern
from lifekit.validation import brief
from lifekit_classroom.checking.declaring import exercise, prediction, register
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import FAILED, Report
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import Task
from lifekit_classroom.checking.values import Place, is_places
from lifekit_classroom.running import run

_GLIDER, _GUN = pattern("glider"), pattern("Gosper glider gun")
_ONE_BIT, _TWO_BITS = [(False,), (True,)], list(product((False, True), repeat=2))
# As in the lesson's `exits`: a gate's output is whatever is past this row at this generation.
_EXIT_ROW, _EXIT_GENERATION = 100, 600
_PERIOD = 30  # Of the guns.
_REACH = 200  # A gate must start within this many cells of (0, 0), so that playing it is quick.


def _facing(board: Board, offset: int, head_start: int, distance: int) -> set[Place]:
    """The cells of the board's mirror image, which the lesson aims at the board."""
    return {(row + offset, distance - column) for row, column in board.step(head_start).toset()}


def _two_gliders(offset: int, head_start: int) -> set[Place]:
    return _GLIDER.toset() | _facing(_GLIDER, offset, head_start, 16)


_DIEHARD = pattern("diehard")  # It is first empty at generation 130.


@exercise(
    [{(0, 0)}, pattern("block").toset(), set(), _GLIDER.toset(), _two_gliders(-1, 0), _two_gliders(0, 2)]
    + [_DIEHARD.step(130 - lifetime).toset() for lifetime in (60, 61)],
    [
        "later(cells, 60) is the set of cells that are alive after 60 generations.",
        "An empty set has a len() of 0. Take care: {} is not an empty set in Python.",
        """Fill in each ___:

            def vanishes(cells):
                left_over = later(___, ___)
                return ___ == 0
        """,
    ],
)
def vanishes(cells: set[Place]) -> bool:
    return Board(cells).step(60).population == 0


@exercise(
    [0, 1, 2, 3, 4, 9],  # With 4 the list is empty, and with 9 it begins at the lowest offset.
    [
        "range(-6, 7) goes from -6 to 6.",
        "two_gliders(offset, head_start) gives the cells to test with vanishes. Keep the offset, not the cells.",
        """Fill in each ___:

            def clean_offsets(head_start):
                offsets = []
                for offset in range(___, ___):
                    if vanishes(___):
                        offsets.append(___)
                return offsets
        """,
    ],
)
def clean_offsets(head_start: int) -> list[int]:
    return [offset for offset in range(-6, 7) if vanishes(_two_gliders(offset, head_start))]


def _supply(offset: int, head_start: int) -> set[Place]:
    return _facing(_GUN, offset, head_start, 80)


@exercise(
    [(1, 0), (0, 0), (0, 5), (0, 1), (2, 7), (-4, 0), (-3, 1), (4, 11), (-1, 3)],
    [
        "The union gun() | supply(offset, head_start) is the starting board.",
        "Play that same start twice with later, for different numbers of generations.",
        """Fill in each ___:

            def streams_cancel(offset, head_start):
                cells = ___ | ___
                return later(___, ___) == later(___, ___)
        """,
    ],
)
def streams_cancel(offset: int, head_start: int) -> bool:
    board = Board(_GUN.toset() | _supply(offset, head_start))
    return board.step(240) == board.step(270)


@dataclass(frozen=True)
class Gate(Task):
    """Return the starting cells of a logic gate. Any will do that give the right output when they are played."""

    def describe(self, test: TestRun) -> Report | None:
        if test.run.trouble or test.is_right:
            return None
        call = f"{self.name}({', '.join(map(str, test.args))})"
        summary = f"{call} should give {test.want}. Yours gives {test.got}."
        if is_places(test.run.value):
            summary += f" To watch it play, run animate({call}, 400, fps=30) in a new cell."
        return Report(self.name, FAILED, summary)


def _output(cells: Any) -> str:
    """Play a gate, and say what comes out."""
    if not is_places(cells):
        return f"{brief(cells)}, which is not a set of (row, column) places"
    if not cells:
        return "an empty board"
    if any(abs(number) > _REACH for place in cells for number in place):
        return f"a board with cells more than {_REACH} rows or columns from (0, 0)"
    earlier = Board(cells).step(_EXIT_GENERATION - _PERIOD)
    last = earlier.step(_PERIOD).toset()
    changed = earlier.toset() ^ last
    if not cells <= last or any(row <= _EXIT_ROW for row, _ in changed):
        return f"a board that does not keep repeating every {_PERIOD} generations, as guns with clean crashes do"
    sides = sorted({"left" if column < 0 else "right" for row, column in last if row > _EXIT_ROW})
    if not sides:
        return "a board that sends nothing out"
    return f"a board that sends gliders out on the {' and the '.join(sides)}"


def _inputs_only_add_cells(inputs: list[Any], answer: Any) -> list[Cause]:
    """The gliders must decide the output: Python may do no more than add each input's own cells."""
    boards = {bits: run(answer, *bits).value for bits in inputs}
    if not all(map(is_places, boards.values())):
        return []
    for bits, cells in boards.items():
        # The board with no input, and the board for each of these inputs by itself.
        parts = [boards[one] for one in boards if sum(one) <= 1 and all(a <= b for a, b in zip(one, bits))]
        if cells != set().union(*parts):
            advice = "The supply should always be there, and each input that is True should only add its own gun."
            seen = f"For {', '.join(map(str, bits))}, your function builds the board in another way."
            return [Cause(None, f"{seen} {advice}")]
    return []


def _declare_gate(reference: Any, inputs: list[Any], hints: list[str]) -> None:
    audit = partial(_inputs_only_add_cells, inputs)
    register(Gate(reference.__name__, reference, inputs, hints, tidy=_output, audit=audit), replace=False)


def not_gate(a: bool) -> set[Place]:
    return _supply(1, 0) | (_GUN.toset() if a else set())


def and_gate(a: bool, b: bool) -> set[Place]:
    far_gun = {(row, column - 44) for row, column in _GUN.toset()}
    return not_gate(b) | (far_gun if a else set())


_declare_gate(
    not_gate,
    _ONE_BIT,
    [
        "Call supply with an offset and a head start that your search printed.",
        "Return the starting cells, and do not play them. If a is True, they are the union of the supply and gun().",
        """Fill in each ___:

            def not_gate(a):
                cells = supply(___, ___)
                if ___:
                    cells = cells | ___
                return cells
        """,
    ],
)
prediction(
    "a_alone",
    False,
    [
        "With b False, there is no crash at the first crossing.",
        "So the supply's gliders reach the second crossing.",
        "What happens when they meet the gliders from a?",
    ],
)
_declare_gate(
    and_gate,
    _TWO_BITS,
    [
        "Start as in not_gate, with the same supply. Each input needs an if of its own, and not an elif.",
        "moved(gun(), 0, -10) is a gun 10 columns to the left. Yours must go further, by an even number.",
        """Fill in each ___:

            def and_gate(a, b):
                cells = supply(___, ___)
                if a:
                    cells = cells | moved(___, 0, ___)
                if ___:
                    cells = ___
                return cells
        """,
    ],
)


# Python's own logic stands in for the lesson's gates, each call of which would play 600 generations.
_QUICK_GATES = {"life_not": lambda a: not a, "life_and": lambda a, b: a and b, "life_or": lambda a, b: a or b}


def _uses_gates(answer: Any) -> list[Cause]:
    done = _HALF_ADDER.test(answer, _HALF_ADDER.run_reference((True, False))).run
    if done.trouble or any(gate.__code__ in done.budget.called for gate in _QUICK_GATES.values()):
        return []
    return [Cause(None, "half_adder(True, False) calls none of your gates. The gliders should do the work.")]


def half_adder(a: bool, b: bool) -> tuple[bool, bool]:
    return a and b, a != b


_HALF_ADDER = Task(
    "half_adder",
    half_adder,
    _TWO_BITS,
    [
        "Compare the column of twos digits with the truth table of AND.",
        "The ones digit is 1 when a or b is 1, and the twos digit is not.",
        """Fill in each ___:

            def half_adder(a, b):
                twos = ___(a, b)
                either = ___(a, b)
                ones = life_and(___, life_not(___))
                return twos, ones
        """,
    ],
    audit=_uses_gates,
    quick_helpers=_QUICK_GATES,
)
register(_HALF_ADDER, replace=False)
