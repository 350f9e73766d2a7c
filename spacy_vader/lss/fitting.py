"""Fit an LSS model: count terms, compute word vectors, and compare each with the seeds."""

import warnings
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError, require_extra
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.bundled import get_basic_rules_name, load_empty_lexicon
from spacy_vader.lexicon.directory import SEEDS_FILE
from spacy_vader.lexicon.settings import Settings
from spacy_vader.lexicon.term_filters import MIN_PII_SHARE, compile_globs, mark_pii_words
from spacy_vader.lss.model import LengthStatistics, Model
from spacy_vader.lss.seeds import Seeds, compute_seed_weights, load_lexicon_seeds, read_seeds
from spacy_vader.lss.terms import (
    Document,
    get_rules_analyzer,
    is_term,
    iter_documents,
    split_sentence_words,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DEFAULT_DIMENSION_COUNT = 300
# With k=None, a corpus gets one dimension for this many terms or documents, whichever are fewer.
TERMS_PER_DIMENSION = 40
MIN_DIMENSION_COUNT = 3
# The direction of a vector with a smaller norm is rounding error.
MIN_VECTOR_NORM = 1e-6
WEIGHTING_FUNCTIONS: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {
    "count": lambda counts: counts,
    "logcount": lambda counts: 1 + np.log10(counts),
    "boolean": np.ones_like,
}


def fit(
    documents: Iterable[Document],
    seeds: Seeds | None = None,
    lang: str = "en",
    k: int | None = DEFAULT_DIMENSION_COUNT,
    min_count: int = 5,
    *,
    weight: str = "count",
    slice: int | None = None,
    stop_words: Collection[str] = (),
    by_sentence: bool = False,
    lexicon: Lexicon | str | PathLike[str] | None = None,
) -> Model:
    """Fit a Latent Semantic Scaling model to unlabelled documents.

    Terms that may be personally identifiable, such as order numbers, are left out unless they are
    seeds. In a list of tokens, that applies only to numbers and addresses.

    Args:
        documents: Strings, Docs, Spans or lists of tokens. They are iterated once.
        seeds: Glob patterns that define the poles of the scale: a dict with their values, a list
            or a file. By default they are the positive and negative seeds of `lang`.
        lang: The language code of the documents.
        k: The number of dimensions of the word vectors. None chooses it by the corpus size.
        min_count: The minimum number of occurrences of a term.
        weight: The weighting of the counts before the SVD: "count", "logcount" or "boolean".
        slice: The number of leading dimensions to use; by default all `k`.
        stop_words: Terms to leave out, unless they are seeds.
        by_sentence: Whether the matrix has a row for each sentence instead of each document.
        lexicon: The lexicon whose rule words the scale uses; by default "vader" in English, and
            otherwise that of `lang`.

    Returns:
        The fitted model.
    """
    require_extra("scipy", extra="train", purpose="Latent Semantic Scaling")
    from spacy_vader.lss.counts import count_terms
    from spacy_vader.lss.svd import compute_term_vectors

    settings = Settings(lang, {"lexicon": lexicon})
    _check_hyperparameters(k, min_count, slice, weight)
    base = (
        load_empty_lexicon(lang, get_basic_rules_name(lang)) if lexicon is None else settings.base
    )
    rules = base.rules or base.grammar.to_dict()
    seed_values = load_lexicon_seeds(base) if seeds is None else read_seeds(seeds)
    if not seed_values:
        raise InputError(
            f'There are no seeds for lang="{lang}"; give seeds, or add {SEEDS_FILE} to the '
            "lexicon's directory."
        )
    seed_pattern, stop_word_set = compile_globs(*seed_values), frozenset(stop_words)
    reader = _CorpusReader(get_rules_analyzer(lang, rules), by_sentence)

    def is_accepted_term(term: str, frequency: int) -> bool:
        is_pii = reader.pii_counts[term] >= MIN_PII_SHARE * frequency
        return not (is_pii or term in stop_word_set) or bool(seed_pattern.fullmatch(term))

    counts, terms = count_terms(reader.iter_rows(documents), min_count, is_accepted_term)
    dimension_count = _choose_dimension_count(counts, k, min_count)
    seed_weights, missing_seeds = _match_seeds(seed_values, terms, min_count)
    weighted_counts = type(counts)(
        (WEIGHTING_FUNCTIONS[weight](counts.data), counts.indices, counts.indptr), counts.shape
    )
    vectors = compute_term_vectors(weighted_counts, dimension_count)
    if k is not None and (rank := vectors.shape[1]) < k:
        raise InputError(
            f"k is {k}, which is too large: the documents span only {rank} dimensions. "
            f"Give more varied documents, or a k of at most {rank}."
        )
    vectors = vectors[:, :slice]
    polarities = _compute_polarities(
        vectors, np.array([seed_weights.get(term, 0.0) for term in terms])
    )
    document_lengths = np.bincount(reader.document_indices, counts.sum(axis=1)).astype(int)
    polarity_totals = np.bincount(reader.document_indices, counts @ polarities)
    return Model(
        lang=lang,
        k=vectors.shape[1],
        polarity=dict(zip(terms, polarities.tolist(), strict=True)),
        frequency=dict(zip(terms, counts.sum(axis=0).astype(int).tolist(), strict=True)),
        seeds=seed_weights,
        missing_seeds=missing_seeds,
        lengths=_summarize_by_length(document_lengths, polarity_totals),
        rules=rules,
    )


def check_positive_integer(name: str, value: object) -> None:
    """Raise an `InputError` for the parameter `name` unless `value` is an integer above 0."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} is {value!r}; expected an integer of at least 1.")


def _check_hyperparameters(k: int | None, min_count: int, slice: int | None, weight: str) -> None:
    """Raise an `InputError` if one of these arguments of `fit` is invalid."""
    max_slice = DEFAULT_DIMENSION_COUNT if k is None else k
    check_positive_integer("k", max_slice)
    check_positive_integer("min_count", min_count)
    if slice is not None:
        check_positive_integer("slice", slice)
        if slice > max_slice:
            raise InputError(f"slice is {slice}; expected at most k, which is {max_slice}.")
    if weight not in WEIGHTING_FUNCTIONS:
        raise InputError(f"weight is {weight!r}; expected one of {', '.join(WEIGHTING_FUNCTIONS)}.")


class _CorpusReader:
    """Splits documents into rows of terms, and collects statistics in the same single pass."""

    def __init__(self, analyzer: Analyzer, by_sentence: bool) -> None:
        self._analyzer, self._by_sentence = analyzer, by_sentence
        self.document_indices = array("i")  # of each row
        self.pii_counts: Counter[str] = Counter()  # how often `mark_pii_words` flagged each word

    def iter_rows(self, documents: Iterable[Document]) -> Iterator[list[str]]:
        """Yield the terms of each document or, with `by_sentence`, of each sentence of a text."""
        for index, document in enumerate(iter_documents(documents, self._analyzer.lexicon.lang)):
            if isinstance(document, str):
                sentences = split_sentence_words(document, self._analyzer)
                words = list(chain.from_iterable(sentences))
                self.pii_counts.update(compress(words, mark_pii_words(words)))
                segments = sentences if self._by_sentence else [words]
                rows = [list(filter(is_term, segment)) for segment in segments]
            else:
                # The caller chose this vocabulary, so a token such as "w12" stays in it.
                pii_tokens = compress(document, mark_pii_words(document))
                self.pii_counts.update(token for token in pii_tokens if not token.isidentifier())
                rows = [document]
            self.document_indices.extend([index] * len(rows))
            yield from rows


def _choose_dimension_count(counts: "csr_array", k: int | None, min_count: int) -> int:
    """Return `k`, or a default for None; raise if the matrix `counts` is too small for it."""
    document_count, term_count = int(np.count_nonzero(np.diff(counts.indptr))), counts.shape[1]
    max_k = min(document_count, term_count) - 1
    corpus_size = (
        f"{term_count:,} terms that occur {min_count} times or more, "
        f"in {document_count:,} documents"
    )
    if max_k < 2:
        raise InputError(f"The corpus is too small: it has {corpus_size}; give more documents.")
    if k is None:
        scaled_k = max(MIN_DIMENSION_COUNT, max_k // TERMS_PER_DIMENSION)
        return min(DEFAULT_DIMENSION_COUNT, max_k, scaled_k)
    if k > max_k:
        raise InputError(
            f"k is {k}, which is too large: the corpus has {corpus_size}. "
            f"Give more documents, or a k well below {max_k + 1}."
        )
    return k


def _match_seeds(
    seeds: Mapping[str, float], terms: Sequence[str], min_count: int
) -> tuple[dict[str, float], list[str]]:
    """Call `compute_seed_weights`; warn if some seeds match no term, and raise if all do not."""
    weights, missing_seeds = compute_seed_weights(seeds, terms)
    quoted_seeds = ", ".join(f'"{pattern}"' for pattern in missing_seeds)
    if not weights:
        raise InputError(
            f"No seed was found: {quoted_seeds}. "
            f"A seed must be a single word that occurs {min_count} times or more in the corpus."
        )
    if missing_seeds:
        matched_poles = {seeds[pattern] > 0 for pattern in seeds.keys() - missing_seeds}
        has_empty_pole = any((seeds[pattern] > 0) not in matched_poles for pattern in missing_seeds)
        warnings.warn(
            f"These seeds are missing, or occur fewer than {min_count} times: {quoted_seeds}."
            + (" One end of the scale has no seed." if has_empty_pole else ""),
            stacklevel=3,
        )
    return weights, missing_seeds


def _compute_polarities(vectors: NDArray[Any], seed_weights: NDArray[Any]) -> NDArray[Any]:
    """Return each term's weighted sum of cosine similarities to the seeds."""
    norms = np.maximum(np.linalg.norm(vectors, axis=1), MIN_VECTOR_NORM)
    polarities = np.asarray(vectors @ (vectors.T @ (seed_weights / norms)) / norms)
    if np.ptp(polarities) <= 1e-4 * np.abs(seed_weights).max():
        raise InputError(
            "The seeds give every term the same polarity; try a larger k, other seeds or more text."
        )
    return polarities


def _summarize_by_length(lengths: NDArray[Any], totals: NDArray[Any]) -> list[LengthStatistics]:
    """Group the nonempty documents by their `lengths`, and sum their polarity `totals`."""
    counts = np.bincount(lengths)
    sums, squared_sums = np.bincount(lengths, totals), np.bincount(lengths, totals**2)
    return [
        LengthStatistics(
            length, int(counts[length]), float(sums[length]), float(squared_sums[length])
        )
        for length in np.flatnonzero(counts).tolist()
        if length
    ]
