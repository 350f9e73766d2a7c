"""The encoding that the line-based formats share: CSV, TSV, JSON Lines and JSON."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add

from spacy_vader.io.readers.batches import Batch, Fields
from spacy_vader.io.writers.base import ASPECT_CELLS_KEY, ScoredSentence, Writer, encode_utf8
from spacy_vader.io.writers.columns import get_score_cells
from spacy_vader.result import Sentiment


class LineWriter(Writer):
    """A format whose row is its input fields followed by `%` templates of the added columns."""

    _sentence_template: str
    _score_template: str
    _aspect_template: str
    _row_end: str

    def encode_rows(self, batch: Batch, scores: Sequence[Sentiment]) -> bytes:
        """Encode each row of `batch` with its score."""
        lines = map(add, self._format_input_fields(batch.rows), self._format_scores(scores))
        return encode_utf8("".join(lines))

    def encode_sentences(self, row: Fields, sentences: Sequence[ScoredSentence]) -> list[bytes]:
        """Encode `row` once for each of its sentences, as consecutive chunks."""
        # All sentences share this chunk; a copy for each would take quadratic memory.
        input_chunk = encode_utf8("".join(self._format_input_fields([row])))
        texts = self._format_cells([sentence.text for sentence in sentences])
        scores = self._format_scores([sentence.score for sentence in sentences])
        chunks = []
        for sentence, text, score in zip(sentences, texts, scores, strict=True):
            sentence_cells = self._sentence_template % (text, sentence.start, sentence.end)
            chunks += [input_chunk, encode_utf8(sentence_cells + score)]
        return chunks

    def _format_scores(self, scores: Sequence[Sentiment]) -> list[str]:
        """Format the score cells, the aspect cells and the end of each row."""
        aspect_template, to_text = self._aspect_template, _format_rounded_score
        template = self._score_template + ("" if aspect_template else self._row_end)
        lines = [
            template
            % (label, to_text(compound), to_text(positive), to_text(neutral), to_text(negative))
            for label, compound, positive, neutral, negative in map(get_score_cells, scores)
        ]
        if not aspect_template:
            return lines
        return [
            line
            + aspect_template % tuple(map(self._format_aspect_cell, score[ASPECT_CELLS_KEY]))
            + self._row_end
            for line, score in zip(lines, scores, strict=True)
        ]

    @abstractmethod
    def _format_input_fields(self, rows: Sequence[Fields]) -> Iterable[str]:
        """Format the start of each row, up to the added columns."""

    @abstractmethod
    def _format_cells(self, values: Sequence[object]) -> Iterable[str]:
        """Format and quote the values of one column."""

    @abstractmethod
    def _format_aspect_cell(self, value: object) -> str:
        """Format the label or the compound of an aspect, which may be None."""


@cache  # Scores are rounded, so there are at most 20,001 values.
def _format_rounded_score(score: float) -> str:
    return repr(score + 0.0)  # The addition turns -0.0, which has the same cache key, into 0.0.
