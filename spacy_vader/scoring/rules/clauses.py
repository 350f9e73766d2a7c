"""Rules that weight the clauses of a sentence: by contrast, time, opinion holder or salience."""

from typing import Final

from spacy_vader.scoring.cues import (
    BACKGROUND_WORD,
    CONTRAST_WORD,
    FIRST_PERSON,
    OPINION_VERB,
    PAST_TIME_WORD,
    PRESENT_TIME_WORD,
    REPORT_WORD,
    THIRD_PARTY,
)
from spacy_vader.scoring.matches import STARTS_WITH_CONTRAST, LexiconMatch
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.word import EMOJI

REPORT_FACTOR: Final = 0.08
SUPERSEDED_FACTOR: Final = 0.15
THIRD_PARTY_FACTOR: Final = 0.1
BEFORE_CONTRAST_FACTOR: Final = 0.5
AFTER_CONTRAST_FACTOR: Final = 1.5
BACKGROUND_FACTOR: Final = 0.35
OPINION_VERB_WINDOW_SIZE: Final = 3


def discount_report(sentence: SentenceState) -> None:
    """Down-weight all matches of a sentence that reports or announces something."""
    cue_position = sentence.find_first_cue(REPORT_WORD)
    for match in sentence.matches:
        if match.base_valence:
            sentence.scale_valence(match, REPORT_FACTOR, cue_position)


def discount_superseded_opinion(sentence: SentenceState) -> None:
    """Down-weight a past opinion that a strong present one follows: "once great, now dirty"."""
    present_position = sentence.find_first_cue(PRESENT_TIME_WORD)
    past_position = sentence.find_first_cue(class_flags=PAST_TIME_WORD)
    if not 0 <= past_position < present_position or not any(
        match.position > present_position and match.is_strong() for match in sentence.matches
    ):
        return
    for match in sentence.matches:
        if (
            past_position < match.position < present_position
            and match.base_valence
            and not match.has_applied_rule("past")
        ):
            sentence.scale_valence(match, SUPERSEDED_FACTOR, past_position)


def discount_third_party_opinion(sentence: SentenceState) -> None:
    """Down-weight an opinion that the writer opposes: "critics say it is great, but I ..."."""
    if not sentence.trigger_flags & CONTRAST_WORD:
        return
    holder_position = sentence.find_first_cue(THIRD_PARTY)
    if (
        sentence.find_cue_after(holder_position, OPINION_VERB_WINDOW_SIZE, class_flags=OPINION_VERB)
        < 0
    ):
        return
    contrast_position = sentence.find_first_cue(CONTRAST_WORD)
    if holder_position < contrast_position:
        scope_end, other_side = contrast_position, sentence.words[contrast_position:]
    else:
        scope_end, other_side = len(sentence.words), sentence.words[:contrast_position]
    if any(word.class_flags & FIRST_PERSON for word in other_side):
        for match in sentence.matches:
            if holder_position < match.position < scope_end and match.base_valence:
                sentence.scale_valence(match, THIRD_PARTY_FACTOR, holder_position)


def apply_contrast(sentence: SentenceState) -> None:
    """Down-weight the matches before the first "but" and up-weight those after it.

    A sentence that starts with the contrast word is flagged for `compute_contrast_weight`.
    """
    cue_position = sentence.find_first_cue(CONTRAST_WORD)
    for match in sentence.matches:
        if match.position != cue_position and match.base_valence:
            factor = (
                BEFORE_CONTRAST_FACTOR if match.position < cue_position else AFTER_CONTRAST_FACTOR
            )
            sentence.scale_valence(match, factor, cue_position)
    if not any(word.length and word.norm[:1].isalnum() for word in sentence.words[:cue_position]):
        sentence.sentence_flags |= STARTS_WITH_CONTRAST


def compute_contrast_weight(
    match: LexiconMatch, sentence_flags: int, next_sentence_flags: int, document_flags: int
) -> float:
    """Down-weight a match if the next sentence starts with a contrast word such as "but"."""
    return BEFORE_CONTRAST_FACTOR if next_sentence_flags & STARTS_WITH_CONTRAST else 1.0


def discount_background(sentence: SentenceState) -> None:
    """Down-weight the background that follows the main news: "gold falls as stocks rally"."""
    cue_position = _find_background_cue(sentence)
    for match in sentence.matches:
        if (
            0 <= cue_position < match.position
            and match.valence
            and not sentence.has_flag(match.position, EMOJI)
        ):
            sentence.scale_valence(match, BACKGROUND_FACTOR, cue_position)


def _find_background_cue(sentence: SentenceState) -> int:
    """Return the position of the first background word after the first strong match, or -1."""
    for match in sentence.matches:
        if match.valence and match.is_strong():
            return sentence.find_first_cue(BACKGROUND_WORD, start=match.position + match.length)
    return -1
