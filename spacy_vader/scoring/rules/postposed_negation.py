"""Rules for a negator that follows its match, alone or as the second part of "ne ... pas"."""

from spacy_vader.scoring.cues import (
    COORDINATOR,
    NEEDS_NEGATION_OPENER,
    NEGATION_OPENER,
    NEGATOR,
    TRAILING_NEGATOR,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.rules.negation import negate_match
from spacy_vader.scoring.sentence_state import VADER_WINDOW_SIZE, SentenceState
from spacy_vader.tokenization.word import CUE_WITH_VALENCE


def negate_preceding_match(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match if it is the nearest one before a trailing negator: "je n'aime pas"."""
    if _is_exempt(sentence, match):
        return
    window_size = match.length - 1 + sentence.constants.negation_window_size
    for position in range(
        match.position + match.length, sentence.find_clause_end(match.position, window_size) + 1
    ):
        word = sentence.words[position]
        if word.trigger_flags & TRAILING_NEGATOR:
            if _find_negation_opener(sentence, position) >= 0 or not (
                word.class_flags & NEEDS_NEGATION_OPENER
                or _has_forward_scope(sentence, match, position)
            ):
                negate_match(sentence, match, position)
            return
        if (
            _get_non_cue_valence(sentence, position)
            or word.trigger_flags & COORDINATOR
            or word.class_flags & NEGATION_OPENER
        ):
            return


def negate_after_both_parts(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match after a two-part negation that encloses no match: "n'est pas bon"."""
    cue_position = sentence.find_cue_before(match.position, VADER_WINDOW_SIZE, TRAILING_NEGATOR)
    if cue_position < 0 or _is_exempt(sentence, match):
        return
    opener_position = _find_negation_opener(sentence, cue_position)
    if opener_position >= 0 and not any(
        _get_non_cue_valence(sentence, position)
        for position in range(opener_position + 1, cue_position)
    ):
        negate_match(sentence, match, cue_position)


def _is_exempt(sentence: SentenceState, match: LexiconMatch) -> bool:
    """Return whether `match` is already negated, or is itself a part of a two-part negation."""
    word = sentence.words[match.position]
    return (
        word.trigger_flags & TRAILING_NEGATOR != 0
        or word.class_flags & NEGATION_OPENER != 0
        or match.has_applied_rule("negation")
    )


def _get_non_cue_valence(sentence: SentenceState, position: int) -> float:
    """Return the valence of the word at `position`, or 0 if it has none or is also a cue."""
    word = sentence.words[position]
    return 0.0 if word.trigger_flags & CUE_WITH_VALENCE else word.valence or 0.0


def _find_negation_opener(sentence: SentenceState, cue_position: int) -> int:
    """Return the position of the first part ("ne") that belongs to a trailing negator, or -1."""
    start = sentence.find_clause_start(cue_position, sentence.constants.negation_window_size)
    for position in range(cue_position - 1, start - 1, -1):
        word = sentence.words[position]
        if word.class_flags & NEGATION_OPENER:
            return position
        # Adjacent trailing negators share an opener; a more distant one has consumed it.
        if word.trigger_flags & TRAILING_NEGATOR and position < cue_position - 1:
            break
    return -1


def _has_forward_scope(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> bool:
    """Return whether a negator that can also be preposed precedes a word opposite to `match`."""
    if sentence.has_flag(cue_position, NEGATOR):
        for position in range(
            cue_position + 1, sentence.find_clause_end(cue_position, VADER_WINDOW_SIZE) + 1
        ):
            if valence := _get_non_cue_valence(sentence, position):
                return valence * match.base_valence < 0
    return False
