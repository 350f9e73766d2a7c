"""Workbooks, Parquet and compressed files, against what other libraries write and read."""

import bz2
import gzip
import io
import json
import lzma
import sys
import zipfile
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlwt
from cli_runner import SCORES, format_json_lines

import spacy_vader
from spacy_vader.io.readers import compression
from spacy_vader.io.readers.entries import read_entries
from spacy_vader.io.writers import workbook

HEADER = ["id", "text", "stars", "day"]
ROWS = [["007", "Good!", 5, date(2024, 1, 2)], ["008", "Not good.", 1, date(2024, 3, 4)]]
EXPECTED_ROWS = [["007", "Good!", 5, "2024-01-02"], ["008", "Not good.", 1, "2024-03-04"]]
CSV = b"id,text\n" + b"".join(b"%03d,Good day %d\n" % (index, index**2) for index in range(200))
COMPRESSORS = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def save_workbook(name, *merges, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merges:
            sheet.merge_cells(cells)
    book.save(name)


def save_table(name, header=HEADER, rows=ROWS):
    frame = pd.DataFrame(rows, columns=header)
    if name.endswith(".parquet"):
        frame.to_parquet(name)
    elif name.endswith(".xls"):
        book = xlwt.Workbook()
        sheet = book.add_sheet("Data")
        for row_index, row in enumerate([header, *rows]):
            for column_index, cell in enumerate(row):
                format_code = "yyyy-mm-dd" if isinstance(cell, date) else None
                sheet.write(row_index, column_index, cell, xlwt.easyxf(num_format_str=format_code))
        book.save(name)
    elif name.endswith(".gz"):
        frame.to_csv(name, index=False)
    else:
        frame.to_excel(name, index=False, engine="odf" if name.endswith("ods") else "openpyxl")
    return name


def get_input_cells(run):
    return [list(row.values())[:-5] for row in run.rows]


def read_sheet_cells(name):
    return [[cell.value for cell in row] for row in openpyxl.load_workbook(name).active]


def get_error(run):
    assert run.code == 1 and not run.out, run
    return run.err


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm", ".xls", ".ods", ".parquet"])
def test_cell_types_survive_conversion_between_formats(score, suffix):
    name = save_table("a" + suffix)
    assert get_input_cells(score(name)) == EXPECTED_ROWS
    assert score(name, "--output-format", "csv").cells[1][:4] == list(map(str, EXPECTED_ROWS[0]))
    assert score(name, "-o", "b.parquet").code == score(name, "-o", "b.xlsx").code == 0
    scored_rows = pq.read_table("b.parquet").to_pylist()
    assert [list(row.values())[:4] for row in scored_rows] == ROWS
    assert scored_rows[0]["sentiment_compound"] == spacy_vader.analyze("Good!").compound
    assert read_sheet_cells("b.xlsx")[:2] == [
        HEADER + SCORES,
        ["007", "Good!", 5, datetime(2024, 1, 2), *list(scored_rows[0].values())[4:]],
    ]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods", ".parquet", ".csv.gz"])
def test_labels_lexicons_and_stdin_accept_each_format(score, suffix, monkeypatch):
    name = save_table("a" + suffix, ["text", "label"], [["Nice", "pos"], ["Bad", "neg"]])
    assert spacy_vader.read_labelled(name) == [("Nice", "positive"), ("Bad", "negative")]
    lexicon_path = save_table("w" + suffix, ["term", "valence"], [["zorp", 2], ["blah", -1.5]])
    assert [(entry.term, float(entry.valence)) for entry in read_entries(lexicon_path).entries] == [
        ("zorp", 2),
        ("blah", -1.5),
    ]
    assert spacy_vader.analyze("zorp", lexicon=lexicon_path).label == "positive"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path(name).read_bytes())))
    assert score().values("text") == ["Nice", "Bad"]


def test_sheet_with_title_merges_and_blank_rows_gives_its_table(score):
    table = [HEADER, ROWS[0], [], [*ROWS[1][:2], None, ROWS[1][3]]]
    rows = [["Reviews of 2024"], [], *([None, *row] for row in table)]
    save_workbook("a.xlsx", "A1:E1", "D4:D6", Data=rows)
    run = score("a.xlsx")
    assert get_input_cells(run) == [EXPECTED_ROWS[0], ["008", "Not good.", 5, "2024-03-04"]]
    assert list(run.rows[0])[:4] == HEADER
    assert "Reviews of 2024" in run.err and "1 blank row. Row 5" in run.err


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_vertically_merged_cell_repeats_in_each_row(score, name):
    rows = [["North", 1, "Good"], ["North", 2, "Bad"], ["South", 3, "Fine"]]
    pd.DataFrame(rows, columns=["shop", "id", "text"]).set_index(["shop", "id"]).to_excel(name)
    assert get_input_cells(score(name)) == rows


def test_two_row_header_is_not_data(score):
    rows = [["text", "Stars", None], [None, "food", "staff"], ["Good", 5, 4]]
    save_workbook("a.xlsx", "A1:A2", "B1:C1", Data=rows)
    run = score("a.xlsx")
    assert get_input_cells(run) == [["Good", 5, 4]] and list(run.rows[0])[:3] == [
        "text",
        "Stars food",
        "staff",
    ]


