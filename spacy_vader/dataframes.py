"""Score or summarize a pandas or polars DataFrame, without importing either library."""

import sys
from collections.abc import Hashable
from typing import Any, TypeVar, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.errors import InputError
from spacy_vader.io.readers.columns import find_column_index
from spacy_vader.io.texts import MAX_TEXT_LENGTH, check_length, get_cell_text, join_text_parts
from spacy_vader.io.writers.columns import (
    OPINION_FIELDS,
    SCORE_COLUMNS,
    SCORE_FIELDS,
    get_aspect_columns,
    make_unique_names,
    warn_if_renamed,
)
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.lexicon.language_check import KEYWORD_LANG_SYNTAX
from spacy_vader.rendering.report.views import Report
from spacy_vader.reporting.builder import build_report
from spacy_vader.reporting.counting import BatchCounter
from spacy_vader.reporting.data import QuoteMode
from spacy_vader.reporting.date_parsing import DateOrder
from spacy_vader.reporting.options import ReportOptions
from spacy_vader.reporting.periods import PeriodUnit
from spacy_vader.reporting.rows import RowBatch, drop_duplicates
from spacy_vader.reporting.suggestion import suggest_public_aspects

BATCH_ROW_COUNT = 1000

Frame = TypeVar("Frame")
# A list holds labels, and an array holds numbers.
ColumnValues = list[str | None] | NDArray[np.float64]


@expand_settings_signature
def add_sentiment(
    frame: Frame,
    column: Hashable | list[Hashable] = "text",
    *,
    lang: str | None = None,
    aspects: Any = None,
    **settings: Unpack[SettingKeywords],
) -> Frame:
    """Score each row of a DataFrame.

    Args:
        frame: A pandas or polars DataFrame. It is not modified.
        column: The column of texts, or a list of columns to read as one text. A missing value
            scores as an empty text.
        lang: The language of the texts. The default is English, and then it is an error if many
            texts are in another language.
        aspects: The aspects to score. Each adds a label and a compound column, whose values are
            missing where a text does not mention it.
        **settings: The lexicon and scoring settings, as for `analyze`.

    Returns:
        A DataFrame with the same rows and index, and the `sentiment_*` columns of `score`.
    """
    adapter = _adapt_frame(frame, "add_sentiment")
    texts = _read_texts(adapter, column)
    scorer = BatchScorer(lang, None, settings, aspects)
    scorer.create_language_check(KEYWORD_LANG_SYNTAX).check_batch(texts)
    rows = scorer.compute_cells(texts)
    existing_names = adapter.list_top_level_names()
    new_names: list[str] = []
    for default_names in (SCORE_COLUMNS, get_aspect_columns(scorer.aspects)):
        names = make_unique_names(default_names, existing_names + new_names)
        warn_if_renamed(names, default_names)
        new_names += names
    fields = SCORE_FIELDS + OPINION_FIELDS * len(scorer.aspects)
    columns: dict[str, ColumnValues] = {}
    for index, (name, field) in enumerate(zip(new_names, fields, strict=True)):
        values: list[Any] = [row[index] for row in rows]
        columns[name] = values if field == "label" else np.array(values, float)
    return cast("Frame", adapter.add_columns(columns))


@expand_settings_signature
def report(
    frame: object,
    column: Hashable | list[Hashable] = "text",
    *,
    by: Hashable = None,
    date: Hashable = None,
    aspects: object = None,
    date_order: DateOrder | None = None,
    period: PeriodUnit | None = None,
    quotes: QuoteMode = "masked",
    title: str = "",
    lang: str | None = None,
    **settings: Unpack[SettingKeywords],
) -> Report:
    """Summarize what the texts of a DataFrame complain about, and whether it is getting worse.

    Args:
        frame: A pandas or polars DataFrame.
        column: The column of texts, or a list of columns to read as one text.
        by: A column of groups to compare. Changes over time are then measured within groups.
        date: A column of dates, which adds the trend.
        aspects: The aspects to score. By default, up to ten are suggested from the texts.
        date_order: "dmy", "mdy" or "ymd". By default it is inferred from the dates.
        period: "day", "week", "month" or "year". By default it is chosen to suit the dates.
        quotes: "masked" quotes one clause, without names, addresses, identifiers or long numbers.
            "full" quotes up to 150 characters unmasked, and "none" quotes nothing.
        title: The heading of the page.
        lang: The language of the texts. The default is English, and then it is an error if many
            texts are in another language.
        **settings: The lexicon and scoring settings, as for `analyze`.

    Returns:
        The report, which Jupyter shows as a page and `print` as a summary.
    """
    adapter = _adapt_frame(frame, "report")
    texts = _read_texts(adapter, column)
    if not texts:
        raise InputError("The DataFrame has no rows to report on.")
    group_column, group_cells = _read_optional_column(adapter, by, "by")
    date_column, date_cells = _read_optional_column(adapter, date, "date")
    options = ReportOptions(
        title, group_column, date_column, date_order, period, quotes, 'date_order="{}"'
    )
    scorer = BatchScorer(lang, None, settings, aspects)
    scorer.create_language_check(KEYWORD_LANG_SYNTAX).check_batch(texts)
    rows = list(zip(texts, group_cells, date_cells, strict=True))
    starts = range(0, len(rows), BATCH_ROW_COUNT)
    raw_batches = (RowBatch(rows[start : start + BATCH_ROW_COUNT]) for start in starts)
    batches = list(drop_duplicates(raw_batches, date_order))
    aspects_suggested = not scorer.aspects
    if aspects_suggested:
        scorer.set_aspects(suggest_public_aspects(scorer, batches))
    counts = map(BatchCounter(scorer, date_order), batches)
    data = build_report(counts, scorer, options, aspects_suggested=aspects_suggested)
    return Report(**vars(data))


