"""Read one entry file, bundled or a user's, as a layer of a lexicon."""

import os
from pathlib import Path
from typing import NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.lexicon.entries import Entry, check_entry
from spacy_vader.lexicon.tsv import read_tsv

REMOVAL_MARKER = "none"  # the valence that removes a term, in a bundled file


class Layer(NamedTuple):
    """The content of one entry file. A valence of None removes the term from earlier layers."""

    path: str | os.PathLike[str]
    settings: dict[str, str]
    valences: dict[str, float | None]
    additions: dict[str, float | None]


def read_bundled_layer(path: Path) -> Layer:
    """Read a bundled entry file without validating it, which the test suite does instead."""
    settings, (terms, cells, *_) = read_tsv(path)
    valences = {cell: None if cell == REMOVAL_MARKER else float(cell) for cell in set(cells)}
    return Layer(path, settings, dict(zip(terms, map(valences.get, cells), strict=True)), {})


def read_user_layer(path: str | os.PathLike[str]) -> Layer:
    """Read and validate a user's entry file, which must have at least one entry."""
    settings, entries = read_user_entries(path)
    if not entries:
        raise InputError(f"{path} has no entries; each row needs a term and a valence.")
    valences = {entry.term: entry.valence for entry in entries if not entry.is_additive}
    additions = {entry.term.lower(): entry.valence for entry in entries if entry.is_additive}
    return Layer(path, settings, valences, additions)


def read_user_entries(path: str | os.PathLike[str]) -> tuple[dict[str, str], list[Entry]]:
    """Return the settings and the validated entries of a file in any supported table format."""
    # The table readers are slow to import, and bundled lexicons do not need them.
    from spacy_vader.io.readers.entries import read_entries

    file = read_entries(path)
    entries = [check_entry(raw.term, raw.valence, raw.location, raw.kind) for raw in file.entries]
    return file.settings, entries
