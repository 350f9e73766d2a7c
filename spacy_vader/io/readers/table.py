"""The `Table` that every corpus reader produces: a lazy stream of rows with named fields."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import chain, islice
from typing import NamedTuple, Self

from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import (
    ColumnRole,
    ColumnSelector,
    deduplicate_names,
    find_column_index,
    find_role_candidates,
    format_column_names,
    list_column_names,
    match_column_name,
)
from spacy_vader.io.readers.text_column import TextColumnValidator
from spacy_vader.io.texts import get_cell_text, join_text_parts

SAMPLE_ROW_COUNT = 100
MAX_RECORDED_BLANK_LINE_COUNT = 10
TEXT_COLUMN = "text"


class Row(NamedTuple):
    """A row's fields by column, with its first line (or its 1-based position in a JSON list)."""

    line_number: int
    fields: dict[str, object]
    file_index: int = 0  # an index into `Table.parts`

    def get(self, column: str | None) -> object:
        """Return a field, or None if it is missing. JSON keys may differ in case between rows."""
        if column is None or column in self.fields:
            return None if column is None else self.fields[column]
        matches = match_column_name(list(self.fields), column)
        return self.fields[matches[0]] if len(matches) == 1 else None


class Table:
    """An open corpus, which can be iterated once after `read_rows` or `read_texts`.

    Attributes:
        unit: What `Row.line_number` counts, for messages: "line", "row" or "item".
        columns: The unique keys of the rows' fields.
        header: The same names as the file spells them, which may be empty or repeated.
        has_keys: Whether each row names its own fields, as in JSON. If so, a row after the sample
            may have keys that are not in `columns`.
        first_rows: The first `SAMPLE_ROW_COUNT` rows.
        sample: The fields of `first_rows`.
        title_rows: The text of the rows above the header.
        file_column: In a table of several files, the column that names each row's file.
    """

    def __init__(self, name: str, format: str, unit: str, total_bytes: int | None = None) -> None:
        self.name, self.format, self.unit, self.total_bytes = name, format, unit, total_bytes
        self.header = self.columns = [TEXT_COLUMN]
        self.is_headerless = self.has_keys = False
        self.title_rows: list[str] = []
        self.file_column: str | None = None
        self.blank_row_count = 0
        self.blank_line_numbers: list[int] = []
        self._progress: Callable[[], float] = float
        self._joined_columns: dict[str, list[str]] = {}
        self._validator: TextColumnValidator | None = None

    def track_progress(self, get_bytes_read: Callable[[], float]) -> None:
        """Set the function that `bytes_read` calls."""
        self._progress = get_bytes_read

    def read_rows(
        self, rows: Iterator[Row], *, has_keys: bool = True, late_keys: Iterable[str] = ()
    ) -> Self:
        """Sample `rows` and make them the table's rows.

        With `has_keys`, the columns are the sampled rows' keys, followed by any `late_keys`.
        """
        self.has_keys = has_keys
        self.first_rows = list(islice(rows, SAMPLE_ROW_COUNT))
        self.sample = [row.fields for row in self.first_rows]
        if has_keys and self.sample:
            self.header = self.columns = list(dict.fromkeys(chain(*self.sample, late_keys)))
        self._rows: Iterator[Row] = chain(self.first_rows, rows)
        return self

    def read_texts(self, texts: Iterable[str | None]) -> Self:
        """Make each of `texts` a row of one column. None stands for a blank line."""

        def iter_rows() -> Iterator[Row]:
            for line_number, text in enumerate(texts, 1):
                if text is None:
                    self._record_blank_lines(range(line_number, line_number + 1))
                else:
                    yield Row(line_number, {TEXT_COLUMN: text})

        return self.read_rows(iter_rows(), has_keys=False)

    def __iter__(self) -> Iterator[Row]:
        validators = [part._validator for part in self.parts]
        return self._validate_rows(validators) if any(validators) else self._rows

    def copy_without_rows(self) -> Self:
        """Return a copy that keeps the columns and the sample, and yields no rows."""
        table = copy(self)
        table._rows, table._progress = iter(()), float
        return table

    @property
    def parts(self) -> list["Table"]:
        """The table of each input file."""
        return [self]

    @property
    def bytes_read(self) -> int:
        """How many of `total_bytes` have been read."""
        return int(self._progress())

    def format_location(self, row: Row | int) -> str:
        """Format the location of a row or a line number, such as `reviews.csv, line 12`."""
        return f"{self.name}, {self.unit} {row if isinstance(row, int) else row.line_number}"

    def find_column(self, role: ColumnRole = "text", name: ColumnSelector = None) -> str:
        """Return the column called `name`, or else detect the only column that has `role`.

        Several names give a virtual column, such as `title + body`, whose cells `get_text` joins.
        After a text column is detected, iteration stops at any row that contradicts the choice.
        """
        option = "--column" if role == "text" else f"--{role}-column"
        names = list_column_names(name)
        columns = [
            self.columns[find_column_index(self.columns, requested_name, option, self.name)]
            for requested_name in names
        ]
        if len(set(columns)) < len(columns):
            raise InputError(f"{option} names a column twice in {names}; expected each name once.")
        if len(columns) > 1:
            joined_name = deduplicate_names([*self.columns, " + ".join(columns)])[-1]
            self._joined_columns[joined_name] = columns
            return joined_name
        if columns:
            return columns[0]
        if not self.columns:
            raise InputError(f"{self.name}: the rows have no keys; expected one for the {role}.")
        candidates = self.find_candidate_columns(role)
        if not candidates and role != "text" and len(self.columns) == 1:
            raise InputError(f"{self.name} has just one column; add another with each {role}.")
        if len(candidates) != 1:
            raise InputError(
                f"{self.name}: no column is clearly the {role}; choose one of "
                f"{format_column_names(self.columns)} with {option}."
            )
        if role == "text":
            validator = TextColumnValidator(candidates[0], self.sample)
            is_needed = self.has_keys or validator.is_needed(self.columns)
            self._validator = validator if is_needed else None
        return candidates[0]

    def find_candidate_columns(self, role: ColumnRole) -> list[str]:
        """Return the columns that are likeliest to have `role`, by their names and the sample."""
        return find_role_candidates(self.columns, self.header, self.sample, role)

    def get_text(self, row: Row, column: str) -> str:
        """Return the text of `row` in `column`, or "" if it is null, NaN or missing."""
        if column in self._joined_columns:
            parts = self._joined_columns[column]
            return join_text_parts(self.get_text(row, part) for part in parts)
        if isinstance(value := row.get(column), str):
            return value
        if isinstance(value, list | dict):
            raise InputError(
                f"{self.format_location(row)}: {column!r} holds a list or an object; expected "
                "text. Pass --column with the key of the texts, which in JSON may be a nested one."
            )
        return get_cell_text(value)

    def _validate_rows(self, validators: list[TextColumnValidator | None]) -> Iterator[Row]:
        """Yield the rows, each checked by the validator of its file."""
        for row in self._rows:
            validator = validators[row.file_index]
            if validator and (conflict := validator.find_conflict(row.fields, self.file_column)):
                raise InputError(f"{self.format_location(row)}: {conflict}")
            yield row

    def _record_blank_lines(self, line_numbers: range) -> None:
        """Count skipped blank rows, and keep the first few line numbers for a notice."""
        self.blank_row_count += len(line_numbers)
        free_count = MAX_RECORDED_BLANK_LINE_COUNT - len(self.blank_line_numbers)
        self.blank_line_numbers += line_numbers[:free_count]
