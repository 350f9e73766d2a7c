"""Format a report's shares, net sentiments, names and date ranges."""

from datetime import date, timedelta

from spacy_vader.io.formatting import truncate_text
from spacy_vader.reporting.data import Period

# `strftime` would follow the process's locale, and the page is in English.
MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
MAX_NAME_LENGTH = 60


def format_percent(share: float) -> str:
    """Format a share as "37%", or with one decimal ("2.4%") if it is close to 0 or 1."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def format_points(net: float | None) -> str:
    """Format a net sentiment as signed points from −100 to +100, or None as a dash."""
    if net is None:
        return "–"
    points = round(net * 100)
    return f"{points:+}".replace("-", "−") if points else "0"


def format_name(name: str) -> str:
    """Truncate the name of a column, group, aspect or phrase to one short line."""
    return truncate_text(name, MAX_NAME_LENGTH)


def format_date_range(start: date, end: date) -> str:
    """Format an inclusive range as "3–9 Jun 2024", or as "Jan–Mar 2024" for whole months."""
    start_parts, end_parts = (
        [str(day.day), MONTH_NAMES[day.month - 1], str(day.year)] for day in (start, end)
    )
    if start.day == 1 and (end + timedelta(1)).day == 1:
        start_parts, end_parts = start_parts[1:], end_parts[1:]
    # A year or a month that both dates share is written once.
    for part in reversed(end_parts):
        if start_parts[-1] != part:
            break
        start_parts.pop()
    dash = " – " if len(start_parts) > 1 else "–"
    return dash.join(" ".join(parts) for parts in (start_parts, end_parts) if parts)


def format_period(period: Period) -> str:
    """Format the date range of a period."""
    return format_date_range(period.start, period.end)
