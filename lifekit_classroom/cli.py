"""The lifekit command: results on standard output, and one line on standard error for bad input."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable
from importlib import metadata, util
from pathlib import Path
from typing import Any, NoReturn

from lifekit.programs.game import game
from lifekit.programs.play import play
from lifekit.programs.prompts import Answers
from lifekit.programs.ranges import ranges
from lifekit_classroom.messages import in_one_line


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _at_least(low: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or int(text) < low:
            raise argparse.ArgumentTypeError(f"must be a whole number, {low} or more, not {text!r}")
        return int(text)

    return number


def _parser() -> Parser:
    parser = Parser(prog="lifekit", description="A teaching kit for Conway's Game of Life.")
    parser.add_argument("--version", action="version", version=f"lifekit {metadata.version('lifekit-classroom')}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> Callable[..., object]:
        return commands.add_parser(name, help=purpose, description=purpose).add_argument

    course = "your course's folder (default: the course you are in, or else the kit's own)"

    add = command("play", "print a board and its next generations")
    add("file", nargs="?", metavar="FILE", help="a board or a pattern file (default: read standard input)")
    add("--generations", type=_at_least(0), default=3, metavar="N", help="how many to print after it (default: 3)")
    add("--storage", choices=["2d", "flat", "both"], type=str.lower, help="use nested lists, one flat list, or both")

    add = command("ranges", "play on a random board, given its size, a seed, and the ranges for birth and survival")
    add("--generations", type=_at_least(0), default=5, metavar="N", help="how many to print after it (default: 5)")

    command("game", "play on a board that you type: its size, its cells as 1 and 0, and the number of iterations")

    add = command("check", "check a student's assignment program, part by part")
    add("file", type=Path, metavar="FILE.py", help="game_of_life.py, board_game.py or life.py")

    add = command("init", "copy the course into a folder; run again, it updates the files that nobody has changed")
    add("folder", type=Path, metavar="DIR", help="where the course goes")
    add("--solutions", action="store_true", help="also copy the solved lessons into DIR/solutions, for you to edit")

    add = command("build", "make the students' notebooks in DIR from the solved ones in DIR/solutions")
    add("folder", type=Path, nargs="?", metavar="DIR", help="your course's folder (default: the course you are in)")
    add("--force", action="store_true", help="also overwrite files that someone has worked in")
    add("--run", action="store_true", help="first run the solved lessons and store their outputs")
    add("--nbgrader", type=Path, metavar="FOLDER", help="also write the course here as an nbgrader assignment's source")

    add = command("handout", "make what students get: a zip, notebooks for Google Colab, or a website")
    add("folder", type=Path, nargs="?", metavar="DIR", help=course)
    add("--lesson", metavar="NN", help="the lessons and assignments to hand out, such as 00,01,04a (default: all)")
    add("--out", type=Path, metavar="FILE.zip", help="write a zip for students to install on their own computers")
    add("--colab", type=Path, metavar="FOLDER", help="write notebooks for Colab, and the files they fetch; needs --url")
    add("--url", metavar="BASE", help="the web address to which you will upload the --colab folder")
    add("--site", type=Path, metavar="FOLDER", help="write a website that runs the lessons in the browser")
    add("--pyodide", metavar="DIR_OR_URL", help="where to get Pyodide, the site's Python (default: download it)")

    add = command("grade", "run students' notebooks and programs, and mark them")
    add("folder", type=Path, metavar="FOLDER_OR_ZIP", help="the submissions, such as the zip from Canvas or Moodle")
    add("--out", type=Path, required=True, metavar="FILE.csv", help="the marks; other results are written beside it")
    add("--lesson", metavar="NN", help="the lessons or assignments that count, such as 01,02 or 04a")
    add("--course", type=Path, metavar="DIR", help=course)
    add("--gradebook", type=Path, metavar="EXPORT.csv", help="a gradebook from Canvas or Moodle; a copy gets the marks")
    add("--column", metavar="NAME", help="the gradebook's column for the marks (default: a new one)")
    add("--replace", action="store_true", help="overwrite marks already in the gradebook")
    add("--out-of", type=float, metavar="N", help="scale the totals to N points (default: the column's maximum)")
    add("--adjust", type=Path, metavar="FILE.csv", help="your own marks, in columns student, points and comment")
    add("--feedback", type=Path, metavar="DIR", help="write a feedback page for each student here")
    add("--timeout", type=_at_least(1), default=10, metavar="SECONDS", help="CPU time for one statement (default: 10)")
    add("--jobs", type=_at_least(1), metavar="N", help="how many files to mark at once (default: one for each core)")
    return parser


def _run(command: str, options: dict[str, Any]) -> int:
    if command == "check":
        from lifekit_classroom.student.programs import check_in_terminal

        return check_in_terminal(options["file"])
    if command == "play":
        play(**options)
    elif command == "ranges":
        ranges(Answers.from_stdin(), **options)
    elif command == "game":
        game(Answers.from_stdin())
    elif not util.find_spec("lifekit_classroom.teacher"):
        raise ValueError("this command is for instructors, and what is installed here is the students' kit")
    elif command == "handout":
        from lifekit_classroom.teacher.course.handouts import handout

        print(handout(**options))
    elif command == "grade":
        from lifekit_classroom.teacher.grading.command import grade

        grade(**options)
    else:
        from lifekit_classroom.teacher.course import editions

        print(editions.init(**options) if command == "init" else editions.build(**options))
    return 0


def main(argv: list[str] | None = None) -> int:
    options = vars(_parser().parse_args(argv))
    command = options.pop("command")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe may lack a name's letters.
    try:
        status = _run(command, options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (ValueError, EOFError, OSError) as error:
        # The reader of our output has gone. Windows calls that EINVAL.
        if isinstance(error, OSError) and not error.filename and error.errno in (errno.EPIPE, errno.EINVAL):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again at exit.
            return 141
        print(f"lifekit {command}: {in_one_line(error)}", file=sys.stderr)
        return 2
    return status
