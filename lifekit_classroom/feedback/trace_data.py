"""One recorded call as plain data, with a moment for each line that ran, for `trace` to paint."""

from typing import Any

from lifekit.validation import brief
from lifekit_classroom.checking.boards import as_grid
from lifekit_classroom.checking.values import Place, is_places, is_table, plain
from lifekit_classroom.feedback.errors import describe_error
from lifekit_classroom.feedback.examples import Example
from lifekit_classroom.feedback.headlines import first_wrong_line, headline
from lifekit_classroom.feedback.loops import cell_passes, wrong_step
from lifekit_classroom.messages import at
from lifekit_classroom.running.authors import Line
from lifekit_classroom.running.recording import Step, Value

_MOST_PRINTED = 5_000  # Characters.
_LARGEST_IN_FULL = 10**20  # A smaller number is written with all its digits.


class TraceData:
    """`has_reference` says whether the example's `want` comes from an exercise's reference."""

    def __init__(self, example: Example, name: str, has_reference: bool) -> None:
        self.example, self.name, self.has_reference = example, name, has_reference
        self.recording, self.test = example.record(reads=not example.stage)
        example.recording = self.recording  # Even if the copy did not do just what the answer did.
        self.board = None if example.stage else example.board
        self.given = self.recording.arguments[0] if self.board else None
        self.result = self.test.run.value if isinstance(self.test.run.value, list | set) else None
        self.passes = cell_passes(example)
        self.things: dict[str, tuple[int, dict[str, Any]]] = {}  # Each value is sent once, and then known by number.

    def as_data(self) -> dict[str, Any]:
        code = self._code()
        moments = self._moments({line: row for row, line in enumerate(code)})
        stops = []  # The first moment, and the last of each cell's pass.
        if self.board and self.passes:
            stops = sorted({0} | {min(each.steps.stop, len(moments)) - 1 for each in self.passes.values()})
        return {
            "code": [[line.number, line.indented] for line in code],
            "things": [thing for _, thing in self.things.values()],
            "moments": moments,
            "cellStops": stops,
            "wrong": self._mark_the_fault(moments) if moments else None,
            "origin": self.board.origin if self.board else (0, 0),
            "size": (self.board.rows, self.board.columns) if self.board else None,
            "flat": bool(self.board and self.board.form == "flat"),
            "printed": self.test.run.output.getvalue()[:_MOST_PRINTED],
        }

    def _code(self) -> list[Line]:
        """The answer and those of its helpers that ran, with the answer's cell first."""
        assert self.example.source
        ran, lines = {step.line for step in self.recording.steps}, []
        for part in self.example.source.parts[::-1]:
            numbers = range(part.tree.body[0].lineno, (part.tree.body[-1].end_lineno or 0) + 1)
            own = [Line(part.file, number) for number in numbers]
            if ran.intersection(own):
                lines += own
        files = [line.file for line in lines]
        return sorted({*lines, *ran}, key=lambda line: ([*files, line.file].index(line.file), line))

    def _moments(self, rows: dict[Line, int]) -> list[dict[str, Any]]:
        cells = {number: cell for cell, each in self.passes.items() for number in each.steps}
        waiting, moments = self.recording.reads[::-1], []
        reads: dict[Place, bool] = {}  # What has been read for the present cell, and whether by an index below 0.
        cell, made = None, None
        for number, step in enumerate(self.recording.steps):
            now = (self.board.cell or cells.get(number)) if self.board else None
            if now != cell:
                cell, reads = now, {}
            note = ""
            while waiting and waiting[-1].step <= number:
                read = waiting.pop()
                reads |= {place: read.negative for place in read.places if place != cell}
                if read.negative and len(read.places) == 1:
                    note = f"An index below 0 counts from the end, and lands on {at(read.places[0])}."
            made = self._result_so_far(step) or made
            moments.append(
                {
                    "row": rows[step.line],
                    "variables": [(name, self._number(self._shown(each))) for name, each in step.variables.items()],
                    "cell": cell,
                    "reads": [[*place, negative] for place, negative in reads.items()],
                    "given": self._number(self._as_board(step.argument)) if self.board else None,
                    "made": self._number(made) if made else None,
                    "printed": step.printed,
                    "note": f"{note} {_returning(step)}".strip(),
                }
            )
        return moments

    def _mark_the_fault(self, moments: list[dict[str, Any]]) -> dict[str, Any] | None:
        """Add a note where the wrong thing is made, and give the button that goes there."""
        example, run = self.example, self.example.test.run
        if self.test.run.endless:
            moments[-1]["note"] = f"The call goes on; only its first {len(moments):,} lines are shown."
        elif trouble := run.trouble or self.test.run.trouble:
            moments[-1]["note"] = f"Here your code {trouble}. {describe_error(example)}".strip()
        if not run.trouble and (not self.has_reference or example.test.passed):
            return None
        number = wrong_step(example)
        moment = moments[-1 if number is None else number]
        if example.task.prints and not run.trouble and not example.task.describe(example.test):
            line = first_wrong_line(example.got, example.want)
            should = "should not be there"
            if line < len(example.want) - 1:
                should = f"should be {example.want[line]!r}" if example.want[line] else "should be blank"
            moment["note"] = f"Line {line + 1} of the output {should}."
        elif not run.trouble:
            moment["note"] = headline(example, self.name).summary
        if example.wrong_cells and self.board:
            moment["wrong"] = example.cell
        label = "First wrong cell" if "wrong" in moment else "Where it goes wrong"
        return {"moment": len(moments) - 1 if number is None else number, "label": label}

    def _result_so_far(self, step: Step) -> dict[str, Any] | None:
        """The list that will be returned, with the row that is still being filled."""
        held = {id(each.object): each.copy for each in step.variables.values()}
        if step.returned:
            held[id(step.returned[1].object)] = step.returned[1].copy
        if self.result is None or self.result is self.given or id(self.result) not in held:
            return None
        state = held[id(self.result)]
        if isinstance(self.result, list) and len(state) < len(self.result):
            coming = self.result[len(state)]
            if isinstance(coming, list) and id(coming) in held:
                state = [*state, held[id(coming)]]
        return self._as_board(state)

    def _as_board(self, state: Any) -> dict[str, Any]:
        board = self.board
        if board and is_places(state):
            state = as_grid(state, board.origin, board.rows, board.columns)
        elif board and board.form == "flat" and is_table([state]):
            state = [state[n : n + board.columns] for n in range(0, len(state), board.columns)]
        return _drawn(state)

    def _shown(self, value: Value) -> dict[str, Any]:
        if value.object is not None and (value.object is self.given or value.object is self.result):
            return {"text": "the given board" if value.object is self.given else "the result"}
        return _drawn(value.copy)

    def _number(self, thing: dict[str, Any]) -> int:
        """Counted from 1."""
        return self.things.setdefault(repr(thing), (len(self.things) + 1, thing))[0]


def _drawn(state: Any) -> dict[str, Any]:
    """Lists of cells or of counts are drawn as boards, and all else is written out."""
    if isinstance(state, list) and state:
        rows = state if isinstance(state[0], list) else [state]
        if all(isinstance(row, list) for row in rows):
            cells = [cell for row in rows for cell in row]
            if all(type(cell) is bool for cell in cells):
                return {"rows": rows}
            if rows is state and all(isinstance(cell, int | float) for cell in cells):
                is_board = all(cell in (0, 1) for cell in cells)
                return {"rows": [[bool(cell) if is_board else f"{cell:g}" for cell in row] for row in rows]}
    return {
        "text": repr(state) if type(state) in (bool, int) and abs(state) < _LARGEST_IN_FULL else brief(plain(state))
    }


def _returning(step: Step) -> str:
    if step.returned is None:
        return ""
    name, value = step.returned
    if value.object is None or not name.isidentifier():  # A comprehension returns too, under a name such as <listcomp>.
        return ""
    return f"{name} returns." if isinstance(value.copy, list | set) else f"{name} returns {brief(plain(value.copy))}."
