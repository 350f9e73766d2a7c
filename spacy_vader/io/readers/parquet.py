"""Reading of one Parquet file in batches of bounded size."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.readers.arrow_values import convert_array
from spacy_vader.io.readers.columns import deduplicate_names
from spacy_vader.io.readers.compression import (
    InputFile,
    check_decompressed_size,
    create_corruption_error,
)

MIN_BATCH_ROW_COUNT, MAX_BATCH_ROW_COUNT = 16, 1000
TARGET_BATCH_BYTES, MAX_BATCH_BYTES = 128_000_000, 256_000_000
SPARK_SCHEMA_KEY = b"org.apache.spark.sql.parquet.row.metadata"


class ParquetReader:
    """An open Parquet file. Iterating over it yields each row as a tuple of Python values.

    `header` has the column names as they are stored. In `schema` and in the record batches, empty
    and repeated names are replaced.
    """

    def __init__(self, file: InputFile) -> None:
        require_extra("pyarrow.parquet", extra="files", purpose=f"Reading {file.name}")
        import pyarrow as pa

        self._file = file
        with self._wrap_read_errors():
            self._arrow_file = self._open_arrow_file()
            self._batch_row_count = self._choose_batch_row_count()
            int96_unit, overflowing = self._choose_int96_unit(), self._find_index_overflows()
            if int96_unit != "us" or overflowing:
                self._arrow_file = self._open_arrow_file(int96_unit, overflowing)
            schema = self._arrow_file.schema_arrow
            self.header: list[str] = schema.names
        self.row_count: int = self._arrow_file.metadata.num_rows
        has_unique_names = len(set(self.header) - {""}) == len(self.header)
        names = self.header if has_unique_names else deduplicate_names(self.header)
        self.schema = pa.schema(map(pa.Field.with_name, schema, names), schema.metadata)

    def __iter__(self) -> Iterator[tuple[object, ...]]:
        for batch in chain.from_iterable(self.iter_row_groups()):
            yield from convert_batch(batch, self._file.name)

    def iter_row_groups(self) -> Iterator[Iterator[Any]]:
        """Yield an iterator over the Arrow record batches of each row group."""
        metadata = self._arrow_file.metadata
        group_indexes = range(metadata.num_row_groups)
        row_count = sum(metadata.row_group(index).num_rows for index in group_indexes)
        self._check_row_count(row_count, self.row_count)
        return map(self._iter_batches, group_indexes)

    def _iter_batches(self, group_index: int) -> Iterator[Any]:
        """Yield the record batches of one row group."""
        row_count = 0
        with self._wrap_read_errors():
            for batch in self._read_columns(self._arrow_file, None, group_index):
                if batch.get_total_buffer_size() > MAX_BATCH_BYTES:
                    raise InputError(
                        f"{self._file.name}: {len(batch)} rows unpack to more than "
                        f"{MAX_BATCH_BYTES // 10**6} MB, which is the limit; drop the long values."
                    )
                row_count += len(batch)
                yield batch.rename_columns(self.schema.names)
        self._check_row_count(row_count, self._arrow_file.metadata.row_group(group_index).num_rows)

    def _open_arrow_file(self, int96_unit: str = "us", int32_indexed: Any = None) -> Any:
        """Open the file in Arrow. The dictionary columns in `int32_indexed` get wider indexes."""
        from pyarrow.parquet import ParquetFile

        return ParquetFile(
            self._file.stream,  # Given a path, Arrow would follow a URL.
            buffer_size=1 << 20,
            pre_buffer=False,
            page_checksum_verification=True,
            coerce_int96_timestamp_unit=int96_unit,
            read_dictionary=int32_indexed,
        )

    def _read_columns(
        self, arrow_file: Any, column_paths: list[str] | None, *group_indexes: int
    ) -> Any:
        """Iterate over record batches of the given columns and row groups, by default of all."""
        return arrow_file.iter_batches(
            self._batch_row_count, group_indexes or None, column_paths, use_threads=False
        )

    def _choose_batch_row_count(self) -> int:
        """Choose a batch size from the column sizes, and reject a decompression bomb."""
        metadata = self._arrow_file.metadata
        chunk_sizes = [
            row_group.column(column_index).total_uncompressed_size
            for row_group in map(metadata.row_group, range(metadata.num_row_groups))
            for column_index in range(row_group.num_columns)
        ]
        check_decompressed_size(
            self._file.name, sum(chunk_sizes), self._file.size or 0, "save it without compression"
        )
        # One value may fill a column's dictionary page, and be copied into every row of a batch.
        row_count: int = TARGET_BATCH_BYTES // max([1, *chunk_sizes])
        return min(max(row_count, MIN_BATCH_ROW_COUNT), MAX_BATCH_ROW_COUNT)

    def _choose_int96_unit(self) -> str:
        """Return "us", or "ns" if an INT96 timestamp has nanoseconds.

        INT96 holds any year to the nanosecond. Arrow's nanoseconds wrap around outside the years
        1677 to 2262, and Spark cannot read them. Spark itself writes only microseconds.
        """
        from pyarrow import ArrowInvalid

        column_paths = [
            leaf.path for leaf in self._arrow_file.schema if leaf.physical_type == "INT96"
        ]
        if not column_paths or SPARK_SCHEMA_KEY in (self._arrow_file.metadata.metadata or {}):
            return "us"
        has_nanoseconds = has_overflow = False
        for microseconds, nanoseconds in zip(
            self._read_columns(self._arrow_file, column_paths),
            self._read_columns(self._open_arrow_file("ns"), column_paths),
            strict=True,
        ):
            has_nanoseconds |= microseconds.cast(nanoseconds.schema, safe=False) != nanoseconds
            try:
                microseconds.cast(nanoseconds.schema)
            except ArrowInvalid:
                has_overflow = True
        if has_nanoseconds and has_overflow:
            raise InputError(
                f"{self._file.name}: the INT96 timestamps in {column_paths} have both "
                "nanoseconds and years outside 1677 to 2262, which no Arrow type holds; "
                "save them as microseconds."
            )
        return "ns" if has_nanoseconds else "us"

    def _find_index_overflows(self) -> list[str]:
        """Find the dictionary columns that have more values in a row group than their index holds.

        Arrow writes such a file from chunks with different dictionaries, and then fails to read it.
        """
        import pyarrow as pa

        names = []
        for field in self._arrow_file.schema_arrow:
            if pa.types.is_dictionary(field.type) and field.type.index_type.bit_width < 32:
                try:
                    sum(map(len, self._read_columns(self._arrow_file, [field.name])))
                except pa.ArrowInvalid:
                    names.append(field.name)
        return names

    def _check_row_count(self, row_count: int, expected_count: int) -> None:
        if row_count != expected_count:
            cause = f"found {row_count:,} rows, expected {expected_count:,}"
            raise create_corruption_error(self._file.name, cause)

    @contextmanager
    def _wrap_read_errors(self) -> Iterator[None]:
        """Raise an `InputError` that names the file in place of Arrow's errors."""
        from pyarrow import ArrowException

        try:
            yield
        except (ArrowException, OSError, UnicodeError) as error:
            raise create_corruption_error(self._file.name, error) from None


def convert_batch(batch: Any, file_name: str) -> Iterator[tuple[object, ...]]:
    """Convert an Arrow record batch to rows of Python values."""
    columns = []
    for name, array in zip(batch.schema.names, batch.columns, strict=True):
        try:
            columns.append(convert_array(array))
        except UnicodeError as error:
            raise create_corruption_error(file_name, error) from None
        except (ValueError, OverflowError, NotImplementedError) as error:
            raise InputError(
                f"{file_name}: the column {name!r} has a value that Python cannot represent "
                f"({error}); drop the column or cast it to strings."
            ) from None
    return zip(*columns, strict=True)
