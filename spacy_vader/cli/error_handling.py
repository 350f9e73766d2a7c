"""End a command that cannot finish with one line on standard error, and no traceback."""

import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from spacy_vader.errors import InputError
from spacy_vader.io.escaping import escape_single_line

_TERMINATION_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def handle_errors() -> Iterator[None]:
    """Turn the errors and signals that users can cause into an exit. A bug keeps its traceback."""
    # A signal that is ignored, as under nohup, stays ignored.
    handled_signals = [
        number for number in _TERMINATION_SIGNALS if signal.getsignal(number) is signal.SIG_DFL
    ]
    for signal_number in handled_signals:
        signal.signal(signal_number, _exit_on_signal)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _print_message("Warning", message)
            yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        _exit_on_signal(signal.SIGINT)
    except BrokenPipeError:
        _discard_stdout()
        sys.exit(0)
    except InputError as error:
        _exit_with_error(error)
    except MemoryError:
        _exit_with_error("Out of memory; give fewer or shorter texts, or use fewer processes.")
    except OSError as error:
        cause = error.strerror or error
        _exit_with_error(f"{error.filename}: {cause}." if error.filename else f"{cause}.")
    finally:
        for signal_number in handled_signals:
            signal.signal(signal_number, signal.SIG_DFL)


def _exit_on_signal(signal_number: int, frame: object = None) -> NoReturn:
    """Exit with the shell's status for a signal, unwinding the stack to remove partial files."""
    sys.exit(128 + signal_number)


def _exit_with_error(message: object) -> NoReturn:
    """Flush the output so far, print `message` as an error, and exit with status 1."""
    try:
        sys.stdout.flush()
    except OSError:
        _discard_stdout()
    _print_message("Error", message)
    sys.exit(1)


def _print_message(severity: str, message: object) -> None:
    """Print `message` on one escaped line of standard error, after its `severity`."""
    print(f"{severity}: {escape_single_line(str(message))}", file=sys.stderr)


def _discard_stdout() -> None:
    """Redirect standard output to the null device, so that the flush at exit cannot fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
