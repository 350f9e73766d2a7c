"""Support `spacy train` and `spacy evaluate`: learn from `doc.cats`, and score against them."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_vader.errors import InputError
from spacy_vader.evaluation.metrics import Metrics
from spacy_vader.io.labels import MAX_LISTED_LABEL_COUNT, get_label_from_cats
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.settings import Settings
from spacy_vader.result import Label

# The Doc that `nlp.initialize()` passes when it has no examples, as under `spacy assemble`.
_PLACEHOLDER_WORDS = ["x", "y", "z"]
_STREAM_SAMPLE_SIZE = 100  # The number of examples that spaCy passes from a streamed corpus.


def learn_from_examples(
    examples: Iterable[Example],
    settings: Settings,
    nlp: Language,
    cats_prefix: str | None,
    keep_group_words: bool,
) -> Lexicon:
    """Learn a base lexicon for `settings` from the `examples` whose cats name a sentiment."""
    aggregate = settings.user_settings["aggregate"]
    if aggregate not in (None, "sum"):
        raise InputError(f'aggregate is "{aggregate}", but learning fits a sum; leave it out.')
    texts, gold_labels, cat_names = [], [], set[str]()
    example_count, is_placeholder = 0, True
    for example_count, example in enumerate(examples, 1):
        doc = example.reference
        is_placeholder = example_count == 1 and [token.text for token in doc] == _PLACEHOLDER_WORDS
        cat_names.update(doc.cats)
        if gold_label := _get_gold_label(doc, cats_prefix):
            texts.append(doc.text)
            gold_labels.append(gold_label)
    base = settings.base
    if is_placeholder:
        warnings.warn("There are no examples, so the lexicon is not learned.", stacklevel=2)
        return base
    if example_count == _STREAM_SAMPLE_SIZE and nlp.config["training"].get("max_epochs") == -1:
        raise InputError(
            f"With max_epochs = -1, spaCy passes only {_STREAM_SAMPLE_SIZE} examples to learn "
            "from; set max_epochs = 0 under [training]."
        )
    if not gold_labels:
        listed_names = ", ".join(sorted(cat_names)[:MAX_LISTED_LABEL_COUNT])
        raise InputError(
            f"The training Docs have {f'only {listed_names}' if cat_names else 'nothing'} in "
            "doc.cats, and none has a single highest sentiment; expected the categories positive, "
            "negative and, optionally, neutral."
        )
    from spacy_vader.training import learn_lexicon

    learned = learn_lexicon(texts, gold_labels, settings, keep_group_words=keep_group_words).lexicon
    # The overrides are applied again to the result, so the entries that they remove are restored.
    removed_terms = {term for term, valence in settings.overrides if valence is None}
    return replace(
        learned,
        grammar=base.grammar,
        valences=learned.valences | _select_entries(base.valences, removed_terms),
        additions=learned.additions | _select_entries(base.additions, removed_terms),
    )


def score_examples(
    examples: Iterable[Example],
    *,
    sentiment_attr: str = "sentiment",
    cats_prefix: str | None = None,
    **_: Any,
) -> dict[str, Any]:
    """Compute accuracy and macro-F1 against the reference cats, or None if they have no label."""
    component_cats = set() if cats_prefix is None else {cats_prefix + label for label in Label}
    label_pairs = []
    has_textcat = False
    for example in examples:
        has_textcat |= not example.predicted.cats.keys() <= component_cats
        sentiment = example.predicted._.get(sentiment_attr)
        if sentiment and (gold_label := _get_gold_label(example.reference, cats_prefix)):
            label_pairs.append((gold_label, sentiment.label))
    metrics = Metrics.from_pairs(label_pairs)
    scores: dict[str, Any] = {
        f"{sentiment_attr}_acc": metrics.accuracy if label_pairs else None,
        f"{sentiment_attr}_macro_f1": metrics.macro_f1 if label_pairs else None,
    }
    # `spacy evaluate` prints only a textcat's keys, so they are set too if no textcat uses them.
    if label_pairs and not has_textcat:
        accuracy_row = {"all (accuracy)": dict.fromkeys("prf", metrics.accuracy)}
        scores |= {
            "cats_score": metrics.macro_f1,
            "cats_score_desc": "macro F",
            "cats_f_per_type": metrics.to_spacy_scores() | accuracy_row,
        }
    return scores


def _get_gold_label(doc: Doc, cats_prefix: str | None) -> Label | None:
    """Return the sentiment that `doc.cats` names, with or without `cats_prefix`."""
    return get_label_from_cats(
        {name.removeprefix(cats_prefix or ""): value for name, value in doc.cats.items()}
    )


def _select_entries(entries: Mapping[str, float], terms: set[str]) -> dict[str, float]:
    return {term: entries[term] for term in terms & entries.keys()}
