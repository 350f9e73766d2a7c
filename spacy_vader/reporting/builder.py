"""Build a report's data from the counts of all batches."""

from collections.abc import Iterable

from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.reporting.count_store import SCHEMA, CountStore
from spacy_vader.reporting.counting import (
    ASPECT,
    COMPLAINT,
    COMPLAINT_TARGET,
    COMPLIMENT,
    COMPLIMENT_TARGET,
    TEXT,
    BatchCounts,
)
from spacy_vader.reporting.data import Aspect, Group, Groups, Phrase, ReportData
from spacy_vader.reporting.database import open_database
from spacy_vader.reporting.options import ReportOptions
from spacy_vader.reporting.quotes import QuoteEditor
from spacy_vader.reporting.timeline import Timeline, build_distribution, sum_by_sign

MAX_GROUP_COUNT = 15
MAX_PHRASE_COUNT = 8
MIN_PHRASE_COUNT = 3  # A list is filled up to this length with phrases that occur only once.
MAX_QUOTE_COUNT = 3
MAX_TARGET_COUNT = 2
MIN_REPEAT_COUNT = 2


def build_report(
    batches: Iterable[BatchCounts],
    scorer: BatchScorer,
    options: ReportOptions,
    *,
    aspects_suggested: bool,
) -> ReportData:
    """Sum the counts that a `BatchCounter` made with `scorer`, and derive the report from them."""
    with open_database(SCHEMA) as database:
        store = CountStore(database)
        for batch in batches:
            store.add_batch(batch)
        return _ReportBuilder(store, scorer, options).build_report(aspects_suggested)


class _ReportBuilder:
    """A reader of a full `CountStore`, with a method for each section of the report."""

    def __init__(self, store: CountStore, scorer: BatchScorer, options: ReportOptions) -> None:
        self._store, self._scorer, self._options = store, scorer, options
        self._group_names = {
            group_key: name
            for group_key in store.find_top_values("group_key", MAX_GROUP_COUNT, category=TEXT)
            for name in store.find_top_values(
                "variant", 1, category=TEXT, key="", group_key=group_key
            )
        }
        comparison_count = len(scorer.aspects) + len(self._group_names) + 2 * MAX_PHRASE_COUNT
        self._timeline = Timeline(store, options, comparison_count)
        # The page shows these anyway. The name of a group that it does not show is still masked.
        public_terms = [*self._group_names.values(), *scorer.aspects]
        public_terms += [term for terms in scorer.aspects.values() for term in terms]
        self._editor = QuoteEditor(options.quotes, scorer.lexicon, {"public": public_terms})

    def build_report(self, aspects_suggested: bool) -> ReportData:
        """Build every section."""
        options, store, timeline = self._options, self._store, self._timeline
        date_example = self._editor.mask_date_cell(store.unreadable_date)
        return ReportData(
            title=options.title,
            lang=self._scorer.lexicon.lang,
            texts=build_distribution(sum_by_sign(timeline.texts)),
            empty_texts=store.empty_count,
            duplicate_texts=store.duplicate_count,
            quotes=options.quotes,
            dates=None
            if options.date is None
            else timeline.build_dates(options.date, date_example),
            trend=timeline.build_trend(),
            groups=None if options.by is None else self._build_groups(options.by),
            aspects=self._build_aspects(MIN_REPEAT_COUNT if aspects_suggested else 0),
            aspects_suggested=aspects_suggested,
            complaints=self._build_phrases(COMPLAINT, COMPLAINT_TARGET, -1),
            compliments=self._build_phrases(COMPLIMENT, COMPLIMENT_TARGET, 1),
        )

    def _build_groups(self, column: str) -> Groups:
        """List the largest groups, and sum the others."""
        missing = sum_by_sign(self._store.count_by_date(category=TEXT, key="", group_key=""))
        largest, others = [], sum_by_sign(self._timeline.texts) - missing
        for group_key, name in self._group_names.items():
            counts = self._store.count_by_date(category=TEXT, key="", group_key=group_key)
            others -= sum_by_sign(counts)
            change = self._timeline.compute_net_change(counts)
            largest.append(Group(name, build_distribution(sum_by_sign(counts)), change))
        other_count = self._store.count_groups() - len(largest) - bool(missing)
        return Groups(
            column, largest, other_count, build_distribution(others), build_distribution(missing)
        )

    def _build_aspects(self, min_mention_count: int) -> list[Aspect]:
        """List the aspects with enough mentions, by descending number of negative opinions."""
        aspects = []
        for name in self._scorer.aspects:
            counts = self._store.count_by_date(category=ASPECT, key=name)
            if counts.total() < min_mention_count:
                continue
            quotes = self._editor.build_quotes(self._store.get_contexts(ASPECT, name)) or []
            aspects.append(
                Aspect(
                    name,
                    mentions=build_distribution(sum_by_sign(counts)),
                    blame_by_period=[signs[-1] for signs in self._timeline.sum_by_period(counts)],
                    change=self._timeline.compute_share_change(counts, ASPECT, name, -1),
                    quotes=quotes[:MAX_QUOTE_COUNT],
                )
            )
        return sorted(
            aspects, key=lambda aspect: (-aspect.mentions.negative, -aspect.mentions.count)
        )

    def _build_phrases(self, category: int, target_category: int, sign: int) -> list[Phrase]:
        """List the most frequent phrases of one polarity, with quotes that are not yet in use."""
        store, phrases, quoted_texts = self._store, list[Phrase](), set[str]()
        candidates = store.find_top_values("key", 2 * MAX_PHRASE_COUNT, category=category)
        for key, text_count in candidates.items():
            limit = MIN_PHRASE_COUNT if text_count < MIN_REPEAT_COUNT else MAX_PHRASE_COUNT
            if len(phrases) >= limit:
                break
            quotes = self._editor.build_quotes(store.get_contexts(category, key))
            if quotes is None:  # The phrase is a name ("Joy"), or part of an address or password.
                continue
            unused = [quote for quote in quotes if quote.text not in quoted_texts]
            quotes = unused[:MAX_QUOTE_COUNT] or quotes[:1]
            quoted_texts.update(quote.text for quote in quotes)
            (surface_form,) = store.find_top_values("variant", 1, category=category, key=key)
            targets = store.find_top_values(
                "variant", MAX_TARGET_COUNT, category=target_category, key=key
            )
            counts = store.count_by_date(category=category, key=key)
            change = self._timeline.compute_share_change(counts, category, key, sign)
            phrases.append(Phrase(surface_form, text_count, targets, change, quotes))
        return phrases
