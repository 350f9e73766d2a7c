"""Cache analyzers by their settings, so that repeated calls to `analyze` load a lexicon once."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.directory import RULES_FILE, LexiconDirectory
from spacy_vader.lexicon.settings import SCORING_NAMES, Settings, is_path

MAX_LEXICON_COUNT = 64
MAX_SCORING_COUNT = 128  # scoring configurations for each lexicon


def get_analyzer(lang: str, settings: Mapping[str, Any]) -> Analyzer:
    """Return the cached analyzer for `lang` and `settings`, building it on first use."""
    if not settings:
        return _get_default_analyzer(lang)
    lexicon_settings = dict(settings)
    scoring_settings = {
        name: lexicon_settings.pop(name) for name in SCORING_NAMES if name in lexicon_settings
    }
    get_variant = _get_analyzer_factory(_SettingsKey(lang, lexicon_settings))
    return get_variant(_SettingsKey(lang, scoring_settings))


class _SettingsKey:
    """Settings as a hashable cache key. Editing a file or directory that they name changes it."""

    def __init__(self, lang: str, settings: Mapping[str, Any]) -> None:
        self.lang = lang
        self.settings = {
            name: list(value) if isinstance(value, Iterator) else value
            for name, value in settings.items()
        }
        self._key = (
            lang,
            *[(name, _compute_fingerprint(lang, value)) for name, value in self.settings.items()],
        )

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SettingsKey) and self._key == other._key


def _compute_fingerprint(lang: str, value: Any) -> Hashable:
    """Return a hashable that identifies a setting's `value` and the state of its files, if any."""
    if isinstance(value, Lexicon):
        return value
    if is_path(value) and (signature := _read_file_signature(os.fspath(value))):
        path = os.fspath(value)
        if not os.path.isdir(path):  # noqa: PTH112 (creating a Path costs more than scoring a text)
            return signature
        rules_signature = _read_file_signature(f"{path}/{RULES_FILE}")
        source_files = _list_source_files(lang, path, signature, rules_signature)
        return signature, *map(_read_file_signature, source_files)
    # The repr of a long NumPy array or pandas Series omits elements.
    return repr(list(value) if isinstance(value, Iterable) and hasattr(value, "dtype") else value)


def _read_file_signature(path: str) -> Hashable:
    """Return a value that changes with the file or directory at `path`; None if it is absent."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return path, status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=MAX_LEXICON_COUNT)
def _list_source_files(lang: str, directory: str, *signatures: Hashable) -> list[str]:
    """List the files that a lexicon directory loads. `signatures` only invalidate the cache."""
    try:
        return list(map(str, LexiconDirectory(Path(directory), lang).list_source_files()))
    except InputError:  # Loading raises it again if the setting does refer to this directory.
        return []


@lru_cache(maxsize=MAX_LEXICON_COUNT)
def _get_analyzer_factory(lexicon_key: _SettingsKey) -> Callable[[_SettingsKey], Analyzer]:
    """Return a cached function from scoring settings to analyzers for one lexicon.

    Those analyzers share one engine and one tokenizer, and are evicted together.
    """
    lang, settings = lexicon_key.lang, lexicon_key.settings
    base = Analyzer(Settings(lang, settings).resolve()) if settings else _get_default_analyzer(lang)

    @lru_cache(maxsize=MAX_SCORING_COUNT)
    def get_variant(scoring_key: _SettingsKey) -> Analyzer:
        return base.with_scoring(base.lexicon.scoring.with_settings(scoring_key.settings))

    return get_variant


@lru_cache
def _get_default_analyzer(lang: str) -> Analyzer:
    return Analyzer(Settings(lang, {}).resolve())
