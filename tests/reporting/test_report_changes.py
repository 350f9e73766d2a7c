"""The verdicts on changes over time, with and without groups."""

import random

import pandas as pd
import pytest

from spacy_vader import report

MONTHS = ["2025-01-01", "2025-02-01", "2025-03-01", "2025-04-01"]


def build_monthly_report(negative_shares, month_size):
    rows = [
        (
            f"2024-{month:02}-{index % 28 + 1:02}",
            "not good" if index < share * month_size else "good",
        )
        for month, share in enumerate(negative_shares, 1)
        for index in range(month_size)
    ]
    return report(pd.DataFrame(rows, columns=["day", "text"]), date="day", period="month")


def build_grouped_report(cells):
    """`cells` holds a month index, a group, and the numbers of negative and positive texts."""
    rows = [
        (MONTHS[month_index], group, text)
        for month_index, group, negative_count, positive_count in cells
        for text in ["bad tea"] * negative_count + ["good"] * positive_count
    ]
    frame = pd.DataFrame(rows, columns=["day", "shop", "text"])
    return report(frame, date="day", by="shop", aspects=["tea"])


@pytest.mark.parametrize(
    ("negative_shares", "month_size", "expected"),
    [
        ([0.2, 0.2, 0.5, 0.5], 100, "It is getting worse: net sentiment fell from +60 (Jan–Feb"),
        ([0.5, 0.5, 0.2, 0.2], 100, "It is getting better"),
        ([0.3, 0.3, 0.34, 0.34], 100, "no clear change: net sentiment was +40"),
        ([0.2, 0.2, 0.6, 0.6], 5, "too few to tell"),
        ([0.3] * 11 + [0.55], 100, "But the last month is clearly worse, at −12 against +40"),
        ([0.3], 100, "within one month"),
    ],
)
def test_summary_claims_change_only_if_significant(negative_shares, month_size, expected):
    assert expected in build_monthly_report(negative_shares, month_size).summary


def test_simpsons_paradox_follows_groups_and_states_raw_total():
    result = build_grouped_report(
        [(0, "A", 80, 20), (0, "B", 0, 50), (1, "A", 48, 2), (1, "B", 40, 160)]
    )
    trend = result.trend
    assert (trend.change.verdict, trend.raw_change.verdict) == ("worse", "better")
    # The weights are 100 * 50 / 150 and 50 * 200 / 250.
    assert trend.change.earlier == pytest.approx((-0.6 * 100 / 3 + 40) / (100 / 3 + 40))
    assert trend.change.later == pytest.approx((-0.92 * 100 / 3 + 0.6 * 40) / (100 / 3 + 40))
    verdicts = [item.change.verdict for item in (*result.aspects, *result.complaints)]
    verdicts += [result.compliments[0].change.verdict, trend.latest.verdict]
    assert verdicts == ["worse"] * 4
    assert "It is getting worse: within groups" in result.summary
    assert "The raw total went from −7 to +30" in result.summary
    assert "better" not in result.summary
    assert "Within groups, it changed by −36" in result.to_html()


def test_shifted_group_shares_alone_give_no_change():
    result = build_grouped_report(
        [(0, "A", 16, 4), (0, "B", 20, 80), (1, "A", 80, 20), (1, "B", 4, 16)]
    )
    assert result.trend.raw_change.verdict == "worse"
    changes = [result.trend.change, result.trend.latest, result.aspects[0].change]
    assert {change.verdict for change in (*changes, result.complaints[0].change)} == {"unclear"}
    assert "worse" not in result.summary and "rose" not in result.summary


def test_group_shares_shifting_in_last_period_give_no_late_change():
    cells = [(month, "A", 8, 2) for month in range(3)] + [
        (month, "B", 10, 40) for month in range(4)
    ]
    result = build_grouped_report([*cells, (3, "A", 80, 20)])
    assert result.trend.latest.verdict == "unclear"


def test_stable_group_shares_omit_raw_total():
    result = build_grouped_report(
        [(0, "A", 10, 40), (0, "B", 5, 45), (1, "A", 30, 20), (1, "B", 25, 25)]
    )
    assert "It is getting worse" in result.summary and "raw total" not in result.summary


@pytest.mark.parametrize(
    ("shared_cells", "compared_count"), [([], 0), ([(0, "C", 20, 20), (1, "C", 20, 20)], 80)]
)
def test_group_in_one_half_proves_no_change(shared_cells, compared_count):
    result = build_grouped_report([(0, "A", 0, 60), (1, "B", 60, 0), *shared_cells])
    assert (result.trend.change.verdict, result.trend.compared_texts) == ("unclear", compared_count)
    assert result.complaints[0].change.verdict == "unclear"
    assert "no clear change" in result.summary and "raw total" in result.summary
    assert "Infinity" not in result.to_json()


def test_groups_beyond_those_shown_decide_verdict():
    stable = [(month, f"large {index}", 2, 2) for index in range(15) for month in (0, 1)]
    falling = [
        (month, f"small {index}", month, 1 - month) for index in range(40) for month in (0, 1)
    ]
    result = build_grouped_report(stable + falling)
    assert (result.groups.other_groups, result.trend.change.verdict) == (40, "worse")


def test_rows_without_group_form_a_stratum():
    cells = [(0, None, 0, 40), (1, None, 40, 0), (0, "A", 1, 1), (1, "A", 1, 1)]
    assert build_grouped_report(cells).trend.change.verdict == "worse"


def test_false_alarm_rate_without_groups_is_low():
    generator, days = random.Random(0), pd.date_range("2024-01-01", periods=60).astype(str)
    verdicts = []
    for _ in range(40):
        texts = generator.choices(["good", "not good", ""], k=60)
        result = report(pd.DataFrame({"day": days, "text": texts}), date="day", aspects=["tea"])
        verdicts.append(result.trend.change.verdict)
    assert verdicts.count("unclear") >= 35


def test_false_alarm_rate_with_confounded_groups_is_low():
    generator, trends = random.Random(0), []
    for _ in range(40):
        cells = []
        for group in range(10):
            negative_share = 0.85 if group % 2 else 0.15
            for month in (0, 1):
                size = 6 if group % 2 == month else 1
                negative_count = sum(generator.random() < negative_share for _ in range(size))
                cells.append((month, group, negative_count, size - negative_count))
        trends.append(build_grouped_report(cells).trend)
    assert sum(trend.raw_change.verdict == "worse" for trend in trends) >= 35
    assert sum(trend.change.verdict == "unclear" for trend in trends) >= 35
