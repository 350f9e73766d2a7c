"""The predictions that evaluation takes, for strings."""

from collections.abc import Iterable, Iterator
from itertools import repeat

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import ScoringConfig
from spacy_vader.scoring import SentenceMatches

# A text's scored sentences, and the configuration that aggregates them.
Prediction = tuple[list[SentenceMatches], ScoringConfig]


def iter_analyzer_predictions(analyzer: Analyzer, texts: Iterable[str]) -> Iterator[Prediction]:
    """Score `texts` lazily with `analyzer`, which creates no Docs."""
    return zip(map(analyzer.score_sentences, texts), repeat(analyzer.lexicon.scoring))
