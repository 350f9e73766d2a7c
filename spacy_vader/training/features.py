"""Express the engine's valence sum for each text as a function of the terms' valences."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csc_array, csr_array

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import Lexicon, normalize_text
from spacy_vader.lexicon.term_filters import MIN_PII_SHARE, mark_pii_words
from spacy_vader.scoring import RuleFactors
from spacy_vader.training.arrays import BoolArray, Float64Array, IndexArray

EMPTY_NORM_ID = 0  # the id of "": a URL or mention, a word in an idiom, or the end of a sentence
MIN_DOCUMENT_FREQUENCY = 2  # of a new term
# Short, free of control characters, and not a spreadsheet formula.
_SAFE_NORM = re.compile("(?![=+@-])[^\\s\0-\x1f\x7f-\x9f\ud800-\udfff]{1,40}")


@dataclass(frozen=True)
class Features:
    """Sparse matrices with a row for each text and a column for each term."""

    terms: list[str]
    initial_valences: Float64Array
    is_new: BoolArray  # whether the initial lexicon lacks the term
    is_frozen: BoolArray  # whether training must not change the term's valence
    # The rules' multiplier of the term's valence, summed over its occurrences.
    factors: csr_array
    # The same for the absolute valence, which a few rules use: "too" makes any word negative.
    unsigned_factors: csr_array
    term_counts: csr_array
    emphasis: Float64Array  # what "!" and "?" add to each text
    # Whether the factors may depend on the signs of `initial_valences`.
    is_sign_dependent: bool

    def select_rows(self, mask: BoolArray) -> Self:
        """Return the features of the texts where `mask` is true."""
        return replace(
            self,
            factors=self.factors[mask],
            unsigned_factors=self.unsigned_factors[mask],
            term_counts=self.term_counts[mask],
            emphasis=self.emphasis[mask],
        )

    def with_damping(self, damping: float) -> Self:
        """Return the features with each cell divided by its term count to the power `damping`."""
        weights = self.term_counts.power(-damping)
        return replace(
            self, factors=self.factors * weights, unsigned_factors=self.unsigned_factors * weights
        )

    def compute_sums(self, valences: Float64Array) -> Float64Array:
        """Return each text's valence sum, given a valence for each term."""
        sums: Float64Array = self.factors @ valences
        if self.unsigned_factors.nnz:
            sums += self.unsigned_factors @ np.abs(valences)
        return sums

    def compute_gradient(self, valences: Float64Array, sum_gradient: Float64Array) -> Float64Array:
        """Backpropagate a gradient with respect to `compute_sums(valences)` to `valences`."""
        factors, unsigned_factors = self._transposed_factors
        gradient: Float64Array = factors @ sum_gradient
        if unsigned_factors.nnz:
            gradient += np.sign(valences) * (unsigned_factors @ sum_gradient)
        return gradient

    @cached_property
    def _transposed_factors(self) -> tuple[csc_array, csc_array]:
        # `vector @ matrix` would transpose again in each of the optimizer's thousands of steps.
        return self.factors.T, self.unsigned_factors.T

    def compute_totals(self, valences: Float64Array) -> Float64Array:
        """Return each text's valence sum plus its emphasis: the input of `compute_compound`."""
        sums = self.compute_sums(valences)
        return sums + np.sign(sums) * self.emphasis


class _Occurrences(NamedTuple):
    """Parallel arrays: the word position at which each occurrence starts, and its term's column."""

    positions: IndexArray
    columns: IndexArray


