"""Exact conversion of Arrow arrays to Python values, without pandas.

`Array.to_pylist` drops nanoseconds or needs pandas for them, fails after the year 9999, and widens
the float32 4.7 to 4.699999809265137.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import Any

from spacy_vader.io.readers.json_values import format_cell

_WHOLE_SECONDS = re.compile(r"(\d:\d\d:\d\d)(?:\.\d+)?")


class NanosecondText(str):
    """The text of a timestamp, time or duration that has more precision than Python's types."""

    truncated: object  # the Python value, to the microsecond


def convert_array(array: Any) -> list[Any]:
    """Convert an Arrow array to a list of Python values, with None for each null."""
    import pyarrow as pa

    array_type = array.type
    if pa.types.is_dictionary(array_type):
        return convert_array(array.dictionary_decode())
    if isinstance(array, pa.ExtensionArray) and pa.types.is_nested(array_type.storage_type):
        return convert_array(array.storage)
    if pa.types.is_struct(array_type):
        return _convert_structs(array)
    if pa.types.is_nested(array_type):
        return _convert_lists(array)
    if pa.types.is_temporal(array_type):
        is_nanosecond = getattr(array_type, "unit", None) == "ns"
        return _convert_nanoseconds(array) if is_nanosecond else _convert_temporals(array)
    if pa.types.is_float16(array_type):
        import numpy as np

        return [value and float(str(np.float16(value))) for value in array.to_pylist()]
    if pa.types.is_float32(array_type):  # The string is the shortest that identifies the value.
        array = array.cast("string").cast("float64")
    return list(array.to_pylist())


def _convert_structs(array: Any) -> list[Any]:
    """Convert an array of structs to dicts."""
    names = [field.name for field in array.type]
    if len(set(names)) < len(names):
        raise ValueError(f"a struct repeats a field name: {names}")
    rows = zip(array.is_valid().to_pylist(), *map(convert_array, array.flatten()), strict=True)
    return [dict(zip(names, cells, strict=True)) if is_valid else None for is_valid, *cells in rows]


def _convert_lists(array: Any) -> list[Any]:
    """Convert an array of lists to lists, or an array of maps to lists of key-value pairs."""
    import pyarrow as pa
    from pyarrow.compute import list_value_length

    items: Iterator[object]
    if pa.types.is_map(array.type):
        array = array.cast(pa.list_(pa.struct([array.type.key_field, array.type.item_field])))
        items = zip(*map(convert_array, array.flatten().flatten()), strict=True)
    else:
        items = iter(convert_array(array.flatten()))
    lengths = list_value_length(array).to_pylist()
    return [None if length is None else list(islice(items, length)) for length in lengths]


def _convert_temporals(array: Any) -> list[Any]:
    """Convert an array of dates, timestamps, times or durations that has no nanoseconds."""
    with suppress(OverflowError, ValueError):
        return list(array.to_pylist())
    return list(map(_convert_temporal, array))


def _convert_temporal(scalar: Any) -> object:
    """Convert one temporal value. A date outside the years 1 to 9999 becomes ISO 8601 text."""
    import numpy as np
    import pyarrow as pa

    if not (pa.types.is_timestamp(scalar.type) or pa.types.is_date32(scalar.type)):
        return scalar.as_py()
    with suppress(OverflowError, ValueError):
        return scalar.as_py()
    unit: Any = getattr(scalar.type, "unit", "D")
    utc_offset = "+00:00" if getattr(scalar.type, "tz", None) else ""
    return f"{np.datetime64(scalar.value, unit)}{utc_offset}"


def _convert_nanoseconds(array: Any) -> list[Any]:
    """Convert an array whose unit is nanoseconds. A value that uses them is a `NanosecondText`."""
    import pyarrow as pa

    if pa.types.is_timestamp(array.type):
        microsecond_type = pa.timestamp("us", array.type.tz)
    else:
        microsecond_type = pa.time64("us") if pa.types.is_time(array.type) else pa.duration("us")
    counts = array.view("int64").to_pylist()
    microseconds = pa.array([count and count // 1000 for count in counts], "int64")
    values = _convert_temporals(microseconds.view(microsecond_type))
    for index, count in enumerate(counts):
        if count and count % 1000:
            text = NanosecondText(_format_nanoseconds(values[index], count))
            text.truncated, values[index] = values[index], text
    return values


def _format_nanoseconds(value: object, nanosecond_count: int) -> str:
    """Format `value`, which is `nanosecond_count` truncated, with all nine decimals."""
    if isinstance(value, timedelta) and nanosecond_count < 0:
        magnitude = -nanosecond_count
        return "-" + _format_nanoseconds(timedelta(microseconds=magnitude // 1000), magnitude)
    return _WHOLE_SECONDS.sub(rf"\1.{nanosecond_count % 10**9:09}", format_cell(value), count=1)
