import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import lifekit
from lifekit_classroom.running import budget, run
from lifekit_classroom.running.budget import Halt
from tests.corpus import define


def function_that(*lines, above=""):
    return define(f"{above}\ndef f():\n    " + "\n    ".join(lines), "f")


RUNAWAYS = {
    "prints": (["while True: print('again')"], Halt.ENDLESS),
    "sleeps": (["import time", "while True: time.sleep(1)"], Halt.ENDLESS),
    "appends": (["row = []", "while True: row.append(1)"], Halt.ENDLESS),
    "copies a list": (["row = []", "while True:", "    row = row + [1]"], Halt.ENDLESS),
    "copies text": (["text = ''", "while True:", "    text = '* ' + text"], Halt.ENDLESS),
    "calls the kit": (["from lifekit import grid", "while True: grid.play_life([[True] * 3] * 3)"], Halt.ENDLESS),
    "calls a library": (["import copy", "while True: copy.deepcopy([[True]])"], Halt.ENDLESS),
    "except Exception": (["while True:", "    try: 1 / 0", "    except Exception: pass"], Halt.ENDLESS),
    "bare except": (["while True:", "    try:", "        while True: pass", "    except: pass"], Halt.ENDLESS),
    "finally": (["try:", "    while True: pass", "finally:", "    while True: pass"], Halt.ENDLESS),
    "caller's except": (
        ["def g():", "    while True: pass", "while True:", "    try: g()", "    except BaseException: pass"],
        Halt.ENDLESS,
    ),
    "loop in except": (
        ["try: 1 / 0", "except:", "    while True:", "        try: n = 1", "        except: pass"],
        Halt.ENDLESS,
    ),
    "continues": (["while 1:", "    continue"], Halt.ENDLESS),
    "with": (
        ["from contextlib import suppress", "while True:", "    with suppress(BaseException): 1 / 0"],
        Halt.ENDLESS,
    ),
    "generator": (
        ["def g():", "    while True:", "        try: 1 / 0", "        except: yield", "for _ in g(): pass"],
        Halt.ENDLESS,
    ),
    "kit under except": (
        ["from lifekit import grid", "while True:", "    try: grid.play_life([[True] * 9] * 9)", "    except: pass"],
        Halt.ENDLESS,
    ),
    "appends much": (["kept = []", "while True: kept.append([0] * 10**6)"], Halt.GROWS),
    "doubles": (["row = [1]", "while True: row += row"], Halt.GROWS),
    "doubles a global": (["global row", "row = [1]", "while True: row += row"], Halt.GROWS),
    "squares": (["n = 3", "while True: n *= n"], Halt.GROWS),
    "power": (["bits = 0", "for _ in range(9):", "    bits += 2**bits"], Halt.POWER),
    "power of a sum": (["bits = 0", "for _ in range(9):", "    bits += 3 ** (bits + 1)"], Halt.POWER),
    "power of an argument": (["def g(a, b): return a**b", "g(2, 2**70)"], Halt.POWER),
    "first of two powers": (["a, b = 2**70, 2", "return 2**a + 2**b"], Halt.POWER),
    "power of an expression": (["a, b = 2**70, 2", "return b ** (b ^ a ^ 1)"], Halt.POWER),
    "power on a later line": (["n = 2**70", "return [", "    1,", "    2**n,", "]"], Halt.POWER),
    "power in place": (["n = 3", "for _ in range(9):", "    n **= n"], Halt.POWER),
    "shift in place": (["n = 1", "for _ in range(9):", "    n <<= n"], Halt.POWER),
    "shift": (["bits = 1", "for _ in range(9):", "    bits += bits << bits"], Halt.POWER),
    "recurses": (["return f()"], Halt.DEEP),
    "recurses under except": (["while True:", "    try: f()", "    except: pass"], Halt.DEEP),
    "asks": (["while True:", "    try: return int(input())", "    except: pass"], Halt.ASKS),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_is_stopped_and_leaves_nothing_behind(name, capsys):
    lines, halt = RUNAWAYS[name]
    before = sys.gettrace(), input, time.sleep, signal.getsignal(signal.SIGINT)
    assert run(function_that(*lines)).halt is halt
    assert (sys.gettrace(), input, time.sleep, signal.getsignal(signal.SIGINT)) == before
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "lines",
    [
        ["import time", "time.sleep(1000)"],
        ["sieve = [True] * 10**6", "for n in range(10**5): sieve[n] = False"],
        [
            "seed = 2**60",
            "(-1) ** seed, seed % 2**48, 2 ** (seed % 5), seed << 3",
            "n = 2",
            "seed**n, 2 ** (seed & 7), seed ** (n + n)",
        ],
        ["bits = 0", "for index in range(3000): bits += 2**index"],
        ["def g(n): return n and g(n - 1)", "g(600)"],
    ],
)
def test_slow_large_or_deep_code_that_ends_is_let_run(lines):
    assert run(function_that(*lines, "return 7")).value == 7


