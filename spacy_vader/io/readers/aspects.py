"""Read and validate the user's aspects, from a Python value or from a file."""

import json
import os
import re
import reprlib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.readers.compression import (
    MAX_WORD_LIST_DELIMITER_COUNT,
    WORKBOOK,
    get_format_suffix,
    open_file,
)
from spacy_vader.io.readers.decoding import TextSource
from spacy_vader.io.readers.delimited import (
    Dialect,
    Record,
    count_filled_cells,
    preview_records,
    read_records,
)
from spacy_vader.io.readers.header import MAX_TITLE_ROW_COUNT, get_filled_width
from spacy_vader.io.table_names import matches_name

# From each aspect's name to its terms.
Aspects = dict[str, list[str]]

_EXAMPLE = '{"food": ["food", "pizza"]}'
_TERMS_HEADER = r"{aspect_terms}s?(_\d+)?"
_FIRST_HEADER = f"({{aspect}}s?|{_TERMS_HEADER}|{{row_number}})?"


class _RawAspect(NamedTuple):
    """An aspect that is not yet validated."""

    name: object
    terms: object
    location: str


def read_aspects(source: object) -> Aspects:
    """Validate a mapping, a list of names or of (name, terms) pairs, or the file at a path.

    An aspect without terms has its name as its only term. None gives no aspects.
    """
    if source is None:
        return {}
    is_file = isinstance(source, str | os.PathLike)
    raw_aspects = _read_file(Path(str(source))) if is_file else _iter_aspects(source, "aspects")
    aspects: Aspects = {}
    for name, terms, location in raw_aspects:
        # `reprlib` is bounded, whereas YAML aliases can make `repr` exponential.
        if not isinstance(name, str) or not name.strip():
            raise InputError(
                f"{location}: an aspect's name is {reprlib.repr(name)}; expected non-empty text."
            )
        if isinstance(terms, str | Mapping) or not isinstance(terms, Iterable | None):
            raise InputError(
                f'{location}: "{name}" has {reprlib.repr(terms)}; give a list, as in {_EXAMPLE}.'
            )
        for term in list(() if terms is None else terms) or [name]:
            if not isinstance(term, str) or not term.strip():
                raise InputError(
                    f'{location}: "{name}" has the word {reprlib.repr(term)}; '
                    "expected non-empty text."
                )
            aspects.setdefault(name.strip(), []).append(term.strip())
    if is_file and not aspects:
        raise InputError(f'{source} names no aspect; write a line such as "food: food, pizza".')
    return aspects


