"""The script that reads one sheet, in a process whose memory is limited.

Calamine allocates a sheet as a dense grid and copies each shared string, so a few kilobytes can
require gigabytes, and a failed allocation aborts the process. One limit here covers all such files.

The workbook arrives on standard input. Standard output carries pickles: the sheet's metadata,
batches of rows, and None. In their place, a string is an error message, an exception reports
corruption, and the end of the output means that memory ran out. To start quickly, the script
imports nothing from the package.
"""

import pickle
import posixpath
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from operator import itemgetter
from string import ascii_uppercase, digits
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

BATCH_ROW_COUNT = 500
TOP_ROW_COUNT = 20  # more rows than titles can take
MAX_EXACT_INTEGER = 2**53

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_XLSX_FORMULA_TAG = re.compile(rb"[<:]f[\s>/]")


class SheetMarkup(NamedTuple):
    """What Calamine does not report about a sheet. Rows and columns are 0-based indexes."""

    # From the (row, column) at the top left of each merged range to its last row.
    merges: dict[tuple[int, int], int]
    # From a column to the last row in which it has a formula with no saved result.
    unsaved_formulas: dict[int, int]


def _iter_messages(data: bytes, selector: str | None, remediation: str) -> Iterator[object]:
    """Yield the messages for the selected sheet of the workbook in `data`."""
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum

    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    names = [
        sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    matches = _match_sheet_names(workbook, names, selector)
    if not names:
        raise ValueError("it has no sheet")
    if len(matches) != 1:
        problem = (
            "several sheets hold data" if selector is None else f"it has no sheet {selector!r}"
        )
        yield f"{problem}; {remediation.format(', '.join(map(repr, matches or names)))}"
        return
    name, markup = matches[0], SheetMarkup({}, {})
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        markup.merges.update((first, last[0]) for first, last in sheet.merged_cell_ranges)
    except MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if data.startswith(b"PK"):
        archive = ZipFile(BytesIO(data))
        if "content.xml" in archive.namelist():
            _scan_ods_sheet(archive.read("content.xml"), name, markup)
        elif "xl/workbook.xml" in archive.namelist():
            _scan_xlsx_sheet(archive, name, markup)
    merges = sorted(markup.merges.items(), key=itemgetter(1))
    merge_ends = {top + 1: bottom + 1 for (top, _), bottom in merges}
    left = sheet.start[1] if sheet.start else 0
    formulas = [
        (column - left, row + 1, f"{_format_column_letters(column)}{row + 1}")
        for column, row in markup.unsaved_formulas.items()
    ]
    height = sheet.end[0] + 1 if sheet.end else 0
    yield (
        name if len(names) > 1 else "",
        height,
        _find_last_filled_rows(sheet),
        merge_ends,
        formulas,
    )
    rows = _iter_rows(sheet, markup.merges)
    while batch := list(islice(rows, BATCH_ROW_COUNT)):
        yield batch
    yield None


def _match_sheet_names(workbook: Any, names: list[str], selector: str | None) -> list[str]:
    """Return the sheets with the name or number `selector`, or without one those with data."""
    if selector is not None:
        matches = [name for name in names if name.strip().casefold() == selector.strip().casefold()]
        return matches or [name for number, name in enumerate(names, 1) if str(number) == selector]
    if len(names) < 2:
        return names
    sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    return [sheet.name for sheet in sheets if next(_iter_rows(sheet, {}), None)] or names[:1]


def _iter_rows(sheet: Any, merges: dict[tuple[int, int], int]) -> Iterator[tuple[int, list[Any]]]:
    """Yield the number and cells of each non-blank row. Fill vertical merges downwards."""
    from python_calamine import CellError

    if sheet.start is None:
        return
    left = sheet.start[1]
    merges_by_top_row: dict[int, list[tuple[int, int]]] = {}
    for (top, column), bottom in merges.items():
        if bottom > top and 0 <= column - left < sheet.width:
            merges_by_top_row.setdefault(top, []).append((column - left, bottom))
    open_merges: dict[int, tuple[int, object]] = {}
    for row_index, row in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True)):
        if row.count(None) == len(row) or not any(map(_is_filled, row)):
            continue
        for column, value in enumerate(row):
            if type(value) is float and value.is_integer() and abs(value) <= MAX_EXACT_INTEGER:
                row[column] = int(value)
            elif type(value) is CellError:
                row[column] = value.value
        for column, (bottom, value) in open_merges.items():
            if row_index <= bottom:
                row[column] = value
        for column, bottom in merges_by_top_row.get(row_index, ()):
            open_merges[column] = bottom, row[column]
        yield row_index + 1, row


