"""Aggregate the contributions to aspect mentions into opinions, for strings and for Docs."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from spacy_vader.aspects.matching import AspectMatch
from spacy_vader.aspects.opinions import (
    Contributions,
    build_opinion,
    find_word_range,
    merge_contributions,
)
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Opinion, Sentiment
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.tokenization import Sentence, Word


class Mention(NamedTuple):
    """One occurrence of an aspect: its name, its character offsets and the opinion about it."""

    name: str
    start: int
    end: int
    opinion: Opinion


class AspectResult(NamedTuple):
    """A text's sentiment and lexicon matches, with the opinion of each aspect and each mention."""

    sentiment: Sentiment
    scored_text: ScoredText
    opinions: dict[str, Opinion]
    mentions: list[Mention]

    def get_opinions_in_range(self, text: str, start: int, end: int) -> dict[str, Opinion]:
        """Return each aspect's opinion over the mentions that start in `text[start:end]`."""
        start_index, end_index = (
            bisect_left(self.mentions, offset, key=attrgetter("start")) for offset in (start, end)
        )
        mentions = self.mentions[start_index:end_index]
        matches = [(mention.name, mention.start, mention.end) for mention in mentions]
        contributions = [
            {(word.start, word.end): word.contribution for word in mention.opinion.words}
            for mention in mentions
        ]
        return aggregate_opinions(matches, contributions, text, self.scored_text.scoring)[0]


def get_sentence_words(sentences: list[Sentence]) -> list[list[Word]]:
    """Return the words of each sentence, given the chunks of each sentence."""
    return [sentence.words for sentence in sentences]


def filter_prose_matches(
    matches: list[AspectMatch], scored_text: ScoredText, sentence_words: list[list[Word]]
) -> list[AspectMatch]:
    """Drop the aspect matches that lie inside markup, a URL, an email address or an @mention."""
    word_ranges = [find_word_range(scored_text, start, end) for _, start, end in matches]
    return [
        match
        for match, (sentence_index, start, end) in zip(matches, word_ranges, strict=True)
        if start < end and sentence_words[sentence_index][start].norm
    ]


def aggregate_opinions(
    matches: Iterable[AspectMatch],
    match_contributions: Iterable[Contributions],
    text: str,
    scoring: ScoringConfig,
) -> tuple[dict[str, Opinion], list[Mention]]:
    """Build the opinion of each aspect over all its mentions, and that of each mention.

    Args:
        matches: The aspect matches in `text`.
        match_contributions: The contributions of opinion words to each of `matches`.
        text: The text that the offsets refer to.
        scoring: The aggregation method and the label thresholds.

    Returns:
        The opinions by aspect name, and one mention for each of `matches`.
    """
    contributions_by_name: dict[str, list[Contributions]] = {}
    opinions, mentions = {}, []
    for (name, start, end), contributions in zip(matches, match_contributions, strict=True):
        opinions[name] = build_opinion(contributions, text, scoring)
        mentions.append(Mention(name, start, end, opinions[name]))
        contributions_by_name.setdefault(name, []).append(contributions)
    for name, aspect_contributions in contributions_by_name.items():
        if len(aspect_contributions) > 1:
            opinions[name] = build_opinion(merge_contributions(aspect_contributions), text, scoring)
    return opinions, mentions
