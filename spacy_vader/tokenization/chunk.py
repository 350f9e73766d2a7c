"""Parse chunks: the runs of text between spaces.

Parsing a whole chunk keeps together what spaCy splits: "is" + "n't", emoticons and emoji sequences.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Final

from mypy_extensions import mypyc_attr

from spacy_vader.tokenization.boundaries import BoundaryDetector, is_lexical
from spacy_vader.tokenization.lexicon_index import LexiconIndex
from spacy_vader.tokenization.notation import apply_notation
from spacy_vader.tokenization.offset_mask import encode_offsets
from spacy_vader.tokenization.splitter import get_punctuation_flags
from spacy_vader.tokenization.word import Word, WordSpan

# The sentence boundary after a chunk, from weakest to strongest.
NO_BOUNDARY: Final = 0
PUNCTUATION_BOUNDARY: Final = 1
PARAGRAPH_BOUNDARY: Final = 2

_find_blank_line: Final = re.compile(r"(?>\r*\n|[\r\x85\u2028])\s*[\n\r\x85\u2028]|\u2029").search

# Most chunks are one word between these characters, which needs no search by the splitter.
_OPENING_PUNCTUATION: Final = "\"'(#$*["
_CLOSING_PUNCTUATION: Final = ".,!?:;\"')*]-"
MAX_SIMPLE_LENGTH: Final = 60
# By length: the offset mask of a word, and the same with the space after it.
_WORD_MASKS: Final = [f"[{'-' * length}]" for length in range(MAX_SIMPLE_LENGTH + 1)]
_SPACED_WORD_MASKS: Final = [mask + "-" for mask in _WORD_MASKS]
_NO_WORDS: Final[list[Word]] = []
# What the splitter never cuts: "well-known", "isn't", "10:30"; a mention or a plain URL.
_match_compound: Final = re.compile(
    r"[^\W_]++(?:(?:['_-]|[.,:/](?<=\d.)(?=\d))[^\W_]++)*+", re.ASCII
).fullmatch
_match_mention_or_url: Final = re.compile(r"@\w++|https?://[\w./-]++(?<![.-])", re.ASCII).fullmatch


@mypyc_attr(acyclic=True)
class Chunk:
    """The words of a run of text between spaces, and its effect on sentence boundaries.

    Attributes:
        only_word: The word, if there is exactly one, as in nearly every chunk. A list around it
            would cost two more memory accesses.
        other_words: The words, if there is not exactly one.
        offset_mask: The offset mask of the chunk and of the space after it.
        boundary: The sentence boundary after the chunk, as a `*_BOUNDARY` constant.
        can_start_sentence: Whether it can start a sentence after sentence-final punctuation.
        parts: Its pieces, if a sentence starts inside it. It then always has a `boundary`.
    """

    __slots__ = (
        "boundary",
        "can_start_sentence",
        "offset_mask",
        "only_word",
        "other_words",
        "parts",
    )

    def __init__(self, only_word: Word | None, offset_mask: str, boundary: int) -> None:
        self.only_word = only_word
        self.other_words = _NO_WORDS
        self.offset_mask = offset_mask
        self.boundary = boundary
        self.can_start_sentence = only_word is not None
        self.parts: list[Chunk] | None = None


class _Suffix:
    """The punctuation that closes a simple chunk, with what it means for the word before it."""

    def __init__(self, text: str) -> None:
        self.trigger_flags: int = get_punctuation_flags(text, False)
        self.offset_mask = encode_offsets(text + " ", [])
        self.may_hold_emoticon = ":" in text[:-1] or ";" in text[:-1]
        self.may_end_sentence = "." in text or "!" in text or "?" in text


_describe_suffix: Final = lru_cache(maxsize=1024)(_Suffix)


class ChunkParser:
    """A parser that finds the words of a chunk and the sentence boundaries in and after it."""

    def __init__(self, index: LexiconIndex, boundary_detector: BoundaryDetector) -> None:
        self._index = index
        self._boundary_detector = boundary_detector

    def parse_chunk(self, text: str) -> Chunk:
        """Parse `text`, which has either no whitespace or nothing else."""
        chunk = None
        plain_text = text if text.isascii() else text.replace("’", "'")
        if len(text) <= MAX_SIMPLE_LENGTH and plain_text.isascii():
            if not text.isalpha():
                chunk = self._parse_punctuated_word(plain_text)
            elif (word := self._index.lookup_word(text, 0)) is not None:
                chunk = Chunk(word, _SPACED_WORD_MASKS[len(text)], NO_BOUNDARY)
        return self.parse_general_chunk(text) if chunk is None else chunk

    def _parse_punctuated_word(self, text: str) -> Chunk | None:
        """Parse one ASCII word with ordinary punctuation, or return None for any other chunk."""
        head = text.rstrip(_CLOSING_PUNCTUATION)
        token = head.lstrip(_OPENING_PUNCTUATION)
        punctuation, prefix_length = text[len(head) :], len(head) - len(token)
        suffix: _Suffix = _describe_suffix(punctuation)
        index, word = self._index, None
        # The punctuation may belong to a term, such as "D:" or "8)".
        if suffix.may_hold_emoticon or token.lstrip("@").lower() in index.stripped_terms:
            return None
        if token.isalnum() or _match_compound(token):
            if prefix_length and head[prefix_length - 1] == "#":
                if index.parses_numbers or not token.isalnum():
                    return None
                if spans := index.split_hashtag(token, prefix_length, suffix.trigger_flags):
                    return self._build_chunk(text, " ", spans)
            word = index.lookup_word(token, suffix.trigger_flags)
        elif not prefix_length and _match_mention_or_url(token):
            is_term = index.is_known(token.lower()) or (punctuation and index.is_known(punctuation))
            word = None if is_term else Word("", suffix.trigger_flags)
        if word is None:
            return None
        if index.parses_numbers:
            word = apply_notation(word, head[:prefix_length], punctuation[:1])
        offset_mask = _WORD_MASKS[len(token)] + suffix.offset_mask
        if prefix_length:
            offset_mask = "-" * prefix_length + offset_mask
        is_end = suffix.may_end_sentence and self._boundary_detector.ends_sentence(
            token, punctuation
        )
        return Chunk(word, offset_mask, PUNCTUATION_BOUNDARY if is_end else NO_BOUNDARY)

    def parse_general_chunk(self, text: str) -> Chunk:
        """Parse any chunk, without the shortcuts of `parse_chunk` but with the same result."""
        if not text:  # between two spaces
            return Chunk(None, "-", NO_BOUNDARY)
        if text.isspace():
            # The previous chunk's mask covers the first character, as if it were a space.
            boundary = PARAGRAPH_BOUNDARY if _find_blank_line(text) else NO_BOUNDARY
            return Chunk(None, "-" * (len(text) - 1), boundary)
        spans = self._index.find_words(text)
        chunk = self._build_chunk(text, " ", spans)
        if len(spans) > 1 and (starts := self._boundary_detector.find_sentence_starts(text, spans)):
            parts = []
            for start, end in pairwise([0, *starts, len(text)]):
                part, space = text[start:end], " " if end == len(text) else ""
                parts.append(self._build_chunk(part, space, self._index.find_words(part)))
            # The "D:" of "good.D:" is an emoticon only after a split, and then starts no sentence.
            if all(part_chunk.can_start_sentence for part_chunk in parts):
                chunk.parts, chunk.boundary = parts, PUNCTUATION_BOUNDARY
        return chunk

    def _build_chunk(self, text: str, space: str, spans: list[WordSpan]) -> Chunk:
        """Build the chunk of the words at `spans`. Without a `space`, a sentence ends after it."""
        is_end = not space or self._boundary_detector.ends_with_terminator(text, spans)
        chunk = Chunk(
            spans[0][0] if len(spans) == 1 else None,
            encode_offsets(text + space, spans),
            PUNCTUATION_BOUNDARY if is_end else NO_BOUNDARY,
        )
        if len(spans) > 1:
            chunk.other_words = [word for word, _, _ in spans]
        chunk.can_start_sentence = any(is_lexical(text, span) for span in spans)
        return chunk
