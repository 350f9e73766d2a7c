"""Read seed words, match them to terms and compute their weights."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import coerce_number
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.io.readers.entries import RawEntry, read_entries
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.directory import SEEDS_FILE
from spacy_vader.lexicon.entries import check_term
from spacy_vader.lexicon.term_filters import compile_globs

Seeds = Mapping[str, float] | Iterable[str] | str | os.PathLike[str]

_SEED_LIST_HEADER = re.compile(r"(seed|seed.word|word|term)s?|kata", re.IGNORECASE)


def load_lexicon_seeds(lexicon: Lexicon, file_name: str = SEEDS_FILE) -> dict[str, float]:
    """Read `file_name` from the directory of `lexicon` or of its language; {} if it is absent."""
    for directory in (lexicon.folder, LEXICONS_DIRECTORY / lexicon.lang):
        if directory and (directory / file_name).is_file():
            return read_seeds(directory / file_name)
    return {}


def read_seeds(seeds: Seeds) -> dict[str, float]:
    """Return each glob pattern's value, from a dict, a list (all values 1) or a file of either."""
    if isinstance(seeds, str | os.PathLike):
        entries = _read_seed_file(Path(seeds))
    elif hasattr(seeds, "items"):
        entries = [RawEntry(pattern, value, "", "seeds") for pattern, value in seeds.items()]
    else:
        entries = [RawEntry(pattern, 1, "", "seeds") for pattern in seeds]
    values: dict[str, float] = {}
    for entry in entries:
        pattern, value = check_term(entry.term, entry.location), _parse_seed_value(entry)
        if values.setdefault(pattern, value) != value:
            raise InputError(
                f'{entry.location}: "{pattern}" has the values {values[pattern]:g} and {value:g}; '
                "expected only one."
            )
    if not any(values.values()):
        raise InputError(
            'seeds has no seed with a value other than 0; expected, for example, {"good": 1, '
            '"bad": -1}.'
        )
    return values


def _read_seed_file(path: Path) -> list[RawEntry]:
    """Read the entries of a seed file. If no entry has a value, each gets the value 1."""
    if not path.exists():
        raise InputError(
            f'seeds is "{path}", but no file has that path; expected a file with one seed per line.'
        )
    entries = read_entries(path).entries
    if any(entry.valence != "" for entry in entries):
        return entries
    if len(entries) > 1 and _SEED_LIST_HEADER.fullmatch(entries[0].term):
        del entries[0]
    return [entry._replace(valence=1) for entry in entries]


def _parse_seed_value(entry: RawEntry) -> float:
    """Return the value of `entry` as a finite number, or raise an `InputError`."""
    if not math.isfinite(value := coerce_number(entry.valence)):
        description = "missing" if entry.valence == "" else repr(entry.valence)
        raise InputError(
            f'{entry.location}: the value of "{entry.term}" is {description}; '
            "expected a number, such as 1 or -1."
        )
    return value


def compute_seed_weights(
    seeds: Mapping[str, float], terms: Sequence[str]
) -> tuple[dict[str, float], list[str]]:
    """Return the weight of each of `terms` that a seed matches, and the seeds that match none.

    A pattern's value is divided by the number of patterns at its pole, matched or not, and then
    shared equally among the terms that it matches.
    """
    pole_sizes = Counter(value > 0 for value in seeds.values())
    weights: dict[str, float] = {}
    missing_seeds = []
    for pattern, value in seeds.items():
        matched_terms = list(filter(compile_globs(pattern).fullmatch, terms))
        if not matched_terms:
            missing_seeds.append(pattern)
        for term in matched_terms:
            weight = value / (pole_sizes[value > 0] * len(matched_terms))
            weights[term] = weights.get(term, 0.0) + weight
    return weights, missing_seeds
