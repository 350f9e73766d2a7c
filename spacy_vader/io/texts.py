"""Validate texts, and convert table cells to texts."""

import math
import re
from collections.abc import Iterable, Mapping

from spacy_vader.errors import InputError

MAX_TEXT_LENGTH = 10_000_000


def check_length(text: str, location: str = "", limit: int = MAX_TEXT_LENGTH) -> None:
    """Raise an `InputError` that names `location` if `text` has more than `limit` characters."""
    if len(text) > limit:
        subject = f"{location}: the text" if location else "The text"
        raise InputError(
            f"{subject} has {len(text):,} characters, and the limit is {limit:,}; "
            "score it in parts."
        )


def check_iterable(name: str, values: object) -> None:
    """Raise a `TypeError` unless iterating over the argument `name` yields one item per text.

    A string, a Doc, a mapping and a DataFrame would yield characters, tokens, keys and columns.
    """
    is_doc, is_dataframe = hasattr(values, "vocab"), hasattr(values, "columns")
    is_collection = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)
    if is_doc or is_dataframe or not is_collection:
        raise TypeError(f"{name} is a {type(values).__name__}; give a list with one item per text.")


def check_text(index: int, text: object) -> str:
    """Return `text` if it is a string, or "" if it is missing. Raise a `TypeError` otherwise."""
    if isinstance(text, str):
        return text
    if is_missing(text):
        return ""
    raise TypeError(f"The text at position {index} is {text!r:.60}; expected a string.")


def get_cell_text(value: object) -> str:
    """Convert a cell to text: decode bytes, format a number, and return "" if it is missing."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if is_missing(value) else str(value)


def join_text_parts(parts: Iterable[str]) -> str:
    """Join the non-blank `parts` with blank lines, so that no negation scope spans two parts."""
    return "\n\n".join(filter(str.strip, parts))


def is_missing(value: object) -> bool:
    """Return whether `value` is None, NaN, or pandas' NA or NaT."""
    is_nan = isinstance(value, float) and math.isnan(value)
    # pandas' types are matched by name, so that pandas need not be installed.
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def replace_surrogates(text: str) -> str:
    """Replace each lone surrogate, which spaCy rejects, with U+FFFD. Offsets are preserved."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)
