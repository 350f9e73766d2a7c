"""Real PySpark with two workers: `add_sentiment`, and Parquet files scored by the command."""

import os
import shutil
import sys

import pytest
import spacy
from cli_runner import SCORES
from pyspark.errors import PythonException
from pyspark.ml.linalg import Vectors
from pyspark.sql import SparkSession, functions

import spacy_vader
from spacy_vader.spark import add_sentiment

TEXTS = [
    None,
    "",
    "Not good!",
    "zing 👍",
    "not | good",
    *(f"Nice. But {n} sad" for n in range(200)),
]


@pytest.fixture(scope="module")
def spark():
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    options = {
        "spark.ui.enabled": "false",
        "spark.sql.execution.arrow.maxRecordsPerBatch": 16,
        "spark.sql.session.timeZone": "America/New_York",  # In UTC, a lost zone would not show.
    }
    with SparkSession.builder.master("local[2]").config(map=options).getOrCreate() as session:
        yield session


def create_frame(spark, texts):
    return spark.createDataFrame(list(enumerate(texts)), "id long, text string").repartition(4)


def collect_scores(frame, column="sentiment"):
    return [row[column] and row[column].asDict() for row in sorted(frame.collect())]


def score_locally(nlp, texts):
    return [None if text is None else nlp(text)._.sentiment for text in texts]


def test_add_sentiment_equals_local_scores_and_keeps_nulls(spark):
    scored = add_sentiment(create_frame(spark, TEXTS))
    assert scored.columns == ["id", "text", "sentiment"]
    assert collect_scores(scored) == score_locally(spacy_vader.load(), TEXTS)
    assert collect_scores(add_sentiment(create_frame(spark, [None]))) == [None]


def test_add_sentiment_refuses_foreign_texts_only_without_lang(spark):
    texts = ["Pengirimannya sangat lambat dan barangnya tidak sesuai"] * 40
    frame = create_frame(spark, texts)
    with pytest.raises(PythonException, match='give lang="id"'):
        add_sentiment(frame).collect()
    assert len(add_sentiment(frame, lang="en").collect()) == len(texts)


def test_settings_reach_workers_after_files_are_deleted(spark, tmp_path):
    overrides = tmp_path / "overrides.tsv"
    overrides.write_text("zing\t-4\n")
    texts = [*TEXTS, "gak bagus"]
    settings = {"lang": "id", "overrides": overrides, "threshold": 0.5}
    expected = score_locally(spacy_vader.load(**settings), texts)
    scored = add_sentiment(create_frame(spark, texts), output="mood", **settings)
    overrides.unlink()
    assert collect_scores(scored, "mood") == expected


def test_saved_pipeline_reaches_workers_after_deletion(spark, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", config={"punct_chars": ["|"]})
    nlp.add_pipe("vader_sentiment", config={"overrides": {"zing": -4}})
    nlp.to_disk(tmp_path / "model")
    scored = add_sentiment(create_frame(spark, TEXTS), model=tmp_path / "model")
    shutil.rmtree(tmp_path / "model")
    assert collect_scores(scored) == score_locally(nlp, TEXTS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"column": "id"}, "holds bigint"),
        ({"output": "Text"}, "already has a column"),
        ({"threshold": 7}, "between 0 and 1"),
    ],
)
def test_invalid_arguments_raise_on_driver(spark, arguments, message):
    with pytest.raises(spacy_vader.InputError, match=message):
        add_sentiment(create_frame(spark, ["good"]), **arguments)


def test_filter_on_scores_runs_udf_once(spark, capsys):
    filtered = add_sentiment(create_frame(spark, TEXTS[:5])).filter("sentiment.label = 'negative'")
    filtered.explain()
    assert capsys.readouterr().out.count("ArrowEvalPython") == 1
    assert sorted(row.text for row in filtered.collect()) == ["Not good!", "not | good"]


def test_invalid_utf8_is_scored_as_replacement_character(spark, tmp_path):
    (tmp_path / "lines.txt").write_bytes(b"good caf\xe9\nbad\n")
    scored = add_sentiment(spark.read.text(str(tmp_path / "lines.txt")), "value")
    scores = [row.sentiment.asDict() for row in scored.select("sentiment").collect()]
    assert scores == list(spacy_vader.analyze(["good caf\ufffd", "bad"]))


@pytest.mark.parametrize("column", ["review.text", "Review.Text", "`review.text`", "a`b", "c.d"])
def test_column_is_found_by_name_or_struct_path(spark, column):
    schema = "`review.text` string, `a``b` string, c struct<d: string>"
    frame = spark.createDataFrame([("good", "good", ("good",))], schema)
    assert add_sentiment(frame, column, "my.score").first()["my.score"].compound == 0.4404


def test_column_object_is_scored_like_its_name(spark):
    frame = create_frame(spark, TEXTS[:5])
    expected = score_locally(spacy_vader.load(), TEXTS[:5])
    for column in (frame.text, functions.concat(functions.col("text"), functions.lit(""))):
        assert collect_scores(add_sentiment(frame, column)) == expected
    for column, type_names in ((frame.id, "bigint;"), (functions.col("*"), "bigint, string;")):
        with pytest.raises(spacy_vader.InputError, match=f"holds {type_names}"):
            add_sentiment(frame, column)


