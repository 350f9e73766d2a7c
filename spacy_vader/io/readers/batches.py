"""Reading of a table in batches of bounded size."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.readers.table import Table

MAX_BATCH_ROW_COUNT = 1000
MAX_BATCH_CHARACTER_COUNT = 200_000

Fields = dict[str, object]


class Batch(NamedTuple):
    """Consecutive rows, their texts, and the input position after the last of them."""

    rows: list[Fields]
    texts: list[str]
    bytes_read: int


def read_batches(
    table: Table,
    column: str,
    check_length: Callable[[str, str], None],
    check_texts: Callable[[list[str]], None],
    reserved_keys: Iterable[str] = (),
) -> Iterator[Batch]:
    """Yield the rows of `table` in order, with their texts from `column`.

    `check_length` receives a long text and its location, and `check_texts` the texts of each batch.
    A row that has one of `reserved_keys` is rejected, because the output would overwrite it.
    """
    reserved_keys = set(reserved_keys) if table.has_keys else set()
    rows: list[Fields] = []
    texts: list[str] = []
    character_count = 0
    for row in table:
        fields = row.fields
        text = fields.get(column)
        if not isinstance(text, str):
            text = table.get_text(row, column)
        if reserved_keys and not reserved_keys.isdisjoint(fields):
            raise InputError(
                f"{table.format_location(row)}: the key {min(reserved_keys & fields.keys())!r} "
                "is the name of an output column that earlier rows already use; rename the key."
            )
        rows.append(fields)
        texts.append(text)
        character_count += len(text)
        if character_count >= MAX_BATCH_CHARACTER_COUNT or len(rows) == MAX_BATCH_ROW_COUNT:
            check_length(text, table.format_location(row))  # A long text always ends its batch.
            check_texts(texts)
            yield Batch(rows, texts, table.bytes_read)
            rows, texts, character_count = [], [], 0
    if rows:
        check_texts(texts)
        yield Batch(rows, texts, table.bytes_read)


@contextmanager
def spool_batches(batches: Iterable[Batch]) -> Iterator[tuple[list[str], Iterator[Batch]]]:
    """Consume `batches` into a temporary file, and return all their keys and the batches again."""
    merged_fields: Fields = {}
    batch_count = 0
    with TemporaryFile() as spool:
        for batch in batches:
            for fields in batch.rows:
                merged_fields.update(fields)
            pickle.dump(batch, spool)
            batch_count += 1
        spool.seek(0)
        yield list(merged_fields), (pickle.load(spool) for _ in range(batch_count))
