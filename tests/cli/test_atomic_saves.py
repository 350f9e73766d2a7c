"""A save that fails partway leaves the previous file."""

import pytest

import spacy_vader

resource = pytest.importorskip("resource")


@pytest.fixture
def lexicon(vader):
    return vader.get_pipe("vader_sentiment").lexicon


@pytest.fixture
def lss_model():
    texts = ["good tea and fine cake", "bad soup and stale bread", "fine tea, stale soup"] * 5
    return spacy_vader.lss.fit(texts, {"good": 1, "bad": -1}, k=2, min_count=1)


@pytest.mark.parametrize("fixture_name", ["lexicon", "lss_model"])
def test_save_over_file_size_limit_keeps_previous_file(fixture_name, request, tmp_path):
    savable, path = request.getfixturevalue(fixture_name), tmp_path / "saved"
    path.write_text("earlier")
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match="too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, hard_limit))
        try:
            savable.save(path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft_limit, hard_limit))
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"saved": "earlier"}
