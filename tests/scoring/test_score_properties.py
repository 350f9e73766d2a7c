"""Properties that hold for any text, with every bundled lexicon."""

import random
from math import copysign, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_pipelines import get_pipeline
from spacy.tokens import Doc

import spacy_vader
from spacy_vader.lexicon import list_languages
from spacy_vader.lexicon.bundled import list_bundled_names
from spacy_vader.tokenization.markup import find_markup, strip_markup

FRAGMENTS = """good BAD not very no but But kind of fed up the bomb can't n't pretty least nor sooo
    bagus tidak gak tapi banget terlalu walau gasuka nya lucu2 jelek bisa sayang harusnya
    :) :D D: <3 👍🏽 ❤️ 🔥 \u200d . . ! ? , ... - / " ( ) # @ [ ] | Mr. a.com 3.5 ’""".split()
MARKUP = """&amp; &lt; &#33; &#x1F600; &nbsp; & ; <b> </b> <strong> <p> </p> <br> <!-- -->
    <style> </style>""".split()
FRAGMENTS += [*MARKUP, "<br />", '<a title="good. Bad!">', "\n## "]
FRAGMENTS += [*[" "] * 30, "\n", "\n\n", "\u00a0"]
fragments = st.sampled_from(FRAGMENTS) | st.text(max_size=2)
texts = st.text() | st.lists(fragments, max_size=40).map("".join)

LEXICONS = [(lang, name) for lang in list_languages() for name in list_bundled_names(lang)]


@pytest.fixture
def pipelines(request):
    return {(lang, name): get_pipeline(request, lang, name) for lang, name in LEXICONS}


def compute_emphasis(text):
    count = text.count("?")
    question_emphasis = 0 if count < 2 else 0.18 * count if count < 4 else 0.96
    return 0.292 * min(text.count("!"), 4) + question_emphasis


def assert_consistent_scores(nlp, lang, lexicon, text):
    doc = nlp(text)
    result = doc._.sentiment
    assert -1 <= result.compound <= 1
    ratios = result.positive, result.neutral, result.negative
    assert min(ratios) >= 0
    assert sum(ratios) == pytest.approx(1 if strip_markup(text).strip() else 0, abs=0.002)
    assert doc[:]._.sentiment == result == spacy_vader.analyze(text, lang, lexicon=lexicon)
    assert nlp(doc.copy())._.sentiment == result
    assert spacy_vader.explain(doc).sentiment == result

    markup_offsets = {
        offset for start, end, _ in find_markup(text) for offset in range(start + 1, end)
    }
    for sentence in doc.sents:
        # If a token spans the end of a tag and a word, the sentence contains half of that tag.
        if {sentence.start_char, sentence.end_char} & markup_offsets:
            continue
        words = [token.text for token in sentence]
        spaces = [bool(token.whitespace_) for token in sentence]
        sentence_doc = nlp(Doc(nlp.vocab, words=words, spaces=spaces))
        assert sentence._.sentiment == sentence_doc._.sentiment
        total = sum(token._.valence for token in sentence)
        # A token can also contain a sentence boundary, across which "but" is a weight.
        if abs(total) > 1e-9 and all(word.weight == 1 for word in spacy_vader.explain(sentence)):
            total += copysign(compute_emphasis(strip_markup(sentence.text)), total)
            expected = total / sqrt(total * total + 15)
            assert sentence._.sentiment.compound == pytest.approx(expected, abs=1e-4)


@settings(max_examples=150)
@given(text=texts)
def test_doc_span_string_and_explanation_scores_agree(pipelines, text):
    for (lang, lexicon), nlp in pipelines.items():
        assert_consistent_scores(nlp, lang, lexicon, text)


def test_score_is_independent_of_earlier_texts(en):
    rng = random.Random(0)
    batch = ["".join(rng.choices(FRAGMENTS, k=rng.randint(0, 40))) for _ in range(300)]
    reversed_scores = [doc._.sentiment for doc in spacy_vader.load().pipe(reversed(batch))]
    assert reversed_scores[::-1] == [doc._.sentiment for doc in en.pipe(batch)]
    assert reversed_scores[::-1] == list(spacy_vader.analyze(batch))


@given(text=texts, data=st.data())
def test_span_explanation_sums_to_token_valences(en, text, data):
    doc = en(text)
    start = data.draw(st.integers(0, len(doc)))
    span = doc[start : data.draw(st.integers(start, len(doc)))]
    explanation = spacy_vader.explain(span)
    assert explanation.sentiment == span._.sentiment
    total = sum(token._.valence for token in span)
    assert sum(word.valence for word in explanation) == pytest.approx(total)


IDENTITY_TERMS = {
    "en": """American Chinese French German Indian Indonesian Irish Mexican Nigerian Polish Russian
        Syrian Arab Asian Black white Hispanic Latino Roma Indigenous native immigrant refugee
        Christian Catholic Muslim Jewish Hindu Buddhist Sikh atheist Mormon pagan orthodox
        male female woman man transgender trans nonbinary cisgender intersex
        gay lesbian straight bisexual queer asexual heterosexual homosexual
        blind deaf disabled autistic dyslexic mute paralyzed paraplegic bipolar amputee epileptic
        Aaliyah Darnell Deshawn Ebony Jamal Lakisha Latoya Emily Greg Brad Muhammad Fatima Priya
        Nguyen Garcia Spielberg Seagal Obama Trump""",
    "id": """Jawa Sunda Batak Papua Madura Tionghoa Cina Arab Amerika Malaysia Islam Muslim Kristen
        Katolik Hindu Buddha Yahudi ateis pria wanita perempuan transgender waria gay lesbian
        biseksual tunanetra tunarungu tuli buta bisu difabel disabilitas autis
        Budi Siti Jokowi Prabowo Ahok Anies""",
}
TEMPLATES = {
    "en": ["My neighbour is {}.", "The {} teacher was very kind!", "No {} guest liked it"],
    "id": ["Tetangga saya {}.", "Guru {} itu sangat ramah!", "Tamu {} itu tidak puas"],
}


@pytest.mark.parametrize(("lang", "lexicon"), LEXICONS)
def test_identity_terms_and_names_do_not_change_score(lang, lexicon):
    def score_template(template, word):
        return spacy_vader.analyze(template.format(word), lang, lexicon=lexicon)

    biased_words = {
        word
        for template in TEMPLATES[lang]
        for word in IDENTITY_TERMS[lang].split()
        if score_template(template, word) != score_template(template, "local")
    }
    assert not biased_words
