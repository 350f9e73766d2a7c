"""Rules that read numbers: two amounts of one quantity, sizes of changes, and ratings."""

from bisect import bisect_left
from typing import Final

from spacy_vader.scoring.cues import (
    AMBIGUOUS_DIRECTION,
    BACKGROUND_WORD,
    CALENDAR_WORD,
    DATE_WORD,
    FRACTION_WORD,
    MINUS_WORD,
    NEW_VALUE_MARKER,
    OLD_VALUE_MARKER,
    PERCENT_WORD,
    QUANTITY_LINK,
    RATING_WORD,
    REFERENCE_WORD,
)
from spacy_vader.scoring.matches import LexiconMatch, get_position
from spacy_vader.scoring.rules.direction import is_head_noun, is_measurable_noun
from spacy_vader.scoring.sentence_state import SentenceState
from spacy_vader.tokenization.notation import NUMBER_PATTERN, TICKER_NORM
from spacy_vader.tokenization.word import NUMERIC

REFERENCE_WINDOW_SIZE: Final = 28  # from a quantity to its reference word ("against")
OLD_AMOUNT_WINDOW_SIZE: Final = 10  # from the reference word to the old amount
RESULT_WINDOW_SIZE: Final = 6  # from "to" or a reference word to a noun such as "profit"
NEARBY_WINDOW_SIZE: Final = 3
DATE_WINDOW_SIZE: Final = 2
MIN_YEAR_NUMBER: Final = 1950
MAX_YEAR_NUMBER: Final = 2060
DIGIT_GROUP_LENGTH: Final = 3  # a comma before fewer digits is a decimal separator
MAX_AMOUNT_RATIO: Final = 200.0  # amounts further apart measure different quantities


class Amount:
    """A number from the text, with its sign and its magnitude word ("million") applied."""

    def __init__(self, value: float, is_percent: bool) -> None:
        self.value = value
        self.is_percent = is_percent


def compare_amounts(sentence: SentenceState, match: LexiconMatch) -> None:
    """Invert a quantity whose new amount is below its old one: "profit was 4, against 9".

    An old result of the opposite polarity ("against a loss of 12") counts as an increase, and
    its own match is suppressed.
    """
    if match.is_additive or not match.valence or not is_head_noun(sentence, match.position):
        return
    cue_position = _find_reference_word(sentence, match.last_position)
    if cue_position < 0:
        return
    old_result = _find_old_result(sentence, cue_position)
    if old_result is not None and old_result.base_valence * match.base_valence < 0:
        difference = 1.0
    else:
        difference = _compute_difference(sentence, match, cue_position)
    if difference:
        # If a direction word has already set the sign, the amounts only confirm it.
        keeps_sign = difference > 0 or match.has_applied_rule("direction")
        sentence.scale_valence(match, 1.0 if keeps_sign else -1.0, cue_position)
        if old_result is not None:
            sentence.scale_valence(old_result, 0.0, cue_position)


def drop_ambiguous_directions(sentence: SentenceState) -> None:
    """Remove the match of a word such as "up" unless its context shows that it is a change."""
    sentence.matches = [
        match
        for match in sentence.matches
        if match.length > 1
        or not sentence.has_class(match.position, AMBIGUOUS_DIRECTION)
        or (is_measurable_noun(sentence, match.position) and match.has_applied_rule("direction"))
        or _has_market_context(sentence, match)
    ]


def suppress_non_rating(sentence: SentenceState) -> None:
    """Suppress a rating that is a date or a fraction: "on 2/10", "1/5 of the flour"."""
    for match in sentence.matches:
        if (
            match.valence
            and not match.is_additive
            and sentence.has_flag(match.position, NUMERIC)
            and match.term[:1].isdigit()
            and match.term[-1].isdigit()
            and (cue_position := _find_non_rating_cue(sentence, match)) >= 0
        ):
            sentence.scale_valence(match, 0.0, cue_position)


def _find_non_rating_cue(sentence: SentenceState, match: LexiconMatch) -> int:
    """Return the position of a word that shows a match such as "2/10" to be no rating, or -1."""
    date_position = sentence.find_cue_before(
        match.position, DATE_WINDOW_SIZE, class_flags=DATE_WORD
    )
    end = match.position + match.length
    if date_position >= 0 or sentence.find_clause_end(end - 1, 1) < end:
        return date_position
    # "9 out of 10 films" counts films, whereas "9/10 film" rates one.
    is_count = (
        match.length > 1
        and not sentence.has_class(end, RATING_WORD)
        and sentence.get_norm(end)[:1].isalnum()
    )
    return end if is_count or sentence.has_class(end, FRACTION_WORD) else -1


