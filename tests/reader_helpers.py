"""Helpers that read a corpus without scoring it, so that the reader tests need no lexicon."""

import csv
import io
from pathlib import Path

import pytest

from spacy_vader.errors import InputError
from spacy_vader.io.readers.formats import open_table


def write_file(name, content):
    """Write text or bytes to `name` in the working directory, and return the name."""
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def read_texts(name, content=None, **options):
    """Return the texts of the file `name`, after writing any `content` to it."""
    if content is not None:
        write_file(name, content)
    with open_table(name, **options) as table:
        column = table.find_column("text", options.get("column"))
        return [table.get_text(row, column) for row in table]


def read_fields(name, content, **options):
    with open_table(write_file(name, content), **options) as table:
        return [row.fields for row in table]


def get_read_error(name, content=None, **options):
    """Return the message of the `InputError` that `read_texts` must raise."""
    with pytest.raises(InputError) as error:
        read_texts(name, content, **options)
    return str(error.value)


def format_delimited(rows, separator=",", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **options).writerows(rows)
    return output.getvalue()


@pytest.fixture(autouse=True)
def temporary_working_directory(tmp_path, monkeypatch):
    """Run each test of a module that imports this fixture in an empty directory."""
    monkeypatch.chdir(tmp_path)
