"""Workbook formulas that have no saved result."""

import pytest
from reader_helpers import (
    get_read_error,
    read_texts,
    temporary_working_directory,  # noqa: F401 (a fixture)
)

from spacy_vader.errors import InputError
from spacy_vader.io.readers.aspects import read_aspects

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def write_workbook(rows, result=0):
    """Write `rows` from cell B2 of the second sheet, with `result` saved for each formula."""
    import xlsxwriter

    with xlsxwriter.Workbook("a.xlsx") as workbook:
        workbook.add_worksheet()
        sheet = workbook.add_worksheet()
        for row_index, cells in enumerate(rows, 1):
            for column_index, cell in enumerate(cells, 1):
                results = [None, result] if cell.startswith("=") else []
                sheet.write(row_index, column_index, cell, *results)
    return "a.xlsx"


def test_text_formula_with_placeholder_result_raises():
    write_workbook([["id", "text"], ["a", "Good"], ["b", '="Bad"']])
    assert "cell C4: the formula has no saved result" in get_read_error("a.xlsx")


def test_text_formula_without_result_raises_in_otherwise_blank_row():
    import openpyxl

    workbook = openpyxl.Workbook()
    for cell in ("text", "Good", '="Bad"'):
        workbook.active.append([cell])
    workbook.save("a.xlsx")
    assert "cell A3: the formula has no saved result" in get_read_error("a.xlsx", column="text")


def test_ods_text_formula_without_result_raises():
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow

    document, table = OpenDocumentSpreadsheet(), Table(name="Data")
    strings = [TableCell(valuetype="string", stringvalue=text) for text in ("text", "Good")]
    for cell in (*strings, TableCell(formula='of:="Bad"')):
        table.addElement(row := TableRow())
        row.addElement(cell)
    document.spreadsheet.addElement(table)
    document.save("a.ods")
    assert "cell A3: the formula has no saved result" in get_read_error("a.ods")


def test_formula_with_saved_result_gives_that_result():
    assert read_texts(write_workbook([["text"], ['="Bad"']], result="Bad")) == ["Bad"]


def test_unsaved_formula_in_other_column_warns_unless_text_column_is_a_guess():
    write_workbook([["plan", "why"], ["Basic plan", '="Too slow"']])
    assert "cell C3" in get_read_error("a.xlsx")
    with pytest.warns(UserWarning, match="cell C3"):
        assert read_texts("a.xlsx", column="plan") == ["Basic plan"]


def test_read_aspects_unsaved_formula_raises():
    with pytest.raises(InputError, match="cell C2: the formula has no saved result"):
        read_aspects(write_workbook([["food", '="pizza"']]))
