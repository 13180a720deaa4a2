"""Record an expression of & | ^ << >> once as NumPy calls, to replay it with no allocation or slicing.

Below about 512 x 512 cells a NumPy operator spends longer making its result than computing it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]


class Tape:
    """The calls recorded so far, and the scratch arrays that they share."""

    def __init__(self, longest: int) -> None:
        self.calls: list[tuple[Callable[..., Any], Any, Any, Words]] = []
        self.longest = longest
        self.free: list[Words] = []

    def scratch(self) -> Words:
        return self.free.pop() if self.free else aligned_zeros(self.longest)


class Wire:
    """Words that will hold a value on replay; words[0] stands at position `start` of the flat array."""

    def __init__(self, tape: Tape, words: Words, start: int, owner: object = None) -> None:
        self.tape, self.words, self.start, self.owner = tape, words, start, owner
        self.stop = start + len(words)

    def between(self, start: int, stop: int) -> Words:
        return self.words[start - self.start : stop - self.start]

    def __lshift__(self, places: int) -> "Wire":
        return Wire(self.tape, self.words, self.start + places, self.owner)

    def __rshift__(self, places: int) -> "Wire":
        return self << -places

    def __and__(self, other: "Wire") -> "Wire":
        return self._record(np.bitwise_and, other)

    def __or__(self, other: "Wire") -> "Wire":
        return self._record(np.bitwise_or, other)

    def __xor__(self, other: "Wire") -> "Wire":
        return self._record(np.bitwise_xor, other)

    def _record(self, operation: Callable[..., Any], other: "Wire") -> "Wire":
        start, stop = max(self.start, other.start), min(self.stop, other.stop)
        loan = _Loan(self.tape)
        out = loan.words[: stop - start]
        self.tape.calls.append((operation, self.between(start, stop), other.between(start, stop), out))
        return Wire(self.tape, out, start, loan)


class _Loan:
    """A scratch array that goes back to the tape with its last wire, so that few arrays fill the cache."""

    def __init__(self, tape: Tape) -> None:
        self.tape, self.words = tape, tape.scratch()

    def __del__(self) -> None:
        self.tape.free.append(self.words)


def aligned_zeros(length: int) -> Words:
    """Zeros that start on a cache line, where vector instructions write fastest."""
    words = np.zeros(length + 8, np.uint64)
    return words[-words.ctypes.data % 64 // 8 :][:length]
