"""A text with HTML or Markdown scores as its visible text, with offsets into the source."""

import random

import pytest
import spacy
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from spacy_vader import analyze, explain, load
from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.tokenization.markup import strip_markup

VISIBLE_TEXTS = {
    "It isn&apos;t nice": "It isn't nice",
    "It isn&#39;t nice&#33;": "It isn't nice!",
    "cheap &amp; cheerful": "cheap & cheerful",
    "for you &lt;3": "for you <3",
    "for you &amp;lt;3": "for you <3",
    "fine &amp;so; on": "fine &so; on",
    "not&nbsp;nice": "not nice",
    "well &#x1F600; &#128545;": "well 😀 😡",
    "(a &quot;fine&quot;) day": '(a "fine") day',
    "nice &#0; &#9999999; &#1;": "nice \ufffd \ufffd",
    "&lt;strong&gt; tea": "(strong) tea",
    "<STRONG>Tea</STRONG> is nice": "Tea is nice",
    "not <b>nice</b>": "not nice",
    "won<i>der</i>ful": "wonderful",
    '<a href="x" title="great stuff! > all">bad</a> link': "bad link",
    "<span\nstyle = 'color: red' hidden>sad</span> news": "sad news",
    "<a href=/love>sad</a> <input disabled/>": "sad",
    "nice<img src=x>awful": "nice awful",
    "sad <!-- great. <b>Great!</b> --> news": "sad news",
    "<style>p { best: 1 }</style>sad<script>if (a<b) win()</SCRIPT >": "sad",
    "<!DOCTYPE html><html><body>sad</body></html>": "sad",
    "a <script> is nice": "a is nice",
    "<p>Not today</p><p>Nice tea</p>": "Not today\n\nNice tea",
    "<ul><li>no<li>nice<li>but slow</ul>": "no\n\nnice\n\nbut slow",
    "<b>Not today.</b> Nice tea": "Not today. Nice tea",
    "not<br>nice": "not\nnice",
    "not<br />\r\nnice": "not\nnice",
    "not\n<br>nice": "not\nnice",
    "not\n<b>\nnice</b>": "not\nnice",
    "not<br/><br/>nice": "not\n\nnice",
    "not<br>\n<br>\nnice": "not\n\nnice",
    "# No pets\nNice tea": "No pets\n\nNice tea",
    "not\n###### Nice &amp; <i>not</i> ##\r\nclean": "not\n\nNice & not\n\nclean",
    "# No pets<br>\nNice tea": "No pets\n\nNice tea",
}
NOT_MARKUP = [
    "you <3",
    "a < b and c > d",
    "a <b and c> d",
    ">:( <ann@x.org> <b@x.org>",
    "<sigh> <great movie> <a great movie> <I love it>",
    "AT&T R&D; x&lt=5 &notgood; &amp",
    "#hashtag and # 1\n####### seven",
    "nice <!-- and never closed",
    '<a href="never closed>',
]


def create_doc(nlp, words, **annotations):
    return Doc(nlp.vocab, words=words, spaces=[False] * len(words), **annotations)


@pytest.fixture(scope="module")
def pipelines(en):
    tuned_pipeline, sentencizer = load(), Sentencizer()
    return [
        en,
        tuned_pipeline,
        lambda text: en(sentencizer(en.make_doc(text))),
        lambda text: en(create_doc(en, list(text))),
        lambda text: en(create_doc(en, [text])),
    ]


@pytest.mark.parametrize(("text", "visible_text"), VISIBLE_TEXTS.items())
def test_text_with_markup_scores_as_its_visible_text(pipelines, text, visible_text):
    expected = analyze(visible_text)
    assert expected.compound
    assert analyze(text) == expected
    assert [nlp(text)._.sentiment for nlp in pipelines] == [expected] * len(pipelines)


@pytest.mark.parametrize("text", NOT_MARKUP)
def test_text_resembling_markup_is_not_stripped(en, text):
    assert strip_markup(text) == text
    assert en(text)._.sentiment == analyze(text)


def test_indonesian_text_with_markup_scores_as_its_visible_text(id_):
    text = "tidak <b>bagus</b><p>enak &amp; murah"
    assert id_(text)._.sentiment == analyze(text, "id")
    assert analyze(text, "id") == analyze("tidak bagus\n\nenak & murah", "id")


