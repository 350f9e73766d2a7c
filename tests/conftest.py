import gc
import os

# The tests' matrices are so small that more threads only add CPU time. NumPy reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
import spacy
from cli_runner import score  # noqa: F401 (a fixture)
from hypothesis import HealthCheck, settings

# Each full collection traverses spaCy and every cached lexicon.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def create_stock_pipeline(lang="en", **config):
    """Create a blank pipeline with spaCy's own tokenizer and the sentiment component."""
    nlp = spacy.blank(lang)
    nlp.add_pipe("vader_sentiment", config=config)
    return nlp


@pytest.fixture(scope="session")
def en():
    return create_stock_pipeline("en")


@pytest.fixture(scope="session")
def vader():
    """Return a pipeline whose exact scores do not change when the default lexicon is refitted."""
    return create_stock_pipeline("en", lexicon="vader")


@pytest.fixture(scope="session")
def id_():
    return create_stock_pipeline("id")
