"""Assign the counted rows to periods, and compare the earlier texts with the later ones."""

from collections import Counter, defaultdict
from functools import cache
from math import inf

from spacy_vader.errors import InputError
from spacy_vader.io.formatting import truncate_text
from spacy_vader.reporting.count_store import CountStore, DatedCounts
from spacy_vader.reporting.counting import TEXT
from spacy_vader.reporting.data import Change, Dates, LabelDistribution, Period, Trend, Verdict
from spacy_vader.reporting.dates import MISSING, UNREADABLE, resolve_date_codes
from spacy_vader.reporting.estimates import (
    Difference,
    Estimate,
    compute_interval,
    estimate_difference,
    estimate_net,
    estimate_share,
    estimate_stratified_difference,
)
from spacy_vader.reporting.options import ReportOptions
from spacy_vader.reporting.periods import MIN_RELIABLE_TEXT_COUNT, Calendar

# Testing the last period is a second chance of a false alarm, so it needs 99% confidence.
LAST_PERIOD_COMPARISON_COUNT = 5
MAX_EXAMPLE_LENGTH = 40

# The number of texts by sign: 1, 0 or -1.
SignCounts = Counter[int]


def sum_by_sign(counts: DatedCounts) -> SignCounts:
    """Sum `counts` over all dates."""
    sign_counts = SignCounts()
    for (_, sign), count in counts.items():
        sign_counts[sign] += count
    return sign_counts


def build_distribution(counts: SignCounts) -> LabelDistribution:
    """Return the label counts with their net sentiment and its confidence interval."""
    if not (total := counts.total()):
        return LabelDistribution(0, 0, 0, 0, None, None, None, uncertain=True)
    net = _estimate_net(counts)
    low, high = compute_interval(net, limit=1.0)
    return LabelDistribution(
        total,
        counts[1],
        counts[0],
        counts[-1],
        net.value,
        low,
        high,
        total < MIN_RELIABLE_TEXT_COUNT,
    )


