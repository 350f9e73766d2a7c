"""A user's directory or file is a lexicon for any language that spaCy has.

The examples are in Afrikaans, whose tokenizer is quick to build.
"""

import importlib.util
import pickle
import random
import shutil
from dataclasses import replace
from functools import partial

import pytest
import spacy
from lexicon_helpers import create_component, load_blank_pipeline

import spacy_vader
from spacy_vader import InputError, analyze, lss
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.lexicon.loader import load_lexicon

WORDS = "term\tvalence\ngoed\t2\nsleg\t-2\n"
RULES = '[cues]\nnegators = ["nie"]\n'
TEXTS = ["goed", "nie goed", "😀", ":("]
LABELS = ["positive", "negative", "positive", "negative"]


@pytest.fixture
def directory(tmp_path):
    path = tmp_path / "afrikaans"
    path.mkdir()
    (path / "words.tsv").write_text(WORDS)
    (path / "rules.toml").write_text(RULES)
    return path


def analyze_labels(lexicon, texts=TEXTS, lang="af", **settings):
    return [score.label for score in analyze(texts, lang, lexicon=lexicon, **settings)]


def predict_doc_labels(nlp):
    return [doc._.sentiment.label for doc in nlp.pipe(TEXTS)]


def generate_corpus():
    """Return texts that alternate between positive and negative words, and their gold labels."""
    rng = random.Random(0)
    polar_words = [["goed", "lekker", "gaaf", "vroue"], ["sleg", "vuil", "koud", "mans"]]
    neutral_words = [f"ding{first}{second}" for first in "abcdef" for second in "abcdef"]
    texts = [
        " ".join(rng.sample(polar_words[index % 2], 2) + rng.sample(neutral_words, 3))
        for index in range(600)
    ]
    return texts, ["positive", "negative"] * 300


@pytest.mark.parametrize(
    "lexicons", ["", '[lexicons]\ndefault = ["../shared/emoji.tsv", "words.tsv"]\n']
)
def test_directory_loads_its_rules_and_shared_emoji(directory, lexicons):
    (directory / "rules.toml").write_text("\ufeff" + lexicons + RULES, "utf-8")
    (directory / "seeds.tsv").write_text("term\tvalence\ngoed\t-1\n")
    docs = create_component("af", lexicon=str(directory)).pipe(
        load_blank_pipeline("af").pipe(TEXTS)
    )
    assert analyze_labels(directory) == [doc._.sentiment.label for doc in docs] == LABELS
    assert spacy_vader.evaluate(TEXTS, LABELS, "af", lexicon=directory).accuracy == 1


def test_single_file_has_only_cues_from_settings(directory):
    assert analyze_labels(directory / "words.tsv", ["nie goed"]) == ["positive"]
    assert analyze_labels(directory / "words.tsv", ["nie goed"], negators=["nie"]) == ["negative"]


def test_directory_without_rules_file_uses_bundled_rules(directory):
    (directory / "rules.toml").unlink()
    assert analyze_labels(directory, ["not goed", "good"], "en") == ["negative", "neutral"]


@pytest.mark.parametrize("lang", ["en", "id"])
def test_copy_of_bundled_directory_equals_bundled_lexicon(lang, tmp_path):
    copy = load_lexicon(lang, shutil.copytree(LEXICONS_DIRECTORY / lang, tmp_path / "copy"))
    bundled = load_bundled_lexicon(lang)
    assert (copy.valences, copy.grammar.cues) == (bundled.valences, bundled.grammar.cues)
    replace(copy, valences={"zorp": 1.0}).save(tmp_path / "saved.tsv")
    assert load_lexicon(lang, tmp_path / "saved.tsv").grammar == copy.grammar


@pytest.mark.parametrize("base", ["default", "vader"])
def test_directory_extends_bundled_lexicon(directory, base):
    rules = f'lexicons.default = ["{base}", "words.tsv"]\nwithout.negators = ["never"]\n{RULES}'
    (directory / "rules.toml").write_text(rules)
    texts = ["nie good", "not goed", "never goed"]
    assert analyze_labels(directory, texts, "en") == ["negative", "negative", "positive"]


