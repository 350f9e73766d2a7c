"""Score and suggest aspects in strings, without creating a Doc."""

from collections.abc import Iterable

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.aspects.matching import AspectMatcher
from spacy_vader.aspects.mentions import (
    AspectResult,
    aggregate_opinions,
    filter_prose_matches,
    get_sentence_words,
)
from spacy_vader.aspects.opinions import compute_contributions
from spacy_vader.aspects.suggestion import rank_aspect_terms
from spacy_vader.scoring import aggregate_sentences


def score_aspects(analyzer: Analyzer, matcher: AspectMatcher, text: str) -> AspectResult:
    """Score `text`, and attribute its lexicon matches to the aspects that `matcher` finds in it."""
    scored_text, sentences = analyzer.score_with_offsets(text)
    sentiment = aggregate_sentences(scored_text.sentences, scored_text.scoring)
    if not (aspect_matches := matcher.find_matches(text)):
        return AspectResult(sentiment, scored_text, {}, [])
    sentence_words = get_sentence_words(sentences)
    aspect_matches = filter_prose_matches(aspect_matches, scored_text, sentence_words)
    char_ranges = [(start, end) for _, start, end in aspect_matches]
    contributions = compute_contributions(scored_text, sentence_words, char_ranges)
    opinions, mentions = aggregate_opinions(
        aspect_matches, contributions, text, scored_text.scoring
    )
    return AspectResult(sentiment, scored_text, opinions, mentions)


def suggest_aspect_terms(analyzer: Analyzer, texts: Iterable[str], top: int) -> list[str]:
    """Return the `top` words that most often occur next to an opinion in `texts`."""
    scored_texts = ((text, *analyzer.score_with_offsets(text)) for text in texts)
    return rank_aspect_terms(analyzer.lexicon, scored_texts, top)
