"""Run the installed command as a child process."""

import os
import signal
import subprocess
import sys
import sysconfig
import traceback
from functools import partial
from pathlib import Path
from subprocess import PIPE

import spacy_vader
from spacy_vader.cli import main

COMMAND = str(Path(sysconfig.get_path("scripts")) / "spacy-vader")
TIMEOUT = 120


def start_command(*args, fork=True, **popen_options):
    """Start the command, and return its `Popen`.

    With `fork`, on Linux, the child runs the command without `exec`, which saves importing spaCy.
    A test of the interpreter's start-up or shutdown must pass `fork=False`.
    """
    args = list(map(str, args))
    if fork and sys.platform == "linux":
        spacy_vader.analyze("Good.", lexicon="vader")  # The child inherits the cached lexicon.
        popen_options.update(preexec_fn=partial(_run_in_forked_child, args), restore_signals=False)
    else:
        # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        popen_options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    return subprocess.Popen([COMMAND, *args], **{"stdout": PIPE, "stderr": PIPE} | popen_options)


def run_command(*args, input=b"", **options):
    """Run the command to its end with `input` on standard input, and return its result."""
    with start_command(*args, **{"stdin": PIPE} | options) as process:
        try:
            stdout, stderr = process.communicate(input, TIMEOUT)
        finally:
            process.kill()
    return subprocess.CompletedProcess(args, process.returncode, stdout, stderr)


def _run_in_forked_child(args):
    """Run the command on the streams that `Popen` has set up, and exit."""
    exit_code = 1
    try:
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))  # `Popen` waits until its status pipe closes.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", 1)
        main(args)
    except SystemExit as exit_request:
        exit_code = exit_request.code
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(exit_code)
