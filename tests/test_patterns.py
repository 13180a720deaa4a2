"""Known results, most of them from Golly 3.3."""

import pytest

from lifekit import PATTERNS, Board, fate, parse, pattern

PERIODS = {"blinker": 2, "toad": 2, "beacon": 2, "clock": 2, "pulsar": 3, "figure eight": 8, "pentadecathlon": 15}
STILL = ["block", "beehive", "loaf", "boat", "ship", "tub", "pond", "eater"]
SHIPS = {"glider": (1, 1)} | {f"{weight}weight spaceship": (0, -2) for weight in ("light", "middle", "heavy")}
LATER = {
    "r-pentomino": (1103, 116),
    "acorn": (5206, 633),
    "diehard": (130, 0),
    "b-heptomino": (148, 28),
    "pi-heptomino": (173, 55),
    "gosper glider gun": (300, 86),
    "replicator": (12, 24),
}


def test_every_pattern_has_a_known_result_here():
    assert set(PATTERNS) == {*PERIODS, *STILL, *SHIPS, *LATER}


@pytest.mark.parametrize("name", STILL)
def test_still_lifes_stay(name):
    assert str(fate(pattern(name))) == "still life from generation 0"


@pytest.mark.parametrize(("name", "period"), PERIODS.items())
def test_oscillators_come_back(name, period):
    assert str(fate(pattern(name))) == f"oscillator of period {period} from generation 0"


@pytest.mark.parametrize(("name", "shift"), SHIPS.items())
def test_spaceships_travel(name, shift):
    found = fate(pattern(name))
    assert (found.kind, found.generation, found.period, found.shift) == ("spaceship", 0, 4, shift)
    assert found.velocity == (shift[0] / 4, shift[1] / 4)


@pytest.mark.parametrize(("name", "known"), LATER.items())
def test_population_after_many_generations(name, known):
    assert pattern(name).step(known[0]).population == known[1]


@pytest.mark.parametrize(
    ("name", "populations"),
    [("blinker", [3, 3]), ("toad", [6, 6]), ("beacon", [8, 6]), ("pulsar", [48, 56, 72])],
)
def test_populations_through_a_period(name, populations):
    assert [pattern(name).step(n).population for n in range(len(populations))] == populations


def test_methuselahs_fill_their_known_boxes():
    assert pattern("R pentomino").step(1103).cells.shape == (525, 501)
    assert pattern("acorn").step(5206).cells.shape == (2497, 2325)
    assert str(fate(pattern("diehard"))) == "dies out at generation 130"
    assert str(fate(pattern("acorn"), 50)) == "not settled within 50 generations"


def test_the_gun_adds_a_glider_every_30_generations():
    assert [pattern("Gosper gun").step(30 * k).population for k in range(5)] == [36, 41, 46, 51, 56]


def test_the_replicator_makes_two_copies():
    start = pattern("replicator")
    assert start.step(12) == Board.empty(1, 1, start.rule, "infinite").place(start, -2, -2).place(start, 2, 2)


def test_a_domino_splits_under_seeds():
    assert str(parse("x = 2, y = 1, rule = B2/S\n2o!").step()) == str(parse("2o2$2o!"))


def test_a_glider_flies_for_ever_and_knows_where_it_is():
    later = pattern("glider").step(100_000)
    assert (later.origin, str(later)) == ((25_000, 25_000), str(pattern("glider")))


def test_a_glider_circles_a_torus_but_crashes_in_a_box():
    board = Board.empty(8, 8).place(pattern("glider"), 0, 0)
    assert fate(board.replace(edges="wrap")).period == 32
    assert [board.step(n).population for n in (21, 22, 23)] == [4, 3, 4]
    assert str(fate(board)) == "still life from generation 23"


def test_an_empty_board_that_will_be_born_again_has_not_died_out():
    assert fate(Board.empty(3, 3, "B0/S", "wrap")).period == 2


def test_a_wrong_name_suggests_near_ones():
    with pytest.raises(ValueError, match="did you mean 'glider'"):
        pattern("glyder")
