"""The files that release 0.2.0 stored still open, and give the same results."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from small_pipelines import SMALL_TOKENIZER, create_blank, create_pipeline
from spacy.tokens import DocBin

import spacy_vader

STORED = Path(__file__).parents[1] / "stored" / "release-0.2.0"
EXPECTED = json.loads((STORED / "expected.json").read_text("utf-8"))
PIPELINE_NAMES = ["targets", "finance", "extended", "french", "indonesian"]


def describe_doc(doc):
    return {
        "text": doc.text,
        "sentiment": doc._.sentiment,
        "valences": [token._.valence for token in doc],
        "opinions": doc._.opinions,
        "rules": [list(word.rules) for word in spacy_vader.explain(doc)],
    }


def load_without_tokenizer(directory, **options):
    """Skip the saved tokenizer, which takes seconds to build for some languages."""
    return spacy.load(directory, config=SMALL_TOKENIZER, exclude=["tokenizer"], **options)


@pytest.fixture(autouse=True)
def registered_extensions():
    spacy_vader.register_extensions()


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_stored_pipeline_scores_the_same_before_and_after_resaving(name, tmp_path):
    shutil.unpack_archive(STORED / f"{name}-pipeline.tar.xz", tmp_path / "stored")
    nlp = spacy.load(tmp_path / "stored")
    nlp.to_disk(tmp_path / "resaved", exclude=["tokenizer"])
    resaved = load_without_tokenizer(tmp_path / "resaved", vocab=nlp.vocab)
    resaved.tokenizer = nlp.tokenizer
    texts = [expected["text"] for expected in EXPECTED[name]]
    for pipeline in (nlp, resaved):
        assert list(map(describe_doc, pipeline.pipe(texts))) == EXPECTED[name]


def test_pipeline_with_extended_lexicon_name_is_resaved_as_default(tmp_path):
    shutil.unpack_archive(STORED / "extended-pipeline.tar.xz", tmp_path / "stored")
    nlp = load_without_tokenizer(tmp_path / "stored")
    nlp.to_disk(tmp_path / "resaved")
    directory = tmp_path / "resaved" / "vader_sentiment"
    state = json.loads((directory / "state.json").read_text("utf-8"))
    assert state["settings"]["lexicon"] == state["rules_name"] == "default"
    assert "# rules = default\n" in (directory / "lexicon.tsv").read_text("utf-8")
    config = spacy.util.load_config(tmp_path / "resaved" / "config.cfg")
    assert config["components"]["vader_sentiment"]["lexicon"] == "default"


def test_new_component_with_extended_lexicon_name_raises():
    nlp = create_blank()
    with pytest.raises(spacy_vader.InputError, match="extended"):
        nlp.add_pipe("vader_sentiment", config={"lexicon": "extended"})
        nlp("good")


def test_lexicon_path_spelled_extended_is_not_migrated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("extended").write_text("zorp\t2\n")
    create_pipeline(lexicon="extended").to_disk("saved")
    assert spacy.load("./saved").get_pipe_config("vader_sentiment")["lexicon"] == "extended"


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_stored_docs_keep_scores_opinions_and_rules(name, en):
    docs = DocBin().from_disk(STORED / f"{name}.spacy").get_docs(en.vocab)
    assert list(map(describe_doc, docs)) == EXPECTED[name]


@pytest.mark.parametrize("name", ["french", "french-lexicon.tsv"])
def test_stored_rules_file_and_lexicon_file_score_the_same(name):
    for expected in EXPECTED["french"]:
        sentiment = spacy_vader.analyze(expected["text"], "fr", lexicon=STORED / name)
        assert sentiment == expected["sentiment"]


def test_stored_lss_model_predicts_the_same():
    predictions = spacy_vader.lss.load(STORED / "lss.json").predict(list(EXPECTED["lss"]), "auto")
    assert predictions.tolist() == pytest.approx(list(EXPECTED["lss"].values()), abs=1e-8)
