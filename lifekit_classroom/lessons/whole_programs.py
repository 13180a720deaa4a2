"""Exercises whose answer is a whole program, which is judged by the boards that it prints for what is typed."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Any

from lifekit import flat, grid
from lifekit.board import Board, parse
from lifekit.life import Life
from lifekit.programs.game import game
from lifekit.programs.play import play
from lifekit.programs.ranges import ranges
from lifekit.rule import CONWAY, Rule
from lifekit.validation import brief
from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.reports import FAILED, Report
from lifekit_classroom.checking.runs import TestRun
from lifekit_classroom.checking.tasks import Style, Task, globals_of
from lifekit_classroom.checking.values import Grid, TypedLines, printed_lines
from lifekit_classroom.lessons.inputs import ringed, soup
from lifekit_classroom.lessons.printed_boards import Expected, Finding, Planned, excerpt
from lifekit_classroom.running import as_a_program, run
from lifekit_classroom.running.budget import Halt
from lifekit_classroom.running.keyboard import until_exit
from lifekit_classroom.running.program_files import Script

STARS = Style("*", ".", " ", blank_line=True)
LETTERS = Style("X", "O", "", blank_line=False)
HASHES = Style("#", "-", " ", blank_line=True)


@dataclass(frozen=True, kw_only=True)
class Program(Task):
    """Write a program that prints the expected boards, each with a blank line after it, and nothing else."""

    expected: Callable[[Sequence[str]], Expected]  # From the lines that are typed.
    title: str = "main"  # What the student calls it.

    def call(self, answer: Any) -> Callable[..., Any]:
        return partial(as_a_program, answer)

    def describe(self, test: TestRun) -> Report | None:
        if test.is_right:
            return None
        if isinstance(test.run.error, SystemExit):
            finding = Finding(f"With this input, your program exits with {brief(test.run.error.code)}.")
        elif test.run.trouble and not self._has_asked_too_much(test):
            finding = Finding(f"With this input, your program {test.run.trouble}.")
        elif not test.run.trouble and not any(test.got):
            finding = Finding("With this input, your program prints nothing.")
        else:
            finding = self._find_fault(test, self.expected(test.args[0]))
        listings = (excerpt("input", test.args[0]), *finding.listings)
        return Report(self.name, FAILED, finding.summary, diagrams=finding.diagrams, listings=listings)

    def _has_asked_too_much(self, test: TestRun) -> bool:
        """Whether the run went wrong only after a question that our input has no answer to."""
        return False

    def _find_fault(self, test: TestRun, expected: Expected) -> Finding:
        style, rows = expected.style, [_cells_of(line, expected.style) for line in test.got]
        for number, (line, row) in enumerate(zip(test.got, rows), 1):
            if set(row) - {style.live, style.dead}:
                summary = (
                    f"Line {number} of your output is not a row of a board. The program should print only boards, "
                    f"with {style.live} for live and {style.dead} for dead."
                )
                return Finding(summary, (), (excerpt("the start", expected.lines(0)), excerpt("your line", [line])))
        if "".join(rows) != "".join(row for board in expected.boards for row in board):
            return expected.compare(expected.boards_in(rows))
        return _spacing_fault(test.got, test.want)


def _cells_of(line: str, style: Style) -> str:
    return "".join(character for character in line if character not in f" \t{style.between}")


def _spacing_fault(got: list[str], want: list[str]) -> Finding:
    """For an output in which every cell is right."""
    at, (yours, right) = next((n, pair) for n, pair in enumerate(zip_longest(got, want)) if pair[0] != pair[1])
    if yours and right:
        summary = f"The cells are right, but line {at + 1} of your output is not laid out as it should be."
        shown = (excerpt("expected", [right.replace(" ", "␣")]), excerpt("yours", [yours.replace(" ", "␣")]))
        return Finding(f"{summary} Each ␣ stands for a space.", (), shown)
    if yours == "":
        summary = f"The cells are right, but line {at + 1} of your output is an extra blank line."
    else:
        summary = "The cells are right, but a blank line is missing."
    shown = (excerpt("expected", want[: at + 2]), excerpt("yours", got[: at + 2]))
    return Finding(f"{summary} One blank line should follow each board, the last one too.", (), shown)


@dataclass(frozen=True, kw_only=True)
class Dialogue(Program):
    """Write the game. Only its boards are read, since its prompts and headings are in its author's own words."""

    def call(self, answer: Any) -> Callable[..., Any]:
        """Unlike `as_a_program`, this prints no prompts, and a question that has no answer halts the game at once."""
        return partial(until_exit, answer)

    def test(self, answer: Any, reference: TestRun, **options: Any) -> TestRun:
        """An output that has all the right boards counts as the wanted one, whatever else it holds."""
        typed, expected = reference.args[0], self.expected(reference.args[0])
        enters = [""] * (len(expected.plan) + 1)  # For a game that pauses after each board.
        test = super().test(answer, replace(reference, args=(TypedLines([*typed, *enters]),)), **options)
        test.args = reference.args
        if _has_all_boards(test, expected):
            test.want = test.got
            if self._has_asked_too_much(test):
                # The game is over. How it takes our answer to "Again?" is no part of the task.
                test.run.error = None
                test.run.budget.halt = None if test.run.halt is Halt.ASKS else test.run.halt
        return test

    def _has_asked_too_much(self, test: TestRun) -> bool:
        # An empty answer can cause these errors. Any other is the game's own.
        is_ours = test.run.error is None or isinstance(test.run.error, ValueError | LookupError | SystemExit)
        return bool(_further_questions(test)) and is_ours and not test.run.endless

    def _find_fault(self, test: TestRun, expected: Expected) -> Finding:
        style, yours = expected.style, excerpt("your output", test.got)
        boards, questions = expected.boards_in(_rows_in(test.got, style)), _further_questions(test)
        asks = f"After the last line of this input, it asks {questions[0].strip()[:80]!r}." if questions else ""
        if len(boards) > len(expected.plan) and boards[-1] == boards[-2]:
            boards.pop()  # It is shown as an iteration, and again as the final board.
        if boards and boards != expected.boards:
            finding = expected.compare(boards)
            return finding._replace(summary=f"{finding.summary} {asks}") if test.run.trouble else finding
        if test.run.trouble:
            needs = "It needs only the rows, the columns, each row, and the iterations, which may be 0."
            return Finding(f"{asks} {needs}", (), (yours,))
        between = f"{style.between!r}" if style.between else "nothing"
        summary = (
            f"No board is found in your output. A row should have {style.live} for live and {style.dead} for dead, "
            f"with {between} between its cells, and should end its line."
        )
        return Finding(summary, (), (excerpt("the start", expected.lines(0)), yours))


