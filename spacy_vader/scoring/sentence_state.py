"""The mutable state of a sentence during scoring, which is the interface that rules use."""

from typing import Final

from mypy_extensions import mypyc_attr

from spacy_vader.lexicon import Lexicon
from spacy_vader.scoring.cues import CLAUSE_OPENER, ENDS_CLAUSE
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.tokenization.word import Word

VADER_WINDOW_SIZE: Final = 3  # the words before a match in which VADER looks for cues
ATTENUATION_THRESHOLD: Final = 0.3  # a match scaled by less than this is no longer strong


class RuleConstants:
    """A lexicon's rule settings under their standard names, as native attributes when compiled."""

    def __init__(self, lexicon: Lexicon) -> None:
        config = lexicon.grammar
        negation, clauses = config.negation, config.clauses
        self.negation_factor: float = negation.factor
        self.mild_negation_factor: float = negation.mild_factor
        self.lone_negator_factor: float = negation.lone_factor
        self.negation_excludes_emoticons: bool = negation.spares_emoticons
        self.pseudo_negation_pattern = negation.exception_pattern
        self.max_negation_gap: int = negation.gap or 0
        self.negation_window_size: int = negation.reach
        self.irrealis_window_size: int = clauses.reach
        self.concession_factor: float = clauses.conceded
        self.conditional_factor: float = clauses.supposed
        self.counterfactual_factor: float = clauses.denied or negation.factor
        self.window_stops_at_clause = negation.stops_at_clause and not config.degree.crosses_commas
        self.boosts_are_multiplicative: bool = lexicon.scoring.boosts == "scale"
        self.boosts_allow_sign_change: bool = config.degree.crosses_zero
        self.min_strong_valence: float = lexicon.scoring.weak_below
        self.magnitudes = {word: float(size) for word, size in config.spelling.magnitudes.items()}


@mypyc_attr(acyclic=True)
class SentenceState:
    """The words and matches of the sentence that is being scored.

    A position is an index into `words`. Searches from a position take a `window_size`, so that
    scoring stays linear in the sentence's length.
    """

    __slots__ = ("constants", "current_rule", "matches", "sentence_flags", "trigger_flags", "words")

    def __init__(self, words: list[Word], constants: RuleConstants) -> None:
        self.words = words
        self.constants = constants
        self.matches: list[LexiconMatch] = []  # sorted by position
        self.trigger_flags = 0  # the union over the cues, the matches and the punctuation
        self.current_rule = ""  # the name under which changes of valence are recorded
        self.sentence_flags = 0

    def set_valence(self, match: LexiconMatch, valence: float, cue_position: int) -> None:
        """Set the valence of `match`, and record the current rule and its cue."""
        cue = self.words[cue_position]
        # A phrase with a valence is stored at its first word, and any other phrase at its last.
        if cue.valence is not None and cue_position != match.position:
            cue_position += cue.length - 1
        match.apply_rule(self.current_rule, valence, cue_position, cue.length or 1)

    def scale_valence(self, match: LexiconMatch, factor: float, cue_position: int) -> None:
        """Multiply the valence of `match` by `factor`, and record the current rule and its cue."""
        self.set_valence(match, match.valence * factor + 0.0, cue_position)  # never -0.0
        if abs(factor) < ATTENUATION_THRESHOLD:
            match.is_attenuated = True

    def suppress_word(self, position: int) -> None:
        """Replace the word at `position` with a copy that has no valence and is no cue."""
        self.words[position] = self.words[position].as_suppressed()

    def has_flag(self, position: int, flags: int) -> bool:
        """Return whether a word exists at `position` and has one of the trigger `flags`."""
        return 0 <= position < len(self.words) and self.words[position].trigger_flags & flags != 0

    def has_class(self, position: int, flags: int) -> bool:
        """Return whether a word exists at `position` and has one of the class `flags`."""
        return 0 <= position < len(self.words) and self.words[position].class_flags & flags != 0

    def get_norm(self, position: int) -> str:
        """Return the norm of the word at `position`, or "" outside the sentence."""
        return self.words[position].norm if 0 <= position < len(self.words) else ""

    def get_valence(self, position: int) -> float:
        """Return the lexicon valence of the word at `position`, or 0 if there is none."""
        return (self.words[position].valence or 0.0) if 0 <= position < len(self.words) else 0.0

    def find_first_cue(self, trigger_flags: int = 0, class_flags: int = 0, start: int = 0) -> int:
        """Return the first position from `start` with one of the flags, or -1."""
        for position, word in enumerate(self.words):
            if (
                word.trigger_flags & trigger_flags or word.class_flags & class_flags
            ) and position >= start:
                return position
        return -1

    def find_clause_start(self, position: int, window_size: int) -> int:
        """Return the first position of a word's clause, at most `window_size` words back."""
        limit = max(position - window_size, 0)
        while position > limit and not self._starts_clause(position):
            position -= 1
        return position

    def find_clause_end(self, position: int, window_size: int) -> int:
        """Return the last position of a word's clause, at most `window_size` words ahead."""
        limit = min(position + window_size, len(self.words) - 1)
        while position < limit and not self._starts_clause(position + 1):
            position += 1
        return position

    def find_cue_before(
        self, position: int, window_size: int, trigger_flags: int = 0, class_flags: int = 0
    ) -> int:
        """Return the nearest earlier position in the clause with one of the flags, or -1."""
        stop = self.find_clause_start(position, window_size) - 1
        return self._find_cue(position - 1, stop, -1, trigger_flags, class_flags)

    def find_cue_after(
        self, position: int, window_size: int, trigger_flags: int = 0, class_flags: int = 0
    ) -> int:
        """Return the nearest later position in the clause with one of the flags, or -1."""
        stop = self.find_clause_end(position, window_size) + 1
        return self._find_cue(position + 1, stop, 1, trigger_flags, class_flags)

    def find_window_start(self, position: int) -> int:
        """Return the first position of VADER's three-word window before `position`."""
        if self.constants.window_stops_at_clause:
            return self.find_clause_start(position, VADER_WINDOW_SIZE)
        return max(position - VADER_WINDOW_SIZE, 0)

    def _find_cue(
        self, position: int, stop: int, step: int, trigger_flags: int, class_flags: int
    ) -> int:
        """Return the first of `range(position, stop, step)` with one of the flags, or -1."""
        while (stop - position) * step > 0:
            word = self.words[position]
            if word.trigger_flags & trigger_flags or (
                word.class_flags & class_flags and word.length
            ):
                return position
            position += step
        return -1

    def _starts_clause(self, position: int) -> bool:
        """Return whether a word follows a pause or a contrast word, or is a clause opener."""
        previous = self.words[position - 1]
        if previous.length > 1 and previous.valence is not None:
            return False  # A phrase's first word has the flag of the pause after its last word.
        return (
            previous.trigger_flags & ENDS_CLAUSE != 0
            or self.words[position].class_flags & CLAUSE_OPENER != 0
        )
