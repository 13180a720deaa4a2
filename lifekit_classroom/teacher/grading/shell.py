"""An IPython shell for a notebook that nobody is watching: it draws nothing, waits for nothing and runs no command."""

import inspect
import os
import pdb
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

import lifekit
from lifekit_classroom.running.guard import Refused
from lifekit_classroom.running.keyboard import Keyboard
from lifekit_classroom.running.stand_ins import for_sleep, swapped

_VIEWS = ("show", "animate", "explore", "sliders", "linked", "graphical", "console", "trace")


class NoKeyboard(NotImplementedError):
    """What input() raises here. A kernel with nobody at it raises the same kind."""


class Undrawn:
    """Stands in for a view, whose libraries take longer to load than a notebook takes to mark.

    The real view is made only if the notebook asks it for something.
    """

    def __init__(self, name: str, /, *arguments: Any, **options: Any) -> None:
        self._view = cache(lambda: lifekit.__getattr__(name)(*arguments, **options))

    def save(self, *_: Any, **__: Any) -> None:
        """No answer depends on a saved picture."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._view(), name)


class QuietShell(InteractiveShell):
    """The guard cannot see into another program, so each shell command succeeds here without being run."""

    skipped_commands = 0

    def system(self, *_: Any, **__: Any) -> int:
        self.skipped_commands += 1
        return 0

    def getoutput(self, *_: Any, **__: Any) -> SList:
        self.system()
        return SList()

    def run_process(self, args: Any, **options: Any) -> subprocess.CompletedProcess[Any]:
        nothing = "" if options.get("text") or options.get("encoding") else b""
        return subprocess.CompletedProcess(args, self.system(), nothing, nothing)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"


def excuse_for(error: BaseException | None, newer_python: str) -> str:
    """Why code that raised this error here may well have run for the student, or "". `newer_python` is as in Job."""
    match error:
        case None:
            return ""
        case NoKeyboard():
            return "waits for typing"
        case ModuleNotFoundError():
            return f"imports {error.name}, which is not installed here"
        case FileNotFoundError():
            return "needs a file that was not handed in"
        case Refused():
            return f"tries to {error.action}, which the grader does not allow"
        case OSError() if "not found" in str(error):  # From %run.
            return "needs a file that was not handed in"
        case MemoryError():
            return "runs out of memory"
        case SyntaxError() | ImportError():
            return newer_python
        case AttributeError() if inspect.ismodule(error.obj):
            return newer_python
    return excuse_for(error.__context__, newer_python)  # A library may have raised its own error in place of ours.


def _no_keyboard(prompt: object) -> str:
    raise NoKeyboard


@contextmanager
def unattended() -> Iterator[QuietShell]:
    """All of the grader's stand-ins are here."""
    shell: Any = QuietShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    stand_ins = [
        *[(vars(lifekit), view, partial(Undrawn, view)) for view in _VIEWS],
        *for_sleep(lambda: True),
        (vars(os), "system", shell.system),
        (vars(subprocess), "call", shell.system),
        (vars(subprocess), "run", shell.run_process),
        (vars(pdb), "set_trace", lambda **_: None),
    ]
    with swapped(stand_ins), Keyboard(at_end=_no_keyboard).plugged_in():
        yield shell