class _PandasAdapter:
    """The operations that this module needs on a pandas DataFrame."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.column_names: list[Hashable] = list(frame.columns)

    def list_top_level_names(self) -> list[str]:
        """Return the column names as strings, with only the first level of a MultiIndex."""
        return [str(name[0] if isinstance(name, tuple) else name) for name in self.column_names]

    def get_cells(self, column_index: int) -> Any:
        """Return a column's values as a list."""
        return self.frame.iloc[:, column_index].tolist()

    def add_columns(self, columns: dict[str, ColumnValues]) -> Any:
        """Return a copy of the frame with more columns."""
        # Lists and arrays are assigned by position; a Series would be aligned on an index that may
        # repeat. An empty list needs an explicit dtype.
        typed_columns = {
            name: np.array(values, str) if isinstance(values, list) and not values else values
            for name, values in columns.items()
        }
        return self.frame.assign(**typed_columns)


class _PolarsAdapter(_PandasAdapter):
    """The same operations on a polars DataFrame."""

    def get_cells(self, column_index: int) -> Any:
        return self.frame.to_series(column_index).to_list()

    def add_columns(self, columns: dict[str, ColumnValues]) -> Any:
        polars = sys.modules["polars"]
        return self.frame.with_columns(
            polars.Series(name, values, polars.String)
            if isinstance(values, list)
            else polars.Series(name, values, nan_to_null=True)
            for name, values in columns.items()
        )


def _adapt_frame(frame: object, function_name: str) -> _PandasAdapter:
    """Return the adapter for a frame's library, or raise a TypeError for any other object."""
    for library, adapter_class in (("pandas", _PandasAdapter), ("polars", _PolarsAdapter)):
        if isinstance(frame, getattr(sys.modules.get(library), "DataFrame", ())):
            return adapter_class(frame)
    type_name = type(frame).__name__
    remediation = {"Series": "call to_frame() first", "LazyFrame": "call collect() first"}.get(
        type_name, "for strings use analyze, and for Spark use spacy_vader.spark.add_sentiment"
    )
    raise TypeError(
        f"{function_name} takes a pandas or polars DataFrame, not this {type_name}; {remediation}."
    )


def _read_texts(adapter: _PandasAdapter, column: Hashable | list[Hashable]) -> list[str]:
    """Return each row's text, from one column or joined from a list of columns."""
    names = column if isinstance(column, list) else [column]
    indices = [find_column_index(adapter.column_names, name, "column") for name in names]
    if not indices or len(set(indices)) < len(indices):
        raise InputError(f"column={column!r}; expected at least one column, and none twice.")
    columns = [
        [
            cell if isinstance(cell, str) else _convert_cell(cell, row_index, name)
            for row_index, cell in enumerate(adapter.get_cells(index))
        ]
        for name, index in zip(names, indices, strict=True)
    ]
    is_single = len(columns) == 1
    texts = columns[0] if is_single else list(map(join_text_parts, zip(*columns, strict=True)))
    for row_index, text in enumerate(texts):
        if len(text) > MAX_TEXT_LENGTH:
            check_length(text, f"Position {row_index}")
    return texts


def _read_optional_column(
    adapter: _PandasAdapter, name: Hashable, parameter: str
) -> tuple[str | None, list[object]]:
    """Return a column's actual name and its cells, or only None for both if `name` is None."""
    if name is None:
        return None, [None] * len(adapter.frame)
    index = find_column_index(adapter.column_names, name, parameter)
    return str(adapter.column_names[index]), adapter.get_cells(index)


def _convert_cell(cell: object, row_index: int, column: Hashable) -> str:
    """Convert a number, bytes or a missing value to text. A container is an error."""
    if isinstance(cell, list | tuple | set | dict | np.ndarray):
        raise InputError(
            f"Position {row_index}: {column!r} holds a {type(cell).__name__}; expected text."
        )
    return get_cell_text(cell)