def _iter_aspects(value: object, location: str) -> Iterator[_RawAspect]:
    """Yield the aspects of a mapping, or of a list of names and (name, terms) pairs."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(
            f"{location} is {reprlib.repr(value)}; expected names with their words: {_EXAMPLE}."
        )
    for item in value.items() if isinstance(value, Mapping) else value:
        is_pair = isinstance(item, list | tuple) and len(item) == 2
        name, terms = item if is_pair else (item, None)
        yield _RawAspect(name, terms, location)


def _read_file(path: Path) -> list[_RawAspect]:
    """Read the aspects of a workbook, a delimited table, a document, or `name: terms` lines."""
    suffix = get_format_suffix(path)
    with open_file(path, max_delimiter_count=MAX_WORD_LIST_DELIMITER_COUNT) as file:
        if file.kind == WORKBOOK:
            from spacy_vader.io.readers.workbook import read_sheet_records

            return list(_parse_table(*read_sheet_records(file)))
        source = TextSource(file)
        head, location_prefix = "".join(source.head), f"{source.name}, line "
        if suffix in (".csv", ".tsv", ".tab"):
            previews = preview_records(source)
            separator = max(previews, key=lambda separator: _rank_preview(previews[separator]))
            records = read_records(source, Dialect(separator, is_spaced=True))
            return list(_parse_table(records, location_prefix))
        if suffix in (".json", ".toml", ".yaml", ".yml") or head.lstrip().startswith(("{", "[")):
            return list(_parse_document("".join(source.lines), suffix, source.name))
        rows = (
            line.split("\t") if re.match("[^:=]*\t", line) else re.split("[:=,]", line, maxsplit=1)
            for line in source.lines
        )
        return list(_parse_table(enumerate(rows, 1), location_prefix, is_strict="\t" in head))


def _rank_preview(records: list[Record]) -> tuple[bool, int, int]:
    """Rank a separator by whether it gives a header, how many rows it splits, and how early."""
    rows = [cells for _, cells in records if not _is_comment(cells)]
    has_header = any(len(cells) > 1 and _is_header(cells) for cells in rows)
    return has_header, sum(len(cells) > 1 for cells in rows), -sum(len(cells[0]) for cells in rows)


def _is_comment(cells: list[str]) -> bool:
    """Return whether a row is a comment or a code fence. A header may start with a column "#"."""
    is_header = cells[0].strip() == "#" and _is_header(cells)
    return cells[0].lstrip().startswith(("#", "```")) and not is_header


def _match_columns(cells: list[str], template: str) -> list[int]:
    """Return the indexes of the `cells` that match `template`, ignoring a note in parentheses."""
    return [i for i, cell in enumerate(cells) if matches_name(template, cell.partition("(")[0])]


def _is_header(cells: list[str]) -> bool:
    """Return whether `cells` name an aspect and a term column, or are the lone name "aspect"."""
    filled_cells = list(filter(str.strip, cells))
    has_terms = bool(_match_columns(cells, _TERMS_HEADER))
    if _match_columns(cells, "{primary_aspect}s?"):
        return has_terms or len(filled_cells) == 1
    # `content,topic,examples` may be an aspect with its terms.
    starts_with_name = bool(_match_columns(filled_cells[:1], _FIRST_HEADER))
    return has_terms and starts_with_name and bool(_match_columns(cells, "{aspect}s?"))


def _has_column_names(cells: list[str]) -> bool:
    """Return whether a row has too many column names to be read as an aspect and its terms."""
    name_indexes = _match_columns(cells, "{aspect}s?")
    if _match_columns(cells, _TERMS_HEADER):
        return bool(name_indexes) or count_filled_cells(cells) == 2
    return 0 in name_indexes or bool(_match_columns(cells, "{primary_aspect}s?"))


def _find_header(rows: list[Record], location_prefix: str, is_strict: bool) -> Record:
    """Return the header below any one-cell titles, or else the default `aspect,words`.

    With `is_strict`, reject a first row that is half a header. Without it, allow no title.
    """
    top_rows = rows[: MAX_TITLE_ROW_COUNT + 1 if is_strict else 1]
    split_rows = [row for row in top_rows if count_filled_cells(row[1]) > 1]
    candidates = top_rows if is_strict and not split_rows else split_rows
    headers = (row for row in candidates if _is_header(row[1]))
    header = next(headers, (0, ["aspect", "words"]))
    line_number, cells = split_rows[0] if split_rows else header
    if line_number < header[0]:
        raise InputError(
            f"{location_prefix}{line_number}: the row is above the header, but a title has one "
            "cell; move it below the header, or delete it."
        )
    is_partial = is_strict and cells != header[1] and _has_column_names(cells)
    if is_partial or len(_match_columns(header[1], "{aspect}s?")) > 1:
        raise InputError(
            f"{location_prefix}{line_number}: {reprlib.repr(cells)} looks like a header, but it "
            'must name one "aspect" column and a "words" column; rename the columns or, if it is '
            "data, add that header."
        )
    return header


def _parse_table(
    records: Iterable[Record], location_prefix: str, *, is_strict: bool = True
) -> Iterator[_RawAspect]:
    """Parse the columns that a header names. Without one, a row is a name followed by terms."""
    rows = [row for row in records if count_filled_cells(row[1]) and not _is_comment(row[1])]
    header_line_number, header = _find_header(rows, location_prefix, is_strict)
    (name_index,), width = _match_columns(header, "{aspect}s?"), get_filled_width(header)
    term_indexes = _match_columns(header, _TERMS_HEADER)
    # Terms may overflow into unnamed cells only if their column is the last.
    can_overflow = width - 1 in term_indexes or not term_indexes
    for line_number, cells in rows:
        if line_number <= header_line_number or cells == header:
            continue
        location = f"{location_prefix}{line_number}"
        if not can_overflow and get_filled_width(cells) > width:
            raise InputError(
                f"{location}: the row has more cells than the header's {width}; put double quotes "
                "around a list of words."
            )
        cells = cells + [""] * (width - len(cells))
        terms = _split_terms(",".join([cells[index] for index in term_indexes] + cells[width:]))
        if cells[name_index].strip() or terms:
            yield _RawAspect(cells[name_index].strip(), terms, location)


def _split_terms(text: str) -> list[str]:
    """Split a list of terms at commas, semicolons, tabs and line breaks."""
    return [term for term in re.split("[,;\t\r\n]", text) if term.strip()]


def _parse_document(text: str, suffix: str, location: str) -> Iterator[_RawAspect]:
    """Parse YAML or TOML, as `suffix` says, or else JSON. Terms may be one delimited string."""
    document: Any
    try:
        if suffix in (".yaml", ".yml"):
            import srsly

            document = srsly.yaml_loads(text)
        else:
            document = tomllib.loads(text) if suffix == ".toml" else json.loads(text)
    except (ValueError, RecursionError) as error:
        detail = " ".join(str(error).split())
        raise InputError(f"{location} cannot be read: {detail:.200}.") from None
    for name, terms, _ in _iter_aspects(document or {}, location):
        yield _RawAspect(name, _split_terms(terms) if isinstance(terms, str) else terms, location)
