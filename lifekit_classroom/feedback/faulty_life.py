"""Life with faults that can be switched on. A fault is named if the faulty game gives the answer's results."""

from collections.abc import Iterator
from itertools import combinations

from lifekit_classroom.checking.boards import Game, InputBoard
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.values import Grid, Place
from lifekit_classroom.checking.verdicts import Verdict
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.loops import pass_for_cell
from lifekit_classroom.messages import OUTCOMES, plural

# Each fault's mistake, and the end of the sentence "Your code behaves as if".
_FAULTS = {
    "counts-self": ("counts-self", "each cell counts itself"),
    "omits-self": ("omits-self", "each cell is left out of its own count"),
    "in-place": ("in-place", "the cells are changed one at a time, and later cells count the changed ones"),
    "negative-index": ("negative-index", "the first row and column take the last ones for their neighbors"),
    "wraps": ("wraps", "each edge is joined to the opposite one"),
    "row-bleed": ("row-bleed", "the end of each row is counted as next to the start of the next row"),
    "no-first": ("edge-guard", "live cells in row 0 and column 0 are never counted"),
    "no-last": ("edge-guard", "live cells in the last row and column are never counted"),
    "no-diagonals": ("wrong-neighbors", "the diagonal neighbors are not counted"),
    "only-diagonals": ("wrong-neighbors", "only the diagonal neighbors are counted"),
    "skips-edges": ("skips-edges", "the outermost cells are not worked out"),
    "updates-border": ("updates-border", "the outer ring is updated like the other cells"),
    "swapped-ranges": ("swapped-ranges", "the two ranges are exchanged"),
}
_MOST_FAULTS = 3
_ENOUGH = 100  # Cells that must agree before it is more than chance.
Played = tuple[InputBoard, dict[Place, int]]  # A board, and what the answer gave for its cells.


def faults_behind(verdict: Verdict, example: Example) -> tuple[list[Cause], bool]:
    """The faults that explain every result and matter in the example; and whether they need more than one edit."""
    game = verdict.task.game
    if game is None or not (plays := _plays(verdict, example)):
        return [], False
    if not (faults := _fewest_faults(game, plays)):
        return list(_other_rule(game, plays, example)), False
    causes = []
    for fault, (mistake, words) in _FAULTS.items():
        if fault in faults and not _explains(game, faults - {fault}, *plays[0]):
            lead = "Your code behaves" if len(faults) == 1 else "In one respect, your code behaves"
            causes.append(Cause(mistake, f"{lead} as if {words}."))
    # Two mistakes take two edits. Code that wraps needs both its % removed and a guard added.
    return causes, "wraps" in faults or len({_FAULTS[fault][0] for fault in faults}) > 1


def _plays(verdict: Verdict, example: Example) -> list[Played]:
    """The example's results and then the others, or nothing if they are too few to tell faults apart."""
    shown = _played(example)
    if shown is None or example.test.is_right:
        return []
    plays = [shown]
    for test in reversed(verdict.tests):  # The busiest boards come last, and rule out the most faults.
        play = _played(Example(verdict.task, test))
        if play and min(play[0].rows, play[0].columns) > 2:  # A thin board may have a fault of its own.
            plays.append(play)
    return plays if sum(len(results) for _, results in plays) >= _ENOUGH else []


def _fewest_faults(game: Game, plays: list[Played]) -> set[str]:
    for size in range(1, _MOST_FAULTS + 1):
        for faults in map(set, combinations(_FAULTS, size)):
            counts_nothing = {"no-diagonals", "only-diagonals"} <= faults
            if not counts_nothing and all(_explains(game, faults, *play) for play in plays):
                return faults
    return set()


def _played(example: Example) -> Played | None:
    board, got = example.board, example.got
    if board is None or example.test.run.trouble or (example.task.stages and not example.stage):
        return None
    if board.cell:
        return (board, {board.cell: got}) if isinstance(got, int) else None
    table = example.table(got)
    if table is None or (len(table), len(table[0])) != (board.rows, board.columns):
        return None
    return board, dict(zip(board.places, (cell for row in table for cell in row)))


