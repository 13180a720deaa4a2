"""One board shown twice, as rows and as a flat list, with the same cells marked in both."""

from typing import Any

import ipywidgets as widgets

from lifekit.board import Board, as_board
from lifekit.flat import flat_index
from lifekit.formats import png
from lifekit.views.canvas import View, neighbors, panel, ring, row_of, slider

MOST_CELLS = 48


class Linked(View):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.row = slider("Row", 0, board.rows - 1, board.rows // 2, 280)
        self.column = slider("Column", 0, board.columns - 1, board.columns // 2, 280)
        self.bleed = widgets.Checkbox(description="Test only the index, not the column", indent=False)
        for control in (self.row, self.column, self.bleed):
            control.observe(self.guarded(lambda _: self._mark()), "value")
        flat = board.cells.reshape(1, -1)
        labels = [(index, png.COLORS[not alive]) for index, alive in enumerate(flat[0])]
        panels = [
            panel(board.cells, board.cells, 880, 260, "As rows", labels=labels),
            panel(flat, flat, 880, 60, "As one flat list", labels=labels),
        ]
        frame = {"generation": 0, "caption": "Each cell shows its flat index", "note": "", "panels": panels}
        self.canvas.reel = {"version": 0, "ahead": 0, "last": 0, "frames": [frame]}
        self.children = [self.canvas, row_of(self.row, self.column, self.bleed), self.message]
        self._mark()

    def _point(self, index: int, cell: tuple[int, int] | None, action: str) -> None:
        if cell:
            self.row.value, self.column.value = divmod(cell[1], self.board.columns) if index else cell

    def _mark(self) -> None:
        row, column, (rows, columns) = self.row.value, self.column.value, self.board.cells.shape
        index = flat_index(row, column, columns)
        real = [flat_index(*place, columns) for place in neighbors(row, column, rows, columns)]
        text = f"row * columns + column = {row} * {columns} + {column} = {index}\nNeighbors: {_listed(real)}"
        reached = [flat_index(row - 1 + r, column - 1 + c, columns) for r, c in neighbors(1, 1, 3, 3)]
        false = [i for i in reached if self.bleed.value and 0 <= i < rows * columns and i not in real]
        if false:
            text += f"\nAlso counted, from the far side: {_listed(false)}"
        marked = [(i, True, png.BORN) for i in real] + [(i, True, png.MARK) for i in false] + [(index, False, png.MARK)]
        self.canvas.marks = [
            [ring(*divmod(i, width), *look) for i, *look in marked] for width in (columns, rows * columns)
        ]
        self.say(text)


def _listed(indexes: list[int]) -> str:
    return ", ".join(map(str, indexes)) or "none"


def linked(board: Any) -> Linked:
    """Point at a cell in the 2D or the flat view to see it, and its neighbors, in both."""
    board = as_board(board)
    if board.cells.size > MOST_CELLS:
        raise ValueError(f"a flat list of {board.cells.size} cells will not fit a screen; the most is {MOST_CELLS}")
    return Linked(board)
