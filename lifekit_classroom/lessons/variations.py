"""Declare one of the kit's exercises or assignments again, with another rule, other edges or other symbols."""

import ast
import inspect
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from lifekit.board import Board
from lifekit.engine.edges import neighbors
from lifekit.life import Life
from lifekit.rule import CONWAY, Rule
from lifekit.validation import brief, require_flat, require_grid, unknown
from lifekit_classroom.checking.boards import Game
from lifekit_classroom.checking.declaring import STOCK, register
from lifekit_classroom.checking.tasks import Style, Task
from lifekit_classroom.checking.values import Args, Grid
from lifekit_classroom.lessons import inputs
from lifekit_classroom.lessons.assignments import ASSIGNMENTS, STOCK_ASSIGNMENTS
from lifekit_classroom.lessons.marking import PROGRAM
from lifekit_classroom.lessons.whole_programs import fit_to_edges
from lifekit_classroom.running.source import statements

_STEPPERS = ("play_life", "play_life_flat", "advance_board")
_PRINTERS = ("print_life", "print_life_flat", "display_board", "print_matrix")
_COUNTERS = ("count_neighbors", "count_flat", "count_around", "count_block")
_PLAYING, _PRINTING = ("rule", "edges"), ("live", "dead", "between")
_OPTIONS = {
    **dict.fromkeys(_STEPPERS, _PLAYING),
    **dict.fromkeys(_PRINTERS, _PRINTING),
    **dict.fromkeys(STOCK_ASSIGNMENTS, _PLAYING + _PRINTING),
    "life.py": ("edges", *_PRINTING),  # Its rule is part of its input.
}
_EDGE_HINTS = {
    "dead": "All beyond the board is dead. Test a neighbor's row and its column before you read it.",
    "wrap": "Each edge is joined to the opposite one. Wrap a neighbor's row and its column with % before you read it.",
    "border": "The outer ring is dead and stays dead. Only the cells inside it change, and all their neighbors exist.",
}


def variant(of: str, name: str | None = None, *, hints: Sequence[str] | None = None, **changes: Any) -> None:
    """Declare the exercise `of` with changes, under `name` or else in its place. `of` may be an assignment's file.

    What plays takes `rule` and `edges`. What prints takes `live`, `dead` and `between`.
    """
    if not isinstance(of, str) or of not in _OPTIONS:
        raise unknown("exercise with variants", of, _OPTIONS)
    if name is not None and of in ASSIGNMENTS:
        raise ValueError(f"a variant of {of} keeps that name, so give it only its changes")
    if name is not None and not (isinstance(name, str) and name.isidentifier()):
        raise ValueError(f"a variant's name is that of the student's function, so it cannot be {brief(name)}")
    if isinstance(hints, str):
        raise ValueError("hints must be a list of sentences")
    for option in changes:
        if option not in _OPTIONS[of]:
            raise unknown(f"option for a variant of {of}", option, _OPTIONS[of])
    if "edges" in changes and changes["edges"] not in list(_EDGE_HINTS):
        raise unknown("kind of edges for a variant", changes["edges"], _EDGE_HINTS)
    if "rule" in changes and not isinstance(changes["rule"], Rule):
        changes["rule"] = Rule.parse(changes["rule"])
    stock = STOCK_ASSIGNMENTS[of].exercises if of in ASSIGNMENTS else {of: STOCK[of]}
    varied = {key: _vary(task, changes) for key, task in stock.items() if isinstance(task, Task)}
    if all(varied[key] is stock[key] for key in stock):
        raise ValueError(f"this is the kit's own {of}, whose answer is public; change its {' or '.join(_OPTIONS[of])}")
    if of in ASSIGNMENTS:
        style = next(each.prints for each in varied.values() if each.name in _PRINTERS)
        hints = stock["main"].hints if hints is None else hints
        program = ASSIGNMENTS[of].make_program(PROGRAM, hints, style=style, **_only(_PLAYING, changes))
        ASSIGNMENTS[of] = replace(ASSIGNMENTS[of], exercises=varied | {"main": program})
    else:
        register(replace(varied[of], name=name or of, hints=varied[of].hints if hints is None else hints), replace=True)


