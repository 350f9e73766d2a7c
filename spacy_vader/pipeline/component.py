"""The `vader_sentiment` component, which scores Docs, spans and tokens."""

import weakref
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.directory import RETIRED_LEXICON_NAME
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.lexicon.settings import Settings
from spacy_vader.pipeline.base import Component
from spacy_vader.pipeline.config_keys import escape_dollars
from spacy_vader.pipeline.doc_tokenization import tokenize_doc
from spacy_vader.pipeline.extensions import register_sentiment_extensions, store_scores
from spacy_vader.pipeline.names import SENTIMENT_FACTORY
from spacy_vader.pipeline.storage import (
    SENTIMENT_FORMAT_VERSION,
    export_settings,
    restore_settings,
)
from spacy_vader.pipeline.training import learn_from_examples, score_examples
from spacy_vader.result import Label
from spacy_vader.scoring import SentenceMatches

_SENTENCE_ATTRIBUTES = {"token.is_sent_start", "doc.sents"}
# Takes Docs and a flag for each token, and writes the sentence boundaries that are still unset.
_set_sentence_starts = Sentencizer(overwrite=False).set_annotations

# By `sentiment_attr`: the analyzer that scored each live Doc. It is filled only for the attributes
# that `vader_targets` has added as keys, so other pipelines do not pay for it.
doc_analyzers: dict[str, weakref.WeakKeyDictionary[Doc, weakref.ref[Analyzer]]] = {}

# A Doc's scored sentences, and a sentence-start flag for each token if any was unset.
SentimentPrediction = tuple[list[SentenceMatches], list[bool] | None]


