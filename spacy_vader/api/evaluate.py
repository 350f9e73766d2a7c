"""The public `evaluate` function."""

from collections.abc import Iterable
from itertools import tee
from typing import Unpack

from spacy_vader.analyzer.cache import get_analyzer
from spacy_vader.analyzer.predictions import iter_analyzer_predictions
from spacy_vader.errors import InputError
from spacy_vader.evaluation.run import (
    DEFAULT_ERROR_TERM_COUNT,
    evaluate_predictions,
)
from spacy_vader.io.labelled_texts import iter_labelled_texts
from spacy_vader.io.labels import LabelMap, LabelParser
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.protocols import DocLike, LanguageLike
from spacy_vader.rendering.evaluation import Evaluation


@expand_settings_signature
def evaluate(
    texts: Iterable[str | DocLike | None],
    labels: Iterable[object] | None = None,
    lang: str | None = None,
    *,
    nlp: LanguageLike | None = None,
    scores: Iterable[float | None] | None = None,
    label_map: LabelMap | None = None,
    words: int = DEFAULT_ERROR_TERM_COUNT,
    **settings: Unpack[SettingKeywords],
) -> Evaluation:
    """Evaluate a pipeline, or a language with its settings, against gold labels or scores.

    Args:
        texts: Strings or Docs.
        labels: The gold label of each text.
        lang: The language code; by default that of `nlp`, or else "en".
        nlp: A pipeline to evaluate instead of `lang` and `settings`.
        scores: A numeric rating of each text, to correlate with the compounds.
        label_map: The meaning of nonstandard labels, as a dict or a string such as
            "1..2=negative,3=skip,4..5=positive".
        words: The maximum number of lexicon entries to list in `Evaluation.culprits`.
        **settings: The lexicon, rule words and scoring options, as for the component.

    Returns:
        The metrics and the error analysis.
    """
    if labels is None and scores is None:
        raise TypeError("labels and scores are both None; evaluate needs labels, scores or both.")
    if nlp is not None and (settings or lang not in (None, nlp.lang)):
        raise InputError("nlp has its own language and settings; omit lang and settings, or nlp.")
    if not isinstance(lang, str | None):
        raise TypeError(
            f"lang is a {type(lang).__name__}; expected a language code. Give a pipeline as nlp=."
        )
    rows, rows_to_score = tee(iter_labelled_texts(texts, labels, scores))
    strings = (row.text for row in rows_to_score)
    if nlp is None:
        predictions = iter_analyzer_predictions(get_analyzer(lang or "en", settings), strings)
    else:
        from spacy_vader.pipeline.predictions import iter_pipeline_predictions  # imports spaCy

        predictions = iter_pipeline_predictions(nlp, strings)
    label_parser = None if labels is None else LabelParser(label_map)
    data = evaluate_predictions(zip(rows, predictions, strict=True), label_parser, words)
    return Evaluation(**vars(data))
