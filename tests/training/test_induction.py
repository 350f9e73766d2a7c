"""Tests of `induce` and of `spacy-vader induce`."""

import random
import sys
from functools import cache, partial
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from training_corpora import FILLER_WORDS, KNOWN_WORDS, TOY_LEXICON, generate_reviews

from spacy_vader import InputError, analyze, induce, lss
from spacy_vader.cli import main

TEXTS = {lang: generate_reviews(lang)[0] for lang in ("en", "id")}

adapt_toy_lexicon = partial(induce, lexicon=TOY_LEXICON)


@cache
def adapt_bundled_lexicon(lang):
    return induce(TEXTS[lang], lang)


def compute_sign_accuracy(texts, labels, lang="en", lexicon=None):
    sentiments = analyze(texts, lang, lexicon=lexicon)
    is_correct = [
        sentiment.compound > 0 if label == "positive" else sentiment.compound < 0
        for sentiment, label in zip(sentiments, labels, strict=True)
    ]
    return sum(is_correct) / len(is_correct)


@pytest.mark.parametrize("lang", ["en", "id"])
def test_induce_improves_accuracy_on_unseen_texts(lang):
    lexicon, unseen = adapt_bundled_lexicon(lang), generate_reviews(lang, seed=1)
    assert lexicon.additions["zorpy"] > 0 > lexicon.additions["clunkish"]
    assert compute_sign_accuracy(*unseen, lang) < 0.75
    assert compute_sign_accuracy(*unseen, lang, lexicon) > 0.95


def test_induce_keeps_rules_and_unseen_entries():
    def compute_compound(text):
        return analyze(text, lexicon=adapt_bundled_lexicon("en")).compound

    assert compute_compound("not zorpy") < 0 < compute_compound("zorpy")
    assert compute_compound("zorpy") < compute_compound("very zorpy")
    assert compute_compound("a tragedy :(") < 0 < compute_compound("a triumph")


@settings(max_examples=6)
@given(st.floats(0.1, 0.9), st.integers(0, 100))
def test_induce_imbalanced_corpus_is_not_centered(positive_share, seed):
    texts, labels = generate_reviews(count=400, positive_share=positive_share, seed=seed)
    assert compute_sign_accuracy(texts, labels, lexicon=adapt_toy_lexicon(texts)) > 0.9


def test_induce_texts_without_sentiment_stay_neutral():
    rng = random.Random(0)
    neutral_texts = [" ".join(rng.sample(FILLER_WORDS, 6)) for _ in range(200)]
    polar_texts, _ = generate_reviews(count=600, positive_share=0.8)
    sentiments = analyze(neutral_texts, lexicon=adapt_toy_lexicon(polar_texts + neutral_texts))
    assert sum(sentiment.label == "neutral" for sentiment in sentiments) > 180


def test_induce_identity_terms_get_entries_only_with_keep_group_words():
    assert analyze("Muslim", lexicon=adapt_bundled_lexicon("en")).compound == 0
    assert adapt_toy_lexicon(TEXTS["en"], keep_group_words=True).additions["muslim"] < 0


def test_induce_ignores_empty_texts_and_near_duplicates():
    texts = TEXTS["en"]
    long_texts = [text for text in texts if len(set(text.split())) == 9]
    retweets = [f"RT @user{index}: {text}" for index, text in enumerate(long_texts[:20])]
    lexicon = adapt_toy_lexicon([*texts, "", None, *texts[:50] * 20, *retweets * 9])
    assert lexicon.to_tsv() == adapt_toy_lexicon(texts).to_tsv()


def test_induce_without_evidence_warns_and_returns_base_lexicon():
    rng = random.Random(0)
    texts = [
        " ".join([*rng.sample(FILLER_WORDS, 6), rng.choice(["good", "bad"])]) for _ in range(50)
    ]
    with pytest.warns(UserWarning, match="unchanged"):
        assert adapt_toy_lexicon(texts).to_tsv() == TOY_LEXICON.to_tsv()


def test_induce_adapts_lexicon_file(tmp_path):
    (tmp_path / "custom.tsv").write_text("zorpy\t2\nclunkish\t-2\n")
    lexicon = induce(TEXTS["en"], lexicon=tmp_path / "custom.tsv")
    assert lexicon.valences.keys() == {"zorpy", "clunkish"}
    assert lexicon.additions["vroomy"] > 0 > lexicon.additions["creaxy"]


