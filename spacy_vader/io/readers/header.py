"""Find the header among the first rows of a delimited file or a sheet."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from spacy_vader.io.readers.columns import HeaderEvidence, has_several_words
from spacy_vader.io.readers.delimited import Record, count_filled_cells

MAX_TITLE_ROW_COUNT = 10
NUMERIC_CELL = re.compile(r"[\W_]{0,9}\d[\d\WTZ]*")  # a number, a date or a time

EvidenceFunction = Callable[[list[str]], HeaderEvidence]

_SNAKE_CASE_NAME = re.compile(r"\s*[A-Za-z]+(?:_[A-Za-z]+)+\s*")
_DIGITS = re.compile(r"\d+")


class FirstRow(NamedTuple):
    """A table's first row below any titles."""

    line_number: int
    cells: list[str]
    is_header: bool | None  # None if it could be a header or data
    conflict: str = ""  # an error message, if a later row is more like a header


def find_first_row(records: list[Record], get_evidence: EvidenceFunction) -> FirstRow:
    """Skip the titles in non-blank `records`, and decide whether the next row is a header.

    A title is narrower than the table.
    """
    if not records:
        return FirstRow(0, [], False)
    rows = [cells for _, cells in records]
    top_rows = rows[: MAX_TITLE_ROW_COUNT + 1]
    evidence = list(map(get_evidence, top_rows))
    width = min(get_modal_width(records), max(map(get_filled_width, rows)))

    def is_header(index: int) -> bool | None:
        return _is_header_row(rows[index], rows[index + 1 :], evidence[index])

    def is_title(index: int) -> bool:
        """Return whether a row is one cell, which does not name the first of unnamed columns."""
        is_column_name = evidence[index].is_conclusive or (
            evidence[index].known_name_count and is_header(index + 1) is False
        )
        is_padded_header = is_column_name and len(rows[index]) >= width
        return count_filled_cells(rows[index]) == 1 and not is_padded_header

    def has_only_known_names(index: int) -> bool:
        return evidence[index].known_name_count >= count_filled_cells(rows[index])

    wide_indexes = [i for i, cells in enumerate(top_rows) if get_filled_width(cells) >= width]
    wide_index = wide_indexes[0] if wide_indexes else 0
    first_index = next((i for i in range(wide_index) if not is_title(i)), wide_index)
    if is_header(wide_index) and (
        evidence[wide_index] > evidence[first_index] or not is_header(first_index)
    ):
        first_index = wide_index  # The rows above are export metadata, as in `Saved,2024-01-02`.
    if not (has_only_known_names(first_index) or evidence[first_index].is_conclusive):
        for index in wide_indexes:
            has_better_names = has_only_known_names(index) or (
                evidence[index].is_conclusive and not evidence[first_index].known_name_count
            )
            if index > first_index and has_better_names and is_header(index):
                conflict = (
                    f"line {records[index][0]} looks like the header, but a row as wide as the "
                    "table is not skipped as a title; delete the rows above it"
                )
                return FirstRow(*records[first_index], None, conflict)
    return FirstRow(*records[first_index], is_header(first_index))


def get_modal_width(records: list[Record]) -> int:
    """Return the most frequent cell count, and the largest of any that are tied."""
    frequencies = Counter(len(cells) for _, cells in records)
    return max(frequencies, key=lambda width: (frequencies[width], width), default=0)


def get_filled_width(cells: list[str]) -> int:
    """Return a row's cell count without its trailing blank cells."""
    return max((position for position, cell in enumerate(cells, 1) if cell.strip()), default=0)


def get_id_pattern(cell: str) -> str | None:
    """Return the shape of an ID or a date, as "A0" for "A17". Return None for other cells."""
    if has_several_words(cell) or not _DIGITS.search(cell):
        return None
    return _DIGITS.sub("0", cell.strip())


def _is_header_row(
    cells: list[str], body: list[list[str]], evidence: HeaderEvidence
) -> bool | None:
    """Classify a row by its names and by how it differs from `body`. None means undecided."""
    known_name_count = evidence.known_name_count
    if known_name_count >= count_filled_cells(cells):
        return True
    body = [row for row in body if row != cells] or body  # Concatenated files repeat the header.
    filled_columns = (
        list(filter(str.strip, column)) for column in zip_longest(*body, fillvalue="")
    )
    columns = [
        (cell, cells_below)
        for cell, cells_below in zip(cells, filled_columns, strict=False)
        if cell.strip() and cells_below
    ]
    cells_above_numbers = [
        cell for cell, cells_below in columns if _is_numeric_column(cell, cells_below)
    ]
    has_numeric_data = known_name_count < 2 and any(
        map(NUMERIC_CELL.fullmatch, cells_above_numbers)
    )
    if evidence.is_conclusive:
        return None if has_numeric_data else True
    if has_numeric_data or any(cell in cells_below for cell, cells_below in columns):
        return False
    # "Serial no." above numbers is a name, and not a sentence.
    has_sentence = any(
        has_several_words(cell) and cell.rstrip().endswith((".", "!"))
        for cell in cells
        if cell not in cells_above_numbers
    )
    if has_sentence and known_name_count < 2:
        if not (known_name_count or cells_above_numbers):
            return False
        return bool(known_name_count and cells_above_numbers) or None
    is_snake_case = all(map(_SNAKE_CASE_NAME.fullmatch, cells))
    return bool(known_name_count or cells_above_numbers or is_snake_case) or None


def _is_numeric_column(first_cell: str, cells_below: list[str]) -> bool:
    """Return whether `cells_below` are numbers, or IDs of one shape under a name with no digit."""
    if all(map(NUMERIC_CELL.fullmatch, cells_below)):
        return True
    patterns = set(map(get_id_pattern, cells_below))
    is_id_column = len(set(cells_below)) > 1 and len(patterns) == 1 and None not in patterns
    return is_id_column and not _DIGITS.search(first_cell)
