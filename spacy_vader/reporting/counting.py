"""Score a batch of rows and count its labels, phrases and aspects. Worker processes run this."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from spacy_vader.aspects.mentions import AspectResult
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.io.texts import get_cell_text, replace_surrogates
from spacy_vader.reporting.data import CharRange, Quote
from spacy_vader.reporting.date_parsing import DateOrder
from spacy_vader.reporting.dates import UNREADABLE, encode_date_cell, is_ambiguous_date
from spacy_vader.reporting.phrases import PhraseFinder, PhraseOccurrence
from spacy_vader.reporting.quotes import QuoteSource
from spacy_vader.reporting.rows import RowBatch, parse_group
from spacy_vader.result import Label

# The categories of what is counted. Each has keys, and each key has variants:
#   TEXT: the key is "", and a variant is a spelling of the text's group.
#   COMPLAINT, COMPLIMENT: the key is a phrase's, and a variant is a surface form.
#   ASPECT: the key is an aspect's name, and the variant is "".
#   COMPLAINT_TARGET, COMPLIMENT_TARGET: the key is a phrase's, and a variant is an aspect's name.
TEXT, COMPLAINT, COMPLIMENT, ASPECT, COMPLAINT_TARGET, COMPLIMENT_TARGET = range(6)
SIGN_BY_LABEL: dict[str, int] = {Label.POSITIVE: 1, Label.NEUTRAL: 0, Label.NEGATIVE: -1}


@dataclass
class BatchCounts:
    """What one batch adds to a report."""

    row_count: int
    bytes_read: int
    duplicate_count: int
    empty_count: int = 0
    unreadable_date: str = ""  # the first such cell
    ambiguous_date: str = ""
    # The number of texts by category, key, group key, variant, date code and sign.
    counts: Counter[tuple[int, str, str, str, int, int]] = field(default_factory=Counter)
    # The best rank and its context by category, key and slot.
    contexts: dict[tuple[int, str, int], tuple[int, Quote]] = field(default_factory=dict)


class _Item(NamedTuple):
    """A phrase, an aspect or a pair of them in one text."""

    category: int
    key: str
    variant: str
    sign: int
    marks: list[CharRange]  # empty if the text is not to be quoted for it


@dataclass(frozen=True)
class BatchCounter:
    """A picklable function from a batch of rows to its counts."""

    scorer: BatchScorer
    date_order: DateOrder | None

    @cached_property
    def _phrase_finder(self) -> PhraseFinder:
        return PhraseFinder(self.scorer.lexicon)

    def __call__(self, batch: RowBatch) -> BatchCounts:
        """Score and count the rows of `batch`."""
        row_count = len(batch.rows) + batch.duplicate_count
        totals = BatchCounts(row_count, batch.bytes_read, batch.duplicate_count)
        texts = [replace_surrogates(text) for text, _, _ in batch.rows]
        for text, result, (_, group_cell, date_cell) in zip(
            texts, self.scorer.score_aspects(texts), batch.rows, strict=True
        ):
            date_code = encode_date_cell(date_cell, self.date_order)
            if date_code == UNREADABLE:
                totals.unreadable_date = totals.unreadable_date or get_cell_text(date_cell)
            elif not totals.ambiguous_date and is_ambiguous_date(date_code):
                totals.ambiguous_date = get_cell_text(date_cell)
            totals.empty_count += not text.strip()
            group_key, group_spelling = parse_group(group_cell)
            text_sign = SIGN_BY_LABEL[result.sentiment["label"]]
            totals.counts[TEXT, "", group_key, group_spelling, date_code, text_sign] += 1
            source = None
            for category, key, variant, sign, marks in self._iter_items(text, result):
                totals.counts[category, key, group_key, variant, date_code, sign] += 1
                if marks:
                    source = source or QuoteSource(text)
                    has_one_topic = category != ASPECT or len(result.opinions) == 1
                    rank = source.compute_rank(is_unambiguous=sign == text_sign and has_one_topic)
                    best = totals.contexts.get((category, key, source.slot))
                    if best is None or rank < best[0]:
                        context = source.extract_context(marks)
                        totals.contexts[category, key, source.slot] = rank, context
        return totals

    def _iter_items(self, text: str, result: AspectResult) -> Iterator[_Item]:
        """Yield each phrase and aspect of a text once, however often the text repeats it."""
        compound = result.sentiment["compound"]
        phrases = list(self._phrase_finder.iter_phrases(text, result.scored_text, compound))
        if result.mentions:
            compounds = {
                (mention.start, mention.end): mention.opinion["compound"]
                for mention in result.mentions
            }
            phrases = [phrase for phrase in phrases if not _is_aspect_term(phrase, compounds)]
        first_occurrences = {(phrase.sign, phrase.key): phrase for phrase in reversed(phrases)}
        for sign, key, surface_form, marks in first_occurrences.values():
            yield _Item(COMPLIMENT if sign > 0 else COMPLAINT, key, surface_form, sign, marks)
        if result.opinions:
            yield from _iter_aspect_items(result, phrases)


def _iter_aspect_items(result: AspectResult, phrases: list[PhraseOccurrence]) -> Iterator[_Item]:
    """Yield each mentioned aspect, and its pair with each phrase that is attributed to it."""
    # An opinion's word belongs to the phrase that has a mark with the same end offset.
    phrase_by_end = {end: phrase for phrase in phrases for _, end in phrase.marks}
    mention_ends = {(mention.name, mention.end) for mention in result.mentions}
    for name, opinion in result.opinions.items():
        sign = SIGN_BY_LABEL[opinion["label"]]
        attributed = [
            phrase_by_end[word.end] for word in opinion.words if word.end in phrase_by_end
        ]
        marks = next((phrase.marks for phrase in attributed if phrase.sign == sign == -1), [])
        yield _Item(ASPECT, name, "", sign, marks)
        # "Doesn't work" is not a complaint about the aspect "work".
        signed_keys = {
            (phrase.sign, phrase.key)
            for phrase in attributed
            if all((name, end) not in mention_ends for _, end in phrase.marks)
        }
        for phrase_sign, key in signed_keys:
            category = COMPLIMENT_TARGET if phrase_sign > 0 else COMPLAINT_TARGET
            yield _Item(category, key, name, phrase_sign, [])


def _is_aspect_term(phrase: PhraseOccurrence, compounds: dict[CharRange, float]) -> bool:
    """Return whether a phrase only names an aspect, as "support" does, or "a quick refund".

    `compounds` holds the opinion's compound for the range of each aspect mention.
    """
    compound = compounds.get(phrase.marks[0]) if len(phrase.marks) == 1 else None
    return compound is not None and (phrase.sign > 0 or compound > 0)
