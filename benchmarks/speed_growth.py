"""Check that time is linear in the length of a sentence, under every rule.

For each list of cues in each bundled lexicon, it scores one sentence with no full stop that is
dense with them, and one that is ten times as long. It prints the worst ratios of their times.
"""

import gc
import random
from collections.abc import Callable, Iterator
from functools import partial

from costs import measure_cpu_seconds

import spacy_vader
from spacy_vader.lexicon import Lexicon

LEXICONS = [("en", "default"), ("en", "vader"), ("en", "finance"), ("id", "default")]
RUN_WORD_COUNT = 1000  # in a run, of which a sentence has 10 or 100
MAX_GROWTH = 13
ATTEMPT_COUNT = 5  # Other processes can slow a pass down, so a high ratio is measured again.


def generate_sentences(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield named runs of words: each list's cues among entries, and all lists together."""
    generator = random.Random(0)
    entries = generator.sample(sorted(term for term in lexicon.valences if term.isalpha()), 40)
    lists = {name: words for name, words in lexicon.grammar.cues.items() if words}
    for name, cues in lists.items():
        sampled_cues = generator.choices(cues, k=40)
        yield f"{name} alone", " ".join(generator.choices(sampled_cues, k=RUN_WORD_COUNT))
        yield name, " ".join(generator.choices(sampled_cues + entries, k=RUN_WORD_COUNT))
    others = [*entries, "tram", "5%", "$4.5m", "9/10", "#GoodDay", "&amp;", ":)"] * 2
    mixed = generator.choices(
        [generator.choice(cues) for cues in lists.values()] + others, k=RUN_WORD_COUNT
    )
    for separator in (" ", ", ", "? ", "."):
        for case in (str, str.title, str.upper):
            yield f"all, {case.__name__}, joined by {separator!r}", case(separator.join(mixed))


def measure_growth(score: Callable[[str], object], text: str) -> float:
    """Return how many times as long `score` takes on ten times the text."""

    def measure_copies(copies: int) -> float:
        return measure_cpu_seconds(partial(score, " ".join([text] * copies)))

    measure_copies(1)
    short = long = float("inf")
    for _ in range(ATTEMPT_COUNT):
        short, long = min(short, measure_copies(10)), min(long, measure_copies(100))
        if long / short <= MAX_GROWTH:
            break
    return long / short


def main() -> None:
    """Print the worst growth ratios of each bundled lexicon."""
    for lang, name in LEXICONS:
        nlp = spacy_vader.load(lang, lexicon=name)
        score = partial(spacy_vader.analyze, lang=lang, lexicon=name)
        texts = dict(generate_sentences(nlp.get_pipe("vader_sentiment").lexicon))
        gc.freeze()  # A full collection of what was loaded would land in one pass or another.
        ratios = sorted(
            [(measure_growth(score, text), kind) for kind, text in texts.items()], reverse=True
        )
        worst = ", ".join(f"{ratio:.1f} ({kind})" for ratio, kind in ratios[:4])
        print(f"{lang} {name}, {len(ratios)} sentences: {worst}")


if __name__ == "__main__":
    main()
