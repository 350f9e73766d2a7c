"""Parse numbers as people write them, with a decimal comma or a typographic minus."""

import math
import re
from numbers import Real
from typing import Any

_NUMBER = re.compile(r"\s*[-+\u2212\u2013]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_ASCII_SIGNS = str.maketrans(",\u2212\u2013", ".--")


def is_number(text: str) -> bool:
    """Return whether `text` is a number in any spelling that `normalize_number` accepts."""
    return _NUMBER.fullmatch(text) is not None


def normalize_number(text: str) -> str:
    """Replace a number's decimal comma and typographic minus. Return other text unchanged."""
    if ("," in text or not text.isascii()) and is_number(text):
        return text.translate(_ASCII_SIGNS)
    return text


def to_float(value: Any) -> float:
    """Convert `value` with `float`, and return NaN if that fails."""
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def coerce_number(value: object) -> float:
    """Convert a real number or a numeric string to a float. Return NaN for any other value."""
    return to_float(value) if isinstance(value, Real | str) else math.nan


def parse_number(value: Any) -> float | None:
    """Convert a number or its text to a finite float. Return None for any other value."""
    if isinstance(value, str):
        value = normalize_number(value) if is_number(value) else None
    number = to_float(value)
    return number if math.isfinite(number) else None
