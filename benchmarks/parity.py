"""Compare the scores of lexicon="vader" with vaderSentiment's, and name each difference's cause.

Each departure has a rewrite that takes its trigger out of a text. The rewrites are applied in turn
to every text on which the two tools differ. A departure counts for a text if its rewrite changes
the difference, and a text is unexplained if any of the four numbers still differs at the end.
"""

import re
import string
from collections import Counter
from collections.abc import Callable
from statistics import correlation, mean

import corpora
import emoji
from vaderSentiment.vaderSentiment import (
    BOOSTER_DICT,
    NEGATE,
    SPECIAL_CASES,
    SentimentIntensityAnalyzer,
)

import spacy_vader
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.tokenization.markup import strip_markup

PLAIN = re.compile(r"[A-Za-z]+(,? [A-Za-z]+)*[.!?]?")
FILLER = "thing"
VADER = SentimentIntensityAnalyzer()
OURS = load_bundled_lexicon("en", "vader")
CUES = OURS.grammar.cues

Scores = tuple[float, ...]


class ContrastByPosition(SentimentIntensityAnalyzer):
    """VADER finds a valence's position by its value, and so mixes up equal ones."""

    @staticmethod
    def _but_check(words: list[str], valences: list[float]) -> list[float]:
        lowered = [word.lower() for word in words]
        if "but" not in lowered:
            return valences
        pivot = lowered.index("but")
        return [valence * (0.5 if index < pivot else 1.5) for index, valence in enumerate(valences)]


def score_with_vader(text: str, analyzer: SentimentIntensityAnalyzer = VADER) -> Scores:
    """Return vaderSentiment's compound and its three ratios."""
    scores = analyzer.polarity_scores(text)
    return scores["compound"], scores["pos"], scores["neu"], scores["neg"]


def score_with_spacy_vader(text: str) -> Scores:
    """Return the compound and the three ratios under the lexicon `vader`."""
    return tuple(spacy_vader.analyze(text, lexicon="vader").values())[1:]


def create_replacer(pattern: str, replacement: str = FILLER) -> Callable[[str], str]:
    """Create a rewrite that replaces each match of `pattern`, in any case."""
    compiled = re.compile(pattern, re.IGNORECASE)
    return lambda text: compiled.sub(replacement, text)


def build_alternation(terms: object) -> str:
    """Build a pattern that matches any of `terms` as whole words."""
    patterns = (r"\W*\s\W*".join(map(re.escape, term.split())) for term in terms)
    return rf"(?<![a-z0-9])(?:{'|'.join(sorted(patterns, key=len, reverse=True))})(?![a-z0-9])"


def map_chunks(rewrite: Callable[[str], str]) -> Callable[[str], str]:
    """Create a rewrite of texts that applies `rewrite` to each run of non-space characters."""
    return lambda text: re.sub(r"\S+", lambda chunk: rewrite(chunk[0]), text)


def replace_unspaced_words(chunk: str) -> str:
    """Replace a chunk in which punctuation joins several words."""
    core = chunk.strip(string.punctuation)
    if chunk.lower() in VADER.lexicon or (
        core.lower() in VADER.lexicon.keys() - {"no"} and not re.search(r"[:;=<]\S", chunk)
    ):
        return chunk
    is_unspaced = re.search(r"[^\w'-]|--|__|''|'-|-'", core) or re.search(
        r"\w.*[:;=]['-]?[()/]|[:;=]-?\).*\w", chunk
    )
    return FILLER if is_unspaced else chunk


def strip_short_token(chunk: str) -> str:
    """Strip the punctuation from a word of up to two letters, which VADER leaves on it."""
    core = chunk.strip(string.punctuation)
    if len(core) > 2 or chunk.lower() in VADER.lexicon or not chunk.strip(".,!?"):
        return chunk
    return core or FILLER


def join_sentences(text: str) -> str:
    """Replace the inner sentence marks of `text` by commas."""
    joined = re.sub(r"(?<=\S)[.!?]+(?=\S*\s+\S)|[.!?]+(?=\s)", ",", text)
    return " ".join(joined.split())


SCORED = build_alternation(term for term in OURS.valences if term[0].isalpha())
NEGATOR = rf"(?:{build_alternation(NEGATE)}|\w+n't)"
PHRASES = [term for term in OURS.valences if " " in term and term[0].isalpha()]
IDIOMS = [term for term in PHRASES if term not in VADER.lexicon and "stand" not in term]
GROUP_PHRASES = [term for term in IDIOMS if term not in SPECIAL_CASES]
REMOVED = VADER.lexicon.keys() - OURS.valences.keys()

