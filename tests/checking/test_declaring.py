import warnings

import pytest

from lifekit import breaker, diagnose, exercise, hint, prediction
from tests.corpus import define


def test_an_instructor_declares_each_kind_in_a_few_lines(own_exercises):
    @exercise([1, 2, 3], mistakes={"squares": (lambda n: n * n, "That is the square.")})
    def double(n):
        return 2 * n

    @exercise(["Ada"], prints=True)
    def greet(name):
        print("Hello,", name)

    @exercise([2], use=lambda box: box.get())
    class Box:
        def __init__(self, n):
            self.get = lambda: n

    prediction("sum", 4, mistakes={"joins": (22, "Those are numbers.")})
    breaker("uneven", len, lambda board: len(board[0]))
    answers = {
        "double": (lambda n: n + n, lambda n: n**2),
        "greet": (lambda name: print(f"Hello, {name} "), lambda name: print(name)),
        "Box": (lambda n: type("Mine", (), {"get": lambda _: n})(), lambda n: {}),
        "sum": (4, 22),
        "uneven": ("**", "*"),
    }
    for name, pair in answers.items():
        assert [diagnose(answer, name).status for answer in pair] == ["passed", "failed"]
    assert diagnose(lambda n: n**2, "double").mistakes == ("squares",)
    assert diagnose(double).mistakes == ("uses-reference",)


def test_a_misspelled_option_is_told_the_nearest():
    with pytest.raises(ValueError, match="no option of @exercise named 'print'; did you mean 'prints'"):
        exercise([1], print=True)


def test_taking_the_name_of_one_of_the_kits_exercises_is_not_silent(own_exercises):
    with pytest.warns(UserWarning, match="'population' replaces the kit's"):
        exercise([[[1]]], name="population")(len)
    assert diagnose(lambda board: 1, "population").status == "passed"
    with warnings.catch_warnings(action="error"):
        prediction("born_with", 2, replace=True)
        prediction("ours", 1)
        prediction("ours", 2)


def test_a_broken_reference_gives_no_verdict(own_exercises):
    exercise([0], name="inverse")(lambda n: 1 / n)
    with pytest.raises(ValueError, match="the reference for inverse raises ZeroDivisionError"):
        diagnose(lambda n: n, "inverse")


def test_the_budget_grows_with_what_the_reference_needs(own_exercises):
    exercise([10**5], name="total")(define("def f(n):\n return sum(k for k in range(n))", "f"))
    slow = "def total(n):\n t = 0\n for k in range(n):\n  for _ in range(4):\n   pass\n  t += k\n return t"
    assert diagnose(define(slow, "total")).status == "passed"


def test_a_students_dataclass_is_not_taken_for_the_reference(own_exercises):
    source = "from dataclasses import dataclass\n@dataclass\nclass Twice:\n n: int\n def read(self): return 2 * self.n"
    exercise([1, 2], use=lambda made: made.read())(reference := define(source, "Twice"))
    assert (diagnose(define(source, "Twice")).status, diagnose(reference).status) == ("passed", "failed")


def test_a_reference_that_only_prints_needs_to_say_so(own_exercises):
    exercise([1, 2])(define("def shout(n): print(n)", "shout"))
    with pytest.raises(ValueError, match="prints=True"):
        diagnose(define("def shout(n): print('wrong')", "shout"))


@pytest.mark.parametrize("value", [{(0, 1), (2, 2)}, {"block", "boat"}, {1, 2}])
def test_any_set_may_be_predicted_as_a_list(own_exercises, value):
    prediction("these", value)
    assert [diagnose(list(value)[:n], "these").status for n in (1, 2)] == ["failed", "passed"]


def test_a_list_of_places_is_not_taken_for_a_board(own_exercises):
    exercise([[[False, True], [True, True]]])(define("def corners(board): return [(0, 0), (0, 1)]", "corners"))
    report = diagnose(define("def corners(board): return [(0, 0), (1, 0)]", "corners"))
    assert "should give [(0, 0), (0, 1)], but yours gives [(0, 0), (1, 0)]" in report.summary
    prediction("these", [(0, 1), (1, 1)])
    assert diagnose([(0, 1), (1, 2)], "these").summary == "The answer is not [(0, 1), (1, 2)]."


def test_one_hint_may_be_given_as_plain_text(own_exercises, capsys):
    prediction("one", 1, "Count again.")
    hint("one")
    assert capsys.readouterr().out == "Hint 1 of 1 for one.\nCount again.\n"


def test_a_cell_that_differs_only_by_rounding_is_not_the_wrong_one(own_exercises):
    source = "def scaled(rows): return [[{} for x in row] for row in rows]"
    exercise([[[1, 2], [3, 4]]])(define(source.format("x / 10 + 0.2"), "scaled"))
    assert "row 1, column 1" in diagnose(define(source.format("(x + 2) / 10 * (x < 4)"), "scaled")).summary


def test_a_pair_of_cells_is_not_taken_for_a_place(own_exercises):
    source = "def flipped(board): return [list(row){} for row in zip(*board)]"
    exercise([[[True, True, False], [False, True, False]]])(define(source.format(""), "flipped"))
    assert "the wrong cell" not in str(diagnose(define(source.format("[::-1]"), "flipped")))
