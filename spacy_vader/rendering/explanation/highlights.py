"""Split a sentence into plain and highlighted segments that never overlap."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from spacy_vader.explanation.data import ExplanationData, ScoredSentence, ScoredWord

# The fractions of the color scale at which the intensity of a highlight rises to 1, 2 and 3.
INTENSITY_THRESHOLDS = (0.15, 0.45, 0.8)
MAX_COLOR_SCALE = 3.0


class Segment(NamedTuple):
    """A part of a sentence, with the scored words that start there. Plain text has no words."""

    text: str
    words: tuple[ScoredWord, ...] = ()
    contribution: float = 0.0
    intensity: int = 0


def compute_color_scale(explanation: ExplanationData) -> float:
    """Return the absolute contribution that gets the most intense color.

    It follows the strongest word, because all valences of a learned lexicon can be small.
    """
    strongest = max((abs(word.contribution) for word in explanation), default=0.0)
    return min(strongest, MAX_COLOR_SCALE) or MAX_COLOR_SCALE


def split_segments(sentence: ScoredSentence, color_scale: float) -> Iterator[Segment]:
    """Yield the segments of `sentence` in order. A highlight ends where the next one starts."""
    text, offset = sentence.text, sentence.start_char
    groups = [tuple(words) for _, words in groupby(sentence.words, attrgetter("start_char"))]
    starts = [words[0].start_char - offset for words in groups]
    position = 0
    for words, start, next_start in zip(groups, starts, [*starts[1:], len(text)], strict=False):
        end = min(max(word.end_char for word in words) - offset, next_start)
        highlighted = text[start:end].rstrip()
        contribution = sum(word.contribution for word in words)
        intensity = bisect(INTENSITY_THRESHOLDS, abs(contribution) / color_scale)
        yield Segment(text[position:start])
        yield Segment(highlighted, words, contribution, intensity)
        position = start + len(highlighted)
    yield Segment(text[position:])
