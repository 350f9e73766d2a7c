"""How the component uses, completes and writes sentence boundaries."""

import pytest
from conftest import create_stock_pipeline
from small_pipelines import create_pipeline
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

import spacy_vader


def get_sentence_texts(doc):
    return [sentence.text.strip() for sentence in doc.sents]


@pytest.mark.parametrize(
    "text",
    [
        "One. Two! Three?! Four",
        'Mr. Smith paid $3.50, i.e. little. He said "fine." So... we left.',
        "Great phone.Love it. See example.com/a.B now (really). Bye",
        "One line\nand the next. Another.",
    ],
)
def test_ordinary_text_is_split_as_by_sentencizer(en, text):
    assert get_sentence_texts(en(text)) == get_sentence_texts(Sentencizer()(en.make_doc(text)))


@pytest.mark.parametrize(
    "expected",
    [
        ["A title\n\n", "The body"],
        ["A title\r\n \r\n", "😀 The body"],
        ["Done! 😀 :D ", "Next"],
        ["Done. ", '"Next," she said.\n'],
        ["\n\nOnly one.\n\n"],
    ],
)
def test_blank_line_closing_emoji_and_opening_quote_move_boundary(en, expected):
    assert [sentence.text_with_ws for sentence in en("".join(expected)).sents] == expected


def test_existing_sentence_boundaries_are_used(en):
    words = ["not", "good", ".", "not", ".", "good"]
    doc = en(Doc(en.vocab, words=words, heads=[0, 1, 1, 3, 3, 3], deps=["dep"] * 6))
    assert get_sentence_texts(doc) == ["not", "good .", "not . good"]
    assert [doc[1]._.valence, doc[5]._.valence] == [1.9, pytest.approx(-1.406)]


def test_partly_annotated_doc_gets_missing_boundaries(en):
    doc = en.make_doc("not good. Why not? Smart. Fine")
    doc[1].is_sent_start = True
    doc[-1].is_sent_start = False
    assert get_sentence_texts(en(doc)) == ["not", "good.", "Why not?", "Smart. Fine"]
    assert [doc[1]._.valence, doc[6]._.valence] == [1.9, 1.7]


def test_sents_user_hook_is_used(en):
    doc = en.make_doc("not good")
    doc.user_hooks["sents"] = lambda doc: [doc[:1], doc[1:]]
    assert en(doc)[1]._.valence == 1.9


@Language.component("start_sentence_at_second_token", assigns=["token.is_sent_start"])
def start_sentence_at_second_token(doc):
    # Like a parser, it keeps the boundaries that are already set.
    if not doc.has_annotation("SENT_START"):
        doc[1].is_sent_start = True
    return doc


def test_later_segmenter_sets_sentences_unless_disabled():
    nlp = create_pipeline()
    nlp.add_pipe("start_sentence_at_second_token")
    text = "Why not? Great."
    for doc in (nlp(text), *nlp.pipe([text])):
        assert get_sentence_texts(doc) == ["Why", "not? Great."]
        assert doc._.sentiment.label == "positive"
    with nlp.select_pipes(disable=["start_sentence_at_second_token"]):
        assert get_sentence_texts(nlp(text)) == ["Why not?", "Great."]


def test_tokenizer_special_case_does_not_end_sentence():
    nlp = create_stock_pipeline(lexicon="vader")
    nlp.tokenizer.add_special_case("approx.", [{"ORTH": "approx."}])
    assert get_sentence_texts(nlp("It is approx. ten. By mid-Nov. at most")) == [
        "It is approx. ten.",
        "By mid-Nov. at most",
    ]


@pytest.mark.parametrize("text", ["Not today. Great food.", 'Not "Mr. Lee!" Great, e.g. this'])
def test_token_with_attached_punctuation_ends_sentence(en, text):
    nlp = create_pipeline()
    nlp.tokenizer = Tokenizer(nlp.vocab)
    assert get_sentence_texts(nlp(text)) == get_sentence_texts(en(text))
    assert len(get_sentence_texts(nlp(text))) == 2
    assert nlp(text)._.sentiment == spacy_vader.analyze(text, lexicon="vader")


@pytest.mark.parametrize(
    ("separator", "sentence_count"),
    [("\r\r", 2), ("\u2029", 2), ("\u2028\u2028", 2), ("\n\r", 2), ("\r", 1), ("\r\r\n", 1)],
)
def test_blank_line_in_any_newline_style_ends_sentence(en, separator, sentence_count):
    text = f"It is not{separator}good"
    assert len(get_sentence_texts(en(text))) == sentence_count
    assert spacy_vader.analyze(text).label == ("positive" if sentence_count == 2 else "negative")


@pytest.mark.parametrize("text", ["1️⃣great", "great2️⃣", "#⃣great"])
def test_keycap_emoji_is_split_from_word(en, text):
    assert en(text)._.sentiment.compound == spacy_vader.analyze("great").compound
