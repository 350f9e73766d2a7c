"""Group days into periods, exclude outliers, and split the periods into two halves."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import accumulate
from typing import Literal, get_args

from spacy_vader.errors import InputError

PeriodUnit = Literal["day", "week", "month", "year"]
UNITS = get_args(PeriodUnit)

MAX_SPAN_DAYS = {"day": 45, "week": 40 * 7, "month": 8 * 366}
UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
MIN_RELIABLE_TEXT_COUNT = 30  # A proportion of fewer texts is marked as uncertain.
MIN_PERIOD_COUNT = 4
MAX_PERIOD_COUNT = 1000
# Rows beyond a gap, in days, are outliers only if they are very few or very far away.
MAX_TYPO_COUNT = 4
MIN_TYPO_GAP = 180
MIN_PLACEHOLDER_GAP = 3650


class Calendar:
    """The periods that a trend is drawn over. `counts` holds the rows of each day, by ordinal."""

    def __init__(self, counts: Mapping[int, int], unit: PeriodUnit | None) -> None:
        days = _exclude_outliers(counts)
        self.first, self.last = date.fromordinal(days[0]), date.fromordinal(days[-1])
        self.unit = unit or _choose_unit(days, sum(counts[day] for day in days))
        self.starts = [self._get_period_start(self.first)]
        while (start := self._get_next_start(self.starts[-1])) <= self.last:
            self.starts.append(start)
        if len(self.starts) > MAX_PERIOD_COUNT:
            raise InputError(
                f"The dates span {len(self.starts):,} {self.unit}s, and a trend shows at most "
                f"{MAX_PERIOD_COUNT:,}; choose a longer period."
            )
        indices = {start: index for index, start in enumerate(self.starts)}
        self.period_indices = {
            day: indices[self._get_period_start(date.fromordinal(day))] for day in days
        }
        sizes = Counter[int]()
        for day in days:
            sizes[self.period_indices[day]] += counts[day]
        cumulative = [0, *accumulate(sizes[index] for index in indices.values())]
        # The later half starts where it splits the rows most evenly. One period has no halves.
        self.middle = min(
            range(1, len(self.starts)),
            key=lambda index: abs(2 * cumulative[index] - cumulative[-1]),
            default=0,
        )

    def _get_next_start(self, start: date) -> date:
        """Return the first day of the period after the one that begins on `start`."""
        return self._get_period_start(start + timedelta(UNIT_DAYS[self.unit] * 3 // 2))

    def get_date_range(self, first: int, last: int) -> tuple[date, date]:
        """Return the first and last day with data of the periods `first` to `last`, by index."""
        end = self._get_next_start(self.starts[last]) - timedelta(1)
        return max(self.starts[first], self.first), min(end, self.last)

    def _get_period_start(self, day: date) -> date:
        """Return the first day of the period that contains `day`."""
        if self.unit == "week":
            return day - timedelta(day.weekday())
        if self.unit == "day":
            return day
        return day.replace(month=1 if self.unit == "year" else day.month, day=1)


def _exclude_outliers(day_counts: Mapping[int, int]) -> list[int]:
    """Return the days in order, without placeholders such as 1900 and isolated typos.

    The range starts as the middle half of the rows, and grows until it meets too wide a gap.
    """
    days = sorted(day_counts)
    cumulative = list(accumulate(day_counts[day] for day in days))
    total = cumulative[-1]
    low, high = bisect_left(cumulative, total // 4 + 1), bisect_left(cumulative, total - total // 4)

    def is_inlier(gap: int, rows_beyond_gap: int) -> bool:
        span = days[high] - days[low]
        if rows_beyond_gap <= min(MAX_TYPO_COUNT, total / 10):
            return gap <= max(2 * span, MIN_TYPO_GAP)
        return gap <= max(5 * span, MIN_PLACEHOLDER_GAP)

    while True:
        if low and is_inlier(days[low] - days[low - 1], cumulative[low - 1]):
            low -= 1
        elif high + 1 < len(days) and is_inlier(
            days[high + 1] - days[high], total - cumulative[high]
        ):
            high += 1
        else:
            return days[low : high + 1]


def _choose_unit(days: list[int], row_count: int) -> PeriodUnit:
    """Choose the shortest unit that suits the span of `days` and gives periods enough rows."""
    span, dates = days[-1] - days[0] + 1, list(map(date.fromordinal, days))
    if len(days) > 1 and all(day.day == 1 for day in dates):  # Only months or years were given.
        is_yearly = all(day.month == 1 for day in dates) or span > MAX_SPAN_DAYS["month"]
        return "year" if is_yearly else "month"
    units: list[PeriodUnit] = [unit for unit in UNITS if span <= MAX_SPAN_DAYS.get(unit, span)]
    while (
        len(units) > 1
        and row_count * UNIT_DAYS[units[0]] / span < MIN_RELIABLE_TEXT_COUNT
        and span / UNIT_DAYS[units[1]] > MIN_PERIOD_COUNT - 1
    ):
        units.pop(0)
    return units[0]
