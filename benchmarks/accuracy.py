"""Compare the English lexicons with other tools, on the corpora that are kept for measuring."""

import time
from collections.abc import Callable, Iterable
from statistics import fmean

import corpora

import spacy_vader
from spacy_vader.evaluation.metrics import Metrics
from spacy_vader.result import Label, classify_compound

BINARY_CORPORA = ("opentable", "liu_products", "uci_amazon", "pang_lee")
THREE_CLASS_CORPORA = ("car_tweets", "sb_youtube", "sb_twitter")
NEWS_CORPUS = "phrasebank_allagree"
LONG_TEXT_CORPUS = "pang_lee"
TRANSFORMER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"

# For each text, its score and its label among three.
Tool = Callable[[list[str]], Iterable[tuple[float, Label]]]


def create_lexicon_tool(lexicon: str) -> Tool:
    """Create a tool that scores with a bundled `lexicon` and no other setting."""
    spacy_vader.analyze("Start-up is not timed. So.Is this.", lexicon=lexicon)
    return lambda texts: [
        (result.compound, result.label) for result in spacy_vader.analyze(texts, lexicon=lexicon)
    ]


def create_peer_tool(score_text: Callable[[str], float], threshold: float = 0.0) -> Tool:
    """Wrap another library's scorer. Without a `threshold`, only a score of 0 is neutral."""
    return lambda texts: [
        (score, classify_compound(score, -threshold, threshold)) for score in map(score_text, texts)
    ]


def create_lexicon_peers() -> dict[str, Tool]:
    """Create the other lexicon-based tools, by name."""
    from afinn import Afinn
    from textblob import TextBlob
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader = SentimentIntensityAnalyzer()
    return {
        "vaderSentiment": create_peer_tool(
            lambda text: vader.polarity_scores(text)["compound"], 0.05
        ),
        "TextBlob": create_peer_tool(lambda text: TextBlob(text).sentiment.polarity),
        "AFINN": create_peer_tool(Afinn(emoticons=True).score),
    }


def create_transformer_tool() -> Tool:
    """Create the DistilBERT tool, which has two classes and reads 512 tokens of a text."""
    from transformers import pipeline

    classify = pipeline("text-classification", TRANSFORMER, truncation=True)

    def score_texts(texts: list[str]) -> Iterable[tuple[float, Label]]:
        ordered = sorted(texts, key=len)  # so that a batch needs little padding
        scores = {
            text: prediction["score"] if prediction["label"] == "POSITIVE" else -prediction["score"]
            for text, prediction in zip(ordered, classify(ordered, batch_size=16), strict=True)
        }
        return create_peer_tool(scores.__getitem__)(texts)

    return score_texts


def compute_metrics(tool: Tool, corpus_rows: dict[str, list[dict]]) -> dict[str, str]:
    """Compute the formatted column of the results table for `tool`."""
    by_label, by_sign = {}, {}
    short_text_count, seconds = 0, 0.0
    for name, rows in corpus_rows.items():
        gold_labels = [Label(row["label"]) for row in rows]
        start = time.process_time()
        scores, labels = zip(*tool([row["text"] for row in rows]), strict=True)
        if name != LONG_TEXT_CORPUS:
            short_text_count, seconds = (
                short_text_count + len(rows),
                seconds + time.process_time() - start,
            )
        signs = [Label.NEGATIVE if score < 0 else Label.POSITIVE for score in scores]
        by_label[name] = Metrics.from_pairs(zip(gold_labels, labels, strict=True))
        by_sign[name] = Metrics.from_pairs(zip(gold_labels, signs, strict=True))
    accuracies = {f"`{name}`": by_label[name].accuracy for name in BINARY_CORPORA}
    f1s = {f"`{name}`": by_label[name].macro_f1 for name in THREE_CLASS_CORPORA}
    shares = {
        **accuracies,
        "Mean accuracy by label": fmean(accuracies.values()),
        "Mean accuracy by sign": fmean(by_sign[name].accuracy for name in BINARY_CORPORA),
        **f1s,
        "Mean macro-F1": fmean(f1s.values()),
        "Neutral news left neutral": by_label[NEWS_CORPUS].accuracy,
    }
    speed = {"Short texts in a CPU second": f"{short_text_count / seconds:,.0f}"}
    return {name: f"{100 * share:.1f}" for name, share in shares.items()} | speed


def main() -> None:
    """Print the results table."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument("--peers", action="store_true", help="also run the other lexicon tools")
    parser.add_argument("--transformer", action="store_true", help=f"also run {TRANSFORMER}")
    arguments = parser.parse_args()
    tools = {"Default": create_lexicon_tool("default"), '`"vader"`': create_lexicon_tool("vader")}
    if arguments.peers:
        tools |= create_lexicon_peers()
    if arguments.transformer:
        tools["DistilBERT"] = create_transformer_tool()
    corpus_rows = {
        name: corpora.read_rows(arguments.data, name)
        for name in BINARY_CORPORA + THREE_CLASS_CORPORA
    }
    corpus_rows[NEWS_CORPUS] = [
        row
        for row in corpora.read_rows(arguments.data, NEWS_CORPUS)[::5]
        if row["label"] == "neutral"
    ]
    columns = {title: compute_metrics(tool, corpus_rows) for title, tool in tools.items()}
    print("| |", " | ".join(columns), "|")
    print("| --- |" + " ---: |" * len(columns))
    for name in next(iter(columns.values())):
        print(f"| {name} |", " | ".join(result[name] for result in columns.values()), "|")


if __name__ == "__main__":
    main()
