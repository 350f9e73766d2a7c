"""Build a complete pipeline from keyword arguments."""

import os
from collections.abc import Iterable
from typing import Any, Unpack, cast

from spacy.language import Language

from spacy_vader.io.readers.aspects import read_aspects
from spacy_vader.lexicon import Lexicon, list_languages
from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.lexicon.settings import CUE_NAMES, EMBEDDED_LEXICON, Settings, is_path
from spacy_vader.pipeline.component import VaderSentiment
from spacy_vader.pipeline.names import SENTIMENT_FACTORY, TARGETS_FACTORY
from spacy_vader.pipeline.targets import VaderTargets
from spacy_vader.pipeline.tuned_tokenizer import create_blank_pipeline


@expand_settings_signature
def load(
    lang: str = "en",
    *,
    aspects: Any = None,
    sentiment_attr: str = "sentiment",
    valence_attr: str = "valence",
    cats_prefix: str | None = None,
    entities: Iterable[str] | None = None,
    spans_key: str | None = None,
    opinion_attr: str | None = None,
    opinions_attr: str | None = None,
    **settings: Unpack[SettingKeywords],
) -> Language:
    """Create a pipeline that tokenizes, splits sentences and scores them, with no download.

    Args:
        lang: The language code.
        aspects: The aspects for `vader_targets` to find.
        sentiment_attr: The name of the Doc and Span attribute that holds the sentiment.
        valence_attr: The name of the Token attribute that holds the valence.
        cats_prefix: If not None, the label is also written to `doc.cats` with this prefix.
        entities: The entity labels that `vader_targets` treats as targets.
        spans_key: The key in `doc.spans` that receives the targets.
        opinion_attr: The name of the Span attribute that holds a target's opinion.
        opinions_attr: The name of the Doc attribute that holds all opinions.
        **settings: The lexicon and scoring settings, as in `analyze`.

    Returns:
        A pipeline with `vader_sentiment`, followed by `vader_targets` if `aspects`, `entities`,
        `spans_key`, `opinion_attr` or `opinions_attr` is given.
    """
    checked_settings = Settings(lang, settings)
    nlp = create_blank_pipeline(lang)
    sentiment_config = _convert_to_config(checked_settings) | {
        "sentiment_attr": sentiment_attr,
        "valence_attr": valence_attr,
        "cats_prefix": cats_prefix,
    }
    component = nlp.add_pipe(SENTIMENT_FACTORY, config=sentiment_config)
    cast("VaderSentiment", component).set_lexicon(checked_settings.base)
    targets_arguments = {
        "entities": entities,
        "spans_key": spans_key,
        "opinion_attr": opinion_attr,
        "opinions_attr": opinions_attr,
    }
    targets_config = {name: value for name, value in targets_arguments.items() if value is not None}
    if aspects is not None or targets_config:
        add_targets(nlp, aspects, targets_config | {"sentiment_attr": sentiment_attr})
    return nlp


def add_targets(nlp: Language, aspects: Any, config: dict[str, Any]) -> VaderTargets:
    """Add `vader_targets` to `nlp`, with `aspects` as pairs, which a config saves losslessly."""
    pairs = [list(pair) for pair in read_aspects(aspects).items()]
    return cast("VaderTargets", nlp.add_pipe(TARGETS_FACTORY, config=config | {"aspects": pairs}))


def _convert_to_config(settings: Settings) -> dict[str, Any]:
    """Convert the user's `settings` to JSON values that spaCy's config saves losslessly."""
    config: dict[str, Any] = {}
    for name, value in settings.user_settings.items():
        if is_path(value):
            config[name] = os.fspath(value)
        elif isinstance(value, Lexicon):
            # The factory rejects a language that is not bundled unless `lexicon` is set.
            config[name] = None if settings.lang in list_languages() else EMBEDDED_LEXICON
        elif value is None:
            continue
        elif name == "overrides":
            config[name] = [list(pair) for pair in settings.overrides]
        else:
            config[name] = settings.cues[name] if name in CUE_NAMES else float(value)
    return config
