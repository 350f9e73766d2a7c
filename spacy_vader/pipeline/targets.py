"""The `vader_targets` component, which attributes sentiment to aspects, entities and spans."""

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.aspects.matching import AspectMatch, AspectMatcher
from spacy_vader.aspects.mentions import filter_prose_matches
from spacy_vader.aspects.opinions import Contributions, build_opinion, compute_contributions
from spacy_vader.errors import InputError
from spacy_vader.io.readers.aspects import Aspects, read_aspects
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.lexicon.settings import is_path
from spacy_vader.pipeline.base import Component
from spacy_vader.pipeline.component import VaderSentiment, doc_analyzers
from spacy_vader.pipeline.config_keys import escape_dollars
from spacy_vader.pipeline.extensions import get_score_record
from spacy_vader.pipeline.names import ENTITIES, SENTIMENT_FACTORY, TARGETS_FACTORY
from spacy_vader.pipeline.opinions import Target, register_opinion_extensions, store_opinions
from spacy_vader.pipeline.span_group import RealigningSpanGroup, get_aligned_spans
from spacy_vader.pipeline.storage import to_canonical_json
from spacy_vader.pipeline.target_extraction import TargetSpan, align_sentence_words, collect_targets
from spacy_vader.pipeline.target_scorer import score_targets
from spacy_vader.result import Opinion
from spacy_vader.scoring.record import get_record_scoring, unpack_record


class TargetsPrediction(NamedTuple):
    """A Doc's targets, the contributions to each, and the config that turns them into opinions."""

    targets: dict[Target, TargetSpan]
    contributions: list[Contributions]
    scoring: ScoringConfig


