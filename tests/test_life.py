import pytest

from lifekit import JavaRandom, Life
from lifekit.life import fill_matrix

LEGAL = {"seed": 7, "rows": 6, "columns": 8, "birth_low": 3, "birth_high": 8, "live_low": 3, "live_high": 8}


@pytest.mark.parametrize(
    ("seed", "draws"),
    [
        (7, "11100011110100110110101111010101"),
        (0, "11011010110001111010000001001011"),
        (-1, "00011100101000011111101010000011"),
    ],
)
def test_draws_are_those_of_java(seed, draws):
    random = JavaRandom(seed)
    assert "".join("01"[random.next_boolean()] for _ in draws) == draws


@pytest.mark.parametrize("seed", [-(2**63), 2**63 - 1, 12])
def test_a_large_fill_takes_the_same_draws_one_by_one(seed):
    random = JavaRandom(seed)
    inside = [[random.next_boolean() for _ in range(198)] for _ in range(178)]
    assert [row[1:-1] for row in fill_matrix(seed, 180, 200)[1:-1]] == inside


def test_world_is_a_deep_copy_of_plain_bools():
    life = Life(**LEGAL)
    life.world()[1][1] = False
    assert life.world()[1][1] is True


def test_tiny_worlds_and_empty_ranges_are_legal():
    for rows, columns in ((1, 1), (2, 5), (6, 6)):
        life = Life(7, rows, columns, 9, 1, 9, 1)
        life.update()
        assert life.world() == [[False] * columns] * rows


@pytest.mark.parametrize(
    ("name", "value"),
    [("rows", 0), ("columns", -4), ("birth_low", 0), ("birth_high", 10), ("live_low", 10), ("live_high", 0),
     ("seed", 2**63), ("seed", 1.5), ("rows", "6"), ("rows", True)],
)  # fmt: skip
def test_an_illegal_value_is_named_with_its_reason(name, value):
    with pytest.raises(ValueError, match=f"{name} must be .* not {value!r}"):
        Life(**LEGAL | {name: value})
