"""Measure how odd a piece of code looks, to choose among edits that would each make it right."""

import ast
from typing import Any

# Phrases that right answers are full of. Any variable stands for any other.
_PHRASES = """
range(n); range(len(x)); range(len(x[0])); range(n - 1, n + 2); range(-1, 2); range(1, n - 1); range(1, n + 1)
range(n, n + 1); range(len(x) - 1, -1, -1); (-1, 0, 1); [-1, 0, 1]; (n - 1, n, n + 1); [n - 1, n, n + 1]
0 <= n < m; 0 <= n < len(x); 0 <= n < len(x[0]); n >= 0; n < 0; n > 0; n < m; n >= m; n < len(x); n < len(x[0])
n <= m <= n; n < m - 1; n == 0; n != 0; n == m; n != m; (n, m) != (n, m); (n, m) == (n, m)
n == 2; n == 3; n < 2; n > 3; n in (2, 3); x[n][m]; x[n + m][n + m]; n * m + n; [False] * n; 2**n
n = 0; x = []; n += 1; n = n + 1; n = len(x); n = len(x[0]); x.append(y); print(); return x
"""


def _shape(node: Any) -> Any:
    """A node without the names of its variables."""
    if isinstance(node, ast.Name):
        return node.id if node.id in ("range", "len", "print") else "variable"
    if isinstance(node, ast.AST):
        return type(node), *(_shape(value) for field, value in ast.iter_fields(node) if field != "ctx")
    return tuple(map(_shape, node)) if isinstance(node, list) else repr(node)


_USUAL = {_shape(node.value if isinstance(node, ast.Expr) else node) for node in ast.parse(_PHRASES).body}


def odd_nodes(node: ast.AST) -> float:
    """Half a point for each statement or expression that is not a variable, and half a point off for a usual phrase."""
    if isinstance(node, ast.Name):
        return 0
    if not hasattr(node, "body") and _shape(node) in _USUAL:
        return -0.5
    own = 0.5 if isinstance(node, ast.expr | ast.stmt) and not isinstance(node, ast.Expr | ast.Pass) else 0
    return own + sum(map(odd_nodes, ast.iter_child_nodes(node)))


def unused_variables(tree: ast.AST) -> int:
    """How many parameters and variables are given a value that nothing reads."""
    unused = 0
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        given = {each.arg for each in function.args.args} | {n.id for n in names if isinstance(n.ctx, ast.Store)}
        unused += len(given - {node.id for node in names if isinstance(node.ctx, ast.Load)} - {"_", "self"})
    return unused
