"""Detect the format of a corpus, and open it with that format's reader.

The readers of workbooks, Parquet and JSON rows are imported on use, to keep start-up short for CSV.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from spacy_vader.errors import InputError
from spacy_vader.io.readers.cell_tables import DelimitedTable
from spacy_vader.io.readers.columns import (
    TEXT_HEADER,
    ColumnSelector,
    get_header_evidence,
    list_column_names,
)
from spacy_vader.io.readers.compression import (
    PARQUET,
    TEXT,
    WORKBOOK,
    get_format_suffix,
    open_file,
)
from spacy_vader.io.readers.decoding import TextSource
from spacy_vader.io.readers.delimited import Dialect, read_records
from spacy_vader.io.readers.dialect import detect_dialect
from spacy_vader.io.readers.json_values import read_json_values, starts_like_json
from spacy_vader.io.readers.table import Table
from spacy_vader.io.table_names import matches_template

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".json": "json",
    ".tab": "tsv",
    ".ndjson": "jsonl",
}
_FILE_KINDS_BY_FORMAT = {
    **dict.fromkeys(("csv", "tsv", "jsonl", "json", "lines", "document"), TEXT),
    **dict.fromkeys(("xlsx", "xls", "ods"), WORKBOOK),
    PARQUET: PARQUET,
}
FORMATS = tuple(_FILE_KINDS_BY_FORMAT)


@contextmanager
def open_table(
    source: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    header: bool | None = None,
    column: ColumnSelector = None,
    sheet: str | int | None = None,
) -> Iterator[Table]:
    """Open a corpus as a table.

    Args:
        source: A file, a directory of Parquet files, or "-" for standard input.
        format: One of `FORMATS`. By default the suffix or the first bytes decide.
        encoding: The encoding of a text file that has no byte-order mark.
        header: Whether a table has a header. By default its first rows decide.
        column: The names that the caller will pass to `Table.find_column`. They identify a header
            with unusual names, and the rows inside a JSON envelope.
        sheet: The name or the 1-based number of a workbook's sheet.

    Yields:
        The table, whose rows can be read until the context exits.
    """
    requested_names = list_column_names(column)
    with ExitStack() as stack:
        if source != "-" and Path(source).is_dir():
            if format not in (None, PARQUET):
                raise InputError(f"{source} is a directory, not a {format} file; drop --format.")
            from spacy_vader.io.readers.parquet_table import open_parquet_directory

            yield stack.enter_context(open_parquet_directory(source))
            return
        file = stack.enter_context(open_file(source, trust_suffix=not format))
        if format and _FILE_KINDS_BY_FORMAT[format] != file.kind:
            raise InputError(f"{file.name} is a {file.kind} file, not {format}; drop --format.")
        if file.kind == WORKBOOK:
            from spacy_vader.io.readers.sheet_table import SheetTable
            from spacy_vader.io.readers.workbook import open_sheet

            worksheet = stack.enter_context(
                open_sheet(file, sheet, "choose one of {} with --sheet")
            )
            get_evidence = partial(get_header_evidence, requested_names=requested_names)
            table = SheetTable(worksheet.name, WORKBOOK, "row", file.size)
            yield table.read_sheet(worksheet, header, get_evidence)
        elif file.kind == PARQUET:
            from spacy_vader.io.readers.parquet_table import open_parquet_table

            yield open_parquet_table(file)
        else:
            text_source = TextSource(file, encoding)
            text_table = _read_text_table(text_source, format, header, requested_names, stack)
            text_table.track_progress(lambda: text_source.bytes_read)
            yield text_table


def _read_text_table(
    source: TextSource,
    format: str | None,
    has_header: bool | None,
    requested_names: list[str],
    stack: ExitStack,
) -> Table:
    """Read a text file in `format`, or else in the format that its suffix or first lines show."""
    format = format or SUFFIXES.get(get_format_suffix(source.name))
    format = format or ("json" if starts_like_json(source) else None)
    if format in (None, "csv", "tsv"):
        get_evidence = partial(get_header_evidence, requested_names=requested_names)
        dialect = detect_dialect(source, get_evidence, is_table=bool(format))
        first_line = next(filter(str.strip, source.head), "").strip('" \r\n')
        is_column_name = matches_template(TEXT_HEADER, first_line.casefold().replace(" ", "_"))
        has_header_line = has_header or is_column_name or get_evidence([first_line]).is_conclusive
        if dialect or format or has_header_line:
            dialect = dialect or Dialect("\t" if format == "tsv" else ",", is_single_column=True)
            format = "tsv" if dialect.separator == "\t" else "csv"
            return DelimitedTable(source.name, format, "line", source.size).read_records(
                read_records(source, dialect), has_header, get_evidence
            )
    table = Table(source.name, format or "lines", "line", source.size)
    if format in ("json", "jsonl"):
        from spacy_vader.io.readers.json_rows import read_json_rows

        return read_json_rows(table, read_json_values(source), requested_names, stack)
    if format == "document":
        return table.read_texts(["".join(source.lines)])
    return table.read_texts(
        None if line.isspace() else line.rstrip("\r\n") for line in source.lines
    )
