"""JSON Lines and JSON output."""

from collections.abc import Iterable, Sequence

from spacy_vader.io.readers.batches import Fields
from spacy_vader.io.readers.json_values import to_json
from spacy_vader.io.writers.columns import AddedColumns
from spacy_vader.io.writers.lines import LineWriter


class JsonWriter(LineWriter):
    """JSON Lines, or one JSON list with a row on each line."""

    def __init__(self, added_columns: AddedColumns, *, as_list: bool) -> None:
        self._row_start, self._row_end = (",\n", "}") if as_list else ("", "}\n")
        if as_list:
            self.prefix, self.row_separator, self.suffix = b"[", b",", b"\n]\n"
        label_name, *number_names = added_columns.scores
        self._sentence_template = "".join(f'"{name}": %s, ' for name in added_columns.sentence)
        self._score_template = f'"{label_name}": "%s"' + _build_members_template(number_names)
        self._aspect_template = _build_members_template(added_columns.aspects)

    def _format_input_fields(self, rows: Sequence[Fields]) -> list[str]:
        start = self._row_start
        return [f"{start}{to_json(row)[:-1]}, " if row else start + "{" for row in rows]

    def _format_cells(self, values: Sequence[object]) -> Iterable[str]:
        return map(to_json, values)

    def _format_aspect_cell(self, value: object) -> str:
        return "null" if value is None else to_json(value)


def _build_members_template(keys: list[str]) -> str:
    """Build a `%` template that appends a member for each of `keys` to a JSON object."""
    return "".join(f", {to_json(key).replace('%', '%%')}: %s" for key in keys)
