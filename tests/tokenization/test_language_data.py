"""The generated language data agrees with the installed spaCy."""

import pytest

from spacy_vader.lexicon.bundled import list_languages
from spacy_vader.lexicon.language_data import extract_language_data, load_language_data


@pytest.mark.parametrize("lang", list_languages())
def test_bundled_language_data_matches_installed_spacy(lang):
    assert load_language_data(lang) == extract_language_data(lang), (
        "generated/spacy.json is out of date; run scripts/build_language_data.py"
    )


def test_language_data_of_unbundled_language_comes_from_spacy():
    data = load_language_data("de")
    assert "z.B." in data.abbreviations
    assert "und" in data.stop_words
    assert {".", "!", "。"} <= data.terminators
