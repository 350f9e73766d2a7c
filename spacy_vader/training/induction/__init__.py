"""Induce a lexicon from unlabelled texts."""

from spacy_vader.training.induction.inducer import induce, run_induction

__all__ = ["induce", "run_induction"]
