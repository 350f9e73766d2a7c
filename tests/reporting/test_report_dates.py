from datetime import date, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest

from spacy_vader import InputError, report


def build_report(cells, **options):
    frame = pd.DataFrame({"text": "good", "day": pd.Series(cells, dtype=object)})
    return report(frame, date="day", aspects=["tea"], **options)


def list_days(cells, **options):
    periods = build_report(cells, period="day", **options).trend.periods
    return [str(period.start) for period in periods for _ in range(period.texts.count)]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-08-16",
        " 2024-08-16T23:59:59.123456Z",
        "2024-08-16 23:35:52 -0800",
        "2024/8/16 1:05",
        "2024.08.16",
        "20240816",
        "2024081610",
        "202408161015",
        202408161015.0,
        20240816101500,
        "20240816101500123",
        "16082024",
        "16/08/24",
        "20240816T101500Z",
        "Fri Aug 16 23:35:52 +0000 2024",
        "Fri, 16 Aug 2024 00:35:52 GMT",
        "Fri Aug 16 2024 10:00:00 GMT+0700 (Western Indonesia Time)",
        "August 16th, 2024 at 5:03 PM EST",
        "16-Aug-24",
        "16 Aug 24 10:15",
        "16/8/24 5:03 pm",
        "08/16/2024",
        "16.08.2024 10.15",
        "16 Agustus 2024",
        "Jum'at, 16 Agu 2024 pukul 10.30 WIB",
        "JUMAT, 16 AGT 2024 10:30 WITA",
        date(2024, 8, 16),
        datetime(2024, 8, 16, 23, 30, tzinfo=timezone(timedelta(hours=-8))),
        pd.Timestamp("2024-08-16 00:30", tz="Asia/Jakarta"),
        np.datetime64("2024-08-16T10:00"),
        1723802400,
        "1723802400.5",
        1723802400000.0,
        1723802400 * 10**9,
        45520.4,
    ],
    ids=repr,
)
def test_common_date_format_is_parsed(cell):
    assert list_days([cell]) == ["2024-08-16"]


def test_missing_and_unreadable_dates_are_counted_and_shown():
    unreadable = ["soon", "2024-02-31", "31/31/2024", "16 August", "10:30", 0, "9" * 400, "1e999"]
    unreadable += ["2024/13/01", "240816101500"]
    result = build_report(["2024-08-16", "2024-08-17", None, "", pd.NaT, float("nan"), *unreadable])
    assert (result.dates.missing.count, result.dates.unreadable.count, result.texts.count) == (
        4,
        10,
        16,
    )
    assert [period.texts.count for period in result.trend.periods] == [1, 1]
    assert "4 rows with no date and 10 rows with an unreadable date (such as “soon”)" in repr(
        result
    )


def test_empty_date_column_gives_no_trend():
    result = build_report([None, None])
    assert result.trend is None and "2 rows with no date" in result.to_html()


def test_decisive_date_resolves_order_of_short_column():
    assert list_days(["3/4/2024", "13/4/2024"]) == ["2024-04-03", "2024-04-13"]
    assert list_days(["3/4/2024", "3/13/2024"]) == ["2024-03-04", "2024-03-13"]
    assert list_days(["4/4/2024", "2024-04-05"]) == ["2024-04-04", "2024-04-05"]


def test_ambiguous_order_is_refused_until_date_order_is_given():
    with pytest.raises(InputError, match=r'such as "03/04/05".*date_order="dmy"'):
        build_report(["03/04/05", "2024-01-13"])
    read = [list_days(["03/04/05"], date_order=order)[0] for order in ("dmy", "mdy", "ymd")]
    assert read == ["2005-04-03", "2005-03-04", "2003-04-05"]


def test_mixed_orders_are_refused_unless_one_is_a_typo():
    with pytest.raises(InputError, match="mixed: 1 can only have the day first, and 1 the month"):
        build_report(["13/4/2024", "4/13/2024"])
    assert build_report(["13/4/2024", "4/13/2024"], date_order="dmy").dates.unreadable.count == 1
    assert build_report(["13/4/2024"] * 50 + ["4/13/2024"]).dates.unreadable.count == 1


@pytest.mark.parametrize(
    ("days", "rows_per_day", "outliers"),
    [
        (10, 1, ["1900-01-01", "2099-12-31"]),
        (7, 50, ["2023-06-01"]),
        (30, 3, ["1970-01-01"] * 20),
        (30, 3, []),
    ],
)
def test_outlier_dates_are_excluded_from_trend(days, rows_per_day, outliers):
    result = build_report([*pd.date_range("2024-01-01", periods=days)] * rows_per_day + outliers)
    assert result.dates.stray.count == len(outliers)
    assert result.trend.periods[0].start == date(2024, 1, 1)
    assert result.trend.periods[-1].end == date(2024, 1, days)


