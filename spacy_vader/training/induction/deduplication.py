"""Drop near-duplicate texts, such as retweets, which would count as independent evidence.

Candidates are found by a bottom-k MinHash sketch of term trigrams: Broder (1997), "On the
Resemblance and Containment of Documents".
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

# A text with fewer distinct terms must match exactly, since one word can change its meaning.
MIN_SKETCH_TERM_COUNT = 8
MIN_JACCARD_SIMILARITY = 0.7
SKETCH_SIZE = 3


def drop_near_duplicates(texts: Iterable[Sequence[int]]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield the index and the distinct term ids of each nonempty text unlike any earlier one.

    Each text is a sequence of term ids, because integers hash equally in every process. A text is
    compared only with those that share a hash of its sketch, so the time is linear.
    """
    texts_by_hash: dict[int, tuple[int, ...]] = {}
    for text_index, term_ids in enumerate(texts):
        distinct_ids = set(term_ids)
        sorted_ids = tuple(sorted(distinct_ids))
        hashes = [hash(sorted_ids)]
        if len(distinct_ids) >= MIN_SKETCH_TERM_COUNT:
            trigrams = zip(term_ids, term_ids[1:], term_ids[2:], strict=False)
            hashes += nsmallest(SKETCH_SIZE, map(hash, trigrams))
        candidates = filter(None, map(texts_by_hash.get, hashes))
        if term_ids and not any(_is_similar(distinct_ids, other_ids) for other_ids in candidates):
            texts_by_hash.update(dict.fromkeys(hashes, sorted_ids))
            yield text_index, sorted_ids


def _is_similar(term_ids: set[int], other_ids: tuple[int, ...]) -> bool:
    """Return whether the Jaccard similarity of two texts' distinct terms reaches the minimum."""
    shared_count = len(term_ids.intersection(other_ids))
    return shared_count >= MIN_JACCARD_SIMILARITY * (len(term_ids) + len(other_ids) - shared_count)
