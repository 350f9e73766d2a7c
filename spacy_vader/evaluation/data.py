"""The result of an evaluation, without its views."""

from dataclasses import dataclass
from typing import Any

from spacy_vader.evaluation.error_analysis import ErrorTerm
from spacy_vader.evaluation.metrics import Correlation, Metrics
from spacy_vader.result import Label


@dataclass(frozen=True)
class EvaluationData(Metrics):
    """The metrics and the error analysis of one evaluation.

    Attributes:
        texts: The number of evaluated texts.
        skipped: The number of rows that the label map skipped.
        accuracy_by_sign: The accuracy if each neutral prediction is replaced by the sign of its
            compound, with 0 as positive. None if a gold label is neutral, or there are none.
        correlation: The correlations between gold scores and compounds; None without scores.
        culprits: The lexicon entries that contribute most to wrong predictions.
        errors_without_known_words: The number of wrong predictions for texts with no match.
    """

    texts: int
    skipped: int
    accuracy_by_sign: float | None
    correlation: Correlation | None
    culprits: tuple[ErrorTerm, ...]
    errors_without_known_words: int

    @property
    def neutral_answers(self) -> int:
        """The number of labelled texts that were predicted neutral."""
        return sum(row[Label.NEUTRAL] for row in self.confusion.values())

    def to_dict(self) -> dict[str, Any]:
        """Convert the evaluation to JSON-compatible values.

        Returns:
            Every metric by its name. A metric that does not apply is None.
        """
        has_labels = bool(self.confusion)
        return {
            "texts": self.texts,
            "skipped": self.skipped,
            "accuracy": self.accuracy if has_labels else None,
            "interval": list(self.interval) if has_labels else None,
            "baseline": self.baseline if has_labels else None,
            "majority": self.majority and str(self.majority),
            "macro_f1": self.macro_f1 if has_labels else None,
            "neutral_answers": self.neutral_answers,
            "neutral_counted_as": None if self.accuracy_by_sign is None else "wrong",
            "accuracy_by_sign": self.accuracy_by_sign,
            "classes": {str(label): metrics._asdict() for label, metrics in self.classes.items()},
            "confusion": {
                str(gold): {str(predicted): count for predicted, count in row.items()}
                for gold, row in self.confusion.items()
            },
            "correlation": self.correlation and self.correlation._asdict(),
            "errors_without_known_words": self.errors_without_known_words,
            "culprits": [
                entry._asdict() | {"usual_label": str(entry.usual_label)} for entry in self.culprits
            ],
        }
