"""Irrealis rules, for what a text does not assert: concessions, conditions, wishes, questions."""

from typing import Final

from spacy_vader.lexicon.rule_config import NegationConfig
from spacy_vader.scoring.cues import (
    CONCESSION_WORD,
    CONDITION_WORD,
    CONTRAST_WORD,
    COUNTERFACTUAL_CONDITION,
    DEFINITE_DETERMINER,
    DENIAL_WORD,
    ENDS_CLAUSE,
    EXPECTATION_WORD,
    FUNCTION_WORD,
    MODAL_WORD,
    NEGATOR,
    NO_WORD,
    PAST_HABIT_WORD,
    QUESTION_OPENER,
    WISH_WORD,
    YES_WORD,
)
from spacy_vader.scoring.matches import (
    STARTS_WITH_ANSWER,
    STARTS_WITH_NO,
    STARTS_WITH_YES,
    LexiconMatch,
)
from spacy_vader.scoring.rules.comparison import is_comparative
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.word import BEFORE_PAUSE, EMOJI, EMOTICON

_IRREALIS_CUE: Final = (
    CONCESSION_WORD | CONDITION_WORD | WISH_WORD | EXPECTATION_WORD | PAST_HABIT_WORD
)
_PICTOGRAPH: Final = EMOJI | EMOTICON
_INVERTING_RULES: Final = ["wish", "expectation", "past", "negation", "negated_verb"]

MODAL_WINDOW_SIZE: Final = 3
# Lengths in words.
MAX_DENIAL_LENGTH: Final = 6
MAX_ANSWER_LENGTH: Final = 4
MAX_QUESTION_LENGTH: Final = 30
QUESTION_FACTOR: Final = 0.02
NEGATIVE_ANSWER_FACTOR: Final[float] = NegationConfig().factor


def discount_concession(sentence: SentenceState) -> None:
    """Down-weight the matches in the scope of a concession word such as "although"."""
    for match, cue_position in _find_matches_in_scope(sentence, CONCESSION_WORD):
        sentence.scale_valence(match, sentence.constants.concession_factor, cue_position)


def discount_conditional(sentence: SentenceState) -> None:
    """Down-weight the matches in the scope of a condition word such as "if"."""
    for match, cue_position in _find_matches_in_scope(sentence, CONDITION_WORD):
        sentence.scale_valence(match, sentence.constants.conditional_factor, cue_position)


def invert_wish(sentence: SentenceState) -> None:
    """Invert the positive matches in the scope of a wish: "I wish it were good"."""
    for match, cue_position in _find_matches_in_scope(sentence, WISH_WORD):
        if match.valence > 0:
            sentence.scale_valence(match, sentence.constants.counterfactual_factor, cue_position)


def invert_counterfactual(sentence: SentenceState) -> None:
    """Invert a positive match after a modal, as in "could be better" and "would be great if"."""
    for match in sentence.matches:
        position = match.position
        cue_position = sentence.find_cue_before(position, MODAL_WINDOW_SIZE, MODAL_WORD)
        if cue_position < 0 or match.valence <= 0 or match.has_applied_rule("negation"):
            continue
        if (
            is_comparative(sentence, match)
            or sentence.find_cue_after(
                position, MODAL_WINDOW_SIZE, class_flags=COUNTERFACTUAL_CONDITION
            )
            >= 0
        ):
            sentence.scale_valence(match, sentence.constants.counterfactual_factor, cue_position)


def invert_expectation(sentence: SentenceState) -> None:
    """Invert the matches after "was expecting", which implies that the opposite happened."""
    scope = _find_matches_in_scope(sentence, EXPECTATION_WORD)
    _invert_polarity(sentence, scope, sentence.constants.counterfactual_factor)


def invert_past_habit(sentence: SentenceState) -> None:
    """Invert the matches after "used to", which implies that they no longer hold."""
    scope = _find_matches_in_scope(sentence, PAST_HABIT_WORD)
    _invert_polarity(sentence, scope, sentence.constants.counterfactual_factor)


def invert_denied_clause(sentence: SentenceState) -> None:
    """Negate the clause before a final "but it wasn't", except for matches already inverted."""
    contrast_position = sentence.find_first_cue(CONTRAST_WORD)
    cue_position = _find_denial(sentence, contrast_position)
    if cue_position < 0 or not contrast_position:
        return
    clause_start = sentence.find_clause_start(contrast_position - 1, MAX_DENIAL_LENGTH)
    scope = [
        (match, cue_position)
        for match in sentence.matches
        if clause_start <= match.position < contrast_position
        and not sentence.has_flag(match.position, _IRREALIS_CUE)
        and not any(match.has_applied_rule(rule) for rule in _INVERTING_RULES)
    ]
    _invert_polarity(sentence, scope, sentence.constants.negation_factor)


