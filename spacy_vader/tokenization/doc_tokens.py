"""Split the tokens of a Doc into sentences of words, and predict any missing boundaries."""

import sys
from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import Final

from spacy_vader.tokenization.markup_alignment import align_markup
from spacy_vader.tokenization.offset_mask import get_text_length
from spacy_vader.tokenization.tokenizer import Sentence, Tokenizer

# A token is a row of three 64-bit integers. The offsets are those of their low bytes.
_FIELD_COUNT: Final = 3
_ROW_SIZE: Final = 8 * _FIELD_COUNT
_SPACY_OFFSET: Final = 8 if sys.byteorder == "little" else 15
_SENT_START_OFFSET: Final = _SPACY_OFFSET + 8

# The values of SENT_START. Any other value means that the token starts no sentence.
UNKNOWN: Final = 0
STARTS_SENTENCE: Final = 1

# The sentences, and for each token whether it is predicted to start one. The predictions are None
# if the Doc already annotates every token.
TokenizedDoc = tuple[list[Sentence], list[bool] | None]


def tokenize_token_array(
    rows: bytes, get_text: Callable[[int], str], tokenizer: Tokenizer
) -> TokenizedDoc:
    """Split a Doc's tokens into sentences of words, ignoring any markup in them.

    Args:
        rows: The bytes of the Doc's array of ORTH, SPACY and SENT_START.
        get_text: Returns the text of a token by its ORTH.
        tokenizer: The tokenizer of the lexicon.
    """
    parts: list[str] = []
    token_offsets: list[int] = []
    offset, space_index = 0, _SPACY_OFFSET
    token_texts: list[str] = list(map(get_text, memoryview(rows).cast("Q")[::_FIELD_COUNT]))
    for token_text in token_texts:
        token_offsets.append(offset)
        parts.append(token_text)
        offset += len(token_text)
        if rows[space_index]:
            parts.append(" ")
            offset += 1
        space_index += _ROW_SIZE
    sent_starts = rows[_SENT_START_OFFSET::_ROW_SIZE]
    return _split_sentences("".join(parts), token_offsets, sent_starts, tokenizer)


def _split_sentences(
    text: str, token_offsets: list[int], sent_starts: bytes, tokenizer: Tokenizer
) -> TokenizedDoc:
    """Split `text` at the tokens' `sent_starts`, and by rule where those are unknown."""
    unknown_count = sent_starts.count(UNKNOWN)
    if alignment := align_markup(text, tokenizer, token_offsets, sent_starts):
        sentences, start_offsets = alignment
        return sentences, _mark_tokens(token_offsets, start_offsets) if unknown_count else None
    is_predicted_start = None
    if unknown_count:
        sentences = tokenizer.tokenize_text(text)
        start_offsets = [0]
        for sentence in sentences[:-1]:
            start_offsets.append(start_offsets[-1] + get_text_length(sentence.offset_mask))
        is_predicted_start = _mark_tokens(token_offsets, start_offsets)
        # An annotation on the first token alone carries no information.
        if unknown_count == len(sent_starts) - (sent_starts[0] != UNKNOWN):
            return sentences, is_predicted_start
        sent_starts = bytes(
            [value or int(is_predicted_start[index]) for index, value in enumerate(sent_starts)]
        )
    cuts = [
        token_offsets[index]
        for index in range(1, len(sent_starts))
        if sent_starts[index] == STARTS_SENTENCE
    ]
    return [
        tokenizer.tokenize_text(text[start:end], False)[0]
        for start, end in pairwise([0, *cuts, len(text)])
    ], is_predicted_start


def _mark_tokens(token_offsets: list[int], offsets: list[int]) -> list[bool]:
    """Return, for each token, whether it starts at one of the character `offsets`."""
    is_marked = [False] * len(token_offsets)
    for offset in offsets:
        index = bisect_right(token_offsets, offset) - 1
        if token_offsets[index] == offset:
            is_marked[index] = True
    return is_marked
