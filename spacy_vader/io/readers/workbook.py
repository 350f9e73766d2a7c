"""Read one sheet of a workbook, with typed cells, through a memory-limited subprocess."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.readers.compression import (
    InputFile,
    check_decompressed_size,
    create_corruption_error,
)
from spacy_vader.io.readers.delimited import Record
from spacy_vader.io.readers.json_values import format_cell

# The subprocess may use the base amount, plus the larger of two multiples of the file's size.
BASE_MEMORY_BYTES = 300_000_000
COMPRESSED_MEMORY_FACTOR = 100
DECOMPRESSED_MEMORY_FACTOR = 3

# A row's 1-based number and its cells, in which None is an empty cell.
SheetRow = tuple[int, list[object]]


class UnsavedFormula(NamedTuple):
    """A cell with a formula whose result the workbook does not store."""

    column_index: int  # an index into the cells of a `SheetRow`, which may be out of range
    row_number: int
    cell_name: str  # such as "B7"


class Sheet(NamedTuple):
    """An open sheet."""

    name: str  # the file's name, with the sheet's if the workbook has several
    height: int
    last_filled_rows: list[int]  # for each column; below the title rows, any filled row
    merge_ends: dict[int, int]  # from the first row of merged cells to their last row
    unsaved_formulas: list[UnsavedFormula]  # the last one in each column
    rows: Iterator[SheetRow]  # without the blank ones


@contextmanager
def open_sheet(
    file: InputFile,
    selector: str | int | None = None,
    remediation: str = "save one of {} as a workbook of its own",
) -> Iterator[Sheet]:
    """Open the sheet whose name or 1-based number is `selector`, or else the only one with data.

    If no single sheet matches, the error ends with `remediation`, formatted with the sheet names.
    """
    require_extra("python_calamine", extra="files", purpose=f"Reading {file.name}")
    decompressed_size = _check_archive(file) if file.start.startswith(b"PK") else 0
    memory_limit = BASE_MEMORY_BYTES + max(
        COMPRESSED_MEMORY_FACTOR * (file.size or 0), DECOMPRESSED_MEMORY_FACTOR * decompressed_size
    )
    script = Path(__file__).with_name("workbook_process.py")
    arguments = [memory_limit, remediation, *([] if selector is None else [selector])]
    with subprocess.Popen(
        [sys.executable, "-P", script, *map(str, arguments)],
        stdin=file.stream,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
    ) as process:

        def receive_message() -> Any:
            assert process.stdout
            try:
                message = pickle.load(process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise InputError(
                    f"{file.name}: reading it needs more than {memory_limit // 10**6:,} MB, the "
                    "limit for its size; delete any cells that lie far from the table, or save "
                    "the sheet as CSV UTF-8."
                ) from None
            if isinstance(message, Exception):
                raise create_corruption_error(file.name, message)
            if isinstance(message, str):
                raise InputError(f"{file.name}: {message}.")
            return message

        try:
            sheet_name, height, last_filled_rows, merge_ends, formulas = receive_message()
            name = f'{file.name}, sheet "{sheet_name}"' if sheet_name else file.name
            unsaved_formulas = list(map(UnsavedFormula._make, formulas))
            rows = (row for batch in iter(receive_message, None) for row in batch)
            yield Sheet(name, height, last_filled_rows, merge_ends, unsaved_formulas, rows)
        finally:
            process.kill()


def read_sheet_records(file: InputFile) -> tuple[list[Record], str]:
    """Read a workbook's only sheet as text cells. Return them with the prefix for a row number."""
    with open_sheet(file) as sheet:
        if sheet.unsaved_formulas:
            cell_name = sheet.unsaved_formulas[0].cell_name
            raise InputError(describe_unsaved_formula(sheet.name, cell_name))
        return list(map(to_record, sheet.rows)), f"{sheet.name}, row "


def to_record(row: SheetRow) -> Record:
    """Convert the typed cells of `row` to the text that they would have in CSV."""
    row_number, cells = row
    return row_number, list(map(format_cell, cells))


def describe_unsaved_formula(sheet_name: str, cell_name: str) -> str:
    """Return the message for a formula that has no saved result."""
    return (
        f"{sheet_name}, cell {cell_name}: the formula has no saved result, so its value is "
        "unknown; recalculate and save the workbook in a spreadsheet program."
    )


def _check_archive(file: InputFile) -> int:
    """Verify a zipped workbook's size and checksums, which Calamine does not. Return its size."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    try:
        with ZipFile(file.stream) as archive:
            names = [name.lower() for name in archive.namelist()]
            if not any(name == "content.xml" or name.startswith("xl") for name in names):
                raise InputError(f"{file.name}: this is a zip archive, not a workbook; unpack it.")
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            check_decompressed_size(file.name, size, file.size or 0, "save the sheet as CSV UTF-8")
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise ValueError("it uses a compression method that workbooks do not")
            if corrupt_member := archive.testzip():
                raise ValueError(f"{corrupt_member} fails its checksum")
    except InputError:
        raise
    except Exception as error:  # `zipfile` reports corruption with many types of exception.
        raise create_corruption_error(file.name, error) from None
    return size
