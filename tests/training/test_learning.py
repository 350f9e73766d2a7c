"""Tests of `learn`."""

import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from training_corpora import NOUNS, REVIEW_LABELS, REVIEW_TEXTS, TOY_LEXICON, expand_templates

import spacy_vader
from spacy_vader import InputError, analyze, learn
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.training import selection, trainer

POLAR_CORPUS = expand_templates(
    {
        "The {} is zorpy.": "positive",
        "A sick {}.": "positive",
        "That {} seems good.": "positive",
        "The {} is blargy.": "negative",
        "A meh {}.": "negative",
        "That {} seems bad.": "negative",
    }
)
CITIES = ["Oslo", "Lima", "Pune", "Kiel", "Cork", "Bern", "Graz", "Lund", "Riga", "Turku"]

learn_from_toy = partial(learn, lexicon=TOY_LEXICON)


@pytest.fixture(scope="module")
def polar_result():
    return learn(*POLAR_CORPUS)


def predict_labels(lexicon, *texts):
    return [sentiment.label for sentiment in analyze(texts, lexicon.lang, lexicon=lexicon)]


def test_learn_polar_corpus_adds_new_words_and_inverts_known_ones(polar_result):
    lexicon = polar_result.lexicon
    assert predict_labels(lexicon, "zorpy", "sick", "blargy") == ["positive"] * 2 + ["negative"]
    assert polar_result.before.accuracy < 0.7
    assert polar_result.after.accuracy == 1
    bundled_valence = load_bundled_lexicon("en").valences["sick"]
    assert polar_result.moved[0] == ("sick", bundled_valence, lexicon.valences["sick"])


def test_learn_unseen_entries_keep_their_valences(polar_result):
    bundled, learned = load_bundled_lexicon("en").valences, polar_result.lexicon.valences
    changed_terms = {term for term in bundled if learned[term] != bundled[term]}
    assert changed_terms <= {"sick", "good", "meh", "bad"}


def test_learn_new_entries_are_nonzero_and_in_range(polar_result):
    assert all(0 < abs(valence) <= 4 for valence in polar_result.lexicon.additions.values())


def test_learn_two_classes_gives_no_neutral_band(polar_result):
    scoring = polar_result.lexicon.scoring
    assert scoring.lower_threshold == scoring.upper_threshold == 0


def test_learn_word_seen_only_negated_gets_its_own_sign():
    corpus = expand_templates(
        {
            "The {} is not zorpy.": "negative",
            "The {} is not blargy.": "positive",
            "Good {}.": "positive",
            "Bad {}.": "negative",
        }
    )
    lexicon = learn_from_toy(*corpus).lexicon
    assert lexicon.additions["zorpy"] > 0 > lexicon.additions["blargy"]
    labels = predict_labels(lexicon, "zorpy but blargy", "blargy but zorpy")
    assert labels == ["negative", "positive"]


def test_learn_negated_occurrence_counts_for_opposite_class():
    # Each word is equally frequent in both classes.
    templates = {"The {} is zorpy.": "pos", "The {} is not zorpy.": "neg"}
    templates |= {"The {} is blargy.": "neg", "The {} is not blargy.": "pos"}
    lexicon = learn_from_toy(*expand_templates(templates)).lexicon
    assert predict_labels(lexicon, "Zorpy.", "Blargy.") == ["positive", "negative"]
    assert lexicon.additions["zorpy"] > 1 > -1 > lexicon.additions["blargy"]


def test_learn_uninformative_unigrams_gives_bigram_entries():
    corpus = expand_templates(
        {
            "{} costs rose": "negative",
            "{} costs fell": "positive",
            "{} sales rose": "positive",
            "{} sales fell": "negative",
        }
    )
    lexicon = learn_from_toy(*corpus).lexicon
    assert predict_labels(lexicon, "costs fell", "sales fell") == ["positive", "negative"]


def test_learn_three_classes_gives_neutral_band_and_higher_accuracy():
    result = learn(REVIEW_TEXTS, REVIEW_LABELS, lexicon="vader")
    assert result.lexicon.scoring.lower_threshold < 0 < result.lexicon.scoring.upper_threshold
    assert result.after.accuracy > result.before.accuracy + 0.2


def test_learn_duplicate_texts_do_not_inflate_held_out_accuracy():
    rng = random.Random(0)
    suffixes = [first + second for first in "bcdfghjklm" for second in "npqrstvwxz"]
    texts = [f"word{suffix} other{suffix}" for suffix in suffixes]
    labels = [rng.choice(["positive", "negative"]) for _ in texts]
    assert learn_from_toy(texts * 3, labels * 3).after.accuracy < 0.6


def test_learn_two_unique_texts_repeated_succeeds():
    lexicon = learn_from_toy(["zorpy", "blargy"] * 10, [1, 0] * 10).lexicon
    assert predict_labels(lexicon, "zorpy", "blargy") == ["positive", "negative"]


