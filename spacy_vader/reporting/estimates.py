"""Estimate shares, net sentiments and their differences, with normal confidence intervals."""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05


class Estimate(NamedTuple):
    """An observed value, with the smoothed center and variance of its confidence interval."""

    value: float
    center: float
    variance: float


class Difference(NamedTuple):
    """Two values, with the center and variance of the interval of `later - earlier`."""

    earlier: float
    later: float
    center: float
    variance: float


class Stratum(NamedTuple):
    """One group's text counts and sums of values on each side of a split in time."""

    earlier_count: int
    later_count: int
    earlier_sum: int
    later_sum: int
    square_sum: int  # over both sides


def compute_interval(
    estimate: Estimate | Difference, limit: float, comparison_count: int = 1
) -> tuple[float, float]:
    """Return the Bonferroni-corrected confidence interval, clamped to ±`limit`."""
    margin = NormalDist().inv_cdf(1 - ALPHA / comparison_count / 2) * sqrt(estimate.variance)
    return max(estimate.center - margin, -limit), min(estimate.center + margin, limit)


def estimate_share(count: int, text_count: int) -> Estimate:
    """Estimate the proportion `count / text_count`, with add-one smoothing for its interval."""
    center = (count + 1) / (text_count + 2)
    return Estimate(count / text_count, center, center * (1 - center) / (text_count + 2))


def estimate_net(positive_count: int, negative_count: int, text_count: int) -> Estimate:
    """Estimate the positive minus the negative share, with add-one smoothing for its interval."""
    smoothed_count = text_count + 2
    center = (positive_count - negative_count) / smoothed_count
    variance = ((positive_count + negative_count + 2) / smoothed_count - center**2) / smoothed_count
    return Estimate((positive_count - negative_count) / text_count, center, variance)


def estimate_difference(earlier: Estimate, later: Estimate) -> Difference:
    """Estimate the difference between two independent estimates."""
    center = later.center - earlier.center
    return Difference(earlier.value, later.value, center, earlier.variance + later.variance)


def estimate_stratified_difference(strata: Iterable[Stratum], total_weight: float) -> Difference:
    """Average the differences within strata, with Cochran-Mantel-Haenszel weights.

    The variance is that of the permutation test, which holds for strata of two texts too.
    `strata` may omit those whose values are all 0, but `total_weight` must include them.
    """
    earlier = later = 0.0
    variance = 1.0  # This smoothing keeps the interval wide when a few texts all agree.
    for stratum in strata:
        text_count = stratum.earlier_count + stratum.later_count
        weight = stratum.earlier_count * stratum.later_count / text_count
        earlier += weight * stratum.earlier_sum / stratum.earlier_count
        later += weight * stratum.later_sum / stratum.later_count
        value_sum = stratum.earlier_sum + stratum.later_sum
        variance += weight * (stratum.square_sum - value_sum**2 / text_count) / (text_count - 1)
    earlier, later = earlier / total_weight, later / total_weight
    return Difference(earlier, later, later - earlier, variance / total_weight**2)
