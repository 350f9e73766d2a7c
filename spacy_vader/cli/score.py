"""`spacy-vader score`: write each row of a corpus with its scores."""

import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

from spacy_vader.batch.jobs import check_job_count, open_ordered_map, reduce_gc_frequency
from spacy_vader.batch.scoring_task import ScoringTask
from spacy_vader.cli.corpus import open_corpus, print_input_notices, print_notice
from spacy_vader.cli.options import (
    AspectsOption,
    Option,
    ReaderOptions,
    ScorerOptions,
    Sources,
    Texts,
    create_option,
)
from spacy_vader.cli.progress import show_progress
from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.formatting import MAX_LISTED_NUMBER_COUNT, format_count, format_number_list
from spacy_vader.io.readers.batches import Batch, read_batches, spool_batches
from spacy_vader.io.readers.compression import COMPRESSIONS, get_format_suffix
from spacy_vader.io.readers.formats import SUFFIXES
from spacy_vader.io.readers.table import Table
from spacy_vader.io.readers.wrapped_prose import reject_wrapped_prose
from spacy_vader.io.writers.base import Writer
from spacy_vader.io.writers.columns import (
    SCORE_COLUMNS,
    SENTENCE_COLUMNS,
    AddedColumns,
    get_aspect_columns,
    warn_if_renamed,
)
from spacy_vader.io.writers.delimited import DelimitedWriter
from spacy_vader.io.writers.destination import open_output
from spacy_vader.io.writers.json_rows import JsonWriter
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX
from spacy_vader.result import Label

SEPARATORS = {"csv": ",", "tsv": "\t"}
BINARY_FORMAT_MODULES = {"xlsx": "xlsxwriter", "parquet": "pyarrow.parquet"}
OUTPUT_FORMATS = (*SEPARATORS, "jsonl", "json", *BINARY_FORMAT_MODULES, "table")
OUTPUT_SUFFIXES = SUFFIXES | {".xlsx": "xlsx", ".parquet": "parquet", ".pq": "parquet"}

_OUTPUT_HELP = "Write a .csv, .tsv, .jsonl or .json, with or without .gz, or an .xlsx or .parquet."


def score(
    sources: Sources = None,
    *,
    output: Annotated[
        Path | None,
        create_option("--output", "FILE", _OUTPUT_HELP, "-o"),
    ] = None,
    texts: Texts = None,
    by_sentence: Annotated[
        bool, Option("--by-sentence", help="Write a row for each sentence.")
    ] = False,
    aspects: AspectsOption = None,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", help="Score in N processes.")] = 1,
    output_format: Annotated[
        str | None,
        Option("--output-format", metavar="NAME", help=f"One of {', '.join(OUTPUT_FORMATS)}."),
    ] = None,
    escape_formulas: Annotated[
        bool,
        Option(
            "--escape-formulas/--no-escape-formulas",
            help="In CSV and TSV, put ' before text that a spreadsheet would run.",
        ),
    ] = True,
    reader_options: ReaderOptions,
    scorer_options: ScorerOptions,
) -> None:
    """Add sentiment scores to each row of one or more files.

    Without -o, a terminal gets a table and a pipe gets JSON Lines.
    """
    check_job_count(jobs)
    output = None if output == Path("-") else output
    output_format = _choose_output_format(output_format, output)
    if output_format in BINARY_FORMAT_MODULES:
        _check_binary_output(output_format, output)
    with ExitStack() as stack:
        table = stack.enter_context(open_corpus(sources, reader_options, texts))
        text_column = table.find_column("text", reader_options.column)
        for part in table.parts:
            if by_sentence and part.format == "lines" and not reader_options.format:
                reject_wrapped_prose(part)
        inputs = [*([] if texts else sources or ["-"]), *scorer_options.input_paths, aspects]
        stream = stack.enter_context(open_output(output, inputs))

        # Loading a model takes seconds, so the checks that do not need it come first.
        scorer = scorer_options.create_scorer(aspects)
        default_columns = AddedColumns(
            SENTENCE_COLUMNS if by_sentence else [],
            SCORE_COLUMNS,
            get_aspect_columns(scorer.aspects),
        )
        check_texts = scorer.create_language_check(COMMAND_LANG_SYNTAX).check_batch
        iter_batches = partial(read_batches, table, text_column, scorer.check_length, check_texts)
        columns, header = table.columns, table.header
        batches: Iterable[Batch]
        if by_sentence and table.format == "document":  # Each row would repeat the whole file.
            columns = header = [table.file_column] if table.file_column else []
            batches = (_select_columns(batch, columns) for batch in iter_batches())
        elif table.has_keys and output_format in (*SEPARATORS, *BINARY_FORMAT_MODULES):
            # The header must have the keys of all rows.
            keys, batches = stack.enter_context(spool_batches(iter_batches()))
            columns = header = list(dict.fromkeys([*columns, *keys]))
        else:
            batches = iter_batches(reserved_keys=default_columns.resolve_collisions(columns).names)

        writer: Writer
        if output_format == "table":
            from spacy_vader.rendering.score_table import TableWriter

            writer = TableWriter(
                table.sample, columns, text_column, list(scorer.aspects), by_sentence=by_sentence
            )
        else:
            writer = _create_file_writer(
                output_format, table, columns, header, default_columns, escape_formulas
            )
        if writer.pop_escaped_indexes():
            print_notice("Put ' before a formula in the header.")
        task = ScoringTask(scorer, writer, by_sentence)
        row_count, label_counts = _write_scored_batches(task, batches, jobs, stream, table)
    print_input_notices(table, texts=text_column)
    if omitted := ", ".join(writer.omitted_columns):
        print_notice(f"Too wide to show: {omitted}. With -o, every column is written.")
    if sys.stderr.isatty():
        _print_summary(row_count, label_counts, by_sentence, output)


