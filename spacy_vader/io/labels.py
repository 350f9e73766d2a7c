"""Parse gold labels. An ambiguous label is never guessed: it needs a label map."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from spacy_vader.errors import InputError
from spacy_vader.io.numbers import is_number, normalize_number, parse_number
from spacy_vader.io.table_names import TABLE_NAMES
from spacy_vader.result import Label

# From labels, or ranges such as "4..5", to a class or to "skip". As text: "1..2=neg,3=skip".
LabelMap = Mapping[Any, str | None] | str

SKIP = "skip"
BLANK = "blank"
# How many rows are read after an unknown label, so that one error can list the others too.
LOOKAHEAD_ROW_COUNT = 1000
MAX_LISTED_LABEL_COUNT = 10

_LABELS_BY_BOOLEAN = {"true": Label.POSITIVE, "false": Label.NEGATIVE}
_LABELS_BY_NAME = {name: label for label in Label for name in TABLE_NAMES[label.value]}
_LABELS_BY_NAME |= {"+": Label.POSITIVE, **_LABELS_BY_BOOLEAN}
_LABELS_BY_SIGN = {1.0: Label.POSITIVE, 0.0: Label.NEUTRAL, -1.0: Label.NEGATIVE}

_NormalizedLabel = str | float
# From each normalized label to the file location or list index of its first occurrence.
_FirstLocations = dict[_NormalizedLabel, str | int]
_Key = TypeVar("_Key")


class _LabelRange(NamedTuple):
    """An inclusive range of numeric labels, and its class. None means that rows are skipped."""

    low: float
    high: float
    label: Label | None


def get_label_from_cats(cats: Mapping[str, Any]) -> Label | None:
    """Return the sentiment class with the highest weight in `doc.cats`, or None for a tie.

    Other categories are ignored. A single polar class is read as a binary probability.
    """
    weights = {
        label: float(weight)
        for name, weight in cats.items()
        if (label := _LABELS_BY_NAME.get(str(name).strip().casefold())) and weight is not None
    }
    if len(weights) == 1:
        ((label, weight),) = weights.items()
        opposites = {Label.POSITIVE: Label.NEGATIVE, Label.NEGATIVE: Label.POSITIVE}
        return label if weight >= 0.5 else opposites.get(label)
    return _find_unique_argmax(weights)


def is_class_name(value: object) -> bool:
    """Return whether `value` can only be a sentiment class, unlike 1 or True."""
    normalized = _normalize_label(value)
    return normalized in _LABELS_BY_NAME and normalized not in _LABELS_BY_BOOLEAN


def format_location(location: str | int) -> str:
    """Format a row's file location or list index for an error message."""
    return location if isinstance(location, str) else f"Position {location}"


class LabelParser:
    """A streaming parser of gold labels.

    Only the whole stream shows whether 0 is neutral or negative, so `resolve_labels` must follow
    the last `parse_label`. With `as_option`, errors name `--label-map` instead of `label_map`.
    """

    def __init__(self, label_map: LabelMap | None = None, *, as_option: bool = False) -> None:
        self._as_option = as_option
        self._mapped_labels: dict[_NormalizedLabel, Label | None] = {}
        self._mapped_ranges: list[_LabelRange] = []
        for source, class_name in _parse_label_map(label_map):
            self._add_mapping(source, class_name)
        # If the map covers 4 and 5 stars but omits 1, that 1 must not default to positive.
        maps_numbers = self._mapped_ranges or any(isinstance(k, float) for k in self._mapped_labels)
        self._labels_by_sign = {} if maps_numbers else _LABELS_BY_SIGN
        self._unmapped_names: _FirstLocations = {}
        self._unmapped_numbers: _FirstLocations = {}
        self._unknown_labels: _FirstLocations = {}
        self._remaining_lookahead_rows = LOOKAHEAD_ROW_COUNT

    def parse_label(self, value: object, location: str | int) -> Label | None:
        """Return the provisional class of `value`, in which 0 is neutral, or None to skip it."""
        if self._unknown_labels:
            self._remaining_lookahead_rows -= 1
            if not self._remaining_lookahead_rows:
                raise self._create_label_error(self._unknown_labels)
        normalized = _normalize_label(value)
        if normalized in self._mapped_labels:
            return self._mapped_labels[normalized]
        if isinstance(normalized, float):
            for low, high, label in self._mapped_ranges:
                if low <= normalized <= high:
                    return label
            label, locations = self._labels_by_sign.get(normalized), self._unmapped_numbers
        else:
            label, locations = _LABELS_BY_NAME.get(normalized), self._unmapped_names
        (locations if label else self._unknown_labels).setdefault(normalized, location)
        return label

    def resolve_labels(self) -> dict[Label, Label]:
        """Map each provisional class to its final class. Raise if any label was ambiguous."""
        if self._unknown_labels:
            raise self._create_label_error(self._unknown_labels)
        final_labels = {label: label for label in Label}
        numbers, names = self._unmapped_numbers, self._unmapped_names
        if numbers and -1 not in numbers:
            has_other_classes = bool(names) or Label.NEUTRAL in self._mapped_labels.values()
            if numbers.keys() == {0, 1} and not has_other_classes:
                final_labels[Label.NEUTRAL] = Label.NEGATIVE
            elif 0 in numbers or not names:
                raise self._create_label_error(numbers)
        return final_labels

    def parse_labels(self, labels: Iterable[tuple[object, str | int]]) -> list[Label | None]:
        """Return the final class of each (value, location) pair, or None where it is skipped."""
        provisional_labels = [self.parse_label(value, location) for value, location in labels]
        final_labels = self.resolve_labels()
        return [label and final_labels[label] for label in provisional_labels]

    def _add_mapping(self, source: object, class_name: object) -> None:
        """Map the label or range `source` to a class. None and "skip" skip its rows."""
        name = SKIP if class_name is None else str(class_name).strip().casefold()
        if name != SKIP and name not in _LABELS_BY_NAME:
            raise InputError(
                f'The label map gives "{source}" the class "{class_name}"; '
                f"expected positive, neutral, negative or {SKIP}."
            )
        low_text, range_operator, high_text = str(source).partition("..")
        if not range_operator:
            self._mapped_labels[_normalize_label(source)] = _LABELS_BY_NAME.get(name)
            return
        low = parse_number(low_text) if low_text.strip() else -math.inf
        high = parse_number(high_text) if high_text.strip() else math.inf
        if low is None or high is None or low > high:
            raise InputError(
                f'The label map has the range "{source}"; expected "1..2", "..2" or "4..".'
            )
        self._mapped_ranges.append(_LabelRange(low, high, _LABELS_BY_NAME.get(name)))

    def _create_label_error(self, unresolved: _FirstLocations) -> InputError:
        """Create the error for the first `unresolved` label, with a map that covers them all."""
        label, location = next(iter(unresolved.items()))
        if label == BLANK:
            return InputError(
                f"{format_location(location)}: the row has no label; add one, or skip such rows "
                f"with {self._format_label_map({BLANK: SKIP})}."
            )
        labels = [*unresolved, *self._unmapped_numbers.keys() - unresolved.keys()]
        if self._mapped_labels or self._mapped_ranges:
            problem = "is not in the label map; add it"
        else:
            problem = "does not identify a class; map the labels to classes"
        return InputError(
            f'{format_location(location)}: the label "{_format_label(label)}" {problem}, '
            f"as in {self._format_label_map(_suggest_label_map(labels))}."
        )

    def _format_label_map(self, label_map: Mapping[str, str]) -> str:
        """Format `label_map` as a command-line option or as a keyword argument."""
        if not self._as_option:
            return f"label_map={label_map}"
        return '--label-map "' + ",".join(map("=".join, label_map.items())) + '"'


