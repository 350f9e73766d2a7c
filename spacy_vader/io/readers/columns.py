"""Column names: lookup of a requested column, and detection of the text, label and score."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import repeat, starmap
from typing import Literal, NamedTuple, TypeVar
from unicodedata import normalize

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import is_number
from spacy_vader.io.table_names import MAX_EXAMINED_LENGTH, matches_name, matches_template

ColumnRole = Literal["text", "label", "score"]
# The name of one column, or the names of several whose cells are joined into one text.
ColumnSelector = str | Sequence[str] | None
Sample = Sequence[Mapping[str, object]]

# The score columns of a previous run have this prefix, and are never detected as input.
OUTPUT_PREFIX = "sentiment_"
MAX_LISTED_COLUMN_COUNT = 50

# Templates for `matches_name`.
PRIMARY_TEXT_NAME = "{primary_text}"
_TEXT_NAME = r"(\w+_)?{text}s?|{text}{text_suffixes}|{text_heads}_\w+"
NON_REPLY_TEXT_NAME = f"(?!{{reply_prefixes}}_)({_TEXT_NAME})"
_PERSON_NAME = r"(\w+_)?{person}|{person_heads}_\w+"
# For each role, the templates in descending priority.
_ROLE_NAMES = {
    "text": [PRIMARY_TEXT_NAME, NON_REPLY_TEXT_NAME, _TEXT_NAME],
    "label": ["{primary_label}", "{label}s?", r"\w+_{label}"],
    "score": ["{primary_score}", "{score}", r"\w+_{score}"],
}
# Stricter than `_TEXT_NAME`, because "Great review" in a first row is a text and not a header.
TEXT_HEADER = "({text_prefixes}_)?{text}s?(_?{text_suffixes})?"
_KNOWN_HEADER = TEXT_HEADER + "|{label}s?|{score}s?|{text}_?id|{other_header}"

_TWO_WORDS = re.compile(r"[^\W\d_]\S*\s+\S*[^\W\d_]")

_Name = TypeVar("_Name", bound=Hashable)


class HeaderEvidence(NamedTuple):
    """How strongly the names in a row show it to be a header. A greater tuple is stronger."""

    is_conclusive: bool = False  # The row has the name "text", or a requested name.
    known_name_count: int = 0


def find_column_index(
    names: Sequence[Hashable], requested_name: Hashable, option: str, location: str = ""
) -> int:
    """Return the index of the only name that matches `requested_name`.

    Args:
        names: The column names of a table or a DataFrame, which may repeat.
        requested_name: The name to find, as `match_column_name` matches it.
        option: The argument or option that holds `requested_name`, such as "by" or "--by".
        location: A prefix for the error message, such as the file's name.

    Raises:
        InputError: If no name matches, or several do.
    """
    matches = match_column_name(names, requested_name)
    if len(matches) != 1:
        prefix = f"{location}: " if location else ""
        raise InputError(
            f"{prefix}{option}={requested_name!r} matches {len(matches)} columns; expected "
            f"exactly 1. Available columns: [{format_column_names(names)}]."
        )
    return names.index(matches[0])


def match_column_name(names: Sequence[_Name], requested_name: Hashable) -> list[_Name]:
    """Return the `names` equal to `requested_name` or, if none is, equal up to case and spacing."""
    exact_matches = [name for name in names if name == requested_name]
    if exact_matches or not isinstance(requested_name, str):
        return exact_matches
    folded_name = _normalize_case_and_spacing(requested_name)
    return [
        name
        for name in names
        if isinstance(name, str) and _normalize_case_and_spacing(name) == folded_name
    ]


def format_column_names(names: Sequence[Hashable]) -> str:
    """Format the first `MAX_LISTED_COLUMN_COUNT` names for an error message."""
    omitted_count = len(names) - MAX_LISTED_COLUMN_COUNT
    suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
    return ", ".join(map(repr, names[:MAX_LISTED_COLUMN_COUNT])) + suffix


def list_column_names(selector: ColumnSelector) -> list[str]:
    """Convert a column selector to a list of names, which is empty for None."""
    return [selector] if isinstance(selector, str) else list(selector or ())


def deduplicate_names(header: list[str]) -> list[str]:
    """Make every name in `header` non-empty and unique, by adding its position or a counter."""
    unique_names: dict[str, None] = {}
    original_names = {cell.strip() for cell in header}
    for position, cell in enumerate(header, 1):
        name = stem = cell.strip() or f"column_{position}"
        counter = 1
        while name in unique_names or (name in original_names and name != cell.strip()):
            counter += 1
            name = f"{stem}_{counter}"
        unique_names[name] = None
    return list(unique_names)


def get_header_evidence(cells: list[str], requested_names: Sequence[str]) -> HeaderEvidence:
    """Count the `cells` that are known column names, and look for "text" or a requested name."""
    names = [
        _normalize_case_and_spacing(cell[:MAX_EXAMINED_LENGTH]).replace(" ", "_") for cell in cells
    ]
    return HeaderEvidence(
        "text" in names or any(match_column_name(cells, name) for name in requested_names),
        sum(matches_template(_KNOWN_HEADER, name) for name in names),
    )


def find_role_candidates(
    columns: Sequence[str], header: Sequence[str], sample: Sample, role: ColumnRole
) -> list[str]:
    """Return the columns that are likeliest to have `role`. Several mean that it is ambiguous."""
    cells = {column: [row.get(column) for row in sample] for column in columns}
    names = {
        column: header_name
        for column, header_name in zip(columns, header, strict=True)
        if (_normalize_case_and_spacing(header_name) == role or _can_hold_role(cells[column], role))
        and not (column.startswith(OUTPUT_PREFIX) and "sentiment_compound" in columns)
    }
    matches_by_priority = (
        [column for column, name in names.items() if matches_name(template, name)]
        for template in _ROLE_NAMES[role]
    )
    named_columns = next(filter(None, matches_by_priority), [])
    if role != "text" or any(matches_name(PRIMARY_TEXT_NAME, name) for name in names.values()):
        return named_columns
    if any(has_several_words(cell) for column in named_columns for cell in cells[column]):
        return named_columns + [key for key in names if matches_name("{description}", names[key])]
    # A column "content" that holds "photo" is no likelier than one that holds sentences.
    prose_columns = [
        column
        for column, name in names.items()
        if not matches_name(_PERSON_NAME, name) and any(map(is_prose, cells[column]))
    ]
    return list(columns) if len(columns) == 1 else named_columns + prose_columns


def find_text_key(key: str, value: object) -> str | None:
    """Return the innermost key under which the field `key` holds a text, or None if it has none.

    A text is prose, or any non-numeric string under a key such as "review".
    """
    if isinstance(value, str):
        is_named_text = is_text_name(key) and value.strip() and not is_number(value)
        is_text = is_named_text or (is_prose(value) and not matches_name(_PERSON_NAME, key))
        return key if is_text else None
    children: Iterable[tuple[str, object]] = ()
    if isinstance(value, dict):
        children = value.items()
    elif isinstance(value, list):
        children = zip(repeat(key), value)
    return next(filter(None, starmap(find_text_key, children)), None)


def is_text_name(name: str) -> bool:
    """Return whether `name` is a usual name of a text column, such as "reviewBody"."""
    return matches_name(_TEXT_NAME, name)


def has_several_words(cell: object) -> bool:
    """Return whether `cell` has at least two words, unlike a number, a code or a label."""
    return isinstance(cell, str) and _TWO_WORDS.search(cell, 0, MAX_EXAMINED_LENGTH) is not None


def is_prose(cell: object) -> bool:
    """Return whether `cell` has several words and is not in title case, as "New York" is."""
    return isinstance(cell, str) and not cell.istitle() and has_several_words(cell)


def _can_hold_role(cells: list[object], role: ColumnRole) -> bool:
    """Return whether a column's types allow `role`: text needs a string, and a score a number."""
    filled_cells = [cell for cell in cells if cell is not None and cell != ""]
    if not filled_cells or role == "label":
        return True
    if role == "text":
        return any(isinstance(cell, str) and not is_number(cell) for cell in filled_cells)
    return any(is_number(str(cell)) for cell in filled_cells)


def _normalize_case_and_spacing(name: str) -> str:
    """Remove differences of case, whitespace and Unicode composition from a column name."""
    return normalize("NFC", " ".join(name.split()).casefold())
