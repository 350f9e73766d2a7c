"""Tests that need a new interpreter: lazy imports, missing extras and hash randomization."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from training_corpora import REVIEW_LABELS, REVIEW_TEXTS, generate_reviews

import spacy_vader
from spacy_vader import learn, lss

SCRIPT = """
import json, sys

import spacy_vader
results = {"modules_after_import": list(sys.modules), "version": spacy_vader.__version__}

sys.modules.update(scipy=None, matplotlib=None)
from spacy_vader import induce, learn, lss
model = lss.load("model.json")
results["lss_score"] = model.predict(["zorpy"])[0]
results["lss_label"] = spacy_vader.analyze("zorpy", lexicon=model.to_lexicon()).label

import spacy
results["pipeline_label"] = spacy.load("pipeline")("laggy")._.sentiment.label
calls = {
    "learn": lambda: learn([], []),
    "induce": lambda: induce([]),
    "lss.fit": lambda: lss.fit(["zorpy"]),
    "lss.plot_terms": lambda: lss.plot_terms(model),
}
for name, call in calls.items():
    try:
        call()
    except ImportError as error:
        results[name] = str(error)

del sys.modules["scipy"]
results["lexicon"] = learn(*json.load(sys.stdin), lexicon="vader").lexicon.to_tsv()
print(json.dumps(results))
"""


@pytest.fixture(scope="module")
def learned_lexicon():
    return learn(REVIEW_TEXTS, REVIEW_LABELS, lexicon="vader").lexicon


@pytest.fixture(scope="module")
def results(learned_lexicon, tmp_path_factory):
    """Run `SCRIPT` once for all tests, because importing spaCy is slow."""
    directory = tmp_path_factory.mktemp("fresh_process")
    spacy_vader.load(lexicon=learned_lexicon).to_disk(directory / "pipeline")
    texts, _ = generate_reviews()
    lss.fit(texts, {"zorpy": 1, "clunkish": -1}, k=3).save(directory / "model.json")
    process = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        input=json.dumps([REVIEW_TEXTS, REVIEW_LABELS]),
        cwd=directory,
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_version_is_read_lazily_from_metadata(results):
    assert results["version"] == version("spacy-vader")
    assert not {"importlib.metadata", "spacy"} & set(results["modules_after_import"])


def test_learn_in_another_process_gives_same_lexicon(results, learned_lexicon):
    assert results["lexicon"] == learned_lexicon.to_tsv()


def test_learned_pipeline_without_scipy_scores(results):
    assert results["pipeline_label"] == "negative"


def test_lss_model_without_scipy_predicts_and_converts_to_lexicon(results):
    assert results["lss_score"] > 0
    assert results["lss_label"] == "positive"


@pytest.mark.parametrize(
    ("function_name", "extra"),
    [("learn", "train"), ("induce", "train"), ("lss.fit", "train"), ("lss.plot_terms", "plot")],
)
def test_call_without_its_extra_raises_and_names_extra(results, function_name, extra):
    assert f'"{extra}" extra' in results[function_name]
