"""Look up the sentences and matches of a scored text by character offsets."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from spacy_vader.lexicon import ScoringConfig
from spacy_vader.scoring.matches import SentenceMatches, get_position
from spacy_vader.tokenization.offset_mask import decode_offsets, get_text_length


class ScoredText:
    """The scored sentences of a text. A word belongs to the character range in which it starts."""

    def __init__(self, sentences: list[SentenceMatches], scoring: ScoringConfig) -> None:
        self.sentences = sentences
        self.scoring = scoring
        # The start offset of each sentence, followed by the end offset of the last.
        self.sentence_offsets = [
            0,
            *accumulate(get_text_length(sentence.offset_mask) for sentence in sentences),
        ]
        # Two caches, filled on first use.
        self._word_offsets: dict[int, tuple[list[int], list[int], str]] = {}
        self._valence_index: tuple[list[int], list[float]] | None = None

    def get_sentence_indices(self, start: int, end: int) -> range:
        """Return the indices of the sentences that overlap a character range."""
        if start >= end:
            return range(0)
        return range(
            bisect_right(self.sentence_offsets, start) - 1, bisect_left(self.sentence_offsets, end)
        )

    def slice_sentences(self, start: int, end: int) -> list[SentenceMatches]:
        """Return the sentences that overlap a character range, clipped to that range."""
        return [
            self._clip_sentence(index, start, end)
            for index in self.get_sentence_indices(start, end)
        ]

    def sum_valences(self, start: int, end: int) -> float:
        """Sum the valences of the matches that start in a character range."""
        if self._valence_index is None:
            self._valence_index = (
                [
                    self.get_char_range(index, match.position)[0]
                    for index, sentence in enumerate(self.sentences)
                    for match in sentence.matches
                ],
                [match.valence for sentence in self.sentences for match in sentence.matches],
            )
        offsets, valences = self._valence_index
        first_index = bisect_left(offsets, start)
        if first_index == len(offsets) or offsets[first_index] >= end:
            return 0.0
        return sum(valences[first_index : bisect_left(offsets, end)])

    def get_char_range(
        self, sentence_index: int, position: int, length: int = 1
    ) -> tuple[int, int]:
        """Return the start and end offsets in the text of `length` words from `position`."""
        starts, ends, _ = self.get_word_offsets(sentence_index)
        offset = self.sentence_offsets[sentence_index]
        return offset + starts[position], offset + ends[position + length - 1]

    def get_word_offsets(self, sentence_index: int) -> tuple[list[int], list[int], str]:
        """Return the start and end offsets of the words within a sentence, and its punctuation."""
        if sentence_index not in self._word_offsets:
            offset_mask = self.sentences[sentence_index].offset_mask
            self._word_offsets[sentence_index] = decode_offsets(offset_mask)
        return self._word_offsets[sentence_index]

    def _clip_sentence(self, sentence_index: int, start: int, end: int) -> SentenceMatches:
        """Return the part of a sentence that lies in a character range of the text."""
        sentence = self.sentences[sentence_index]
        offset = self.sentence_offsets[sentence_index]
        # A span excludes the space after its last token, and still covers the whole sentence.
        space_length = 1 if sentence.offset_mask.endswith("-") else 0
        if start <= offset and end >= self.sentence_offsets[sentence_index + 1] - space_length:
            return sentence
        word_starts, _, punctuation = self.get_word_offsets(sentence_index)
        start, end = max(start - offset, 0), end - offset
        start_position, end_position = (
            bisect_left(word_starts, start),
            bisect_left(word_starts, end),
        )
        start_index = bisect_left(sentence.matches, start_position, key=get_position)
        end_index = bisect_left(sentence.matches, end_position, key=get_position)
        return SentenceMatches(
            sentence.matches[start_index:end_index],
            end_position - start_position,
            punctuation[start:end],
            sentence.sentence_flags if end_position else 0,
        )
