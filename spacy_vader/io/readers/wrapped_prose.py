"""Distinguish hard-wrapped prose from a file with one text per line."""

import re
from itertools import groupby, pairwise

from spacy_vader.errors import InputError
from spacy_vader.io.readers.table import TEXT_COLUMN, Table

# A wrapped line has at least this many characters, and this share of the longest line's length.
MIN_WRAPPED_LENGTH = 30
MIN_WRAPPED_LENGTH_RATIO = 0.7
# The share of the lines without a sentence end that must be long enough to have been wrapped.
MIN_WRAPPED_LINE_RATIO = 0.8

_SENTENCE_END = re.compile(r"[.!?\u2026][\W_]{0,3}$")


def reject_wrapped_prose(table: Table) -> None:
    """Raise an `InputError` if sentences span lines in the first rows of a plain-text table."""
    # Consecutive lines have the same difference between their line number and their row index.
    paragraphs = groupby(enumerate(table.first_rows), lambda pair: pair[1].line_number - pair[0])
    for _, paragraph in paragraphs:
        rows = [row for _, row in paragraph]
        if _is_wrapped_paragraph([table.get_text(row, TEXT_COLUMN).strip() for row in rows]):
            raise InputError(
                f"{table.format_location(rows[0])}: sentences seem to span several lines; pass "
                "--format document for one text, or --format lines for one text per line."
            )


def _is_wrapped_paragraph(lines: list[str]) -> bool:
    """Return whether `lines` break inside sentences, and do so only where they are nearly full."""
    inner_breaks = [pair for pair in pairwise(lines) if not _SENTENCE_END.search(pair[0])]
    min_length = max(MIN_WRAPPED_LENGTH, MIN_WRAPPED_LENGTH_RATIO * max(map(len, lines)))
    continuations = [next_line for line, next_line in inner_breaks if len(line) >= min_length]
    return (
        not lines[0][:1].islower()
        and any(map(_SENTENCE_END.search, lines))
        and len(continuations) >= MIN_WRAPPED_LINE_RATIO * len(inner_breaks)
        and any(line[:1].islower() for line in continuations)
    )
