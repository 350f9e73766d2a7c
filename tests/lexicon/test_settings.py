"""The settings: overrides, cues, lexicon files, and the errors for invalid values."""

import json
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import spacy
import vaderSentiment
from lexicon_helpers import create_component, score_doc, trim_lexicon
from spacy.tokens import Token
from spacy.util import load_config_from_str, load_model_from_config

import spacy_vader
from spacy_vader import InputError, analyze
from spacy_vader.io.readers import entries


def sum_valences(doc):
    return round(sum(token._.valence for token in doc), 4)


def create_scorer(base_lexicon=None, **config):
    """Return a function from a text to its Doc, scored by a component with `config`."""
    component = create_component(**config)
    if base_lexicon is not None:
        component.set_lexicon(base_lexicon)
    return partial(score_doc, component)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Laggy", "it is laggy"),
        ("GOOD", "Good"),
        ("top notch", "Top  notch work"),
        ("Won’t boot", "it won't boot"),
        ("yes, please", "oh yes, please"),
        ("well-known", "(well-known)"),
        (":)", "hi:)"),
        (":D", "oh :d"),
        ("D:", "oh d: then"),
        ("^_^", "oh ^_^!"),
        ("👍🏽", "👍🏿"),
        ("🦆", "a🦆"),
        ("🦆🦆", "a 🦆 🦆"),
        ("incredible", "an incredible tram"),
        ("kind of", "kind of"),
        ("but", "but"),
        ("no", "no, then"),
        ("C++", "I write (c++)."),
        ("10/10", "it is 10/10."),
        ("node.js", "use Node.js, then"),
        ("#fail", "oh #Fail!"),
        ("@acme", "ask @Acme."),
        ("example.com", "see example.com"),
        ("$TSLA", "buy $tsla"),
        ("187", "room 187"),
        ("Café", "cafe\u0301"),
    ],
)
def test_override_of_any_term_form_is_applied(term, text):
    lexicon = trim_lexicon([term, text])
    assert sum_valences(create_scorer(lexicon, overrides=[[term, -3.3]])(text)) == -3.3
    assert analyze(text, lexicon=lexicon, overrides={term: -3.3}).label == "negative"


@pytest.mark.parametrize("name", ["vader", "default"])
def test_overridden_booster_stops_boosting_and_negator_still_negates(name):
    score = create_scorer(
        trim_lexicon(["very never good"], name), overrides={"very": 1, "never": -1}
    )
    assert sum_valences(score("very good")) == 2.9
    assert sum_valences(score("never good")) == -1.406
    assert sum_valences(score("never")) == -1


def test_override_of_none_removes_word_phrase_or_cue():
    removals = [["Good", None], ["fed up", None], ["very", None], [":P", None]]
    text = "good :p :P very smart"
    assert sum_valences(create_scorer(trim_lexicon([text]), overrides=removals)(text)) == 1.7
    score = create_scorer(lexicon="vader", overrides=removals)
    assert sum_valences(score("good, fed up :p :P")) == 0
    assert sum_valences(score("very nice")) == 1.8


@pytest.mark.parametrize(
    ("lang", "term", "text", "equivalent"),
    [
        ("en", "isn't", "it isn't good", "good"),
        ("en", "good", "goooood", "tram"),
        ("en", "❤️‍🔥", "❤️‍🔥", "tram"),
        ("id", "gak", "gak bagus", "bagus"),
        ("id", "bagusnya", "bagusnya", "trem"),
    ],
)
def test_removed_term_is_not_normalized_to_another_term(lang, term, text, equivalent):
    lexicon = trim_lexicon([term, text, equivalent], lang=lang)
    sentiment = analyze(text, lang, lexicon=lexicon, overrides={term: None})
    assert sentiment.compound == analyze(equivalent, lang).compound


@pytest.mark.parametrize(
    ("lang", "settings", "text"),
    [
        ("en", {"negators": ["no"]}, "No, I love it"),
        ("en", {"boosters": ["so"]}, "it is not so good"),
        ("id", {"boosters": ["banget"]}, "bagus banget"),
    ],
)
def test_user_cue_that_is_already_bundled_changes_nothing(lang, settings, text):
    lexicon = trim_lexicon([text], lang=lang)
    assert analyze(text, lang, lexicon=lexicon, **settings) == analyze(text, lang)


@pytest.mark.parametrize("name", ["vader", "default"])
def test_user_cues_act_like_bundled_cues(name):
    equivalents = {
        "it omits to look good": "it does not look good",
        "hardly good": "not good",
        "mega good": "very good",
        "amazing good": "very good",
        "a tad sad": "slightly sad",
        "good howbeit sad": "good but sad",
    }
    score = create_scorer(
        trim_lexicon(equivalents, name),
        negators=["Omits To", "hardly"],
        boosters=["mega", "amazing"],
        dampeners=["a tad"],
        contrast_words=["howbeit"],
    )
    for text, equivalent in equivalents.items():
        assert score(text)._.sentiment.compound == analyze(equivalent, lexicon=name).compound