def declare_variants_in(folder: Path) -> None:
    """Repeat the variants of assignments that the sheets in a folder declare, without running any of their code."""
    for sheet in sorted(folder.glob("*.ipynb")):
        cells = []
        with suppress(OSError, ValueError, LookupError, TypeError):  # A damaged notebook declares nothing.
            notebook = json.loads(sheet.read_bytes())
            cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
        for statement in (each for cell in cells if "variant" in cell for each in statements(cell)):
            match statement:
                case ast.Expr(
                    ast.Call(ast.Name("variant") | ast.Attribute(_, "variant"), [ast.Constant(str(of))], options)
                ) if of in ASSIGNMENTS:
                    try:
                        changes = {str(option.arg): ast.literal_eval(option.value) for option in options}
                    except ValueError:
                        advice = f"check the file with check_program in {sheet.name}"
                        raise ValueError(f"the variant of {of} has a value that is not written out; {advice}") from None
                    variant(of, **changes)


def _only(options: Sequence[str], changes: dict[str, Any]) -> dict[str, Any]:
    return {option: changes[option] for option in options if option in changes}


def _vary(stock: Task, changes: dict[str, Any]) -> Task:
    """The exercise with those of the changes that bear on it. If none does, it is the very same object."""
    task = stock
    if isinstance(stock.prints, Style) and stock.name in _PRINTERS:
        style = stock.prints._replace(**_only(_PRINTING, changes))
        task = stock if style == stock.prints else _printer(stock, style)
    elif stock.name == "next_state" and (rule := changes.get("rule", CONWAY)) != CONWAY:
        task = replace(stock, reference=_like(stock, rule.lives), hints=[_rule_hint(rule)], mistakes={})
    elif stock.game:
        game = replace(stock.game, **_only(["edges"] if stock.name in _COUNTERS else _PLAYING, changes))
        kind = _counter if stock.name in _COUNTERS else _life_class if stock.name == "Life" else _stepper
        task = stock if game == stock.game else replace(kind(stock, game), game=game)
    return task if task is stock else replace(task, off_limits=(*stock.off_limits, stock.reference))


def _like(stock: Task, work: Callable[..., Any]) -> Callable[..., Any]:
    """`work`, with the names of the stock exercise's parameters, by which reports tell a board from a size."""

    def reference(*args: Any) -> Any:
        return work(*args)

    # Marking knows a function that was called by its code, so each exercise's reference needs code of its own.
    reference.__code__ = reference.__code__.replace(co_name=f"varied_{stock.name}")
    reference.__signature__ = inspect.signature(stock.reference)  # type: ignore[attr-defined]
    return reference


def _is_flat(stock: Task) -> bool:
    return "columns" in stock.parameters


def _board_in(stock: Task, args: Args) -> tuple[Grid, Args]:
    """The board in an exercise's arguments, as rows, and the arguments that follow it."""
    if not _is_flat(stock):
        require_grid(args[0])
        return args[0], args[1:]
    require_flat(*args[:3])
    return np.reshape(args[0], args[1:3]).tolist(), args[3:]


