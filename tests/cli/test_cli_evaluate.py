"""Tests of `spacy-vader evaluate` and `read_labelled`."""

import io
import json

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_vader
from spacy_vader.cli import main

LABELS_CSV = "text,label\nLovely,pos\nAwful,neg\nA sick trick,pos\nA chair,neg\n"
STARS_CSV = "review,stars\nLovely,5\nAwful,1\nFine,3\nGood,4\n"


@pytest.fixture
def evaluate_file(tmp_path, capsys):
    """Provide a function that runs the command on a file and returns its JSON or its error."""

    def run_command(content, *options, name="data.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit) as exit_info:
            main(["evaluate", str(tmp_path / name), "--json", *map(str, options)])
        stdout, stderr = capsys.readouterr()
        return stderr if exit_info.value.code else json.loads(stdout)

    return run_command


@pytest.fixture
def evaluate_stdin(monkeypatch, capsys):
    """Provide a function that runs the command on stdin and returns its exit code and output."""

    def run_command(content, *options):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content.encode())))
        )
        with pytest.raises(SystemExit) as exit_info:
            main(["evaluate", *options])
        return exit_info.value.code, *capsys.readouterr()

    return run_command


def test_command_stdin_prints_tables(evaluate_stdin):
    exit_code, stdout, stderr = evaluate_stdin(LABELS_CSV, "--lexicon", "vader")
    assert exit_code == 0
    assert stderr == 'standard input: texts from "text", labels from "label"\n'
    report = " ".join(stdout.split())
    assert "Accuracy 50.0% 95% confidence interval 15.0% to 85.0%" in report
    assert "1 neutral answer counted as wrong" in report
    assert "sick -2.30 1 0 positive" in report


def test_command_unmapped_stars_fails_and_suggests_label_map(evaluate_stdin):
    exit_code, stdout, stderr = evaluate_stdin(STARS_CSV)
    assert (exit_code, stdout) == (1, "")
    (line,) = stderr.splitlines()
    assert 'line 2: the label "5"' in line
    assert '--label-map "1..2=negative,3=neutral,4..5=positive"' in line


@pytest.mark.parametrize(
    "content",
    [
        LABELS_CSV,
        "\ufeffMy reviews\r\n\r\nText;Sentiment\r\nLovely;1\r\nAwful;0\r\n"
        ";\r\nA sick trick;1\r\nA chair;0",
        LABELS_CSV.replace("label", "verdict"),
        LABELS_CSV.removeprefix("text,label\n"),
    ],
)
def test_command_json_matches_python_api(evaluate_file, content):
    texts, labels = ["Lovely", "Awful", "A sick trick", "A chair"], ["pos", "neg", "pos", "neg"]
    assert evaluate_file(content) == spacy_vader.evaluate(texts, labels).to_dict()


def test_command_mapped_stars_serve_as_labels_and_scores(evaluate_file):
    metrics = evaluate_file(
        STARS_CSV, "--label-map", "1..2=neg,3=skip,4..5=pos", "--lexicon", "vader"
    )
    assert (metrics["texts"], metrics["skipped"], metrics["accuracy"]) == (3, 1, 1)
    assert metrics["correlation"]["spearman"] == pytest.approx(1)


def test_command_scores_only_gives_correlation_without_accuracy(evaluate_file):
    assert evaluate_file(STARS_CSV, "--score-column", "stars")["correlation"]["texts"] == 4
    assert evaluate_file("text,score\nGood,0.7\nBad,-0.2\n")["accuracy"] is None


def test_command_invalid_score_fails_only_with_score_column(evaluate_file):
    content = "text,label,rating\nGood,pos,5\nBad,neg,1\nFun,pos,n/a\n"
    assert evaluate_file(content)["correlation"]["texts"] == 2
    assert "line 4: the score is 'n/a'" in evaluate_file(content, "--score-column", "rating")


@pytest.mark.parametrize("has_other_components", [False, True])
def test_command_model_option_uses_saved_pipeline(evaluate_file, tmp_path, has_other_components):
    nlp = spacy_vader.load(lexicon="vader", overrides={"sick": 3, "chair": -1})
    if has_other_components:
        nlp.add_pipe("sentencizer", first=True)
    nlp.to_disk(tmp_path / "model")
    assert evaluate_file(LABELS_CSV, "--model", tmp_path / "model")["accuracy"] == 1


def test_command_docbin_takes_labels_from_cats(evaluate_file):
    docs = list(spacy.blank("en").pipe(["Good", "Bad"]))
    docs[0].cats, docs[1].cats = {"POSITIVE": 1.0}, {"POSITIVE": 0.0}
    assert evaluate_file(DocBin(docs=docs).to_bytes(), name="dev.spacy")["accuracy"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LABELS_CSV + "So so,\n", "line 6: the row has no label"),
        ("text,label\n", "has no rows"),
        ("label\npos\nneg\n", "cannot hold both the texts and their labels"),
        ("text,author\nGood,Ann\n", "--label-column"),
        ("text,sentiment,polarity,score\nGood,pos,neg,0.5\n", "--label-column"),
        ("text,sentiment_label,sentiment_compound\nGood,positive,0.4\n", "--label-column"),
    ],
)
def test_command_invalid_file_fails(evaluate_file, content, message):
    assert message in evaluate_file(content)


def test_command_two_headerless_columns_detects_labels(evaluate_file):
    assert evaluate_file("So good\t1\nSo bad\t0\nNot good\t1\n", name="a.txt")["accuracy"] == 2 / 3


def test_read_labelled_returns_pairs_and_rejects_scores(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(STARS_CSV)
    rows = spacy_vader.read_labelled(path, label_map="..2=neg,3=skip,4..=pos")
    assert rows == [("Lovely", "positive"), ("Awful", "negative"), ("Good", "positive")]
    path.write_text("text,score\nGood,0.7\n")
    with pytest.raises(spacy_vader.InputError, match="has scores and no labels"):
        spacy_vader.read_labelled(path)


def test_command_single_column_fails(evaluate_file):
    assert "just one column; add another with each label" in evaluate_file("text\nGood\nBad\n")