def test_workbook_with_several_sheets_requires_sheet_option(score):
    save_workbook("a.xlsx", Empty=[], Jan=[["text"], ["Good"]], Feb=[["text"], ["Bad"]])
    assert "choose one of 'Jan', 'Feb' with --sheet" in get_error(score("a.xlsx"))
    assert (
        get_input_cells(score("a.xlsx", "--sheet", "feb"))
        == get_input_cells(score("a.xlsx", "--sheet", 3))
        == [["Bad"]]
    )
    assert "no sheet '4'" in get_error(score("a.xlsx", "--sheet", 4))
    save_workbook("b.xlsx", Empty=[], Jan=[["text"], ["Good"]])
    assert get_input_cells(score("b.xlsx")) == [["Good"]]


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_text_is_read_and_written(score, suffix):
    expected = score("a.csv", "--output-format", "csv", files={"a.csv": CSV}).out
    name = "a.csv" + suffix
    run = score(name, "-o", "b.csv" + suffix, files={name: COMPRESSORS[suffix].compress(CSV)})
    assert run.code == 0
    assert COMPRESSORS[suffix].decompress(Path("b.csv" + suffix).read_bytes()).decode() == expected


@pytest.mark.parametrize("kept_fraction", [0, 0.5, 0.99])
@pytest.mark.parametrize("suffix", [*COMPRESSORS, ".xlsx", ".xls", ".ods", ".parquet"])
def test_truncated_file_is_rejected_before_any_row(score, suffix, kept_fraction):
    if suffix in COMPRESSORS:
        content = COMPRESSORS[suffix].compress(CSV)
    else:
        content = Path(save_table("a" + suffix, rows=ROWS * 10)).read_bytes()
    name = "cut" + suffix
    assert "damaged" in get_error(
        score(name, files={name: content[: int(len(content) * kept_fraction)]})
    )


def test_workbook_with_changed_byte_fails_checksum(score):
    with (
        zipfile.ZipFile(save_table("a.xlsx")) as original,
        zipfile.ZipFile("b.xlsx", "w") as stored,
    ):
        for name in original.namelist():
            stored.writestr(name, original.read(name))
    changed = Path("b.xlsx").read_bytes().replace(b"Not good", b"Now good")
    assert "checksum" in get_error(score("b.xlsx", files={"b.xlsx": changed}))


def test_decompression_over_limits_is_rejected(score, monkeypatch):
    monkeypatch.setattr(compression, "MAX_RATIO_EXEMPT_SIZE", 10**6)
    assert "500 times" in get_error(score("a.gz", files={"a.gz": gzip.compress(b"a\n" * 10**6)}))
    with zipfile.ZipFile(save_table("a.xlsx"), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings2.xml", b" " * 10**7)
    assert "500 times" in get_error(score("a.xlsx"))
    monkeypatch.setattr(compression, "MAX_DECOMPRESSED_LINE_LENGTH", 1000)
    assert "a line unpacks" in get_error(score("b.gz", files={"b.gz": gzip.compress(b"a" * 2000)}))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
@pytest.mark.parametrize("cell", ["CV500000", "XFD1048576"])
def test_sheet_with_distant_cell_is_rejected(score, cell):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[cell] = "text", "x"
    book.save("a.xlsx")
    assert "far from the table" in get_error(score("a.xlsx"))


def test_url_is_treated_as_local_path(score):
    assert "download it" in get_error(score("s3://bucket/a.parquet"))


def test_workbook_text_is_never_formula_link_or_markup(score):
    texts = ["=1+1", "@ann", "-5", "http://example.com", "{=A1}", "<r>a & b</r>", " 007 ", "é😀"]
    run = score("a.jsonl", "-o", "b.xlsx", files={"a.jsonl": format_json_lines(*texts)})
    assert run.code == 0 and "formula" not in run.err
    cells = openpyxl.load_workbook("b.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (text, "s", None) for text in texts
    ]
    escaped_texts = ["a\r\nb\x01", "_x0041_"]
    score("a.jsonl", "-o", "b.xlsx", files={"a.jsonl": format_json_lines(*escaped_texts)})
    assert score("b.xlsx").values("text") == escaped_texts


def test_workbook_value_without_exact_cell_type_becomes_text(score):
    values = {
        "id": (1234567890123456789, "1234567890123456789"),
        "short": (123456789012345, 123456789012345),
        "price": (Decimal("1.50"), 1.5),
        "zoned": (datetime(2024, 1, 2, tzinfo=UTC), "2024-01-02T00:00:00+00:00"),
        "old": (date(1850, 1, 2), "1850-01-02"),
        "at": (time(9, 30), time(9, 30)),
        "took": (timedelta(hours=30), timedelta(hours=30)),
        "tags": (["a"], '["a"]'),
        "ok": (True, True),
        "text": ("Good", "Good"),
    }
    pq.write_table(pa.table({name: [value] for name, (value, _) in values.items()}), "a.parquet")
    assert score("a.parquet", "-o", "b.xlsx").code == 0
    assert read_sheet_cells("b.xlsx")[1][:-5] == [expected for _, expected in values.values()]
    assert score("a.parquet").values("took") == ["30:00:00"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (datetime.max, "9999-12-31T23:59:59.999999"),
        (datetime(9999, 12, 31, 23, 59, 59, 600_000), "9999-12-31T23:59:59.600000"),
        (datetime(9999, 12, 31, 23, 59, 59), datetime(9999, 12, 31, 23, 59, 59)),
        (date.max, datetime(9999, 12, 31)),
        (datetime(2024, 1, 31, 23, 59, 59, 999_999), datetime(2024, 1, 31, 23, 59, 59, 999_000)),
        (time.max, time(23, 59, 59, 999_000)),
    ],
)
def test_workbook_last_instant_of_day_stays_in_that_day(score, value, expected):
    pq.write_table(pa.table({"text": ["Good"], "until": [value]}), "a.parquet")
    assert score("a.parquet", "-o", "b.xlsx").code == 0
    assert read_sheet_cells("b.xlsx")[1][1] == expected


