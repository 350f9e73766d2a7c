"""Compute the scales of the report's charts, which `templates/report/charts.html` draws."""

from math import ceil, floor

from spacy_vader.reporting.data import Aspect, Period


def compute_axis_ticks(periods: list[Period]) -> list[float]:
    """Return ticks that cover zero, every net sentiment, and the intervals of the large periods."""
    distributions = [period.texts for period in periods]
    reliable = [texts for texts in distributions if not texts.uncertain] or distributions
    values = [0.0, *(texts.net or 0 for texts in distributions)]
    values += [bound or 0 for texts in reliable for bound in (texts.low, texts.high)]
    value_range = max(values) - min(values)
    step = 10 if value_range <= 0.5 else 25 if value_range <= 1.1 else 50  # in points
    first, last = floor(min(values) * 100 / step), ceil(max(values) * 100 / step)
    return [index * step / 100 for index in range(first, max(last, first + 1) + 1)]


def compute_sparkline_limit(aspects: list[Aspect], periods: list[Period]) -> float:
    """Return the largest share of a period's texts that are negative about one of the aspects.

    Uncertain periods are ignored unless there are no others, so they cannot flatten the scale.
    """
    shares = [
        (not period.texts.uncertain, negative_count / period.texts.count)
        for aspect in aspects
        for negative_count, period in zip(aspect.blame_by_period, periods, strict=True)
        if negative_count
    ]
    return max(shares, default=(True, 1.0))[1]
