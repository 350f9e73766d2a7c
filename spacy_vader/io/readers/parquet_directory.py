"""The files and the Hive partition columns of a Parquet directory, as Spark or Arrow writes it."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from itertools import filterfalse
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

from spacy_vader.errors import InputError

NULL_PARTITION_VALUE = "__HIVE_DEFAULT_PARTITION__"
# Such a table keeps the files of deleted and replaced rows, so reading all files gives wrong rows.
TRANSACTION_LOGS = {"_delta_log": "Delta Lake", ".hoodie": "Hudi"}

_PARTITION_PARSERS: dict[str, Callable[[str], object]] = {
    "int32": int,
    "int64": int,
    "float64": float,
    "date32": date.fromisoformat,
}


def find_parquet_files(directory: Path) -> list[Path]:
    """List the data files under `directory` in order, and check that all of them are Parquet."""
    for log_name, table_format in TRANSACTION_LOGS.items():
        if (directory / log_name).exists():
            raise InputError(
                f"{directory} is a {table_format} table, whose files include deleted rows; "
                "export it to plain Parquet first."
            )
    other_path = next(filterfalse(_is_parquet_file, iter_data_files(directory)), None)
    if other_path or not (paths := list(iter_data_files(directory))):
        cause = f"{other_path} is not a Parquet file" if other_path else "it has no data files"
        raise InputError(
            f"{directory} is a directory, and {cause}; expected only Parquet files. "
            "To read other formats, give the files themselves."
        )
    return paths


def is_parquet_directory(path: Path) -> bool:
    """Return whether `path` is a directory whose first data file is Parquet."""
    with suppress(OSError, StopIteration):
        return _is_parquet_file(next(iter_data_files(path)))
    return False


def parse_partitions(directory: Path, paths: list[Path]) -> dict[str, Any]:
    """Return, for each key of the `key=value` directories, an Arrow array of each file's value."""
    partitions = [_parse_partition_path(path.parent.relative_to(directory)) for path in paths]
    for path, partition in zip(paths, partitions, strict=True):
        if list(partition) != list(partitions[0]):
            raise InputError(
                f"{path} is partitioned by {list(partition)}, but {paths[0]} by "
                f"{list(partitions[0])}; expected the same keys for all files in {directory}."
            )
    return {
        key: _create_partition_array([partition[key] for partition in partitions])
        for key in partitions[0]
    }


def iter_data_files(directory: Path) -> Iterator[Path]:
    """Yield the files under `directory`, except metadata such as `_SUCCESS` and `.crc` files."""
    for path in sorted(directory.iterdir()):
        if path.name.startswith(".") or (path.name.startswith("_") and "=" not in path.name):
            continue
        yield from iter_data_files(path) if path.is_dir() else [path]


def _is_parquet_file(path: Path) -> bool:
    if not path.is_file():  # Opening a named pipe would block.
        return False
    with path.open("rb") as stream:
        return stream.read(4) == b"PAR1"


def _parse_partition_path(relative_path: Path) -> dict[str, str | None]:
    """Parse the percent-encoded `key=value` parts of a relative path."""
    partition: dict[str, str | None] = {}
    for part in relative_path.parts:
        if "=" in part[1:]:
            key, value = (
                unquote_to_bytes(encoded).decode(errors="backslashreplace")
                for encoded in os.fsencode(part).split(b"=", 1)
            )
            partition[key] = None if value == NULL_PARTITION_VALUE else value
    return partition


def _create_partition_array(texts: list[str | None]) -> Any:
    """Create an array of numbers or dates if that keeps each of `texts` exactly, or of strings."""
    import pyarrow as pa

    for arrow_type, parse_text in _PARTITION_PARSERS.items():
        with suppress(ValueError, OverflowError):
            values = [None if text is None else parse_text(text) for text in texts]
            if any(texts) and list(map(str, values)) == list(map(str, texts)):
                return pa.array(values, arrow_type)
    return pa.array(texts, "string")
