"""The fitted LSS model: prediction, serialization and conversion to a lexicon, without SciPy."""

import json
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_vader.errors import InputError, check_format_version
from spacy_vader.io.atomic import write_atomic
from spacy_vader.lexicon import MAX_VALENCE, Lexicon, ScoringConfig
from spacy_vader.lexicon.bundled import get_basic_rules_name
from spacy_vader.lexicon.directory import DEFAULT_LEXICON, migrate_rules_name
from spacy_vader.lexicon.term_filters import is_excluded_term
from spacy_vader.lss.terms import (
    Document,
    RuleSource,
    extract_terms,
    get_rules_analyzer,
    iter_documents,
)
from spacy_vader.scoring import compute_compound, compute_robust_mean

MinN = float | Literal["auto"]

MODEL_FORMAT_VERSION = 2
INDUCED_VALENCE_DECIMALS = 4
# A score within this many standard deviations of the training mean is labelled neutral.
NEUTRAL_Z_SCORE = 0.25


class LengthStatistics(NamedTuple):
    """Sufficient statistics of the training documents of one length, valid for any `min_n`.

    A document's total is the sum of its terms' polarities.
    """

    length: int
    document_count: int
    total_sum: float
    squared_total_sum: float


@dataclass(frozen=True)
class Model:
    """A Latent Semantic Scaling model, as `fit` and `load` return it.

    Attributes:
        lang: The language code.
        k: The number of dimensions used.
        polarity: Each term's position on the scale.
        frequency: Each term's count in the training corpus.
        seeds: The weight of each term that a seed matched.
        missing_seeds: The seeds that matched no term.
        lengths: Statistics of the nonempty training documents, by ascending length.
        rules: The rule words, as the name of a bundled lexicon or as a dict of tables.
    """

    lang: str
    k: int
    polarity: dict[str, float] = field(repr=False)
    frequency: dict[str, int] = field(repr=False)
    seeds: dict[str, float]
    missing_seeds: list[str]
    lengths: list[LengthStatistics] = field(repr=False)
    rules: RuleSource = field(default=DEFAULT_LEXICON, repr=False)

    def predict(
        self, documents: Iterable[Document], min_n: MinN = 0, rescale: bool = False
    ) -> NDArray[np.float64]:
        """Score each document by the mean polarity of its known terms.

        Args:
            documents: Strings, Docs, Spans or lists of tokens.
            min_n: The minimum divisor of a document's polarity sum, or "auto".
            rescale: Whether to return z-scores relative to the training corpus.

        Returns:
            A score for each document; NaN for one with no known term.
        """
        min_n = self.resolve_min_n(min_n)
        mean, std = self._compute_moments(min_n) if rescale else (0.0, 1.0)
        scores = [
            compute_robust_mean(sum(polarities), len(polarities), min_n) if polarities else math.nan
            for polarities in self._iter_polarities(documents)
        ]
        return (np.array(scores, np.float64) - mean) / std

    def standard_errors(
        self, documents: Iterable[Document], min_n: MinN = 0, rescale: bool = False
    ) -> NDArray[np.float64]:
        """Compute the standard error of each score that `predict` returns.

        Args:
            documents: Strings, Docs, Spans or lists of tokens.
            min_n: The minimum divisor of a document's polarity sum, or "auto".
            rescale: Whether to divide by the standard deviation of the training scores.

        Returns:
            A standard error for each document; NaN with no known term, or a divisor of 1.
        """
        min_n = self.resolve_min_n(min_n)
        _, std = self._compute_moments(min_n) if rescale else (0.0, 1.0)
        errors = [
            _compute_standard_error(polarities, min_n)
            for polarities in self._iter_polarities(documents)
        ]
        return np.array(errors, np.float64) / std

    def count_known(self, documents: Iterable[Document]) -> NDArray[np.int64]:
        """Count the tokens that have a polarity.

        Args:
            documents: Strings, Docs, Spans or lists of tokens.

        Returns:
            The count for each document.
        """
        return np.array(list(map(len, self._iter_polarities(documents))), np.int64)

    def resolve_min_n(self, min_n: MinN) -> float:
        """Validate `min_n` and convert it to a number.

        Args:
            min_n: A number of at least 0, or "auto".

        Returns:
            The number; for "auto", the first quartile of the training documents' lengths.
        """
        if (min_n := check_min_n(min_n)) != "auto":
            return min_n
        cumulative_counts = list(accumulate(group.document_count for group in self.lengths))
        quartile_index = int(np.searchsorted(cumulative_counts, cumulative_counts[-1] / 4))
        return self.lengths[quartile_index].length

    def to_lexicon(self, min_n: MinN = "auto", *, keep_group_words: bool = False) -> Lexicon:
        """Convert the model to a lexicon.

        Args:
            min_n: The minimum divisor of a text's valence sum, or "auto".
            keep_group_words: Whether words for groups of people may get a value.

        Returns:
            A lexicon in which the training mean scores 0, and the strongest term has 4 or -4.
        """
        min_n = self.resolve_min_n(min_n)
        # Shifting every polarity by 1 shifts a document shorter than `min_n` by less than 1.
        total_shift = sum(
            compute_robust_mean(group.length * group.document_count, group.length, min_n)
            for group in self.lengths
        )
        document_count = sum(group.document_count for group in self.lengths)
        mean, _ = self._compute_moments(min_n)
        center = mean * document_count / total_shift
        polarities = self._merge_polarities_by_norm(keep_group_words)
        scale = MAX_VALENCE / (max(abs(value - center) for value in polarities.values()) or 1)
        _, std = self._compute_moments(min_n, center)
        threshold = compute_compound(NEUTRAL_Z_SCORE * scale * std)
        return replace(
            get_rules_analyzer(self.lang, self.rules).lexicon,
            additions={
                norm: round((polarity - center) * scale, INDUCED_VALENCE_DECIMALS)
                for norm, polarity in polarities.items()
            },
            scoring=ScoringConfig(
                -threshold, threshold, aggregate="mean", min_n=min_n, boosts="scale"
            ),
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model atomically as one JSON file, which `load` reads.

        Args:
            path: The file to create or replace.
        """
        write_atomic(path, self.to_json().encode())

    def to_json(self) -> str:
        """Serialize the model.

        Returns:
            The JSON text that `save` writes.
        """
        return json.dumps({"format": MODEL_FORMAT_VERSION, **vars(self)})

    def terms_in(self, documents: Iterable[Document]) -> Iterator[list[str]]:
        """Tokenize documents as `predict` does.

        Args:
            documents: Strings, Docs, Spans or lists of tokens.

        Returns:
            An iterator over the terms of each document, including unknown terms.
        """
        analyzer = get_rules_analyzer(self.lang, self.rules)
        return (
            extract_terms(document, analyzer) if isinstance(document, str) else document
            for document in iter_documents(documents, self.lang)
        )

    def _iter_polarities(self, documents: Iterable[Document]) -> Iterator[list[float]]:
        """Yield the polarities of the known terms of each document."""
        for terms in self.terms_in(documents):
            yield [polarity for polarity in map(self.polarity.get, terms) if polarity is not None]

    def _compute_moments(self, min_n: float, center: float = 0.0) -> tuple[float, float]:
        """Return the mean and standard deviation of the training scores.

        `center` is first subtracted from every polarity.
        """
        total_count = score_sum = squared_score_sum = 0.0
        for length, document_count, total_sum, squared_total_sum in self.lengths:
            factor, shift = compute_robust_mean(1.0, length, min_n), center * length
            total_count += document_count
            score_sum += (total_sum - document_count * shift) * factor
            squared_score_sum += (
                squared_total_sum - 2 * shift * total_sum + document_count * shift**2
            ) * factor**2
        variance = (squared_score_sum - score_sum**2 / total_count) / (total_count - 1)
        return score_sum / total_count, math.sqrt(variance) if variance > 0 else 1.0

    def _merge_polarities_by_norm(self, keep_group_words: bool) -> dict[str, float]:
        """Average the polarities of the terms that share a norm, such as "Good" and "good".

        The average is weighted by frequency. Excluded terms are dropped unless they are seeds.
        """
        weighted_sums: defaultdict[str, float] = defaultdict(float)
        counts: Counter[str] = Counter()
        analyzer = get_rules_analyzer(self.lang, self.rules)
        for term, frequency in self.frequency.items():
            norm = " ".join(extract_terms(term, analyzer))
            is_excluded = is_excluded_term(
                norm, analyzer.lexicon, keep_group_words=keep_group_words
            )
            if norm and (term in self.seeds or not is_excluded):
                weighted_sums[norm] += self.polarity[term] * frequency
                counts[norm] += frequency
        if not counts:
            raise InputError("No term of the model is a word, so it cannot become a lexicon.")
        return {norm: weighted_sums[norm] / count for norm, count in counts.items()}


def check_min_n(min_n: object) -> MinN:
    """Return `min_n` if it is "auto" or valid for the component; else raise an `InputError`."""
    try:
        return "auto" if min_n == "auto" else ScoringConfig().with_settings({"min_n": min_n}).min_n
    except InputError:
        raise InputError(f'min_n is {min_n!r}; expected "auto" or a number from 0 up.') from None


def _compute_standard_error(polarities: list[float], min_n: float) -> float:
    """Return the standard error of the mean of `polarities`, zero-padded to `min_n` values."""
    length = len(polarities)
    if not length or max(length, min_n) <= 1:
        return math.nan
    mean = compute_robust_mean(sum(polarities), length, min_n)
    mean_square = compute_robust_mean(sum(value * value for value in polarities), length, min_n)
    return math.sqrt(compute_robust_mean(max(mean_square - mean * mean, 0.0), length, min_n))


def load(path: str | os.PathLike[str]) -> Model:
    """Read an LSS model.

    Args:
        path: A JSON file that `Model.save` wrote.

    Returns:
        The model.
    """
    try:
        fields = json.loads(Path(path).read_bytes())
        format_version = fields.pop("format")
        check_format_version(os.fspath(path), format_version, MODEL_FORMAT_VERSION)
        if format_version == 1:
            fields["rules"] = get_basic_rules_name(fields["lang"])
        elif isinstance(fields["rules"], str):
            fields["rules"] = migrate_rules_name(fields["rules"])
        return Model(**fields | {"lengths": [LengthStatistics(*row) for row in fields["lengths"]]})
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{path} is not an LSS model; expected a file that Model.save wrote."
        ) from None
