"""Measure `induce` with its defaults. It receives each corpus's texts without labels."""

import random
import warnings
from typing import Any

import corpora
import numpy as np
from costs import print_growth
from sklearn.metrics import f1_score, roc_auc_score

import spacy_vader

CORPORA = {
    "en": (
        *("pang_lee", "imdb5k.train", "semeval.train", "sb_debate"),
        *(*corpora.VADER_SETS, "phrasebank_allagree"),
    ),
    "id": ("smsa.train", "prdect", "indolem.train"),
}
Rows = list[dict[str, Any]]


def compute_metrics(rows: Rows, lang: str, **settings: Any) -> tuple[float, float, float, float]:
    """Return ROC AUC and accuracy on the polar texts, then macro-F1 and positive share on all."""
    sentiments = list(spacy_vader.analyze([row["text"] for row in rows], lang, **settings))
    gold_labels = np.array([row["label"] for row in rows])
    predictions = np.array([str(sentiment.label) for sentiment in sentiments])
    is_polar = gold_labels != "neutral"
    compounds = np.array([sentiment.compound for sentiment in sentiments])
    return (
        roc_auc_score(gold_labels[is_polar] == "positive", compounds[is_polar]),
        np.mean((predictions == gold_labels)[is_polar]),  # a neutral prediction is wrong
        f1_score(gold_labels, predictions, labels=sorted(set(gold_labels)), average="macro"),
        np.mean(predictions == "positive"),
    )


def print_comparison(name: str, rows: Rows, lang: str = "en") -> None:
    """Print one table row, with the metrics of the bundled and of the adapted lexicon."""
    lexicon = spacy_vader.induce([row["text"] for row in rows], lang)
    sentence_level_auc = compute_metrics(rows, lang, aggregate="sentences")[0]
    before, after = compute_metrics(rows, lang), compute_metrics(rows, lang, lexicon=lexicon)
    changes = " | ".join(f"{old:.3f} → {new:.3f}" for old, new in zip(before, after, strict=True))
    print(f"| {name} | {len(rows):,} | {sentence_level_auc:.3f} | {changes} |", flush=True)


def undersample_rows(rows: Rows, positive_share: float) -> Rows:
    """Undersample one class of `rows`, so that `positive_share` of the result is positive."""
    majority_label = "positive" if positive_share > 0.5 else "negative"
    majority_rows = [row for row in rows if row["label"] == majority_label]
    minority_size = round(len(majority_rows) * (1 / max(positive_share, 1 - positive_share) - 1))
    return majority_rows + random.Random(0).sample(
        [row for row in rows if row["label"] != majority_label], minority_size
    )


def main() -> None:
    """Print the table, then the time and memory by corpus size."""
    data = corpora.create_parser(__doc__).parse_args().data
    warnings.filterwarnings("ignore", ".*no better than chance")
    print("| Corpus | Texts | AUC, by sentence | AUC | Accuracy | Macro-F1 | Labelled positive |")
    for lang, names in CORPORA.items():
        for name in names:
            print_comparison(name, corpora.read_rows(data, name), lang)
    reviews = corpora.read_rows(data, "imdb5k.train")
    for share in (0.85, 0.15):
        print_comparison(f"imdb5k.train, {share:.0%} positive", undersample_rows(reviews, share))
    for size in (300, 50):
        print_comparison("imdb5k.train, a sample", random.Random(0).sample(reviews, size))
    print_growth(spacy_vader.induce, corpora.read_texts(data, "semeval.train"))


if __name__ == "__main__":
    main()
