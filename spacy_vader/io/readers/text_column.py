"""Validate a detected text column against every row, since detection sees only the first rows."""

import re
from collections.abc import Mapping

from spacy_vader.io.readers.columns import (
    NON_REPLY_TEXT_NAME,
    PRIMARY_TEXT_NAME,
    Sample,
    find_text_key,
    has_several_words,
    is_prose,
    is_text_name,
    match_column_name,
)
from spacy_vader.io.table_names import matches_name

MAX_PLACEHOLDER_LENGTH = 3  # as in "-", "No" and "N/A"

# Two words in a row that are not capitalized, which "Rio de Janeiro" lacks.
_SENTENCE_FRAGMENT = re.compile(r"(?<!\S)[^\W\dA-Z_]\S*\s+[^\W\dA-Z_]")


class TextColumnValidator:
    """A streaming check that no other field holds the texts in place of the detected `column`."""

    def __init__(self, column: str, sample: Sample) -> None:
        self._column, self._has_text_name = column, is_text_name(column)
        cells = [fields.get(column) for fields in sample]
        # A usual name and a cell of several words confirm the column, whatever the others hold.
        self._is_confirmed = matches_name(PRIMARY_TEXT_NAME, column) or (
            self._has_text_name and any(map(has_several_words, cells))
        )
        # A value that never varies, as in {"message": "Page 2"}, may be an envelope's status.
        self._may_be_status = (matches_name("{status}", column) or not self._has_text_name) and (
            len({re.sub(r"\d", "", str(cell)) for cell in cells}) == 1
        )
        # The keys that have been filled in the same row as the text column.
        self._companions = {
            key for fields in sample if fields.get(column) for key in fields if fields[key]
        }
        # Detection saw what these keys hold. Any others were empty, or held a placeholder.
        self._sampled_keys = {
            key
            for fields in sample
            for key, value in fields.items()
            if isinstance(value, str) and len(value) > MAX_PLACEHOLDER_LENGTH
        }

    def is_needed(self, columns: list[str]) -> bool:
        """Return whether any row that has exactly these `columns` could contradict the column."""
        if self._may_be_status or not self._is_confirmed:
            return len(columns) > 1
        return any(map(is_text_name, set(columns) - self._companions))

    def find_conflict(self, fields: Mapping[str, object], ignored_column: str | None) -> str | None:
        """Describe how a row contradicts the detection, or return None if it does not."""
        column, text = self._column, fields.get(self._column)
        if self._may_be_status or not self._is_confirmed:
            self._is_confirmed |= self._has_text_name and has_several_words(text)
            for key, value in fields.items():
                if key not in (column, ignored_column) and (rival := self._find_rival(key, value)):
                    return (
                        f"{column!r} was detected as the text column, but {key!r} also holds "
                        f"text; pass --column {column!r} or --column {rival!r}."
                    )
        if self._companions.issuperset(fields):
            return None
        if text:
            self._companions.update(filter(fields.get, fields))
            return None
        spellings = match_column_name(list(fields), column)  # JSON keys may differ in case.
        for key in sorted(fields.keys() - self._companions - {ignored_column}):
            if spellings:
                is_text = matches_name(NON_REPLY_TEXT_NAME, key) and is_prose(fields[key])
            else:
                is_text = isinstance(fields[key], str) and bool(find_text_key(key, fields[key]))
            if is_text and not any(map(fields.get, spellings)):
                return (
                    f"the text column {column!r} is empty, but {key!r} holds text; pass --column "
                    f"{column!r} --column {key!r} to read both, or only the first of them."
                )
        return None

    def _find_rival(self, key: str, value: object) -> str | None:
        """Return the key of a text in this field that makes the detection ambiguous."""
        if isinstance(value, str):
            is_suspect = not self._is_confirmed and (
                key not in self._sampled_keys or (" " in value and _SENTENCE_FRAGMENT.search(value))
            )
        else:
            has_objects = isinstance(value, list) and value and isinstance(value[0], dict)
            is_suspect = self._may_be_status or (
                not self._has_text_name and (has_objects or is_text_name(key))
            )
        rival = find_text_key(key, value) if is_suspect else None
        return None if rival and key.casefold() == self._column.casefold() else rival
