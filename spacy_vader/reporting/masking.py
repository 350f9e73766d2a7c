"""Mask what may identify a person: addresses, identifiers, long numbers and names.

A word with a capital is kept only if it is known to be ordinary, so an unseen name is masked.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache

from spacy_vader.aspects.matching import AspectMatcher
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.directory import read_text
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.reporting.data import CharRange, Quote
from spacy_vader.reporting.excerpts import PLACEHOLDER, EditedText, find_margins, merge_ranges
from spacy_vader.reporting.phrases import collect_cues
from spacy_vader.tokenization.longest_match import UNSPACED_LETTERS

MIN_KNOWN_VALENCE = 1.0  # A fitted lexicon may give a name a smaller valence.
MAX_TOKEN_LENGTH = 40
MAX_ABBREVIATION_LENGTH = 4  # A period after a longer title ("professor.") ends the sentence.

_DIGIT_SEPARATOR = r"[\s\u200b-\u200d.,:/()*_·‐-―-]{0,3}"
_PATTERNS = [
    # Four or more digits, in any grouping, except for a price, time, range or rating ("10:30").
    re.compile(
        rf"[+(#]*(?!\d\d[.,:/-]\d\d(?!{_DIGIT_SEPARATOR}\d))\d(?:{_DIGIT_SEPARATOR}\d){{3,}}"
    ),
    # An e-mail address with spaces in it.
    re.compile(r"(?<!\S)\S+\s*(?:@\s|[(\[]at[)\]])\s*\S+(?:\s?\.\s?|\W+dot\W+)\w+", re.IGNORECASE),
]
_TOKEN = re.compile(rf"(?:(?!\.\.)[^\s…{UNSPACED_LETTERS}])+")
_TOKEN_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_ADDRESS = re.compile(
    r"[@＠]\w|\w[@＠]|[^\W_]_+[^\W_]|://|www\.|\w\.[a-z]{2,}/|\w\.(?:com?|net|org|io|edu|gov|id)\b"
)
# A symbol that joins the parts of a handle, a hashtag, a path or a password.
_JOINER = re.compile(r"[./\\:#$%^&*+=|~!][^\W\d_]")
_DIGIT = re.compile(r"\d")
_COMBINING_MARKS = "\u0300-\u036f\u064b-\u065f\u0900-\u0dff\u0e31-\u0e4e"
_LETTERS = rf"[^\W\d_](?:[^\W\d_]|[{_COMBINING_MARKS}]|['’](?=[^\W\d_]))*"
_WORD = re.compile(_LETTERS)
# A number next to a masked word may be a house number, so it is masked with the word.
_WORD_IN_CONTEXT = re.compile(
    rf"(?:\b\d+,? )?(?P<word>{_LETTERS})(?=(?P<number>(?: \d+\b)?)(?P<next>(?: \w+)?))"
)
_SENTENCE_END = re.compile(r"[.!?…\n\u2029]")


class _WordClass(IntEnum):
    """How strongly a word is suspected to be a name. All but `ORDINARY` are masked."""

    ORDINARY = 0
    CAPITALIZED = 1  # a known word in an unexpected case
    NAME = 2  # The next word is a surname if it has a capital.
    PERSON = 3  # The next word is a surname also if it is unknown, or names an aspect.


class _Vocabulary:
    """A language's privacy.toml and common_words.txt. Without them it has only stop words."""

    def __init__(self, lang: str) -> None:
        config_path, words_path = (
            LEXICONS_DIRECTORY / lang / name for name in ("privacy.toml", "common_words.txt")
        )
        self.is_bundled = config_path.is_file()
        config = tomllib.loads(read_text(config_path)) if self.is_bundled else {}
        generated_words = read_text(words_path).partition("\n")[2] if self.is_bundled else ""
        function_words, common_words, self.names, self.ambiguous_names, self.name_cues, units = (
            set(config.get(key, "").split())
            for key in "function_words common_words names ambiguous_names name_cues units".split()
        )
        self.function_words = function_words | load_language_data(lang).stop_words
        self.common_words = common_words | self.function_words | set(generated_words.split())
        self.credential_cues = set(config.get("credential_cues", "").split())
        self.non_name_phrases = set(config.get("non_name_phrases", ()))
        self.quantity_pattern = re.compile(rf"\d\d?(?::\d\d)?-?(?:{'|'.join(units)})")
        alternatives = "|".join(map(re.escape, self.function_words))
        content_word = rf"(?:(?!(?:{alternatives})\b)\w[\w'’-]*+)"
        self.patterns = _PATTERNS + [
            re.compile(pattern.replace("WORD", content_word), re.IGNORECASE | re.VERBOSE)
            for pattern in config.get("patterns", ())
        ]


_load_vocabulary = cache(_Vocabulary)


