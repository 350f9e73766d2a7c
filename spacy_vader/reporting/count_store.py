"""Sum the counts of all batches in a database, and query them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import starmap

from spacy_vader.reporting.counting import TEXT, BatchCounts
from spacy_vader.reporting.data import Quote
from spacy_vader.reporting.estimates import Stratum

# The number of texts by date code and sign.
DatedCounts = Counter[tuple[int, int]]

_COUNT_KEY = "category, key, group_key, variant, date_code, sign"
SCHEMA = f"""
CREATE TABLE counts ({_COUNT_KEY}, count, PRIMARY KEY ({_COUNT_KEY})) WITHOUT ROWID;
CREATE TABLE contexts (category, key, slot, rank, text, marks, PRIMARY KEY (category, key, slot));
CREATE TABLE periods (date_code INTEGER PRIMARY KEY, period);
CREATE TABLE strata (
    split, group_key, earlier_count, later_count, PRIMARY KEY (split, group_key)) WITHOUT ROWID;
"""
# SQLite before 3.35 requires the columns of each conflict target.
_ADD_COUNTS = f"""
INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT ({_COUNT_KEY}) DO UPDATE SET count = count + excluded.count
"""
_KEEP_BEST_CONTEXTS = """
INSERT INTO contexts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (category, key, slot)
DO UPDATE SET rank = excluded.rank, text = excluded.text, marks = excluded.marks
WHERE excluded.rank < rank
"""
_ADD_STRATA = f"""
INSERT OR IGNORE INTO strata
SELECT :split, group_key,
    sum(count * (period < :split)) AS earlier_count, sum(count * (period >= :split)) AS later_count
FROM counts CROSS JOIN periods USING (date_code) WHERE category = {TEXT} AND key = ''
GROUP BY group_key HAVING earlier_count AND later_count
"""
_SUM_STRATA = """
SELECT total(1.0 * earlier_count * later_count / (earlier_count + later_count)),
    total(earlier_count + later_count)
FROM strata WHERE split = :split
"""
_SELECT_STRATA = """
SELECT earlier_count, later_count, sum(count * value * (period < split)),
    sum(count * value * (period >= split)), sum(count * value * value)
FROM (
    SELECT *, CASE WHEN :sign IS NULL THEN sign ELSE sign = :sign END AS value
    FROM counts WHERE category = :category AND key = :key
) CROSS JOIN periods USING (date_code) CROSS JOIN strata USING (group_key)
WHERE split = :split GROUP BY group_key ORDER BY group_key
"""


class CountStore:
    """The sum of all `BatchCounts`, in a database with `SCHEMA`.

    The keyword arguments `filters` of a query select the counts with those column values.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.empty_count = self.duplicate_count = 0
        self.unreadable_date = self.ambiguous_date = ""  # the first such cells

    def add_batch(self, batch: BatchCounts) -> None:
        """Add a batch's counts, and keep its contexts where they outrank the stored ones."""
        self.empty_count += batch.empty_count
        self.duplicate_count += batch.duplicate_count
        self.unreadable_date = self.unreadable_date or batch.unreadable_date
        self.ambiguous_date = self.ambiguous_date or batch.ambiguous_date
        counts = [(*key, count) for key, count in batch.counts.items()]
        contexts = [
            (*key, rank, context.text, json.dumps(context.marks))
            for key, (rank, context) in batch.contexts.items()
        ]
        self._database.executemany(_ADD_COUNTS, counts)
        self._database.executemany(_KEEP_BEST_CONTEXTS, contexts)

    def count_by_date(self, **filters: object) -> DatedCounts:
        """Return the number of selected texts by date code and sign."""
        rows = self._select_counts("date_code, sign, sum(count)", filters, "GROUP BY 1, 2")
        return Counter({(date_code, sign): count for date_code, sign, count in rows})

    def count_groups(self) -> int:
        """Return the number of distinct group keys, including "" if a row has no group."""
        filters = {"category": TEXT, "key": ""}
        return int(self._select_counts("count(DISTINCT group_key)", filters).fetchone()[0])

    def find_top_values(self, column: str, limit: int, **filters: object) -> dict[str, int]:
        """Return the `limit` most frequent non-empty values of `column`, with their text counts."""
        clauses = f"AND {column} != '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {limit}"
        return dict(self._select_counts(f"{column}, sum(count)", filters, clauses))

    def get_contexts(self, category: int, key: str) -> list[Quote]:
        """Return the unmasked contexts to quote for a phrase or an aspect, best first."""
        query = "SELECT text, marks FROM contexts WHERE category = ? AND key = ? ORDER BY rank"
        return [
            Quote(text, list(map(tuple, json.loads(marks))))
            for text, marks in self._database.execute(query, (category, key))
        ]

    def set_periods(self, period_by_date_code: Mapping[int, int]) -> None:
        """Record the period index of each date code in the trend."""
        self._database.executemany("INSERT INTO periods VALUES (?, ?)", period_by_date_code.items())

    def create_strata(self, split: int) -> tuple[float, int]:
        """Record the groups that have texts both before and from the period index `split`.

        Returns:
            The sum of their Cochran-Mantel-Haenszel weights, and the number of their texts.
        """
        self._database.execute(_ADD_STRATA, {"split": split})
        total_weight, text_count = self._database.execute(_SUM_STRATA, {"split": split}).fetchone()
        return total_weight, int(text_count)

    def iter_strata(
        self, split: int, category: int, key: str, sign: int | None
    ) -> Iterator[Stratum]:
        """Yield the strata of `create_strata(split)` in which a key occurs.

        A text's value is its sign if `sign` is None, and otherwise 1 if it has that sign.
        """
        parameters = {"split": split, "category": category, "key": key, "sign": sign}
        return starmap(Stratum, self._database.execute(_SELECT_STRATA, parameters))

    def _select_counts(
        self, columns: str, filters: Mapping[str, object], clauses: str = ""
    ) -> sqlite3.Cursor:
        """Select `columns` from the counts that match `filters`, and append the SQL `clauses`."""
        condition = " AND ".join(f"{column} = :{column}" for column in filters)
        query = f"SELECT {columns} FROM counts WHERE {condition} {clauses}"
        return self._database.execute(query, filters)
