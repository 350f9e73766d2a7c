"""Weights from the rules that cross sentences. They apply at aggregation and change no valence."""

from typing import Final

from mypy_extensions import mypyc_attr

from spacy_vader.lexicon import ScoringConfig
from spacy_vader.scoring.matches import SENTENCE_START_FLAGS, SentenceMatches
from spacy_vader.scoring.rules import Rule
from spacy_vader.scoring.rules.spec import Stage
from spacy_vader.scoring.rules.table import RULE_TABLE

REPEAT_RULE: Final[str] = Rule.REPEAT.value
_AGGREGATION_RULES: Final = RULE_TABLE[Stage.AT_AGGREGATION]


@mypyc_attr(acyclic=True)
class MatchWeight:
    """The factor that one rule applies to one match at aggregation."""

    __slots__ = ("cue_starts_next_sentence", "factor", "match_index", "rule", "sentence_index")

    def __init__(
        self,
        rule: str,
        sentence_index: int,
        match_index: int,
        factor: float,
        cue_starts_next_sentence: bool,
    ) -> None:
        self.rule = rule
        self.sentence_index = sentence_index
        self.match_index = match_index  # within its sentence
        self.factor = factor
        self.cue_starts_next_sentence = cue_starts_next_sentence


def compute_weights(sentences: list[SentenceMatches], scoring: ScoringConfig) -> list[MatchWeight]:
    """Return every weight other than 1. With `aggregate="sentences"`, none crosses a sentence."""
    weights: list[MatchWeight] = []
    if len(sentences) > 1 and scoring.aggregate != "sentences":
        _add_rule_weights(weights, sentences)
    if scoring.damping and scoring.aggregate == "sentences":
        for index in range(len(sentences)):
            _add_repeat_weights(weights, sentences, index, index + 1, scoring.damping)
    elif scoring.damping:
        _add_repeat_weights(weights, sentences, 0, len(sentences), scoring.damping)
    return weights


def compute_weight_products(
    sentences: list[SentenceMatches], scoring: ScoringConfig
) -> list[list[float]]:
    """Return the product of the weights of each match, indexed by sentence and then by match."""
    products = [[1.0] * len(sentence.matches) for sentence in sentences]
    for weight in compute_weights(sentences, scoring):
        products[weight.sentence_index][weight.match_index] *= weight.factor
    return products


def _add_rule_weights(weights: list[MatchWeight], sentences: list[SentenceMatches]) -> None:
    """Append to `weights` the factors of the aggregation rules that a sentence flag triggers."""
    document_flags = 0
    for sentence in sentences:
        document_flags |= sentence.sentence_flags
    for rule in _AGGREGATION_RULES:
        if document_flags & rule.trigger_flags:
            is_cue_next = rule.trigger_flags & SENTENCE_START_FLAGS != 0
            for index, sentence in enumerate(sentences):
                flags = sentence.sentence_flags
                next_flags = (
                    sentences[index + 1].sentence_flags if index + 1 < len(sentences) else 0
                )
                for match_index, match in enumerate(sentence.matches):
                    factor: float = rule.function(match, flags, next_flags, document_flags)
                    if factor != 1:
                        weights.append(
                            MatchWeight(rule.name, index, match_index, factor, is_cue_next)
                        )


def _add_repeat_weights(
    weights: list[MatchWeight],
    sentences: list[SentenceMatches],
    start: int,
    end: int,
    damping: float,
) -> None:
    """Append `count ** -damping` for each match whose term repeats in `sentences[start:end]`."""
    seen_terms: set[str] = set()
    repeat_counts: dict[str, int] = {}
    for index in range(start, end):
        for match in sentences[index].matches:
            seen_count = len(seen_terms)  # Comparing sizes saves a second hash look-up.
            seen_terms.add(match.term)
            if len(seen_terms) == seen_count:
                repeat_counts[match.term] = repeat_counts.get(match.term, 1) + 1
    if not repeat_counts:
        return
    for index in range(start, end):
        for match_index, match in enumerate(sentences[index].matches):
            if match.term in repeat_counts:
                factor = repeat_counts[match.term] ** -damping
                weights.append(MatchWeight(REPEAT_RULE, index, match_index, factor, False))