class VaderSentiment(Component):
    """A pipeline component that sets `doc._.sentiment`, `span._.sentiment` and `token._.valence`.

    Args:
        nlp: The pipeline, which determines the language.
        name: The component's name in the pipeline.
        sentiment_attr: The name of the Doc and Span attribute that holds the sentiment.
        valence_attr: The name of the Token attribute that holds the valence.
        cats_prefix: If not None, the label is also written to `doc.cats` with this prefix.
        scorer: The function that `score` calls, or None for no evaluation.
        **settings: The lexicon and scoring settings, as in `analyze`.
    """

    _FORMAT_VERSION = SENTIMENT_FORMAT_VERSION

    @expand_settings_signature
    def __init__(
        self,
        nlp: Language,
        name: str = SENTIMENT_FACTORY,
        *,
        sentiment_attr: str = "sentiment",
        valence_attr: str = "valence",
        cats_prefix: str | None = None,
        scorer: Callable[..., dict[str, Any]] | None = score_examples,
        **settings: Unpack[SettingKeywords],
    ) -> None:
        self.sentiment_attr = sentiment_attr
        self.valence_attr = valence_attr
        self.cats_prefix = cats_prefix
        self.scorer = scorer
        self.settings = Settings(str(nlp.lang), settings)
        self._clear_cache()
        super().__init__(nlp, name)

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon in use, with every setting applied."""
        return self.analyzer.lexicon

    @property
    def analyzer(self) -> Analyzer:
        """The analyzer in use."""
        return self._load_analyzer()

    def set_lexicon(self, lexicon: Lexicon) -> None:
        """Replace the base lexicon.

        Args:
            lexicon: A lexicon for the pipeline's language. The other settings apply on top of it.
        """
        self.settings.base = lexicon
        self._clear_cache()
        self._load_analyzer()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Score a stream of Docs. Invalid settings raise, whatever the error handler is.

        Args:
            stream: The Docs to process.
            batch_size: The maximum number of Docs to buffer.

        Yields:
            The scored Docs, in order.
        """
        self._load_analyzer()
        yield from super().pipe(stream, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[SentimentPrediction]:
        """Score Docs without modifying them.

        Args:
            docs: The Docs to score.

        Returns:
            One prediction for each Doc, to pass to `set_annotations`.
        """
        if not (docs := list(docs)):
            return []
        analyzer = self._get_pipeline_analyzer(docs[0])
        tokenizer, score_sentences = analyzer.tokenizer, analyzer.engine.score_sentences
        tokenized_docs = [tokenize_doc(doc, tokenizer) for doc in docs]
        return [(score_sentences(sentences), starts) for sentences, starts in tokenized_docs]

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Iterable[SentimentPrediction]
    ) -> None:
        """Write the scores, and any missing sentence boundaries, to the Docs.

        Args:
            docs: The Docs to modify.
            predictions: The result of `predict` for the same Docs.
        """
        sentiment_attr, scoring = self.sentiment_attr, self.lexicon.scoring
        analyzer_refs = doc_analyzers.get(sentiment_attr)
        unsegmented_docs, sentence_starts = [], []
        for doc, (sentences, starts) in zip(docs, predictions, strict=True):
            store_scores(doc, sentiment_attr, sentences, scoring)
            if analyzer_refs is not None:
                analyzer_refs[doc] = weakref.ref(self._get_pipeline_analyzer(doc))
            if starts:
                unsegmented_docs.append(doc)
                sentence_starts.append(starts)
            if self.cats_prefix is not None:
                doc_label = doc._.get(sentiment_attr).label
                doc.cats |= {self.cats_prefix + label: float(label == doc_label) for label in Label}
        if unsegmented_docs and not self._has_later_segmenter(unsegmented_docs[0]):
            _set_sentence_starts(unsegmented_docs, sentence_starts)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        learn: bool = False,
        keep_group_words: bool = False,
    ) -> None:
        """Read and validate the files that the settings name, and optionally learn a lexicon.

        Args:
            get_examples: A function that returns the training examples.
            nlp: The pipeline that is being initialized.
            learn: Whether to learn a lexicon from the examples' `doc.cats`.
            keep_group_words: Whether terms that name a group of people may be given a valence.
        """
        self._load_analyzer()
        if learn:
            examples = get_examples() if get_examples else ()
            self.set_lexicon(
                learn_from_examples(
                    examples, self.settings, nlp or self.nlp, self.cats_prefix, keep_group_words
                )
            )

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """Evaluate the predicted labels against the reference `doc.cats`.

        Args:
            examples: The examples, whose predicted Docs have been scored.
            **options: More arguments for the scorer.

        Returns:
            The scorer's result: by default, accuracy and macro-F1.
        """
        if self.scorer is None:
            return {}
        options |= {"sentiment_attr": self.sentiment_attr, "cats_prefix": self.cats_prefix}
        return self.scorer(examples, **options)

    def __getstate__(self) -> dict[str, Any]:
        self._load_analyzer()  # This reads the files, which the unpickling process may not have.
        return super().__getstate__() | {"_analyzer": None, "_pipeline_analyzers": None}

    def _register_extensions(self) -> None:
        register_sentiment_extensions(self.sentiment_attr, self.valence_attr)

    def _check_pipeline(self, nlp: Language) -> None:
        """Reject a pipeline in another language, which could be saved but never loaded."""
        if nlp.lang != self.settings.lang:
            raise InputError(
                f'"{self.name}" has a lexicon for "{self.settings.lang}", so it cannot be sourced '
                f'into a pipeline with lang="{nlp.lang}"; use the same language in both, or add a '
                f'new component with nlp.add_pipe("{SENTIMENT_FACTORY}").'
            )

    def _escape_config(self, raw_config: dict[str, Any]) -> None:
        """Escape each literal `$` in `raw_config`, and restore the settings that contain one."""
        user_settings = self.settings.user_settings
        values = escape_dollars(raw_config, user_settings | {"cats_prefix": self.cats_prefix})
        self.cats_prefix = values.pop("cats_prefix", self.cats_prefix)
        if values:
            self.settings = Settings(self.settings.lang, user_settings | values)

    def _export_state(self, directory: Path | None) -> dict[str, Any]:
        return export_settings(self.settings, directory)

    def _restore_state(
        self, state: dict[str, Any], directory: Path | None, overridden_names: Collection[str]
    ) -> None:
        """Restore the settings, and copy a migrated lexicon name to the pipeline's config."""
        self.settings = restore_settings(self.settings, state, directory, overridden_names)
        for name, component in self.nlp.components:
            config = self.nlp.get_pipe_config(name)
            if component is self and config.get("lexicon") == RETIRED_LEXICON_NAME:
                config["lexicon"] = self.settings.user_settings["lexicon"]

    def _clear_cache(self) -> None:
        self._analyzer: Analyzer | None = None
        self._pipeline_analyzers = weakref.WeakKeyDictionary[Language, Analyzer]()

    def _load_analyzer(self) -> Analyzer:
        """Return the analyzer. The first call reads the files that the settings name."""
        if self._analyzer is None:
            self._analyzer = Analyzer(self.settings.resolve())
        return self._analyzer

    def _get_pipeline_analyzer(self, doc: Doc) -> Analyzer:
        """Return the analyzer that knows the special cases of the tokenizer that created `doc`."""
        nlp = self._find_pipeline(doc)
        if (analyzer := self._pipeline_analyzers.get(nlp)) is None:
            is_special_case = partial(_is_special_case, weakref.ref(nlp))
            analyzer = self._load_analyzer().with_special_cases(is_special_case)
            self._pipeline_analyzers[nlp] = analyzer
        return analyzer

    def _has_later_segmenter(self, doc: Doc) -> bool:
        """Check whether a later component, such as a parser, sets the sentences of `doc`.

        Boundaries that are written before such a component would override its predictions.
        """
        nlp = self._find_pipeline(doc)
        for name, component in reversed(nlp.components):
            if component is self:
                break
            assigns = nlp.get_pipe_meta(name).assigns
            if name not in nlp.disabled and not _SENTENCE_ATTRIBUTES.isdisjoint(assigns):
                return True
        return False


def _is_special_case(nlp_ref: weakref.ref[Language], token_text: str) -> bool:
    """Return whether the pipeline is alive and its tokenizer has a rule for `token_text`."""
    nlp = nlp_ref()
    return nlp is not None and token_text in (getattr(nlp.tokenizer, "rules", None) or ())
