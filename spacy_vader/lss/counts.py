"""Build a sparse document-term matrix in one pass."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from scipy.sparse import csr_array


def count_terms(
    rows: Iterable[Iterable[str]], min_count: int, is_accepted_term: Callable[[str, int], bool]
) -> tuple[csr_array, list[str]]:
    """Return the row-by-term count matrix and its terms, most frequent first.

    A term is kept if it occurs `min_count` times or more and passes `is_accepted_term`, which
    receives the term and its frequency after `rows` is exhausted.
    """
    column_by_term: defaultdict[str, int] = defaultdict(count().__next__)
    columns, row_offsets = array("i"), array("q", [0])
    for row in rows:
        columns.extend(map(column_by_term.__getitem__, row))
        row_offsets.append(len(columns))
    # 32-bit indices halve the solver's memory traffic; SciPy widens them when necessary.
    indptr = np.asarray(row_offsets, np.int32 if len(columns) < 2**31 else np.int64)
    matrix = csr_array(
        (np.ones(len(columns), np.int32), np.asarray(columns), indptr),
        shape=(len(row_offsets) - 1, len(column_by_term)),
    )
    frequencies = matrix.sum(axis=0).tolist()
    terms = [
        term
        for term, frequency in zip(column_by_term, frequencies, strict=True)
        if frequency >= min_count and is_accepted_term(term, frequency)
    ]
    terms.sort(key=lambda term: (-frequencies[column_by_term[term]], term))
    matrix = matrix[:, [column_by_term[term] for term in terms]]
    matrix.sum_duplicates()
    return matrix.astype(np.float64), terms
