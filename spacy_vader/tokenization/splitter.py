"""Split whitespace-free text into words, emoticons, emoji, URLs and mentions."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import pairwise
from typing import Final

from spacy_vader.lexicon import normalize_text
from spacy_vader.tokenization.longest_match import MaxMatchSegmenter
from spacy_vader.tokenization.word import BEFORE_COMMA, BEFORE_PAUSE, BEFORE_UNSPACED_STOP, EMOJI

_LETTER: Final = r"[^\W\d_]"
_ALNUM: Final = r"[^\W_]"
# Accents, and the vowel signs of Hindi, Arabic or Thai, which Python does not count as letters.
_COMBINING_MARKS: Final = "".join(
    [char for char in map(chr, range(0x300, 0x1800)) if unicodedata.category(char)[0] == "M"]
)
_WORD_CHAR: Final = rf"(?:{_ALNUM}|[{_COMBINING_MARKS}\u00ad])"
_SHORT_CONJUNCTION: Final = r"(?<!\w{3})[&+]|[&+](?!\w{3})"  # "R&B", but not "love&hate"
# Word-internal punctuation: hyphens, apostrophes, the stars of "f**k" and separators in a number.
_JOINER: Final = (
    r"(?:[-‐‑_'’‘ʼ´′`@%^=\u200b-\u200d\u2060]|[*$]++"
    rf"|{_SHORT_CONJUNCTION}|(?<=\d)[.,:/](?=\d))"
)
_INITIALS: Final = rf"{_LETTER}(?:[./]{_LETTER})++(?!{_ALNUM})"
_WORD: Final = re.compile(rf"{_INITIALS}|{_WORD_CHAR}++(?:{_JOINER}{_WORD_CHAR}++)*+")
_STRIPPED_TEXT: Final = re.compile(rf"{_ALNUM}(?:.*{_WORD_CHAR})?")

_PICTOGRAPH: Final = "[‼⁉↔-↪⌚-⏿Ⓜ▪-➿⤴⤵⬅-⭕〰〽㊗㊙\U0001f000-\U0001faff]"
_EMOJI_MODIFIERS: Final = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"
_FLAG: Final = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP: Final = "[0-9#*]\ufe0f?\u20e3"
EMOJI_PATTERN: Final = re.compile(
    rf"{_FLAG}|{_KEYCAP}"
    rf"|{_PICTOGRAPH}{_EMOJI_MODIFIERS}(?:\u200d{_PICTOGRAPH}{_EMOJI_MODIFIERS})*+"
)

# Top-level domains that are also common words ("it", "me", "so") are left out.
_TOP_LEVEL_DOMAIN: Final = "com|org|net|edu|gov|io|co|id|uk|de|fr|au|ca|eu|nl|ru|info|biz|ly"
_HOST: Final = r"[\w-]++(?:\.[\w-]++)"
_URL_OR_MENTION: Final = (
    r"(?:(?:https?|ftp)://|(?<!\w)www\.|(?<![\w+])[a-z]{2,}+://)(?:[!-~]*[\w/])?"
    rf"|(?<![\w.+-])[\w.+-]++@{_HOST}++"
    rf"|(?<![\w.-])(?:[\w-]++\.)+(?:(?-i:{_TOP_LEVEL_DOMAIN}|{_TOP_LEVEL_DOMAIN.upper()})\b"
    r"(?:(?=/)[!-~]*[\w/])?|[a-z]{2,}+/[!-~]*[\w/])"
    r"|(?<!\w)@\w++"
)
# Only emoticons that are unlikely to be punctuation: "(see above):" and "size:L" contain none.
_UNSPACED_EMOTICON: Final = (
    rf"(?<!\d)(?:[:;=]['-]?(?:\)|[(/](?!{_ALNUM}|/))|[:;]-?[DPp](?!{_ALNUM})|</?3(?![0-24-9]))"
)
_SPECIAL_TOKEN: Final = re.compile(
    rf"(?P<url_or_mention>(?i:{_URL_OR_MENTION}))|(?P<emoji>{EMOJI_PATTERN.pattern})"
    rf"|(?P<emoticon>{_UNSPACED_EMOTICON})"
)
_find_special_char: Final = re.compile(r"[@:;=<]|\w\.\w|[^ -~]").search
_SEPARATOR: Final = re.compile(r"[/—–&+]|--")
_PAUSE_PUNCTUATION: Final = re.compile(r"[,;:…—–，、；：،؛]|\.\.|^-+$")
_STOP_PUNCTUATION: Final = re.compile(r"[!?。！？]|(?<!\.)\.(?!\.)")
_PUNCTUATION_AROUND_EMOTICON: Final = ".,!?…\"'“”‘’"
_MAX_TERM_PUNCTUATION_LENGTH: Final = 8

# Token types. The third type is the trigger flag `EMOJI`.
PLAIN: Final = 0
URL_OR_MENTION: Final = -1  # also an email address

# The start offset, the end offset and the type of a token.
TokenSpan = tuple[int, int, int]


def strip_punctuation(text: str) -> str:
    """Return `text` without its leading and trailing punctuation."""
    if text.isalnum():
        return text
    return match[0] if (match := _STRIPPED_TEXT.search(text)) else ""


def has_alphanumeric_ends(term: str) -> bool:
    """Return whether `term` neither starts nor ends with punctuation."""
    return term[0].isalnum() and (term[-1].isalnum() or term[-1] in _COMBINING_MARKS)


@lru_cache(maxsize=1024)
def get_punctuation_flags(punctuation: str, has_next_word: bool) -> int:
    """Return the trigger flags of a word that `punctuation` follows within its chunk."""
    flags = BEFORE_PAUSE if _PAUSE_PUNCTUATION.search(punctuation) else 0
    if "," in punctuation:
        flags |= BEFORE_COMMA
    if has_next_word and _STOP_PUNCTUATION.search(punctuation):
        flags |= BEFORE_UNSPACED_STOP
    return flags


class WordSplitter:
    """A splitter for whitespace-free text that keeps the lexicon's terms intact.

    Args:
        terms: The terms that contain a character other than a letter.
        stripped_terms: The terms that start or end with punctuation, in lower case and stripped of
            that punctuation.
        segmenter: The segmenter for scripts without spaces, if the lexicon has terms in one.
    """

    def __init__(
        self,
        terms: Container[str],
        stripped_terms: Container[str],
        segmenter: MaxMatchSegmenter | None,
    ) -> None:
        self._segmenter = segmenter
        self._terms = terms
        self._stripped_terms = stripped_terms

    def split_words(self, text: str) -> list[TokenSpan]:
        """Return the tokens of `text` in order. Pure punctuation is one token, as in VADER."""
        if token := self._match_term(text, 0, len(text)):
            return [token]
        tokens: list[TokenSpan] = []
        previous_end = 0
        for match in _SPECIAL_TOKEN.finditer(text) if _find_special_char(text) else ():
            start, end = match.span()
            if match.lastgroup == "emoticon" and not self._is_emoticon(text, start, end):
                continue
            tokens += self._split_plain_text(text, previous_end, start)
            if match.lastgroup == "url_or_mention":
                tokens.append(self._match_term(text, start, end) or (start, end, URL_OR_MENTION))
            else:
                tokens.append((start, end, EMOJI if match.lastgroup == "emoji" else PLAIN))
            previous_end = end
        tokens += self._split_plain_text(text, previous_end, len(text))
        return tokens or [(0, len(text), PLAIN)]

    def _split_plain_text(self, text: str, start: int, end: int) -> list[TokenSpan]:
        """Split `text[start:end]`, which contains no URL, mention or emoji, into tokens."""
        # The text next to a URL or an emoji can be an emoticon, but "(@user):" contains none.
        is_remainder = 0 < end - start < len(text) and text[start] not in ")]"
        if is_remainder and (token := self._match_term(text, start, end)):
            return [token]
        tokens: list[TokenSpan] = []
        for match in _WORD.finditer(text, start, end):
            word_start, word_end = match.span()
            # A slash or a dash counts as a word whether or not it has spaces around it.
            if tokens and (separator := _SEPARATOR.search(text, tokens[-1][1], word_start)):
                tokens.append((separator.start(), separator.end(), PLAIN))
            if self._segmenter is None:
                tokens.append((word_start, word_end, PLAIN))
            else:
                boundaries = self._segmenter.find_boundaries(text, word_start, word_end)
                tokens += [(left, right, PLAIN) for left, right in pairwise(boundaries)]
        return tokens

    def _is_emoticon(self, text: str, start: int, end: int) -> bool:
        """Return whether `text[start:end]` is a term and does not follow a lone letter ("C:/")."""
        follows_initial = start == 1 and text[0].isalpha()
        return not follows_initial and self._is_term(text[start:end])

    def _match_term(self, text: str, start: int, end: int) -> TokenSpan | None:
        """Find the longest term that covers `text[start:end]` except for outer punctuation."""
        if self._is_term(text[start:end]):
            return start, end, EMOJI if EMOJI_PATTERN.fullmatch(text, start, end) else PLAIN
        if (stripped := _STRIPPED_TEXT.search(text, start, end)) is None:
            emoticon = text[start:end].lstrip(_PUNCTUATION_AROUND_EMOTICON)
            start = end - len(emoticon)
            end = start + len(emoticon.rstrip(_PUNCTUATION_AROUND_EMOTICON))
            if EMOJI_PATTERN.search(text, start, end) or not self._is_term(text[start:end]):
                return None
            return start, end, PLAIN
        if not text.isascii() and EMOJI_PATTERN.search(text, start, end):
            return None
        word, (word_start, word_end) = stripped[0], stripped.span()
        # "D:" before a slash is a drive letter.
        if word.lower() in self._stripped_terms and text[end - 1] not in "/\\":
            min_start = max(start, word_start - _MAX_TERM_PUNCTUATION_LENGTH)
            max_end = min(end, word_end + _MAX_TERM_PUNCTUATION_LENGTH)
            for left in range(min_start, word_start + 1):
                for right in range(max_end, word_end - 1, -1):
                    if (left, right) != (word_start, word_end) and self._is_term(text[left:right]):
                        return left, right, PLAIN
        # Punctuation inside a term ("j/k", "node.js") must not split it.
        if not word.isalnum() and self._is_term(word) and "@" not in text[start:word_start]:
            return word_start, word_end, PLAIN
        return None

    def _is_term(self, text: str) -> bool:
        normalized = normalize_text(text)
        return normalized in self._terms or normalized.lower() in self._terms
