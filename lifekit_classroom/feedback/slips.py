"""The slips that beginners make, as tables: what was written, and what may have been meant."""

import ast
import re
from collections.abc import Iterator
from typing import Any

# The kinds of value that an expression may have.
NUMBER, TRUTH, TEXT, LIST, BOARD, OTHER = KINDS = "number", "truth", "text", "list", "board", "other"

# Within each group, one is often written for another.
OPERATORS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Eq, ast.Is, ast.In),
    (ast.NotEq, ast.IsNot, ast.NotIn),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Div, ast.FloorDiv, ast.Mod),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.Pow, ast.BitXor),
    (ast.And, ast.Or),
]
FUNCTIONS = [
    ("append", "extend", "add", "update"),
    ("min", "max"),
    ("split", "splitlines"),
    ("lower", "upper"),
    ("len", "sum"),
    ("int", "str", "float", "bool"),
    ("list", "set", "tuple"),
    ("read", "readline"),
]
# What may have been left out around a value of each kind. The first two are the commonest.
WRAPPINGS = {
    NUMBER: ["A + 1", "A - 1", "str(A)", "range(A)", "max(A, 0)", "-A", "A + 2"],
    TRUTH: ["not A"],
    TEXT: ["int(A)", "A.strip()", "A.lower()", "A.split()", "A.splitlines()", "A == '*'", "A.strip().lower()"],
    LIST: ["A[:]", "len(A)", "range(len(A))", "A[::-1]", "A[2:]", "set(A)", "' '.join(A)", "list(map(int, A))"],
    BOARD: ["[row[:] for row in A]", "len(A)", "range(len(A))", "A[0]", "A[::-1]", "A.copy()"],
    OTHER: ["A.copy()", "set(A)", "list(A)"],
}
# What was written, what may have been meant, the cost, and the id of the mistake if it has one.
# A capital letter stands for any expression.
_EXPRESSIONS = [
    ("A == B or C", "A == B or A == C", 0, "always-true"),
    ("A != B and C", "A != B and A != C", 0, ""),
    ("A == (B or C)", "A in (B, C)", 0, ""),
    ("A != (B or C)", "A not in (B, C)", 0, ""),
    ("A and B >= C", "A >= C and B >= C", 0, ""),
    ("[A * B]", "[A] * B", 0, ""),
    ("A + B % C", "(A + B) % C", 0.5, ""),
    ("A + B * C", "(A + B) * C", 1, ""),
    ("A | B & C", "(A | B) & C", 0.5, ""),
    ("A and B or C", "A and (B or C)", 0.5, ""),
    ("A[B][C]", "A[C][B]", 0.5, ""),
    ("A if B else C", "C if B else A", 0.5, ""),
    ("A[B][C]", "A[B, C]", 1, ""),
    ("A.reverse()", "A[::-1]", 0, ""),
    ("A - B", "B - A", 1, ""),
    ("A + B", "B + A", 0.5, ""),
    ("A == B & C", "(A == B) & C", 0, ""),
    ("A == B & C == D", "(A == B) & (C == D)", 0, ""),
    ("(A, B)", "range(A, B)", 1.5, ""),
    ("A * (B + C)", "A * B + C", 1, ""),
    ("A == 2", "A in (2, 3)", 1.5, ""),
    ("A == 3", "A in (2, 3)", 1.5, ""),
    ("A(B, C)", "A((B, C))", 1.5, ""),
]
_STATEMENTS = [
    ("A = +B", "A += B", 0, "equals-plus"),
    ("A == B", "A = B", 0, ""),
    ("ValueError(A)", "raise ValueError(A)", 0, ""),
    ("A = B", "A += B", 0.5, ""),
    ("break", "continue", 0.5, ""),
    ("continue", "break", 0.5, ""),
    ("pass", "continue", 0.5, ""),
    ("return A", "continue", 1, ""),
    ("A = B", "A |= B", 1, ""),
    ("A += B", "A = B", 1, ""),
    ("A += B", "A.append(B)", 1.5, ""),
    ("A = B", "B", 1, ""),
    ("print(A)", "return A", 1, "no-return"),
    ("return A", "print(A)", 1, ""),
]
_PATTERNS = [(ast.parse(old, mode="eval").body, *rest) for old, *rest in _EXPRESSIONS]
_PATTERNS += [(ast.parse(old).body[0], *rest) for old, *rest in _STATEMENTS]


def corrections(node: ast.AST) -> Iterator[tuple[Any, ...]]:
    """For each row of the tables that fits a node: the cost, the code that may have been meant, and the mistake."""
    for pattern, meant, cost, mistake in _PATTERNS:
        parts: dict[str, str] = {}
        if type(pattern) is type(node) and _matches(pattern, node, parts):
            yield cost, filled(str(meant), parts), mistake


def filled(template: str, parts: dict[str, str]) -> str:
    """The template with its capital letters replaced."""
    return re.sub(r"\b[A-D]\b", lambda letter: parts[letter[0]], template)


def _matches(pattern: Any, node: Any, parts: dict[str, str]) -> bool:
    """Whether a node has the pattern's shape. What each capital letter stands for is put in `parts`."""
    if isinstance(pattern, ast.Name) and len(pattern.id) == 1 and isinstance(node, ast.expr):
        parts[pattern.id] = ast.unparse(node) if isinstance(node, ast.Slice) else f"({ast.unparse(node)})"
        return True
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(_matches(a, b, parts) for a, b in zip(pattern, node))
    if isinstance(pattern, ast.AST):
        fields = [field for field in pattern._fields if field != "ctx"]
        return all(_matches(getattr(pattern, field, None), getattr(node, field, None), parts) for field in fields)
    return bool(pattern == node)


def others(groups: list[Any], item: Any) -> list[Any]:
    """All that share a group with the item."""
    return [other for group in groups if item in group for other in group if other != item]
