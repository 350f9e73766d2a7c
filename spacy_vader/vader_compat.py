"""A drop-in replacement for the `SentimentIntensityAnalyzer` of vaderSentiment and NLTK."""

import math
import os
import re
import string
import unicodedata
from collections.abc import Callable, Mapping, MutableMapping, Set
from dataclasses import replace
from functools import cache, wraps
from typing import Any, Unpack
from urllib.parse import urlsplit

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.io.numbers import to_float
from spacy_vader.io.readers.entries import read_entries
from spacy_vader.io.texts import is_missing
from spacy_vader.lexicon import Lexicon, list_languages
from spacy_vader.lexicon.bundled import load_empty_lexicon
from spacy_vader.lexicon.entries import fold_case, normalize_text
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.lexicon.settings import Settings

VADER_LEXICON = "vader"
DEFAULT_LEXICON_FILE = "vader_lexicon.txt"
DEFAULT_EMOJI_FILE = "emoji_utf8_lexicon.txt"
# NLTK's resource name for its lexicon, or any path into the archive that `nltk.download` fetches.
_NLTK_LEXICON_PATTERN = re.compile(
    r"((nltk:)?sentiment|(.*[:/\\])?vader_lexicon\.zip)[/\\]vader_lexicon[/\\]vader_lexicon\.txt"
)
_EMOJI_RANGES = (range(0x2600, 0x27C0), range(0x2B50, 0x2B56), range(0x1F300, 0x1FB00))
_UNKNOWN_VERSION = -1


def _count_mutations(method: Callable[..., Any]) -> Any:
    """Wrap a mutating dict `method` so that it increments `_VersionedDict.version`."""

    @wraps(method)
    def call_method(self: "_VersionedDict", /, *args: Any, **kwargs: Any) -> Any:
        size_before = len(self)
        try:
            return method(self, *args, **kwargs)
        finally:
            if method is not dict.setdefault or len(self) != size_before:
                self.version += 1

    return call_method


class _VersionedDict(dict[str, float]):
    """A dict whose `version` increases with each mutation, so that detecting one takes O(1)."""

    version = 0

    __setitem__ = _count_mutations(dict.__setitem__)
    __delitem__ = _count_mutations(dict.__delitem__)
    __ior__ = _count_mutations(dict.__ior__)
    clear = _count_mutations(dict.clear)
    pop = _count_mutations(dict.pop)
    popitem = _count_mutations(dict.popitem)
    setdefault = _count_mutations(dict.setdefault)
    update = _count_mutations(dict.update)


class SentimentIntensityAnalyzer:
    """An analyzer with the interface of vaderSentiment's and NLTK's class of the same name.

    Args:
        lexicon_file: A file of terms and valences that replaces the words, but not the rules or
            the emoji. Either library's name for its own file selects the bundled lexicon.
        emoji_lexicon: Only the default is accepted. Set an emoji's valence in `lexicon` instead.
        lang: The language code. A language that is not bundled needs a `lexicon_file`.
        **settings: The settings of `analyze`. In English, `lexicon` defaults to `"vader"`.
    """

    @expand_settings_signature
    def __init__(
        self,
        lexicon_file: str | os.PathLike[str] = DEFAULT_LEXICON_FILE,
        emoji_lexicon: str | os.PathLike[str] = DEFAULT_EMOJI_FILE,
        *,
        lang: str = "en",
        **settings: Unpack[SettingKeywords],
    ) -> None:
        if os.path.basename(emoji_lexicon) != DEFAULT_EMOJI_FILE:  # noqa: PTH119
            raise InputError(
                f'emoji_lexicon="{emoji_lexicon}" is not supported, because emoji have valences '
                'instead of descriptions; omit it, and set them as in analyzer.lexicon["🔥"] = 2.'
            )
        if lang == "en" and settings.get("lexicon") is None:
            settings["lexicon"] = VADER_LEXICON
        path = _resolve_lexicon_path(lexicon_file)
        analyzer = (
            get_analyzer(lang, settings)
            if path is None
            else Analyzer(_load_lexicon_file(path, lang, dict(settings)))
        )
        self._analyzer: Analyzer | None = analyzer
        self._initial_lexicon = analyzer.lexicon
        self._analyzer_entries = analyzer.lexicon.valences  # What `_analyzer` was built from.
        self.lexicon = self.make_lex_dict()

    @property
    def lexicon(self) -> MutableMapping[str, float]:
        """The valence of each term. Mutating or replacing it affects the next score."""
        if not isinstance(self._entries, _VersionedDict):
            self._analyzer_version = _UNKNOWN_VERSION  # The caller may mutate a plain dict.
        return self._entries

    @lexicon.setter
    def lexicon(self, entries: MutableMapping[str, float]) -> None:
        if not isinstance(entries, Mapping):
            raise TypeError(f"lexicon is a {type(entries).__name__}; expected a dict of valences.")
        self._entries, self._analyzer_version = entries, _UNKNOWN_VERSION

    def make_lex_dict(self) -> dict[str, float]:
        """Copy the entries that the analyzer was created with.

        Returns:
            A new dict that maps each term to its valence.
        """
        return _VersionedDict(self._initial_lexicon.valences)

    def polarity_scores(self, text: str) -> dict[str, float]:
        """Score a text.

        Args:
            text: The text. A missing value, such as `None` or NaN, is scored as empty text.

        Returns:
            The ratios `neg`, `neu` and `pos`, and the `compound` score.
        """
        if not isinstance(text, str):
            if not is_missing(text):
                raise TypeError(f"text is {text!r:.60}; expected a string.")
            text = ""
        sentiment = self._get_current_analyzer(text)(text)
        return {
            "neg": sentiment["negative"],
            "neu": sentiment["neutral"],
            "pos": sentiment["positive"],
            "compound": sentiment["compound"],
        }

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_analyzer": None}

    def _get_current_analyzer(self, text: str) -> Analyzer:
        """Return the analyzer for `text`, after rebuilding it if `lexicon` has changed."""
        entries, analyzer, version = self._entries, self._analyzer, self._analyzer_version
        if isinstance(entries, _VersionedDict):
            version = entries.version
        elif version == _UNKNOWN_VERSION or self._has_changed_entries(text):
            version += 1
        if analyzer is None or (
            version != self._analyzer_version and entries != self._analyzer_entries
        ):
            analyzer = Analyzer(_apply_edits(self._initial_lexicon, entries))
            self._analyzer, self._analyzer_entries = analyzer, dict(entries)
        self._analyzer_version = version
        return analyzer

    def _has_changed_entries(self, text: str) -> bool:
        """Check whether a plain `lexicon` dict has changed in size, or in a word of `text`."""
        current, previous = self._entries, self._analyzer_entries
        words = text.lower().split()
        words += [word.strip(string.punctuation) for word in words if not word.isalnum()]
        if not text.isascii():
            words += [word for char in set(text) for word in _load_emoji_names().get(char, ())]
        valences = [*map(current.get, words)]
        return len(current) != len(previous) or valences != [*map(previous.get, words)]


