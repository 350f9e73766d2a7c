"""Temporary SQLite databases, which keep a report exact in constant memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

CACHE_KIB = 16_000


@contextmanager
def open_database(schema: str) -> Iterator[sqlite3.Connection]:
    """Create a database, which SQLite moves to an unnamed file only if it outgrows its cache."""
    try:
        # With worker processes, a thread reads the input and another may close its generator.
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{CACHE_KIB}; {schema}"
            )
            yield database
    except sqlite3.OperationalError as error:
        raise OSError(
            f"The report's temporary database failed ({error}); set TMPDIR to a directory with "
            "more free space"
        ) from error
