"""The settings that turn a text's valences into a compound score and a label."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import coerce_number
from spacy_vader.lexicon.entries import MAX_VALENCE

_CHOICES = {"aggregate": ("sum", "sentences", "mean"), "boosts": ("add", "scale")}
_RANGES = {
    "threshold": (0, 1),
    "lower_threshold": (-1, 1),
    "upper_threshold": (-1, 1),
    "min_n": (0, math.inf),
    "damping": (0, 1),
    "weak_below": (0, MAX_VALENCE),
}


class ScoringConfig(NamedTuple):
    """A lexicon's settings for aggregation and classification.

    Attributes:
        lower_threshold: A compound at or below it is negative.
        upper_threshold: A compound at or above it is positive.
        aggregate: How valences are combined: "sum", "sentences" or "mean".
        min_n: The minimum divisor with `aggregate="mean"`.
        damping: Each of a term's n occurrences in a text has the weight `n ** -damping`.
        boosts: Whether boosters and capitals "add" to a valence or "scale" it.
        weak_below: A term with a smaller absolute valence is weak: it cannot decide a label alone.
    """

    lower_threshold: float = -0.05
    upper_threshold: float = 0.05
    aggregate: str = "sum"
    min_n: float = 0
    damping: float = 0.0
    boosts: str = "add"
    weak_below: float = 0.0

    def with_settings(self, settings: Mapping[str, object], error_prefix: str = "") -> Self:
        """Return a validated copy with `settings` applied; `threshold` sets both thresholds.

        Unknown names and values of None are ignored.
        """
        changes: dict[str, Any] = {}
        for name, value in settings.items():
            if value is None:
                continue
            if name in _CHOICES:
                if value not in _CHOICES[name]:
                    choices = ", ".join(f'"{choice}"' for choice in _CHOICES[name])
                    raise InputError(
                        f"{error_prefix}{name} is {value!r}; it must be one of {choices}."
                    )
                changes[name] = value
            elif name == "threshold":
                threshold = check_number(error_prefix + name, value, *_RANGES[name])
                changes.update(lower_threshold=-threshold, upper_threshold=threshold)
            elif name in _RANGES:
                changes[name] = check_number(error_prefix + name, value, *_RANGES[name])
        config = self._replace(**changes)
        if config.lower_threshold > config.upper_threshold:
            raise InputError(
                f"{error_prefix}lower_threshold is above upper_threshold "
                f"({config.lower_threshold} > {config.upper_threshold}); swap them."
            )
        return config


def check_number(name: str, value: object, minimum: float, maximum: float) -> float:
    """Convert the value of the setting `name` to a finite float from `minimum` to `maximum`."""
    number = coerce_number(value)
    if isinstance(value, bool) or not (math.isfinite(number) and minimum <= number <= maximum):
        is_unbounded = maximum == math.inf
        expected = f"of {minimum} or more" if is_unbounded else f"between {minimum} and {maximum:g}"
        raise InputError(f"{name} is {value!r}; it must be a number {expected}.")
    return number
