"""The comparison rule, which tells the reviewed item from the rival that it is compared with."""

from typing import Final

from spacy_vader.scoring.cues import (
    COMPARATIVE,
    COMPARATIVE_MARKER,
    NEGATOR,
    PROXIMAL_WORD,
    RIVAL_WORD,
    THAN_WORD,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.sentence_state import SentenceState

COMPARISON_WINDOW_SIZE: Final = 5
RIVAL_WINDOW_SIZE: Final = 2
AFTER_THAN_FACTOR: Final = 0.25


def apply_comparison(sentence: SentenceState) -> None:
    """Down-weight matches after "than", and invert a comparative that describes a rival."""
    for match in sentence.matches:
        if not match.base_valence:
            continue
        than_position = sentence.find_cue_before(match.position, COMPARISON_WINDOW_SIZE, THAN_WORD)
        if than_position >= 0:
            sentence.scale_valence(match, AFTER_THAN_FACTOR, than_position)
        elif (
            is_comparative(sentence, match)
            and not match.has_applied_rule("wish")
            and (cue_position := _find_rival_cue(sentence, match)) >= 0
        ):
            sentence.scale_valence(match, sentence.constants.negation_factor, cue_position)


def is_comparative(sentence: SentenceState, match: LexiconMatch) -> bool:
    """Return whether `match` is a comparative, such as "better" or "more useful"."""
    return sentence.has_class(match.position, COMPARATIVE) or sentence.has_class(
        match.position - 1, COMPARATIVE_MARKER
    )


def _find_rival_cue(sentence: SentenceState, match: LexiconMatch) -> int:
    """Return the position of a word that shows a comparative to describe a rival, or -1.

    Examples are "old" in "the old one was better", and "this" in "anything is better than this".
    """
    position = match.position
    than_position = sentence.find_cue_after(position, COMPARISON_WINDOW_SIZE, THAN_WORD)
    if than_position < 0:
        cue_position = sentence.find_cue_after(position, RIVAL_WINDOW_SIZE, RIVAL_WORD)
        if cue_position >= 0:
            return cue_position
        return sentence.find_cue_before(position, COMPARISON_WINDOW_SIZE, RIVAL_WORD)
    cue_position = sentence.find_cue_after(
        than_position, RIVAL_WINDOW_SIZE, class_flags=PROXIMAL_WORD
    )
    # A negator that did not negate the match is part of an idiom: "doesn't get better than this".
    is_idiom = (
        cue_position >= 0
        and sentence.find_cue_before(position, COMPARISON_WINDOW_SIZE, NEGATOR) >= 0
        and not match.has_applied_rule("negation")
    )
    return -1 if is_idiom else cue_position
