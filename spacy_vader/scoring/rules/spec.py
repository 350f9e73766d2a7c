"""The types that the rule table is written in: its stages and its rows."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from spacy_vader.lexicon import Lexicon
from spacy_vader.scoring.rules import Rule


class Stage(Enum):
    """The points at which the engine calls rules, in order, with the arguments that it passes."""

    # (sentence, position), for each word with a trigger flag, before that word becomes a match.
    BEFORE_MATCHING = auto()
    # (sentence, match), for each match with a nonzero base valence.
    BEFORE_WINDOW = auto()
    # (sentence, match, cue_position), for each cue in the three words before it, nearest first.
    IN_WINDOW = auto()
    # (sentence, match) again.
    AFTER_WINDOW = auto()
    # (sentence), once the stages above have run on the matches of the lexicon's ordinary entries.
    AFTER_ENTRY_MATCHES = auto()
    # (sentence), once the three window stages have also run on the additive n-grams.
    AFTER_ALL_MATCHES = auto()
    # (match, sentence_flags, next_sentence_flags, document_flags). The rule returns a weight, and
    # its trigger is a sentence flag from `matches.py`. Every lexicon has the rules of this stage.
    AT_AGGREGATION = auto()


class RuleSpec:
    """One row of the rule table.

    Args:
        rule: The name that `explain` shows, or None if the function changes no valence.
        trigger_flags: The function is called only where one of these flags is set.
        function: The implementation, with the parameters that its `Stage` passes.
        requires: The name of a cue list. Only a lexicon with words in that list has the rule.
        condition: A further test of whether a lexicon has the rule.
        is_sign_dependent: Whether positive and negative matches get different factors, so that
            the learner must probe both signs.
        scans_window: Whether an `IN_WINDOW` rule is also called for the words before its cue.
    """

    def __init__(
        self,
        rule: Rule | None,
        trigger_flags: int,
        function: Callable[..., Any],
        *,
        requires: str = "",
        condition: Callable[[Lexicon], bool] | None = None,
        is_sign_dependent: bool = False,
        scans_window: bool = False,
    ) -> None:
        self.name: str = "" if rule is None else rule.value
        self.trigger_flags = trigger_flags
        self.function = function
        self.requires = requires
        self.condition = condition
        self.is_sign_dependent = is_sign_dependent
        self.scans_window = scans_window

    def is_enabled(self, lexicon: Lexicon) -> bool:
        """Return whether `lexicon` has the required cue list and meets the condition."""
        if self.requires and not lexicon.grammar.cues.get(self.requires):
            return False
        return self.condition is None or self.condition(lexicon)
