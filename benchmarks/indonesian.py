"""Measure accuracy on the Indonesian corpora, and what each rule adds.

Rules are switched off on the fit and tune sets only, so that the measure sets steer nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import corpora

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.evaluation import Metrics
from spacy_vader.lexicon import Lexicon, RuleConfig, load_bundled_lexicon
from spacy_vader.result import Label

FIT = ("smsa.train", "prdect", "shop")
TUNE = ("smsa.valid", "indolem.train", "indolem.valid", "stock_tweets", "casa.train", "hoasa.train")
TWEETS = ("cellular", "tv", "film")
MEASURE = ("smsa.test", *TWEETS)
ABLATED = ("smsa.valid", "prdect", "indolem.train", "stock_tweets", "hoasa.train")

CUES_OF_RULES = {
    "negation": ["negators", "mild_negators"],
    "mild negators": ["mild_negators"],
    "fillers": ["fillers"],
    "coordinators": ["coordinators"],
    "negated verb": ["plain_verbs"],
    "boosters": ["boosters"],
    "trailing boosters": ["trailing_boosters"],
    "complaint boosters": ["complaint_boosters"],
    "dampeners": ["dampeners"],
    "contrast": ["contrast_words", "clause_contrast_words"],
    "contrast opening a clause": ["clause_contrast_words"],
    "concession": ["concession_words"],
    "condition": ["condition_words"],
    "expectation": ["expectation_words"],
    "past and present": ["present_words"],
    "denial": ["function_words"],
    "clause openers": ["clause_openers"],
    "question": ["question_openers"],
    "report": ["report_words"],
    "comparison": ["than_words", "rival_words"],
    "direction": ["rising_words", "falling_words"],
    "courtesy": ["courtesy_words"],
    "excess": ["excess_words"],
    "pure praise": ["pure_praise"],
    "wish": ["wish_words"],
    "names": ["name_openers", "personal_titles"],
}
NEGATION_OFF = {
    "negation's gap": {"gap": None},
    "end at the clause": {"stops_at_clause": False},
    "lone negator": {"lone_factor": 1.0},
}
SPELLING_OFF = {
    "stretched letters": {"stretch": 1000},
    "reduplication": {"reduplication": False},
    "clitics": {"clitics": []},
    "fused words": {"fused_prefixes": [], "fused_suffixes": []},
    "hashtags": {"hashtags": False},
    "laughter": {"patterns": {}},
    "informal spellings": {"variants": {}},
}

Rows = list[dict[str, str]]


def read_labelled_rows(data: Path, name: str) -> Rows:
    """Read a corpus. A text that is labelled by aspect counts if its opinions have one sign."""
    rows = []
    for row in corpora.read_rows(data, name):
        labels = set(row["aspects"].values()) - {"neutral"} if "aspects" in row else {row["label"]}
        if len(labels) == 1 and labels <= set(Label):
            rows.append({"text": row["text"], "label": labels.pop()})
    return rows


def compute_metrics(analyzer: Analyzer, rows: Rows) -> Metrics:
    """Compare the labels that `analyzer` predicts with those of `rows`."""
    return Metrics.from_pairs((Label(row["label"]), analyzer(row["text"]).label) for row in rows)


def iter_ablations(grammar: RuleConfig) -> Iterator[tuple[str, RuleConfig]]:
    """Yield each rule's name with a copy of `grammar` in which it is disabled."""
    for rule, names in CUES_OF_RULES.items():
        yield rule, replace(grammar, cues=grammar.cues | {name: [] for name in names})
    for rule, changes in NEGATION_OFF.items():
        yield rule, replace(grammar, negation=replace(grammar.negation, **changes))
    for rule, changes in SPELLING_OFF.items():
        yield rule, replace(grammar, spelling=replace(grammar.spelling, **changes))


def print_metrics(results: dict[str, Metrics]) -> None:
    """Print the metrics of each corpus."""
    print(
        f"{'':15}{'texts':>7}{'accuracy':>10}{'95% interval':>14}{'macro-F1':>10}  neutral recall"
    )
    for name, metrics in results.items():
        low, high = metrics.interval
        neutral = metrics.classes.get(Label.NEUTRAL)
        print(
            f"{name:15}{metrics.labelled_count:7,}{metrics.accuracy:10.1%}{low:8.1%}-{high:.1%}"
            f"{metrics.macro_f1:10.3f}" + (f"{neutral.recall:16.1%}" if neutral else "")
        )
    if results.keys() >= set(TWEETS):
        print(
            f"Mean of {', '.join(TWEETS)}: {fmean(results[name].accuracy for name in TWEETS):.1%}"
        )


def print_ablations(
    lexicon: Lexicon, corpus_rows: dict[str, Rows], results: dict[str, Metrics]
) -> None:
    """Print the accuracy that each corpus loses without each rule."""
    print("\nPoints of accuracy lost without each rule")
    print(" " * 27 + "".join(f"{name:>15}" for name in ABLATED))
    lexicons = {
        rule: replace(lexicon, grammar=grammar) for rule, grammar in iter_ablations(lexicon.grammar)
    }
    lexicons["weak cues"] = lexicon.with_scoring(lexicon.scoring._replace(weak_below=0.0))
    for rule, ablated in lexicons.items():
        analyzer = Analyzer(ablated)
        gains = (
            results[name].accuracy - compute_metrics(analyzer, corpus_rows[name]).accuracy
            for name in ABLATED
        )
        print(f"{rule:27}" + "".join(f"{100 * gain:+15.2f}" for gain in gains))


def main() -> None:
    """Print the metrics and the ablations."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument("--tuning", action="store_true", help="leave the measure sets unread")
    arguments = parser.parse_args()
    names = FIT + TUNE if arguments.tuning else FIT + TUNE + MEASURE
    corpus_rows = {name: read_labelled_rows(arguments.data, name) for name in names}
    lexicon = load_bundled_lexicon("id")
    analyzer = Analyzer(lexicon)
    results = {name: compute_metrics(analyzer, rows) for name, rows in corpus_rows.items()}
    print_metrics(results)
    print_ablations(lexicon, corpus_rows, results)


if __name__ == "__main__":
    main()
