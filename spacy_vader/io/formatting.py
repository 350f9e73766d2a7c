"""Formatting of numbers and short texts, shared by the renderers and the commands."""

from collections.abc import Sequence

from spacy_vader.io.escaping import escape_single_line

MAX_LISTED_NUMBER_COUNT = 5


def format_signed(value: float) -> str:
    """Format `value` with its sign and two decimals, or three if two would round it to zero."""
    return f"{value:+.{2 if abs(value) >= 0.005 else 3}f}" if value else "0.00"


def format_count(number: int, noun: str) -> str:
    """Format a count with its singular or plural noun: "1 word", "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_number_list(numbers: Sequence[int], total: int) -> str:
    """List the first of `total` numbers and count the rest: "1, 2, 3, 4, 5 and 20 more"."""
    listed = ", ".join(map(str, numbers[:MAX_LISTED_NUMBER_COUNT]))
    omitted_count = total - MAX_LISTED_NUMBER_COUNT
    return f"{listed} and {omitted_count:,} more" if omitted_count > 0 else listed


def truncate_text(text: str, length: int) -> str:
    """Collapse whitespace, truncate to `length` characters and escape control characters."""
    text = " ".join(text.split(maxsplit=length))
    return escape_single_line(text if len(text) <= length else text[: length - 1].rstrip() + "…")
