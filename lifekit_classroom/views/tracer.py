"""The widget that steps through one call. It is sent every moment at once, so the slider never waits."""

from typing import Any

from lifekit.board import Board
from lifekit.formats import png
from lifekit_classroom.views.widget import Widget, browser_files


class Tracer(Widget):
    """Paints what `lifekit_classroom.feedback.trace_data` makes."""

    _esm = browser_files("widget.js", "paint.js", "controls.js", "tracer.js")
    _css = browser_files("view.css", "tracer.css")

    def __init__(self, call: str, story: dict[str, Any], board: list[list[bool]]) -> None:
        super().__init__(scene=story | {"call": call, "colors": png.COLORS})
        self.call, self.board = call, Board(board)

    def __repr__(self) -> str:
        return f"<Trace of {self.call}>"
