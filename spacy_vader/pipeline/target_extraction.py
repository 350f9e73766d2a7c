"""Collect a Doc's targets, and the words that attribution needs."""

from collections.abc import Container
from itertools import accumulate, pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.aspects.matching import AspectMatch
from spacy_vader.aspects.mentions import get_sentence_words
from spacy_vader.pipeline.doc_tokenization import tokenize_doc
from spacy_vader.pipeline.opinions import Target
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.tokenization import Word


class TargetSpan(NamedTuple):
    """A target's span, and the characters to attribute to, which may be only part of a token."""

    span: Span
    char_range: tuple[int, int]


def align_sentence_words(
    doc: Doc, scored_text: ScoredText, analyzer: Analyzer
) -> tuple[ScoredText, list[list[Word]]]:
    """Return the scores of `doc`, and for each scored sentence its words.

    The score record omits the words, because storing them would slow every pipeline. They are
    tokenized again from the tokenizer's memo. If the Doc has since been retokenized into other
    words, it is rescored.
    """
    sentences, _ = tokenize_doc(doc, analyzer.tokenizer)
    sentence_words = get_sentence_words(sentences)
    word_counts = [sentence.word_count for sentence in scored_text.sentences]
    if list(map(len, sentence_words)) == word_counts:
        return scored_text, sentence_words
    words = [word for sentence in sentence_words for word in sentence]
    if len(words) == sum(word_counts):  # Only the sentence boundaries have changed.
        bounds = pairwise([0, *accumulate(word_counts)])
        return scored_text, [words[start:end] for start, end in bounds]
    rescored_sentences = analyzer.engine.score_sentences(sentences)
    return ScoredText(rescored_sentences, scored_text.scoring), sentence_words


def collect_targets(
    doc: Doc,
    existing_spans: list[Span],
    aspect_matches: list[AspectMatch],
    entities: list[Span],
    aspect_names: Container[str],
) -> dict[Target, TargetSpan]:
    """Combine `existing_spans`, `aspect_matches`, and the `entities` that duplicate neither."""
    targets = {}
    for span in existing_spans:
        char_range = span.start_char, span.end_char
        name = span.label_ if span.label_ in aspect_names else span.text
        targets[Target(*char_range, span.label_, name)] = TargetSpan(span, char_range)
    for name, start, end in aspect_matches:
        if (mention := doc.char_span(start, end, name, alignment_mode="expand")) is not None:
            target = Target(mention.start_char, mention.end_char, name, name)
            targets[target] = TargetSpan(mention, (start, end))
    target_ranges = {(target.start, target.end) for target in targets} if entities else set()
    for span in entities:
        if (char_range := (span.start_char, span.end_char)) not in target_ranges:
            targets[Target(*char_range, span.label_, span.text)] = TargetSpan(span, char_range)
    return targets
