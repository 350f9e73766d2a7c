"""Convert a pipeline's Docs to the predictions that evaluation takes."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from spacy_vader.analyzer.predictions import Prediction
from spacy_vader.errors import InputError
from spacy_vader.pipeline.component import VaderSentiment
from spacy_vader.pipeline.extensions import require_scored_text
from spacy_vader.protocols import LanguageLike


def iter_pipeline_predictions(nlp: LanguageLike, texts: Iterable[str]) -> Iterator[Prediction]:
    """Run `nlp` on `texts` lazily, and yield the predictions of its last sentiment component."""
    components = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, VaderSentiment)]
    if not components:
        names = [name for name, _ in nlp.pipeline]
        raise InputError(
            f"nlp has the components {names}, and none scores sentiment; "
            'call nlp.add_pipe("vader_sentiment").'
        )
    return (get_doc_prediction(doc, components[-1].sentiment_attr) for doc in nlp.pipe(texts))


def get_doc_prediction(doc: Doc, sentiment_attr: str) -> Prediction:
    """Return the scored sentences and the scoring config that are recorded on `doc`."""
    scored_text = require_scored_text(doc, sentiment_attr)
    return scored_text.sentences, scored_text.scoring