class VaderTargets(Component):
    """A pipeline component that finds targets, and sets `span._.opinion` and `doc._.opinions`.

    Args:
        nlp: The pipeline, in which `vader_sentiment` must run first.
        name: The component's name in the pipeline.
        aspects: The aspects to find: a dict of names and terms, a list, or the path of a file.
        entities: The labels of the entities in `doc.ents` that are targets too.
        spans_key: The key in `doc.spans` that receives the targets. Its spans are targets too.
        sentiment_attr: The attribute name under which `vader_sentiment` stores its scores.
        opinion_attr: The name of the Span attribute that holds a target's opinion.
        opinions_attr: The name of the Doc attribute that holds all opinions.
        scorer: The function that `score` calls, or None for no evaluation.
    """

    _FORMAT_VERSION = 1

    def __init__(
        self,
        nlp: Language,
        name: str = TARGETS_FACTORY,
        *,
        aspects: Any = None,
        entities: Iterable[str] = ENTITIES,
        spans_key: str = "targets",
        sentiment_attr: str = "sentiment",
        opinion_attr: str = "opinion",
        opinions_attr: str = "opinions",
        scorer: Callable[..., dict[str, Any]] | None = score_targets,
    ) -> None:
        self.entities = _parse_entity_labels(entities)
        self.spans_key = spans_key
        self.sentiment_attr = sentiment_attr
        self.opinion_attr = opinion_attr
        self.opinions_attr = opinions_attr
        self.scorer = scorer
        self._configure_aspects(aspects)
        super().__init__(nlp, name)

    @property
    def aspects(self) -> Aspects:
        """The terms of each aspect, by its name."""
        return self._load_aspects()

    def set_aspects(self, aspects: Any) -> None:
        """Replace the aspects.

        Args:
            aspects: A dict of names and terms, a list, or the path of a file.
        """
        # A file is read lazily: in `spacy.load` it may be gone, and `from_disk` makes it unneeded.
        self._aspects: Aspects | None = None if is_path(aspects) else read_aspects(aspects)
        self._aspects_argument: Any = os.fspath(aspects) if is_path(aspects) else aspects
        self._clear_cache()

    def predict(self, docs: Iterable[Doc]) -> list[TargetsPrediction]:
        """Find the targets and attribute sentiment to them, without modifying the Docs.

        Args:
            docs: Docs that one `vader_sentiment` component has scored.

        Returns:
            One prediction for each Doc, to pass to `set_annotations`.
        """
        docs = list(docs)
        if not docs:
            return []
        analyzer = self._find_analyzer(docs[0])
        if analyzer not in self._matchers:
            self._matchers[analyzer] = AspectMatcher(self.aspects, analyzer.lexicon)
        find_matches, has_aspects = self._matchers[analyzer].find_matches, bool(self.aspects)
        # Running each stage over the whole batch keeps that stage in the CPU cache.
        batch_matches = [find_matches(doc.text) if has_aspects else [] for doc in docs]
        return [
            self._predict_doc(doc, analyzer, matches)
            for doc, matches in zip(docs, batch_matches, strict=True)
        ]

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Iterable[TargetsPrediction]
    ) -> None:
        """Write the opinions to the Docs, and append the new targets to their span groups.

        Args:
            docs: The Docs to modify.
            predictions: The result of `predict` for the same Docs.
        """
        for doc, (targets, contributions, scoring) in zip(docs, predictions, strict=True):
            pairs = zip(targets, contributions, strict=True)
            store_opinions(doc, self.sentiment_attr, self.opinions_attr, pairs, scoring)
            spans = [targets[target].span for target in sorted(targets)]
            self._add_spans(doc, spans)

    def opinions_of(self, doc: Doc, spans: Iterable[Span]) -> list[Opinion]:
        """Compute the opinions about spans, as if they were the Doc's only targets.

        Args:
            doc: A Doc that `vader_sentiment` has scored.
            spans: The spans of `doc` to treat as targets.

        Returns:
            One opinion for each span.
        """
        scored_text, words = align_sentence_words(
            doc, unpack_record(self._require_score_record(doc)), self._find_analyzer(doc)
        )
        char_ranges = [(span.start_char, span.end_char) for span in spans]
        text = doc.text
        return [
            build_opinion(contributions, text, scored_text.scoring)
            for contributions in compute_contributions(scored_text, words, char_ranges)
        ]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
    ) -> None:
        """Read and validate the aspects, and check that the pipeline has `vader_sentiment`.

        Args:
            get_examples: Ignored; the component has nothing to learn.
            nlp: The pipeline that is being initialized.
        """
        self._find_sentiment_component(nlp or self._get_pipelines()[-1])
        self._load_aspects()

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """Evaluate the opinions against the labeled spans in the reference span group.

        Args:
            examples: The examples, whose predicted Docs have been scored.
            **options: More arguments for the scorer.

        Returns:
            The scorer's result: by default, accuracy and macro-F1.
        """
        if self.scorer is None:
            return {}
        examples = list(examples)
        components = self._find_pipeline(examples[0].predicted).pipeline if examples else []
        options |= {
            "spans_key": self.spans_key,
            "opinions_of": self.opinions_of,
            "taken_keys": [getattr(component, "key", None) for _, component in components],
        }
        return self.scorer(examples, **options)

    def __getstate__(self) -> dict[str, Any]:
        # This reads the aspects file, which the unpickling process may not have.
        return super().__getstate__() | {"_aspects": self.aspects, "_matchers": None}

    def _register_extensions(self) -> None:
        register_opinion_extensions(self.sentiment_attr, self.opinion_attr, self.opinions_attr)
        doc_analyzers.setdefault(self.sentiment_attr, WeakKeyDictionary())

    def _escape_config(self, raw_config: dict[str, Any]) -> None:
        """Escape each literal `$` in `raw_config`, and restore the aspects if they contain one."""
        if values := escape_dollars(raw_config, {"aspects": self._aspects_argument}):
            self._configure_aspects(values["aspects"])

    def _export_state(self, directory: Path | None) -> dict[str, Any]:
        return {"given": self._configured_aspects_json, "aspects": list(self.aspects.items())}

    def _restore_state(
        self, state: dict[str, Any], directory: Path | None, overridden_names: Collection[str]
    ) -> None:
        """Use the saved aspects, unless the config overrides them or has been edited."""
        saved_aspects = read_aspects(state["aspects"])
        if self._aspects_argument is None or (
            "aspects" not in overridden_names and self._configured_aspects_json == state["given"]
        ):
            self._aspects = saved_aspects

    def _clear_cache(self) -> None:
        self._matchers: WeakKeyDictionary[Analyzer, AspectMatcher] = WeakKeyDictionary()

    def _configure_aspects(self, aspects: Any) -> None:
        """Set the aspects from the config, and record its value so that a load can detect edits."""
        self.set_aspects(aspects)
        self._configured_aspects_json = to_canonical_json(
            self._aspects_argument if is_path(aspects) else self._aspects
        )

    def _load_aspects(self) -> Aspects:
        """Return the aspects. If they are in a file, the first call reads it."""
        if self._aspects is None:
            self._aspects = read_aspects(self._aspects_argument)
        return self._aspects

    def _predict_doc(
        self, doc: Doc, analyzer: Analyzer, aspect_matches: list[AspectMatch]
    ) -> TargetsPrediction:
        """Collect the targets of one Doc, and attribute its lexicon matches to them."""
        record = self._require_score_record(doc)
        existing_spans = self._get_existing_spans(doc)
        entities = [ent for ent in doc.ents if ent.label_ in self.entities] if self.entities else []
        if not (aspect_matches or existing_spans or entities):
            return TargetsPrediction({}, [], get_record_scoring(record))
        scored_text, words = align_sentence_words(doc, unpack_record(record), analyzer)
        aspect_matches = filter_prose_matches(aspect_matches, scored_text, words)
        targets = collect_targets(doc, existing_spans, aspect_matches, entities, self.aspects)
        char_ranges = [target.char_range for target in targets.values()]
        contributions = compute_contributions(scored_text, words, char_ranges)
        return TargetsPrediction(targets, contributions, scored_text.scoring)

    def _get_existing_spans(self, doc: Doc) -> list[Span]:
        """List the spans that are already in the group, which an earlier merge may have moved."""
        return get_aligned_spans(doc.spans[self.spans_key]) if self.spans_key in doc.spans else []

    def _add_spans(self, doc: Doc, spans: list[Span]) -> None:
        """Append the `spans` that the group lacks, and make the group survive retokenization."""
        name, attrs = self.spans_key, {}
        if name in doc.spans:
            name, attrs = doc.spans[name].name, doc.spans[name].attrs
            existing_spans = self._get_existing_spans(doc)
            keys = {(span.start, span.end, span.label) for span in existing_spans}
            new_spans = [span for span in spans if (span.start, span.end, span.label) not in keys]
            spans = existing_spans + new_spans
        doc.spans[self.spans_key] = RealigningSpanGroup(doc, name=name, attrs=attrs, spans=spans)

    def _require_score_record(self, doc: Doc) -> Any:
        """Return the packed scores of `doc`, or raise if it has not been scored."""
        if (record := get_score_record(doc, self.sentiment_attr)) is None:
            raise self._create_missing_scores_error()
        return record

    def _find_analyzer(self, doc: Doc) -> Analyzer:
        """Return the analyzer that scored `doc` or, for a deserialized Doc, the pipeline's."""
        analyzer_ref = doc_analyzers[self.sentiment_attr].get(doc)
        analyzer = analyzer_ref() if analyzer_ref else None
        return analyzer or self._find_sentiment_component(self._find_pipeline(doc)).analyzer

    def _find_sentiment_component(self, nlp: Language) -> VaderSentiment:
        """Return the last component of `nlp` that writes scores to `sentiment_attr`."""
        for _, pipe in reversed(nlp.components):
            if isinstance(pipe, VaderSentiment) and pipe.sentiment_attr == self.sentiment_attr:
                return pipe
        raise self._create_missing_scores_error()

    def _create_missing_scores_error(self) -> InputError:
        return InputError(
            f'"{self.name}" needs the scores of "{SENTIMENT_FACTORY}" in '
            f'doc._.{self.sentiment_attr}; call nlp.add_pipe("{SENTIMENT_FACTORY}", '
            f'before="{self.name}"), and give both the same sentiment_attr.'
        )


def _parse_entity_labels(entities: object) -> frozenset[str]:
    """Validate the `entities` setting, and convert it to a set of labels."""
    if isinstance(entities, list | tuple | set | frozenset) and all(
        isinstance(label, str) for label in entities
    ):
        return frozenset(entities)
    raise InputError(f'entities is {entities!r}; expected a list of labels, such as ["ORG"].')
