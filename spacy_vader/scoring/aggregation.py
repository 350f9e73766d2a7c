"""Aggregate the valences of scored sentences into one score."""

from itertools import accumulate
from math import floor, sqrt
from typing import Final

from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Label, ScoreValues, Sentiment, classify_compound
from spacy_vader.scoring.matches import HAS_STRONG_TERM, SentenceMatches
from spacy_vader.scoring.weights import REPEAT_RULE, compute_weights

# VADER's constants.
NORMALIZATION_ALPHA: Final = 15
EXCLAMATION_EMPHASIS: Final = 0.292
MAX_EXCLAMATION_COUNT: Final = 4
EMPHASIS_BY_QUESTION_COUNT: Final = [0.0, 0.0, 2 * 0.18, 3 * 0.18, 0.96]

_POWERS_OF_TEN: Final = [1.0, 10.0, 100.0, 1000.0, 10000.0]
_MIN_TIE_DISTANCE: Final = 0.499999  # from the nearest integer
# A result holds plain strings, because YAML and Spark reject an enum.
_LABEL_STRINGS: Final = {label: label.value for label in Label}


def aggregate_sentences(sentences: list[SentenceMatches], scoring: ScoringConfig) -> Sentiment:
    """Return the labeled score of consecutive sentences."""
    return to_sentiment(
        compute_score_values(sentences, scoring), scoring.lower_threshold, scoring.upper_threshold
    )


def to_sentiment(values: ScoreValues, lower_threshold: float, upper_threshold: float) -> Sentiment:
    """Convert a compound and three ratios to a `Sentiment`, labeled by the two thresholds."""
    compound, positive, neutral, negative = values
    return Sentiment(
        label=_LABEL_STRINGS[classify_compound(compound, lower_threshold, upper_threshold)],
        compound=compound,
        positive=positive,
        neutral=neutral,
        negative=negative,
    )


def compute_score_values(sentences: list[SentenceMatches], scoring: ScoringConfig) -> ScoreValues:
    """Return the compound and the positive, neutral and negative ratios of `sentences`."""
    total = positive_sum = negative_sum = 0.0
    neutral_count = 0
    valences: list[float] = []
    for sentence in sentences:
        neutral_count += sentence.word_count
        for match in sentence.matches:
            valences.append(match.valence)
    if not valences:
        return 0.0, 0.0, 1.0 if neutral_count else 0.0, 0.0
    method = scoring.aggregate
    if weights := compute_weights(sentences, scoring):
        first_indices = [0, *accumulate([len(sentence.matches) for sentence in sentences])]
        for weight in weights:
            valences[first_indices[weight.sentence_index] + weight.match_index] *= weight.factor

    for valence in valences:
        if valence > 0:
            positive_sum += valence + 1
        elif valence < 0:
            negative_sum += 1 - valence
        else:
            continue
        total += valence
        # Additive n-grams overlap, so there can be more matches than words.
        if neutral_count:
            neutral_count -= 1

    if method == "mean":
        repeat_factors = [weight.factor for weight in weights if weight.rule == REPEAT_RULE]
        # Without the start value 0.0, compiled code takes the count for an int and raises.
        effective_count = len(valences) - len(repeat_factors) + sum(repeat_factors, 0.0)
        total = compute_robust_mean(total, effective_count, scoring.min_n)
    elif emphasis := compute_emphasis(sentences, scoring):
        total += emphasis if total > 0 else -emphasis if total < 0 else 0.0
        if positive_sum > negative_sum:
            positive_sum += emphasis
        elif positive_sum < negative_sum:
            negative_sum += emphasis

    denominator = (positive_sum + negative_sum + neutral_count) or 1.0
    return (
        _average_compounds(sentences, scoring)
        if method == "sentences"
        else compute_compound(total),
        _round_fast(positive_sum / denominator, 3),
        _round_fast(neutral_count / denominator, 3),
        _round_fast(negative_sum / denominator, 3),
    )


def compute_compound(total: float) -> float:
    """Normalize a sum of valences to the range from -1 to 1, with VADER's formula."""
    return _round_fast(total / sqrt(total * total + NORMALIZATION_ALPHA), 4)


def compute_robust_mean(total: float, count: float, min_n: float) -> float:
    """Divide `total` by `count`, or by `min_n` if larger, so that short texts are not extreme."""
    return total / max(count, min_n)


def compute_emphasis(sentences: list[SentenceMatches], scoring: ScoringConfig) -> float:
    """Return the magnitude that "!" and "?" add to a sum; 0 if the text has only weak terms."""
    offset_mask, document_flags = "", 0
    for sentence in sentences:
        document_flags |= sentence.sentence_flags
        if "!" in sentence.offset_mask or "?" in sentence.offset_mask:
            offset_mask += sentence.offset_mask
    if not offset_mask or (scoring.weak_below and not document_flags & HAS_STRONG_TERM):
        return 0.0
    exclamation_count = min(offset_mask.count("!"), MAX_EXCLAMATION_COUNT)
    question_count = min(offset_mask.count("?"), len(EMPHASIS_BY_QUESTION_COUNT) - 1)
    return exclamation_count * EXCLAMATION_EMPHASIS + EMPHASIS_BY_QUESTION_COUNT[question_count]


def _average_compounds(sentences: list[SentenceMatches], scoring: ScoringConfig) -> float:
    """Return the mean of the compounds of the sentences that have words."""
    summing = scoring._replace(aggregate="sum")
    compounds = [
        compute_score_values([sentence], summing)[0]
        for sentence in sentences
        if sentence.word_count
    ]
    return _round_fast(sum(compounds) / len(compounds), 4) if compounds else 0.0


def _round_fast(value: float, digit_count: int) -> float:
    """Round as `round` does, but never to -0.0. Only a near tie needs the slow built-in."""
    scale = _POWERS_OF_TEN[digit_count]
    nearest = floor(value * scale + 0.5)
    if abs(value * scale - nearest) < _MIN_TIE_DISTANCE:
        return nearest / scale
    return round(value, digit_count) + 0.0
