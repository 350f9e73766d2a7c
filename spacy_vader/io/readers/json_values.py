"""Decode JSON and JSON Lines without losing digits, and format values as JSON or as cells."""

import json
import math
import re
from base64 import b64encode
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain

from spacy_vader.errors import InputError
from spacy_vader.io.readers.decoding import TextSource

# `to_json` and pickling use up to four stack frames per level, of Python's default 1,000.
MAX_NESTING_DEPTH = 100

_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*"[^"\n]*"\s*[,\]])')
_NON_WHITESPACE = re.compile(r"\S")
_DECODING_ERRORS = (ValueError, ArithmeticError, RecursionError)


def _parse_float(literal: str) -> float | Decimal:
    """Parse a JSON number as a float, or as a Decimal if a float would lose digits."""
    number = float(literal)
    is_exact = repr(number) == literal or Decimal(repr(number)) == Decimal(literal)
    return number if is_exact else Decimal(literal)


def _format_non_json_value(value: object) -> str:
    """Format a date, a time, a duration or bytes, which workbooks and Parquet have, as text."""
    if isinstance(value, Decimal):
        raise TypeError  # `to_json` then writes it as a number, with all its digits.
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, remainder = divmod(abs(value), timedelta(minutes=1))
        seconds = f"{remainder.total_seconds():09.6f}".rstrip("0").rstrip(".")
        sign = "-" if value.days < 0 else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds}"
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)


# srsly's parser rejects integers beyond 64 bits and rounds long fractions.
_DECODER = json.JSONDecoder(parse_float=_parse_float, strict=False)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_format_non_json_value)


def starts_like_json(source: TextSource) -> bool:
    """Return whether `source` starts with a JSON object, or with a list of objects or strings."""
    return _JSON_START.match("".join(line[:1000] for line in source.head)) is not None


def read_json_values(source: TextSource) -> Iterator[tuple[int, object]]:
    """Yield the line number and the value of each top-level JSON value in `source`."""
    is_first_value = True
    for line_number, line in enumerate(source.lines, 1):
        if not (text := line.strip()):
            continue
        try:
            value = _DECODER.decode(text)
            if len(text) > 2 * MAX_NESTING_DEPTH and ("[" in text or text.rfind("{") > 0):
                _check_nesting_depth(value, text.count("[") + text.count("{"))
        except _DECODING_ERRORS as error:
            if not is_first_value:
                raise _create_json_error(source, line_number, error) from None
            text = "".join(chain([line], source.lines))
            yield from _read_multiline_values(source, line_number, text)
            return
        is_first_value = False
        yield line_number, value


def to_json(value: object) -> str:
    """Serialize `value` as one line of JSON, with every digit of a Decimal, and null for NaN."""
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError):
        if isinstance(value, float):  # JSON has no NaN or Infinity.
            return "null"
        if isinstance(value, Decimal):
            return str(value)
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(to_json, value)) + "]"
        if isinstance(value, dict):
            members = (f"{to_json(key)}: {to_json(item)}" for key, item in value.items())
            return "{" + ", ".join(members) + "}"
        raise


def format_cell(value: object) -> str:
    """Format a value from any reader as the text of a CSV cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value)
    if isinstance(value, int | Decimal | list | tuple | dict):
        return to_json(value)
    return "" if value is None else _format_non_json_value(value)


def _read_multiline_values(
    source: TextSource, first_line_number: int, text: str
) -> Iterator[tuple[int, object]]:
    """Yield the line number and the value of each top-level value in indented JSON `text`."""
    line_number, start, end = first_line_number, 0, 0
    while match := _NON_WHITESPACE.search(text, end):
        line_number += text.count("\n", start, match.start())
        start = match.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
            _check_nesting_depth(value, text.count("[", start, end) + text.count("{", start, end))
        except _DECODING_ERRORS as error:
            is_syntax_error = isinstance(error, json.JSONDecodeError)  # Its line is in all `text`.
            base_line_number = first_line_number if is_syntax_error else line_number
            raise _create_json_error(source, base_line_number, error) from None
        yield line_number, value


def _check_nesting_depth(value: object, bracket_count: int) -> None:
    """Raise a `RecursionError` if lists and objects nest deeper than `MAX_NESTING_DEPTH`.

    `bracket_count`, the number of opening brackets in the value's JSON, bounds the depth.
    """
    if bracket_count <= MAX_NESTING_DEPTH:
        return
    containers = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_NESTING_DEPTH):
        containers = [
            child
            for container in containers
            for child in (container.values() if isinstance(container, dict) else container)
            if type(child) is dict or type(child) is list
        ]
    if containers:
        raise RecursionError


def _create_json_error(source: TextSource, line_number: int, error: Exception) -> InputError:
    """Translate an error from decoding the JSON that starts at `line_number`."""
    if isinstance(error, json.JSONDecodeError):
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        message = f"this is not valid JSON ({detail})."
        return source.create_error(line_number + error.lineno - 1, message)
    if isinstance(error, RecursionError):
        message = f"the JSON is nested too deeply; the limit is {MAX_NESTING_DEPTH} levels."
        return source.create_error(line_number, message)
    return source.create_error(line_number, "the JSON has a number that is too long to parse.")
