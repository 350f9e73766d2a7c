"""Scores of documents, spans and tokens, and the aggregation and threshold settings."""

from math import sqrt

import pytest
from conftest import create_stock_pipeline

import spacy_vader
from spacy_vader import Label, analyze


def normalize_sum(total):
    return round(total / sqrt(total * total + 15), 4)


def get_valences(doc):
    return {token.text: round(token._.valence, 3) for token in doc if token._.valence}


def test_sentiment_has_label_compound_and_ratios(en):
    result = en("A good day")._.sentiment
    assert result.label is Label.POSITIVE
    assert isinstance(result.label, str)
    assert (result.compound, result.positive, result.neutral, result.negative) == (
        0.4404,
        0.592,
        0.408,
        0.0,
    )


@pytest.mark.parametrize("text", ["", " ", " \n\n\t "])
def test_blank_text_scores_all_zeros(en, text):
    for result in (en(text)._.sentiment, en(text)[:]._.sentiment, analyze(text)):
        assert list(result.values()) == ["neutral", 0.0, 0.0, 0.0, 0.0]


def test_span_keeps_negation_from_outside(en):
    doc = en("It is not good today")
    assert doc[3:4]._.sentiment.compound == normalize_sum(1.9 * -0.74)
    assert list(doc[0:3]._.sentiment.values()) == ["neutral", 0.0, 0.0, 1.0, 0.0]


def test_span_emphasis_counts_only_its_own_punctuation(vader):
    doc = vader("Good!!! Nice!!!")
    assert doc[:1]._.sentiment.compound == normalize_sum(1.9)
    assert doc[:2]._.sentiment.compound == normalize_sum(1.9 + 0.292)
    assert doc._.sentiment.compound == normalize_sum(1.9 + 1.8 + 4 * 0.292)


def test_token_valence_sums_matches_that_start_in_token(vader):
    assert get_valences(vader("I can't stand it")) == {"ca": -2.0}
    assert get_valences(vader("good!bad")) == {"good!bad": -0.6}


def test_sentence_initial_contrast_changes_weight_not_valence(vader):
    doc = vader("It is good. But it is sad.")
    assert get_valences(doc) == {"good": 1.9, "sad": -3.15}
    assert doc._.sentiment.compound == normalize_sum(1.9 / 2 - 3.15)
    assert next(doc.sents)._.sentiment.compound == normalize_sum(1.9)
    assert [word.weight for word in spacy_vader.explain(doc)] == [0.5, 1.0]


def test_aggregate_setting_selects_formula():
    text = "Good and nice. A tram.\n\n \n\nSad!"
    by_sentence = (normalize_sum(3.7) + 0 + normalize_sum(-2.1 - 0.292)) / 3
    assert analyze(text, lexicon="vader", aggregate="sentences").compound == round(by_sentence, 4)
    assert analyze(text, lexicon="vader", aggregate="mean").compound == normalize_sum(1.6 / 3)
    assert analyze(text, lexicon="vader", aggregate="mean", min_n=8).compound == normalize_sum(
        1.6 / 8
    )
    assert analyze("A tram", aggregate="mean").compound == 0


def test_threshold_is_inclusive_and_zero_is_neutral():
    assert analyze("good", threshold=0.4404).label == "positive"
    assert analyze("good", threshold=0.4405).label == "neutral"
    assert analyze("bad", threshold=0.5423).label == "negative"
    assert analyze("tram", threshold=0).label == "neutral"


def test_lexicon_file_applies_additive_ngrams_and_damping(tmp_path):
    path = tmp_path / "learned.tsv"
    path.write_text(
        "# damping = 0.5\n# boosts = scale\nterm\tvalence\tkind\n"
        "good\t1\t\ngood tram\t0.5\tadds\ntram\t0.2\tadds\ntram stop\t0\t\n"
    )
    nlp = create_stock_pipeline(lexicon=str(path))
    assert get_valences(nlp("good tram")) == {"good": 1.5, "tram": 0.2}
    assert get_valences(nlp("good tram stop")) == {"good": 1.0}
    assert nlp("very good")[1]._.valence == pytest.approx(1 + 0.293 / 2)
    doc = nlp("good. good good. good")
    assert doc._.sentiment.compound == normalize_sum(4 / sqrt(4))
    assert doc[0]._.valence == 1


def test_mean_counts_repeated_terms_by_their_damped_weight(tmp_path):
    path = tmp_path / "learned.tsv"
    path.write_text("# damping = 0.5\nterm\tvalence\ngood\t1\nsad\t-2\n")
    score = analyze("good good sad", lexicon=str(path), aggregate="mean")
    assert score.compound == normalize_sum((sqrt(2) - 2) / (sqrt(2) + 1))


def test_rescoring_doc_gives_same_score(en):
    doc = en("Great.D:")
    assert doc._.sentiment == en(doc.copy())._.sentiment


@pytest.mark.parametrize(("lang", "dampeners"), [("en", "a bit slightly"), ("id", "agak sedikit")])
def test_dampeners_keep_sign_of_small_valence(lang, dampeners):
    overrides = {"zorp": -0.3, "blick": -0.05, "wug": 0.05, "dax": 0.3}
    for term, valence in overrides.items():
        *_, word = spacy_vader.explain(f"{dampeners} {term}", lang, overrides=overrides)
        assert word.text == term
        assert 0 < word.valence / valence < 1


@pytest.mark.parametrize("denominator", [6, 16, 80, 400, 2000])
def test_ratios_at_tie_match_builtin_round(denominator):
    overrides = {"tram": 0.5, "taxi": 1, "ferry": 2, "barge": 3, "wagon": 4}
    for term, valence in overrides.items():
        neutral_count = denominator - 1 - int(valence)
        score = analyze(term + " bus" * neutral_count, lexicon="vader", overrides=overrides)
        total = valence + 1 + neutral_count
        assert score.positive == round((valence + 1) / total, 3)
        assert score.neutral == round(neutral_count / total, 3)
        assert score.compound == normalize_sum(valence)
