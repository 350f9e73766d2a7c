"""Measure the finance lexicon beside the default and VADER's, with no training."""

from pathlib import Path
from typing import Any

import corpora
from costs import measure_cpu_seconds

from spacy_vader import evaluate
from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import load_bundled_lexicon

Rows = list[dict[str, Any]]
LEXICONS = ("vader", "default", "finance")
PASS_COUNT = 5


def _select_unanimous(rows: Rows) -> Rows:
    """Return the headlines whose targets all have one label."""
    labelled = [(row["text"], {target["label"] for target in row["targets"]}) for row in rows]
    return [{"text": text, "label": labels.pop()} for text, labels in labelled if len(labels) == 1]


def _print_metrics(corpus_rows: dict[str, Rows]) -> None:
    for name, rows in corpus_rows.items():
        texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
        print(f"{name}, {len(rows):,} texts")
        for lexicon in LEXICONS:
            evaluation = evaluate(texts, labels, lexicon=lexicon)
            print(f"  {lexicon}: {evaluation.accuracy:.1%}, macro-F1 {evaluation.macro_f1:.3f}")


def measure_held_out(data: Path) -> None:
    """Evaluate on texts that were not read while the lexicon was written."""
    _print_metrics(
        {
            "phrasebank_allagree, every fifth row": corpora.read_rows(data, "phrasebank_allagree")[
                ::5
            ],
            "fiqa_headlines": corpora.read_rows(data, "fiqa_headlines"),
        }
    )


def measure_development(data: Path) -> None:
    """Evaluate on texts whose errors were read."""
    phrasebank = corpora.read_rows(data, "phrasebank_allagree")
    _print_metrics(
        {
            "phrasebank_allagree, the other rows": [
                row for index, row in enumerate(phrasebank) if index % 5
            ],
            "sentfin.train": _select_unanimous(corpora.read_rows(data, "sentfin.train")),
            **{
                name: corpora.read_rows(data, name) for name in ("tfns.train", "gold", "fiqa_posts")
            },
        }
    )


def _measure_scoring_time(lexicon: str, texts: list[str]) -> float:
    analyzer = Analyzer(load_bundled_lexicon("en", lexicon))
    analyzer("Build the index first.")
    return measure_cpu_seconds(lambda: list(analyzer.score_texts(texts)))


def measure_speed(data: Path) -> None:
    """Time the first pass over tweets and headlines, as the best of several runs."""
    texts = corpora.read_texts(data, "tfns.train", "sentfin.train", "gold")
    passes = [
        [_measure_scoring_time(name, texts) for name in ("default", "finance")]
        for _ in range(PASS_COUNT)
    ]
    default, finance = map(min, zip(*passes, strict=True))
    print(f"{len(texts):,} texts: default {default:.2f} s, finance {finance:.2f} s")
    print(f"ratio {finance / default:.2f}")


if __name__ == "__main__":
    corpora.run_parts(__doc__, measure_held_out, measure_development, measure_speed)
