"""Limits on compressed and very wide input, and what importing a reader loads."""

import gzip
import lzma
import subprocess
import sys

import pytest
from reader_helpers import (
    get_read_error,
    temporary_working_directory,  # noqa: F401 (a fixture)
    write_file,
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.aspects import read_aspects
from spacy_vader.io.readers.compression import MAX_DELIMITER_COUNT, MAX_WORD_LIST_DELIMITER_COUNT
from spacy_vader.io.readers.entries import read_entries


def run_python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("name", "item"),
    [
        *(("a.json.gz", item) for item in (b"{},", b"[],", b'"",', b"0,", b"{},\n")),
        ("a.jsonl.gz", b"{}\n"),
        ("a.csv.gz", b","),
    ],
)
def test_compressed_corpus_with_too_many_delimiters_raises(name, item):
    content = gzip.compress(b"[" + item * MAX_DELIMITER_COUNT, compresslevel=1)
    assert "more than 2,000,000 delimiters" in get_read_error(name, content)


@pytest.mark.parametrize("read_file", [read_entries, read_aspects])
def test_compressed_word_list_with_too_many_delimiters_raises(read_file):
    content = gzip.compress(b"a\t1\n" * MAX_WORD_LIST_DELIMITER_COUNT)
    with pytest.raises(InputError, match="more than 100,000 delimiters"):
        read_file(write_file("a.tsv.gz", content))


def test_compressed_word_list_of_distinct_terms_may_exceed_delimiter_count():
    lines = b"".join(b"w%d\t1\t\t\t\t\t\t\t\t\t\n" % index for index in range(10_000))
    assert len(read_entries(write_file("a.tsv.gz", gzip.compress(lines))).entries) == 10_000


def test_table_with_too_many_columns_raises():
    error = get_read_error("a.csv", "id,text" + "," * 20_000 + "\n1,good\n")
    assert "line 1: the row has 20,002 cells; expected at most 20,000" in error


def test_read_aspects_yaml_alias_expansion_gives_short_error():
    lines = ["a: [&l0 [x, x], "] + [f"&l{n + 1} [*l{n}, *l{n}], " for n in range(40)]
    with pytest.raises(InputError, match="an aspect's name is") as error:
        read_aspects(write_file("a.yaml", "- [{" + "".join(lines) + "]}]"))
    assert len(str(error.value)) < 1000


def test_gzip_is_read_without_lzma_and_bz2_modules():
    write_file("a.csv.gz", gzip.compress(b"text\ngood\n"))
    write_file("a.csv.xz", lzma.compress(b"text\ngood\n"))
    output = run_python("""
import sys
for name in ("lzma", "bz2"):
    sys.modules.pop(name, None)
    sys.modules["_" + name] = None
from spacy_vader.io.readers.formats import open_table
for name in ("a.csv.gz", "a.csv.xz"):
    try:
        with open_table(name) as table:
            print(table.sample)
    except ValueError as error:
        print(error)
""")
    assert output.splitlines() == [
        "[{'text': 'good'}]",
        "a.csv.xz: this Python was built without the lzma module; decompress the file.",
    ]


def test_importing_one_reader_does_not_import_the_others():
    output = run_python(
        "import sys, spacy_vader.io.texts, spacy_vader.io.readers.delimited; print(*sys.modules)"
    )
    readers = {name.rpartition(".")[2] for name in output.split() if ".io.readers." in name}
    assert readers == {"delimited", "decoding", "compression"}


def test_reading_csv_imports_no_reader_of_other_formats():
    write_file("a.csv", "text\ngood\n")
    output = run_python("""
import sys
from spacy_vader.io.readers.formats import open_table
with open_table("a.csv"):
    print(*(name.rpartition(".")[2] for name in sys.modules if ".io.readers." in name))
""")
    assert "delimited" in output.split()
    assert not {"workbook", "parquet", "json_rows"} & set(output.split())
