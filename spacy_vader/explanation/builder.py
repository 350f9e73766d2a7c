"""Build the explanation of a span from the record that the components left on its Doc."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import copysign, prod
from typing import TypeVar

from spacy.tokens import Span

from spacy_vader.errors import InputError
from spacy_vader.explanation.data import (
    ExplanationData,
    ScoredSentence,
    ScoredTarget,
    ScoredWord,
    Step,
)
from spacy_vader.pipeline.extensions import get_scored_text
from spacy_vader.pipeline.opinions import get_recorded_mentions
from spacy_vader.scoring import LexiconMatch, Rule, aggregate_sentences
from spacy_vader.scoring.aggregation import compute_emphasis
from spacy_vader.scoring.rules.modality import MAX_ANSWER_LENGTH
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.scoring.weights import MatchWeight, compute_weights

ExplanationT = TypeVar("ExplanationT", bound=ExplanationData)

_END_OF_ANSWER = re.compile(r"\s*[,;:.!?…(—–]|\s+-")


def build_explanation(cls: type[ExplanationT], span: Span, sentiment_attr: str) -> ExplanationT:
    """Explain the score that `span` has under `sentiment_attr`, as an instance of `cls`."""
    scored_text = get_scored_text(span.doc, sentiment_attr)
    if scored_text is None:
        raise InputError("The Doc has no scores; run it through vader_sentiment first.")
    excerpt = _Excerpt(span, scored_text)
    scoring, start, end = scored_text.scoring, span.start_char, span.end_char
    parts = scored_text.slice_sentences(start, end)
    indices = scored_text.get_sentence_indices(start, end)
    weights: defaultdict[tuple[int, int], list[MatchWeight]] = defaultdict(list)
    for weight in compute_weights(parts, scoring):
        weights[indices.start + weight.sentence_index, weight.match_index].append(weight)

    sentences = []
    for index, part in zip(indices, parts, strict=True):
        words = tuple(
            _explain_match(match, index, weights.get((index, match_index), []), excerpt)
            for match_index, match in enumerate(part.matches)
        )
        sentence_start = max(scored_text.sentence_offsets[index], start)
        sentence_end = min(scored_text.sentence_offsets[index + 1], end)
        padded = excerpt.get_text(sentence_start, sentence_end).rstrip()
        text, sentence_end = padded.lstrip(), sentence_start + len(padded)
        score = aggregate_sentences([part], scoring)
        sentences.append(ScoredSentence(text, sentence_end - len(text), sentence_end, score, words))

    words = tuple(word for sentence in sentences for word in sentence.words)
    total = sum(word.contribution for word in words)
    has_emphasis = total and scoring.aggregate == "sum"
    mentions = get_recorded_mentions(span.doc, sentiment_attr, start, end)
    return cls(
        text=excerpt.get_text(start, end),
        start_char=start,
        sentiment=aggregate_sentences(parts, scoring),
        sentences=tuple(sentences),
        words=words,
        aggregate=scoring.aggregate,
        emphasis=copysign(compute_emphasis(parts, scoring), total) + 0.0 if has_emphasis else 0.0,
        targets=tuple(
            ScoredTarget(excerpt.get_text(first, last), first, last, name, opinion)
            for name, first, last, opinion in mentions
        ),
    )


class _Excerpt:
    """The text of the sentences that a span touches. `doc.text` would join the whole Doc."""

    def __init__(self, span: Span, scored_text: ScoredText) -> None:
        self.scored_text = scored_text
        indices = scored_text.get_sentence_indices(span.start_char, span.end_char)
        doc, start, end, offsets = span.doc, span.start, span.end, scored_text.sentence_offsets
        while indices and start and doc[start].idx > offsets[indices.start]:
            start -= 1
        while indices and end < len(doc) and doc[end].idx < offsets[indices.stop]:
            end += 1
        context = doc[start:end]
        self._text, self._offset = context.text, context.start_char

    def get_text(self, start: int, end: int) -> str:
        """Return the text between two character offsets of the Doc."""
        return self._text[start - self._offset : end - self._offset]

    def get_word_text(self, sentence_index: int, position: int, length: int = 1) -> str:
        """Return the text of `length` words of a sentence, from the word at `position`."""
        return self.get_text(*self.scored_text.get_char_range(sentence_index, position, length))


def _explain_match(
    match: LexiconMatch, sentence_index: int, weights: list[MatchWeight], excerpt: _Excerpt
) -> ScoredWord:
    """Describe a lexicon match with its offsets, its rule steps and its aggregation weight."""
    start, end = excerpt.scored_text.get_char_range(sentence_index, match.position, match.length)
    return ScoredWord(
        excerpt.get_text(start, end),
        start,
        end,
        match.term,
        match.base_valence,
        tuple(_iter_steps(match, sentence_index, weights, excerpt)),
        match.valence,
        prod([weight.factor for weight in weights], start=1.0),
    )


def _iter_steps(
    match: LexiconMatch, sentence_index: int, weights: list[MatchWeight], excerpt: _Excerpt
) -> Iterator[Step]:
    """Yield a step for each rule applied to `match`, then one for each aggregation weight."""
    for application in match.rule_applications:
        cue = ""
        if application.cue_offset:
            cue = excerpt.get_word_text(sentence_index, *match.get_cue_range(application))
        yield Step(Rule(application.rule), cue, application.valence_after)
    value = match.valence
    for weight in weights:
        value *= weight.factor
        cue = ""
        if weight.cue_starts_next_sentence:
            cue = _find_opening_cue(weight.rule, sentence_index + 1, excerpt)
        yield Step(Rule(weight.rule), cue, value)


def _find_opening_cue(rule: str, sentence_index: int, excerpt: _Excerpt) -> str:
    """Return the cue of `rule` that opens a sentence, such as "And yet" or "Of course not"."""
    sentence = excerpt.scored_text.sentences[sentence_index]
    if rule == Rule.ANSWER:
        length = min(sentence.word_count, MAX_ANSWER_LENGTH)
        return _END_OF_ANSWER.split(excerpt.get_word_text(sentence_index, 0, length))[0]
    for match in sentence.matches[:2]:  # The first match may be the cue itself.
        for application in match.rule_applications:
            if application.rule == Rule.CONTRAST:
                return excerpt.get_word_text(sentence_index, *match.get_cue_range(application))
    return excerpt.get_word_text(sentence_index, 0)
