"""Animations, embedded as one animated PNG, which plays offline and in an untrusted notebook."""

import zlib
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from lifekit.board import Board, as_board, bundle, evolve
from lifekit.formats.files import write_whole
from lifekit.validation import as_path, whole
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.views.frames import Frame
from lifekit_classroom.views.student_code import Stepper, with_stepper
from lifekit_classroom.views.timeline import Timeline
from lifekit_classroom.views.windows import Window

MOST_GENERATIONS = 1000
MOST_EMBEDDED = 10_000_000  # bytes
HOLD_SECONDS = 3  # How long the first difference from a student's board stays on show.
_TICK = {"gif": 10, "png": 1}  # The milliseconds in which each kind of file counts time.


class Animation:
    """What animate() made. As a cell's last line it plays."""

    def __init__(
        self, board: Board, stepper: Stepper | None, generations: int, curve: bool, changes: bool, fps: int
    ) -> None:
        from lifekit_classroom.views.rendering import Renderer, Snapshot  # Not at the top: matplotlib is slow to load.

        self.fps, self.checksum, self.shots = fps, 0, []
        self.window = window = Window.around(islice(evolve(board), generations + 1))
        timeline = Timeline(Frame.first(board, stepper))
        for generation in range(generations + 1):
            frame = timeline.at(generation)
            if frame.generation < generation:  # The run ended early.
                break
            wrong_dot = window.dot_of(*frame.wrong_cell) if frame.wrong_cell else None
            dots = [window.dots(each) for each in frame.boards]
            self.shots.append(Snapshot(dots, frame.caption, frame.board.population, wrong_dot))
            for each in frame.boards:
                self.checksum = each.checksum(self.checksum)
        self.note = f"{frame.note} {timeline.ending}".strip()
        if stepper and not self.note:
            self.note = f"They agree for all {generations} generations."
        self.pages = Renderer(self.shots, frame.titles, self.note, curve, changes)
        self._repeats = [HOLD_SECONDS * fps if shot.wrong_dot else 1 for shot in self.shots]

    @cached_property
    def animation(self) -> Any:
        """The same pages as a matplotlib FuncAnimation, for its own writers and for to_jshtml()."""
        return self.pages.animation(np.repeat(range(len(self.shots)), self._repeats).tolist(), self.fps)

    def _encode(self, kind: str) -> bytes:
        # Round the time at which each page ends. Rounding each duration would add up to the wrong speed.
        ends = np.round(np.cumsum([0, *self._repeats]) * 1000 / self.fps / _TICK[kind]) * _TICK[kind]
        return self.pages.encode(kind, np.diff(ends).tolist())

    @one_line_errors
    def save(self, path: str | Path) -> None:
        """Save as .gif, for slides, or as an animated .png."""
        kind = as_path(path).suffix.lower()[1:]
        if kind not in _TICK:
            raise ValueError(f"an animation is saved as .gif or .png, not as {Path(path).name!r}")
        write_whole(Path(path), self._encode(kind))

    def __repr__(self) -> str:
        first, last = self.shots[0], self.shots[-1]
        return (
            f"<Animation {self.window.rows} x {self.window.columns}, generations 0 to {len(self.shots) - 1}, "
            f"population {first.population} to {last.population}, checksum {self.checksum:08x}> {self.note}"
        ).strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        # A quick lower bound on the size saves encoding an animation that is far too big.
        at_least = sum(len(zlib.compress(np.packbits(shot.dots).tobytes(), 1)) for shot in self.shots)
        if at_least <= MOST_EMBEDDED and len(picture := self._encode("png")) <= MOST_EMBEDDED:
            return bundle(picture, repr(self))
        refusal = (
            f"This animation is over {MOST_EMBEDDED // 10**6} MB, too big to keep in a notebook. Ask for fewer "
            'generations, write it to a file with .save("life.gif"), or watch it with explore(board).'
        )
        return {"text/plain": refusal}, {}


@one_line_errors
def animate(
    board: Any, generations: int = 30, *, step: Any = None, curve: bool = False, changes: bool = False, fps: int = 8
) -> Animation:
    """Animate the start and this many generations.

    `curve` draws the population beside the board, and `changes` colors births and deaths.
    `step` is a function like play_life or play_life_flat, which plays beside the right result.
    """
    board, stepper = with_stepper(as_board(board), step)
    if whole("generations", generations, 0) > MOST_GENERATIONS:
        raise ValueError(
            f"an animation holds up to {MOST_GENERATIONS} generations, not {generations}; "
            "ask for fewer, start later with board.step(n), or use explore(board), which has no end"
        )
    return Animation(board, stepper, generations, curve, changes, whole("fps", fps, 1, 50))
