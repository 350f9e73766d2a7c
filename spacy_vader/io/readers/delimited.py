"""Split lines of CSV or TSV into records of cells."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, tee
from typing import NamedTuple

from spacy_vader.io.readers.decoding import HEAD_LINE_COUNT, MAX_CELL_LENGTH, TextSource

SEPARATORS = "\t;,|"
MAX_LISTED_JOIN_COUNT = 100
# A row's first line number and its cells. A blank line has no cells, whereas `""` has one.
Record = tuple[int, list[str]]

_SEPARATOR_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*\s*', re.IGNORECASE)
_QUOTED_CELL = r'(?<![^\n{0}])"((?:[^"]++|"")*+)"(?![^\r\n{0}])'


class Dialect(NamedTuple):
    """How the lines of a file are split into cells."""

    separator: str
    is_spaced: bool = False  # typed as `a, b, c`
    has_bare_quotes: bool = False  # TSV that was written without quoting
    is_single_column: bool = False  # Quotes are parsed, and the separator is part of the text.


def read_records(
    source: TextSource, dialect: Dialect, *, is_preview: bool = False
) -> Iterator[Record]:
    """Yield every record, including blank ones. Warn at the end if stray quotes may join rows.

    With `is_preview`, read only the head of `source`, and report no error or warning.
    """
    separator, is_spaced, has_bare_quotes, is_single_column = dialect
    # In one column of CSV, `"Fine", he said` is one cell.
    delimiter = "\0" if is_single_column and separator == "," else separator
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))
    parse = partial(csv.reader, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    offset = 1 if _get_declared_separator(source) else 0  # the line count before the reader's start
    # The reader has its own copy of the lines, so that it can restart after a stray quote.
    lines, lookahead = tee(islice(source.head if is_preview else source.lines, offset, None))
    reader, numbered_lines = parse(lookahead), enumerate(lines, offset + 1)
    is_machine_quoted = not is_preview and _is_machine_quoted(source.head, dialect)
    joins: list[str] = []
    for line_number, line in numbered_lines:
        try:
            cells = next(reader)
            if extra_line_count := offset + reader.line_num - line_number:
                record_lines = [line, *islice(tee(lines)[1], extra_line_count)]
                is_trusted = is_machine_quoted and not has_bare_quotes
                if _is_each_line_a_row(record_lines, cells, dialect, is_trusted):
                    if has_bare_quotes and delimiter == "\t":
                        raise csv.Error  # This quote is bare too.
                    joins.append(f"{line_number}-{line_number + extra_line_count}")
                list(islice(numbered_lines, extra_line_count))  # Skip the record's other lines.
        except csv.Error:
            has_paired_quotes = offset + reader.line_num == line_number and line.count('"') % 2 == 0
            if not (is_preview or delimiter == "\t" or has_paired_quotes):
                raise source.create_error(
                    line_number,
                    "a quote opens a cell and is not closed at its end; close it within "
                    f'{MAX_CELL_LENGTH:,} characters, and write "" for a quote in it.',
                ) from None
            cells, has_bare_quotes = line.rstrip("\r\n").split(delimiter), True
            reader, offset = parse(tee(lines)[1]), line_number
        if line.isspace():
            cells = []
        elif is_single_column:
            cells = [delimiter.join(cells)]
        yield line_number, cells
    if joins and not is_preview:
        omitted_count = len(joins) - MAX_LISTED_JOIN_COUNT
        suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
        warnings.warn(
            f"{source.name}, lines {', '.join(joins[:MAX_LISTED_JOIN_COUNT])}{suffix}: quotes join "
            "the lines of each range into one row. If they are separate rows, delete the quote "
            "that opens the first line's cell.",
            stacklevel=1,
        )


def preview_records(
    source: TextSource, *, has_bare_quotes: bool = False
) -> dict[str, list[Record]]:
    """Split the head of `source` by each possible separator, and return the non-blank records."""
    return {
        separator: sample_filled_records(
            read_records(source, Dialect(separator, True, has_bare_quotes), is_preview=True)
        )
        for separator in _get_declared_separator(source) or SEPARATORS
    }


def sample_filled_records(records: Iterable[Record]) -> list[Record]:
    """Return the first `HEAD_LINE_COUNT` records that are not blank."""
    filled_records = (record for record in records if any(map(str.strip, record[1])))
    return list(islice(filled_records, HEAD_LINE_COUNT))


def count_filled_cells(cells: list[str]) -> int:
    """Count the cells that hold more than whitespace."""
    return sum(1 for cell in cells if cell.strip())


def count_unspaced_separators(line: str, separator: str) -> int:
    """Count the separators that no space follows, unlike the commas of prose."""
    return line.count(separator) - line.count(separator + " ")


def _get_declared_separator(source: TextSource) -> str:
    """Return the separator in a first line such as Excel's `sep=;`, or "" if there is none."""
    match = _SEPARATOR_DECLARATION.fullmatch(source.head[0]) if source.head else None
    return match[1] if match else ""


def _is_each_line_a_row(
    lines: list[str], cells: list[str], dialect: Dialect, is_machine_quoted: bool
) -> bool:
    """Return whether each of the `lines` of a quoted record has the ID and separators of a row."""
    separator, filled_lines = dialect.separator, list(filter(str.strip, lines))
    if len(cells) > 1 and cells[0].isdigit():
        if not all(line[0].isdigit() or line[0] == separator for line in filled_lines[1:]):
            return False
    elif is_machine_quoted:
        return False
    is_prose_punctuation = separator != "\t" and not dialect.is_spaced
    count_separators = count_unspaced_separators if is_prose_punctuation else str.count
    min_count = 0 if dialect.is_single_column else max(len(cells) - 1, 1)
    # A line of prose may end in a comma, as "Dear sir," does.
    return all(
        count_separators(line.rstrip("\r\n") + " ", separator) >= min_count for line in filled_lines
    )


def _is_machine_quoted(lines: list[str], dialect: Dialect) -> bool:
    """Return whether a CSV writer evidently quoted `lines`, so that no quote is stray.

    Such a writer quotes either every cell, or each one that has a quote or the separator.
    """
    separator = dialect.separator
    parts = re.split(_QUOTED_CELL.format(re.escape(separator)), "".join(lines))
    unquoted_text, quoted_cells = "".join(parts[::2]), parts[1::2]
    if '"' in unquoted_text or (dialect.is_single_column and separator in unquoted_text):
        return False
    is_fully_quoted = len(quoted_cells) > 1 and not unquoted_text.strip(separator + "\r\n")
    return is_fully_quoted or any(
        '""' in cell or (separator in cell and "\n" not in cell) for cell in quoted_cells
    )
