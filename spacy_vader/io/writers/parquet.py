"""Parquet output in constant memory.

The rows are spooled to a temporary file until the type of each column is known. Columns that come
from Parquet are then read again and copied as Arrow arrays, so they keep any type and every value.
"""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from spacy_vader.io.readers.concat import ConcatenatedTable
from spacy_vader.io.readers.parquet_table import ParquetTable
from spacy_vader.io.readers.table import Table
from spacy_vader.io.writers.arrow_types import choose_arrow_type, classify_values, create_array
from spacy_vader.io.writers.base import BinaryWriter, Cells, ChunkSink, ScoredChunk, encode_utf8
from spacy_vader.io.writers.columns import AddedColumns
from spacy_vader.io.writers.parquet_metadata import build_metadata

MAX_GROUP_ROW_COUNT = 20_000
MAX_GROUP_BYTES = 8_000_000


class _RowGroup:
    """The buffered rows of one output row group."""

    def __init__(self) -> None:
        self.cells: list[Cells] = []  # of each row, those that are not copied
        self.input_batches: list[Any] = []
        self.input_indexes: list[list[int]] = []  # of the rows to copy from each input batch
        self.size = 0

    def append_row(self, cells: Cells, size: int, input_batch: Any, input_index: int) -> None:
        """Buffer a row of about `size` bytes, whose copied cells are in `input_batch`."""
        if not self.input_batches or self.input_batches[-1] is not input_batch:
            self.input_batches.append(input_batch)
            self.input_indexes.append([])
        self.input_indexes[-1].append(input_index)
        self.cells.append(cells)
        self.size += size


class ParquetWriter(BinaryWriter):
    """A Parquet file with the `columns` of `table`, followed by `added_columns`."""

    def __init__(self, table: Table, columns: list[str], added_columns: AddedColumns) -> None:
        self._table = table
        self._input_columns, self._added_columns = columns, added_columns
        self._copied_fields = _find_copyable_fields(table)
        super().__init__([name for name in columns if name not in self._copied_fields])

    def __getstate__(self) -> dict[str, object]:
        # A worker process only encodes rows, and the table's open files cannot be pickled.
        return {"_columns": self._columns}

    @contextmanager
    def open_sink(self, stream: BinaryIO) -> Iterator[ChunkSink]:
        """Return a function that spools rows, which are written to `stream` on exit."""
        import pyarrow.parquet as pq

        value_classes: dict[str, set[object]] = {name: set() for name in self._columns}
        chunk_count = row_count = 0

        def store_chunks(chunks: list[bytes]) -> None:
            nonlocal chunk_count, row_count
            for chunk in map(pickle.loads, chunks):
                row_count += len(chunk.input_rows)
                columns = zip(*chunk.input_rows, strict=True)
                for name, values in zip(self._columns, columns, strict=True):
                    value_classes[name] |= classify_values(values)
            spool.writelines(chunks)
            chunk_count += len(chunks)

        with TemporaryFile() as spool:
            yield store_chunks
            spool.seek(0)
            chunks = (pickle.load(spool) for _ in range(chunk_count))
            schema = self._build_schema(value_classes)
            with pq.ParquetWriter(stream, schema, write_page_checksum=True) as writer:
                for group in self._group_rows(chunks, row_count):
                    writer.write_table(self._build_table(group, schema))

    def _build_schema(self, value_classes: dict[str, set[object]]) -> Any:
        """Build the output's schema, given the value classes of the columns that are not copied."""
        import pyarrow as pa

        added = self._added_columns
        types = {name: choose_arrow_type(classes) for name, classes in value_classes.items()}
        types |= dict.fromkeys(added.names, pa.string())
        types |= dict.fromkeys(added.sentence[1:], pa.int64())
        types |= dict.fromkeys(added.scores[1:] + added.aspects[1::2], pa.float64())
        schema = pa.schema(
            pa.field(encode_utf8(name), types[name]) if name in types else self._copied_fields[name]
            for name in self._input_columns + added.names
        )
        parts = self._table.parts
        input_schemas = [
            schema
            for part in parts
            if isinstance(part, ParquetTable)
            for schema in part.file_schemas
        ]
        metadata = build_metadata(schema, input_schemas, is_single_input=len(parts) == 1)
        return schema.with_metadata(metadata)

    def _group_rows(self, chunks: Iterable[ScoredChunk], row_count: int) -> Iterator[_RowGroup]:
        """Pair the `row_count` scored rows with the input's, and yield each output row group."""
        # The values of two input row groups together may overflow a dictionary's index type.
        has_dictionary = any(
            "dictionary<" in str(field.type) for field in self._copied_fields.values()
        )
        scored_rows = chain.from_iterable(zip(*chunk, strict=True) for chunk in chunks)
        group = _RowGroup()
        for input_group in _iter_input_row_groups(self._table, row_count):
            for batch in input_group:
                for index, scored_row in enumerate(islice(scored_rows, len(batch))):
                    input_cells, added_rows, input_size = scored_row
                    for added_cells in added_rows:
                        # The first added cell is the sentence or the label. The others are short.
                        size = input_size + len(str(added_cells[0]))
                        group.append_row(input_cells + added_cells, size, batch, index)
                        if len(group.cells) == MAX_GROUP_ROW_COUNT or group.size > MAX_GROUP_BYTES:
                            yield group
                            group = _RowGroup()
            if has_dictionary and group.cells:
                yield group
                group = _RowGroup()
        if group.cells:
            yield group

    def _build_table(self, group: _RowGroup, schema: Any) -> Any:
        """Build an Arrow table from the copied cells and the other cells of `group`."""
        import pyarrow as pa

        input_tables = list(map(_select_rows, group.input_batches, group.input_indexes))
        other_columns = zip(*group.cells, strict=True)
        arrays = [
            _concatenate_column(input_tables, field)
            if field.name in self._copied_fields
            else create_array(next(other_columns), field.type)
            for field in schema
        ]
        return pa.Table.from_arrays(arrays, schema=schema)


