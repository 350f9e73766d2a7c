"""Decode an open file into lines of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import webencodings

from spacy_vader.errors import InputError
from spacy_vader.io.readers.compression import InputFile

HEAD_LINE_COUNT = 100
MAX_CELL_LENGTH = 20_000_000
# The limit applies within the head. A spreadsheet may pad a table to its full height.
MAX_BLANK_ROW_COUNT = 1_100_000

_BLOCK_SIZE = 16_384
_BINARY_FILE = "a binary file; expected text, CSV or JSON"
_NON_TEXT_SIGNATURES = {
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf": "a compressed file, but not .gz, .bz2 or .xz; decompress it",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|PK\x03\x04|\xd0\xcf\x11\xe0|PAR1\x15|(?s:.{257})ustar *\0": (
        "an archive, a workbook or Parquet inside a compressed file; extract it"
    ),
    rb"%PDF-|\x89PNG|\xff\xd8\xff": _BINARY_FILE,
}


class TextSource:
    """The decoded lines of an open file. A byte-order mark takes precedence over `encoding`.

    `lines` yields every line once. `head` holds the first lines, for format detection.
    """

    def __init__(self, file: InputFile, encoding: str = "utf-8") -> None:
        self.name, self.size, self.bytes_read = file.name, file.size, 0
        try:
            b" ".decode(encoding, "replace")  # Unlike `codecs.lookup`, this rejects "hex".
        except (LookupError, UnicodeError):
            raise InputError(f'--encoding "{encoding}" is unknown; try utf-8 or cp1252.') from None
        codec = codecs.lookup(encoding)
        for signature, description in _NON_TEXT_SIGNATURES.items():
            if re.match(signature, file.start):
                raise InputError(f"{file.name}: this is {description}.")
        # UTF-16 has a NUL in every other byte. Other text has almost no control codes.
        is_utf16 = re.match(b"\xff\xfe|\xfe\xff|\0?([^\0]\0){2}", file.start)
        control_code_count = len(re.findall(b"[\0-\b\x0e-\x1a]", file.start))
        may_be_binary = not is_utf16 and control_code_count > 2 + len(file.start) / 25
        if may_be_binary and re.search("[\0-\b\ufffd].", file.start.decode(codec.name, "replace")):
            raise InputError(f"{file.name}: this is {_BINARY_FILE}.")
        lines = chain.from_iterable(self._decode_blocks(self._iter_blocks(file), codec))
        self.head = _read_head(file.name, lines)
        self.lines = chain(self.head, lines)
        if is_utf16 and re.search("\0[^\0]\0", "".join(self.head)):
            raise self._create_encoding_error(1, codec.name)

    def create_error(self, line_number: int, message: str) -> InputError:
        """Create an `InputError` whose `message` is prefixed with the file name and line number."""
        return InputError(f"{self.name}, line {line_number}: {message}")

    def _iter_blocks(self, file: InputFile) -> Iterator[bytes]:
        """Yield the bytes of `file` in blocks, and keep `bytes_read` current."""
        block = file.start
        while block:
            self.bytes_read += len(block)
            yield block
            block = file.stream.read1(_BLOCK_SIZE)  # type: ignore[attr-defined]

    def _decode_blocks(
        self, blocks: Iterator[bytes], codec: codecs.CodecInfo
    ) -> Iterator[list[str]]:
        """Decode `blocks` into lists of lines, and report the line number of any invalid byte."""
        line_count = 0
        try:
            if codec.name.startswith("utf-32"):  # Its byte-order mark starts like that of UTF-16.
                chunks = codecs.iterdecode(blocks, codec.name)
            else:
                fallback_encoding = webencodings.Encoding(codec.name, codec)
                chunks, encoding = webencodings.iter_decode(blocks, fallback_encoding, "strict")
                codec = encoding.codec_info
            for lines in _split_lines(chunks):
                line_count += len(lines)
                yield lines
        except UnicodeError as error:
            # Decoding is by block, so the invalid byte may be several lines ahead.
            if isinstance(error, UnicodeDecodeError):
                line_count += error.object.count(b"\n", 0, error.start)
            raise self._create_encoding_error(line_count + 1, codec.name) from None

    def _create_encoding_error(self, line_number: int, encoding: str) -> InputError:
        return self.create_error(
            line_number,
            f"this is not {encoding} text; save the file as UTF-8 or, for a corpus, pass "
            "--encoding (such as cp1252 or utf-16-le).",
        )


def _split_lines(chunks: Iterable[str]) -> Iterator[list[str]]:
    """Regroup arbitrary `chunks` of text into lists of whole lines, with their line endings."""
    pending_chunks: list[str] = []
    for chunk in chunks:
        pending_chunks.append(chunk)
        if "\n" in chunk or "\r" in chunk:
            lines = io.StringIO("".join(pending_chunks), newline="").readlines()
            pending_chunks = [] if lines[-1].endswith("\n") else [lines.pop()]
            yield lines
    yield io.StringIO("".join(pending_chunks), newline="").readlines()


def _read_head(file_name: str, lines: Iterator[str]) -> list[str]:
    """Read `HEAD_LINE_COUNT` non-blank lines, and on to the end of any open quoted cell."""
    head: list[str] = []
    filled_line_count = quote_count = character_count = 0
    for line in lines:
        head.append(line)
        filled_line_count += bool(line.strip(",;\t\r\n "))
        quote_count += line.count('"')
        character_count += len(line)
        if len(head) - filled_line_count > MAX_BLANK_ROW_COUNT:
            raise InputError(
                f"{file_name} has more than {MAX_BLANK_ROW_COUNT:,} blank rows; delete them."
            )
        is_complete = filled_line_count >= HEAD_LINE_COUNT and quote_count % 2 == 0
        if is_complete or character_count > MAX_CELL_LENGTH:
            break
    return head
