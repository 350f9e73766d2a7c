"""Convert the valences attributed to targets into opinions, located by character offsets."""

from bisect import bisect_left, bisect_right
from typing import Final

from spacy_vader.aspects.attribution import attribute_matches
from spacy_vader.aspects.target_roles import TargetGroup
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Opinion, OpinionWord, classify_compound
from spacy_vader.scoring.aggregation import compute_compound, compute_robust_mean
from spacy_vader.scoring.matches import LexiconMatch
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.tokenization.word import Word

MAX_INCLUDED_CUE_DISTANCE: Final = 4  # in words

# The valence that each opinion word contributes to a target, by the word's character range.
Contributions = dict[tuple[int, int], float]


def compute_contributions(
    scored_text: ScoredText, sentence_words: list[list[Word]], target_ranges: list[tuple[int, int]]
) -> list[Contributions]:
    """Return the contributions to each target, which is given by its character range."""
    targets_by_sentence: dict[int, list[TargetGroup]] = {}
    word_ranges = [
        (find_word_range(scored_text, start, end), index)
        for index, (start, end) in enumerate(target_ranges)
    ]
    for (sentence_index, start, end), target_index in sorted(word_ranges):
        if start < end:
            target = TargetGroup(start, end, [target_index])
            targets_by_sentence.setdefault(sentence_index, []).append(target)
    contributions: list[Contributions] = [{} for _ in target_ranges]
    antecedents: list[int] = []
    for index, sentence in enumerate(scored_text.sentences):
        if antecedents or index in targets_by_sentence:
            attributions, antecedents = attribute_matches(
                sentence_words[index],
                sentence.matches,
                targets_by_sentence.get(index, []),
                antecedents,
            )
            for target_index, match, valence in attributions:
                char_range = _get_range_with_cues(scored_text, index, match)
                # A match can be attributed both directly and through a pronoun.
                if abs(valence) > abs(contributions[target_index].get(char_range, 0.0)):
                    contributions[target_index][char_range] = round(valence, 4)
    return contributions


def find_word_range(scored_text: ScoredText, start: int, end: int) -> tuple[int, int, int]:
    """Return the sentence index and the start and end positions of a character range's words.

    Only the first sentence with such words counts. A range without words gives (0, 0, 0).
    """
    for index in scored_text.get_sentence_indices(start, end):
        word_starts, word_ends, _ = scored_text.get_word_offsets(index)
        offset = scored_text.sentence_offsets[index]
        start_position = bisect_right(word_ends, start - offset)
        end_position = bisect_left(word_starts, end - offset)
        if start_position < end_position:
            return index, start_position, end_position
    return 0, 0, 0


def merge_contributions(mentions: list[Contributions]) -> Contributions:
    """Merge the contributions to several mentions, keeping each word's largest in magnitude."""
    if len(mentions) == 1:
        return mentions[0]
    largest: Contributions = {}
    for contributions in mentions:
        for char_range, valence in contributions.items():
            if abs(valence) > abs(largest.get(char_range, 0.0)):
                largest[char_range] = valence
    return largest


def build_opinion(contributions: Contributions, text: str, scoring: ScoringConfig) -> Opinion:
    """Aggregate `contributions` into an opinion whose words are sorted by descending magnitude."""
    total = sum(contributions.values(), 0.0)
    if contributions and scoring.aggregate == "mean":
        total = compute_robust_mean(total, len(contributions), scoring.min_n)
    compound = compute_compound(total)
    label = classify_compound(compound, scoring.lower_threshold, scoring.upper_threshold)
    ranked = sorted(
        [(-abs(valence), char_range, valence) for char_range, valence in contributions.items()]
    )
    words = [
        OpinionWord(text=text[start:end], start=start, end=end, contribution=valence)
        for _, (start, end), valence in ranked
    ]
    return Opinion(label=label.value, compound=compound, words=words)


def _get_range_with_cues(
    scored_text: ScoredText, sentence_index: int, match: LexiconMatch
) -> tuple[int, int]:
    """Return the character range of `match` and of nearby cues that inverted it: "not clean"."""
    start, end = match.position, match.position + match.length
    for application in match.rule_applications:
        if (
            application.valence_before * application.valence_after < 0
            and abs(application.cue_offset) <= MAX_INCLUDED_CUE_DISTANCE
        ):
            cue_start, cue_length = match.get_cue_range(application)
            start = max(min(start, cue_start), 0)
            end = min(
                max(end, cue_start + cue_length), scored_text.sentences[sentence_index].word_count
            )
    return scored_text.get_char_range(sentence_index, start, end - start)
