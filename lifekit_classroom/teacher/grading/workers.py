"""Give each job a fresh process, and hold it to limits from outside."""

import json
import os
import queue
import site
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

import psutil

import lifekit
from lifekit_classroom.checking.reports import Report
from lifekit_classroom.teacher.grading.jobs import Job, Outcome, Step

MOST_MEMORY = 2**30
_CHECK_SECONDS = 60  # To start, or to judge one exercise. The checker's own count of lines runs out well before.
_POLL = 0.1  # Seconds between two looks at a worker.
# By default Python collects garbage after every few hundred new objects, which takes about 4% of a worker's time.
# Much of that is during the imports, so the threshold is raised before them.
_START = "import gc; gc.set_threshold(100_000); from lifekit_classroom.teacher.grading.worker import main; main()"
_INHERITED = ("PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT", "LANG", "LD_LIBRARY_PATH", "PYTHONHOME")


class Stopped(Exception):
    """A worker was stopped, or died, in the Step with this key. With no key, it never got to the student's code."""

    def __init__(self, key: str, words: str) -> None:
        super().__init__(words)
        self.key = key


class Workers:
    """Runs jobs for any number of threads. All that it writes is inside `scratch`."""

    def __init__(self, scratch: Path, timeout: int) -> None:
        self.scratch, self.timeout = scratch, timeout
        self.stopping = threading.Event()
        self._spare: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._spare.put(_Worker(scratch))  # It loads its libraries while the job before it runs.

    def run(self, job: Job) -> Outcome:
        self._spare.put(_Worker(self.scratch))
        with closing(self._spare.get()) as worker:
            worker.send(job)
            spent: dict[str, float] = defaultdict(float)
            while not self.stopping.is_set():
                has_ended = worker.wait()
                step = worker.read_progress()
                if isinstance(step, Outcome):
                    return step
                if has_ended:
                    raise Stopped(step.key, f"{step.words} {worker.last_words()}")
                seconds, memory = worker.usage()
                spent[step.key] += seconds
                limit = max(self.timeout, _CHECK_SECONDS) if step.is_check else self.timeout
                if memory > MOST_MEMORY:
                    raise Stopped(step.key, f"{step.words} used more than {MOST_MEMORY // 2**30} GB of memory")
                if spent[step.key] > limit:
                    raise Stopped(step.key, f"{step.words} did not end in {limit} s")
        raise KeyboardInterrupt

    def close(self) -> None:
        self._spare.get().close()


class _Worker:
    """The grader's end of one `worker` process."""

    def __init__(self, scratch: Path) -> None:
        self._log = Path(tempfile.mkdtemp(dir=scratch), "progress")
        with self._log.open("wb") as log:
            self._process = psutil.Popen(
                [sys.executable, "-P", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=scratch,
                env=_environment(scratch),
                # Ctrl-C is for the grader. A worker that died of it would pass for a student's crash.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        self._cpu_seconds = 0.0

    def send(self, job: Job) -> None:
        with suppress(OSError):  # If it could not start, `last_words` says why.
            self._process.stdin.write(f"{json.dumps(asdict(job))}\n".encode())
            self._process.stdin.flush()

    def wait(self) -> bool:
        """Wait for a moment, and say whether the process has ended."""
        ended, _ = psutil.wait_procs([self._process], _POLL)
        return bool(ended)

    def _last_line(self) -> str:
        return self._log.read_text("utf-8", "replace").rpartition("\n")[0].rpartition("\n")[2]

    def read_progress(self) -> Step | Outcome:
        try:
            data = json.loads(self._last_line())
        except ValueError:
            return Step("", "Python", is_check=True)
        if isinstance(data, list):
            return Step(*data)
        # Reports travel as data, never as HTML, because the student's code could have written them.
        return Outcome({each["exercise"]: Report.from_data(each) for each in data["reports"]}, data["notes"])

    def last_words(self) -> str:
        line = self._last_line()
        return "crashed Python" if line.startswith("[") else f"could not start: {line}"

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe only starts the real one. The guard allows no other child."""
        return [self._process, *self._process.children()] if psutil.WINDOWS else [self._process]

    def usage(self) -> tuple[float, int]:
        """The seconds to charge for the last moment, and the bytes in use.

        Computing and waiting are charged. Being suspended, or queuing for a busy processor, is not.
        """
        try:
            process = self._family()[-1]
            used, status, memory = sum(process.cpu_times()[:2]), process.status(), process.memory_info().rss
        except psutil.Error:
            return 0, 0
        seconds, self._cpu_seconds = used - self._cpu_seconds, used
        # Only Linux tells a process that waits from one that queues. The others may call both running.
        is_waiting = status == psutil.STATUS_SLEEPING or (status == psutil.STATUS_RUNNING and not psutil.LINUX)
        return (_POLL if is_waiting and not seconds else min(seconds, 2 * _POLL)), memory

    def close(self) -> None:
        with suppress(psutil.Error):
            for process in self._family():
                process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


def _environment(scratch: Path) -> dict[str, str]:
    """None of our environment but what Python needs to find the kit."""
    kit = Path(lifekit.__file__).parents[1]
    paths = [Path(each).resolve() for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    if kit.name not in ("site-packages", "dist-packages"):
        paths.append(kit)
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR"), str(scratch))
    environment |= {"PYTHONPATH": os.pathsep.join(map(str, paths)), "PYTHONUSERBASE": site.getuserbase()}
    environment |= {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OPENBLAS_NUM_THREADS": "1"}
    return environment | {"MPLBACKEND": "agg"}
