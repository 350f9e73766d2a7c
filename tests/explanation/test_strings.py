"""`explain` on a string."""

import pytest

from spacy_vader import InputError, analyze, explain, load


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Not very good. But fun!", {}),
        ("Tidak enak. Bagus", {"lang": "id", "aggregate": "sentences"}),
        ("zorp", {"overrides": {"zorp": 1}, "threshold": 0.9}),
        ("", {}),
    ],
)
def test_explain_string_equals_explain_doc(text, settings):
    explanation = explain(text, **settings)
    assert explanation.to_dict() == explain(load(**settings)(text)).to_dict()
    assert explanation.sentiment == analyze(text, **settings)


def test_settings_are_refused_for_a_doc(en):
    with pytest.raises(InputError, match="with a string"):
        explain(en("Good"), threshold=0.5)
