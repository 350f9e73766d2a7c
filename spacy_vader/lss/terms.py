"""Convert documents to terms, tokenized as the scoring engine tokenizes them."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.io.texts import check_iterable, is_missing
from spacy_vader.lexicon import Lexicon, RuleConfig, list_languages
from spacy_vader.lexicon.bundled import load_empty_lexicon
from spacy_vader.protocols import DocLike, is_doc_like

Document = str | DocLike | Sequence[str] | None
# The name of a bundled lexicon, or the tables of a custom rule configuration.
RuleSource = str | dict[str, Any]


@lru_cache(maxsize=100_000)
def is_term(norm: str) -> bool:
    """Return whether `norm` has a letter or an emoji; numbers and punctuation are not terms."""
    return any(char.isalpha() or unicodedata.category(char) == "So" for char in norm)


def iter_documents(documents: Iterable[Document], lang: str) -> Iterator[str | list[str]]:
    """Yield each document as a string or a list of token strings; a missing value becomes ""."""
    check_iterable("documents", documents)
    for index, document in enumerate(documents):
        if isinstance(document, str):
            yield document
        elif is_doc_like(document):
            if (doc_lang := document.vocab.lang) != lang and doc_lang in list_languages():
                raise InputError(
                    f'The Docs are in "{doc_lang}", not "{lang}"; give lang="{doc_lang}".'
                )
            yield document.text
        elif is_missing(document):
            yield ""
        else:
            yield _coerce_tokens(document, index)


def _coerce_tokens(document: object, index: int) -> list[str]:
    """Convert an iterable of strings or Tokens to strings; raise a `TypeError` for other values."""
    if isinstance(document, Iterable) and not isinstance(document, dict):
        tokens = list(document)
        token_types = set(map(type, tokens))
        if all(issubclass(cls, str) or hasattr(cls, "orth_") for cls in token_types):
            return list(map(str, tokens))
    raise TypeError(
        f"The document at position {index} is {document!r:.60}; "
        "expected a string, a Doc or a list of tokens."
    )


def split_sentence_words(text: str, analyzer: Analyzer) -> list[list[str]]:
    """Return the norms of the words of each sentence in `text`, including those of numbers."""
    return [[word.norm for word in sentence.words] for sentence in analyzer.tokenize_text(text)]


def extract_terms(text: str, analyzer: Analyzer) -> list[str]:
    """Return the norms in `text` that pass `is_term`, in order."""
    return list(filter(is_term, chain.from_iterable(split_sentence_words(text, analyzer))))


def get_rules_analyzer(lang: str, rules: RuleSource) -> Analyzer:
    """Return a cached analyzer that has the rule words of `rules` and no entries."""
    return _build_rules_analyzer(lang, json.dumps(rules))


@lru_cache(maxsize=8)
def _build_rules_analyzer(lang: str, rules_json: str) -> Analyzer:
    """Build the analyzer for `get_rules_analyzer`. The rules are JSON so that they are hashable."""
    rules = json.loads(rules_json)
    if isinstance(rules, str):
        return Analyzer(load_empty_lexicon(lang, rules))
    return Analyzer(Lexicon(lang, RuleConfig.from_dict(rules, "The LSS model")))
