"""Loading of a saved spaCy pipeline, and configuration of its sentiment components."""

from collections.abc import Mapping
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from spacy_vader.errors import InputError
from spacy_vader.io.readers.aspects import Aspects
from spacy_vader.lexicon.settings import EMBEDDED_LEXICON, Settings
from spacy_vader.pipeline.component import VaderSentiment
from spacy_vader.pipeline.loading import add_targets
from spacy_vader.pipeline.names import SENTIMENT_FACTORY
from spacy_vader.pipeline.targets import VaderTargets
from spacy_vader.pipeline.tuned_tokenizer import TOKENIZER_NAME, create_blank_pipeline


def load_model(model: str, lang: str | None) -> Language:
    """Load an installed or saved pipeline, and check that its language is `lang`, if given."""
    try:
        nlp = spacy.load(model)
    except InputError:
        raise
    except Exception as error:  # The components of a pipeline can raise any exception.
        if "[E050]" in str(error) or "[E053]" in str(error):
            raise InputError(
                f'The model "{model}" is no installed pipeline, and no directory with a '
                "config.cfg and a meta.json."
            ) from None
        first_line = str(error).strip().partition("\n")[0]
        raise InputError(f'The model "{model}" cannot be loaded: {first_line}') from None
    if lang is not None and lang != nlp.lang:
        raise InputError(
            f'The model "{model}" is for "{nlp.lang}", not "{lang}"; omit the language option.'
        )
    return nlp


def configure_sentiment(nlp: Language, user_settings: Mapping[str, Any]) -> VaderSentiment:
    """Enable the last sentiment component, or add one, and apply `user_settings` over its own."""
    has_lexicon = "lexicon" in user_settings
    if not any(isinstance(pipe, VaderSentiment) for _, pipe in nlp.components):
        nlp.add_pipe(SENTIMENT_FACTORY, config={"lexicon": EMBEDDED_LEXICON} if has_lexicon else {})
    components = [pipe for _, pipe in nlp.components if isinstance(pipe, VaderSentiment)]
    enabled_components = [pipe for pipe in components if pipe.name not in nlp.disabled]
    component = (enabled_components or components)[-1]
    nlp.enable_pipe(component.name)
    if user_settings:
        saved = component.settings
        component.settings = Settings(saved.lang, {**saved.user_settings, **user_settings})
        if "overrides" not in user_settings:
            component.settings.overrides = saved.overrides
        component.set_lexicon((component.settings if has_lexicon else saved).base)
    return component


def configure_targets(nlp: Language, aspects: Aspects, sentiment_attr: str) -> None:
    """Enable the last targets component, or add one, and set its aspects."""
    components = [pipe for _, pipe in nlp.components if isinstance(pipe, VaderTargets)]
    if components:
        components[-1].set_aspects(aspects)
        nlp.enable_pipe(components[-1].name)
    else:
        add_targets(nlp, aspects, {"sentiment_attr": sentiment_attr})


def can_score_without_docs(nlp: Language) -> bool:
    """Return whether `nlp` has only this package's components and an unmodified tokenizer."""
    components = [pipe for _, pipe in nlp.pipeline if not isinstance(pipe, VaderTargets)]
    if len(components) > 1 or not isinstance(nlp.tokenizer, Tokenizer):
        return False
    is_tuned = nlp.config["nlp"]["tokenizer"].get("@tokenizers") == TOKENIZER_NAME
    create_pipeline = create_blank_pipeline if is_tuned else spacy.blank
    unmodified: Tokenizer = create_pipeline(str(nlp.lang)).tokenizer
    return bool(nlp.tokenizer.to_bytes(exclude=["vocab"]) == unmodified.to_bytes(exclude=["vocab"]))
