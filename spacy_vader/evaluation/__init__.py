"""Compare predictions with gold labels, and find the lexicon entries that cause errors."""

from spacy_vader.evaluation.metrics import Metrics

__all__ = ["Metrics"]
