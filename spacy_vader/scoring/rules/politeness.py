"""Rules for politeness words, such as "thanks" and "please", in a negative text."""

from bisect import bisect
from typing import Final

from spacy_vader.scoring.cues import POLITENESS_WORD
from spacy_vader.scoring.matches import HAS_NEGATIVE, HAS_POSITIVE, POLITENESS_ONLY, LexiconMatch
from spacy_vader.scoring.sentence_state import SentenceState

POLITENESS_FACTOR: Final = 0.1
THANKED_OBJECT_WINDOW_SIZE: Final = 2
MAX_WORDS_BEFORE_POLITENESS: Final = 1  # "Ok, thanks" is still a politeness-only sentence


def discount_politeness(sentence: SentenceState) -> None:
    """Down-weight thanks that end a negative sentence or are given for something negative.

    This also sets the sentence flags that `compute_politeness_weight` reads.
    """
    negative_positions, has_politeness = [], False
    for match in sentence.matches:
        if sentence.has_class(match.position, POLITENESS_WORD):
            has_politeness = has_politeness or not match.is_additive
        elif match.is_strong():
            if match.valence > 0:
                sentence.sentence_flags |= HAS_POSITIVE
                return
            negative_positions.append(match.position)
    if negative_positions:
        sentence.sentence_flags |= HAS_NEGATIVE
        if has_politeness:
            _discount_polite_matches(sentence, negative_positions)
    elif has_politeness and _find_polite_ending(sentence) <= MAX_WORDS_BEFORE_POLITENESS:
        sentence.sentence_flags |= POLITENESS_ONLY


def compute_politeness_weight(
    match: LexiconMatch, sentence_flags: int, next_sentence_flags: int, document_flags: int
) -> float:
    """Down-weight a politeness-only sentence ("Thanks.") in a text that is otherwise negative."""
    is_negative_text = document_flags & HAS_NEGATIVE and not document_flags & HAS_POSITIVE
    return POLITENESS_FACTOR if sentence_flags & POLITENESS_ONLY and is_negative_text else 1.0


def _discount_polite_matches(sentence: SentenceState, negative_positions: list[int]) -> None:
    """Down-weight each politeness word that ends the sentence or just precedes a negative match."""
    ending_start = _find_polite_ending(sentence)
    for match in sentence.matches:
        position = match.position
        if match.valence > 0 and sentence.has_class(position, POLITENESS_WORD):
            # The cue is the next negative match, or the last one if none follows.
            cue_index = min(bisect(negative_positions, position), len(negative_positions) - 1)
            cue_position = negative_positions[cue_index]
            object_end = sentence.find_clause_end(
                position, match.length + THANKED_OBJECT_WINDOW_SIZE
            )
            if position < cue_position <= object_end or position >= ending_start:
                sentence.scale_valence(match, POLITENESS_FACTOR, cue_position)


def _find_polite_ending(sentence: SentenceState) -> int:
    """Return the first position of the sentence-final politeness words, or the word count."""
    start = len(sentence.words)
    for position in range(start - 1, -1, -1):
        word = sentence.words[position]
        if word.length and word.class_flags & POLITENESS_WORD:
            start = position
        elif word.length and word.norm[:1].isalnum():
            break
    return start