def _explains(game: Game, faults: set[str], board: InputBoard, results: dict[Place, int]) -> bool:
    """Whether the game with these faults gives these results."""
    cells = [row.copy() for row in board.cells] if "in-place" in faults else board.cells
    rule = board.rule(game, swapped="swapped-ranges" in faults)
    top, left = board.origin
    should_count_self = (0, 0) in game.offsets
    counts_self = "omits-self" not in faults if should_count_self else "counts-self" in faults
    offsets: list[Place] = []
    if "no-diagonals" not in faults:
        offsets += [(down, right) for down, right in game.offsets if down and right]
    if "only-diagonals" not in faults:
        offsets += [(down, right) for down, right in game.offsets if bool(down) != bool(right)]
    for place, result in results.items():
        row, column = place[0] - top, place[1] - left
        alive = cells[row][column]
        count = sum(_look(game, faults, cells, row + down, column + right) for down, right in offsets)
        count += alive and counts_self
        if game.counts:
            agrees = result == count
        elif "skips-edges" in faults and (row in (0, board.rows - 1) or column in (0, board.columns - 1)):
            agrees = result in (False, alive)
        else:
            can_live = "updates-border" in faults or board.is_habitable(game, place)
            neighbors = count - (alive and should_count_self)  # A Rule counts only neighbors.
            agrees = result == (rule.lives(alive, neighbors) and can_live)
        if not agrees:
            return False
        if "in-place" in faults and not game.counts:
            cells[row][column] = bool(result)
    return True


def _look(game: Game, faults: set[str], cells: Grid, row: int, column: int) -> bool:
    """Whether the faulty game finds a live cell at a place, which may be off the board."""
    rows, columns = len(cells), len(cells[0])
    if "row-bleed" in faults:
        row, column = row + column // columns, column % columns
    if "wraps" in faults or game.edges == "wrap":
        return bool(cells[row % rows][column % columns])
    first = 1 if "no-first" in faults else 0
    if "negative-index" in faults:
        first = -1
    if "no-last" in faults:
        rows, columns = rows - 1, columns - 1
    return first <= row < rows and first <= column < columns and bool(cells[row][column])


def _other_rule(game: Game, plays: list[Played], example: Example) -> Iterator[Cause]:
    """Whether the answer decides from each cell's state and true count alone, but by another rule."""
    if game.counts or game.edges == "border" or example.cell is None:
        return
    decisions: dict[tuple[bool, int], int] = {}
    for board, results in plays:
        for place, result in results.items():
            if decisions.setdefault((board.alive(place), board.count(game, place)), result) != result:
                return
    ignores_count = len({(alive, result) for (alive, _), result in decisions.items()}) <= 2
    if ignores_count:
        return
    for error in (-1, 1):  # The rule may be right, and every count off by one.
        if all(game.rule.lives(alive, count + error) == result for (alive, count), result in decisions.items()):
            return
    board = plays[0][0]
    alive, count = board.alive(example.cell), board.count(game, example.cell)
    if not _may_miscount(example, example.cell, count):
        cells = f"every {'live' if alive else 'dead'} cell with {plural(count, 'live neighbor')}"
        yield Cause("wrong-rule", f"In your results, {cells} {OUTCOMES[alive, bool(decisions[alive, count])].does}.")


def _may_miscount(example: Example, cell: Place, count: int) -> bool:
    """Whether the code counts in a loop of its own, and was not seen to reach the true count for this cell."""
    recording = example.recording
    cell_pass = pass_for_cell(example)
    if cell_pass is None or not any(len(each.loops) > len(cell_pass.loops) for each in recording.passes):
        return False
    values = [step.returned[1] for step in recording.steps_of(cell_pass) if step.returned]
    values += [each for name, each in cell_pass.variables.items() if name not in cell_pass.loop.targets]
    return not any(type(each.copy) is int and each.copy == count for each in values)
