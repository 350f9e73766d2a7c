"""The training procedure: extract features, cross-validate, refit and build the lexicon."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import compress
from math import copysign

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.errors import InputError
from spacy_vader.lexicon import Lexicon, ScoringConfig
from spacy_vader.lexicon.settings import Settings
from spacy_vader.result import Label, classify_compound
from spacy_vader.training.features import Features, extract_features
from spacy_vader.training.fitting import MIN_ABS_VALENCE, FittedValences, ValenceFitter
from spacy_vader.training.label_matrix import LabelMatrix, build_label_matrix
from spacy_vader.training.result import TrainingResult, ValenceUpdate, ValidationMetrics
from spacy_vader.training.selection import (
    compute_thresholds,
    is_significant_gain,
    select_hyperparameters,
)

# With multiplicative boosts, a text's sum is linear in the valences.
LINEAR_SCORING = ScoringConfig(boosts="scale")
DAMPING = 0.5  # A term that occurs n times in a text counts sqrt(n) times.


def train_lexicon(
    texts: Sequence[str],
    gold_labels: Sequence[Label | float],
    settings: Settings,
    is_accepted_term: Callable[[str], bool],
) -> TrainingResult:
    """Fit the lexicon of `settings` to `texts`, adding the new terms that pass `is_accepted_term`.

    With class labels, the entries stay unchanged unless cross-validation shows a gain.
    """
    labels = build_label_matrix(gold_labels)
    baseline = settings.resolve()
    frozen_terms = {term.lower() for term, _ in settings.overrides}
    initial = _build_initial_lexicon(baseline)
    features = extract_features(texts, initial, frozen_terms, is_accepted_term).with_damping(
        DAMPING
    )
    if features.is_frozen.all():
        raise InputError(
            "There is nothing to learn: no word of the texts is in the lexicon or occurs in two "
            "texts. Check that the right texts were given."
        )
    validation = select_hyperparameters(features, labels, texts)
    held_out_labels = list(compress(gold_labels, validation.is_held_out))
    baseline_sentiments = list(map(Analyzer(baseline), compress(texts, validation.is_held_out)))
    before = ValidationMetrics.from_sentiments(held_out_labels, baseline_sentiments)
    if labels.classes:
        fallback = _limit_predicted_classes(baseline, labels)
        thresholds = fallback.scoring.lower_threshold, fallback.scoring.upper_threshold
        predictions = [
            classify_compound(sentiment.compound, *thresholds) for sentiment in baseline_sentiments
        ]
        classes = [label for label in held_out_labels if isinstance(label, Label)]
        if not is_significant_gain(classes, predictions, validation.predictions):
            return TrainingResult(
                fallback, before, ValidationMetrics.from_predictions(classes, predictions, []), ()
            )

    fitted = ValenceFitter(features, labels).fit(validation.inverse_regularization)
    inverted_entries = _find_inverted_entries(features, fitted, initial.valences)
    if features.is_sign_dependent and inverted_entries:
        # Some rules depend on the sign of a nearby entry, so refit with the new signs held fixed.
        initial = replace(initial, valences=initial.valences | inverted_entries)
        features = extract_features(texts, initial, frozen_terms, is_accepted_term).with_damping(
            DAMPING
        )
        fitter = ValenceFitter(features, labels, keep_signs=True)
        fitted = fitter.fit(validation.inverse_regularization)

    lower, upper = compute_thresholds(validation.cutpoints * fitted.scale, labels)
    scoring = LINEAR_SCORING._replace(lower_threshold=lower, upper_threshold=upper, damping=DAMPING)
    lexicon = apply_valences(initial, features, fitted).with_scoring(scoring)
    after = ValidationMetrics.from_predictions(
        held_out_labels, validation.predictions, validation.compounds
    )
    return TrainingResult(lexicon, before, after, _list_valence_updates(baseline, lexicon))


def apply_valences(lexicon: Lexicon, features: Features, fitted: FittedValences) -> Lexicon:
    """Return `lexicon` with the fitted valences. New terms become additive entries."""
    valences, additions = dict(lexicon.valences), dict(lexicon.additions)
    for term, valence in zip(features.terms, fitted.valences.tolist(), strict=True):
        if term in valences:
            valences[term] = valence
        elif valence:
            additions[term] = valence
    return replace(lexicon, valences=valences, additions=additions)


def _build_initial_lexicon(lexicon: Lexicon) -> Lexicon:
    """Return `lexicon` with linear scoring and at most one entry for each term."""
    additions = {
        term: valence for term, valence in lexicon.additions.items() if term not in lexicon.valences
    }
    return replace(lexicon, additions=additions, scoring=LINEAR_SCORING)


def _limit_predicted_classes(lexicon: Lexicon, labels: LabelMatrix) -> Lexicon:
    """Return `lexicon` with thresholds that predict only the classes in `labels`."""
    scoring = lexicon.scoring
    band = (scoring.lower_threshold, scoring.upper_threshold) if labels.has_neutral else (0.0, 0.0)
    lower, upper = labels.limit_thresholds(*band)
    return lexicon.with_scoring(scoring._replace(lower_threshold=lower, upper_threshold=upper))


def _find_inverted_entries(
    features: Features, fitted: FittedValences, entries: Collection[str]
) -> dict[str, float]:
    """Map each of `entries` whose sign the fit inverted to the smallest valence of the new sign."""
    is_inverted = features.initial_valences * fitted.valences < 0
    inverted = compress(zip(features.terms, fitted.valences.tolist(), strict=True), is_inverted)
    return {
        term: copysign(MIN_ABS_VALENCE, valence) for term, valence in inverted if term in entries
    }


def _list_valence_updates(before: Lexicon, after: Lexicon) -> tuple[ValenceUpdate, ...]:
    """Return the entries of `after` that differ from `before`, largest change first."""
    old_valences = before.additions | before.valences
    updates = [
        ValenceUpdate(term, old_valences.get(term), valence)
        for term, valence in (after.additions | after.valences).items()
        if valence != old_valences.get(term)
    ]
    updates.sort(key=lambda update: (-abs(update.after - (update.before or 0)), update.term))
    return tuple(updates)
