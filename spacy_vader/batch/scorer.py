"""Batch scoring with a lexicon or a saved pipeline, for the commands, DataFrames and Spark."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.analyzer.core import Analyzer, SentenceSpan
from spacy_vader.analyzer.predictions import Prediction
from spacy_vader.aspects.mentions import AspectResult
from spacy_vader.batch.string_backend import StringBackend
from spacy_vader.io.readers.aspects import read_aspects
from spacy_vader.io.texts import MAX_TEXT_LENGTH, check_length
from spacy_vader.io.writers.columns import get_aspect_cells, get_score_cells
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.language_check import LanguageCheck
from spacy_vader.result import Sentiment

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from spacy_vader.batch.doc_backend import DocBackend, Result

DEFAULT_SENTIMENT_ATTR = "sentiment"
_BACKEND_ATTRIBUTES = ("_backend", "_doc_backend")

PipelineName = str | os.PathLike[str]


class BatchScorer:
    """Scores many texts, and creates Docs only if the pipeline or the caller needs them.

    Only the code that uses a pipeline imports spaCy, which takes a second.
    """

    lexicon: Lexicon
    analyzer: Analyzer | None  # None if the pipeline's tokenizer or components affect the scores
    sentiment_attr = DEFAULT_SENTIMENT_ATTR

    def __init__(
        self,
        lang: str | None,
        model: PipelineName | None,
        settings: Mapping[str, Any],
        aspects: object = None,
    ) -> None:
        self._requested_lang = lang
        if model is None:
            self.analyzer = get_analyzer(lang or "en", settings)
            self.lexicon = self.analyzer.lexicon
        else:
            from spacy_vader.batch import model_loading

            self.nlp = model_loading.load_model(os.fspath(model), lang)
            component = model_loading.configure_sentiment(self.nlp, settings)
            self.lexicon, self.sentiment_attr = component.lexicon, component.sentiment_attr
            needs_docs = not model_loading.can_score_without_docs(self.nlp)
            self.analyzer = None if needs_docs else Analyzer(self.lexicon)
        self.set_aspects(aspects)

    def set_aspects(self, aspects: object) -> None:
        """Replace the aspects that are scored. `aspects` is a path, a list or a mapping."""
        self.aspects = read_aspects(aspects)
        for name in _BACKEND_ATTRIBUTES:
            vars(self).pop(name, None)
        if self.aspects and "nlp" in vars(self):
            from spacy_vader.batch.model_loading import configure_targets

            configure_targets(self.nlp, self.aspects, self.sentiment_attr)

    def __getstate__(self) -> dict[str, Any]:
        # A worker may not have the files, so it gets the pipeline, or the lexicon if that suffices.
        state = {name: vars(self)[name] for name in vars(self) if name not in _BACKEND_ATTRIBUTES}
        if self.analyzer:
            state.pop("nlp", None)
            state.update(analyzer=Analyzer(self.lexicon), sentiment_attr=DEFAULT_SENTIMENT_ATTR)
        return state

    @cached_property
    def nlp(self) -> "Language":
        """The pipeline, whose Docs hold their scores under `sentiment_attr`."""
        from spacy_vader.pipeline.loading import load

        return load(self.lexicon.lang, lexicon=self.lexicon, aspects=self.aspects or None)

    @property
    def max_length(self) -> int:
        """The character limit of a text. Other components, such as a parser, keep spaCy's limit."""
        return MAX_TEXT_LENGTH if self.analyzer else self.nlp.max_length

    def check_length(self, text: str, location: str) -> None:
        """Reject a text that is longer than `max_length`, naming its `location`."""
        check_length(text, location, self.max_length)

    def create_language_check(self, option: str) -> LanguageCheck:
        """Create the check for one pass over a corpus. `option` spells `lang` in its error."""
        return LanguageCheck(option, self._requested_lang, self.lexicon.lang)

    def map_docs(
        self, function: "Callable[[Doc, str], Result]", texts: Iterable[str]
    ) -> "Iterator[Result]":
        """Yield `function(doc, text)` for each scored Doc. The result must not refer to the Doc."""
        return self._doc_backend.map_docs(function, texts)

    def score_texts(self, texts: Iterable[str]) -> list[Sentiment]:
        """Score each text."""
        return list(self._backend.score_texts(texts))

    def iter_predictions(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """Yield the prediction for each text, with the matches that error analysis needs."""
        return self._backend.iter_predictions(texts)

    def iter_sentence_spans(self, texts: Iterable[str]) -> Iterator[list[SentenceSpan]]:
        """Yield the scored sentences of each text. An empty text has one empty sentence."""
        return self._backend.iter_sentence_spans(texts)

    def score_aspects(self, texts: Iterable[str]) -> Iterator[AspectResult]:
        """Yield the score, the matches and the aspect opinions of each text."""
        return self._backend.score_aspects(texts)

    def compute_cells(self, texts: Iterable[str]) -> list[tuple[object, ...]]:
        """Compute a row for each text: its score cells, followed by its aspect cells."""
        if not self.aspects:
            return list(map(get_score_cells, self.score_texts(texts)))
        return [
            (*get_score_cells(result.sentiment), *get_aspect_cells(self.aspects, result.opinions))
            for result in self.score_aspects(texts)
        ]

    @cached_property
    def _backend(self) -> "StringBackend | DocBackend":
        return StringBackend(self.analyzer, self.aspects) if self.analyzer else self._doc_backend

    @cached_property
    def _doc_backend(self) -> "DocBackend":
        from spacy_vader.batch.doc_backend import DocBackend

        self.nlp.max_length = self.max_length
        return DocBackend(self.nlp, self.sentiment_attr, self.aspects)
