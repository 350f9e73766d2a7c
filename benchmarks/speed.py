"""Time spacy-vader and its peers against vaderSentiment, and print a Markdown table.

Each measurement is the CPU time of a fresh process's pass over distinct texts, after one warm-up
word, with the default lexicon. Each speed is the median of the ratios of adjacent runs, so that
a change in the machine's load affects both sides. `make bench` runs this on a compiled copy.
"""

import argparse
import csv
import json
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property, partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

import corpora
import spacy_vader.lexicons
from costs import COMMAND, run_process
from speed_scaling import TEXT_COUNT, print_scaling_table

CASE_COMMAND = [sys.executable, Path(__file__).with_name("speed_cases.py")]
BASELINE, PEER = "vaderSentiment", "model2vec"
# model2vec's thread pool would add its coordination to the CPU time.
SINGLE_THREAD_ENV = {"RAYON_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
# Tweets that the tokenizer was not optimized on.
TWEET_CORPORA = ("sb_twitter", "vader_tweets", "sb_debate")
OTHER_CORPORA = {"reviews": "pang_lee", "indonesian": "smsa.train"}


class Row(NamedTuple):
    """A row of the table: what is timed, and on which texts.

    Attributes:
        title: The text of the first column.
        case: A case of speed_cases.py, or the arguments of a command, timed as a whole process.
        text_count: The number of texts.
        corpus: "tweets", or a key of `OTHER_CORPORA`.
        pass_count: The number of passes, of which the last is timed; 0 times the start-up.
        lexicon: A bundled lexicon's name, "learned", or None for the default.
        is_pure_python: Whether the compiled modules are removed.
        has_peer: Whether model2vec is timed too.
    """

    title: str
    case: str | tuple[str, ...]
    text_count: int = 10_000
    corpus: str = "tweets"
    pass_count: int = 1
    lexicon: str | None = None
    is_pure_python: bool = False
    has_peer: bool = False


DEFAULT_ROWS = {
    "analyze-1k": Row("`analyze`, first pass", "analyze", 1000, has_peer=True),
    "analyze-10k": Row("`analyze`, first pass", "analyze", has_peer=True),
    "component": Row("The component in `spacy.blank`, tokenized Docs", "component"),
    "score": Row("`score` on a CSV file, whole process", ("score",), has_peer=True),
    "uncompiled": Row("`analyze` uncompiled, first pass", "analyze", is_pure_python=True),
    "reviews": Row("`analyze`, long reviews, first pass", "analyze", 200, "reviews", has_peer=True),
    "start-up": Row("Start-up: import and one word", "analyze", 0, pass_count=0, has_peer=True),
    "second-pass": Row("`analyze`, second pass", "analyze", pass_count=2, has_peer=True),
    "asent": Row("Peer: asent, tokenized Docs", "asent", 1000),
    "spacytextblob": Row("Peer: spacytextblob, tokenized Docs", "spacytextblob", 1000),
}
ALL_ROWS = DEFAULT_ROWS | {
    "analyze-each": Row("`analyze`, one call for each text", "analyze-each"),
    "drop-in": Row("`SentimentIntensityAnalyzer`", "drop-in"),
    "vader-lexicon": Row('`analyze`, `lexicon="vader"`', "analyze", lexicon="vader"),
    "learned-lexicon": Row("`analyze`, a learned lexicon", "analyze", lexicon="learned"),
    "indonesian": Row("`analyze`, Indonesian", "analyze", corpus="indonesian"),
    "empty-component": Row("A component that scores nothing, tokenized Docs", "empty-component"),
    "blank-call": Row("`nlp(text)` in `spacy.blank`", "blank-call"),
    "pipe": Row("`load().pipe`", "pipe"),
    "pipe-sentences": Row("`load().pipe`, sentence scores", "pipe-sentences"),
    "pipe-tokens": Row("`load().pipe`, token valences", "pipe-tokens"),
    "pipe-explain": Row("`load().pipe`, `explain`", "pipe-explain"),
    "pipe-reviews": Row("`load().pipe`, long reviews", "pipe", 200, "reviews"),
    "score-jobs": Row("`score -j 2`, whole process", ("score", "-j", "2")),
    "score-sentences": Row("`score --by-sentence`, whole process", ("score", "--by-sentence")),
    **{
        command: Row(f"`{command}`, whole process", (command,))
        for command in ("explain", "report", "evaluate", "train", "induce")
    },
}
OUTPUT_NAMES = {
    "score": "scores.csv",
    "explain": "explanations.html",
    "report": "report.html",
    "train": "trained",
    "induce": "induced",
}


class Benchmark:
    """A runner of measurements, which keeps their input and output files in `work_directory`."""

    def __init__(self, arguments: argparse.Namespace, work_directory: Path) -> None:
        self.arguments = arguments
        self.work_directory = work_directory

    def load_texts(self, row: Row) -> list[str]:
        """Return the distinct texts that `row` is timed on."""
        text_count = min(row.text_count, self.arguments.max_texts or row.text_count)
        if row.corpus == "tweets":
            texts = load_tweets(self.arguments)
        else:
            texts = drop_duplicates(
                corpora.read_texts(self.arguments.data, OTHER_CORPORA[row.corpus])
            )
        if len(texts) < text_count:
            raise SystemExit(
                f"Expected {text_count:,} distinct texts ({row.corpus}), found {len(texts):,}. "
                "Lower --offset or --max-texts, or give a larger --corpus."
            )
        return texts[:text_count]

    def measure_row(self, row: Row, texts: list[str]) -> list[list[float]]:
        """Return the CPU seconds of each run of the row's case, the baseline and any peer."""
        measure_case: Callable[..., float]
        if isinstance(row.case, tuple):
            measure_case = partial(self.measure_command, self.write_csv(texts))
        else:
            texts_path = self.work_directory / "texts.json"
            texts_path.write_text(json.dumps(texts), encoding="utf-8")
            measure_case = partial(self.measure_pass, row, texts_path)
        # The baseline runs between the other two, and their order alternates.
        cases = [row.case, BASELINE, PEER] if row.has_peer else [row.case, BASELINE]
        seconds_by_case: dict[object, list[float]] = {case: [] for case in cases}
        for _ in range(self.arguments.repeats):
            for case in cases:
                seconds_by_case[case].append(measure_case(case))
            cases.reverse()
        return list(seconds_by_case.values())

    def measure_pass(self, row: Row, texts_path: Path, case: str) -> float:
        """Return the CPU seconds of one pass of `case` in a fresh process."""
        settings = {"lang": "id"} if row.corpus == "indonesian" else {}
        if row.lexicon:
            settings["lexicon"] = self.learned_lexicon if row.lexicon == "learned" else row.lexicon
        env = {"PYTHONPATH": str(self.pure_python_directory)} if row.is_pure_python else {}
        command = [*CASE_COMMAND, "time", case, json.dumps(settings), texts_path, row.pass_count]
        return float(run_process(command, **SINGLE_THREAD_ENV, **env).output)

    def measure_command(self, csv_path: Path, case: str | tuple[str, ...]) -> float:
        """Return the CPU seconds of a whole process: a command, or a peer's `csv` loop."""
        with tempfile.TemporaryDirectory(dir=self.work_directory) as output_directory:
            if isinstance(case, str):
                command = [*CASE_COMMAND, "csv", case, "{}", csv_path, Path(output_directory, "o")]
            else:
                command = [*COMMAND, *case, csv_path]
                if output_name := OUTPUT_NAMES.get(case[0]):
                    command += ["-o", Path(output_directory, output_name)]
            return run_process(command, **SINGLE_THREAD_ENV).cpu

    def write_csv(self, texts: list[str]) -> Path:
        """Write `texts` to a CSV file, with synthetic labels for the commands that need them."""
        path = self.work_directory / "texts.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = [(text, "pos" if "good" in text else "neg") for text in texts]
            csv.writer(file).writerows([("text", "label"), *rows])
        return path

    @cached_property
    def pure_python_directory(self) -> Path:
        """A directory that holds the package without its compiled modules."""
        directory = self.work_directory / "pure"
        ignore_compiled = shutil.ignore_patterns("*.so", "*.pyd")
        for package in (spacy_vader, spacy_vader.lexicons):
            target = directory.joinpath(*package.__name__.split("."))
            shutil.copytree(package.__path__[0], target, ignore=ignore_compiled, dirs_exist_ok=True)
        return directory

    @cached_property
    def learned_lexicon(self) -> str:
        """The path of a lexicon learned from `sst.train`."""
        directory = self.work_directory / "learned"
        run_process(
            [*COMMAND, "train", self.arguments.data / "en" / "sst.train.jsonl", "-o", directory]
        )
        return str(directory / "vader_sentiment" / "lexicon.tsv")


def drop_duplicates(texts: list[str]) -> list[str]:
    """Return the first occurrence of each text, in order."""
    return list(dict.fromkeys(texts))


def load_tweets(arguments: argparse.Namespace) -> list[str]:
    """Return the distinct texts of `--corpus`, or of `TWEET_CORPORA`, from `--offset` on."""
    if arguments.corpus is None:
        texts = corpora.read_texts(arguments.data, *TWEET_CORPORA)
    else:
        with arguments.corpus.open(encoding="utf-8") as lines:
            texts = [json.loads(line)["text"] for line in lines]
    texts = drop_duplicates(texts)
    if arguments.offset >= len(texts):
        raise SystemExit(f"--offset is {arguments.offset:,}; expected less than {len(texts):,}.")
    return texts[arguments.offset :]


def format_row(row: Row, text_count: int, run_seconds: list[list[float]]) -> str:
    """Format the result of `measure_row` as a row of the table."""
    case_seconds, baseline_seconds, *peer_seconds = run_seconds

    def format_time(seconds: list[float]) -> str:
        if isinstance(row.case, tuple) or not row.pass_count:
            return f"{median(seconds):.2f} s"
        return f"{1e6 * median(seconds) / text_count:,.1f} us"

    def format_speed(seconds: list[float]) -> str:
        ratios = [baseline / case for baseline, case in zip(baseline_seconds, seconds, strict=True)]
        return f"{median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"

    cells = [row.title, f"{text_count:,}", format_speed(case_seconds)]
    cells.append(format_speed(peer_seconds[0]) if peer_seconds else "")
    cells += [format_time(case_seconds), format_time(baseline_seconds)]
    cells.append(format_time(peer_seconds[0]) if peer_seconds else "")
    return f"| {' | '.join(cells)} |"


def print_speed_table(arguments: argparse.Namespace) -> None:
    """Measure the selected rows, and print each as soon as it is complete."""
    print(f"Speed: times as fast as {BASELINE}; median (range) of {arguments.repeats} ratios.")
    print("Time: median CPU time, in us for each text or in s for the process.\n")
    print(f"| Case | Texts | Speed | {PEER} speed | Time | {BASELINE} time | {PEER} time |")
    print("| --- |" + " ---: |" * 6)
    with tempfile.TemporaryDirectory() as work_directory:
        benchmark = Benchmark(arguments, Path(work_directory))
        for name in arguments.only or (ALL_ROWS if arguments.all else DEFAULT_ROWS):
            row = ALL_ROWS[name]
            texts = benchmark.load_texts(row)
            print(format_row(row, len(texts), benchmark.measure_row(row, texts)), flush=True)


def parse_arguments() -> argparse.Namespace:
    """Parse and validate the command line."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument(
        "--corpus", type=Path, help='a JSON Lines file with a "text" field, to replace the tweets'
    )
    parser.add_argument("--offset", type=int, default=0, help="distinct tweets to skip")
    parser.add_argument("--repeats", type=int, default=5, help="ratios for each row (default: 5)")
    parser.add_argument("--max-texts", type=int, help="limit the texts of each row, for a trial")
    selection = parser.add_mutually_exclusive_group()
    selection.add_argument(
        "--only", nargs="+", choices=ALL_ROWS, metavar="ROW", help="among: " + ", ".join(ALL_ROWS)
    )
    selection.add_argument("--all", action="store_true", help="time every interface")
    selection.add_argument(
        "--scaling", action="store_true", help="show time and memory over a million distinct texts"
    )
    arguments = parser.parse_args()
    for name, minimum in {"offset": 0, "repeats": 1, "max_texts": 1}.items():
        if (value := getattr(arguments, name)) is not None and value < minimum:
            parser.error(f"--{name.replace('_', '-')} is {value}; expected at least {minimum}")
    return arguments


def main() -> None:
    """Print the versions and the corpus, then the speed table or the scaling table."""
    arguments = parse_arguments()
    is_compiled = not find_spec("spacy_vader.scoring.engine").origin.endswith(".py")
    print(
        f"spacy-vader {version('spacy-vader')}, {'compiled' if is_compiled else 'NOT COMPILED'}; "
        f"Python {platform.python_version()}; spaCy {version('spacy')}\n"
        f"Tweets: {arguments.corpus or ', '.join(TWEET_CORPORA)}; offset {arguments.offset:,}"
    )
    if arguments.scaling:
        print_scaling_table(load_tweets(arguments), arguments.max_texts or TEXT_COUNT)
    else:
        print_speed_table(arguments)


if __name__ == "__main__":
    main()
