"""A tuned version of spaCy's tokenizer, which gives the same tokens in less time.

It has a larger cache and faster, equivalent regular expressions. These are stored in the standard
attributes, so they can be serialized, pickled and replaced as usual.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from spacy_vader.errors import InputError
from spacy_vader.io.texts import MAX_TEXT_LENGTH
from spacy_vader.pipeline.lazy_tokenizer import LazyTokenizer
from spacy_vader.pipeline.tokenizer_patterns import compile_patterns, is_tuned

TOKENIZER_NAME = "spacy_vader.Tokenizer.v1"

# spaCy's default is 10,000 chunks, which a few hundred reviews fill.
MAX_CACHE_SIZE = 200_000

MAX_SAFE_CHUNK_LENGTH = 500
MAX_RESCAN_COUNT = 32
SLICE_LENGTH = 100

_LONG_CHUNK = re.compile(rf"(?<!\S)\S{{{MAX_SAFE_CHUNK_LENGTH + 1},}}")


class TunedTokenizer(LazyTokenizer):
    """spaCy's tokenizer with a larger cache and linear running time.

    A chunk on which spaCy takes quadratic time is tokenized in slices of `SLICE_LENGTH` characters.
    Such a chunk is longer than `MAX_SAFE_CHUNK_LENGTH` and has more than `MAX_RESCAN_COUNT`
    prefixes, suffixes, `:` or `<`. With untuned patterns, every chunk of that length is sliced.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Pickling drops `max_cache_size`, so it must be a constructor default.
        super().__init__(*args, **{"max_cache_size": MAX_CACHE_SIZE, **kwargs})

    def __call__(self, string: str) -> Doc:
        """Tokenize `string`, in slices where spaCy would take quadratic time."""
        if len(string) <= MAX_SAFE_CHUNK_LENGTH or not (
            cuts := list(self._iter_slice_offsets(string))
        ):
            return LazyTokenizer.__call__(self, string)
        bounds = pairwise([0, *cuts, len(string)])
        docs = [LazyTokenizer.__call__(self, string[start:end]) for start, end in bounds]
        return Doc.from_docs(docs, ensure_whitespace=False, attrs=["NORM"])

    def _iter_slice_offsets(self, text: str) -> Iterator[int]:
        """Yield the offsets at which to slice the chunks of `text` that are slow to tokenize."""
        for chunk in _LONG_CHUNK.finditer(text):
            if not is_tuned(self) or self._is_slow(chunk[0]):
                yield from range(chunk.start() + SLICE_LENGTH, chunk.end(), SLICE_LENGTH)

    def _is_slow(self, chunk: str) -> bool:
        """Return whether spaCy would rescan `chunk` more than `MAX_RESCAN_COUNT` times."""
        # spaCy rescans the rest of a chunk at each ":" and "<", and for each affix.
        if max(chunk.count(":"), chunk.count("<")) > MAX_RESCAN_COUNT:
            return True
        for _ in range(MAX_RESCAN_COUNT + 1):
            rest = chunk[self.find_prefix(chunk) :]
            rest = rest[: len(rest) - self.find_suffix(rest)]
            if len(rest) == len(chunk):
                return False
            chunk = rest
        return True


def create_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    """Return the tokenizer factory, which also sets `nlp.max_length` as spaCy does not save it."""

    def build_tokenizer(nlp: Language) -> Callable[[str], Doc]:
        nlp.max_length = MAX_TEXT_LENGTH
        patterns = compile_patterns(type(nlp))
        if patterns is None:
            settings = {"tokenizer": nlp.default_config["nlp"]["tokenizer"]}
            return registry.resolve(settings)["tokenizer"](nlp)  # type: ignore[no-any-return]
        return TunedTokenizer(nlp.vocab, nlp.Defaults.tokenizer_exceptions, **patterns)

    return build_tokenizer


registry.tokenizers.register(TOKENIZER_NAME, func=create_tokenizer)


def create_blank_pipeline(lang: str) -> Language:
    """Create a blank pipeline with the tuned tokenizer and a limit of `MAX_TEXT_LENGTH`."""
    try:
        return spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER_NAME}}})
    except ImportError as error:
        raise InputError(
            f'Cannot create a pipeline for lang="{lang}": {" ".join(str(error).split())} '
            'Alternatively, use lang="xx", whose tokenizer needs no extra library.'
        ) from error
