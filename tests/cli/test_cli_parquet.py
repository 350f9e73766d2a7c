"""Parquet files as input and output of `score`: column types, values and metadata."""

import io
import json
import pickle
import subprocess
import sys
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from cli_runner import SCORES, format_json_lines

import spacy_vader
from spacy_vader.cli import main
from spacy_vader.io.readers import parquet as parquet_reader
from spacy_vader.io.readers.batches import Batch
from spacy_vader.io.readers.entries import read_entries
from spacy_vader.io.readers.formats import open_table
from spacy_vader.io.writers import parquet as parquet_writer
from spacy_vader.io.writers.columns import AddedColumns

SPARK_KEY = b"org.apache.spark.sql.parquet.row.metadata"
NANOSECONDS = 1_700_000_000_123_456_789
YEAR_10000 = 253_402_300_800  # in seconds
SAMPLE_UUID = UUID(int=7)
INT8_DICTIONARY = pa.dictionary(pa.int8(), pa.string())


def create_typed_columns():
    """Return, for each column, an array of two values and the first as it appears in JSON."""
    tensor_type = pa.fixed_shape_tensor(pa.float32(), [2, 2])
    tensor_storage = pa.array([[4.7, 2, 3, 4], [0] * 4], tensor_type.storage_type)
    uuids = pa.array([SAMPLE_UUID.bytes], pa.uuid())
    time_map = pa.map_(pa.string(), pa.struct({"at": pa.timestamp("ns"), "n": pa.float32()}))
    levels = pa.DictionaryArray.from_arrays(pa.array([1, 0], "int8"), ["low", "high"], ordered=True)

    def pad_with_null(value, arrow_type):
        return pa.array([value, None], arrow_type)

    return {
        "id": (pad_with_null(2**64 - 1, pa.uint64()), 2**64 - 1),
        "float32": (pad_with_null(4.7, pa.float32()), 4.7),
        "float16": (pa.array(np.array([4.7, 0], "float16")), 4.7),
        "price": (pad_with_null(Decimal("1.50"), pa.decimal128(9, 2)), 1.5),
        "level": (levels, "high"),
        "nested": (pa.array([{"a": [1, 2]}, None]), {"a": [1, 2]}),
        "pairs": (pa.array([[("a", 1)], []], pa.map_(pa.string(), pa.int32())), [["a", 1]]),
        "raw": (pa.array([b"\xff", b""]), "/w=="),
        "none": (pa.nulls(2), None),
        " spaced ": (pad_with_null("a", pa.string_view()), "a"),
        "uuids": (pa.ListArray.from_arrays([0, 1, 1], uuids), [str(SAMPLE_UUID)]),
        "tensor": (pa.ExtensionArray.from_storage(tensor_type, tensor_storage), [4.7, 2, 3, 4]),
        "bool8": (pa.ExtensionArray.from_storage(pa.bool8(), pad_with_null(1, "int8")), True),
        "time_ns": (pad_with_null(1_000_000_001, pa.time64("ns")), "00:00:01.000000001"),
        "duration_ns": (pad_with_null(-500, pa.duration("ns")), "-0:00:00.000000500"),
        "whole_ns": (pad_with_null(10**9, pa.timestamp("ns")), "1970-01-01T00:00:01"),
        "before_1970": (pad_with_null(-1, pa.timestamp("ns")), "1969-12-31T23:59:59.999999999"),
        "zoned_ns": (
            pad_with_null(NANOSECONDS, pa.timestamp("ns", "Asia/Jakarta")),
            "2023-11-15T05:13:20.123456789+07:00",
        ),
        "events": (
            pad_with_null([("a", {"at": NANOSECONDS, "n": 0.1})], time_map),
            [["a", {"at": "2023-11-14T22:13:20.123456789", "n": 0.1}]],
        ),
        "far_date": (pad_with_null(YEAR_10000 // 86_400, pa.date32()), "10000-01-01"),
        "far_time": (
            pad_with_null(YEAR_10000 * 1000, pa.timestamp("ms", "UTC")),
            "10000-01-01T00:00:00.000+00:00",
        ),
    }


TYPED_COLUMNS = create_typed_columns()
EXPECTED_JSON = {name: expected for name, (_, expected) in TYPED_COLUMNS.items()}


@pytest.fixture
def typed_table(score):
    """Write `a.parquet` with a column of each type, and return its content."""
    arrays = {name: array for name, (array, _) in TYPED_COLUMNS.items()}
    pq.write_table(pa.table({"text": ["Good pizza. Bad soup.", None], **arrays}), "a.parquet")
    return pq.read_table("a.parquet")


def score_to_parquet(score, *args):
    run = score(*args, "-o", "scored.parquet")
    assert run.code == 0, run.err
    return pq.read_table("scored.parquet")


def select_rows(table, indexes):
    return pa.concat_tables(table.slice(index, 1) for index in indexes)


@pytest.mark.parametrize(
    ("options", "row_indexes"),
    [
        ([], [0, 1]),
        (["-j", 2], [0, 1]),
        (["--by-sentence"], [0, 0, 1]),
        (["--by-sentence", "--aspects", "aspects.txt", "-j", 2], [0, 0, 1]),
        (["a.parquet"], [0, 1, 0, 1]),
        (["a.parquet", "--by-sentence"], [0, 0, 1, 0, 0, 1]),
    ],
)
def test_parquet_to_parquet_keeps_types_and_values(score, typed_table, options, row_indexes):
    Path("aspects.txt").write_text("pizza\n")
    scored = score_to_parquet(score, "a.parquet", *options)
    assert scored.select(typed_table.column_names) == select_rows(typed_table, row_indexes)
    expected_rows = score("a.parquet", *options).rows
    added_names = [name for name in scored.column_names if name not in typed_table.column_names]
    assert scored.select(added_names).to_pylist() == [
        {name: row[name] for name in added_names} for row in expected_rows
    ]


def test_parquet_from_standard_input_keeps_types_and_values(score, typed_table, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("a.parquet").read_bytes())))
    scored = score_to_parquet(score, "-", "a.parquet")
    assert scored.select(typed_table.column_names) == select_rows(typed_table, [0, 1, 0, 1])


