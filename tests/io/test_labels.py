"""Parsing of gold labels and label maps."""

import numpy as np
import pandas as pd
import pytest

from spacy_vader import InputError
from spacy_vader.io.labels import LabelParser, get_label_from_cats

POS, NEU, NEG = "positive", "neutral", "negative"


def read_labels(values, label_map=None):
    return LabelParser(label_map).parse_labels((value, index) for index, value in enumerate(values))


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["pos", "Positive", " POSITIF "], [POS] * 3),
        (["neg", "NEGATIVE", "negatif"], [NEG] * 3),
        (["neu", "Neutral.", "netral", "ｎｅｕ"], [NEU] * 4),
        ([-1, 0, 1], [NEG, NEU, POS]),
        (["0", "+1", "1.0", "−1", "-1,0"], [NEU, POS, POS, NEG, NEG]),
        ([0, 1, 0], [NEG, POS, NEG]),
        ([0, -1], [NEU, NEG]),
        (np.array([1.0, 0.0]), [POS, NEG]),
        ([True, False, "TRUE", np.False_], [POS, NEG, POS, NEG]),
        (["negative", 1], [NEG, POS]),
        ([{"POSITIVE": 0.2, "NEGATIVE": 0.8}, {"pos": 1, "neg": 0, "sport": 1}], [NEG, POS]),
        ([{"positive": 0.0}, {"positive": True}, {"negative": 0}], [NEG, POS, POS]),
    ],
)
def test_parse_labels_common_spellings_give_classes(values, expected):
    assert read_labels(values) == expected


@pytest.mark.parametrize(
    ("values", "suggestion"),
    [
        ([1, 5, 3], "{'1..2': 'negative', '3': 'neutral', '4..5': 'positive'}"),
        ([0, 1, 2], "{'0': 'negative', '1': 'neutral', '2': 'positive'}"),
        ([0, 4], "{'0': 'negative', '4': 'positive'}"),
        ([1, 2], "{'1': 'negative', '2': 'positive'}"),
        ([0, 0], "{'0': 'CLASS'}"),
        ([1, 1], "{'1': 'CLASS'}"),
        (["pos", "neg", 0], "{'0': 'CLASS'}"),
        (["pos", "mixed", "spam"], "{'mixed': 'CLASS', 'spam': 'CLASS'}"),
    ],
)
def test_parse_labels_ambiguous_labels_suggest_label_map(values, suggestion):
    with pytest.raises(InputError) as error:
        read_labels(values)
    assert f"label_map={suggestion}" in str(error.value)


@pytest.mark.parametrize("missing", [None, "", "  ", float("nan"), pd.NA, {}])
def test_parse_labels_blank_label_is_skipped_only_if_mapped(missing):
    with pytest.raises(InputError, match="Position 1: the row has no label"):
        read_labels(["pos", missing])
    assert read_labels(["pos", missing], {"blank": "skip"}) == [POS, None]


@pytest.mark.parametrize(
    "label_map",
    [
        "1..2=negative, 3=skip, 4..5=positive",
        "..2=neg,3=SKIP,4..=Positif,",
        {1: "neg", "2": "neg", 3.0: None, "4..5": "pos"},
    ],
)
def test_label_map_text_and_dict_forms_are_equivalent(label_map):
    assert read_labels([1, "2", 3, 4.5, "5.0"], label_map) == [NEG, NEG, None, POS, POS]


def test_label_map_extends_and_overrides_class_names():
    labels = ["Mixed", "pos", "neutral", {"good": 1, "bad": 0}]
    assert read_labels(labels, "mixed=neu,neutral=skip,good=pos") == [NEU, POS, None, POS]


def test_label_map_omitting_one_star_raises():
    with pytest.raises(InputError, match='"1" is not in the label map'):
        read_labels([5, 2, 1], {5: "pos", 2: "neg"})


@pytest.mark.parametrize(
    ("label_map", "message"),
    [("1=great", 'class "great"'), ("1,2=neg", '"1" with no class'), ("5..1=pos", "range")],
)
def test_label_map_invalid_entry_raises(label_map, message):
    with pytest.raises(InputError, match=message):
        read_labels([1], label_map)


def test_parse_labels_unknown_label_stops_stream_early():
    labels = iter(["great"] * 50_000)
    with pytest.raises(InputError, match="Position 0"):
        read_labels(labels)
    assert len(list(labels)) > 40_000


@pytest.mark.parametrize("cats", [{}, {"sport": 1}, {"pos": 1, "neg": 1}, {"pos": 0, "neg": 0}])
def test_get_label_from_cats_without_unique_maximum_is_none(cats):
    assert get_label_from_cats(cats) is None
