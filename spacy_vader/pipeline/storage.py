"""Convert the sentiment component's settings and lexicon to and from its saved state."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import srsly

from spacy_vader.lexicon import Lexicon, RuleConfig, ScoringConfig
from spacy_vader.lexicon.bundled import get_basic_rules_name
from spacy_vader.lexicon.directory import DEFAULT_LEXICON, RETIRED_LEXICON_NAME, migrate_rules_name
from spacy_vader.lexicon.settings import Settings

SENTIMENT_FORMAT_VERSION = 2
STATE_FILE = "state.json"
LEXICON_FILE = "lexicon.tsv"


def export_settings(settings: Settings, directory: Path | None) -> dict[str, Any]:
    """Build the state for `settings`. With a `directory`, the entries go to an editable file."""
    base = settings.base
    state: dict[str, Any] = {
        "language": settings.lang,
        "settings": settings.user_settings,
        "overrides": settings.overrides,
        "rules": base.grammar.to_dict(),
        "rules_name": base.rules,
    }
    if directory is None:
        state["entries"] = [base.valences, base.additions, base.scoring._asdict()]
    else:
        base.save(directory / LEXICON_FILE)
    return state


def restore_settings(
    current: Settings,
    state: Mapping[str, Any],
    directory: Path | None,
    overridden_names: Collection[str],
) -> Settings:
    """Rebuild the settings from `state`, except those that the user has changed.

    Args:
        current: The settings that the component was constructed with. One that is not None wins
            if it differs from the saved value, or is in `overridden_names`.
        state: The result of `export_settings`, from this or an earlier release.
        directory: The directory that holds the lexicon file, or None if `state` has the entries.
        overridden_names: The settings that `spacy.load(config=...)` names.

    Returns:
        The combined settings, which need none of the files that the saved ones named.
    """
    base = _restore_lexicon(state, directory)
    saved_values = state["settings"]
    changed_values = {
        name: value
        for name, value in current.user_settings.items()
        if value is not None
        if name in overridden_names
        or to_canonical_json(value) != to_canonical_json(saved_values.get(name))
    }
    settings = Settings(current.lang, saved_values | changed_values)
    if "lexicon" not in changed_values:
        settings.base = base
        if _has_retired_lexicon_name(state):
            settings.user_settings["lexicon"] = DEFAULT_LEXICON
    if "overrides" not in changed_values:
        settings.overrides = [(term, valence) for term, valence in state["overrides"]]
    return settings


def to_canonical_json(value: object) -> str:
    """Serialize a setting to a string that is the same before and after its config is saved."""
    # Each "$" is doubled in a config saved by release 0.1.0, and in the value of a variable.
    return re.sub(r"\$+", "$", srsly.json_dumps(value, sort_keys=True))


def _has_retired_lexicon_name(state: Mapping[str, Any]) -> bool:
    """Check whether `lexicon` was saved as the retired name, and not as a path of that spelling."""
    is_bundled = state["language"] == "en" and (
        state["format"] == 1 or state["rules_name"] == RETIRED_LEXICON_NAME
    )
    return bool(is_bundled and state["settings"].get("lexicon") == RETIRED_LEXICON_NAME)


def _restore_lexicon(state: Mapping[str, Any], directory: Path | None) -> Lexicon:
    """Rebuild the base lexicon from the rules in `state`, and the entries in it or `directory`."""
    lang, rules = state["language"], state["rules"]
    # A rules file may omit these tables, but a state without one would silently lose negation.
    if missing_tables := [name for name in ("cues", "negation", "spelling") if name not in rules]:
        raise KeyError(missing_tables[0])
    if state["format"] == 1:
        rules, rules_name = rules | {"degree": {"crosses_zero": True}}, get_basic_rules_name(lang)
    else:
        rules_name = migrate_rules_name(state["rules_name"])
    lexicon = Lexicon(lang, RuleConfig.from_dict(rules, STATE_FILE), rules=rules_name)
    if directory is not None:
        return lexicon.with_files([directory / LEXICON_FILE])
    valences, additions, scoring = state["entries"]
    return replace(
        lexicon, valences=valences, additions=additions, scoring=ScoringConfig(**scoring)
    )
