"""Load, validate, merge and save a lexicon's entries and rule configuration."""

from spacy_vader.lexicon.bundled import list_languages, load_bundled_lexicon
from spacy_vader.lexicon.entries import MAX_VALENCE, Override, normalize_text
from spacy_vader.lexicon.model import Lexicon
from spacy_vader.lexicon.rule_config import RuleConfig
from spacy_vader.lexicon.scoring_config import ScoringConfig

__all__ = [
    "MAX_VALENCE",
    "Lexicon",
    "Override",
    "RuleConfig",
    "ScoringConfig",
    "list_languages",
    "load_bundled_lexicon",
    "normalize_text",
]