class Masker:
    """A detector of private text. The terms in `public_terms`, by name, do not count as names."""

    def __init__(self, lexicon: Lexicon, public_terms: Mapping[str, list[str]]) -> None:
        self._valences = lexicon.valences
        self._vocabulary = _load_vocabulary(lexicon.lang)
        # An unknown word after "password" is masked just as one after "Mr" is.
        self._titles = collect_cues(lexicon, "personal_titles") | self._vocabulary.credential_cues
        self._public_matcher = AspectMatcher(public_terms, lexicon)

    def mask_quote(self, quote: Quote) -> Quote | None:
        """Replace private text with `PLACEHOLDER`, or return None if a mark is private.

        The margins of a context are masked too, since its edge may have cut a secret in two.
        """
        private_ranges = self.find_private_ranges(quote.text, quote.marks)
        ranges = merge_ranges(quote.text, private_ranges + find_margins(quote))
        if any(has_overlap(mark, ranges) for mark in quote.marks):
            return None
        masked = EditedText(quote.text, [(start, end, PLACEHOLDER) for start, end in ranges])
        return Quote(masked.text, masked.map_marks(quote.marks))

    def find_private_ranges(self, text: str, marks: list[CharRange]) -> list[CharRange]:
        """Return the ranges to mask, which may overlap. `marks` are those of lexicon matches."""
        public_ranges = [(start, end) for _, start, end in self._public_matcher.find_matches(text)]
        ranges = [
            match.span(match.lastindex or 0)
            for pattern in self._vocabulary.patterns
            for match in pattern.finditer(text)
        ]
        for match in _TOKEN.finditer(text):
            token = match[0].strip(_TOKEN_PUNCTUATION)
            start = match.start() + match[0].index(token)
            token_range = start, start + len(token)
            if self._is_identifier(token.lower()) and token_range not in public_ranges:
                ranges.append(token_range)
        return [*ranges, *self._iter_names(text, marks, public_ranges)]

    def _is_known(self, norm: str) -> bool:
        """Return whether a lower-case word is a common word, a title or a strong lexicon term."""
        is_strong = abs(self._valences.get(norm, 0)) >= MIN_KNOWN_VALENCE
        return is_strong or norm in self._vocabulary.common_words or norm in self._titles

    def _is_unlisted(self, norm: str) -> bool:
        """Return whether a bundled language lacks a word. Two in a row may be a full name."""
        return self._vocabulary.is_bundled and norm.isalpha() and not self._is_known(norm)

    def _is_identifier(self, token: str) -> bool:
        """Return whether a lower-case token may be an address, a handle, a code or a password."""
        if self._is_known(token) or self._vocabulary.quantity_pattern.fullmatch(token):
            return False
        words = _WORD.findall(token)
        return bool(
            len(token) > MAX_TOKEN_LENGTH
            or _ADDRESS.search(token)
            or (words and _DIGIT.search(token))
            or (_JOINER.search(token) and not all(map(self._is_known, words)))
        )

    def _iter_names(
        self, text: str, marks: list[CharRange], public_ranges: list[CharRange]
    ) -> Iterator[CharRange]:
        """Yield the range of each word that may be a name, with any number next to it."""
        previous_norm, previous_class, previous_end = "", _WordClass.ORDINARY, 0
        for match in _WORD_IN_CONTEXT.finditer(text):
            word_range = match.span("word")
            gap = text[previous_end : word_range[0]]
            is_title = previous_norm in self._titles
            is_initial = len(previous_norm) == 1 and previous_class >= _WordClass.NAME
            if (is_title or is_initial) and len(previous_norm) <= MAX_ABBREVIATION_LENGTH:
                gap = gap.removeprefix(".")
            if gap not in ("", " ", "-"):
                previous_class = _WordClass.ORDINARY
            elif is_title:
                previous_class = _WordClass.PERSON
            norm = match["word"].lower().replace("’", "'")
            if not self._is_known(norm):
                norm = norm.partition("'")[0]  # "Maria's", "I'm"
            bigram = norm, match["next"].strip().lower()
            if " ".join(bigram) in self._vocabulary.non_name_phrases:
                word_class = _WordClass.ORDINARY
            elif all(map(self._is_unlisted, bigram)) and not has_overlap(
                word_range, marks + public_ranges
            ):
                word_class = _WordClass.PERSON
            else:
                word_class = self._classify_word(
                    match["word"],
                    norm,
                    previous_class,
                    follows_cue=gap == " " and previous_norm in self._vocabulary.name_cues,
                    starts_sentence=not previous_end or bool(_SENTENCE_END.search(gap)),
                    is_marked=has_overlap(word_range, marks),
                    is_public=has_overlap(word_range, public_ranges),
                )
            if word_class:
                yield match.start(), match.end("number")
            previous_norm, previous_class, previous_end = norm, word_class, word_range[1]

    def _classify_word(
        self,
        word: str,
        norm: str,
        previous_class: _WordClass,
        *,
        follows_cue: bool,
        starts_sentence: bool,
        is_marked: bool,
        is_public: bool,
    ) -> _WordClass:
        """Classify a word by its case, the word lists and the class of the word just before it."""
        vocabulary = self._vocabulary
        # In a bundled language, a word in a script without case is as unexpected as a capital.
        is_lower = word.islower() if vocabulary.is_bundled else word == word.lower()
        is_title_case = not is_lower and not word.isupper()
        is_known = is_marked or self._is_known(norm)
        follows_person = previous_class == _WordClass.PERSON
        follows_name = previous_class >= _WordClass.NAME
        if is_public and not (follows_person and is_title_case):
            return _WordClass.ORDINARY
        if norm in vocabulary.names and not (is_lower and is_known):
            return _WordClass.PERSON
        if norm in vocabulary.ambiguous_names and (follows_person or not is_lower):
            return _WordClass.PERSON
        if follows_person and not is_known:
            return _WordClass.PERSON
        if is_lower or norm in vocabulary.function_words:
            return _WordClass.ORDINARY
        is_possessive = word.endswith(("'s", "’s"))
        if not is_known or (is_title_case and (follows_name or follows_cue or is_possessive)):
            return _WordClass.NAME
        is_unexpected = not starts_sentence if is_title_case else follows_name
        return _WordClass.CAPITALIZED if is_unexpected and not is_marked else _WordClass.ORDINARY


def has_overlap(char_range: CharRange, ranges: list[CharRange]) -> bool:
    """Return whether `char_range` shares a character with any of `ranges`."""
    return any(start < char_range[1] and char_range[0] < end for start, end in ranges)
