"""Fit the valences of the default English lexicon to labelled corpora, and rebuild it.

The model is an ordinal logistic regression on each text's sum of valences. Unlike `spacy-vader
train`, it must serve many domains with one threshold and stay interpretable: it adds no entry, and
each entry keeps its sign and stays near its source valence.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from build_lexicons import FIXED, LEXICONS_DIRECTORY, WEAK, LexiconSource
from labelled_corpora import attach_clitics, read_corpus
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.sparse import csr_array
from scipy.special import expit

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import MAX_VALENCE, ScoringConfig
from spacy_vader.lexicon.bundled import load_empty_lexicon
from spacy_vader.scoring import compute_weight_products
from spacy_vader.scoring.matches import HAS_STRONG_TERM
from spacy_vader.scoring.sentence_state import ATTENUATION_THRESHOLD

FloatArray = NDArray[np.float64]

L2_PENALTY = 2.0  # on the distance from the source valence

# Bounds. A magnitude is an absolute valence.
MIN_MAGNITUDE = 0.1
MIN_MAGNITUDE_RATIO = 0.4  # of the fitted to the source magnitude
MAX_MAGNITUDE_INCREASE = 1.2
ALWAYS_STRONG_FROM = 1.6  # an entry with at least this source magnitude stays strong
ALWAYS_WEAK_BELOW = 0.3  # an entry with a smaller source magnitude stays weak
MIN_BASE_VALENCE_CHANGE = 0.6  # a smaller change to one of VADER's ratings is not made
# Emoji, emoticons and terms shorter than three characters are not fitted.
FITTED_TERM = re.compile(r"[a-z0-9][a-z0-9'* -]+[a-z]")

# The decision between strong and weak. A correct label scores 1.
WRONG_SIGN_COST = 0.5
NEUTRAL_TEXT_COST = 0.3
PROMOTION_COST_FACTOR = 3.0  # multiplies both costs, for an entry whose source valence is weak
PRIOR_WEAK_BELOW = 0.75  # without evidence, an entry with a smaller source magnitude is weak
PRIOR_WEIGHT = 5.0  # in texts, for each unit between the source magnitude and PRIOR_WEAK_BELOW

REFERENCE_WORD_COUNT = 15  # of a text
REFERENCE_TEXT_COUNT = 5000  # of a corpus


class Corpus(NamedTuple):
    """A corpus and its weights in the loss."""

    name: str
    weight: float = 1.0  # of one text, in a corpus of REFERENCE_TEXT_COUNT texts
    neutral_weight: float = 0.0
    neutral_below: float = 0.0  # a text with a smaller absolute score counts as neutral
    # Film and book reviews have their own word senses, as for "shallow", so they cannot make a
    # weak entry strong.
    is_criticism: bool = False


CORPORA = [
    Corpus("vader_tweets", 0.5, neutral_weight=0.5, neutral_below=0.5),
    Corpus("vader_amazon", 1.5, neutral_weight=0.5, neutral_below=0.3),
    Corpus("vader_nyt", 0.5, neutral_weight=0.5, neutral_below=0.5),
    Corpus("semeval.train", 1.0, neutral_weight=1.0),
    Corpus("brand_tweets", 0.4, neutral_weight=0.5),
    Corpus("goemotions", 0.7, neutral_weight=0.7),
    Corpus("senti4sd", 0.5, neutral_weight=1.0),
    Corpus("tfns.train", 0.2, neutral_weight=3.0),
    Corpus("sst.train", 1.0, neutral_weight=0.2, is_criticism=True),
    Corpus("imdb5k.train", 5.0, is_criticism=True),
    Corpus("amazon_books", 1.5, is_criticism=True),
    Corpus("amazon_electronics", 2.5),
    Corpus("amazon_apps", 1.5),
    Corpus("android_apps", 1.5),
    Corpus("pros_cons", 0.8),
    Corpus("zomato", 1.5),
    Corpus("tripadvisor", 2.0),
    Corpus("glassdoor", 0.7),
    Corpus("druglib", 0.5),
    Corpus("sem14_rest.train", 1.5, neutral_weight=0.5),
    Corpus("sem14_laptop.train", 1.5, neutral_weight=0.5),
]


class TrainingData(NamedTuple):
    """The design matrix, with one row for each text, and each text's label and weights."""

    factors: csr_array  # what the rules multiply each entry's valence by
    signs: FloatArray
    weights: FloatArray
    slopes: FloatArray  # log odds for each unit of the sum of valences
    is_criticism: FloatArray


