"""Open what a command is given: files, standard input, `--text` or spaCy's saved Docs."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from spacy_vader.cli.options import ReaderOptions
from spacy_vader.errors import InputError
from spacy_vader.io.escaping import escape_single_line
from spacy_vader.io.formatting import format_count, format_number_list
from spacy_vader.io.labels import get_label_from_cats
from spacy_vader.io.readers.compression import WORKBOOK, get_stdin
from spacy_vader.io.readers.concat import open_concatenated
from spacy_vader.io.readers.formats import FORMATS, open_table
from spacy_vader.io.readers.table import Row, Table

DOCBIN_FORMAT = "spacy"


@contextmanager
def open_corpus(
    sources: Sequence[str] | None, options: ReaderOptions, texts: Sequence[str] | None = None
) -> Iterator[Table]:
    """Open `texts`, or else the files in `sources`. "-", or no source, means standard input."""
    if texts:
        if sources:
            raise InputError(f"Both {sources[0]} and --text were given; give one of them.")
        yield Table("--text", "rows", "text").read_texts(texts)
        return
    if not sources and get_stdin().isatty():
        raise InputError("There is nothing to read; give a file, --text or standard input.")
    with open_concatenated(sources or ["-"], partial(_open_source, options=options)) as table:
        if options.sheet and all(part.format != WORKBOOK for part in table.parts):
            print_notice(f"{table.name}: no workbook, so --sheet is not used.")
        yield table


@contextmanager
def _open_source(source: str | os.PathLike[str], options: ReaderOptions) -> Iterator[Table]:
    """Open one file or standard input as a table, which may be a DocBin."""
    name = os.fspath(source)
    format = options.format and options.format.lower()
    if format and format not in (known := (*FORMATS, DOCBIN_FORMAT)):
        raise InputError(f"--format is {options.format!r}; use one of {', '.join(known)}.")
    if format == DOCBIN_FORMAT or (not format and Path(name).suffix.lower() == f".{DOCBIN_FORMAT}"):
        data = get_stdin().read() if name == "-" else Path(name).read_bytes()
        name = "standard input" if name == "-" else name
        yield Table(name, DOCBIN_FORMAT, "document").read_rows(_read_docbin(name, data))
        return
    with open_table(name, **vars(replace(options, format=format))) as table:
        yield table


def print_notice(line: str) -> None:
    """Print `line`, escaped, on standard error."""
    print(escape_single_line(line), file=sys.stderr)


def print_input_notices(table: Table, **columns: str | None) -> None:
    """Print which of `columns` was used for each role, and which rows of `table` were skipped."""
    if len(table.columns) > 1 or table.header != ["text"]:
        used = ", ".join(f'{role} from "{name}"' for role, name in columns.items() if name)
        print_notice(f"{table.name}: {used}")
    for part in table.parts:
        if part.is_headerless and part.sample:
            print_notice(f"{part.name}: no header, so the first row is data.")
        prefix = "" if part is table else f"{part.name}: "
        for title in part.title_rows:
            print_notice(f'{prefix}Skipped a title above the header: "{title[:100]}".')
        if count := part.blank_row_count:
            locations = f"{part.unit.title()} {format_number_list(part.blank_line_numbers, count)}"
            print_notice(f"{prefix}Skipped {format_count(count, 'blank row')}. {locations}.")


def _read_docbin(name: str, data: bytes) -> Iterator[Row]:
    """Yield a row for each Doc in a DocBin: its text and, if it has `cats`, those and a label."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        docs = DocBin().from_bytes(data).get_docs(Vocab())
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{name}: this is not a file of Docs as spaCy's DocBin saves.") from None
    for doc_number, doc in enumerate(docs, 1):
        fields: dict[str, object] = {"text": doc.text}
        if doc.cats:
            fields |= {"label": get_label_from_cats(doc.cats), "cats": doc.cats}
        yield Row(doc_number, fields)
