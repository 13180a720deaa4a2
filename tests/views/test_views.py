"""What all views share."""

import io
import sys
import weakref
from base64 import b64decode
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets.widget import _instances
from PIL import Image
from traitlets.config import Config

from lifekit import Board, Life, animate, explore, flat, graphical, grid, linked, pattern, show, sliders
from tests.corpus import define
from tests.views.talk import BLINKER, FAR_APART, SOUP, sent, wrapping

VIEWS = [show, animate, explore, linked, lambda board: sliders(lambda n: board, n=(0, 1))]


def png_of(view):
    return Image.open(io.BytesIO(b64decode(view._repr_mimebundle_()[0]["image/png"])))


@pytest.mark.parametrize("view", [Board, *VIEWS])
def test_every_view_has_a_picture_with_alt_text_and_a_line_that_changes_with_the_cells(view):
    data, metadata = view(BLINKER)._repr_mimebundle_()
    assert png_of(view(BLINKER)).format == "PNG"
    assert data["text/plain"] == metadata["image/png"]["alt"] == repr(view(BLINKER)) != repr(view(BLINKER.mirrored()))


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_takes_a_set_of_pairs(view):
    assert "population 3" in repr(view({(-7, 1), (-7, 2), (-7, 3)}))


@pytest.mark.parametrize("view", [show, lambda board: animate(board, 2), explore])
def test_a_huge_box_is_shown_without_building_its_cells(view, monkeypatch):
    boards = [FAR_APART, pattern("R-pentomino").step(20000)]
    monkeypatch.delattr(Board, "cells")
    for board, population in zip(boards, (8, 116)):
        shown = view(board)
        ink = (np.asarray(png_of(shown).convert("RGB")) == (0x14, 0x21, 0x3D)).all(axis=2)
        assert f"population {population}" in repr(shown) and ink.any()


def test_a_widgets_picture_is_its_board_with_a_line_of_words_under_it():
    board, widget = (np.asarray(png_of(each)) for each in (BLINKER, explore(BLINKER)))
    assert np.array_equal(widget[: len(board), : board.shape[1]], board)
    assert widget[len(board) :].any()


def test_without_matplotlib_and_pillow_a_widget_works_and_a_picture_is_one_line(python):
    code = """
import sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
sys.modules["PIL"] = sys.modules["matplotlib"] = None
from lifekit import animate, console, explore, graphical, linked, show, sliders
print("image/png" in explore()._repr_mimebundle_()[0])
shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), user_ns=globals())
for cell in ("show([[1]])", "animate([[1]])"):
    shell.run_cell(cell)
"""
    assert python("-c", code).out.splitlines() == [
        "True",
        "show needs matplotlib, which is not installed.",
        "animate needs matplotlib, which is not installed.",
    ]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (grid.play_life, "They agree"),
        (flat.play_life, "They agree"),
        (wrapping, "The boards first differ at generation 1: row 0, column 4 should be alive."),
        (define("def f(board):\n raise NotImplementedError()", "f"), "f is not written yet"),
        (define("def f(board):\n return board[99]", "f"), "IndexError: list index out of range (line 2"),
        (define("def f(board):\n while True: pass", "f"), "f does not end"),
        (lambda board: None, "did not return a board"),
        (lambda board: board[1:], "returned 7 x 10 cells"),
    ],
)
def test_a_students_step_is_compared_or_its_trouble_is_told(step, words):
    assert words in repr(animate(SOUP, 3, step=step))
    frame = sent(view := explore(SOUP, step=step), 1)
    assert words in (frame["note"] or view.timeline.ending or "They agree")
    assert [mark[:2] for mark in frame["panels"][1]["marks"]] == ([(0, 4)] if step is wrapping else [])


@pytest.mark.skipif(sys.version_info < (3, 14), reason="before Python 3.14, the def itself fails")
def test_a_step_may_have_an_undefined_name_in_an_annotation():
    step = define("def f(board: Grid) -> Grid:\n return board", "f")
    assert "They agree" in repr(animate(Board.empty(3, 3), 1, step=step))


def test_a_slow_step_that_is_right_gets_a_budget_to_match_its_board():
    slow = define("def f(board):\n for _ in range(400_000):\n  x = 1\n return board", "f")
    assert "They agree" in repr(animate(Board.empty(30, 30), 1, step=slow))
    assert "does not end" in repr(animate(Board.empty(3, 3), 1, step=slow))


@pytest.fixture
def shell():
    yield InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), user_module=ModuleType("cells"))
    InteractiveShell.clear_instance()


def test_running_a_cell_again_closes_its_old_view_and_no_other(shell):
    shell.run_cell("from lifekit import explore\nother = explore()", cell_id="first")
    shell.run_cell("view = old = explore([[1, 1], [1, 1]])\nview.use('Generation', 90)", cell_id="second")
    old, count = shell.user_ns["old"], len(_instances)
    frame = weakref.ref(old.timeline.at(50))
    shell.run_cell("view = explore(view.board)", cell_id="second")
    assert (old.comm, frame(), len(_instances)) == (None, None, count)
    assert old.board == shell.user_ns["view"].board
    assert shell.user_ns["other"].comm and shell.user_ns["view"].comm


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: animate(10, BLINKER), "list of rows"),
        (lambda: animate(BLINKER, -1), "at least 0"),
        (lambda: animate(BLINKER, 10**6), "use explore"),
        (lambda: animate(BLINKER, step=grid.play_life([[1]])), "no parentheses"),
        (lambda: animate(BLINKER).save("life.mp4"), ".gif"),
        (lambda: animate(BLINKER).save(3), "in quotes"),
        (lambda: show(BLINKER).save(3), "in quotes"),
        (lambda: show([1, 0, 1]), "list of rows"),
        (lambda: show("glider"), r"pattern\("),
        (lambda: show(BLINKER, 500), "use animate"),
        (lambda: show(Board.empty(99, 99), counts=True), "leave out counts"),
        (lambda: linked(Board.empty(9, 9)), "up to 48"),
        (lambda: sliders(len, size=5), r"\(low, high\)"),
        (lambda: graphical(Life(7, 6, 8, 3, 8, 3, 8)), "class itself"),
        (lambda: sliders(BLINKER, size=(0, 1)), "function first"),
        (lambda: sliders(len, mark=3), "a row and a column"),
        (lambda: show(BLINKER, ax=3), "Axes"),
        (lambda: show("ship.rle"), "use load"),
        (lambda: animate(Path("ship")), "list of rows"),
        (lambda: linked("LifeZero.in"), "use load"),
    ],
)
def test_misuse_is_told_what_to_do_in_one_line(misuse, advice):
    with pytest.raises(ValueError, match=advice) as caught:
        misuse()
    [line] = caught.value._render_traceback_()
    assert line.partition(": ")[2] == str(caught.value)


@pytest.mark.parametrize("slip", [lambda: explore(BLINKER, wrapping), lambda: show(BLINKER).save("no/folder.png")])
def test_an_argument_too_many_or_a_missing_folder_is_one_line(slip):
    with pytest.raises((TypeError, OSError)) as caught:
        slip()
    assert len(caught.value._render_traceback_()) == 1
