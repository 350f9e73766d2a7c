"""Measure Latent Semantic Scaling: the solver, min_n, scaling, and agreement with LSX."""

import csv
import json
import re
import time
import warnings
from functools import partial
from pathlib import Path

import corpora
import numpy as np
from costs import measure_cpu_seconds, print_growth
from scipy.sparse.linalg import svds
from spacy.lang.en import STOP_WORDS

from spacy_vader import lss
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.lss.counts import count_terms
from spacy_vader.lss.seeds import compute_seed_weights, load_lexicon_seeds
from spacy_vader.lss.svd import compute_term_vectors

DIMENSION_COUNT = 300
Sentences = list[list[str]]


def load_pang_lee_sentences(data_directory: Path, stop_words: set[str]) -> Sentences:
    """Return the alphabetic words of each line of each Pang & Lee review, without `stop_words`."""
    lines = [
        line for text in corpora.read_texts(data_directory, "pang_lee") for line in text.split("\n")
    ]
    is_alphabetic = re.compile("[a-z]+").fullmatch
    return [
        [word for word in line.split() if is_alphabetic(word) and word not in stop_words]
        for line in lines
        if line.strip()
    ]


def compare_solvers(sentences: Sentences, round_count: int = 3) -> None:
    """Time the decomposition against SciPy's default solver, in alternating runs."""
    matrix, terms = count_terms(sentences, 5, lambda term, frequency: True)
    weights = compute_seed_weights(load_lexicon_seeds(load_bundled_lexicon("en")), terms)[0]
    seeds = np.array([weights.get(term, 0.0) for term in terms])
    solvers = {
        "svds": lambda: svds(matrix, DIMENSION_COUNT)[2].T,
        "lss": lambda: compute_term_vectors(matrix, DIMENSION_COUNT),
    }
    seconds = {name: [] for name in solvers}
    polarities = {}
    for _ in range(round_count):
        for name, solve in solvers.items():
            start = time.process_time()
            vectors = solve()
            seconds[name].append(time.process_time() - start)
            directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
            polarities[name] = directions @ (directions.T @ seeds)
    scipy_seconds, lss_seconds = (float(np.median(times)) for times in seconds.values())
    print(
        f"{matrix.shape[0]:,} x {matrix.shape[1]:,}, k = {DIMENSION_COUNT}, median of {round_count}"
    )
    print(f"svds {scipy_seconds:.2f} s, lss {lss_seconds:.2f} s: ", end="")
    print(f"{scipy_seconds / lss_seconds:.1f} times as fast")
    print(f"r of the polarities {np.corrcoef(*polarities.values())[0, 1]:.9f}")
    print(f"the whole of fit {measure_cpu_seconds(lambda: lss.fit(sentences)):.2f} s")


def show_min_n(sentences: Sentences) -> None:
    """Print the share of short texts among the highest and the lowest 1% of scores."""
    model = lss.fit(sentences)
    lengths, quartile = model.count_known(sentences), model.resolve_min_n("auto")
    is_short = lengths[lengths > 0] < quartile
    print(f"{is_short.mean():.0%} of the sentences have fewer than {quartile} known tokens")
    print("min_n  short in the top 1%  in the bottom 1%")
    for min_n in sorted({0, quartile // 2, quartile, 2 * quartile}):
        order = np.argsort(model.predict(sentences, min_n)[lengths > 0])
        tail_size = len(order) // 100
        top, bottom = is_short[order[-tail_size:]].mean(), is_short[order[:tail_size]].mean()
        print(f"{min_n:5} {top:20.0%} {bottom:17.0%}")


def compare_with_lsx(directory: Path) -> None:
    """Print the largest difference from each column of LSX's output in `directory`."""
    lines = (directory / "sentences.txt").read_text(encoding="utf-8").splitlines()
    sentences = [line.split() for line in lines]
    seeds = json.loads((directory / "seeds.json").read_text(encoding="utf-8"))
    variants = {
        "polarity": {},
        "glob": {"seeds": seeds["glob_seeds"]},
        "slice50": {"slice": 50},
        "unipolar": {"seeds": seeds["unipolar_seeds"]},
        "logcount": {"weight": "logcount"},
        "boolean": {"weight": "boolean"},
    }
    for name, options in variants.items():
        polarity = lss.fit(sentences, k=100, **options).polarity
        expected = _read_columns(
            directory / ("beta.tsv" if name == "polarity" else "beta_variants.tsv")
        )
        if set(expected["term"]) != polarity.keys():
            raise SystemExit(f"{name}: the terms differ.")
        _print_difference(
            name, np.array([polarity[term] for term in expected["term"]]), expected[name]
        )
    model = lss.fit(sentences, k=100)
    expected = _read_columns(directory / "predict.tsv")
    for name, actual in {
        "n": model.count_known(sentences),
        "fit": model.predict(sentences),
        "fit_min6": model.predict(sentences, 6),
        "fit_rescaled": model.predict(sentences, rescale=True),
        "fit_min6_rescaled": model.predict(sentences, 6, rescale=True),
        "se": model.standard_errors(sentences),
        "se_min6": model.standard_errors(sentences, 6),
    }.items():
        _print_difference(name, actual, expected[name])


def _read_columns(path: Path) -> dict[str, list[str]]:
    """Read a TSV file as a list of cells for each column name."""
    with path.open(encoding="utf-8") as lines:
        rows = csv.reader(lines, delimiter="\t")
        return {name: cells for name, *cells in zip(*rows, strict=True)}


def _print_difference(name: str, actual: np.ndarray, cells: list[str]) -> None:
    """Print how far `actual` is from the values in `cells`, where "NA" is missing."""
    expected = np.array([np.nan if cell == "NA" else float(cell) for cell in cells])
    mismatch_count = np.count_nonzero(np.isnan(actual) != np.isnan(expected))
    missing = f"{np.isnan(expected).sum()} missing, {mismatch_count} in only one"
    print(f"{name:18} {np.nanmax(np.abs(actual - expected)):.1e}  {missing}")


def main() -> None:
    """Run every benchmark."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument("--lsx", type=Path, help="LSX's output; see docs/benchmarks.md")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "These seeds are missing")
    stop_words = STOP_WORDS
    if arguments.lsx:
        compare_with_lsx(arguments.lsx)
        stop_words = set((arguments.lsx / "stopwords.txt").read_text(encoding="utf-8").split())
    sentences = load_pang_lee_sentences(arguments.data, stop_words)
    for benchmark in (compare_solvers, show_min_n, partial(print_growth, lss.fit)):
        print()
        benchmark(sentences)


if __name__ == "__main__":
    main()
