"""Find the rows in JSON: a list, one value per line, a pandas layout, or an envelope's list."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import (
    deduplicate_names,
    find_text_key,
    is_text_name,
    match_column_name,
)
from spacy_vader.io.readers.json_values import format_cell
from spacy_vader.io.readers.table import SAMPLE_ROW_COUNT, TEXT_COLUMN, Row, Table
from spacy_vader.io.texts import is_missing

# The column for the keys of an object of rows, or for a pandas index.
KEY_COLUMN = "key"
# The prefix of the columns that a nested row inherits from its page.
PARENT_PREFIX = "parent."
# The conventional key of an envelope's payload.
DATA_KEY = "data"
MAX_SPOOL_MEMORY = 1 << 20

_Object = dict[str, Any]
_NumberedValue = tuple[int, Any]


class _NestedList(NamedTuple):
    """A list of possible rows inside an object."""

    path: tuple[str, ...]
    items: list[Any]
    parents: tuple[_Object, ...]  # the object that holds each key of `path`


def read_json_rows(
    table: Table, values: Iterator[_NumberedValue], requested_names: Sequence[str], stack: ExitStack
) -> Table:
    """Give `table` the rows in top-level `values`: one for each, or all those in a single one.

    A file on `stack` buffers the rows that precede the first occurrence of a requested name.
    """
    first_values = list(islice(values, 2))
    if len(first_values) == 1 and (table.format == "json" or isinstance(first_values[0][1], list)):
        items = _extract_items(first_values[0][1], requested_names, table.name)
        if items is not None:
            table.unit = "item"
            # The items are in memory, so a second pass can collect the keys of all of them.
            rows, rescanned_rows = (
                _iter_rows(table, enumerate(items, 1), requested_names) for _ in range(2)
            )
            keys = chain.from_iterable(row.fields for row in rescanned_rows)
            return table.read_rows(rows, late_keys=keys)
    rows = _iter_rows(table, chain(first_values, values), requested_names)
    spool = stack.enter_context(SpooledTemporaryFile(MAX_SPOOL_MEMORY))  # noqa: SIM115
    late_keys, spooled_rows = _scan_for_keys(rows, requested_names, spool)
    return table.read_rows(chain(spooled_rows, rows), late_keys=late_keys)


def _iter_rows(
    table: Table, values: Iterator[_NumberedValue], requested_names: Sequence[str]
) -> Iterator[Row]:
    """Convert each object or string to a row."""
    for line_number, value in _unwrap_pages(values, requested_names) if requested_names else values:
        if isinstance(value, dict):
            yield Row(line_number, value)
        elif isinstance(value, str) or is_missing(value):
            yield Row(line_number, {TEXT_COLUMN: value})
        else:
            raise InputError(
                f"{table.format_location(line_number)}: a row must be a string or an object, such "
                'as {"text": "Good."}.'
            )


def _scan_for_keys(
    rows: Iterator[Row], names: Sequence[str], spool: IO[bytes]
) -> tuple[list[str], Iterator[Row]]:
    """Consume `rows` until every name has matched a key. Return those keys and the rows read."""
    keys: list[str] = []
    row_count = 0
    while names and (row := next(rows, None)):
        pickle.dump(row, spool)
        row_count += 1
        matches = {name: match_column_name(list(row.fields), name) for name in names}
        keys += chain.from_iterable(matches.values())
        names = [name for name in names if not matches[name]]
    spool.seek(0)
    return keys, (pickle.load(spool) for _ in range(row_count))


def _unwrap_pages(
    values: Iterator[_NumberedValue], names: Sequence[str]
) -> Iterator[_NumberedValue]:
    """Replace each value by its nested rows, if the first values have `names` only in those."""
    head = list(islice(values, SAMPLE_ROW_COUNT))
    pages = [value for _, value in head if isinstance(value, dict)]
    has_own_key = any(match_column_name(list(page), name) for page in pages for name in names)
    paths = {
        nested.path
        for page in ([] if has_own_key else pages)
        for nested in _iter_nested_lists(page, names)
        if _has_requested_key(nested.items, names)
    }
    for line_number, value in chain(head, values):
        lists = _iter_nested_lists(value, names) if paths and isinstance(value, dict) else ()
        item_lists = [nested.items for nested in lists if nested.path in paths]
        if not item_lists:
            yield line_number, value
            continue
        inherited = {PARENT_PREFIX + key: cell for key, cell in _get_scalars(value).items()}
        for item in chain.from_iterable(item_lists):
            yield line_number, inherited | item if isinstance(item, dict) else item


def _extract_items(document: object, names: Sequence[str], file_name: str) -> list[Any] | None:
    """Return the rows of a JSON document, or None if it is itself one row."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else None
    if _has_requested_key([document], names or [TEXT_COLUMN]):
        return None
    if (items := _convert_object_to_rows(document)) is not None:
        return items
    lists = list(_iter_nested_lists(document, ()))
    if requested_lists := [nested for nested in lists if _has_requested_key(nested.items, names)]:
        return [item for nested in _drop_metadata(requested_lists) for item in nested.items]
    text_lists = _drop_metadata([nested for nested in lists if _is_text_list(nested)])
    candidates = text_lists or [
        nested
        for nested in lists
        if len(nested.path) == 1 and _has_objects(document[nested.path[0]])
    ]
    if len(candidates) == 1 and (names or not _has_envelope_text(candidates[0])):
        return candidates[0].items
    if not text_lists:
        return None
    paths = [".".join(nested.path) for nested in text_lists[:10]]
    subject = "several lists hold" if len(text_lists) > 1 else "both the object and its list hold"
    key = find_text_key(text_lists[0].path[-1], text_lists[0].items) or text_lists[0].path[-1]
    raise InputError(
        f"{file_name}: {subject} texts ({', '.join(map(repr, paths))}); name the key of the texts "
        f"with --column, as in --column {key!r}."
    )


