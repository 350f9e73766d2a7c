"""Validate gold labels or scores, and encode both as class memberships for ordinal regression."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from spacy_vader.errors import InputError
from spacy_vader.evaluation.metrics import CLASSES
from spacy_vader.result import Label
from spacy_vader.training.arrays import BoolArray, Float64Array

MIN_TEXT_COUNT = 10
MIN_CLASS_SIZE = 2


@dataclass(frozen=True)
class LabelMatrix:
    """Gold labels as one-hot rows, or gold scores as soft labels over two classes."""

    classes: tuple[Label, ...]  # from negative to positive; empty for scores
    memberships: Float64Array  # a row for each text, which sums to 1

    def select_rows(self, mask: BoolArray) -> Self:
        """Return the labels of the texts where `mask` is true."""
        return replace(self, memberships=self.memberships[mask])

    def limit_thresholds(self, lower: float, upper: float) -> tuple[float, float]:
        """Return the compound thresholds, with that of a missing class at the end of the scale."""
        return (
            lower if Label.NEGATIVE in self.classes else -1.0,
            upper if Label.POSITIVE in self.classes else 1.0,
        )

    @property
    def has_neutral(self) -> bool:
        """Whether neutral is one of the classes."""
        return Label.NEUTRAL in self.classes

    @property
    def cutpoint_signs(self) -> Float64Array:
        """The required sign (-1, 0 or 1) of the cutpoint between each two adjacent classes."""
        signs = np.array([CLASSES.index(label) - 1.0 for label in self.classes] or [-1.0, 1.0])
        return np.asarray(signs[:-1] + signs[1:])

    @property
    def exceedances(self) -> Float64Array:
        """For each text and each cutpoint, the text's membership in the classes above it."""
        return np.asarray(1 - self.memberships.cumsum(axis=1)[:, :-1])

    @property
    def ranks(self) -> Float64Array:
        """Each text's class index, or its score rescaled to the range from 0 to 1."""
        return np.asarray(self.exceedances.sum(axis=1))


def build_label_matrix(gold_labels: Sequence[Label | float]) -> LabelMatrix:
    """Encode `gold_labels`, which are all classes or all scores; raise if they are too few."""
    if len(gold_labels) < MIN_TEXT_COUNT:
        raise InputError(
            f"Learning needs at least {MIN_TEXT_COUNT} labelled texts, and got "
            f"{len(gold_labels)}; a few hundred are recommended."
        )
    labels = [label for label in gold_labels if isinstance(label, Label)]
    return _encode_labels(labels) if labels else _encode_scores(list(map(float, gold_labels)))


def _encode_labels(labels: Sequence[Label]) -> LabelMatrix:
    """One-hot encode `labels`; raise if there is only one class, or if a class is too small."""
    class_sizes = Counter(labels)
    classes = tuple(label for label in CLASSES if label in class_sizes)
    if len(classes) == 1:
        raise InputError(
            f"All {len(labels):,} texts are {classes[0]}; learning needs at least two classes."
        )
    for label, class_size in class_sizes.items():
        if class_size < MIN_CLASS_SIZE:
            raise InputError(
                f"Only {class_size} text is {label}; expected at least {MIN_CLASS_SIZE} in each "
                "class. Add more texts, or remove the class."
            )
    return LabelMatrix(classes, np.eye(len(classes))[list(map(classes.index, labels))])


def _encode_scores(scores: Sequence[float]) -> LabelMatrix:
    """Min-max scale `scores`. The midpoint is 0 if they have both signs, else their midrange."""
    low, high = min(scores), max(scores)
    if low == high:
        raise InputError(
            f"All {len(scores):,} texts have the score {low:g}; learning needs scores that differ."
        )
    if low < 0 < high:
        low, high = min(low, -high), max(high, -low)
    scaled = (np.array(scores) / 2 - low / 2) / (high / 2 - low / 2)  # Halving prevents overflow.
    return LabelMatrix((), np.column_stack([1 - scaled, scaled]))
