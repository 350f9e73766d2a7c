"""Tests of Latent Semantic Scaling against its formulas and a dense SVD."""

import json
import math
import runpy
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot
from scipy.sparse.linalg import eigsh

import spacy_vader
from spacy_vader import InputError, lss

EXAMPLE_PATH = Path(__file__).parents[2] / "examples" / "lss_plots.py"
SEEDS = {"hike*": 1, "tighten*": 1, "cut*": -1, "easing": -1}
TOKEN_SEEDS = {"w1": 1, "w4": 1, "w2": -1}


def generate_token_lists(document_count, term_count):
    """Return lists of 0 to 30 tokens with Zipf-distributed frequencies."""
    rng = np.random.default_rng(0)
    weights = 1 / np.arange(10, term_count + 10)
    rows = rng.choice(term_count, (document_count, 30), p=weights / weights.sum())
    return [[f"w{term_id}" for term_id in row[: rng.integers(31)]] for row in rows]


def compute_dense_polarities(documents, terms, weights, k, weight_counts):
    """Return the reference polarities, from a dense SVD."""
    columns = {term: column for column, term in enumerate(terms)}
    counts = np.zeros((len(documents), len(terms)))
    for row, tokens in enumerate(documents):
        np.add.at(counts[row], [columns[token] for token in tokens if token in columns], 1)
    counts[counts > 0] = weight_counts(counts[counts > 0])
    vectors = np.linalg.svd(counts, full_matrices=False)[2][:k].T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return sum(weight * vectors @ vectors[columns[term]] for term, weight in weights.items())


@pytest.fixture(scope="module")
def token_lists():
    return generate_token_lists(800, 550)


@pytest.fixture(scope="module")
def remarks():
    return runpy.run_path(str(EXAMPLE_PATH))["generate_remarks"](400)


@pytest.fixture(scope="module")
def model(remarks):
    return lss.fit(remarks, SEEDS, k=4)


@pytest.mark.parametrize(
    ("size", "options", "dimension_count", "weight_counts"),
    [
        ((800, 550), {}, 20, lambda counts: counts),
        ((450, 900), {"min_count": 2}, 20, lambda counts: counts),  # more terms than documents
        ((200, 80), {}, 20, lambda counts: counts),
        ((200, 80), {"slice": 7}, 7, lambda counts: counts),
        ((200, 80), {"weight": "logcount"}, 20, lambda counts: 1 + np.log10(counts)),
        ((200, 80), {"weight": "boolean"}, 20, np.sign),
    ],
)
def test_fit_polarities_match_dense_svd(size, options, dimension_count, weight_counts):
    documents = generate_token_lists(*size)
    polarity = lss.fit(documents, TOKEN_SEEDS, k=20, **options).polarity
    weights = {"w1": 0.5, "w4": 0.5, "w2": -1}
    expected = compute_dense_polarities(
        documents, list(polarity), weights, dimension_count, weight_counts
    )
    assert list(polarity.values()) == pytest.approx(expected, abs=2e-4)


def test_fit_iterator_gives_same_model_as_list(token_lists):
    assert lss.fit(token_lists, TOKEN_SEEDS, k=10) == lss.fit(iter(token_lists), TOKEN_SEEDS, k=10)


def test_fit_memory_stays_below_dense_gram_matrix():
    documents = generate_token_lists(3000, 2500)
    tracemalloc.start()
    term_count = len(lss.fit(documents, TOKEN_SEEDS, k=5, min_count=2).polarity)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (
        peak < min(term_count, len(documents)) ** 2
    )  # a byte for each cell of the smaller Gram matrix


def test_fit_seed_weights_are_shared_within_each_pole(remarks):
    seeds = {"inflation": 1, "hike*": 2, "zzz": 1, "cut*": -1, "CUT?": -0.5}
    with pytest.warns(UserWarning, match='missing.*"zzz"'):
        fitted = lss.fit(remarks, seeds, k=4)
    third = 1 / 3
    expected = {"inflation": third, "hike": third, "hikes": third, "cut": -0.25, "cuts": -0.5}
    assert fitted.seeds == pytest.approx(expected)
    assert fitted.missing_seeds == ["zzz"]


def test_fit_pole_without_matched_seed_warns(remarks):
    with pytest.warns(UserWarning, match="One end"):
        lss.fit(remarks, {"hike": 1, "zzz": -1}, k=4)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("hike\nwages\n", {"hike": 0.5, "wages": 0.5}),
        ("Seed;Nilai\nhike;1\nwages;1\n", {"hike": 0.5, "wages": 0.5}),
        ("Seeds\nhike\nwages\n", {"hike": 0.5, "wages": 0.5}),
        ("Word;Value\nHike;5\n\ncut;-0,5\n", {"hike": 5, "cut": -0.5}),
    ],
)
def test_fit_seed_file_with_or_without_header_is_read(tmp_path, remarks, content, expected):
    (tmp_path / "seeds.csv").write_text(content)
    fitted = lss.fit(remarks, tmp_path / "seeds.csv", k=4)
    assert (fitted.seeds, fitted.missing_seeds) == (expected, [])


