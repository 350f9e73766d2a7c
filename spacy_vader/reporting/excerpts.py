"""Cut and edit the text of a quote, and keep its marks on the same characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from spacy_vader.reporting.data import CharRange, Quote

MAX_QUOTE_LENGTH = 150
# A context reaches further than any quote, so that masking sees whole what a quote cuts in two.
CONTEXT_RADIUS = MAX_QUOTE_LENGTH + 100
ELLIPSIS = "…"
PLACEHOLDER = "[…]"  # for masked text

_WHITESPACE = re.compile(r"\s")


class EditedText:
    """A text in which sorted, disjoint ranges are replaced, with a map from the old offsets."""

    def __init__(self, text: str, edits: Iterable[tuple[int, int, str]]) -> None:
        self._starts: list[int] = []
        self._ends = [0]
        self._shifts = [0]  # the change in length after each number of edits
        parts = []
        for start, end, replacement in edits:
            parts += [text[self._ends[-1] : start], replacement]
            self._starts.append(start)
            self._ends.append(end)
            self._shifts.append(self._shifts[-1] + len(replacement) - (end - start))
        self.text = "".join(parts) + text[self._ends[-1] :]

    def map_marks(self, marks: list[CharRange]) -> list[CharRange]:
        """Convert ranges in the original text to ranges in the edited text."""
        return [
            (
                start + self._shifts[bisect_right(self._ends, start) - 1],
                end + self._shifts[bisect_left(self._starts, end)],
            )
            for start, end in marks
        ]


def merge_ranges(text: str, ranges: Iterable[CharRange]) -> list[CharRange]:
    """Sort ranges of `text`, and join those with nothing but spaces or hyphens between them."""
    merged: list[CharRange] = []
    for start, end in sorted(ranges):
        if merged and not text[merged[-1][1] : start].strip(" -"):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def slice_quote(text: str, marks: list[CharRange], start: int, end: int) -> Quote:
    """Quote `text[start:end]` with the marks in it, and an ellipsis where text is omitted."""
    prefix = ELLIPSIS if start > 0 and not text.startswith(PLACEHOLDER, start) else ""
    suffix = ELLIPSIS if end < len(text) and not text.endswith(PLACEHOLDER, 0, end) else ""
    shift = len(prefix) - start
    marks = [(first + shift, min(last, end) + shift) for first, last in marks if first < end]
    return Quote(prefix + text[start:end] + suffix, marks)


def extract_context(text: str, marks: list[CharRange], radius: int = CONTEXT_RADIUS) -> Quote:
    """Quote `radius` characters on each side of the start of the first mark."""
    center = marks[0][0]
    return slice_quote(text, marks, max(center - radius, 0), center + radius)


def find_margins(context: Quote) -> list[CharRange]:
    """Return the ends of a context that lie over `MAX_QUOTE_LENGTH` from its first mark."""
    text, center = context.text, context.marks[0][0] if context.marks else 0
    left, right = center - MAX_QUOTE_LENGTH, center + MAX_QUOTE_LENGTH
    # A margin ends at a space if there is one, so that it cuts no word.
    margins = [(0, max(text.find(" ", left, center), left))] if left > 0 else []
    if right < len(text):
        margins.append((text.rfind(" ", center, right) + 1 or right, len(text)))
    return margins


def truncate_quote(quote: Quote) -> Quote:
    """Cut a quote to `MAX_QUOTE_LENGTH` characters around its first mark, between words."""
    text, (mark_start, mark_end) = quote.text, quote.marks[0]
    start = max(min(mark_start - MAX_QUOTE_LENGTH // 2, len(text) - MAX_QUOTE_LENGTH), 0)
    end = min(start + MAX_QUOTE_LENGTH, len(text))
    if start and (space := _WHITESPACE.search(text, start, mark_start)):
        start = space.end()
    if end < len(text):
        end = max(text.rfind(" ", start, end), min(mark_end, end))
    return slice_quote(text, merge_ranges(text, quote.marks), start, end)
