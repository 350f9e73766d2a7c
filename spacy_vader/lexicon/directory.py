"""Resolve a lexicon directory, bundled or a user's, to the files that make up each lexicon."""

import os
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.layers import Layer, read_bundled_layer, read_user_layer
from spacy_vader.lexicon.rule_config import RULES_FILE_SCHEMA, RuleConfig
from spacy_vader.lexicon.schema import check_value, format_name_suggestion

RULES_FILE = "rules.toml"
GROUPS_FILE = "groups.txt"
SEEDS_FILE = "seeds.tsv"
ANCHORS_FILE = "anchors.tsv"
DEFAULT_LEXICON = "default"
# The name under which releases 0.1.0 and 0.2.0 could save the larger English lexicon.
RETIRED_LEXICON_NAME = "extended"

_SHARED_PATHS = [
    LEXICONS_DIRECTORY / "shared" / name
    for name in ("emoticons.tsv", "emoji.tsv", "corrections.tsv")
]
_MOVED_FILES_PATH = LEXICONS_DIRECTORY / "moved_files.toml"
_MAIN_RULES_FILE_SCHEMA = RULES_FILE_SCHEMA | {"language": str, "lexicons": dict[str, list[str]]}


class _ListedFile(NamedTuple):
    """A file of a lexicon, and the directory whose rules.toml lists it."""

    path: Path
    owner: "LexiconDirectory"


