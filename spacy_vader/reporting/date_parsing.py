"""Parse one cell into the days that it could mean, one for each order of its fields."""

import re
import tomllib
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from dateutil import parser

from spacy_vader.io.paths import LEXICONS_DIRECTORY

DateOrder = Literal["dmy", "mdy", "ymd"]

VALID_YEARS = range(1500, 2301)
# Numbers outside these ranges are more likely to be identifiers or compact dates.
_SPREADSHEET_DAYS = range(10_000, 80_000)
_UNIX_SECONDS = range(100_000_000, 2_200_000_000)
_UNIX_SECONDS_OF_FINER_UNITS = range(600_000_000, 2_200_000_000)
_UNIX_EPOCH, _SPREADSHEET_EPOCH = date(1970, 1, 1), date(1899, 12, 30)
_DEFAULT_WITHOUT_YEAR = datetime(4, 1, 1)  # outside VALID_YEARS, so a missing year is noticed

# dateutil knows the English names.
_CALENDAR = tomllib.loads((LEXICONS_DIRECTORY / "id" / "calendar.toml").read_text("utf-8"))

_NUMBER = re.compile(r"\d+(\.\d+)?([eE]\+?\d+)?")
# 2024, 202403, 20240304, and the last with hours, minutes, seconds or milliseconds.
_COMPACT_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)(?:(\d\d)(?:(\d\d)(?:(?:\d\d){0,3}|\d{9}))?)?")
_COMPACT_YEAR_LAST = re.compile(r"(\d\d)(\d\d)((?:19|20)\d\d)")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_THREE_FIELDS = re.compile(r"(?<![\d./-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_MONTH_AND_SHORT_YEAR = re.compile(r"([^\W\d_]+)\.? ?[-/'’] ?(\d\d)")
_APOSTROPHE_IN_WORD = re.compile(r"(?<=[^\W\d])'(?=[^\W\d])")
_TIME = re.compile(
    rf"(?:\b(?:{'|'.join(_CALENDAR['before_time'])}) )?"
    r"(?:(?<!\d)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?|(?<=\s)\d\d?\.\d\d(?:\.\d\d)?(?=\s|$))"
    r"\s*(?i:[ap]\.?m\b\.?)?\s*(?:Z|UTC|WIB|WITA|[A-Z]{1,3}T)?\s*(?:[+-]\d\d?(?::?\d\d)?\b)?"
    r"\s*(?:\(.*\))?"
)


class DateCandidates(NamedTuple):
    """The ordinal of the day under each field order, or 0 where that order gives no date."""

    dmy: int
    mdy: int
    ymd: int
    may_lack_year: bool = False  # "Jan-24" may be 24 January, and not January 2024


def _merge_names(english: list[tuple[str, ...]], other: list[list[str]]) -> list[tuple[str, ...]]:
    """Append the other language's names of each month or weekday to the English ones."""
    return [(*names, *more) for names, more in zip(english, other, strict=True)]


class _ParserInfo(parser.parserinfo):  # type: ignore[misc]
    MONTHS = _merge_names(parser.parserinfo.MONTHS, _CALENDAR["months"])
    WEEKDAYS = _merge_names(parser.parserinfo.WEEKDAYS, _CALENDAR["weekdays"])


_PARSER = parser.parser(_ParserInfo())


def parse_date(text: str, order: DateOrder | None) -> DateCandidates:
    """Parse `text` into its candidate days. A time of day and a time zone are ignored."""
    if year_first := _YEAR_FIRST.match(text):  # Date and datetime cells are formatted so too.
        return _parse_text(year_first[0], None)
    if _NUMBER.fullmatch(text):
        return _parse_number(text, order)
    return _parse_text(_TIME.sub(" ", text).strip(), order)


@lru_cache(maxsize=20_000)
def _parse_text(text: str, order: DateOrder | None) -> DateCandidates:
    """Parse a date that has separators or names, and no time of day."""
    # dateutil would silently swap an impossible month with the day, so it gets no numeric date.
    if match := _YEAR_FIRST.fullmatch(text):
        return _create_unambiguous(_compute_ordinal(match[1], match[3], match[4]))
    if match := _THREE_FIELDS.search(text):
        return _parse_fields(match[1], match[3], match[4], order)
    if (match := _MONTH_AND_SHORT_YEAR.fullmatch(text)) and (month := _PARSER.info.month(match[1])):
        day = _compute_ordinal(match[2], month, "1")
        return DateCandidates(day, day, day, may_lack_year=True)
    with suppress(ValueError, ArithmeticError):
        parsed = _PARSER.parse(
            _APOSTROPHE_IN_WORD.sub("", text),
            default=_DEFAULT_WITHOUT_YEAR,
            ignoretz=True,
            yearfirst=order == "ymd",
        )
        return _create_unambiguous(parsed.toordinal() if parsed.year in VALID_YEARS else 0)
    return _create_unambiguous(0)


def _parse_fields(first: str, second: str, last: str, order: DateOrder | None) -> DateCandidates:
    """Read three numeric fields in `order`, or in every order if it is None."""
    # Formats that put a two-digit year first pad all their fields.
    may_start_with_year = len(last) == 2 and (order == "ymd" or len(first + second) == 4)
    candidates = DateCandidates(
        _compute_ordinal(last, second, first),
        _compute_ordinal(last, first, second),
        _compute_ordinal(first, second, last) if may_start_with_year else 0,
    )
    if order is None or (order == "ymd" and not may_start_with_year):
        return candidates
    return _create_unambiguous(getattr(candidates, order))


def _parse_number(text: str, order: DateOrder | None) -> DateCandidates:
    """Parse a date without separators, a spreadsheet's day number or a Unix time."""
    digits = text.removesuffix(".0")  # pandas turns integers into floats when one is missing.
    day = 0
    if match := _COMPACT_YEAR_FIRST.fullmatch(digits):
        day = _compute_ordinal(*match.groups("1"))
    if len(digits) == 6 and digits.isdigit():
        # These are a year and a month, unless the column turns out to hold two-digit years.
        candidates = _parse_fields(digits[:2], digits[2:4], digits[4:], order)
        if order:
            return _create_unambiguous(candidates.ymd or day)
        return DateCandidates(day, day, max(candidates[:3]))
    if not day and (match := _COMPACT_YEAR_LAST.fullmatch(digits)):
        return _parse_fields(match[1], match[2], match[3], order)
    return _create_unambiguous(day or _convert_timestamp(min(float(text), 1e30)))


def _convert_timestamp(number: float) -> int:
    """Return the ordinal of a spreadsheet's day number or of a Unix time in any unit, or 0."""
    if int(number) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH.toordinal() + int(number)
    for units_per_second in (1, 1e3, 1e6, 1e9):
        seconds = int(number / units_per_second)
        if seconds in (_UNIX_SECONDS if units_per_second == 1 else _UNIX_SECONDS_OF_FINER_UNITS):
            return (_UNIX_EPOCH + timedelta(seconds=seconds)).toordinal()
    return 0


@lru_cache(maxsize=20_000)
def _compute_ordinal(year: str, month: str, day: str) -> int:
    """Return the ordinal of a date with a two-digit or four-digit `year`, or 0 if it is invalid."""
    with suppress(ValueError):
        pattern = "%Y %m %d" if len(year) == 4 else "%y %m %d"
        parsed = datetime.strptime(f"{year:0>2} {month} {day}", pattern)
        return parsed.toordinal() if parsed.year in VALID_YEARS else 0
    return 0


def _create_unambiguous(ordinal: int) -> DateCandidates:
    """Return the candidates of a date that is the same in every field order."""
    return DateCandidates(ordinal, ordinal, ordinal)
