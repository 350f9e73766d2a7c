"""Attribute the valence of each match in a sentence to the targets that it describes.

The affinity between a match and a target decays with each word between them, and faster across a
clause boundary. Most of a match's valence goes to the target with the highest affinity.
"""

from bisect import bisect_left
from itertools import accumulate
from math import exp, log, pow
from typing import Final

from spacy_vader.aspects.target_roles import (
    BEFORE_BREAK,
    INCIDENTAL_WEIGHT,
    MAX_COMPARATIVE_DISTANCE,
    TargetGroup,
    find_non_target_subjects,
    group_targets,
    resolve_pronouns,
)
from spacy_vader.scoring.cues import (
    CLAUSE_OPENER,
    CONTRAST_WORD,
    FIRST_PERSON,
    INCIDENTAL_WORD,
    TARGET_COMPARISON,
    TARGET_CONJUNCTION,
    TARGET_CONTRAST,
)
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.tokenization.word import BEFORE_PAUSE, BEFORE_UNSPACED_STOP, Word

ATTRIBUTION_WINDOW_SIZE: Final = 30  # in words, on each side of a target

# The factors by which the affinity decays across a word or a boundary.
WORD_DECAY: Final = 0.94
PAUSE_DECAY: Final = 0.75
CONJUNCTION_DECAY: Final = 0.8
CLAUSE_OPENER_DECAY: Final = 0.7
CONTRAST_DECAY: Final = 0.1
NON_TARGET_SUBJECT_DECAY: Final = 0.02
# An opinion usually follows its target if that is a subject, and precedes it otherwise.
BEFORE_SUBJECT_FACTOR: Final = 0.7
AFTER_NON_SUBJECT_FACTOR: Final = 0.85
# A subject, or a sentence's only target, usually has an opinion. The lower this exponent, the
# larger the share that such a target gets of a distant match when it has no near one.
SALIENCE_EXPONENT: Final = 0.5
MIN_SALIENT_SHARE: Final = 0.1  # so that a match beyond a contrast word is not amplified
MIN_ATTRIBUTED_SHARE: Final = 0.03

_BOUNDARY_CLASSES: Final = TARGET_CONJUNCTION | TARGET_CONTRAST | CLAUSE_OPENER
# These rules weight a match against the rest of the text, which is irrelevant to its target.
_DISCOURSE_RULES: Final = ("contrast", "concession")

# A target's index, a match, and the valence that the match contributes to the target.
Attribution = tuple[int, LexiconMatch, float]


def attribute_matches(
    words: list[Word],
    matches: list[LexiconMatch],
    targets: list[TargetGroup],
    antecedents: list[int],
) -> tuple[list[Attribution], list[int]]:
    """Attribute the matches of one sentence to its targets and pronouns.

    Args:
        words: The words of the sentence.
        matches: Its matches, sorted by position.
        targets: One group for each of its targets, sorted by position.
        antecedents: The indices of the previous sentence's targets that a pronoun refers to.

    Returns:
        The attributions, and the antecedents for the next sentence.
    """
    matches = _select_opinion_matches(matches, targets)
    named_groups = group_targets(words, matches, targets)
    groups, antecedents = resolve_pronouns(words, named_groups, antecedents)
    if not matches or not antecedents:
        return [], antecedents
    distances = _compute_distances(words, find_non_target_subjects(words, named_groups))
    positions = [match.position for match in matches]
    max_affinities = [0.0] * len(matches)
    affinities_by_group: list[list[tuple[int, float]]] = []  # with the index of each match
    for group in groups:
        affinities: list[tuple[int, float]] = []
        start = bisect_left(positions, group.start - ATTRIBUTION_WINDOW_SIZE)
        for index in range(start, bisect_left(positions, group.end + ATTRIBUTION_WINDOW_SIZE)):
            affinity = _compute_affinity(group, matches[index], words, distances)
            affinities.append((index, affinity))
            if affinity > max_affinities[index]:
                max_affinities[index] = affinity
        affinities_by_group.append(affinities)
    adjacent_positions = {
        position for group in named_groups for position in (group.governor_position, group.end)
    }
    valences = [
        _compute_local_valence(match, words, match.position in adjacent_positions)
        for match in matches
    ]
    attributions: list[Attribution] = []
    for group, affinities in zip(groups, affinities_by_group, strict=True):
        # A group's share shrinks if the match has a higher affinity with another group.
        shares = [
            (index, affinity * affinity / max_affinities[index] if affinity > 0 else affinity)
            for index, affinity in affinities
        ]
        is_only_target = len(named_groups) == 1 and group.attribution_weight > INCIDENTAL_WEIGHT
        gain = (
            _compute_salience_gain(shares, valences) if group.is_subject or is_only_target else 1.0
        )
        for index, share in shares:
            share = max(min(share * gain, 1.0), -1.0)
            if abs(share) >= MIN_ATTRIBUTED_SHARE:
                for target_index in group.target_indices:
                    attributions.append((target_index, matches[index], valences[index] * share))
    return attributions, antecedents


