"""Matching of multi-word lexicon entries."""

import pytest

import spacy_vader


@pytest.fixture(scope="module")
def gap_pipeline():
    overrides = {"let * down": -2, "let * down gently": 1, "let me down": -3}
    return spacy_vader.load(lexicon="vader", overrides=overrides)


def test_phrases_with_common_prefix_match_the_maximal_one():
    overrides = {f"on the {number} floor": -1 for number in range(2000)}
    overrides |= {"on the": 1, "on the 7 floor up": 2}
    texts = ["on the 7 floor", "on the 7 floor up", "on the 7 stair", "on a floor"]
    nlp = spacy_vader.load(lexicon="vader", overrides=overrides)
    assert [doc[0]._.valence for doc in nlp.pipe(texts)] == [-1, 2, 1, 0]


@pytest.mark.parametrize(
    ("text", "valence"),
    [
        ("let us down", -2),
        ("let the whole crew down", -2),
        ("let it down gently", 1),
        ("let me down", -3),
        ("let down", 0),
        ("let one of the crew down", 0),
        ("let not one down", 0),
        ("let go, sat down", 0),
    ],
)
def test_gap_wildcard_matches_one_to_three_neutral_words(gap_pipeline, text, valence):
    assert gap_pipeline(text)[0]._.valence == valence
