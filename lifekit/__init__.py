"""A teaching kit for Conway's Game of Life. Views and the checker load on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lifekit import flat, grid
from lifekit.board import Board, load, parse
from lifekit.fates import fate
from lifekit.life import JavaRandom, Life
from lifekit.patterns import PATTERNS, pattern
from lifekit.rule import RULES, Rule

if TYPE_CHECKING:
    from lifekit.course.classroom import if_written, save_program, typing_in
    from lifekit.exercises import check, diagnose, hint
    from lifekit.exercises.kinds import breaker, exercise, prediction
    from lifekit.views.animation import animate
    from lifekit.views.explorer import explore
    from lifekit.views.lab import console, graphical
    from lifekit.views.linked import linked
    from lifekit.views.picture import show
    from lifekit.views.player import sliders

_LAZY = {
    "course.classroom": ("if_written", "save_program", "typing_in"),
    "exercises": ("check", "diagnose", "hint"),
    "exercises.kinds": ("breaker", "exercise", "prediction"),
    "views.animation": ("animate",),
    "views.explorer": ("explore",),
    "views.lab": ("console", "graphical"),
    "views.linked": ("linked",),
    "views.picture": ("show",),
    "views.player": ("sliders",),
}

# fmt: off
__all__ = [
    "PATTERNS", "RULES", "Board", "JavaRandom", "Life", "Rule", "animate", "breaker", "check", "console",
    "diagnose", "exercise", "explore", "fate", "flat", "graphical", "grid", "hint", "if_written",
    "linked", "load", "parse", "pattern", "prediction", "save_program", "show", "sliders", "typing_in",
]
# fmt: on


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"lifekit.{module}"), name)
    raise AttributeError(f"module 'lifekit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
