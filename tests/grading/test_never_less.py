"""Nobody gets less than their own notebook shows, over seeded changes to a solved lesson."""

import json
import random

import pytest
from nbformat.v4 import new_code_cell as code

from tests.grading.handed_in import CELLS, solved, write

EXERCISES = [name for name in CELLS if f"check-{name}" in CELLS]
# What the student sees: every cell in plain IPython with the real check, and then each check once more.
AS_THE_STUDENT = """
import json, sys, lifekit
from IPython.core.interactiveshell import InteractiveShell
from lifekit_classroom.checking.reports import Report
shell, shown = InteractiveShell.instance(), {}
shell.showtraceback = lambda *_, **__: None
lifekit.show = print
def note(report):
    if report.status == "passed":
        shown[name].append(report.exercise)
    return ""
Report._repr_html_ = note
for name, cells in json.load(open("cells.json")).items():
    shown[name] = []
    shell.reset()
    for source in cells:
        shell.run_cell(source)
json.dump(shown, open("shown.json", "w"))
"""


def first_try_above(cells, at, name, rng):
    cells.insert(rng.randint(1, at), code(f"def {name}(*_):\n    return 0\n{name}(defined_later)"))
    cells.append(code("defined_later = 1"))


def spoiled_later(cells, at, name, rng):
    spoilers = [f"{name} = 0", "len = range = 5", f"def {name}(*_):\n    return 0", "%reset -f", f"del {name}"]
    cells.insert(rng.randint(at + 2, len(cells)), code(rng.choice(spoilers)))


def called_answer(cells, at, name, rng):
    cells[at].source += f"\nanswer = {name}\ndel {name}"
    cells[at + 1].source = f"check(answer, {name!r})"


def checked_another_way(cells, at, name, rng):
    ways = ["import lifekit\nlifekit.check({0}, {0!r})", "%%time\ncheck(answer={0}, exercise={0!r})"]
    cells[at + 1].source = rng.choice(ways).format(name)


def wrong_then_right(cells, at, name, rng):
    cells.append(code(cells[at].source))
    cells[at].source = f"def {name}(*_):\n    return 0"


def wrong(cells, at, name, rng):
    cells[at].source = rng.choice([f"def {name}(*_):\n    return 0", f"def {name}(:", f"{name} = unknown"])


def moved(cells, at, name, rng):
    cells.insert(rng.randrange(len(cells)), cells.pop(at))


def unchecked(cells, at, name, rng):
    del cells[at + 1]


CHANGES = [
    first_try_above,
    spoiled_later,
    called_answer,
    checked_another_way,
    wrong_then_right,
    wrong,
    moved,
    unchecked,
]


def changed(seed):
    rng, notebook = random.Random(seed), solved()
    cells = notebook.cells
    for change in [CHANGES[seed % len(CHANGES)], *rng.choices(CHANGES, k=2)]:
        if pairs := [at for at, cell in enumerate(cells[:-1]) if at and cells[at + 1].id == f"check-{cell.id}"]:
            at = rng.choice(pairs)
            change(cells, at, cells[at].id, rng)
    ending = [f"import lifekit\nlifekit.check({name}, {name!r})" for name in EXERCISES]
    return notebook, [cell.source for cell in cells] + ending


@pytest.mark.slow
def test_what_passes_in_the_notebook_earns_its_mark(graded, tmp_path, python):
    seeds = range(48)
    students = {f"{seed}.ipynb": changed(seed) for seed in seeds}
    home = write(tmp_path / "home", {"cells.json": json.dumps({name: each[1] for name, each in students.items()})})
    done = python("-c", AS_THE_STUDENT, cwd=home, env={"IPYTHONDIR": str(tmp_path / "ipython")})
    assert done.returncode == 0, done.err
    shown = json.loads((home / "shown.json").read_text())
    rows = graded({name: notebook for name, (notebook, _) in students.items()})
    assert [(name, each) for name in students for each in shown[name] if rows[name][each] != "1"] == []
    assert sum(len(set(each)) for each in shown.values()) > len(students)
    assert any(row["score"] != row["out_of"] for row in rows.values())
