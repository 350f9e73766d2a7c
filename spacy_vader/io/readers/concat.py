"""Several corpora as one table."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import chain
from pathlib import Path

from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import (
    ColumnRole,
    ColumnSelector,
    deduplicate_names,
    list_column_names,
    match_column_name,
)
from spacy_vader.io.readers.table import SAMPLE_ROW_COUNT, Row, Table

FILE_COLUMN = "source_file"
MAX_LISTED_FILE_COUNT = 3

PathName = str | os.PathLike[str]
TableOpener = Callable[[PathName], AbstractContextManager[Table]]


@contextmanager
def open_concatenated(paths: Sequence[PathName], open_path: TableOpener) -> Iterator[Table]:
    """Open `paths` as one table. The first rows of every file are checked before any is used."""
    if len(paths) == 1:
        with open_path(paths[0]) as table:
            yield table
        return
    if not paths or list(paths).count("-") > 1:
        raise InputError("Give at least one file, and standard input at most once.")
    with ExitStack() as stack:
        parts, closed_paths = [], list[PathName | None]()
        for path in paths:
            # Files are reopened one at a time, to stay below the open file limit. A pipe cannot be.
            if path != "-" and (Path(path).is_file() or Path(path).is_dir()):
                with open_path(path) as table:
                    parts.append(table.copy_without_rows())
                closed_paths.append(path)
            else:
                parts.append(stack.enter_context(open_path(path)))
                closed_paths.append(None)
        yield ConcatenatedTable(parts, closed_paths, open_path, stack.enter_context(ExitStack()))


class ConcatenatedTable(Table):
    """The rows of several tables, each with its own text column, after a column of file names.

    `closed_paths` has the path of each part that must be reopened, and None for an open one.
    `part_row_counts` has the row count of each part that has been read to its end.
    """

    def __init__(
        self,
        parts: list[Table],
        closed_paths: list[PathName | None],
        open_path: TableOpener,
        file_stack: ExitStack,
    ) -> None:
        formats = {part.format for part in parts}
        name = ", ".join(part.name for part in parts[:MAX_LISTED_FILE_COUNT])
        if len(parts) > MAX_LISTED_FILE_COUNT:
            name += f" and {len(parts) - MAX_LISTED_FILE_COUNT} more"
        super().__init__(name, formats.pop() if len(formats) == 1 else "mixed", "row")
        self._parts = parts
        self.part_row_counts: list[int] = []
        part_columns = list(dict.fromkeys(chain.from_iterable(part.columns for part in parts)))
        self.file_column = deduplicate_names([*part_columns, FILE_COLUMN])[-1]
        self.header = self.columns = [self.file_column, *part_columns]
        self.has_keys = any(part.has_keys for part in parts)
        self.is_headerless = all(part.is_headerless for part in parts)
        sample_size = SAMPLE_ROW_COUNT // len(parts) + 1
        self.first_rows = [
            self._add_file_name(row, part_index)
            for part_index, part in enumerate(parts)
            for row in part.first_rows[:sample_size]
        ]
        self.sample = [row.fields for row in self.first_rows]
        if all(part.total_bytes is not None for part in parts):
            self.total_bytes = sum(part.total_bytes or 0 for part in parts)
        self._text_columns: list[str] = []  # one for each part
        self._combined_text_column = ""
        self._finished_bytes, self._current_part = 0, parts[0]
        self._rows = self._iter_rows(closed_paths, open_path, file_stack)

    @property
    def parts(self) -> list[Table]:
        """The table of each file."""
        return self._parts

    @property
    def bytes_read(self) -> int:
        """The position of the reader in `total_bytes`."""
        return self._finished_bytes + self._current_part.bytes_read

    def format_location(self, row: Row | int) -> str:
        """Format the file name and the line number of `row`."""
        return self._parts[0 if isinstance(row, int) else row.file_index].format_location(row)

    def find_column(self, role: ColumnRole = "text", name: ColumnSelector = None) -> str:
        """Find the column for `role`. The text column is found separately in each file."""
        if role != "text":
            return super().find_column(role, name)
        names = list_column_names(name)
        for requested_name in names:
            if not any(match_column_name(part.columns, requested_name) for part in self._parts):
                super().find_column(role, requested_name)  # Raises the error that lists them all.
        self._text_columns = [
            part.find_column(
                role, [name for name in names if match_column_name(part.columns, name)] or names
            )
            for part in self._parts
        ]
        self._combined_text_column = " or ".join(dict.fromkeys(self._text_columns))
        return self._combined_text_column

    def find_candidate_columns(self, role: ColumnRole) -> list[str]:
        """Find the likeliest columns for `role`. `Label` and `label` in two files count as one."""
        candidates = super().find_candidate_columns(role)
        is_one_column = len({name.casefold() for name in candidates}) == 1 and all(
            len(part.find_candidate_columns(role)) < 2 for part in self._parts
        )
        return candidates[:1] if is_one_column else candidates

    def get_text(self, row: Row, column: str) -> str:
        """Return the text of `row`, from the text column of the file that it belongs to."""
        if column == self._combined_text_column:
            column = self._text_columns[row.file_index]
        return self._parts[row.file_index].get_text(row, column)

    def _iter_rows(
        self, closed_paths: list[PathName | None], open_path: TableOpener, file_stack: ExitStack
    ) -> Iterator[Row]:
        """Yield the rows of each part in turn, keeping its file open on `file_stack`."""
        finished_bytes = 0
        for part_index, (part, path) in enumerate(zip(self._parts, closed_paths, strict=True)):
            row_count = 0
            with file_stack:
                table = part if path is None else file_stack.enter_context(open_path(path))
                self._finished_bytes, self._current_part = finished_bytes, table
                for row in table:
                    row_count += 1
                    yield self._add_file_name(row, part_index)
            self.part_row_counts.append(row_count)
            part.blank_row_count = table.blank_row_count
            part.blank_line_numbers = table.blank_line_numbers
            finished_bytes += table.total_bytes or 0

    def _add_file_name(self, row: Row, part_index: int) -> Row:
        """Return `row` with the file column and the index of its part."""
        part = self._parts[part_index]
        if self.file_column in row.fields:
            raise InputError(
                f"{part.format_location(row)}: the key {self.file_column!r} is the name of the "
                "output column for file names; rename the key."
            )
        return Row(row.line_number, {str(self.file_column): part.name, **row.fields}, part_index)
