"""The work that a worker process does for `score`: scoring and encoding one batch."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from spacy_vader.io.readers.batches import Batch
from spacy_vader.io.writers.base import ASPECT_CELLS_KEY, ScoredSentence, Writer
from spacy_vader.io.writers.columns import get_aspect_cells
from spacy_vader.result import Label, Opinion, Sentiment

if TYPE_CHECKING:
    from spacy_vader.analyzer.core import SentenceSpan
    from spacy_vader.batch.scorer import BatchScorer


class BatchResult(NamedTuple):
    """The encoded output of a batch, and the counts for the progress bar and the summary."""

    chunks: list[bytes]
    label_counts: Counter[Label]
    row_count: int
    bytes_read: int
    escaped_indexes: list[int]  # of the rows in which a formula was escaped


@dataclass(frozen=True)
class ScoringTask:
    """A picklable function from a `Batch` to its `BatchResult`."""

    scorer: "BatchScorer"
    writer: Writer
    by_sentence: bool

    def __call__(self, batch: Batch) -> BatchResult:
        """Score and encode `batch`."""
        if self.by_sentence:
            scores: list[Sentiment] = []
            chunks, escaped_indexes = [], []
            for row_index, spans in enumerate(self._score_sentences(batch.texts)):
                sentences = _trim_sentences(batch.texts[row_index], spans)
                scores += (sentence.score for sentence in sentences)
                chunks += self.writer.encode_sentences(batch.rows[row_index], sentences)
                if self.writer.pop_escaped_indexes():
                    escaped_indexes.append(row_index)
        else:
            scores = self._score_texts(batch.texts)
            chunks = [self.writer.encode_rows(batch, scores)]
            escaped_indexes = self.writer.pop_escaped_indexes()
        label_counts = Counter(map(itemgetter("label"), scores))
        return BatchResult(chunks, label_counts, len(batch.rows), batch.bytes_read, escaped_indexes)

    def _score_texts(self, texts: list[str]) -> list[Sentiment]:
        """Score each text, with the aspect cells attached if there are aspects."""
        if not self.scorer.aspects:
            return self.scorer.score_texts(texts)
        results = self.scorer.score_aspects(texts)
        return [self._attach_opinions(result.sentiment, result.opinions) for result in results]

    def _score_sentences(self, texts: list[str]) -> "Iterable[list[SentenceSpan]]":
        """Score the sentences of each text, with the aspect cells attached if there are aspects."""
        spans_by_text = list(self.scorer.iter_sentence_spans(texts))
        if self.scorer.aspects:
            results = self.scorer.score_aspects(texts)
            for text, spans, result in zip(texts, spans_by_text, results, strict=True):
                for start, end, score in spans:
                    self._attach_opinions(score, result.get_opinions_in_range(text, start, end))
        return spans_by_text

    def _attach_opinions(self, score: Sentiment, opinions: dict[str, Opinion]) -> Sentiment:
        """Store the aspect cells in `score`, where the writers read them, and return it."""
        score[ASPECT_CELLS_KEY] = get_aspect_cells(self.scorer.aspects, opinions)
        return score


def _trim_sentences(text: str, spans: "list[SentenceSpan]") -> list[ScoredSentence]:
    """Strip the whitespace around each span. A blank text gets one sentence, to keep its row."""
    sentences = []
    for start, end, score in spans:
        span_text = text[start:end]
        if stripped_text := span_text.strip():
            start = end - len(span_text.lstrip())
            sentences.append(
                ScoredSentence(stripped_text, start, start + len(stripped_text), score)
            )
    _, _, first_score = spans[0]
    return sentences or [ScoredSentence("", 0, 0, first_score)]
