"""Player, a view that plays through a run, and sliders(), which adds sliders of your own to it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from lifekit.board import Board, as_board
from lifekit.formats import png
from lifekit.validation import brief, whole
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.views.frames import Frame
from lifekit_classroom.views.student_code import attempt
from lifekit_classroom.views.timeline import Timeline, frames_to_keep
from lifekit_classroom.views.view import Control, View, panel
from lifekit_classroom.views.windows import Cell

SEEK_SECONDS = 2.0  # The longest that a view spends on reaching a generation.
TOP_SPEED = 60  # Generations a second. Most screens show no more.
_SPAN = 100  # How far the generation slider reaches at first, and how much it grows at a time.
_USUAL_CELLS = 50 * 50  # A function's step limit depends on its board's size, which sliders() cannot know in advance.
_PLAIN = (*png.COLORS[:2], *png.COLORS[:2], *png.COLORS[4:])  # A cell that just changed looks like any other.


class Player(View):
    """The browser moves through frames that were sent ahead, so Play and the slider never wait for Python.

    The two ends take turns to own the generation. Each event says which generation the user saw. After
    a click, the browser holds still until Python answers with a new turn and the generation to go on from.
    An event from an earlier turn is acted on, but the generation in it is out of date and is ignored.
    """

    play_label = "Play"  # With none, the board cannot be played.
    playing, speed, changes, numbered = False, 10, False, True
    mark: Cell | None = None
    turn = version = 0  # The browser drops the frames that it holds when the version changes.

    def load(self, timeline: Timeline, generation: int) -> None:
        """Show another run, at this generation."""
        self.timeline, self.slider_end = timeline, _SPAN
        self.version += 1
        self.go_to(generation)

    def go_to(self, generation: int) -> None:
        """Show this generation, or the last that there is time to reach."""
        self.show(self.timeline.at(generation, SEEK_SECONDS))
        gave_up = self.frame.generation < generation and self.timeline.last is None
        self.too_slow = f"Generation {generation} takes too long to reach." if gave_up else ""

    def show(self, frame: Frame) -> None:
        self.frame, self.board = frame, frame.board
        while frame.generation > self.slider_end - (_SPAN // 2 if self.playing else 0):
            self.slider_end += _SPAN

    def pause_at(self, generation: int) -> None:
        self.playing = False
        self.go_to(generation)

    def reset(self) -> None:
        self.pause_at(0)

    def handle(self, event: dict[str, Any]) -> None:
        if event.get("turn") == self.turn:
            self.show(self.timeline.at(event["generation"]))
        if event["kind"] in ("control", "press", "drag"):
            self.turn, self.too_slow = self.turn + 1, ""
        super().handle(event)

    def controls(self) -> list[Control]:
        label = "Pause" if self.playing else self.play_label
        return [
            Control("button", "Play", lambda: setattr(self, "playing", not self.playing), label=label, primary=True),
            Control("button", "Back", lambda: self.pause_at(self.frame.generation - 1)),
            Control("button", "Step", lambda: self.pause_at(self.frame.generation + 1)),
            Control("button", "Reset", self.reset),
            Control("generation", "Generation", self.pause_at, low=0, high=self.slider_end),
            self.setting("slider", "Speed", "speed", low=1, high=TOP_SPEED),
            self.setting("checkbox", "Color births blue, deaths orange", "changes", folded=True),
        ]

    def describe(self, want: int | None) -> dict[str, Any]:
        frames = [self.paint(self.frame)] if want is None else self._frames_from(want)
        has_ended = self.frame.generation == self.timeline.last
        self.playing = self.playing and not has_ended
        scene = {
            "frames": frames,
            "ahead": min(_SPAN, frames_to_keep(self.frame) // 2),  # How many frames the browser asks for in advance.
            "turn": self.turn,
            "version": self.version,
            "generation": self.frame.generation,
            "last": self.timeline.last,
            "playing": self.playing,
            "speed": self.speed,
            "colors": png.COLORS if self.changes else _PLAIN,
        }
        problem = self.timeline.ending if has_ended else self.too_slow
        return scene | {"message": problem, "problem": True} if problem else scene

    def _frames_from(self, first: int) -> list[dict[str, Any]]:
        """Frames from this generation on. It stops after a few milliseconds, since the next click waits behind it."""
        deadline, frames = time.monotonic() + (0.025 if self.playing else 0.008), []
        for generation in range(first, first + frames_to_keep(self.frame) // 4):
            frames.append(self.paint(self.timeline.at(generation)))
            if time.monotonic() > deadline or frames[-1]["generation"] == self.timeline.last:
                break
        return frames

    def paint(self, frame: Frame) -> dict[str, Any]:
        window, cell = frame.window, frame.wrong_cell or self.mark
        corner = (window.top, window.left) if window.block() == 1 and self.numbered else (None, None)
        marks = [(*window.dot_of(*cell), png.MARK, False)] if cell else []
        panels = [
            panel(window.dots(board), window.dots(before), title, corner, marks=marks)
            for board, before, title in zip(frame.boards, frame.before, frame.titles)
        ]
        words = {"caption": frame.caption if self.play_label else "", "note": frame.note}
        return words | {"generation": frame.generation, "panels": panels, "pause": bool(frame.wrong_cell)}

    def close(self) -> None:
        """Let the run go. A variable may still hold the view itself, and its .board still works."""
        if self.comm is not None:
            self.timeline, self.scene = Timeline(self.frame), self.scene | {"frames": []}
        super().close()


class Sliders(Player):
    """A player that starts again when a slider moves, and plays up to the generation that was on show.

    `begin` takes the sliders' values, and gives the words to show and the run. A range is (low, high, start).
    """

    def __init__(
        self, begin: Callable[..., tuple[str, Timeline]], ranges: dict[str, Any], play: str, mark: Cell | None = None
    ) -> None:
        super().__init__()
        self.begin, self.ranges, self.play_label, self.mark = begin, ranges, play, mark
        self.values = {name: max(low, min(start, high)) for name, (low, high, start) in ranges.items()}
        self.load(Timeline(Frame.first(Board.empty(8, 8))), 0)  # Shown if the first start fails.
        self.guarded(self._restart)
        self.publish()

    def controls(self) -> list[Control]:
        own = [
            Control("slider", name, partial(self._slide, name), value=self.values[name], low=low, high=high)
            for name, (low, high, _) in self.ranges.items()
        ]
        return super().controls() + own if self.play_label else own

    def _slide(self, name: str, value: int) -> None:
        self.values[name] = value
        self._restart()

    def _restart(self) -> None:
        if {"row", "column"} <= set(self.values):
            self.mark = self.values["row"], self.values["column"]
            self.version += 1  # The mark moves even if the function fails there.
        self.numbered = self.mark is not None
        words, timeline = self.begin(**self.values)
        self.say(words)
        self.load(timeline, self.frame.generation)


@one_line_errors
def sliders(
    function: Callable[..., Any], play: bool = True, mark: Cell | None = None, **ranges: tuple[int, ...]
) -> Sliders:
    """Show the board that `function` returns, and what it prints, with a slider for each argument.

    A range is (low, high) or (low, high, start). `mark` outlines a cell, as do sliders named row and
    column. `play=False` leaves out the generation, and the controls that play the board.
    """
    if not callable(function):
        raise ValueError(f"sliders needs a function first, with no parentheses after its name, not {brief(function)}")
    for name, span in ranges.items():
        is_range = isinstance(span, tuple) and len(span) in (2, 3) and all(type(n) is int for n in span)
        if not is_range or span[0] > span[1]:
            raise ValueError(f"{name} must be whole numbers (low, high) or (low, high, start), not {span!r}")
        ranges[name] = span if len(span) == 3 else (*span, span[0])
    if mark is not None:
        if not isinstance(mark, tuple | list) or len(mark) != 2:
            raise ValueError(f"mark must be a row and a column, such as (1, 2), not {brief(mark)}")
        mark = whole("the row of mark", mark[0]), whole("the column of mark", mark[1])

    def begin(**values: int) -> tuple[str, Timeline]:
        result = attempt("Your code", lambda: function(**values), cells=_USUAL_CELLS)
        return result.output.getvalue().rstrip(), Timeline(Frame.first(as_board(result.value)))

    return Sliders(begin, ranges, "Play" if play else "", mark)
