"""Find the parts of a lesson that are marked as not for students, and put stubs in their place.

The markers are nbgrader's: the lines BEGIN SOLUTION and END SOLUTION, and likewise HIDDEN TESTS and MARK SCHEME.
"""

import re
from itertools import product
from typing import Any

from lifekit_classroom.running.source import bound_names

UNANSWERED = "*Write your answer here.*"
_KINDS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_GAP = r"(?:[^\S\n]|[_-])*"  # What people type between a marker's words.

MARKER = re.compile(f"(BEGIN|END) ({'|'.join(_KINDS)})")
# Its groups are the indentation, the kind and the lines between the markers.
REGION = re.compile(rf"^([ \t]*)[^\n]*BEGIN ({'|'.join(_KINDS)})[^\n]*\n(.*?)^[^\n]*END \2[^\n]*", re.M | re.S)
MARK_SCHEME = re.compile(r"^[^\n]*BEGIN MARK SCHEME.*?END MARK SCHEME[^\n]*\n?", re.M | re.S)
_HIDDEN_TESTS = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?", re.M | re.S)


def standard(text: str) -> str:
    """The text with each marker spelled as nbgrader spells it, whatever its letter case and spacing were."""
    for end, kind in product(("BEGIN", "END"), _KINDS):
        marker = f"{end} {kind}"
        words = _GAP.join(marker.removesuffix("S").split()) + r"S?\b"  # Singular or plural.
        text = re.sub(rf"\b{words}", marker, text)
        # Small letters count only in a comment or on a line of their own: prose may speak of a "front-end solution".
        text = re.sub(rf"(?i)((?:#|<!--|===)[^\S\n]*){words}", rf"\1{marker}", text)
        text = re.sub(rf"(?im)^([^\w\n]*){words}(?=[^\w\n]*$)", rf"\1{marker}", text)
    return text


def standardize(cell: Any) -> None:
    """Respell a cell's markers, and its tags `instructor` and `given`."""
    cell.source = standard(cell.source)
    tags = cell.metadata.get("tags", [])
    for tag in ("instructor", "given"):
        if tag not in tags and tag in re.findall("[a-z]+", str(tags).lower()):
            cell.metadata["tags"] = tags = [*tags, tag]
    if "given" in tags and "BEGIN SOLUTION" not in cell.source and cell.metadata.get("nbgrader"):
        cell.metadata["nbgrader"]["solution"] = False  # It may have been copied from an exercise.


def without_answers(source: str, is_code: bool, where: str) -> str:
    """The source with a stub for each solution, and nothing for the other regions."""

    def replacement(region: re.Match[str]) -> str:
        indent, kind, body = region.groups()
        if f"BEGIN {kind}" in body:  # An END is missing. The markers are left, for the error below.
            return region[0]
        if not is_code:
            return UNANSWERED
        if indent:
            return f"{indent}# YOUR CODE HERE\n{indent}raise NotImplementedError()"
        # Outside a function, raising would stop Run All.
        return "\n".join(f"{name} = ..." for name in bound_names(body)) or "# YOUR CODE HERE"

    source = REGION.sub(replacement, _HIDDEN_TESTS.sub("", MARK_SCHEME.sub("", source)))
    if marker := MARKER.search(source):
        raise ValueError(f"{where}: {marker[0]} has no partner; each BEGIN line needs one END line after it")
    return source
