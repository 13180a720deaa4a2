"""One call of an answer on a copy of its input."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lifekit_classroom.checking.values import Args, TypedLines, copy_of, is_table, plain, printed_lines, same, yielded
from lifekit_classroom.running import Run, run


@dataclass
class TestRun:
    """`got` is the plain value, or the printed lines where printing is the task. `want` is the reference's."""

    args: Args
    run: Run
    copies: Args  # What the answer was handed, as it is now.
    got: Any = None
    want: Any = None
    must_be_new: bool = False  # The result may share no list with the first argument.

    @classmethod
    def of(cls, function: Callable[..., Any], args: Args, prints: bool = False, **options: Any) -> "TestRun":
        """`options` are those of `run`."""
        typed = args[-1] if args and isinstance(args[-1], TypedLines) else None
        copies = tuple(map(copy_of, args if typed is None else args[:-1]))
        result = run(lambda *given: yielded(function(*given)), *copies, typed=typed or (), **options)
        got = printed_lines(result.output.getvalue()) if prints else plain(result.value)
        return cls(args, result, copies, got)

    @property
    def typed(self) -> TypedLines | None:
        return self.args[-1] if len(self.args) > len(self.copies) else None

    @property
    def is_right(self) -> bool:
        """Whether the result is right, however it was reached."""
        return not self.run.trouble and same(self.got, self.want)

    @cached_property
    def changed(self) -> int | None:
        """The position of the first argument that the call altered."""
        for position, (now, before) in enumerate(zip(self.copies, self.args)):
            if now is not before and _differs(now, before):
                return position
        return None

    @property
    def shares_rows(self) -> bool:
        result = self.run.value if isinstance(self.run.value, list | tuple) else []
        rows = [id(row) for row in result if isinstance(row, list)]
        return len(set(rows)) < len(rows) and is_table(self.want)

    @property
    def keeps_argument(self) -> bool:
        """Whether a result that must be new is the first argument, or holds one of its rows."""
        return self.must_be_new and bool(lists_in(self.run.value) & lists_in(self.copies[0]))

    @property
    def hides_prompt(self) -> bool:
        """Whether an exercise that is handed a prompt asks without showing it."""
        prompts = self.run.keyboard.prompts
        if not (self.typed and prompts and self.copies and isinstance(self.args[0], str)):
            return False
        return self.args[0].strip() not in prompts[0] + self.run.output.getvalue()

    @property
    def passed(self) -> bool:
        return (
            self.is_right
            and self.changed is None
            and not (self.shares_rows or self.keeps_argument or self.hides_prompt)
        )


def lists_in(value: Any) -> set[int]:
    """The ids of a list and of its rows."""
    if type(value) is not list:
        return set()
    return {id(each) for each in [value, *value] if type(each) is list}


def _differs(now: Any, before: Any) -> bool:
    if type(before) is list:
        with suppress(ValueError, RecursionError):  # It holds an array, or holds itself.
            return bool(now != before)
    return bool(plain(now) != plain(before))