def test_workbook_over_sheet_limits_fails_and_keeps_previous_file(score, monkeypatch):
    def score_rows(*rows):
        return score("a.jsonl", "-o", "b.xlsx", files={"a.jsonl": format_json_lines(*rows)})

    assert score_rows("a" * 32767).code == 0
    before = Path("b.xlsx").read_bytes()
    assert "32,768 characters in 'text'" in get_error(score_rows("😀" * 16384))
    monkeypatch.setattr(workbook, "MAX_COLUMN_COUNT", 6)
    assert "7 columns" in get_error(score_rows({"text": "Good", "stars": 1}))
    monkeypatch.setattr(workbook, "MAX_ROW_COUNT", 3)
    assert "the 2 rows" in get_error(score_rows("a", "b", "c"))
    assert Path("b.xlsx").read_bytes() == before and len(list(Path().iterdir())) == 2


@pytest.mark.parametrize(
    ("module", "args"),
    [
        ("python_calamine", ["a.xlsx"]),
        ("pyarrow.parquet", ["a.parquet"]),
        ("xlsxwriter", ["--text", "a", "-o", "b.xlsx"]),
        ("pyarrow.parquet", ["--text", "a", "-o", "b.parquet"]),
    ],
)
def test_missing_library_error_names_extra(score, monkeypatch, module, args):
    save_table("a.xlsx")
    save_table("a.parquet")
    monkeypatch.setitem(sys.modules, module, None)
    error = get_error(score(*args))
    assert f'needs {module}, from the "files" extra' in error and "pip install" in error


def test_several_files_keep_all_columns(score):
    files = {"b.csv": "Review,source_file\nVery bad food,mine\n", "c.jsonl": json.dumps("Great")}
    run = score(save_table("a.xlsx"), *files, "--output-format", "csv", files=files)
    assert [row[:8] for row in run.cells] == [
        ["source_file_2", *HEADER, "Review", "source_file", "sentiment_label"],
        ["a.xlsx", "007", "Good!", "5", "2024-01-02", "", "", "positive"],
        ["a.xlsx", "008", "Not good.", "1", "2024-03-04", "", "", "negative"],
        ["b.csv", "", "", "", "", "Very bad food", "mine", "negative"],
        ["c.jsonl", "", "Great", "", "", "", "", "positive"],
    ]
    assert "both an input" in get_error(score("a.xlsx", "b.csv", "-o", "b.csv"))
    assert "d.csv" in get_error(score("a.xlsx", "d.csv"))


def test_several_labelled_files_error_names_file_and_line(score):
    Path("a.csv").write_text("text,label\nNice,pos\n")
    Path("b.csv").write_text("Label,Text\nneg,Bad\n")
    Path("c.csv").write_text("text,label\nNice,pos\nOdd,what\n")
    examples = spacy_vader.read_labelled(["a.csv", "b.csv"])
    assert examples == [("Nice", "positive"), ("Bad", "negative")]
    with pytest.raises(spacy_vader.InputError, match=r"c\.csv, line 3"):
        spacy_vader.read_labelled(["a.csv", "c.csv"])


def test_several_text_columns_are_joined_without_cross_negation(score):
    files = {"a.csv": "head,rest\nWhy not,good food\n,Bad\n", "b.csv": "rest,n\nGood,1\n"}
    column_options = ["--column", "head", "--column", "rest"]
    run = score("a.csv", *column_options, files=files)
    assert get_input_cells(run) == [["Why not", "good food"], ["", "Bad"]]
    assert run.values() == [spacy_vader.analyze(text).compound for text in ("good food", "Bad")]
    by_sentence = score("a.csv", "b.csv", *column_options, "--by-sentence")
    assert by_sentence.values("sentence") == ["Why not", "good food", "Bad", "Good"]
    assert "good food" in score("a.csv", *column_options, "--output-format", "table").out
    assert "'nope'" in get_error(score("a.csv", "b.csv", *column_options, "--column", "nope"))
    assert "twice" in get_error(score("a.csv", *column_options, "--column", "HEAD"))
