"""Measure the commands' time and peak memory on large files in each format. Needs Linux."""

import csv
import random
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

import corpora
from costs import COMMAND, run_process

from spacy_vader.tokenization.markup import find_markup

ROW_COUNT = 100_000
GROUP_COUNT = 12
LONG_TEXT_LENGTH = 9_600_000  # characters
# A new process inherits its parent's peak, so a small process launches the command.
PEAK_MEMORY_SCRIPT = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def generate_rows(texts: list[str], count: int) -> Iterator[tuple[object, ...]]:
    """Yield `count` rows with a date and a group. A repeated text gets a unique word."""
    generator = random.Random(0)
    for index, text in enumerate(islice(cycle(texts), count)):
        day = date(2024, 1, 1) + timedelta(generator.randrange(365))
        yield (
            day,
            f"group {generator.randrange(GROUP_COUNT)}",
            text + f" n{index}" * (index >= len(texts)),
        )


def write_csv(path: Path, texts: list[str], count: int) -> Path:
    """Write `count` generated rows to the CSV file `path`, and return it."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "group", "text"])
        writer.writerows(generate_rows(texts, count))
    return path


def measure_command(title: str, *arguments: object) -> None:
    """Run the command line with `arguments`, and print its time and peak memory."""
    result = run_process([sys.executable, "-c", PEAK_MEMORY_SCRIPT, *COMMAND, *arguments])
    print(f"| {title} | {result.cpu:.1f} | {float(result.output):.0f} |", flush=True)


def main() -> None:
    """Print the results table."""
    data = corpora.create_parser(__doc__).parse_args().data
    texts = corpora.read_texts(data, "semeval.train", "android_apps", "goemotions", "sst.train")
    print("| Command | CPU seconds | MB |\n| --- | ---: | ---: |")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        output_options, page = ["-o", directory / "out.csv"], directory / "report.html"
        for count in (15_000, ROW_COUNT, 10 * ROW_COUNT):
            table, rows = write_csv(directory / f"{count}.csv", texts, count), f"{count:,} rows"
            measure_command(f"`score`, {rows}", "score", table, *output_options)
            if count >= ROW_COUNT:
                measure_command(f"`score -j 2`, {rows}", "score", table, "-j", 2, *output_options)
                measure_command(
                    f"`score --by-sentence`, {rows}",
                    "score",
                    table,
                    "--by-sentence",
                    *output_options,
                )
            measure_command(
                f"`report`, {rows}", "report", table, "--by=group", "--date=date", "-o", page
            )
            print(f"The page has {page.stat().st_size / 1000:.0f} KB.")
        for suffix in (".csv.gz", ".xlsx", ".parquet"):
            scored = directory / f"scored{suffix}"
            measure_command(
                f"`score` to `{suffix}`", "score", directory / f"{ROW_COUNT}.csv", "-o", scored
            )
            measure_command(f"`score` from `{suffix}`", "score", scored, *output_options)
        prose = [text for text in texts if not find_markup(text)]
        for kind, separator in (("plain", "\n\n"), ("HTML", "<br>")):
            book = directory / "book.txt"
            book.write_text(separator.join(prose)[:LONG_TEXT_LENGTH], encoding="utf-8")
            options = ["--format=document", "--by-sentence"]
            measure_command(
                f"`score --by-sentence`, one {kind} text", "score", book, *options, *output_options
            )


if __name__ == "__main__":
    main()
