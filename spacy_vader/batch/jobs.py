"""Run a function over batches, in this process or in worker processes."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from spacy_vader.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOB_COUNT = 256
GC_THRESHOLD = 20_000


def check_job_count(jobs: int) -> None:
    """Reject a number of worker processes that is out of range."""
    if not 1 <= jobs <= MAX_JOB_COUNT:
        raise InputError(f"-j is {jobs}; expected a process count from 1 to {MAX_JOB_COUNT}.")


@contextmanager
def reduce_gc_frequency() -> Iterator[None]:
    """Run the garbage collector less often. Lexicon entries and rows have no cycles."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def open_ordered_map(
    function: Callable[[Item], Result], process_count: int
) -> AbstractContextManager[Callable[[Iterable[Item]], Iterator[Result]]]:
    """Open a function that maps `function` over items in order, in `process_count` processes.

    Enter this before any thread starts, because it may fork.
    """
    if process_count == 1:
        return nullcontext(partial(map, function))
    from spacy_vader.batch.workers import open_worker_map  # `multiprocessing` is slow to import.

    return open_worker_map(function, process_count)
