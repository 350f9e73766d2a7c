"""The commands of the recipes do their jobs. test_examples.py runs the page's Python sessions."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

import spacy_vader

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "recipes.md").read_text("utf-8")
PROGRAMS = {"python": [sys.executable], "spacy-vader": [sys.executable, "-m", "spacy_vader"]}


@pytest.fixture(autouse=True)
def recipe_files(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples/project/assets", "examples/project/assets")
    for name, content in re.findall(r'```\w+ title="(.*?)"\n(.*?)```', PAGE, re.S):
        Path(name).write_text(content, "utf-8")


def run_recipe(heading):
    recipe = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    for block in re.findall(r"```sh\n(.*?)```", recipe, re.S):
        for program, *arguments in map(shlex.split, block.splitlines()):
            subprocess.run([*PROGRAMS[program], *arguments], check=True)


def read_column(path, name):
    return [row[name] for row in csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())]


def test_report_recipe_writes_page_and_table():
    run_recipe("From a file of reviews to a report")
    assert "Station" in Path("report.html").read_text("utf-8")
    assert read_column("scored.csv", "service_label") == [
        "positive",
        "",
        "negative",
        "negative",
        "",
    ]


def test_long_document_recipe_labels_each_sentence():
    run_recipe("A long document, sentence by sentence")
    labels = read_column("sentences.csv", "sentiment_label")
    assert labels == ["neutral", "positive", "negative", "neutral", "positive"]
    assert "terrible" in Path("stay.html").read_text("utf-8")


def test_training_recipe_learns_a_lexicon():
    run_recipe("Training in a spaCy project")
    assert len(read_column("learned.csv", "sentiment_label")) == 5
    assert Path("training/model-best/vader_sentiment/lexicon.tsv").exists()
    learned = spacy.load("training/model-best").get_pipe("vader_sentiment").lexicon
    assert learned.valences != spacy_vader.load().get_pipe("vader_sentiment").lexicon.valences
