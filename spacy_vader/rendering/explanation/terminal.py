"""Render an explanation in a terminal: each sentence in color, above the rules of its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from spacy_vader.explanation.data import ExplanationData, ScoredSentence, ScoredTarget, ScoredWord
from spacy_vader.io.escaping import escape_control_characters
from spacy_vader.io.formatting import format_count, format_signed, truncate_text
from spacy_vader.rendering.colors import LABEL_STYLES, get_sign_style
from spacy_vader.rendering.explanation.descriptions import (
    describe_aggregation,
    describe_entry,
    describe_evidence,
    describe_score,
    describe_step,
    describe_target,
)
from spacy_vader.rendering.explanation.highlights import compute_color_scale, split_segments
from spacy_vader.result import Opinion, Sentiment

DEFAULT_MAX_WORD_COUNT = 12
MAX_WORD_LENGTH = 28
MAX_HEADING_LENGTH = 200

_GUTTER = " " * 8
_BOLD, _DIM = Style(bold=True), Style(dim=True)
_INTENSITY_STYLES = (Style(), Style(underline=True), *[Style(underline=True, bold=True)] * 2)
_WHITESPACE = re.compile(r"[ \t\r\n\x85\u2028\u2029]+")


@dataclass(frozen=True)
class TerminalView:
    """A Rich renderable that lists each sentence's strongest `max_word_count` words, or all."""

    explanation: ExplanationData
    heading: str = ""
    max_word_count: int | None = DEFAULT_MAX_WORD_COUNT

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[Text | Segment]:
        explanation = self.explanation
        score = explanation.sentiment
        if self.heading:
            yield Text(truncate_text(self.heading, MAX_HEADING_LENGTH), _DIM)
        yield Text.assemble(
            (describe_score(score), LABEL_STYLES[score.label] + _BOLD),
            (f"  {describe_aggregation(explanation)}", _DIM),
        )
        color_scale = compute_color_scale(explanation)
        width = max(options.max_width - len(_GUTTER), 10)
        for sentence in explanation.sentences:
            if sentence.text:
                yield Segment.line()
                text = _highlight_sentence(sentence, color_scale)
                yield from _render_scored_text(sentence.sentiment, text, console, width)
                yield from _render_words(sentence.words, self.max_word_count, width)
        if explanation.targets:
            yield Segment.line()
            yield Text("Targets", _DIM)
            for target in explanation.targets:
                yield from _render_scored_text(
                    target.opinion, _format_target(target), console, width
                )


def _highlight_sentence(sentence: ScoredSentence, color_scale: float) -> Text:
    """Return the text of `sentence` on one line, with its scored words styled by contribution."""
    text = Text()
    for part, words, contribution, intensity in split_segments(sentence, color_scale):
        style = get_sign_style(contribution) + _INTENSITY_STYLES[intensity] if words else None
        text.append(escape_control_characters(_WHITESPACE.sub(" ", part)), style)
    return text


def _format_target(target: ScoredTarget) -> Text:
    """Return the name of `target`, the label of its opinion and the words behind that."""
    label = target.opinion.label
    return Text.assemble(
        (describe_target(target), _BOLD),
        "  ",
        (label, LABEL_STYLES[label]),
        f"  {describe_evidence(target)}",
    )


def _render_scored_text(
    score: Sentiment | Opinion, text: Text, console: Console, width: int
) -> Iterator[Segment]:
    """Yield `text` wrapped to `width`, with the compound of `score` in the left gutter."""
    gutter = Segment(f"{format_signed(score.compound):>6}  ", LABEL_STYLES[score.label] + _BOLD)
    for line in text.wrap(console, width) if text.cell_len > width else [text]:
        yield gutter
        yield from line.render(console, end="\n")
        gutter = Segment(_GUTTER)


def _render_words(
    words: tuple[ScoredWord, ...], max_count: int | None, width: int
) -> Iterator[Segment]:
    """Yield a line for each of the `max_count` strongest words, and one that sums the others."""
    listed = list(words)
    if max_count is not None and len(words) > max_count:
        indices = nlargest(max_count, range(len(words)), lambda i: abs(words[i].contribution))
        listed = [words[index] for index in sorted(indices)]
    names = [truncate_text(word.text, MAX_WORD_LENGTH) for word in listed]
    name_width = max(map(cell_len, names), default=0)
    for word, name in zip(listed, names, strict=True):
        prefix = f"{_GUTTER}{format_signed(word.contribution):>6} {name}"
        yield Segment(prefix, get_sign_style(word.contribution))
        if word.steps or describe_entry(word) != "lexicon":
            indent = cell_len(prefix) - cell_len(name) + name_width + 2
            steps = f"\n{' ' * indent}".join(_wrap_steps(word, width + len(_GUTTER) - indent))
            yield Segment(" " * (indent - cell_len(prefix)) + steps)
        yield Segment.line()
    if omitted_count := len(words) - len(listed):
        total = sum(word.contribution for word in words) - sum(word.contribution for word in listed)
        omitted = format_count(omitted_count, "weaker word")
        yield Segment(f"{_GUTTER}{format_signed(total):>6} from {omitted}", _DIM)
        yield Segment.line()


def _wrap_steps(word: ScoredWord, width: int) -> Iterator[str]:
    """Yield the lexicon value of `word` and each rule's effect, in lines that fit `width`."""
    line = f"{describe_entry(word)} {format_signed(word.lexicon_value)}"
    for step in word.steps:
        description = f"{describe_step(step)} {format_signed(step.value)}"
        if cell_len(line) + cell_len(description) + 3 > width:
            yield f"{line},"
            line = description
        else:
            line += f", {description}"
    yield line
