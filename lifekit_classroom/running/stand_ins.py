"""Stand-ins for the screen, exit() and sleep(), and the way to put a stand-in in place for a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

Swap = tuple[dict[str, Any], str, Any]  # A namespace, a name in it, and what stands in.
STOOD_IN_FOR = ("exit", "quit", "sleep", "open")  # The names in a notebook that hold a stand-in during a call.
_ABSENT = object()


@contextmanager
def swapped(swaps: list[Swap]) -> Iterator[None]:
    """Set each name to its stand-in for a while."""
    before = [names.get(name, _ABSENT) for names, name, _ in swaps]
    try:
        for names, name, stand_in in swaps:
            names[name] = stand_in
        yield
    finally:
        for (names, name, stand_in), value in zip(swaps, before):
            if names.get(name) is not stand_in:
                continue  # Someone has set it since, as a kernel does with input around each cell.
            if value is _ABSENT:
                del names[name]
            else:
                names[name] = value


def for_exit() -> list[Swap]:
    """A notebook's own exit and quit would shut its kernel down."""
    notebook = vars(sys.modules["__main__"])
    names = [name for name in ("exit", "quit") if "ExitAutocall" in type(notebook.get(name)).__name__]
    return [(notebook, name, sys.exit) for name in names]


def for_sleep(applies: Callable[[], bool]) -> list[Swap]:
    """Nobody is watching a check, so a pause between two pictures need not be sat through."""
    real_sleep, notebook = time.sleep, vars(sys.modules["__main__"])

    def sleep(seconds: Any, /) -> None:
        if not (applies() and isinstance(seconds, Real) and float(seconds) >= 0):
            real_sleep(seconds)  # A bad argument still raises its error.

    return [(names, "sleep", sleep) for names in (vars(time), notebook) if names.get("sleep") is real_sleep]


def for_display(applies: Callable[[], bool]) -> list[Swap]:
    """An answer that draws would otherwise leave a picture in the notebook for every input that it is tried on."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return []
    real_publish = shell.display_pub.publish

    def publish(*args: Any, **options: Any) -> None:
        if not applies():
            real_publish(*args, **options)

    return [(vars(shell.display_pub), "publish", publish)]


def for_output(keep: Callable[[str], object], applies: Callable[[], bool]) -> list[Swap]:
    """Replace each stream's write method. Replacing sys.stdout would miss `from sys import stdout`."""

    def stand_in(stream: Any, kept: bool) -> Swap:
        real_write = stream.write

        def write(text: str) -> Any:
            if not applies() or not isinstance(text, str):
                return real_write(text)
            if kept:
                keep(text)
            return len(text)

        return vars(stream), "write", write

    streams = {sys.stderr: False, sys.__stdout__: True, sys.stdout: True}
    return [stand_in(stream, kept) for stream, kept in streams.items() if stream is not None]