def _is_filled(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value is not None


def _find_last_filled_rows(sheet: Any) -> list[int]:
    """Return each column's last filled row number, or its first one below `TOP_ROW_COUNT` rows."""
    last_rows = [0] * sheet.width
    open_columns = list(range(sheet.width))
    for row_count, (row_number, row) in enumerate(_iter_rows(sheet, {})):
        for column in open_columns:
            if _is_filled(row[column]):
                last_rows[column] = row_number
        if row_count >= TOP_ROW_COUNT:
            open_columns = [column for column in open_columns if last_rows[column] != row_number]
        if not open_columns:
            break
    return last_rows


def _scan_ods_sheet(content: bytes, name: str, markup: SheetMarkup) -> None:
    """Add the vertical merges and unsaved formulas of the .ods sheet `name` to `markup`."""
    if b"number-rows-spanned" not in content and b":formula=" not in content:
        return
    is_selected, row = False, 0
    for event, element in iterparse(BytesIO(content), ("start", "end")):
        if event == "start" and element.tag == _ODS_TABLE + "table":
            is_selected, row = element.get(_ODS_TABLE + "name") == name, 0
        elif event == "end" and element.tag == _ODS_TABLE + "table-row":
            column = 0
            for cell in element if is_selected else ():
                if (row_span := _get_ods_count(cell, "rows-spanned")) > 1:
                    markup.merges[row, column] = row + row_span - 1
                has_result = _ODS_VALUE_TYPE in cell.attrib or len(cell) > 0
                if _ODS_TABLE + "formula" in cell.attrib and not has_result:
                    markup.unsaved_formulas[column] = row
                column += _get_ods_count(cell, "columns-repeated")
            row += _get_ods_count(element, "rows-repeated")
            element.clear()


def _get_ods_count(element: Element, attribute: str) -> int:
    return int(element.get(f"{_ODS_TABLE}number-{attribute}", 1))


def _scan_xlsx_sheet(archive: ZipFile, name: str, markup: SheetMarkup) -> None:
    """Add the unsaved formulas of the .xlsx sheet `name` to `markup`."""
    workbook = fromstring(archive.read("xl/workbook.xml"))
    content = archive.read(_find_xlsx_sheet_path(archive, workbook, name))
    if not _XLSX_FORMULA_TAG.search(content):
        return
    # XlsxWriter stores 0 in place of each result, and requests a recalculation on loading.
    settings = workbook.iterfind("{*}calcPr")
    has_placeholders = any(item.get("fullCalcOnLoad") in ("1", "true") for item in settings)
    row = -1
    for _, element in iterparse(BytesIO(content)):
        if not element.tag.endswith("}row"):
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            letters = cell.get("r", "").rstrip(digits).upper()
            column = _parse_column_letters(letters) if letters else column + 1
            children = {child.tag.rpartition("}")[2]: child.text for child in cell}
            is_string = "is" in children or (cell.get("t") == "str" and "v" in children)
            is_placeholder = has_placeholders and children.get("v") == "0"
            if "f" in children and not is_string and (not children.get("v") or is_placeholder):
                markup.unsaved_formulas[column] = row
        element.clear()


def _find_xlsx_sheet_path(archive: ZipFile, workbook: Element, name: str) -> str:
    """Return the name of the archive member that holds the sheet `name`."""
    sheet = next(item for item in workbook.iterfind(".//{*}sheet") if item.get("name") == name)
    relation_id = next(value for key, value in sheet.items() if key.endswith("}id"))
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(item.attrib["Target"] for item in relations if item.get("Id") == relation_id)
    path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/").lower()
    return next(member for member in archive.namelist() if member.lower() == path)


def _parse_column_letters(letters: str) -> int:
    """Return the 0-based column of `letters`: 0 for "A", and 26 for "AA"."""
    prefix_number = _parse_column_letters(letters[:-1]) + 1 if len(letters) > 1 else 0
    return 26 * prefix_number + ascii_uppercase.index(letters[-1])


def _format_column_letters(column: int) -> str:
    """Return the letters of a 0-based column: "A" for 0, and "AA" for 26."""
    quotient, remainder = divmod(column, 26)
    return (_format_column_letters(quotient - 1) if quotient else "") + ascii_uppercase[remainder]


def main(memory_limit: str, remediation: str, selector: str | None = None) -> None:
    """Limit this process to `memory_limit` bytes, and write the selected sheet's messages."""
    from python_calamine import PasswordError

    with suppress(ImportError, ValueError, OSError):  # Not every system has resource limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (int(memory_limit), int(memory_limit)))
    output = sys.stdout.buffer
    try:
        sys.stdin.buffer.seek(0)
        for message in _iter_messages(sys.stdin.buffer.read(), selector, remediation):
            output.write(pickle.dumps(message))
    except PasswordError:
        pickle.dump("the workbook has a password; save a copy without one", output)
    except BaseException as error:  # A Rust panic is not an `Exception`.
        if not isinstance(error, MemoryError) and "limit exceeded" not in str(error).lower():
            pickle.dump(ValueError(str(error)), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
