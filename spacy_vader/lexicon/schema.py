"""Validate the tables of a rules file against type annotations."""

import math
import re
from collections.abc import Collection
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from spacy_vader.errors import InputError

_TYPE_DESCRIPTIONS = {
    bool: "true or false",
    int: "an integer of 0 or more",
    float: "a number",
    str: "a string in quotes",
    list: 'a list, such as ["a", "b"]',
    dict: "a table",
}


def check_value(value: object, schema: Any, key: str, location: str) -> None:
    """Raise an `InputError` that names `location` and `key` unless `value` conforms to `schema`.

    `schema` is a type annotation. A dataclass, or a dict of schemas, is a table with fixed keys.
    """
    if isinstance(schema, UnionType):  # `X | None`; TOML has no None, but a saved pipeline does
        if value is not None:
            check_value(value, get_args(schema)[0], key, location)
        return
    if is_dataclass(schema):
        schema = schema.__annotations__
    has_fixed_keys = isinstance(schema, dict)
    expected_type = dict if has_fixed_keys else get_origin(schema) or schema
    if not _has_type(value, expected_type):
        raise InputError(
            f"{location}: {key} is {value!r:.60}; it must be {_TYPE_DESCRIPTIONS[expected_type]}."
        )
    if isinstance(value, list):
        (item_schema,) = get_args(schema)
        for item in value:
            if not (item_schema is str and isinstance(item, str)):  # skips the long lists of cues
                check_value(item, item_schema, f"an item of {key}", location)
    elif isinstance(value, dict):
        for name, item in value.items():
            item_key = f"{key}.{name}" if key else name
            if has_fixed_keys and name not in schema:
                raise InputError(
                    f"{location}: {item_key} is not a known table or key; "
                    + format_name_suggestion(name, schema)
                )
            item_schema = schema[name] if has_fixed_keys else get_args(schema)[1]
            check_value(item, item_schema, item_key, location)


def _has_type(value: object, expected_type: type) -> bool:
    """Check the type of `value`; a float must be finite, and an int non-negative."""
    if expected_type is float:
        return isinstance(value, int | float) and type(value) is not bool and math.isfinite(value)
    if expected_type is int:
        return type(value) is int and value >= 0
    return isinstance(value, expected_type)


def check_pattern(pattern: str, key: str, location: str) -> None:
    """Raise an `InputError` that names `location` and `key` unless `pattern` compiles."""
    try:
        re.compile(pattern)
    except re.error as error:
        raise InputError(
            f"{location}: {key} has an invalid regular expression, {pattern!r:.80}: {error.msg}."
        ) from None


def format_name_suggestion(name: str, valid_names: Collection[str]) -> str:
    """Format the end of an error message: the valid name closest to `name`, or all valid names."""
    from difflib import get_close_matches

    if matches := get_close_matches(name.lower(), valid_names, n=1, cutoff=0.7):
        return f"did you mean {matches[0]}?"
    return f"use one of {', '.join(sorted(valid_names))}."
