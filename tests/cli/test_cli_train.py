"""Tests of `spacy-vader train`."""

from pathlib import Path

import pytest
import spacy

from spacy_vader import analyze
from spacy_vader.cli import main
from spacy_vader.pipeline.saving import LEXICON_PATH

REVIEWS = Path(__file__).parents[2] / "examples/project/assets/reviews.csv"


@pytest.fixture
def run_train(tmp_path, capsys, monkeypatch):
    """Provide a function that trains into the directory "model" and returns its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_vader.training.selection.C_GRID", (30.0,))
    Path("toy.tsv").write_text("good\t1.9\n")

    def run_command(data, *options):
        if isinstance(data, str):
            Path("data.csv").write_text(data)
            data = "data.csv"
        with pytest.raises(SystemExit):
            main(["train", str(data), "-o", "model", *options])
        stdout, stderr = capsys.readouterr()
        return " ".join((stderr + stdout).split())

    return run_command


def test_command_prints_metrics_and_writes_standalone_lexicon(run_train):
    report = run_train(REVIEWS, "--top", "50", "--lexicon", "vader")
    assert "Held out: 150 texts Before After Accuracy" in report
    assert "laggy new -" in report and "insane -1.70 +" in report
    text = "Sturdy, but VERY laggy, and it's not snappy!"
    sentiment = spacy.load("model")(text)._.sentiment
    assert sentiment.label == "negative"
    assert analyze(text, lexicon="model" / LEXICON_PATH) == sentiment


def test_command_without_gain_prints_recalls_and_keeps_lexicon(run_train):
    rows = "".join(f"good {index},positive\nnot good {index},negative\n" for index in range(10))
    report = run_train("text,label\n" + rows, "--lexicon", "toy.tsv")
    assert "Recall, negative 100.0% 100.0% Recall, positive 100.0% 100.0%" in report
    assert "0 changed, 0 new. Learning did not clearly beat the starting lexicon" in report
    assert spacy.load("model")("good")._.sentiment == analyze("good", lexicon="toy.tsv")


def test_command_custom_quantities_are_saved_in_pipeline(run_train):
    run_train(REVIEWS, "--bad-quantity", "spoilage", "--lexicon", "toy.tsv")
    assert spacy.load("model")("Spoilage fell")._.sentiment.label == "positive"


def test_command_dev_set_is_evaluated_but_not_fitted(run_train):
    run_train(REVIEWS, "--lexicon", "toy.tsv")
    expected = ("model" / LEXICON_PATH).read_bytes()
    Path("dev.csv").write_text("text,label\nIt overheats,negative\nSo snappy,positive\n")
    report = run_train(REVIEWS, "--lexicon", "toy.tsv", "--dev", "dev.csv")
    assert "Dev: 2 texts Before After Accuracy 0.0% 100.0%" in report
    assert ("model" / LEXICON_PATH).read_bytes() == expected


def test_command_indonesian_stars_are_scores_and_overrides_are_frozen(run_train):
    rows = [
        f"nomor {index} {word},{stars}"
        for index in range(9)
        for word, stars in [("zor", 5), ("bla", 1)]
    ]
    Path("overrides.tsv").write_text("nomor\t0.5\n")
    report = run_train(
        "\n".join(["ulasan,rating", *rows]), "--lang", "id", "--overrides", "overrides.tsv"
    )
    assert 'scores from "rating"' in report and "Pearson" in report
    zor, bla, nomor = (token._.valence for token in spacy.load("model")("zor bla nomor"))
    assert zor > 0 > bla and nomor == 0.5


def test_command_identity_terms_get_entries_only_with_keep_group_words(run_train):
    pairs = [("christian", "pos"), ("muslim", "neg")]
    rows = "".join(
        f"A {word} pen {index},{label}\n" for index in range(20) for word, label in pairs
    )
    run_train("text,label\n" + rows, "--lexicon", "toy.tsv")
    assert spacy.load("model")("muslim")[0]._.valence == 0
    run_train("text,label\n" + rows, "--lexicon", "toy.tsv", "--keep-group-words")
    assert spacy.load("model")("muslim")[0]._.valence < 0


@pytest.mark.parametrize("command", ["train", "induce"])
def test_command_output_with_other_components_is_not_overwritten(tmp_path, capsys, command):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    nlp.to_disk(tmp_path)
    with pytest.raises(SystemExit):
        main([command, str(REVIEWS), "-o", str(tmp_path)])
    assert "also holds sentencizer, which would be lost" in capsys.readouterr().err
    assert spacy.load(tmp_path).pipe_names == ["sentencizer", "vader_sentiment"]


def test_command_failure_leaves_existing_pipeline_unchanged(run_train, tmp_path):
    def read_saved_files():
        return {path: path.read_bytes() for path in Path("model").rglob("*") if path.is_file()}

    run_train(REVIEWS, "--lexicon", "toy.tsv")
    before = read_saved_files()
    assert "needs at least two classes" in run_train("text,label\n" + "Nice one,pos\n" * 20)
    assert "at least 10 labelled texts" in run_train("text,label\nNice one,pos\nBad one,neg\n")
    assert "just one column" in run_train("text\n" + "Nice one\n" * 20)
    assert "missing.csv" in run_train(REVIEWS, "--dev", "missing.csv")
    assert read_saved_files() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "model", "toy.tsv"]
