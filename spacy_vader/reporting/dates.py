"""Decide the order of day, month and year for a whole column, once every row has been seen.

Until then, a row is counted under a date code: one integer that packs its `DateCandidates`.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import get_args

from spacy_vader.errors import InputError
from spacy_vader.io.texts import get_cell_text
from spacy_vader.reporting.date_parsing import DateCandidates, DateOrder, parse_date

ORDERS = get_args(DateOrder)

# The date codes of cells without a candidate.
MISSING, UNREADABLE = -1, 0

MAX_DATE_LENGTH = 80
MAX_TYPO_RATIO = 0.05
DAYS_IN_MONTH, DAYS_IN_DECADE = 31, 3652
_ORDINAL_BITS = 20

CandidateCounts = Mapping[DateCandidates, int]


def encode_date_cell(cell: object, order: DateOrder | None = None) -> int:
    """Return the date code of `cell`. The day is the written one, whatever its time zone."""
    if not (text := get_cell_text(cell).strip()):
        return MISSING
    if len(text) > MAX_DATE_LENGTH:
        return UNREADABLE
    dmy, mdy, ymd, may_lack_year = parse_date(text, order)
    return ((may_lack_year << _ORDINAL_BITS | ymd) << _ORDINAL_BITS | mdy) << _ORDINAL_BITS | dmy


def is_ambiguous_date(code: int) -> bool:
    """Return whether the date code `code` stands for more than one possible date."""
    if code <= UNREADABLE:
        return False
    dmy, mdy, ymd, may_lack_year = _decode_candidates(code)
    return may_lack_year or len({dmy, mdy, ymd} - {0}) > 1 or not (dmy or mdy)


def resolve_date_codes(counts: Mapping[int, int], example: str, option: str) -> dict[int, int]:
    """Map each date code to its day's ordinal, in the field order that the column shows.

    Args:
        counts: The number of rows with each date code.
        example: An ambiguous cell, to quote in an error.
        option: A format string that spells the option `date_order` with a value.
    """
    decoded = {code: _decode_candidates(code) for code in counts if code > UNREADABLE}
    candidate_counts = {candidates: counts[code] for code, candidates in decoded.items()}
    _check_years_present(candidate_counts, example)
    if _is_year_first_plausible(candidate_counts):
        raise InputError(
            f'The dates, such as "{example}", could have the year first or last; give '
            f"{option.format('ymd')} if it comes first, or else {option.format('dmy')} or "
            f"{option.format('mdy')}."
        )
    order = _choose_day_month_order(candidate_counts, example, option)
    return {code: getattr(decoded[code], order) if code in decoded else code for code in counts}


def _decode_candidates(code: int) -> DateCandidates:
    """Unpack the candidates that `encode_date_cell` packed into `code`."""
    dmy, mdy, ymd, may_lack_year = (
        code >> field_index * _ORDINAL_BITS & (1 << _ORDINAL_BITS) - 1 for field_index in range(4)
    )
    return DateCandidates(dmy, mdy, ymd, bool(may_lack_year))


def _choose_day_month_order(counts: CandidateCounts, example: str, option: str) -> DateOrder:
    """Choose "dmy" or "mdy" by the dates that are valid in only one, if they outnumber typos."""
    day_first = sum(count for days, count in counts.items() if days.dmy and not days.mdy)
    month_first = sum(count for days, count in counts.items() if days.mdy and not days.dmy)
    decisive_count = day_first + month_first
    order_dependent_count = sum(count for days, count in counts.items() if days.dmy != days.mdy)
    remediation = f"give {option.format('dmy')} if the day comes first, or {option.format('mdy')}"
    if min(day_first, month_first) > MAX_TYPO_RATIO * decisive_count:
        raise InputError(
            f"The dates are mixed: {day_first:,} can only have the day first, and "
            f"{month_first:,} the month. Write them one way, or {remediation}; the others then "
            "count as unreadable."
        )
    if order_dependent_count and decisive_count <= _estimate_max_typos(order_dependent_count):
        raise InputError(
            f'The dates, such as "{example}", could have the day or the month first; {remediation}.'
        )
    return "mdy" if month_first > day_first else "dmy"


def _is_year_first_plausible(counts: CandidateCounts) -> bool:
    """Return whether two-digit years first explain the column as well as years last do.

    Days mistaken for years spread the dates over decades, which shows the wrong order.
    """
    year_first, year_last = Counter[int](), Counter[int]()
    for days, count in counts.items():
        if not days.dmy == days.mdy == days.ymd:
            year_first[days.ymd] += count
            year_last[days.dmy or days.mdy] += count
    max_typo_count = _estimate_max_typos(year_first.total())
    extra_invalid_count = year_first.pop(0, 0) - year_last.pop(0, 0)
    if abs(extra_invalid_count) > max_typo_count:
        return extra_invalid_count < 0
    if not (year_first and (year_last_span := _compute_span(year_last))):
        return False
    max_span = max(year_last_span, DAYS_IN_DECADE if year_last_span > DAYS_IN_MONTH else 0)
    return _compute_span(year_first) <= max_span


def _check_years_present(counts: CandidateCounts, example: str) -> None:
    """Reject dates like "Jan-24" whose months are too scattered for the numbers to be years."""
    months = [days.dmy for days in counts if days.may_lack_year]
    span = max(months, default=0) - min(months, default=0)
    # Quarterly data is the sparsest that is accepted.
    if span > min(2 * DAYS_IN_DECADE, 3 * DAYS_IN_MONTH * len(months)):
        raise InputError(
            f'The dates, such as "{example}", could end in a year or in a day; write them with '
            "four-digit years, as in 2024-01 or 2024-01-24."
        )


def _estimate_max_typos(row_count: int) -> float:
    """Return how many of `row_count` dates may be typing errors."""
    return max(MAX_TYPO_RATIO * row_count, min(2, row_count // 5))


def _compute_span(day_counts: Counter[int]) -> int:
    """Return the number of days that the dates span, without possible typos at either end."""
    days = sorted(day_counts)
    cumulative = list(accumulate(day_counts[day] for day in days))
    if not days:
        return 0
    trimmed_count = int(MAX_TYPO_RATIO / 2 * cumulative[-1])
    first = bisect_left(cumulative, trimmed_count + 1)
    return days[bisect_left(cumulative, cumulative[-1] - trimmed_count)] - days[first]
