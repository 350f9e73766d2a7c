"""Read lexicon and overrides files: terms and their valences, not yet validated."""

import math
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, tee
from pathlib import Path
from typing import Any, NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import is_number, normalize_number, parse_number
from spacy_vader.io.readers.columns import HeaderEvidence
from spacy_vader.io.readers.compression import (
    MAX_WORD_LIST_DELIMITER_COUNT,
    PARQUET,
    WORKBOOK,
    get_format_suffix,
    open_file,
)
from spacy_vader.io.readers.decoding import TextSource
from spacy_vader.io.readers.delimited import (
    Dialect,
    Record,
    preview_records,
    read_records,
    sample_filled_records,
)
from spacy_vader.io.readers.header import find_first_row, get_filled_width
from spacy_vader.io.readers.json_values import format_cell, read_json_values, starts_like_json
from spacy_vader.io.readers.parquet import ParquetReader
from spacy_vader.io.readers.workbook import read_sheet_records
from spacy_vader.io.table_names import matches_name, matches_template, normalize_name

MAX_NAME_WORD_COUNT = 3
TOTAL_TOLERANCE = 0.005

_TERM_NAME = "{term}s?"
_VALENCE_NAME = "{valence}s?"
_VALENCE = re.compile(r"[-+]?[0-4]([.,]\d+)?")  # A row with one is an entry, even above the header.
_SETTING = re.compile(r"# +([\w.-]+) *=(.*)")


class RawEntry(NamedTuple):
    """An unvalidated entry. `valence` is "" if it is missing, and None for JSON's null."""

    term: str
    valence: object
    kind: str
    location: str


class EntryFile(NamedTuple):
    """A file's entries in order, and the settings in its `# name = value` comments."""

    entries: list[RawEntry]
    settings: dict[str, str]


class _ColumnIndexes(NamedTuple):
    """The positions of an entry's fields. The defaults are those of a file without a header."""

    term: int = 0
    valence: int = 1
    kind: int | None = None


def read_entries(path: str | os.PathLike[str]) -> EntryFile:
    """Read a lexicon saved as TSV, CSV, JSON, JSON Lines, a workbook or Parquet."""
    with open_file(Path(path), max_delimiter_count=MAX_WORD_LIST_DELIMITER_COUNT) as file:
        if file.kind == WORKBOOK:
            records, location_prefix = read_sheet_records(file)
            return _parse_records(records, "\t", location_prefix)
        if file.kind == PARQUET:
            reader = ParquetReader(file)
            header = [(0, reader.header)] if _is_entry_header(reader.header) else []
            rows = (list(map(format_cell, row)) for row in reader)
            return _parse_records(chain(header, enumerate(rows, 1)), "\t", f"{file.name}, row ")
        source = TextSource(file)
        if get_format_suffix(path) in (".json", ".jsonl", ".ndjson") or starts_like_json(source):
            return EntryFile(list(_iter_json_entries(source)), {})
        return _read_delimited_file(source)


def _read_delimited_file(source: TextSource) -> EntryFile:
    """Detect the separator of a text file, and parse its entries."""
    previews = preview_records(source, has_bare_quotes=True)  # Emoticons contain quotes.
    # The first separator wins a tie, so `good;1,5` is split at the semicolon.
    separator = max(previews, key=lambda separator: _rank_preview(previews[separator]))
    is_spaced = any(f'{separator} "' in line for line in source.head)
    records = read_records(source, Dialect(separator, is_spaced, has_bare_quotes=True))
    return _parse_records(records, separator, f"{source.name}, line ")


