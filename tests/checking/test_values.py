import itertools
import re
from collections import Counter, deque
from dataclasses import make_dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction

import pytest

from lifekit import Board, Rule, pattern
from lifekit_classroom.checking.questions import Prediction
from lifekit_classroom.checking.tasks import CannotCheck, Task
from lifekit_classroom.checking.values import incomparable, plain, same, yielded
from lifekit_classroom.checking.verdicts import status_of
from lifekit_classroom.feedback.judging import judge

GLIDER = pattern("glider")


def cell(row, chance):
    """Each has a class of its own, as a student's and the reference's do."""
    return make_dataclass("Cell", ["row", "chance"])(row, chance)


@pytest.mark.parametrize(
    ("want", "right", "wrong"),
    [
        (Fraction(1, 3), Fraction(2, 6), Fraction(99)),
        (Decimal("0.1"), Decimal("0.10"), Decimal("0.2")),
        (1j, 1j, 2j),
        (b"ab", b"ab", b"ba"),
        (range(3), range(0, 3), range(4)),
        (date(1970, 10, 1), date(1970, 10, 1), date(1970, 10, 2)),
        (deque([0.3]), deque([0.1 + 0.2]), deque([0.4])),
        ({1: 2}.values(), {3: 2}.values(), {1: 3}.values()),
        (Rule.parse("B3/S23"), Rule([3], [3, 2]), Rule.parse("B36/S23")),
        (cell(1, 0.3), cell(1, 0.1 + 0.2), cell(2, 0.3)),
        (Enum("State", "DEAD ALIVE").DEAD, Enum("State", "DEAD ALIVE").DEAD, Enum("State", "DEAD ALIVE").ALIVE),
        ({"density": [0.3]}, {"density": [0.1 + 0.2]}, {"density": [0.31]}),
        ({"a": 2}, Counter("aa"), {"a": 2, "b": 0}),
        (float("nan"), float("nan"), 10**400),
        ([2**5000], [2**5000], [2**5000 + 1]),
        (GLIDER, GLIDER.padded(2), GLIDER.step(4)),
        (Board([[1]], edges="wrap"), [[True]], Board([[1]])),
        ([Board([[1]], "Seeds")], [Board([[1]], "B2/S")], [Board([[1]])]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_of_any_kind_are_told_apart(want, right, wrong):
    assert same(plain(right), plain(want)) and not same(plain(wrong), plain(want))
    assert incomparable(plain(want)) is None


def test_a_generator_is_compared_by_what_it_yields_even_if_it_never_ends():
    def counting(start):
        row = [start]
        while True:
            yield row
            row[0] += 1

    want = plain(yielded(counting(0)))
    assert same(plain(yielded([n] for n in itertools.count())), want)
    assert not any(same(plain(yielded(wrong)), want) for wrong in (counting(1), iter([[0]]), want.contents))


def test_looking_at_a_generator_does_not_use_it_up():
    numbers = iter([1, 2])
    assert (repr(plain([numbers])), list(numbers)) == ("[a list_iterator]", [1, 2])


def test_a_value_that_cannot_be_compared_is_named():
    assert repr(incomparable(plain({"steps": [cell(1, lambda: 0)]}))) == "a function"
    assert repr(incomparable(plain(object()))) == "an object"


def test_a_predicted_infinite_board_must_be_in_its_place_unless_it_is_a_picture():
    question = Prediction("later", (), GLIDER.step(4), {})
    assert "wrong place" in question.judge(GLIDER).summary
    assert {question.judge(answer).status for answer in (GLIDER.step(4).toset(), str(GLIDER))} == {"passed"}


def task_for(reference):
    return Task("ours", reference, [(2,), (3,)], ())


def test_an_exercise_uses_up_a_generator_inside_the_budget():
    def stuck(n):
        yield 0
        while True:
            pass

    task = task_for(lambda n: (2 * each for each in range(n)))
    answers = (lambda n: iter(range(0, 2 * n, 2))), (lambda n: (each for each in range(n))), stuck
    assert [status_of(task, answer) for answer in answers] == ["passed", "failed", "failed"]


def test_an_exercise_whose_result_cannot_be_compared_gives_no_verdict():
    with pytest.raises(CannotCheck, match="returns a function"):
        status_of(task_for(lambda n: lambda: n), lambda n: lambda: 0)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(Fraction(1, 3), Fraction(99)), (GLIDER, GLIDER.step(4))],
)
def test_a_report_tells_two_unusual_values_apart(right, wrong):
    report = judge(task_for(lambda n: right), lambda n: wrong)
    expected, given = re.fullmatch(r".* should give (.*), but yours gives (.*)\.", report.summary).groups()
    assert report.status == "failed" and expected != given
