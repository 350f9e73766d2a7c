"""The interface that the writers of all output formats implement."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from spacy_vader.io.escaping import escape_control_characters
from spacy_vader.io.readers.batches import Batch, Fields
from spacy_vader.io.writers.columns import get_score_cells
from spacy_vader.result import Sentiment

# The key under which a score carries the label and the compound of each aspect, if there are any.
ASPECT_CELLS_KEY = "aspect_cells"

Cells = tuple[object, ...]
ChunkSink = Callable[[list[bytes]], None]


class ScoredSentence(NamedTuple):
    """A sentence, its character offsets in the text, and its score."""

    text: str
    start: int
    end: int
    score: Sentiment


class Writer(ABC):
    """An output format. Any process can encode a batch; one process writes the chunks."""

    prefix = b""  # written before the first row
    suffix = b""  # written after the last row
    row_separator = b""  # starts every encoded row, and is removed from the first
    is_terminal_safe = False
    omitted_columns: Sequence[str] = ()

    @contextmanager
    def open_sink(self, stream: BinaryIO) -> Iterator[ChunkSink]:
        """Return a function that writes the encoded chunks of one batch to `stream`."""
        needs_escaping = stream.isatty() and not self.is_terminal_safe
        unwritten_separator = self.row_separator

        def write_chunks(chunks: list[bytes]) -> None:
            if needs_escaping:
                chunks = [escape_control_characters(chunk.decode()).encode() for chunk in chunks]
            stream.writelines(chunks)
            stream.flush()

        def write_batch(chunks: list[bytes]) -> None:
            nonlocal unwritten_separator
            write_chunks([chunks[0].removeprefix(unwritten_separator), *chunks[1:]])
            unwritten_separator = b""

        write_chunks([self.prefix])
        yield write_batch
        write_chunks([self.suffix])

    def pop_escaped_indexes(self) -> list[int]:
        """Return the indexes of the rows in which a formula was escaped since the last call."""
        return []

    @abstractmethod
    def encode_rows(self, batch: Batch, scores: Sequence[Sentiment]) -> bytes:
        """Encode each row of `batch` with its score."""

    @abstractmethod
    def encode_sentences(self, row: Fields, sentences: Sequence[ScoredSentence]) -> list[bytes]:
        """Encode `row` once for each of its sentences, as consecutive chunks."""


class ScoredChunk(NamedTuple):
    """Scored rows for a binary format. Each list has one item for each input row."""

    input_rows: list[Cells]
    added_rows: list[list[Cells]]  # the added cells of each output row that the input row becomes
    input_sizes: list[int]  # approximate, in bytes, including the cells that are not in the chunk


class BinaryWriter(Writer):
    """A format that only one process can encode. Each chunk is a pickled `ScoredChunk`."""

    def __init__(self, columns: list[str]) -> None:
        self._columns = columns

    def encode_rows(self, batch: Batch, scores: Sequence[Sentiment]) -> bytes:
        """Pickle each row of `batch` with its score."""
        return self._encode_chunk(batch.rows, [[_get_added_cells(score)] for score in scores])

    def encode_sentences(self, row: Fields, sentences: Sequence[ScoredSentence]) -> list[bytes]:
        """Pickle `row` with the offsets and the score of each of its sentences."""
        added_rows = [
            (text, start, end, *_get_added_cells(score)) for text, start, end, score in sentences
        ]
        return [self._encode_chunk([row], [added_rows])]

    def _encode_chunk(self, rows: list[Fields], added_rows: list[list[Cells]]) -> bytes:
        input_rows = [tuple(map(row.get, self._columns)) for row in rows]
        return pickle.dumps(ScoredChunk(input_rows, added_rows, list(map(_estimate_size, rows))))


def encode_utf8(text: str) -> bytes:
    r"""Encode `text`. A lone surrogate, which JSON input can hold, becomes an escape: `\ud83d`."""
    return text.encode(errors="backslashreplace")


def _estimate_size(row: Fields) -> int:
    """Estimate the bytes in the cells of `row`."""
    size = 8 * len(row)
    for cell in row.values():
        if isinstance(cell, (str, bytes)):
            size += len(cell)
        elif isinstance(cell, (list, dict)):
            size += len(pickle.dumps(cell))
    return size


def _get_added_cells(score: Sentiment) -> Cells:
    return *get_score_cells(score), *score.get(ASPECT_CELLS_KEY, ())
