"""Rule-based suffix stripping."""

import pytest

from spacy_vader.tokenization.suffixes import strip_suffixes

REPLACEMENTS = {"s": [""], "ies": ["y", "ie"], "ss": []}


@pytest.mark.parametrize(
    ("word", "max_suffix_length", "expected"),
    [
        ("pies", 3, [("ies", ["py", "pie"]), ("s", ["pie"])]),
        ("pies", 2, [("s", ["pie"])]),
        ("glass", 3, [("ss", []), ("s", ["glas"])]),
        ("s", 3, [("s", [""])]),
        ("s", -1, []),
        ("tram", 3, []),
    ],
)
def test_strip_suffixes_returns_stems_by_descending_suffix_length(
    word, max_suffix_length, expected
):
    assert list(strip_suffixes(word, REPLACEMENTS, max_suffix_length).items()) == expected
