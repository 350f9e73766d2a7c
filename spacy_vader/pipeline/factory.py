"""The components' factories. Every spaCy pipeline imports this module, so it must stay cheap."""

from collections.abc import Callable
from typing import Any, Unpack

from spacy.language import Language
from spacy.util import registry

from spacy_vader.lexicon.keywords import SettingKeywords, expand_settings_signature
from spacy_vader.pipeline.names import (
    ENTITIES,
    SCORER,
    SENTIMENT_FACTORY,
    TARGETS_FACTORY,
    TARGETS_SCORER,
)


@registry.scorers(SCORER)  # type: ignore[untyped-decorator]
def make_sentiment_scorer() -> Callable[..., dict[str, Any]]:
    """Return the default scorer: accuracy and macro-F1 against the examples' cats."""
    from spacy_vader.pipeline.training import score_examples

    return score_examples


# spaCy sees the settings without types, so `Settings` checks them and gives the better message.
@Language.factory(
    SENTIMENT_FACTORY,
    default_config={
        **dict.fromkeys(SettingKeywords.__annotations__),
        "sentiment_attr": "sentiment",
        "valence_attr": "valence",
        "cats_prefix": None,
        "scorer": {"@scorers": SCORER},
    },
    # 0 shows them in the training table, and leaves the choice of model-best to other components.
    default_score_weights={"sentiment_acc": 0.0, "sentiment_macro_f1": 0.0},
    assigns=["doc._.sentiment", "span._.sentiment", "token._.valence"],
)
@expand_settings_signature
def make_vader_sentiment(
    nlp: Language,
    name: str,
    sentiment_attr: str,
    valence_attr: str,
    cats_prefix: str | None,
    scorer: Callable[..., dict[str, Any]] | None,
    **settings: Unpack[SettingKeywords],
) -> Any:
    """Build the `vader_sentiment` component from its config."""
    arguments = dict(locals())
    arguments |= arguments.pop("settings")

    from spacy_vader.pipeline.component import VaderSentiment
    from spacy_vader.pipeline.config_keys import check_config_keys, unescape_dollars

    check_config_keys("overrides", settings.get("overrides"))
    return VaderSentiment(**unescape_dollars(arguments))


@registry.scorers(TARGETS_SCORER)  # type: ignore[untyped-decorator]
def make_targets_scorer() -> Callable[..., dict[str, Any]]:
    """Return the default scorer: accuracy and macro-F1 against the examples' labelled spans."""
    from spacy_vader.pipeline.target_scorer import score_targets

    return score_targets


@Language.factory(
    TARGETS_FACTORY,
    default_config={
        "aspects": None,
        "entities": list(ENTITIES),
        "spans_key": "targets",
        "sentiment_attr": "sentiment",
        "opinion_attr": "opinion",
        "opinions_attr": "opinions",
        "scorer": {"@scorers": TARGETS_SCORER},
    },
    default_score_weights={"targets_acc": 0.0, "targets_macro_f1": 0.0},
    requires=["doc._.sentiment"],
    assigns=["doc.spans", "doc._.opinions", "span._.opinion"],
)
def make_vader_targets(
    nlp: Language,
    name: str,
    aspects: Any,
    entities: Any,
    spans_key: str,
    sentiment_attr: str,
    opinion_attr: str,
    opinions_attr: str,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Any:
    """Build the `vader_targets` component from its config."""
    arguments = dict(locals())

    from spacy_vader.pipeline.config_keys import check_config_keys, unescape_dollars
    from spacy_vader.pipeline.targets import VaderTargets

    check_config_keys("aspects", aspects)
    return VaderTargets(**unescape_dollars(arguments))
