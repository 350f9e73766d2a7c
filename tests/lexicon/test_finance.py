"""The finance lexicon's explanations, numeric notation and user-defined quantities."""

import random
from functools import partial

import pytest
import spacy
from lexicon_helpers import trim_lexicon

import spacy_vader
from spacy_vader import InputError, Rule
from spacy_vader.lexicon import load_bundled_lexicon

analyze_finance = partial(spacy_vader.analyze, lexicon="finance")
FRAGMENTS = """profit loss costs growth rose fell up vs from to mn bn EUR EUR4.5m 5 12 9.1 1,200
    2024 1.2.3 10/10 100 % % $ $ € + - − ( ) : , . WIN TRAM tram Strong Inc buy on 🚀""".split()


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("vader_sentiment", config={"lexicon": "finance"})
    return nlp


def generate_texts(count):
    rng = random.Random(0)
    return [
        "".join(rng.choices(FRAGMENTS + [" "] * 30, k=rng.randint(1, 16))) for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("text", "word", "rule", "cue"),
    [
        ("Operating costs fell", "costs", Rule.DIRECTION, "fell"),
        ("Costs -6% in May", "Costs", Rule.DIRECTION, "-6%"),
        ("Profit was 9 mn, compared with 4 mn", "Profit", Rule.FIGURES, "compared with"),
        ("Gold falls as stocks climb", "stocks", Rule.BACKGROUND, "as"),
    ],
)
def test_explain_names_quantity_and_cue(nlp, text, word, rule, cue):
    words = spacy_vader.explain(nlp(text)).words
    (last_step,) = [scored.steps[-1] for scored in words if scored.text == word]
    assert (last_step.rule, last_step.cue) == (rule, cue)


@pytest.mark.parametrize("text", ["EPS:+5% and strong", "(-5%) but strong", "+5%,strong"])
def test_signed_number_keeps_offsets_of_later_words(nlp, text):
    word = spacy_vader.explain(nlp(text)).words[-1]
    assert word.text == "strong"


def test_sharp_movement_scores_further_from_zero():
    assert analyze_finance("Sales plunged").compound < analyze_finance("Sales dipped").compound < 0


def test_strings_and_docs_on_random_text_agree(nlp):
    texts = generate_texts(1000)
    docs = list(nlp.pipe(texts))
    assert [doc._.sentiment for doc in docs] == list(analyze_finance(texts))


def test_default_lexicon_ignores_financial_notation():
    assert spacy_vader.analyze("+5%").compound == 0
    assert spacy_vader.analyze("$GOOD").label == "positive"


def test_finance_lexicon_has_no_weak_terms():
    magnitudes = [abs(value) for value in load_bundled_lexicon("en", "finance").valences.values()]
    assert min(filter(None, magnitudes)) >= 1


def test_every_quantity_has_valence():
    lexicon = load_bundled_lexicon("en", "finance")
    names = [*lexicon.grammar.cues["quantities"], *lexicon.grammar.cues["things"]]
    assert [name for name in names if not lexicon.valences.get(name)] == []


USER_QUANTITIES = {"good_quantities": ["rig count"], "bad_quantities": ["Spoilage", "prices"]}
QUANTITY_CASES = {
    "The rig count fell.": "negative",
    "Spoilage fell.": "positive",
    "Spoilage was 4%, against 2%.": "negative",
    "Spoilage is reported monthly.": "neutral",
    "Prices rose.": "negative",
}


def test_user_quantities_apply_to_strings_docs_and_saved_pipeline(tmp_path):
    settings = {"lexicon": trim_lexicon(QUANTITY_CASES, "finance"), **USER_QUANTITIES}
    nlp = spacy_vader.load(**settings)
    nlp.to_disk(tmp_path)
    restored = spacy.load(tmp_path)
    for text, label in QUANTITY_CASES.items():
        sentiment = spacy_vader.analyze(text, **settings)
        assert sentiment.label == label
        assert nlp(text)._.sentiment == restored(text)._.sentiment == sentiment


def test_user_quantities_apply_to_default_lexicon():
    lexicon = trim_lexicon(["Spoilage fell."])
    assert (
        spacy_vader.analyze("Spoilage fell.", lexicon=lexicon, **USER_QUANTITIES).label
        == "positive"
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"good_quantities": ["rigs"], "bad_quantities": ["rigs"]}, "is in two of"),
        ({"good_quantities": "rigs"}, "give a list"),
        ({"good_quantities": ["rigs"], "overrides": {"rigs": 1}}, "both a quantity and an"),
        ({"good_quantities": ["rigs"], "lexicon": "vader"}, "no rising_words"),
    ],
)
def test_invalid_quantities_are_rejected(settings, message):
    with pytest.raises(InputError, match=message):
        spacy_vader.analyze("Rigs rose.", **settings)


def test_drops_below_removes_small_entries_of_earlier_files(tmp_path):
    (tmp_path / "a.tsv").write_text("term\tvalence\nsmall\t-0.5\nbig\t2\nplain phrase\t0\n")
    (tmp_path / "b.tsv").write_text("# drops_below = 1\nterm\tvalence\nown\t0.5\n")
    (tmp_path / "rules.toml").write_text('[lexicons]\ndefault = ["a.tsv", "b.tsv"]\n')
    scores = spacy_vader.analyze(["small", "big", "own"], lexicon=tmp_path)
    assert [score.label for score in scores] == ["neutral", "positive", "positive"]
