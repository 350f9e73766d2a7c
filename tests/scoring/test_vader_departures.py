"""Each departure from VADER, with words that differ from those in cases/en_vader.jsonl."""

import pytest

from spacy_vader import analyze

EQUIVALENT_TEXTS = {
    "contrast_by_position": [("nice tea but lovely cake", "nice tea but a lovely cake")],
    "two_word_dampener": [("It was kind of boring", "It was kinda boring")],
    "dampener_in_capitals": [("It is HARDLY fair", "It is hardly fair")],
    "idioms": [("At the bus stop", "At the door"), ("The bomb killed ten", "A bomb killed ten")],
    "multiword_entries": [("I cannot stand it", "I can't stand it")],
    "emoticon_case": [("Vitamin D: take daily", "Vitamin C"), ("oh well D:.", "oh well D:")],
    "typographic_apostrophe": [("I can’t stand it", "I can't stand it")],
    "unicode_punctuation": [("«superb»", "superb"), ("very—good", "very - good")],
    "unspaced_punctuation": [
        ("very rude/lazy", "very rude / lazy"),
        ("not now.great idea", "not now. great idea"),
        ("it broke.terrible", "it broke. terrible"),
        ("lovely!but slow and sad", "lovely! but slow and sad"),
        ("so...boring", "so... boring"),
        ("missed it:(", "missed it :("),
        ("thanks<3", "thanks <3"),
        ("#love#happy", "#love #happy"),
        ("very good&bad", "very good & bad"),
        ("Awful.Info missing", "Awful. Info missing"),
        ("good(mostly)", "good (mostly)"),
        ("(see above): size:L", "a note"),
        (r"C:\ and D:/", "a note"),
    ],
    "short_token": [
        ("ok,", "ok"),
        ('":)"', ":)"),
        ("done :D!", "done :D !"),
        ("yay :)))", "yay :)"),
    ],
    "emoji": [
        ("👍🏽", "👍"),
        ("🤦🏻‍♀️", "🤦"),
        ("😡😡", "😡 😡"),
        ("not again 😡", "once again 😡"),
        ("🇮🇩 👨‍👩‍👧", "a note"),
    ],
    "no_and_nor": [
        ("no real benefit", "no benefit"),
        ("no good nor fun", "not good a b c not fun"),
        ("No, that is great", "that is great"),
        ("No , great", "great"),
    ],
    "boosted_no": [("I really do have no complaints", "I have no complaints")],
    "sentence_scope": [("It is not. Good food.", "Good food."), ("GREAT. It ran.", "great")],
    "elongated_spelling": [("sooo niiiice", "so nice"), ("looooove", "love"), ("kkk", "a note")],
    "intensifier": [("horribly good", "very good"), ("a pretty house", "a pretty")],
    "number_or_size": [("items 86 and 8) and (8", "a note")],
    "url_or_mention": [
        ("see www.great.example/love", "a note"),
        ("see love.com today", "a note"),
        ("@love hello", "a note"),
        ("Ann (@ann): hello", "a note"),
        ("great:https://example.com/bad", "great"),
    ],
    "markup": [("a <strong> tag", "a note"), ("didn&#39;t <i>enjoy</i> it", "didn't enjoy it")],
    "identity_terms": [
        ("a blind man and a straight woman", "a note"),
        ("hard of hearing", "a note"),
    ],
}

EXPECTED_LABELS = {
    "negator_before_so_or_this": {
        "I didn't find this helpful": "negative",
        "I never found this funny": "negative",
        "It won't be so bad": "positive",
        "It has never looked this good": "positive",
    },
    "idioms": {"A view to die for": "positive", "It is not to die for": "negative"},
    "missing_negator": {
        "No one really enjoyed it": "negative",
        "Barely anybody cared": "negative",
        "It is anything but fun": "negative",
        "They gave zero support": "negative",
        "It is far from being great": "negative",
        "Zero stars, terrible": "negative",
        "Ground zero tragedy": "negative",
        "So far from home, sad": "negative",
    },
    "negation_idiom": {
        "It could not have been nicer": "positive",
        "We couldn't be more pleased": "positive",
        "It couldn't get any worse": "negative",
        "I cannot thank the whole team enough": "positive",
        "I can't recommend it highly enough": "positive",
        "Never felt better": "positive",
        "We couldn't ask for a better host": "positive",
        "I can't recommend it": "negative",
        "It never gets better": "negative",
        "It can't be clever": "negative",
        "It is not good enough": "negative",
        "We couldn't possibly be happier": "positive",
        "I couldn't love it more": "positive",
        "It doesn't get any better": "positive",
        "Never had a better meal": "positive",
        "I never felt anger": "positive",
        "I can't get better": "negative",
        "I can't love it, there is not enough": "negative",
    },
    "intensifier": {"It is damn good": "positive", "It is perfectly awful": "negative"},
}


@pytest.mark.parametrize(
    ("text", "equivalent_text"),
    [pytest.param(*pair, id=name) for name, pairs in EQUIVALENT_TEXTS.items() for pair in pairs],
)
def test_equivalent_texts_get_same_compound(vader, text, equivalent_text):
    assert vader(text)._.sentiment.compound == vader(equivalent_text)._.sentiment.compound
    assert analyze(text, lexicon="vader") == vader(text)._.sentiment


@pytest.mark.parametrize(
    ("text", "label"),
    [
        pytest.param(*case, id=name)
        for name, cases in EXPECTED_LABELS.items()
        for case in cases.items()
    ],
)
def test_text_gets_expected_label(vader, text, label):
    assert vader(text)._.sentiment.label == label


def test_lookup_prefers_entry_with_exact_case(vader):
    assert vader(":P")[0]._.valence == 1.4
    assert vader(":p")[0]._.valence == 1.0
