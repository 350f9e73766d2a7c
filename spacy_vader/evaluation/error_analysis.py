"""Find the lexicon entries that contribute most to wrong predictions."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from spacy_vader.lexicon import ScoringConfig
from spacy_vader.result import Label
from spacy_vader.scoring import SentenceMatches, compute_weight_products

# A long text has hundreds of matches, and only the strongest of each sign decide its prediction.
TOP_CONTRIBUTOR_COUNT = 3

_LABEL_SIGNS = {Label.NEGATIVE: -1, Label.NEUTRAL: 0, Label.POSITIVE: 1}


class ErrorTerm(NamedTuple):
    """A lexicon entry that contributes to wrong predictions."""

    term: str
    lexicon_value: float
    wrong: int  # the number of texts in which it was a top contributor away from the gold label
    right: int  # the number of texts in which it was a top contributor to a correct prediction
    usual_label: Label  # the most common gold label of the `wrong` texts


class ContributionCounter:
    """Counts how often each entry is a top contributor, in memory bounded by the lexicon's size."""

    def __init__(self) -> None:
        # Keyed by gold label, predicted label and the sign of the contribution, and then by term.
        self._counts: defaultdict[tuple[Label, Label, int], defaultdict[str, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        self._base_valences: dict[str, float] = {}

    def add_text(
        self,
        gold_label: Label,
        predicted_label: Label,
        sentences: list[SentenceMatches],
        scoring: ScoringConfig,
    ) -> bool:
        """Count the top contributors in one text's `sentences`; return whether it has any match."""
        contributions: dict[str, float] = {}
        weight_products = compute_weight_products(sentences, scoring)
        for sentence, weights in zip(sentences, weight_products, strict=True):
            for match, weight in zip(sentence.matches, weights, strict=True):
                term = match.term
                contributions[term] = contributions.get(term, 0.0) + match.valence * weight
                self._base_valences[term] = match.base_valence
        if not contributions:
            return False
        ranked = sorted(contributions, key=contributions.__getitem__)
        lowest, highest = ranked[:TOP_CONTRIBUTOR_COUNT], ranked[-TOP_CONTRIBUTOR_COUNT:]
        for sign, terms in (-1, lowest), (1, highest):
            if sign != -_LABEL_SIGNS[predicted_label]:
                counts = self._counts[gold_label, predicted_label, sign]
                for term in terms:
                    if contributions[term] * sign > 0:
                        counts[term] += 1
        return True

    def rank_error_terms(
        self, resolved_labels: Mapping[Label, Label], limit: int
    ) -> tuple[ErrorTerm, ...]:
        """Return the `limit` entries with the highest error score.

        `resolved_labels` maps each gold label that `add_text` received to its final meaning.
        """
        wrong_counts: defaultdict[str, Counter[Label]] = defaultdict(Counter)
        right_counts: Counter[str] = Counter()
        for (provisional_label, predicted_label, sign), counts in self._counts.items():
            gold_label = resolved_labels[provisional_label]
            if (_LABEL_SIGNS[predicted_label] - _LABEL_SIGNS[gold_label]) * sign > 0:
                for term, count in counts.items():
                    wrong_counts[term][gold_label] += count
            elif sign == _LABEL_SIGNS[gold_label] == _LABEL_SIGNS[predicted_label]:
                right_counts.update(counts)
        error_terms = [
            ErrorTerm(
                term,
                self._base_valences[term],
                wrong=label_counts.total(),
                right=right_counts[term],
                usual_label=max(sorted(label_counts), key=label_counts.__getitem__),
            )
            for term, label_counts in wrong_counts.items()
        ]
        error_terms.sort(key=lambda entry: (-_compute_error_score(entry), entry.term))
        return tuple(error_terms[:limit])


def _compute_error_score(entry: ErrorTerm) -> float:
    """Return the error count of `entry` times its error rate."""
    return entry.wrong**2 / (entry.wrong + entry.right)
