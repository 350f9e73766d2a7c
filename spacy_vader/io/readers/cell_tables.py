"""Tables whose rows are lists of cells below an optional header, and those of CSV and TSV."""

import warnings
from collections.abc import Iterator
from itertools import islice, tee

from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import deduplicate_names, is_prose
from spacy_vader.io.readers.decoding import HEAD_LINE_COUNT, MAX_BLANK_ROW_COUNT
from spacy_vader.io.readers.delimited import Record, sample_filled_records
from spacy_vader.io.readers.header import (
    EvidenceFunction,
    find_first_row,
    get_filled_width,
    get_id_pattern,
    get_modal_width,
)
from spacy_vader.io.readers.table import Row, Table

# Every row is padded to the table's width, so a huge header would multiply the memory used.
MAX_COLUMN_COUNT = 20_000

_CODE_FENCE = "```"


class CellTable(Table):
    """A table whose columns are named by a header row, or else by position."""

    def _read_header(
        self, records: list[Record], has_header: bool | None, get_evidence: EvidenceFunction
    ) -> int:
        """Name the columns from the first `records`, and return the header's line number or 0."""
        for line_number, cells in records:
            if len(cells) > MAX_COLUMN_COUNT:
                raise InputError(
                    f"{self.format_location(line_number)}: the row has {len(cells):,} cells; "
                    f"expected at most {MAX_COLUMN_COUNT:,}."
                )
        first_row = find_first_row(records, get_evidence)
        if has_header is None and first_row.is_header is None:
            problem = first_row.conflict or (
                "this row could be a header or data; name the text column with --column"
            )
            location = self.format_location(first_row.line_number)
            raise InputError(f"{location}: {problem}, or pass --header or --no-header.")
        if records and (first_row.is_header if has_header is None else has_header):
            self.header, self.columns = first_row.cells, deduplicate_names(first_row.cells)
            titles = (
                cells for line_number, cells in records if line_number < first_row.line_number
            )
            self.title_rows = [" ".join(cells).strip() for cells in titles]
            return first_row.line_number
        self.is_headerless = True
        if (width := get_modal_width(records)) > 1:
            # An extra comma is probably part of a text, whereas an extra tab starts a column.
            width = width if self.format == "csv" else max(len(cells) for _, cells in records)
            self.header = self.columns = deduplicate_names([""] * width)
        return 0


class DelimitedTable(CellTable):
    """The rows of a CSV or TSV file."""

    def read_records(
        self, records: Iterator[Record], has_header: bool | None, get_evidence: EvidenceFunction
    ) -> Table:
        """Find the header in `records`, unless `has_header` is False, and read the rows below."""
        records, lookahead = tee(records)
        head = sample_filled_records(islice(lookahead, MAX_BLANK_ROW_COUNT + HEAD_LINE_COUNT))
        if header_line_number := self._read_header(head, has_header, get_evidence):
            next(record for record in records if record[0] == header_line_number)
        body = [cells for line_number, cells in head if line_number > header_line_number]
        return self.read_rows(self._iter_rows(records, body), has_keys=False)

    def _iter_rows(self, records: Iterator[Record], sample: list[list[str]]) -> Iterator[Row]:
        """Skip blank records, pad short ones, and reject those that cannot be one row."""
        columns, width = self.columns, len(self.columns)
        full_rows = [cells for cells in sample if len(cells) >= width and cells[-1][:1] != " "]
        patterns = {get_id_pattern(cells[0]) for cells in full_rows or sample[:1] if cells[0]}
        self._id_pattern = patterns.pop() if len(patterns) == 1 else None
        # A file that often omits trailing cells has short records without any line break.
        self._is_ragged = sum(len(cells) < width for cells in sample) > max(len(sample) // 4, 2)
        self._has_warned = False
        # A table that was copied from a Markdown code block ends with a second fence.
        has_fence = any(title.startswith(_CODE_FENCE) for title in self.title_rows)
        previous_cells = [""] * width
        create_tuple = tuple.__new__  # Calling `Row` costs three times as much.
        for line_number, cells in records:
            is_filled = cells and (width == 1 or cells[0].strip() or get_filled_width(cells))
            if not is_filled or (has_fence and cells == [_CODE_FENCE]):
                self._record_blank_lines(range(line_number, line_number + 1))
                continue
            # A fragment has all the cells if it holds a comma of prose, which a space follows.
            if len(cells) == width == len(previous_cells) and cells[-1][:1] != " ":
                previous_cells = cells
            else:
                self._check_record(line_number, cells, previous_cells)
                previous_cells, cells = cells, cells + [""] * (width - len(cells))
            yield create_tuple(Row, (line_number, dict(zip(columns, cells)), 0))  # noqa: B905

    def _check_record(self, line_number: int, cells: list[str], previous_cells: list[str]) -> None:
        """Reject a record that is too wide or follows an unquoted line break. Warn if unsure."""
        location, width = self.format_location(line_number), len(self.columns)
        if len(cells) > width and get_filled_width(cells) > width:
            raise InputError(
                f"{location}: the row has {len(cells)} cells but the table has {width} columns; "
                "put double quotes around a cell that holds the separator, or add a name to the "
                "header."
            )
        message = (
            f"{location}: the line looks like part of a cell that has an unquoted line break; put "
            f"double quotes around that cell or, if it is a row, give each row all {width} cells."
        )
        if width == 1 or not cells[0].strip():
            return
        if self._id_pattern:
            is_short = len(cells) < width or cells[-1][:1] == " "
            if is_short and get_id_pattern(cells[0]) != self._id_pattern:
                raise InputError(message)
            return
        # A line break gives two records whose widths add up to one row, and splits a sentence.
        is_split = len(previous_cells) + len(cells) - 1 == width and is_prose(previous_cells[-1])
        first_cell, previous_first_cell = cells[0], previous_cells[0]
        is_continuation = first_cell[0].islower() and not previous_first_cell[:1].islower()
        if is_split and is_continuation and not self._is_ragged:
            raise InputError(message)
        is_misplaced = is_split and is_prose(first_cell) and not is_prose(previous_first_cell)
        if (is_misplaced or len(cells) == 1) and not self._has_warned:
            self._has_warned = True
            warnings.warn(message, stacklevel=1)
