"""The kit's one stand-in for the keyboard: lines that are typed in advance, however the code reads them."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from itertools import takewhile
from typing import Any

from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.stand_ins import for_exit, swapped
from lifekit_classroom.running.stopping import Stop, frames_from_here, stop_at_next_line

_plugged_in: list["Keyboard"] = []  # The last is the one in use.


def _end_of_input(prompt: str) -> str:
    raise EOFError("input() is called after the last line of the input")


class Keyboard:
    """Lines for input(), sys.stdin and open(0). When they have run out, input() gives `at_end(prompt)`."""

    def __init__(self, *lines: str, at_end: Callable[[str], str] = _end_of_input) -> None:
        self.stdin = io.StringIO("".join(f"{line}\n" for line in lines))
        self.at_end = at_end
        self.prints_prompts = self.prints_lines = False
        self.prompts: list[str] = []

    def unread(self) -> list[str]:
        return self.stdin.getvalue()[self.stdin.tell() :].splitlines()

    def answer(self, prompt: str) -> str:
        self.prompts.append(prompt)
        if self.prints_prompts:
            print(prompt, end="")
        if not (line := sys.stdin.readline()):  # As in Python itself, the code may have set sys.stdin to a file.
            return self.at_end(prompt)
        if self.prints_lines:
            print(line, end="")
        return line.removesuffix("\n")

    @contextmanager
    def plugged_in(self) -> Iterator[None]:
        """Stand in for the keyboard, and for breakpoint() and exit(), which also expect a person."""
        real_input, real_stdin, thread, depth = builtins.input, sys.stdin, threading.get_ident(), len(_plugged_in)

        def stand_in(prompt: object = "") -> str:
            return self.answer(str(prompt)) if threading.get_ident() == thread else real_input(prompt)

        notebook, typed = vars(sys.modules["__main__"]), _TypedBytes()
        swaps = [(vars(builtins), "input", stand_in), (vars(builtins), "open", _open), *for_exit()]
        swaps.append((vars(sys), "breakpointhook", lambda *args, **options: None))
        if getattr(notebook.get("open"), "__wrapped__", None) is io.open:  # IPython's own, which refuses open(0).
            swaps.append((notebook, "open", _open))
        # After `from sys import stdin`, the code holds the real stream, so we supply the bytes that it reads.
        if isinstance(buffer := getattr(sys.__stdin__, "buffer", None), io.BufferedReader):
            swaps += [(vars(buffer), name, getattr(typed, name)) for name in ("read", "read1", "readline")]
        _plugged_in.append(self)
        sys.stdin = io.TextIOWrapper(typed, "utf-8")
        try:
            with swapped(swaps):
                yield
        finally:
            sys.stdin = real_stdin
            del _plugged_in[depth:]


class _TypedBytes(io.BufferedIOBase):
    """Reads from the keyboard that is in use now, so a stream that the code has kept from earlier still works."""

    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        return _plugged_in[-1].stdin.read(size).encode() if _plugged_in else b""

    def readline(self, size: int | None = -1) -> bytes:
        return _plugged_in[-1].stdin.readline().encode() if _plugged_in else b""

    read1 = readline  # A text stream reads ahead with this. One line at a time leaves the rest for other readers.


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    if _plugged_in and file in (0, "/dev/stdin"):
        return _TypedBytes() if "b" in mode else io.TextIOWrapper(_TypedBytes(), "utf-8")
    return io.open(file, mode, *args, **options)  # noqa: UP020, since plain `open` is this function.


def as_a_program(main: Callable[[], Any], echo: bool = False) -> None:
    """Call `main`, inside `run`, as `python program.py < file` would: prompts are printed, and the input can end.

    With `echo`, the lines that input() takes are shown too, as they are when a person types them.
    """
    keyboard = _plugged_in[-1]
    keyboard.prints_prompts, keyboard.prints_lines, keyboard.at_end = True, echo, _end_of_input
    with swapped([(vars(sys), "argv", ["program"])]):
        until_exit(main)


def until_exit(main: Callable[[], Any]) -> None:
    """Call `main`, which may end with exit(). That is an error only if it gives a status or a message."""
    try:
        main()
    except SystemExit as ending:
        if ending.code:
            raise


@contextmanager
def if_written() -> Iterator[None]:
    """Let a demonstration call an exercise that may be unfinished, without stopping Run All."""
    try:
        yield
    except NotImplementedError:
        print("This needs an exercise that is not written yet. Run it again after that.")


@contextmanager
def typing_in(*lines: str, live: bool = False) -> Iterator[None]:
    """Answer input() with these lines. With `live`, a person types instead, and can type quit to leave."""
    real_input, spare_lines, cleanup = builtins.input, list(lines), ExitStack()
    block = sys._getframe(2)  # The frame with the `with` statement. Number 1 is contextlib's.
    ending, first_time = "", iter(["(Type quit to leave.) "])

    def leave(message: str) -> Stop:
        nonlocal ending
        ending = message
        cleanup.enter_context(redirect_stderr(io.StringIO()))  # A debugger would warn of settrace.
        cleanup.callback(sys.settrace, sys.gettrace())
        frames = takewhile(lambda frame: frame is not block, frames_from_here())
        stop_at_next_line(frame for frame in frames if Line.of(frame).is_students)
        return Stop()

    def ask_person(prompt: object = "") -> str:
        with suppress(NotImplementedError):  # What a kernel raises under nbval.
            line = real_input(f"{next(first_time, '')}{prompt}")
            if line.strip().lower() == "quit":
                raise leave("Stopped.")
            return line
        if not spare_lines:
            raise leave("Nobody can type here. Run this cell in JupyterLab to play.")
        print(f"{prompt}{spare_lines[0]}")
        return spare_lines.pop(0)

    def run_out(prompt: str) -> str:
        # Code that catches this error and asks again would otherwise go on for ever.
        keyboard.at_end = refuse
        raise EOFError(f"input() was called more than {len(keyboard.prompts) - 1} times")

    def refuse(prompt: str) -> str:
        raise leave("\nStopped, because the code keeps asking after the last line.")

    keyboard = Keyboard(*lines, at_end=run_out)
    keyboard.prints_prompts = keyboard.prints_lines = True
    typist = swapped([(vars(builtins), "input", ask_person), *for_exit()]) if live else keyboard.plugged_in()
    try:
        with cleanup, if_written(), typist:
            yield
    except Stop:
        if not ending:
            raise
        print(ending)
    except KeyboardInterrupt:
        if live and "ipykernel" in sys.modules:
            from IPython.display import clear_output

            # JupyterLab leaves its box for typing until the output is cleared, and clears only if there is some.
            print(flush=True)
            clear_output()
        print("Stopped.")
