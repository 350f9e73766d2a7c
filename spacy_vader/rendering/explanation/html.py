"""Render explanations as HTML, through the templates under `templates/explanation/`."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import NamedTuple
from zlib import crc32

from spacy_vader.explanation.data import ExplanationData, ScoredSentence, ScoredWord
from spacy_vader.io.formatting import format_signed, truncate_text
from spacy_vader.rendering.explanation.descriptions import (
    MAX_TERM_LENGTH,
    describe_aggregation,
    describe_entry,
    describe_evidence,
    describe_score,
    describe_step,
    describe_target,
)
from spacy_vader.rendering.explanation.highlights import (
    Segment,
    compute_color_scale,
    split_segments,
)
from spacy_vader.rendering.explanation.plot import compute_plot
from spacy_vader.rendering.html import render_template, stream_template
from spacy_vader.result import Label, classify_compound

# A text of this many sentences also gets a plot and lists of its strongest sentences.
MIN_PLOTTED_SENTENCE_COUNT = 10
STRONGEST_SENTENCE_COUNT = 3
# A learned lexicon scores nearly every word, so smaller contributions are not printed.
MIN_PRINTED_CONTRIBUTION = 0.3


class HtmlSegment(NamedTuple):
    """A `Segment` as the template prints it. Plain text has only `text`."""

    text: str
    css_class: str = ""
    value: str = ""
    tooltip: str = ""


class Article:
    """The values that article.html prints for one explanation."""

    def __init__(self, explanation: ExplanationData, heading: str, anchor: str) -> None:
        self.heading, self.anchor = heading, anchor
        self.label, self.score = explanation.sentiment.label, describe_score(explanation.sentiment)
        self.aggregation = describe_aggregation(explanation)
        sentences = [sentence for sentence in explanation.sentences if sentence.text]
        color_scale = compute_color_scale(explanation)
        self.rows = (
            (sentence.sentiment, map(_format_segment, split_segments(sentence, color_scale)))
            for sentence in sentences
        )
        self.targets = [
            (describe_target(target), target.opinion, describe_evidence(target))
            for target in explanation.targets
        ]
        self.plot = None
        if len(sentences) >= MIN_PLOTTED_SENTENCE_COUNT:
            self.plot = compute_plot([sentence.sentiment.compound for sentence in sentences])
            self.strongest_sentences = {
                label: _select_strongest(sentences, label)
                for label in (Label.POSITIVE, Label.NEGATIVE)
            }


def stream_page(explanations: Iterable[tuple[str, ExplanationData]], title: str) -> Iterator[str]:
    """Yield the pieces of a self-contained page of (heading, explanation) pairs."""
    articles = (
        Article(explanation, heading, f"t{index}")
        for index, (heading, explanation) in enumerate(explanations)
    )
    return stream_template(
        "explanation/page.html", title=title or "Sentiment", heading=title, articles=articles
    )


def render_notebook_cell(explanation: ExplanationData) -> str:
    """Render `explanation` as an HTML fragment that takes the notebook's own colors."""
    # All cells share one page, so their anchors must differ.
    anchor = f"sv{crc32(explanation.text.encode(errors='replace')):x}"
    return render_template("explanation/cell.html", article=Article(explanation, "", anchor))


def _select_strongest(
    sentences: list[ScoredSentence], label: Label
) -> list[tuple[int, ScoredSentence]]:
    """Return the sentences with `label` whose compounds are the most extreme, with indices."""
    candidates = [pair for pair in enumerate(sentences) if pair[1].sentiment.label == label]
    return nlargest(
        STRONGEST_SENTENCE_COUNT, candidates, lambda pair: abs(pair[1].sentiment.compound)
    )


def _format_segment(segment: Segment) -> HtmlSegment:
    """Choose the CSS classes, the printed contribution and the tooltip of `segment`."""
    text, words, contribution, intensity = segment
    if not words:
        return HtmlSegment(text)
    is_printed = intensity > 1 or abs(contribution) >= MIN_PRINTED_CONTRIBUTION
    return HtmlSegment(
        text,
        f"sv-{classify_compound(contribution, 0, 0)} sv-{intensity}",
        format_signed(contribution) if is_printed else "",
        "\n\n".join(map(_format_tooltip, words)),
    )


def _format_tooltip(word: ScoredWord) -> str:
    """List the lexicon value of `word` and its value after each rule, one on each line."""
    steps = [(word.lexicon_value, describe_entry(word))]
    steps += [(step.value, describe_step(step)) for step in word.steps]
    lines = [f"{format_signed(value):>5}  {description}" for value, description in steps]
    return "\n".join([truncate_text(word.text, MAX_TERM_LENGTH), *lines])