def test_a_call_costs_the_same_every_time_and_on_any_thread():
    function = function_that("import colorsys, copy", "return [copy.deepcopy([n]) for n in range(99)]")
    run(function)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda _: run(function).budget.spent, range(4))) == {run(function).budget.spent}


def test_a_larger_board_gets_a_larger_budget():
    function = function_that("for _ in range(3000): pass")
    assert (run(function, lines=1000).endless, run(function, lines=1000, cells=4).endless) == (True, False)


def test_the_lines_of_the_loop_that_never_ends_are_noted():
    function = function_that("def g():", "    for _ in range(9): pass", "n = 0", "while n < 1:", "    g()")
    assert [line.text for line in run(function).budget.where] == ["while n < 1:", "g()"]


def test_the_backstop_says_that_it_is_no_verdict(monkeypatch):
    monkeypatch.setattr(budget, "BACKSTOP", -1)
    result = run(function_that("for _ in range(99): pass"))
    assert "without a verdict" in result.trouble and not result.endless


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("import sys", "sys.stdout.writelines(['a', '\\n'])"),
        ("from sys import stdout", "stdout.write('a\\n')"),
        ("import sys\ndef say(text, file=sys.stdout): print(text, file=file)", "say('a')"),
        ("import sys", "print('noise', file=sys.stderr); print('a', flush=True)"),
    ],
)
def test_output_is_kept_however_it_is_printed(above, line, capsys):
    assert run(function_that(line, above=above)).output.getvalue() == "a\n"
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "words"), [("exit(3)", "calls exit()"), ("raise KeyboardInterrupt", "raises KeyboardInterrupt")]
)
def test_code_that_would_end_the_program_is_only_told_so(line, words):
    assert words in run(function_that(line)).trouble


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_the_stop_button_gets_through_a_bare_except():
    function = function_that("import signal", "try: signal.raise_signal(signal.SIGINT)", "except: pass")
    with pytest.raises(KeyboardInterrupt):
        run(function)


def test_an_error_is_placed_in_the_helper_and_then_in_its_caller():
    result = run(function_that("def helper(): return 1 / 0", "helper()"))
    inner, outer = result.error_frames
    assert (inner.name, outer.lineno) == ("helper", inner.lineno + 1)
    assert result.raised_in.name == "helper"


def test_a_stopped_function_runs_freely_afterwards():
    function = define("def f(n):\n    while n: n -= 1\n    return 7", "f")
    stopped = run(function, -1, lines=100)
    assert stopped.endless and (function(999), run(function, 999).value) == (7, 7)


def test_output_that_the_code_sends_elsewhere_comes_back():
    before = sys.stdout
    run(function_that("import io, sys", "sys.stdout = io.StringIO()"))
    assert sys.stdout is before


def test_a_debugger_does_not_warn_that_its_hook_is_replaced(python):
    pytest.importorskip("debugpy")  # JupyterLab's debugger.
    code = """
import debugpy._vendored.force_pydevd, pydevd_tracing
from lifekit import typing_in
from lifekit_classroom.running import run
pydevd_tracing.replace_sys_set_trace_func()
print(run(lambda: 7).value)
with typing_in(live=True):
    (lambda: input())()
"""
    done = python("-Xfrozen_modules=off", "-c", code, stdin=b"quit")
    assert (done.out, done.err) == ("7\n(Type quit to leave.) Stopped.\n", "")


@pytest.mark.parametrize(
    "body",
    [
        ["with nullcontext():", "    x = 1", "    y = 2"],
        ["try:", "    1 / 0", "except ZeroDivisionError as error:", "    x = 1", "finally:", "    y = 2"],
    ],
)
def test_a_stop_at_any_line_leaves_no_exception_behind(body):
    function = function_that("while True:", *(f"    {line}" for line in body), above="from contextlib import *")
    for lines in range(1000, 1100):
        assert (run(function, lines=lines).halt, sys.exception()) == (Halt.ENDLESS, None)


def test_playing_a_board_with_the_kit_is_not_taken_for_an_endless_loop():
    done = run(lambda: lifekit.Board(lifekit.pattern("acorn").toset()).step(3000))
    assert done.trouble is None and done.budget.spent < 50_000


@pytest.mark.parametrize("arguments", [(), ("1",), (-1,)])
def test_a_sleep_that_python_would_refuse_is_still_an_error(arguments):
    assert isinstance(run(lambda: time.sleep(*arguments)).error, TypeError | ValueError)
