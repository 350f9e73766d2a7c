"""Validate a user's settings, and resolve them to a lexicon."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from spacy_vader.errors import InputError
from spacy_vader.lexicon import Lexicon, Override, ScoringConfig, list_languages
from spacy_vader.lexicon.directory import DEFAULT_LEXICON
from spacy_vader.lexicon.entries import check_overrides, check_term, iter_inline_entries
from spacy_vader.lexicon.keywords import CueKeywords, ScoringKeywords, SettingKeywords
from spacy_vader.lexicon.layers import read_user_entries
from spacy_vader.lexicon.loader import load_lexicon

SCORING_NAMES = tuple(ScoringKeywords.__annotations__)
CUE_NAMES = tuple(CueKeywords.__annotations__)
SETTING_NAMES = tuple(SettingKeywords.__annotations__)
# The valence of an increase in a user's quantity, by setting.
QUANTITY_VALENCES = {"good_quantities": 1.8, "bad_quantities": -1.8}
# The placeholder in a config for a Lexicon object, which is saved with the component.
EMBEDDED_LEXICON = "(held by the component)"


class Settings:
    """A user's settings. Inline values are validated at once, and files are read on first use."""

    def __init__(self, lang: str, user_settings: Mapping[str, Any]) -> None:
        lexicon, overrides = user_settings.get("lexicon"), user_settings.get("overrides")
        _check_language(lang, lexicon)
        if unknown_names := user_settings.keys() - SETTING_NAMES:
            raise InputError(
                f'"{min(unknown_names)}" is not a setting; use one of {", ".join(SETTING_NAMES)}.'
            )
        self.lang = lang
        self.user_settings: dict[str, Any] = {
            name: user_settings.get(name) for name in SETTING_NAMES
        }
        self._scoring = {name: user_settings.get(name) for name in SCORING_NAMES}
        ScoringConfig().with_settings(self._scoring)  # only to validate them
        self.cues = _check_cue_settings(user_settings)
        self._base: Lexicon | None = None
        self._overrides: list[Override] | None = None
        if isinstance(lexicon, Lexicon):
            self.base = lexicon
        elif not (lexicon is None or is_path(lexicon)):
            raise InputError(
                f"lexicon is {lexicon!r}; give a bundled name or a path. Entries go in overrides."
            )
        if not is_path(overrides):
            self.overrides = check_overrides(
                iter_inline_entries(() if overrides is None else overrides)
            )

    @property
    def base(self) -> Lexicon:
        """The lexicon before any other setting is applied."""
        if self._base is None:
            source = self.user_settings["lexicon"]
            self._base = load_lexicon(self.lang, DEFAULT_LEXICON if source is None else source)
        return self._base

    @base.setter
    def base(self, lexicon: Lexicon) -> None:
        if lexicon.lang != self.lang:
            raise InputError(
                f'The lexicon is for "{lexicon.lang}", not "{self.lang}"; use that language.'
            )
        self._base = lexicon

    @property
    def overrides(self) -> list[Override]:
        """The validated overrides, inline or from their file."""
        if self._overrides is None:
            _, entries = read_user_entries(self.user_settings["overrides"])
            self._overrides = check_overrides(entries)
        return self._overrides

    @overrides.setter
    def overrides(self, overrides: list[Override]) -> None:
        self._overrides = overrides

    def resolve(self) -> Lexicon:
        """Return the base lexicon with every other setting applied."""
        lexicon = self.base.with_overrides(self.overrides)
        cues = {name: terms for name, terms in self.cues.items() if name not in QUANTITY_VALENCES}
        quantities = {
            term: valence
            for name, valence in QUANTITY_VALENCES.items()
            for term in self.cues.get(name, [])
        }
        if quantities:
            if conflicts := quantities.keys() & dict(self.overrides).keys():
                raise InputError(
                    f'"{min(conflicts)}" is both a quantity and an override; keep it in one.'
                )
            if not lexicon.grammar.cues.get("rising_words"):
                raise InputError(
                    f'"{min(quantities)}" is given as a quantity, but the lexicon has no '
                    'rising_words; use a lexicon that has them, such as "finance".'
                )
            lexicon = replace(lexicon, valences=lexicon.valences | quantities)
            cues["quantities"] = list(quantities)
        return replace(
            lexicon,
            grammar=lexicon.grammar.with_user_cues(cues),
            scoring=lexicon.scoring.with_settings(self._scoring),
        )


def is_path(value: object) -> bool:
    """Return whether a setting's value is a path or a bundled name, and not inline content."""
    return isinstance(value, str | os.PathLike)


def _check_cue_settings(user_settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return the normalized terms of each cue setting. A term may be in only one setting."""
    cues = {}
    for name in CUE_NAMES:
        if (terms := user_settings.get(name)) is not None:
            if isinstance(terms, str | Mapping) or not isinstance(terms, Iterable):
                raise InputError(f'{name} is {terms!r}; give a list of terms, as in ["a", "b c"].')
            cues[name] = [check_term(term, name).lower() for term in terms]
    setting_counts = Counter(term for terms in cues.values() for term in set(terms))
    if duplicates := [term for term, count in setting_counts.items() if count > 1]:
        raise InputError(f'"{duplicates[0]}" is in two of {", ".join(CUE_NAMES)}; keep it in one.')
    return cues


def _check_language(lang: object, lexicon: object) -> None:
    """Require a bundled language, or a spaCy language code together with a user's `lexicon`."""
    if lang in list_languages():
        return
    if lexicon is None:
        bundled_codes = " or ".join(f'"{code}"' for code in list_languages())
        raise InputError(
            f"spacy-vader has no lexicon for the language {lang!r}; use {bundled_codes}, "
            "or give your own directory or file as the lexicon."
        )
    from spacy.util import get_lang_class  # A bundled language does not need spaCy.

    try:
        code = get_lang_class(lang).lang if isinstance(lang, str) and lang.isidentifier() else None
    except (ImportError, AttributeError):
        code = None
    if code != lang:
        hint = f'use "{code}"' if code else 'use one of its codes, or "xx" for any other language'
        raise InputError(f"spaCy has no language {lang!r}; {hint}.")