class LexiconDirectory:
    """A directory of lexicon files. Only rules.toml is read on construction."""

    def __init__(self, path: Path, lang: str) -> None:
        self.path = path
        self.lang = lang
        self._rules_path = path / RULES_FILE
        self.has_rules = self._rules_path.is_file()
        self._is_bundled = self.has_rules and path == LEXICONS_DIRECTORY / lang
        self._tables = _read_toml(self._rules_path) if self.has_rules else {}
        check_value(self._tables, _MAIN_RULES_FILE_SCHEMA, "", str(self._rules_path))
        if (file_lang := self._tables.pop("language", lang)) != lang:
            raise InputError(
                f'{self._rules_path}: language is "{file_lang}", not "{lang}"; use that language.'
            )
        # The parts of each lexicon: file names and the names of other lexicons.
        self.lexicons: dict[str, list[str]] = self._tables.pop("lexicons", None) or {
            DEFAULT_LEXICON: self._list_entry_file_names()
        }
        if DEFAULT_LEXICON not in self.lexicons:
            raise InputError(
                f"{self._rules_path}: lexicons.default is missing; list its files there."
            )

    def read_layers(self, name: str = DEFAULT_LEXICON) -> list[Layer]:
        """Read the entry files of the lexicon `name`, in increasing order of precedence.

        A user's lexicon starts with the shared emoticons and emoji, even if it does not list them.
        """
        readers = dict.fromkeys([] if self._is_bundled else _SHARED_PATHS, read_bundled_layer)
        for path, owner in self._iter_files(name):
            readers.setdefault(path, read_bundled_layer if owner._is_bundled else read_user_layer)
        return [read_layer(path) for path, read_layer in readers.items() if path.suffix != ".toml"]

    def read_rule_config(self, name: str = DEFAULT_LEXICON) -> RuleConfig:
        """Merge the rules files of the lexicon `name`. This directory's files are applied last."""
        owners = {path: owner for path, owner in self._iter_files(name) if path.suffix == ".toml"}
        config = RuleConfig()
        for path, owner in sorted(owners.items(), key=lambda item: item[1] is self):
            tables = owner._tables if path == owner._rules_path else _read_toml(path)
            config = config.with_tables(tables, str(path))
        return config

    def list_source_files(self) -> list[Path]:
        """List the files that this directory contributes to its default lexicon."""
        paths = [path for path, owner in self._iter_files(DEFAULT_LEXICON) if owner is self]
        return [*paths, *filter(Path.is_file, [self.path / GROUPS_FILE])]

    def _list_entry_file_names(self) -> list[str]:
        """List the names of the entry files, for a directory with no [lexicons] table."""
        names = {path.name for path in self.path.glob("[!.~]*.tsv")} - {SEEDS_FILE, ANCHORS_FILE}
        if not names:
            raise InputError(
                f'The directory "{self.path}" has no entry file; add one such as words.tsv, '
                f"or list the lexicon's parts under [lexicons] in {RULES_FILE}."
            )
        return sorted(names)

    def _iter_files(self, name: str, dependents: tuple[str, ...] = ()) -> Iterator[_ListedFile]:
        """Yield the files of the lexicon `name`, expanding the lexicons that it lists.

        `dependents` are the lexicons that are being expanded, for detecting a cycle.
        """
        if self.has_rules and not dependents:
            yield _ListedFile(self._rules_path, self)
        location = f"{self._rules_path}: lexicons.{name}"
        if not self.lexicons[name]:
            raise InputError(f'{location} is empty; list its files, as in ["words.tsv"].')
        for part in self.lexicons[name]:
            if part in self.lexicons and part not in (*dependents, name):
                yield from self._iter_files(part, (*dependents, name))
            elif part not in self.lexicons and (paths := self._find_files(part)):
                yield from (_ListedFile(path, self) for path in paths)
            elif part not in dependents and migrate_rules_name(part) in self._list_base_names():
                yield from open_bundled_directory(self.lang)._iter_files(migrate_rules_name(part))
            elif part in self.lexicons:
                cycle = " -> ".join([*dependents, name, part])
                raise InputError(f"{location} depends on itself ({cycle}); break the cycle.")
            else:
                raise InputError(
                    f'{location} lists "{part}", which is not a file or a lexicon; '
                    + format_name_suggestion(part, self._list_valid_parts(name))
                )

    def _find_files(self, relative_path: str) -> list[Path]:
        """Find a listed file. A path such as "../shared/emoji.tsv" may name a bundled file.

        A bundled file of an earlier release gives the files that now hold its entries.
        """
        candidates = [self.path / relative_path]
        bundled_path = relative_path.removeprefix("../") if relative_path.startswith("../") else ""
        if bundled_path:
            candidates.append(LEXICONS_DIRECTORY / bundled_path)
        if path := next(filter(os.path.isfile, candidates), None):
            return [path]
        new_paths = _read_toml(_MOVED_FILES_PATH).get(bundled_path, ())
        return [LEXICONS_DIRECTORY / new_path for new_path in new_paths]

    def _list_base_names(self) -> list[str]:
        """List the bundled lexicons that this directory may extend."""
        if self._is_bundled or not (LEXICONS_DIRECTORY / self.lang / RULES_FILE).exists():
            return []
        return list(open_bundled_directory(self.lang).lexicons)

    def _list_valid_parts(self, name: str) -> set[str]:
        """Return the files and lexicons that `lexicons.<name>` could list, for an error message."""
        return {
            *{path.name for path in self.path.glob("*.*")} - {RULES_FILE},
            *(f"../shared/{path.name}" for path in _SHARED_PATHS),
            *self.lexicons.keys() - {name},
            *self._list_base_names(),
        }


@cache
def open_bundled_directory(lang: str) -> LexiconDirectory:
    """Open the bundled directory of the language `lang`."""
    return LexiconDirectory(LEXICONS_DIRECTORY / lang, lang)


def migrate_rules_name(name: str) -> str:
    """Map a bundled lexicon's name, as an earlier release stored it, to its current name."""
    return DEFAULT_LEXICON if name == RETIRED_LEXICON_NAME else name


def read_text(path: Path) -> str:
    """Read a UTF-8 file with an optional byte-order mark, or raise `InputError`."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8; save it in that encoding.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _read_toml(path: Path) -> dict[str, Any]:
    """Parse a TOML file, or raise an `InputError` that quotes the invalid line."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Only the message has the line number. It has none for an error at the end of the file.
        line_number = str(error).partition("at line ")[2].partition(",")[0]
        lines = text.split("\n") if line_number else text.rstrip().split("\n")
        line = lines[int(line_number) - 1 if line_number else -1]
        raise InputError(f"{path} is not valid TOML: {error}, in: {line.strip():.80}") from None
