import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

import spacy_vader
from spacy_vader import explain

STORY = "A lovely day. " * 5 + "It was the best, most wonderful day! A horrible, ugly end. " * 3


class Page(HTMLParser):
    """A page's elements, its tooltips, and its sentences as a reader would copy them."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.tooltips, self.sentences, self._open = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._open.append("sentence" if ("dir", "auto") in attrs else dict(attrs).get("role", tag))
        if self._open[-1] == "sentence":
            self.sentences.append("")

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        if "tooltip" in self._open:
            self.tooltips.append(data)
        elif "sentence" in self._open and "small" not in self._open:
            self.sentences[-1] += data

    def find_elements(self, tag):
        return [attrs for name, attrs in self.elements if name == tag]


@pytest.fixture(scope="module")
def learned(en):
    lexicon = en.get_pipe("vader_sentiment").lexicon
    additions = {"the": 0.01, "the plot": -0.2, "plot": -0.1, "plot was": 0.3, "was good": 0.5}
    scoring = lexicon.scoring._replace(damping=0.5)
    return spacy_vader.load(lexicon=replace(lexicon, additions=additions, scoring=scoring))


def test_print_shows_each_rule_with_its_cue(en):
    assert str(explain(en("It is not very good! We left."))).splitlines() == [
        "negative -0.4432  -1.62 from 1 scored word, -0.29 from punctuation",
        "",
        " -0.44  It is not very good!",
        '         -1.62 good  lexicon +1.90, booster "very" +2.19, negation "not" -1.62',
        "",
        "  0.00  We left.",
    ]


@given(st.lists(st.sampled_from(["the plot", "was good", "not", "bad.", "But", "!", "??", "\n\n"])))
def test_contributions_and_emphasis_give_the_compound(learned, pieces):
    doc = learned(" ".join(pieces))
    explanation = explain(doc)
    total = sum(word.contribution for word in explanation) + explanation.emphasis
    assert total / (total**2 + 15) ** 0.5 == pytest.approx(doc._.sentiment.compound, abs=1e-4)


@given(
    st.lists(
        st.sampled_from(["the", "plot", "was", "good", "<b>", "&amp;", ".", "😍"]), max_size=9
    ),
    st.integers(0, 4),
    st.integers(4, 12),
)
def test_overlapping_words_keep_the_text_whole_and_all_have_a_reason(learned, words, start, end):
    explanation = explain(learned(" ".join(words))[start:end])
    page = Page(explanation.to_html())
    assert page.sentences == [sentence.text for sentence in explanation.sentences if sentence.text]
    assert "".join(page.tooltips).count("lexicon") == len(explanation)


def test_every_marked_word_can_be_focused_and_has_its_sign(en):
    html = explain(en("Not good, but it is lovely."))._repr_html_()
    page = Page(html)
    assert [mark["tabindex"] for mark in page.find_elements("mark")] == ["0", "0"]
    assert page.tooltips[0].splitlines() == [
        "good",
        "+1.90  lexicon",
        '-1.41  negation "Not"',
        '-0.70  contrast "but"',
    ]
    assert re.findall("<small>(.*?)<", html) == ["-0.70", "+4.20"]
    assert not page.find_elements("html")


def test_only_a_long_text_gets_a_plot_and_its_strongest_sentences(en):
    assert not Page(explain(en("Good. Bad.")).to_html()).find_elements("svg")
    page = Page(explain(en(STORY)).to_html())
    sides = [bar["class"].removeprefix("sv-") for bar in page.find_elements("rect")]
    assert sides == ["positive"] * 5 + ["positive", "negative"] * 3
    assert page.sentences[0] == "It was the best, most wonderful day!"
    assert page.sentences[3] == "A horrible, ugly end."
    anchors = {f"#{attrs.get('id')}" for _, attrs in page.elements}
    assert {link["href"] for link in page.find_elements("a")} <= anchors
    assert len(Page(explain(en(STORY * 30)).to_html()).find_elements("rect")) == 120


def test_views_escape_markup_and_control_characters():
    nlp = spacy_vader.load(overrides=[("<img>", 2)], negators=["<i>"])
    text = (
        '<script>alert(1)</script> <i> <img> "[red]good[/red]" :smile: \x1b[2J\u202e\0 bad. ' * 10
    )
    explanation = explain(nlp(text))
    html = explanation.to_html(title="</title><script>")
    assert not {"script", "img", "i", "link"} & {tag for tag, _ in Page(html).elements}
    terminal = Console(file=StringIO(), force_terminal=True, color_system="256", width=200)
    terminal.print(explanation)
    colored = terminal.file.getvalue()
    assert "\x1b[" in colored
    for view in html, str(explanation), re.sub("\x1b\\[[\\d;]*m", "", colored):
        assert not re.search("[\x1b\0\u202e]", view)
        assert r"\x1b[2J\u202e\x00" in view
    assert '"[red]good[/red]" :smile:' in str(explanation)


def test_a_crowded_sentence_lists_its_strongest_words_and_sums_the_rest(vader):
    lines = str(explain(vader("okay " * 20 + "horrible"))).splitlines()
    assert [line.strip() for line in lines[-2:]] == ["-2.50 horrible", "+8.10 from 9 weaker words"]


@pytest.mark.parametrize("text", ["", " \n ", "A chair."])
def test_text_without_matches_has_no_highlights(en, text):
    explanation = explain(en(text))
    assert str(explanation).startswith("neutral 0  no word is in the lexicon")
    assert not Page(explanation._repr_html_()).find_elements("mark")


def test_dict_form_has_offsets_into_the_doc(en):
    doc = en("  Fine.  But not good.")
    second = json.loads(json.dumps(explain(doc).to_dict()))["sentences"][1]
    (word,) = second["words"]
    assert doc.text[second["start_char"] : second["end_char"]] == "But not good."
    assert doc.text[word["start_char"] : word["end_char"]] == "good"
    assert [step["rule"] for step in word["steps"]] == ["negation", "contrast"]


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("Is it good? Of course not.", "Of course not"),
        ("Is it good? Yes, for a tram.", "Yes"),
        ("It is good. And yet it is bad.", "And yet"),
        ("It is good. But it is a tram.", "But"),
    ],
)
def test_a_cue_in_the_next_sentence_is_shown_whole(en, text, cue):
    assert explain(en(text))[0].steps[-1].cue == cue


def test_dict_form_holds_only_plain_values(en):
    def collect_types(value):
        inner = value.values() if type(value) is dict else value if type(value) is list else []
        return {type(value)}.union(*map(collect_types, inner))

    plain = explain(en("Very good. But not funny!")).to_dict()
    assert collect_types(plain) == {dict, list, str, int, float}
