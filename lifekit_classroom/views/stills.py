"""Still pictures of boards."""

import io
from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from itertools import islice
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from lifekit.board import as_board, bundle
from lifekit.validation import as_path, brief, whole
from lifekit_classroom import running
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.views.windows import Window

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_COUNTS = 32
MOST_PANELS = 24


class Picture:
    """What show() drew."""

    def __init__(self, draw: "Callable[[], Figure]", text: str) -> None:
        self._draw, self.text = draw, text
        self.shown_in: int | None = None

    @cached_property
    def figure(self) -> "Figure":
        """Drawn when it is first wanted. A check calls an answer many times, and looks at none of its pictures."""
        return self._draw()

    @one_line_errors
    def save(self, path: str) -> None:
        self.figure.savefig(as_path(path))

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        from lifekit_classroom.views.plots import our_style

        with our_style():
            self.figure.savefig(file := io.BytesIO(), format="png")
        return bundle(file.getvalue(), self.text)

    def _ipython_display_(self) -> None:
        # show() displays at once, so that it works in a loop. As a cell's last line it must not do so twice.
        if self.shown_in != (cell := getattr(get_ipython(), "execution_count", 0)):
            self.shown_in = cell
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)


@one_line_errors
def show(
    board: Any,
    generations: int | Iterable[int] = 0,
    *,
    counts: bool = False,
    title: str | None = None,
    ax: "Axes | None" = None,
) -> "Picture | Axes":
    """Draw a board, or a strip of its generations: 3 for 0 to 3, or a list such as [0, 10, 20].

    `counts` writes each cell's number of live neighbors in it. With `ax`, draw there and return it.
    """
    board, wanted = as_board(board), _generations_to_draw(generations, MOST_PANELS if ax is None else 1)
    boards = [board.step(generation) for generation in wanted]
    window = Window.around(boards)
    if counts and max(window.rows, window.columns) > MOST_COUNTS:
        raise ValueError(f"counts can be read on boards of up to {MOST_COUNTS} cells a side; leave out counts=")
    heading = "" if title is None else str(title)
    if wanted == [0]:
        titles, heading, numbered = [heading], "", board.edges != "infinite"
    else:
        titles, numbered = [f"Generation {generation}" for generation in wanted], False

    def draw() -> "Figure":
        from lifekit_classroom.views import plots

        with plots.our_style():
            figure = plots.lay_out(window, titles, heading, counts)
            for panel, later, words in zip(figure.axes, boards, titles):
                plots.draw(panel, later, window, words, counts, numbered)
        return figure

    if ax is not None:
        if not hasattr(ax, "imshow"):
            raise ValueError(f"ax must be one matplotlib Axes, not {brief(ax)}")
        from lifekit_classroom.views import plots

        plots.draw(ax, boards[0], window, heading or titles[0], counts, numbered)
        return ax
    checksum = reduce(lambda so_far, later: later.checksum(so_far), boards, 0)
    counted = ", ".join(str(later.population) for later in boards)
    text = f"<Picture {window.rows} x {window.columns}, population {counted}, checksum {checksum:08x}>"
    picture = Picture(draw, text)
    if get_ipython() and not running.inside():
        picture._ipython_display_()  # display() would print an error in it, and go on.
    return picture


def _generations_to_draw(generations: int | Iterable[int], most: int) -> list[int]:
    if not isinstance(generations, Iterable) or isinstance(generations, str):
        generations = range(whole("generations", generations, 0) + 1)
    wanted = list(islice(generations, most + 1))
    if not 1 <= len(wanted) <= most:
        raise ValueError(f"show draws 1 to {MOST_PANELS} generations, or one with ax=; for more, use animate")
    return wanted
