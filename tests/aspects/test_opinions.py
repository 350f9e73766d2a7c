"""The attribution of opinion words to targets."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import spacy_vader
from spacy_vader.batch.scorer import BatchScorer

# The cases are model-written and model-labelled.
CASES = list(
    map(json.loads, Path(__file__).with_name("targets.jsonl").read_text("utf-8").splitlines())
)
ASPECTS = ["food", "staff", "pool", "garden", "phone", "tablet", "lunch", "Acme", "prices"]
OVERRIDES = {"splendid": 3, "dreadful": -3}


@cache
def get_pipeline(lang="en", lexicon=None):
    """Return a pipeline that finds `ASPECTS` and the aspects of the cases in `lang`."""
    case_aspects = [name for case in CASES if case["lang"] == lang for name in case["opinions"]]
    aspects = list(dict.fromkeys(ASPECTS + case_aspects))
    return spacy_vader.load(lang, aspects=aspects, lexicon=lexicon, overrides=OVERRIDES)


@cache
def get_scorer():
    return BatchScorer("en", None, {"overrides": OVERRIDES}, ASPECTS)


def get_labels(doc):
    return {name: opinion.label for name, opinion in doc._.opinions.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_case_gets_expected_opinions(case):
    assert get_labels(get_pipeline(case["lang"])(case["text"])) == case["opinions"]


@pytest.mark.parametrize("lexicon", [None, "vader"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The food is splendid but the staff is dreadful.", "food+ staff-"),
        ("Although the food is dreadful, the staff is splendid.", "food- staff+"),
        ("Splendid food and the staff is dreadful.", "food+ staff-"),
        ("The pool, the garden and the food are splendid.", "pool+ garden+ food+"),
        ("The food was splendid.The staff was dreadful.", "food+ staff-"),
        ("We saw the pool and the garden. They were dreadful.", "pool- garden-"),
        ("We saw the pool. We went home. It was dreadful.", "pool0"),
        ("The phone is worse than the tablet.", "phone- tablet+"),
        ("The phone is better than this tablet.", "phone+ tablet-"),
        ("The phone is not better than the tablet.", "phone- tablet+"),
        ("The phone is not as splendid as the tablet.", "phone- tablet+"),
        ("Unlike the phone, the tablet is splendid.", "phone- tablet+"),
        ("I ordered the food.", "food0"),
        ("The room was splendid but the pool is on the roof.", "pool0"),
        ("The staff was dreadful when we came for lunch.", "staff- lunch0"),
        ("The food is dreadful, Acme said.", "food- Acme0"),
        ("The food came at six and the car park was dreadful.", "food0"),
    ],
)
def test_opinion_is_attributed_to_its_target(text, expected, lexicon):
    labels_by_sign = {"+": "positive", "-": "negative", "0": "neutral"}
    expected_labels = {item[:-1]: labels_by_sign[item[-1]] for item in expected.split()}
    assert get_labels(get_pipeline(lexicon=lexicon)(text)) == expected_labels


def test_lone_negator_next_to_target_makes_it_negative():
    assert get_labels(get_pipeline()("Splendid room, but there was no pool.")) == {
        "pool": "negative"
    }


def test_opinion_word_includes_inverting_cue():
    doc = get_pipeline()("Well. The food was not splendid.")
    (word,) = doc._.opinions["food"].words
    assert (word.text, word.start, word.end) == ("not splendid", 19, 31)
    assert word.contribution < 0
    assert json.loads(json.dumps(doc._.opinions)) == doc._.opinions
    assert doc.spans["targets"][0]._.sentiment.compound == 0
    assert doc[:1]._.opinion is None


def test_word_counts_once_for_aspect_with_two_mentions():
    nlp = spacy_vader.load(aspects={"food": ["soup", "fish"]}, lexicon="vader", overrides=OVERRIDES)
    opinion = nlp("Splendid soup and fish")._.opinions["food"]
    assert [word.contribution for word in opinion.words] == [3]


def test_contrast_does_not_change_target_opinion():
    plain, contrasted = (
        get_pipeline()(f"{prefix} splendid food") for prefix in ("Well,", "Well, but")
    )
    assert plain._.opinions["food"].compound == contrasted._.opinions["food"].compound


@pytest.mark.parametrize(
    ("lang", "term", "text", "expected"),
    [
        ("en", "battery", "BATTERIES and a Battery's lid", ["BATTERIES", "Battery"]),
        ("en", "drinks", "a drink", ["drink"]),
        ("en", "dish", "dishes, dishwasher", ["dishes"]),
        ("en", "news", "a new one", []),
        ("en", "goods", "a good one", []),
        ("en", "wine list", "wine lists, wine, list", ["wine lists"]),
        ("en", "wi-fi", "Wi Fi", ["Wi Fi"]),
        ("en", "C++", "C and C++", ["C++"]),
        ("en", "food", '<a title="food">food</a> http://example.com/food', ["food"]),
        ("id", "kamar", "Kamarnya, kamar-kamar, kamar2", ["Kamarnya", "kamar-kamar", "kamar2"]),
        ("id", "air panas", "air panasnya", ["air panasnya"]),
    ],
)
def test_aspect_term_matches_its_inflected_forms(lang, term, text, expected):
    (result,) = BatchScorer(lang, None, {}, [term]).score_aspects([text])
    assert [text[mention.start : mention.end] for mention in result.mentions] == expected


def test_longer_term_takes_precedence_and_matches_each_aspect():
    aspects = {"drink": ["wine"], "choice": ["wine list"], "paper": ["wine list"]}
    doc = spacy_vader.load(aspects=aspects, lexicon="vader")("The wine list")
    assert [(span.text, span.label_) for span in doc.spans["targets"]] == [
        ("wine list", "choice"),
        ("wine list", "paper"),
    ]


FRAGMENTS = [
    *ASPECTS,
    *OVERRIDES,
    *"the not but and is it than for said better . , ! 's 😀 <b> </b> <p> &amp; #food".split(),
    "\n\n",
]


@given(
    st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", " ", ""])), max_size=25)
)
def test_string_and_doc_get_same_opinions(fragments):
    text = "".join(fragment + space for fragment, space in fragments)
    doc, (result,) = get_pipeline()(text), get_scorer().score_aspects([text])
    assert result.sentiment == doc._.sentiment
    # The next test covers two mentions of one aspect in one token.
    spans = [
        doc.char_span(mention.start, mention.end, mention.name, alignment_mode="expand")
        for mention in result.mentions
    ]
    assume(len(set(spans)) == len(spans))
    assert result.opinions == doc._.opinions


@pytest.mark.xfail(reason="a Doc keeps only the last of them", raises=AssertionError, strict=True)
def test_two_mentions_in_one_token_get_same_opinion_in_string_and_doc():
    (result,) = get_scorer().score_aspects(["splendid food#food"])
    assert result.opinions == get_pipeline()("splendid food#food")._.opinions


def test_opinion_word_count_is_linear_in_sentence_length():
    (result,) = get_scorer().score_aspects(["splendid food and it is " * 500])
    assert len(result.mentions) == 500
    assert sum(len(mention.opinion.words) for mention in result.mentions) < 20 * 500


def test_suggest_aspects_ranks_by_opinion_count():
    texts = ["The pizzas are good.", "Good pizza, bad waiter.", "The pizza was bad.", None]
    texts += ["The waiter is good.", "We took the tram.", "It was a good thing."] + ["A tram"] * 9
    assert spacy_vader.suggest_aspects(texts) == ["pizza", "waiter"]
    assert spacy_vader.suggest_aspects(["Kamarnya bersih", "kamar kotor"], "id", top=1) == ["kamar"]
    with pytest.raises(spacy_vader.InputError, match="top is 0"):
        spacy_vader.suggest_aspects(texts, top=0)
