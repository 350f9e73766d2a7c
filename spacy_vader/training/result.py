"""The result types of `learn`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from spacy_vader.evaluation.metrics import Metrics, compute_correlation
from spacy_vader.lexicon import Lexicon
from spacy_vader.result import Label, Sentiment


class ValenceUpdate(NamedTuple):
    """A term's valence before and after training. `before` is None for a new entry."""

    term: str
    before: float | None
    after: float


class ValidationMetrics(NamedTuple):
    """Validation metrics: classification metrics for gold labels, correlations for gold scores."""

    texts: int  # the number of validation texts
    accuracy: float | None = None
    macro_f1: float | None = None
    pearson: float | None = None
    spearman: float | None = None
    recalls: dict[Label, float] | None = None

    @classmethod
    def from_predictions(
        cls,
        gold_labels: Sequence[Label | float],
        predictions: Sequence[Label],
        compounds: Sequence[float],
    ) -> Self:
        """Compare `gold_labels` with `predictions` or, if they are scores, with `compounds`."""
        text_count = len(gold_labels)
        if labels := [label for label in gold_labels if isinstance(label, Label)]:
            metrics = Metrics.from_pairs(zip(labels, predictions, strict=True))
            recalls = {label: row.recall for label, row in metrics.classes.items()}
            return cls(text_count, metrics.accuracy, metrics.macro_f1, recalls=recalls)
        if correlation := compute_correlation(list(map(float, gold_labels)), compounds):
            return cls(text_count, pearson=correlation.pearson, spearman=correlation.spearman)
        return cls(text_count)

    @classmethod
    def from_sentiments(
        cls, gold_labels: Sequence[Label | float], sentiments: Sequence[Sentiment]
    ) -> Self:
        """Compare `gold_labels` with the labels or the compounds of `sentiments`."""
        predictions = [sentiment.label for sentiment in sentiments]
        compounds = [sentiment.compound for sentiment in sentiments]
        return cls.from_predictions(gold_labels, predictions, compounds)


@dataclass(frozen=True, repr=False)
class TrainingResult:
    """A learned lexicon with its cross-validation metrics.

    Attributes:
        lexicon: The learned lexicon.
        before: The metrics of the initial lexicon on the held-out texts.
        after: The cross-validated metrics of the learned lexicon on the same texts.
        moved: The changed entries, largest change first. It is empty if training did not
            improve on the initial lexicon.
    """

    lexicon: Lexicon
    before: ValidationMetrics
    after: ValidationMetrics
    moved: tuple[ValenceUpdate, ...]

    def __repr__(self) -> str:
        metrics = f"before={self.before}, after={self.after}"
        return f"TrainingResult({metrics}, {len(self.moved):,} moved)"
