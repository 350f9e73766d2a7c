"""Fit a hawkish-to-dovish scale to synthetic remarks of central bankers, and plot it.

Run `python examples/lss_plots.py OUTPUT_DIRECTORY`. It needs the extras `train` and `plot`.
"""

import argparse
import random
from pathlib import Path

from spacy_vader import lss

SEEDS = {"hike*": 1, "tighten*": 1, "cut*": -1, "easing": -1}
HAWKISH = """inflation hike hikes tighten tightening overheating prices wages restrictive
    vigilant surge bubble excess persistent shortages anchor"""
DOVISH = """unemployment cut cuts easing recession slowdown stimulus support slack patient
    weakness downturn layoffs deflation accommodative fragile"""
NEUTRAL = """policy rates economy committee outlook data market growth bank quarter forecast
    meeting labour households credit demand firms review target spending housing exports trade
    energy budget survey yields currency members minutes guidance balance sheet reserves"""


def generate_remarks(count: int = 3000) -> list[str]:
    """Generate bags of words whose hawkishness is random and independent of their length."""
    rng = random.Random(0)
    vocabularies = [words.split() for words in (HAWKISH, DOVISH, NEUTRAL)]

    def draw_word(hawkishness: float) -> str:
        (words,) = rng.choices(vocabularies, [hawkishness, 1 - hawkishness, 1.2])
        return rng.choices(words, [1 / rank for rank in range(2, len(words) + 2)])[0]

    remarks = []
    for _ in range(count):
        hawkishness = rng.betavariate(0.6, 0.6)
        length = 1 + int(rng.gammavariate(1.7, 6))
        remarks.append(" ".join(draw_word(hawkishness) for _ in range(length)))
    return remarks


def main() -> None:
    """Fit the model and write both plots."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path, help="where to write the two PNG files")
    output_directory = parser.parse_args().output_directory
    output_directory.mkdir(parents=True, exist_ok=True)

    remarks = generate_remarks()
    model = lss.fit(remarks, SEEDS, k=8)
    lss.plot_lengths(model, remarks, min_n="auto").savefig(
        output_directory / "lss-lengths.png", dpi=100
    )
    lss.plot_terms(model).savefig(output_directory / "lss-terms.png", dpi=100)
    print(f"Wrote lss-lengths.png and lss-terms.png in {output_directory}.")


if __name__ == "__main__":
    main()
