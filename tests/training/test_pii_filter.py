"""Personally identifiable information (PII) stays out of learned lexicons and LSS models."""

import random
import re

import pytest
import spacy
from spacy.training import Example
from training_corpora import NOUNS, TOY_LEXICON, expand_templates

from spacy_vader import induce, learn, lss

# Joins the samples of one text. It is long enough to keep two numbers apart.
FILLER = " please contact "
PHONE_NUMBERS = [
    *(separator.join(["06", "12", "34", "86", "78"]) for separator in " -./_,"),
    *(f"06{gap}12{gap}34{gap}86{gap}78" for gap in (" - ", ". ", " / ", "\n\n", " – ", "·")),
    "0 6 1 2 3 4 5 6 7 8",
    "+33 (0)6 12 10 56 78",
    "+1 555 100 2000",
    "555-0142",
    "٠٦ ١٢ ٣٤ ٥٦ ٧٨",
    "0️⃣6️⃣1️⃣2️⃣3️⃣",
]
ACCOUNT_NUMBERS = ["4111111111111111", "4111 1111 1111 1111", "NL91 ABNA 0417 1643 00", "12 34"]
CODES = ["#A-77120", "ord-7", "7K 2Q 9X 4Z", "hunter2", "Tr0ub4dor&3", "p@ssword"]
ADDRESSES = ["mkeller@example.com", "mkeller@intranet", "@mkeller", "https://example.com/reset/xyz"]
ALL_SAMPLES = FILLER.join([*PHONE_NUMBERS, *ACCOUNT_NUMBERS, *CODES, *ADDRESSES])
PUBLIC_WORDS = {*NOUNS, *FILLER.split(), "good", "bad", "zorpy", "blargy"}
SEEDS = {"good": 1, "bad": -1}


@pytest.fixture(autouse=True)
def single_regularization_strength(monkeypatch):
    monkeypatch.setattr("spacy_vader.training.selection.C_GRID", (30.0,))


def make_corpus(positive_phrase, negative_phrase):
    """Return texts and labels in which each phrase predicts its label."""
    return expand_templates(
        {"{} " + positive_phrase: "positive", "{} " + negative_phrase: "negative"}
    )


def make_unlabelled_texts(negative_phrase):
    """Return texts that differ enough not to be dropped as near-duplicates."""
    rng = random.Random(0)
    phrases = ["good zorpy", f"bad blargy {negative_phrase}"] * 40
    return [" ".join([*rng.sample(NOUNS, 3), phrase]) for phrase in phrases]


def find_private_words(terms):
    return {word for term in terms for word in term.split()} - PUBLIC_WORDS


@pytest.mark.parametrize("sample", [*PHONE_NUMBERS, *ACCOUNT_NUMBERS, *CODES, *ADDRESSES])
def test_learn_pii_gets_no_entry_and_moves_none(sample):
    texts, labels = make_corpus("zorpy", f"contact {sample} blargy")
    result = learn(texts, labels, lexicon=TOY_LEXICON, keep_group_words=True)
    assert result.lexicon.additions["blargy"] < 0
    assert find_private_words(update.term for update in result.moved) == set()


@pytest.mark.parametrize("seed", range(5))
def test_learn_randomly_grouped_number_gets_no_entry(seed):
    rng = random.Random(seed)
    separators = ["", "", " ", " ", "-", ".", " - ", ") ", ", ", "\n", " x "]
    number = "".join(rng.choice("0123456789") + rng.choice(separators) for _ in range(10))
    result = learn(*make_corpus("zorpy", f"contact {number} blargy"), lexicon=TOY_LEXICON)
    assert result.moved
    assert not [update.term for update in result.moved if re.search(r"\d", update.term)]


@pytest.mark.parametrize(
    ("high_rating", "low_rating"),
    [("5 stars", "1 star"), ("10/10", "2/10"), ("4.5/5", "0/5"), ("5-star", "1star")],
)
def test_learn_ratings_beside_phone_numbers_get_entries(high_rating, low_rating):
    texts, labels = make_corpus(high_rating, f"{low_rating}{FILLER}0 6 1 5 5 5 1 0")
    additions = learn(texts, labels, lexicon=TOY_LEXICON).lexicon.additions
    assert additions[high_rating] > 0 > additions[low_rating]
    assert not additions.keys() & {"0", "6", "0 6", "5 5", "contact 0"}


def test_initialize_pii_gets_no_entry():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    examples = [
        Example.from_dict(nlp.make_doc(text), {"cats": {label: 1.0}})
        for text, label in zip(*make_corpus("zorpy", f"blargy {ALL_SAMPLES}"), strict=True)
    ]
    component.initialize(lambda: examples, nlp=nlp, learn=True)
    assert component.lexicon.additions["contact"] < 0
    assert find_private_words(component.lexicon.additions) == set()


@pytest.mark.parametrize("seeds", [None, SEEDS])
def test_induce_pii_gets_no_entry(seeds):
    texts = make_unlabelled_texts(ALL_SAMPLES)
    lexicon = induce(texts, seeds=seeds, lexicon=None if seeds else TOY_LEXICON)
    assert lexicon.additions["blargy"] < 0
    assert find_private_words(lexicon.additions) == set()


def test_induce_numeric_entry_in_phone_number_keeps_its_sign():
    texts = [text.replace("zorpy", "zorpy 06 86 12") for text in make_unlabelled_texts("")]
    valences = induce(texts, lexicon=TOY_LEXICON.with_overrides([("86", -0.1)])).valences
    assert valences["86"] < 0


def test_lss_fit_pii_in_strings_stays_out_of_model():
    model = lss.fit(make_unlabelled_texts(ALL_SAMPLES), SEEDS, k=3)
    assert model.polarity.keys() == model.frequency.keys() == PUBLIC_WORDS


def test_lss_fit_numbers_and_addresses_in_token_lists_stay_out_of_model():
    texts = make_unlabelled_texts(FILLER.join([*PHONE_NUMBERS, *ADDRESSES, "hunter2"]))
    model = lss.fit([text.split() for text in texts], SEEDS, k=3)
    assert find_private_words(model.polarity) == {"hunter2"}
    assert find_private_words(model.to_lexicon().additions) == set()


def test_lss_fit_short_codes_and_seeds_with_digits_stay():
    texts = make_unlabelled_texts(FILLER.join(["mp3", "2nd", "covid19"]))
    model = lss.fit(texts, {"good": 1, "covid19": -1}, k=3)
    assert find_private_words(model.to_lexicon().additions) == {"mp3", "2nd", "covid19"}