def _normalize_label(value: object) -> _NormalizedLabel:
    """Return the canonical form of a label, so that 1, "1" and "1.0" are equal."""
    if isinstance(value, Mapping):
        # Categories that are not sentiment classes are labels for the label map to translate.
        has_class_names = any(_normalize_label(name) in _LABELS_BY_NAME for name in value)
        value = get_label_from_cats(value) if has_class_names else _find_unique_argmax(value)
    text = "" if value is None else normalize("NFKC", str(value)).strip().rstrip(".").casefold()
    if text in _LABELS_BY_NAME:
        return text
    if is_number(text):
        return float(normalize_number(text))
    # "nan" and "<na>" are how pandas writes a missing value.
    return BLANK if text in ("", "nan", "<na>") else text


def _find_unique_argmax(weights: Mapping[_Key, Any]) -> _Key | None:
    """Return the key with the highest weight, or None if that weight is 0 or is tied."""
    max_weight = max(weights.values(), default=0)
    best_keys = [key for key, weight in weights.items() if weight == max_weight]
    return best_keys[0] if max_weight and len(best_keys) == 1 else None


def _format_label(label: _NormalizedLabel) -> str:
    return f"{label:g}" if isinstance(label, float) else label[:40]


def _parse_label_map(label_map: LabelMap | None) -> list[tuple[object, object]]:
    """Convert a mapping, or text such as "1..2=neg,3=skip", to (label, class name) pairs."""
    if not isinstance(label_map, str):
        return list(dict(label_map or {}).items())
    items = [item.rpartition("=") for item in label_map.split(",") if item.strip()]
    for _, equals_sign, item in items:
        if not equals_sign:
            raise InputError(
                f'The label map has "{item.strip()}" with no class; expected a map such as '
                '"1..2=negative,3=neutral,4..5=positive".'
            )
    return [(source.strip(), class_name) for source, _, class_name in items]


def _suggest_label_map(labels: list[_NormalizedLabel]) -> dict[str, str]:
    """Suggest a label map for an error message. Numbers are read as an ascending scale."""
    numbers = sorted(label for label in labels if isinstance(label, float))
    names = [label for label in labels[:MAX_LISTED_LABEL_COUNT] if isinstance(label, str)]
    placeholders = dict.fromkeys(map(_format_label, names), "CLASS")
    if len(numbers) < 2:
        return dict.fromkeys(map(_format_label, numbers), "CLASS") | placeholders
    if len(numbers) > 2 and set(numbers) <= {1, 2, 3, 4, 5} and numbers[-1] > 3:
        return {"1..2": "negative", "3": "neutral", "4..5": "positive"} | placeholders
    midpoint = (numbers[0] + numbers[-1]) / 2
    if len(numbers) > MAX_LISTED_LABEL_COUNT:
        return {f"..{midpoint:.2g}": "negative", f"{midpoint:.2g}..": "positive"} | placeholders
    signs = {number: (number > midpoint) - (number < midpoint) for number in numbers}
    classes = {_format_label(number): str(_LABELS_BY_SIGN[sign]) for number, sign in signs.items()}
    return classes | placeholders
