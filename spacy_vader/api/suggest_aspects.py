"""The public `suggest_aspects` function."""

from collections.abc import Iterable
from itertools import count
from typing import Unpack

from spacy_vader.analyzer.aspects import suggest_aspect_terms
from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.io.texts import check_iterable, check_text
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature


@expand_settings_signature
def suggest_aspects(
    texts: Iterable[str | None],
    lang: str = "en",
    *,
    top: int = 20,
    **settings: Unpack[SettingKeywords],
) -> list[str]:
    """Suggest aspects: the terms that the texts most often express an opinion about.

    Args:
        texts: The strings to search.
        lang: The language code of the texts.
        top: The maximum number of terms to return.
        **settings: The lexicon, rule words and scoring options, as for the component.

    Returns:
        The terms, best candidate first.
    """
    check_iterable("texts", texts)
    return suggest_aspect_terms(get_analyzer(lang, settings), map(check_text, count(), texts), top)
