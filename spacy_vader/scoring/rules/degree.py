"""Rules for intensity: boosters, dampeners, capitals and weak terms. The boosts are VADER's."""

from typing import Final

from spacy_vader.scoring.cues import STRESS_OPENER, STRESS_WORD, TRAILING_BOOSTER
from spacy_vader.scoring.matches import HAS_STRONG_TERM, LexiconMatch
from spacy_vader.scoring.sentence_state import VADER_WINDOW_SIZE, SentenceState
from spacy_vader.tokenization.word import ALL_CAPS, BEFORE_PAUSE, IS_EMPHATIC

BOOSTER_INCREMENT: Final = 0.293
CAPITALS_INCREMENT: Final = 0.733
DISTANCE_DECAYS: Final = [1.0, 0.95, 0.9]  # for a cue one, two and three words away
STRESS_FACTOR: Final = 1.25
ISOLATED_WEAK_FACTOR: Final = 0.1
# Below this magnitude an increment shrinks with the valence, so that the sign cannot change.
MIN_FULL_BOOST_VALENCE: Final = 0.8
# At this magnitude, multiplicative and additive boosts have the same effect.
REFERENCE_VALENCE: Final = 2.0


def boost_capitals(sentence: SentenceState, match: LexiconMatch) -> None:
    """Intensify a match that is written in capitals."""
    if sentence.has_flag(match.position, ALL_CAPS):
        _add_intensity(sentence, match, CAPITALS_INCREMENT, match.position)


def apply_booster(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> None:
    """Intensify a match by a booster: more if it is in capitals, and less if it is distant."""
    capitals_increment = CAPITALS_INCREMENT if sentence.has_flag(cue_position, ALL_CAPS) else 0.0
    increment = (BOOSTER_INCREMENT + capitals_increment) * _get_decay(match, cue_position)
    _add_intensity(sentence, match, increment, cue_position)


def apply_dampener(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> None:
    """Weaken a match by a dampener such as "slightly"."""
    _add_intensity(
        sentence, match, -BOOSTER_INCREMENT * _get_decay(match, cue_position), cue_position
    )


def make_excess_negative(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> None:
    """Make a match negative if it directly follows an excess word: "too smart"."""
    if cue_position == match.position - 1:
        sentence.set_valence(match, -abs(match.valence), cue_position)


def apply_stress(sentence: SentenceState, match: LexiconMatch, position: int) -> None:
    """Intensify a match after "never so", or after a "so" or "this" that two words precede.

    `position` is any position in the window before the match. This reproduces VADER's rule.
    """
    distance = match.position - position
    if distance == 1 or sentence.words[position].valence is not None:
        return
    if sentence.has_flag(position, STRESS_OPENER) and sentence.has_flag(position + 1, STRESS_WORD):
        sentence.scale_valence(match, STRESS_FACTOR, position + 1)
    elif distance == VADER_WINDOW_SIZE and sentence.has_flag(match.position - 1, STRESS_WORD):
        sentence.scale_valence(match, STRESS_FACTOR, match.position - 1)


def apply_trailing_booster(sentence: SentenceState, match: LexiconMatch) -> None:
    """Intensify a match if it is the nearest one before a trailing booster: "good indeed"."""
    words = sentence.words
    word = words[match.position]
    last_position = match.position if word.valence is None else match.position + word.length - 1
    for position in range(last_position + 1, min(last_position + VADER_WINDOW_SIZE, len(words))):
        if words[position - 1].trigger_flags & BEFORE_PAUSE:
            return
        if words[position].trigger_flags & TRAILING_BOOSTER:
            apply_booster(sentence, match, position)
            return
        if words[position].valence is not None:
            return


def discount_weak_terms(sentence: SentenceState) -> None:
    """Down-weight the weak terms of a sentence that has no strong term, or else flag it as strong.

    Several weak terms count as a strong one if their sum reaches `min_strong_valence`.
    """
    total, nonzero_count = 0.0, 0
    for match in sentence.matches:
        if match.is_strong() or (match.is_additive and not match.is_weak):
            sentence.sentence_flags |= HAS_STRONG_TERM
            return
        total += match.valence
        nonzero_count += 1 if match.valence else 0
    if nonzero_count > 1 and abs(total) >= sentence.constants.min_strong_valence:
        sentence.sentence_flags |= HAS_STRONG_TERM
        return
    # The emphasis of a "!" would raise any nonzero sum above the label's threshold.
    is_emphatic = sentence.trigger_flags & IS_EMPHATIC
    factor = 0.0 if is_emphatic else ISOLATED_WEAK_FACTOR / max(abs(total), 1.0)
    for match in sentence.matches:
        if match.valence and not match.has_applied_rule("question"):
            sentence.scale_valence(match, factor, match.position)


def _add_intensity(
    sentence: SentenceState, match: LexiconMatch, increment: float, cue_position: int
) -> None:
    """Move the valence of `match` away from zero, or towards zero if `increment` is negative."""
    if sentence.constants.boosts_are_multiplicative:
        sentence.scale_valence(match, 1 + increment / REFERENCE_VALENCE, cue_position)
    else:
        if not sentence.constants.boosts_allow_sign_change:
            increment *= min(abs(match.valence) / MIN_FULL_BOOST_VALENCE, 1.0)
        sentence.set_valence(
            match, match.valence + (-increment if match.valence < 0 else increment), cue_position
        )


def _get_decay(match: LexiconMatch, cue_position: int) -> float:
    """Return the factor by which a degree modifier's effect decays with its distance."""
    return DISTANCE_DECAYS[min(abs(match.position - cue_position), VADER_WINDOW_SIZE) - 1]
