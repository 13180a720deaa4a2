"""The widgets in real JupyterLab, judged by the canvas's pixels."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from lifekit import Board, Life, parse, pattern
from tests.browser import SIZES, THEMES, command, rerun, set_theme
from tests.views.driving import (
    CANVAS,
    NEGATIVE,
    SETTLED,
    SOUP,
    START,
    WATCH,
    at,
    button,
    by_keyboard,
    by_mouse,
    changing,
    choose,
    click,
    go_to,
    note_generation_at,
    open_more,
    play_late,
    press,
    says,
    shows,
    view,
)

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def notebook(lab):
    return lab.run(START)


@pytest.fixture
def page(notebook):
    """One page and one kernel serve most of the tests."""
    errors = []
    notebook.on("pageerror", lambda error: errors.append(error))
    notebook.evaluate("delete window.lag; jupyterapp.shell.collapseLeft()")
    notebook.set_viewport_size({"width": 1000, "height": 700})
    yield notebook
    assert errors == []


# A label that says what Python holds, so that only what reaches Python counts as an effect.
REPORTER = """
from ipywidgets import Label
label = Label()
label.add_class("state")
def report(_=None):
    controls = [(each["label"], each.get("value")) for each in view.scene["controls"]]
    label.value = str(hash(repr((view.board, view.scene["generation"], controls))))