def test_parquet_beside_csv_gives_nulls_for_csv_rows(score, typed_table):
    Path("b.csv").write_text("text,note\nGood,x\n")
    scored = score_to_parquet(score, "b.csv", "a.parquet", "b.csv")
    assert scored.slice(1, 2).select(typed_table.column_names) == typed_table
    assert scored["note"].to_pylist() == ["x", None, None, "x"]
    assert scored["time_ns"].is_valid().to_pylist() == [False, True, False, False]


def test_parquet_to_json_and_csv_gives_exact_values(score, typed_table):
    first_row, second_row = score("a.parquet").rows
    assert {name: first_row[name] for name in EXPECTED_JSON} == EXPECTED_JSON
    assert [second_row[name] for name in ("pairs", "uuids", "events", "nested", "time_ns")] == [
        [],
        [],
        *[None] * 3,
    ]
    header, cells, _ = score("a.parquet", "--output-format", "csv").cells
    csv_row = dict(zip(header, cells, strict=True))
    assert (csv_row["float32"], csv_row["tensor"]) == ("4.7", "[4.7, 2.0, 3.0, 4.0]")
    assert csv_row["zoned_ns"] == EXPECTED_JSON["zoned_ns"]


def test_parquet_to_workbook_gives_date_cells_or_exact_text(score, typed_table):
    assert score("a.parquet", "-o", "b.xlsx", "-j", 2).code == 0
    header, cells, _ = openpyxl.load_workbook("b.xlsx").active.values
    row = dict(zip(header, cells, strict=True))
    assert row["time_ns"] == time(0, 0, 1)
    assert row["before_1970"] == datetime(1969, 12, 31, 23, 59, 59, 999_000)
    for name in ("float32", "bool8", "zoned_ns", "duration_ns", "far_date"):
        assert row[name] == EXPECTED_JSON[name]