@pytest.mark.parametrize("lang", ["en", "id"])
def test_induce_with_seeds_builds_new_scale(lang):
    texts, _ = generate_reviews(lang, count=600)
    lexicon = induce(texts, lang, seeds={"clunk*": 1, "zorpy": -1}, min_n=2)
    assert analyze("creaxy", lang, lexicon=lexicon).label == "positive"
    assert analyze("vroomy", lang, lexicon=lexicon).label == "negative"
    assert (lexicon.valences, lexicon.scoring.min_n) == ({}, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"texts": ["good"] * 100, "lexicon": TOY_LEXICON}, "too small: it has 1 "),
        ({"texts": FILLER_WORDS, "lexicon": TOY_LEXICON}, 'No text has a word .* for "en"'),
        ({"k": 5}, "give seeds"),
        ({"seeds": ["zorpy"], "lexicon": "default"}, "only one"),
        ({"seeds": ["zorpy"], "min_n": -1}, "min_n is -1"),
        ({"min_count": 0}, "min_count is 0"),
        ({"lang": "xx"}, "no lexicon"),
    ],
)
def test_induce_invalid_argument_raises(options, message):
    with pytest.raises(InputError, match=message):
        induce(**{"texts": TEXTS["en"]} | options)


@pytest.fixture
def run_induce(tmp_path, monkeypatch, capsys):
    """Provide a function that runs the command and returns its exit code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run_command(*options, lang="en"):
        Path("corpus.csv").write_text("\n".join(["text", *TEXTS[lang]]))
        with pytest.raises(SystemExit) as exit_info:
            main(["induce", "corpus.csv", "-o", "out", "--lang", lang, *options])
        return exit_info.value.code, *capsys.readouterr()

    return run_command


@pytest.mark.parametrize("lang", ["en", "id"])
def test_command_writes_pipeline_and_prints_extreme_terms(run_induce, lang):
    entries = [f"{word}\t2" for word in KNOWN_WORDS[lang]["positive"].split()]
    entries += [f"{word}\t-2" for word in KNOWN_WORDS[lang]["negative"].split()]
    Path("base.tsv").write_text("\n".join(entries))
    exit_code, stdout, stderr = run_induce("--top", "3", "--lexicon", "base.tsv", lang=lang)
    assert (exit_code, stderr) == (0, "")
    assert {"zorpy", "clunkish"} <= set(stdout.split())
    texts, _ = generate_reviews(lang, count=20, seed=1)
    expected = list(analyze(texts, lang, lexicon=induce(TEXTS[lang], lang, lexicon="base.tsv")))
    assert [doc._.sentiment for doc in spacy.load("out").pipe(texts)] == expected


def test_command_with_seeds_writes_pipeline_and_model(run_induce):
    Path("seeds.tsv").write_text("clunk*\t1\nzorpy\t-1\nzzz\t-1\n")
    exit_code, stdout, stderr = run_induce("--seeds", "seeds.tsv", "--k", "2", "--min-n", "2")
    assert exit_code == 0
    assert "k = 2 and min_n = 2" in stdout
    assert {"creaxy", "vroomy"} <= set(stdout.split())
    assert '"zzz"' in stderr
    assert spacy.load("out")("Creaxy.")._.sentiment.label == "positive"
    assert lss.load("out/lss.json").missing_seeds == ["zzz"]


def test_command_rerun_without_seeds_removes_only_stale_model(run_induce):
    Path("seeds.tsv").write_text("clunk*\t1\nzorpy\t-1\n")
    assert run_induce("--seeds", "seeds.tsv")[0] == 0
    Path("out/notes.txt").write_text("mine")
    TOY_LEXICON.save("toy.tsv")
    assert run_induce("--lexicon", "toy.tsv")[0] == 0
    assert not Path("out/lss.json").exists()
    assert Path("out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("seed_file", "message"), [("seeds.tsv", "No seed was found"), ("missing.tsv", "no file")]
)
def test_command_failure_writes_nothing(run_induce, seed_file, message):
    Path("seeds.tsv").write_text("zzz\n")
    exit_code, _, stderr = run_induce("--seeds", seed_file)
    assert exit_code == 1
    assert message in stderr
    assert not Path("out").exists()


def test_command_without_scipy_names_extra(run_induce, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    exit_code, _, stderr = run_induce()
    assert exit_code == 1
    assert '"train" extra' in stderr
