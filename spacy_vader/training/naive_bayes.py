"""Naive Bayes log-count ratios, the priors of the logistic regression in `fitting`.

See Wang and Manning (2012), "Baselines and Bigrams: Simple, Good Sentiment and Topic
Classification".
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_vader.result import Label
from spacy_vader.training.arrays import BoolArray, Float64Array
from spacy_vader.training.features import MIN_DOCUMENT_FREQUENCY, Features
from spacy_vader.training.label_matrix import LabelMatrix

LAPLACE_SMOOTHING = 1.0
PRIOR_SCALE_EXPONENT = 0.6
POLAR_SHARE_EXPONENT = 2.0


class NaiveBayesPriors(NamedTuple):
    """Two prior weight vectors: row 0 covers the unigrams, and row 1 the bigrams."""

    priors: Float64Array  # log-count ratios, with a column for each term
    # Each text's own label is in the counts. This is its in-sample score minus its leave-one-out
    # score, with a column for each text.
    in_sample_bias: Float64Array
    prior_scales: Float64Array  # how far each term's weight may deviate from the priors


def compute_naive_bayes_priors(
    features: Features, labels: LabelMatrix, is_trainable: BoolArray, is_bigram: BoolArray
) -> NaiveBayesPriors:
    """Count each trainable term by class. A negated occurrence counts for the opposite class."""
    factors, memberships = features.factors, labels.memberships
    counts = factors.maximum(0).T @ memberships - factors.minimum(0).T @ memberships[:, ::-1]
    class_sizes = counts[is_trainable].sum(axis=0) + 1
    class_sizes /= class_sizes.mean()
    smoothed_counts = counts / class_sizes + LAPLACE_SMOOTHING
    log_ratios = _compute_log_ratios(smoothed_counts, labels) * is_trainable

    cells = factors.tocoo()
    cell_counts = memberships[cells.row]
    cell_counts[cells.data < 0] = cell_counts[cells.data < 0, ::-1]
    cell_counts *= np.abs(cells.data)[:, None] / class_sizes
    # A new term at exactly the minimum frequency does not exist once one text is left out.
    document_frequency = np.bincount(cells.col, minlength=len(log_ratios))
    is_retained = is_trainable & (~features.is_new | (document_frequency > MIN_DOCUMENT_FREQUENCY))
    leave_one_out_ratios = (
        _compute_log_ratios(smoothed_counts[cells.col] - cell_counts, labels)
        * is_retained[cells.col]
    )
    leave_one_out_cells = csr_array(
        (leave_one_out_ratios * cells.data, (cells.row, cells.col)), shape=factors.shape
    )

    ngram_masks = np.array([~is_bigram, is_bigram], dtype=float)
    priors = ngram_masks * log_ratios
    leave_one_out_scores = ngram_masks @ leave_one_out_cells.T
    in_sample_bias = priors @ factors.T - leave_one_out_scores
    # Normalize each prior, and zero one whose leave-one-out scores do not follow the labels.
    rms_scores = np.sqrt(np.mean(leave_one_out_scores**2, axis=1, keepdims=True))
    rms_scores[(leave_one_out_scores @ (labels.ranks - labels.ranks.mean())) <= 0] = np.inf
    prior_scales = _compute_prior_scales(smoothed_counts, labels) * is_trainable
    return NaiveBayesPriors(priors / rms_scores, in_sample_bias / rms_scores, prior_scales)


def _compute_log_ratios(counts: Float64Array, labels: LabelMatrix) -> Float64Array:
    """Return each term's log ratio of its counts in the highest and the lowest class."""
    return np.asarray(np.log(counts[:, -1] / counts[:, 0]) * _compute_polar_shares(counts, labels))


def _compute_prior_scales(counts: Float64Array, labels: LabelMatrix) -> Float64Array:
    """Return a scale that grows with each term's log-count ratio and its sampling variance."""
    mean_squares = np.log(counts[:, -1] / counts[:, 0]) ** 2 + 1 / counts[:, 0] + 1 / counts[:, -1]
    return np.asarray(
        mean_squares ** (PRIOR_SCALE_EXPONENT / 2)
        * _compute_polar_shares(counts, labels) ** POLAR_SHARE_EXPONENT
    )


def _compute_polar_shares(counts: Float64Array, labels: LabelMatrix) -> Float64Array | float:
    """Return the share of each term's count that is outside the neutral class.

    It shrinks the terms of neutral texts, whose sums must stay near 0.
    """
    if not labels.has_neutral:
        return 1.0
    return np.asarray(1 - counts[:, labels.classes.index(Label.NEUTRAL)] / counts.sum(axis=1))
