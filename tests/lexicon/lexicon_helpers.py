"""Cheap lexicons and components, for tests that build many of them."""

import re
from dataclasses import replace
from functools import cache

import spacy

from spacy_vader.lexicon import load_bundled_lexicon

load_blank_pipeline = cache(spacy.blank)


def create_component(lang="en", **config):
    """Create the component as `add_pipe` does, without adding it to the shared pipeline."""
    return load_blank_pipeline(lang).create_pipe("vader_sentiment", config=config)


def score_doc(component, text):
    """Tokenize English `text` with spaCy's stock tokenizer, and run `component` on it."""
    return component(load_blank_pipeline("en")(text))


def trim_lexicon(texts, name="default", lang="en"):
    """Return a bundled lexicon without the words and phrases that share no word with `texts`.

    It keeps all the rules, emoticons and emoji, and is much quicker to index.
    """
    lexicon = load_bundled_lexicon(lang, name)
    words = set(re.findall(r"\w+", " ".join(texts).lower()))
    valences = {
        term: valence
        for term, valence in lexicon.valences.items()
        if not (term_words := _split_long_term(term)) or not words.isdisjoint(term_words)
    }
    return replace(lexicon, valences=valences)


@cache
def _split_long_term(term):
    """Return the words of `term`, or none if it is short enough to be an emoticon."""
    return re.findall(r"\w+", term) if len(term) > 3 else []