@pytest.mark.parametrize("as_object", [False, True])
def test_saved_pipeline_loads_after_directory_is_deleted(directory, tmp_path, as_object):
    lexicon = load_lexicon("af", directory) if as_object else directory
    nlp = spacy_vader.load("af", lexicon=lexicon)
    nlp.to_disk(tmp_path / "saved")
    pickled_nlp = pickle.dumps(nlp)
    pickled_scorer = pickle.dumps(BatchScorer("af", None, {"lexicon": directory}))
    shutil.rmtree(directory)
    assert (
        predict_doc_labels(spacy.load(tmp_path / "saved"))
        == predict_doc_labels(pickle.loads(pickled_nlp))
        == LABELS
    )
    assert predict_doc_labels(pickle.loads(pickled_scorer).nlp) == LABELS
    assert (
        predict_doc_labels(BatchScorer(None, tmp_path / "saved", {"threshold": 0.1}).nlp) == LABELS
    )
    assert analyze_labels(tmp_path / "saved" / "vader_sentiment" / "lexicon.tsv") == LABELS


def test_model_without_component_accepts_directory(directory, tmp_path):
    spacy.blank("af").to_disk(tmp_path / "bare")
    assert (
        predict_doc_labels(BatchScorer(None, tmp_path / "bare", {"lexicon": str(directory)}).nlp)
        == LABELS
    )


def test_analyze_reloads_edited_directory(directory):
    texts = ["nooit goed", "vuil", "sleg"]
    assert analyze_labels(directory, texts) == ["positive", "neutral", "negative"]
    (directory / "rules.toml").write_text('cues.negators = ["nooit"]')
    assert analyze_labels(directory, texts) == ["negative", "neutral", "negative"]
    (directory / "more.tsv").write_text("vuil\t-2\n")
    assert analyze_labels(directory, texts) == ["negative", "negative", "negative"]
    (directory / "words.tsv").write_text("goed\t2\n")
    assert analyze_labels(directory, texts) == ["negative", "negative", "neutral"]


def test_learn_keeps_rules_and_excludes_identity_terms(directory, tmp_path):
    (directory / "groups.txt").write_text("# People\nvrou* mans\n")
    spacy_vader.load("af", lexicon=directory).to_disk(tmp_path / "saved")
    shutil.rmtree(directory)
    base_lexicon = spacy.load(tmp_path / "saved").get_pipe("vader_sentiment").lexicon
    learned = spacy_vader.learn(*generate_corpus(), lang="af", lexicon=base_lexicon).lexicon
    assert analyze_labels(learned, ["lekker", "nie lekker"]) == ["positive", "negative"]
    assert not {"vroue", "mans"} & learned.additions.keys()


def test_induction_works_with_and_without_anchors(directory):
    additions = spacy_vader.induce(generate_corpus()[0], "af", lexicon=directory).additions
    assert additions["lekker"] > 0 > additions["vuil"]
    (directory / "anchors.tsv").write_text("term\tvalence\nlekker\t1\nvuil\t-1\n")
    assert spacy_vader.induce(generate_corpus()[0], "af", lexicon=directory).additions != additions


