"""The sentence boundary rule, on strings and Docs. In each case, "|" marks a sentence start."""

import pytest
import spacy

from spacy_vader.analyzer.cache import get_analyzer

ENGLISH_CASES = {
    "terminators": ["Good. |Bad", "Good! |bad", "Good?! |Bad", "Good . |Bad", "Good; bad: fine"],
    "abbreviations": ["Ask Mr. Lee", "Tea, e.g. this", "By mid-Nov. at most", "Ask mr. |Lee"],
    "abbreviation and terminator": ["At 5 p.m.! |Good", "Tea (from Acme Inc.). |Good"],
    "initials": ["John F. Kennedy", "The U.S. Army", "At NASA. |Good", "It is OK. |Good"],
    "numbers": ["It is 3.5 stars", "It is 3.5. |Good", "It is 10. |Good"],
    "ellipses": ["Well... Good", "Well.. Good", "Well… Good", "Well...Good", "Well...? |Good"],
    "unspaced stops": [
        "good.|But bad",
        "good.but bad",
        "GOOD.BUT bad",
        "Yahoo!Mail",
        "Good 。 |Bad",
    ],
    "host names": ["See example.com now", "See a.Example.com now", "See http://a.io/b. |Good"],
    "quotes": ['"Good." |Bad', 'Good. |"Bad"', '"Good!" |he said', "(Good.) |(Bad)"],
    "emoticons": ["Good. :) |Bad", "Good! 😀 😀 |Bad", "Good :) Bad", "Well o.O Bad", "Good. :)"],
    "line breaks": ["Good\nBad", "Good\n\n|Bad", "Good.\n|Bad", "\n\nGood"],
}


def assert_sentences(nlp, settings, marked_text):
    """Assert that the Doc and the string both have the sentences that "|" separates."""
    text = marked_text.replace("|", "")
    expected = [sentence.strip() for sentence in marked_text.split("|")]
    spans = get_analyzer(nlp.lang, settings).iter_sentence_spans(text)
    assert [text[start:end].strip() for start, end, _ in spans] == expected
    assert [sentence.text.strip() for sentence in nlp(text).sents] == expected


@pytest.mark.parametrize(
    "marked_text", [text for texts in ENGLISH_CASES.values() for text in texts]
)
def test_english_text_is_split_at_marks(vader, marked_text):
    assert_sentences(vader, {"lexicon": "vader"}, marked_text)


@pytest.mark.parametrize(
    "marked_text", ["Buku dll. bagus", "Enak. |Tapi mahal", "enak.|Tapi mahal"]
)
def test_indonesian_text_is_split_at_marks(id_, marked_text):
    assert_sentences(id_, {}, marked_text)


def test_unbundled_language_uses_its_own_abbreviations(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text("term\tvalence\ngut\t1.9\n")
    settings = {"lexicon": str(path), "negators": ["nicht"]}
    nlp = spacy.blank("de")
    nlp.add_pipe("vader_sentiment", config=settings)
    assert_sentences(nlp, settings, "Gut bzw. sehr gut. |Nicht gut")


def test_tokenizer_special_case_applies_only_to_its_pipeline(vader):
    nlp = spacy.blank("en")
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    nlp.tokenizer.add_special_case("approx.", [{"ORTH": "approx."}])
    doc = nlp("It is (approx. ten) or approx. Two. Good")
    assert [sentence.text for sentence in doc.sents] == [
        "It is (approx. ten) or approx. Two.",
        "Good",
    ]
    assert_sentences(vader, {"lexicon": "vader"}, "It is approx. |ten")