def _rows_in(lines: list[str], style: Style) -> list[str]:
    """The cells that end each line, since a row may follow a prompt. No game's input has a board of one column."""
    cell, between = f"[{re.escape(style.live + style.dead)}]", re.escape(style.between)
    pattern = re.compile(rf"(?<!\w){cell}(?:{between}{cell})+(?:{re.escape(style.between.rstrip())})?$")
    return [_cells_of(row[0], style) if (row := pattern.search(line)) else "" for line in lines]


def _further_questions(test: TestRun) -> list[str]:
    return test.run.keyboard.prompts[len(test.args[0]) :]


def _has_all_boards(test: TestRun, expected: Expected) -> bool:
    """The last board may be shown twice: as an iteration, and as the final board."""
    shown = [row for row in _rows_in(test.got, expected.style) if row]
    once = [row for board in expected.boards for row in board]
    # A game that refuses 0 iterations has shown the start, which is the only board, and then asks again.
    refuses_zero = len(expected.plan) == 1 and test.run.trouble and _further_questions(test)
    return shown == once + expected.boards[-1] or (shown == once and not refuses_zero)


def _shows_the_start_first(typed: TypedLines, style: Style, main: Any) -> list[Cause]:
    """Leave out the number of iterations, and see whether a board has been printed when the game asks for it."""
    whole, cut = (run(until_exit, main, typed=lines) for lines in (typed, typed[:-1]))
    in_the_end, so_far = (any(_rows_in(printed_lines(done.output.getvalue()), style)) for done in (whole, cut))
    if cut.halt is Halt.ASKS and in_the_end and not so_far:
        seen = "Your game asks for the iterations before it shows any board. It should show the start first."
        return [Cause(None, seen)]
    return []


_ARRAYS_FUNCTIONS = {
    "print_life": grid.print_life,
    "play_life": grid.play_life,
    "print_life_flat": flat.print_life,
    "play_life_flat": flat.play_life,
}


def _plays_both_ways(typed: TypedLines, main: Any) -> list[Cause]:
    """The two parts print the same, so the output cannot show that each has its own kind of list."""
    names = dict(main.names) if isinstance(main, Script) else globals_of(main)
    done = run(as_a_program, partial(exec, main.code, names) if isinstance(main, Script) else main, typed=typed)
    # The kit's flat functions are named print_life and play_life too, so those are told apart by their code.
    kit_names = {function.__code__: name for name, function in _ARRAYS_FUNCTIONS.items()}
    called = {kit_names.get(code, code.co_name) for code in done.budget.called}
    for name in _ARRAYS_FUNCTIONS.keys() & names.keys():
        function = inspect.unwrap(names[name])  # It may have been defined under another name: print_life = show.
        if not inspect.isfunction(function) or function.__code__ in done.budget.called:
            called.add(name)
    unused = [name for name in _ARRAYS_FUNCTIONS if name not in called]
    if done.trouble or not unused or not done.output.getvalue():
        return []
    return [Cause(None, f"Each part has its own kind of list, but your program never calls {' or '.join(unused)}.")]


