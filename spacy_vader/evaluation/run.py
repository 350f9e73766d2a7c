"""Evaluate a stream of predictions against gold labels and scores."""

from array import array
from collections import Counter
from collections.abc import Iterable

from spacy_vader.analyzer.predictions import Prediction
from spacy_vader.errors import InputError
from spacy_vader.evaluation.data import EvaluationData
from spacy_vader.evaluation.error_analysis import ContributionCounter
from spacy_vader.evaluation.metrics import Metrics, compute_correlation
from spacy_vader.io.labelled_texts import LabelledText, parse_score
from spacy_vader.io.labels import LabelParser
from spacy_vader.result import Label
from spacy_vader.scoring import aggregate_sentences

DEFAULT_ERROR_TERM_COUNT = 15


def evaluate_predictions(
    examples: Iterable[tuple[LabelledText, Prediction]],
    label_parser: LabelParser | None,
    error_term_count: int = DEFAULT_ERROR_TERM_COUNT,
) -> EvaluationData:
    """Compute the metrics of `examples` in one pass; without `label_parser`, only correlations."""
    # Keyed by gold label, predicted label, whether the compound is below 0, and whether the text
    # has a match. A gold label such as 0 is provisional until all labels have been seen.
    outcome_counts: Counter[tuple[Label, Label, bool, bool]] = Counter()
    contributions = ContributionCounter()
    gold_scores, compounds = array("d"), array("d")
    text_count = skipped_count = 0
    for row, (sentences, scoring) in examples:
        gold_label = label_parser and label_parser.parse_label(row.label, row.location)
        if label_parser and not gold_label:
            skipped_count += 1
            continue
        text_count += 1
        sentiment = aggregate_sentences(sentences, scoring)
        predicted_label, compound = sentiment.label, sentiment["compound"]
        if gold_label:
            has_match = contributions.add_text(gold_label, predicted_label, sentences, scoring)
            outcome_counts[gold_label, predicted_label, compound < 0, has_match] += 1
        if row.score is not None and (gold_score := parse_score(row)) is not None:
            gold_scores.append(gold_score)
            compounds.append(compound)
    resolved_labels = label_parser.resolve_labels() if label_parser else {}
    if not text_count:
        cause = "The label map skips every row" if skipped_count else "There are no texts"
        raise InputError(f"{cause}; expected at least one text with a label.")

    pair_counts: Counter[tuple[Label, Label]] = Counter()
    correct_by_sign_count = unmatched_error_count = 0
    for (
        provisional_label,
        predicted_label,
        is_negative,
        has_match,
    ), count in outcome_counts.items():
        gold_label = resolved_labels[provisional_label]
        pair_counts[gold_label, predicted_label] += count
        sign_label = Label.NEGATIVE if is_negative else Label.POSITIVE
        if gold_label == (sign_label if predicted_label == Label.NEUTRAL else predicted_label):
            correct_by_sign_count += count
        if gold_label != predicted_label and not has_match:
            unmatched_error_count += count
    confusion = Metrics.from_pairs(pair_counts).confusion
    is_polar_only = confusion and Label.NEUTRAL not in confusion
    return EvaluationData(
        confusion=confusion,
        texts=text_count,
        skipped=skipped_count,
        accuracy_by_sign=correct_by_sign_count / text_count if is_polar_only else None,
        correlation=compute_correlation(gold_scores, compounds),
        culprits=contributions.rank_error_terms(resolved_labels, error_term_count),
        errors_without_known_words=unmatched_error_count,
    )
