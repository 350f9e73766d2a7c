"""The rows of a report's input: their groups, and the removal of duplicates."""

import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from spacy_vader.io.texts import get_cell_text, replace_surrogates
from spacy_vader.reporting.database import open_database
from spacy_vader.reporting.date_parsing import DateOrder
from spacy_vader.reporting.dates import encode_date_cell

MIN_DUPLICATE_LENGTH = 40  # Two people may write the same shorter text by chance.

# A text, its cell in the group column and its cell in the date column.
InputRow = tuple[str, object, object]


class RowBatch(NamedTuple):
    """Consecutive rows, the input position after them, and the number of duplicates removed."""

    rows: list[InputRow]
    bytes_read: int = 0
    duplicate_count: int = 0


def parse_group(cell: object) -> tuple[str, str]:
    """Return a group's key, which ignores case and Unicode form, and its spelling in `cell`."""
    # pandas converts a column of integers to floats if a value is missing.
    is_integer = isinstance(cell, float) and cell.is_integer()
    text = f"{cell:.0f}" if is_integer else replace_surrogates(get_cell_text(cell))
    spelling = " ".join(text.split())
    folded = unicodedata.normalize("NFKD", spelling).casefold()
    return unicodedata.normalize("NFKC", folded), spelling


def drop_duplicates(
    batches: Iterable[RowBatch], date_order: DateOrder | None
) -> Iterator[RowBatch]:
    """Remove each long text that an earlier row has with the same group and day."""
    with open_database("CREATE TABLE digests (digest INTEGER PRIMARY KEY);") as database:

        def is_original(text: str, group_cell: object, date_cell: object) -> bool:
            """Record a row's digest, and return whether the row is short or new."""
            text = text.strip()
            if len(text) < MIN_DUPLICATE_LENGTH:
                return True
            identity = (
                f"{encode_date_cell(date_cell, date_order)}\n{parse_group(group_cell)[0]}\n{text}"
            )
            digest = blake2b(identity.encode(errors="surrogatepass"), digest_size=8).digest()
            statement = "INSERT OR IGNORE INTO digests VALUES (?)"
            return bool(database.execute(statement, [int.from_bytes(digest, signed=True)]).rowcount)

        for batch in batches:
            rows = [row for row in batch.rows if is_original(*row)]
            yield RowBatch(rows, batch.bytes_read, len(batch.rows) - len(rows))
