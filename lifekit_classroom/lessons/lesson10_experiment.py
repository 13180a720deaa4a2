"""Lesson 10: your own experiment."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from lifekit.board import Board
from lifekit.rule import Rule
from lifekit.validation import brief
from lifekit_classroom.checking.declaring import exercise, register
from lifekit_classroom.checking.questions import Question
from lifekit_classroom.checking.reports import FAILED, NOT_ATTEMPTED, PASSED, Report
from lifekit_classroom.checking.values import Grid, plain
from lifekit_classroom.lessons.inputs import soup
from lifekit_classroom.lessons.shortcuts import STEPPERS
from lifekit_classroom.running import run

_SIDE = 40  # Of the lesson's soups.
_CONWAY = [3], [2, 3]
_RULES = [_CONWAY, ([2], []), ([3, 6, 7, 8], [3, 4, 6, 7, 8]), ([1, 4, 5], [0, 1, 5])]
_ARRAYS = [np.array(soup(*each), int) for each in ((3, 4, 0.3), (4, 4, 0.5), (5, 7, 0.2), (7, 5, 0.8), (9, 9, 0.4))]


def _torus(cells: Any, birth: list[int], survival: list[int]) -> Board:
    return Board(cells, Rule(birth, survival), "wrap")


@exercise(
    [(cells, *rule) for rule in _RULES for cells in _ARRAYS],
    [
        "np.isin(counts, survival) says, for every cell, whether it would survive if it were alive.",
        "np.where can take from one such array where cells == 1, and from another elsewhere.",
        """Fill in each ___:

            def step_rule(cells, birth, survival):
                counts = count_torus(cells)
                survives = np.isin(___, ___)
                is_born = ___
                alive = np.where(cells == 1, ___, ___)
                return np.array(alive, int)
        """,
    ],
    off_limits=STEPPERS,
)
def step_rule(cells: Any, birth: list[int], survival: list[int]) -> Grid:
    return _torus(cells, birth, survival).step().tolist()


@exercise(
    [(_ARRAYS[1], *_CONWAY, generations) for generations in (1, 2, 0)]
    + [(_ARRAYS[-1], *rule, 3) for rule in _RULES]
    + [(np.zeros((3, 3), int), *_CONWAY, 2)],  # The list goes on, even when nothing changes.
    [
        "Start with a list that holds only the starting array.",
        "Each step must begin from the result of the one before, so keep that result under the name cells.",
        """Fill in each ___:

            def history(cells, birth, survival, generations):
                boards = [___]
                for _ in range(___):
                    cells = ___
                    boards.append(___)
                return boards
        """,
    ],
    off_limits=STEPPERS,
)
def history(cells: Any, birth: list[int], survival: list[int], generations: int) -> list[Grid]:
    start = _torus(cells, birth, survival)
    return [start.step(generation).cells.astype(int).tolist() for generation in range(generations + 1)]


@exercise(
    [(0.5, 1, 0), (0.5, 0, 0), (0.3, 2, 1), (0.2, 5, 7), (0.0, 3, 2), (0.6, 12, 3)],
    [
        "Conway's rule has the birth list [3] and the survival list [2, 3].",
        "The last board of a history is at index -1. The mean() of an array of 1s and 0s is the fraction of 1s.",
        """Fill in each ___:

            def alive_after(density, generations, seed):
                boards = history(soup(___, ___), ___, ___, generations)
                return boards[___].___()
        """,
    ],
)
def alive_after(density: float, generations: int, seed: int) -> float:
    return Board.random(_SIDE, _SIDE, seed, density, edges="wrap").step(generations).population / _SIDE**2


@exercise(
    [(0.5, 1, 1), (0.5, 1, 2), (0.3, 0, 3), (0.2, 4, 5)],
    [
        "range(runs) gives the seeds.",
        "Add up the results in the loop, and divide once, after it.",
        """Fill in each ___:

            def mean_alive(density, generations, runs):
                total = 0
                for seed in ___:
                    total += alive_after(___, ___, ___)
                return ___
        """,
    ],
)
def mean_alive(density: float, generations: int, runs: int) -> float:
    return float(np.mean([alive_after(density, generations, seed) for seed in range(runs)]))


@dataclass(frozen=True)
class Drawing(Question):
    """Write a function that draws with matplotlib. Its data are checked, and its colors and words are not.

    This is not a Task, whose feedback runs hundreds of edited copies: a figure takes too long to make.
    """

    call: str  # How the report names the one call that is tried.
    fault: Callable[[Any, ModuleType], str]  # Makes that call, and says what is wrong, if anything is.

    def judge(self, answer: Any) -> Report:
        from lifekit_classroom.lessons import figures  # Only now, since it loads matplotlib.

        unwritten = Report(
            self.name, NOT_ATTEMPTED, "Write your code, and delete the line raise NotImplementedError()."
        )
        if answer is ...:
            return unwritten
        done = run(self.fault, answer, figures)
        if isinstance(done.error, NotImplementedError) and done.raised_in:
            stub = done.raised_in.name
            if stub == done.error_frames[-1].name:
                return unwritten
            return Report(self.name, FAILED, f"Start with {stub}: your code calls it, and it is not written yet.")
        if done.trouble:
            where = f" See {done.line}" if done.line else ""
            return Report(self.name, FAILED, f"{self.call} {done.trouble}.{where}")
        if done.value:
            return Report(self.name, FAILED, f"{self.call} {done.value}")
        return Report(self.name, PASSED)


def _declare_drawing(name: str, call: str, fault: Callable[[Any, ModuleType], str], hints: list[str]) -> None:
    register(Drawing(name, hints, call, fault), replace=False)


def _shows(pictures: list[Any], cells: Any) -> bool:
    return any(np.array_equal(picture, cells) for picture in pictures)


def _fault_in_animation(answer: Any, figures: ModuleType) -> str:
    boards: list[Any] = [np.array(each) for each in history(_ARRAYS[-1], *_CONWAY, 2)]
    with figures.unshown():
        animation = answer([each.copy() for each in boards])
        frames = figures.frames_of(animation, most=len(boards) + 1)
    if frames is None:
        return f"should return a FuncAnimation, but yours returns {brief(plain(animation))}."
    if len(frames) != len(boards):
        return f"should have {len(boards)} frames, but yours has {'more' if frames[len(boards) :] else len(frames)}."
    for number, (pictures, cells) in enumerate(zip(frames, boards)):
        if not _shows(pictures, cells):
            return f"should show boards[{number}] in frame {number}, with imshow or set_data. Yours does not."
    return ""


_declare_drawing(
    "life_animation",
    "With 3 boards, life_animation(boards)",
    _fault_in_animation,
    [
        "Start from a copy of stripe_animation. The first picture is boards[0].",
        "The callback gets a frame number. That is also the index of the board to show.",
        """Fill in each ___:

            def life_animation(boards):
                figure, axes = plt.subplots(figsize=(3, 3))
                picture = axes.imshow(___, cmap="Greys", vmin=0, vmax=1)

                def show_frame(frame):
                    picture.set_data(___)
                    axes.set_title(___)

                return FuncAnimation(___, ___, frames=___, interval=150)
        """,
    ],
)


def _fault_in_picture(answer: Any, figures: ModuleType) -> str:
    with figures.unshown() as axes:
        answer(0.4, 3)
    pictures, start = figures.pictures(axes), Board.random(_SIDE, _SIDE, 1, 0.4, edges="wrap")
    if not pictures:
        return "should draw a board with imshow, but yours draws none."
    if _shows(pictures, start.step(3).cells):
        return ""
    others = [f"generation {number}" for number in (0, 1, 2, 4) if _shows(pictures, start.step(number).cells)]
    return f"should show generation 3 of soup(0.4, 1), but yours shows {others[0] if others else 'another board'}."


_declare_drawing(
    "show_later",
    "show_later(0.4, 3)",
    _fault_in_picture,
    [
        "Start from a copy of show_soup. Your history can play the soup, and its last board is the one to show.",
        "The mean() of an array of 1s and 0s is the fraction of 1s. An f-string can put it in the title.",
        """Fill in each ___:

            def show_later(density, generation):
                boards = history(soup(___, 1), [3], [2, 3], ___)
                cells = boards[___]
                figure, axes = plt.subplots(figsize=(3, 3))
                axes.imshow(___, cmap="Greys", vmin=0, vmax=1)
                axes.set_title(f"{round(___, 3)} alive")
                plt.show()
        """,
    ],
)


def _fault_in_plot(answer: Any, figures: ModuleType) -> str:
    densities = [0.2, 0.5]
    with figures.unshown() as axes:
        answer(densities.copy(), 2)
    lines = [(each, np.array(line.get_xydata())) for each in axes for line in each.lines]
    if not lines:
        return "should draw a line with plt.plot, but yours draws none."
    right = np.array([(density, mean_alive(density, 100, 2)) for density in densities])
    for each, points in lines:
        if points.shape == right.shape and np.allclose(points, right, atol=0.001):  # The means may be rounded.
            return (
                "" if each.get_xlabel() and each.get_ylabel() else "draws the right line. Both axes should have labels."
            )
    want, got = (brief([(x, y) for x, y in points.round(3).tolist()]) for points in (right, lines[0][1]))
    return f"should draw a line through the points {want}, but yours goes through {got}."


_declare_drawing(
    "plot_survivors",
    "plot_survivors([0.2, 0.5], 2)",
    _fault_in_plot,
    [
        "Start from a copy of the worked example. It has 1 generation and 5 runs, and both must change.",
        "Make a list with one mean_alive for each density, and plot it against densities.",
        """Fill in each ___:

            def plot_survivors(densities, runs):
                means = [mean_alive(___, ___, ___) for density in ___]
                plt.plot(___, ___, "o-")
                plt.xlabel(___)
                plt.ylabel(___)
                plt.show()
        """,
    ],
)
