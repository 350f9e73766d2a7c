"""`analyze` caches its analyzers by their settings."""

import gc
import weakref
from functools import partial

import pytest

from spacy_vader import InputError, analyze
from spacy_vader.analyzer import core
from spacy_vader.analyzer.cache import MAX_LEXICON_COUNT
from spacy_vader.tokenization import BoundaryDetector


@pytest.fixture
def analyze_with_toy_lexicon(tmp_path):
    """Return `analyze` bound to a new one-word lexicon, whose analyzers are fast to build."""
    (tmp_path / "lexicon").mkdir()
    (tmp_path / "lexicon" / "words.tsv").write_text("term\tvalence\ngood\t1.9\n")
    (tmp_path / "lexicon" / "rules.toml").write_text('cues.negators = ["not"]')
    return partial(analyze, lang="xx", lexicon=tmp_path / "lexicon")


@pytest.fixture
def tokenizer_refs(monkeypatch):
    """One weak reference for each tokenizer that the test creates, alive while it is."""
    references = []

    def create_boundary_detector(terminators, abbreviations, is_special_case):
        # A compiled object has no weak references, so a callback that only it holds is tracked.
        callback = partial(is_special_case)
        references.append(weakref.ref(callback))
        return BoundaryDetector(terminators, abbreviations, callback)

    # A compiled class cannot be patched, so the name in its caller is.
    monkeypatch.setattr(core, "BoundaryDetector", create_boundary_detector)
    return references


def test_overrides_file_after_edit_is_reloaded(analyze_with_toy_lexicon, tmp_path):
    path = tmp_path / "overrides.tsv"
    path.write_text("tram\t2\n")
    assert analyze_with_toy_lexicon("tram", overrides=path).label == "positive"
    path.write_text("tram\t-2\n")
    assert analyze_with_toy_lexicon("tram", overrides=path).label == "negative"


def test_repeated_settings_build_one_tokenizer_each(analyze_with_toy_lexicon, tokenizer_refs):
    for word in [f"tram{index}" for index in range(20)] * 3:
        assert analyze_with_toy_lexicon(word, overrides={word: 2}).compound == 0.4588
    assert len(tokenizer_refs) == 20


def test_different_scoring_settings_share_one_tokenizer(analyze_with_toy_lexicon, tokenizer_refs):
    score_text = partial(analyze_with_toy_lexicon, "a good bus", overrides={"bus": 0})
    labels = [score_text(threshold=step / 200).label for step in range(200)]
    assert labels == ["positive"] * 89 + ["neutral"] * 111
    assert score_text(aggregate="mean", min_n=9).compound < score_text(aggregate="mean").compound
    assert score_text().compound == 0.4404
    assert len(tokenizer_refs) == 1
    with pytest.raises(InputError, match="threshold is True"):
        score_text(threshold=True)


def test_analyzers_over_cache_limit_are_released(analyze_with_toy_lexicon, tokenizer_refs):
    for index in range(MAX_LEXICON_COUNT + 5):
        analyze_with_toy_lexicon("good", overrides={f"van{index}": 1}, threshold=0.1)
    gc.collect()
    assert sum(reference() is not None for reference in tokenizer_refs) == MAX_LEXICON_COUNT
