"""Find and load the lexicons that ship with the package."""

from functools import cache

from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.directory import (
    DEFAULT_LEXICON,
    RULES_FILE,
    migrate_rules_name,
    open_bundled_directory,
)
from spacy_vader.lexicon.model import Lexicon, apply_layers
from spacy_vader.lexicon.rule_config import RuleConfig


def list_languages() -> list[str]:
    """List the codes of the languages that have a bundled lexicon."""
    return sorted(path.parent.name for path in LEXICONS_DIRECTORY.glob(f"*/{RULES_FILE}"))


def list_bundled_names(lang: str) -> list[str]:
    """List the names that `lexicon=` accepts for the language `lang`."""
    return list(open_bundled_directory(lang).lexicons) if lang in list_languages() else []


def get_basic_rules_name(lang: str) -> str:
    """Return the name of the bundled rules that LSS models and format-1 files use by default."""
    return "vader" if lang == "en" else DEFAULT_LEXICON


@cache
def load_empty_lexicon(lang: str, name: str = DEFAULT_LEXICON) -> Lexicon:
    """Load a bundled lexicon's rule configuration into a lexicon with no entries.

    `name` may come from a stored file. A language that is not bundled gets no cues.
    """
    name = migrate_rules_name(name)
    if lang not in list_languages():
        return Lexicon(lang, RuleConfig(), rules=name)
    return Lexicon(lang, open_bundled_directory(lang).read_rule_config(name), rules=name)


@cache
def load_bundled_lexicon(lang: str, name: str = DEFAULT_LEXICON) -> Lexicon:
    """Load a bundled lexicon. The result is cached, so callers must not mutate it."""
    layers = open_bundled_directory(lang).read_layers(name)
    return apply_layers(load_empty_lexicon(lang, name), layers)