def extract_features(
    texts: Iterable[str],
    lexicon: Lexicon,
    frozen_terms: Collection[str],
    is_accepted_term: Callable[[str], bool],
) -> Features:
    """Build undamped features for the entries of `lexicon`, and for new unigrams and bigrams.

    A new term must be frequent, pass `is_accepted_term` and contain none of `frozen_terms`.
    """
    rule_factors = Analyzer(lexicon).compute_factors(texts, probe=True)
    entries = lexicon.additions | lexicon.valences
    ids: dict[str, int] = defaultdict(count(EMPTY_NORM_ID + 1).__next__, {"": EMPTY_NORM_ID})
    word_ids = np.fromiter(map(ids.__getitem__, rule_factors.norms), np.int64)
    match_ids = np.fromiter(map(ids.__getitem__, rule_factors.terms), np.int64)
    vocabulary = list(ids)

    is_candidate = np.array([term not in frozen_terms and _is_storable(term) for term in ids])
    lowercase_entries = {term.lower() for term in entries}
    is_new_unigram = is_candidate & np.array([term not in lowercase_entries for term in ids])
    unigram_positions = np.flatnonzero(is_new_unigram[word_ids])
    bigrams, bigram_terms = _find_bigrams(
        word_ids, vocabulary, is_candidate, rule_factors.unspaced_stop_positions
    )
    vocabulary += bigram_terms
    candidate_positions = np.r_[unigram_positions, bigrams.positions]
    positions = np.r_[np.asarray(rule_factors.match_positions), candidate_positions]
    columns = np.r_[match_ids, word_ids[unigram_positions], bigrams.columns]

    # A cell is one term in one text.
    text_lengths = np.diff(rule_factors.text_end_positions, prepend=0)
    row_count, column_count = len(text_lengths), len(vocabulary)
    rows = np.repeat(np.arange(row_count), text_lengths)[positions]
    cells, cell_indices, term_counts = np.unique(
        rows * column_count + columns, return_inverse=True, return_counts=True
    )
    cell_rows, cell_columns = np.divmod(cells, column_count)
    is_frequent = np.bincount(cell_columns, minlength=column_count) >= MIN_DOCUMENT_FREQUENCY
    is_pii = _mark_pii_columns(rule_factors, word_ids, bigrams, column_count)
    is_eligible = (is_frequent & ~is_pii).tolist()
    matched_columns = set(match_ids.tolist())
    kept_columns = [
        column
        for column, term in enumerate(vocabulary)
        if column in matched_columns
        or (
            is_eligible[column]
            and term not in entries
            and term not in frozen_terms
            and is_accepted_term(term)
        )
    ]

    def build_matrix(cell_values: Float64Array) -> csr_array:
        is_nonzero = cell_values != 0
        indices = cell_rows[is_nonzero].astype(np.int32), cell_columns[is_nonzero].astype(np.int32)
        matrix = csr_array((cell_values[is_nonzero], indices), shape=(row_count, column_count))
        return matrix[:, kept_columns]

    positive_factors, negative_factors = (
        np.bincount(cell_indices, factors, len(cells))
        for factors in _compute_factors_by_sign(rule_factors, candidate_positions)
    )
    terms = [vocabulary[column] for column in kept_columns]
    initial_valences = np.array([entries.get(term, 0.0) for term in terms])
    is_new = np.array([term not in entries for term in terms], dtype=bool)
    is_override = np.array([term.lower() in frozen_terms for term in terms], dtype=bool)
    # The rules treat an entry of 0 differently from an entry of any other valence.
    is_zero_entry = ~is_new & (initial_valences == 0)
    return Features(
        terms=terms,
        initial_valences=initial_valences,
        is_new=is_new,
        is_frozen=is_override | is_zero_entry | is_pii[kept_columns],
        factors=build_matrix((positive_factors + negative_factors) / 2),
        unsigned_factors=build_matrix((positive_factors - negative_factors) / 2),
        term_counts=build_matrix(term_counts.astype(float)),
        emphasis=np.asarray(rule_factors.emphasis),
        is_sign_dependent=rule_factors.is_sign_dependent,
    )


def _find_bigrams(
    word_ids: IndexArray, vocabulary: list[str], is_candidate: BoolArray, stop_positions: list[int]
) -> tuple[_Occurrences, list[str]]:
    """Return the occurrences and the text of each repeated bigram of candidate words.

    The bigrams' columns follow those of `vocabulary`. None starts at one of `stop_positions`.
    """
    starts_bigram = is_candidate[word_ids[:-1]] & is_candidate[word_ids[1:]]
    starts_bigram[stop_positions] = False
    positions = np.flatnonzero(starts_bigram)
    codes, code_indices, counts = np.unique(
        word_ids[positions] * len(vocabulary) + word_ids[positions + 1],
        return_inverse=True,
        return_counts=True,
    )
    # Most bigrams occur once, and dropping them here avoids building their strings.
    is_repeated = counts >= MIN_DOCUMENT_FREQUENCY
    columns = (len(vocabulary) - 1 + np.cumsum(is_repeated))[code_indices]
    is_kept = is_repeated[code_indices]
    id_pairs = np.column_stack(np.divmod(codes[is_repeated], len(vocabulary))).tolist()
    terms = [f"{vocabulary[first_id]} {vocabulary[second_id]}" for first_id, second_id in id_pairs]
    return _Occurrences(positions[is_kept], columns[is_kept]), terms


def _mark_pii_columns(
    rule_factors: RuleFactors, word_ids: IndexArray, bigrams: _Occurrences, column_count: int
) -> BoolArray:
    """Flag the words and bigrams that occur mostly as PII, such as the groups of a phone number."""
    text_ranges = pairwise([0, *rule_factors.text_end_positions])
    texts = (rule_factors.norms[start:end] for start, end in text_ranges)
    word_flags = np.fromiter(chain.from_iterable(map(mark_pii_words, texts)), bool)
    flags = np.r_[word_flags, word_flags[bigrams.positions] | word_flags[bigrams.positions + 1]]
    columns = np.r_[word_ids, bigrams.columns]
    frequencies = np.maximum(np.bincount(columns, minlength=column_count), 1)
    return np.asarray(np.bincount(columns, flags, column_count) >= MIN_PII_SHARE * frequencies)


def _compute_factors_by_sign(
    rule_factors: RuleFactors, candidate_positions: IndexArray
) -> Float64Array:
    """Return the rules' multipliers for a positive (row 0) and a negative (row 1) valence.

    The columns are the lexicon's matches, followed by `candidate_positions`.
    """
    probed = np.array([rule_factors.positive_factors, rule_factors.negative_factors])
    probed_at_matches = probed[:, np.asarray(rule_factors.match_positions)]
    # A few rules, such as that for a lone negator, apply to matches but not to probes. Scale the
    # probed factors so that the one for the entry's own sign equals the observed factor.
    is_negative = np.asarray(rule_factors.base_valences) < 0
    same_sign = np.where(is_negative, probed_at_matches[1], probed_at_matches[0])
    ratios = np.divide(
        probed_at_matches, same_sign, out=np.ones_like(probed_at_matches), where=same_sign != 0
    )
    return np.asarray(
        np.c_[ratios * np.asarray(rule_factors.match_factors), probed[:, candidate_positions]]
    )


def _is_storable(norm: str) -> bool:
    """Return whether `norm` is safe in a lexicon file, and is unchanged when read back."""
    return bool(_SAFE_NORM.fullmatch(norm)) and normalize_text(norm).lower() == norm
