"""The opinion extension attributes, and the record in `doc.user_data` that backs them.

Like the score record, it holds primitives and character offsets. Rescoring a Doc discards it.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_vader.aspects.mentions import Mention, aggregate_opinions
from spacy_vader.aspects.opinions import Contributions, build_opinion
from spacy_vader.errors import InputError, check_format_version
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.pipeline.extensions import (
    ExtensionSpec,
    get_opinions_key,
    register_getters,
    register_sentiment_extensions,
    unpack_cached,
)
from spacy_vader.result import Opinion

OPINIONS_FORMAT_VERSION = 1


class Target(NamedTuple):
    """A target span's character offsets and label, and its key in `doc._.opinions`."""

    start: int
    end: int
    label: str
    name: str


class _OpinionRecord(NamedTuple):
    """An unpacked opinion record."""

    text: str
    scoring: ScoringConfig
    contributions: dict[Target, Contributions]
    sorted_targets: list[Target]
    # Keyed by a span's offsets and label. The label None gives the first target at the offsets.
    span_contributions: dict[tuple[int, int, str | None], Contributions]

    def get_targets_in_range(self, start: int, end: int) -> list[Target]:
        """Return the targets that start in the character range and do not extend past it."""
        targets = self.sorted_targets
        candidates = targets[bisect_left(targets, (start,)) : bisect_left(targets, (end,))]
        return [target for target in candidates if target.end <= end]

    def aggregate_targets(self, targets: list[Target], name: str = "") -> dict[str, Opinion]:
        """Combine the opinions of the `targets` that share a name, or of all under `name`."""
        matches = [(name or target.name, target.start, target.end) for target in targets]
        contributions = [self.contributions[target] for target in targets]
        opinions, _ = aggregate_opinions(matches, contributions, self.text, self.scoring)
        return opinions


def register_extensions(
    sentiment_attr: str = "sentiment",
    valence_attr: str = "valence",
    opinion_attr: str | None = None,
    opinions_attr: str | None = None,
) -> None:
    """Register the extension attributes, to read saved Docs in a process with no component.

    With the default `sentiment_attr` and neither opinion argument, `span._.opinion` and
    `doc._.opinions` are registered too, unless another package owns them.

    Args:
        sentiment_attr: The name of the Doc and Span attribute that `vader_sentiment` used.
        valence_attr: The name of the Token attribute that `vader_sentiment` used.
        opinion_attr: The name of the Span attribute that `vader_targets` used.
        opinions_attr: The name of the Doc attribute that `vader_targets` used.
    """
    register_sentiment_extensions(sentiment_attr, valence_attr)
    if opinion_attr or opinions_attr:
        register_opinion_extensions(
            sentiment_attr, opinion_attr or "opinion", opinions_attr or "opinions"
        )
    elif sentiment_attr == "sentiment":
        with suppress(InputError):
            register_opinion_extensions(sentiment_attr, "opinion", "opinions")


def register_opinion_extensions(sentiment_attr: str, opinion_attr: str, opinions_attr: str) -> None:
    """Register `span._.opinion` and `doc._.opinions` under these names."""
    extensions = [
        ExtensionSpec(Span, opinion_attr, _get_span_opinion, "opinion_attr"),
        ExtensionSpec(Doc, opinions_attr, _get_doc_opinions, "opinions_attr"),
    ]
    register_getters(extensions, sentiment_attr, opinions_attr)


def store_opinions(
    doc: Doc,
    sentiment_attr: str,
    opinions_attr: str,
    target_contributions: Iterable[tuple[Target, Contributions]],
    scoring: ScoringConfig,
) -> None:
    """Record each target's contributions on `doc`, replacing any record for `opinions_attr`."""
    record: list[Any] = [OPINIONS_FORMAT_VERSION, len(scoring), *scoring]
    for target, contributions in target_contributions:
        record += len(contributions), *target
        for (start, end), contribution in contributions.items():
            record += start, end, contribution
    key = get_opinions_key(sentiment_attr)
    # A copy of the Doc may share the dict, so it is replaced and never mutated.
    doc.user_data[key] = {**doc.user_data.get(key, {}), opinions_attr: tuple(record)}


def get_recorded_mentions(doc: Doc, sentiment_attr: str, start: int, end: int) -> list[Mention]:
    """List the targets in a character range, from every component that used `sentiment_attr`."""
    mentions = []
    for opinions_attr in doc.user_data.get(get_opinions_key(sentiment_attr), ()):
        if record := _get_opinion_record(doc, sentiment_attr, opinions_attr):
            for target in record.get_targets_in_range(start, end):
                opinion = build_opinion(record.contributions[target], record.text, record.scoring)
                mentions.append(Mention(target.name, target.start, target.end, opinion))
    return sorted(mentions, key=lambda mention: mention.start)


def _get_opinion_record(doc: Doc, sentiment_attr: str, opinions_attr: str) -> _OpinionRecord | None:
    """Return the unpacked opinions of `doc` from a cache, or None if it has none."""
    packed = doc.user_data.get(get_opinions_key(sentiment_attr), {}).get(opinions_attr)
    if packed is None:
        return None
    cache_key = sentiment_attr, opinions_attr
    return unpack_cached(doc, cache_key, packed, partial(_unpack_opinions, doc))


def _unpack_opinions(doc: Doc, packed: Sequence[Any]) -> _OpinionRecord:
    """Parse the flat tuple that `store_opinions` wrote."""
    fields = iter(packed)
    check_format_version("The Doc's opinions", next(fields), OPINIONS_FORMAT_VERSION)
    scoring = ScoringConfig(*islice(fields, next(fields)))
    contributions: dict[Target, Contributions] = {}
    by_span: dict[tuple[int, int, str | None], Contributions] = {}
    for word_count in fields:
        target = Target(*islice(fields, len(Target._fields)))
        words = {(next(fields), next(fields)): next(fields) for _ in range(word_count)}
        contributions[target] = by_span[target.start, target.end, target.label] = words
        by_span.setdefault((target.start, target.end, None), words)
    text = doc.text if contributions else ""
    return _OpinionRecord(text, scoring, contributions, sorted(contributions), by_span)


def _get_doc_opinions(
    sentiment_attr: str, opinions_attr: str, doc: Doc
) -> dict[str, Opinion] | None:
    record = _get_opinion_record(doc, sentiment_attr, opinions_attr)
    return None if record is None else record.aggregate_targets(record.sorted_targets)


def _get_span_opinion(sentiment_attr: str, opinions_attr: str, span: Span) -> Opinion | None:
    """Return the opinion about the target that `span` covers, preferring one with its label."""
    record = _get_opinion_record(span.doc, sentiment_attr, opinions_attr)
    if record is None:
        return None
    start, end = span.start_char, span.end_char
    for label in (span.label_, None):
        if (contributions := record.span_contributions.get((start, end, label))) is not None:
            return build_opinion(contributions, record.text, record.scoring)
        # A later merge expands a target to whole tokens, and may put several in one token.
        merged_targets = [
            target
            for target in record.get_targets_in_range(start, end)
            if label in (target.label, None)
            if target.start < start + len(span[0]) and target.end > span[-1].idx
        ]
        if merged_targets:
            return record.aggregate_targets(merged_targets, span.text)[span.text]
    return None