def _parse_records(records: Iterable[Record], separator: str, location_prefix: str) -> EntryFile:
    """Find any header in `records`, and parse them as entries and settings."""
    records, lookahead = tee(records)
    head = [
        row for row in sample_filled_records(lookahead) if not _is_comment(row[1], 1, separator)
    ]
    del lookahead  # Otherwise `tee` would keep every record.
    header_line_number, header, _, conflict = find_first_row(head, _get_header_evidence)
    if conflict:
        raise InputError(f"{location_prefix}{header_line_number}: {conflict}.")
    if _is_entry_header(header):
        sample = [cells for line_number, cells in head if line_number > header_line_number]
        indexes = _find_column_indexes(header, sample, f"{location_prefix}{header_line_number}")
    else:
        header_line_number, header, indexes = 0, [], _ColumnIndexes()
    term_index, valence_index, kind_index = indexes
    min_width = max(term_index, valence_index, kind_index or 0) + 1
    width = max(get_filled_width(header), min_width)
    entry_file = EntryFile([], {})
    for line_number, cells in records:
        cells += [""] * (min_width - len(cells))
        if "#" in cells[0] and _is_comment(cells, valence_index or term_index, separator):
            if setting := _SETTING.fullmatch(separator.join(cells).strip(separator + " ")):
                entry_file.settings[setting[1]] = normalize_number(setting[2].strip())
            continue
        term, valence = cells[term_index].strip(), cells[valence_index].strip()
        is_title_or_header = line_number <= header_line_number and not _VALENCE.fullmatch(valence)
        if is_title_or_header or not (term or get_filled_width(cells)):
            continue
        location = f"{location_prefix}{line_number}"
        if not term:
            raise InputError(f"{location}: the row has no term; add one or delete the row.")
        if separator == "," and len(cells) > width and get_filled_width(cells) > width:
            decimals = cells[valence_index + 1].rstrip()
            if decimals.isdigit() and "." not in valence:
                raise InputError(
                    f"{location}: the valence could be {valence} or {valence}.{decimals}; use a "
                    "decimal point, or a header that names every column."
                )
        kind = "" if kind_index is None else cells[kind_index].strip()
        entry_file.entries.append(RawEntry(term, normalize_number(valence), kind, location))
    if _ends_with_total(entry_file.entries):
        location = entry_file.entries.pop().location
        warnings.warn(f"{location}: left out, as the total of the rows above.", stacklevel=1)
    return entry_file


def _ends_with_total(entries: list[RawEntry]) -> bool:
    """Return whether the last entry is a spreadsheet's sum. Lower-case "total" is always a term."""
    name = entries[-1].term if len(entries) > 2 else ""
    if name.islower() or not matches_name("{total}s?", name):
        return False
    *valences, total = (parse_number(entry.valence) or 0 for entry in entries)
    return any(valences) and math.isclose(sum(valences), total, abs_tol=TOTAL_TOLERANCE)


def _rank_preview(records: list[Record]) -> tuple[bool, int, int]:
    """Rank a separator by whether it gives a header, then by rows with a number, then by rows."""
    split_rows = [cells for _, cells in records if len(cells) > 1 and not cells[0].startswith("# ")]
    has_header = 2 * len(split_rows) >= len(records) and any(map(_is_entry_header, split_rows[:3]))
    return has_header, sum(any(map(is_number, cells)) for cells in split_rows), len(split_rows)


def _is_comment(cells: list[str], valence_index: int, separator: str) -> bool:
    """Return whether a row is a `# ` comment, and not an entry such as `# 1` with a valence."""
    first_cell = cells[0].strip()
    if first_cell != "#" and not first_cell.startswith("# "):
        return False
    valence = cells[valence_index].strip() if valence_index < len(cells) else ""
    if separator == "\t":
        return not valence
    # Commas and semicolons also occur in the prose of a comment.
    return not is_number(valence) or _SETTING.match(first_cell) is not None


def _is_entry_header(cells: list[str]) -> bool:
    """Return whether `cells` name both a term and a valence column. One name may be a term."""
    terms, valences = _match_columns(cells, _TERM_NAME), _match_columns(cells, _VALENCE_NAME)
    has_both_names = bool(terms and valences) and len({*terms, *valences}) > 1
    return has_both_names and not any(map(is_number, cells))


def _get_header_evidence(cells: list[str]) -> HeaderEvidence:
    return HeaderEvidence(True, len(cells)) if _is_entry_header(cells) else HeaderEvidence()


