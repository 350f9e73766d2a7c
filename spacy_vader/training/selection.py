"""Model selection: cross-validate the regularization and the thresholds, and test the gain."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.special import expit

from spacy_vader.evaluation.metrics import Metrics
from spacy_vader.result import Label, classify_compound
from spacy_vader.scoring import compute_compound
from spacy_vader.training.arrays import BoolArray, Float64Array, IndexArray
from spacy_vader.training.features import Features
from spacy_vader.training.fitting import ValenceFitter
from spacy_vader.training.label_matrix import LabelMatrix

C_GRID = (0.3, 3.0, 30.0, 300.0)  # inverse regularization strengths
FOLD_COUNT = 5
# Limits the evaluated folds times the nonzero features, so a large corpus evaluates fewer folds.
CELL_BUDGET = 2_000_000
CUTPOINT_GRID_SIZE = 80
KERNEL_BANDWIDTH = 0.5  # times the mean absolute log odds and the text count to the power -1/3
MACRO_F1_WEIGHT = 0.5
BOOTSTRAP_SAMPLE_COUNT = 200
# The required gain in standard errors, by the number of held-out texts. With few texts a gain is
# often noise. With many, the final fit on all folds beats the cross-validated fits.
MIN_Z_BY_SAMPLE_SIZE = {100: 2.0, 300: 1.5, 1000: 0.0, 5000: -2.0}
SCORE_THRESHOLD = 0.2  # With gold scores, the middle fifth of the scale is neutral.

compute_compounds = np.vectorize(compute_compound, [float])


class CrossValidationResult(NamedTuple):
    """The best hyperparameters, and their predictions for the held-out texts."""

    inverse_regularization: float
    cutpoints: Float64Array  # between adjacent classes, in log odds
    is_held_out: BoolArray
    compounds: list[float]
    predictions: list[Label]


def select_hyperparameters(
    features: Features, labels: LabelMatrix, texts: Sequence[str]
) -> CrossValidationResult:
    """Select C and the cutpoints by stratified k-fold cross-validation."""
    folds = _assign_folds(texts, labels)
    test_fold_count = int(np.clip(CELL_BUDGET // (features.factors.nnz + 1), 1, FOLD_COUNT))
    totals, scales = np.zeros((2, len(C_GRID), len(texts)))
    for fold in range(test_fold_count):
        is_test = folds == fold
        fitter = ValenceFitter(features.select_rows(~is_test), labels.select_rows(~is_test))
        test_features = features.select_rows(is_test)
        for grid_index, fitted in enumerate(map(fitter.fit, C_GRID)):
            totals[grid_index, is_test] = test_features.compute_totals(fitted.valences)
            scales[grid_index, is_test] = fitted.scale

    is_held_out = folds < test_fold_count
    totals, scales = totals[:, is_held_out], scales[:, is_held_out]
    test_labels = labels.select_rows(is_held_out)
    if labels.classes:
        trials = [_optimize_cutpoints(log_odds, test_labels) for log_odds in totals / scales]
    else:
        errors = compute_compounds(totals) - (2 * test_labels.ranks - 1)
        trials = [(-float(error @ error), np.zeros(0)) for error in errors]
    objectives, cutpoints = zip(*trials, strict=True)
    best = max(range(len(C_GRID)), key=lambda grid_index: (objectives[grid_index], grid_index))
    compounds = compute_compounds(totals[best]).tolist()
    thresholds_by_scale = {
        scale: compute_thresholds(cutpoints[best] * scale, labels) for scale in set(scales[best])
    }
    predictions = [
        classify_compound(compound, *thresholds_by_scale[scale])
        for compound, scale in zip(compounds, scales[best], strict=True)
    ]
    return CrossValidationResult(C_GRID[best], cutpoints[best], is_held_out, compounds, predictions)


def is_significant_gain(
    gold_labels: Sequence[Label],
    baseline_predictions: Sequence[Label],
    new_predictions: Sequence[Label],
) -> bool:
    """Test by a paired bootstrap whether `new_predictions` improve on the baseline's macro-F1."""
    outcome_counts = Counter(zip(gold_labels, baseline_predictions, new_predictions, strict=True))

    def compute_gain(counts: Iterable[int]) -> float:
        baseline_pairs, new_pairs = Counter[tuple[Label, Label]](), Counter[tuple[Label, Label]]()
        for (gold_label, baseline, new), count in zip(outcome_counts, counts, strict=True):
            baseline_pairs[gold_label, baseline] += count
            new_pairs[gold_label, new] += count
        return Metrics.from_pairs(new_pairs).macro_f1 - Metrics.from_pairs(baseline_pairs).macro_f1

    sample_size = len(gold_labels)
    probabilities = np.array(list(outcome_counts.values())) / sample_size
    samples = np.random.default_rng(0).multinomial(
        sample_size, probabilities, BOOTSTRAP_SAMPLE_COUNT
    )
    standard_error = np.std([compute_gain(counts) for counts in samples.tolist()])
    min_z = np.interp(sample_size, list(MIN_Z_BY_SAMPLE_SIZE), list(MIN_Z_BY_SAMPLE_SIZE.values()))
    return bool(compute_gain(outcome_counts.values()) > min_z * standard_error)