def _choose_output_format(requested_format: str | None, output: Path | None) -> str:
    """Return the format that `--output-format` names, or else the one that suits `output`."""
    if requested_format is not None:
        if requested_format.lower() not in OUTPUT_FORMATS:
            raise InputError(
                f"--output-format is {requested_format!r}; "
                f"expected one of {', '.join(OUTPUT_FORMATS)}."
            )
        return requested_format.lower()
    if output is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    suffix = get_format_suffix(output)
    if suffix and suffix not in OUTPUT_SUFFIXES:
        raise InputError(
            f"{output}: the suffix {suffix} is not an output format; "
            "use .csv, .tsv, .jsonl, .json, .xlsx or .parquet, or give --output-format."
        )
    return OUTPUT_SUFFIXES.get(suffix, "jsonl")


def _check_binary_output(output_format: str, output: Path | None) -> None:
    """Reject a terminal, a compression suffix or a missing library before any row is scored."""
    if output is None and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {output_format}; give a file with -o.")
    if output and output.suffix.lower() in COMPRESSIONS:
        raise InputError(f"{output}: {output_format} is already compressed; omit {output.suffix}.")
    module = BINARY_FORMAT_MODULES[output_format]
    require_extra(module, extra="files", purpose=f"Writing {output_format}")


def _select_columns(batch: Batch, columns: list[str]) -> Batch:
    return batch._replace(rows=[{name: row[name] for name in columns} for row in batch.rows])


def _create_file_writer(
    output_format: str,
    table: Table,
    columns: list[str],
    header: list[str],
    default_columns: AddedColumns,
    escape_formulas: bool,
) -> Writer:
    """Create the writer for a file format, and warn if the added columns need a suffix.

    `columns` are the unique keys of the input's fields, and `header` their original names.
    """
    added_columns = default_columns.resolve_collisions(columns)
    for names, default_names in zip(added_columns, default_columns, strict=True):
        warn_if_renamed(names, default_names)
    if output_format == "parquet":
        from spacy_vader.io.writers.parquet import ParquetWriter

        return ParquetWriter(table, columns, added_columns)
    if output_format == "xlsx":
        from spacy_vader.io.writers.workbook import WorkbookWriter

        return WorkbookWriter(columns, header + added_columns.names)
    if output_format in SEPARATORS:
        return DelimitedWriter(
            SEPARATORS[output_format],
            columns,
            header,
            added_columns,
            escape_formulas=escape_formulas,
        )
    return JsonWriter(added_columns, as_list=output_format == "json")


def _write_scored_batches(
    task: ScoringTask, batches: Iterable[Batch], process_count: int, stream: BinaryIO, table: Table
) -> tuple[int, Counter[Label]]:
    """Score and write every batch. Return the input row count and the count of each label."""
    row_count, label_counts = 0, Counter[Label]()
    escaped_count, escaped_row_numbers = 0, list[int]()
    with (
        reduce_gc_frequency(),
        open_ordered_map(task, process_count) as map_task,
        show_progress("Scoring", table.total_bytes, visible=not stream.isatty()) as set_progress,
        task.writer.open_sink(stream) as write_chunks,
    ):
        for result in map_task(batches):
            write_chunks(result.chunks)
            if escaped_count < MAX_LISTED_NUMBER_COUNT:
                escaped_row_numbers += (row_count + index + 1 for index in result.escaped_indexes)
            escaped_count += len(result.escaped_indexes)
            row_count += result.row_count
            label_counts += result.label_counts
            set_progress(row_count, result.bytes_read)
    if escaped_count:
        print_notice(
            f"Put ' before a formula in {format_count(escaped_count, 'row')}. "
            f"Row {format_number_list(escaped_row_numbers, escaped_count)}."
        )
    return row_count, label_counts


def _print_summary(
    row_count: int, label_counts: Counter[Label], by_sentence: bool, output: Path | None
) -> None:
    """Print the number of rows and of each label, and the output path, to standard error."""
    total = format_count(row_count, "row")
    if by_sentence:
        total = f"{format_count(label_counts.total(), 'sentence')} in {total}"
    counts = ", ".join(f"{label_counts[label]:,} {label}" for label in Label)
    print_notice(f"Scored {total}: {counts}." + (f" Wrote {output}." if output else ""))
