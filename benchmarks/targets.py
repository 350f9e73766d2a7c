"""Measure sentiment toward targets: accuracy on given spans, and the second component's cost."""

from collections import deque
from itertools import product
from string import ascii_lowercase

import corpora
from costs import measure_cpu_seconds

import spacy_vader

# Each set's lexicon. The constants were chosen on the development sets, and on no others.
DEVELOPMENT = {
    "sem14_rest.train": None,
    "sem14_laptop.train": None,
    "mams.train": None,
    "news.train": None,
    "sentfin.train": "finance",
}
HELD_OUT = {"sem14_rest.test": None, "sem14_laptop.test": None, "mams.dev": None}
# These label aspects and not spans, so they need words for each. The words are model-written.
INDONESIAN = {
    "hoasa.train": {
        "ac": ["ac"],
        "air_panas": ["air panas", "air hangat", "water heater"],
        "kebersihan": ["kebersihan"],
        "linen": ["sprei", "seprei", "selimut", "handuk", "bantal", "linen"],
        "service": ["pelayanan", "layanan", "staf", "staff", "resepsionis", "karyawan", "pegawai"],
        "sunrise_meal": ["sarapan", "breakfast"],
        "tv": ["tv", "televisi"],
        "wifi": ["wifi", "internet"],
    },
    "casa.train": {
        "fuel": ["bensin", "bbm", "bahan bakar"],
        "machine": ["mesin", "tarikan", "tenaga"],
        "part": ["interior", "suspensi", "kabin", "fitur", "jok", "desain"],
        "price": ["harga"],
        "service": ["servis", "bengkel", "pelayanan"],
    },
}
RESTAURANTS = {
    "food": ["food", "pizza", "sushi", "dish", "meal", "dessert"],
    "service": ["service", "staff", "waiter", "waitress"],
    "price": ["price", "bill"],
    "place": ["place", "decor", "atmosphere", "ambience"],
}
ROUND_COUNT = 3


def predict_spans(rows, lexicon):
    """Yield each target's gold label, its text's predicted label and its opinion's label."""
    nlp = spacy_vader.load(lexicon=lexicon, entities=[])
    for row in rows:
        doc = nlp.make_doc(row["text"])
        doc.spans["targets"] = [
            doc.char_span(target["start"], target["end"], alignment_mode="expand")
            for target in row["targets"]
        ]
        doc = nlp(doc)
        for target, span in zip(row["targets"], doc.spans["targets"], strict=True):
            yield target["label"], doc._.sentiment.label, span._.opinion.label


def predict_aspects(rows, aspects):
    """Yield the gold, text and opinion labels of each aspect that one of its terms mentions."""
    nlp = spacy_vader.load("id", aspects=aspects)
    for row, doc in zip(rows, nlp.pipe(row["text"] for row in rows), strict=True):
        for name, opinion in doc._.opinions.items():
            yield row["aspects"][name], doc._.sentiment.label, opinion.label


def print_accuracy(name, predictions):
    """Print the accuracy of the whole text's label and of the opinion's label."""
    predictions = list(predictions)
    by_text, by_target = (
        sum(labels[0] == labels[index] for labels in predictions) / len(predictions)
        for index in (1, 2)
    )
    print(f"| `{name}` | {len(predictions):,} | {100 * by_text:.1f} | {100 * by_target:.1f} |")


def measure_pipeline_time(aspects, texts):
    """Return the lowest CPU microseconds for each text, on the first pass and on the second."""
    rounds = []
    for _ in range(ROUND_COUNT):
        nlp = spacy_vader.load(aspects=aspects)
        nlp("Good food.")
        rounds.append([measure_pass_time(nlp, texts), measure_pass_time(nlp, texts)])
    return [1e6 * min(times) / len(texts) for times in zip(*rounds, strict=True)]


def measure_pass_time(nlp, texts):
    """Return the CPU seconds of one pass of `nlp` over `texts`."""
    return measure_cpu_seconds(lambda: deque(nlp.pipe(texts), maxlen=0))


def print_speed(texts):
    """Print the time of the first component, and of both with few and with many terms."""
    unseen = ["".join(letters) + "q" for letters in product(ascii_lowercase, repeat=3)][:10_000]
    print("| Pipeline | New texts | Seen before |\n| --- | ---: | ---: |")
    for name, aspects in {
        "`vader_sentiment`": None,
        "Both, 16 terms": RESTAURANTS,
        "Both, 10,016 terms": RESTAURANTS | {"other": unseen},
    }.items():
        new, seen = measure_pipeline_time(aspects, texts)
        print(f"| {name} | {new:.0f} | {seen:.0f} |")


def main():
    """Print the accuracy table or the speed table."""
    parser = corpora.create_parser(__doc__)
    parser.add_argument("--held-out", action="store_true", help="measure the held-out sets too")
    parser.add_argument("--speed", action="store_true", help="measure time and not accuracy")
    arguments = parser.parse_args()
    data = arguments.data
    if arguments.speed:
        print_speed(corpora.read_texts(data, "sem14_rest.train", "mams.train"))
        return
    print("| Set | Targets | The text's label | The opinion |\n| --- | ---: | ---: | ---: |")
    for name, lexicon in ((HELD_OUT if arguments.held_out else {}) | DEVELOPMENT).items():
        print_accuracy(name, predict_spans(corpora.read_rows(data, name), lexicon))
    for name, aspects in INDONESIAN.items():
        print_accuracy(name, predict_aspects(corpora.read_rows(data, name), aspects))


if __name__ == "__main__":
    main()
