"""The scorers that speed.py times. Each run of this script is one measurement in a fresh process.

    speed_cases.py time CASE SETTINGS_JSON TEXTS_FILE PASS_COUNT    prints CPU seconds
    speed_cases.py csv CASE SETTINGS_JSON INPUT_FILE OUTPUT_FILE    scores a CSV file

Each case imports its own library, so that no start-up time includes another library's.
"""

import csv
import gc
import json
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

WARM_UP_WORD = "good"
MODEL2VEC_NAME = "minishlab/potion-base-8M"
CSV_BATCH_SIZE = 1000


class Scorer(NamedTuple):
    """A timed function that reads the result of every input, and an untimed preparation step."""

    score_inputs: Callable[[list[Any]], Iterable[object]]
    prepare_input: Callable[[str], Any] = str


def create_vader_scorer(**_: str) -> Scorer:
    """Score strings with vaderSentiment, the baseline."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    score_text = SentimentIntensityAnalyzer().polarity_scores
    return Scorer(lambda texts: [score_text(text)["compound"] for text in texts])


def create_model2vec_scorer(**_: str) -> Scorer:
    """Score strings with model2vec and a three-class linear head, whose weights are random."""
    import numpy as np
    from model2vec import StaticModel

    model = StaticModel.from_pretrained(MODEL2VEC_NAME, force_download=False)
    weights = np.random.default_rng(0).standard_normal((model.dim, 3), dtype=np.float32)
    # By default it truncates long texts, which the other scorers read in full.
    return Scorer(lambda texts: (model.encode(texts, max_length=None) @ weights).argmax(1).tolist())


def create_asent_scorer(**_: str) -> Scorer:
    """Score tokenized Docs with asent, after the Sentencizer that it needs."""
    import spacy

    import_module("asent")  # registers its factory
    nlp = spacy.blank("en")
    sentencizer, component = nlp.add_pipe("sentencizer"), nlp.add_pipe("asent_en_v1")
    return Scorer(
        lambda docs: [component(sentencizer(doc))._.polarity.compound for doc in docs], nlp.make_doc
    )


def create_spacytextblob_scorer(**_: str) -> Scorer:
    """Score tokenized Docs with spacytextblob."""
    import spacy

    import_module("spacytextblob.spacytextblob")  # registers its factory
    nlp = spacy.blank("en")
    component = nlp.add_pipe("spacytextblob")
    return Scorer(lambda docs: [component(doc)._.blob.polarity for doc in docs], nlp.make_doc)


def create_empty_component_scorer() -> Scorer:
    """Do only what any component must: read the tokens, set sentences and return an extension."""
    import spacy
    from spacy.attrs import ORTH
    from spacy.pipeline import Sentencizer
    from spacy.tokens import Doc

    set_sentence_starts = Sentencizer().set_annotations
    Doc.set_extension("constant", getter=len)

    def annotate_doc(doc: Doc) -> object:
        set_sentence_starts([doc], [doc.to_array(ORTH).tolist()])
        return doc._.constant

    return Scorer(lambda docs: list(map(annotate_doc, docs)), spacy.blank("en").make_doc)


def create_analyze_scorer(**settings: str) -> Scorer:
    """Score strings with one call to `analyze`."""
    from spacy_vader import analyze

    return Scorer(lambda texts: [result.compound for result in analyze(texts, **settings)])


def create_analyze_each_scorer(**settings: str) -> Scorer:
    """Score strings with one call to `analyze` for each."""
    from spacy_vader import analyze

    return Scorer(lambda texts: [analyze(text, **settings).compound for text in texts])


def create_drop_in_scorer() -> Scorer:
    """Score strings with the replacement for vaderSentiment's class."""
    from spacy_vader import SentimentIntensityAnalyzer

    score_text = SentimentIntensityAnalyzer().polarity_scores
    return Scorer(lambda texts: [score_text(text)["compound"] for text in texts])


