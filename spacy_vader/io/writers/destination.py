"""Opening of a command's output, which must not be one of its inputs."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import Any, BinaryIO

from spacy_vader.errors import InputError
from spacy_vader.io.atomic import open_atomic
from spacy_vader.io.readers.compression import COMPRESSIONS
from spacy_vader.io.readers.parquet_directory import is_parquet_directory, iter_data_files

STDIN_DESCRIPTOR, STDOUT_DESCRIPTOR = 0, 1
GZIP_LEVEL = 6  # the default of the gzip program

# Files, directories, and "-" for standard input.
InputPaths = Iterable[str | Path | None]


def open_output(path: Path | None, inputs: InputPaths) -> AbstractContextManager[BinaryIO]:
    """Open `path` for an atomic write, compressed by its suffix, or standard output for None."""
    status = check_output(path, inputs)
    # /dev/stdout may be a file that the shell has opened for appending.
    if path is None or _is_same_file(status, STDOUT_DESCRIPTOR):
        return nullcontext(sys.stdout.buffer)
    if status and S_ISDIR(status.st_mode):
        raise InputError(f"The output {path} is a directory; expected the path of a file.")
    return _open_compressed(path) if path.suffix.lower() in COMPRESSIONS else open_atomic(path)


@contextmanager
def _open_compressed(path: Path) -> Iterator[BinaryIO]:
    """Open `path` for an atomic write through the compressor that its suffix names."""
    module = import_module(COMPRESSIONS[path.suffix.lower()])
    with open_atomic(path) as stream:
        if module.__name__ == "gzip":  # Without a name and a time, the bytes are reproducible.
            compressor = module.GzipFile("", "wb", GZIP_LEVEL, stream, mtime=0)
        else:
            compressor = module.open(stream, "wb")
        with compressor:
            yield compressor


def check_output(path: Path | None, inputs: InputPaths) -> os.stat_result | None:
    """Reject `path`, or standard output for None, if it is an input. Return its `stat`, if any."""
    sources = [source for source in inputs if source]
    if path:
        _check_outside_parquet_inputs(path, sources)
    status = _get_file_status(path or STDOUT_DESCRIPTOR)
    if status and S_ISREG(status.st_mode):
        for file in _iter_input_files(sources):
            if _is_same_file(status, STDIN_DESCRIPTOR if file == "-" else file):
                name = path or ("The file on standard input" if file == "-" else file)
                raise InputError(f"{name} is both an input and the output; write to another file.")
    return status


def read_pipeline_meta(directory: Path) -> dict[str, Any]:
    """Read the `meta.json` of a saved pipeline, or return {} if `directory` has none."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((directory / "meta.json").read_bytes()))
    return {}


def _check_outside_parquet_inputs(path: Path, sources: list[str | Path]) -> None:
    """Reject a path in a Parquet directory that is read: even a new file would add rows to it."""
    for directory in Path(os.path.realpath(path)).parents:
        status = _get_file_status(directory)
        for source in sources:
            if _is_same_file(status, source) and is_parquet_directory(directory):
                raise InputError(
                    f"The output {path} is inside the input directory {source}; "
                    "write to a file outside it."
                )


def _iter_input_files(sources: list[str | Path]) -> Iterator[str | Path]:
    """Yield each input, and the files that are read from it if it is a directory."""
    for source in sources:
        yield source
        if meta := read_pipeline_meta(Path(source)):
            parts = ["config.cfg", "meta.json", "tokenizer", "vocab", *meta.get("components", ())]
            for part in parts:
                yield from (Path(source, part), *Path(source, part).rglob("*"))
        elif is_parquet_directory(Path(source)):
            yield from iter_data_files(Path(source))
        elif Path(source).is_dir():  # a lexicon directory
            for pattern in ("*.tsv", "*.toml", "groups.txt"):
                yield from Path(source).glob(pattern)


def _get_file_status(file: str | Path | int) -> os.stat_result | None:
    """Return the `stat` of a path or a file descriptor, or None if it is inaccessible."""
    try:
        return os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None


def _is_same_file(status: os.stat_result | None, file: str | Path | int) -> bool:
    """Return whether `status` is the `stat` of a path or a file descriptor."""
    file_status = _get_file_status(file)
    return status is not None and file_status is not None and os.path.samestat(status, file_status)
