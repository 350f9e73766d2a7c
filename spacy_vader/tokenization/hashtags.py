"""Split a hashtag into the words that are concatenated in it."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import Final

MAX_HASHTAG_LENGTH: Final = 50
# Dictionary segmentation ignores weak and short entries, because they often match by chance.
_MIN_SEGMENT_VALENCE: Final = 1.0
_MIN_SEGMENT_LENGTH: Final = 3


def split_camel_case(tag: str) -> list[str]:
    """Split `tag` at capitals, digits and underscores. Each underscore is a part of its own."""
    if tag.isalpha() and (tag[1:].islower() or tag.isupper()):
        return [tag]
    parts, start = [], 0
    for index in range(1, len(tag)):
        previous, char = tag[index - 1], tag[index]
        # The last capital of a run starts the next word: "SO|Sad".
        starts_word = char.isupper() and (
            previous.islower() or tag[index + 1 : index + 2].islower()
        )
        changes_class = previous.isdigit() != char.isdigit() or "_" in (previous, char)
        if changes_class or (starts_word and previous.isalpha()):
            parts.append(tag[start:index])
            start = index
    return [*parts, tag[start:]]


class HashtagSegmenter:
    """A dictionary segmenter for hashtags that consist only of cues and strong lexicon entries."""

    def __init__(self, valences: Mapping[str, float], cues: Iterable[str]) -> None:
        self._valences = valences
        self._cues = set(cues)
        self._phrases_by_letters = {
            term.replace(" ", ""): term for term in (*valences, *self._cues) if " " in term
        }

    def segment_tag(self, tag: str) -> list[str]:
        """Return the fewest words that spell `tag` and end in an entry, or `[tag]` if none do."""
        lowercase_tag = tag.lower()
        if len(lowercase_tag) != len(tag):
            return [tag]
        # Dynamic programming from the right: the word lengths of the best split of each suffix.
        best_splits: dict[int, list[int]] = {len(tag): []}
        for start in range(len(tag) - 2, -1, -1):
            best_split: list[int] | None = None
            for end, suffix_split in best_splits.items():
                if term := self._lookup_term(lowercase_tag[start:end], bool(suffix_split)):
                    lengths = [len(word) for word in term.split(" ")] + suffix_split
                    if best_split is None or len(lengths) < len(best_split):
                        best_split = lengths
            if best_split is not None:
                best_splits[start] = best_split
        if 0 not in best_splits:
            return [tag]
        offsets = [0, *accumulate(best_splits[0])]
        return [tag[start:end] for start, end in pairwise(offsets)]

    def _lookup_term(self, letters: str, allow_cue: bool) -> str:
        """Return the strong entry or the cue that is spelled `letters` without spaces, or ""."""
        term = self._phrases_by_letters.get(letters, letters)
        if allow_cue and term in self._cues:
            return term
        is_strong = abs(self._valences.get(term, 0.0)) >= _MIN_SEGMENT_VALENCE
        return term if is_strong and len(term) >= _MIN_SEGMENT_LENGTH else ""
