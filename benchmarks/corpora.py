"""Read the labelled corpora of the benchmarks, from a directory with subdirectories such as en/."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

VADER_SETS = ("vader_tweets", "vader_amazon", "vader_movies", "vader_nyt")


def create_parser(description: str | None) -> argparse.ArgumentParser:
    """Create an argument parser whose first argument is the directory of corpora."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the directory of corpora; see docs/corpora.md")
    return parser


def run_parts(description: str | None, *parts: Callable[[Path], None]) -> None:
    """Call each function `measure_NAME` in `parts`, or those that `--only NAME...` selects."""
    parts_by_name = {part.__name__.removeprefix("measure_"): part for part in parts}
    parser = create_parser(description)
    parser.add_argument("--only", nargs="+", choices=parts_by_name, default=list(parts_by_name))
    arguments = parser.parse_args()
    for name in arguments.only:
        print(f"\n{parts_by_name[name].__doc__}")
        parts_by_name[name](arguments.data)


def read_rows(data_directory: Path, name: str) -> list[dict[str, Any]]:
    """Read the rows of the corpus `name`, such as "pang_lee", from any subdirectory."""
    paths = list(data_directory.glob(f"*/{name}.jsonl"))
    if not paths:
        raise SystemExit(f"There is no {name}.jsonl in any subdirectory of {data_directory}.")
    with paths[0].open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_texts(data_directory: Path, *names: str) -> list[str]:
    """Read the texts of the corpora `names`, in order."""
    return [row["text"] for name in names for row in read_rows(data_directory, name)]
