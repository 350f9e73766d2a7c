"""A `Table` over a Parquet file, or over a directory of them."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.readers.compression import PARQUET, InputFile, open_file
from spacy_vader.io.readers.parquet import ParquetReader, convert_batch
from spacy_vader.io.readers.parquet_directory import find_parquet_files, parse_partitions
from spacy_vader.io.readers.table import Row, Table

FileOpener = Callable[[], AbstractContextManager[InputFile]]


class ParquetTable(Table):
    """The rows of Parquet files, which `iter_row_groups` can read again as Arrow data.

    `schema` has the columns of all files, and then those of `partitions`, which maps each name to
    an Arrow array of one value for each file. Only one file is open at a time.
    """

    def __init__(self, name: str, openers: list[FileOpener], partitions: dict[str, Any]) -> None:
        self._openers, self._partitions = openers, partitions
        self.file_schemas, self._row_counts, self._file_sizes = [], [], []
        for open_input in openers:
            with open_input() as file:
                reader = ParquetReader(file)
            self.file_schemas.append(reader.schema)
            self._row_counts.append(reader.row_count)
            self._file_sizes.append(file.size or 0)
        super().__init__(name, PARQUET, "row", sum(self._file_sizes))
        self.schema = self._merge_schemas()
        self.columns = self.schema.names
        self.header = reader.header if self.columns == reader.schema.names else self.columns
        self._read_row_count = 0
        self.read_rows(self._iter_rows(), has_keys=False)

    @property
    def bytes_read(self) -> int:
        """The part of `total_bytes` that corresponds to the rows read so far."""
        return (self.total_bytes or 0) * self._read_row_count // max(sum(self._row_counts), 1)

    def iter_row_groups(self) -> Iterator[Iterator[Any]]:
        """Read from the start, and yield an iterator over the record batches of each row group."""
        for file_index, open_input in enumerate(self._openers):
            with open_input() as file:
                self._current_file, reader = file, ParquetReader(file)
                expected = self._row_counts[file_index], self._file_sizes[file_index]
                if (reader.row_count, file.size) != expected:
                    raise InputError(f"{file.name} changed while it was being read; try again.")
                for batches in reader.iter_row_groups():
                    yield map(partial(self._align_batch, file_index), batches)

    def close(self) -> None:
        """Close the file that is being read, if reading stopped before its end."""
        self._current_file.stream.close()

    def _merge_schemas(self) -> Any:
        """Merge the schemas of the files, and append the partition columns that they lack."""
        import pyarrow as pa

        try:
            schema = pa.unify_schemas(self.file_schemas, promote_options="permissive")
        except pa.ArrowException as error:
            raise self._create_schema_error(error) from None
        for name, values in self._partitions.items():
            if name not in schema.names:
                schema = schema.append(pa.field(name, values.type))
        return schema

    def _align_batch(self, file_index: int, batch: Any) -> Any:
        """Convert `batch` to the columns and types of `schema`, adding its partition values."""
        import pyarrow as pa

        arrays = dict(zip(batch.schema.names, batch.columns, strict=True))
        for field in self.schema:
            if field.name not in arrays:
                arrays[field.name] = (
                    pa.repeat(self._partitions[field.name][file_index], len(batch))
                    if field.name in self._partitions
                    else pa.nulls(len(batch), field.type)
                )
            if arrays[field.name].type != field.type:
                try:
                    arrays[field.name] = arrays[field.name].cast(field.type)
                except pa.ArrowException as error:
                    raise self._create_schema_error(f"{field.name!r}: {error}") from None
        return pa.record_batch([arrays[name] for name in self.columns], self.columns)

    def _create_schema_error(self, cause: object) -> InputError:
        return InputError(
            f"{self.name}: its files have incompatible column types ({cause}); "
            "give the files themselves in place of the directory."
        )

    def _iter_rows(self) -> Iterator[Row]:
        for batch in chain.from_iterable(self.iter_row_groups()):
            for cells in convert_batch(batch, self.name):
                self._read_row_count += 1
                yield Row(self._read_row_count, dict(zip(self.columns, cells, strict=True)))


def open_parquet_table(file: InputFile) -> Table:
    """Read an open Parquet file as a table."""

    def open_input() -> AbstractContextManager[InputFile]:
        # With several inputs, each file is closed before the writer copies its columns.
        return open_file(file.name) if file.stream.closed else nullcontext(file)

    return ParquetTable(file.name, [open_input], {})


def open_parquet_directory(path: str | os.PathLike[str]) -> AbstractContextManager[Table]:
    """Open the Parquet files under a directory as one table, with its Hive partition columns."""
    paths = find_parquet_files(Path(path))
    require_extra("pyarrow.parquet", extra="files", purpose=f"Reading {path}")
    openers: list[FileOpener] = [partial(open_file, file_path) for file_path in paths]
    return closing(ParquetTable(os.fspath(path), openers, parse_partitions(Path(path), paths)))
