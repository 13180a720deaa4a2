"""Any generation of an endless run, in bounded memory."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from lifekit.views.frames import Frame

_CELLS_KEPT = 64_000_000


class Timeline:
    """Keeps the latest frames, and plays again from the start for one that it has let go."""

    def __init__(self, source: Callable[[], Iterator[Frame]]) -> None:
        self._source, self._lock = source, threading.Lock()  # Callbacks and cells run on different threads.
        self._rewind()
        self.first = self._kept[0].generation

    def _rewind(self) -> None:
        self._frames = self._source()
        self._kept = deque([next(self._frames)])
        self.last: int | None = None  # Set when the run cannot go on; the last frame's note says why.

    @property
    def capacity(self) -> int:
        boards = self._kept[-1].boards
        return max(6, min(400, _CELLS_KEPT // (len(boards) * boards[0].cells.size)))

    def __getitem__(self, generation: int) -> Frame:
        """The frame of this generation, or the nearest that there is."""
        with self._lock:
            generation = max(generation, self.first)
            if generation < self._kept[0].generation:
                self._rewind()
            while self._kept[-1].generation < generation and self.last is None:
                try:
                    self._kept.append(next(self._frames))
                except ValueError as error:
                    self.last = self._kept[-1].generation + 1
                    self._kept.append(self._kept[-1]._replace(generation=self.last, note=f"Stopped: {error}"))
                while len(self._kept) > self.capacity:
                    self._kept.popleft()
            return self._kept[min(generation - self._kept[0].generation, len(self._kept) - 1)]