def _compute_salience_gain(shares: list[tuple[int, float]], valences: list[float]) -> float:
    """Return the factor that amplifies a salient target's shares if even the largest is small."""
    largest = 0.0
    for index, share in shares:
        if abs(share) >= MIN_SALIENT_SHARE:
            largest = max(largest, abs(share) * min(abs(valences[index]), 1.0), MIN_SALIENT_SHARE)
    return pow(largest, SALIENCE_EXPONENT - 1) if largest else 1.0


def _select_opinion_matches(
    matches: list[LexiconMatch], targets: list[TargetGroup]
) -> list[LexiconMatch]:
    """Return the nonzero matches, without those inside a target, such as "Best" in "Best Buy".

    A match inside a target stays if a cue makes it an opinion: "prices fell", "no support".
    """
    selected: list[LexiconMatch] = []
    index = covered_end = 0
    for match in matches:
        while index < len(targets) and targets[index].start <= match.position:
            covered_end = max(covered_end, targets[index].end)
            index += 1
        if match.valence and (
            match.position + match.length > covered_end
            or match.has_applied_rule("direction")
            or match.has_applied_rule("negation")
        ):
            selected.append(match)
    return selected


def _compute_distances(words: list[Word], non_target_subjects: list[int]) -> list[float]:
    """Return, for each word, the negative logarithm of the total decay from the first word."""
    steps = [-log(WORD_DECAY)] * len(words)
    for position in non_target_subjects:
        steps[position] -= log(NON_TARGET_SUBJECT_DECAY)
    break_flags = 0
    for position, word in enumerate(words):
        if (
            break_flags
            or word.class_flags & _BOUNDARY_CLASSES
            or word.trigger_flags & CONTRAST_WORD
        ):
            steps[position] -= log(_compute_boundary_decay(word, break_flags))
        break_flags = word.trigger_flags & BEFORE_BREAK
    return list(accumulate(steps))


def _compute_boundary_decay(word: Word, break_flags: int) -> float:
    """Return the decay at `word`, given the flags of the punctuation that precedes it."""
    decay = PAUSE_DECAY if break_flags else 1.0
    if (
        break_flags & BEFORE_UNSPACED_STOP
        or word.trigger_flags & CONTRAST_WORD
        or word.class_flags & TARGET_CONTRAST
    ):
        decay = CONTRAST_DECAY
    if word.class_flags & TARGET_CONJUNCTION:
        return decay * CONJUNCTION_DECAY
    return decay * CLAUSE_OPENER_DECAY if word.class_flags & CLAUSE_OPENER else decay


def _compute_affinity(
    group: TargetGroup, match: LexiconMatch, words: list[Word], distances: list[float]
) -> float:
    """Return how strongly `match` applies to `group`; negative for a comparison's other side."""
    last_position = match.last_position
    if match.position >= group.end:
        if match.position == group.end and not words[group.end - 1].trigger_flags & BEFORE_PAUSE:
            return 1.0
        affinity = exp(distances[group.end - 1] - distances[match.position]) / WORD_DECAY
        if group.comparison_position == 0:  # "Unlike the phone, the tablet is good."
            return -affinity
        affinity *= 1.0 if group.is_subject else AFTER_NON_SUBJECT_FACTOR
    elif last_position < group.start:
        if match.position < group.comparison_position:
            return (
                -1.0
                if group.comparison_position - last_position <= MAX_COMPARATIVE_DISTANCE
                else 0.0
            )
        affinity = exp(distances[last_position] - distances[group.start]) / WORD_DECAY
        if (
            last_position >= group.governor_position
            and not words[last_position].trigger_flags & BEFORE_BREAK
        ):
            return affinity
        affinity *= BEFORE_SUBJECT_FACTOR if group.is_subject else 1.0
    else:
        return 1.0
    return affinity * group.attribution_weight


def _compute_local_valence(
    match: LexiconMatch, words: list[Word], is_next_to_target: bool
) -> float:
    """Return the valence of `match`, undoing the rules that serve only the whole text's score."""
    valence = match.valence
    for application in match.rule_applications:
        rule, before, after = (
            application.rule,
            application.valence_before,
            application.valence_after,
        )
        is_undone = (
            rule in _DISCOURSE_RULES
            # `_compute_affinity` gives each side of a comparison its own sign.
            or (
                rule == "comparison"
                and _has_comparison_word(words, match.position, application.cue_offset)
            )
            # A negator with no sentiment word negates the target: "no wifi", "the wifi wasn't".
            or (rule == "lone_negator" and is_next_to_target)
            or (rule == "weak_cue" and not _is_narrative(words, match))
        )
        if is_undone and before and after:
            valence *= before / after
    return valence


def _is_narrative(words: list[Word], match: LexiconMatch) -> bool:
    """Return whether a weak term narrates ("I ordered") and so describes no target."""
    match_words = words[match.position : match.position + match.length]
    return any(word.class_flags & (FIRST_PERSON | INCIDENTAL_WORD) for word in match_words)


def _has_comparison_word(words: list[Word], start: int, word_count: int) -> bool:
    """Return whether a word such as "than" is among `word_count` words from `start`."""
    return word_count > 0 and any(
        word.class_flags & TARGET_COMPARISON for word in words[start : start + word_count]
    )
