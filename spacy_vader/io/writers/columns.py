"""The names and the cells of the columns that scoring adds to a table."""

import warnings
from collections.abc import Iterable, Mapping
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from spacy_vader.result import Opinion

SCORE_FIELDS = ("label", "compound", "positive", "neutral", "negative")
SCORE_COLUMNS = [f"sentiment_{name}" for name in SCORE_FIELDS]
SENTENCE_COLUMNS = ["sentence", "sentence_start", "sentence_end"]
OPINION_FIELDS = ("label", "compound")

get_score_cells = itemgetter(*SCORE_FIELDS)


class AddedColumns(NamedTuple):
    """The names of the columns that follow the input's, by group and in output order."""

    sentence: list[str]
    scores: list[str]
    aspects: list[str]

    @property
    def names(self) -> list[str]:
        """The names of all three groups."""
        return self.sentence + self.scores + self.aspects

    def resolve_collisions(self, input_columns: list[str]) -> "AddedColumns":
        """Add a suffix to each group that has a name in `input_columns` or in an earlier group."""
        scores = make_unique_names(self.scores, input_columns)
        return AddedColumns(
            make_unique_names(self.sentence, input_columns),
            scores,
            make_unique_names(self.aspects, input_columns + scores),
        )


def get_aspect_columns(aspects: Iterable[str]) -> list[str]:
    """Return the names of the label column and the compound column of each aspect."""
    return [f"{name}_{field}" for name in aspects for field in OPINION_FIELDS]


def get_aspect_cells(aspects: Iterable[str], opinions: Mapping[str, Opinion]) -> list[object]:
    """Return the label and the compound of each aspect, or two Nones if it has no opinion."""
    return [
        opinions[name][field] if name in opinions else None
        for name in aspects
        for field in OPINION_FIELDS
    ]


def make_unique_names(names: list[str], taken: Iterable[str]) -> list[str]:
    """Append to all `names` the first suffix (none, `_2`, `_3`) with which none is in `taken`."""
    folded_taken = {name.casefold() for name in taken}
    suffixes = (f"_{copy_number}" if copy_number > 1 else "" for copy_number in count(1))
    candidates = ([name + suffix for name in names] for suffix in suffixes)
    return next(group for group in candidates if folded_taken.isdisjoint(map(str.casefold, group)))


def warn_if_renamed(names: list[str], default_names: list[str]) -> None:
    """Warn, at the line that called the public function, if the added columns got a suffix."""
    if names != default_names:
        message = f"To keep the input's columns, the new ones are {', '.join(names)}."
        warnings.warn(message, stacklevel=3)