def fit_to_edges(boards: Sequence[Grid], edges: str) -> list[Grid]:
    """Boards that are fair inputs under these edges."""
    if edges == "wrap":  # On a thinner torus, it is a matter of taste whether one cell is two neighbors.
        return [board for board in boards if min(len(board), len(board[0])) >= 3]
    return [ringed(board) if edges == "border" else board for board in boards]


# Its first seven generations all differ, so a report can tell which of them was printed.
_RESTLESS = parse("* . . *\n. . * *\n* . . *").tolist()
_BLINKER = [[False, True, False]] * 3


def _typed(*lines: object) -> TypedLines:
    return TypedLines(map(str, lines))


def _plan(last: int, part: str = "") -> list[Planned]:
    return [Planned(f"generation {n}{part}" if n else f"the start{part}", n) for n in range(last + 1)]


def _program(
    kind: type[Program], inputs: list[TypedLines], expected: Callable[[Sequence[str]], Expected], **fields: Any
) -> Program:
    """An exercise whose reference prints just the expected boards."""

    def main() -> None:
        output = expected(sys.stdin.read().splitlines())
        for board in output.plan:
            print(*output.lines(board.generation), "", sep="\n")

    return kind(reference=main, inputs=[(typed,) for typed in inputs], prints=True, expected=expected, **fields)


def arrays_program(
    name: str,
    hints: Sequence[str] = (),
    part_2: bool = True,
    style: Style = STARS,
    rule: Rule = CONWAY,
    edges: str = "dead",
) -> Program:
    """A board comes in. The start and three generations go out, once for each part."""
    plan = _plan(3, " of part 1") + _plan(3, " of part 2") if part_2 else _plan(3)
    boards = [_RESTLESS, _BLINKER, soup(4, 7, 0.5), soup(6, 3, 0.5), [[True]], soup(1, 5, 0.7)]
    boards += [soup(2, 2, 0), soup(11, 4), soup(3, 12)]
    inputs = [_typed(len(each), len(each[0]), *str(Board(each)).splitlines()) for each in fit_to_edges(boards, edges)]

    def expected(typed: Sequence[str]) -> Expected:
        return Expected(parse("\n".join(typed)).replace(rule=rule, edges=edges), plan, style)

    audit = partial(_plays_both_ways, inputs[0]) if part_2 else None
    return _program(Program, inputs, expected, name=name, hints=hints, off_limits=[play], audit=audit)


def game_program(
    name: str, hints: Sequence[str] = (), style: Style = LETTERS, rule: Rule = CONWAY, edges: str = "dead"
) -> Program:
    """A size, the cells and a number of iterations come in. The start and each later board go out."""
    games = [(_RESTLESS, 2), (_RESTLESS, 1), (_RESTLESS, 0), (soup(4, 7, 0.5), 3), (soup(6, 3, 0.5), 2)]
    games += [(soup(10, 2, 0.5), 1), ([[True] * 11], 2), (_BLINKER, 11)]
    inputs = [
        _typed(len(board), len(board[0]), *(" ".join(str(int(cell)) for cell in row) for row in board), iterations)
        for start, iterations in games
        for board in fit_to_edges([start], edges)
    ]

    def expected(typed: Sequence[str]) -> Expected:
        cells = [[digit == "1" for digit in row.split()] for row in typed[2:-1]]
        return Expected(Board(cells, rule, edges), _plan(int(typed[-1])), style)

    audit = partial(_shows_the_start_first, inputs[0], style)
    title = "game" if name == "game" else "main"  # Lesson 5 gives it that name, and the starter file does not.
    return _program(Dialogue, inputs, expected, name=name, hints=hints, off_limits=[game], audit=audit, title=title)


def life_program(name: str, hints: Sequence[str] = (), style: Style = HASHES, edges: str = "border") -> Program:
    """Seven numbers come in. The start and five updates go out."""
    # The seeds are small, so that a program that takes one for a size still ends and shows its board.
    inputs = [
        _typed("5 6", 7, "2 3", "3 5"),
        _typed("7 6", 12, "3 3", "3 4"),
        _typed("6 8", 7, "4 6", "3 5"),
        _typed("5 12", -41, "1 2", "4 7"),
        _typed("11 5", 64, "6 2", "2 9"),
        _typed("1 1", 0, "1 9", "1 9"),
    ]

    def expected(typed: Sequence[str]) -> Expected:
        rows, columns, seed, *bounds = map(int, " ".join(typed).split())
        return Expected(Life(seed, rows, columns, *bounds).board.replace(edges=edges), _plan(5), style)

    return _program(Program, inputs, expected, name=name, hints=hints, off_limits=[ranges])


def declare(program: Task) -> None:
    """Make a program an exercise of a lesson."""
    EXERCISES[program.name] = program
