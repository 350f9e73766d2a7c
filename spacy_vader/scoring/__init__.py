"""The scoring engine: from sentences of words to valences and scores, in any language."""

from spacy_vader.scoring.aggregation import (
    aggregate_sentences,
    compute_compound,
    compute_robust_mean,
    compute_score_values,
)
from spacy_vader.scoring.cues import CLASS_FLAGS, TRIGGER_FLAGS
from spacy_vader.scoring.engine import Engine
from spacy_vader.scoring.factors import RuleFactors
from spacy_vader.scoring.matches import LexiconMatch, SentenceMatches
from spacy_vader.scoring.rules import Rule
from spacy_vader.scoring.weights import compute_weight_products

__all__ = [
    "CLASS_FLAGS",
    "TRIGGER_FLAGS",
    "Engine",
    "LexiconMatch",
    "Rule",
    "RuleFactors",
    "SentenceMatches",
    "aggregate_sentences",
    "compute_compound",
    "compute_robust_mean",
    "compute_score_values",
    "compute_weight_products",
]