def test_nanosecond_columns_need_no_pandas(typed_table):
    Path("pandas.py").write_text("raise ImportError")  # It shadows the installed package.
    program = (
        "from spacy_vader.io.readers.formats import open_table\n"
        "from spacy_vader.io.readers.json_values import to_json\n"
        "with open_table('a.parquet') as table: print(to_json(table.sample[0]))"
    )
    row = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert {name: row[name] for name in EXPECTED_JSON} == EXPECTED_JSON


def test_report_reads_nanosecond_dates_beside_other_types(typed_table, capsys):
    with pytest.raises(SystemExit) as exit_info:
        main(["report", "a.parquet", "--date", "zoned_ns", "-o", "report.json"])
    assert exit_info.value.code == 0, capsys.readouterr().err
    assert "2023-11-15" in Path("report.json").read_text()


def test_float32_valence_is_read_as_written(score):
    table = pa.table({"term": ["zorp"], "valence": pa.array([2.7], "float32")})
    pq.write_table(table, "lexicon.parquet")
    assert [float(entry.valence) for entry in read_entries("lexicon.parquet").entries] == [2.7]


def test_unrepresentable_duration_gives_error_with_column(score):
    table = pa.table({"text": ["Good"], "age": pa.array([2**62], pa.duration("s"))})
    pq.write_table(table, "a.parquet")
    run = score("a.parquet")
    assert run.code == 1 and "'age' has a value that Python cannot represent" in run.err


@pytest.mark.parametrize(("row_group_size", "index_type"), [(100, "int8"), (300, "int32")])
def test_growing_dictionary_keeps_its_values(score, row_group_size, index_type):
    values = [f"user {index}" for index in range(300)]
    chunks = [pa.array(values[start : start + 100], INT8_DICTIONARY) for start in (0, 100, 200)]
    table = pa.table({"text": ["Good"] * 300, "user": pa.chunked_array(chunks)})
    pq.write_table(table, "a.parquet", row_group_size=row_group_size)
    users = score_to_parquet(score, "a.parquet")["user"]
    assert users.to_pylist() == score("a.parquet").values("user") == values
    assert users.type == pa.dictionary(index_type, "string")


@pytest.mark.parametrize("options", [[], ["--by-sentence"]])
@pytest.mark.parametrize(("name", "limit"), [("MAX_GROUP_ROW_COUNT", 7), ("MAX_GROUP_BYTES", 500)])
def test_copied_columns_stay_aligned_across_batches(score, monkeypatch, options, name, limit):
    monkeypatch.setattr(parquet_reader, "MAX_BATCH_ROW_COUNT", 16)
    monkeypatch.setattr(parquet_writer, name, limit)
    texts = [f"Good {index}. " * (index % 4) + "Bad." * (index % 2) for index in range(100)]
    pq.write_table(pa.table({"id": range(100), "text": texts}), "a.parquet", row_group_size=37)
    scored = score_to_parquet(score, "a.parquet", *options)
    assert scored.to_pylist() == score("a.parquet", *options).rows
    assert pq.read_metadata("scored.parquet").num_row_groups > 5


def test_writer_encodes_rows_after_pickling(typed_table):
    """Worker processes that are spawned, as on macOS and Windows, receive a pickled writer."""
    with open_table("a.parquet") as table:
        writer = parquet_writer.ParquetWriter(table, table.columns, AddedColumns([], SCORES, []))
        batch, scores = Batch(table.sample[:1], ["Good"], 0), [spacy_vader.analyze("Good")]
        unpickled_writer = pickle.loads(pickle.dumps(writer))
        assert unpickled_writer.encode_rows(batch, scores) == writer.encode_rows(batch, scores)


