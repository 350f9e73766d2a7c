"""The cases in tests/cases, scored both as a Doc and as a string."""

import json
from pathlib import Path

import pytest
from shared_pipelines import get_pipeline

import spacy_vader

KNOWN_FAILURE = pytest.mark.xfail(
    reason="only an entry written for this text would fix it", raises=AssertionError, strict=True
)
CASES = [
    pytest.param(
        path.stem.partition("_")[0],
        case,
        id=f"{path.stem}-{case['kind']}-{line_number}",
        marks=[KNOWN_FAILURE] if case.get("known_failure") else [],
    )
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for line_number, case in enumerate(map(json.loads, path.read_text("utf-8").splitlines()), 1)
]


@pytest.mark.parametrize(("lang", "case"), CASES)
def test_case_gets_expected_score(request, lang, case):
    nlp = get_pipeline(request, lang, case.get("lexicon", "default"))
    result = nlp(case["text"])._.sentiment
    settings = {"lexicon": case["lexicon"]} if "lexicon" in case else {}
    assert result == spacy_vader.analyze(case["text"], lang, **settings)
    assert case.keys() & {*result, "same_as", "greater_than"}
    for field in case.keys() & result.keys():
        assert result[field] == case[field]
    if "same_as" in case:
        assert result.compound == nlp(case["same_as"])._.sentiment.compound
    if "greater_than" in case:
        assert result.compound > nlp(case["greater_than"])._.sentiment.compound
