"""Filters that keep personal data (PII) and identity terms out of trained lexicons."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.directory import GROUPS_FILE, read_text
from spacy_vader.lexicon.entries import normalize_text
from spacy_vader.lexicon.model import Lexicon

# Adjacent numbers with this many digits in total count as one identifier: "06 12", "1 2 3 4".
MIN_IDENTIFIER_DIGIT_COUNT = 4
# A term is PII if `mark_pii_words` flags this share of its occurrences in a corpus.
MIN_PII_SHARE = 0.5
# One word of up to this length may separate two groups of digits: "NL91 ABNA 0417".
MAX_CONNECTOR_LENGTH = 4

_LETTERS = re.compile(r"[^\W\d_]+")
_DIGIT_OR_ADDRESS = re.compile(r"\d|@|://|[^\W\d]\.[^\W\d]{2}")
_SMALL_NUMBER = r"(?:\d\d?(?:[.,]\d)?|100)"
_RATING = re.compile(rf"{_SMALL_NUMBER}/(?:\d|10)")
# Too short to identify anyone: "2/10", "4.5", "2nd", "5-star", "mp3".
_HARMLESS_WORD = re.compile(
    rf"{_RATING.pattern}|{_SMALL_NUMBER}(?:%|[^\W\d_]{{0,5}}|-{_LETTERS.pattern})|(?!\d+$).{{1,3}}"
)
# Matches a string of word classes; see `_classify_word`.
_DIGIT_GROUPS = re.compile(r"\d(?:-*+c?-*+\d)*+")


def is_excluded_term(term: str, lexicon: Lexicon, *, keep_group_words: bool = False) -> bool:
    """Return whether `term` may be PII or, without `keep_group_words`, is an identity term."""
    return is_possible_pii(term) or (not keep_group_words and is_identity_term(term, lexicon))


@lru_cache(maxsize=100_000)
def is_possible_pii(term: str) -> bool:
    """Return whether a word of `term` looks like personally identifiable information (PII).

    That is a long number, a mix of letters and digits, an e-mail address, a handle or a link.
    """
    return any(
        _DIGIT_OR_ADDRESS.search(word) and not _HARMLESS_WORD.fullmatch(word)
        for word in term.split()
    )


def mark_pii_words(words: Sequence[str]) -> list[bool]:
    """Flag each of a text's `words` that may be PII, by itself or as part of a grouped number.

    Only the context tells the "5" of "5 stars" from that of "0 6 1 2 3 4 5".
    """
    flags = list(map(is_possible_pii, words))
    for match in _DIGIT_GROUPS.finditer("".join(map(_classify_word, words))):
        if sum(map(int, filter(str.isdigit, match[0]))) >= MIN_IDENTIFIER_DIGIT_COUNT:
            flags[match.start() : match.end()] = [True] * len(match[0])
    return flags


@lru_cache(maxsize=100_000)
def _classify_word(word: str) -> str:
    """Return one character: the digit count, "-" for a separator, "c" for a connector, or "w"."""
    if not _RATING.fullmatch(word) and (digit_count := sum(map(str.isdigit, word))):
        return str(min(digit_count, 9))
    if not _LETTERS.search(word):
        return "-"
    return "c" if len(word) <= MAX_CONNECTOR_LENGTH else "w"


def is_identity_term(term: str, lexicon: Lexicon) -> bool:
    """Return whether `term`, or a part of it as in "women's", names a group of people."""
    pattern = _compile_identity_pattern(lexicon.lang, *lexicon.grammar.groups)
    return any(map(pattern.fullmatch, {*_LETTERS.findall(term), *term.split()}))


def read_identity_globs(path: Path) -> list[str]:
    """Read the globs of identity terms from `path`; return [] if the file does not exist."""
    return re.sub("#.*", "", normalize_text(read_text(path))).split() if path.is_file() else []


@lru_cache
def _compile_identity_pattern(lang: str, *custom_globs: str) -> re.Pattern[str]:
    """Compile the bundled identity terms of `lang` and `custom_globs` into one pattern."""
    return compile_globs(
        *read_identity_globs(LEXICONS_DIRECTORY / lang / GROUPS_FILE), *custom_globs
    )


def compile_globs(*globs: str) -> re.Pattern[str]:
    """Compile `globs` into one case-insensitive pattern. Only `*` and `?` are wildcards."""
    patterns = (re.sub(r"(\\\*)+", ".*", re.escape(glob)).replace(r"\?", ".") for glob in globs)
    return re.compile("|".join(patterns), re.IGNORECASE)
