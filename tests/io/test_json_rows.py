"""The rows of JSON documents: envelopes, pages, pandas layouts and nesting."""

import json
import pickle

import pytest
from reader_helpers import (
    get_read_error,
    read_fields,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
)

from spacy_vader.io.readers.json_values import MAX_NESTING_DEPTH, to_json

TEXTS = ["Rude staff", "Awful"]
REVIEWS = [{"text": text} for text in TEXTS]
PAGES = [
    {"message": "OK", "data": REVIEWS[:1]},
    {"message": "OK", "data": REVIEWS[1:]},
    {"message": "OK", "data": []},
]


@pytest.mark.parametrize(
    "document",
    [
        {"message": "Success", "data": REVIEWS},
        {"status": 200, "result": {"count": 2, "reviews": REVIEWS}},
        {"reviews": REVIEWS, "users": [{"id": 1}]},
        {"data": REVIEWS, "includes": {"tweets": [{"text": "So it goes"}]}},
        {"reviews": REVIEWS, "comments": [], "meta": {"notes": ["It is cached"]}},
        {"name": "Grand Hotel", "reviews": TEXTS},
        {"a": REVIEWS[0], "b": REVIEWS[1]},
        {"r1": TEXTS[0], "r2": TEXTS[1]},
    ],
)
def test_document_with_one_list_of_texts_gives_those_texts(document):
    assert read_texts("a.json", json.dumps(document)) == TEXTS


@pytest.mark.parametrize(
    ("document", "column"),
    [
        ({"status": 200, "message": "Success", "data": {"reviews": REVIEWS}}, "text"),
        ({"message": "Success", "reviews": REVIEWS, "users": [{"id": 1}]}, "text"),
        ({"title": "Hotel reviews for May", "reviews": TEXTS}, "reviews"),
        ({"may": REVIEWS[:1], "june": REVIEWS[1:]}, "text"),
        ({"message": "Success", "data": {"r1": REVIEWS[0], "r2": REVIEWS[1]}}, "text"),
        (PAGES, "text"),
        ([{"hotel": f"The {row['text']} inn", "items": [row]} for row in REVIEWS], "text"),
        ({"pages": PAGES}, "text"),
        ([{"note": "all went well", "result": review} for review in REVIEWS], "text"),
    ],
)
def test_envelope_with_own_text_raises_and_suggested_column_works(document, column):
    assert f"--column {column!r}" in get_read_error("a.json", json.dumps(document, indent=1))
    assert read_texts("a.json", column=column) == TEXTS


def test_json_lines_of_pages_raise_and_nested_rows_inherit_scalars():
    content = "\n".join(map(json.dumps, PAGES))
    assert "line 1: 'message' was detected" in get_read_error("a.jsonl", content)
    expected = [{"parent.message": "OK", **review} for review in REVIEWS]
    assert read_fields("a.jsonl", content, column="text") == expected


def test_envelope_with_empty_payload_gives_no_rows():
    assert read_texts("a.json", '{"message": "Success", "data": []}') == []


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.log"])
def test_object_with_text_key_and_replies_is_one_row(name):
    content = '{"id":1,"text":"I love it","replies":[{"text":"I hate it"}]}\n'
    assert read_texts(name, content) == ["I love it"]


def test_object_and_list_with_texts_require_column_only_in_a_document():
    content = '{"body":"I love it","replies":[{"text":"I hate it"}]}\n'
    assert read_texts("a.jsonl", content) == ["I love it"]
    assert "with --column" in get_read_error("a.json", content)
    assert read_texts("a.json", column="text") == ["I hate it"]
    assert read_texts("a.json", column="body") == ["I love it"]


@pytest.mark.parametrize("key", ["message", "opinion"])
def test_varying_texts_beside_nested_metadata_are_read(key):
    metadata = {"user": {"bio": "I like long walks"}, "tags": ["late delivery"]}
    content = "\n".join(json.dumps({key: text, **metadata}) for text in TEXTS)
    assert read_texts("a.jsonl", content) == TEXTS


def test_message_without_nested_text_is_the_text():
    content = '{"message": "I love it", "user": {"name": "ann lee"}, "tags": ["a"]}'
    assert read_texts("a.json", content) == ["I love it"]


@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "table"])
@pytest.mark.parametrize("index", [[0, 1], [7, 3], ["r1", "r2"]])
def test_pandas_orient_gives_rows_with_their_index(orient, index):
    import pandas as pd

    content = pd.DataFrame({"id": [1, 2], "text": TEXTS}, index=index).to_json(orient=orient)
    assert read_texts("a.json", content) == TEXTS
    rows = read_fields("a.json", content)
    assert [row["id"] for row in rows] == [1, 2]
    if index != [0, 1] and orient not in ("records", "table"):
        assert [str(row["key"]) for row in rows] == list(map(str, index))


def test_rows_keyed_by_id_keep_their_own_key_field():
    content = '{"a1": {"key": 5, "text": "Good"}}'
    assert read_fields("a.json", content) == [{"key_2": "a1", "key": 5, "text": "Good"}]


def format_nested_row(depth, opening="[", closing="]"):
    """Return a row that has NaN inside `depth` containers, counting the row itself."""
    return '{"text": "good", "x": ' + opening * (depth - 1) + "NaN" + closing * (depth - 1) + "}"


@pytest.mark.parametrize("brackets", [("[", "]"), ('{"x": ', "}")])
def test_nesting_at_limit_can_be_serialized_and_pickled(brackets):
    line = format_nested_row(MAX_NESTING_DEPTH, *brackets)
    (fields,) = read_fields("a.jsonl", line)
    assert to_json(pickle.loads(pickle.dumps(fields))) == line.replace("NaN", "null")


@pytest.mark.parametrize("depth", [MAX_NESTING_DEPTH + 1, 501, 100_000])
@pytest.mark.parametrize(
    ("prefix", "line_number"), [("", 1), ('"ok"\n', 2), ('{\n"text": ""}\n', 3)]
)
def test_nesting_beyond_limit_raises_with_limit(depth, prefix, line_number):
    error = get_read_error("a.jsonl", prefix + format_nested_row(depth))
    assert f"line {line_number}: the JSON is nested too deeply; the limit is 100" in error


def test_brackets_in_strings_do_not_count_as_nesting():
    assert read_texts("a.jsonl", json.dumps({"text": "[" * 500})) == ["[" * 500]
