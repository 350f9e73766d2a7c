"""One pipeline for each bundled lexicon, shared by all the tests of a run."""

from functools import cache

from conftest import create_stock_pipeline

FIXTURE_NAMES = {("en", "default"): "en", ("en", "vader"): "vader", ("id", "default"): "id_"}
create_cached_pipeline = cache(create_stock_pipeline)


def get_pipeline(request, lang, lexicon):
    """Return the session fixture for a lexicon, or a cached pipeline if it has no fixture."""
    if (lang, lexicon) in FIXTURE_NAMES:
        return request.getfixturevalue(FIXTURE_NAMES[lang, lexicon])
    return create_cached_pipeline(lang, lexicon=lexicon)
