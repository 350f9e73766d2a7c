"""Excel output in constant memory. Data that exceeds a sheet's limits is rejected, not cut."""

import math
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from spacy_vader.errors import InputError
from spacy_vader.io.readers.arrow_values import NanosecondText
from spacy_vader.io.readers.json_values import format_cell
from spacy_vader.io.writers.base import BinaryWriter, ChunkSink, encode_utf8

MAX_ROW_COUNT, MAX_COLUMN_COUNT, MAX_CELL_LENGTH = 1_048_576, 16_384, 32_767
MAX_DIGIT_COUNT = 15  # A spreadsheet rounds a number that has more.
MIN_SCIENTIFIC_INTEGER = 10**11  # The default cell format shows it as 1E+11.
MIN_DATE = date(1900, 3, 1)  # Spreadsheets disagree about the serial numbers of earlier dates.
MAX_DATETIME = datetime(9999, 12, 31, 23, 59, 59)  # A later one is displayed in the year 10000.
COLUMN_WIDTH = 20  # A date in a narrow column shows as ####.

_TEMPORAL_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_REMEDIATION = "write .csv or .parquet instead"


class WorkbookWriter(BinaryWriter):
    """An `.xlsx` file with one sheet. `header` names the input's and the added columns."""

    def __init__(self, columns: list[str], header: list[str]) -> None:
        super().__init__(columns)
        self._header = header

    @contextmanager
    def open_sink(self, stream: BinaryIO) -> Iterator[ChunkSink]:
        """Return a function that appends rows to a workbook, which is saved to `stream` on exit."""
        from xlsxwriter import Workbook
        from xlsxwriter.exceptions import FileCreateError

        if len(self._header) > MAX_COLUMN_COUNT:
            raise InputError(
                f"The output has {len(self._header):,} columns, and a sheet holds "
                f"{MAX_COLUMN_COUNT:,}; {_REMEDIATION}."
            )
        with TemporaryDirectory(ignore_cleanup_errors=True) as temp_directory:
            options = {"constant_memory": True, "tmpdir": temp_directory, "use_zip64": True}
            workbook = Workbook(stream, options)
            sheet = _Sheet(workbook, self._header)
            with sheet.worksheet.row_data_fh:  # XlsxWriter closes this file only on success.
                sheet.append_row(self._header)
                yield sheet.append_chunks
                try:
                    workbook.close()
                except FileCreateError as error:
                    raise error.args[0] from None  # the OSError that it wraps


class _Sheet:
    """A worksheet that rows are appended to. A value that no cell type holds becomes text."""

    def __init__(self, workbook: Any, header: Sequence[str]) -> None:
        self.worksheet = workbook.add_worksheet()
        self._header = header
        self._temporal_formats = {
            value_type: workbook.add_format({"num_format": format_code})
            for value_type, format_code in _TEMPORAL_FORMATS.items()
        }
        self._integer_format = workbook.add_format({"num_format": "0"})
        self._row_index = 0
        self.worksheet.freeze_panes(1, 0)
        self.worksheet.set_column(0, len(header) - 1, COLUMN_WIDTH)
        self.worksheet.set_row(0, None, workbook.add_format({"bold": True}))

    def append_chunks(self, chunks: list[bytes]) -> None:
        """Append the output rows in pickled `ScoredChunk` objects."""
        for chunk in map(pickle.loads, chunks):
            for input_cells, added_rows in zip(chunk.input_rows, chunk.added_rows, strict=True):
                for added_cells in added_rows:
                    self.append_row(input_cells + added_cells)

    def append_row(self, cells: Sequence[object]) -> None:
        """Write `cells` below the last row."""
        if self._row_index == MAX_ROW_COUNT:
            raise InputError(
                f"The output has more than the {MAX_ROW_COUNT - 1:,} rows that a sheet holds; "
                f"{_REMEDIATION}."
            )
        for column_index, value in enumerate(cells):
            if value is not None:
                self._write_cell(column_index, value)
        self._row_index += 1

    def _write_cell(self, column_index: int, value: object) -> None:
        """Write `value` in the current row, with the cell type that holds it."""
        if isinstance(value, NanosecondText) and _is_storable_temporal(value.truncated):
            value = value.truncated
        if isinstance(value, str):
            self._write_text(column_index, value)
        elif isinstance(value, bool):
            self.worksheet.write_boolean(self._row_index, column_index, value)
        elif isinstance(value, float | int | Decimal) and _is_storable_number(value):
            is_long_integer = isinstance(value, int) and abs(value) >= MIN_SCIENTIFIC_INTEGER
            cell_format = self._integer_format if is_long_integer else None
            self.worksheet.write_number(self._row_index, column_index, value, cell_format)
        elif _is_storable_temporal(value):
            formats = self._temporal_formats
            cell_format = next(formats[base] for base in formats if isinstance(value, base))
            if isinstance(
                value, datetime | time
            ):  # A reader would round 23:59:59.9999 to midnight.
                value = value.replace(microsecond=value.microsecond // 1000 * 1000)
            self.worksheet.write_datetime(self._row_index, column_index, value, cell_format)
        else:
            self._write_text(column_index, format_cell(value))

    def _write_text(self, column_index: int, text: str) -> None:
        """Write `text` in the current row as a string, never as a formula or a link."""
        if not text.isascii():
            text = encode_utf8(text).decode()
        # The limit is in UTF-16 code units, of which a character has at most two.
        if (
            2 * len(text) > MAX_CELL_LENGTH
            and (length := len(text.encode("utf-16-le")) // 2) > MAX_CELL_LENGTH
        ):
            raise InputError(
                f"Row {self._row_index + 1} of the output has {length:,} characters in "
                f"{self._header[column_index]!r:.60}, and a cell holds {MAX_CELL_LENGTH:,}; "
                f"{_REMEDIATION}."
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # `write_string` would take this for rich text markup, and copy it into the XML.
            fragments = text[0], text[1], text[2:]
            self.worksheet.write_rich_string(self._row_index, column_index, *fragments)
        elif text:
            self.worksheet.write_string(self._row_index, column_index, text)


def _is_storable_number(number: float | Decimal) -> bool:
    """Return whether a numeric cell can hold `number`: finite, and with all its exact digits."""
    if isinstance(number, Decimal):
        return Decimal(f"{float(number):.{MAX_DIGIT_COUNT}g}") == number
    return abs(number) < 10**MAX_DIGIT_COUNT if isinstance(number, int) else math.isfinite(number)


def _is_storable_temporal(value: object) -> bool:
    """Return whether `value` is a date, a time or a duration that a date cell can hold."""
    if getattr(value, "tzinfo", None) or (isinstance(value, datetime) and value > MAX_DATETIME):
        return False
    if isinstance(value, date):
        return value.toordinal() >= MIN_DATE.toordinal()
    return isinstance(value, time) or (isinstance(value, timedelta) and value.days >= 0)
