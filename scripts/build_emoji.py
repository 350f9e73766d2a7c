"""Build lexicons/shared/emoji.tsv. Needs the `emoji` and `vaderSentiment` packages.

An emoji starts from the value that VADER's description of it implies (C.J. Hutto, MIT licence).
emoji_corrections.tsv, which is model-labelled, mends the wrong values and adds the missing ones.
Flags and emoji that show a kind of person, family, religion, orientation or disability get none.
"""

import csv
import re
import string
from pathlib import Path

from emoji import EMOJI_DATA
from vaderSentiment import vaderSentiment  # type: ignore[import-untyped, unused-ignore]

CORRECTIONS = Path(__file__).resolve().with_name("emoji_corrections.tsv")
OUTPUT = CORRECTIONS.parents[1] / "lexicons" / "shared" / "emoji.tsv"
MAX_VALENCE = 4.0

SELECTOR = re.compile("[\ufe0e\ufe0f]")
SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
GENDER_SIGN = re.compile("\u200d[\u2640\u2642]")
REGION_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def implied_valences() -> dict[str, float]:
    """Sum VADER's ratings over the words of each emoji's description."""
    vader = vaderSentiment.SentimentIntensityAnalyzer()
    valences = {}
    for term, description in vader.emojis.items():
        if SKIN_TONE.search(term) or REGION_FLAG.match(term):
            continue
        words = (word.strip(string.punctuation) for word in description.lower().split())
        total = sum(vader.lexicon.get(word, 0.0) for word in words)
        valences[SELECTOR.sub("", term)] = round(max(-MAX_VALENCE, min(MAX_VALENCE, total)), 1)
    return valences


def read_corrections(terms: set[str]) -> dict[str, float]:
    """Read the corrections, refusing a row that would have no effect or is out of range."""
    corrections = {}
    with CORRECTIONS.open(encoding="utf-8", newline="") as file:
        for line, row in enumerate(csv.DictReader(file, delimiter="\t"), start=2):
            term, valence = SELECTOR.sub("", row["term"]), float(row["valence"])
            where = f"{CORRECTIONS.name}, line {line}"
            if term not in terms or GENDER_SIGN.search(term):
                raise ValueError(f"{where}: {term!r} must be an emoji with no tone or gender sign.")
            if not abs(valence) <= MAX_VALENCE:
                raise ValueError(f"{where}: the valence is {valence}; it must be between -4 and 4.")
            corrections[term] = valence
    return corrections


def main() -> None:
    terms = {SELECTOR.sub("", term) for term in EMOJI_DATA if not SKIN_TONE.search(term)}
    valences = implied_valences() | read_corrections(terms)
    rows = ["term\tvalence\n"]
    for term in sorted(terms):
        valence = valences.get(GENDER_SIGN.sub("", term), 0.0)
        # An unlisted joined sequence takes its first emoji's value, so that zero must be listed.
        if valence or valences.get(term[0]):
            rows.append(f"{term}\t{valence:.1f}\n")
    OUTPUT.write_text("".join(rows), encoding="utf-8", newline="\n")
    version = max(entry["E"] for entry in EMOJI_DATA.values())
    print(f"Wrote {len(rows) - 1} of {len(terms)} emoji (Emoji {version:.1f}) to {OUTPUT.name}.")


if __name__ == "__main__":
    main()
