"""Call the rules of one stage, skipping those whose trigger flags a sentence lacks."""

from typing import Final

from spacy_vader.lexicon import Lexicon
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.rules.spec import RuleSpec
from spacy_vader.scoring.sentence_state import VADER_WINDOW_SIZE, SentenceState

MAX_CACHED_FLAG_SETS: Final = 10_000


class RuleDispatcher:
    """The subset of `rules` that `lexicon` enables, with the union of their trigger flags."""

    def __init__(self, rules: list[RuleSpec], lexicon: Lexicon) -> None:
        self._rules = [rule for rule in rules if rule.is_enabled(lexicon)]
        self._rules_by_flags: dict[int, list[RuleSpec]] = {}
        self.trigger_flags = 0
        for rule in self._rules:
            self.trigger_flags |= rule.trigger_flags

    def apply_to_word(self, sentence: SentenceState, position: int) -> None:
        """Call each rule that the word at `position` triggers. A rule may replace that word."""
        for rule in self._rules:
            if sentence.words[position].trigger_flags & rule.trigger_flags:
                rule.function(sentence, position)

    def apply_to_matches(self, sentence: SentenceState, matches: list[LexiconMatch]) -> None:
        """Call each rule that the sentence triggers on each match with a nonzero base valence."""
        flags = sentence.trigger_flags & self.trigger_flags
        for rule in self._rules_by_flags.get(flags) or self._select_rules(flags):
            sentence.current_rule = rule.name
            for match in matches:
                if match.base_valence:
                    rule.function(sentence, match)

    def apply_to_windows(self, sentence: SentenceState, matches: list[LexiconMatch]) -> None:
        """Call the rules that each of the three words before a match triggers, nearest first."""
        words = sentence.words
        for match in matches:
            window_flags, window_start = 0, max(match.position - VADER_WINDOW_SIZE, 0)
            for position in range(match.position - 1, window_start - 1, -1):
                word_flags = words[position].trigger_flags
                window_flags |= word_flags
                if (
                    window_flags & self.trigger_flags
                    and match.base_valence
                    and position >= sentence.find_window_start(match.position)
                ):
                    for rule in self._rules:
                        if rule.trigger_flags & (window_flags if rule.scans_window else word_flags):
                            sentence.current_rule = rule.name
                            rule.function(sentence, match, position)

    def apply_to_sentence(self, sentence: SentenceState) -> None:
        """Call each rule that the sentence triggers once."""
        if flags := sentence.trigger_flags & self.trigger_flags:
            for rule in self._rules_by_flags.get(flags) or self._select_rules(flags):
                sentence.current_rule = rule.name
                rule.function(sentence)

    def _select_rules(self, flags: int) -> list[RuleSpec]:
        """Return the rules that `flags` trigger, and cache that list."""
        rules = [rule for rule in self._rules if flags & rule.trigger_flags]
        if len(self._rules_by_flags) < MAX_CACHED_FLAG_SETS:
            self._rules_by_flags[flags] = rules
        return rules
