"""CSV and TSV output, with escaping of the cells that a spreadsheet would run as formulas."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne

from spacy_vader.io.readers.batches import Fields
from spacy_vader.io.readers.json_values import format_cell
from spacy_vader.io.writers.base import encode_utf8
from spacy_vader.io.writers.columns import AddedColumns
from spacy_vader.io.writers.lines import LineWriter

_FORMULA_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"
# Some spreadsheets strip leading whitespace. A sign alone is not a formula.
_FORMULA = re.compile(rf"\s*+[{re.escape(_FORMULA_SIGNS)}]\s*+\S")
_FORMULA_FIRST_CHARACTERS = frozenset(_FORMULA_SIGNS).union(
    filter(str.isspace, map(chr, range(0x3001)))
)
_SIGNED_NUMBER = re.compile(
    r"\s*+[-+][$€£]?[.,]?\d(?:[\d.,]|[ \xa0]\d{3})*+(?:[eE][-+]?\d+)?\s*+[%$€£]?\s*+"
)
# A spreadsheet may split a row at another separator than the file's, and then ignores the quotes.
_OTHER_SEPARATORS = {",": ";\t\r\n", "\t": ";,\r\n"}
# One of those separators before a formula. `;-)` is not a formula, nor is a signed number.
_INNER_FORMULA_TEMPLATE = (
    rf'[{{0}}](?=(?:[^\S\t\r\n]|")*+[{re.escape(_FORMULA_SIGNS)}]\s*+[^)])'
    r"(?! *+[-+]\d[\d.,]*+ *+(?:[{0}]|\Z))"
)


class DelimitedWriter(LineWriter):
    """CSV or TSV. The quoting equals that of the `csv` module, which takes three times as long."""

    _row_end = "\n"

    def __init__(
        self,
        separator: str,
        columns: list[str],
        header: list[str],
        added_columns: AddedColumns,
        *,
        escape_formulas: bool,
    ) -> None:
        self._separator = separator
        self._columns = columns
        self._escapes_formulas = escape_formulas
        self._escaped_indexes: set[int] = set()
        other_separators = _OTHER_SEPARATORS[separator]
        self._inner_formula = re.compile(_INNER_FORMULA_TEMPLATE.format(other_separators))
        self._sentence_template, self._score_template, self._aspect_template = (
            f"{separator}%s" * len(names) for names in added_columns
        )
        if not columns:
            self._sentence_template = self._sentence_template.removeprefix(separator)
        header_cells = self._format_cells(header + added_columns.names)
        self.prefix = encode_utf8(separator.join(header_cells) + self._row_end)

    def pop_escaped_indexes(self) -> list[int]:
        """Return the indexes of the rows in which a formula was escaped since the last call."""
        indexes, self._escaped_indexes = self._escaped_indexes, set()
        return sorted(indexes)

    def _format_input_fields(self, rows: Sequence[Fields]) -> Iterable[str]:
        columns = [self._format_cells([row.get(name) for row in rows]) for name in self._columns]
        return map(self._separator.join, zip(*columns, strict=True))

    def _format_aspect_cell(self, value: object) -> str:
        return "" if value is None else str(value)

    def _format_cells(self, values: Sequence[object]) -> list[str]:
        cells = [value if isinstance(value, str) else format_cell(value) for value in values]
        if self._escapes_formulas:
            cells = self._escape_formulas(cells)
        separator = self._separator
        return [
            '"' + cell.replace('"', '""') + '"'
            if separator in cell or '"' in cell or "\n" in cell or "\r" in cell
            else cell
            for cell in cells
        ]

    def _escape_formulas(self, cells: list[str]) -> list[str]:
        """Put an apostrophe before each formula, and record the indexes of the changed cells."""
        escaped_cells = [
            f"'{cell}" if cell[:1] in _FORMULA_FIRST_CHARACTERS and _is_formula(cell) else cell
            for cell in cells
        ]
        column_text = "".join(cells)
        for separator in _OTHER_SEPARATORS[self._separator]:
            if separator in column_text:
                escaped_cells = [
                    self._inner_formula.sub(r"\g<0>'", cell) if separator in cell else cell
                    for cell in escaped_cells
                ]
        self._escaped_indexes.update(compress(count(), map(ne, cells, escaped_cells)))
        return escaped_cells


def _is_formula(cell: str) -> bool:
    """Return whether a spreadsheet would run `cell` as a formula."""
    return bool(_FORMULA.match(cell)) and not _SIGNED_NUMBER.fullmatch(cell)
