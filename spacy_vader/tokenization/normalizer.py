"""Normalize elongated, reduplicated, inflected, concatenated and elided words to known forms."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import product
from typing import Final

from spacy_vader.lexicon.rule_config import SpellingConfig
from spacy_vader.tokenization.suffixes import strip_suffixes

MAX_CLITIC_COUNT: Final = 2  # a possessive and a particle
REDUPLICATION_MARKERS: Final = ("2", "²")  # "enak2" is short for "enak-enak"
_MIN_STEM_LENGTH: Final = 3
_MIN_LENGTH_BEFORE_SUFFIX: Final = 2
_MAX_ELONGATION_COUNT: Final = 4

# A stem, and the reduplication and clitics that follow it, as separate words.
StemResult = tuple[str, list[str]]


def _build_alternation(affixes: Iterable[str]) -> str:
    """Build a regular expression that matches any of `affixes`, trying the longest first."""
    return "|".join(map(re.escape, sorted(affixes, key=len, reverse=True))) or "(?!)"


class WordNormalizer:
    """A mapping from lower-case written words to the forms in a lexicon.

    Args:
        spelling: The language's spelling rules.
        known_forms: All the forms that a word may be normalized to.
        scored_forms: The forms that may be concatenated with a prefix or a suffix.
    """

    def __init__(
        self, spelling: SpellingConfig, known_forms: Container[str], scored_forms: Container[str]
    ) -> None:
        self._spelling = spelling
        self._known_forms = known_forms
        self._scored_forms = scored_forms
        self._elongation_pattern = re.compile(rf"([^\W\d_])\1{{{spelling.stretch - 1},}}")
        self._clitic_pattern = re.compile(
            rf"(?<=.{{{_MIN_STEM_LENGTH}}})[-']?(?:{_build_alternation(spelling.clitics)})$"
        )
        self._prefixes = tuple(sorted(spelling.fused_prefixes, key=len, reverse=True))
        self._suffixes = tuple(sorted(spelling.fused_suffixes, key=len, reverse=True))
        self.inflections = tuple(spelling.endings)
        self._max_inflection_length = max(map(len, spelling.endings), default=0)
        markers = list(REDUPLICATION_MARKERS) if spelling.reduplication else []
        self._all_endings = (*spelling.clitics, *self._suffixes, *self.inflections, *markers)
        self._elisions = {short.rstrip("'"): word for short, word in spelling.elisions.items()}
        self.has_affixes = bool(self._all_endings or self._prefixes or self._elisions)
        self._patterns = {form: re.compile(regex) for form, regex in spelling.patterns.items()}
        # One combined regular expression keeps `can_be_derived` at a single search.
        alternatives = [
            "(.)" + r"\1" * (spelling.stretch - 1),
            *(f"^(?:{regex})$" for regex in spelling.patterns.values()),
        ]
        self._find_elongation_or_pattern = re.compile("|".join(alternatives)).search

    def can_be_derived(self, word: str) -> bool:
        """Return False if `word` has no affix, elision, elongation or pattern; a fast prefilter."""
        if not self.has_affixes:
            return self._find_elongation_or_pattern(word) is not None
        return bool(
            word.endswith(self._all_endings)
            or word.startswith(self._prefixes)
            or self._find_elongation_or_pattern(word)
            or (self._spelling.reduplication and "-" in word)
            or self.expand_elision(word)
        )

    def find_stem(self, word: str) -> StemResult | None:
        """Return the known form that `word` derives from and its clitics, or None."""
        for shortened in self._iter_elongation_variants(word):
            for stem, clitics in self._iter_clitic_splits(shortened):
                for form, repetition in self._iter_reduplication_splits(stem):
                    if form in self._known_forms:
                        return form, repetition + clitics
                if self.inflections and (lemma := self._find_lemma(stem)):
                    return lemma, clitics
        for form, pattern in self._patterns.items():
            if pattern.fullmatch(word):
                return form, []
        return None

    def split_concatenation(self, word: str) -> tuple[str, str, int] | None:
        """Split two known words written without a space, such as "gakenak".

        Returns:
            The two normalized forms and the written length of the first, or None.
        """
        for prefix in self._prefixes:
            if word.startswith(prefix) and (form := self._find_scored_stem(word[len(prefix) :])):
                return prefix, form, len(prefix)
        for suffix in self._suffixes:
            if word.endswith(suffix) and (form := self._find_scored_stem(word[: -len(suffix)])):
                return form, suffix, len(word) - len(suffix)
        return None

    def expand_elision(self, word: str) -> str | None:
        """Return the full form of the elided word that `word` starts with: "je" for "j'aime"."""
        if not self._elisions:
            return None
        short_form, _, rest = word.partition("'")
        return self._elisions.get(short_form) if rest else None

    def _find_lemma(self, word: str) -> str | None:
        """Return the known form that results from replacing the longest inflection, or None."""
        max_length = min(self._max_inflection_length, len(word) - _MIN_LENGTH_BEFORE_SUFFIX)
        for stems in strip_suffixes(word, self._spelling.endings, max_length).values():
            for stem in stems:
                if len(stem) >= _MIN_STEM_LENGTH and stem in self._known_forms:
                    return stem
        return None

    def _find_scored_stem(self, word: str) -> str | None:
        """Return the stem of `word` if it is one of the scored forms, or None."""
        result = self.find_stem(word) if len(word) >= _MIN_STEM_LENGTH else None
        return result[0] if result and result[0] in self._scored_forms else None

    def _iter_elongation_variants(self, word: str) -> Iterator[str]:
        """Yield `word`, then with each elongation cut to two letters or one: "good", then "god"."""
        yield word
        parts = self._elongation_pattern.split(word)
        letters = parts[1::2]
        # A word of one repeated letter ("kkk", "lll") is not an elongation.
        if not 0 < len(letters) <= _MAX_ELONGATION_COUNT or len(set(word)) == 1:
            return
        for counts in product((2, 1), repeat=len(letters)):
            parts[1::2] = [letter * count for letter, count in zip(letters, counts, strict=True)]
            yield "".join(parts)

    def _iter_clitic_splits(self, word: str) -> Iterator[StemResult]:
        """Yield `word` as it is, and again after each trailing clitic is split off."""
        clitics: list[str] = []
        yield word, clitics
        for _ in range(MAX_CLITIC_COUNT):
            if not (match := self._clitic_pattern.search(word)):
                return
            word, clitics = word[: match.start()], [match.group().lstrip("-'"), *clitics]
            yield word, clitics

    def _iter_reduplication_splits(self, word: str) -> Iterator[StemResult]:
        """Yield `word` as it is, and then its readings as a reduplication: "enak2", "enak-enak"."""
        yield word, []
        if not self._spelling.reduplication:
            return
        first_half, _, second_half = word.partition("-")
        if word.endswith(REDUPLICATION_MARKERS) and word[:-1].isalpha():
            yield f"{word[:-1]}-{word[:-1]}", []
            yield word[:-1], [word[:-1]]
        elif len(second_half) >= _MIN_STEM_LENGTH and first_half.endswith(second_half):
            yield first_half, [first_half]
