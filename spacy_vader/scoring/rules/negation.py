"""Rules for the scope of a negator that precedes its match, and for a negator's own valence."""

from typing import Final

from spacy_vader.scoring.cues import (
    ADJACENT_NEGATOR,
    BELIEF_VERB,
    CLAUSE_OPENER,
    CONCESSION_WORD,
    CONDITION_WORD,
    COORDINATOR,
    DEGREE_MODIFIER,
    DETERMINER_NEGATOR,
    ENDS_CLAUSE,
    EXCESS_WORD,
    FILLER,
    FUNCTION_WORD,
    LIST_CONJUNCTION,
    MILD_NEGATOR,
    NEGATOR,
    PLAIN_VERB,
    SCOPING_NEGATOR,
    STRONG_TERM,
    SUBJECT_PRONOUN,
    WISH_WORD,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.sentence_state import VADER_WINDOW_SIZE, SentenceState
from spacy_vader.tokenization.word import BEFORE_PAUSE, CUE_WITH_VALENCE, EMOJI, EMOTICON

_SCOPE_TERMINATOR: Final = ENDS_CLAUSE | WISH_WORD | CONCESSION_WORD | CONDITION_WORD
# These words do not count towards the gap between a negator and its match.
_TRANSPARENT_WORD: Final = FILLER | DEGREE_MODIFIER | EXCESS_WORD

PSEUDO_NEGATION_WINDOW_SIZE: Final = 7  # the words after the match that the patterns can test
NEGATED_VERB_WINDOW_SIZE: Final = 4
BELIEF_WINDOW_SIZE: Final = 9  # not counting a parenthetical
MAX_PARENTHETICAL_LENGTH: Final = 16


def negate_match(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> None:
    """Invert and weaken `match`, unless it is exempt or its negator is part of an idiom."""
    constants = sentence.constants
    exempt_flags = (
        EMOJI | SCOPING_NEGATOR | (EMOTICON if constants.negation_excludes_emoticons else 0)
    )
    if (
        not sentence.has_flag(match.position, exempt_flags)
        and match.is_invertible()
        and not _is_pseudo_negation(sentence, match, cue_position)
    ):
        is_mild = sentence.has_flag(cue_position, MILD_NEGATOR)
        factor = constants.mild_negation_factor if is_mild else constants.negation_factor
        sentence.scale_valence(match, factor, cue_position)


def negate_after_determiner(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match up to two words after "no", or three if "or" precedes the match."""
    previous_position = match.position - 1
    is_coordinated = sentence.has_flag(previous_position, COORDINATOR)
    if is_coordinated and sentence.has_flag(previous_position, NEGATOR):
        return  # "nor" negates the match itself.
    window_size = VADER_WINDOW_SIZE if is_coordinated else VADER_WINDOW_SIZE - 1
    start = max(sentence.find_window_start(match.position), match.position - window_size)
    for position in range(previous_position, start - 1, -1):
        if sentence.has_flag(position, DETERMINER_NEGATOR):
            negate_match(sentence, match, position)
            return


def negate_in_window(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> None:
    """Negate a match by a negator in VADER's window, unless a nearer "nor" has negated it."""
    for word in sentence.words[cue_position + 1 : match.position]:
        if word.trigger_flags & SCOPING_NEGATOR and word.trigger_flags & COORDINATOR:
            return
    negate_match(sentence, match, cue_position)


def negate_adjacent_word(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match that directly follows a word such as "least"."""
    cue_position = match.position - 1
    if sentence.has_flag(
        cue_position, ADJACENT_NEGATOR
    ) and cue_position >= sentence.find_window_start(match.position):
        negate_match(sentence, match, cue_position)


def negate_across_gap(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match by the nearest negator, across at most `max_negation_gap` content words.

    A word of the opposite polarity ends the scope. The scope therefore covers both words of
    "not work properly", but only the first of "not good expensive".
    """
    words = sentence.words
    if words[match.position].trigger_flags & _SCOPE_TERMINATOR & ~BEFORE_PAUSE:
        return
    gap_length, start = 0, max(match.position - sentence.constants.negation_window_size, 0)
    for position in range(match.position - 1, start - 1, -1):
        word = words[position]
        flags = word.trigger_flags
        if flags & BEFORE_PAUSE and _is_in_same_list(sentence, position, match):
            continue
        if flags & _SCOPE_TERMINATOR or (
            word.length and word.class_flags & (CLAUSE_OPENER | SUBJECT_PRONOUN)
        ):
            return
        if flags & SCOPING_NEGATOR:
            # Before a phrase that starts with the same negator, it is only a repetition.
            if word.norm != words[match.position].norm:
                negate_match(sentence, match, position)
            return
        # A plain verb takes the negator: "awful" stays negative in "cannot play awful".
        if flags & PLAIN_VERB and match.base_valence < 0 and (gap_length or not flags & FILLER):
            return
        if (
            flags & _TRANSPARENT_WORD
            or not word.length
            or (flags & COORDINATOR and position and words[position - 1].valence)
        ):
            continue
        gap_length += 0 if words[position + 1].trigger_flags & COORDINATOR else 1
        if (
            gap_length > sentence.constants.max_negation_gap
            or (word.valence or 0.0) * match.base_valence < 0
        ):
            return


def negate_belief_complement(sentence: SentenceState, match: LexiconMatch) -> None:
    """Negate a match under a negated belief verb (neg-raising): "I don't think it is good"."""
    if not sentence.trigger_flags & SCOPING_NEGATOR or match.has_applied_rule("negation"):
        return
    verb_position = _find_belief_verb(sentence, match)
    if verb_position <= 0:
        return
    cue_position = sentence.find_cue_before(
        verb_position, NEGATED_VERB_WINDOW_SIZE, SCOPING_NEGATOR
    )
    if cue_position >= 0 and all(
        word.class_flags & FUNCTION_WORD
        or word.trigger_flags & _TRANSPARENT_WORD
        or not word.length
        for word in sentence.words[cue_position + 1 : verb_position]
    ):
        negate_match(sentence, match, cue_position)


def drop_consumed_cues(sentence: SentenceState) -> None:
    """Remove the match of a cue that has modified a strong term.

    "no" thus loses its own valence in "no good", and keeps it in "no idea".
    """
    consumed_positions = {
        match.get_cue_range(application)[0]
        for match in sentence.matches
        if match.last_application is not None
        for application in match.rule_applications
        if application.cue_offset and (not match.is_weak or application.rule == "direction")
    }
    if consumed_positions:
        sentence.matches = [
            match
            for match in sentence.matches
            if match.position not in consumed_positions
            or not sentence.has_flag(match.position, CUE_WITH_VALENCE)
        ]


def mark_negated_verb(sentence: SentenceState) -> None:
    """Record that a negator keeps its full valence before a plain verb: "doesn't work"."""
    for match in sentence.matches:
        if (
            sentence.has_flag(match.position, NEGATOR)
            and (verb_position := _find_plain_verb(sentence, match.position)) >= 0
        ):
            sentence.scale_valence(match, 1.0, verb_position)


def discount_lone_negator(sentence: SentenceState) -> None:
    """Down-weight a negator that no plain verb follows, unless the user has set its valence."""
    for match in sentence.matches:
        if (
            sentence.has_flag(match.position, NEGATOR)
            and not sentence.has_class(match.position, STRONG_TERM)
            and _find_plain_verb(sentence, match.position) < 0
        ):
            sentence.scale_valence(match, sentence.constants.lone_negator_factor, match.position)


def _is_pseudo_negation(sentence: SentenceState, match: LexiconMatch, cue_position: int) -> bool:
    """Return whether a negation matches one of the lexicon's exceptions: "without a doubt".

    The patterns are tested on the norms, with "@" before the match. They can look behind by a word.
    """
    words, start = sentence.words, min(cue_position, match.position)  # A negator may be postposed.
    end = sentence.find_clause_end(match.position, PSEUDO_NEGATION_WINDOW_SIZE)
    norms = [word.norm for word in words[start : end + 1]]
    norms[match.position - start] = "@" + norms[match.position - start]
    previous_norm = words[start - 1].norm if start else ""
    context = f"{previous_norm} {' '.join(norms)}"
    return (
        sentence.constants.pseudo_negation_pattern.match(context, len(previous_norm) + 1)
        is not None
    )


def _is_in_same_list(sentence: SentenceState, position: int, match: LexiconMatch) -> bool:
    """Return whether a word before a comma is listed with `match`: "not smart, kind or funny"."""
    word = sentence.words[position]
    if (word.valence or 0.0) * match.base_valence <= 0 or word.trigger_flags & SCOPING_NEGATOR:
        return False
    later_positions = range(position + 1, match.position + 3)
    return any(sentence.has_class(later, LIST_CONJUNCTION) for later in later_positions)


def _find_belief_verb(sentence: SentenceState, match: LexiconMatch) -> int:
    """Return the position of the belief verb whose complement contains `match`, or -1."""
    words = sentence.words
    for position in range(match.position - 1, max(match.position - BELIEF_WINDOW_SIZE, 0) - 1, -1):
        word = words[position]
        if word.trigger_flags & BEFORE_PAUSE:
            return _find_verb_before_parenthetical(sentence, position)
        if word.trigger_flags & BELIEF_VERB:
            return position
        # The scope covers only the first strong term and the terms that "or" joins to it.
        magnitude = abs(word.valence or 0.0)
        is_strong_term = magnitude > 0 and magnitude >= sentence.constants.min_strong_valence
        if (
            (is_strong_term and not sentence.has_flag(position + word.length, COORDINATOR))
            or word.trigger_flags & (_SCOPE_TERMINATOR | SCOPING_NEGATOR)
            or word.class_flags & CLAUSE_OPENER
        ):
            break
    return -1


def _find_verb_before_parenthetical(sentence: SentenceState, last_position: int) -> int:
    """Return the position of the belief verb in "think, all told,", given the last word, or -1."""
    start = max(last_position - MAX_PARENTHETICAL_LENGTH, 0)
    for position in range(last_position - 1, start - 1, -1):
        flags = sentence.words[position].trigger_flags
        if flags & BEFORE_PAUSE:
            # A filler may follow the verb: "think that, all told,".
            verb_position = position - 1 if flags & FILLER and not flags & BELIEF_VERB else position
            return verb_position if sentence.has_flag(verb_position, BELIEF_VERB) else -1
    return -1


def _find_plain_verb(sentence: SentenceState, negator_position: int) -> int:
    """Return the position of a plain verb ("work") in the scope of a negator, or -1."""
    words, gap_length = sentence.words, 0
    end = min(negator_position + NEGATED_VERB_WINDOW_SIZE + 1, len(words))
    for position in range(negator_position + 1, end):
        if (
            words[position - 1].trigger_flags & BEFORE_PAUSE
            or gap_length > sentence.constants.max_negation_gap
        ):
            break
        if words[position].trigger_flags & PLAIN_VERB:
            return position
        gap_length += 0 if words[position].trigger_flags & FILLER else 1
    return -1
