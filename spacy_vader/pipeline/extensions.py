"""The sentiment extension attributes, and the record in `doc.user_data` that backs them.

A Doc holds one record of primitives under a Doc-level extension key. `as_doc` and `from_docs` drop
such keys, so no stale score survives them. The record uses character offsets, so it stays valid
after retokenization.
"""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from spacy_vader.errors import InputError, check_format_version
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Sentiment
from spacy_vader.scoring import SentenceMatches, aggregate_sentences
from spacy_vader.scoring.record import (
    RECORD_VERSION,
    get_record_sentiment,
    pack_record,
    unpack_record,
)
from spacy_vader.scoring.scored_text import ScoredText

Unpacked = TypeVar("Unpacked")

# For each Doc and cache key: a record, and the result of unpacking it.
_unpack_cache: WeakKeyDictionary[Doc, dict[Hashable, tuple[object, Any]]] = WeakKeyDictionary()


class ExtensionSpec(NamedTuple):
    """An extension attribute to register, and the setting through which users rename it."""

    container: type[Doc] | type[Span] | type[Token]
    attr: str
    getter: Callable[..., Any]
    setting_name: str


def register_sentiment_extensions(sentiment_attr: str, valence_attr: str) -> None:
    """Register `doc._.sentiment`, `span._.sentiment` and `token._.valence` under these names."""
    extensions = [
        ExtensionSpec(Doc, sentiment_attr, _get_doc_sentiment, "sentiment_attr"),
        ExtensionSpec(Span, sentiment_attr, _get_span_sentiment, "sentiment_attr"),
        ExtensionSpec(Token, valence_attr, _get_token_valence, "valence_attr"),
    ]
    register_getters(extensions, sentiment_attr)


def register_getters(extensions: list[ExtensionSpec], *getter_args: str) -> None:
    """Register all `extensions` with `getter_args` bound, or raise if any has another owner."""
    for container, attr, getter, setting_name in extensions:
        if container.has_extension(attr):
            registered: Any = container.get_extension(attr)[2]  # default, method, getter, setter
            is_same_getter = isinstance(registered, partial) and registered.func is getter
            if not (is_same_getter and registered.args == getter_args):
                raise InputError(
                    f"{container.__name__.lower()}._.{attr} already belongs to another component; "
                    f'choose another name with the setting {setting_name}, such as "vader_{attr}".'
                )
    for container, attr, getter, _ in extensions:
        # A partial of a module-level function can be pickled for worker processes; a lambda cannot.
        container.set_extension(attr, getter=partial(getter, *getter_args), force=True)


def store_scores(
    doc: Doc, sentiment_attr: str, sentences: list[SentenceMatches], scoring: ScoringConfig
) -> None:
    """Record the scored `sentences` on `doc`, and discard opinions derived from earlier scores."""
    doc.user_data[_get_user_data_key(sentiment_attr)] = pack_record(sentences, scoring)
    doc.user_data.pop(get_opinions_key(sentiment_attr), None)


def get_score_record(doc: Doc, sentiment_attr: str) -> Any:
    """Return the packed scores of `doc`, or None if it has not been scored."""
    record = doc.user_data.get(_get_user_data_key(sentiment_attr))
    if record is not None and record[0] != RECORD_VERSION:
        check_format_version("The Doc", record[0], RECORD_VERSION)
    return record


def get_scored_text(doc: Doc, sentiment_attr: str) -> ScoredText | None:
    """Return the unpacked scores of `doc` from a cache, or None if it has not been scored."""
    record = get_score_record(doc, sentiment_attr)
    return None if record is None else unpack_cached(doc, sentiment_attr, record, unpack_record)


def require_scored_text(doc: Doc, sentiment_attr: str) -> ScoredText:
    """Unpack the scores of a `doc` that a pipeline has scored, or raise if they were removed."""
    record = get_score_record(doc, sentiment_attr)
    if record is None:
        raise InputError(
            f"A later component dropped the scores in doc._.{sentiment_attr}; "
            "put vader_sentiment last in the pipeline."
        )
    return unpack_record(record)


def unpack_cached(
    doc: Doc, cache_key: Hashable, record: Any, unpack: Callable[[Any], Unpacked]
) -> Unpacked:
    """Return `unpack(record)`, cached until `doc` has another record under `cache_key`."""
    doc_cache = _unpack_cache.get(doc)
    if doc_cache is None:
        doc_cache = _unpack_cache[doc] = {}
    entry: tuple[object, Unpacked] | None = doc_cache.get(cache_key)
    if entry is None or entry[0] is not record:
        entry = doc_cache[cache_key] = record, unpack(record)
    return entry[1]


@cache
def get_opinions_key(sentiment_attr: str) -> Any:
    """Return the `user_data` key of the opinions derived from the scores in `sentiment_attr`."""
    return _get_user_data_key(sentiment_attr + ".opinions")


@cache
def _get_user_data_key(name: str) -> Any:
    """Return a `user_data` key in the form that spaCy uses for Doc-level extensions."""
    return "._.", "spacy_vader." + name, None, None


def _get_doc_sentiment(sentiment_attr: str, doc: Doc) -> Sentiment | None:
    record = get_score_record(doc, sentiment_attr)
    return None if record is None else get_record_sentiment(record)


def _get_span_sentiment(sentiment_attr: str, span: Span) -> Sentiment | None:
    scored_text = get_scored_text(span.doc, sentiment_attr)
    if scored_text is None:
        return None
    sentences = scored_text.slice_sentences(span.start_char, span.end_char)
    return aggregate_sentences(sentences, scored_text.scoring)


def _get_token_valence(sentiment_attr: str, token: Token) -> float | None:
    scored_text = get_scored_text(token.doc, sentiment_attr)
    if scored_text is None:
        return None
    return scored_text.sum_valences(token.idx, token.idx + len(token))
