"""The public `explain` function."""

from functools import lru_cache
from typing import Any, Unpack

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.errors import InputError
from spacy_vader.explanation.builder import build_explanation
from spacy_vader.io.readers.aspects import read_aspects
from spacy_vader.io.texts import check_length, replace_surrogates
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.pipeline.loading import load
from spacy_vader.rendering.explanation.views import Explanation

MAX_CACHED_PIPELINE_COUNT = 8


@expand_settings_signature
def explain(
    doc_or_span: str | Doc | Span,
    lang: str | None = None,
    *,
    sentiment_attr: str = "sentiment",
    aspects: Any = None,
    **settings: Unpack[SettingKeywords],
) -> Explanation:
    """Explain a score: each scored word, its lexicon value, and the rules that changed it.

    Args:
        doc_or_span: A scored Doc or Span, or a string, which is scored first.
        lang: The language of a string. The default is English.
        sentiment_attr: The name of the extension attribute that holds a Doc's scores.
        aspects: The aspects to look for in a string.
        **settings: The settings to score a string with, as `analyze` takes them.

    Returns:
        The explanation, which is a sequence of the scored words.
    """
    if isinstance(doc_or_span, str):
        check_length(doc_or_span)
        aspect_items = tuple((name, tuple(terms)) for name, terms in read_aspects(aspects).items())
        nlp = _get_pipeline(get_analyzer(lang or "en", settings).lexicon, aspect_items)
        return explain(nlp(replace_surrogates(doc_or_span)))
    if not isinstance(doc_or_span, Doc | Span):
        raise TypeError(
            f"doc_or_span is a {type(doc_or_span).__name__}; explain takes one string, Doc or Span."
        )
    if lang is not None or aspects is not None or settings:
        raise InputError("A Doc has its scores already; give lang and settings with a string.")
    return build_explanation(Explanation, doc_or_span[:], sentiment_attr)


@lru_cache(maxsize=MAX_CACHED_PIPELINE_COUNT)
def _get_pipeline(lexicon: Lexicon, aspects: tuple[tuple[str, tuple[str, ...]], ...]) -> Language:
    """Return a cached pipeline that scores with `lexicon` and looks for `aspects`."""
    return load(lexicon.lang, lexicon=lexicon, aspects=aspects or None)
