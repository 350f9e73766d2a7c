"""Rules for a polar noun ("pain") or a quantity ("sales") that increases or decreases.

Both are called measurable nouns here. A direction word ("rose", "eased") gives the change.
"""

from typing import Final

from spacy_vader.scoring.cues import (
    BACKGROUND_WORD,
    BENCHMARK_TERM,
    DETERMINER,
    DIRECTION_TERMINATOR,
    DIRECTION_WORD,
    FALLING_WORD,
    FUNCTION_WORD,
    INTRANSITIVE_DIRECTION,
    POLAR_NOUN,
    QUANTITY,
    QUANTITY_LINK,
    SCOPING_NEGATOR,
    SHARP_DIRECTION,
    SUBJECT_PRONOUN,
    TRANSITIVE_DIRECTION,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.word import BEFORE_PAUSE, NUMERIC

DIRECTION_BEFORE_WINDOW_SIZE: Final = 4
DIRECTION_AFTER_WINDOW_SIZE: Final = 6
DIRECTION_NEGATOR_WINDOW_SIZE: Final = 3
OBJECT_WINDOW_SIZE: Final = 5  # from a direction word to its object
NOUN_PHRASE_WINDOW_SIZE: Final = 3  # from the head of a noun phrase to a noun that modifies it
# From a noun to its verb, in content words, with and without a link such as "of" after the noun.
MAX_LINKED_VERB_DISTANCE: Final = 14
MAX_UNLINKED_VERB_DISTANCE: Final = 3
SHARP_DIRECTION_FACTOR: Final = 1.3


def apply_nearest_direction(sentence: SentenceState, match: LexiconMatch) -> None:
    """Invert a measurable noun if its nearest direction word is a decrease: "the pain eased"."""
    if not is_measurable_noun(sentence, match.position):
        return
    cue_position = _find_nearest_direction(sentence, match)
    if cue_position < 0:
        return
    is_decrease = sentence.has_flag(cue_position, FALLING_WORD)
    negation_factor = sentence.constants.negation_factor
    if sentence.find_cue_before(cue_position, DIRECTION_NEGATOR_WINDOW_SIZE, SCOPING_NEGATOR) < 0:
        sentence.scale_valence(match, negation_factor if is_decrease else 1.0, cue_position)
    elif is_decrease and match.has_applied_rule("negation"):
        # In "did not ease the pain", the negator belongs to the verb, so its effect is undone.
        sentence.scale_valence(match, 1 / negation_factor, cue_position)


def apply_phrase_directions(sentence: SentenceState, match: LexiconMatch) -> None:
    """Scale a measurable noun by the direction words that its phrase structure attaches to it.

    This serves business news, where one sentence often has several nouns and direction words.
    """
    if not is_head_noun(sentence, match.position):
        return
    for cue_position in _find_direction_chain(sentence, match.position):
        factor = (
            SHARP_DIRECTION_FACTOR if sentence.has_class(cue_position, SHARP_DIRECTION) else 1.0
        )
        sentence.scale_valence(
            match,
            -factor if sentence.has_flag(cue_position, FALLING_WORD) else factor,
            cue_position,
        )
        negator_position = sentence.find_cue_before(
            cue_position, DIRECTION_NEGATOR_WINDOW_SIZE, SCOPING_NEGATOR
        )
        if negator_position >= 0 and not match.has_applied_rule("negation"):
            sentence.scale_valence(match, sentence.constants.negation_factor, negator_position)


def drop_unchanged_quantities(sentence: SentenceState) -> None:
    """Remove the match of a quantity ("sales") that is not said to increase or decrease."""
    sentence.matches = [
        match
        for match in sentence.matches
        if not sentence.has_flag(match.position, QUANTITY) or has_direction(match)
    ]


def has_direction(match: LexiconMatch) -> bool:
    """Return whether a direction word or a pair of amounts says that `match` has changed."""
    return match.has_applied_rule("direction") or match.has_applied_rule("figures")


def is_measurable_noun(sentence: SentenceState, position: int) -> bool:
    """Return whether the word at `position` is a quantity or a polar noun."""
    is_listed = sentence.has_flag(position, QUANTITY) or sentence.has_class(position, POLAR_NOUN)
    return is_listed and sentence.words[position].length > 0


def is_head_noun(sentence: SentenceState, position: int) -> bool:
    """Return whether a measurable noun heads its phrase. "sales" in "cost of sales" does not."""
    words = sentence.words
    if not is_measurable_noun(sentence, position):
        return False
    if (words[position].valence or 0.0) < 0:
        return True
    next_position = position + words[position].length
    if _is_negative_noun(sentence, next_position) and not (
        sentence.has_flag(position, BEFORE_PAUSE)
        or sentence.has_flag(next_position, DIRECTION_WORD)
    ):
        return False
    phrase_start = sentence.find_clause_start(position, NOUN_PHRASE_WINDOW_SIZE)
    for noun_position in range(position - 1, phrase_start - 1, -1):
        if _is_negative_noun(sentence, noun_position) and not sentence.has_flag(
            noun_position, DIRECTION_WORD
        ):
            noun_end = noun_position + words[noun_position].length
            return noun_end < position and not sentence.has_class(noun_end, QUANTITY_LINK)
    return True


def _is_negative_noun(sentence: SentenceState, position: int) -> bool:
    """Return whether the word at `position` is a measurable noun with a negative valence."""
    return sentence.get_valence(position) < 0 and is_measurable_noun(sentence, position)


def _has_object(sentence: SentenceState, verb_position: int) -> bool:
    """Return whether a noun phrase directly follows a verb: "the noise reduced my sleep"."""
    return (
        sentence.has_class(verb_position + 1, DETERMINER)
        or is_measurable_noun(sentence, verb_position + 1)
    ) and sentence.find_clause_end(verb_position, 1) > verb_position


def _find_nearest_direction(sentence: SentenceState, match: LexiconMatch) -> int:
    """Return the position of the nearest direction word on either side of `match`, or -1.

    A subject pronoun ends the search, and a later verb that has its own object is ignored.
    """
    position, last_position = match.position, match.last_position
    before = sentence.find_cue_before(
        position, DIRECTION_BEFORE_WINDOW_SIZE, DIRECTION_WORD, SUBJECT_PRONOUN
    )
    after = sentence.find_cue_after(
        last_position, DIRECTION_AFTER_WINDOW_SIZE, DIRECTION_WORD, SUBJECT_PRONOUN
    )
    if not sentence.has_flag(after, DIRECTION_WORD) or _has_object(sentence, after):
        after = -1
    if not sentence.has_flag(before, DIRECTION_WORD):
        return after
    return after if after >= 0 and after - last_position < position - before else before


def _find_direction_chain(sentence: SentenceState, noun_position: int) -> list[int]:
    """Return the positions of a noun's direction word and of that word's own direction word.

    For "sales" in "sales growth slowed", these are "growth" and "slowed". Either may be absent.
    """
    before = _find_direction_before(sentence, noun_position)
    after = _find_direction_after(sentence, noun_position)
    # In "higher costs fell", the adjacent verb takes precedence over the adjective.
    is_adjacent = after == noun_position + sentence.words[noun_position].length
    inner = after if before < 0 or is_adjacent else before
    if not is_measurable_noun(sentence, inner):
        return [inner] if inner >= 0 else []
    if inner < noun_position:
        outer = _find_direction_before(sentence, inner)
    else:
        outer = before if before >= 0 else _find_direction_after(sentence, inner)
    return [inner, outer] if outer >= 0 else [inner]


def _find_direction_before(sentence: SentenceState, noun_position: int) -> int:
    """Return the position of the direction word whose object includes a noun, or -1."""
    verb_position = sentence.find_cue_before(noun_position, OBJECT_WINDOW_SIZE, DIRECTION_WORD)
    object_position = _find_object(sentence, verb_position) if verb_position >= 0 else -1
    if object_position < 0 or (
        sentence.has_class(object_position, BENCHMARK_TERM)
        and _is_negative_noun(sentence, verb_position - 1)
    ):
        return -1
    # The object can have several nouns: "lower sales tax", "higher sales and profit".
    for position in range(object_position + 1, noun_position):
        if sentence.has_class(position, DIRECTION_TERMINATOR) or sentence.has_flag(
            position, BACKGROUND_WORD
        ):
            return -1
    return verb_position


def _find_direction_after(sentence: SentenceState, noun_position: int) -> int:
    """Return the position of the direction word whose subject is a noun, or -1."""
    words = sentence.words
    noun_end = noun_position + words[noun_position].length
    if sentence.has_flag(noun_position, DIRECTION_WORD) and sentence.has_class(
        noun_end, DIRECTION_TERMINATOR
    ):
        return -1  # In "gains on lower costs", "gains" is a verb.
    is_linked = sentence.has_class(noun_end, QUANTITY_LINK)
    remaining_distance = MAX_LINKED_VERB_DISTANCE if is_linked else MAX_UNLINKED_VERB_DISTANCE
    for position in range(
        noun_end, sentence.find_clause_end(noun_end - 1, MAX_LINKED_VERB_DISTANCE) + 1
    ):
        word = words[position]
        if not word.length:
            continue
        if word.trigger_flags & DIRECTION_WORD:
            object_position = _find_object(sentence, position)
            if object_position >= 0:
                # The costs change in "costs exceed estimates", but not in "costs cut profit".
                has_benchmark = sentence.has_class(object_position, BENCHMARK_TERM)
                return position if has_benchmark and position == noun_end else -1
            if not word.class_flags & TRANSITIVE_DIRECTION:
                return position
        if (is_measurable_noun(sentence, position) and not is_linked and position > noun_end) or (
            word.trigger_flags & BACKGROUND_WORD and not word.class_flags & QUANTITY_LINK
        ):
            break
        if not (word.class_flags & FUNCTION_WORD or word.trigger_flags & SCOPING_NEGATOR):
            remaining_distance -= 1
        if remaining_distance <= 0:
            break
    return -1


def _find_object(sentence: SentenceState, verb_position: int) -> int:
    """Return the position of the first measurable noun in a direction word's object, or -1."""
    verb = sentence.words[verb_position]
    if verb.class_flags & INTRANSITIVE_DIRECTION:
        return -1
    last_position = verb_position if verb.valence is None else verb_position + verb.length - 1
    for position in range(
        last_position + 1, sentence.find_clause_end(last_position, OBJECT_WINDOW_SIZE) + 1
    ):
        word = sentence.words[position]
        if not word.length:
            continue
        # The object is "rally" in "halts rally", although that is a direction word too.
        if is_measurable_noun(sentence, position):
            return position
        # A percentage ends the search in "rose 5%"; the count in "cuts 500 jobs" does not.
        if (
            (word.trigger_flags & NUMERIC and "%" in word.norm and verb.valence is not None)
            or word.class_flags & DIRECTION_TERMINATOR
            or word.trigger_flags & (BACKGROUND_WORD | DIRECTION_WORD)
        ):
            break
    return -1
