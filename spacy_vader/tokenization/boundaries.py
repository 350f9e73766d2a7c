"""Decide where sentences end within a chunk, by one rule for strings and Docs.

The punctuation is that of spaCy's Sentencizer, and a period counts where spaCy's tokenizer would
split it off. No tokenizer runs: the rule needs only the language's abbreviations.
"""

import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Final

from spacy_vader.tokenization.word import EMOJI, EMOTICON, WordSpan

_QUOTES: Final = "'\"”“`‘´’‚,„»«"
_SUFFIX_CHARACTERS: Final = " .,:;!?()[]{}<>_#*&'\"`"
_find_lone_period: Final = re.compile(r"\.(?<!\.\.)(?!\.)").search
_find_alphanumeric: Final = re.compile(r"[^\W_]").search
# spaCy keeps what ends like a host name in one token, as in "good.Bad.then".
_find_domain: Final = re.compile(r"\.[a-z]{2,63}(?:[:/?#]|\W*$)").search


class BoundaryDetector:
    """The sentence boundary rule of one language.

    Args:
        terminators: The sentence-final punctuation characters.
        abbreviations: The words that keep their period, such as "Mr.", in their exact case.
        is_special_case: Tests whether the pipeline's own tokenizer has another such word.
    """

    def __init__(
        self,
        terminators: Collection[str],
        abbreviations: Collection[str],
        is_special_case: Callable[[str], bool],
    ) -> None:
        self._non_periods = frozenset(terminators) - {"."}
        self._abbreviations = frozenset(abbreviations)
        self._is_special_case = is_special_case

    def ends_sentence(self, word: str, punctuation: str) -> bool:
        """Return whether the `punctuation` after `word`, which may be "", ends a sentence."""
        if punctuation != ".":
            # spaCy stops splitting off punctuation at a symbol, as in "1.-" or "^.^".
            start = len(punctuation.rstrip(_SUFFIX_CHARACTERS)) if punctuation.isascii() else 0
            if not self._non_periods.isdisjoint(punctuation[start:]):
                return True
            if "." not in punctuation or not (period := _find_lone_period(punctuation, start)):
                return False
            if period.start() or _find_lone_period(punctuation, 1):
                return True
        return not word or not self._is_abbreviation(word)

    def ends_with_terminator(self, chunk: str, spans: list[WordSpan]) -> bool:
        """Return whether a sentence ends after the last of the words of `chunk` at `spans`."""
        word_text, punctuation, end = "", "", len(chunk)
        for word, word_start, word_end in reversed(spans):
            if is_lexical(chunk, (word, word_start, word_end)):
                word_text = chunk[word_start:word_end]
                return self.ends_sentence(word_text, chunk[word_end:end] + punctuation)
            if word.trigger_flags & EMOTICON:  # The period of "o.O" ends nothing.
                punctuation, end = f" {chunk[word_end:end]}{punctuation}", word_start
        return self.ends_sentence(word_text, chunk[:end] + punctuation)

    def find_sentence_starts(self, chunk: str, spans: list[WordSpan]) -> list[int]:
        """Return the offsets in `chunk` at which a sentence starts with no space: "good.But"."""
        starts = []
        lexical_spans = [span for span in spans if is_lexical(chunk, span)]
        for (_, start, end), (_, next_start, _) in pairwise(lexical_spans):
            for offset in range(end, next_start):
                if self._is_separator(chunk, offset) and (
                    offset > end or not self._is_abbreviation(chunk[start:end])
                ):
                    starts.append(offset + 1 if chunk[offset] == "." else next_start)
                    break
        return [] if starts and _find_domain(chunk) else starts

    def _is_separator(self, chunk: str, offset: int) -> bool:
        """Return whether the character at `offset`, between two words, separates sentences."""
        if chunk[offset] != ".":
            # Scripts without spaces have their own terminators. "Yahoo!Mail" is one token.
            return chunk[offset] in self._non_periods and not chunk[offset].isascii()
        before, after = chunk[offset - 1], chunk[offset + 1]
        return (before in _QUOTES or (before.isalpha() and not before.isupper())) and (
            after in _QUOTES or (after.isalpha() and not after.islower())
        )

    def _is_abbreviation(self, word: str) -> bool:
        """Return whether a period directly after `word` marks an initial or an abbreviation."""
        if word[-1].isupper() and not word[-2:-1].isupper():
            return True
        abbreviation = word + "."
        return (
            abbreviation in self._abbreviations
            or ("-" in word and abbreviation.rpartition("-")[2] in self._abbreviations)
            or self._is_special_case(abbreviation)
        )


def is_lexical(chunk: str, span: WordSpan) -> bool:
    """Return False for punctuation, emoji and emoticons, which stay with the previous sentence."""
    word, start, end = span
    return not word.trigger_flags & (EMOJI | EMOTICON) and (
        chunk[start].isalnum() or _find_alphanumeric(chunk, start, end) is not None
    )
