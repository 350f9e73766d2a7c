"""The column, header and label names of all languages, from `lexicons/*/table_names.toml`."""

import re
import tomllib
from collections import defaultdict
from functools import lru_cache
from unicodedata import normalize

from spacy_vader.io.paths import LEXICONS_DIRECTORY

# Only this many characters of a cell are examined to classify it.
MAX_EXAMINED_LENGTH = 300

_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
_NAME_WORD = re.compile(r"[^\W_]+")


def _load_table_names() -> dict[str, list[str]]:
    """Merge the lists of all languages by key."""
    names_by_key = defaultdict[str, list[str]](list)
    for path in sorted(LEXICONS_DIRECTORY.glob("*/table_names.toml")):
        for key, names in tomllib.loads(path.read_text("utf-8")).items():
            names_by_key[key] += names
    return dict(names_by_key)


TABLE_NAMES = _load_table_names()
_ALTERNATIONS = {
    key: f"(?:{'|'.join(map(re.escape, names))})" for key, names in TABLE_NAMES.items()
}


def normalize_name(name: str) -> str:
    """Convert a column name to snake case: `Review Text` and `reviewText` give `review_text`."""
    spaced_name = _CAMEL_CASE_BOUNDARY.sub(" ", normalize("NFC", name[:MAX_EXAMINED_LENGTH]))
    return "_".join(_NAME_WORD.findall(spaced_name)).casefold()


@lru_cache(maxsize=1024)
def matches_name(template: str, name: str) -> bool:
    """Return whether `name`, in snake case, matches `template` as in `matches_template`."""
    return matches_template(template, normalize_name(name))


def matches_template(template: str, text: str) -> bool:
    """Match `text` to a regular expression in which `{key}` is any name in `TABLE_NAMES[key]`."""
    return re.fullmatch(template.format_map(_ALTERNATIONS), text) is not None
