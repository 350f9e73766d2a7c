"""The top-level functions `analyze` and `load`."""

import pickle
from itertools import count, islice

import pandas as pd
import pytest
import spacy
import yaml

import spacy_vader
from spacy_vader import InputError, analyze


@pytest.fixture(scope="module")
def nlp():
    return spacy_vader.load(lexicon="vader")


def test_analyze_iterable_yields_lazily_and_in_order():
    infinite_texts = ("good" if number % 2 else "bad" for number in count())
    assert [result.label for result in islice(analyze(infinite_texts), 3)] == [
        "negative",
        "positive",
        "negative",
    ]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_analyze_series_with_missing_values_fills_dataframe(dtype):
    texts = pd.Series(["good", None, "bad", float("nan")], index=[7, 3, 5, 1], dtype=dtype)
    frame = pd.DataFrame(analyze(texts), index=texts.index)
    assert list(frame.columns) == ["label", "compound", "positive", "neutral", "negative"]
    assert frame["compound"].to_dict() == {7: 0.4404, 3: 0.0, 5: -0.5423, 1: 0.0}


@pytest.mark.parametrize(
    "invalid_input", [b"good", {"good": 1}, 5, pd.DataFrame({"text": ["good"]})]
)
def test_analyze_non_text_raises_type_error(invalid_input):
    with pytest.raises(TypeError, match="give a list"):
        analyze(invalid_input)
    with pytest.raises(TypeError, match="position 1"):
        list(analyze(["good", invalid_input]))


def test_analyze_text_with_lone_surrogate_is_scored():
    assert analyze("good \ud83d!?x.Y").label == "positive"


def test_score_in_successive_memory_zones_is_unchanged(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            assert nlp("Zorblax isn't goooood")._.sentiment.compound == -0.3412


def test_text_over_length_limit_is_rejected(nlp):
    text = "a " * 5_000_001
    with pytest.raises(InputError, match="limit is 10,000,000"):
        analyze(text)
    with pytest.raises(ValueError, match="10000000"):
        nlp(text)


@pytest.mark.parametrize("symbol", ["!", "😀"])
def test_text_with_long_symbol_run_is_scored(nlp, symbol):
    text = "good " + symbol * 20_000
    assert nlp(text)._.sentiment == analyze(text, lexicon="vader")
    assert analyze(text).label == "positive"


def test_load_with_symbol_overrides_survives_serialization(tmp_path):
    nlp = spacy_vader.load(
        lexicon="vader", overrides={":)": -1, "$5": -1, "@acme": -1}, negators={"sans"}
    )
    nlp.to_disk(tmp_path)
    for loaded_pipeline in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        doc = loaded_pipeline("Oh :) $5 @acme. Sans good")
        assert [sentence._.sentiment.compound for sentence in doc.sents] == [-0.6124, -0.3412]


def test_result_has_builtin_values_and_enum_label(en):
    doc = en("good")
    for result in (analyze("good"), doc._.sentiment, doc[:]._.sentiment):
        assert type(result["label"]) is str
        assert result.label is spacy_vader.Label.POSITIVE
        assert yaml.safe_load(yaml.safe_dump(dict(result))) == result
