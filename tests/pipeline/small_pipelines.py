"""Pipelines that are cheap to build, save and load, for tests whose subject is not the lexicon."""

import spacy
from spacy.tokenizer import Tokenizer
from spacy.util import compile_suffix_regex, registry

# Building a language's special cases takes most of the time of `spacy.blank` and `spacy.load`.
SMALL_TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "tests.SmallTokenizer.v1"}}}


@registry.tokenizers("tests.SmallTokenizer.v1")
def create_small_tokenizer():
    suffixes = compile_suffix_regex(["[.,!?]"])
    return lambda nlp: Tokenizer(nlp.vocab, rules={}, suffix_search=suffixes.search)


def create_blank(lang="en", **options):
    return spacy.blank(lang, config=SMALL_TOKENIZER, **options)


def create_pipeline(**settings):
    nlp = create_blank()
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"} | settings)
    return nlp


def load_with_settings(directory, **settings):
    return spacy.load(directory, config={"components": {"vader_sentiment": settings}})
