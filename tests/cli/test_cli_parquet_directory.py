"""A directory of Parquet files, with Hive partition columns, as the input of `score`."""

import os
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from cli_runner import SCORES

import spacy_vader


def write_part(path, **columns):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table({"text": ["Good"], **columns}), path)


def read_all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("options", [[], ["-j", 2], ["--by-sentence"]])
def test_partitioned_directory_has_all_rows_and_partition_columns(score, options):
    table = pa.table(
        {
            "text": ["Good", "Bad", "Nice"],
            "year": pa.array([2023, 2024, None], "int32"),
            "day": [date(2023, 1, 2), date(2024, 3, 4), date(2024, 3, 5)],
            "_shop": ["a/b=c é%", "007", "7"],
        }
    )
    pq.write_to_dataset(table, "data", partition_cols=["year", "day", "_shop"])
    for name in ("_SUCCESS", "._SUCCESS.crc", "year=2023/.part-0.parquet.crc"):
        Path("data", name).write_text("not Parquet")
    write_part("data/_temporary/0/part-1.parquet")
    assert score("data", "-o", "b.parquet", *options).code == 0
    scored = pq.read_table("b.parquet")
    assert scored.select(table.column_names) == table
    assert scored["sentiment_label"].to_pylist() == ["positive", "negative", "positive"]
    assert score("data", *options).values("day") == ["2023-01-02", "2024-03-04", "2024-03-05"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["-1", "5000000000"], [-1, 5_000_000_000]),
        (["1.5", "2.0"], [1.5, 2.0]),
        (["007", "8"], ["007", "8"]),
        (["1" * 20, "2"], ["1" * 20, "2"]),
        (["", "1"], ["1", ""]),
    ],
)
def test_partition_values_are_typed_only_if_lossless(score, texts, expected):
    for text in texts:
        write_part(f"data/key={text}/000000_0")
    assert sorted(score("data").values("key"), key=str) == sorted(expected, key=str)


def test_pandas_directory_keeps_index_and_dtypes(score):
    frame = pd.DataFrame({"text": ["Good", "Bad"], "n": pd.array([1, None])}, index=[9, 3])
    frame.assign(shop=pd.array([1, 2])).to_parquet("data", partition_cols=["shop"])
    assert score("data", "-o", "b.parquet").code == 0
    scored = pd.read_parquet("b.parquet")
    assert scored.pop("shop").tolist() == [1, 2]
    pd.testing.assert_frame_equal(scored, spacy_vader.add_sentiment(frame))


def test_files_with_different_columns_are_merged(score):
    write_part("data/a.parquet", n=pa.array([1], "int8"))
    write_part("data/b.parquet", late=[[1]], n=[300])
    pq.write_table(pa.table({"text": pa.nulls(0)}), "data/empty.parquet")
    assert score("data", "-o", "b.parquet").code == 0
    scored = pq.read_table("b.parquet")
    assert scored.column_names == ["text", "n", "late", *SCORES]
    assert scored.select(["n", "late"]).to_pydict() == {"n": [1, 300], "late": [None, [1]]}


def test_directories_are_concatenated_like_files(score):
    write_part("first/shop=1/a.parquet", label=["pos"])
    write_part("second/shop=2/a.parquet", label=["neg"])
    assert score("first", "second", "-o", "b.parquet").code == 0
    assert pq.read_table("b.parquet", columns=["source_file", "shop"]).to_pydict() == {
        "source_file": ["first", "second"],
        "shop": [1, 2],
    }
    assert spacy_vader.read_labelled("first") == [("Good", "positive")]


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("data/shop=2/b.csv", b"text\nGood\n", "b.csv is not a Parquet file"),
        ("data/shop=2/b.parquet", b"", "b.parquet is not a Parquet file"),
        ("data/shop=2/b.parquet", b"PAR1\x15 truncated", "b.parquet: the file is damaged"),
        ("data/_delta_log/0.json", b"{}", "Delta Lake"),
        ("data/b.parquet", {}, "expected the same keys"),
        ("data/shop=2/b.parquet", {"n": ["x"]}, "incompatible column types"),
    ],
)
def test_inconsistent_directory_is_rejected(score, path, content, message):
    write_part("data/shop=1/a.parquet", n=[1])
    Path(path).parent.mkdir(exist_ok=True)
    if isinstance(content, bytes):
        Path(path).write_bytes(content)
    else:
        write_part(path, **content)
    run = score("data")
    assert (run.code, run.out) == (1, "") and message in run.err


def test_directory_without_data_files_is_rejected(score):
    Path("data").mkdir()
    Path("data/_SUCCESS").touch()
    assert "it has no data files" in score("data").err


@pytest.mark.skipif(os.name != "posix", reason="symbolic links and colons in names")
def test_directory_named_like_url_is_read_from_disk(score):
    os.makedirs("s3:/bucket")  # noqa: PTH103 (the name must stay as it is)
    write_part("a.parquet")
    Path("a.parquet").rename("s3:/bucket/a.parquet")
    assert score("s3://bucket").values("text") == ["Good"]


@pytest.mark.skipif(os.name != "posix", reason="symbolic links")
@pytest.mark.parametrize(
    "output",
    [
        "data/shop=1/a.parquet",
        "data/new.parquet",
        "data/_SUCCESS",
        "link/new.csv",
        "real/b.parquet",
    ],
)
def test_output_inside_input_directory_is_rejected(score, output):
    write_part("data/shop=1/a.parquet")
    write_part("real/b.parquet")
    Path("data/_SUCCESS").touch()
    Path("data/shop=2").symlink_to("../real")
    Path("link").symlink_to("data")
    files_before = read_all_files()
    run = score("data", "-o", output)
    assert run.code == 1
    assert "is inside the input directory data" in run.err or "is both an input" in run.err
    assert read_all_files() == files_before