def discount_question(sentence: SentenceState) -> None:
    """Down-weight the matches of a question, except what it presupposes: "this awful queue"."""
    opener_position = _find_question_opener(sentence)
    if opener_position < 0:
        return
    for match in sentence.matches:
        position, next_position = match.position, match.position + match.length
        is_presupposed = (
            position > opener_position + 2
            and sentence.has_class(position - 1, DEFINITE_DETERMINER)
            and next_position < len(sentence.words)
            and not sentence.has_class(next_position, FUNCTION_WORD)
        )
        if (
            position >= opener_position
            and match.base_valence
            and not (is_presupposed or sentence.has_flag(position, _PICTOGRAPH))
        ):
            sentence.scale_valence(match, QUESTION_FACTOR, opener_position)


def mark_answer(sentence: SentenceState) -> None:
    """Flag a sentence that starts with a "yes" or "no" that stands alone or before a pause."""
    for position in range(min(len(sentence.words), MAX_ANSWER_LENGTH)):
        word = sentence.words[position]
        if word.length:  # A phrase such as "of course" is stored at its last word.
            if word.class_flags & (YES_WORD | NO_WORD) and (
                word.trigger_flags & BEFORE_PAUSE or len(sentence.words) <= position + word.length
            ):
                sentence.sentence_flags |= (
                    STARTS_WITH_YES if word.class_flags & YES_WORD else STARTS_WITH_NO
                )
            return


def compute_answer_weight(
    match: LexiconMatch, sentence_flags: int, next_sentence_flags: int, document_flags: int
) -> float:
    """Undo the discount of a question that the next sentence answers; negate it after "no"."""
    if not (next_sentence_flags & STARTS_WITH_ANSWER and match.has_applied_rule("question")):
        return 1.0
    return (
        1.0 if next_sentence_flags & STARTS_WITH_YES else NEGATIVE_ANSWER_FACTOR
    ) / QUESTION_FACTOR


def _find_matches_in_scope(
    sentence: SentenceState, cue_flag: int
) -> list[tuple[LexiconMatch, int]]:
    """Return each match whose nearest irrealis cue has `cue_flag`, with that cue's position."""
    constants, scope = sentence.constants, []
    for match in sentence.matches:
        cue_position = sentence.find_cue_before(
            match.position, constants.irrealis_window_size, _IRREALIS_CUE
        )
        # In a lexicon with weak terms, an emoji or emoticon is the writer's comment, in no scope.
        if sentence.has_flag(cue_position, cue_flag) and not (
            constants.min_strong_valence > 0 and sentence.has_flag(match.position, _PICTOGRAPH)
        ):
            scope.append((match, cue_position))
    return scope


def _invert_polarity(
    sentence: SentenceState, scope: list[tuple[LexiconMatch, int]], factor: float
) -> None:
    """Scale the invertible matches of `scope`, each paired with its cue, by a negative `factor`.

    A cue that makes a strong match positive loses its own valence.
    """
    consumed_positions = set()
    for match, cue_position in scope:
        if match.is_invertible():
            sentence.scale_valence(match, factor, cue_position)
            if match.valence > 0 and match.is_strong():
                consumed_positions.add(cue_position)
    for match in sentence.matches:
        if match.position in consumed_positions and not match.is_additive:
            sentence.scale_valence(match, 0.0, match.position)


def _find_denial(sentence: SentenceState, contrast_position: int) -> int:
    """Return the position of the negator in a final clause without content words, or -1."""
    cue_position = -1
    if len(sentence.words) - contrast_position > MAX_DENIAL_LENGTH + 1:
        return -1
    for position in range(contrast_position + 1, len(sentence.words)):
        word = sentence.words[position]
        if word.trigger_flags & NEGATOR or word.class_flags & DENIAL_WORD:
            cue_position = position
        elif word.length and word.norm[:1].isalnum() and not word.class_flags & FUNCTION_WORD:
            return -1
    return cue_position


def _find_question_opener(sentence: SentenceState) -> int:
    """Return the position of the first clause-initial word such as "is" near the end, or -1."""
    word_count = len(sentence.words)
    for position in range(max(word_count - MAX_QUESTION_LENGTH, 0), word_count):
        # The previous norm is empty at the start of the sentence and after an "@name".
        if sentence.has_class(position, QUESTION_OPENER) and (
            not sentence.get_norm(position - 1) or sentence.has_flag(position - 1, ENDS_CLAUSE)
        ):
            return position
    return -1