@pytest.mark.parametrize("polar_label", ["positive", "negative"])
def test_learn_neutral_and_one_other_class_predicts_only_those(polar_label):
    corpus = expand_templates({"The {} is zorpy.": polar_label, "The {} is here.": "neutral"})
    lexicon = learn_from_toy(*corpus).lexicon
    expected = [polar_label, "neutral"]
    assert predict_labels(lexicon, "The pen is zorpy.", "The pen is here.") == expected
    assert set(predict_labels(lexicon, "Awful, terrible.", "Great, excellent.")) <= set(expected)


def test_learn_scores_keep_their_order_and_labels_take_precedence():
    texts, stars = expand_templates(
        {"{} aaa": 1, "{} bbb": 2, "{} ccc": 3, "{} ddd": 4, "{} eee": 5}
    )
    result = learn_from_toy(texts, scores=stars)
    sentiments = list(analyze(texts[::10], lexicon=result.lexicon))
    expected = ["negative", "negative", "neutral", "positive", "positive"]
    assert [sentiment.label for sentiment in sentiments] == expected
    assert np.diff([sentiment.compound for sentiment in sentiments]).min() > 0.2
    assert result.after.pearson > 0.95
    assert result.after.accuracy is None

    fractional_labels = [star / 2 for star in stars]
    assert learn_from_toy(texts, fractional_labels).lexicon.to_tsv() == result.lexicon.to_tsv()
    inverted_labels = ["positive" if star < 3 else "negative" for star in stars]
    assert learn_from_toy(texts, inverted_labels, scores=stars).lexicon.additions["aaa"] > 0


def test_learn_overrides_are_frozen_and_in_no_bigram():
    overrides = {"sick": -1.5, "zorpy": 0, "meh": None}
    lexicon = learn_from_toy(*POLAR_CORPUS, overrides=overrides).lexicon
    assert (lexicon.valences["sick"], lexicon.valences["zorpy"]) == (-1.5, 0)
    assert "meh" not in lexicon.valences
    assert lexicon.additions
    assert not overrides.keys() & " ".join(lexicon.additions).split()


def test_learn_accept_limits_new_terms():
    lexicon = learn_from_toy(*POLAR_CORPUS, accept=lambda term: term == "zorpy").lexicon
    assert lexicon.additions.keys() == {"zorpy"}


def test_learn_from_learned_lexicon_keeps_its_additions():
    first = learn_from_toy(*POLAR_CORPUS).lexicon
    corpus = expand_templates({"Such a glorpy {}": "positive", "Such a snarfy {}": "negative"})
    second = learn(*corpus, lexicon=first).lexicon
    assert second.additions["zorpy"] == first.additions["zorpy"]
    assert second.additions["glorpy"] > 0


def test_learn_identity_terms_get_entries_only_with_keep_group_words():
    corpus = expand_templates(
        {"A christian {} zorpy": "positive", "A Muslim's {} blargy": "negative"}
    )
    lexicon = learn_from_toy(*corpus).lexicon
    assert analyze("A christian pen", lexicon=lexicon) == analyze("A muslim's pen", lexicon=lexicon)
    assert not [term for term in lexicon.additions if "christian" in term or "muslim" in term]
    additions = learn_from_toy(*corpus, keep_group_words=True).lexicon.additions
    assert additions["christian"] > 0 > additions["muslim's"]


@pytest.mark.parametrize("seed", range(3))
def test_learn_label_noise_keeps_initial_lexicon(seed):
    # The lexicon predicts each template correctly, and a fifth of the labels are random.
    rng = random.Random(seed)
    gold_labels = {"Sales good": "positive", "Sales bad": "negative", "Sales are due": "neutral"}
    templates = rng.choices(list(gold_labels), k=100)
    texts = [f"{template} in {' and '.join(rng.sample(CITIES, 2))}" for template in templates]
    labels = [
        gold_labels[rng.choice(list(gold_labels)) if rng.random() < 0.2 else template]
        for template in templates
    ]
    result = learn_from_toy(texts, labels)
    assert result.lexicon.valences == TOY_LEXICON.valences
    assert result.lexicon.scoring == TOY_LEXICON.scoring
    assert (result.moved, result.after) == ((), result.before)


def test_learn_clear_gain_replaces_lexicon_and_reports_recalls():
    texts = [f"{phrase} in {city}" for phrase in ("Zorpy", "Sales fell") for city in CITIES]
    result = learn(texts, ["positive"] * 10 + ["negative"] * 10, lexicon="finance")
    assert result.before.recalls == {"negative": 1, "positive": 0}
    assert result.after.recalls == {"negative": 1, "positive": 1}
    assert analyze("zorpy", lexicon=result.lexicon).label == "positive"


