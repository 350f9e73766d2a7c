"""Validate and normalize the terms and valences that users give."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import coerce_number

MAX_VALENCE = 4.0
ADDITIVE_KIND = "adds"  # in a file's `kind` column

# A term and its valence. None removes the term.
Override = tuple[str, float | None]

_REMOVAL_KEYWORDS = {"none", "null", "remove"}
_CHARACTER_REPLACEMENTS = str.maketrans(
    {
        **dict.fromkeys("’‘ʼ´′", "'"),
        **dict.fromkeys("‐‑", "-"),
        **dict.fromkeys("\u00ad\u200b\u2060\ufeff\ufe0e\ufe0f", ""),  # invisible characters
        **dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)), ""),  # skin tone modifiers
        "İ": "I",  # `str.lower` would add a combining dot
    }
)
# NFC is quadratic in a run of combining marks, and no word is this long.
_NFC_LENGTH_LIMIT = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")


class Entry(NamedTuple):
    """A validated entry. A valence of None removes the term."""

    term: str
    valence: float | None
    is_additive: bool
    location: str


def normalize_text(text: str) -> str:
    """Normalize the characters that do not affect sentiment, such as curly apostrophes."""
    if text.isascii():
        return text
    text = text.translate(_CHARACTER_REPLACEMENTS)
    return unicodedata.normalize("NFC", text) if len(text) < _NFC_LENGTH_LIMIT else text


def check_term(term: object, location: str) -> str:
    """Validate `term`, and return it with its characters and whitespace normalized."""
    is_text = isinstance(term, str) and not _SURROGATE.search(term)
    if is_text and (normalized := " ".join(normalize_text(str(term)).split())):
        return normalized
    raise InputError(
        f"{location}: {term!r} is not a term; expected a word, phrase, emoticon or emoji."
    )


def check_entry(raw_term: object, raw_valence: object, location: str, kind: str = "") -> Entry:
    """Validate the fields of one entry. `location` prefixes the error messages."""
    term = check_term(raw_term, location)
    if kind.lower() not in ("", "replaces", ADDITIVE_KIND):
        raise InputError(
            f'{location}: the kind of "{term}" is "{kind}"; it must be "{ADDITIVE_KIND}" or empty.'
        )
    valence = _check_valence(raw_valence, term, location)
    return Entry(term, valence, kind.lower() == ADDITIVE_KIND, location)


def _check_valence(value: object, term: str, location: str) -> float | None:
    """Convert `value` to a valence within the allowed range, or to None for a removal."""
    if value is None or (isinstance(value, str) and value.lower() in _REMOVAL_KEYWORDS):
        return None
    valence = math.nan if isinstance(value, bool) else coerce_number(value)
    if abs(valence) <= MAX_VALENCE:
        return valence
    prefix = f'{location}: the valence of "{term}" is'
    if math.isnan(valence):
        raise InputError(
            f"{prefix} {'missing' if value == '' else repr(value)}; "
            "it must be a number between -4 and 4, or None to remove the term."
        )
    raise InputError(f"{prefix} {value}; it must be between -4 and 4.")


def iter_inline_entries(overrides: object) -> Iterator[Entry]:
    """Yield the validated entries of an `overrides` dict or list of pairs."""
    pairs = overrides.items() if isinstance(overrides, Mapping) else overrides
    if not isinstance(pairs, Iterable):
        raise InputError(f"overrides is {overrides!r}; give a dict, a list of pairs or a path.")
    for pair in pairs:
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise InputError(f'overrides: {pair!r} is not a pair; expected one like ["superb", 3].')
        yield check_entry(pair[0], pair[1], "overrides")


def check_overrides(entries: Iterable[Entry]) -> list[Override]:
    """Convert `entries` to case-folded overrides, rejecting any that would have no effect."""
    valences: dict[str, float | None] = {}
    for term, valence, is_additive, location in entries:
        if is_additive:
            raise InputError(
                f'{location}: the kind of "{term}" is "{ADDITIVE_KIND}", which overrides do not '
                "support; give the file as the lexicon instead."
            )
        if re.search(r"\w[!?]+ \w", term):
            raise InputError(f'{location}: "{term}" spans two sentences; remove the "!" or "?".')
        if valences.setdefault(term, valence) != valence:
            raise InputError(
                f'{location}: "{term}" has two valences, {valences[term]} and {valence}; keep one.'
            )
    return list(fold_case(valences).items())


def fold_case(valences: Mapping[str, float | None]) -> dict[str, float | None]:
    """Lower-case the terms, and also keep those that differ only in case, such as `:p` and `:P`."""
    folded = dict(valences)
    # Few terms have capitals, so the others are only copied.
    cased_terms = [term for term in filterfalse(str.islower, valences) if term != term.lower()]
    variant_counts = Counter(map(str.lower, cased_terms))
    for term in cased_terms:
        lower_term = term.lower()
        if lower_term not in valences and variant_counts[lower_term] == 1:
            del folded[term]
        folded.setdefault(lower_term, valences[term])
    return folded
