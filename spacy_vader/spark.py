"""Sentiment scores for a column of a Spark DataFrame. Needs the extra `spark`."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Unpack

from spacy_vader.batch.scorer import BatchScorer, PipelineName
from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.writers.columns import SCORE_FIELDS, get_aspect_columns
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.lexicon.language_check import KEYWORD_LANG_SYNTAX

require_extra("pyspark", "pandas", "pyarrow", extra="spark", purpose="Scoring in Spark")

import pandas as pd  # noqa: E402
from pyspark.sql import Column, DataFrame, functions  # noqa: E402
from pyspark.sql.types import DoubleType, StringType, StructField, StructType  # noqa: E402


@expand_settings_signature
def add_sentiment(
    frame: DataFrame,
    column: str | Column = "text",
    output: str = "sentiment",
    *,
    lang: str | None = None,
    model: PipelineName | None = None,
    aspects: Any = None,
    **settings: Unpack[SettingKeywords],
) -> DataFrame:
    """Add a struct column of sentiment scores to a Spark DataFrame.

    Files and saved pipelines are read on the driver, and sent to the workers.

    Args:
        frame: The Spark DataFrame.
        column: The texts: a column name, a path into a struct such as `"review.text"`, or a
            `Column` expression. Its type must be string.
        output: The name of the new column, which `frame` must not have.
        lang: The language code. The default is the language of `model`, or English. If English
            is only assumed, a task fails if many of its texts are in another language.
        model: The name or path of a spaCy pipeline to score with.
        aspects: A list, a mapping or a file of aspects. Each adds a label and a compound to the
            struct, which are null if the text does not mention it.
        **settings: The settings of the `vader_sentiment` component.

    Returns:
        A new DataFrame with the column `output`, which is null where the text is null.
    """
    existing_names = set(map(str.lower, frame.columns))
    texts = _resolve_column(column, existing_names)
    text_schema = frame.select(texts).schema
    if len(text_schema) != 1 or not isinstance(text_schema[0].dataType, StringType):
        type_names = ", ".join(field.dataType.simpleString() for field in text_schema)
        raise InputError(f"column={column!r} holds {type_names}; expected one column of strings.")
    if output.lower() in existing_names:
        raise InputError(f"output={output!r}: the frame already has a column of that name.")
    scorer = BatchScorer(lang, model, settings, aspects)
    field_names = [*SCORE_FIELDS, *get_aspect_columns(scorer.aspects)]
    pickled_scorer = pickle.dumps(scorer)

    def score_batches(batches: Iterator[pd.Series]) -> Iterator[pd.DataFrame]:
        worker_scorer = _load_scorer(pickled_scorer)
        language_check = worker_scorer.create_language_check(KEYWORD_LANG_SYNTAX)
        for batch in batches:
            strings = [(text or b"").decode(errors="replace") for text in batch]
            language_check.check_batch(strings)
            yield pd.DataFrame(worker_scorer.compute_cells(strings), columns=field_names)

    score_type = StructType(
        [
            StructField(name, StringType() if name.endswith("label") else DoubleType())
            for name in field_names
        ]
    )
    # Spark copies a deterministic UDF into a filter on its result, and so runs it twice.
    score_udf = functions.pandas_udf(score_batches, score_type).asNondeterministic()
    # Spark's strings can hold invalid UTF-8, which Arrow rejects, so they are sent as bytes.
    scores = score_udf(texts.cast("binary"))
    return frame.withColumn(output, functions.when(texts.isNotNull(), scores))


def _resolve_column(column: str | Column, existing_names: set[str]) -> Column:
    """Return `column` as a `Column`. A name is quoted if it exists, so that a dot is literal."""
    if not isinstance(column, str):
        return column
    is_exact_name = column.lower() in existing_names
    return functions.col(f"`{column.replace('`', '``')}`" if is_exact_name else column)


@lru_cache(maxsize=4)
def _load_scorer(pickled_scorer: bytes) -> BatchScorer:
    """Unpickle a scorer once in each worker, which then keeps its caches between tasks."""
    scorer: BatchScorer = pickle.loads(pickled_scorer)
    return scorer
