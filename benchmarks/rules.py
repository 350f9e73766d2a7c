"""Ablate each rule, and count the predictions that it fixes and breaks on development corpora."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import corpora

from spacy_vader.analyzer.core import Analyzer
from spacy_vader.lexicon import Lexicon, load_bundled_lexicon
from spacy_vader.scoring.rules.table import RULE_TABLE
from spacy_vader.scoring.weights import compute_weights

# Short texts, in which one rule can change the prediction. None of these is a held-out corpus.
CORPUS_NAMES = {
    "en": """dynasent_r1 finegrained sst.dev tweeteval.dev sb_debate vader_amazon android_apps
        amazon_apps zomato druglib semeval.train brand_tweets senti4sd""",
    "id": "smsa.train smsa.valid prdect indolem.train stock_tweets shop",
}
MAX_TEXTS_PER_CORPUS = 10_000


@contextmanager
def disable_rule(rule: str) -> Iterator[None]:
    """Remove the rows named `rule` from the rule table, and restore them on exit."""
    original_table = {stage: list(specs) for stage, specs in RULE_TABLE.items()}
    for specs in RULE_TABLE.values():
        specs[:] = [spec for spec in specs if spec.name != rule]
    try:
        yield
    finally:
        for stage, specs in original_table.items():
            RULE_TABLE[stage][:] = specs


def remove_plain_verbs(lexicon: Lexicon) -> Lexicon:
    """Ablate `negated_verb`, which changes no valence itself, by replacing its cue list."""
    cues = lexicon.grammar.cues | {"plain_verbs": ["-"]}
    return replace(lexicon, grammar=replace(lexicon.grammar, cues=cues))


def find_applied_rules(text: str, analyzer: Analyzer) -> set[str]:
    """Return the names of the rules that change a valence or a weight in `text`."""
    sentences = analyzer.score_sentences(text)
    return {
        application.rule
        for sentence in sentences
        for match in sentence.matches
        for application in match.rule_applications
    } | {weight.rule for weight in compute_weights(sentences, analyzer.lexicon.scoring)}


def check_prediction(row: dict, analyzer: Analyzer) -> dict[str, bool]:
    """Return whether the predicted label, and the sign of the compound, equal the gold label."""
    score = analyzer(row["text"])
    sign = "negative" if score.compound < 0 else "positive"
    return {"label": score.label == row["label"], "sign": sign == row["label"]}


def count_changes(rule: str, rows: list[dict], analyzer: Analyzer) -> list[int]:
    """Return the numbers of labels fixed, labels broken, signs fixed and signs broken by `rule`."""
    results = [check_prediction(row, analyzer) for row in rows]
    lexicon = analyzer.lexicon
    with disable_rule(rule):
        ablated = Analyzer(remove_plain_verbs(lexicon) if rule == "negated_verb" else lexicon)
        ablated_results = [check_prediction(row, ablated) for row in rows]
    counts = Counter(
        (metric, is_correct)
        for result, ablated_result in zip(results, ablated_results, strict=True)
        for metric, is_correct in result.items()
        if is_correct != ablated_result[metric]
    )
    return [counts[metric, is_fixed] for metric in ("label", "sign") for is_fixed in (True, False)]


def main() -> None:
    """Print a Markdown table with one row for each rule."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument("--lang", default="en", choices=CORPUS_NAMES)
    arguments = parser.parse_args()
    rows = [
        row
        for name in CORPUS_NAMES[arguments.lang].split()
        for row in corpora.read_rows(arguments.data, name)[:MAX_TEXTS_PER_CORPUS]
    ]
    analyzer = Analyzer(load_bundled_lexicon(arguments.lang))
    rows_by_rule: dict[str, list[dict]] = {}
    for row in rows:
        for rule in find_applied_rules(row["text"], analyzer):
            rows_by_rule.setdefault(rule, []).append(row)
    print(f"{len(rows):,} texts\n")
    print("| Rule | Texts | Labels fixed | Labels broken | Signs fixed | Signs broken |")
    print("| --- |" + " ---: |" * 5)
    for rule, affected_rows in sorted(rows_by_rule.items()):
        cells = [len(affected_rows), *count_changes(rule, affected_rows, analyzer)]
        print(f"| `{rule}` |", " | ".join(f"{cell:,}" for cell in cells), "|")


if __name__ == "__main__":
    main()
