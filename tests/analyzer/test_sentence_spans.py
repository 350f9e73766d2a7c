"""`iter_sentence_spans` creates no Doc, and gives the sentences of one where its tokens allow."""

import random

import pytest

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.io.texts import replace_surrogates

WORDS = "good not bad But very tidak enak Mr. e.g. isn't tram 3.5 http://a.b/c #sad :) 😍 anak-anak"
PUNCTUATION = [*'.!?,"()', "...", " ", " ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "\xa0", "\ud83d"]
MARKUP = ["<p>", "</p>", "<br />", "<b>", '<a href="a. B">', "&amp;", "&#33;", "&nbsp;", "\n# "]


def trim_spans(text, spans):
    """Return the offset, the text and the score of each non-blank span, without outer spaces."""
    return [
        (end - len(text[start:end].lstrip()), text[start:end].strip(), score)
        for start, end, score in spans
        if text[start:end].strip()
    ]


@pytest.mark.parametrize("pipeline_fixture", ["en", "id_"])
@pytest.mark.parametrize("fragments", [PUNCTUATION, PUNCTUATION + MARKUP], ids=["plain", "markup"])
def test_sentence_spans_on_random_text_match_doc_sentences(request, pipeline_fixture, fragments):
    nlp, rng = request.getfixturevalue(pipeline_fixture), random.Random(0)
    analyzer = get_analyzer(nlp.lang, {})
    compared_count = 0
    for _ in range(400):
        text = "".join(rng.choices(WORDS.split() + fragments, k=rng.randint(0, 25)))
        doc = nlp(replace_surrogates(text))
        spans = list(analyzer.iter_sentence_spans(text))
        assert analyzer(text) == doc._.sentiment, text
        if not {start for start, _, _ in spans} <= {0, *(token.idx for token in doc)}:
            continue  # A Doc cannot start a sentence inside a token.
        compared_count += 1
        expected = [(span.start_char, span.end_char, span._.sentiment) for span in doc.sents]
        assert trim_spans(text, spans) == trim_spans(text, expected), text
        if not text.strip():
            assert spans[0][2] == doc._.sentiment
    assert compared_count > 250


@pytest.mark.parametrize("sentences", [["good。", "bad"], ["good&#46;", "But bad"]])
def test_boundary_inside_token_splits_only_string_and_keeps_score(vader, sentences):
    text, analyzer = "".join(sentences), get_analyzer("en", {"lexicon": "vader"})
    doc = vader(text)
    assert [text[start:end] for start, end, _ in analyzer.iter_sentence_spans(text)] == sentences
    assert [span.text for span in doc.sents] == [text]
    assert doc._.sentiment == analyzer(text)


def test_batch_scorer_sentence_spans_load_no_pipeline():
    scorer = BatchScorer("en", None, {})
    [spans] = scorer.iter_sentence_spans(["Good. <p>Bad</p>"])
    assert [score.label for _, _, score in spans] == ["positive", "negative"]
    assert "nlp" not in vars(scorer)
