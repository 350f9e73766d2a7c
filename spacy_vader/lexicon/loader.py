"""Load the lexicon that `lexicon=` names: a bundled one, a user's file or a user's directory."""

import os
from dataclasses import replace
from pathlib import Path

from spacy_vader.errors import InputError
from spacy_vader.lexicon.bundled import (
    get_basic_rules_name,
    list_bundled_names,
    load_bundled_lexicon,
    load_empty_lexicon,
)
from spacy_vader.lexicon.directory import (
    DEFAULT_LEXICON,
    GROUPS_FILE,
    LexiconDirectory,
    migrate_rules_name,
)
from spacy_vader.lexicon.layers import Layer, read_user_layer
from spacy_vader.lexicon.model import EMBEDDED_RULES_NAME, Lexicon, apply_layers
from spacy_vader.lexicon.rule_config import RuleConfig
from spacy_vader.lexicon.term_filters import read_identity_globs


def load_lexicon(lang: str, source: str | os.PathLike[str]) -> Lexicon:
    """Load a lexicon by bundled name or by path. A bundled name takes precedence over a path."""
    bundled_names = list_bundled_names(lang)
    if isinstance(source, str) and source in bundled_names:
        return load_bundled_lexicon(lang, source)
    path = Path(source)
    if source and path.is_dir():
        return _load_directory(LexiconDirectory(path, lang))
    if not path.is_file():
        alternatives = "".join(f', or "{name}"' for name in bundled_names)
        raise InputError(
            f'lexicon "{source}" is not a file, a directory or a bundled lexicon for "{lang}"; '
            f"give the path of a file or a directory{alternatives}."
        )
    if path.suffix == ".toml":
        raise InputError(f'lexicon "{source}" is a rules file; give the directory that holds it.')
    layer = read_user_layer(source)
    return apply_layers(_load_declared_rules(lang, layer), [layer])


def _load_directory(directory: LexiconDirectory) -> Lexicon:
    """Load a user's directory. Without a rules.toml, its last entry file selects the rules."""
    layers = directory.read_layers()
    if directory.has_rules:
        lexicon = Lexicon(directory.lang, directory.read_rule_config())
    else:
        lexicon = _load_declared_rules(directory.lang, layers[-1])
    if groups := read_identity_globs(directory.path / GROUPS_FILE):
        lexicon = replace(lexicon, grammar=replace(lexicon.grammar, groups=groups), rules="")
    return replace(apply_layers(lexicon, layers), folder=directory.path.resolve())


def _load_declared_rules(lang: str, layer: Layer) -> Lexicon:
    """Load the rules that an entry file names or embeds, as a lexicon with no entries."""
    settings = layer.settings
    is_format_1 = "boosts" in settings and "language" in settings
    name = settings.get("rules", get_basic_rules_name(lang) if is_format_1 else DEFAULT_LEXICON)
    if name == EMBEDDED_RULES_NAME:
        return Lexicon(lang, RuleConfig.from_comments(settings, str(layer.path)))
    # `apply_layers` reports a language mismatch, which is more useful than an unknown name.
    if settings.get("language", lang) != lang:
        name = DEFAULT_LEXICON
    valid_names = list_bundled_names(lang) or [DEFAULT_LEXICON]
    if migrate_rules_name(name) not in valid_names:
        raise InputError(f'{layer.path}: rules is "{name}"; use one of {", ".join(valid_names)}.')
    return load_empty_lexicon(lang, name)
