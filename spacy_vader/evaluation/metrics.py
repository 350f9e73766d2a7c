"""Classification metrics and correlations, equal to scikit-learn's and SciPy's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import nan, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_vader.result import Label

CONFIDENCE_LEVEL = 0.95
CLASSES = (Label.NEGATIVE, Label.NEUTRAL, Label.POSITIVE)


class ClassMetrics(NamedTuple):
    """The metrics of one class. `support` is the number of texts with that gold label."""

    precision: float
    recall: float
    f1: float
    support: int


class Correlation(NamedTuple):
    """The correlations between gold scores and compounds. `texts` is the sample size."""

    pearson: float
    spearman: float
    texts: int


@dataclass(frozen=True)
class Metrics:
    """The metrics of a confusion matrix. If the matrix is empty, each ratio is NaN."""

    # Text counts as `confusion[gold_label][predicted_label]`, for the gold labels that occur.
    confusion: dict[Label, dict[Label, int]]

    @staticmethod
    def from_pairs(
        pairs: Iterable[tuple[Label, Label]] | Mapping[tuple[Label, Label], int],
    ) -> "Metrics":
        """Build the confusion matrix from (gold, predicted) label pairs, or from their counts."""
        counts: Counter[tuple[Label, Label]] = Counter(pairs)
        rows = {
            gold: {predicted: counts[gold, predicted] for predicted in CLASSES} for gold in CLASSES
        }
        return Metrics({gold: row for gold, row in rows.items() if any(row.values())})

    @property
    def labelled_count(self) -> int:
        """The number of texts with a gold label."""
        return sum(sum(row.values()) for row in self.confusion.values())

    @property
    def correct_count(self) -> int:
        """The number of predictions that equal the gold label."""
        return sum(row[label] for label, row in self.confusion.items())

    @property
    def accuracy(self) -> float:
        """The share of correct predictions. With two classes, a neutral prediction is wrong."""
        return self.correct_count / self.labelled_count if self.confusion else nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the accuracy (Wilson, 1927)."""
        if not self.confusion:
            return nan, nan
        accuracy = self.accuracy
        z_squared_per_text = (
            NormalDist().inv_cdf((1 + CONFIDENCE_LEVEL) / 2) ** 2 / self.labelled_count
        )
        center = (accuracy + z_squared_per_text / 2) / (1 + z_squared_per_text)
        margin = sqrt(
            z_squared_per_text * accuracy * (1 - accuracy) + z_squared_per_text**2 / 4
        ) / (1 + z_squared_per_text)
        return max(center - margin, 0.0), min(center + margin, 1.0)

    @property
    def majority(self) -> Label | None:
        """The most common gold label."""
        classes = self.classes
        return max(classes, key=lambda label: classes[label].support, default=None)

    @property
    def baseline(self) -> float:
        """The accuracy of always predicting the most common gold label."""
        return self.classes[self.majority].support / self.labelled_count if self.majority else nan

    @property
    def classes(self) -> dict[Label, ClassMetrics]:
        """The metrics of each class that occurs among the gold labels."""
        class_metrics = {}
        for label, row in self.confusion.items():
            true_positives, support = row[label], sum(row.values())
            predicted_count = sum(gold_row[label] for gold_row in self.confusion.values())
            class_metrics[label] = ClassMetrics(
                precision=true_positives / predicted_count if predicted_count else 0.0,
                recall=true_positives / support,
                f1=2 * true_positives / (support + predicted_count),
                support=support,
            )
        return class_metrics

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that occur among the gold labels."""
        return fmean(metrics.f1 for metrics in self.classes.values()) if self.confusion else nan

    def to_spacy_scores(self) -> dict[str, dict[str, float]]:
        """Return each class's precision, recall and F1 under spaCy's keys "p", "r" and "f"."""
        return {
            str(label): {"p": metrics.precision, "r": metrics.recall, "f": metrics.f1}
            for label, metrics in self.classes.items()
        }


def compute_correlation(scores: Sequence[float], compounds: Sequence[float]) -> Correlation | None:
    """Return Pearson's r and Spearman's rho, or None if either sequence is empty or constant."""
    values = np.array([scores, compounds], dtype=float)
    if not values.size or not np.ptp(values, axis=1).all():
        return None
    ranks = np.array([_rank_values(row) for row in values])
    pearson, spearman = (float(np.asarray(np.corrcoef(rows))[0, 1]) for rows in (values, ranks))
    return Correlation(pearson, spearman, len(scores))


def _rank_values(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the rank of each value; ties get their average rank."""
    _, group_indices, group_sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(group_sizes.cumsum() - (group_sizes - 1) / 2)[group_indices]
