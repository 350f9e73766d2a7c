"""Print terms that the English lexicon lacks and whose polarity is consistent across corpora.

They are candidates for lexicons/en/default/source/mined_terms.tsv. Many are names, topics or
fragments, so review each one and keep only those that express sentiment in any domain.
"""

import argparse
import html
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from labelled_corpora import attach_clitics, read_corpus
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

import spacy_vader
from spacy_vader.lexicon import load_bundled_lexicon

FloatArray = NDArray[np.float64]

# Only the corpora that docs/corpora.md lists as used for fitting.
CORPUS_NAMES = [
    "amazon_apps", "amazon_books", "amazon_electronics", "android_apps", "brand_tweets", "druglib",
    "glassdoor", "goemotions", "imdb5k.train", "pros_cons", "semeval.train", "senti4sd",
    "sst.train", "tripadvisor", "vader_amazon", "vader_nyt", "vader_tweets", "zomato",
    "sem14_laptop.train", "sem14_rest.train",
]  # fmt: skip

MAX_NGRAM_LENGTH = 4
MIN_MEAN_POLARITY = 0.3  # of the texts that contain a term, for a corpus to vote on it
MAX_DISSENT_RATIO = 0.25  # of opposing to supporting votes
MIN_Z_SCORE = 1.0  # of the labels against the predictions of the current lexicon
MAX_NEUTRAL_RATIO = 1.2  # of the observed to the expected number of neutral texts
CLAUSE_BOUNDARY = re.compile(r"[.,;:!?()\n]|\s-+\s")
WORD = re.compile(r"[a-z0-9]+(?:['-][a-z0-9]+)*")
PHRASE_FRAGMENT = re.compile(
    r"^(a|an|the|and|or|is|was|are|were|it's|of|that|this|very)\s"
    r"|\s(a|an|the|and|or|is|was|are|were|i|my|very|their|your)$"
    r"|\b(but|if|although|than)\b"
)


@dataclass(slots=True)
class TermStatistics:
    """The statistics of one term, summed over the corpora."""

    positive_votes: int = 0
    negative_votes: int = 0
    text_count: int = 0
    residual: float = 0.0
    variance: float = 0.0
    neutral_count: int = 0
    expected_neutral_count: float = 0.0

    @property
    def z_score(self) -> float:
        """The residual in smoothed standard errors."""
        return float(self.residual / (self.variance + 0.5) ** 0.5)

    @property
    def supporting_votes(self) -> int:
        """The number of corpora that vote for the sign of the residual."""
        return self.positive_votes if self.residual > 0 else self.negative_votes

    def is_candidate(self, min_votes: int) -> bool:
        """Return whether the term's polarity is consistent, significant and not yet predicted."""
        opposing_votes = self.positive_votes + self.negative_votes - self.supporting_votes
        return (
            self.supporting_votes >= min_votes
            and opposing_votes <= MAX_DISSENT_RATIO * self.supporting_votes
            and abs(self.z_score) >= MIN_Z_SCORE
            and self.neutral_count <= MAX_NEUTRAL_RATIO * self.expected_neutral_count + 1
        )


def clean_text(text: str) -> str:
    """Undo the markup, curly apostrophes and treebank tokenization that would hide phrases."""
    return attach_clitics(html.unescape(text).replace("<br />", "\n").replace("\u2019", "'"))


def extract_ngrams(text: str) -> set[str]:
    """Return the lower-case word n-grams of `text` that do not cross a clause boundary."""
    clauses = [WORD.findall(clause) for clause in CLAUSE_BOUNDARY.split(text.lower())]
    return {
        " ".join(words[start : start + length])
        for words in clauses
        for length in range(1, MAX_NGRAM_LENGTH + 1)
        for start in range(len(words) - length + 1)
    }


def predict_probabilities(texts: list[str], signs: FloatArray, weights: FloatArray) -> FloatArray:
    """Return each text's probability of being positive, by Platt scaling of its current score."""
    compounds = np.array([score.compound for score in spacy_vader.analyze(texts)])
    scores = np.arctanh(0.999 * compounds)

    def compute_loss(parameters: FloatArray) -> float:
        slope, intercept = parameters
        return float(weights @ np.logaddexp(0, -signs * (slope * scores + intercept)))

    slope, intercept = minimize(compute_loss, np.zeros(2)).x
    return np.asarray(expit(slope * scores + intercept))


def find_common_terms(corpora: list[list[tuple[str, int]]], min_corpus_count: int) -> list[str]:
    """List the n-grams that occur in enough corpora and are not fragments of a longer phrase."""
    corpus_counts: Counter[str] = Counter()
    for examples in corpora:
        corpus_counts.update({term for text, _ in examples for term in extract_ngrams(text)})
    return [
        term
        for term, count in corpus_counts.items()
        if count >= min_corpus_count and not PHRASE_FRAGMENT.search(term)
    ]


def update_statistics(
    statistics: dict[str, TermStatistics], examples: list[tuple[str, int]]
) -> None:
    """Add one corpus to `statistics`, with equal total weight for both polarities."""
    counts = Counter(sign for _, sign in examples)
    texts, signs = [text for text, _ in examples], np.array([sign for _, sign in examples])
    weights = np.array([(counts[1] + counts[-1]) / 2 / counts[sign] * abs(sign) for sign in signs])
    probabilities = predict_probabilities(texts, signs, weights)
    residuals = weights * ((signs > 0) - probabilities)
    variances = weights**2 * probabilities * (1 - probabilities)
    text_values = np.array([weights, weights * signs, residuals, variances, signs == 0])

    text_indices = defaultdict(list)
    for index, text in enumerate(texts):
        for term in statistics.keys() & extract_ngrams(text):
            text_indices[term].append(index)
    for term, indices in text_indices.items():
        weight, polarity, residual, variance, neutral_count = text_values[:, indices].sum(axis=1)
        totals = statistics[term]
        totals.positive_votes += int(polarity > MIN_MEAN_POLARITY * weight)
        totals.negative_votes += int(polarity < -MIN_MEAN_POLARITY * weight)
        totals.text_count += len(indices)
        totals.residual += residual
        totals.variance += variance
        totals.neutral_count += int(neutral_count)
        totals.expected_neutral_count += len(indices) * counts[0] / len(texts)


def main() -> None:
    """Print the candidates as TSV, in decreasing order of votes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory of corpora; see docs/corpora.md")
    parser.add_argument("--votes", type=int, default=7, help="how many corpora must agree")
    arguments = parser.parse_args()
    corpora = [
        [(clean_text(text), sign) for text, sign in read_corpus(arguments.data, name)]
        for name in CORPUS_NAMES
    ]
    statistics = {term: TermStatistics() for term in find_common_terms(corpora, arguments.votes)}
    for examples in corpora:
        update_statistics(statistics, examples)
    known_terms = load_bundled_lexicon("en").valences
    print("term\tvotes\ttexts\tz_score\tcompound")
    for term in sorted(statistics, key=lambda term: (-statistics[term].supporting_votes, term)):
        totals = statistics[term]
        if term not in known_terms and totals.is_candidate(arguments.votes):
            row = (term, totals.supporting_votes, totals.text_count, f"{totals.z_score:.1f}")
            print(*row, spacy_vader.analyze(term).compound, sep="\t")


if __name__ == "__main__":
    main()
