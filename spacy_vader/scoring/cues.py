"""One bit flag for each word list that a rules file may have under [cues].

A trigger flag is a bit of `Word.trigger_flags`. One bitwise test on the union of a sentence's
trigger flags decides whether a rule has to run. A class flag is a bit of `Word.class_flags`: it
gives a word's class, and triggers no rule. Compiled code is fast only while each of the two
integers fits in 62 bits. The bit values are never stored, so their order is free.

docs/rules-file.md describes each list.
"""

from typing import Final

from spacy_vader.lexicon.rule_config import PRIORITY_TERMS_KEY, STRONG_TERMS_KEY
from spacy_vader.tokenization.word import BEFORE_PAUSE, FIRST_CUE_FLAG

# The flag of each list, by the list's name in a rules file.
TRIGGER_FLAGS: Final[dict[str, int]] = {}
CLASS_FLAGS: Final[dict[str, int]] = {}


def add_trigger_flag(list_name: str) -> int:
    """Assign the next free bit of `Word.trigger_flags` to a word list, and return it."""
    return TRIGGER_FLAGS.setdefault(list_name, FIRST_CUE_FLAG << len(TRIGGER_FLAGS))


def add_class_flag(list_name: str) -> int:
    """Assign the next free bit of `Word.class_flags` to a word list, and return it."""
    return CLASS_FLAGS.setdefault(list_name, 1 << len(CLASS_FLAGS))


# Trigger flags: negation.
NEGATOR: Final = add_trigger_flag("negators")  # not
MILD_NEGATOR: Final = add_trigger_flag("mild_negators")  # lack of
DETERMINER_NEGATOR: Final = add_trigger_flag("determiner_negators")  # no
ADJACENT_NEGATOR: Final = add_trigger_flag("adjacent_negators")  # least
TRAILING_NEGATOR: Final = add_trigger_flag("trailing_negators")  # French "pas"
COORDINATOR: Final = add_trigger_flag("coordinators")  # nor
FILLER: Final = add_trigger_flag("fillers")  # even
BELIEF_VERB: Final = add_trigger_flag("belief_verbs")  # think
PLAIN_VERB: Final = add_trigger_flag("plain_verbs")  # work

# Trigger flags: degree.
BOOSTER: Final = add_trigger_flag("boosters")  # very
DAMPENER: Final = add_trigger_flag("dampeners")  # slightly
TRAILING_BOOSTER: Final = add_trigger_flag("trailing_boosters")  # Indonesian "banget"
EXCESS_WORD: Final = add_trigger_flag("excess_words")  # too
STRESS_WORD: Final = add_trigger_flag("stress_words")  # so
STRESS_OPENER: Final = add_trigger_flag("stress_openers")  # never

# Trigger flags: contrast and irrealis.
CONTRAST_WORD: Final = add_trigger_flag("contrast_words")  # but
CONCESSION_WORD: Final = add_trigger_flag("concession_words")  # although
CONDITION_WORD: Final = add_trigger_flag("condition_words")  # if
WISH_WORD: Final = add_trigger_flag("wish_words")  # I wish
EXPECTATION_WORD: Final = add_trigger_flag("expectation_words")  # was expecting
PAST_HABIT_WORD: Final = add_trigger_flag("past_words")  # used to
MODAL_WORD: Final = add_trigger_flag("modal_words")  # could be
PRESENT_TIME_WORD: Final = add_trigger_flag("present_words")  # now
REPORT_WORD: Final = add_trigger_flag("report_words")  # Indonesian "diduga"
THIRD_PARTY: Final = add_trigger_flag("other_people")  # critics
BACKGROUND_WORD: Final = add_trigger_flag("background_words")  # as

# Trigger flags: comparison and direction.
THAN_WORD: Final = add_trigger_flag("than_words")  # than
RIVAL_WORD: Final = add_trigger_flag("rival_words")  # elsewhere
RISING_WORD: Final = add_trigger_flag("rising_words")  # grew
FALLING_WORD: Final = add_trigger_flag("falling_words")  # eased
QUANTITY: Final = add_trigger_flag("quantities")  # sales
REFERENCE_WORD: Final = add_trigger_flag("reference_words")  # against

# Trigger flags: words whose sense depends on their context.
NAME_OPENER: Final = add_trigger_flag("name_openers")  # Indonesian "jalan"
SUPPRESSED_BEFORE_COMMA: Final = add_trigger_flag("mute_before_comma")  # no
ONLY_AT_END: Final = add_trigger_flag("only_at_end")  # D:
NOT_AT_START: Final = add_trigger_flag("not_at_start")  # the bomb
CLAUSE_INITIAL_CONTRAST: Final = add_trigger_flag("clause_contrast_words")  # yet
BOOSTS_NEGATIVE_TERM: Final = add_trigger_flag("complaint_boosters")  # Indonesian "suka"
BOOSTS_NEGATIVE_NOUN: Final = add_trigger_flag("praise_of_degree")  # great
TRADING_CALL: Final = add_trigger_flag("trading_calls")  # sell

