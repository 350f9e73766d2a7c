"""The shortcuts of `parse_chunk` give the result of `parse_general_chunk`."""

import random

import pytest

from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.scoring import CLASS_FLAGS, TRIGGER_FLAGS
from spacy_vader.tokenization import BoundaryDetector, LexiconIndex
from spacy_vader.tokenization.chunk import ChunkParser

WORD_ATTRIBUTES = ["norm", "term", "valence", "trigger_flags", "class_flags", "length", "clitics"]
TOKENS = """isn’t ’em NotGood sohappy
    tram zzyzx a I x D p o O goooood baaad isn't don't can't well-known not-good so_good
    McD Mr e.g U.S mid-Nov anak-anak enak2 bagusnya gpp 0 3 8 42 3.5 1,200 10:30 10/10 1.2.3 4x4
    5th 100% $5 +5 -5 EUR4.5m 2024 http://t.co/Ab1 https://a.io/good-bad/ www.a.io me@a.io
    :) :-( ;) :D D: 8) :'( <3 xD o.O ^_^ :/ 😀 é""".split()
PREFIXES = [""] * 12 + [*"\"'(#@$-.:*[", '("', "((", "#not"]
SUFFIXES = [""] * 6 + [*".,!?:;\"')" * 2, *"-%]*…/", "...", "..", "'s", ":)", ";)", "?!"]
CASINGS = [str, str, str, str.title, str.upper, str.swapcase]


def create_parser(lexicon):
    terminators, abbreviations, _ = load_language_data(lexicon.lang)
    return ChunkParser(
        LexiconIndex(lexicon, TRIGGER_FLAGS, CLASS_FLAGS),
        BoundaryDetector(terminators, abbreviations, frozenset().__contains__),
    )


def generate_chunks(lexicon, chunk_count):
    """Yield lexicon words, cues, abbreviations and other tokens, in any case and punctuation."""
    rng = random.Random(0)
    words = sorted({word for term in lexicon.valences for word in term.split()})
    cues = sorted(
        {word for cues in lexicon.grammar.cues.values() for cue in cues for word in cue.split()}
    )
    symbol_terms = [word for word in words if word.isascii() and not word.isalpha()]
    abbreviations = sorted(
        word[:-1] for word in load_language_data(lexicon.lang).abbreviations if " " not in word
    )
    pools = [words, cues, symbol_terms, abbreviations, TOKENS, TOKENS]
    for _ in range(chunk_count):
        token = rng.choice(CASINGS)(rng.choice(rng.choice(pools)))
        yield rng.choice(PREFIXES) + token + "".join(rng.choices(SUFFIXES, k=rng.randint(0, 3)))


def describe_chunk(chunk):
    """Return everything in `chunk` that the tokenizer and the rules read, as comparable values."""
    words = chunk.other_words if chunk.only_word is None else [chunk.only_word]
    return {
        "words": [{name: getattr(word, name) for name in WORD_ATTRIBUTES} for word in words],
        "phrase_nodes": [word.phrase_node for word in words],
        "offset_mask": chunk.offset_mask,
        "boundary": chunk.boundary,
        "can_start_sentence": chunk.can_start_sentence,
        "parts": chunk.parts and list(map(describe_chunk, chunk.parts)),
    }


@pytest.mark.parametrize(
    ("lang", "name"), [("en", "default"), ("en", "vader"), ("en", "finance"), ("id", "default")]
)
def test_parse_chunk_on_random_chunks_matches_general_parser(lang, name):
    lexicon = load_bundled_lexicon(lang, name)
    parser = create_parser(lexicon)
    mismatched_chunks = [
        text
        for text in generate_chunks(lexicon, 5_000)
        if describe_chunk(parser.parse_chunk(text))
        != describe_chunk(parser.parse_general_chunk(text))
    ]
    assert mismatched_chunks == []
