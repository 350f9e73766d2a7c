"""Open a local file or standard input, identify its kind by its signature, and decompress it."""

import io
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

from spacy_vader.errors import InputError

TEXT, WORKBOOK, PARQUET = "text", "workbook", "parquet"
# The standard library's module for each suffix.
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq")

# Real tables compress by a factor of 3 to 20. A file may expand to the larger of these limits.
MAX_RATIO_EXEMPT_SIZE = 64_000_000
MAX_COMPRESSION_RATIO = 500
MAX_DECOMPRESSED_LINE_LENGTH = 40_000_000  # the longest text, at four bytes per character
# Parsing turns each delimiter into an object of up to 200 bytes, so their count is limited too.
# Again the larger limit applies. Real tables have fewer than 2 delimiters per compressed byte.
MAX_DELIMITER_COUNT = 2_000_000
MAX_DELIMITERS_PER_BYTE = 10
# The lower count for lexicon and aspects files, which are parsed whole.
MAX_WORD_LIST_DELIMITER_COUNT = 100_000

_DELIMITERS = b"\n\r\t,;|[{"
_KINDS_BY_SIGNATURE = {
    rb"\x1f\x8b": "gzip",
    rb"BZh\d(1AY&SY|\x17rE8P)": "bz2",
    rb"\xfd7zXZ": "lzma",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": WORKBOOK,
    rb"PAR1\x15": PARQUET,
}
_START_SIZE = 1024
_MIN_COMPRESSED_SIZE = 10
_BLOCK_SIZE = 1 << 20


class InputFile(NamedTuple):
    """An open file. For text, `stream` continues after `start`; for other kinds it is at 0."""

    name: str
    kind: str  # TEXT, WORKBOOK or PARQUET
    stream: BinaryIO
    start: bytes
    size: int | None  # after decompression; None for a pipe


@contextmanager
def open_file(
    path: str | os.PathLike[str],
    *,
    trust_suffix: bool = True,
    max_delimiter_count: int = MAX_DELIMITER_COUNT,
) -> Iterator[InputFile]:
    """Open a local file, or standard input for "-", and decompress it if it is compressed.

    With `trust_suffix`, a file that has a binary format's suffix must have a binary signature.
    """
    name = "standard input" if path == "-" else os.fspath(path)
    with ExitStack() as stack:
        try:
            stream = get_stdin() if path == "-" else _open_binary(name, stack)
        except OSError as error:
            remediation = "; download it, and give the path of the copy" if "://" in name else ""
            raise InputError(f"{name}: cannot be read ({error.strerror}){remediation}.") from None
        start = stream.read(_START_SIZE)
        kinds = (
            kind for signature, kind in _KINDS_BY_SIGNATURE.items() if re.match(signature, start)
        )
        kind = next(kinds, TEXT)
        if kind == TEXT:
            _check_text_suffix(name, start, trust_suffix)
            yield InputFile(name, TEXT, stream, start, _get_stream_size(stream))
            return
        if path == "-" or not stream.seekable():  # The other kinds need random access.
            pipe, stream = stream, stack.enter_context(TemporaryFile())
            stream.write(start)
            shutil.copyfileobj(pipe, stream)
        size = stream.seek(0, os.SEEK_END)
        stream.seek(0)
        if kind in (WORKBOOK, PARQUET):
            yield InputFile(name, kind, stream, start, size)
            return
        try:
            module = import_module(kind)
        except ImportError:
            raise InputError(
                f"{name}: this Python was built without the {kind} module; decompress the file."
            ) from None
        decompressed = stack.enter_context(module.open(stream))
        try:
            size = _check_decompressed_stream(name, decompressed, stream, max_delimiter_count)
        except (OSError, EOFError, zlib.error, getattr(module, "LZMAError", OSError)) as error:
            raise create_corruption_error(name, error) from None
        decompressed.seek(0)
        yield InputFile(name, TEXT, decompressed, decompressed.read(_START_SIZE), size)


