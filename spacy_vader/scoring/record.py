"""Serialize scored sentences to the flat tuple of primitives that a Doc stores.

A record holds the version, the four score values and the `ScoringConfig` fields. Each sentence
follows as a header and then the fields of its matches. The tuple is flat because the garbage
collector would traverse nested tuples in every Doc that is kept.
"""

from collections.abc import Sequence
from typing import Any, Final

from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Sentiment
from spacy_vader.scoring.aggregation import compute_score_values, to_sentiment
from spacy_vader.scoring.matches import LexiconMatch, RuleApplication, SentenceMatches
from spacy_vader.scoring.scored_text import ScoredText

RECORD_VERSION: Final = 2
_SCORING_START: Final = 5  # the index of the first `ScoringConfig` field, `lower_threshold`
_SCORING_END_BY_VERSION: Final = {
    1: _SCORING_START + 6,
    RECORD_VERSION: _SCORING_START + len(ScoringConfig._fields),
}
_HEADER_FIELD_COUNT: Final = 4
_MATCH_FIELD_COUNT: Final = 6


def pack_record(sentences: list[SentenceMatches], scoring: ScoringConfig) -> tuple[Any, ...]:
    """Aggregate the sentences of a text, and serialize them with the score and `scoring`."""
    compound, positive, neutral, negative = compute_score_values(sentences, scoring)
    record: list[Any] = [RECORD_VERSION, compound, positive, neutral, negative]
    record += scoring
    for sentence in sentences:
        record += (
            len(sentence.matches),
            sentence.word_count,
            sentence.offset_mask,
            sentence.sentence_flags,
        )
        for match in sentence.matches:
            record += (
                match.position,
                match.length,
                match.term,
                match.base_valence,
                match.valence,
                () if match.last_application is None else _pack_rules(match.rule_applications),
            )
    return tuple(record)


def get_record_sentiment(record: Sequence[Any]) -> Sentiment:
    """Return the score of the whole text, without unpacking the record's sentences."""
    values = record[1], record[2], record[3], record[4]
    return to_sentiment(values, record[_SCORING_START], record[_SCORING_START + 1])


def get_record_scoring(record: Sequence[Any]) -> ScoringConfig:
    """Return the settings with which a record was aggregated."""
    return ScoringConfig(*record[_SCORING_START : _SCORING_END_BY_VERSION[record[0]]])


def unpack_record(record: Sequence[Any]) -> ScoredText:
    """Deserialize the sentences and the settings of a record."""
    sentences = []
    index = _SCORING_END_BY_VERSION[record[0]]
    while index < len(record):
        header_end = index + _HEADER_FIELD_COUNT
        match_count, word_count, offset_mask, sentence_flags = record[index:header_end]
        index = header_end + match_count * _MATCH_FIELD_COUNT
        matches = [
            _unpack_match(record[start : start + _MATCH_FIELD_COUNT])
            for start in range(header_end, index, _MATCH_FIELD_COUNT)
        ]
        sentences.append(SentenceMatches(matches, word_count, offset_mask, int(sentence_flags)))
    return ScoredText(sentences, get_record_scoring(record))


def _pack_rules(applications: list[RuleApplication]) -> tuple[Any, ...]:
    """Serialize the rule applications of a match."""
    return tuple(
        [
            (applied.rule, applied.cue_offset, applied.cue_length, applied.valence_after)
            for applied in applications
        ]
    )


def _unpack_match(fields: Sequence[Any]) -> LexiconMatch:
    """Deserialize one match. `is_additive` and `is_weak` are not stored, and become False."""
    position, length, term, base_valence, valence, applications = fields
    match = LexiconMatch(position, length, term, base_valence, False, False)
    for rule, cue_offset, cue_length, valence_after in applications:
        match.apply_rule(rule, valence_after, position + cue_offset, cue_length)
    match.valence = valence
    return match