def test_two_waves_of_a_survey_are_both_kept():
    result = build_report(["2023-03-02"] * 20 + ["2024-03-02"] * 80)
    assert (result.trend.earlier.texts.count, result.trend.later.texts.count) == (20, 80)


@pytest.mark.parametrize(
    ("step", "count", "rows_per_day", "unit"),
    [
        ("D", 20, 40, "day"),
        ("D", 100, 10, "week"),
        ("D", 180, 1, "month"),
        ("MS", 3, 500, "month"),
        ("30D", 200, 1, "year"),
    ],
)
def test_default_period_follows_span_and_row_count(step, count, rows_per_day, unit):
    trend = build_report(
        [*pd.date_range("2001-01-01", periods=count, freq=step)] * rows_per_day
    ).trend
    assert trend.unit == unit
    assert sum(period.texts.count for period in trend.periods) == count * rows_per_day
    assert unit != "week" or {period.start.weekday() for period in trend.periods} == {0}


def format_days(pattern, start="2024-01-01", step="3D", count=120):
    return list(pd.date_range(start, periods=count, freq=step).strftime(pattern))


@pytest.mark.parametrize("pattern", ["%y/%m/%d", "%y-%m-%d 10:15", "%y.%m.%d", "%y%m%d"])
@pytest.mark.parametrize(
    ("start", "step", "count"),
    [("2024-01-01", "3D", 120), ("2020-01-01", "3D", 120), ("2022-01-01", "MS", 30)],
)
def test_two_digit_year_first_is_refused_until_date_order_is_given(pattern, start, step, count):
    cells = format_days(pattern, start, step, count)
    with pytest.raises(InputError, match='year first or last; give date_order="ymd"'):
        build_report(cells)
    assert list_days(cells, date_order="ymd") == format_days("%Y-%m-%d", start, step, count)


@pytest.mark.parametrize("pattern", ["%d/%m/%y", "%m/%d/%y", "%d-%b-%y", "%d%m%Y", "%m%d%Y"])
@pytest.mark.parametrize(("start", "count"), [("2024-01-01", 120), ("2024-08-10", 4)])
def test_year_last_is_read_without_date_order(pattern, start, count):
    cells = format_days(pattern, start, count=count)
    assert list_days(cells) == format_days("%Y-%m-%d", start, count=count)


@pytest.mark.parametrize(("pattern", "order"), [("%d%m%y", "dmy"), ("%m%d%y", "mdy")])
def test_six_digit_dates_need_date_order(pattern, order):
    with pytest.raises(InputError, match="date_order"):
        build_report(format_days(pattern))
    assert list_days(format_days(pattern), date_order=order) == format_days("%Y-%m-%d")


@pytest.mark.parametrize("rows_per_month", [1, 10])
def test_one_typo_does_not_decide_day_month_order(rows_per_month):
    cells = [f"{month}/1/2024" for month in range(1, 13)] * rows_per_month + ["13/1/2024"]
    with pytest.raises(InputError, match="could have the day or the month first"):
        build_report(cells)
    result = build_report(cells, date_order="mdy")
    assert (len(result.trend.periods), result.dates.unreadable.count) == (12, 1)


@pytest.mark.parametrize("pattern", ["%b-%y", "%B '%y", "%b/%y", "%Y%m", "%m/%Y"])
def test_month_and_year_gives_monthly_periods(pattern):
    periods = build_report(format_days(pattern, step="MS", count=12)).trend.periods
    assert [period.start for period in periods] == [date(2024, month, 1) for month in range(1, 13)]


@pytest.mark.parametrize("count", [5, 366])
def test_month_and_day_without_year_is_refused(count):
    with pytest.raises(InputError, match="could end in a year or in a day"):
        build_report(format_days("%b-%d", step="D", count=count))


@pytest.mark.parametrize(("burst_day", "burst_size"), [("2024-03-25", 40), ("2025-03-25", 8)])
def test_late_burst_stays_in_trend(burst_day, burst_size):
    result = build_report(
        format_days("%Y-%m-%d", "2024-03-01", "D", 5) * 400 + [burst_day] * burst_size
    )
    assert result.dates.stray.count == 0
    assert result.trend.periods[-1].texts.count == burst_size
