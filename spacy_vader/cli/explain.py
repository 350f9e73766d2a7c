"""`spacy-vader explain`: show the words and rules behind each text's score."""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from typing import Annotated

from spacy_vader.batch.scorer import BatchScorer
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
from spacy_vader.errors import InputError
from spacy_vader.explanation.builder import build_explanation
from spacy_vader.explanation.data import ExplanationData
from spacy_vader.io.readers.columns import ColumnSelector
from spacy_vader.io.readers.json_values import to_json
from spacy_vader.io.readers.table import Row, Table
from spacy_vader.io.writers.destination import open_output
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX
from spacy_vader.rendering.explanation.html import stream_page
from spacy_vader.rendering.explanation.terminal import DEFAULT_MAX_WORD_COUNT, TerminalView
from spacy_vader.rendering.terminal import create_console

_ALL_HELP = f"List every word, not only a sentence's strongest {DEFAULT_MAX_WORD_COUNT}."


def explain(
    sources: Sources = None,
    *,
    texts: Texts = None,
    output: Annotated[
        Path | None, create_option("--output", "PAGE.html", "Write a page.", "-o")
    ] = None,
    lists_all_words: Annotated[bool, Option("--all", help=_ALL_HELP)] = False,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each text.")] = False,
    aspects: AspectsOption = None,
    reader_options: ReaderOptions,
    scorer_options: ScorerOptions,
) -> None:
    """Show the words and rules behind each score, in the terminal or as a page.

    Plain text is read as a text a line. For an article or a book, add --format document.
    """
    if output and as_json:
        raise InputError("-o writes a page and --json prints JSON; give one of them.")
    if output and output.suffix.lower() not in (".html", ".htm", ""):
        raise InputError(f"{output}: -o writes a page; give a name that ends in .html.")
    input_paths = [*([] if texts else sources or ["-"]), *scorer_options.input_paths, aspects]
    with (
        open_corpus(sources, reader_options, texts) as table,
        open_output(None if output == Path("-") else output, input_paths) as stream,
    ):
        scorer = scorer_options.create_scorer(aspects)
        explanations = _explain_rows(table, reader_options.column, scorer, bool(output))
        if output:
            title = ", ".join(Path(source).name for source in sources or () if source != "-")
            stream.writelines(map(str.encode, stream_page(explanations, title)))
        elif as_json:
            for _, explanation in explanations:
                stream.write(f"{to_json(explanation.to_dict())}\n".encode())
        else:
            console = create_console()
            max_word_count = None if lists_all_words else DEFAULT_MAX_WORD_COUNT
            for index, (heading, explanation) in enumerate(explanations):
                if index:
                    console.line(2)
                console.print(TerminalView(explanation, heading, max_word_count), crop=False)


def _explain_rows(
    table: Table, requested_column: ColumnSelector, scorer: BatchScorer, shows_progress: bool
) -> Iterator[tuple[str, ExplanationData]]:
    """Yield the location and the explanation of each row, then print the input's notices."""
    column = table.find_column("text", requested_column)

    def get_checked_text(row: Row) -> str:
        text = table.get_text(row, column)
        scorer.check_length(text, table.format_location(row))
        return text

    rows, copies = tee(table)
    language_check = scorer.create_language_check(COMMAND_LANG_SYNTAX)
    explanations = scorer.map_docs(
        lambda doc, _: build_explanation(ExplanationData, doc[:], scorer.sentiment_attr),
        language_check.iter_checked(map(get_checked_text, copies)),
    )
    has_locations = table.name != "--text" and (table.format != "document" or table.file_column)
    row_count = 0
    with show_progress("Explaining", table.total_bytes, visible=shows_progress) as advance:
        for row_count, (row, explanation) in enumerate(zip(rows, explanations, strict=True), 1):
            yield table.format_location(row) if has_locations else "", explanation
            advance(row_count, table.bytes_read)
    if not row_count:
        raise InputError(f"{table.name} has no text to explain.")
    print_input_notices(table, texts=column)
    if table.format == "lines" and row_count > 1:
        print_notice(
            f"Each of the {row_count:,} lines is a text. For one text, add --format document."
        )
