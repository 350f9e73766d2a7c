"""Rules that suppress a sentiment word in the name of a person, a location or a company."""

from typing import Final

from spacy_vader.scoring.cues import (
    COMPANY_SUFFIX,
    FUNCTION_WORD,
    NAME_CONNECTOR,
    NAME_PREPOSITION,
    PERSONAL_TITLE,
    TRADING_CALL,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.rules.direction import has_direction
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.word import (
    ALL_CAPS,
    BEFORE_PAUSE,
    NUMERIC,
    ORTHOGRAPHIC_FLAGS,
    TITLE_CASE,
)

MAX_NAME_WORD_COUNT: Final = 6
NAME_WINDOW_SIZE: Final = 3  # from a name opener to a match, or from a match to a company suffix
# A sentence with this many capitalized words for each lowercase word is in title case.
MIN_TITLE_CASE_RATIO: Final = 3


def suppress_location_name(sentence: SentenceState, opener_position: int) -> None:
    """Suppress a capitalized positive word after "Street" or "Shop", unless they fill a clause."""
    words = sentence.words
    if not words[opener_position].trigger_flags & (TITLE_CASE | ALL_CAPS):
        return
    for position in range(
        opener_position + 1, min(opener_position + NAME_WINDOW_SIZE + 1, len(words))
    ):
        word = words[position]
        if words[position - 1].trigger_flags & BEFORE_PAUSE:
            return
        is_heading = not opener_position and (
            word.trigger_flags & BEFORE_PAUSE != 0 or position == len(words) - 1
        )
        if word.trigger_flags & TITLE_CASE and (word.valence or 0.0) > 0 and not is_heading:
            sentence.suppress_word(position)


def suppress_person_name(sentence: SentenceState) -> None:
    """Suppress a match among the one or two capitalized words after a title such as "Mr"."""
    for match in sentence.matches:
        if match.valence and sentence.has_flag(match.position, TITLE_CASE):
            title_position = match.position - 1
            if sentence.has_flag(title_position, TITLE_CASE) and not sentence.has_class(
                title_position, PERSONAL_TITLE
            ):
                title_position -= 1
            if (
                sentence.has_class(title_position, PERSONAL_TITLE)
                and not sentence.has_flag(title_position, BEFORE_PAUSE)
                and not sentence.has_flag(match.position - 1, BEFORE_PAUSE)
            ):
                sentence.scale_valence(match, 0.0, title_position)


def suppress_multiword_name(sentence: SentenceState) -> None:
    """Suppress a match in a run of capitalized words within a sentence: "at Best Buy"."""
    for match in sentence.matches:
        if (
            match.valence
            and sentence.has_flag(match.position, TITLE_CASE)
            and (cue_position := _find_name_cue(sentence, match)) >= 0
        ):
            sentence.scale_valence(match, 0.0, cue_position)


def suppress_company_name(sentence: SentenceState) -> None:
    """Suppress a capitalized match before "Inc" or, in prose, next to another capitalized word."""
    candidates = [
        match
        for match in sentence.matches
        if match.valence
        and sentence.words[match.position].trigger_flags & (TITLE_CASE | TRADING_CALL) == TITLE_CASE
        and not has_direction(match)
    ]
    is_prose = bool(candidates) and _is_prose(sentence)
    for match in candidates:
        if (cue_position := _find_company_cue(sentence, match, is_prose)) >= 0:
            sentence.scale_valence(match, 0.0, cue_position)


def _find_name_cue(sentence: SentenceState, match: LexiconMatch) -> int:
    """Return the position of a word that shows a capitalized match to be in a name, or -1."""
    words, start = sentence.words, match.position
    while match.position - start < MAX_NAME_WORD_COUNT and not sentence.has_flag(
        start - 1, BEFORE_PAUSE
    ):
        if sentence.has_flag(start - 1, TITLE_CASE):
            start -= 1
        elif sentence.has_class(start - 1, NAME_CONNECTOR) and sentence.has_flag(
            start - 2, TITLE_CASE
        ):
            start -= 2
        else:
            break
    # A run that starts the sentence or follows a pause may be a heading.
    if not sentence.get_norm(start - 1).isalpha() or sentence.has_flag(
        start - 1, BEFORE_PAUSE | TITLE_CASE
    ):
        return -1
    has_preposition = sentence.has_class(start - 1, NAME_PREPOSITION)
    if start < match.position:
        # "Fort Worth" starts with an unlisted word; the emphatic "it is Very Good" does not.
        is_unlisted = (
            words[start].valence is None and words[start].trigger_flags <= ORTHOGRAPHIC_FLAGS
        )
        return start if is_unlisted or has_preposition else -1
    is_multiword = match.length > 1 or (
        sentence.has_flag(start + 1, TITLE_CASE) and not sentence.has_flag(start, BEFORE_PAUSE)
    )
    return start - 1 if is_multiword and has_preposition else -1


def _find_company_cue(sentence: SentenceState, match: LexiconMatch, is_prose: bool) -> int:
    """Return the position of a word that shows a match to be in a company's name, or -1."""
    start, end = match.position, match.position + match.length
    for position in range(end, end + (NAME_WINDOW_SIZE if is_prose else 1)):
        if not sentence.has_flag(position, TITLE_CASE | ALL_CAPS) or sentence.has_flag(
            position - 1, BEFORE_PAUSE
        ):
            break
        if sentence.has_class(position, COMPANY_SUFFIX):
            return position
    if not (is_prose and start) or sentence.has_flag(start - 1, BEFORE_PAUSE):
        return -1
    if sentence.has_flag(start - 1, TITLE_CASE):
        return start - 1
    return (
        end
        if sentence.has_flag(end, TITLE_CASE) and not sentence.has_flag(end - 1, BEFORE_PAUSE)
        else -1
    )


def _is_prose(sentence: SentenceState) -> bool:
    """Return whether a sentence is not in title case, so that its capitals indicate names."""
    balance = 0
    for word in sentence.words[1:]:
        if (
            not (word.class_flags & FUNCTION_WORD or word.trigger_flags & (ALL_CAPS | NUMERIC))
            and word.norm[:1].isalpha()
        ):
            balance += -1 if word.trigger_flags & TITLE_CASE else MIN_TITLE_CASE_RATIO
    return balance > 0