@pytest.mark.filterwarnings("ignore:These seeds")
@pytest.mark.parametrize(("lang", "high", "low"), [("en", "good", "bad"), ("id", "bagus", "buruk")])
def test_fit_without_seeds_uses_language_seeds(remarks, lang, high, low):
    texts = [text.replace("hikes", high).replace("cuts", low) for text in remarks]
    polarity = lss.fit(texts, lang=lang, k=4).polarity
    assert polarity["inflation"] > 0 > polarity["recession"]


def test_fit_strings_and_docs_ignore_case_numbers_and_addresses(remarks, model):
    noisy_texts = [f"{text.title()}, 2024 - https://example.com @me!" for text in remarks]
    assert lss.fit(noisy_texts, SEEDS, k=4) == model
    assert lss.fit(spacy.blank("en").pipe(noisy_texts), SEEDS, k=4) == model


def test_fit_token_lists_are_not_normalized(remarks, model):
    fitted = lss.fit([[*text.upper().split(), "!"] for text in remarks], SEEDS, k=4)
    assert fitted.polarity.keys() == {"!", *map(str.upper, model.polarity)}
    assert fitted.to_lexicon().additions.keys() == model.polarity.keys()


def test_fit_stop_words_are_dropped_unless_seeds(remarks):
    polarity = lss.fit(remarks, SEEDS, k=4, stop_words={"policy", "cut"}).polarity
    assert "cut" in polarity
    assert "policy" not in polarity


def test_fit_by_sentence_keeps_document_level_statistics(remarks, model):
    texts = [". ".join(remarks[start : start + 4]) for start in range(0, len(remarks), 4)]
    fitted = lss.fit(texts, SEEDS, k=4, by_sentence=True)
    assert fitted.polarity == pytest.approx(model.polarity)
    assert fitted.predict(texts, rescale=True).std(ddof=1) == pytest.approx(1)


def test_predict_and_standard_errors_match_formulas(model):
    high, low = model.polarity["hike"], model.polarity["cut"]
    documents = ["Hike, hike and cut.", ["hike"], "unknown", "", None]
    missing = [math.nan] * 3
    total, squares = 2 * high + low, 2 * high**2 + low**2

    def pad_expected(values):
        return pytest.approx(values + missing, nan_ok=True)

    assert model.predict(documents) == pad_expected([total / 3, high])
    assert model.predict(documents, min_n=2) == pad_expected([total / 3, high / 2])
    error = math.sqrt((squares / 3 - (total / 3) ** 2) / 3)
    assert model.standard_errors(documents) == pad_expected([error, math.nan])
    assert model.standard_errors(documents, min_n=2) == pad_expected([error, abs(high) / 8**0.5])


@settings(max_examples=10)
@given(st.floats(0, 30))
def test_predict_rescale_uses_training_moments(model, remarks, min_n):
    raw = model.predict(remarks, min_n)
    std = raw.std(ddof=1)
    assert model.predict(remarks[:1], min_n, rescale=True) == pytest.approx(
        (raw[:1] - raw.mean()) / std
    )
    assert model.standard_errors(remarks[:9], min_n, rescale=True) == pytest.approx(
        model.standard_errors(remarks[:9], min_n) / std, nan_ok=True
    )


def test_min_n_auto_is_first_quartile_and_shrinks_short_texts(model, remarks):
    lengths = model.count_known(remarks)
    quartile = np.quantile(lengths, 0.25, method="inverted_cdf")
    assert model.resolve_min_n("auto") == quartile

    def compute_short_share_of_extremes(min_n):
        extremes = np.argsort(-np.abs(model.predict(remarks, min_n)))[:20]
        return np.mean(lengths[extremes] < quartile)

    assert compute_short_share_of_extremes("auto") < 0.25 < compute_short_share_of_extremes(0)


def test_to_lexicon_is_centered_and_matches_predict(remarks):
    fitted = lss.fit(remarks, ["hike", "inflation"], k=4)
    lexicon = fitted.to_lexicon(min_n=0)
    scores = list(spacy_vader.analyze(remarks, lexicon=lexicon))
    compounds = np.array([score.compound for score in scores])
    means = compounds * np.sqrt(15 / (1 - compounds**2))
    assert means / means.std(ddof=1) == pytest.approx(
        fitted.predict(remarks, rescale=True), abs=1e-3
    )
    assert max(map(abs, lexicon.additions.values())) == 4
    assert 0.1 < np.mean([score.label == "neutral" for score in scores]) < 0.3


def test_to_lexicon_keeps_min_n_and_rules(model):
    nlp = spacy_vader.load(lexicon=model.to_lexicon(min_n=2))
    once, twice, thrice = (nlp("hike " * count)._.sentiment.compound for count in (1, 2, 3))
    assert 0 < once < twice == thrice
    assert nlp("never hike")._.sentiment.label == "negative"