def _resolve_lexicon_path(lexicon_file: str | os.PathLike[str]) -> str | None:
    """Convert a path or an NLTK resource URL to a path. Return None for the bundled lexicon."""
    path = os.fspath(lexicon_file)
    if lexicon_file == DEFAULT_LEXICON_FILE or _NLTK_LEXICON_PATTERN.fullmatch(path):
        return None
    if path.startswith(("file:", "nltk:/")):
        from urllib.request import url2pathname  # slow to import: it loads http and ssl

        return url2pathname(urlsplit(path, allow_fragments=False).path)
    if path.startswith("nltk:"):
        raise InputError(
            f'lexicon_file="{path}" is an NLTK resource other than VADER\'s lexicon, and '
            "nltk_data is not searched; expected the path of the file."
        )
    return path


def _load_lexicon_file(path: str, lang: str, settings: dict[str, Any]) -> Lexicon:
    """Build the lexicon that has the words of the file at `path`, with `settings` applied."""
    content = read_entries(path)
    if not content.entries:
        raise InputError(f"{path} has no entries; each needs a term and a valence.")
    if settings.get("lexicon") is None and lang not in list_languages():
        if "rules" in content.settings:  # `Lexicon.save` wrote it, with the language's rules.
            return Settings(lang, settings | {"lexicon": path}).resolve()
        settings["lexicon"] = load_empty_lexicon(lang)
    checked_settings = Settings(lang, settings)
    base = checked_settings.base
    file_valences = _normalize_entries(
        {
            entry.term: _parse_valence(entry.term, entry.valence, entry.location)
            for entry in content.entries
        }
    )
    emoji_valences = {term: valence for term, valence in base.valences.items() if _is_emoji(term)}
    checked_settings.base = _replace_valences(
        base, emoji_valences | file_valences, file_valences.keys()
    )
    return checked_settings.resolve()


def _apply_edits(base: Lexicon, entries: Mapping[str, object]) -> Lexicon:
    """Build the lexicon for a user's edited `entries`, in which a deletion is a change too."""
    valences = _normalize_entries(entries)
    return _replace_valences(base, valences, valences.keys() | base.valences.keys())


def _normalize_entries(entries: Mapping[str, object]) -> dict[str, float]:
    """Validate the valences, and normalize the terms' case, whitespace and Unicode form."""
    valences = {
        normalized_term: _parse_valence(term, value, "lexicon")
        for term, value in entries.items()
        if isinstance(term, str) and (normalized_term := " ".join(normalize_text(term).split()))
    }
    return {term: valence or 0.0 for term, valence in fold_case(valences).items()}


def _replace_valences(base: Lexicon, valences: dict[str, float], terms: Set[str]) -> Lexicon:
    """Copy `base` with exactly `valences`. Those of `terms` that differ act as overrides.

    VADER scores an emoji as the words of its name. So with VADER's rules, changing one of those
    words gives the emoji the sum of their valences, unless the emoji has a new valence of its own.
    """
    changed_terms = {term for term in terms if valences.get(term) != base.valences.get(term)}
    overrides = {term: valence for term, valence in valences.items() if term in changed_terms}
    if base.rules == VADER_LEXICON:
        overrides |= {
            emoji: sum(valences.get(word, 0.0) for word in name)
            for emoji, name in _load_emoji_names().items()
            if emoji not in overrides and not changed_terms.isdisjoint(name)
        }
    return replace(base.with_overrides(overrides.items()), valences=valences | overrides)


@cache
def _load_emoji_names() -> dict[str, list[str]]:
    """Map each emoji of one code point to the lowercase words of its Unicode name."""
    return {
        char: unicodedata.name(char).lower().split()
        for code_points in _EMOJI_RANGES
        for char in map(chr, code_points)
        if unicodedata.category(char) == "So"
    }


def _parse_valence(term: str, value: Any, location: str) -> float:
    """Convert `value` to a finite float. As in VADER, it may lie outside -4 to 4."""
    valence = to_float(value)
    if not math.isfinite(valence):
        raise InputError(
            f'{location}: the valence of "{term}" is {value!r:.60}; expected a number.'
        )
    return valence


def _is_emoji(term: str) -> bool:
    return not term.isascii() and not any(map(str.isalpha, term))