def _find_copyable_fields(table: Table) -> dict[str, Any]:
    """Find the Arrow field of each column that comes only from Parquet, and with only one type."""
    fields = {}
    for name in () if table.has_keys else table.columns:  # Any row of JSON may add a value.
        parts = [part for part in table.parts if name in part.columns]
        part_fields = [part.schema.field(name) for part in parts if isinstance(part, ParquetTable)]
        has_one_type = all(field.type == part_fields[0].type for field in part_fields)
        if parts and len(part_fields) == len(parts) and has_one_type:
            fields[name] = part_fields[0].with_nullable(True)
    return fields


def _iter_input_row_groups(table: Table, row_count: int) -> Iterator[Iterable[Any]]:
    """Yield the record batches of each row group. Other formats give rows without columns."""
    import pyarrow as pa

    row_counts = table.part_row_counts if isinstance(table, ConcatenatedTable) else [row_count]
    for part, part_row_count in zip(table.parts, row_counts, strict=True):
        if isinstance(part, ParquetTable):
            yield from part.iter_row_groups()
        else:
            yield [pa.record_batch({"": pa.nulls(part_row_count)}).select([])]


def _select_rows(batch: Any, indexes: list[int]) -> Any:
    """Select rows of a record batch by `indexes`, which are consecutive but may repeat."""
    import pyarrow as pa

    if len(set(indexes)) == len(indexes):
        return pa.Table.from_batches([batch.slice(indexes[0], len(indexes))])
    # Slicing works for every type, whereas `take` lacks some, such as string views.
    return pa.Table.from_batches(batch.slice(index, 1) for index in indexes).combine_chunks()


def _concatenate_column(tables: list[Any], field: Any) -> Any:
    """Concatenate one column of Arrow tables, with nulls for a table that lacks it."""
    import pyarrow as pa

    chunks = [
        table[field.name].chunks
        if field.name in table.column_names
        else [pa.nulls(len(table), field.type)]
        for table in tables
    ]
    return pa.chunked_array(chain.from_iterable(chunks), field.type)
