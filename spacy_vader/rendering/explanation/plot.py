"""Compute the data of the plot of sentiment along a text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

MAX_BAR_COUNT = 120


class Bar(NamedTuple):
    """The mean compound of the sentences from index `start` up to `end`."""

    start: int
    end: int
    mean: float

    @property
    def name(self) -> str:
        """The range of sentences, counted from 1."""
        if self.end == self.start + 1:
            return f"Sentence {self.end:,}"
        return f"Sentences {self.start + 1:,} to {self.end:,}"


class Plot(NamedTuple):
    """Bars, a smoothed value for each bar, and the absolute limit of the vertical axis."""

    bars: list[Bar]
    trend: list[float]
    limit: float
    sentence_count: int


def compute_plot(compounds: Sequence[float]) -> Plot:
    """Group the sentences' `compounds` into at most `MAX_BAR_COUNT` bars, and smooth them."""
    bar_count = min(len(compounds), MAX_BAR_COUNT)
    ranges = pairwise(len(compounds) * index // bar_count for index in range(bar_count + 1))
    bars = [Bar(start, end, fmean(compounds[start:end])) for start, end in ranges]
    means = [bar.mean for bar in bars]
    limit = max(ceil(max(map(abs, means)) * 10), 1) / 10
    return Plot(bars, list(_smooth_values(means)), limit, len(compounds))


def _smooth_values(values: list[float]) -> Iterator[float]:
    """Yield the moving average of `values` under a triangular window."""
    radius = max(len(values) // 16, 2)
    for center in range(len(values)):
        window = range(max(center - radius, 0), min(center + radius + 1, len(values)))
        weights = [radius + 1 - abs(index - center) for index in window]
        yield fmean([values[index] for index in window], weights)
