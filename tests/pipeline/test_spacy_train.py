"""The component under `spacy train`, `spacy evaluate` and the example project."""

import json
import pickle
import runpy
import shutil
from pathlib import Path

import pytest
import spacy
from small_pipelines import create_pipeline
from spacy.cli import project_run
from spacy.cli._util import app
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.training import Example
from spacy.util import load_config
from typer.testing import CliRunner

from spacy_vader import InputError

PROJECT = Path(__file__).parents[2] / "examples/project"
TRAIN_CONFIG = PROJECT / "configs/train.cfg"
TEXTCAT_CONFIG = PROJECT / "configs/beside_textcat.cfg"
SMALL_OVERRIDES = {
    "components.vader_sentiment.lexicon": "vader",
    "nlp.tokenizer.@tokenizers": "tests.SmallTokenizer.v1",
}


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    directory = tmp_path_factory.mktemp("corpus")
    convert = runpy.run_path(PROJECT / "scripts/convert.py")["convert"]
    convert(PROJECT / "assets/reviews.csv", directory, "en", "")
    return {f"paths.{name}": str(directory / f"{name}.spacy") for name in ("train", "dev")}


@pytest.fixture(scope="module")
def trained_directory(tmp_path_factory, paths):
    directory = tmp_path_factory.mktemp("trained")
    train(TRAIN_CONFIG, directory, overrides=paths | SMALL_OVERRIDES)
    return directory / "model-best"


def run_spacy_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def create_examples(nlp, *rows):
    return [Example.from_dict(nlp.make_doc(text), {"cats": cats}) for text, cats in rows]


def create_learning_pipeline(**config):
    nlp = create_pipeline(**config)
    nlp.config["initialize"]["components"]["vader_sentiment"] = {"learn": True}
    return nlp


def test_spacy_train_learns_lexicon_and_evaluate_prints_both_metrics(
    trained_directory, paths, capsys
):
    nlp = spacy.load(trained_directory)
    assert nlp("It overheats.")._.sentiment.label == "negative"
    assert nlp.get_pipe("vader_sentiment").lexicon.additions
    scores = evaluate(str(trained_directory), paths["paths.dev"], silent=False)
    printed = " ".join(capsys.readouterr().out.split())
    assert f"(macro F) {scores['sentiment_macro_f1'] * 100:.2f}" in printed
    assert f"all (accuracy) {scores['sentiment_acc'] * 100:.2f}" in printed


def test_spacy_train_without_learn_keeps_lexicon(paths, tmp_path):
    overrides = paths | SMALL_OVERRIDES | {"initialize.components.vader_sentiment.learn": False}
    train(TRAIN_CONFIG, tmp_path, overrides=overrides)
    saved = spacy.load(tmp_path / "model-best").get_pipe("vader_sentiment").lexicon
    bundled = create_pipeline().get_pipe("vader_sentiment").lexicon
    assert (saved.valences, saved.additions) == (bundled.valences, {})


@pytest.mark.parametrize("frozen", [["vader_sentiment"], []])
def test_sourced_component_beside_textcat_keeps_its_lexicon(
    trained_directory, paths, tmp_path, capsys, frozen
):
    config = load_config(TEXTCAT_CONFIG)
    config["components"]["vader_sentiment"] = {"source": str(trained_directory)}
    config["nlp"]["tokenizer"] = {"@tokenizers": "tests.SmallTokenizer.v1"}
    config["training"].update(
        max_steps=2, frozen_components=frozen, annotating_components=["vader_sentiment"]
    )
    config.to_disk(tmp_path / "config.cfg")
    train(tmp_path / "config.cfg", tmp_path, overrides=paths | {"corpora.train.limit": 20})
    assert "SENTIMENT_ACC" in capsys.readouterr().out
    source_lexicon, saved_lexicon = (
        spacy.load(path).get_pipe("vader_sentiment").lexicon
        for path in (trained_directory, tmp_path / "model-best")
    )
    assert source_lexicon.additions and source_lexicon.to_tsv() == saved_lexicon.to_tsv()


def test_component_beside_textcat_does_not_overwrite_its_cats_or_scores(paths, tmp_path):
    train(TEXTCAT_CONFIG, tmp_path, overrides=paths | SMALL_OVERRIDES | {"training.max_steps": 1})
    nlp = spacy.load(tmp_path / "model-best")
    cats = nlp("It overheats.").cats
    lexicon_cats = [cats.pop(f"lexicon_{name}") for name in ("negative", "neutral", "positive")]
    assert lexicon_cats == [1, 0, 0]
    assert len(cats) == 3 and all(0 < value < 1 for value in cats.values())
    scores = nlp.meta["performance"]
    assert scores["cats_score"] == scores["cats_macro_f"] != scores["sentiment_macro_f1"]
    assert nlp.config["training"]["score_weights"]["cats_score"] == 1


