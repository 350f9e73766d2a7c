"""The `Lexicon` type, which represents bundled, overridden, learned and induced lexicons alike."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from spacy_vader.errors import InputError
from spacy_vader.io.atomic import write_atomic
from spacy_vader.lexicon.entries import ADDITIVE_KIND, MAX_VALENCE, Override, fold_case
from spacy_vader.lexicon.layers import Layer, read_user_layer
from spacy_vader.lexicon.rule_config import PRIORITY_TERMS_KEY, STRONG_TERMS_KEY, RuleConfig
from spacy_vader.lexicon.scoring_config import ScoringConfig, check_number
from spacy_vader.lexicon.tsv import format_rows, format_settings

# The `rules` setting of a file that ends with its rule configuration.
EMBEDDED_RULES_NAME = "own"

_REPEATED_CHARACTER = re.compile(r"(.)\1+")
_ELONGATION = re.compile(r"([^\W\d_])\1\1")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Terms with their valences, the rule configuration of their language, and scoring settings.

    Attributes:
        lang: The language code.
        grammar: The cues and the parameters of the rules.
        valences: The valence of each term. A phrase here replaces its words.
        additions: Terms whose valence is added to that of their words. They never change how
            another word is scored.
        scoring: The settings for aggregation and classification.
        rules: The name of the bundled lexicon that `grammar` comes from, or "" if there is none.
        folder: The user's directory that the lexicon was read from, or None.
    """

    lang: str
    grammar: RuleConfig = field(repr=False)
    valences: dict[str, float] = field(default_factory=dict, repr=False)
    additions: dict[str, float] = field(default_factory=dict, repr=False)
    scoring: ScoringConfig = field(default_factory=ScoringConfig)
    rules: str = ""
    folder: Path | None = None

    def with_files(self, paths: Iterable[str | os.PathLike[str]]) -> "Lexicon":
        """Add the entries and settings of lexicon files.

        Args:
            paths: Files in any supported table format. A later file overrides an earlier one.

        Returns:
            A new lexicon.
        """
        return apply_layers(self, map(read_user_layer, paths))

    def with_scoring(self, scoring: ScoringConfig) -> Self:
        """Replace the scoring settings.

        Args:
            scoring: The new settings.

        Returns:
            A new lexicon that shares this one's entries.
        """
        return replace(self, scoring=scoring)

    def with_overrides(self, overrides: Iterable[Override]) -> Self:
        """Set or remove the valences of terms, in every letter case.

        Args:
            overrides: Pairs of a lower-case term and its valence. None removes the term.

        Returns:
            A new lexicon, or this one if `overrides` is empty.
        """
        changes = dict(overrides)
        if not changes:
            return self
        kept = {term: value for term, value in self.valences.items() if term.lower() not in changes}
        if PRIORITY_TERMS_KEY in self.grammar.cues:
            kept = _drop_elongated_forms(kept, changes)
        new_valences = _drop_removed_terms(changes)
        grammar = (
            self.grammar.with_ignored_terms([term for term in changes if term not in new_valences])
            .with_scored_terms(new_valences)
            .with_priority_terms(self._select_priority_terms(changes))
        )
        if self.scoring.weak_below:
            grammar = grammar.with_appended_cues(STRONG_TERMS_KEY, new_valences)
        additions = {term: value for term, value in self.additions.items() if term not in changes}
        return replace(self, grammar=grammar, valences=kept | new_valences, additions=additions)

    def _select_priority_terms(self, overrides: Mapping[str, float | None]) -> list[str]:
        """Select the overridden terms that take precedence over the phrases that contain them.

        Left out are negators, so that "not only" stays a phrase, removed phrases, and words that
        have no valence before or after the override.
        """
        negators = self.grammar.get_cues_in_category("negators")
        return [
            term
            for term, valence in overrides.items()
            if term not in negators
            if (valence is not None if " " in term else valence or self.valences.get(term))
        ]

    def to_tsv(self) -> str:
        """Serialize the settings and the entries.

        Returns:
            The text of a file that `lexicon=` accepts.
        """
        settings = {"language": self.lang, "rules": self.rules or EMBEDDED_RULES_NAME}
        rows = [(term, valence, "") for term, valence in self.valences.items()]
        rows += [(term, valence, ADDITIVE_KIND) for term, valence in self.additions.items()]
        return (
            format_settings(settings | self.scoring._asdict())
            + format_rows([("term", "valence", "kind"), *sorted(rows)])
            + format_settings({} if self.rules else self.grammar.to_comments())
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the text of `to_tsv` to a file, atomically.

        Args:
            path: The file to create or replace.
        """
        write_atomic(path, self.to_tsv().encode())


def apply_layers(lexicon: Lexicon, layers: Iterable[Layer]) -> Lexicon:
    """Return a copy of `lexicon` with each layer's entries and settings applied in order."""
    valences: dict[str, float | None] = dict(lexicon.valences)
    additions: dict[str, float | None] = dict(lexicon.additions)
    scoring = lexicon.scoring
    for layer in layers:
        if (lang := layer.settings.get("language", lexicon.lang)) != lexicon.lang:
            raise InputError(
                f'{layer.path} is a lexicon for "{lang}", not "{lexicon.lang}"; use that language.'
            )
        scoring = scoring.with_settings(layer.settings, f"{layer.path}: ")
        # `drops_below` removes the earlier layers' entries with a small, non-zero valence.
        if (setting := layer.settings.get("drops_below")) is not None:
            min_abs_valence = check_number(f"{layer.path}: drops_below", setting, 0, MAX_VALENCE)
            valences = {
                term: valence
                for term, valence in valences.items()
                if not valence or abs(valence) >= min_abs_valence
            }
        valences |= layer.valences
        additions |= layer.additions
    return replace(
        lexicon,
        valences=_drop_removed_terms(fold_case(valences)),
        additions=_drop_removed_terms(additions),
        scoring=scoring,
    )


def _drop_elongated_forms(valences: dict[str, float], terms: Iterable[str]) -> dict[str, float]:
    """Drop the elongated forms of `terms`, so that "goooood" follows an override of "good"."""
    collapsed_terms = {_REPEATED_CHARACTER.sub(r"\1", term) for term in terms}
    return {
        term: valence
        for term, valence in valences.items()
        if not (
            _ELONGATION.search(term) and _REPEATED_CHARACTER.sub(r"\1", term) in collapsed_terms
        )
    }


def _drop_removed_terms(valences: Mapping[str, float | None]) -> dict[str, float]:
    return {term: valence for term, valence in valences.items() if valence is not None}