def test_input_changed_before_copy_gives_error(score, monkeypatch):
    def replace_input(*args, **kwargs):
        pq.write_table(pa.table({"text": ["Bad", "Bad"]}), "a.parquet")
        return {}

    monkeypatch.setattr(parquet_writer, "build_metadata", replace_input)
    pq.write_table(pa.table({"text": ["Good"]}), "a.parquet")
    run = score("a.parquet", "a.parquet", "-o", "b.parquet")
    assert run.code == 1 and "a.parquet changed while" in run.err
    assert not Path("b.parquet").exists()


def write_int96(**columns):
    table = pa.table({"text": ["Good", "Bad"], **columns})
    pq.write_table(table, "a.parquet", use_deprecated_int96_timestamps=True)
    return table


def test_int96_timestamps_keep_any_year_as_microseconds(score):
    times = [datetime(9999, 12, 31), datetime(1, 1, 1, 0, 0, 0, 1)]
    table = write_int96(until=times, history=[times, None])
    assert score_to_parquet(score, "a.parquet").select(table.column_names) == table
    assert score("a.parquet").values("until") == [value.isoformat() for value in times]


def test_int96_timestamps_keep_nanoseconds(score):
    table = write_int96(sent=pa.array([NANOSECONDS, -NANOSECONDS], pa.timestamp("ns")))
    assert score_to_parquet(score, "a.parquet").select(table.column_names) == table


def test_int96_with_nanoseconds_and_far_years_is_rejected(score):
    write_int96(sent=pa.array([NANOSECONDS, 0], pa.timestamp("ns")), until=[datetime.max] * 2)
    run = score("a.parquet")
    assert run.code == 1 and "both nanoseconds and years outside" in run.err


PANDAS_FRAME = pd.DataFrame(
    {"text": ["Good", "Bad"], "n": pd.array([1, None]), "level": pd.Categorical(["b", "a"])}
)


@pytest.mark.parametrize(
    "frame",
    [
        PANDAS_FRAME.set_axis([9, 3]),
        PANDAS_FRAME.set_axis([9, 3]).drop(columns="level")[:0],
        PANDAS_FRAME.set_axis(pd.RangeIndex(10, 14, 2, name="row")),
        PANDAS_FRAME.set_index(["n", "level"]).rename_axis(columns="field"),
        PANDAS_FRAME.assign(month=pd.period_range("2024-01", periods=2, freq="M")),
    ],
    ids=["index", "empty", "range index", "multi-index", "period"],
)
def test_pandas_index_and_dtypes_survive(score, frame):
    frame.to_parquet("a.parquet")
    score_to_parquet(score, "a.parquet")
    expected = spacy_vader.add_sentiment(pd.read_parquet("a.parquet"))
    pd.testing.assert_frame_equal(pd.read_parquet("scored.parquet"), expected)


@pytest.mark.parametrize(
    ("labels", "expected_labels"),
    [
        (pd.RangeIndex(2), ["0", "1", *SCORES]),
        (pd.to_datetime(["2024-01-01", "2024-01-02"]), None),
        (
            pd.MultiIndex.from_tuples([("review", "text"), ("review", "n")]),
            [("review", "text"), ("review", "n"), *((name, "") for name in SCORES)],
        ),
        (
            pd.MultiIndex.from_tuples([("review", 1), ("review", 2)]),
            [("review", "1"), ("review", "2"), *((name, "") for name in SCORES)],
        ),
    ],
)
def test_pandas_reads_output_with_non_string_labels(score, labels, expected_labels):
    frame = PANDAS_FRAME[["text", "n"]].set_axis(labels, axis=1).set_axis([9, 3])
    frame.to_parquet("a.parquet")
    stored_names = pq.read_schema("a.parquet").names
    scored_table = score_to_parquet(score, "a.parquet", "--column", stored_names[0])
    scored = pd.read_parquet("scored.parquet")
    assert list(scored.columns) == (expected_labels or [*stored_names[:2], *SCORES])
    assert scored.iloc[:, :2].set_axis(labels, axis=1).equals(frame)
    assert scored_table.column_names[-5:] == SCORES


