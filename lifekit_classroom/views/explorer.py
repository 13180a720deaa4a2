"""The explorer: draw a board, play it, change its rule, and ask any cell why it lives or dies."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lifekit.board import Board, as_board
from lifekit.engine import EDGES
from lifekit.patterns import PATTERNS, pattern
from lifekit.rule import CONWAY, RULES, Rule
from lifekit.validation import whole
from lifekit_classroom.messages import one_line_errors
from lifekit_classroom.views.editing import centered, explain, with_line, with_rule_and_edges
from lifekit_classroom.views.frames import Frame
from lifekit_classroom.views.player import TOP_SPEED, Player
from lifekit_classroom.views.student_code import Stepper, with_stepper
from lifekit_classroom.views.timeline import Timeline, frames_to_keep
from lifekit_classroom.views.view import Control
from lifekit_classroom.views.windows import Cell, Window

_SIZE = (18, 24)
_YOURS = "your board"
_INVITATION = "Click or drag to draw. Point at a cell to see its fate."


@dataclass(frozen=True)
class Choices:
    """What the explorer remembers besides its run."""

    drawings: dict[str, Board]  # Each is in the Pattern menu, so none is lost to another pattern.
    start: str = _YOURS  # The Pattern menu's name for generation 0.
    later: str = ""  # Its name for what was drawn at a later generation, if anything was.
    own_rule: Rule | None = None  # The rule to go back to, while a pattern has brought another.

    def with_drawing(self, board: Board, generation: int) -> "Choices":
        name = self.later if generation else self.start
        if name not in self.drawings:  # Drawing on a known pattern makes a new entry.
            name = f"your board {len(self.drawings) + 1}"
        kept = replace(self, drawings=self.drawings | {name: board})
        return replace(kept, later=name) if generation else replace(kept, start=name, later="")


class Explorer(Player):
    """An edit holds from the generation on show, and Back goes through it to the generations before."""

    def __init__(self, board: Board, stepper: Stepper | None, speed: int) -> None:
        super().__init__()
        self.load(Timeline(Frame.first(board, stepper)), 0)
        self.choices, self.speed, self.seed = Choices({_YOURS: board}), speed, 0
        self.undo_stack: list[tuple[Choices, list[Frame], Frame]] = []  # With the fixed frames and the one on show.
        self.pointer: tuple[int, Cell] | None = None  # A panel, and a cell of it.
        self.pen: tuple[Cell, bool] | None = None  # Where a stroke has reached, and whether it makes cells alive.
        self.publish()

    def controls(self) -> list[Control]:
        rule, patterns = self.board.rule, [*self.choices.drawings, "empty", "random", *PATTERNS]
        rule_name = next((name for name, text in RULES.items() if text == str(rule)), str(rule))
        rules = list(RULES | {rule_name: rule})
        edges = [name for name in EDGES if name != "infinite" or not self.frame.stepper]
        return [
            *super().controls(),
            Control("button", "Undo", self._undo, disabled=not self.undo_stack),
            Control("button", "Clear", self._clear),
            Control("menu", "Pattern", self._choose, value=self.choices.start, options=patterns),
            Control("menu", "Edges", self._set_edges, value=self.board.edges, options=edges, folded=True),
            Control("menu", "Rule", self._set_rule, value=rule_name, options=rules, folded=True),
            Control("counts", "Born", partial(self._switch, "birth"), value=sorted(rule.birth), folded=True),
            Control("counts", "Survives", partial(self._switch, "survival"), value=sorted(rule.survival), folded=True),
        ]

    def handle(self, event: dict[str, Any]) -> None:
        if event["kind"] in ("control", "press") or (event["kind"] == "point" and event["cell"]):
            self.say("")
        super().handle(event)

    def describe(self, want: int | None) -> dict[str, Any]:
        window = self.frame.window
        words, marks = _INVITATION, []
        if window.block() > 1:
            words = f"Each dot stands for {window.block():,} x {window.block():,} cells."
        elif self.pointer and self.pointer[1][0] < window.rows and self.pointer[1][1] < window.columns:
            index, cell = self.pointer
            words, rings = explain(self.frame.boards[index], window, cell)
            marks = [rings if each == index else [] for each in range(len(self.frame.boards))]
        return {"message": self.message or words, "marks": marks} | super().describe(want)

    def point(self, index: int, cell: Cell | None, kind: str) -> None:
        self.pointer = (index, cell) if cell else None
        if cell and kind != "point":
            self._draw(index, cell, dragging=kind == "drag")

    def _draw(self, index: int, cell: Cell, dragging: bool) -> None:
        """Draw on every board. A student's keeps its own cells elsewhere."""
        frame, window = self.frame, self.frame.window
        if window.block() > 1:
            raise ValueError("Several cells share each dot at this size, so you cannot draw here.")
        if dragging and self.pen:
            start, alive = self.pen
        else:
            start, alive = cell, not frame.boards[index].window(window.top + cell[0], window.left + cell[1], 1, 1).any()
        boards = tuple(with_line(board, window, start, cell, alive) for board in frame.boards)
        self.playing, self.pen = False, (cell, alive)
        self._edit(boards, new_step=not dragging)
        self.choices = self.choices.with_drawing(boards[index], frame.generation)

    def reset(self) -> None:
        """Go back to generation 0, with the rule and edges that are on show."""
        first, later = self.timeline.at(0), self.choices.later
        if len(self.timeline.fixed) > 1:
            self._begin(self.choices.start, self._with_current_edges(first.board, self.board.rule), first.window)
        if later:
            self.say(f'What you drew after generation 0 is in the Pattern menu, as "{later}". Undo also returns to it.')
        self.pause_at(0)

    def _remember(self) -> None:
        self.undo_stack.append((self.choices, list(self.timeline.fixed.values()), self.frame))
        del self.undo_stack[: -frames_to_keep(self.frame)]

    def _undo(self) -> None:
        if self.undo_stack:
            self.choices, fixed, frame = self.undo_stack.pop()
            timeline = Timeline(*fixed)
            timeline.keep(frame)
            self.playing = False
            self.load(timeline, frame.generation)

    def _begin(self, name: str, board: Board, window: Window | None) -> None:
        """Start a new run."""
        first = Frame.first(board, self.frame.stepper, window)
        self._remember()
        self.choices = replace(self.choices, start=name, later="")
        self.load(Timeline(first), 0)

    def _edit(self, boards: tuple[Board, ...], new_step: bool = True) -> None:
        """Change the generation on show. `new_step` says whether Undo stops here."""
        frame = self.frame.edit(boards)
        if new_step:
            self._remember()
        if (latest := max(self.timeline.fixed)) > frame.generation:
            self.say(f"This replaces your edit at generation {latest}. Undo brings it back.")
        self.load(self.timeline.branch(frame), frame.generation)

    def _with_current_edges(self, board: Board, rule: Rule) -> Board:
        """Another board with this rule and the edges on show. If it had no edges, it gets the size on show."""
        window = Window.of(board).grown_to(self.board.rows, self.board.columns)
        return with_rule_and_edges(board, rule, self.board.edges, window)

    def _clear(self) -> None:
        self.playing = False
        self._choose("empty")

    def _choose(self, name: str) -> None:
        own_rule = self.choices.own_rule or self.board.rule
        size = _SIZE if self.board.edges == "infinite" else (self.board.rows, self.board.columns)
        blank = Board.empty(*size, own_rule, self.board.edges)
        if name in self.choices.drawings:
            board = self._with_current_edges(self.choices.drawings[name], own_rule)
        elif name == "random":
            self.seed += 1
            board = Board.random(blank.rows, blank.columns, self.seed, rule=own_rule, edges=blank.edges)
        elif name == "empty":
            board = blank
        else:
            piece = pattern(name)
            board = centered(piece, blank if piece.rule == CONWAY else blank.replace(rule=piece.rule))
            if board.rule != own_rule:
                self.say(f"The {name} needs the rule {board.rule}. The next pattern goes back to {own_rule}.")
            elif board.rule != piece.rule:
                self.say(f"The {name} is a pattern of {piece.rule}, and may fall apart under {board.rule}.")
        self._begin(name, board, None if name in self.choices.drawings else Window.of(board))
        self.choices = replace(self.choices, own_rule=own_rule if board.rule != own_rule else None)

    def _set_edges(self, edges: str) -> None:
        window = self.frame.window
        self._edit(tuple(with_rule_and_edges(board, board.rule, edges, window) for board in self.frame.boards))

    def _set_rule(self, rule: Rule | str) -> None:
        self._edit(tuple(board.replace(rule=rule) for board in self.frame.boards))
        self.choices = replace(self.choices, own_rule=None)

    def _switch(self, event: str, count: int) -> None:
        """Add this count to the rule's birth or survival counts, or take it away."""
        rule = self.board.rule
        self._set_rule(replace(rule, **{event: getattr(rule, event) ^ {count}}))


@one_line_errors
def explore(board: Any = None, *, step: Any = None, speed: int = 10) -> Explorer:
    """A board to draw on and play; empty by default. Its .board is the board on show.

    `step` is a function like play_life or play_life_flat, which plays beside the right result.
    `speed` is how many generations Play shows in a second.
    """
    board = Board.empty(*_SIZE) if board is None else as_board(board)
    return Explorer(*with_stepper(board, step), whole("speed", speed, 1, TOP_SPEED))
