"""The options of a report."""

from dataclasses import dataclass
from typing import get_args

from spacy_vader.errors import InputError
from spacy_vader.reporting.data import QuoteMode
from spacy_vader.reporting.date_parsing import DateOrder
from spacy_vader.reporting.dates import ORDERS
from spacy_vader.reporting.periods import UNITS, PeriodUnit


@dataclass(frozen=True)
class ReportOptions:
    """The validated arguments of `report`. `by` and `date` are column names."""

    title: str
    by: str | None
    date: str | None
    date_order: DateOrder | None
    period: PeriodUnit | None
    quotes: QuoteMode
    date_order_syntax: str  # how an error message spells the option, such as "--date-order {}"

    def __post_init__(self) -> None:
        _check_choice("quotes", self.quotes, get_args(QuoteMode))
        for name, choices in (("date_order", ORDERS), ("period", UNITS)):
            if (value := getattr(self, name)) is not None:
                _check_choice(name, value, choices)
                if self.date is None:
                    raise InputError(
                        f"{name}={value!r} requires `date`, but no column of dates is given."
                    )


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise an `InputError` unless the option `name` has one of the values in `choices`."""
    if value not in choices:
        raise InputError(f"{name}={value!r} is not valid; use one of {', '.join(choices)}.")
