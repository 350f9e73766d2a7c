"""The public `Evaluation` class, which prints as terminal tables."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from spacy_vader.evaluation.data import EvaluationData
from spacy_vader.evaluation.metrics import CLASSES, CONFIDENCE_LEVEL
from spacy_vader.io.formatting import format_count, format_signed, truncate_text
from spacy_vader.rendering.colors import LABEL_STYLES, get_sign_style
from spacy_vader.rendering.terminal import render_plain_text

MAX_TERM_WIDTH = 28


class Evaluation(EvaluationData):
    """How well predictions agree with gold labels or scores. It prints as tables."""

    def __rich__(self) -> RenderableType:
        parts: list[RenderableType] = [_build_summary_table(self)]
        if self.confusion:
            parts += ["", _build_class_table(self), "", _build_confusion_table(self)]
        if self.culprits:
            parts += ["", _build_error_term_table(self)]
        if unmatched_count := self.errors_without_known_words:
            errors = format_count(self.labelled_count - self.correct_count, "error")
            parts += ["", Text(f"In {unmatched_count:,} of {errors}, no word was in the lexicon.")]
        return Group(*parts)

    def __repr__(self) -> str:
        return render_plain_text(self)


def _build_summary_table(evaluation: EvaluationData) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(style="dim")
    for row in _iter_summary_rows(evaluation):
        table.add_row(*row)
    return table


def _iter_summary_rows(evaluation: EvaluationData) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the formatted value and a note for each overall metric that applies."""
    skipped = evaluation.skipped
    yield "Texts", f"{evaluation.texts:,}", f"and {skipped:,} skipped" if skipped else ""
    if evaluation.confusion:
        low, high = evaluation.interval
        note = f"{CONFIDENCE_LEVEL:.0%} confidence interval {low:.1%} to {high:.1%}"
        yield "Accuracy", f"{evaluation.accuracy:.1%}", note
        if evaluation.accuracy_by_sign is not None and evaluation.neutral_answers:
            neutral_count = format_count(evaluation.neutral_answers, "neutral answer")
            yield "", "", f"no label is neutral, so {neutral_count} counted as wrong"
            note = "if those go by the compound's sign, with 0 as positive"
            yield "By sign", f"{evaluation.accuracy_by_sign:.1%}", note
        yield "Baseline", f"{evaluation.baseline:.1%}", f"always answering {evaluation.majority}"
        yield "Macro-F1", f"{evaluation.macro_f1:.3f}", ""
    if evaluation.correlation:
        pearson, spearman, score_count = evaluation.correlation
        note = f"Pearson; Spearman {spearman:.3f}; {format_count(score_count, 'score')}"
        yield "Correlation", f"{pearson:.3f}", note
    elif not evaluation.confusion:
        yield "Correlation", "none", "the scores or the compounds never vary"


def _create_table(row_header: str, *number_headers: str) -> Table:
    """Create a borderless table with one text column and right-aligned number columns."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column(row_header, min_width=16)
    for header in number_headers:
        table.add_column(header, justify="right", min_width=9)
    return table


def _build_class_table(evaluation: EvaluationData) -> Table:
    table = _create_table("Class", "precision", "recall", "F1", "texts")
    for label, metrics in evaluation.classes.items():
        cells = [f"{value:.3f}" for value in (metrics.precision, metrics.recall, metrics.f1)]
        table.add_row(Text(label, LABEL_STYLES[label]), *cells, f"{metrics.support:,}")
    return table


def _build_confusion_table(evaluation: EvaluationData) -> Table:
    table = _create_table("Label \\ answer", *map(str, CLASSES))
    for gold, row in evaluation.confusion.items():
        cells = [Text(f"{row[label]:,}", "bold" if label == gold else "") for label in CLASSES]
        table.add_row(Text(gold, LABEL_STYLES[gold]), *cells)
    return table


def _build_error_term_table(evaluation: EvaluationData) -> Table:
    table = _create_table("Behind errors", "value", "wrong", "right")
    table.add_column("mostly labelled")
    for entry in evaluation.culprits:
        table.add_row(
            Text(truncate_text(entry.term, MAX_TERM_WIDTH)),
            Text(format_signed(entry.lexicon_value), get_sign_style(entry.lexicon_value)),
            f"{entry.wrong:,}",
            f"{entry.right:,}",
            Text(entry.usual_label, LABEL_STYLES[entry.usual_label]),
        )
    return table
