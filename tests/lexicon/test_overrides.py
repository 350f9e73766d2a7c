"""A user's terms take precedence over the default lexicon's weak terms and phrases."""

import pickle
from dataclasses import replace

import pytest
import spacy
from lexicon_helpers import trim_lexicon

import spacy_vader
from spacy_vader import analyze, explain
from spacy_vader.lexicon.bundled import load_bundled_lexicon

PHRASE = "tram zorp blick"


def create_toy_lexicon(name):
    """Return a bundled lexicon's rules and settings, with entries that no refit can change."""
    valences = {PHRASE: -2.0, "zorp": -1.0, "good": 1.9}
    return replace(load_bundled_lexicon("en", name), valences=valences)


TOY_LEXICON = create_toy_lexicon("default")
TRIMMED_LEXICON = trim_lexicon(["not only good goooood don't think pain sales decreased"])


def get_contributions(text, lexicon=TOY_LEXICON, **settings):
    words = explain(text, lexicon=lexicon, **settings)
    return {word.term: round(word.contribution, 3) for word in words}


@pytest.mark.parametrize(("valence", "label"), [(-0.3, "negative"), (0.3, "positive")])
@pytest.mark.parametrize("text", ["It is zorp", "It is zorp!", "A tram. It is zorp."])
def test_small_override_decides_label(text, valence, label):
    assert get_contributions(text, overrides={"zorp": valence}) == {"zorp": valence}
    assert analyze(text, lexicon=TOY_LEXICON, overrides={"zorp": valence}).label == label


@pytest.mark.parametrize("text", ["not zorp", "I don't think that it is zorp"])
def test_small_override_is_negated_like_strong_term(text):
    assert get_contributions(text, TRIMMED_LEXICON, overrides={"zorp": -0.3}) == {"zorp": 0.222}


@pytest.mark.parametrize("term", ["tram", "zorp", "blick", "tram zorp", "zorp blick", "blick hum"])
def test_override_takes_precedence_over_phrase(term):
    assert get_contributions(f"{PHRASE} hum") == {PHRASE: -2}
    contributions = get_contributions(f"{PHRASE} hum", overrides={term: 3})
    assert contributions[term] == 3
    assert PHRASE not in contributions


def test_removal_and_user_cue_take_precedence_over_phrase():
    assert get_contributions(PHRASE, overrides={"zorp": None}) == {}
    assert get_contributions(f"{PHRASE} good", negators=["blick"])["good"] == -1.406


def test_phrase_is_kept_if_overridden_too_or_its_words_are_unchanged():
    assert get_contributions(PHRASE, overrides={"zorp": 3, PHRASE: -1}) == {PHRASE: -1}
    assert get_contributions(PHRASE, overrides={"tram": 0, "blick": None}) == {PHRASE: -2}
    assert get_contributions("not only good", TRIMMED_LEXICON, overrides={"not": -1}) == {
        "good": 1.9
    }


def test_override_with_vader_rules_keeps_phrase():
    lexicon = create_toy_lexicon("vader")
    assert get_contributions(PHRASE, lexicon, overrides={"zorp": 3}) == {PHRASE: -2}


def test_phrase_matches_across_comma_only_if_it_has_one():
    assert get_contributions("tram, blick", overrides={"tram blick": 2}) == {}
    assert get_contributions("tram, blick", overrides={"tram, blick": 2}) == {"tram, blick": 2}


def test_elongated_entry_follows_override():
    lexicon = replace(TOY_LEXICON, valences={"good": 1.9, "goooood": 2.5})
    assert get_contributions("goooood", lexicon, overrides={"good": -2}) == {"good": -2}


@pytest.mark.parametrize("noun", ["pain", "sales"])
def test_overridden_polar_noun_is_inverted_by_decrease(noun):
    text = f"the {noun} decreased"
    assert get_contributions(text, TRIMMED_LEXICON, overrides={noun: -2})[noun] == 1.48


def test_override_precedence_survives_saving_and_pickling(tmp_path):
    nlp = spacy_vader.load(lexicon=TOY_LEXICON, overrides={"zorp": 0.3})
    nlp.to_disk(tmp_path)
    for restored in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [token._.valence for token in restored(PHRASE)] == [0, 0.3, 0]
