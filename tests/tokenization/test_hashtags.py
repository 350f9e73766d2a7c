"""Hashtag segmentation, for lexicons that enable `spelling.hashtags`."""

import random
from dataclasses import replace

import pytest

import spacy_vader
from spacy_vader.lexicon import load_bundled_lexicon

VADER = load_bundled_lexicon("en", "vader")
HASHTAG_LEXICON = replace(
    VADER, grammar=VADER.grammar.with_tables({"spelling": {"hashtags": True}}, "test")
).with_overrides({"epic": 2, "wood": 0.2, "waste of time": -2})


def compute_compound(text):
    return spacy_vader.analyze(text, lexicon=HASHTAG_LEXICON).compound


@pytest.fixture(scope="module")
def nlp():
    return spacy_vader.load(lexicon=HASHTAG_LEXICON)


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("#WorstAirlineEver", "worst airline ever"),
        ("#SoSad", "so sad"),
        ("#NotHappy", "not happy"),
        ("#NOTHappy", "not happy"),
        ("#epic_fail", "epic fail"),
        ("#Windows10Fail", "windows 10 fail"),
        ("#WasteOfTime", "waste of time"),
        ("#wasteoftime", "waste of time"),
        ("#epicfail", "epic fail"),
        ("#notgood", "not good"),
        ("so late #SOSAD", "so late SO SAD"),
        ("#NotHappy good", "not happy, good"),
    ],
)
def test_hashtag_of_concatenated_words_scores_as_those_words(tag, words):
    assert compute_compound(tag) == compute_compound(words) != 0


@pytest.mark.parametrize(
    "text", ["#badminton", "#therapist", "#glasgow", "#goodwood", "#sono", "SoSad", "a.io/#SoSad"]
)
def test_hashtag_without_valid_segmentation_is_not_split(text):
    assert compute_compound(text) == 0


def test_hashtag_with_lexicon_entry_is_not_split():
    assert (
        spacy_vader.analyze("#NotBad", lexicon=HASHTAG_LEXICON, overrides={"notbad": -1}).compound
        < 0
    )


def test_hashtag_with_vader_lexicon_is_not_split():
    assert spacy_vader.analyze("#SoSad", lexicon="vader").compound == 0


def test_hashtag_word_offsets_cover_only_that_word(nlp):
    doc = nlp("Late again #NotHappy_at_all")
    (word,) = spacy_vader.explain(doc).words
    assert doc.text[word.start_char : word.end_char] == "Happy"


def test_analyze_on_random_hashtags_matches_component(nlp):
    rng = random.Random(0)
    fragments = [*"# # # So Sad Not not good Tram tram _ 3 . , ( 's -".split(), " ", " "]
    texts = ["#TramTram #GoodTram"]
    texts += ["".join(rng.choices(fragments, k=rng.randint(2, 8))) for _ in range(1000)]
    expected = [doc._.sentiment for doc in nlp.pipe(texts)]
    assert list(spacy_vader.analyze(texts, lexicon=HASHTAG_LEXICON)) == expected
