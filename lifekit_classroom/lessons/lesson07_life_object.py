"""Lesson 7: the Life object."""

from typing import Any

from lifekit import life
from lifekit.exercises import lessons
from lifekit.life import Life
from lifekit_classroom.checking.boards import NINE, Game
from lifekit_classroom.checking.declaring import exercise, prediction
from lifekit_classroom.checking.mistakes import Cause
from lifekit_classroom.checking.values import plain
from lifekit_classroom.lessons import contracts
from lifekit_classroom.lessons.inputs import BOUNDS, FEW, FILLS
from lifekit_classroom.lessons.whole_programs import declare, life_program
from lifekit_classroom.running import run


@exercise(
    [0, 7, 100],
    [
        "The constructor has stored the number as self.generation.",
        "A plain name, without self., is forgotten when the method ends.",
        """Fill in each ___:

            def tick(self):
                self.___ += ___

            def read(self):
                return ___
        """,
    ],
    use=lambda clock: [clock.read(), *((clock.tick(), clock.read())[1] for _ in range(2))],
    stages=("at the start", "after one tick", "after two ticks"),
)
class Clock:
    def __init__(self, start: int) -> None:
        self.generation = start

    def tick(self) -> None:
        self.generation += 1

    def read(self) -> int:
        return self.generation


prediction(
    "after_scribble",
    True,
    ["What does copy() copy?", "Are the rows of the copy new lists?", "A row that two lists share changes in both."],
)


def _keeps_rows(answer: Any) -> list[Cause]:
    matrix = [[True], [False], [True]]
    shared = run(lambda: any(new is old for new, old in zip(answer(list(matrix)), matrix))).value
    seen = f"Given {matrix}, your result holds one of the very same rows."
    return [Cause("shallow-copy", seen)] if shared else []


exercise(
    FEW,
    [
        "matrix.copy() shares its rows with matrix. row.copy() is a new list with the cells of one row.",
        "Copy the rows one at a time, and collect the copies in a new list.",
        """Fill in each ___:

            def copy_matrix(matrix):
                new_matrix = []
                for row in ___:
                    new_matrix.append(___)
                return ___
        """,
    ],
    audit=_keeps_rows,
)(lessons.copy_matrix)


def _three_worlds(world: Any) -> list[Any]:
    worlds = [plain(world.world())]
    for _ in range(2):
        world.update()
        worlds.append(plain(world.world()))
    return worlds


exercise(
    [(*fill, *bounds) for fill in FILLS[:-1] for bounds in BOUNDS[:2]]
    + [(*fill, *bounds) for fill in FILLS[-2:] for bounds in BOUNDS[2:]],
    [
        "The object must remember its matrix and its four bounds, so store each of them on self.",
        "fill_matrix and update_matrix do the work. update() stores the new matrix; world() returns a copy "
        "in which every row is a new list.",
        """Fill in each ___:

            class Life:
                def __init__(self, seed, rows, columns, birth_low, birth_high, live_low, live_high):
                    for size in [rows, columns]:
                        if ___:
                            raise ValueError(f"a size must be at least 1, not {___}")
                    for bound in [___, ___, ___, ___]:
                        if ___:
                            raise ValueError(___)
                    self.matrix = ___
                    self.birth_low = ___  # And likewise the other three bounds.

                def update(self):
                    self.matrix = update_matrix(self.matrix, ___, ___, ___, ___)

                def world(self):
                    return ___  # A copy in which every row is a new list.
        """,
    ],
    use=_three_worlds,
    stages=("at the start", "after one update", "after two updates"),
    game=Game("border", NINE),
    audit=contracts.audit,
)(life.Life)


@exercise(
    # Seed 6 stops changing after 2 updates and seed 8 dies out after 6, but their lists must go on.
    [(7, 0), (7, 1), (0, 3), (-5, 8), (12, 2), (6, 5), (8, 9)],
    [
        "With 3 updates, the list has 4 numbers.",
        "Make the object once, before the loop. population(life.world()) is its number of live cells now.",
        """Fill in each ___:

            def populations(seed, updates):
                life = Life(seed, 10, 10, 3, 3, 3, 4)
                counts = [population(___)]
                for _ in range(___):
                    ___
                    counts.append(___)
                return counts
        """,
    ],
)
def populations(seed: int, updates: int) -> list[int]:
    start = Life(seed, 10, 10, 3, 3, 3, 4).board
    return [start.step(generation).population for generation in range(updates + 1)]


declare(
    life_program(
        "life_main",
        [
            "The seven numbers come as words of text, from sys.stdin.read().split(). int() makes each a number.",
            "Name them in the order of the input, and pass them in the order of the constructor.",
            """Fill in each ___:

                def main():
                    words = sys.stdin.read().split()
                    numbers = [___ for word in words]
                    rows, columns, ___, ___, ___, ___, ___ = numbers
                    life = Life(___)
                    print_matrix(___)
                    for _ in range(___):
                        ___
                        print_matrix(___)
            """,
        ],
    )
)
