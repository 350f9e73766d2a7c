"""The rules, with one module for each linguistic phenomenon. `table.py` lists them in order."""

from enum import StrEnum


# Scored Docs store these values, so they must not change. The engine handles them as plain
# strings, which are faster to compare and which msgpack accepts.
class Rule(StrEnum):
    """The rules that can change a word's valence or weight, as `explain` names them."""

    NEGATION = "negation"
    CAPITALS = "capitals"
    BOOSTER = "booster"
    DAMPENER = "dampener"
    EXCESS = "excess"
    STRESS = "stress"
    DIRECTION = "direction"
    FIGURES = "figures"
    NEGATED_VERB = "negated_verb"
    LONE_NEGATOR = "lone_negator"
    CONCESSION = "concession"
    CONDITION = "condition"
    WISH = "wish"
    EXPECTATION = "expectation"
    PAST = "past"
    DENIAL = "denial"
    COMPARISON = "comparison"
    NAME = "name"
    NOT_A_RATING = "not_a_rating"
    QUESTION = "question"
    REPORT = "report"
    OPINION_OF_OTHERS = "opinion_of_others"
    CONTRAST = "contrast"
    COURTESY = "courtesy"
    BACKGROUND = "background"
    WEAK_CUE = "weak_cue"
    ANSWER = "answer"
    NEXT_SENTENCE_CONTRAST = "next_sentence_contrast"
    REPEAT = "repeat"