def test_metadata_describes_output_columns(score):
    spark_fields = [
        {"name": "text", "type": "string", "nullable": True, "metadata": {"comment": "a review"}},
        {"name": "sent", "type": "timestamp", "nullable": True, "metadata": {}},
    ]
    metadata = {
        SPARK_KEY: json.dumps({"type": "struct", "fields": spark_fields}),
        "org.apache.spark.version": "3.5.0",
        "parquet.avro.schema": "{}",
        "pandas": "not JSON",
        "owner": "sales",
    }
    table = pa.table({"text": ["Good"], "sent": [datetime(2024, 1, 2)]}, metadata=metadata)
    pq.write_table(table, "a.parquet")
    for inputs, other_keys in ((["a.parquet"], {b"owner"}), (["a.parquet"] * 2, set())):
        assert score(*inputs, "-o", "b.parquet").code == 0
        schema = pq.read_schema("b.parquet")
        assert set(schema.metadata) == {SPARK_KEY, b"org.apache.spark.version", *other_keys}
        fields = json.loads(schema.metadata[SPARK_KEY])["fields"]
        assert [field["name"] for field in fields] == schema.names
        assert fields[-7:-5] == spark_fields
        assert [field["type"] for field in fields[-5:]] == ["string", *["double"] * 4]


def test_column_type_is_inferred_from_all_rows(score, monkeypatch):
    monkeypatch.setattr(parquet_writer, "MAX_GROUP_ROW_COUNT", 1)
    monkeypatch.setattr("spacy_vader.io.readers.batches.MAX_BATCH_ROW_COUNT", 1)
    first_row = {"text": "a", "n": 1, "mixed": 1, "long": 2**60, "huge": 2**70}
    last_row = {"text": "b", "n": 1.5, "mixed": "x", "long": 1, "late": True}
    Path("a.jsonl").write_text(format_json_lines(first_row, last_row))
    assert list(score_to_parquet(score, "a.jsonl").to_pydict().values())[1:6] == [
        [1.0, 1.5],
        ["1", "x"],
        [2**60, 1],
        [str(2**70), None],
        [None, True],
    ]


def test_several_files_keep_only_shared_types(score):
    for name, mixed in (("a.parquet", 1), ("b.parquet", "x")):
        pq.write_table(pa.table({"text": ["Good"], "n": pa.array([1], "int8"), "m": [mixed]}), name)
    scored = score_to_parquet(score, "a.parquet", "b.parquet")
    assert scored["n"].type == pa.int8() and scored["m"].to_pylist() == ["1", "x"]


def test_repeated_column_names_are_all_kept(score):
    pq.write_table(pa.table([["Good"], [1], [2]], ["text", "n", "n"]), "a.parquet")
    assert score("a.parquet", "--output-format", "csv").cells[0][:3] == ["text", "n", "n"]
    row = score_to_parquet(score, "a.parquet").to_pylist()[0]
    assert (row["n"], row["n_2"]) == (1, 2)


def test_document_by_sentence_and_lone_surrogates_are_written(score):
    Path("a.txt").write_text("Good. Bad.")
    scored = score_to_parquet(score, "a.txt", "--format", "document", "--by-sentence")
    assert scored.column(0).to_pylist() == ["Good.", "Bad."]
    Path("a.jsonl").write_text('{"text": "Good \\ud83d", "\\ud83d": 1}')
    row = score_to_parquet(score, "a.jsonl", "--by-sentence").to_pylist()[0]
    assert (row["sentence"], row[r"\ud83d"]) == (r"Good \ud83d", 1)
