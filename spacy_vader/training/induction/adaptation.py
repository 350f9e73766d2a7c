"""Adapt a lexicon to an unlabelled corpus by self-training; docs/inducing.md lists the steps."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.lexicon import MAX_VALENCE, Lexicon
from spacy_vader.lexicon.directory import ANCHORS_FILE
from spacy_vader.lexicon.term_filters import is_excluded_term, mark_pii_words
from spacy_vader.lss.model import INDUCED_VALENCE_DECIMALS
from spacy_vader.lss.seeds import load_lexicon_seeds
from spacy_vader.lss.terms import is_term, split_sentence_words
from spacy_vader.result import Label
from spacy_vader.training.arrays import Float64Array, IndexArray
from spacy_vader.training.induction.deduplication import drop_near_duplicates

MIN_UNIQUE_TEXT_COUNT = 20
PSEUDO_COUNT = 20  # Each term is smoothed with this many imaginary texts at the corpus mean.
# The corpus's weight relative to the lexicon is this * evidence * sqrt(terms per text).
CORPUS_WEIGHT_FACTOR = 0.8
# Negative texts contain positive words far more often than the reverse.
NEGATIVE_VALENCE_FACTOR = 1.25
MAX_BIAS_CORRECTION = 0.5
THRESHOLD_SAMPLE_SIZE = 2000


class Adaptation(NamedTuple):
    """An adapted lexicon, with statistics of the corpus."""

    lexicon: Lexicon
    frequent_terms: list[str]  # the terms whose valences the corpus can change
    text_count: int  # without empty texts and near-duplicates
    evidence: float  # see `_estimate_evidence`
    corpus_share: float  # the corpus's share of the blend, from 0 to 1


def adapt_lexicon(
    texts: Sequence[str], base: Lexicon, *, min_count: int, keep_group_words: bool
) -> Adaptation:
    """Pseudo-label `texts` with `base`, and blend its valences with those that the labels imply."""
    entries = {term: base.additions.get(term, 0.0) + value for term, value in base.valences.items()}
    additions = {term: value for term, value in base.additions.items() if term not in entries}
    entries |= additions
    texts, vocabulary = _scan_corpus(texts, base, min_count)
    new_terms = [
        term
        for term in vocabulary
        if term not in entries
        and not is_excluded_term(term, base, keep_group_words=keep_group_words)
    ]
    terms = [*(term for term, valence in entries.items() if valence), *new_terms]
    scoring = base.scoring._replace(
        aggregate="sum", min_n=0, damping=1.0, boosts="scale", weak_below=0.0
    )
    expanded = replace(base, additions=additions | dict.fromkeys(new_terms, 1.0), scoring=scoring)
    factors = _build_factor_matrix(texts, expanded, terms)

    base_valences = np.array([entries.get(term, 0.0) for term in terms])
    anchors = load_lexicon_seeds(base, ANCHORS_FILE)
    anchor_valences = np.array([anchors.get(term, 0.0) for term in terms])
    document_frequency = np.bincount(factors.indices, minlength=len(terms))
    if not document_frequency[base_valences != 0].any():
        raise InputError(
            f'No text has a word of the lexicon for "{base.lang}", so there is nothing to adapt; '
            "check lang, or give seeds."
        )
    # An entry such as VADER's "86" also matches a group of a phone number.
    is_number = np.array([term.isdigit() for term in terms])
    is_frequent = (document_frequency >= min_count) & ~is_number
    length_norms = np.sqrt(np.maximum(np.diff(factors.indptr), 1))

    def compute_text_scores(valences: Float64Array) -> Float64Array:
        weights = np.where(valences < 0, NEGATIVE_VALENCE_FACTOR * valences, valences)
        return _normalize_variance(factors @ weights / length_norms)

    pseudo_labels = _normalize_variance(
        compute_text_scores(base_valences) + compute_text_scores(anchor_valences)
    )
    is_new = is_frequent & (base_valences == 0) & (anchor_valences == 0)
    term_weights = is_new / (document_frequency - 1 + PSEUDO_COUNT)
    evidence = _estimate_evidence(factors, pseudo_labels, term_weights, length_norms)
    corpus_valences = _estimate_valences(factors, pseudo_labels, document_frequency) * is_frequent
    corpus_weight = CORPUS_WEIGHT_FACTOR * evidence * math.sqrt(factors.nnz / len(texts))
    frequent_terms = list(compress(terms, is_frequent))
    if not (corpus_weight and corpus_valences.any()):
        return Adaptation(base, frequent_terms, len(texts), evidence=0.0, corpus_share=0.0)

    # Both the corpus's valences and the blend are scaled to the base lexicon's score variance.
    base_std, corpus_std = (factors @ base_valences).std(), (factors @ corpus_valences).std()
    blend = base_valences + corpus_weight * corpus_valences * base_std / corpus_std
    blend *= base_std / (factors @ blend).std()
    blend = _correct_bias(blend, factors, pseudo_labels, length_norms)
    blend = np.clip(blend, -MAX_VALENCE, MAX_VALENCE).round(INDUCED_VALENCE_DECIMALS)
    adapted = dict(zip(terms, blend.tolist(), strict=True))
    lexicon = replace(
        expanded,
        valences={term: adapted.get(term, 0.0) for term in base.valences},
        additions={term: adapted[term] for term in expanded.additions if adapted.get(term)},
    )
    lexicon = _calibrate_threshold(lexicon, base, texts)
    corpus_share = corpus_weight / (1 + corpus_weight)
    return Adaptation(lexicon, frequent_terms, len(texts), evidence, corpus_share)


def _scan_corpus(
    texts: Sequence[str], lexicon: Lexicon, min_count: int
) -> tuple[list[str], list[str]]:
    """Return the unique nonempty texts, and the terms that at least `min_count` of them contain."""
    analyzer = Analyzer(lexicon)
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    encoded_texts = (
        [ids[term] for term in _extract_public_terms(text, analyzer)] for text in texts
    )
    unique_texts = []
    document_frequency: Counter[int] = Counter()
    for text_index, term_ids in drop_near_duplicates(encoded_texts):
        unique_texts.append(texts[text_index])
        document_frequency.update(term_ids)
    if len(unique_texts) < MIN_UNIQUE_TEXT_COUNT:
        raise InputError(
            f"The corpus is too small: it has {len(unique_texts)} unique texts with words; "
            f"expected at least {MIN_UNIQUE_TEXT_COUNT}. Several thousand are recommended."
        )
    return unique_texts, [term for term in ids if document_frequency[ids[term]] >= min_count]


def _extract_public_terms(text: str, analyzer: Analyzer) -> list[str]:
    """Return the terms of `text`, without those that may be personally identifiable."""
    words = list(chain.from_iterable(split_sentence_words(text, analyzer)))
    flagged_words = zip(words, mark_pii_words(words), strict=True)
    return [word for word, is_pii in flagged_words if is_term(word) and not is_pii]


def _build_factor_matrix(texts: Sequence[str], lexicon: Lexicon, terms: Sequence[str]) -> csr_array:
    """Return a text-by-term matrix of the rules' valence multipliers, such as that of negation."""
    factors = Analyzer(lexicon).compute_factors(texts, probe=False)
    column_by_term = {term: column for column, term in enumerate(terms)}
    columns = np.array([column_by_term.get(term, -1) for term in factors.terms], dtype=np.int32)
    rows = np.searchsorted(factors.text_end_positions, factors.match_positions, "right")
    is_kept = (columns >= 0) & (np.asarray(factors.base_valences) != 0)
    indices = rows[is_kept].astype(np.int32), columns[is_kept]
    values = np.asarray(factors.match_factors)[is_kept]
    return csr_array((values, indices), shape=(len(texts), len(terms)))


