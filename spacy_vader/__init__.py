"""Fast, explainable sentiment analysis for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy_vader import lss as lss
    from spacy_vader.api.analyze import analyze as analyze
    from spacy_vader.api.evaluate import evaluate as evaluate
    from spacy_vader.api.suggest_aspects import suggest_aspects as suggest_aspects
    from spacy_vader.dataframes import add_sentiment as add_sentiment
    from spacy_vader.dataframes import report as report
    from spacy_vader.errors import InputError as InputError
    from spacy_vader.io.readers.labelled_corpus import read_labelled as read_labelled
    from spacy_vader.lexicon import Lexicon as Lexicon
    from spacy_vader.pipeline.component import VaderSentiment as VaderSentiment
    from spacy_vader.pipeline.loading import load as load
    from spacy_vader.pipeline.opinions import register_extensions as register_extensions
    from spacy_vader.pipeline.targets import VaderTargets as VaderTargets
    from spacy_vader.rendering.evaluation import Evaluation as Evaluation
    from spacy_vader.rendering.explanation.explain import explain as explain
    from spacy_vader.rendering.explanation.views import Explanation as Explanation
    from spacy_vader.rendering.report.views import Report as Report
    from spacy_vader.result import Label as Label
    from spacy_vader.result import Opinion as Opinion
    from spacy_vader.result import Sentiment as Sentiment
    from spacy_vader.scoring import Rule as Rule
    from spacy_vader.training import learn as learn
    from spacy_vader.training.induction import induce as induce
    from spacy_vader.vader_compat import SentimentIntensityAnalyzer as SentimentIntensityAnalyzer

    __version__: str

# Every spaCy pipeline imports this package through its entry point, so names load on first use.
_LAZY_IMPORTS = {
    "Evaluation": "rendering.evaluation",
    "Explanation": "rendering.explanation.views",
    "InputError": "errors",
    "Label": "result",
    "Lexicon": "lexicon",
    "Opinion": "result",
    "Report": "rendering.report.views",
    "Rule": "scoring",
    "Sentiment": "result",
    "SentimentIntensityAnalyzer": "vader_compat",
    "VaderSentiment": "pipeline.component",
    "VaderTargets": "pipeline.targets",
    "add_sentiment": "dataframes",
    "analyze": "api.analyze",
    "evaluate": "api.evaluate",
    "explain": "rendering.explanation.explain",
    "induce": "training.induction",
    "learn": "training",
    "load": "pipeline.loading",
    "lss": "lss",
    "read_labelled": "io.readers.labelled_corpus",
    "register_extensions": "pipeline.opinions",
    "report": "dataframes",
    "suggest_aspects": "api.suggest_aspects",
}

__all__ = list(_LAZY_IMPORTS)


def __getattr__(name: str) -> object:
    """Import the public attribute `name` on first access, and cache it."""
    if name == "__version__":
        value = import_module("importlib.metadata").version("spacy-vader")
    elif name in _LAZY_IMPORTS:
        module = import_module(f"{__name__}.{_LAZY_IMPORTS[name]}")
        # A public name may be a submodule itself.
        value = module if _LAZY_IMPORTS[name] == name else getattr(module, name)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return sorted([*_LAZY_IMPORTS, "__version__"])
