"""Read the texts, gold labels and gold scores of a table."""

import os
from collections.abc import Iterable, Iterator
from functools import partial

from spacy_vader.errors import InputError
from spacy_vader.io.labelled_texts import LabelledText, parse_score
from spacy_vader.io.labels import LabelMap, LabelParser, is_class_name
from spacy_vader.io.numbers import parse_number
from spacy_vader.io.readers.columns import OUTPUT_PREFIX, ColumnSelector
from spacy_vader.io.readers.concat import open_concatenated
from spacy_vader.io.readers.formats import open_table
from spacy_vader.io.readers.table import Table
from spacy_vader.result import Label


def read_labelled(
    path: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    column: ColumnSelector = None,
    label_column: str | None = None,
    label_map: LabelMap | None = None,
    encoding: str = "utf-8",
    sheet: str | int | None = None,
) -> list[tuple[str, Label]]:
    """Read texts and their gold labels from files, as `spacy-vader evaluate` does.

    Args:
        path: A file in any supported format, or several.
        column: The name of the text column, or several names whose cells are joined. By default
            the column is detected.
        label_column: The name of the label column. By default it is detected.
        label_map: A mapping from labels, or ranges such as `"4..5"`, to a class or to `"skip"`.
        encoding: The encoding of a text file that has no byte-order mark.
        sheet: The name or the 1-based number of a workbook's sheet.

    Returns:
        A (text, label) pair for each row that `label_map` does not skip.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    open_path = partial(open_table, column=column, encoding=encoding, sheet=sheet)
    with open_concatenated(paths, open_path) as table:
        corpus = LabelledCorpus(table, column, label_column, None, label_map)
        if corpus.label_parser is None:
            raise InputError(
                f"{table.name} has scores and no labels; map the scores to classes with label_map."
            )
        texts, labels, _ = corpus.read_examples()
    return [(text, Label(str(label))) for text, label in zip(texts, labels, strict=True)]


class LabelledCorpus:
    """A table's texts with their gold labels, gold scores or both. It can be iterated once.

    Without a label column, integer scores such as stars are labels that need a label map, unless
    `score_column` or `stars_are_scores` is set. `label_parser` is None if there are only scores.
    """

    def __init__(
        self,
        table: Table,
        column: ColumnSelector,
        label_column: str | None,
        score_column: str | None,
        label_map: LabelMap | None,
        *,
        stars_are_scores: bool = False,
    ) -> None:
        label_parser = LabelParser(label_map, as_option=True)
        if not table.sample:
            raise InputError(f"{table.name} has no rows; expected a text and a label in each.")
        self._table = table
        self.text_column = table.find_column("text", column)
        score_candidates = table.find_candidate_columns("score")
        self.score_column = score_candidates[0] if len(score_candidates) == 1 else None
        label_candidates = _find_label_candidates(table, self.text_column)
        self.label_column = label_candidates[0] if len(label_candidates) == 1 else None
        if score_column:
            self.score_column = table.find_column("score", score_column)
            if self.label_column == self.score_column:
                self.label_column = None
        if (
            label_column
            or len(label_candidates) > 1
            or not (self.label_column or self.score_column)
        ):
            self.label_column = table.find_column("label", label_column)
        elif "cats" in table.columns and table.format not in ("csv", "tsv"):
            self.label_column = "cats"
        if self.label_column is None:
            scores = (parse_number(row.get(self.score_column)) or 0 for row in table.first_rows)
            has_integer_scores = all(score % 1 == 0 for score in scores)
            if label_map or (has_integer_scores and not (stars_are_scores or score_column)):
                self.label_column = self.score_column
        if self.text_column in (self.label_column, self.score_column):
            raise InputError(
                f"{table.name}: column {self.text_column!r} cannot hold both the texts and their "
                "labels; expected a separate column for each."
            )
        # An "n/a" in a score column that was detected, not requested, must not stop the run.
        self._ignores_invalid_scores = bool(self.label_column) and not score_column
        self.label_parser = label_parser if self.label_column else None

    def __iter__(self) -> Iterator[LabelledText]:
        """Yield each row with its unparsed label and score."""
        table = self._table
        for row in table:
            text, score = table.get_text(row, self.text_column), row.get(self.score_column)
            if score is not None and self._ignores_invalid_scores:
                score = parse_number(score)
            yield LabelledText(text, row.get(self.label_column), score, table.format_location(row))

    def read_examples(self) -> tuple[list[str], list[Label] | list[float], int]:
        """Return the texts, their labels (or else their scores), and the count of skipped rows."""
        rows = list(self)
        if self.label_parser is None:
            return [row.text for row in rows], list(map(_require_score, rows)), 0
        labels = self.label_parser.parse_labels((row.label, row.location) for row in rows)
        texts = [row.text for row, label in zip(rows, labels, strict=True) if label]
        return texts, list(filter(None, labels)), len(rows) - len(texts)


def _find_label_candidates(table: Table, text_column: str) -> list[str]:
    """Find possible label columns: by name, else by content, else as the other of two columns."""
    candidates = table.find_candidate_columns("label") or [
        column
        for column in table.columns
        if not column.startswith(OUTPUT_PREFIX)
        and 2 * sum(is_class_name(row.get(column)) for row in table.sample) > len(table.sample)
    ]
    other_columns = [name for name in table.columns if name not in (table.file_column, text_column)]
    if not candidates and table.is_headerless and len(other_columns) == 1:
        return other_columns
    return candidates


def _require_score(row: LabelledText) -> float:
    """Return the gold score of `row`, and raise an `InputError` if it is blank."""
    if (score := parse_score(row)) is None:
        raise InputError(f"{row.location}: the row has no score; add one, or delete the row.")
    return score
