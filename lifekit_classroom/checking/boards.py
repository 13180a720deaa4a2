"""The board in an exercise's arguments, in whatever form, and how the exercise plays on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from lifekit.engine.edges import OFFSETS, habitable, neighbors
from lifekit.rule import BOUND_NAMES, CONWAY, Rule
from lifekit_classroom.checking.values import Args, Grid, Place, is_grid, is_places, plain

EIGHT, NINE = tuple(OFFSETS), (*OFFSETS, (0, 0))  # The cells around one, without it and with it.
_LARGEST_BOX = 10_000  # Cells. A set that is spread more widely is not treated as a board.
_MOST_TO_THIN = 40  # Live cells. With more, trying the board without each would take too long.


@dataclass(frozen=True)
class Game:
    """How an exercise plays, so that a wrong result can be explained cell by cell."""

    edges: str = "dead"
    offsets: tuple[Place, ...] = EIGHT  # Which cells are counted.
    counts: bool = False  # The result is a count, or a board of counts, and not the next generation.
    rule: Rule = CONWAY  # Unless the arguments hold a rule's four bounds.


@dataclass(frozen=True)
class InputBoard:
    """The board that an answer is given. `arguments` holds all of the call's, by name, and the board is the first."""

    arguments: dict[str, Any]
    cells: Grid
    form: str  # "rows", "array", "flat" or "set"
    origin: Place = (0, 0)

    @classmethod
    def of(cls, arguments: dict[str, Any]) -> "InputBoard | None":
        first: Any = next(iter(arguments.values()), None)
        if is_places(first):
            origin, rows, columns = box_around(first, margin=1)
            if rows * columns >= _LARGEST_BOX:
                return None
            return cls(arguments, as_grid(first, origin, rows, columns), "set", origin)
        if is_grid(cells := plain(first)):
            return cls(arguments, as_cells(cells), "array" if isinstance(first, np.ndarray) else "rows")
        width = arguments.get("columns")
        if is_grid([cells]) and isinstance(width, int) and width > 0 and len(cells) % width == 0:
            return cls(arguments, as_cells(np.reshape(cells, (-1, width))), "flat")
        return None

    @property
    def rows(self) -> int:
        return len(self.cells)

    @property
    def columns(self) -> int:
        return len(self.cells[0])

    @property
    def cell(self) -> Place | None:
        """The one cell that the call is about."""
        if self.form == "flat" and isinstance(self.arguments.get("index"), int):
            return divmod(int(self.arguments["index"]), self.columns)
        return (self.arguments["row"], self.arguments["column"]) if {"row", "column"} <= set(self.arguments) else None

    @property
    def places(self) -> list[Place]:
        top, left = self.origin
        return list(product(range(top, top + self.rows), range(left, left + self.columns)))

    def holds(self, place: Place) -> bool:
        return 0 <= place[0] - self.origin[0] < self.rows and 0 <= place[1] - self.origin[1] < self.columns

    def alive(self, place: Place) -> bool:
        return self.holds(place) and self.cells[place[0] - self.origin[0]][place[1] - self.origin[1]]

    def neighbors(self, game: Game, place: Place) -> list[Place]:
        """The cells that should be counted for this one."""
        if game.offsets == EIGHT and game.edges != "infinite":
            return neighbors(*place, self.rows, self.columns, game.edges)
        around = [(place[0] + down, place[1] + right) for down, right in game.offsets]
        return [each for each in around if self.holds(each) or game.edges == "infinite"]

    def count(self, game: Game, place: Place) -> int:
        return sum(map(self.alive, self.neighbors(game, place)))

    def is_habitable(self, game: Game, place: Place) -> bool:
        rows, columns = habitable(self.rows, self.columns, game.edges)
        in_reach = rows.start <= place[0] < rows.stop and columns.start <= place[1] < columns.stop
        return in_reach or game.edges == "infinite"

    def rule(self, game: Game, swapped: bool = False) -> Rule:
        if BOUND_NAMES[0] not in self.arguments:
            return game.rule
        bounds = [self.arguments[name] for name in BOUND_NAMES]
        return Rule.from_ranges(*(bounds[2:] + bounds[:2] if swapped else bounds))

    def arguments_for(self, cells: Any, cell: Place | None = None) -> Args:
        """The same call on another board."""
        forms = {
            "rows": cells.tolist(),
            "array": cells.astype(int),
            "flat": cells.ravel().tolist(),
            "set": {(row + self.origin[0], column + self.origin[1]) for row, column in np.argwhere(cells).tolist()},
        }
        others = {"rows": len(cells), "columns": len(cells[0])} | dict(zip(("row", "column"), cell or ()))
        return forms[self.form], *(others.get(name, value) for name, value in list(self.arguments.items())[1:])

    def simpler(self, game: Game) -> Iterator[Args]:
        """The call with one outer row or column fewer, or one live cell fewer."""
        cells: Any = np.array(self.cells)
        if self.form != "set":
            yield from self._cropped(cells, game)
        if 1 < cells.sum() <= _MOST_TO_THIN:
            for row, column in np.argwhere(cells):
                fewer = cells.copy()
                fewer[row, column] = False
                yield self.arguments_for(fewer, self.cell)

    def _cropped(self, cells: Any, game: Game) -> Iterator[Args]:
        least_side = 3 if game.edges == "wrap" else 1  # On a thinner torus, one cell is a neighbor twice.
        # What is left of the board, and how many rows and columns were cut from its top and its left.
        crops = [(cells[:-1], 0, 0), (cells[:, :-1], 0, 0), (cells[1:], 1, 0), (cells[:, 1:], 0, 1)]
        for part, top, left in crops:
            if min(part.shape) < least_side or (cells.any() and not part.any()):
                continue
            cropped = np.zeros_like(part)
            inside = habitable(len(part), len(part[0]), game.edges)
            cropped[inside] = part[inside]
            cell = (self.cell[0] - top, self.cell[1] - left) if self.cell else None
            if cell is None or replace(self, cells=cropped.tolist()).is_habitable(game, cell):
                yield self.arguments_for(cropped, cell)


def as_cells(rows: Any) -> Grid:
    return [[bool(cell) for cell in row] for row in rows]


def box_around(places: set[Place], margin: int = 0) -> tuple[Place, int, int]:
    """The origin, rows and columns of the box that holds these places."""
    rows, columns = zip(*places or {(0, 0)})
    top, left = int(min(rows)) - margin, int(min(columns)) - margin
    return (top, left), int(max(rows)) + margin + 1 - top, int(max(columns)) + margin + 1 - left


def as_grid(places: set[Place], origin: Place, rows: int, columns: int) -> Grid:
    return [[(origin[0] + row, origin[1] + column) in places for column in range(columns)] for row in range(rows)]