def test_to_lexicon_drops_identity_terms_unless_seeds_or_kept(remarks):
    texts = [text.replace("wages", "Women's").replace("slack", "migrants") for text in remarks]
    fitted = lss.fit(texts, SEEDS | {"migrants": -1}, k=4)
    assert "women's" not in fitted.to_lexicon().additions
    assert fitted.to_lexicon().additions["migrants"] < 0
    assert fitted.to_lexicon(keep_group_words=True).additions["women's"] > 0


def test_load_saved_model_equals_original(tmp_path, model):
    model.save(tmp_path / "model.json")
    assert lss.load(tmp_path / "model.json") == model


def test_load_model_with_removed_rules_name_uses_default_rules(tmp_path, model):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(model.to_json()) | {"rules": "extended"}))
    loaded = lss.load(path)
    assert loaded.rules == loaded.to_lexicon().rules == "default"
    assert loaded.predict(["Hike"]) == model.predict(["Hike"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term\tvalence", "not an LSS model"),
        ("[]", "not an LSS model"),
        (json.dumps({"format": 9}), "9"),
    ],
)
def test_load_invalid_file_raises(tmp_path, content, message):
    (tmp_path / "model").write_text(content)
    with pytest.raises(InputError, match=message):
        lss.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": ["zzz", "yyy"]}, 'No seed was found: "zzz", "yyy"'),
        ({"seeds": []}, "no seed with a value"),
        ({"seeds": {"hike": "up"}}, '"hike" is .up.'),
        ({"seeds": "hike"}, "no file"),
        ({"seeds": {"hike": 1, "HIKE": -1}}, "same polarity"),
        ({"k": 300}, "k is 300, which is too large"),
        ({"k": 2.5}, "expected an integer"),
        ({"slice": 5}, "at most k"),
        ({"weight": "idf"}, "logcount"),
        ({"min_count": 5000}, "too small"),
        ({"documents": []}, "too small"),
        ({"documents": [spacy.blank("id")("bagus")]}, 'lang="id"'),
    ],
)
def test_fit_invalid_argument_raises(remarks, options, message):
    with pytest.raises(InputError, match=message):
        lss.fit(**{"documents": remarks, "seeds": SEEDS, "k": 4} | options)


@pytest.mark.parametrize("documents", ["one text", spacy.blank("en")("one Doc"), [3], [[1, 2]]])
def test_predict_invalid_documents_raises_type_error(model, documents):
    with pytest.raises(TypeError):
        model.predict(documents)


@pytest.mark.parametrize("min_n", [-1, "half", math.nan])
def test_predict_invalid_min_n_raises(model, min_n):
    with pytest.raises(InputError, match='"auto"'):
        model.predict(["hike"], min_n)


@pytest.mark.parametrize("width", [5, 60])
def test_fit_k_above_rank_raises(width):
    documents = [
        [f"w{row * width + offset}" for offset in range(width + row)] for row in range(10)
    ] * 50
    with pytest.raises(InputError, match="only 10 dimensions"):
        lss.fit(documents, ["w1"], k=20)


def test_fit_solver_restart_limit_raises(monkeypatch, token_lists):
    monkeypatch.setattr("spacy_vader.lss.svd.MAX_RESTART_COUNT", 1)
    with pytest.raises(InputError, match="did not converge"):
        lss.fit(token_lists, TOKEN_SEEDS, k=60)


def test_fit_solver_with_large_residuals_raises(monkeypatch, token_lists):
    def run_eigsh_with_loose_tolerance(*args, **options):
        return eigsh(*args, **options | {"tol": 0.5})

    monkeypatch.setattr("spacy_vader.lss.svd.eigsh", run_eigsh_with_loose_tolerance)
    with pytest.raises(InputError, match="did not converge"):
        lss.fit(token_lists, TOKEN_SEEDS, k=60)


def test_plots_show_model_scores_and_terms(model, remarks):
    figure = lss.plot_lengths(model, iter(remarks), min_n=8)
    for axes, min_n in zip(figure.axes, (0, 8), strict=True):
        plotted = np.concatenate([points.get_offsets()[:, 1] for points in axes.collections])
        assert sorted(plotted) == pytest.approx(np.sort(model.predict(remarks, min_n)))
    (axes,) = lss.plot_terms(model, highlight=["policy"]).axes
    assert {text.get_text() for text in axes.texts} == {"policy", *model.seeds}
    pyplot.close("all")


def test_example_script_writes_image_of_documented_size(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(EXAMPLE_PATH), str(tmp_path)])
    runpy.run_path(str(EXAMPLE_PATH), run_name="__main__")
    pyplot.close("all")
    actual = pyplot.imread(tmp_path / "lss-lengths.png")
    expected = pyplot.imread(EXAMPLE_PATH.parents[1] / "docs" / "lss-lengths.png")
    assert actual.shape == expected.shape
    assert actual.std() > 0.05
    assert (tmp_path / "lss-terms.png").stat().st_size
