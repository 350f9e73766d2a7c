"""Tests of `evaluate`."""

import json
import random

import pandas as pd
import pytest
import spacy
from scipy import stats
from sklearn import metrics

import spacy_vader
from spacy_vader import InputError, analyze, evaluate

WORDS = ["good", "bad", "not", "but", "chair", "very", "awful.", "love", "the", "sick!"]


def generate_texts(rng, count):
    return [" ".join(rng.choices(WORDS, k=rng.randint(0, 6))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("classes", ["negative neutral positive", "negative positive"])
def test_evaluate_metrics_match_scikit_learn_and_scipy(seed, classes):
    rng, classes = random.Random(seed), classes.split()
    texts = generate_texts(rng, 150)
    labels = rng.choices(classes, k=150)
    scores = [rng.randint(1, 5) for _ in texts]
    predictions = [str(sentiment.label) for sentiment in analyze(texts)]
    compounds = [sentiment.compound for sentiment in analyze(texts)]

    result = evaluate(texts, labels, scores=scores)

    assert result.accuracy == pytest.approx(metrics.accuracy_score(labels, predictions))
    macro_f1 = metrics.f1_score(labels, predictions, labels=classes, average="macro")
    assert result.macro_f1 == pytest.approx(macro_f1)
    by_class = metrics.precision_recall_fscore_support(labels, predictions, labels=classes)
    for name, expected in zip(classes, zip(*by_class, strict=True), strict=True):
        assert result.classes[name] == pytest.approx(expected)
    matrix = metrics.confusion_matrix(labels, predictions).tolist()
    assert [list(row.values()) for row in result.confusion.values()] == list(filter(any, matrix))
    assert result.baseline == max(map(labels.count, classes)) / 150
    wilson = stats.binomtest(result.correct_count, 150).proportion_ci(method="wilson")
    assert result.interval == pytest.approx(tuple(wilson))
    assert result.correlation.pearson == pytest.approx(stats.pearsonr(scores, compounds)[0])
    assert result.correlation.spearman == pytest.approx(stats.spearmanr(scores, compounds)[0])


def test_evaluate_unpredicted_class_has_zero_precision():
    assert evaluate(["good", "good"], ["pos", "neg"]).classes["negative"] == (0, 0, 0, 1)


def test_evaluate_two_classes_counts_neutral_as_wrong_and_reports_sign_accuracy():
    texts = ["superb", "chair", "chair", "sorry"]
    result = evaluate(texts, [1, 1, 0, 0], lexicon="vader", threshold=0.3)
    assert (result.accuracy, result.accuracy_by_sign, result.neutral_answers) == (0.25, 0.75, 3)
    assert result.errors_without_known_words == 2
    assert "3 neutral answers counted as wrong" in repr(result)
    assert "counted as wrong" not in repr(evaluate(["good", "bad"], ["pos", "neg"]))
    assert evaluate(["good", "chair"], ["pos", "neu"]).accuracy_by_sign is None


def test_error_terms_include_only_wrong_sign_contributors():
    texts = ["sick trick, okay", "sick moves", "so sick", "I feel sick", "not good", "good"]
    labels = ["pos", "pos", "pos", "neg", "pos", "pos"]
    result = evaluate(texts, labels, lexicon="vader", overrides={"trick": None})
    assert result.culprits == (("sick", -2.3, 3, 1, "positive"), ("good", 1.9, 1, 1, "positive"))
    assert (
        evaluate(texts, labels, lexicon="vader", overrides={"sick": 2}).accuracy > result.accuracy
    )
    assert len(evaluate(texts, labels, lexicon="vader", words=1).culprits) == 1


def test_error_terms_of_cancelling_words_depend_on_gold_label():
    settings = {"lexicon": "vader", "overrides": {"up": 1, "down": -1}}
    assert [entry.term for entry in evaluate(["up down", "up"], [0, 1], **settings).culprits] == [
        "up"
    ]
    assert [entry.term for entry in evaluate(["up down", "down"], [1, 0], **settings).culprits] == [
        "down"
    ]


@pytest.mark.parametrize("settings", [{}, {"aggregate": "sentences"}, {"aggregate": "mean"}])
def test_evaluate_pipeline_matches_equal_settings(settings):
    rng = random.Random(0)
    texts, labels = generate_texts(rng, 60), rng.choices([-1, 0, 1], k=60)
    nlp = spacy_vader.load(**settings)
    assert evaluate(iter(texts), iter(labels), nlp=nlp) == evaluate(texts, labels, **settings)


def test_evaluate_accepts_series_docs_and_indonesian_cats():
    nlp = spacy_vader.load("id")
    frame = pd.DataFrame({"text": ["bagus", "tidak bagus", None], "label": [1, -1, 0]})
    assert evaluate(frame.text, frame.label, "id").accuracy == 1
    assert evaluate([nlp("bagus")], [{"positif": 1, "negatif": 0}], nlp=nlp).accuracy == 1


def test_evaluate_label_map_skips_are_counted():
    result = evaluate(["good", "so-so", "bad"], [5, 3, 1], label_map="..2=neg,3=skip,4..=pos")
    assert (result.texts, result.skipped, result.accuracy) == (2, 1, 1)
    assert "1 skipped" in str(result)


def test_evaluate_scores_only_gives_correlation_and_valid_json():
    result = evaluate(["bad", "chair", "good", "good"], scores=[1, "2,5", 5, None])
    fields = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert fields["accuracy"] is None
    assert fields["correlation"]["spearman"] == pytest.approx(1)
    assert fields["correlation"]["texts"] == 3
    assert evaluate(["good", "good"], scores=[1, 2]).correlation is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"texts": ["a", "b"], "labels": ["pos"]}, InputError, "more texts than"),
        ({"texts": ["a"], "labels": ["pos", "neg"]}, InputError, "more labels than"),
        ({"texts": [], "labels": []}, InputError, "no texts"),
        ({"texts": ["a"], "scores": ["high"]}, InputError, "Position 0: the score"),
        ({"texts": "good", "labels": ["pos"]}, TypeError, "give a list"),
        ({"texts": [3], "labels": ["pos"]}, TypeError, "position 0"),
        ({"texts": ["a"]}, TypeError, "labels, scores or both"),
        ({"texts": ["a"], "labels": ["pos"], "treshold": 0.1}, InputError, "not a setting"),
    ],
)
def test_evaluate_invalid_input_raises(arguments, error, message):
    with pytest.raises(error, match=message):
        evaluate(**arguments)


def test_evaluate_invalid_nlp_raises():
    with pytest.raises(InputError, match="add_pipe"):
        evaluate(["good"], ["pos"], nlp=spacy.blank("en"))
    with pytest.raises(InputError, match="its own language and settings"):
        evaluate(["good"], ["pos"], nlp=spacy.blank("en"), threshold=0.5)