def test_lss_uses_seeds_and_rules_of_directory(directory, tmp_path):
    texts = generate_corpus()[0]
    with pytest.raises(InputError, match=r'"af".*seeds\.tsv'):
        lss.fit(texts, lang="af", lexicon=directory)
    (directory / "seeds.tsv").write_text("term\tvalence\ngoed\t1\nsleg\t-1\n")
    lss.fit(texts, lang="af", k=2, lexicon=directory).save(tmp_path / "model.json")
    induced = spacy_vader.induce(texts, "af", seeds=directory / "seeds.tsv", lexicon=directory, k=2)
    shutil.rmtree(directory)
    for lexicon in (lss.load(tmp_path / "model.json").to_lexicon(), induced):
        assert analyze_labels(lexicon, ["lekker", "nie lekker"]) == ["positive", "negative"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("[cues]\nnegators = [nie]", r"not valid TOML.*line 2.*negators = \[nie\]"),
        ('[cues]\nnegators = ["nie"', "not valid TOML.*negators"),
        ("[cuse]", "cuse is not a known table or key; did you mean cues"),
        ("negation.factr = 1", "negation.factr is not a known table or key; did you mean factor"),
        ("spelling.zzz = 1", "spelling.zzz is not a known table or key; use one of clitics"),
        ('cues.negaters = ["nie"]', '"negaters".*did you mean negators'),
        ('without.boster = ["erg"]', '"boster".*did you mean boosters'),
        ('cues.negators = "nie"', "cues.negators is 'nie'; it must be a list"),
        ("cues.negators = [3]", "an item of cues.negators is 3; it must be a string"),
        ('cues.negators = [" "]', "cues.negators: ' ' is not a term"),
        ('cues = ["nie"]', "cues is .*it must be a table"),
        ('negation.factor = "-1"', "negation.factor is '-1'; it must be a number"),
        ("negation.factor = nan", "negation.factor is nan"),
        ("negation.gap = -1", "negation.gap is -1; it must be an integer"),
        ("negation.stops_at_clause = 1", "stops_at_clause is 1; it must be true or false"),
        ("spelling.stretch = 0", "spelling.stretch is 0; it must be 2 or more"),
        ('spelling.endings.a = "o"', "spelling.endings.a is 'o'; it must be a list"),
        ("negation.exceptions = ['a(']", "negation.exceptions has an invalid regular expression"),
        (
            "negation.exceptions = ['a)|(b']",
            "negation.exceptions has an invalid regular expression",
        ),
        ("spelling.patterns.haha = '[h'", "spelling.patterns.haha has an invalid regular"),
        ('lexicons.default = "words.tsv"', "lexicons.default is 'words.tsv'; it must be a list"),
        ('lexicons.default = ["word.tsv"]', 'lexicons.default lists "word.tsv".*mean words.tsv'),
        ("lexicons.default = []", "lexicons.default is empty"),
        ('lexicons.main = ["words.tsv"]', "lexicons.default is missing"),
        ('lexicons.default = ["default"]', "lexicons.default depends on itself"),
        ('lexicons = { default = ["a"], a = ["default"] }', "lexicons.a depends on itself"),
        ('language = "de"', 'language is "de", not "af"'),
    ],
)
def test_invalid_rules_file_error_names_file_and_key(directory, rules, message):
    (directory / "rules.toml").write_text(rules)
    for call in (spacy_vader.load, partial(analyze, "goed")):
        with pytest.raises(InputError, match=rf"afrikaans.rules\.toml.*{message}"):
            call("af", lexicon=directory)


@pytest.mark.parametrize(
    ("lang", "name", "message"),
    [
        ("af", None, "no lexicon for the language 'af'.*give your own directory or file"),
        ("afrikaans", "", "spaCy has no language 'afrikaans'"),
        ("punctuation", "", "spaCy has no language"),
        ("af", "absent", "is not a file, a directory"),
        ("af", "rules.toml", "give the directory"),
        ("af", "..", "has no entry file"),
    ],
)
def test_invalid_language_or_lexicon_path_is_rejected(directory, lang, name, message):
    with pytest.raises(InputError, match=message):
        spacy_vader.load(lang, lexicon=None if name is None else directory / name)


@pytest.mark.skipif(importlib.util.find_spec("sudachipy"), reason="The library is installed.")
def test_missing_tokenizer_library_fails_load_but_not_analyze(directory):
    (directory / "words.tsv").write_text("term\tvalence\n好き\t2\n", "utf-8")
    (directory / "rules.toml").write_text('cues.trailing_negators = ["ない"]', "utf-8")
    texts = ["猫が好きじゃない", "猫が好き。犬はいない"]
    assert (
        analyze_labels(directory, texts, "ja")
        == analyze_labels(directory, texts, "xx")
        == ["negative", "positive"]
    )
    with pytest.raises(InputError, match=r'SudachiPy.*"xx"'):
        spacy_vader.load("ja", lexicon=directory)
