"""Rules that decide from its context whether a word is a cue, a sentiment word or neither."""

from typing import Final

from spacy_vader.scoring.cues import (
    BOOSTER,
    CONTRAST_WORD,
    DEGREE_MODIFIER,
    FUNCTION_WORD,
    NEGATOR,
    NEVER_EXCESSIVE,
    POLAR_NOUN,
    PRESENT_TIME_WORD,
    QUANTITY,
    SUBJECT_PRONOUN,
    TRAILING_BOOSTER,
)
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.notation import TICKER_NORM
from spacy_vader.tokenization.word import (
    BEFORE_COMMA,
    BEFORE_PAUSE,
    CUE_WITH_VALENCE,
    ORTHOGRAPHIC_FLAGS,
    Word,
)

EXCESS_NEGATOR_WINDOW_SIZE: Final = 2


def suppress_non_advisory_verb(sentence: SentenceState, position: int) -> None:
    """Suppress a trading call ("sell") unless it starts a clause or is next to a ticker."""
    if (
        position
        and not sentence.has_flag(position - 1, BEFORE_PAUSE)
        and not any(
            word.norm == TICKER_NORM for word in sentence.words[position - 1 : position + 2]
        )
    ):
        sentence.suppress_word(position)


def suppress_before_comma(sentence: SentenceState, position: int) -> None:
    """Suppress a word that is an interjection before a comma: "no, it is good"."""
    if sentence.has_flag(position, BEFORE_COMMA) or sentence.get_norm(position + 1) == ",":
        sentence.suppress_word(position)


def suppress_before_word(sentence: SentenceState, position: int) -> None:
    """Suppress an emoticon that is a label if a word follows it: "vitamin D: take daily"."""
    if sentence.get_norm(position + 1)[:1].isalnum():
        sentence.suppress_word(position)


def mark_initial_contrast(sentence: SentenceState, position: int) -> None:
    """Make a word such as "yet" a contrast word if it starts a clause."""
    words = sentence.words
    if position + 1 < len(words) and (
        not position or words[position - 1].trigger_flags & BEFORE_PAUSE
    ):
        # "now" must still trigger `discount_superseded_opinion`.
        kept_flags = words[position].trigger_flags & (ORTHOGRAPHIC_FLAGS | PRESENT_TIME_WORD)
        words[position] = Word(words[position].norm, kept_flags | CONTRAST_WORD)


def mark_negative_term_booster(sentence: SentenceState, position: int) -> None:
    """Make a positive word a booster if a negative word follows it: "easily broken"."""
    word = sentence.words[position]
    next_position = position + word.length
    if (
        word.valence is not None
        and not word.trigger_flags & BEFORE_PAUSE
        and sentence.get_valence(next_position) < 0
        and not sentence.has_flag(next_position, ~ORTHOGRAPHIC_FLAGS)
    ):
        _convert_to_cue(sentence.words, position, BOOSTER)


def mark_negative_noun_booster(sentence: SentenceState, position: int) -> None:
    """Make a positive adjective a booster if a negative polar noun follows it: "a great pity"."""
    if (
        sentence.has_class(position + 1, POLAR_NOUN)
        and not sentence.has_flag(position, BEFORE_PAUSE)
        and sentence.get_valence(position + 1) < 0
    ):
        _convert_to_cue(sentence.words, position, BOOSTER)


def suppress_excess_meaning_also(sentence: SentenceState, position: int) -> None:
    """Suppress an excess word where it means "also": "me too", "I too like it"."""
    if (
        sentence.find_clause_end(position, 1) == position
        or not sentence.get_norm(position + 1)[:1].isalpha()
        or sentence.has_class(position + 1, FUNCTION_WORD)
        or sentence.has_class(position - 1, SUBJECT_PRONOUN)
    ):
        sentence.suppress_word(position)


def mark_excess_as_booster(sentence: SentenceState, position: int) -> None:
    """Make an excess word a booster where it means "very": "too cute", "not too happy"."""
    if sentence.has_class(position + 1, NEVER_EXCESSIVE) or (
        sentence.find_cue_before(position, EXCESS_NEGATOR_WINDOW_SIZE, NEGATOR) >= 0
        and sentence.get_valence(position + 1) > 0
    ):
        _convert_to_cue(sentence.words, position, BOOSTER)


def resolve_modifier_with_valence(sentence: SentenceState, position: int) -> None:
    """Keep either a word's cue flags ("pretty poor") or its valence ("pretty house")."""
    word = sentence.words[position]
    if word.valence is None:
        return
    if _is_modifying(sentence, position):
        _convert_to_cue(sentence.words, position, word.trigger_flags & ~CUE_WITH_VALENCE)
    else:
        sentence.words[position] = word.clear_flags(~ORTHOGRAPHIC_FLAGS)


def _is_modifying(sentence: SentenceState, position: int) -> bool:
    """Return whether a booster or dampener is next to a sentiment word that it can modify."""
    if sentence.has_flag(position, TRAILING_BOOSTER) and sentence.get_valence(position - 1):
        # A quantity is not gradable.
        return not sentence.has_flag(position - 1, BEFORE_PAUSE | QUANTITY)
    return (
        sentence.has_flag(position, DEGREE_MODIFIER)
        and not sentence.has_flag(position, BEFORE_PAUSE)
        and sentence.get_norm(position + 1)[:1].isalnum()
        and sentence.get_valence(position + 1) != 0
    )


def _convert_to_cue(words: list[Word], position: int, cue_flags: int) -> None:
    """Replace a word or phrase with a cue that has no valence, stored at its last word."""
    word = words[position]
    last_position = position + word.length - 1
    words[position] = word.as_phrase_continuation()
    words[last_position] = Word(
        words[last_position].norm,
        word.trigger_flags & ORTHOGRAPHIC_FLAGS | cue_flags,
        length=word.length,
        class_flags=word.class_flags,
    )
