"""`spacy-vader report`: what a corpus complains about, and whether it is getting worse."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

from spacy_vader.batch.jobs import check_job_count, open_ordered_map, reduce_gc_frequency
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.cli.corpus import open_corpus, print_input_notices, print_notice
from spacy_vader.cli.options import (
    AspectsOption,
    Option,
    ReaderOptions,
    ScorerOptions,
    Sources,
    create_option,
)
from spacy_vader.cli.progress import show_progress
from spacy_vader.errors import InputError
from spacy_vader.io.readers.batches import read_batches
from spacy_vader.io.readers.columns import find_column_index
from spacy_vader.io.readers.table import Row, Table
from spacy_vader.io.writers.destination import open_output
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX
from spacy_vader.rendering.report.views import Report, get_report_format
from spacy_vader.reporting.builder import build_report
from spacy_vader.reporting.counting import BatchCounter, BatchCounts
from spacy_vader.reporting.options import ReportOptions
from spacy_vader.reporting.rows import RowBatch, drop_duplicates
from spacy_vader.reporting.suggestion import suggest_public_aspects

BUFFERED_BATCH_COUNT = 5  # A pipe can be read only once, so its aspects are suggested from these.
MAX_TITLE_FILE_COUNT = 3

_OUTPUT_HELP = (
    "Write the page (.html) or its numbers (.json). Without it, only a summary is printed."
)
_DATE_ORDER_HELP = "dmy, mdy or ymd, where the dates do not show which number is the day."
_PERIOD_HELP = "day, week, month or year. By default it suits the dates."
_QUOTES_HELP = "masked (one clause, without names, addresses or long numbers), full or none."


def report(
    sources: Sources = None,
    *,
    output: Annotated[Path | None, create_option("--output", "FILE", _OUTPUT_HELP, "-o")] = None,
    by: Annotated[
        str | None, create_option("--by", "COLUMN", "Compare this column's groups.")
    ] = None,
    date: Annotated[
        str | None, create_option("--date", "COLUMN", "Show the trend over it.")
    ] = None,
    aspects: AspectsOption = None,
    date_order: Annotated[
        str | None, create_option("--date-order", "ORDER", _DATE_ORDER_HELP)
    ] = None,
    period: Annotated[str | None, create_option("--period", "UNIT", _PERIOD_HELP)] = None,
    quotes: Annotated[str, create_option("--quotes", "MODE", _QUOTES_HELP)] = "masked",
    title: Annotated[str | None, create_option("--title", "TEXT", "The page's heading.")] = None,
    as_json: Annotated[bool, Option("--json", help="Give the numbers as JSON.")] = False,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", help="Score in N processes.")] = 1,
    reader_options: ReaderOptions,
    scorer_options: ScorerOptions,
) -> None:
    """Sum up what people complain about and whether it is getting worse, as one page.

    With no --aspects, it suggests some from the texts.
    """
    check_job_count(jobs)
    format = _choose_format(output, as_json)
    output = None if output == Path("-") else output
    input_paths = [*(sources or ["-"]), aspects, *scorer_options.input_paths]
    with open_corpus(sources, reader_options) as table, open_output(output, input_paths) as stream:
        column = table.find_column("text", reader_options.column)
        by, date = _find_column(table, by, "--by"), _find_column(table, date, "--date")
        title = _build_title(sources or []) if title is None else title
        choices: tuple[Any, Any, Any] = date_order, period, quotes  # ReportOptions validates them.
        options = ReportOptions(title, by, date, *choices, date_order_syntax="--date-order {}")
        scorer = scorer_options.create_scorer(aspects)
        batches = drop_duplicates(_read_rows(table, column, options, scorer), options.date_order)
        aspects_suggested = not scorer.aspects
        if aspects_suggested and sources and all(map(_is_regular_file, sources)):
            # A first pass over every row also finds a topic that comes up late in a file.
            with open_corpus(sources, reader_options) as first_pass:
                rows = _read_rows(first_pass, column, options, scorer)
                sample = drop_duplicates(rows, options.date_order)
                scorer.set_aspects(suggest_public_aspects(scorer, sample))
        elif aspects_suggested:
            buffered = list(islice(batches, BUFFERED_BATCH_COUNT))
            scorer.set_aspects(suggest_public_aspects(scorer, buffered))
            batches = chain(buffered, batches)
        counter = BatchCounter(scorer, options.date_order)
        with reduce_gc_frequency(), open_ordered_map(counter, jobs) as count_batches:
            counts = _track_progress(count_batches(batches), table)
            data = build_report(counts, scorer, options, aspects_suggested=aspects_suggested)
        result = Report(**vars(data))
        stream.write(result.to_bytes(format) if format else f"{result}\n".encode(errors="replace"))
    print_input_notices(table, texts=column, groups=by, dates=date)
    if sys.stderr.isatty():
        if output:
            print_notice(f"{result.summary} Wrote {output}.")
        elif not format:
            print_notice("For the whole report, add -o report.html.")


def _choose_format(output: Path | None, as_json: bool) -> str | None:
    """Return "html" or "json", or None if only the summary is to be printed."""
    if not as_json:
        return get_report_format(output) if output else None
    if output and output.suffix and get_report_format(output) != "json":
        raise InputError(f"--json conflicts with the HTML output {output}; give one of them.")
    return "json"


def _build_title(sources: list[str]) -> str:
    """Return the names of the input files, or the first name and a count if there are many."""
    names = [Path(source).name for source in sources if source != "-"]
    if len(names) > MAX_TITLE_FILE_COUNT:
        return f"{names[0]} and {len(names) - 1:,} more"
    return ", ".join(names)


def _is_regular_file(source: str) -> bool:
    return source != "-" and Path(source).is_file()


def _find_column(table: Table, name: str | None, option: str) -> str | None:
    """Return the one column of `table` that matches `name`, which is the value of `option`."""
    if name is None:
        return None
    return table.columns[find_column_index(table.columns, name, option, table.name)]


def _read_rows(
    table: Table, column: str, options: ReportOptions, scorer: BatchScorer
) -> Iterator[RowBatch]:
    """Yield the texts of `column` with their group and date cells. An empty table is an error."""
    batch = None
    check_texts = scorer.create_language_check(COMMAND_LANG_SYNTAX).check_batch
    for batch in read_batches(table, column, scorer.check_length, check_texts):
        table_rows = (Row(0, fields) for fields in batch.rows)
        rows = [
            (text, row.get(options.by), row.get(options.date))
            for text, row in zip(batch.texts, table_rows, strict=True)
        ]
        yield RowBatch(rows, batch.bytes_read)
    if batch is None:
        raise InputError(f"{table.name} has no text to report on.")


def _track_progress(batches: Iterable[BatchCounts], table: Table) -> Iterator[BatchCounts]:
    """Yield the batches unchanged, and advance a progress bar."""
    row_count = 0
    with show_progress("Scoring", table.total_bytes) as advance:
        for batch in batches:
            row_count += batch.row_count
            advance(row_count, batch.bytes_read)
            yield batch
