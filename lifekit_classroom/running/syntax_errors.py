"""Cut the syntax errors out of a file, so that its other functions can still be run."""

import re

from lifekit_classroom.running.source import compile_quietly

_MOST_ERRORS = 20  # With more, it is hardly a Python file.
_HEADER = re.compile(r"([ \t]*)(def|class)\s+([^\W\d]\w*)")


def error_in(lines: list[str], filename: str = "") -> SyntaxError | None:
    """Why Python would refuse these lines, if it would."""
    try:
        compile_quietly("".join(lines), filename)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this is not the text of a Python program")
    return None


def without_errors(lines: list[str]) -> list[str]:
    """The same lines, but a function with a syntax error only raises it, and any other statement with one is blanked.

    Every line keeps its number. There is no syntax tree to go by, so functions are found by their indentation.
    """
    lines = list(lines)
    for _ in range(_MOST_ERRORS):
        if (error := error_in(lines)) is None:
            return lines
        if not error.lineno:
            break
        index = min(error.lineno, len(lines)) - 1
        if _HEADER.match(lines[index]) and "unindent" in error.msg:  # Line it up with the function above.
            above = [header[1] for header in map(_HEADER.match, lines[:index]) if header]
            lines[index] = "".join(above[-1:]) + lines[index].lstrip()
            block = _block_from(lines, index)
        else:
            block = _block_at_fault(lines, index)
        header = _HEADER.match(lines[block.start])
        lines[block.start : block.stop] = ["\n"] * len(block)
        if header:
            details = (error.msg, (None, error.lineno, error.offset, None))
            lines[block.start] = f"{header[1]}def {header[3]}(*args, **options): raise SyntaxError{details}\n"
    return []


def _block_at_fault(lines: list[str], index: int) -> range:
    """The lines of the function, or else of the top-level statement, that holds the error reported at this index.

    An unclosed quote is reported far below its own function, so each function above is tried alone.
    """
    for start in range(index, -1, -1):
        header = _HEADER.match(lines[start])
        if header and header[2] == "def":
            block = _block_from(lines, start)
            wrapper = ["if True:\n"] if header[1] else []  # Lets a method be indented.
            if error_in(wrapper + lines[block.start : block.stop]):
                return block
    return _block_from(lines, next((start for start in range(index, 0, -1) if _indent(lines[start]) == 0), 0))


def _block_from(lines: list[str], start: int) -> range:
    """A line, and those that are indented under it."""
    depth = _indent(lines[start]) or 0
    for end in range(start + 1, len(lines)):
        if (indent := _indent(lines[end])) is not None and indent <= depth:
            return range(start, end)
    return range(start, len(lines))


def _indent(line: str) -> int | None:
    """None for a line that cannot begin a statement."""
    code = line.lstrip()
    return len(line.expandtabs()) - len(line.expandtabs().lstrip()) if code and code[0] not in "#)]}" else None
