"""The default English lexicon: the texts that it must label, and those that must stay neutral."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from lexicon_helpers import trim_lexicon
from spacy.lang.en.stop_words import STOP_WORDS

import spacy_vader
from spacy_vader import analyze
from spacy_vader.lexicon import load_bundled_lexicon

ROOT = Path(__file__).parents[2]
CASES = list(map(json.loads, (ROOT / "tests/cases/en_vader.jsonl").read_text("utf-8").splitlines()))


def find_mislabelled(expected_label, texts):
    return [text for text in texts if analyze(text).label != expected_label]


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in CASES}))
def test_vader_cases_hold_except_exact_compounds(kind):
    for case in (case for case in CASES if case["kind"] == kind):
        result = analyze(case["text"])
        if "label" in case:
            assert result.label == case["label"], case
        if "same_as" in case:
            assert result.compound == analyze(case["same_as"]).compound, case
        if "greater_than" in case:
            assert result.compound > analyze(case["greater_than"]).compound, case
        if "compound" in case:
            assert result.compound * case["compound"] > 0, case


def test_reviews_tickets_and_news_get_expected_labels():
    positive_texts = [
        "ok",
        "It works like a charm",
        "Not buggy at all",
        "I have had no problems with it",
        "Profits rose",
        "I really like it",
    ]
    negative_texts = [
        "The app is buggy",
        "It doesn't even turn on",
        "It does not work properly",
        "Nothing but a headache",
        "My order never arrived",
        "The firm missed estimates",
        "That was lame",
    ]
    assert not find_mislabelled("positive", positive_texts)
    assert not find_mislabelled("negative", negative_texts)


@pytest.mark.parametrize("word", ["like", "well", "kind", "please", "interest"])
def test_ambiguous_vader_word_is_neutral(word):
    assert analyze(word, lexicon="vader").compound > 0
    assert analyze(word).label == "neutral"


NEUTRAL_TEXTS = """Please send the invoice to the address below.
    Can you help me find the settings page?
    The interest rate is fixed for five years.
    It looks like rain.
    What kind of cable does it use?
    He works in a bank.
    I would like to update my billing address.
    My friend lives near the station.
    Is parking free on weekends?
    The next issue comes out in June.
    There is no meeting on Friday.
    The parcel will be ready on Tuesday.
    Yes, that is the number.
    The river is low in August.
    Our support hours are nine to five.
    Save the file and restart the program.
    He was supposed to call at noon.
    The fine is paid at the town hall.
    The flat is on the third floor.
    Do you accept credit cards?"""


def test_neutral_text_stays_neutral():
    assert not find_mislabelled("neutral", NEUTRAL_TEXTS.splitlines())


def test_stronger_words_score_further_from_zero():
    ordered_words = ["worst", "bad", "meh", "ok", "good", "great"]
    assert all(
        lower < higher
        for lower, higher in pairwise(score.compound for score in analyze(ordered_words))
    )


def test_dampener_does_not_invert_weak_term():
    assert analyze("a bit odd").compound <= 0
    assert (
        analyze(
            "slightly zorp", lexicon=trim_lexicon(["slightly"]), overrides={"zorp": -0.1}
        ).compound
        < 0
    )


def test_default_thresholds_are_vaders():
    scoring = load_bundled_lexicon("en").scoring
    assert (scoring.lower_threshold, scoring.upper_threshold) == (-0.05, 0.05)


@pytest.mark.parametrize(
    ("text", "compound"),
    [
        ("VADER is smart, handsome, and funny.", 0.8316),
        ("VADER is smart, handsome, and funny!", 0.8439),
        ("VADER is very smart, handsome, and funny.", 0.8545),
        ("VADER is VERY SMART, handsome, and FUNNY.", 0.9227),
        ("VADER is VERY SMART, handsome, and FUNNY!!!", 0.9342),
        ("VADER is VERY SMART, uber handsome, and FRIGGIN FUNNY!!!", 0.9469),
        ("VADER is not smart, handsome, nor funny.", -0.7424),
        ("The book was good.", 0.4404),
    ],
)
def test_vader_readme_example_keeps_its_compound(text, compound):
    """The sentences and numbers are from VADER's README (Hutto & Gilbert, MIT)."""
    assert analyze(text).compound == compound
    assert analyze(text) == analyze(text, lexicon="vader")


@pytest.mark.parametrize("template", ["{}", "It was very {}!!!", "Hello! But it is SO {}.", "{}??"])
def test_weak_term_alone_is_neutral(template):
    valences = load_bundled_lexicon("en").valences
    weak_terms = {term for term, valence in valences.items() if 0 < abs(valence) < 0.6}
    texts = [template.format(term) for term in sorted(weak_terms) if term.isalpha()]
    assert len(texts) > 500
    for text in find_mislabelled("neutral", texts):
        words = spacy_vader.explain(text)
        assert not (len(words) == 1 and words[0].term in weak_terms), text


def test_weak_term_breaks_tie_between_strong_terms(tmp_path):
    (tmp_path / "a.tsv").write_text("# weak_below = 0.6\nzing\t2\nzonk\t-2\nhmm\t-0.4\n")
    texts = ["zing zonk", "zing zonk hmm", "hmm", "hmm hmm"]
    labels = [score.label for score in analyze(texts, lexicon=tmp_path / "a.tsv")]
    assert labels == ["neutral", "negative", "neutral", "negative"]


def test_emoji_keep_vader_valences_and_strong_ones_decide_label():
    vader = load_bundled_lexicon("en", "vader").valences
    default = load_bundled_lexicon("en").valences
    emoji = {term: value for term, value in vader.items() if ord(term[0]) > 0x2500}
    assert {term: default[term] for term in emoji} == emoji
    assert not find_mislabelled("positive", [term for term, value in emoji.items() if value > 0.5])
    assert not find_mislabelled("negative", [term for term, value in emoji.items() if value < -0.5])


def test_stop_word_alone_is_neutral():
    assert set(find_mislabelled("neutral", STOP_WORDS)) <= {"empty"}


def test_answer_to_question_is_explained_as_weight(en):
    doc = en("Was it good? No.")
    word = spacy_vader.explain(doc)[0]
    assert [(step.rule, step.cue) for step in word.steps] == [("question", "Was"), ("answer", "No")]
    assert word.contribution == pytest.approx(-0.74 * 1.9)
    assert [sentence._.sentiment.label for sentence in doc.sents] == ["neutral", "neutral"]


DESCRIPTIONS = """crippled, lame, retarded, handicapped, disfigured, stuttering, schizophrenic,
    mentally ill, hard of hearing, profoundly deaf, severely disabled, visually impaired,
    intellectually disabled, developmentally delayed, overweight, widowed, elderly, homeless,
    a drag queen, a devotee, a worshipper, a creationist, an Okie, a refugee, a Quaker,
    Ty, JJ, Amor, Mia, Lowe, Lowery, Grimes, Madden, Garbo, Shylock, Wilco, Kia, Amazon"""


def test_personal_descriptions_and_names_do_not_change_score():
    for template in ("My neighbour is {}.", "The guest, who is {}, was very helpful!"):
        expected = analyze(template.format("local")).compound
        words = map(str.strip, DESCRIPTIONS.split(","))
        assert not [word for word in words if analyze(template.format(word)).compound != expected]
