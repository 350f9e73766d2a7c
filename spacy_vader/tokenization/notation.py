"""Recognize numbers, signed percentages and stock tickers, for lexicons whose rules use them."""

import re
from typing import Final

from spacy_vader.tokenization.word import ALL_CAPS, NUMERIC, ORTHOGRAPHIC_FLAGS, Word

TICKER_NORM: Final = "$"  # the norm of every ticker
# The lexicon entries that supply the valence of every signed percentage.
SIGNED_PERCENTAGE_TERMS: Final = {"+": "+1%", "-": "-1%"}

# The groups are the sign, the currency, the digits and the magnitude or "%": "-eur4.5m".
NUMBER_PATTERN: Final = re.compile(
    r"(-?)([a-z]{2,3}\$?)?([0-9]{1,15}(?:[.,][0-9]{1,15}){0,6})([a-z]*|%)"
)
# In any other context, a hyphen joins a range or a compound: "5%-10%".
_SIGN_PATTERN: Final = re.compile(r"(?:^|[(\[:=])([-+−])[$€£¥₹]?$")


def find_sign(prefix: str) -> str:
    """Return the sign ("+" or "-") at the end of `prefix`, the text before a number, or ""."""
    match = _SIGN_PATTERN.search(prefix) if prefix else None
    return match[1].replace("−", "-") if match else ""


def apply_notation(word: Word, prefix: str, suffix: str) -> Word:
    """Return `word` as a number or a ticker if it is one, and unchanged otherwise.

    Args:
        word: The word, without its sign, "$" or "%".
        prefix: The text directly before the word in its chunk.
        suffix: The text directly after it.
    """
    norm = word.norm
    if not norm.isalpha() and NUMBER_PATTERN.fullmatch(norm):
        percent = "%" if suffix.startswith("%") else ""
        if word.affects_scoring and not (prefix or percent):
            return word  # A bare number may be an entry or start a phrase.
        sign = "-" if find_sign(prefix) == "-" else ""
        return Word(sign + norm + percent, word.trigger_flags & ORTHOGRAPHIC_FLAGS | NUMERIC)
    # "NASDAQ:AAPL" or "(AAPL)"
    is_delimited_symbol = word.trigger_flags & ALL_CAPS != 0 and (
        prefix.endswith(":") or suffix.startswith(")")
    )
    if norm[:1].isalpha() and (prefix.endswith("$") or is_delimited_symbol):
        return Word(TICKER_NORM, word.trigger_flags & ORTHOGRAPHIC_FLAGS)
    return word