DEPARTURES = {
    "markup": strip_markup,
    "emoji": lambda text: emoji.replace_emoji(text, " ").replace("\ufe0f", ""),
    "typographic_apostrophe": create_replacer("[’‘´]", "'"),
    "unicode_punctuation": create_replacer(r"[^\w\s!-~]", " "),
    "address": create_replacer(r"\S*(://|www\.|@\w|\w\.(com|org|net|edu|gov|co)\b)\S*"),
    "emoticon_case": lambda text: re.sub(
        r"(?<!\S)(D[:=]|:-?[PÞ]|[Oo][._][Oo])(?!\w)", FILLER, text
    ),
    "number_or_size": create_replacer(
        rf"(?<![a-z0-9])({build_alternation(t for t in REMOVED if len(t) < 2 or not t.isalpha())})"
    ),
    "group_words": create_replacer(
        build_alternation(
            [*GROUP_PHRASES, *(term for term in REMOVED if len(term) > 1 and term.isalpha())]
        )
    ),
    "glued_punctuation": map_chunks(replace_unspaced_words),
    "short_token": map_chunks(strip_short_token),
    "elongated_spelling": create_replacer(r"\b\w*([a-z])\1\1\w*|<333+"),
    "sentence_scope": lambda text: map_chunks(strip_short_token)(join_sentences(text)),
    "idioms": create_replacer(build_alternation(IDIOMS)),
    "multiword_entries": create_replacer(build_alternation(set(PHRASES) - set(IDIOMS))),
    "two_word_dampener": create_replacer(
        build_alternation(cue for cue in BOOSTER_DICT if " " in cue)
    ),
    "dampener_in_capitals": lambda text: re.sub(
        build_alternation(cue.upper() for cue in CUES["dampeners"]), FILLER, text
    ),
    "missing_negator": create_replacer(
        build_alternation({*CUES["negators"], "zero"} - set(NEGATE))
    ),
    "intensifier": create_replacer(
        rf"{build_alternation(set(CUES['boosters']) - BOOSTER_DICT.keys())}"
        rf"(?=\S*\s+\W*{SCORED})|pretty much"
    ),
    "negation_idiom": create_replacer(
        rf"{NEGATOR}(?= (have )?(be|been|get|felt|looked|go|ask|agree|say|had|seen|possibly) "
        r"| (\S+ ){1,7}(enough|more))"
    ),
    "negator_before_so_or_this": create_replacer(rf"{NEGATOR}(?=\S* \S+ \W*(so|this)\b)"),
    "no_and_nor": create_replacer(rf"\bnor\b|\bno(?= (\S+ |\S+ or\S* )\W*{SCORED}| ,)|\bso(?= ,)"),
    # VADER zeroes a "no" that negates, and then lets boosters and capitals give it a value again.
    "boosted_no": lambda text: re.sub(
        rf"\bNO\b|(?i:{build_alternation(BOOSTER_DICT)}(?=\S* (\S+ ){{0,2}}no\b))", FILLER, text
    ),
}


def find_departures(
    text: str, corrected_vader: SentimentIntensityAnalyzer
) -> tuple[list[str], str | None]:
    """Return the departures behind a difference, and the rewritten text if it still differs."""

    def compute_difference(text: str) -> Scores:
        return tuple(
            round(a - b, 4)
            for a, b in zip(
                score_with_spacy_vader(text), score_with_vader(text, corrected_vader), strict=True
            )
        )

    departures = (
        ["contrast_by_position"]
        if score_with_vader(text) != score_with_vader(text, corrected_vader)
        else []
    )
    difference = compute_difference(text)
    for name, rewrite in DEPARTURES.items():
        if not any(difference):
            break
        text, previous = rewrite(text), difference
        if (difference := compute_difference(text)) != previous:
            departures.append(name)
    return departures, text if any(difference) else None


def main() -> None:
    """Print the agreement and the departures, and fail if a difference is unexplained."""
    data = corpora.create_parser(__doc__).parse_args().data
    print("Correlation with the human ratings (vaderSentiment, spacy-vader)")
    gains = []
    for name in corpora.VADER_SETS:
        rows = corpora.read_rows(data, name)
        ratings = [row["score"] for row in rows]
        r = [
            correlation(ratings, [tool(row["text"])[0] for row in rows])
            for tool in (score_with_vader, score_with_spacy_vader)
        ]
        gains.append(r[1] - r[0])
        print(f"  {name:14}{r[0]:.4f}  {r[1]:.4f}")
    print(f"  mean gain {mean(gains):+.4f}")

    texts = corpora.read_texts(data, *corpora.VADER_SETS)
    plain = [text for text in texts if PLAIN.fullmatch(text)]
    equal = mean(score_with_spacy_vader(text) == score_with_vader(text) for text in plain)
    print(f"All four numbers equal on {equal:.2%} of {len(plain):,} plain sentences")
    equal = mean(score_with_spacy_vader(text)[0] == score_with_vader(text)[0] for text in texts)
    print(f"Compound equal on {equal:.2%} of {len(texts):,} texts")

    corrected_vader = ContrastByPosition()
    differing = [
        find_departures(text, corrected_vader)
        for text in texts
        if score_with_spacy_vader(text) != score_with_vader(text)
    ]
    print(f"Departures behind the {len(differing):,} texts on which any number differs")
    for name, count in Counter(
        name for departures, _ in differing for name in departures
    ).most_common():
        print(f"  {name:28}{count:6,}")
    unexplained = [text for _, text in differing if text is not None]
    print(f"  {'unexplained':28}{len(unexplained):6,}")
    if unexplained:
        raise SystemExit("\n".join(unexplained))


if __name__ == "__main__":
    main()