def _stepper(stock: Task, game: Game) -> Task:
    def playing(rule: Rule, edges: str) -> Callable[..., Any]:
        def step(*args: Any) -> Any:
            board, bounds = _board_in(stock, args)
            cells = Board(board, Rule.from_ranges(*bounds) if bounds else rule, edges).step().cells
            return (cells.ravel() if _is_flat(stock) else cells).tolist()

        return _like(stock, step)

    mistakes = {}
    if game.rule != CONWAY:
        seen = f"Your result is that of Conway's {CONWAY}, and not of {game.rule}."
        mistakes["wrong-rule"] = (playing(CONWAY, game.edges), seen)
    if game.edges == "wrap":
        seen = "Your result is that of a board with dead cells beyond it."
        mistakes["dead-edges"] = (playing(game.rule, "dead"), seen)
    # An answer's limit grows with the lines that the reference runs. Ours runs few, so the largest board is left out.
    boards = fit_to_edges(inputs.BOARDS[:-1], game.edges)
    if stock.name == "update_matrix":
        cases = [(board, *bounds) for board, bounds in zip(boards, cycle(inputs.BOUNDS))]
        rule_hint = "The count includes the cell itself. A live cell uses the live range; a dead one, the birth range."
    else:
        cases = [inputs.flat(board) if _is_flat(stock) else (board,) for board in boards]
        rule_hint = _rule_hint(game.rule)
    place = ", at index row * columns + column" if _is_flat(stock) else ""
    hints = [
        f"Read only the old board, and write only a new one{place}. {rule_hint}",
        _EDGE_HINTS[game.edges],
        "For each row and each column, make the count on the old board, and decide from that count and the cell's "
        "own state. Return the new board after both loops.",
    ]
    return replace(stock, reference=playing(game.rule, game.edges), inputs=cases, hints=hints, mistakes=mistakes)


def _counter(stock: Task, game: Game) -> Task:
    def count(*args: Any) -> int:
        board, (row, column) = _board_in(stock, args)
        around = sum(board[r][c] for r, c in neighbors(row, column, len(board), len(board[0]), game.edges))
        return int(around + (stock.name == "count_block" and board[row][column]))

    ring = 1 if game.edges == "border" else 0
    cases = [
        (*(inputs.flat(board) if _is_flat(stock) else (board,)), row, column)
        for board in fit_to_edges(inputs.SOUPS[::4], game.edges)
        for row in range(ring, len(board) - ring)
        for column in range(ring, len(board[0]) - ring)
    ]
    return replace(stock, reference=_like(stock, count), inputs=cases, hints=[_EDGE_HINTS[game.edges]], mistakes={})


def _life_class(stock: Task, game: Game) -> Task:
    class VariedLife(Life):
        def update(self) -> None:
            self.board = self.board.replace(edges=game.edges).step()

    return replace(stock, reference=VariedLife, mistakes={})


def _rule_hint(rule: Rule) -> str:
    return f"A dead cell {_when('born', rule.birth)}. A live cell {_when('kept alive', rule.survival)}."


def _when(outcome: str, counts: frozenset[int]) -> str:
    if not counts:
        return f"is never {outcome}"
    return f"is {outcome} if its count of live neighbors is {' or '.join(map(str, sorted(counts)))}"


def _printer(stock: Task, style: Style) -> Task:
    _require_legible(style)

    def show(*args: Any) -> None:
        for row in _board_in(stock, args)[0]:
            print(style.between.join(style.live if alive else style.dead for alive in row))
        if style.blank_line:
            print()

    row = "Row number r is the slice that starts at r * columns. " if _is_flat(stock) else ""
    pair = style.live + style.between + style.dead
    ending = "After the loop, print one blank line." if style.blank_line else "No blank line follows the board."
    hints = [
        f'{row}Get one row right first: a live cell and then a dead one make "{pair}".',
        f'"{style.between}".join(symbols) makes one line of a list of strings.',
        f"For each row: build a list of symbols and print them joined. {ending}",
    ]
    return replace(stock, reference=_like(stock, show), hints=hints, prints=style, mistakes={})


def _require_legible(style: Style) -> None:
    """A report reads a printed board back, and must tell the cells from what stands between them."""
    for option, symbol in (("live", style.live), ("dead", style.dead)):
        if not (isinstance(symbol, str) and len(symbol) == 1 and symbol.isprintable() and symbol not in " []()'\",|"):
            raise ValueError(f"{option} must be one visible character other than []()'\",| and not {brief(symbol)}")
    if style.live == style.dead:
        raise ValueError(f"live and dead are both {style.live!r}; they must differ")
    if not isinstance(style.between, str) or style.between.strip(" ,|"):
        raise ValueError(f"between may hold only spaces, commas and bars, not {brief(style.between)}")