def get_stdin() -> BinaryIO:
    """Return standard input as bytes. Raise an `InputError` if it is closed, as by `<&-`."""
    if sys.stdin is None:
        raise InputError("Standard input is closed; give a file to read.")
    return sys.stdin.buffer


def get_format_suffix(path: str | os.PathLike[str]) -> str:
    """Return the suffix that names a file's format: `.csv` for both `a.csv` and `a.CSV.gz`."""
    path = Path(path)
    return (Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


def check_decompressed_size(
    name: str, decompressed_size: int, compressed_size: int, remediation: str
) -> None:
    """Raise an `InputError` if a file expands as much as only a decompression bomb does."""
    if decompressed_size > max(MAX_RATIO_EXEMPT_SIZE, MAX_COMPRESSION_RATIO * compressed_size):
        raise InputError(
            f"{name}: it unpacks to more than {MAX_RATIO_EXEMPT_SIZE // 10**6} MB and more than "
            f"{MAX_COMPRESSION_RATIO} times its size, which is the limit; if you trust it, "
            f"{remediation}."
        )


def create_corruption_error(name: str, cause: object) -> InputError:
    """Create the error for a file that its format's library cannot read to the end."""
    detail = str(cause).strip().partition("\n")[0].rstrip(".")[:200]
    return InputError(f"{name}: the file is damaged or cut short ({detail}); get a new copy.")


def _open_binary(name: str, stack: ExitStack) -> BinaryIO:
    """Open a file, and let `stack` close only its raw layer.

    Closing the buffer would wait for any thread that is blocked on an idle pipe.
    """
    return io.BufferedReader(stack.enter_context(io.FileIO(name)))


def _check_text_suffix(name: str, start: bytes, trust_suffix: bool) -> None:
    """Reject a file that has no binary signature although its suffix requires one."""
    suffix = Path(name).suffix.lower()
    if suffix in COMPRESSIONS and len(start) < _MIN_COMPRESSED_SIZE:
        raise create_corruption_error(name, f"it has {len(start)} bytes")
    if trust_suffix and suffix in BINARY_SUFFIXES:
        raise InputError(
            f"{name}: this is not a {suffix} file, or it is damaged; save the sheet as CSV or as "
            f"{suffix} again, or, if it is text, give it the suffix of its format."
        )


def _get_stream_size(stream: BinaryIO) -> int | None:
    try:
        return os.fstat(stream.fileno()).st_size if stream.seekable() else None
    except OSError:
        return None


def _check_decompressed_stream(
    name: str, decompressed: BinaryIO, compressed: BinaryIO, max_delimiter_count: int
) -> int:
    """Decompress a whole stream in constant memory, enforce the limits, and return its size."""
    size = line_length = delimiter_count = 0
    while block := decompressed.read(_BLOCK_SIZE):
        size += len(block)
        check_decompressed_size(name, size, compressed.tell(), "unpack it first")
        last_break = max(block.rfind(b"\n"), block.rfind(b"\r"))
        line_length = line_length + len(block) if last_break < 0 else len(block) - last_break - 1
        if line_length > MAX_DECOMPRESSED_LINE_LENGTH:
            raise InputError(
                f"{name}: a line unpacks to more than {MAX_DECOMPRESSED_LINE_LENGTH // 10**6} MB, "
                "which is the limit; if you trust the file, unpack it first."
            )
        delimiter_count += len(block) - len(block.translate(None, _DELIMITERS))
        if delimiter_count > max(max_delimiter_count, MAX_DELIMITERS_PER_BYTE * compressed.tell()):
            raise InputError(
                f"{name}: it unpacks to more than {max_delimiter_count:,} delimiters (line breaks, "
                f"separators and brackets) and more than {MAX_DELIMITERS_PER_BYTE} per compressed "
                "byte, which is the limit; if you trust it, unpack it first."
            )
    return size
