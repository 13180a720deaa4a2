"""Lessons 6 to 11: answers that are nearly right must fail, and what the lessons claim about Life must be true."""

import ast
from itertools import cycle, product
from types import FunctionType

import matplotlib.pyplot as plt
import pytest

from lifekit import diagnose
from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.checking.verdicts import status_of
from tests.corpus import define
from tests.lessons.solutions import definitions, solved_names

PERIOD = """
from lifekit.grid import play_life
def period(board):
    later = board
    for generation in range(1, {stop}):
        later = play_life(later)
        if later == board:
            return generation
    return 0
"""
POPULATIONS = """
from lifekit import Life
def populations(seed, updates):
    life, counts, before = Life(seed, 10, 10, 3, 3, 3, 4), [], None
    for _ in range(updates + 1):
        counts.append(sum(map(sum, life.world())))
        if {stop}:
            break
        before = life.world()
        life.update()
    return counts
"""
TO_BITS = """
def to_bits(cells):
    return int(sum({base} ** index for index, cell in enumerate(cells) if cell))
"""


def passes(name, source):
    return status_of(EXERCISES[name], define(source, name)) == "passed"


def test_period_must_look_at_exactly_15_generations():
    assert [stop for stop in (15, 16, 17, 100) if passes("period", PERIOD.format(stop=stop))] == [16]


@pytest.mark.parametrize("stop", ["False", "counts[-1] == 0", "life.world() == before"])
def test_populations_must_go_on_when_nothing_more_happens(stop):
    assert passes("populations", POPULATIONS.format(stop=stop)) == (stop == "False")


def test_to_bits_must_not_lose_bits_in_a_float():
    assert [base for base in ("2", "2.0") if passes("to_bits", TO_BITS.format(base=base))] == ["2"]


def lesson_11(source=""):
    """The names of the solved lesson, with these definitions in place of its own."""
    names = solved_names()["and_gate"]
    return lambda name: FunctionType(define(source, name).__code__, names) if source else names[name]


@pytest.mark.slow
def test_the_gates_work_with_every_crash_that_the_search_finds():
    gun, supply, moved, exits, cancel = map(lesson_11(), ("gun", "supply", "moved", "exits", "streams_cancel"))
    found = [crash for crash in product(range(-4, 5), range(12)) if cancel(*crash)]
    assert len(found) == 25
    for crash, distance in zip(found, cycle(range(40, 61, 2))):
        for a, b in product((False, True), repeat=2):
            cells = supply(*crash) | (moved(gun(), 0, -distance) if a else set()) | (gun() if b else set())
            assert exits(cells) == ({"right"} if a and b else set() if a or b else {"left"})


@pytest.mark.parametrize(
    ("name", "result", "is_right"),
    [
        ("not_gate", "supply(-3, 8) | (gun() if a else set())", True),
        ("not_gate", "supply(1, 0) | gun()", False),
        ("not_gate", "supply(2, 0) | gun() if a else supply(1, 0)", False),
        ("not_gate", "supply(0, 2) | (gun() if a else set())", False),  # It explodes, though nothing leaves.
        ("not_gate", "gun() if a else supply(1, 0)", False),
        ("not_gate", "not a", False),
        ("not_gate", "moved(supply(1, 0), 10**30, 0)", False),
        ("and_gate", "supply(2, 7) | (moved(gun(), 0, -60) if a else set()) | (gun() if b else set())", True),
        ("and_gate", "supply(1, 0) | (moved(gun(), 0, -20) if a else set()) | (gun() if b else set())", False),
        ("and_gate", "gun() if a and b else set()", False),
        ("half_adder", "life_and(a, b), life_or(life_and(a, life_not(b)), life_and(b, life_not(a)))", True),
        ("half_adder", "a and b, a != b", False),
    ],
)
def test_any_gate_passes_if_its_gliders_do_the_work(name, result, is_right):
    answer = lesson_11(f"def {name}({', '.join(EXERCISES[name].parameters)}): return {result}")(name)
    assert (status_of(EXERCISES[name], answer) == "passed") == is_right


@pytest.mark.slow
def test_a_wrong_gate_is_told_what_came_out():
    answer = lesson_11("def not_gate(a): return supply(1, 0) | gun()")("not_gate")
    assert "Yours gives a board that sends nothing out." in diagnose(answer).summary


def test_the_search_for_a_half_adders_faulty_line_plays_no_gates():
    gates = "def life_not(a): 1 / 0\ndef life_and(a, b): 1 / 0\ndef life_or(a, b): 1 / 0\n"
    body = "def half_adder(a, b):\n    twos = life_and(a, b)\n    return twos, life_and(life_or(a, b), life_not(a))"
    assert diagnose(define(gates + body, "half_adder")).lines[0].startswith("return twos")


def lesson_10(name, old="", new=""):
    """The report on the lesson's own solution, after one edit."""
    definition = next(node for node, *_ in dict(definitions())["10_experiment"] if getattr(node, "name", "") == name)
    source = ast.unparse(definition)
    assert old in source
    edited = define(source.replace(old, new), name)
    return diagnose(FunctionType(edited.__code__, solved_names()[name]), name)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("life_animation", "picture.set_data", "axes.imshow"),
        ("life_animation", "return ", "plt.close(figure); return "),
        ("show_later", "plt.show()", "plt.show(); plt.close()"),
        ("show_later", "imshow(cells", "imshow(cells == 1"),
        ("plot_survivors", "plt.show()", "pass"),
        ("plot_survivors", "densities, means", "densities, np.round(means, 3)"),
    ],
)
def test_a_drawing_may_be_made_in_other_ways_and_leaves_no_figure_open(name, old, new):
    before = plt.get_fignums()
    assert lesson_10(name, old, new).status == "passed"
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("life_animation", "len(boards)", "20", "raises IndexError"),
        ("life_animation", "return FuncAnimation", "return\n    FuncAnimation", "yours returns None"),
        ("life_animation", "len(boards)", "len(boards) - 1", "should have 3 frames, but yours has 2"),
        ("life_animation", "len(boards)", "[0, 1, 2] * 999", "yours has more"),
        ("life_animation", "boards[generation]", "boards[0]", "should show boards[1] in frame 1"),
        ("show_later", "[-1]", "[generation - 1]", "yours shows generation 2"),
        ("show_later", "soup(density", "soup(0.3", "yours shows another board"),
        ("show_later", "axes.imshow", "axes.pcolormesh", "with imshow"),
        ("plot_survivors", "100, runs", "1, runs", "should draw a line through the points [(0.2, "),
        ("plot_survivors", "100, runs", "100, 1", "should draw a line"),
        ("plot_survivors", "plt.xlabel", "plt.title", "Both axes should have labels"),
    ],
)
def test_a_wrong_drawing_is_told_what_was_seen(name, old, new, words):
    report = lesson_10(name, old, new)
    assert report.status == "failed" and words in report.summary
