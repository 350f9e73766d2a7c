"""Read and write the package's TSV format: `# name = value` comments, a header, then rows."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path

_SETTING_COMMENT = re.compile(r"^# (\w+) = (.*)", re.MULTILINE)


def read_tsv(path: Path) -> tuple[dict[str, str], list[list[str]]]:
    """Return the settings and the data columns of a file that this project maintains.

    The format is fixed and nothing is validated: UTF-8, comments only above the header, no quoting,
    and no omitted cell. Splitting all cells at once is faster than splitting each row.
    """
    lines = path.read_text("utf-8").splitlines()
    comments = list(takewhile(lambda line: line.startswith("# "), lines))
    settings = dict(_SETTING_COMMENT.findall("\n".join(comments)))
    column_count = lines[len(comments)].count("\t") + 1
    cells = "\t".join(lines[len(comments) :]).split("\t")
    return settings, [cells[column_count + index :: column_count] for index in range(column_count)]


def format_settings(settings: Mapping[str, object]) -> str:
    """Format `settings` as `# name = value` comment lines."""
    return "".join(f"# {name} = {value}\n" for name, value in settings.items())


def format_rows(rows: Iterable[Sequence[object]]) -> str:
    """Format `rows` as tab-separated lines, quoting only the cells that need it."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter="\t", lineterminator="\n").writerows(rows)
    return buffer.getvalue()