# Unions of trigger flags.
SCOPING_NEGATOR: Final = NEGATOR | MILD_NEGATOR
DEGREE_MODIFIER: Final = BOOSTER | DAMPENER
DIRECTION_WORD: Final = RISING_WORD | FALLING_WORD
ENDS_CLAUSE: Final = BEFORE_PAUSE | CONTRAST_WORD

# Class flags: syntax.
CLAUSE_OPENER: Final = add_class_flag("clause_openers")  # because
FUNCTION_WORD: Final = add_class_flag("function_words")  # of
SUBJECT_PRONOUN: Final = add_class_flag("subjects")  # they
DETERMINER: Final = add_class_flag("pointing_words")  # a
DEFINITE_DETERMINER: Final = add_class_flag("definite_words")  # this

# Class flags: lexicon entries.
STRONG_TERM: Final = add_class_flag(STRONG_TERMS_KEY)  # strong, whatever its valence
PRIORITY_TERM: Final = add_class_flag(PRIORITY_TERMS_KEY)  # not merged into a longer phrase
POLAR_NOUN: Final = add_class_flag("things")  # pain
NEVER_EXCESSIVE: Final = add_class_flag("pure_praise")  # cute
POLITENESS_WORD: Final = add_class_flag("courtesy_words")  # thanks
# No rule tests this flag: merging "a few" into one phrase already keeps "few" from negating.
PSEUDO_CUE: Final = add_class_flag("false_cues")

# Class flags: negation.
NEGATION_OPENER: Final = add_class_flag("negation_openers")  # French "ne"
NEEDS_NEGATION_OPENER: Final = add_class_flag("only_after_opener")  # French "plus"
LIST_CONJUNCTION: Final = add_class_flag("list_closers")  # or
DENIAL_WORD: Final = add_class_flag("denials")  # wrong

# Class flags: irrealis, questions and opinion holders.
COUNTERFACTUAL_CONDITION: Final = add_class_flag("unreal_conditions")  # if
PAST_TIME_WORD: Final = add_class_flag("earlier_words")  # once
QUESTION_OPENER: Final = add_class_flag("question_openers")  # is
YES_WORD: Final = add_class_flag("yes_words")  # of course
NO_WORD: Final = add_class_flag("no_words")  # not really
OPINION_VERB: Final = add_class_flag("opinion_verbs")  # say
FIRST_PERSON: Final = add_class_flag("writer_words")  # my

# Class flags: comparison.
COMPARATIVE: Final = add_class_flag("comparatives")  # better
COMPARATIVE_MARKER: Final = add_class_flag("comparative_markers")  # more
PROXIMAL_WORD: Final = add_class_flag("here_words")  # here

# Class flags: direction.
QUANTITY_LINK: Final = add_class_flag("quantity_links")  # of
DIRECTION_TERMINATOR: Final = add_class_flag("movement_stops")  # by
INTRANSITIVE_DIRECTION: Final = add_class_flag("intransitive_movements")  # fell
TRANSITIVE_DIRECTION: Final = add_class_flag("transitive_movements")  # cuts
SHARP_DIRECTION: Final = add_class_flag("sharp_movements")  # plunged
AMBIGUOUS_DIRECTION: Final = add_class_flag("loose_movements")  # up
BENCHMARK_TERM: Final = add_class_flag("yardsticks")  # estimates

# Class flags: numbers.
OLD_VALUE_MARKER: Final = add_class_flag("origin_words")  # from
NEW_VALUE_MARKER: Final = add_class_flag("goal_words")  # to
PERCENT_WORD: Final = add_class_flag("percent_words")  # percent
MINUS_WORD: Final = add_class_flag("minus_words")  # minus
CALENDAR_WORD: Final = add_class_flag("calendar_words")  # March
DATE_WORD: Final = add_class_flag("date_words")  # until
FRACTION_WORD: Final = add_class_flag("fraction_words")  # cup
RATING_WORD: Final = add_class_flag("rating_words")  # stars

# Class flags: proper names.
PERSONAL_TITLE: Final = add_class_flag("personal_titles")  # Mr
NAME_PREPOSITION: Final = add_class_flag("name_leads")  # at
NAME_CONNECTOR: Final = add_class_flag("name_joiners")  # &
COMPANY_SUFFIX: Final = add_class_flag("company_words")  # Inc

# Class flags: targets. Only the `aspects` package tests these.
TARGET_ARTICLE: Final = add_class_flag("target_articles")  # our
TARGET_CONJUNCTION: Final = add_class_flag("target_joiners")  # and
TARGET_VERB: Final = add_class_flag("target_verbs")  # looks
TARGET_PREPOSITION: Final = add_class_flag("target_links")  # with
TARGET_COMPARISON: Final = add_class_flag("target_comparisons")  # than
TARGET_EQUATIVE: Final = add_class_flag("target_equals")  # as
TARGET_CONTRAST: Final = add_class_flag("target_turns")  # although
TARGET_PRONOUN: Final = add_class_flag("target_pronouns")  # it
INCIDENTAL_WORD: Final = add_class_flag("incidental_words")  # ordered
SPEECH_VERB: Final = add_class_flag("speech_verbs")  # said
VAGUE_WORD: Final = add_class_flag("vague_words")  # thing
