"""Inference of an Arrow type for a column of Python values, and conversion to that type."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from spacy_vader.io.readers.json_values import format_cell
from spacy_vader.io.writers.base import encode_utf8

# Value classes that Python's types do not distinguish.
LONG_INTEGER, AWARE_DATETIME = "long integer", "aware datetime"


def classify_values(values: Sequence[object]) -> set[object]:
    """Return the set of value classes in `values`, ignoring None, for `choose_arrow_type`."""
    value_types = set[object](map(type, values)) - {type(None)}
    if value_types <= {str, float}:
        return value_types
    return {_classify_value(value) for value in values if value is not None}


def choose_arrow_type(value_classes: set[object]) -> Any:
    """Choose the Arrow type that holds values of all these classes exactly, or else string."""
    import pyarrow as pa

    candidates: list[tuple[set[object], Any]] = [
        ({str}, pa.string()),
        ({bool}, pa.bool_()),
        ({int, LONG_INTEGER}, pa.int64()),
        ({int, float}, pa.float64()),
        ({date}, pa.date32()),
        ({date, datetime}, pa.timestamp("us")),
        ({AWARE_DATETIME}, pa.timestamp("us", "UTC")),
        ({time}, pa.time64("us")),
        ({timedelta}, pa.duration("us")),
        ({bytes}, pa.binary()),
    ]
    matches = (arrow_type for supported, arrow_type in candidates if value_classes <= supported)
    return next(matches, pa.string())


def create_array(values: Sequence[Any], arrow_type: Any) -> Any:
    """Create an array of the type that `choose_arrow_type` chose for `values`."""
    import pyarrow as pa

    if pa.types.is_string(arrow_type):
        values = [None if value is None else encode_utf8(format_cell(value)) for value in values]
    elif pa.types.is_timestamp(arrow_type):
        values = [
            datetime.combine(value, time()) if type(value) is date else value for value in values
        ]
    return pa.array(values, arrow_type)


def _classify_value(value: object) -> object:
    if type(value) is int and abs(value) > 2**53:  # A float would round it.
        return LONG_INTEGER if -(2**63) <= value < 2**63 else str
    if isinstance(value, datetime):
        return AWARE_DATETIME if value.tzinfo else datetime
    return type(value)
