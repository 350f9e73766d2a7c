"""Fit valences by L2-regularized ordinal logistic regression, centered on priors.

A term's weight in log odds is `prior_weights @ priors + prior_scale * residual`. The priors are the
initial lexicon and the naive Bayes log-count ratios. The residuals are penalized, so the prior
scale sets how far a term can deviate from the priors. It grows with the log-count ratio, as in
NBSVM: Wang and Manning (2012), "Baselines and Bigrams".
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from spacy_vader.lexicon import MAX_VALENCE
from spacy_vader.training.arrays import Float64Array
from spacy_vader.training.features import MIN_DOCUMENT_FREQUENCY, Features
from spacy_vader.training.label_matrix import LabelMatrix
from spacy_vader.training.naive_bayes import compute_naive_bayes_priors

ENTRY_PRIOR_SCALE_FACTOR = 1.5  # An existing entry is likelier to matter than a new term.
BIGRAM_PRIOR_SCALE_FACTOR = 0.7
PRIOR_WEIGHT_INVERSE_REGULARIZATION = 1.0
SQUARED_NORM_SMOOTHING = 0.05  # relative to the texts' mean squared feature norm
CUTPOINT_PRECONDITIONER = 3.0  # The neutral band then converges as fast as the other parameters.
SCORE_VALENCE_SCALE = 2.3  # valence units per log odds at which a compound is about 2p - 1
SCALE_GRID_SIZE = 12
CLIPPING_COST = 0.1  # low, since a clipped valence keeps its sign
VALENCE_DECIMALS = 2
MIN_ABS_VALENCE = 10.0**-VALENCE_DECIMALS
PRUNED_IMPORTANCE_SHARE = 0.005  # of the new terms' total importance
MAX_NEW_TERM_COUNT = 30_000

_LBFGS_OPTIONS = {"maxcor": 5, "ftol": 1e-5, "maxiter": 200}


class FittedValences(NamedTuple):
    """The rounded and pruned valence of each term, and the valence units per log odds."""

    valences: Float64Array
    scale: float


class ValenceFitter:
    """Fits one training set along a regularization path, with a warm start for each fit."""

    def __init__(
        self, features: Features, labels: LabelMatrix, *, keep_signs: bool = False
    ) -> None:
        self._features, self._labels, self._exceedances = features, labels, labels.exceedances
        initial = features.initial_valences
        self._min_valences = np.where(keep_signs & (initial > 0), MIN_ABS_VALENCE, -MAX_VALENCE)
        self._max_valences = np.where(keep_signs & (initial < 0), -MIN_ABS_VALENCE, MAX_VALENCE)
        self._document_frequency = features.factors.astype(bool).sum(axis=0)
        min_frequency = np.where(features.is_new, MIN_DOCUMENT_FREQUENCY, 1)
        self._is_trainable = (self._document_frequency >= min_frequency) & ~features.is_frozen

        is_bigram = np.array([" " in term for term in features.terms], dtype=bool)
        bayes = compute_naive_bayes_priors(features, labels, self._is_trainable, is_bigram)
        prior_scales = bayes.prior_scales * np.select(
            [~features.is_new, is_bigram], [ENTRY_PRIOR_SCALE_FACTOR, BIGRAM_PRIOR_SCALE_FACTOR], 1
        )
        # Normalize the residuals and each prior, so that one penalty suits short and long texts.
        squared_norms = features.factors.power(2) @ prior_scales**2
        mean_squared_norm = squared_norms.mean() or 1.0
        self._prior_scales = prior_scales / np.sqrt(mean_squared_norm)
        lexicon_prior = initial * self._is_trainable
        lexicon_sums = features.compute_sums(lexicon_prior)
        self._lexicon_rms = float(np.sqrt(np.mean(lexicon_sums**2))) or 1.0
        self._priors = np.vstack([lexicon_prior / self._lexicon_rms, bayes.priors])
        self._in_sample_bias = np.vstack([np.zeros(len(squared_norms)), bayes.in_sample_bias])
        # A long text's sum has more variance, so the same margin gives less confidence.
        self._margin_scales = np.ones((len(squared_norms), 1))
        if labels.classes:
            variances = squared_norms / mean_squared_norm + SQUARED_NORM_SMOOTHING
            self._margin_scales /= np.sqrt(variances)[:, None]

        # The cutpoints are symmetric about 0, so that the sign of a compound gives the polarity
        # of a single word or sentence too.
        self._unit_cutpoints = CUTPOINT_PRECONDITIONER * labels.cutpoint_signs
        self._parameters = np.zeros(1 + len(self._priors) + len(prior_scales))

    def fit(self, inverse_regularization: float) -> FittedValences:
        """Fit the valences with an L2 penalty of 1 / `inverse_regularization` (C)."""
        features = self._features
        self._minimize_loss(inverse_regularization, 0.0, -np.inf, np.inf)
        weights = self._compute_weights(self._parameters)
        scale = self._choose_scale(weights)
        # Frozen entries, emphasis and the bounds are in valence units, so they need a second pass.
        offsets = features.compute_sums(features.initial_valences * features.is_frozen)
        if self._labels.has_neutral or not self._labels.classes:
            offsets += np.sign(features.compute_sums(weights * scale) + offsets) * features.emphasis
        self._minimize_loss(
            inverse_regularization,
            offsets / scale,
            self._min_valences / scale,
            self._max_valences / scale,
        )
        valences = self._finalize_valences(self._compute_weights(self._parameters) * scale)
        return FittedValences(valences, scale)

    def _minimize_loss(self, *loss_arguments: Float64Array | float) -> None:
        """Update the parameters by L-BFGS; `loss_arguments` are passed to `_compute_loss`."""
        self._parameters = minimize(
            self._compute_loss,
            self._parameters,
            loss_arguments,
            "L-BFGS-B",
            jac=True,
            options=_LBFGS_OPTIONS,
        ).x

    def _compute_loss(
        self,
        parameters: Float64Array,
        inverse_regularization: float,
        offsets: Float64Array,
        min_weights: Float64Array,
        max_weights: Float64Array,
    ) -> tuple[float, Float64Array]:
        """Return the log loss summed over all cutpoints plus the L2 penalty, and its gradient."""
        band_radius, prior_weights, residuals = self._split_parameters(parameters)
        unclipped_weights = self._compute_weights(parameters)
        weights = np.clip(unclipped_weights, min_weights, max_weights)
        sums = self._features.compute_sums(weights) + offsets - prior_weights @ self._in_sample_bias
        margins = (sums[:, None] - band_radius * self._unit_cutpoints) * self._margin_scales
        log_loss = (np.logaddexp(0, margins) - self._exceedances * margins).sum()
        penalty = (
            prior_weights @ prior_weights / PRIOR_WEIGHT_INVERSE_REGULARIZATION
            + residuals @ residuals / inverse_regularization
        ) / 2

        errors = (expit(margins) - self._exceedances) * self._margin_scales
        sum_gradient = errors.sum(axis=1)
        is_unclipped = weights == unclipped_weights
        weight_gradient = self._features.compute_gradient(weights, sum_gradient) * is_unclipped
        prior_gradient = self._priors @ weight_gradient - self._in_sample_bias @ sum_gradient
        return log_loss + penalty, np.r_[
            -errors.sum(axis=0) @ self._unit_cutpoints,
            prior_gradient + prior_weights / PRIOR_WEIGHT_INVERSE_REGULARIZATION,
            weight_gradient * self._prior_scales + residuals / inverse_regularization,
        ]

    def _split_parameters(
        self, parameters: Float64Array
    ) -> tuple[float, Float64Array, Float64Array]:
        """Return the neutral band's radius, the weight of each prior, and each term's residual."""
        residual_start = 1 + len(self._priors)
        return parameters[0], parameters[1:residual_start], parameters[residual_start:]

    def _compute_weights(self, parameters: Float64Array) -> Float64Array:
        """Return each term's weight in log odds."""
        _, prior_weights, residuals = self._split_parameters(parameters)
        return np.asarray(prior_weights @ self._priors + residuals * self._prior_scales)

    def _choose_scale(self, weights: Float64Array) -> float:
        """Return the valence units per log odds that distort `weights` least.

        On the initial lexicon's scale, the strongest terms may be clipped at `MAX_VALENCE`. On a
        smaller scale, the entries that the texts lack keep their valences and count too much.
        """
        # A "unit" is the inverse of a scale: log odds per valence unit.
        lexicon_unit = self._parameters[1] / self._lexicon_rms
        preferred_unit = lexicon_unit if self._labels.classes else 1 / SCORE_VALENCE_SCALE
        magnitudes = np.abs(weights)
        unclipped_unit = magnitudes.max(initial=0) / MAX_VALENCE
        if unclipped_unit <= max(preferred_unit, 0):
            return float(1 / preferred_unit) if preferred_unit > 0 else 1.0
        # As in Good-Turing estimation, the entries seen once represent the unseen entries.
        unseen_mass = (self._features.initial_valences[self._document_frequency == 1] ** 2).sum()

        def compute_distortion(unit: float) -> float:
            excess = np.maximum(magnitudes - MAX_VALENCE * unit, 0)
            return float(
                CLIPPING_COST * self._document_frequency @ excess**2
                + unseen_mass * (unit - preferred_unit) ** 2
            )

        min_unit = max(preferred_unit, unclipped_unit / 10)
        units = np.geomspace(unclipped_unit, min_unit, SCALE_GRID_SIZE)
        return float(1 / min(units, key=compute_distortion))

    def _finalize_valences(self, raw_valences: Float64Array) -> Float64Array:
        """Clip and round `raw_valences`, and set the least important new terms to 0."""
        is_new, initial = self._features.is_new, self._features.initial_valences
        valences = np.clip(raw_valences, self._min_valences, self._max_valences)
        valences = valences.round(VALENCE_DECIMALS)
        # An entry of 0 would change how the rules treat the words around it.
        is_zeroed_entry = ~is_new & (valences == 0)
        valences[is_zeroed_entry] = np.copysign(MIN_ABS_VALENCE, initial[is_zeroed_entry])
        importance = valences**2 * self._document_frequency * is_new
        order = np.argsort(importance, kind="stable")
        negligible_count = np.searchsorted(
            importance[order].cumsum(), PRUNED_IMPORTANCE_SHARE * importance.sum(), "right"
        )
        pruned = order[: max(int(negligible_count), len(order) - MAX_NEW_TERM_COUNT)]
        valences[pruned[is_new[pruned]]] = 0
        return np.where(self._is_trainable, valences, initial)
