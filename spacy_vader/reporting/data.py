"""The data classes of a report. Their field names are the keys of its JSON."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from spacy_vader.reporting.periods import PeriodUnit

Verdict = Literal["better", "worse", "unclear"]
QuoteMode = Literal["masked", "full", "none"]
# The start and end offsets of some characters in a text.
CharRange = tuple[int, int]


@dataclass(frozen=True)
class LabelDistribution:
    """The label counts of a set of texts, and its net sentiment with a confidence interval.

    `net` is the positive share minus the negative share. It is None for an empty set.
    """

    count: int
    positive: int
    neutral: int
    negative: int
    net: float | None
    low: float | None
    high: float | None
    uncertain: bool


@dataclass(frozen=True)
class Change:
    """A value in earlier and in later texts, and the confidence interval of the difference."""

    earlier: float
    later: float
    low: float
    high: float
    verdict: Verdict


@dataclass(frozen=True)
class Period:
    """The texts dated from `start` to `end`, inclusive."""

    start: date
    end: date
    texts: LabelDistribution


@dataclass(frozen=True)
class Trend:
    """Net sentiment over time. With a single period, the halves and the changes are None.

    If there are several groups, `change` and `latest` are weighted means of the changes within
    groups, as are the changes of aspects and phrases. Otherwise `raw_change` is None.
    """

    unit: PeriodUnit
    periods: list[Period]
    earlier: Period | None = None
    later: Period | None = None
    change: Change | None = None  # from the earlier half to the later half
    latest: Change | None = None  # from all other periods to the last period
    raw_change: Change | None = None  # `change` without regard to the groups
    compared_texts: int = 0  # the texts behind `change`: those whose group is in both halves


@dataclass(frozen=True)
class Dates:
    """The name of the date column, and the rows that are in no period of the trend."""

    column: str
    missing: LabelDistribution
    unreadable: LabelDistribution
    stray: LabelDistribution  # outliers
    unreadable_example: str | None


@dataclass(frozen=True)
class Group:
    """The texts with one value in the group column, and the change in their net sentiment."""

    name: str
    texts: LabelDistribution
    change: Change | None


@dataclass(frozen=True)
class Groups:
    """The largest groups, the sum of the other groups, and the rows with no group."""

    column: str
    largest: list[Group]
    other_groups: int
    others: LabelDistribution
    missing: LabelDistribution


@dataclass(frozen=True)
class Quote:
    """An excerpt of a text, and the ranges to highlight in that excerpt."""

    text: str
    marks: list[CharRange]


@dataclass(frozen=True)
class Phrase:
    """A complaint or a compliment, and the number of texts that contain it."""

    phrase: str
    count: int
    about: dict[str, int]  # the aspects that it is most often attributed to, with text counts
    change: Change | None  # in the share of all texts that contain it
    quotes: list[Quote]


@dataclass(frozen=True)
class Aspect:
    """The texts that mention an aspect, by the label of their opinion of it."""

    name: str
    mentions: LabelDistribution
    blame_by_period: list[int]  # the number of negative opinions in each period
    change: Change | None  # in the share of all texts with a negative opinion of it
    quotes: list[Quote]  # of negative opinions


@dataclass(frozen=True, repr=False)
class ReportData:
    """All the data from which the page, the summary and the JSON are rendered."""

    title: str
    lang: str
    texts: LabelDistribution
    empty_texts: int  # They count as neutral, as they do in `score`.
    duplicate_texts: int  # copies of another row, which are in no other count
    quotes: QuoteMode
    dates: Dates | None
    trend: Trend | None
    groups: Groups | None
    aspects: list[Aspect]
    aspects_suggested: bool
    complaints: list[Phrase]
    compliments: list[Phrase]
