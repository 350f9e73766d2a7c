"""An ordered `map` over a stream in worker processes, with bounded memory.

`multiprocessing.Pool` reads its whole input ahead, and both it and `ProcessPoolExecutor` can block
forever on a worker that was killed. With one pipe for each worker, that is an immediate error.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import Queue, SimpleQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PENDING_ITEMS_PER_WORKER = 4


@contextmanager
def open_worker_map(
    function: Callable[[Item], Result], process_count: int
) -> Iterator[Callable[[Iterable[Item]], Iterator[Result]]]:
    """Start worker processes, and return a function that maps `function` over items in order."""
    with ExitStack() as stack:
        idle_pipes: SimpleQueue[Any] = SimpleQueue()  # Pipes have another class on Windows.
        # The exit order is: kill the workers, join the threads that wait on them, close the pipes.
        pipe_stack = stack.enter_context(ExitStack())
        executor = stack.enter_context(ThreadPoolExecutor(process_count))
        for _ in range(process_count):
            parent_pipe, worker_pipe = multiprocessing.Pipe()
            worker = multiprocessing.Process(
                target=_run_worker, args=(function, worker_pipe), daemon=True
            )
            with worker_pipe, _ignore_sigint():
                worker.start()
            idle_pipes.put(pipe_stack.enter_context(parent_pipe))
            stack.callback(worker.join)
            stack.callback(worker.kill)
        yield partial(
            _iter_ordered_results,
            lambda item: executor.submit(_call_worker, idle_pipes, item),
            PENDING_ITEMS_PER_WORKER * process_count,
        )


@contextmanager
def _ignore_sigint() -> Iterator[None]:
    """Ignore SIGINT, so that a worker started in the block leaves Ctrl-C to its parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _iter_ordered_results(
    submit: Callable[[Item], Future[Result]], max_pending_count: int, items: Iterable[Item]
) -> Iterator[Result]:
    """Yield the result of each item. A thread submits them, so that no result waits for input."""
    pending: Queue[Future[Result] | BaseException | None] = Queue(max_pending_count)

    # Python aborts at exit if it closes standard input during a read; the argument keeps it open.
    def submit_items(stdin: object) -> None:
        try:
            for item in items:
                pending.put(submit(item))
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    threading.Thread(target=submit_items, args=(sys.stdin,), daemon=True).start()
    while (future_or_error := pending.get()) is not None:
        if isinstance(future_or_error, BaseException):
            raise future_or_error
        yield future_or_error.result()


def _call_worker(idle_pipes: SimpleQueue[Any], item: Any) -> Any:
    """Send `item` to an idle worker, and return its result or raise its exception."""
    pipe = idle_pipes.get()
    try:
        pipe.send(item)
        result = pipe.recv()
    except (EOFError, OSError):
        raise ChildProcessError(
            "A worker process was killed, perhaps for lack of memory; try a lower -j"
        ) from None
    finally:
        idle_pipes.put(pipe)
    if isinstance(result, Exception):
        raise result
    return result


def _run_worker(function: Callable[[Any], Any], pipe: Any) -> None:
    """Reply to each item on `pipe` with the result or the exception of `function`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, this is not inherited.
    threading.Thread(target=_wait_for_parent_exit, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            item = pipe.recv()
            try:
                result = function(item)
            except Exception as error:
                result = error
            pipe.send(result)


def _wait_for_parent_exit() -> None:
    """Block until the parent process has ended, and then terminate this one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
