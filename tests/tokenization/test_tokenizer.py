"""Strings and Docs are tokenized alike, and the chunk memo is bounded and changes no result."""

import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import spacy_vader
from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.tokenization import tokenizer

IS_COMPILED = not tokenizer.__file__.endswith(".py")
MEMO_SIZE = 500
FRAGMENTS = """good BAD not no but tram Tram TRAM o O d D p x Mr mid-Nov e.g U.S McD a b 3 5 10:30
    isn't bagus gak enak2 Rp http://a.io/b www @ # : : ; . . . . ! ? , ' " ( ) - / < > = + * _ … ’
    :) o.O 😀 ❤️ 1️⃣ é 。 &
    &amp; &lt; &#33; &#46; &nbsp; &apos; amp lt <b> </b> <p> </p> <br> <br/> <!-- -->""".split()
FRAGMENTS += ["<br />", '<a title="good. Bad!">', "\n## "]
WHITESPACE = [" "] * 25 + ["\n", "\n\n", "\r\r", "\u2029", "\xa0", "  "]


def generate_texts(text_count):
    rng = random.Random(0)
    return [": o.O?d", "<tram <44b <33b", "TRAM:) BAD3:)"] + [
        "".join(rng.choices(FRAGMENTS + WHITESPACE, k=rng.randint(1, 12)))
        for _ in range(text_count)
    ]


def extract_results(doc):
    sentences = [(sentence.start_char, sentence._.sentiment) for sentence in doc.sents]
    return doc._.sentiment, sentences, spacy_vader.explain(doc).words


def create_analyzer():
    """Create an analyzer with an empty memo, and load its lexicon."""
    analyzer = Analyzer(load_bundled_lexicon("en", "vader"))
    analyzer("good")
    return analyzer


def measure_retained_bytes(analyzer, texts):
    """Return the memory that scoring `texts` allocates and does not release."""
    tracemalloc.start()
    try:
        for text in texts:
            analyzer(text)
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module", params=["en", "id_"])
def nlp(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def docs(nlp):
    return list(nlp.pipe(generate_texts(1000)))


def test_analyze_on_random_text_matches_component(nlp, docs):
    pairs = zip(docs, spacy_vader.analyze([doc.text for doc in docs], nlp.lang), strict=True)
    assert [doc.text for doc, score in pairs if doc._.sentiment != score] == []


def test_doc_results_in_reverse_order_are_unchanged(nlp, docs):
    component = nlp.create_pipe("vader_sentiment")
    results = [extract_results(component(nlp.make_doc(doc.text))) for doc in reversed(docs)]
    assert results[::-1] == list(map(extract_results, docs))


def test_scores_in_threads_during_memo_eviction_are_unchanged(monkeypatch):
    monkeypatch.setattr(tokenizer, "MAX_MEMO_SIZE", MEMO_SIZE)  # no effect when compiled
    texts = [
        f"Word{index}. Not good{'!' * (index % 5)} w{index}.Sad, but x{index} fine"
        for index in range(MEMO_SIZE)
    ]
    expected = list(map(create_analyzer(), texts))
    switch_interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(create_analyzer(), texts)) == expected
    finally:
        sys.setswitchinterval(switch_interval)


@pytest.mark.skipif(IS_COMPILED, reason="mypyc inlines MAX_MEMO_SIZE")
def test_memory_over_distinct_words_is_bounded(monkeypatch):
    monkeypatch.setattr(tokenizer, "MAX_MEMO_SIZE", MEMO_SIZE)
    texts = (f"word{index}" for index in range(6 * MEMO_SIZE))
    # An unbounded memo would retain over four times this limit.
    assert measure_retained_bytes(create_analyzer(), texts) < 600 * MEMO_SIZE


def test_long_chunks_are_not_retained():
    texts = (f"word{index}{'ab' * 5_000}" for index in range(50))
    assert measure_retained_bytes(create_analyzer(), texts) < 100_000


@pytest.mark.parametrize("unit", ["!", ".", "(", "a.", "a.B", "a-", "1.", "@a", ":)", "😀", "好。"])
def test_long_chunk_is_scored_without_quadratic_time(unit):
    # At this length, quadratic time would take minutes.
    text = f"{unit * 20_000} good"
    assert spacy_vader.analyze(text, lexicon="vader").label == "positive"


def test_additive_entry_does_not_match_other_unknown_words(tmp_path):
    (tmp_path / "a.tsv").write_text("term\tvalence\tkind\nxxx\t-2\tadds\n")
    nlp = spacy_vader.load(lexicon=tmp_path / "a.tsv")
    assert [token._.valence for token in nlp("the xxx cat")] == [0, -2, 0]


@pytest.mark.parametrize("previous_word", ["the", "wintry", "zzyzx"])
def test_proper_name_after_any_word_is_not_scored(previous_word):
    assert spacy_vader.analyze(f"We saw {previous_word} Fort Pleasant today").compound == 0
