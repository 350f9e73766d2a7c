"""The engine's output: the lexicon matches of a sentence, and the rules applied to each."""

from typing import Final

from mypy_extensions import mypyc_attr

# Sentence flags, which the aggregation rules read. Scored Docs store these bit values.
STARTS_WITH_CONTRAST: Final = 1
STARTS_WITH_YES: Final = 2
STARTS_WITH_NO: Final = 4
POLITENESS_ONLY: Final = 8
HAS_NEGATIVE: Final = 16
HAS_STRONG_TERM: Final = 32
HAS_POSITIVE: Final = 64
STARTS_WITH_ANSWER: Final = STARTS_WITH_YES | STARTS_WITH_NO
SENTENCE_START_FLAGS: Final = STARTS_WITH_CONTRAST | STARTS_WITH_ANSWER


@mypyc_attr(acyclic=True)
class RuleApplication:
    """One rule's change to the valence of a match.

    The applications of a match form a linked list, which the garbage collector need not traverse.
    """

    __slots__ = ("cue_length", "cue_offset", "previous", "rule", "valence_after", "valence_before")

    def __init__(
        self, match: "LexiconMatch", rule: str, cue_offset: int, cue_length: int, valence: float
    ) -> None:
        self.rule = rule
        self.cue_offset = cue_offset  # the cue's last position minus the match's position
        self.cue_length = cue_length  # in words
        self.valence_before: float = match.valence
        self.valence_after = valence
        self.previous: RuleApplication | None = match.last_application


@mypyc_attr(acyclic=True)
class LexiconMatch:
    """One occurrence of a lexicon entry, with its valence before and after the rules."""

    __slots__ = (
        "base_valence",
        "is_additive",
        "is_attenuated",
        "is_weak",
        "last_application",
        "length",
        "position",
        "term",
        "valence",
    )

    def __init__(
        self,
        position: int,
        length: int,
        term: str,
        valence: float,
        is_additive: bool,
        is_weak: bool,
    ) -> None:
        self.position = position  # the index of its first word in the sentence
        self.length = length  # in words
        self.term = term
        self.base_valence = valence
        # An additive n-gram adds to the valences of its words; any other phrase replaces them.
        self.is_additive = is_additive
        self.is_weak = is_weak  # a weak term counts towards a label, but cannot decide it alone
        self.valence = valence
        self.last_application: RuleApplication | None = None
        self.is_attenuated = False  # a rule has scaled it by less than ATTENUATION_THRESHOLD

    @property
    def last_position(self) -> int:
        """The index of the match's last word in the sentence."""
        return self.position + self.length - 1

    @property
    def rule_applications(self) -> list[RuleApplication]:
        """The rules applied to the match, from first to last."""
        applications, application = [], self.last_application
        while application is not None:
            applications.append(application)
            application = application.previous
        applications.reverse()
        return applications

    def get_cue_range(self, application: RuleApplication) -> tuple[int, int]:
        """Return the first position and the word count of the cue of `application`."""
        cue_end = self.position + application.cue_offset + 1
        return cue_end - application.cue_length, application.cue_length

    def apply_rule(
        self, rule: str, valence: float, cue_last_position: int, cue_length: int
    ) -> None:
        """Set the match's valence, and record the rule and the cue that caused the change."""
        self.last_application = RuleApplication(
            self, rule, cue_last_position - self.position, cue_length, valence
        )
        self.valence = valence

    def has_applied_rule(self, rule: str) -> bool:
        """Return whether the rule named `rule` has been applied to the match."""
        application = self.last_application
        while application is not None and application.rule != rule:
            application = application.previous
        return application is not None

    def is_strong(self) -> bool:
        """Return whether the match can decide a text's label by itself."""
        # The weak term "pain" may be only a topic, but "the pain is gone" is an opinion.
        if self.is_weak and not self.has_applied_rule("direction"):
            return False
        return self.base_valence != 0 and not (self.is_attenuated or self.is_additive)

    def is_invertible(self) -> bool:
        """Return whether the polarity can be inverted. A weak negative ("at all") cannot."""
        return self.base_valence > 0 or (self.base_valence < 0 and not self.is_weak)


def get_position(match: LexiconMatch) -> int:
    """Return `match.position`, the key for sorting and bisecting matches."""
    return match.position


@mypyc_attr(acyclic=True)
class SentenceMatches:
    """A scored sentence, or the part of a scored sentence that a span covers."""

    __slots__ = ("matches", "offset_mask", "sentence_flags", "word_count")

    def __init__(
        self, matches: list[LexiconMatch], word_count: int, offset_mask: str, sentence_flags: int
    ) -> None:
        self.matches = matches  # sorted by position
        self.word_count = word_count
        self.offset_mask = offset_mask
        self.sentence_flags = sentence_flags
