"""Read the labelled corpora that the scripts use. docs/corpora.md describes their format."""

import json
import re
from pathlib import Path

_SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
_DETACHED_CLITIC = re.compile(r" (n't|'s|'re|'ve|'ll|'d|'m)\b")


def read_corpus(directory: Path, name: str, neutral_below: float = 0) -> list[tuple[str, int]]:
    """Return each text of the corpus `name` with its gold label as a sign: -1, 0 or 1.

    A row whose absolute score is below `neutral_below` is neutral. A row with targets is kept only
    if they all have the same label.
    """
    paths = sorted(directory.glob(f"*/{name}.jsonl"))
    if not paths:
        raise FileNotFoundError(f"No subdirectory of {directory} has the corpus {name}.jsonl.")
    examples = []
    with paths[0].open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            labels = {item["label"] for item in row.get("targets", [row])}
            if len(labels) == 1 and labels <= _SIGNS.keys():
                is_neutral = abs(row.get("score", 1)) < neutral_below
                examples.append((row["text"], 0 if is_neutral else _SIGNS[labels.pop()]))
    return examples


def attach_clitics(text: str) -> str:
    """Undo the treebank's tokenization of English clitics: "does n't" becomes "doesn't"."""
    return _DETACHED_CLITIC.sub(r"\1", text)
