"""No command overwrites one of its inputs, whether through `-o` or a redirection."""

import os
from contextlib import ExitStack

import pandas as pd
import pytest
from cli_process import run_command

pytestmark = pytest.mark.skipif(os.name != "posix", reason="POSIX redirections")

REDIRECTIONS = {"<": ("stdin", "rb"), ">>": ("stdout", "ab")}


@pytest.fixture(scope="module")
def input_directory(vader, tmp_path_factory):
    directory = tmp_path_factory.mktemp("inputs")
    (directory / "t.html").write_text("Good.")
    (directory / "c.csv").write_text("text,label\nGood,pos\nBad,neg\n")
    (directory / "o.tsv").write_text("zorp\t1\n")
    (directory / "d").mkdir()
    pd.DataFrame({"text": ["Good"]}).to_parquet(directory / "d" / "part.parquet")
    vader.to_disk(directory / "m")
    return directory


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def run_with_redirections(command_line, directory):
    """Run a command line in `directory`, opening the files of `<` and `>>` as a shell does."""
    args, streams, words = [], {}, iter(command_line.split())
    with ExitStack() as stack:
        for word in words:
            if word in REDIRECTIONS:
                stream_name, mode = REDIRECTIONS[word]
                streams[stream_name] = stack.enter_context((directory / next(words)).open(mode))
            else:
                args.append(word)
        return run_command(*args, cwd=directory, **streams)


@pytest.mark.parametrize(
    "command_line",
    [
        "explain -o t.html < t.html",
        "explain --json c.csv >> c.csv",
        "explain c.csv >> c.csv",
        "explain --text good --overrides o.tsv >> o.tsv",
        "evaluate < c.csv >> c.csv",
        "evaluate c.csv --model m >> m/config.cfg",
        "train c.csv -o new >> c.csv",
        "induce c.csv --seeds o.tsv -o new >> o.tsv",
        "score c.csv --model m -o m/vader_sentiment/lexicon.tsv",
        "score c.csv --model m -o m/meta.json",
        "score d >> d/part.parquet",
    ],
)
def test_output_that_is_an_input_is_rejected(command_line, input_directory):
    files_before = read_files(input_directory)
    result = run_with_redirections(command_line, input_directory)
    assert result.returncode == 1 and b"is both an input and the output" in result.stderr
    assert read_files(input_directory) == files_before
