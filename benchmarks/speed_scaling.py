"""Show whether the time of `analyze` is linear and its memory flat over distinct texts."""

import random
import resource
import string
import sys
import time
from collections.abc import Iterator
from itertools import count, islice

import spacy_vader

TEXT_COUNT = 1_000_000
STEP_COUNT = 10
BATCH_SIZE = 1000  # texts that are held in memory at once
SAMPLED_WORD_COUNT = 14


def generate_texts(corpus: list[str]) -> Iterator[str]:
    """Yield distinct texts: words sampled from `corpus`, a new mention and a random word."""
    rng = random.Random(0)
    words = [word for text in corpus for word in text.split()]
    for index in count():
        random_word = "".join(rng.choices(string.ascii_lowercase, k=8))
        yield " ".join([f"@user{index}", *rng.choices(words, k=SAMPLED_WORD_COUNT), random_word])


def get_peak_megabytes() -> float:
    """Return the peak resident memory of this process."""
    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e6


def measure_texts(texts: Iterator[str]) -> float:
    """Return the CPU seconds of scoring `texts`, excluding the time that generates them."""
    seconds = 0.0
    while batch := list(islice(texts, BATCH_SIZE)):
        start = time.process_time()
        sum(result.compound for result in spacy_vader.analyze(batch))
        seconds += time.process_time() - start
    return seconds


def print_scaling_table(corpus: list[str], text_count: int) -> None:
    """Print the CPU time of each tenth of `text_count` texts, and the peak memory after it."""
    texts, step_size = generate_texts(corpus), max(text_count // STEP_COUNT, 1)
    measure_texts(islice(texts, 1))
    print(f"Peak memory after loading the corpus and the lexicon: {get_peak_megabytes():.0f} MB\n")
    print("| Texts scored | CPU time of the step | For each text | Peak memory |")
    print("| ---: | ---: | ---: | ---: |")
    for step in range(1, STEP_COUNT + 1):
        seconds = measure_texts(islice(texts, step_size))
        print(
            f"| {step * step_size:,} | {seconds:.2f} s | {1e6 * seconds / step_size:.1f} us "
            f"| {get_peak_megabytes():.0f} MB |",
            flush=True,
        )
