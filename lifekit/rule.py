"""A rule says which neighbor counts give birth and which let a cell survive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lifekit.validation import brief, unknown, whole

BOUND_NAMES = ("birth_low", "birth_high", "live_low", "live_high")  # A rule as the `Life` class takes it.
BOUND_RANGE = (1, 9)
RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Life without Death": "B3/S012345678",
    "Replicator": "B1357/S1357",
    "2x2": "B36/S125",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Anneal": "B4678/S35678",
    "Coral": "B3/S45678",
}
_BY_NAME = {name.lower().replace(" ", ""): text for name, text in RULES.items()} | {"conway": "B3/S23"}

_SPELLINGS = (
    r"b(?P<birth>\d*)(/?s|/?$)(?P<survival>\d*)",
    r"s(?P<survival>\d*)/?b(?P<birth>\d*)",
    r"(?P<survival>\d*)/(?P<birth>\d*)",
)
_UNSUPPORTED = {
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+|.*(history|super)": "has more than two states; only two-state rules work",
    r"[bs\d/]+[hv]": "has a hexagonal or von Neumann neighborhood; only the eight neighbors work",
    r"r\d+,c\d+.*": "has a larger neighborhood; only the eight neighbors work",
    r"b[-\dcekainyqjrtwz]*/?s[-\dcekainyqjrtwz]*[hv]?|map.{20,}|w\d+": (
        "is not a plain birth/survival rule: it depends on where the neighbors are"
    ),
}


@dataclass(frozen=True, init=False)
class Rule:
    """A two-state rule. Both sets count the eight neighbors, without the cell itself."""

    birth: frozenset[int]
    survival: frozenset[int]

    def __init__(self, birth: Iterable[int], survival: Iterable[int]) -> None:
        for name, counts in (("birth", birth), ("survival", survival)):
            object.__setattr__(self, name, frozenset(whole(f"a {name} count", n, 0, 8) for n in counts))

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read "B3/S23", the older "23/3" with survival first, or a name such as "HighLife"."""
        if not isinstance(text, str) or len(text) > 200:
            raise ValueError(f'a rule is short text such as "B3/S23", not {brief(text)}')
        plain = "".join(text.lower().split())
        plain = _BY_NAME.get(plain.replace("and", "&"), plain).lower()
        for spelling in _SPELLINGS:
            if match := re.fullmatch(spelling, plain):
                if "9" in plain:
                    raise ValueError(f"the rule {text!r} counts 9 neighbors, but a cell has only 8")
                return cls(map(int, match["birth"]), map(int, match["survival"]))
        for spelling, reason in _UNSUPPORTED.items():
            if re.fullmatch(spelling, plain):
                raise ValueError(f"the rule {text!r} {reason}")
        raise unknown("two-state birth/survival rule", text, ["B3/S23", *RULES])

    @classmethod
    def from_ranges(cls, birth_low: int, birth_high: int, live_low: int, live_high: int) -> "Rule":
        """The rule for four bounds, which count all nine cells. High below low is an empty range."""
        for name, bound in zip(BOUND_NAMES, (birth_low, birth_high, live_low, live_high)):
            whole(name, bound, *BOUND_RANGE)
        birth, live = range(birth_low, birth_high + 1), range(live_low, live_high + 1)
        # A dead cell's count never reaches 9, and a live cell's count includes itself.
        return cls((n for n in birth if n < 9), (n - 1 for n in live))

    def lives(self, alive: bool, neighbors: int) -> bool:
        """Whether a cell with this many live neighbors is alive in the next generation."""
        return neighbors in (self.survival if alive else self.birth)

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


CONWAY = Rule.parse("B3/S23")
