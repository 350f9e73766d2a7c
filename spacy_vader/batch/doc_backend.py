"""Batch scoring with a pipeline, through the same methods as `StringBackend`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_vader.analyzer.core import SentenceSpan
from spacy_vader.analyzer.predictions import Prediction
from spacy_vader.aspects.mentions import AspectResult
from spacy_vader.io.readers.aspects import Aspects
from spacy_vader.io.texts import replace_surrogates
from spacy_vader.pipeline.extensions import require_scored_text
from spacy_vader.pipeline.opinions import get_recorded_mentions
from spacy_vader.pipeline.predictions import get_doc_prediction
from spacy_vader.result import Sentiment

WARM_UP_CHARACTER_COUNT = 1_000_000
DOC_BATCH_SIZE = 250

Result = TypeVar("Result")


@dataclass
class DocBackend:
    """Runs a pipeline on the texts, and reads the results from its Docs."""

    nlp: Language
    sentiment_attr: str
    aspects: Aspects
    character_count: int = 0

    def map_docs(
        self, function: Callable[[Doc, str], Result], texts: Iterable[str]
    ) -> Iterator[Result]:
        """Yield `function(doc, text)` for each text, freeing the new vocabulary of each batch.

        The tokenizer caches nothing in a memory zone, so the first texts are processed outside
        one, and fill its cache with the common words.
        """
        for batch in minibatch(texts, DOC_BATCH_SIZE):
            self.character_count += sum(map(len, batch))
            is_warm = self.character_count > WARM_UP_CHARACTER_COUNT
            with self.nlp.memory_zone() if is_warm else nullcontext():
                results = list(map(function, self.nlp.pipe(map(replace_surrogates, batch)), batch))
            yield from results

    def score_texts(self, texts: Iterable[str]) -> Iterable[Sentiment]:
        """Score each text."""
        return self.map_docs(lambda doc, _: doc._.get(self.sentiment_attr), texts)

    def iter_predictions(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """Yield the prediction for each text."""
        return self.map_docs(lambda doc, _: get_doc_prediction(doc, self.sentiment_attr), texts)

    def iter_sentence_spans(self, texts: Iterable[str]) -> Iterator[list[SentenceSpan]]:
        """Yield the scored sentences of each text."""
        return self.map_docs(lambda doc, _: self._get_sentence_spans(doc), texts)

    def score_aspects(self, texts: Iterable[str]) -> Iterator[AspectResult]:
        """Yield the score and the aspect opinions of each text."""
        return self.map_docs(self._get_aspect_result, texts)

    def _get_sentence_spans(self, doc: Doc) -> list[SentenceSpan]:
        """Return the offsets and the score of each sentence, or one empty span for an empty Doc."""
        spans = [
            (span.start_char, span.end_char, span._.get(self.sentiment_attr)) for span in doc.sents
        ]
        return spans or [(0, 0, doc._.get(self.sentiment_attr))]

    def _get_aspect_result(self, doc: Doc, text: str) -> AspectResult:
        """Collect the score of `doc`, and its recorded mentions of the requested aspects."""
        scored_text = require_scored_text(doc, self.sentiment_attr)
        recorded_mentions = get_recorded_mentions(doc, self.sentiment_attr, 0, len(text))
        mentions = [mention for mention in recorded_mentions if mention.name in self.aspects]
        result = AspectResult(doc._.get(self.sentiment_attr), scored_text, {}, mentions)
        return result._replace(opinions=result.get_opinions_in_range(text, 0, len(text)))
