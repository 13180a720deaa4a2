"""What the explorer's pointer and menus do to a board, and what it says about a cell."""

import numpy as np

from lifekit.board import Board
from lifekit.engine.edges import neighbors
from lifekit.formats import png
from lifekit.rule import Rule
from lifekit_classroom.messages import OUTCOMES, plural
from lifekit_classroom.views.view import Mark
from lifekit_classroom.views.windows import Cell, Window

_MARGIN = 4  # The least room on each side of a pattern from the menu.


def with_line(board: Board, window: Window, start: Cell, end: Cell, alive: bool) -> Board:
    """The board with a line between two cells of the window. A quick drag reports cells that are far apart."""
    cells = board.window(*window)
    rows, columns = np.linspace(start, end, max(cells.shape)).round().astype(int).T
    cells[rows.clip(max=window.rows - 1), columns.clip(max=window.columns - 1)] = alive
    return Board(cells, board.rule, board.edges, (window.top, window.left))


def with_rule_and_edges(board: Board, rule: Rule, edges: str, window: Window) -> Board:
    """The board under this rule and these edges. One that had no edges gets them at the window."""
    if board.edges != "infinite" or edges == "infinite":
        return board.replace(rule=rule, edges=edges)
    return window.cut(board, edges).replace(rule=rule)


def centered(piece: Board, blank: Board) -> Board:
    """The piece in the middle of an empty board like this one, or of a larger if it needs one."""
    rows, columns = max(blank.rows, piece.rows + 2 * _MARGIN), max(blank.columns, piece.columns + 2 * _MARGIN)
    blank = Board.empty(rows, columns, blank.rule, blank.edges)
    return blank.place(piece, (rows - piece.rows) // 2, (columns - piece.columns) // 2)


def explain(board: Board, window: Window, cell: Cell) -> tuple[str, list[Mark]]:
    """A sentence about this cell of the window, and marks for it and its neighbors."""
    cells = board.window(*window)
    around = neighbors(*cell, window.rows, window.columns, board.edges)
    alive, count = bool(cells[cell]), sum(bool(cells[place]) for place in around)
    lives = board.rule.lives(alive, count)
    event, needed = ("Survival", board.rule.survival) if alive else ("Birth", board.rule.birth)
    if board.edges == "border" and len(around) < 8:
        reason, lives = "The outer ring is kept dead", False
    elif needed:
        reason = f"{event} takes {' or '.join(map(str, sorted(needed)))}"
    else:
        reason = f"{event} never happens in this rule"
    sentence = (
        f"Row {window.top + cell[0]}, column {window.left + cell[1]} is {'alive' if alive else 'dead'}, "
        f"with {plural(count, 'live neighbor')}. {reason}, so it {OUTCOMES[alive, lives].does}."
    )
    return sentence, [*((*place, png.BORN, True) for place in around), (*cell, png.MARK, False)]