view.observe(report, "scene")
report()
display(view, label)
"""
CONTROLS = "button, input, select, summary, [role=application]"


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("view = explore(Board.random(9, 9))\nview.use('Born', 6)\nview.use('Born', 7)" + REPORTER, 34),
        ("view = graphical()\nview.use('rows', 9)" + REPORTER, 24),
        ("view = sliders(lambda n: Board.random(4, 4, n), n=(0, 9, 5), play=False)" + REPORTER, 2),
        ("view = linked(Board.empty(6, 8))" + REPORTER, 7),
        (NEGATIVE + "trace(play_life, [[False] * 3, [False] * 3, [True] * 3])", 7),
    ],
    ids=["explore", "graphical", "sliders", "linked", "trace"],
)
def test_every_control_works_by_mouse_and_by_keyboard(page, source, count):
    view(page, source)
    state = page.locator(".state, .lifekit-place")
    open_more(page)
    controls = page.locator(".lifekit-view").locator(CONTROLS).filter(visible=True).all()
    assert len(controls) == count
    forward = button(page, "Step").or_(button(page, "Next"))
    for control in controls:
        name = control.get_attribute("aria-label") or control.text_content()
        for work in (by_mouse, by_keyboard):
            if name == "More":
                work(page, control)
                expect(page.get_by_role("checkbox")).to_be_hidden()
                open_more(page)
                continue
            if name == "First wrong cell":
                press(page, "Step", "Home")
            elif name in ("Play", "Back", "Reset", "Clear", "Cell back"):  # They need something to go back from.
                with changing(state):
                    forward.click()
            with changing(state, f"{name} {work.__name__}"):
                work(page, control)


def test_a_typed_generation_may_be_past_the_sliders_end_and_a_number_out_of_range_is_refused(page):
    view(page, "explore(soup)")
    for name, typed in (("Generation", "500"), ("Speed", "500")):
        page.get_by_label(f"{name}, as a number").fill(typed)
        page.keyboard.press("Enter")
    shows(page, SOUP.step(500))
    assert "60" in page.get_by_label("Speed, as a number").evaluate("(box) => box.validationMessage")
    page.keyboard.press("Tab")
    expect(page.get_by_role("combobox", name="Pattern")).to_be_focused()
    expect(page.get_by_label("Speed, as a number")).to_have_value("10")
    expect(page.get_by_role("slider", name="Speed")).to_have_value("10")


def test_draw_a_blinker_step_it_and_read_it_back(page):
    view(page, "view = explore(Board.empty(5, 5))\nview", "print(view.board)")
    blinker = Board.empty(5, 5).place(parse("***"), 2, 1)
    page.mouse.move(*at(page, blinker, 2, 1))
    page.mouse.down()
    page.mouse.move(*at(page, blinker, 2, 3))
    page.mouse.up()
    shows(page, blinker)
    says(page, "Row 2, column 3 is alive")
    expect(page.locator(".lifekit-rows b, .lifekit-columns b")).to_have_text(["3", "2"])
    click(page, "Step")
    shows(page, blinker.step())
    page.locator(".jp-CodeCell .cm-content").last.click()
    command(page, "notebook:run-cell")
    expect(page.locator(".jp-OutputArea-output").last).to_contain_text(". . * . .\n. . * . .")
    click(page, "Reset")
    shows(page, blinker)
    for key in ("ArrowUp", "Space"):
        page.locator(CANVAS).press(key)
    shows(page, blinker.place([[1]], 1, 2))


def test_the_slider_and_play_show_every_generation_in_order(page):
    view(page, "view = explore(soup)\nview.use('Speed', 60)\nview")
    press(page, "Generation", "ArrowRight", 5)
    shows(page, SOUP.step(5))
    page.evaluate(WATCH)
    click(page, "Play")
    page.wait_for_function("seen.at(-1) > 130")
    click(page, "Pause")
    expect(button(page, "Play")).to_be_visible()
    seen = page.evaluate("seen")
    assert {later - earlier for earlier, later in pairwise(seen)} <= {0, 1}
    shows(page, SOUP.step(seen[-1]))


def test_reset_during_play_goes_to_the_start_and_quick_clicks_all_count(page):
    play_late(page)
    click(page, "Reset")
    expect(button(page, "Play")).to_be_visible()
    shows(page, SOUP)
    click(page, "Step", "Step", "Step", "Back")
    page.get_by_role("slider", name="Speed").fill("7")
    go_to(page, 40)
    click(page, "Step")
    shows(page, SOUP.step(41))
    click(page, "Reset", "Step", "Step", "Step")
    open_more(page)
    choose(page, "Rule", "Seeds")
    expect(page.locator(".lifekit-caption")).to_contain_text("edited")
    shows(page, SOUP.step(3))


def test_a_pattern_chosen_during_play_starts_at_generation_0(page):
    play_late(page)
    note_generation_at(page, "change")
    choose(page, "Pattern", "glider")
    page.wait_for_function("seen.slice(noted).includes(5)")
    held, *after = page.evaluate("[...new Set(seen.slice(noted - 1))]")
    assert held > 20 and after[:6] == [0, 1, 2, 3, 4, 5]


def test_a_click_during_play_lands_on_the_generation_that_was_seen(page):
    play_late(page)
    note_generation_at(page, "pointerdown")
    page.mouse.click(*at(page, SOUP, 4, 9))
    expect(button(page, "Play")).to_be_visible()
    (generation,) = set(page.evaluate("seen.slice(noted - 1)"))
    cells = SOUP.step(generation).tolist()
    cells[4][9] = not cells[4][9]
    shows(page, Board(cells))


def test_play_pauses_where_the_boards_first_differ_and_can_go_on(page):
    source = "def late(board):\n    return board if board[4][3] else grid.play_life(board)\n"
    view(page, source + "explore(Board.empty(12, 12).place(pattern('glider'), 0, 0), step=late, speed=60)")
    start = Board.empty(12, 12).place(pattern("glider"), 0, 0)
    first = next(n for n in range(40) if start.step(n).cells[4, 3]) + 1
    click(page, "Play")
    says(page, f"first differ at generation {first}:")
    expect(button(page, "Play")).to_be_visible()
    shows(page, start.step(first))
    page.evaluate(WATCH)
    click(page, "Play")
    page.wait_for_function(f"seen.at(-1) > {first + 3}")
    click(page, "Pause")


def test_the_labs_sliders_repaint_the_board_at_the_same_generation(page):
    view(page, "graphical()")
    shows(page, Life(7, 100, 100, 4, 6, 3, 5).board)
    page.get_by_label("Generation, as a number").fill("57")
    page.keyboard.press("Enter")
    press(page, "Birth low", "ArrowLeft")
    shows(page, Life(7, 100, 100, 3, 6, 3, 5).board.step(57))
    place = button(page, "Reset").bounding_box()
    page.evaluate("window.lag = 200")
    press(page, "Columns", "ArrowLeft", 9)
    shows(page, Life(7, 100, 91, 3, 6, 3, 5).board.step(57))
    assert button(page, "Reset").bounding_box() == place


def test_every_view_fits_its_pane_beside_the_file_browser(page):
    page.evaluate("jupyterapp.shell.expandLeft()")
    sources = [
        "explore()",
        "view = explore(Board.random(30, 20), step=lambda board: board)\nview.use('Step')\nview",
        "graphical()",
        "linked(Board.empty(4, 6))",
        "sliders(lambda **_: soup, neighbors_of_the_marked_cell=(0, 8), row=(0, 9), column=(0, 9))",
        NEGATIVE + "trace(play_life, [[False] * 3, [False] * 3, [True] * 3])",
    ]
    view(page, *sources)
    expect(page.locator(".lifekit-cover")).to_have_count(len(sources))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SETTLED) == [], (width, height)


def test_every_control_keeps_its_keys_and_shift_enter_still_runs_the_cell(page):
    view(page, "explore(soup)")
    for part in page.locator(".lifekit-view").locator(CONTROLS).filter(visible=True).all()[::2]:
        for key in ("m", "a", "ArrowDown"):
            part.press(key)
        expect(part).to_be_focused()
    menu = page.get_by_role("combobox", name="Pattern")
    menu.press("m")
    expect(menu).to_have_value("middleweight spaceship")
    menu.press("ArrowDown")
    expect(menu).to_have_value("heavyweight spaceship")
    assert page.locator(".jp-Cell").count() == page.locator(".jp-CodeCell").count() == 1
    menu.press("Shift+Enter")
    expect(menu).to_have_value("your board")


def test_focus_is_easy_to_see_in_both_themes(page):
    view(page, "explore(soup)")
    for theme, ink in zip(reversed(THEMES), ["rgb(255, 255, 255)", "rgb(0, 0, 0)"]):
        set_theme(page, theme)
        for name in ("button", "select", "[type=range]", "summary", "canvas"):
            part = page.locator(".lifekit-view").locator(name).first
            part.press("x")
            expect(part).to_have_css("outline", f"{'rgb(30, 144, 255)' if name == 'canvas' else ink} solid 3px")


def test_printed_words_stay_words(page):
    view(page, "sliders(lambda n: print('<b>bold</b>') or [[1]], n=(0, 1), play=False)")
    says(page, "<b>bold</b>")


def test_a_widget_says_when_python_does_not_answer(page):
    view(page, "explore(soup)")
    page.evaluate("window.lag = 6000")
    click(page, "Step")
    says(page, "Python has not answered yet")
    page.evaluate("window.lag = 0")
    shows(page, SOUP.step())
    expect(page.get_by_role("status").filter(has_text="not answered")).to_have_count(0)


@pytest.mark.parametrize("source", ["explore(soup)", "linked([[1, 0]])"])
def test_a_widget_that_is_left_alone_leaves_the_kernel_alone(page, source):
    view(page, source)
    page.locator(CANVAS).first.click()
    page.wait_for_function("performance.now() - window.lastSent > 1000")


def test_a_slip_is_one_line(page):
    rerun(page, "explore('ship.rle')")
    expect(page.locator(".jp-OutputArea-output")).to_have_text(
        "explore: this is the name of a file: use load() to read it"
    )


def test_running_a_cell_again_frees_its_old_view(page):
    view(page, "old = explore()\nold")
    view(page, "explore()", "print(old.comm)")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("None")


def test_the_kernel_outlives_an_answer_that_calls_exit(page):
    rerun(page, "def play_life(b):\n    exit()\ndiagnose(play_life)", "get_ipython().exit_now")
    expect(page.locator(".jp-OutputArea-output").first).to_contain_text("calls exit()")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("False")


def test_an_answer_that_displays_leaves_only_its_report(page):
    answer = "def flat_index(row, column, columns):\n    display(row)\n    return row * columns + column"
    rerun(page, answer, "check(flat_index)")
    expect(page.locator(".jp-OutputArea-output")).to_have_text(["flat_index: passed."])


def test_a_trace_needs_no_kernel(page):
    view(page, NEGATIVE + "trace(play_life, [[False] * 3, [False] * 3, [True] * 3])")
    page.evaluate("window.lag = 3000")
    click(page, "First wrong cell")
    assert "row 0, column 0" in page.locator(".lifekit-note").text_content().lower()
    assert "cells.append" in page.locator(".lifekit-now").text_content()
    shows(page, parse("...\n...\n***"))
    press(page, "Step", "Home")
    assert "new = []" in page.locator(".lifekit-now").text_content()
