"""Find the pass of a loop, and the step, in which the wrong value was made."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from math import dist
from typing import Any

import numpy as np

from lifekit_classroom.checking.values import Place, first_difference, is_place, plain, same
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.headlines import first_wrong_line, line_at
from lifekit_classroom.feedback.syntax import function_lines, lookups_on
from lifekit_classroom.running.recording import Loop, LoopPass, Variables


def pass_for_cell(example: Example) -> LoopPass | None:
    """The pass for the cell that the report is about."""
    return cell_passes(example).get(example.cell) if example.cell else None


@lru_cache(maxsize=1)  # Several parts of one report ask.
def cell_passes(example: Example) -> dict[Place, LoopPass]:
    """The pass for each cell, if some loop goes over the board once, whatever its variables are called."""
    board, want, recording = example.board, example.table(example.want), example.recording
    if board and (board.cell or board.form == "array"):  # Loops in NumPy code go over slices, not cells.
        return {}
    if board and not example.stage:
        places = set(board.places)
        flat_columns = board.columns if board.form == "flat" else 0
    else:
        places = set(np.ndindex(np.shape(want))) if want else set()
        flat_columns = 0
    in_a_margin = {(row + 1, column + 1) for row, column in places}  # The same cells, in a padded copy.
    candidates: dict[tuple[Loop, tuple[str, ...]], dict[Any, LoopPass]] = {}  # By the loop, and the variables' names.
    for passes in by_loop(recording.passes):
        named = [_places_named(each.counters, flat_columns) for each in passes]
        targets = {name for loop in passes[0].loops for name in loop.targets}
        for names in named[0]:
            found: dict[Any, LoopPass] = {place.get(names): each for place, each in zip(named, passes)}
            if found.keys() == in_a_margin:
                found = {(row - 1, column - 1): each for (row, column), each in found.items()}
            # A loop over the rows alone also has a pair for each pass, but one of the two never changes.
            is_row_and_column = len(targets.intersection(names)) == 2 or _spread(filter(None, found)) == _spread(places)
            if len(found) == len(passes) and places.issuperset(found) and is_row_and_column:
                candidates[passes[0].loop, names] = found
    if not candidates:
        return {}
    # Other loops may copy the board, or make a blank one. The one that counts reads more than a row of three.
    (loop, names), best = max(candidates.items(), key=lambda each: (min(_most_reads(each[1]), 4), len(each[1])))
    if recording.reads and not _most_reads(best):
        return {}
    # On a square board, (row, column) and (column, row) both fit. The place that the code stores in decides.
    exchanged, stored = candidates.get((loop, names[::-1]), best), _indexes_stored(loop)
    if (names in stored) != (names[::-1] in stored):
        return best if names in stored else exchanged
    return best if _reads_nearby(best) >= _reads_nearby(exchanged) else {}


def _most_reads(passes: dict[Place, LoopPass]) -> int:
    return max(sum(len(read.places) for read in each.reads) for each in passes.values())


def _reads_nearby(passes: dict[Place, LoopPass]) -> int:
    """How many reads are in the 3 x 3 block around the cell that their pass is taken to be for."""
    reads = [(cell, place) for cell, each in passes.items() for read in each.reads for place in read.places]
    return sum(dist(cell, place) < 2 for cell, place in reads)


def _indexes_stored(loop: Loop) -> set[tuple[str, str]]:
    lookups = [each for line in function_lines(loop.line) for each in lookups_on(line)]
    return {(ast.unparse(row), ast.unparse(column)) for node, row, column in lookups if type(node.ctx) is ast.Store}


def _spread(places: Iterable[Any]) -> list[bool]:
    """Whether there is more than one row, and more than one column."""
    return [len(set(numbers)) > 1 for numbers in zip(*places)]


def _places_named(variables: Variables, columns: int) -> dict[Any, Place]:
    """The places that variables could stand for, by their names: two numbers, a pair, or an index in a flat list."""
    numbers = {name: int(each.copy) for name, each in variables.items() if type(each.copy) in (int, np.int64)}
    found: dict[Any, Place] = {(a, b): (numbers[a], numbers[b]) for a, b in permutations(numbers, 2)}
    found |= {(name,): each.copy for name, each in variables.items() if is_place(each.copy)}
    if columns:
        found |= {(name,): divmod(number, columns) for name, number in numbers.items()}
    return found


def by_loop(passes: list[LoopPass]) -> list[list[LoopPass]]:
    loops = defaultdict(list)
    for each in passes:
        loops[each.loop].append(each)
    return list(loops.values())


def wrong_step(example: Example) -> int | None:
    """The step at which the wrong thing is made, where that can be told."""
    steps, test = example.recording.steps, example.test
    if test.run.trouble or not steps:
        return None
    if example.task.prints:
        return _printing_step(example)
    if test.is_right and test.changed == 0:
        return changing_step(example)
    cell_pass = pass_for_cell(example)
    return min(cell_pass.steps.stop, len(steps)) - 1 if cell_pass else _settling_step(example)


def changing_step(example: Example) -> int | None:
    """The step that changes the first argument."""
    if example.test.changed != 0:
        return None
    given, steps = plain(example.test.args[0]), example.recording.steps
    return next((n for n, step in enumerate(steps) if not same(plain(step.argument), given)), None)


def _printing_step(example: Example) -> int | None:
    """The step that prints the first wrong character or, in the first line, adds it to a text to be printed later."""
    index = first_wrong_line(example.got, example.want)
    if index == 0 and example.task.describe(example.test):  # The words of a game are its author's own.
        return None
    printed = example.test.run.output.getvalue().split("\n")
    line = line_at(printed, index)
    column = first_difference(line, line_at(example.want, index))
    position = sum(len(earlier) + 1 for earlier in printed[:index]) + column
    for number, step in enumerate(example.recording.steps):
        if step.printed > position:
            return number
        if index == 0 and column < len(line):
            texts = [each.copy for each in step.variables.values() if isinstance(each.copy, str)]
            if any(len(text) > 1 and text.endswith(line[: column + 1]) for text in texts):
                return number
    return None


def _settling_step(example: Example) -> int | None:
    """For a list, the step from which its first wrong item stays as it is."""
    got, want, returned = example.got, example.want, example.recording.steps[-1].returned
    if not (returned and isinstance(got, list) and isinstance(want, list)):
        return None
    index = first_difference(got, want)
    found = None
    for number, step in enumerate(example.recording.steps):
        for value in step.variables.values():
            if value.object is returned[1].object:
                is_final = index < len(got) and plain(value.copy[index : index + 1]) == [got[index]]
                if not is_final:
                    found = None
                elif found is None:
                    found = number
    return found