def compute_thresholds(cutpoints: Float64Array, labels: LabelMatrix) -> tuple[float, float]:
    """Convert `cutpoints`, in valence units, to the compound's lower and upper threshold."""
    if not labels.classes:
        return -SCORE_THRESHOLD, SCORE_THRESHOLD
    compounds = compute_compounds(cutpoints).tolist()
    return labels.limit_thresholds(compounds[0], compounds[-1])


def _assign_folds(texts: Sequence[str], labels: LabelMatrix) -> IndexArray:
    """Return each text's fold, stratified by class. Duplicates share a fold, to prevent leakage."""
    ranks = labels.ranks.tolist()
    rank_by_text = dict(zip(texts, ranks, strict=True))
    unique_texts = sorted(
        rank_by_text, key=lambda text: (rank_by_text[text], crc32(text.encode(errors="replace")))
    )
    fold_by_text = {text: index % FOLD_COUNT for index, text in enumerate(unique_texts)}
    folds = np.array([fold_by_text[text] for text in texts])
    has_all_classes = all(
        labels.memberships[folds != fold].any(axis=0).all() for fold in range(FOLD_COUNT)
    )
    if len(unique_texts) < FOLD_COUNT or not has_all_classes:
        # With so few unique texts, duplicates must be split for every fit to see every class.
        folds[np.argsort(ranks, kind="stable")] = np.arange(len(texts)) % FOLD_COUNT
    return folds


def _optimize_cutpoints(log_odds: Float64Array, labels: LabelMatrix) -> tuple[float, Float64Array]:
    """Grid-search the cutpoints between the classes; return the best objective and cutpoints.

    The objective is accuracy plus weighted macro-F1, so that rare classes count. A logistic kernel
    smooths the confusion matrix, so that a chance gap between two texts does not win.
    """
    grid = np.zeros(1)
    if labels.has_neutral:
        grid = np.union1d(grid, np.quantile(log_odds, np.linspace(0, 1, CUTPOINT_GRID_SIZE)))
    bandwidth = KERNEL_BANDWIDTH * (np.abs(log_odds).mean() or 1) * len(log_odds) ** (-1 / 3)
    class_sizes = labels.memberships.sum(axis=0)
    counts_below = [
        expit((cutpoint - log_odds) / bandwidth) @ labels.memberships for cutpoint in grid
    ]

    def compute_objective(grid_indices: Sequence[int]) -> float:
        cumulative_counts = [*(counts_below[index] for index in grid_indices), class_sizes]
        confusion = np.diff(cumulative_counts, axis=0, prepend=0)
        correct_counts = confusion.diagonal()
        f1 = 2 * correct_counts / np.maximum(confusion.sum(axis=1) + class_sizes, 1)
        return float(correct_counts.sum() / len(log_odds) + MACRO_F1_WEIGHT * f1.mean())

    allowed_indices = [np.flatnonzero(sign * grid >= 0).tolist() for sign in labels.cutpoint_signs]
    best_indices = max(product(*allowed_indices), key=compute_objective)
    return compute_objective(best_indices), grid[list(best_indices)]
