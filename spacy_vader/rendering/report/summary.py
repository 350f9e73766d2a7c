"""Summarize a report in English. A change is claimed only if its interval excludes zero."""

from spacy_vader.io.formatting import format_count
from spacy_vader.rendering.report.formatting import (
    format_name,
    format_percent,
    format_period,
    format_points,
)
from spacy_vader.reporting.data import Aspect, Groups, ReportData, Trend
from spacy_vader.reporting.periods import MIN_RELIABLE_TEXT_COUNT

MAX_LISTED_COUNT = 3


def summarize_report(report: ReportData) -> list[str]:
    """Return a paragraph on the complaints and, if there is a trend, one on the changes."""
    paragraphs = [f"{_describe_negative_share(report)} {_describe_complaints(report)}"]
    if report.trend:
        sentences = [
            _describe_trend(report.trend),
            _describe_raw_change(report.trend),
            _describe_rising_complaint(report),
            _describe_falling_groups(report.groups) if report.groups else "",
        ]
        paragraphs.append(" ".join(filter(None, sentences)))
    return paragraphs


def list_row_notes(report: ReportData) -> list[str]:
    """Return a sentence for each kind of row that is not counted like the others."""
    notes = []
    if report.empty_texts:
        rows = format_count(report.empty_texts, "row")
        notes.append(f"With no text, and counted as neutral: {rows}.")
    if report.duplicate_texts:
        rows = format_count(report.duplicate_texts, "row")
        notes.append(f"Left out as copies of the same long text: {rows}.")
    if dates := report.dates:
        example = f" (such as “{dates.unreadable_example}”)" if dates.unreadable_example else ""
        row_counts = {
            "with no date": dates.missing.count,
            f"with an unreadable date{example}": dates.unreadable.count,
            "dated far from all the others": dates.stray.count,
        }
        undated = [
            f"{format_count(count, 'row')} {cause}" for cause, count in row_counts.items() if count
        ]
        if undated:
            notes.append(f"In the totals but not in the trend: {_join_items(undated)}.")
    return notes


def _join_items(items: list[str]) -> str:
    """Join a non-empty list as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _format_aspect(aspect: Aspect, report: ReportData) -> str:
    """Format an aspect's name, in quotation marks if it is a suggested word of the texts."""
    name = format_name(aspect.name)
    return f"“{name}”" if report.aspects_suggested else name


def _describe_negative_share(report: ReportData) -> str:
    """State the percentage of negative texts, or their number if there are fewer than 100 texts."""
    texts = report.texts
    if texts.count < 100:
        verb = "is" if texts.negative == 1 else "are"
        return f"{texts.negative} of {format_count(texts.count, 'text')} {verb} negative."
    return f"{format_percent(texts.negative / texts.count)} of {texts.count:,} texts are negative."


def _describe_complaints(report: ReportData) -> str:
    """Name the most frequent negative aspects and phrases that occur in more than one text."""
    aspects = [
        f"{_format_aspect(aspect, report)} ({format_count(aspect.mentions.negative, 'text')})"
        for aspect in report.aspects[:MAX_LISTED_COUNT]
        if aspect.mentions.negative > 1
    ]
    phrases = [
        f"“{complaint.phrase}”"
        for complaint in report.complaints[:MAX_LISTED_COUNT]
        if complaint.count > 1
    ]
    clauses = [f"people complain most about {_join_items(aspects)}"] if aspects else []
    if phrases:
        subject = "complaints are" if len(phrases) > 1 else "complaint is"
        clauses.append(f"the commonest {subject} {_join_items(phrases)}")
    sentence = "; ".join(clauses) or "no complaint comes up more than once"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _describe_trend(trend: Trend) -> str:
    """Compare the two halves, and mention the last period if it has another verdict."""
    change, latest = trend.change, trend.latest
    if not (change and latest and trend.earlier and trend.later):
        return f"The dates lie within one {trend.unit}, so there is no trend to show."
    before = f"{format_points(change.earlier)} ({format_period(trend.earlier)})"
    after = f"{format_points(change.later)} ({format_period(trend.later)})"
    if not trend.compared_texts:
        return "There is no clear change: no group has texts in both halves of the time span."
    subject = "within groups, net sentiment" if trend.raw_change else "net sentiment"
    latest_differs = latest.verdict not in ("unclear", change.verdict)
    if change.verdict == "unclear":
        reason = ""
        half_counts = trend.earlier.texts.count, trend.later.texts.count, trend.compared_texts / 2
        if min(half_counts) < MIN_RELIABLE_TEXT_COUNT:
            reason = ", and the texts are too few to tell"
        elif format_points(change.earlier) != format_points(change.later):
            reason = ", and chance could explain the gap"
        scope = " overall" if latest_differs else ""
        text = f"There is no clear change{scope}: {subject} was {before} and {after}{reason}."
    else:
        verb = "rose" if change.verdict == "better" else "fell"
        tense = "got" if latest_differs else "is getting"
        text = f"It {tense} {change.verdict}: {subject} {verb} from {before} to {after}."
    if latest_differs:
        text += (
            f" But the last {trend.unit} is clearly {latest.verdict}, at "
            f"{format_points(latest.later)} against {format_points(latest.earlier)} before it."
        )
    return text


def _describe_raw_change(trend: Trend) -> str:
    """State the change over all texts, if it disagrees with the change within groups."""
    change, raw = trend.change, trend.raw_change
    if not (change and raw):
        return ""
    if raw.verdict == change.verdict and change.low <= raw.later - raw.earlier <= change.high:
        return ""
    return (
        f"The raw total went from {format_points(raw.earlier)} to {format_points(raw.later)}, "
        "but that also reflects changes in the groups' shares of the texts."
    )


def _describe_rising_complaint(report: ReportData) -> str:
    """Name the aspect, or else the phrase, with the largest significant rise in complaints."""
    aspect_changes = {
        f"Complaints about {_format_aspect(aspect, report)}": aspect.change
        for aspect in report.aspects
    }
    phrase_changes = {
        f"The complaint “{complaint.phrase}”": complaint.change for complaint in report.complaints
    }
    for changes in (aspect_changes, phrase_changes):
        rising = {
            subject: change
            for subject, change in changes.items()
            if change and change.verdict == "worse"
        }
        if rising:
            subject = max(rising, key=lambda name: rising[name].later - rising[name].earlier)
            return (
                f"{subject} rose from {format_percent(rising[subject].earlier)} of the earlier "
                f"texts to {format_percent(rising[subject].later)} of the later."
            )
    return ""


def _describe_falling_groups(groups: Groups) -> str:
    """Name the groups that got significantly worse, unless they are many or all of the groups."""
    names = [
        format_name(group.name)
        for group in groups.largest
        if group.change and group.change.verdict == "worse"
    ]
    if not 0 < len(names) <= min(MAX_LISTED_COUNT, len(groups.largest) - 1):
        return ""
    return f"By {format_name(groups.column)}, it is clearly worse for {_join_items(names)}."
