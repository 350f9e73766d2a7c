"""Segment scripts that have no spaces between words, such as Chinese, Japanese and Thai."""

import re
from collections.abc import Iterable
from typing import Final

_IDEOGRAPHS: Final = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# Thai and Lao, Myanmar, Khmer, and the kana.
_LETTERS: Final = "\u0e01-\u0edf\u1000-\u103f\u1780-\u17d3\u3041-\u309f\u30a1-\u30fa\u30fc"
UNSPACED_LETTERS: Final = _IDEOGRAPHS + _LETTERS
_UNSPACED_RUN: Final = re.compile(f"[{UNSPACED_LETTERS}]+")
_IDEOGRAPH: Final = re.compile(f"[{_IDEOGRAPHS}]")


class MaxMatchSegmenter:
    """A forward maximum matching segmenter. An ideograph outside any term is a word by itself."""

    def __init__(self, terms: Iterable[str]) -> None:
        words = [word for term in terms if not term.isascii() for word in term.split(" ")]
        self.terms = {word for word in words if _UNSPACED_RUN.fullmatch(word)}
        self._term_lengths = sorted({len(term) for term in self.terms}, reverse=True)

    def find_boundaries(self, text: str, start: int, end: int) -> list[int]:
        """Return the sorted offsets at which the words of `text[start:end]` start and end."""
        boundaries = {start, end}
        for run in _UNSPACED_RUN.finditer(text, start, end):
            offset, run_end = run.span()
            boundaries.update((offset, run_end))
            while offset < run_end:
                length = self._measure_word(text, offset, run_end)
                if length:
                    boundaries.update((offset, offset + length))
                offset += length or 1
        return sorted(boundaries)

    def _measure_word(self, text: str, start: int, end: int) -> int:
        """Return the length of the longest word that `text[start:end]` starts with, or 0."""
        for length in self._term_lengths:
            if start + length <= end and text[start : start + length] in self.terms:
                return length
        return 1 if _IDEOGRAPH.match(text, start) else 0