def _normalize_variance(scores: Float64Array) -> Float64Array:
    """Scale `scores` to unit variance without centering them; constant scores become 0."""
    std = scores.std()
    return np.asarray(scores / std if std > 1e-9 else np.zeros_like(scores))


def _estimate_valences(
    factors: csr_array, pseudo_labels: Float64Array, document_frequency: IndexArray
) -> Float64Array:
    """Return each term's smoothed mean centered pseudo-label, shrunk by one standard error."""
    centered_sums = factors.T @ (pseudo_labels - pseudo_labels.mean())
    signs = np.sign(centered_sums)
    # In a mostly positive corpus, a term of neutral texts is below the mean but not negative.
    uncentered_sums = signs * (factors.T @ pseudo_labels)
    magnitudes = np.minimum(np.abs(centered_sums) - np.sqrt(document_frequency), uncentered_sums)
    return np.asarray(signs * np.maximum(magnitudes, 0) / (document_frequency + PSEUDO_COUNT))


def _estimate_evidence(
    factors: csr_array,
    pseudo_labels: Float64Array,
    term_weights: Float64Array,
    length_norms: Float64Array,
) -> float:
    """Return how well the terms with nonzero `term_weights` predict `pseudo_labels`, from 0 to 1.

    It is the correlation of their leave-one-out scores with the labels, minus two standard errors.
    """
    centered_labels = pseudo_labels - pseudo_labels.mean()
    in_sample_scores = factors @ (factors.T @ centered_labels * term_weights)
    in_sample_bias = factors.power(2) @ term_weights * centered_labels
    scores = (in_sample_scores - in_sample_bias) / length_norms
    correlation = float(np.mean(_normalize_variance(scores - scores.mean()) * centered_labels))
    return max(correlation - 2 / math.sqrt(len(pseudo_labels)), 0.0)


def _correct_bias(
    valences: Float64Array,
    factors: csr_array,
    pseudo_labels: Float64Array,
    length_norms: Float64Array,
) -> Float64Array:
    """Rescale positive against negative `valences`, so that a score of 0 predicts a label of 0."""
    scores = factors @ valences / length_norms
    slope = np.mean((scores - scores.mean()) * pseudo_labels) / scores.var()
    mean_shift_per_unit = np.mean(factors @ np.abs(valences) / length_norms)
    if slope <= 0 or mean_shift_per_unit <= 0:
        return valences
    correction = (pseudo_labels.mean() / slope - scores.mean()) / mean_shift_per_unit
    correction = np.clip(correction, -MAX_BIAS_CORRECTION, MAX_BIAS_CORRECTION)
    return np.asarray(valences + correction * np.abs(valences))


def _calibrate_threshold(lexicon: Lexicon, base: Lexicon, texts: Sequence[str]) -> Lexicon:
    """Return `lexicon` with a threshold that labels as many of `texts` neutral as `base` does."""
    indices = np.random.default_rng(0).permutation(len(texts))[:THRESHOLD_SAMPLE_SIZE]
    sample = [texts[index] for index in indices]
    is_neutral = [sentiment.label == Label.NEUTRAL for sentiment in map(Analyzer(base), sample)]
    magnitudes = [abs(sentiment.compound) for sentiment in map(Analyzer(lexicon), sample)]
    threshold = round(float(np.quantile(magnitudes, np.mean(is_neutral))), INDUCED_VALENCE_DECIMALS)
    return lexicon.with_scoring(lexicon.scoring.with_settings({"threshold": threshold}))
