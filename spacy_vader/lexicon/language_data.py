"""The parts of spaCy's language classes that scoring needs, as data, to avoid importing spaCy."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.bundled import list_languages


class LanguageData(NamedTuple):
    """The Sentencizer's punctuation, and a language's abbreviations and stop words."""

    terminators: frozenset[str]
    abbreviations: frozenset[str]
    stop_words: frozenset[str]


@cache
def load_language_data(lang: str) -> LanguageData:
    """Load the generated data of a bundled language, or ask spaCy about any other."""
    if lang not in list_languages():
        return extract_language_data(lang)
    fields = json.loads(get_language_data_path(lang).read_bytes())
    return LanguageData(**{name: frozenset(values) for name, values in fields.items()})


def extract_language_data(lang: str) -> LanguageData:
    """Read the data of `lang` from the installed spaCy."""
    from spacy.pipeline import Sentencizer
    from spacy.util import get_lang_class

    defaults = get_lang_class(lang).Defaults
    return LanguageData(
        frozenset(Sentencizer.default_punct_chars),
        frozenset(text for text in defaults.tokenizer_exceptions if text.endswith(".")),
        frozenset(defaults.stop_words),
    )


def get_language_data_path(lang: str) -> Path:
    """Return the file in which scripts/build_language_data.py stores the data of `lang`."""
    return LEXICONS_DIRECTORY / lang / "generated" / "spacy.json"
