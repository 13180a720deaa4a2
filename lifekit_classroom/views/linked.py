"""One board shown twice, as rows and as a flat list, with the same cells marked in both."""

from typing import Any

from lifekit.board import Board, as_board
from lifekit.engine.edges import OFFSETS, neighbors
from lifekit.flat import flat_index
from lifekit.formats import png
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.views.view import Control, View, panel
from lifekit_classroom.views.windows import Cell

MOST_CELLS = 48


class Linked(View):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board, self.row, self.column, self.bleed = board, board.rows // 2, board.columns // 2, False
        self.publish()

    def controls(self) -> list[Control]:
        return [
            self.setting("slider", "Row", "row", low=0, high=self.board.rows - 1),
            self.setting("slider", "Column", "column", low=0, high=self.board.columns - 1),
            self.setting("checkbox", "Test only the index, not the column", "bleed"),
        ]

    def point(self, index: int, cell: Cell | None, kind: str) -> None:
        if cell:
            self.row, self.column = divmod(cell[1], self.board.columns) if index else cell

    def describe(self, want: int | None) -> dict[str, Any]:
        cells, flat = self.board.cells, self.board.cells.reshape(1, -1)
        labels = list(range(cells.size))
        panels = [
            panel(cells, cells, "As rows", (0, 0), labels=labels),
            panel(flat, flat, "As one flat list", (None, 0), labels=labels),
        ]
        frame = {"generation": 0, "caption": "Each cell shows its flat index", "note": "", "panels": panels}
        return {"frames": [frame], "generation": 0, "stacked": True} | self._explain()

    def _explain(self) -> dict[str, Any]:
        row, column, rows, columns = self.row, self.column, self.board.rows, self.board.columns
        index = flat_index(row, column, columns)
        real = [flat_index(*place, columns) for place in neighbors(row, column, rows, columns)]
        text = f"Row {row}, column {column} has index {index}.\nNeighbors: {', '.join(map(str, real)) or 'none'}"
        reached = [flat_index(row + down, column + right, columns) for down, right in OFFSETS]
        extra = [i for i in reached if self.bleed and 0 <= i < rows * columns and i not in real]
        if extra:
            text += f"\nAlso counted, from the far side: {', '.join(map(str, extra))}"
        marked = [(i, png.BORN, True) for i in real] + [(i, png.MARK, True) for i in extra] + [(index, png.MARK, False)]
        marks = [[(*divmod(i, width), *style) for i, *style in marked] for width in (columns, rows * columns)]
        return {"message": text, "marks": marks}


@one_line_errors
def linked(board: Any) -> Linked:
    """Point at a cell in the 2D or the flat view to see it, and its neighbors, in both."""
    board = as_board(board)
    if (size := board.rows * board.columns) > MOST_CELLS:
        raise ValueError(f"linked shows boards of up to {MOST_CELLS} cells, and this one has {size}")
    return Linked(board)
