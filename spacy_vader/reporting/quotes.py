"""Choose the texts to quote, independently of row order, and turn them into quotes."""

import re
from collections.abc import Mapping
from zlib import crc32

from spacy_vader.lexicon import Lexicon
from spacy_vader.reporting.data import CharRange, Quote, QuoteMode
from spacy_vader.reporting.excerpts import (
    CONTEXT_RADIUS,
    MAX_QUOTE_LENGTH,
    EditedText,
    extract_context,
    slice_quote,
    truncate_quote,
)
from spacy_vader.reporting.masking import Masker
from spacy_vader.reporting.phrases import collect_cues
from spacy_vader.tokenization.markup import find_markup

MIN_INFORMATIVE_LENGTH = 40  # A shorter text seldom says what happened.
MIN_INFORMATIVE_WORD_COUNT = 4  # The same holds for a clause of fewer words.
# Each text competes for one of a phrase's slots, so that repeats of it cannot fill them all.
SLOT_COUNT = 8

# Punctuation between digits ("4.5") and the masking placeholder do not end a clause.
_CLAUSE_PUNCTUATION = r"(?<!\d)[.,:]|[.,:](?!\d)|(?<!\[)…|[;!?()—|\n\u2029。，！？]|\s[-–]+\s"
_CONTENT = re.compile(r"[\w…]")
_MISTYPED_DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}")


class QuoteSource:
    """A text as a candidate for quoting. It is hashed and stripped of markup only once."""

    def __init__(self, text: str) -> None:
        self._visible = EditedText(text, find_markup(text))
        self._checksum = crc32(text.encode())
        self.slot = self._checksum % SLOT_COUNT
        is_short = len(text) < MIN_INFORMATIVE_LENGTH
        self._length_rank = 2 if is_short else int(len(text) > MAX_QUOTE_LENGTH)

    def compute_rank(self, *, is_unambiguous: bool) -> int:
        """Return a sort key, lowest for unambiguous examples and then for texts of quote length."""
        priority = self._length_rank if is_unambiguous else self._length_rank + 3
        return priority << 32 | self._checksum

    def extract_context(self, marks: list[CharRange]) -> Quote:
        """Return the visible text around `marks`, which are offsets in the original text."""
        return extract_context(self._visible.text, self._visible.map_marks(marks))


class QuoteEditor:
    """A converter from stored contexts to the quotes that `mode` allows."""

    def __init__(
        self, mode: QuoteMode, lexicon: Lexicon, public_terms: Mapping[str, list[str]]
    ) -> None:
        self._mode = mode
        self._masker = Masker(lexicon, public_terms)
        conjunctions = sorted(collect_cues(lexicon, "contrast_words", "target_turns"), reverse=True)
        boundaries = [_CLAUSE_PUNCTUATION, *(rf"\b{re.escape(word)}\b" for word in conjunctions)]
        self._boundary_pattern = re.compile(rf"\s*(?:{'|'.join(boundaries)})\s*", re.IGNORECASE)

    def build_quotes(self, contexts: list[Quote]) -> list[Quote] | None:
        """Return distinct quotes, best first, or None if most contexts mark private text."""
        masked = list(filter(None, map(self._masker.mask_quote, contexts)))
        if 2 * len(masked) < len(contexts):
            return None
        clauses = sorted(
            map(self._extract_clause, masked),
            key=lambda clause: len(clause.text.split()) < MIN_INFORMATIVE_WORD_COUNT,
        )
        quotes = map(truncate_quote, {"masked": clauses, "full": contexts, "none": []}[self._mode])
        return list({quote.text: quote for quote in quotes}.values())

    def mask_date_cell(self, cell: str) -> str:
        """Return what may be shown of an unreadable date, which can hold any text."""
        if self._mode == "none":
            return ""
        if self._mode == "full" or _MISTYPED_DATE.fullmatch(cell):
            return cell
        masked = self._masker.mask_quote(Quote(cell[:CONTEXT_RADIUS], []))
        return masked.text if masked else ""

    def _extract_clause(self, quote: Quote) -> Quote:
        """Cut a quote at the nearest punctuation or contrast word on each side of its marks."""
        text, start = quote.text, 0
        for boundary in self._boundary_pattern.finditer(text, 0, quote.marks[0][0]):
            start = boundary.end()
        closing = self._boundary_pattern.search(text, max(end for _, end in quote.marks))
        end = closing.start() if closing and _CONTENT.search(text, closing.start()) else len(text)
        return slice_quote(text, quote.marks, start, end)
