"""Tokenize text that contains markup: words come from the visible text, offsets from the source."""

from array import array
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from spacy_vader.tokenization.markup import MarkupEdit, apply_edits, find_markup
from spacy_vader.tokenization.offset_mask import get_text_length, pad_char_masks, split_char_masks
from spacy_vader.tokenization.tokenizer import Sentence, Tokenizer
from spacy_vader.tokenization.word import Word

# The sentences, and the source offsets of the tokens predicted to start a sentence.
Alignment = tuple[list[Sentence], list[int]]


def align_markup(
    source: str, tokenizer: Tokenizer, token_offsets: list[int], sent_starts: bytes
) -> Alignment | None:
    """Split the visible text of `source` into sentences, or return None if it has no markup.

    Args:
        source: The text, with its markup.
        tokenizer: The tokenizer for the visible text.
        token_offsets: The offset of each token in `source`.
        sent_starts: For each token, 1 if it is annotated as a sentence start, 0 if that is unknown,
            and any other value if it is not one.
    """
    if not (edits := find_markup(source)):
        return None
    return _OffsetAligner(source, edits, tokenizer).align_sentences(token_offsets, sent_starts)


class _OffsetAligner:
    """A mapping between the offsets of a source text and those of its visible text."""

    def __init__(self, source: str, edits: list[MarkupEdit], tokenizer: Tokenizer) -> None:
        self._source, self._edits, self._tokenizer = source, edits, tokenizer
        self._visible_text = apply_edits(source, edits)
        # The source range of each visible character.
        self._source_starts = array("i")
        self._source_ends = array("i")
        previous_end = 0
        for start, end, replacement in [*edits, (len(source), len(source), "")]:
            self._source_starts.extend(range(previous_end, start))
            self._source_starts.extend([start] * len(replacement))
            self._source_ends.extend(range(previous_end + 1, start + 1))
            self._source_ends.extend([end] * len(replacement))
            previous_end = end

    def align_sentences(self, token_offsets: list[int], sent_starts: bytes) -> Alignment:
        """Split the visible text at the annotated sentence starts and at the predicted ones.

        The component that set `sent_starts` could neither interpret markup nor split a token. A
        predicted boundary inside markup or inside a token therefore overrides its annotation.
        """
        text, predicted_offsets = self._visible_text, [0]
        cuts = {0} | {
            offset for offset, value in zip(token_offsets, sent_starts, strict=True) if value == 1
        }
        sentences = self._tokenizer.tokenize_text(text)
        sentence_lengths = [get_text_length(sentence.offset_mask) for sentence in sentences[:-1]]
        for start, next_start in pairwise([0, *accumulate(sentence_lengths)]):
            end = start + len(text[start:next_start].rstrip())
            # The gap is the whitespace and markup between the two sentences in the source.
            gap_start, gap_end = self._source_ends[end - 1], self._source_starts[next_start]
            cut = self._source_ends[next_start - 1]
            # Opening tags belong to the next sentence if a token starts with them.
            token_index = bisect_right(token_offsets, cut) - 1
            if token_offsets[token_index] != cut:
                token_index = bisect_right(token_offsets, gap_end) - 1
            if token_offsets[token_index] >= gap_start:
                cut = token_offsets[token_index]
                predicted_offsets.append(cut)
                if sent_starts[token_index] and (
                    self._source[gap_start:gap_end] == text[end:next_start]
                    or 1 in sent_starts[bisect_left(token_offsets, gap_start) : token_index + 1]
                ):
                    continue  # The gap has no markup, or already has an annotated start.
            cuts.add(cut)
        return self._build_sentences(sorted(cuts), sentences), predicted_offsets

    def _build_sentences(self, cuts: list[int], predicted: list[Sentence]) -> list[Sentence]:
        """Build the sentences that start at the source offsets in `cuts`.

        A range that has no visible word is merged into its neighbor. `predicted` are the
        sentences of the visible text, which are reused where they have the same range.
        """
        text = self._visible_text
        visible_cuts = [bisect_left(self._source_starts, cut) for cut in cuts]
        bounds = accumulate([get_text_length(sentence.offset_mask) for sentence in predicted])
        predicted_by_range = dict(zip(pairwise([0, *bounds]), predicted, strict=True))
        sentence_words: list[list[Word]] = []
        sentence_starts: list[int] = []
        offset_masks: list[str] = []
        for cut, (start, end) in zip(cuts, pairwise([*visible_cuts, len(text)]), strict=True):
            sentence = (
                predicted_by_range.get((start, end))
                or self._tokenizer.tokenize_text(text[start:end], False)[0]
            )
            offset_masks.append(sentence.offset_mask)
            if sentence.words:
                sentence_words.append(sentence.words)
                # A cut inside an entity moves to the end of the entity.
                is_unspaced = start > 0 and not text[start - 1].isspace()
                sentence_starts.append(
                    max(cut, self._source_ends[start - 1]) if is_unspaced else cut
                )
        char_masks = self._map_masks_to_source(split_char_masks("".join(offset_masks)))
        ranges = pairwise([0, *sentence_starts[1:], len(char_masks)])
        return [
            Sentence(words, "".join(char_masks[start:end]))
            for words, (start, end) in zip(sentence_words or [[]], ranges, strict=True)
        ]

    def _map_masks_to_source(self, visible_masks: list[str]) -> list[str]:
        """Convert the offset mask of each visible character to one for each source character."""
        source_masks: list[str] = []
        visible_end = 0
        for start, end, replacement in self._edits:
            visible_start = visible_end + start - len(source_masks)
            source_masks += visible_masks[visible_end:visible_start]
            visible_end = visible_start + len(replacement)
            if replacement.strip():
                # An entity's whole mask is stored at its first character.
                entity_mask = pad_char_masks(visible_masks[visible_start:visible_end], end - start)
                source_masks += [entity_mask] + [""] * (end - start - 1)
            else:
                source_masks += ["-"] * (end - start)
        return source_masks + visible_masks[visible_end:]
