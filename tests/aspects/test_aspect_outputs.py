"""Aspects from files, and their opinions in tables, terminals and pages."""

import csv
import json
from functools import partial
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import spacy_vader
from spacy_vader.cli import main
from spacy_vader.io.readers.aspects import read_aspects

ASPECTS = {"food": ["pizza", "soup"], "wifi": ["wifi"]}
TEXTS = ["Good pizza. The wifi is bad.", "We had soup.", ""]
EXPECTED_LABELS = [["positive", "negative"], ["neutral", None], [None, None]]
ASPECT_COLUMNS = ["food_label", "food_compound", "wifi_label", "wifi_compound"]


@pytest.fixture(scope="module")
def nlp():
    return spacy_vader.load(aspects=ASPECTS)


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory):
    """Save a pipeline that must be run on Docs, because it has another component."""
    model, directory = spacy_vader.load(lexicon="vader"), tmp_path_factory.mktemp("model")
    model.add_pipe("sentencizer")
    model.to_disk(directory)
    return str(directory)


@pytest.fixture
def run_cli(tmp_path, monkeypatch, capsys):
    """Return a function that runs a command on `TEXTS` with `ASPECTS`, and returns its output."""
    monkeypatch.chdir(tmp_path)
    Path("aspects.txt").write_text("food: pizza, soup\nwifi\n")
    Path("in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))

    def run_command(command, *args, exit_code=0):
        with pytest.raises(SystemExit) as exit_info:
            main([command, "in.jsonl", "--aspects", "aspects.txt", *args])
        assert exit_info.value.code == exit_code
        return "".join(capsys.readouterr())

    return run_command


def get_aspect_labels(frame):
    cells = frame[ASPECT_COLUMNS[::2]].to_numpy().tolist()
    return [[cell if isinstance(cell, str) else None for cell in row] for row in cells]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# things\nfood: pizza, soup\n\nwifi\n"),
        ("a.json", json.dumps(ASPECTS)),
        ("a.yaml", "food: [pizza, soup]\nwifi:\n"),
        ("a.toml", 'food = ["pizza", "soup"]\nwifi = []\n'),
        ("a.csv", "\ufeffAspect,Term\nfood,pizza\nfood,soup\nwifi,\n"),
        ("a.csv", 'food;"pizza, soup"\nwifi;wifi\n'),
        ("a.tsv", "food\tpizza\tsoup\nwifi\n"),
    ],
)
def test_read_aspects_accepts_each_format(name, content, tmp_path):
    (tmp_path / name).write_text(content, "utf-8")
    assert read_aspects(tmp_path / name) == ASPECTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "names no aspect"),
        ("a.txt", "food\n: pizza", "line 2: an aspect's name"),
        ("a.json", '{"food": [1]}', '"food" has the word 1'),
        ("a.json", '{"food"', "cannot be read"),
        ("a.yaml", "food: [", "cannot be read"),
    ],
)
def test_read_aspects_rejects_invalid_file(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(spacy_vader.InputError, match=message):
        read_aspects(tmp_path / name)


def test_aspect_terms_as_string_are_rejected():
    with pytest.raises(spacy_vader.InputError, match="give a list"):
        spacy_vader.load(aspects={"food": "pizza"})


@pytest.mark.parametrize(
    ("name", "read_frame"),
    [
        ("o.csv", pd.read_csv),
        ("o.json", pd.read_json),
        ("o.parquet", pd.read_parquet),
        ("o.xlsx", partial(pd.read_excel, engine="openpyxl")),
    ],
)
def test_score_aspect_columns_match_component(run_cli, nlp, name, read_frame):
    run_cli("score", "-o", name)
    frame = read_frame(name)
    assert list(frame.columns)[-5:] == ["sentiment_negative", *ASPECT_COLUMNS]
    assert get_aspect_labels(frame) == EXPECTED_LABELS
    wifi = nlp(TEXTS[0])._.opinions["wifi"]
    assert frame["wifi_compound"][0] == pytest.approx(wifi.compound)
    assert frame["wifi_compound"].isna().tolist() == [False, True, True]


@pytest.mark.parametrize("options", [[], ["--by-sentence"]])
def test_workers_and_model_give_same_output(run_cli, model_directory, options):
    expected = run_cli("score", "--lexicon", "vader", *options)
    assert run_cli("score", "--lexicon", "vader", "-j", "2", *options) == expected
    assert run_cli("score", "--model", model_directory, *options) == expected


def test_by_sentence_gives_each_sentence_its_mentions(run_cli):
    rows = [json.loads(line) for line in run_cli("score", "--by-sentence").splitlines()]
    assert get_aspect_labels(pd.DataFrame(rows))[:2] == [["positive", None], [None, "negative"]]


def test_table_has_line_for_each_mentioned_aspect(run_cli):
    lines = [
        line.split()[1:3] for line in run_cli("score", "--output-format", "table").splitlines()
    ]
    assert lines[3:5] == [["food", "positive"], ["wifi", "negative"]]


def test_aspect_names_are_escaped_and_deduplicated(run_cli):
    Path("aspects.txt").write_text(json.dumps({'=1%s"<i>': ["pizza"], "sentiment": ["wifi"]}))
    row = json.loads(run_cli("score").splitlines()[0])
    assert (row['=1%s"<i>_label_2'], row["sentiment_label_2"]) == ("positive", "negative")
    run_cli("score", "-o", "o.csv")
    assert "'=1%s\"<i>_label_2" in next(csv.reader(Path("o.csv").read_text().splitlines()))
    run_cli("explain", "-o", "o.html")
    assert "&lt;i&gt;" in Path("o.html").read_text() and "<i>" not in Path("o.html").read_text()


def test_aspects_file_as_output_is_rejected(run_cli):
    run_cli("score", "-o", "aspects.txt", "--output-format", "csv", exit_code=1)
    assert read_aspects("aspects.txt") == ASPECTS


def test_explain_lists_targets_in_text_and_json(run_cli, nlp):
    printed = run_cli("explain")
    assert 'pizza (food)  positive  "Good" +' in printed
    assert "soup (food)  neutral  no word judges it" in printed
    first_explanation = json.loads(run_cli("explain", "--json").splitlines()[0])
    assert [target["name"] for target in first_explanation["targets"]] == ["food", "wifi"]
    assert first_explanation == spacy_vader.explain(TEXTS[0], aspects=ASPECTS).to_dict()
    second_sentence = list(nlp(TEXTS[0]).sents)[1]
    assert [target.text for target in spacy_vader.explain(second_sentence).targets] == ["wifi"]


@pytest.mark.parametrize("library", [pd, pl])
def test_add_sentiment_adds_aspect_columns(library):
    frame = library.DataFrame({"text": TEXTS})
    scored = spacy_vader.add_sentiment(frame, aspects=ASPECTS)
    assert get_aspect_labels(scored) == EXPECTED_LABELS
    missing = scored["wifi_compound"].isna() if library is pd else scored["wifi_compound"].is_null()
    assert list(missing) == [False, True, True]
    without_aspects = spacy_vader.add_sentiment(frame)
    assert scored[list(without_aspects.columns)].equals(without_aspects)
    assert (
        list(spacy_vader.add_sentiment(frame[:0], aspects=ASPECTS).columns)[-4:] == ASPECT_COLUMNS
    )