def _match_columns(header: list[str], template: str) -> list[int]:
    """Return the indexes of the short names with a word that matches, shortest name first."""
    name_words = [normalize_name(cell).split("_") for cell in header]
    indexes = [
        index
        for index, words in enumerate(name_words)
        if len(words) <= MAX_NAME_WORD_COUNT
        and any(matches_template(template, word) for word in words)
    ]
    return sorted(indexes, key=lambda index: len(name_words[index]))


def _find_column_indexes(
    header: list[str], sample: list[list[str]], location: str
) -> _ColumnIndexes:
    """Choose the term, valence and kind columns by their names and by the `sample` rows."""
    names = list(map(normalize_name, header))
    terms = _match_columns(header, _TERM_NAME)
    valences = [index for index in _match_columns(header, _VALENCE_NAME) if index not in terms[:1]]
    if not terms or not valences:
        raise InputError(f'{location}: expected a "term" and a "valence", but found {header}.')
    numeric_columns = [
        index
        for index in valences
        if any(is_number(cells[index]) for cells in sample if index < len(cells))
    ]
    exact_matches = [index for index in valences if names[index] == "valence"]
    valences = exact_matches or numeric_columns or valences[:1]
    if len(valences) > 1 and names[valences[0]].count("_") == names[valences[1]].count("_"):
        raise InputError(
            f'{location}: both "{header[valences[0]]}" and "{header[valences[1]]}" could be the '
            'valence; name exactly one column "valence".'
        )
    return _ColumnIndexes(terms[0], valences[0], names.index("kind") if "kind" in names else None)


def _iter_json_entries(source: TextSource) -> Iterator[RawEntry]:
    """Convert each JSON pair or object in `source` to an entry."""
    indexes_by_keys: dict[tuple[str, ...], _ColumnIndexes] = {}
    for item, location in _iter_json_items(source):
        indexes = _ColumnIndexes()
        if isinstance(item, dict):
            keys, item = tuple(item), list(item.values())
            if keys not in indexes_by_keys:
                sample = [list(map(str, item))]
                indexes_by_keys[keys] = _find_column_indexes(list(keys), sample, location)
            indexes = indexes_by_keys[keys]
        if not isinstance(item, list) or len(item) < 2 or not isinstance(item[indexes.term], str):
            raise InputError(f'{location}: expected a term and its valence, such as ["superb", 3].')
        valence = item[indexes.valence]
        if isinstance(valence, str):
            valence = normalize_number(valence.strip())
        elif isinstance(valence, Decimal):
            valence = float(valence)
        kind = "" if indexes.kind is None else str(item[indexes.kind] or "")
        yield RawEntry(item[indexes.term].strip(), valence, kind, location)


def _iter_json_items(source: TextSource) -> Iterator[tuple[object, str]]:
    """Yield each JSON pair or object that should be one entry, with its location."""
    values: list[tuple[int, Any]] = list(read_json_values(source))
    for line_number, value in values:
        if isinstance(value, dict) and not _is_single_entry(value):
            value = list(map(list, value.items()))
        is_item_list = isinstance(value, list) and not (value and isinstance(value[0], str))
        is_whole_file = is_item_list and len(values) == 1
        for item_number, item in enumerate(value if is_item_list else [value], 1):
            position = f"entry {item_number}" if is_whole_file else f"line {line_number}"
            yield item, f"{source.name}, {position}"


def _is_single_entry(item: dict[str, Any]) -> bool:
    """Distinguish the entry `{"word": "good", "score": 2}` from two: `{"word": 1, "score": 2}`."""
    string_keys = [key for key, value in item.items() if isinstance(value, str)]
    other_keys = [key for key, value in item.items() if not isinstance(value, str)]
    has_word = not all(is_number(item[key]) for key in string_keys)
    # A term may itself be a number, such as "143". Then the valence must not be a string.
    has_typed_valence = bool(_match_columns(other_keys, _VALENCE_NAME))
    return bool(_match_columns(string_keys, _TERM_NAME)) and (has_word or has_typed_valence)
