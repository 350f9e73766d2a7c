"""The command as a process: pipes, terminals, signals and workers."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest
from cli_process import TIMEOUT, run_command, start_command

pytestmark = pytest.mark.skipif(os.name != "posix", reason="POSIX pipes and signals")

SCORE = ("score", "--lexicon", "vader")
SAMPLE_PATH = Path(__file__).parents[2] / "examples" / "reviews.csv"
ROW_COUNT = 9000
# The batches differ in cost, so that workers finish them out of order.
CSV = b"id,text\n" + b"".join(
    b"%d,%s\n" % (index, b"good day " * (index // 500 % 7)) for index in range(ROW_COUNT)
)


@pytest.fixture
def running_command(tmp_path, request):
    """Start `score` with two workers, and wait until it has written rows and needs more input."""
    (tmp_path / "out.csv").write_text("earlier")
    args = *SCORE, "-j", 2, "-o", tmp_path / "out.csv"
    fork = getattr(request, "param", True)
    with start_command(*args, fork=fork, stdin=PIPE, start_new_session=True) as process:
        try:
            process.stdin.write(CSV)
            process.stdin.flush()
            deadline = time.monotonic() + TIMEOUT
            while not any(path.stat().st_size > 1000 for path in tmp_path.iterdir()):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


def run_python(*args, input=b""):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, input=input, capture_output=True, timeout=TIMEOUT, check=False)


@pytest.mark.parametrize(
    ("args", "expected"),
    [(["--help"], b"evaluate"), (["--version"], b"spacy-vader 0."), (["score", "-h"], b"--column")],
)
def test_help_imports_no_heavy_library(args, expected):
    result = run_python("-X", "importtime", "-m", "spacy_vader", *args)
    imported = {line.rpartition(b"|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and expected in result.stdout
    assert b"click" in imported and b"spacy" not in imported
    assert imported.isdisjoint([b"numpy", b"pandas", b"pyarrow", b"python_calamine", b"xlsxwriter"])


def test_invalid_input_and_options_print_no_traceback():
    result = run_command(*SCORE, input=b'{"text": "good"}\n{oops\n')
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (1, b"", 1)
    assert result.stderr.startswith(b"Error: standard input, line 2: this is not valid JSON")
    result = run_command(*SCORE, "--colum", "x")
    assert result.returncode == 2
    assert b"--column" in result.stderr and b"Traceback" not in result.stderr


def test_redirection_of_output_to_input_is_rejected(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(CSV)
    with path.open("ab") as append_stream, path.open("rb") as read_stream:
        assert b"is both" in run_command(*SCORE, path, stdout=append_stream).stderr
        assert b"is both" in run_command(*SCORE, "-o", path, stdin=read_stream).stderr
    assert path.read_bytes() == CSV


def test_workers_keep_row_order_with_fork_and_spawn():
    expected = run_command(*SCORE, input=CSV).stdout
    row_ids = [json.loads(line)["id"] for line in expected.splitlines()]
    assert row_ids == list(map(str, range(ROW_COUNT)))
    assert run_command(*SCORE, "-j", 3, input=CSV).stdout == expected
    program = (
        "import multiprocessing, spacy_vader.cli; "
        "multiprocessing.set_start_method('spawn'); spacy_vader.cli.main()"
    )
    result = run_python("-c", program, *SCORE, "-j", 2, input=CSV)
    assert (result.stdout, result.stderr) == (expected, b'standard input: texts from "text"\n')


def test_scored_rows_are_written_before_input_ends():
    with start_command(*SCORE, "-j", 2, stdin=PIPE) as process:
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        process.stdin.write(b"id,text\n" + b"7,good\n" * 3000)
        process.stdin.flush()
        lines = [process.stdout.readline() for _ in range(2000)]
        watchdog.cancel()
        assert all(b"0.4404" in line for line in lines)
        process.communicate(timeout=TIMEOUT)
        assert process.returncode == 0


def test_rows_before_invalid_row_are_written_with_workers():
    rows = b'{"text": "good"}\n' * 2500 + b"{oops\n"
    serial, parallel = (run_command(*SCORE, "-j", jobs, input=rows) for jobs in (1, 2))
    assert serial.stdout.count(b"\n") == 2000
    assert parallel.returncode == 1
    assert (parallel.stdout, parallel.stderr) == (serial.stdout, serial.stderr)


def test_closed_output_pipe_exits_silently(tmp_path):
    (tmp_path / "a.csv").write_bytes(CSV)
    with start_command(*SCORE, tmp_path / "a.csv", "-j", 2) as process:
        assert json.loads(process.stdout.readline())["id"] == "0"
        process.stdout.close()
        assert (process.stderr.read(), process.wait(TIMEOUT)) == (b"", 0)


@pytest.mark.parametrize(
    ("running_command", "stop_signal"),
    [(False, signal.SIGINT), (True, signal.SIGTERM)],
    indirect=["running_command"],
)
def test_signal_keeps_previous_output(running_command, tmp_path, stop_signal):
    os.killpg(running_command.pid, stop_signal)
    assert running_command.wait(TIMEOUT) == 128 + stop_signal
    assert running_command.stderr.read() == b""
    assert read_files(tmp_path) == {"out.csv": "earlier"}


def test_workers_exit_when_parent_is_killed(running_command, tmp_path):
    running_command.kill()
    running_command.communicate(timeout=TIMEOUT)  # Standard error is open while any worker runs.
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_killed_worker_gives_error(running_command, tmp_path):
    pids = [running_command.pid]
    for pid in pids:  # A fork server may be the workers' parent.
        pids += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    os.kill(pids[-1], signal.SIGKILL)
    _, stderr = running_command.communicate(CSV, timeout=TIMEOUT)
    assert (running_command.returncode, stderr.count(b"\n")) == (1, 1)
    assert stderr.startswith(b"Error: A worker process was killed")
    assert read_files(tmp_path) == {"out.csv": "earlier"}


def test_named_pipe_output_is_written_not_replaced(tmp_path):
    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run_command(*SCORE, "--text", "good", "-o", pipe).returncode == 0
        assert reader.read().endswith(b"\ngood,positive,0.4404,1.0,0.0,0.0\n")
    assert pipe.is_fifo()


@pytest.mark.parametrize("stop_cause", ["signal", "closed output"])
def test_workers_stop_while_named_pipe_input_is_idle(tmp_path, stop_cause):
    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    # The closed output is also flushed when the interpreter shuts down.
    with start_command(*SCORE, "-j", 2, pipe, fork=stop_cause == "signal") as process:
        try:
            with pipe.open("wb") as writer:
                writer.write(b"id,text\n" + b"7,good\n" * 3500)
                writer.flush()
                assert b"0.4404" in process.stdout.readline()
                if stop_cause == "signal":
                    assert all(process.stdout.readline() for _ in range(2000))
                    process.terminate()
                    process.communicate(timeout=TIMEOUT)
                    assert process.returncode == 128 + signal.SIGTERM
                else:
                    process.stdout.close()
                    assert (process.wait(TIMEOUT), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


def test_dev_stdout_output_appends_to_redirected_file(tmp_path):
    log_path = tmp_path / "log"
    log_path.write_text("earlier\n")
    with log_path.open("a") as append_stream:
        run_command(*SCORE, "--text", "good", "-o", "/dev/stdout", stdout=append_stream)
    assert log_path.read_text().startswith('earlier\n{"text": "good"')


def test_terminal_gets_table_and_summary(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"\x1b[2JShop\n" + SAMPLE_PATH.read_bytes() + b",,\n")
    controller, terminal = os.openpty()
    output = b""
    with start_command(*SCORE, tmp_path / "a.csv", stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(controller, "rb", buffering=0) as reader, suppress(OSError):
            while block := reader.read(4096):
                output += block
    assert process.returncode == 0
    assert b"compound" in output and b"0.6588" in output and b"{" not in output
    assert b"Scored 12 rows" in output and b"Skipped 1 blank row." in output
    assert rb'"\x1b[2JShop"' in output


def test_closed_standard_input_gives_error():
    result = run_command(*SCORE, fork=False, preexec_fn=lambda: os.close(0))
    assert result.returncode == 1
    assert result.stderr == b"Error: Standard input is closed; give a file to read.\n"


def test_file_is_scored_with_all_standard_streams_closed(tmp_path):
    args = *SCORE, SAMPLE_PATH, "-o", tmp_path / "out.csv"
    assert run_command(*args, fork=False, preexec_fn=lambda: os.closerange(0, 3)).returncode == 0
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 13
