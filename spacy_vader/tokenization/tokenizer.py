"""Split text into sentences of words in one pass.

As in spaCy's Sentencizer, a sentence starts at the first word after sentence-final punctuation.
The rule differs from the Sentencizer's in three ways:

- A blank line ends a sentence.
- Trailing emoji and whitespace stay with the preceding sentence.
- An opening quote or bracket goes with the word that follows it.
"""

import re
from typing import Final

from mypy_extensions import mypyc_attr

from spacy_vader.tokenization.boundaries import BoundaryDetector
from spacy_vader.tokenization.chunk import (
    MAX_SIMPLE_LENGTH,
    NO_BOUNDARY,
    PARAGRAPH_BOUNDARY,
    Chunk,
    ChunkParser,
)
from spacy_vader.tokenization.lexicon_index import LexiconIndex
from spacy_vader.tokenization.word import Word

MAX_MEMO_SIZE: Final = 50_000  # chunks, of about 300 bytes each

_split_at_line_breaks: Final = re.compile(r"([^\S ]\s*)").split


@mypyc_attr(acyclic=True)
class Sentence:
    """The words of a sentence, and their offsets in the format of the `offset_mask` module."""

    __slots__ = ("offset_mask", "words")

    def __init__(self, words: list[Word], offset_mask: str) -> None:
        self.words = words
        self.offset_mask = offset_mask


class Tokenizer:
    """A thread-safe tokenizer and sentence splitter for one lexicon."""

    def __init__(self, index: LexiconIndex, boundary_detector: BoundaryDetector) -> None:
        self._parser = ChunkParser(index, boundary_detector)
        self._memo: dict[str, Chunk] = {}

    def tokenize_text(self, text: str, splits_sentences: bool = True) -> list[Sentence]:
        """Return the sentences of `text`, which has no markup. Only a blank text has a blank one.

        Without `splits_sentences`, the whole text is one sentence.
        """
        memo = self._memo
        sentences: list[Sentence] = []
        words: list[Word] = []
        masks: list[str] = []
        boundary = NO_BOUNDARY
        for chunk_text in _split_chunks(text):
            chunk = memo.get(chunk_text)
            if chunk is None:
                chunk = self._parser.parse_chunk(chunk_text)
                if len(memo) >= MAX_MEMO_SIZE:
                    memo.clear()
                if len(chunk_text) <= MAX_SIMPLE_LENGTH:
                    memo[chunk_text] = chunk
            if not (boundary or chunk.boundary) and (word := chunk.only_word) is not None:
                words.append(word)
                masks.append(chunk.offset_mask)
                continue
            for part in (splits_sentences and chunk.parts) or [chunk]:
                part_words = part.other_words if part.only_word is None else [part.only_word]
                if part.can_start_sentence or (boundary == PARAGRAPH_BOUNDARY and part_words):
                    if boundary and words:
                        sentences.append(Sentence(words, "".join(masks)))
                        words, masks = [], []
                    boundary = NO_BOUNDARY
                words += part_words
                masks.append(part.offset_mask)
                if part.boundary > boundary and splits_sentences:
                    boundary = part.boundary
        # Every chunk's mask ends in a space, which the text lacks after its last chunk.
        sentences.append(Sentence(words, "".join(masks)[:-1]))
        return sentences


def _split_chunks(text: str) -> list[str]:
    """Split `text` at each space. Any other whitespace is kept, as a chunk of its own."""
    if text.isprintable():
        return text.split(" ")
    chunks: list[str] = []
    for index, segment in enumerate(_split_at_line_breaks(text)):
        chunks += [segment] if index % 2 else segment.split(" ")
    return chunks
