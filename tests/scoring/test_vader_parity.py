"""lexicon="vader" gives the scores of vaderSentiment, apart from docs/departures.md."""

import random

import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from spacy_vader import analyze

REFERENCE = SentimentIntensityAnalyzer()


def compute_reference_scores(text):
    scores = REFERENCE.polarity_scores(text)
    return [scores["compound"], scores["pos"], scores["neu"], scores["neg"]]


@pytest.mark.parametrize(
    "text",
    [
        "The tram is clean, quiet, and comfortable.",
        "The tram is VERY CLEAN, really quiet, and FUN!!!!!",
        "THE TRAM IS GREAT",
        "The tram is not clean, friendly, nor fun.",
        "It was not very good",
        "Well the view is so beautiful",
        "It has never been this good!",
        "I was never so happy",
        "Without doubt excellent",
        "The least helpful clerk",
        "It was at least interesting",
        "We had no luck or joy",
        "There is no",
        "The soup was good but the bread was stale and sad",
        "Is it good?? Really",
        "Is it good????",
        "Make sure to :) and :D and <3",
        "He couldn't've enjoyed it",
        "a barely useful, slightly ugly #fail",
        "***wonderful*** _great_ (bad)",
    ],
)
def test_rule_example_matches_reference_scores(vader, text):
    assert list(vader(text)._.sentiment.values())[1:] == compute_reference_scores(text)


def test_random_sentences_match_reference_scores():
    rng = random.Random(0)
    words = [
        *["good", "GOOD", "awful,", "Nice", "sad", "HATE", "lol", ":(", "shy"],
        *["not", "isn't", "without", "rarely", "least", "at"],
        *["very", "VERY", "slightly", "almost", "really,"],
        *["the", "tram", "was", "I", "it", "and", "-", "rather"] * 2,
    ]
    for _ in range(3000):
        text = " ".join(rng.choices(words, k=rng.randint(1, 9))) + rng.choice(
            ["", " too!", " eh???"]
        )
        assert list(analyze(text, lexicon="vader").values())[1:] == compute_reference_scores(
            text
        ), text


def test_alphabetic_entries_match_reference_compound():
    removed_terms = {"blind", "l", "stammerer", "stammerers", "straight", "stutterer", "stutterers"}
    for term in filter(str.isalpha, REFERENCE.lexicon):
        expected = 0 if term in removed_terms else REFERENCE.polarity_scores(term)["compound"]
        assert analyze(term, lexicon="vader").compound == expected, term