def _drop_metadata(lists: list[_NestedList]) -> list[_NestedList]:
    """Drop nested and empty lists, if a top-level key such as "data" or "reviews" has rows."""
    top_lists = [
        nested
        for nested in lists
        if nested.items and isinstance(nested.parents[0][nested.path[0]], list)
    ]
    return top_lists if any(_is_payload_key(nested.path[0]) for nested in top_lists) else lists


def _iter_nested_lists(
    parent: _Object,
    names: Sequence[str],
    path: tuple[str, ...] = (),
    ancestors: tuple[_Object, ...] = (),
) -> Iterator[_NestedList]:
    """Yield the lists in `parent` and in its nested objects, with each string wrapped as a row.

    An object of rows counts as a list, and so does one object that has a key in `names`.
    """
    parents = (*ancestors, parent)
    for key, value in parent.items():
        if isinstance(value, list):
            items = [{key: item} if isinstance(item, str) else item for item in value]
            yield _NestedList((*path, key), items, parents)
        elif isinstance(value, dict):
            rows = [value] if _has_requested_key([value], names) else _convert_object_to_rows(value)
            if rows is None:
                yield from _iter_nested_lists(value, names, (*path, key), parents)
            else:
                yield _NestedList((*path, key), rows, parents)


def _convert_object_to_rows(table: _Object) -> list[_Object] | None:
    """Convert pandas' "split", "columns" and "index" layouts, a dict of lists, or rows by ID."""
    if not (values := list(table.values())):
        return None
    header: Any = table.get("columns")
    data: Any = table.get(DATA_KEY)
    is_split = isinstance(header, list) and isinstance(data, list)
    if is_split and all(isinstance(cells, list) and len(cells) == len(header) for cells in data):
        columns = deduplicate_names(list(map(format_cell, header)))
        rows = [dict(zip(columns, cells, strict=True)) for cells in data]
        index = table.get("index")
        return (
            _add_keys(index, rows) if isinstance(index, list) and len(index) == len(rows) else rows
        )
    if all(isinstance(value, list) and not _has_objects(value) for value in values):
        if len(set(map(len, values))) > 1:
            return None
        return [dict(zip(table, cells, strict=True)) for cells in zip(*values, strict=True)]
    if all(isinstance(value, str | None) for value in values) and _has_only_ids(table):
        return _add_keys(list(table), [{TEXT_COLUMN: text} for text in values])
    if not all(isinstance(value, dict) for value in values):
        return None
    index, has_text_name = list(values[0]), any(map(is_text_name, table))
    is_indexed = all(map(str.isdigit, index)) or (has_text_name and _has_only_ids(index))
    if is_indexed and all(cells.keys() == values[0].keys() for cells in values):
        rows = [{column: cells[key] for column, cells in table.items()} for key in index]
        return _add_keys(index, rows)
    is_keyed = _has_only_ids(table) or 2 * sum(map(_has_own_text, values)) > len(values)
    return _add_keys(list(table), values) if is_keyed and not has_text_name else None


def _add_keys(keys: list[Any], rows: list[_Object]) -> list[_Object]:
    """Prepend `keys` to `rows` as a column, unless they are the default index 0, 1, 2..."""
    if all(str(key) == str(index) for index, key in enumerate(keys)):
        return rows
    column = deduplicate_names([*set(chain.from_iterable(rows)), KEY_COLUMN])[-1]
    return [{column: key, **row} for key, row in zip(keys, rows, strict=True)]


def _is_text_list(nested: _NestedList) -> bool:
    """Return whether a list holds texts, or is empty and has a key that would hold them."""
    key = nested.path[-1]
    return bool(find_text_key(key, nested.items)) if nested.items else _is_payload_key(key)


def _is_payload_key(key: str) -> bool:
    return key == DATA_KEY or is_text_name(key)


def _has_envelope_text(nested: _NestedList) -> bool:
    """Return whether an object around a list has a text that competes with the list's."""
    value = nested.parents[-1][nested.path[-1]]
    is_payload = nested.path[-1] == DATA_KEY and (not value or _has_objects(value))
    return any(map(_has_own_text, nested.parents[:-1] if is_payload else nested.parents))


def _has_requested_key(items: Iterable[object], names: Sequence[str]) -> bool:
    """Return whether any object in `items` has a scalar under one of `names`."""
    return any(
        isinstance(item, dict) and match_column_name(list(_get_scalars(item)), name)
        for name in names
        for item in items
    )


def _has_own_text(fields: _Object) -> bool:
    return any(find_text_key(key, value) for key, value in _get_scalars(fields).items())


def _has_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_only_ids(keys: Iterable[str]) -> bool:
    """Return whether every key has a digit, as IDs do and column names rarely do."""
    return all(any(map(str.isdigit, key)) for key in keys)


def _get_scalars(fields: _Object) -> _Object:
    return {key: value for key, value in fields.items() if not isinstance(value, list | dict)}
