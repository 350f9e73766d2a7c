"""`spacy-vader train`: learn a lexicon from a file's labels or scores."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from rich.table import Table

from spacy_vader.cli.corpus import open_corpus, print_input_notices, print_notice
from spacy_vader.cli.options import (
    KeepGroupWords,
    LabelOptions,
    Lang,
    OutputDirectory,
    ReaderOptions,
    SourcesArgument,
    create_count_option,
    create_option,
)
from spacy_vader.cli.progress import show_progress
from spacy_vader.errors import InputError
from spacy_vader.io.escaping import escape_single_line
from spacy_vader.io.formatting import format_count, format_signed
from spacy_vader.io.readers.labelled_corpus import LabelledCorpus
from spacy_vader.lexicon.keywords import LearningKeywords
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX, LanguageCheck
from spacy_vader.lexicon.settings import Settings
from spacy_vader.pipeline.loading import load
from spacy_vader.pipeline.saving import LEXICON_PATH, check_destination, save_pipeline
from spacy_vader.rendering.terminal import create_console
from spacy_vader.result import Label

if TYPE_CHECKING:
    from spacy_vader.training import ValenceUpdate, ValidationMetrics

# The heading and the number format of each metric.
_METRIC_FORMATS = {
    "accuracy": ("Accuracy", ".1%"),
    "macro_f1": ("Macro-F1", ".3f"),
    "pearson": ("Pearson", ".3f"),
    "spearman": ("Spearman", ".3f"),
}
_NO_GAIN_MESSAGE = (
    "Learning did not clearly beat the starting lexicon on held-out texts, so its entries were "
    "kept. More labelled texts may help."
)
_SOURCES_HELP = "Files of labelled texts, or - for standard input."


def train(
    sources: Annotated[list[str], SourcesArgument("DATA...", _SOURCES_HELP)],
    *,
    output: OutputDirectory,
    dev: Annotated[
        str | None, create_option("--dev", "DATA", "Texts to report on, not to fit.")
    ] = None,
    lang: Lang = None,
    user_settings: LearningKeywords,
    keep_group_words: KeepGroupWords = False,
    top: Annotated[int, create_count_option("--top", "Show N entries that moved most.")] = 15,
    label_options: LabelOptions,
    reader_options: ReaderOptions,
) -> None:
    """Learn a lexicon from labelled texts, and write it as a spaCy pipeline.

    It starts from --lexicon, and leaves --overrides as they are.
    """
    from spacy_vader.training import (  # --help needs no SciPy
        compute_validation_metrics,
        learn_lexicon,
    )

    setting_paths: list[Any] = [user_settings.get("lexicon"), user_settings.get("overrides")]
    check_destination(output, inputs=[*sources, dev, *setting_paths])
    settings = Settings(lang or "en", user_settings)
    original = settings.resolve()
    texts, targets = _read_examples(sources, lang, reader_options, label_options)
    dev_examples = _read_examples([dev], lang, reader_options, label_options) if dev else None
    with show_progress("Learning"):
        result = learn_lexicon(texts, targets, settings, keep_group_words=keep_group_words)
    heading, before, after = "Held out", result.before, result.after
    if dev_examples:
        heading = "Dev"
        before, after = (
            compute_validation_metrics(original, *dev_examples),
            compute_validation_metrics(result.lexicon, *dev_examples),
        )
    save_pipeline(load(original.lang, lexicon=result.lexicon), output)

    console = create_console()
    console.print("", _build_metrics_table(heading, before, after))
    if top and result.moved:
        console.print("", _build_updates_table(result.moved[:top]))
    new_count = sum(update.before is None for update in result.moved)
    console.print(f"\nEntries: {len(result.moved) - new_count:,} changed, {new_count:,} new.")
    if not result.moved:
        console.print(_NO_GAIN_MESSAGE)
    message = f"Saved the pipeline to {output}; its lexicon is {output / LEXICON_PATH}."
    console.print(escape_single_line(message), soft_wrap=True)


def _read_examples(
    sources: list[str], lang: str | None, reader_options: ReaderOptions, label_options: LabelOptions
) -> tuple[list[str], Sequence[Label | float]]:
    """Read the texts of `sources` with their gold labels or, without those, their scores."""
    with open_corpus(sources, reader_options) as table:
        corpus = LabelledCorpus(
            table, reader_options.column, **vars(label_options), stars_are_scores=True
        )
        texts, targets, skipped_count = corpus.read_examples()
    if not texts:
        raise InputError(f"The label map skips every row of {table.name}; keep some of them.")
    LanguageCheck(COMMAND_LANG_SYNTAX, lang).check_batch(texts)
    columns = {
        format_count(len(texts), "text"): corpus.text_column,
        "labels": corpus.label_column,
        "scores": None if corpus.label_parser else corpus.score_column,
    }
    print_input_notices(table, **columns)
    if skipped_count:
        print_notice(f"Skipped {format_count(skipped_count, 'row')} by the label map.")
    return texts, targets


def _create_comparison_table(heading: str) -> Table:
    """Create an empty table with the columns `heading`, "Before" and "After"."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column(heading, min_width=24)
    table.add_column("Before", justify="right", min_width=7)
    table.add_column("After", justify="right", min_width=7)
    return table


def _build_metrics_table(
    heading: str, before: "ValidationMetrics", after: "ValidationMetrics"
) -> Table:
    """Tabulate the validation metrics of the starting and the learned lexicon."""
    table = _create_comparison_table(f"{heading}: {format_count(after.texts, 'text')}")
    for field, (name, number_format) in _METRIC_FORMATS.items():
        values = [getattr(before, field), getattr(after, field)]
        if values != [None, None]:
            cells = ["none" if value is None else format(value, number_format) for value in values]
            table.add_row(name, *cells)
    for label, recall in (after.recalls or {}).items():
        table.add_row(f"Recall, {label}", f"{(before.recalls or {})[label]:.1%}", f"{recall:.1%}")
    return table


def _build_updates_table(updates: Sequence["ValenceUpdate"]) -> Table:
    """Tabulate each updated term with its valence before and after learning."""
    table = _create_comparison_table("Moved most")
    for term, before, after in updates:
        before_text = "new" if before is None else format_signed(before)
        table.add_row(escape_single_line(term), before_text, format_signed(after))
    return table
