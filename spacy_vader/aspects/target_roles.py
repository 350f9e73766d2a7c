"""Find the syntactic role of each target: conjunct, subject, incidental mention or rival."""

from typing import Final

from spacy_vader.scoring.cues import (
    ENDS_CLAUSE,
    INCIDENTAL_WORD,
    SPEECH_VERB,
    TARGET_ARTICLE,
    TARGET_COMPARISON,
    TARGET_CONJUNCTION,
    TARGET_CONTRAST,
    TARGET_EQUATIVE,
    TARGET_PREPOSITION,
    TARGET_PRONOUN,
    TARGET_VERB,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.tokenization.word import BEFORE_PAUSE, BEFORE_UNSPACED_STOP, NUMERIC, Word

BEFORE_BREAK: Final = BEFORE_PAUSE | BEFORE_UNSPACED_STOP

MAX_GROUP_TARGET_COUNT: Final = 8
TARGET_PHRASE_WINDOW_SIZE: Final = 3  # the words before a noun that can belong to its phrase
MAX_COMPARATIVE_DISTANCE: Final = 5  # in words, from a comparative to "than"
MIN_OPINION_VALENCE: Final = 0.5

# The weight, by a target's role, of a match that is not adjacent to it. A subject has 1.
INCIDENTAL_WEIGHT: Final = 0.2
PREPOSITIONAL_WEIGHT: Final = 0.5
SPEAKER_WEIGHT: Final = 0.07
NON_SUBJECT_WEIGHT: Final = 0.85
PRONOUN_WEIGHT: Final = 0.5


class TargetGroup:
    """One target, or coordinated targets that share their opinions: "the pool and the garden"."""

    def __init__(self, start: int, end: int, target_indices: list[int]) -> None:
        self.start = start  # the position of its first word
        self.end = end  # the position after its last word
        self.target_indices = target_indices
        self.is_subject = False
        self.attribution_weight = 1.0
        self.governor_position = start - 1  # the word before the group and its articles, or -1
        self.comparison_position = -1  # the "than" or "unlike" that introduces the group, or -1


def group_targets(
    words: list[Word], matches: list[LexiconMatch], targets: list[TargetGroup]
) -> list[TargetGroup]:
    """Merge the coordinated groups of the sorted `targets` in place, and set each group's role."""
    matches_by_last_position = {match.last_position: match for match in matches}
    opinion_positions = {
        position
        for position, match in matches_by_last_position.items()
        if abs(match.valence) >= MIN_OPINION_VALENCE
    }
    groups: list[TargetGroup] = []
    for target in targets:
        if groups and _is_coordinated(words, opinion_positions, groups[-1], target):
            groups[-1].end = max(groups[-1].end, target.end)
            groups[-1].target_indices += target.target_indices
        else:
            groups.append(target)
    for group in groups:
        _assign_role(words, matches_by_last_position, group)
    return groups


def resolve_pronouns(
    words: list[Word], groups: list[TargetGroup], antecedents: list[int]
) -> tuple[list[TargetGroup], list[int]]:
    """Return `groups` plus one group for each pronoun, and the antecedents for the next sentence.

    A pronoun refers to the preceding group with the highest attribution weight. Before the first
    group it refers to `antecedents`, the target indices from the previous sentence.
    """
    all_groups = list(groups)
    max_weight = 0.0
    index = covered_end = 0
    for position, word in enumerate(words):
        while index < len(groups) and groups[index].start <= position:
            group = groups[index]
            if group.attribution_weight >= max_weight and (
                group.comparison_position < 0 or not max_weight
            ):
                antecedents, max_weight = group.target_indices, group.attribution_weight
            covered_end = max(covered_end, group.end)
            index += 1
        if word.class_flags & TARGET_PRONOUN and antecedents and position >= covered_end:
            pronoun = TargetGroup(position, position + 1, antecedents)
            pronoun.is_subject, pronoun.attribution_weight = True, PRONOUN_WEIGHT
            all_groups.append(pronoun)
    return all_groups, antecedents if all_groups else []


def find_non_target_subjects(words: list[Word], groups: list[TargetGroup]) -> list[int]:
    """Return where later clauses start with a subject that is no target: ", and the car was"."""
    starts = [
        position
        for position, word in enumerate(words)
        if word.class_flags & TARGET_ARTICLE and position and _starts_subject(words, position)
    ]
    if not starts:
        return starts
    # In "the pool and the garden were", "the garden" is part of the target's subject.
    near_target_positions = {
        position
        for group in groups
        for position in range(group.start - TARGET_PHRASE_WINDOW_SIZE, group.end + 2)
    }
    return [start for start in starts if start not in near_target_positions]


def _starts_subject(words: list[Word], article_position: int) -> bool:
    """Return whether an article follows a clause boundary and starts a phrase before a verb."""
    previous = words[article_position - 1]
    if previous.trigger_flags & ENDS_CLAUSE or previous.class_flags & (
        TARGET_CONJUNCTION | TARGET_CONTRAST
    ):
        end = min(article_position + TARGET_PHRASE_WINDOW_SIZE, len(words))
        for position in range(article_position + 1, end):
            word = words[position]
            if word.trigger_flags & BEFORE_PAUSE or word.class_flags & (
                TARGET_VERB | TARGET_PRONOUN
            ):
                break
            if _is_followed_by_class(words, position + 1, TARGET_VERB):
                return True
    return False


def _is_coordinated(
    words: list[Word], opinion_positions: set[int], group: TargetGroup, target: TargetGroup
) -> bool:
    """Return whether `target` overlaps `group` or continues its list."""
    if (
        len(group.target_indices) >= MAX_GROUP_TARGET_COUNT
        or target.start - group.end > TARGET_PHRASE_WINDOW_SIZE
    ):
        return False
    if target.start < group.end:
        return True
    has_conjunction = False
    for word in words[group.end : target.start]:
        if not word.class_flags & (TARGET_CONJUNCTION | TARGET_ARTICLE):
            return False
        has_conjunction = has_conjunction or word.class_flags & TARGET_CONJUNCTION != 0
    last_flags = words[group.end - 1].trigger_flags
    if last_flags & BEFORE_UNSPACED_STOP or not (has_conjunction or last_flags & BEFORE_PAUSE):
        return False
    # In "I love the pizza and the staff is rude", each target has its own clause.
    if _is_followed_by_class(words, target.end, TARGET_VERB) or (
        target.end in opinion_positions and not words[target.end - 1].trigger_flags & BEFORE_PAUSE
    ):
        position = _find_governor(words, group.start)
        return position < 0 or not (
            position in opinion_positions
            or words[position].class_flags
            & (INCIDENTAL_WORD | TARGET_PREPOSITION | TARGET_COMPARISON)
        )
    return True


def _assign_role(
    words: list[Word], matches_by_last_position: dict[int, LexiconMatch], group: TargetGroup
) -> None:
    """Set the governor, subject status, attribution weight and comparison word of `group`."""
    position = group.governor_position = _find_governor(words, group.start)
    is_governed = position >= 0 and not words[position].trigger_flags & BEFORE_BREAK
    governor_classes = words[position].class_flags if is_governed else 0
    group.is_subject = _is_followed_by_class(words, group.end, TARGET_VERB)
    if governor_classes & SPEECH_VERB or _is_followed_by_class(words, group.end, SPEECH_VERB):
        group.attribution_weight = SPEAKER_WEIGHT
    elif governor_classes & INCIDENTAL_WORD:
        group.attribution_weight = INCIDENTAL_WEIGHT
    elif governor_classes & TARGET_PREPOSITION:
        group.attribution_weight = PREPOSITIONAL_WEIGHT
    elif not group.is_subject:
        group.attribution_weight = NON_SUBJECT_WEIGHT
    group.comparison_position = _find_comparison_word(words, matches_by_last_position, position)


def _find_comparison_word(
    words: list[Word], matches_by_last_position: dict[int, LexiconMatch], governor_position: int
) -> int:
    """Return the position of the word that makes a target a comparison's other side, or -1."""
    # "not as good as" opposes two targets; "as good as" does not.
    if governor_position > 0 and words[governor_position].class_flags & TARGET_EQUATIVE:
        match = matches_by_last_position.get(governor_position - 1)
        if match is not None and match.has_applied_rule("negation"):
            return governor_position
    for position in range(
        governor_position, max(governor_position - TARGET_PHRASE_WINDOW_SIZE, -1), -1
    ):
        if words[position].trigger_flags & BEFORE_BREAK:
            break
        if words[position].class_flags & TARGET_COMPARISON:
            follows_match = any(
                position - distance in matches_by_last_position
                for distance in range(MAX_COMPARATIVE_DISTANCE + 1)
            )
            return position if follows_match or not position else -1
        if position in matches_by_last_position:
            break
    return -1


def _find_governor(words: list[Word], target_start: int) -> int:
    """Return the position of the word before a target's articles and numbers, or -1."""
    position, limit = target_start - 1, max(target_start - TARGET_PHRASE_WINDOW_SIZE, 0)
    while (
        position >= limit
        and not words[position].trigger_flags & BEFORE_PAUSE
        and (
            words[position].class_flags & TARGET_ARTICLE or words[position].trigger_flags & NUMERIC
        )
    ):
        position -= 1
    return position


def _is_followed_by_class(words: list[Word], end: int, class_flags: int) -> bool:
    """Return whether `words[end]` exists, follows no punctuation and has one of `class_flags`."""
    return (
        end < len(words)
        and not words[end - 1].trigger_flags & BEFORE_BREAK
        and words[end].class_flags & class_flags != 0
    )
