"""Run `spacy-vader score` in this process, so that spaCy is imported once."""

import csv
import io
import json
from typing import NamedTuple

import pytest

from spacy_vader.cli import main

SCORES = [f"sentiment_{name}" for name in ("label", "compound", "positive", "neutral", "negative")]


class Run(NamedTuple):
    """The exit code, standard output and standard error of a command."""

    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.split("\n")[:-1]]

    @property
    def cells(self):
        assert self.code == 0, self.err
        return list(csv.reader(io.StringIO(self.out, newline="")))

    def values(self, key="sentiment_compound"):
        return [row[key] for row in self.rows]


@pytest.fixture
def score(capsys, tmp_path, monkeypatch):
    """Return a function that saves `files` in an empty directory, and runs `score` there."""
    monkeypatch.chdir(tmp_path)

    def run_score(*args, files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.raises(SystemExit) as exit_info:
            main(["score", *map(str, args)])
        return Run(exit_info.value.code, *capsys.readouterr())

    return run_score


def format_json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)
