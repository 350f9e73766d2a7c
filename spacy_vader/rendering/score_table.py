"""Scored rows as a table in a terminal.

Rich's table buffers all rows and takes milliseconds for each, so this one is laid out directly.
"""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style
from rich.text import Text

from spacy_vader.io.escaping import escape_single_line
from spacy_vader.io.readers.batches import Batch, Fields
from spacy_vader.io.readers.json_values import format_cell
from spacy_vader.io.writers.base import ASPECT_CELLS_KEY, ScoredSentence, Writer, encode_utf8
from spacy_vader.rendering.colors import LABEL_STYLES
from spacy_vader.rendering.terminal import create_console
from spacy_vader.result import Sentiment

COLUMN_GAP = "  "
MAX_LINE_COUNT = 3  # of one text
MAX_FIELD_WIDTH = 16
PREFERRED_MIN_TEXT_WIDTH, MIN_TEXT_WIDTH = 24, 10

_SCORE_HEADER = f"{'sentiment':9}  {'compound':>8}  {'pos':>5}  {'neu':>5}  {'neg':>5}"


class TableWriter(Writer):
    """The text and its scores, after as many of the other columns as fit in the terminal."""

    is_terminal_safe = True

    def __init__(
        self,
        sample: Sequence[Fields],
        columns: Sequence[str],
        text_column: str,
        aspects: Sequence[str] = (),
        *,
        by_sentence: bool,
    ) -> None:
        self._aspects = aspects
        self._field_widths: dict[str, int] = {}
        offset_header = _format_offsets("start", "end") if by_sentence else ""
        free_width = create_console().width - len(offset_header + COLUMN_GAP + _SCORE_HEADER)
        other_columns = [name for name in columns if name != text_column]
        for name in other_columns:
            width = _measure_column(name, sample, MAX_FIELD_WIDTH)
            if free_width - width - len(COLUMN_GAP) >= PREFERRED_MIN_TEXT_WIDTH:
                self._field_widths[name] = width
                free_width -= width + len(COLUMN_GAP)
        self.omitted_columns = [name for name in other_columns if name not in self._field_widths]
        if text_column in columns:
            text_width = _measure_column(text_column, sample, free_width)
            free_width = min(free_width, max(text_width, PREFERRED_MIN_TEXT_WIDTH))
        self._text_width = max(free_width, MIN_TEXT_WIDTH)
        self._styled_labels = {
            label: _apply_style(f"{label:9}", style) for label, style in LABEL_STYLES.items()
        }
        field_header = self._format_fields({name: name for name in columns})
        text_header = _fit_text("sentence" if by_sentence else text_column, self._text_width)
        header = field_header + offset_header + text_header + COLUMN_GAP + _SCORE_HEADER
        underline = _apply_style("─" * cell_len(header), "dim")
        self.prefix = encode_utf8(f"{_apply_style(header, 'bold')}\n{underline}\n")

    def encode_rows(self, batch: Batch, scores: Sequence[Sentiment]) -> bytes:
        """Encode each row of `batch` with its score."""
        return b"".join(
            self._encode_row(self._format_fields(row), text, score)
            for row, text, score in zip(batch.rows, batch.texts, scores, strict=True)
        )

    def encode_sentences(self, row: Fields, sentences: Sequence[ScoredSentence]) -> list[bytes]:
        """Encode `row` once for each of its sentences."""
        fields = self._format_fields(row)
        return [
            self._encode_row(fields + _format_offsets(start, end), text, score)
            for text, start, end, score in sentences
        ]

    def _format_fields(self, row: Fields) -> str:
        """Format the columns that precede the text."""
        return "".join(
            _fit_text(format_cell(row.get(name)), width) + COLUMN_GAP
            for name, width in self._field_widths.items()
        )

    def _encode_row(self, fields: str, text: str, score: Sentiment) -> bytes:
        """Encode a table row: `fields`, the wrapped text, the score, and a line for each aspect."""
        first_line, *other_lines = _wrap_text(text, self._text_width)
        indent = " " * cell_len(fields)
        lines = [
            f"{fields}{set_cell_size(first_line, self._text_width)}{COLUMN_GAP}"
            f"{self._styled_labels[score.label]}  {score.compound:8.4f}  {score.positive:.3f}  "
            f"{score.neutral:.3f}  {score.negative:.3f}",
            *(indent + line for line in [*other_lines, *self._iter_aspect_lines(score)]),
        ]
        return encode_utf8("\n".join(lines) + "\n")

    def _iter_aspect_lines(self, score: Sentiment) -> Iterator[str]:
        """Yield the name, the label and the compound of each aspect that the text mentions."""
        cells = score.get(ASPECT_CELLS_KEY, ())
        for name, label, compound in zip(self._aspects, cells[::2], cells[1::2], strict=True):
            if label:
                name_cell = _fit_text(f"{COLUMN_GAP}· {name}", self._text_width)
                yield f"{name_cell}{COLUMN_GAP}{self._styled_labels[label]}  {compound:8.4f}"


def _format_offsets(start: object, end: object) -> str:
    return f"{start:>5}{COLUMN_GAP}{end:>5}{COLUMN_GAP}"


def _measure_column(name: str, sample: Sequence[Fields], max_width: int) -> int:
    """Return the display width of the column's name and sample values, up to `max_width`."""
    cells = [name, *(format_cell(row.get(name)) for row in sample)]
    return min(max(cell_len(escape_single_line(cell[:max_width])) for cell in cells), max_width)


def _fit_text(text: str, width: int) -> str:
    """Escape `text`, and pad or truncate it to a display width of `width`."""
    text = escape_single_line(text[: 2 * width + 1])
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, width)


def _wrap_text(text: str, width: int) -> list[str]:
    """Escape `text`, and wrap it to at most `MAX_LINE_COUNT` lines of display width `width`."""
    text = escape_single_line(text.strip()[: 2 * MAX_LINE_COUNT * width])
    # textwrap counts characters, and an emoji has a display width of two.
    extra_width = min(max(cell_len(text) - len(text), 0), width // 2)
    wrapped_lines = textwrap.wrap(text, width - extra_width)
    lines = [part for line in wrapped_lines for part in chop_cells(line, width)]
    if len(lines) > MAX_LINE_COUNT:
        lines[MAX_LINE_COUNT - 1 :] = [_fit_text(" ".join(lines[MAX_LINE_COUNT - 1 :]), width)]
    return lines or [""]


def _apply_style(text: str, style: Style | str) -> str:
    """Wrap `text` in the escape codes for `style`, if the terminal supports them."""
    console = create_console()
    with console.capture() as capture:
        console.print(Text(text, style), end="", soft_wrap=True)
    return capture.get()