def build_training_data(data_directory: Path, source: LexiconSource) -> TrainingData:
    """Score the corpora with the source valences, and weight both polarities equally in each."""
    valences = {term: entry.valence for term, entry in source.entries.items()}
    scoring = ScoringConfig(weak_below=source.weak_below)
    analyzer = Analyzer(
        replace(load_empty_lexicon(source.lang), valences=valences, scoring=scoring)
    )
    columns = {term: index for index, term in enumerate(valences)}
    cells: list[tuple[float, int, int]] = []
    rows: list[tuple[float, ...]] = []
    for corpus in CORPORA:
        examples = [
            (attach_clitics(text), sign)
            for text, sign in read_corpus(data_directory, corpus.name, corpus.neutral_below)
            if sign or corpus.neutral_weight
        ]
        counts = Counter(sign for _, sign in examples)
        # A corpus's total weight grows sublinearly with its size.
        text_weight = corpus.weight * (REFERENCE_TEXT_COUNT / len(examples)) ** 0.4
        mean_polar_count = (counts[1] + counts[-1]) / 2
        for text, sign in examples:
            for term, factor in iter_term_factors(text, analyzer):
                cells.append((factor, len(rows), columns[term]))
            class_weight = mean_polar_count / counts[sign] if sign else corpus.neutral_weight
            # A longer text's sum is noisier, so it needs a wider margin for the same confidence.
            noise = max(len(text.split()) / REFERENCE_WORD_COUNT, 1) ** 0.5
            weight = text_weight * class_weight * noise**0.5
            rows.append((sign, weight, 1 / noise, corpus.is_criticism))
    factors, row_indices, column_indices = zip(*cells, strict=True)
    matrix = csr_array((factors, (row_indices, column_indices)), shape=(len(rows), len(columns)))
    return TrainingData(matrix, *np.array(rows).T)


def iter_term_factors(text: str, analyzer: Analyzer) -> Iterator[tuple[str, float]]:
    """Yield each matched term of `text` with the factor that the rules apply to its valence.

    The `weak_cue` rule is undone in a text with no strong term, because the loss has a threshold.
    """
    sentences = analyzer.score_sentences(text)
    weights = compute_weight_products(sentences, analyzer.lexicon.scoring)
    has_strong_term = any(sentence.sentence_flags & HAS_STRONG_TERM for sentence in sentences)
    for sentence, match_weights in zip(sentences, weights, strict=True):
        for match, weight in zip(sentence.matches, match_weights, strict=True):
            contribution = match.valence * weight
            if not has_strong_term and match.has_applied_rule("weak_cue"):
                contribution = match.rule_applications[-1].valence_before
            if match.base_valence:
                yield match.term, contribution / match.base_valence


def compute_magnitude_bounds(source: LexiconSource) -> tuple[FloatArray, FloatArray]:
    """Return each entry's minimum and maximum absolute valence. They are equal if it is fixed."""
    polar_nouns = set(load_empty_lexicon(source.lang).grammar.cues["things"])
    bounds = []
    for term, (valence, constraint) in source.entries.items():
        minimum = maximum = magnitude = abs(valence)
        if valence and constraint != FIXED and FITTED_TERM.fullmatch(term):
            minimum = max(MIN_MAGNITUDE_RATIO * magnitude, MIN_MAGNITUDE)
            if magnitude < ALWAYS_STRONG_FROM:
                minimum = min(minimum, source.max_weak_valence)
            # A polar noun must be large enough to give a label when it rises or falls.
            if term in polar_nouns:
                minimum = max(minimum, source.max_weak_valence)
            maximum = min(magnitude + MAX_MAGNITUDE_INCREASE, MAX_VALENCE)
            if magnitude < ALWAYS_WEAK_BELOW:
                maximum = source.max_weak_valence
        if constraint == WEAK:
            minimum, maximum = (min(bound, source.max_weak_valence) for bound in (minimum, maximum))
        bounds.append((minimum, maximum))
    minimums, maximums = np.array(bounds).T
    return minimums, maximums