def test_settings_in_spacy_config_are_applied():
    config = load_config_from_str(
        """
        [nlp]
        lang = "en"
        pipeline = ["vader_sentiment"]
        [components]
        [components.vader_sentiment]
        factory = "vader_sentiment"
        lexicon = "vader"
        threshold = 0.6
        negators = ["sans"]
        [components.vader_sentiment.overrides]
        snappy = 2.0
        """.replace("\n        ", "\n")
    )
    nlp = load_model_from_config(config, auto_fill=True)
    assert nlp("snappy")._.sentiment.label == "neutral"
    assert sum_valences(nlp("sans snappy")) == -1.48


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "Snappy\t2\n"),
        ("a.CSV", "\ufeffMy words\r\n\r\nWord;Score\r\nsnappy;2,0\r\n"),
        ("a.json", json.dumps({"snappy": 2})),
    ],
)
def test_table_file_loads_as_overrides_and_as_lexicon(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode())
    score = create_scorer(trim_lexicon(["snappy good"]), overrides=str(path))
    assert sum_valences(score("snappy good")) == 3.9
    assert sum_valences(spacy_vader.load(lexicon=path)("snappy good")) == 2


@pytest.mark.parametrize("source", ["", "a.tsv"], ids=["directory", "file"])
def test_user_lexicon_file_is_read_once(tmp_path, monkeypatch, source):
    (tmp_path / "a.tsv").write_text("# rules = vader\nsnappy\t2\n")
    read_entries = Mock(wraps=entries.read_entries)
    monkeypatch.setattr(entries, "read_entries", read_entries)
    assert analyze("snappy", lexicon=tmp_path / source).label == "positive"
    read_entries.assert_called_once()


def test_vader_lexicon_txt_loads_as_lexicon():
    score = create_scorer(lexicon=str(Path(vaderSentiment.__file__).with_name("vader_lexicon.txt")))
    assert sum_valences(score("lol :P blind")) == pytest.approx(1.8 + 1.4 + 0.733 - 1.7)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"overrides": {"superb": 9}}, '"superb" is 9; it must be between -4 and 4'),
        ({"overrides": {"superb": "high"}}, "\"superb\" is 'high'; it must be a number"),
        ({"overrides": {"superb": True}}, "must be a number"),
        ({"overrides": {"superb": "nan"}}, "must be a number"),
        ({"overrides": ["superb", 3]}, "is not a pair"),
        ({"overrides": [[" ", 3]]}, "is not a term"),
        ({"overrides": [["a", 1], ["a", 2]]}, "keep one"),
        ({"overrides": 3}, "give a dict"),
        ({"overrides": {":)": 1}}, r'list of pairs instead, such as \[\[":\)", 1\]\]'),
        ({"lexicon": {"good": 1}}, "Entries go in overrides"),
        ({"threshold": 5}, "between 0 and 1"),
        ({"aggregate": "max"}, '"sum", "sentences", "mean"'),
        ({"min_n": -1}, "0 or more"),
        ({"overrides": [["wow! ok", 1]]}, "spans two sentences"),
        ({"negators": ["nah"], "boosters": ["Nah"]}, "keep it in one"),
        ({"negators": "nah"}, "give a list"),
    ],
)
def test_invalid_inline_setting_fails_at_component_creation(config, message):
    with pytest.raises(InputError, match=message):
        create_component(**config)


def test_invalid_file_fails_before_scoring(tmp_path):
    path = tmp_path / "overrides.tsv"
    with pytest.raises(InputError, match=r"overrides\.tsv: cannot be read"):
        create_component(overrides=str(path)).initialize()
    path.write_text("good\t1\nsuperb\t9\n")
    with pytest.raises(InputError, match=r'overrides\.tsv, line 2: the valence of "superb" is 9'):
        analyze([], overrides=path)
    path.write_text("good\t1\nsuperb\t\n")
    with pytest.raises(InputError, match="is missing"):
        spacy_vader.load(overrides=path)
    with pytest.raises(InputError, match=r'"extnded" is not a file.*"default"'):
        create_scorer(lexicon="extnded")("text")


def test_unknown_language_or_setting_is_rejected():
    for call in (
        lambda: create_component("af"),
        lambda: spacy_vader.load("zz"),
        lambda: analyze("", "af"),
    ):
        with pytest.raises(InputError, match='use "en" or "id"'):
            call()
    with pytest.raises(InputError, match='"treshold" is not a setting'):
        analyze("", treshold=0.1)


def test_pipelines_do_not_affect_each_other(en):
    before = en("good")
    other = create_scorer(lexicon="vader", overrides={"good": -2}, threshold=0.9)
    assert other("good")._.sentiment.label == "neutral"
    assert before._.sentiment == before[:]._.sentiment == en("good")._.sentiment
    assert before[0]._.valence == 1.9


def test_foreign_extension_is_rejected_and_attributes_can_be_renamed():
    Token.set_extension("foreign", default=7)
    with pytest.raises(InputError, match=r"token\._\.foreign already belongs.*valence_attr"):
        create_component(valence_attr="foreign")
    nlp = spacy.blank("en")
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    names = {"sentiment_attr": "mood", "valence_attr": "mood_value"}
    config = {"lexicon": "vader", "overrides": {"good": -1}, **names}
    nlp.add_pipe("vader_sentiment", name="mood", config=config)
    doc = nlp("good")
    assert (doc[0]._.valence, doc[0]._.mood_value, doc[0]._.foreign) == (1.9, -1, 7)
    assert (doc._.sentiment.label, doc._.mood.label) == ("positive", "negative")


@pytest.mark.parametrize("value", [b"1", np.True_])
def test_bytes_or_numpy_boolean_as_number_is_rejected(value):
    for settings in ({"threshold": value}, {"overrides": {"desk": value}}):
        with pytest.raises(InputError, match="must be a number"):
            analyze("desk", **settings)