def test_analyze_results_convert_to_frame(spark):
    results = list(spacy_vader.analyze(["good", "bad"]))
    assert [row.asDict() for row in spark.createDataFrame(results).collect()] == results


def test_aspect_fields_are_null_without_mention(spark):
    texts, aspects = ["Good pizza", "Nothing", None], {"hot food": ["pizza"]}
    first, second, third = collect_scores(
        add_sentiment(create_frame(spark, texts), aspects=aspects)
    )
    opinion = spacy_vader.load(aspects=aspects)(texts[0])._.opinions["hot food"]
    assert (first["hot food_label"], first["hot food_compound"]) == ("positive", opinion.compound)
    assert second["hot food_label"] is second["hot food_compound"] is third is None


TYPED_EXPRESSIONS = {
    "sent": "timestamp'2024-03-10 01:02:03.123456'",
    "valid_until": "timestamp'9999-12-31 23:59:59.999999'",
    "valid_from": "timestamp'0001-01-01 00:00:00'",
    "wall_clock": "timestamp_ntz'2024-03-10 02:30:00'",
    "founded": "date'1500-01-02'",
    "history": "array(named_struct('at', timestamp'9999-12-31', 'stars', float(4.7)))",
    "deadlines": "map('last', timestamp'9999-12-31')",
    "price": "cast(1.5 as decimal(9, 2))",
    "balance": "cast('12345678901234567890.123' as decimal(38, 3))",
    "stars": "float(4.7)",
    "votes": "tinyint(3)",
    "raw": "x'ff00'",
    "age": "interval '1-2' year to month",
    "delay": "interval '1 02:03:04' day to second",
    "payload": """parse_json('{"a": [1]}')""",
}
PARTITION_EXPRESSIONS = {
    "day": "date_add(date'2024-01-01', int(id))",
    "shop": "nullif(concat('a/b: é', id), 'a/b: é1')",
    "number": "int(id)",
}


@pytest.fixture(scope="module")
def spark_directory(spark, tmp_path_factory):
    """Have Spark write a partitioned directory with a column of each type, and return its path."""
    texts = ["Good pizza. Bad soup.", "Not good!", None]
    rows = [(index, text, Vectors.dense(index, 1)) for index, text in enumerate(texts)]
    frame = spark.createDataFrame(rows, ["id", "text", "features"])
    expressions = TYPED_EXPRESSIONS | PARTITION_EXPRESSIONS
    frame = frame.withColumns({name: functions.expr(sql) for name, sql in expressions.items()})
    directory = tmp_path_factory.mktemp("spark") / "reviews"
    frame.write.partitionBy(*PARTITION_EXPRESSIONS).parquet(str(directory))
    return directory


def collect_as_text(frame):
    """Collect the rows as strings, since Python's types cannot hold every value."""
    strings = frame.select([functions.col(name).cast("string") for name in frame.columns])
    return sorted(map(tuple, strings.collect()), key=repr)


@pytest.mark.parametrize("source", ["directory", "one file", "several files"])
def test_scored_spark_parquet_has_all_columns_and_values(
    spark, spark_directory, score, tmp_path, source
):
    files = sorted(map(str, spark_directory.rglob("*.parquet")))
    paths = {"directory": [str(spark_directory)], "one file": files[:1], "several files": files}
    run = score(*paths[source], "-o", "scored.parquet")
    assert run.code == 0, run.err
    original = spark.read.option("recursiveFileLookup", source != "directory")
    original = original.parquet(*paths[source])
    scored = spark.read.parquet(str(tmp_path / "scored.parquet")).drop("source_file")
    assert scored.columns == original.columns + SCORES
    assert set(TYPED_EXPRESSIONS) < set(original.columns)
    assert scored.select(original.columns).schema == original.schema
    assert collect_as_text(scored.select(original.columns)) == collect_as_text(original)
    for text, *cells in scored.select("text", *SCORES).collect():
        assert cells == list(spacy_vader.analyze(text or "").values())


def test_spark_parquet_by_sentence_repeats_input_values(spark, spark_directory, score, tmp_path):
    (tmp_path / "aspects.txt").write_text("pizza\n")
    options = ["--by-sentence", "--aspects", "aspects.txt", "-o", "scored.parquet"]
    assert score(spark_directory, *options).code == 0
    original = spark.read.parquet(str(spark_directory))
    scored = spark.read.parquet(str(tmp_path / "scored.parquet"))
    assert set(collect_as_text(scored.select(original.columns))) == set(collect_as_text(original))
    sentences = scored.filter("id = 0").select("sentence", "sentence_start", "pizza_label")
    assert sentences.collect() == [("Good pizza.", 0, "positive"), ("Bad soup.", 12, None)]


def test_spark_parquet_to_json_gives_utc_timestamps(spark_directory, score):
    row = score(spark_directory).rows[0]
    assert row["sent"] == "2024-03-10T06:02:03.123456"
    assert row["valid_until"] == "10000-01-01T04:59:59.999999"
    assert row["history"] == [{"at": "9999-12-31T05:00:00", "stars": 4.7}]
