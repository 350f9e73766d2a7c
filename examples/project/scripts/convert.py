"""Turn a file of labelled texts into train.spacy and dev.spacy."""

import argparse
from collections import Counter
from pathlib import Path
from zlib import crc32

import spacy
from spacy.tokens import DocBin

from spacy_vader import InputError, read_labelled

DEV_EVERY = 5
FEWEST_TEXTS, FEWEST_IN_A_CLASS = 10, 2


def convert(source: Path, folder: Path, lang: str, label_map: str) -> None:
    """Write the Docs with their labels as cats, every fifth of each class for development."""
    rows = read_labelled(source, label_map=label_map or None)
    # Copies of a text stay together, so that none is both learned and evaluated.
    label_of = dict(rows)
    order = sorted(label_of, key=lambda text: (label_of[text], crc32(text.encode())))
    held_out = set(order[::DEV_EVERY])
    # Checked here, since `spacy train` would bury the message under a traceback.
    classes = sorted({label for _, label in rows})
    if len(classes) == 1:
        raise InputError(f"All {len(rows):,} texts are {classes[0]}; give at least two classes.")
    left = Counter(label for text, label in rows if text not in held_out)
    if left.total() < FEWEST_TEXTS or min(left[label] for label in classes) < FEWEST_IN_A_CLASS:
        raise InputError(
            f"A fifth of the texts is kept for development, which leaves {left.total()}; learning "
            f"needs {FEWEST_TEXTS}, with at least {FEWEST_IN_A_CLASS} of each class."
        )

    parts = {"train": DocBin(), "dev": DocBin()}
    for doc, label in spacy.blank(lang).pipe(rows, as_tuples=True):
        doc.cats = {str(name): float(name == label) for name in classes}
        parts["dev" if doc.text in held_out else "train"].add(doc)
    folder.mkdir(parents=True, exist_ok=True)
    for name, docs in parts.items():
        docs.to_disk(folder / f"{name}.spacy")
        print(f"{name}.spacy: {len(docs):,} texts")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--label-map", default="")
    try:
        convert(**vars(parser.parse_args()))
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
