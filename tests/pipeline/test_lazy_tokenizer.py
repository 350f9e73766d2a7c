"""Indonesian's special cases are loaded on first use, with no observable difference."""

import pickle
import random

import pytest
import spacy
from spacy.lang.id import Indonesian

from spacy_vader.pipeline import lazy_tokenizer
from spacy_vader.pipeline.tuned_tokenizer import create_blank_pipeline

SPECIAL_CASES = Indonesian.Defaults.tokenizer_exceptions
RULES = random.Random(0).sample(sorted(SPECIAL_CASES), 100)
TEXTS = [f"{rule} ({rule}), {rule.replace('-', ' - ')} 12 Jan." for rule in RULES]


def get_token_attributes(docs):
    attributes = ["ORTH", "SPACY", "NORM", "LOWER", "IDX", "SENT_START"]
    return [doc.to_array(attributes).tolist() for doc in docs]


def test_new_pipeline_loads_few_special_cases():
    assert len(create_blank_pipeline("id").vocab) < len(SPECIAL_CASES) / 5


def test_tokens_before_and_after_full_load_match_spacy(id_, monkeypatch):
    monkeypatch.setattr(lazy_tokenizer, "MAX_PARTIAL_LOAD_COUNT", len(TEXTS) // 2)
    nlp = create_blank_pipeline("id")
    assert get_token_attributes(nlp.pipe(TEXTS)) == get_token_attributes(id_.tokenizer.pipe(TEXTS))
    assert all(rule in nlp.vocab for rule in SPECIAL_CASES if "-" in rule[2:-2])


def test_tokens_inside_and_after_memory_zone_match_spacy(id_):
    nlp, expected = create_blank_pipeline("id"), get_token_attributes(id_.tokenizer.pipe(TEXTS))
    for _ in range(2):
        with nlp.memory_zone():
            assert get_token_attributes(nlp.pipe(TEXTS)) == expected
    assert get_token_attributes(nlp.pipe(TEXTS)) == expected


@pytest.mark.parametrize(
    "copy_tokenizer",
    [
        lambda nlp: pickle.loads(pickle.dumps(nlp.tokenizer)),
        lambda nlp: create_blank_pipeline("id").tokenizer.from_bytes(nlp.tokenizer.to_bytes()),
        lambda nlp: spacy.blank("xx").tokenizer.from_bytes(nlp.tokenizer.to_bytes()),
    ],
    ids=["pickle", "bytes", "bytes for a stock tokenizer"],
)
def test_copied_tokenizer_has_all_special_cases(copy_tokenizer, id_):
    tokenizer = copy_tokenizer(create_blank_pipeline("id"))
    assert tokenizer.rules == id_.tokenizer.rules
    assert len(tokenizer("anak-anak")) == 1


def test_deferred_special_case_can_be_replaced_or_removed():
    tokenizer = create_blank_pipeline("id").tokenizer
    tokenizer.add_special_case("anak-anak", [{"ORTH": "anak-"}, {"ORTH": "anak"}])
    assert len(tokenizer("anak-anak")) == 2
    tokenizer.rules = {
        text: tokens for text, tokens in tokenizer.rules.items() if text != "anak-anak"
    }
    assert len(tokenizer("anak-anak")) == 3
