"""Make the README's pictures again: python -m docs.make_pictures. Needs Chromium on PATH."""

import tempfile
from pathlib import Path

from lifekit import animate, pattern
from tests.browser import jupyterlab

HERE = Path(__file__).parent
WRONG = """
from lifekit import check, grid
def play_life(board):
    for r, row in enumerate(new := [row[:] for row in board]):
        for c, alive in enumerate(row):
            row[c] = grid.next_state(alive, grid.count_neighbors(new, r, c))
    return new
check(play_life)
"""
EXPLORE = """
from lifekit import Board, explore, pattern
view = explore(Board.empty(20, 26).place(pattern("r-pentomino"), 9, 13).step(21))
view.changes.value = True
view.step.click()
view
"""

if __name__ == "__main__":
    animate(pattern("Gosper glider gun"), 89, curve=True, fps=12).save(HERE / "gun.gif")
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as lab:
        for name, source, part in (("diagnosis", WRONG, ".jp-RenderedHTML"), ("explorer", EXPLORE, ".widget-vbox")):
            page = lab.run(source)
            page.set_viewport_size({"width": 1110, "height": 1000})
            if name == "explorer":
                page.locator(".jp-OutputArea canvas").hover(position={"x": 170, "y": 210})
                page.get_by_text("live neighbor").wait_for()
            page.locator(f".jp-OutputArea {part}").first.screenshot(path=HERE / f"{name}.png")
