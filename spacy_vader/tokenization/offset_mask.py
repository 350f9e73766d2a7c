"""Encode word offsets as an offset mask: a string that locates a text's words but omits them.

Each character of the text becomes "-", except for "!" and "?". "[" and "]" enclose each word, and
"|" follows a word that sentence-final punctuation joins to the next without a space. For example,
`Wow, ok!` becomes `[---]--[--]!`. Scoring only concatenates masks; offsets are decoded on demand.
"""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Final

from spacy_vader.tokenization.word import BEFORE_UNSPACED_STOP, WordSpan

UNSPACED_STOP_MARKER: Final = "|"

_MASKED_CHAR: Final = re.compile(r"[^!?]")


def encode_offsets(text: str, spans: Iterable[WordSpan]) -> str:
    """Return the offset mask of `text`, whose words lie at `spans`."""
    masked = _MASKED_CHAR.sub("-", text) if "!" in text or "?" in text else "-" * len(text)
    parts = []
    previous_end = 0
    for word, start, end in spans:
        marker = UNSPACED_STOP_MARKER if word.trigger_flags & BEFORE_UNSPACED_STOP else ""
        parts.append(f"{masked[previous_end:start]}[{masked[start:end]}]{marker}")
        previous_end = end
    return "".join(parts) + masked[previous_end:]


def decode_offsets(offset_mask: str) -> tuple[list[int], list[int], str]:
    """Return the words' start offsets, their end offsets, and the masked text without brackets."""
    segments = offset_mask.replace(UNSPACED_STOP_MARKER, "").replace("]", "[").split("[")
    offsets = list(accumulate(map(len, segments)))
    return offsets[:-1:2], offsets[1::2], "".join(segments)


def get_text_length(offset_mask: str) -> int:
    """Return the length of the text that `offset_mask` encodes."""
    return len(offset_mask) - 2 * offset_mask.count("[") - offset_mask.count(UNSPACED_STOP_MARKER)


def split_char_masks(offset_mask: str) -> list[str]:
    """Split `offset_mask` into one mask for each character: "[--]!" gives "[-", "-]" and "!"."""
    return " ".join(offset_mask).replace("[ ", "[").replace(" ]", "]").replace(" |", "|").split()


def pad_char_masks(char_masks: list[str], text_length: int) -> str:
    """Join `char_masks`, padded to `text_length` characters inside any word that they end with."""
    offset_mask = "".join(char_masks)
    head = offset_mask.rstrip("]" + UNSPACED_STOP_MARKER)
    return head + "-" * (text_length - len(char_masks)) + offset_mask[len(head) :]