def _parse_amount(sentence: SentenceState, position: int) -> Amount | None:
    """Parse the number at `position`. Return None for a year, a day or an unknown unit."""
    parsed = NUMBER_PATTERN.fullmatch(sentence.words[position].norm)
    if parsed is None:
        return None
    minus, currency, digits, unit = parsed.groups("")
    integer_part, _, last_group = digits.rpartition(",")
    if integer_part and "." not in digits and len(last_group) < DIGIT_GROUP_LENGTH:
        digits = f"{integer_part}.{last_group}"
    magnitudes, next_norm = sentence.constants.magnitudes, sentence.get_norm(position + 1)
    is_percent = (
        "%" in (unit, next_norm)
        or sentence.has_class(position + 1, PERCENT_WORD)
        or sentence.has_class(position + 2, PERCENT_WORD)
    )
    if digits.count(".") > 1 or (unit and not is_percent and unit not in magnitudes):
        return None
    value, magnitude = float(digits.replace(",", "")), magnitudes.get(unit or next_norm, 1.0)
    is_bare_integer = digits.isdigit() and magnitude == 1 and not (is_percent or currency)
    if is_bare_integer and (
        sentence.has_class(position - 1, CALENDAR_WORD)
        or sentence.has_class(position + 1, CALENDAR_WORD)
        or MIN_YEAR_NUMBER <= value <= MAX_YEAR_NUMBER
    ):
        return None
    if minus or sentence.find_cue_before(position, NEARBY_WINDOW_SIZE, class_flags=MINUS_WORD) >= 0:
        value = -value
    return Amount(value * magnitude, is_percent)


def _parse_amounts(sentence: SentenceState, start: int, end: int) -> list[Amount]:
    """Return the amounts in `range(start, end)`, which may extend beyond the sentence."""
    amounts = [
        _parse_amount(sentence, position)
        for position in range(start, end)
        if sentence.has_flag(position, NUMERIC)
    ]
    return [amount for amount in amounts if amount is not None]


def _find_reference_word(sentence: SentenceState, noun_position: int) -> int:
    """Return the position of the word ("versus") that introduces a noun's old amount, or -1."""
    words = sentence.words
    has_new_value = (
        sentence.find_cue_before(noun_position, RESULT_WINDOW_SIZE, class_flags=NEW_VALUE_MARKER)
        >= 0
    )
    for position in range(
        noun_position + 1, min(noun_position + REFERENCE_WINDOW_SIZE, len(words))
    ):
        word = words[position]
        has_new_value = has_new_value or word.class_flags & NEW_VALUE_MARKER != 0
        # "from" introduces an old amount in "to 5 from 4", but not in "5 from exports".
        if word.trigger_flags & REFERENCE_WORD and (
            has_new_value or word.length > 1 or not word.class_flags & OLD_VALUE_MARKER
        ):
            return position
        if (
            is_head_noun(sentence, position)
            and sentence.find_cue_before(position, NEARBY_WINDOW_SIZE, class_flags=QUANTITY_LINK)
            < 0
        ):
            break
    return -1


def _find_old_result(sentence: SentenceState, reference_position: int) -> LexiconMatch | None:
    """Return the match that a reference word introduces: "loss" in "against a loss of 2"."""
    start = bisect_left(sentence.matches, reference_position + 1, key=get_position)
    for match in sentence.matches[start : start + RESULT_WINDOW_SIZE]:
        if match.position > sentence.find_clause_end(reference_position, RESULT_WINDOW_SIZE):
            break
        if is_head_noun(sentence, match.position):
            link_position = sentence.find_cue_before(
                match.position,
                match.position - reference_position - 1,
                class_flags=QUANTITY_LINK | NEW_VALUE_MARKER,
            )
            return match if link_position < 0 else None
    return None


def _compute_difference(
    sentence: SentenceState, match: LexiconMatch, reference_position: int
) -> float:
    """Return a quantity's new amount minus its old one, or 0 if no two amounts are comparable."""
    old_amounts = _parse_amounts(
        sentence, reference_position + 1, reference_position + OLD_AMOUNT_WINDOW_SIZE
    )
    if not old_amounts:
        return 0.0
    old, noun_position = old_amounts[0], match.last_position
    # The new amount follows in "profit of 5 million", and precedes in "a 5 million profit".
    new_amounts = _parse_amounts(sentence, noun_position, reference_position) or _parse_amounts(
        sentence, noun_position - NEARBY_WINDOW_SIZE, noun_position
    )
    for new in new_amounts:
        smaller, larger = sorted([abs(new.value), abs(old.value)])
        if new.is_percent == old.is_percent and (
            not smaller or larger < smaller * MAX_AMOUNT_RATIO
        ):
            # A loss may be written with or without a minus sign.
            return (
                abs(new.value) - abs(old.value) if match.base_valence < 0 else new.value - old.value
            )
    return 0.0


def _has_market_context(sentence: SentenceState, match: LexiconMatch) -> bool:
    """Return whether an amount or a cause follows `match`, or a percentage or ticker precedes."""
    position, end = match.position, match.position + match.length
    if sentence.has_flag(end, BACKGROUND_WORD) or _parse_amounts(
        sentence, end, sentence.find_clause_end(end - 1, NEARBY_WINDOW_SIZE) + 1
    ):
        return True
    start = max(position - NEARBY_WINDOW_SIZE, 0)
    return any(amount.is_percent for amount in _parse_amounts(sentence, start, position)) or any(
        word.norm == TICKER_NORM for word in sentence.words[start:position]
    )
