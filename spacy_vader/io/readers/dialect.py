"""Detect the separator of a corpus in a text file."""

from itertools import dropwhile

from spacy_vader.io.readers.columns import HeaderEvidence
from spacy_vader.io.readers.decoding import TextSource
from spacy_vader.io.readers.delimited import (
    Dialect,
    Record,
    count_filled_cells,
    count_unspaced_separators,
    preview_records,
)
from spacy_vader.io.readers.header import (
    NUMERIC_CELL,
    EvidenceFunction,
    find_first_row,
    get_modal_width,
)

# The share of rows that must have the same width, if neither suffix nor header shows a table.
MIN_REGULARITY = 0.8


def detect_dialect(
    source: TextSource, get_evidence: EvidenceFunction, *, is_table: bool
) -> Dialect | None:
    """Choose the separator that gives a header of known names, or else the most regular rows.

    Return None for a single column. `is_table` says that the suffix or the user declared a table.
    """
    best_rank, best_dialect = (HeaderEvidence(), 0.0), None
    for separator, records in preview_records(source).items():
        first_row = find_first_row(records, get_evidence)
        if len(first_row.cells) < 2:
            continue
        line = source.head[first_row.line_number - 1].rstrip(separator + " \r\n")
        is_spaced = separator in line and not count_unspaced_separators(line, separator)
        evidence = HeaderEvidence(is_conclusive=bool(first_row.conflict))
        if first_row.is_header:
            evidence = get_evidence(first_row.cells)
        if get_modal_width(records) < 2 and evidence.known_name_count < 2:
            evidence = HeaderEvidence()  # One known name may be a word of a text.
        _, top_cells = records[0]
        if not any(evidence) and len(top_cells) == 1 and get_evidence(top_cells).is_conclusive:
            continue
        body = list(dropwhile(lambda record: count_filled_cells(record[1]) < 2, records))
        is_mostly_titles = 2 * len(body) < len(records)
        regularity = 0 if is_mostly_titles else _measure_regularity(source, body, separator)
        min_row_count = 2 if separator == "\t" else 3
        is_regular = regularity >= MIN_REGULARITY and len(body) >= min_row_count and not is_spaced
        tab_bonus = 1 if separator == "\t" and regularity else 0  # Prose rarely contains tabs.
        rank = evidence, regularity + tab_bonus
        if (any(evidence) or is_table or is_regular) and rank > best_rank:
            best_rank, best_dialect = rank, Dialect(separator, is_spaced)
    return best_dialect


def _measure_regularity(source: TextSource, records: list[Record], separator: str) -> float:
    """Return the share of `records` of the modal width, or 0 if `separator` is punctuation."""
    width = get_modal_width(records)
    # A paragraph that is indented by a tab fills only one cell.
    split_row_count = sum(count_filled_cells(cells) > 1 for _, cells in records)
    if width < 2 or 4 * split_row_count < len(records):
        return 0
    regular_rows = {line_number: cells for line_number, cells in records if len(cells) == width}
    regularity = len(regular_rows) / len(records)
    # In prose a space follows each comma. A table typed that way shows by a numeric column.
    lines = (source.head[line_number - 1] for line_number in regular_rows)
    unspaced_line_count = sum(count_unspaced_separators(line, separator) > 0 for line in lines)
    columns = zip(*list(regular_rows.values())[1:], strict=True)
    has_numeric_column = any(all(map(NUMERIC_CELL.fullmatch, column)) for column in columns)
    is_tabular = 2 * unspaced_line_count > len(regular_rows) or has_numeric_column
    return regularity if (is_tabular and regularity > 0.5) or separator == "\t" else 0
