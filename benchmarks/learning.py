"""Measure the learner with its default options: accuracy, time against TextCatBOW, and growth."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import corpora
import spacy
from costs import print_growth
from spacy.training import Example
from spacy.util import fix_random_seed, registry

from spacy_vader import Evaluation, Lexicon, analyze, evaluate, learn

Rows = Sequence[dict[str, Any]]
TRAINING_SET_SIZES = (100, 200)
SAMPLE_COUNT = 5
EPOCH_COUNT = 10
BAG_OF_WORDS = {
    "@architectures": "spacy.TextCatBOW.v3",
    "exclusive_classes": True,
    "ngram_size": 1,
    "no_output_layer": False,
}


def learn_lexicon(rows: Rows, lang: str = "en", initial_lexicon: str | None = None) -> Lexicon:
    """Learn a lexicon from `rows`, starting from the bundled lexicon named `initial_lexicon`."""
    texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
    return learn(texts, labels, lang, lexicon=initial_lexicon).lexicon


def evaluate_lexicon(rows: Rows, lexicon: Lexicon | str | None, lang: str = "en") -> Evaluation:
    """Evaluate `lexicon` on `rows`; None selects the default lexicon."""
    texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
    return evaluate(texts, labels, lang, lexicon=lexicon)


def split_films(data: Path, fold: int = 9) -> tuple[Rows, Rows]:
    """Return Pang & Lee's training rows, and the rows of `fold` as the test set."""
    rows = corpora.read_rows(data, "pang_lee")
    train = [row for row in rows if row["fold"] != fold]
    return train, [row for row in rows if row["fold"] == fold]


def split_phrasebank(data: Path) -> tuple[Rows, Rows]:
    """Return PhraseBank's training rows, and every fifth row from the first as the test set."""
    rows = corpora.read_rows(data, "phrasebank_allagree")
    return [row for index, row in enumerate(rows) if index % 5], rows[::5]


def measure_folds(data: Path) -> None:
    """Cross-validate on Pang & Lee's ten folds."""
    accuracies = []
    for fold in range(10):
        train, test = split_films(data, fold)
        accuracies.append(evaluate_lexicon(test, learn_lexicon(train)).accuracy)
        print(f"fold {fold}: {accuracies[-1]:.1%}", flush=True)
    print(f"mean: {fmean(accuracies):.2%}")


def measure_textcat(data: Path) -> None:
    """Compare with TextCatBOW on fold 9, with spaCy's default optimizer and batcher."""
    train, test = split_films(data)
    start_time = time.process_time()
    lexicon = learn_lexicon(train)
    seconds = time.process_time() - start_time
    print(f"learner: {evaluate_lexicon(test, lexicon).accuracy:.1%} after {seconds:.1f} s")

    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("textcat", config={"model": BAG_OF_WORDS})
    batches = registry.resolve({"batcher": nlp.config["training"]["batcher"]})["batcher"]

    def make_examples(rows: Rows) -> list[Example]:
        docs = [nlp.make_doc(row["text"]) for row in rows]
        for doc, row in zip(docs, rows, strict=True):
            doc.cats = {label: float(label == row["label"]) for label in ("negative", "positive")}
        return [Example(doc, doc) for doc in docs]

    start_time = time.process_time()
    training = make_examples(train)
    optimizer = nlp.initialize(lambda: training)
    seconds = time.process_time() - start_time
    print(f"TextCatBOW: tokenized and initialized after {seconds:.1f} s")
    for epoch in range(1, EPOCH_COUNT + 1):
        start_time = time.process_time()
        random.shuffle(training)
        for batch in batches(training):
            nlp.update(batch, sgd=optimizer)
        seconds += time.process_time() - start_time
        docs = nlp.pipe(row["text"] for row in test)
        is_correct = [doc.cats[row["label"]] > 0.5 for doc, row in zip(docs, test, strict=True)]
        print(
            f"TextCatBOW, epoch {epoch}: {fmean(is_correct):.1%} after {seconds:.1f} s", flush=True
        )


def measure_smsa(data: Path) -> None:
    """Measure three-class accuracy in Indonesian."""
    lexicon = learn_lexicon(corpora.read_rows(data, "smsa.train"), "id")
    for name in ("smsa.valid", "smsa.test"):
        evaluation = evaluate_lexicon(corpora.read_rows(data, name), lexicon, "id")
        print(f"{name}: {evaluation.accuracy:.1%}, macro-F1 {evaluation.macro_f1:.3f}")


def measure_curve(data: Path) -> None:
    """Measure accuracy and macro-F1 by training set size, averaged over random samples."""
    indonesian = corpora.read_rows(data, "smsa.train"), corpora.read_rows(data, "smsa.valid")
    for name, lang, initial_lexicon, (train, test) in (
        ("pang_lee", "en", None, split_films(data)),
        ("phrasebank_allagree", "en", None, split_phrasebank(data)),
        ("phrasebank_allagree, from finance", "en", "finance", split_phrasebank(data)),
        ("smsa.valid", "id", None, indonesian),
    ):
        results = {0: [evaluate_lexicon(test, initial_lexicon, lang)]}
        for size in TRAINING_SET_SIZES:
            samples = (random.Random(seed).sample(train, size) for seed in range(SAMPLE_COUNT))
            results[size] = [
                evaluate_lexicon(test, learn_lexicon(sample, lang, initial_lexicon), lang)
                for sample in samples
            ]
        results[len(train)] = [
            evaluate_lexicon(test, learn_lexicon(train, lang, initial_lexicon), lang)
        ]
        print(name)
        for size, evaluations in results.items():
            accuracy = fmean(evaluation.accuracy for evaluation in evaluations)
            macro_f1 = fmean(evaluation.macro_f1 for evaluation in evaluations)
            print(f"  {size}: {accuracy:.1%}, {macro_f1:.3f}", flush=True)


def measure_transfer(data: Path) -> None:
    """Evaluate a two-class film lexicon on financial news: on all rows, and on the polar ones."""
    train, test = split_phrasebank(data)
    polar = [row for row in test if row["label"] != "neutral"]
    lexicons = {
        "bundled": None,
        "films": learn_lexicon(split_films(data)[0]),
        "finance": learn_lexicon(train),
    }
    for name, lexicon in lexicons.items():
        sentiments = analyze((row["text"] for row in polar), lexicon=lexicon)
        by_sign = fmean(
            (sentiment.compound >= 0) == (row["label"] == "positive")
            for sentiment, row in zip(sentiments, polar, strict=True)
        )
        print(
            f"{name}: {evaluate_lexicon(test, lexicon).accuracy:.1%} of {len(test)} rows; "
            f"by sign, {by_sign:.1%} of the {len(polar)} polar ones"
        )


def measure_growth(data: Path) -> None:
    """Measure time and peak memory for a tenth of a corpus and for all of it."""
    analyze("Load the lexicon first.")
    for name in ("imdb5k.train", "semeval.train"):
        print(name)
        print_growth(learn_lexicon, corpora.read_rows(data, name))


if __name__ == "__main__":
    corpora.run_parts(
        __doc__,
        measure_folds,
        measure_textcat,
        measure_smsa,
        measure_curve,
        measure_transfer,
        measure_growth,
    )