def test_word_offsets_with_markup_refer_to_the_source_text(en):
    doc = en('<p title="best">It isn&apos;t <b>nice</b></p> <p>A won<i>der</i>ful tea &lt;3</p>')
    words = explain(doc).words
    expected_texts = ["nice", "won<i>der</i>ful", "&lt;3"]
    assert (
        [word.text for word in words]
        == [doc.text[word.start_char : word.end_char] for word in words]
        == expected_texts
    )
    assert words[0].steps[0].cue == "isn&apos;t"
    scored_tokens = [token for token in doc if token._.valence]
    assert [token._.valence for token in scored_tokens] == [word.valence for word in words]
    assert all(
        token.idx <= word.start_char < token.idx + len(token)
        for token, word in zip(scored_tokens, words, strict=True)
    )
    first, second = doc.sents
    assert second.text.startswith("<p>A")
    assert first._.sentiment == analyze("It isn't nice")
    assert second._.sentiment == analyze("A wonderful tea <3")


@pytest.mark.parametrize(
    "sentences",
    [
        ["## No pets\n", "Nice tea"],
        ["<h1>No pets</h1>\n", "<p><b>Nice</b> tea</p>"],
        ["No pets.<br /><br ", "/>Nice tea"],
        ['<a title="A. B">No</a> pets<br>here'],
    ],
)
def test_doc_sentences_with_markup_split_at_visible_boundaries(en, sentences):
    assert [sentence.text_with_ws for sentence in en("".join(sentences)).sents] == sentences


def test_word_offsets_with_entity_at_either_end_cover_the_entity(en):
    doc = en("&#110;ice and sa&#100; but fine")
    assert [word.text for word in explain(doc)] == ["&#110;ice", "sa&#100;", "fine"]


def test_annotated_sentence_start_at_any_offset_is_preserved(en):
    text = '<strong title="great">A</strong> &quot; <!-- best --> &#x1F600; &amp; x'
    for cut in range(1, len(text)):
        starts = [index in (0, cut) for index in range(len(text))]
        doc = en(create_doc(en, list(text), sent_starts=starts))
        assert [sentence.start for sentence in doc.sents] == [0, cut]
        assert doc._.sentiment == analyze('A " 😀 & x')
        assert [word.text for word in explain(doc)] == ["&#x1F600;"]


@pytest.mark.parametrize("words", [["<", "strong>"], ["<st", "rong>"], ["&", "nbsp;"]])
def test_markup_split_by_annotated_boundary_is_stripped(en, words):
    assert en(create_doc(en, words, sent_starts=[True, True]))._.sentiment == analyze("")


def test_negation_scope_with_markup_ends_only_at_annotated_boundaries(en):
    words = ["<b>", "not ", "nice"]
    assert en(create_doc(en, words, sent_starts=[True, False, True]))._.sentiment.compound > 0
    words = ["<b>", "not", ". ", "nice"]
    assert (
        en(create_doc(en, words, sent_starts=[True, False, False, False]))._.sentiment.compound < 0
    )


def test_custom_abbreviation_with_markup_does_not_end_sentence():
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("approx.", [{"ORTH": "approx."}])
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    assert len(list(nlp("Tea &amp; cake for approx. ten").sents)) == 1


def test_markup_with_cached_shape_is_still_stripped():
    nlp, expected = load(lexicon="vader"), analyze("nice", lexicon="vader")
    nlp("nice &wxyz; <wxyzwx>")
    assert nlp("nice &nbsp;")._.sentiment == nlp("nice <strong>")._.sentiment == expected


def test_score_with_randomly_inserted_markup_is_unchanged(en):
    rng = random.Random(0)
    text = "It isn't very NICE, but cheap! Mr. Li loves it :)\n\nNo problems.Sad 😡"
    for _ in range(100):
        source = "".join(
            rng.choices(
                [char, f"&#{ord(char)};", f"{char}<i>", f'<a b="c. D">{char}'], [20, 1, 1, 1]
            )[0]
            if char != "\n"
            else char
            for char in text
        )
        assert en(source)._.sentiment == analyze(source) == analyze(text), source


def test_tokenize_text_with_markup_returns_only_visible_words():
    sentences = Analyzer(load_bundled_lexicon("en", "vader")).tokenize_text(
        "&quot;Tea&quot;<br /><br />cake"
    )
    norms = [[word.norm for word in sentence.words] for sentence in sentences]
    assert norms == [["tea"], ["cake"]]


@pytest.mark.parametrize(
    "fragment", ["<a ", "&", '<a b="', "<a b='\" ", "<!-- ", "<style> ", "<p>"]
)
def test_strip_markup_on_pathological_input_terminates(fragment):
    assert strip_markup(fragment * 100_000 + " nice").endswith(" nice")