def test_evaluate_skips_examples_without_sentiment_label():
    nlp = pickle.loads(pickle.dumps(create_pipeline()))
    rows = [("good", {"POS": 1}), ("good", {"POS": 0}), ("bad", {"NEG": 1}), ("bad", {"SPORT": 1})]
    scores = nlp.evaluate(create_examples(nlp, *rows))
    assert (scores["sentiment_acc"], scores["sentiment_macro_f1"]) == pytest.approx((2 / 3, 2 / 3))
    assert nlp.evaluate(create_examples(nlp, rows[-1]))["sentiment_acc"] is None


@pytest.mark.filterwarnings("error")
def test_overrides_apply_after_learning_and_saving(tmp_path):
    nlp = create_learning_pipeline(overrides={"sick": None, "zorpy": -1})
    rows = [("sick zorpy glorp", {"positive": 1}), ("snarf", {"positive": 0})] * 10
    nlp.initialize(lambda: create_examples(nlp, *rows))
    nlp.to_disk(tmp_path)
    sick, zorpy, snarf = (token._.valence for token in spacy.load(tmp_path)("sick zorpy snarf"))
    assert (sick, zorpy) == (0, -1) and snarf < 0


def test_learning_from_unlabeled_or_streamed_corpus_raises():
    nlp = create_learning_pipeline()
    with pytest.raises(InputError, match=r"only SPORT in doc\.cats"):
        nlp.initialize(lambda: create_examples(nlp, *[("goal", {"SPORT": 1})] * 20))
    nlp.config["training"]["max_epochs"] = -1
    with pytest.raises(InputError, match="max_epochs = 0"):
        nlp.initialize(lambda: create_examples(nlp, *[("a", {"POS": 1}), ("b", {"POS": 0})] * 50))


@pytest.mark.parametrize("config", [TRAIN_CONFIG, TEXTCAT_CONFIG])
def test_example_config_passes_fill_config_and_debug_config(config, paths, tmp_path):
    run_spacy_command("init", "fill-config", config, tmp_path / "filled.cfg")
    assert load_config(tmp_path / "filled.cfg")["components"] == load_config(config)["components"]
    run_spacy_command(
        "debug", "config", config, *(f"--{name}={path}" for name, path in paths.items())
    )


def test_spacy_assemble_without_examples_warns(tmp_path):
    with pytest.warns(UserWarning, match="not learned"):
        run_spacy_command("assemble", TRAIN_CONFIG, tmp_path)
    assert spacy.load(tmp_path)("Lovely")._.sentiment.label == "positive"


def test_example_project_with_user_file_builds_package(tmp_path):
    project = shutil.copytree(PROJECT, tmp_path / "project")
    rows = [
        f"item {n} is {word};{stars}" for n in range(15) for word, stars in [("zor", 5), ("bla", 1)]
    ]
    (tmp_path / "my file.csv").write_text("\n".join(["review;stars", *rows]))
    # Building an archive would fetch setuptools.
    variables = {"data": tmp_path / "my file.csv", "label_map": "1=neg,5=pos", "build": "none"}
    overrides = {f"vars.{name}": str(value) for name, value in variables.items()}
    project_run(project, "all", overrides=overrides)
    assert json.loads((project / "training/metrics.json").read_text())["cats_score"] == 1
    package = project / "packages/en_sentiment-0.1.0"
    assert "spacy-vader" in (package / "meta.json").read_text()
    assert spacy.load(package / "en_sentiment/en_sentiment-0.1.0")("zor")._.sentiment.compound > 0


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["pos"] * 20, "All 20 texts are positive"), (["pos", "neg"] * 5, "kept for development")],
)
def test_example_project_with_too_little_data_raises_before_writing(labels, message, tmp_path):
    rows = [f"Text number {index},{label}" for index, label in enumerate(labels)]
    (tmp_path / "own.csv").write_text("\n".join(["text,label", *rows]))
    convert = runpy.run_path(str(PROJECT / "scripts/convert.py"))["convert"]
    with pytest.raises(InputError, match=message):
        convert(tmp_path / "own.csv", tmp_path / "corpus", "en", "")
    assert not (tmp_path / "corpus").exists()
