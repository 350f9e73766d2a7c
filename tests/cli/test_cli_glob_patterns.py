"""The commands expand glob patterns among their inputs, which Windows shells do not do."""

from pathlib import Path

import pytest

from spacy_vader.cli import COMMANDS, main

FILES = {"b.csv": "text\nbad\n", "a.csv": "text\ngood\n", "c.tsv": "text\nfine\n"}


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["*.csv"], ["good", "bad"]),
        (["c.tsv", "?.csv"], ["fine", "good", "bad"]),
        (["[bc].*"], ["bad", "fine"]),
    ],
)
def test_score_reads_the_matches_of_each_pattern_in_sorted_order(score, patterns, expected):
    assert score(*patterns, files=FILES).values("text") == expected


def test_existing_file_whose_name_is_a_pattern_is_read_literally(score):
    assert score("[a].csv", files=FILES | {"[a].csv": "text\nsad\n"}).values("text") == ["sad"]


def test_pattern_without_matches_is_reported_as_a_missing_file(score):
    run = score("*.json", files=FILES)
    assert run.code == 1 and run.err.startswith("Error: ") and "*.json" in run.err


def test_option_value_is_not_expanded(score):
    assert score("--text", "*", files=FILES).values("text") == ["*"]


def test_output_that_a_pattern_matches_is_not_overwritten(score):
    assert score("*.csv", "-o", "a.csv", files=FILES).code == 1
    assert Path("a.csv").read_text() == FILES["a.csv"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_opens_the_match_of_a_pattern(command, tmp_path, capsys):
    (tmp_path / "invalid.jsonl").write_text("{")
    output_args = ["-o", str(tmp_path / "pipeline")] if command in ("train", "induce") else []
    with pytest.raises(SystemExit):
        main([command, str(tmp_path / "*.jsonl"), *output_args])
    assert "invalid.jsonl" in capsys.readouterr().err
