"""Measure the time and the memory of a call, or of a whole process."""

import os
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

# With -P, Python imports the installed package, and not the source in the working directory.
COMMAND = [sys.executable, "-P", "-m", "spacy_vader"]
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class ProcessResult(NamedTuple):
    """The CPU seconds, the wall-clock seconds and the standard output of a process."""

    cpu: float
    clock: float
    output: str


def run_process(command: Sequence[object], **env: str) -> ProcessResult:
    """Run `command` with one thread for NumPy. If it fails, exit with its standard error."""
    start_times, start_clock = os.times(), time.perf_counter()
    process = subprocess.run(
        list(map(str, command)), check=False, capture_output=True, text=True, env=ONE_THREAD | env
    )
    if process.returncode:
        raise SystemExit(process.stderr)
    end_times = os.times()
    user_seconds = end_times.children_user - start_times.children_user
    system_seconds = end_times.children_system - start_times.children_system
    clock_seconds = time.perf_counter() - start_clock
    return ProcessResult(user_seconds + system_seconds, clock_seconds, process.stdout)


def measure_cpu_seconds(function: Callable[[], object]) -> float:
    """Return the CPU time of one call of `function`."""
    start = time.process_time()
    function()
    return time.process_time() - start


def measure_peak_megabytes(function: Callable[[], object]) -> float:
    """Return the peak memory of one call of `function`, including NumPy's arrays."""
    tracemalloc.start()
    function()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes / 1e6


def print_growth(function: Callable[[list[Any]], object], corpus: list[Any]) -> None:
    """Print the time and memory of `function` on a random tenth of `corpus`, and on all of it."""
    seconds, megabytes = [], []
    for sample in (random.Random(0).sample(corpus, len(corpus) // 10), corpus):
        call = partial(function, sample)
        seconds.append(min(measure_cpu_seconds(call) for _ in range(2)))
        megabytes.append(measure_peak_megabytes(call))  # A separate call, because tracing is slow.
        print(f"{len(sample):,} texts: {seconds[-1]:.2f} s, {megabytes[-1]:.0f} MB", flush=True)
    print(f"{seconds[1] / seconds[0]:.1f} times the time, ", end="")
    print(f"{megabytes[1] / megabytes[0]:.1f} times the memory")
