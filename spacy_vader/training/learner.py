"""The entry points of training, which validate their input and import SciPy on first use."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import Unpack

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError, require_extra
from spacy_vader.io.labelled_texts import iter_labelled_texts, parse_score
from spacy_vader.io.labels import LabelMap, LabelParser, format_location
from spacy_vader.io.numbers import parse_number
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.keywords import LearningKeywords, expand_settings_signature
from spacy_vader.lexicon.settings import SCORING_NAMES, Settings
from spacy_vader.lexicon.term_filters import is_excluded_term
from spacy_vader.protocols import DocLike
from spacy_vader.result import Label
from spacy_vader.training.result import TrainingResult, ValidationMetrics


@expand_settings_signature
def learn(
    texts: Iterable[str | DocLike | None],
    labels: Iterable[object] | None = None,
    lang: str = "en",
    *,
    scores: Iterable[float] | None = None,
    label_map: LabelMap | None = None,
    accept: Callable[[str], bool] | None = None,
    keep_group_words: bool = False,
    **settings: Unpack[LearningKeywords],
) -> TrainingResult:
    """Learn a lexicon from texts with labels or scores.

    A term that may be personally identifiable, such as part of a phone number, gets no value.

    Args:
        texts: Strings or Docs.
        labels: The gold label of each text.
        lang: The language code of the texts.
        scores: A numeric rating of each text, used if `labels` is None.
        label_map: The meaning of nonstandard labels, as a dict or a string such as
            "1..2=negative,3=skip,4..5=positive".
        accept: A predicate that a word or a pair of words must pass to become a new entry.
        keep_group_words: Whether words for groups of people may become new entries.
        **settings: The initial lexicon and its rule words. Overrides keep their valences.

    Returns:
        The lexicon, its cross-validation metrics and the changed entries.
    """
    if labels is None and scores is None:
        raise InputError("labels and scores are both None; give labels or scores with the texts.")
    for name in SCORING_NAMES:
        if (value := settings.get(name)) is not None:
            raise InputError(f"{name} is {value!r}, but learning chooses {name} itself; omit it.")
    parsed_settings = Settings(lang, settings)
    strings, gold_labels = _parse_examples(texts, labels, scores, label_map)
    return learn_lexicon(
        strings, gold_labels, parsed_settings, accept, keep_group_words=keep_group_words
    )


def learn_lexicon(
    texts: Sequence[str],
    gold_labels: Sequence[Label | float],
    settings: Settings,
    accept: Callable[[str], bool] | None = None,
    *,
    keep_group_words: bool = False,
) -> TrainingResult:
    """Learn a lexicon as `learn` does, from labels or scores that are already parsed."""
    require_extra("scipy", extra="train", purpose="Learning a lexicon")
    from spacy_vader.training.trainer import train_lexicon

    def is_accepted_term(term: str) -> bool:
        if is_excluded_term(term, settings.base, keep_group_words=keep_group_words):
            return False
        return accept is None or accept(term)

    return train_lexicon(texts, gold_labels, settings, is_accepted_term)


def compute_validation_metrics(
    lexicon: Lexicon, texts: Iterable[str], gold_labels: Sequence[Label | float]
) -> ValidationMetrics:
    """Compute the validation metrics of `lexicon` on `texts` with parsed labels or scores."""
    return ValidationMetrics.from_sentiments(gold_labels, list(map(Analyzer(lexicon), texts)))


def _parse_examples(
    texts: Iterable[object],
    labels: Iterable[object] | None,
    scores: Iterable[object] | None,
    label_map: LabelMap | None,
) -> tuple[list[str], Sequence[Label | float]]:
    """Return the texts that `label_map` does not skip, and their labels or else their scores."""
    rows = list(iter_labelled_texts(texts, labels, scores))
    if labels is not None:
        # Integers may be class codes in any order, but fractions can only be scores.
        numbers = filter(None, (parse_number(row.label) for row in rows))
        if label_map or not any(number % 1 for number in numbers):
            classes = LabelParser(label_map).parse_labels((row.label, row.location) for row in rows)
            return [row.text for row in compress(rows, classes)], list(filter(None, classes))
        rows = [row._replace(score=row.label) for row in rows]
    gold_scores = list(map(parse_score, rows))
    if None in gold_scores:
        location = format_location(rows[gold_scores.index(None)].location)
        raise InputError(f"{location}: the text has no score; expected a number for every text.")
    return [row.text for row in rows], [score or 0.0 for score in gold_scores]
