"""Convert VADER's human ratings from the vaderSentiment package into our lexicon files.

Run `python scripts/convert_vader.py`. Emoticons go to the folder that all languages share.
"""

import re
from pathlib import Path

from vaderSentiment.vaderSentiment import SPECIAL_CASES, SentimentIntensityAnalyzer

LEXICONS = Path(__file__).parent.parent / "lexicons"
WORDLIKE = re.compile(r"[a-z0-9]+([&/][a-z0-9]+)?|.*[a-z]{3}.*")


def write(path: Path, valences: dict[str, float]) -> None:
    rows = [f"{term}\t{float(valence)}\n" for term, valence in sorted(valences.items())]
    path.write_text("term\tvalence\n" + "".join(rows), encoding="utf-8")


def main() -> None:
    # The analyzer's own dictionary, in which the last of duplicate keys has won.
    ratings = SentimentIntensityAnalyzer().lexicon
    idioms = {phrase: valence for phrase, valence in SPECIAL_CASES.items() if " " in phrase}
    words = {term: valence for term, valence in ratings.items() if WORDLIKE.fullmatch(term)}
    emoticons = {term: valence for term, valence in ratings.items() if term not in words}
    write(LEXICONS / "en" / "vader.tsv", words | idioms)
    write(LEXICONS / "shared" / "emoticons.tsv", emoticons)


if __name__ == "__main__":
    main()
