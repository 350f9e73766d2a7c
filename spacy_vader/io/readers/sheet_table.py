"""A `Table` over one sheet of a workbook."""

import warnings
from collections.abc import Iterator
from itertools import chain, compress, islice

from spacy_vader.errors import InputError
from spacy_vader.io.readers.cell_tables import CellTable
from spacy_vader.io.readers.columns import (
    ColumnRole,
    ColumnSelector,
    deduplicate_names,
    is_text_name,
)
from spacy_vader.io.readers.decoding import HEAD_LINE_COUNT
from spacy_vader.io.readers.header import EvidenceFunction
from spacy_vader.io.readers.table import Row, Table
from spacy_vader.io.readers.workbook import Sheet, SheetRow, describe_unsaved_formula, to_record


class SheetTable(CellTable):
    """The rows of a workbook's sheet, without the columns that are empty below the titles."""

    def read_sheet(
        self, sheet: Sheet, has_header: bool | None, get_evidence: EvidenceFunction
    ) -> Table:
        """Find the header in `sheet`, unless `has_header` is False, and read the rows below."""
        head = list(islice(sheet.rows, HEAD_LINE_COUNT))
        records = list(map(to_record, head))
        header_start = self._read_header(records, has_header, get_evidence)
        header_end = sheet.merge_ends.get(header_start, header_start)
        if header_end > header_start:
            tiers = [cells for number, cells in records if header_start <= number <= header_end]
            self.header = [
                " ".join(dict.fromkeys(filter(None, cells))) for cells in zip(*tiers, strict=True)
            ]
        is_used = [row_number >= max(header_start, 1) for row_number in sheet.last_filled_rows]
        if any(is_used):
            self.header = list(compress(self.header, is_used))
            self.columns = deduplicate_names(self.header)
        if self.is_headerless and len(self.columns) > 1:
            self.header = self.columns = deduplicate_names([""] * len(self.columns))
        used_indexes = compress(range(len(is_used)), is_used)
        columns_by_index = dict(zip(used_indexes, self.columns, strict=False))
        # For each column, or None outside the table, a cell whose formula has no saved result.
        self._unsaved_cells = {
            columns_by_index.get(formula.column_index): formula.cell_name
            for formula in sheet.unsaved_formulas
            if formula.row_number > header_end
        }
        body = chain((row for row in head if row[0] > header_end), sheet.rows)
        rows = self._iter_rows(body, is_used, header_end, sheet.height)
        return self.read_rows(rows, has_keys=False)

    def find_column(self, role: ColumnRole = "text", name: ColumnSelector = None) -> str:
        """Find a column as `Table` does, but reject one whose formulas have no saved results."""
        column = super().find_column(role, name)
        # An uncalculated column looks empty, so detection by content may have passed it over.
        is_guess = not name and (self.is_headerless or not is_text_name(column))
        selected_columns = self._joined_columns.get(column, [column])
        for formula_column, cell_name in self._unsaved_cells.items():
            if formula_column in selected_columns or (role == "text" and is_guess):
                raise InputError(describe_unsaved_formula(self.name, cell_name))
        if role == "text":
            for cell_name in self._unsaved_cells.values():
                warnings.warn(describe_unsaved_formula(self.name, cell_name), stacklevel=1)
        return column

    def _iter_rows(
        self, rows: Iterator[SheetRow], is_used: list[bool], last_row_number: int, height: int
    ) -> Iterator[Row]:
        """Convert the `rows` after `last_row_number`, and count the omitted ones as blank."""
        self.track_progress(lambda: (self.total_bytes or 0) * last_row_number / max(height, 1))
        for row_number, cells in rows:
            if row_number > last_row_number + 1:
                self._record_blank_lines(range(last_row_number + 1, row_number))
            last_row_number = row_number
            yield Row(row_number, dict(zip(self.columns, compress(cells, is_used), strict=True)))