def sample_lexicon(lang, rng):
    """Return the bundled lexicon of `lang` cut down to its cues and a sample, and the sample."""
    bundled = load_bundled_lexicon(lang)
    terms = sorted(bundled.valences)
    cues = {cue for cue_list in bundled.grammar.cues.values() for cue in cue_list}
    sampled_terms = rng.sample(terms, 30) + [term for term in terms if " " in term][:5]
    kept = {term.lower() for term in (*sampled_terms, *cues, ":)", ":D", "😀")}
    valences = {term: value for term, value in bundled.valences.items() if term.lower() in kept}
    return replace(bundled, valences=valences), sampled_terms


def generate_rule_dense_texts(lexicon, terms, rng):
    """Return random texts that mix `terms` with every type of cue and punctuation."""
    symbols = [":)", ":D", "😀", "http://a.com/b", "@ann", "#", '"q', "=1+1", "İx", "x’s", ",", "5"]
    pools = [rng.sample(cues, min(4, len(cues))) for cues in lexicon.grammar.cues.values() if cues]
    pools += [terms] * 9 + [NOUNS] * 10 + [symbols]
    separators = [" "] * 20 + [", ", ". ", "! ", "?? ", ".", "\n\n", " - "]

    def draw_word():
        word = rng.choice(rng.choice(pools))
        return (word.upper() if rng.random() < 0.1 else word) + rng.choice(separators)

    return ["".join(draw_word() for _ in range(rng.randint(0, 30))) for _ in range(150)]


@pytest.mark.parametrize("lang", ["en", "id"])
@pytest.mark.parametrize("classes", [("pos", "neg"), ("pos", "neu", "neg"), (-0.5, 0.1, 0.9)])
def test_learn_saved_lexicon_reproduces_fitted_model(lang, classes, monkeypatch, tmp_path):
    model_compounds, apply_valences = [], trainer.apply_valences

    def record_compounds(lexicon, features, fitted):
        totals = features.compute_totals(fitted.valences)
        model_compounds.extend(selection.compute_compounds(totals))
        return apply_valences(lexicon, features, fitted)

    monkeypatch.setattr(trainer, "apply_valences", record_compounds)
    # The labels are random, so model selection has nothing to find.
    monkeypatch.setattr(trainer, "is_significant_gain", lambda *predictions: True)
    monkeypatch.setattr(selection, "C_GRID", (30.0,))
    monkeypatch.setattr(selection, "CELL_BUDGET", 0)
    rng = random.Random(len(classes))
    initial, terms = sample_lexicon(lang, rng)
    texts = generate_rule_dense_texts(initial, terms, rng)
    labels = rng.choices(classes, k=len(texts))
    lexicon = learn(texts, labels, lang, lexicon=initial, overrides={"desk": 1.5}).lexicon
    lexicon.save(tmp_path / "learned.tsv")

    sentiments = analyze(texts, lang, lexicon=tmp_path / "learned.tsv")
    compounds = [sentiment.compound for sentiment in sentiments]
    assert np.std(model_compounds) > 0.1
    assert compounds == pytest.approx(model_compounds, abs=1e-4)
    assert not any(term[0] in "=+@" or "a.com" in term for term in lexicon.additions)


@pytest.fixture(scope="module")
def bigram_lexicon():
    additions = dict.fromkeys(["movie", "movie for", "belgium", "belgium today"], 2.0)
    return replace(load_bundled_lexicon("en"), valences={}, additions=additions)


@pytest.mark.parametrize("text", ["Who is this movie for", "A gem from Belgium today"])
@pytest.mark.parametrize("punctuation", [".", "?"])
def test_rules_treat_bigram_like_its_first_word(bigram_lexicon, text, punctuation):
    explanation = spacy_vader.explain(text + punctuation, lexicon=bigram_lexicon)
    unigram, bigram = [match for match in explanation if match.term in bigram_lexicon.additions]
    assert (bigram.text.lower(), bigram.steps) == (bigram.term, unigram.steps)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((REVIEW_TEXTS, ["pos"] * 150), {}, "All 150 texts are positive"),
        ((REVIEW_TEXTS,), {}, "give labels or scores"),
        ((REVIEW_TEXTS,), {"scores": [2] * 150}, "have the score 2"),
        ((REVIEW_TEXTS[:3], REVIEW_LABELS[:3]), {}, "at least 10 labelled texts, and got 3"),
        (([], []), {}, "and got 0"),
        ((REVIEW_TEXTS[:11], ["pos"] * 10 + ["neg"]), {}, "Only 1 text is negative"),
        ((REVIEW_TEXTS, REVIEW_LABELS[1:]), {}, "more texts than"),
        ((REVIEW_TEXTS[:12], [0, 1, 2] * 4), {}, "label_map"),
        ((REVIEW_TEXTS[:12], [0.5, None] * 6), {}, "Position 1: the text has no score"),
        (([""] * 12, ["pos", "neg"] * 6), {}, "nothing to learn"),
        (POLAR_CORPUS, {"aggregate": "mean"}, "chooses aggregate itself"),
    ],
)
def test_learn_invalid_input_raises(arguments, options, message):
    with pytest.raises(InputError, match=message):
        learn_from_toy(*arguments, **options)
