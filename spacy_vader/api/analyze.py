"""The public `analyze` function."""

from collections.abc import Iterable, Iterator, Sized
from itertools import count
from typing import Unpack, overload

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.io.texts import check_iterable, check_text, is_missing
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.result import Sentiment


@overload
def analyze(  # type: ignore[overload-overlap]  # A string is also an iterable of strings.
    text_or_texts: str, lang: str = "en", **settings: Unpack[SettingKeywords]
) -> Sentiment: ...
@overload
def analyze(
    text_or_texts: Iterable[str | None], lang: str = "en", **settings: Unpack[SettingKeywords]
) -> Iterator[Sentiment]: ...
@expand_settings_signature
def analyze(
    text_or_texts: str | Iterable[str | None], lang: str = "en", **settings: Unpack[SettingKeywords]
) -> Sentiment | Iterator[Sentiment]:
    """Score the sentiment of one string, or of many.

    Args:
        text_or_texts: A string, or an iterable of strings. A missing value scores as empty text.
        lang: The language code of the texts.
        **settings: The lexicon, rule words and scoring options, as for the component.

    Returns:
        The sentiment of a string, or a lazy iterator over the sentiments in input order.
    """
    analyzer = get_analyzer(lang, settings)
    if isinstance(text_or_texts, str):
        return analyzer(text_or_texts)
    if is_missing(text_or_texts):
        return analyzer("")
    check_iterable("text_or_texts", text_or_texts)
    texts = map(check_text, count(), text_or_texts)
    # Batching reads ahead, which could block on a stream, so only sized inputs are batched.
    return analyzer.score_texts(texts) if isinstance(text_or_texts, Sized) else map(analyzer, texts)
