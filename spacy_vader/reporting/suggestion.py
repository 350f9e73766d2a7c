"""Suggest the aspects of a report for which none are given."""

import re
from collections.abc import Iterable
from itertools import islice
from random import Random

from spacy_vader.analyzer.aspects import suggest_aspect_terms
from spacy_vader.analyzer.core import Analyzer
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.reporting.excerpts import extract_context
from spacy_vader.reporting.masking import Masker, has_overlap
from spacy_vader.reporting.rows import RowBatch
from spacy_vader.tokenization.markup import strip_markup

MAX_SUGGESTION_COUNT = 10
CANDIDATE_COUNT = 40
SAMPLE_SIZE = 2000
MAX_SAMPLE_TEXT_LENGTH = 1000
CHECKED_OCCURRENCE_COUNT = 25
OCCURRENCE_RADIUS = 50


def suggest_public_aspects(scorer: BatchScorer, batches: Iterable[RowBatch]) -> list[str]:
    """Return the terms most often next to an opinion, except names and other private words."""
    sample = _sample_texts(text for batch in batches for text, _, _ in batch.rows)
    analyzer = scorer.analyzer or Analyzer(scorer.lexicon)
    candidates = suggest_aspect_terms(analyzer, sample, CANDIDATE_COUNT)
    # This order depends neither on the order of the rows nor on how a text starts.
    visible_texts = sorted(map(strip_markup, sample), key=lambda text: text[::-1])
    masker = Masker(scorer.lexicon, {})
    terms = (term for term in candidates if _is_public_term(term, visible_texts, masker))
    return list(islice(terms, MAX_SUGGESTION_COUNT))


def _sample_texts(texts: Iterable[str]) -> list[str]:
    """Draw a seeded reservoir sample of the texts' beginnings."""
    sample, random = list[str](), Random(0)
    for seen_count, text in enumerate(texts, 1):
        if seen_count <= SAMPLE_SIZE:
            sample.append(text[:MAX_SAMPLE_TEXT_LENGTH])
        elif (index := int(random.random() * seen_count)) < SAMPLE_SIZE:
            sample[index] = text[:MAX_SAMPLE_TEXT_LENGTH]
    return sample


def _is_public_term(term: str, texts: list[str], masker: Masker) -> bool:
    """Return whether a quote would show most occurrences of `term` in `texts` unmasked."""
    pattern = re.compile(rf"(?<![a-z]){re.escape(term)}(?![a-z])", re.IGNORECASE)
    contexts = (
        extract_context(text, [match.span()], OCCURRENCE_RADIUS)
        for text in texts
        if term in text.lower()
        for match in pattern.finditer(text)
    )
    is_masked = [
        has_overlap(context.marks[0], masker.find_private_ranges(context.text, []))
        for context in islice(contexts, CHECKED_OCCURRENCE_COUNT)
    ]
    return 2 * sum(is_masked) < len(is_masked)
