"""Latent Semantic Scaling: fit a scale to unlabelled texts from seed words.

See Watanabe (2021), "Latent Semantic Scaling: A Semisupervised Text Analysis Technique for New
Domains and Languages".
"""

from spacy_vader.lss.fitting import fit
from spacy_vader.lss.model import Model, load
from spacy_vader.lss.plots import plot_lengths, plot_terms

__all__ = ["Model", "fit", "load", "plot_lengths", "plot_terms"]
