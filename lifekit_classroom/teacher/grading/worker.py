"""The process that marks one submission. It reads a Job, and writes each Step and then the Outcome."""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from lifekit_classroom.lessons.assignments import check_file
from lifekit_classroom.lessons.marking import PROGRAM
from lifekit_classroom.running.guard import guarded
from lifekit_classroom.running.program_files import ProgramFile
from lifekit_classroom.teacher.course.cells import packages_imported
from lifekit_classroom.teacher.grading.jobs import Job, Outcome, Step
from lifekit_classroom.teacher.grading.notebooks import NotebookRun
from lifekit_classroom.teacher.grading.shell import QuietShell, unattended


def main() -> None:
    # Copies of our input and output, which are then pointed at nothing for the student's code.
    grader, progress = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    with unattended() as shell:
        job = Job(**json.loads(grader.readline()))
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        if sys.platform != "win32":  # There, a read that is waiting on a pipe can stop a library from loading.
            threading.Thread(target=_end_with_the_grader, args=[grader.fileno()], daemon=True).start()
        try:
            reports, notes = _mark(job, shell, lambda step: print(json.dumps(step), file=progress, flush=True))
        except Exception as error:
            reports, notes = {}, [f"The grader could not run it: {type(error).__name__}: {error}."]
        data = {"reports": [asdict(report) for report in reports.values()], "notes": notes}
        print(json.dumps(data), file=progress, flush=True)
        os._exit(0)  # Without waiting for any thread that the student started.


def _end_with_the_grader(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _mark(job: Job, shell: QuietShell, announce: Callable[[Step], None]) -> Outcome:
    if "matplotlib" in packages_imported([job.setup]):
        import_module("matplotlib.pyplot")  # Before the guard, so that all workers share one cache of fonts.
    os.chdir(job.folder)
    sys.path.insert(0, job.folder)
    tempfile.tempdir = job.folder
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "MPLCONFIGDIR"], job.folder))
    with guarded(Path(job.folder)):
        exec(job.setup, shell.user_ns)
        if not job.program:
            return NotebookRun(shell, job, announce).mark()
        if job.program in job.stopped:
            return Outcome({}, [])
        announce(Step(job.program, f"checking {job.program}", is_check=True))
        return _mark_program(job.program)


def _mark_program(path: str) -> Outcome:
    """A module that is missing costs the program's point by the rules. It may also be why a function fails."""
    reports = {report.exercise: report for report in check_file(path)}
    missing = [name for name in sorted(packages_imported([ProgramFile(path).readable_text])) if not find_spec(name)]
    errors = "".join(report.summary for name, report in reports.items() if name != PROGRAM)
    if missing and ("NameError" in errors or "ModuleNotFoundError" in errors):
        return Outcome({}, [f"{path} imports {missing[0]}, which was not handed in and is not installed here."])
    return Outcome(reports, [])
