"""Batch scoring of strings, which does not import spaCy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from spacy_vader.analyzer.aspects import score_aspects
from spacy_vader.analyzer.core import Analyzer, SentenceSpan
from spacy_vader.analyzer.predictions import Prediction, iter_analyzer_predictions
from spacy_vader.aspects.matching import AspectMatcher
from spacy_vader.aspects.mentions import AspectResult
from spacy_vader.io.readers.aspects import Aspects
from spacy_vader.result import Sentiment


@dataclass
class StringBackend:
    """Scores strings with an analyzer, which is faster than creating Docs."""

    analyzer: Analyzer
    aspects: Aspects

    def score_texts(self, texts: Iterable[str]) -> Iterable[Sentiment]:
        """Score each text."""
        return self.analyzer.score_texts(texts)

    def iter_predictions(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """Yield the prediction for each text."""
        return iter_analyzer_predictions(self.analyzer, texts)

    def iter_sentence_spans(self, texts: Iterable[str]) -> Iterator[list[SentenceSpan]]:
        """Yield the scored sentences of each text."""
        return (list(self.analyzer.iter_sentence_spans(text)) for text in texts)

    def score_aspects(self, texts: Iterable[str]) -> Iterator[AspectResult]:
        """Yield the score and the aspect opinions of each text."""
        return (score_aspects(self.analyzer, self._aspect_matcher, text) for text in texts)

    @cached_property
    def _aspect_matcher(self) -> AspectMatcher:
        return AspectMatcher(self.aspects, self.analyzer.lexicon)
