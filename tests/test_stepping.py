"""The two plain implementations, the engine and the rule."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lifekit import RULES, Board, Rule, engine, flat, grid, parse, pattern

cells = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=11))
counts = st.frozensets(st.integers(0, 8))
rules = st.builds(Rule, counts, counts)
BOUNDED = ["dead", "wrap", "border"]


def slow_step(cells, rule, edges):
    padded = np.pad(cells.astype(int), 1, "wrap" if edges == "wrap" else "constant")
    rows, columns = cells.shape
    count = sum(padded[r : r + rows, c : c + columns] for r in range(3) for c in range(3)) - cells
    new = np.where(cells, np.isin(count, list(rule.survival)), np.isin(count, list(rule.birth)))
    if edges == "border":
        new[[0, -1]] = new[:, [0, -1]] = False
    return new


@given(cells)
def test_2d_flat_and_engine_agree_and_leave_their_argument_alone(cells):
    rows, line = cells.tolist(), cells.ravel().tolist()
    expected = Board(cells).step().cells
    assert grid.play_life(rows) == expected.tolist()
    assert flat.play_life(line, *cells.shape) == expected.ravel().tolist()
    assert (rows, line) == (cells.tolist(), cells.ravel().tolist())


@given(cells, rules, st.sampled_from(BOUNDED))
def test_a_small_board_follows_any_rule_with_any_edges(cells, rule, edges):
    expected = slow_step(slow_step(cells, rule, edges), rule, edges)
    assert np.array_equal(Board(cells, rule, edges).step(2).cells, expected)


@pytest.mark.parametrize("edges", BOUNDED)
@pytest.mark.parametrize("shape", [(1, 40_000), (20_000, 2), (256, 256), (193, 300), (100, 1000), (1100, 1031)])
def test_a_large_board_follows_any_rule_with_any_edges(shape, edges):
    random = np.random.default_rng(shape)
    for rule in (Rule.parse("Life"), Rule([], range(9)), Rule(*(np.flatnonzero(random.random(9) < 0.5) for _ in "BS"))):
        start = random.random(shape) < 0.5
        expected = slow_step(slow_step(start, rule, edges), rule, edges)
        later = Board(start, rule, edges).step().step()
        assert later.population == expected.sum()
        assert np.array_equal(later.cells, expected)


@given(cells, rules.filter(lambda rule: 0 not in rule.birth), st.integers(1, 40), st.integers(0, 40))
def test_an_infinite_board_plays_like_one_with_room_enough(cells, rule, first, second):
    roomy = Board(cells, rule).padded(82).step(first + second)
    assert Board(cells, rule, "infinite").step(first).step(second) == Board(roomy, rule, "infinite", (-82, -82))


def test_blinker_on_a_3x3_torus_fills_then_dies():
    board = parse("...\n***\n...").replace(edges="wrap")
    assert [board.step(n).population for n in range(3)] == [3, 9, 0]


def test_birth_on_zero_flashes_an_empty_torus():
    assert [Board.empty(3, 3, "B0/S", "wrap").step(n).population for n in range(3)] == [0, 9, 0]


def test_a_board_that_outgrows_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(engine, "MAX_CELLS", 10_000)
    with pytest.raises(ValueError, match=r"no room to grow.*10,000"):
        pattern("gosper gun").step(2000)


def test_threads_that_step_boards_of_one_size_keep_apart():
    boards = [Board.random(300, 300, seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda board: board.step(200), boards)) == [board.step(200) for board in boards]


def test_stepping_takes_under_four_bytes_a_cell():
    start = Board.random(2000, 2100).cells
    tracemalloc.start()
    assert Board(start).step(3).cells.any()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * start.size


@given(rules)
def test_a_rule_reads_back_from_its_text(rule):
    assert Rule.parse(str(rule)) == rule


@pytest.mark.parametrize("text", ["b36/s23", "B36S23", "S23/B36", "23/36", " B63 / S32 ", "highlife", "High Life"])
def test_a_rule_has_many_spellings(text):
    assert str(Rule.parse(text)) == "B36/S23"


def test_named_rules():
    assert all(str(Rule.parse(name)) == text for name, text in RULES.items())
    assert str(Rule.parse("day and night")) == "B3678/S34678"


@pytest.mark.parametrize(
    ("bounds", "text"),
    [((3, 3, 3, 4), "B3/S23"), ((3, 8, 3, 8), "B345678/S234567"), ((9, 9, 1, 1), "B/S0"), ((6, 2, 5, 4), "B/S")],
)
def test_the_labs_bounds_count_the_cell_itself(bounds, text):
    assert str(Rule.from_ranges(*bounds)) == text


def test_a_board_cannot_be_changed():
    rows = [[True, False]]
    board = Board(rows)
    rows[0][0] = board.tolist()[0][0] = False
    for each in (board, board.step(), pickle.loads(pickle.dumps(board))):
        with pytest.raises(ValueError, match="read-only"):
            each.cells[0, 0] = True
    with pytest.raises(AttributeError):
        board.edges = "wrap"
    assert np.array(board).tolist() == [[True, False]]
    assert {board} == {Board([[1, 0]])} != {Board([[1, 0]], edges="wrap")}


def test_scenes_are_built_from_turned_and_mirrored_patterns():
    corner = parse("**\n*.\n*.")
    assert str(corner.turned()) == "* * *\n. . *"
    assert str(Board.empty(3, 4).place(corner.mirrored(), 0, 2)) == ". . * *\n. . . *\n. . . *"
    grown = pattern("block").place(pattern("block"), -5, 10)
    assert (grown.origin, grown.cells.shape, grown.population) == ((-5, 0), (7, 12), 8)


def test_a_seed_gives_one_board():
    assert Board.random(50, 60, 1) == Board.random(50, 60, 1) != Board.random(50, 60, 2)
    assert Board.random(200, 200, density=0.2).population == pytest.approx(8000, rel=0.05)


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: Board([]), "empty"),
        (lambda: Board([[]]), "columns must be at least 1"),
        (lambda: Board([[1, 0], [1]]), "row 1 has 1 cells but row 0 has 2"),
        (lambda: Board([1, 0, 1]), "list of rows"),
        (lambda: Board([["*", "."]]), "True or False"),
        (lambda: Board(np.array([[2]])), "True or False"),
        (lambda: Board("* .\n. *"), r"parse\(text\)"),
        (lambda: Board([[1]], "wrap"), "edges="),
        (lambda: Board([[1]], edges="warp"), "did you mean 'wrap'"),
        (lambda: Board([[1]], "B9/S23"), "only 8"),
        (lambda: Board([[1]], "hilife"), "did you mean 'HighLife'"),
        (lambda: Board([[1]]).step(-1), "at least 0, not -1"),
        (lambda: Board([[1]]).step("3"), "quotes"),
        (lambda: Board.empty(10**5, 10**5), "limit is 50,000,000"),
        (lambda: Board.random(3, 3, density=35), "from 0 to 1"),
        (lambda: Board.empty(3, 3).place(pattern("glider"), 1, 0), "does not fit"),
        (lambda: grid.play_life([True, False]), "list of rows"),
        (lambda: grid.play_life(pattern("glider")), "tolist"),
        (lambda: grid.print_life([[True], []]), "row 1 has 0"),
        (lambda: flat.play_life([True] * 5, 2, 3), "need 6 cells, not 5"),
        (lambda: flat.play_life(2, 3, [True] * 6), "cells first"),
        (lambda: flat.print_life([[True], [False]], 2, 1), "True or False"),
    ],
)
def test_misuse_is_told_what_to_do(misuse, advice):
    with pytest.raises(ValueError, match=advice):
        misuse()


def test_importing_lifekit_loads_only_numpy(python):
    heavy = "{'matplotlib', 'ipywidgets', 'IPython', 'PIL', 'nbformat'}"
    assert python("-c", f"import sys, lifekit; print({heavy} & set(sys.modules))").out == "set()\n"
