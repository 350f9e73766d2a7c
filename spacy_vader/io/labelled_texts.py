"""Texts with their gold labels and gold scores."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

from spacy_vader.errors import InputError
from spacy_vader.io.labels import format_location
from spacy_vader.io.numbers import parse_number
from spacy_vader.io.texts import check_iterable, check_text, is_missing

_EXHAUSTED = object()


class LabelledText(NamedTuple):
    """A text with its unparsed gold label and score, and its file location or list index."""

    text: str
    label: object
    score: object
    location: str | int


def parse_score(row: LabelledText) -> float | None:
    """Return the gold score of `row` as a float, or None if it is blank."""
    score = parse_number(row.score)
    if score is None and not is_missing(row.score) and str(row.score).strip():
        raise InputError(
            f"{format_location(row.location)}: the score is {row.score!r:.60}; "
            "expected a number or an empty value."
        )
    return score


def iter_labelled_texts(
    texts: Iterable[Any], labels: Iterable[object] | None, scores: Iterable[object] | None
) -> Iterator[LabelledText]:
    """Zip strings or Docs with optional `labels` and `scores`, which must have the same length."""
    check_iterable("texts", texts)
    iterators = {}
    for name, values in (("labels", labels), ("scores", scores)):
        if values is not None:
            check_iterable(name, values)
            iterators[name] = iter(values)
    label_iterator = iterators.get("labels", repeat(None))
    score_iterator = iterators.get("scores", repeat(None))
    for index, text in enumerate(texts):
        label, score = next(label_iterator, _EXHAUSTED), next(score_iterator, _EXHAUSTED)
        if label is _EXHAUSTED or score is _EXHAUSTED:
            name = "labels" if label is _EXHAUSTED else "scores"
            raise InputError(
                f"There are more texts than the {index} {name}; expected one per text."
            )
        is_doc = hasattr(text, "vocab")
        yield LabelledText(text.text if is_doc else check_text(index, text), label, score, index)
    for name, iterator in iterators.items():
        if next(iterator, _EXHAUSTED) is not _EXHAUSTED:
            raise InputError(f"There are more {name} than texts; expected one per text.")
