"""`spacy-vader induce`: build a pipeline from unlabelled texts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import zip_longest
from typing import Annotated, Any

from spacy_vader.cli.corpus import open_corpus, print_input_notices
from spacy_vader.cli.options import (
    KeepGroupWords,
    Lang,
    LexiconName,
    Option,
    OutputDirectory,
    ReaderOptions,
    SourcesArgument,
    create_count_option,
    create_option,
)
from spacy_vader.cli.progress import show_progress
from spacy_vader.io.escaping import escape_single_line
from spacy_vader.io.formatting import format_count
from spacy_vader.io.readers.table import Table
from spacy_vader.io.texts import check_length
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX, LanguageCheck
from spacy_vader.rendering.terminal import create_console

ROWS_PER_PROGRESS_UPDATE = 1000


def induce(
    sources: Annotated[list[str], SourcesArgument("CORPUS...", "Files, or - for standard input.")],
    *,
    output: OutputDirectory,
    seeds: Annotated[
        str | None,
        create_option("--seeds", "FILE", "Build your own scale from these words and values."),
    ] = None,
    lang: Lang = None,
    lexicon: LexiconName = None,
    k: Annotated[
        int | None,
        create_option("--k", "N", "With --seeds, the dimensions; by default up to 300.", "-k"),
    ] = None,
    min_n: Annotated[
        str | None,
        create_option("--min-n", "N", "With --seeds, divide by at least N words, or auto."),
    ] = None,
    min_count: Annotated[
        int, Option("--min-count", metavar="N", help="Leave out rarer words.")
    ] = 5,
    keep_group_words: KeepGroupWords = False,
    top: Annotated[int, create_count_option("--top", "Show N words at each end.")] = 15,
    reader_options: ReaderOptions,
) -> None:
    """Induce a lexicon from unlabelled texts.

    It adapts the language's lexicon to them. With --seeds, it builds a new scale by Latent Semantic
    Scaling.
    """
    # Importing spaCy takes a second, which --help should not wait for.
    from spacy_vader import lss
    from spacy_vader.pipeline.loading import load
    from spacy_vader.pipeline.saving import LSS_FILE, check_destination, save_pipeline
    from spacy_vader.training.induction import run_induction

    check_destination(output, inputs=[*sources, seeds, lexicon])
    with (
        open_corpus(sources, reader_options) as table,
        show_progress("Inducing") as update_progress,
    ):
        column = table.find_column("text", reader_options.column)
        texts = _iter_texts(table, column, update_progress)
        induced, details = run_induction(
            LanguageCheck(COMMAND_LANG_SYNTAX, lang).iter_checked(texts),
            lang or "en",
            seeds=seeds,
            lexicon=lexicon,
            k=k,
            min_n=_parse_min_n(min_n),
            min_count=min_count,
            keep_group_words=keep_group_words,
        )
    print_input_notices(table, texts=column)
    valences = induced.additions | induced.valences
    extra_files = {}
    if isinstance(details, lss.Model):
        extra_files[LSS_FILE] = details.to_json().encode()
        summary = (
            f"Scaled {len(valences):,} terms by {format_count(len(details.seeds), 'seed word')}, "
            f"with k = {details.k} and min_n = {induced.scoring.min_n:g}."
        )
    else:
        valences = {term: valences[term] for term in details.frequent_terms if term in valences}
        summary = (
            f"Read {details.text_count:,} different texts. The evidence is {details.evidence:.2f}, "
            f"which gives them {details.corpus_share:.0%} of the blend."
        )
    save_pipeline(load(induced.lang, lexicon=induced), output, extra_files=extra_files)
    print(summary)
    _print_extreme_terms(valences, top, "")
    if not isinstance(details, lss.Model):
        _print_extreme_terms(induced.additions, top, " new")
    print()
    print(escape_single_line(f"Wrote {output}; open it with spacy.load, or give it to --model."))


def _parse_min_n(option_value: str | None) -> Any:
    """Convert the value of --min-n to a number if possible; `run_induction` validates it."""
    with suppress(ValueError):
        return None if option_value is None else float(option_value)
    return str(option_value).lower()


def _iter_texts(
    table: Table, column: str, update_progress: Callable[[int, float], None]
) -> Iterator[str]:
    """Yield the text in `column` of each row, after checking its length."""
    for row_count, row in enumerate(table, 1):
        text = table.get_text(row, column)
        check_length(text, table.format_location(row))
        if row_count % ROWS_PER_PROGRESS_UPDATE == 0:
            update_progress(row_count, 0)
        yield text


def _print_extreme_terms(valences: Mapping[str, float], limit: int, header_suffix: str) -> None:
    """Print up to `limit` of the most positive and of the most negative terms, side by side."""
    from rich.table import Table as RichTable

    def format_cells(term: str | None) -> tuple[str, str]:
        return ("", "") if term is None else (escape_single_line(term), f"{valences[term]:+.2f}")

    ranked = sorted(valences, key=valences.__getitem__)
    positive_terms = [term for term in ranked[::-1][:limit] if valences[term] > 0]
    negative_terms = [term for term in ranked[:limit] if valences[term] < 0]
    table = RichTable(box=None, padding=(0, 3, 0, 0))
    for header in ("Highest", "Lowest"):
        table.add_column(header + header_suffix, overflow="fold")
        table.add_column(justify="right")
    for positive_term, negative_term in zip_longest(positive_terms, negative_terms):
        table.add_row(*format_cells(positive_term), *format_cells(negative_term))
    if table.rows:
        create_console().print("", table)