class Timeline:
    """The period of every row. Without dates it has no periods, and every change is None.

    `comparison_count` is the number of groups, aspects and phrases, for Bonferroni's correction.
    """

    def __init__(self, store: CountStore, options: ReportOptions, comparison_count: int) -> None:
        self._store = store
        self._comparison_count = comparison_count
        self.texts = store.count_by_date(category=TEXT)
        code_counts, day_counts = Counter[int](), Counter[int]()
        for (date_code, _), count in self.texts.items():
            code_counts[date_code] += count
        example = truncate_text(store.ambiguous_date, MAX_EXAMPLE_LENGTH)
        self._day_by_code = resolve_date_codes(code_counts, example, options.date_order_syntax)
        for date_code, day in self._day_by_code.items():
            day_counts[day] += code_counts[date_code]
        valid_days = {day: count for day, count in day_counts.items() if day > UNREADABLE}
        if not valid_days and day_counts[UNREADABLE]:
            example = truncate_text(store.unreadable_date, MAX_EXAMPLE_LENGTH)
            such_as = f', such as "{example}"' if example else ""
            raise InputError(
                f'No cell of "{options.date}" reads as a date{such_as}; expected dates like '
                "2024-03-31, 31 March 2024 or 3/31/24, or timestamps."
            )
        self._calendar = calendar = Calendar(valid_days, options.period) if valid_days else None
        self._period_count = len(calendar.starts) if calendar else 0
        self._middle = calendar.middle if calendar else 0
        self._period_by_code = {
            date_code: calendar.period_indices[day]
            for date_code, day in self._day_by_code.items()
            if calendar and day in calendar.period_indices
        }
        self._half_sizes = [half.total() for half in self._split_counts(self.texts, self._middle)]
        self._is_stratified = store.count_groups() > 1
        self._create_strata = cache(store.create_strata)
        store.set_periods(self._period_by_code)

    def build_dates(self, column: str, unreadable_example: str) -> Dates:
        """Count the rows that are in no period, by cause."""
        missing, unreadable, outliers = SignCounts(), SignCounts(), SignCounts()
        for (date_code, sign), count in self.texts.items():
            if date_code not in self._period_by_code:
                day = self._day_by_code[date_code]
                {MISSING: missing, UNREADABLE: unreadable}.get(day, outliers)[sign] += count
        return Dates(
            column,
            missing=build_distribution(missing),
            unreadable=build_distribution(unreadable),
            stray=build_distribution(outliers),
            unreadable_example=truncate_text(unreadable_example, MAX_EXAMPLE_LENGTH) or None,
        )

    def build_trend(self) -> Trend | None:
        """Return each period's texts and the changes in net sentiment, or None without dates."""
        if not (calendar := self._calendar):
            return None
        periods = [
            Period(*calendar.get_date_range(index, index), build_distribution(counts))
            for index, counts in enumerate(self.sum_by_period(self.texts))
        ]
        middle, last = self._middle, self._period_count - 1
        if not middle:
            return Trend(calendar.unit, periods)
        earlier, later = self._split_counts(self.texts, middle)
        raw_halves = _compare_nets(earlier, later)
        raw_latest = _compare_nets(*self._split_counts(self.texts, last))
        return Trend(
            calendar.unit,
            periods,
            earlier=Period(*calendar.get_date_range(0, middle - 1), build_distribution(earlier)),
            later=Period(*calendar.get_date_range(middle, last), build_distribution(later)),
            change=_build_change(self._adjust_for_groups(raw_halves, middle)),
            latest=_build_change(
                self._adjust_for_groups(raw_latest, last), LAST_PERIOD_COMPARISON_COUNT
            ),
            raw_change=_build_change(raw_halves) if self._is_stratified else None,
            compared_texts=self._create_strata(middle)[1],
        )

    def sum_by_period(self, counts: DatedCounts) -> list[SignCounts]:
        """Sum `counts` within each period of the trend."""
        period_counts = defaultdict[int | None, SignCounts](SignCounts)
        for (date_code, sign), count in counts.items():
            period_counts[self._period_by_code.get(date_code)][sign] += count
        return [period_counts[index] for index in range(self._period_count)]

    def compute_net_change(self, counts: DatedCounts) -> Change | None:
        """Return the change in one group's net sentiment, or None unless it is in both halves."""
        earlier, later = self._split_counts(counts, self._middle)
        if not (earlier and later):
            return None
        return _build_change(_compare_nets(earlier, later), self._comparison_count)

    def compute_share_change(
        self, counts: DatedCounts, category: int, key: str, sign: int
    ) -> Change | None:
        """Return the change in the share of all texts that have a key with the polarity `sign`.

        `counts` are that key's. The result is None if either half has too few texts.
        """
        if min(self._half_sizes) < MIN_RELIABLE_TEXT_COUNT:
            return None
        halves = zip(self._split_counts(counts, self._middle), self._half_sizes, strict=True)
        raw = estimate_difference(*(estimate_share(half[sign], size) for half, size in halves))
        difference = self._adjust_for_groups(raw, self._middle, category, key, sign)
        return _build_change(difference, self._comparison_count, 1.0, is_rise_better=sign > 0)

    def _adjust_for_groups(
        self,
        raw: Difference,
        split: int,
        category: int = TEXT,
        key: str = "",
        sign: int | None = None,
    ) -> Difference:
        """Replace a difference over all texts with the one within groups, if there are groups.

        A shift in the groups' sizes can reverse the raw difference (Simpson's paradox).
        """
        if not self._is_stratified:
            return raw
        total_weight, _ = self._create_strata(split)
        if not total_weight:  # No group is on both sides, so any difference is possible.
            return raw._replace(variance=inf)
        strata = self._store.iter_strata(split, category, key, sign)
        return estimate_stratified_difference(strata, total_weight)

    def _split_counts(self, counts: DatedCounts, split: int) -> tuple[SignCounts, SignCounts]:
        """Sum `counts` before the period index `split`, and from it onward."""
        period_counts = self.sum_by_period(counts)
        return sum(period_counts[:split], SignCounts()), sum(period_counts[split:], SignCounts())


def _estimate_net(counts: SignCounts) -> Estimate:
    return estimate_net(counts[1], counts[-1], counts.total())


def _compare_nets(earlier: SignCounts, later: SignCounts) -> Difference:
    return estimate_difference(_estimate_net(earlier), _estimate_net(later))


def _build_change(
    difference: Difference,
    comparison_count: int = 1,
    limit: float = 2.0,
    *,
    is_rise_better: bool = True,
) -> Change:
    """Add an interval and a verdict to a difference whose size cannot exceed `limit`."""
    low, high = compute_interval(difference, limit, comparison_count)
    direction: Verdict = "better" if (low > 0) == is_rise_better else "worse"
    verdict = "unclear" if low <= 0 <= high else direction
    return Change(difference.earlier, difference.later, low, high, verdict)
