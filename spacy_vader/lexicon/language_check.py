"""Refuse texts in another language when the user did not state one, and English is assumed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import ceil

from spacy_vader.errors import InputError
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.bundled import list_languages
from spacy_vader.lexicon.tsv import read_tsv

MARKERS_PATH = LEXICONS_DIRECTORY / "shared" / "language_markers.tsv"

# How a command and a function spell the language option, for the error.
COMMAND_LANG_SYNTAX, KEYWORD_LANG_SYNTAX = "--lang {}", 'lang="{}"'

MAX_FOREIGN_RATIO = 0.15
# A few foreign words are no evidence about a corpus, whatever their share of it.
MIN_FOREIGN_TEXT_COUNT = 3
MIN_FOREIGN_CHARACTER_COUNT = 200
FIRST_SAMPLE_SIZE, LATER_SAMPLE_SIZE = 250, 25
BATCH_SIZE = 1000
MAX_SAMPLED_LENGTH = 400
# The markers of a language must outnumber the English ones by this many, or by 1 in a short text.
MIN_MARKER_LEAD = 2
MAX_SHORT_WORD_COUNT = 4
NON_LATIN = "non-Latin"

_LETTER_RUN = re.compile(r"[^\W\d_]+")
_LINK_OR_MENTION = re.compile(r"https?://\S+|[@#$]\w+")
# The Latin blocks, and the styled letters that people use in place of them.
_LATIN_LETTER = re.compile("[A-Za-z\xc0-\u02af\u1d00-\u1eff\uff21-\uff5a\U0001d400-\U0001d7ff]")


class LanguageCheck:
    """Samples batches of texts, and raises once too many of all the texts so far are foreign.

    Args:
        option: A format string that spells the option `lang` with a value, for the error.
        requested_lang: The language that the user gave. If there is one, nothing is checked.
        lexicon_lang: The language of the lexicon in use. Only "en" is checked.
    """

    def __init__(
        self, option: str, requested_lang: str | None = None, lexicon_lang: str = "en"
    ) -> None:
        self._is_enabled = not requested_lang and lexicon_lang == "en"
        self._option = option
        # Estimates: each sampled text stands for the texts that were skipped after it.
        self._text_count = 0
        self._foreign_counts = Counter[str]()
        self._foreign_character_count = 0

    def check_batch(self, texts: Sequence[str]) -> None:
        """Add an evenly spaced sample of `texts` to the estimate, and raise if it is too high."""
        if not self._is_enabled:
            return
        texts = [text for text in texts if text]
        sample_size = LATER_SAMPLE_SIZE if self._text_count >= BATCH_SIZE else FIRST_SAMPLE_SIZE
        # An odd step cannot miss a language that every other row has.
        step = ceil(len(texts) / sample_size) | 1
        for text in texts[::step]:
            self._text_count += step
            if lang := detect_foreign_language(text[:MAX_SAMPLED_LENGTH]):
                self._foreign_counts[lang] += step
                self._foreign_character_count += len(text)
        foreign_count = self._foreign_counts.total()
        has_evidence = (
            foreign_count >= MIN_FOREIGN_TEXT_COUNT
            or self._foreign_character_count >= MIN_FOREIGN_CHARACTER_COUNT
        )
        if has_evidence and foreign_count > MAX_FOREIGN_RATIO * self._text_count:
            raise InputError(self._describe_error(foreign_count / self._text_count))

    def iter_checked(self, texts: Iterable[str]) -> Iterator[str]:
        """Yield `texts`, each after the batch that holds it has passed the check."""
        remaining = iter(texts)
        while batch := list(islice(remaining, BATCH_SIZE)):
            self.check_batch(batch)
            yield from batch

    def _describe_error(self, foreign_ratio: float) -> str:
        """Name the commonest foreign language, and the values of `lang` that would work."""
        ((lang, _),) = self._foreign_counts.most_common(1)
        if lang in list_languages():
            remediation = f'They look like "{lang}": give {self._option.format(lang)}'
        else:
            guess = "have a non-Latin script" if lang == NON_LATIN else f'look like "{lang}"'
            remediation = (
                f"They {guess}, for which no lexicon is bundled: give "
                f"{self._option.format('CODE')} with a lexicon of your own"
            )
        return (
            f"No language was given, and at least {foreign_ratio:.0%} of a sample of the texts are "
            f"not in English. {remediation}, or {self._option.format('en')} to score them as "
            "English."
        )


def detect_foreign_language(text: str) -> str | None:
    """Return the language whose markers clearly outnumber the English ones in `text`, if any."""
    words = split_letter_runs(text)
    if not (text.isascii() or is_latin("".join(words))):
        return NON_LATIN
    markers = _load_markers()
    votes = Counter(" ".join([markers[word] for word in set(words) if word in markers]).split())
    min_votes = votes.pop("en", 0) + (MIN_MARKER_LEAD if len(words) > MAX_SHORT_WORD_COUNT else 1)
    lang = max(sorted(votes), key=votes.__getitem__, default=None)
    return lang if lang and votes[lang] >= min_votes else None


def split_letter_runs(text: str) -> list[str]:
    """Return the lower-case runs of letters in `text`, without links, mentions and hashtags."""
    return _LETTER_RUN.findall(_LINK_OR_MENTION.sub(" ", text).lower())


def is_latin(letters: str) -> bool:
    """Return whether at least half of `letters` belong to the Latin script."""
    return 2 * len(_LATIN_LETTER.findall(letters)) >= len(letters)


@cache
def _load_markers() -> dict[str, str]:
    """Load each marker word with the space-separated codes of its languages."""
    _, (terms, languages) = read_tsv(MARKERS_PATH)
    return dict(zip(terms, languages, strict=True))
