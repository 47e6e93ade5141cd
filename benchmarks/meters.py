"""The time and the peak memory of a call or of a command. Memory is read as Linux reports it."""

import ctypes
import gc
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

# A process inherits its parent's peak, so commands start from this small one.
LAUNCHER = """import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)
sys.exit(status)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        shown = f"{self.seconds:.1f} s" if self.seconds > 0.99 else f"{1000 * self.seconds:.3g} ms"
        return f"{shown}, {self.megabytes:,.0f} MB"


def megabytes(field: str, process: int | str = "self") -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1000 if found else 0


def call(work: Callable[[], object]) -> Cost:
    """Processor time, and the most memory that the call adds."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Starts the peak afresh.
    before, start = megabytes("VmRSS"), time.process_time()
    work()
    return Cost(time.process_time() - start, max(megabytes("VmHWM") - before, 0))


def command(*words: object, waiting: bool = False, **options: object) -> Cost:
    """Processor time of ``fewwords WORDS``, and the peak memory of its largest process.

    The workflow's jobs are missing from their parents' accounts. So for it, ``waiting`` gives the
    time on the clock, and the jobs' peaks are read four times a second.
    """
    launch = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "fewwords", *map(str, words)]
    with TemporaryFile("w+") as errors:
        start, peak = time.perf_counter(), 0.0
        launcher = subprocess.Popen(launch, stdout=subprocess.PIPE, stderr=errors, **options)
        while True:
            with suppress(subprocess.TimeoutExpired):
                account, _ = launcher.communicate(timeout=0.25)
                break
            with suppress(OSError, psutil.NoSuchProcess):
                for job in psutil.Process(launcher.pid).children(recursive=True):
                    peak = max(peak, megabytes("VmHWM", job.pid))
        waited = time.perf_counter() - start
        if launcher.returncode:
            errors.seek(0)
            sys.exit(f"fewwords {' '.join(map(str, words))} failed:\n{errors.read()[-3000:]}")
    seconds, largest = map(float, account.split())
    return Cost(waited if waiting else seconds, max(peak, largest))