def solve_valences(
    data: TrainingData,
    priors: FloatArray,
    minimums: FloatArray,
    maximums: FloatArray,
    threshold: float,
) -> FloatArray:
    """Minimize the ordinal logistic loss with cutpoints at `-threshold` and `threshold`.

    Each valence keeps the sign of its prior, and its magnitude stays within the given bounds.
    """
    penalties = L2_PENALTY / np.maximum(np.abs(priors), 0.5)
    lower_cutpoints = np.select([data.signs > 0, data.signs == 0], [threshold, -threshold], -np.inf)
    upper_cutpoints = np.select([data.signs < 0, data.signs == 0], [-threshold, threshold], np.inf)
    # A diagonal preconditioner, so that frequent and rare entries converge equally fast.
    scales = (penalties + (data.weights * data.slopes**2) @ data.factors.power(2) / 6) ** -0.5

    def compute_loss_and_gradient(scaled_valences: FloatArray) -> tuple[float, FloatArray]:
        valences = scaled_valences * scales
        sums, residuals = data.factors @ valences, valences - priors
        shortfalls = data.slopes * (lower_cutpoints - sums)
        excesses = data.slopes * (sums - upper_cutpoints)
        text_losses = np.logaddexp(0, shortfalls) + np.logaddexp(0, excesses)
        loss = data.weights @ text_losses + penalties @ residuals**2 / 2
        sum_gradients = data.weights * data.slopes * (expit(excesses) - expit(shortfalls))
        return loss, (sum_gradients @ data.factors + penalties * residuals) * scales

    bounds = Bounds(*np.sort(np.copysign([minimums, maximums], priors), axis=0) / scales)
    result = minimize(
        compute_loss_and_gradient, priors / scales, method="L-BFGS-B", jac=True, bounds=bounds
    )
    return np.asarray((result.x * scales).round(1))


def select_strong_entries(data: TrainingData, priors: FloatArray) -> NDArray[np.bool_]:
    """Select the entries that mostly predict the label of the texts with no other strong entry."""
    cells = data.factors.tocoo()
    is_active = np.abs(cells.data) >= ATTENUATION_THRESHOLD
    rows, columns, factors = cells.row[is_active], cells.col[is_active], cells.data[is_active]
    is_strong = np.abs(priors) > PRIOR_WEAK_BELOW
    agreements = data.signs[rows] * np.sign(factors * priors[columns])
    gains = np.select([agreements > 0, agreements < 0], [1.0, -WRONG_SIGN_COST], -NEUTRAL_TEXT_COST)
    gains[~is_strong[columns] & (gains < 0)] *= PROMOTION_COST_FACTOR
    gains[~is_strong[columns] & (data.is_criticism[rows] > 0)] = 0
    # Whether an entry is alone in a text depends on the selection, so it is made twice.
    for _ in range(2):
        strong_counts = np.bincount(rows, is_strong[columns], len(data.signs))
        is_alone = strong_counts[rows] == is_strong[columns]
        evidence = np.bincount(columns, gains * data.weights[rows] * is_alone, len(priors))
        is_strong = evidence + PRIOR_WEIGHT * (np.abs(priors) - PRIOR_WEAK_BELOW) > 0
    return is_strong


def fit_valences(data: TrainingData, source: LexiconSource) -> dict[str, float]:
    """Fit once, decide which entries are strong and which base valences stay, and fit again."""
    priors = np.array([entry.valence for entry in source.entries.values()])
    threshold, magnitudes = source.weak_below, np.abs(priors)
    minimums, maximums = compute_magnitude_bounds(source)
    first_fit = solve_valences(data, priors, minimums, maximums, threshold)

    is_strong = select_strong_entries(data, priors)
    is_strong = (is_strong & (maximums >= threshold)) | (minimums >= threshold)
    minimums = np.where(is_strong, np.maximum(minimums, threshold), minimums)
    maximums = np.where(is_strong, maximums, np.minimum(maximums, source.max_weak_valence))

    is_kept = np.array([term not in source.listed_entries for term in source.entries])
    is_kept &= np.abs(first_fit - priors) < MIN_BASE_VALENCE_CHANGE
    is_kept &= (minimums <= magnitudes) & (magnitudes <= maximums)
    minimums, maximums = np.where(is_kept, magnitudes, [minimums, maximums])
    valences = solve_valences(data, priors, minimums, maximums, threshold)
    # A fixed valence is not rounded.
    valences = np.where(minimums < maximums, valences, np.copysign(minimums, priors))
    return dict(zip(source.entries, valences.tolist(), strict=True))


def main() -> None:
    """Write the fit, and the lexicon that is built from it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory of corpora; see docs/corpora.md")
    source = LexiconSource(LEXICONS_DIRECTORY / "en" / "default")
    source.write_fit(fit_valences(build_training_data(parser.parse_args().data, source), source))
    source.write_output()


if __name__ == "__main__":
    main()
