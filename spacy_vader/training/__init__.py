"""Learn a lexicon from labelled texts. Learning needs SciPy; importing this package does not."""

from spacy_vader.training.learner import compute_validation_metrics, learn, learn_lexicon
from spacy_vader.training.result import TrainingResult, ValenceUpdate, ValidationMetrics

__all__ = [
    "TrainingResult",
    "ValenceUpdate",
    "ValidationMetrics",
    "compute_validation_metrics",
    "learn",
    "learn_lexicon",
]