def create_component_scorer(*, is_tokenized: bool) -> Scorer:
    """Score with the component in `spacy.blank`. With `is_tokenized`, tokenizing is untimed."""
    import spacy

    nlp = spacy.blank("en")
    component = nlp.add_pipe("vader_sentiment")
    if not is_tokenized:
        return Scorer(lambda texts: [read_compound(nlp(text)) for text in texts])
    return Scorer(lambda docs: list(map(read_compound, component.pipe(docs))), nlp.make_doc)


def create_pipe_scorer(read_result: Callable[[Any], object], **settings: str) -> Scorer:
    """Score strings with `load().pipe`, and call `read_result` on each Doc."""
    import spacy_vader

    nlp = spacy_vader.load(**settings)
    return Scorer(lambda texts: [read_result(doc) is None for doc in nlp.pipe(texts)])


def read_compound(doc_or_span: Any) -> float:
    """Return the compound score of a Doc or a Span."""
    return doc_or_span._.sentiment.compound


def explain_doc(doc: Any) -> object:
    """Return the explained words of `doc`."""
    import spacy_vader

    return spacy_vader.explain(doc).words


CASES: dict[str, Callable[..., Scorer]] = {
    "vaderSentiment": create_vader_scorer,
    "model2vec": create_model2vec_scorer,
    "asent": create_asent_scorer,
    "spacytextblob": create_spacytextblob_scorer,
    "empty-component": create_empty_component_scorer,
    "analyze": create_analyze_scorer,
    "analyze-each": create_analyze_each_scorer,
    "drop-in": create_drop_in_scorer,
    "component": partial(create_component_scorer, is_tokenized=True),
    "blank-call": partial(create_component_scorer, is_tokenized=False),
    "pipe": partial(create_pipe_scorer, read_compound),
    "pipe-sentences": partial(create_pipe_scorer, lambda doc: list(map(read_compound, doc.sents))),
    "pipe-tokens": partial(create_pipe_scorer, lambda doc: [token._.valence for token in doc]),
    "pipe-explain": partial(create_pipe_scorer, explain_doc),
}


def measure_last_pass(scorer: Scorer, texts_path: str, pass_count: int) -> float:
    """Return the CPU seconds of the last of `pass_count` passes over a JSON list of texts.

    With no pass, return the CPU seconds from the start of the process through the warm-up word.
    """
    scorer.score_inputs([scorer.prepare_input(WARM_UP_WORD)])
    seconds = time.process_time()
    with open(texts_path, encoding="utf-8") as file:  # noqa: PTH123 (pathlib adds to start-up)
        texts = json.load(file)
    for _ in range(pass_count):
        inputs = list(map(scorer.prepare_input, texts))
        gc.collect()
        start = time.process_time()
        scorer.score_inputs(inputs)
        seconds = time.process_time() - start
    return seconds


def score_csv(scorer: Scorer, input_path: str, output_path: str) -> None:
    """Copy a CSV file, adding the score of the first column to each row."""
    with (
        open(input_path, encoding="utf-8", newline="") as source,  # noqa: PTH123
        open(output_path, "w", encoding="utf-8", newline="") as target,  # noqa: PTH123
    ):
        reader, writer = csv.reader(source), csv.writer(target)
        writer.writerow([*next(reader), "score"])
        while rows := list(islice(reader, CSV_BATCH_SIZE)):
            scores = scorer.score_inputs([row[0] for row in rows])
            writer.writerows([*row, score] for row, score in zip(rows, scores, strict=True))


def main() -> None:
    """Run the measurement that the command line names."""
    mode, case, settings_json, input_path, last_argument = sys.argv[1:]
    scorer = CASES[case](**json.loads(settings_json))
    if mode == "csv":
        score_csv(scorer, input_path, last_argument)
    else:
        print(measure_last_pass(scorer, input_path, int(last_argument)))


if __name__ == "__main__":
    main()
