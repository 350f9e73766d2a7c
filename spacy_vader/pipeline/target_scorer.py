"""Evaluate opinions against labeled spans, for `nlp.evaluate` and `spacy evaluate`."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_vader.evaluation.metrics import Metrics
from spacy_vader.result import LABELS, Label, Opinion

_DEFAULT_SPANS_KEY = "sc"  # The span group whose scores `spacy evaluate` prints by default.


def score_targets(
    examples: Iterable[Example],
    *,
    spans_key: str,
    opinions_of: Callable[[Doc, list[Span]], list[Opinion]],
    taken_keys: Container[object] = (),
    **_: Any,
) -> dict[str, Any]:
    """Compute accuracy and macro-F1 on the reference spans whose label is a sentiment.

    Args:
        examples: The examples, whose predicted Docs have been scored.
        spans_key: The key of the reference span group, and the prefix of the score names.
        opinions_of: The function that predicts an opinion for each span of a Doc.
        taken_keys: The span group keys under which other components report their scores.

    Returns:
        The scores by name. They are None if no span has a sentiment label.
    """
    label_pairs: list[tuple[Label, Label]] = []
    for example in examples:
        if spans := _get_gold_spans(example, spans_key):
            for span, opinion in zip(spans, opinions_of(example.predicted, spans), strict=True):
                label_pairs.append((LABELS[span.label_.lower()], opinion.label))
    metrics = Metrics.from_pairs(label_pairs)
    scores: dict[str, Any] = {
        f"{spans_key}_acc": metrics.accuracy if label_pairs else None,
        f"{spans_key}_macro_f1": metrics.macro_f1 if label_pairs else None,
    }
    # `spacy evaluate` prints only a span categorizer's keys, so unused ones are set too. With gold
    # spans, micro-averaged precision, recall and F all equal the accuracy.
    for key in (spans_key, _DEFAULT_SPANS_KEY):
        if label_pairs and key not in taken_keys:
            scores |= {f"spans_{key}_{metric}": metrics.accuracy for metric in "prf"}
            scores[f"spans_{key}_per_type"] = metrics.to_spacy_scores()
    return scores


def _get_gold_spans(example: Example, spans_key: str) -> list[Span]:
    """List the reference spans with a sentiment label, with offsets in the predicted text."""
    group = example.reference.spans.get(spans_key, ())
    spans = [span for span in group if span.label_.lower() in LABELS]
    if not spans or example.reference.text == example.predicted.text:
        return spans
    return list(example.get_aligned_spans_y2x(spans, allow_overlap=True))
