"""Synthetic corpora and a small lexicon for the tests of learning and induction."""

import csv
import random
from pathlib import Path

from spacy_vader.lexicon.bundled import load_empty_lexicon

with (Path(__file__).parents[2] / "examples/project/assets/reviews.csv").open() as file:
    REVIEW_TEXTS, REVIEW_LABELS = zip(*list(csv.reader(file))[1:], strict=True)

NOUNS = ["phone", "cable", "case", "screen", "app", "menu", "box", "strap", "lamp", "desk"]
FILLER_WORDS = [f"item{first}{second}" for first in "bcdfg" for second in "hjklmpqrst"]
KNOWN_WORDS = {
    "en": {"positive": "great excellent love happy", "negative": "awful terrible hate sad"},
    "id": {"positive": "bagus mantap puas senang", "negative": "buruk jelek kecewa sedih"},
}
# No bundled lexicon has these words, so only a corpus can give them a valence.
UNKNOWN_WORDS = {"positive": "zorpy vroomy glorpy", "negative": "clunkish creaxy muslim"}

# It builds much faster than a bundled lexicon. As in VADER's, one entry is a number.
TOY_LEXICON = load_empty_lexicon("en", "vader").with_overrides(
    [
        *((word, 3.0) for word in KNOWN_WORDS["en"]["positive"].split()),
        *((word, -2.5) for word in KNOWN_WORDS["en"]["negative"].split()),
        *{"good": 1.9, "bad": -2.5, "sick": -2.3, "meh": -0.3, "86": -1.6}.items(),
    ]
)


def expand_templates(labels_by_template):
    """Fill each template with every noun; return the texts and their labels."""
    texts = [template.format(noun) for template in labels_by_template for noun in NOUNS]
    return texts, [label for label in labels_by_template.values() for _ in NOUNS]


def generate_reviews(lang="en", count=300, positive_share=0.5, seed=0):
    """Return random texts and their labels. A third of the texts have no known word."""
    rng = random.Random(seed)
    texts, labels = [], []
    for _ in range(count):
        label = "positive" if rng.random() < positive_share else "negative"
        words = rng.sample(KNOWN_WORDS[lang][label].split(), rng.randrange(3))
        words += rng.choices(UNKNOWN_WORDS[label].split(), k=2) + rng.sample(FILLER_WORDS, 5)
        rng.shuffle(words)
        texts.append(" ".join(words))
        labels.append(label)
    return texts, labels
