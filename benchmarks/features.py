"""Every other feature through each way in, at a usual size and a large one."""

import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks import best, heading, row
from lifekit import Board, Life, animate, diagnose, explore, fate, load, show, trace
from lifekit_classroom.teacher.course import editions, execution
from tests.corpus import entries
from tests.lessons.mutants import LESSON_OF, TASKS
from tests.lessons.solutions import names_of


def milliseconds(function, repeat=3):
    return f"{best(function, repeat) * 1000:,.0f}"


def command(*args, text=""):
    subprocess.run([sys.executable, *map(str, args)], input=text.encode(), capture_output=True, check=True)


def by_size(side, folder):
    board = Board.random(side, side, seed=2)
    plane = board.replace(edges="infinite")
    life = Life(1, side, side, 3, 3, 3, 4)
    return {
        "save RLE": lambda: plane.save(folder / "a.rle"),
        "load RLE": lambda: load(folder / "a.rle"),
        "save `.cells`": lambda: plane.save(folder / "a.cells"),
        "load `.cells`": lambda: load(folder / "a.cells"),
        "save the assignment's format": lambda: board.save(folder / "a.in"),
        "load the assignment's format": lambda: load(folder / "a.in"),
        "`Life(...)`": lambda: Life(1, side, side, 3, 3, 3, 4),
        "`update()` and `world()`": lambda: (life.update(), life.world()),
        "`Board(list of lists)`": lambda rows=board.tolist(): Board(rows),  # noqa: B008
        "`fate`, 100 generations": lambda: fate(board, 100),
        "`show`": lambda: show(board)._repr_mimebundle_(),
        "`animate`, 30 generations": lambda: animate(board)._repr_mimebundle_(),
        "`explore`": lambda: explore(board)._repr_mimebundle_(),
        "`lifekit play`": lambda: command("-m", "lifekit", "play", folder / "a.in"),
        "`lifekit ranges`": lambda: command("-m", "lifekit", "ranges", text=f"{side} {side} 1 3 3 3 4"),
        "`lifekit game`": lambda: command("-m", "lifekit", "game", text=f"{side} {side} " + "0 " * side**2 + "3"),
    }


def main(folder):
    heading("milliseconds", "150 x 150", "1,500 x 1,500")
    small, large = ({name: milliseconds(work) for name, work in by_size(side, folder).items()} for side in (150, 1500))
    for name in small:
        row(name, small[name], large[name])

    heading("milliseconds", "")
    for name in ("numpy", "lifekit"):
        row(f"`python -c 'import {name}'`", milliseconds(lambda name=name: command("-c", f"import {name}")))
    row("`lifekit init`", milliseconds(lambda: command("-m", "lifekit", "init", tempfile.mkdtemp(dir=folder))))
    times = {"right": [], "wrong": [], "endless": [], "traced": []}
    solutions = {name: names_of(LESSON_OF[name].name)[LESSON_OF[name].checks[name]] for name in TASKS}
    for entry in entries():
        kind = "right" if entry.right else "endless" if "endless-loop" in entry.named else "wrong"
        times[kind].append(best(lambda entry=entry: diagnose(entry.answer(), entry.exercise), 1) * 1000)
        if kind == "wrong" and "uses-reference" not in entry.named:
            times["traced"].append(best(lambda entry=entry: trace(entry.answer(), exercise=entry.exercise), 1) * 1000)
    times["right"] += [best(lambda name=name: diagnose(solutions[name], name), 1) * 1000 for name in TASKS]
    for kind, found in times.items():
        row(
            f"`trace`, {len(found)} wrong answers: median, slowest"
            if kind == "traced"
            else f"`check`, {len(found)} {kind} answers: median, slowest",
            f"{sorted(found)[len(found) // 2]:,.0f}, {max(found):,.0f}",
        )
    editions.init(folder, solutions=True)
    runs = {}
    for path in sorted((folder / "solutions").glob("*.ipynb")):
        client = NotebookClient(nbformat.read(path, 4), execution.manager())
        runs[path.stem] = (
            best(lambda client=client: client.execute(cwd=folder / "solutions", cleanup_kc=True), 1) * 1000
        )
    row("Run All with a new kernel: quickest, slowest lesson", f"{min(runs.values()):,.0f}, {max(runs.values()):,.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
