"""The scripts that generate lexicon files, and whether the committed files are up to date."""

import json
import sys
from importlib import import_module
from pathlib import Path

import pytest

from spacy_vader import InputError
from spacy_vader.lexicon import load_bundled_lexicon

ROOT = Path(__file__).parents[2]
HEADER = "term\tvalence\tconstraint\n"


def import_script(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scripts")
        return import_module(name)


build_lexicons = import_script("build_lexicons")


def assert_up_to_date(path, expected_text, script_name):
    # A plain `assert` would spend minutes on a diff of these long texts.
    if path.read_text("utf-8") != expected_text:
        pytest.fail(f"{path} is stale; run `python scripts/{script_name}.py`.")


@pytest.fixture(scope="module")
def english_source():
    return build_lexicons.LexiconSource(ROOT / "lexicons" / "en" / "default")


@pytest.fixture
def directory(tmp_path):
    """Create a lexicon with three source entries and a fit that changed two of them."""
    path = tmp_path / "en" / "toy"
    (path / "source").mkdir(parents=True)
    (path / "generated").mkdir()
    (path / "source" / "build.toml").write_text("weak_below = 0.6\n")
    write_source(path, "reliable\t2.0\nsplendid\t2.8\nsturdy\t1.5\n")
    source = build_lexicons.LexiconSource(path)
    source.write_fit({"reliable": 2.4, "splendid": 2.8, "sturdy": 1.9})
    source.write_output()
    return path


def write_source(directory, rows, file_name="words.tsv"):
    (directory / "source" / file_name).write_text(HEADER + rows, "utf-8")


def write_corpora(data_directory, names, examples):
    (data_directory / "en").mkdir(exist_ok=True)
    lines = "".join(json.dumps({"text": text, "label": label}) + "\n" for text, label in examples)
    for name in names:
        (data_directory / "en" / f"{name}.jsonl").write_text(lines)


def test_generated_valences_are_up_to_date():
    directories = build_lexicons.find_source_directories()
    assert directories
    for source in map(build_lexicons.LexiconSource, directories):
        assert_up_to_date(source.output_path, source.format_output(), "build_lexicons")


def test_converted_vader_files_are_up_to_date():
    outputs = import_script("convert_vader").format_outputs()
    assert len(outputs) == 2
    for path, text in outputs.items():
        assert_up_to_date(path, text, "convert_vader")


def test_emoji_file_is_up_to_date():
    script = import_script("build_emoji")
    if f"for {script.EMOJI_VERSION}." not in script.OUTPUT_PATH.read_text("utf-8"):
        pytest.skip(f"emoji.tsv is not for {script.EMOJI_VERSION}, the installed version.")
    assert_up_to_date(script.OUTPUT_PATH, script.format_output(), "build_emoji")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("sturdy\t1.5\n", {"sturdy": 1.9}),
        ("sturdy\t1.2\n", {"sturdy": 1.2}),
        ("sturdy\t1.5\tfixed\n", {"sturdy": 1.5}),
        ("sturdy\t1.5\tweak\n", {"sturdy": 0.5}),
        ("sturdy\t1.5\nflimsy\t-0.7\n", {"sturdy": 1.9, "flimsy": -0.7}),
        ("sturdy\tnone\n", {}),
        ("", {}),
    ],
)
def test_build_uses_fit_only_for_unchanged_entries(directory, rows, expected):
    write_source(directory, "reliable\t2.0\n" + rows)
    source = build_lexicons.LexiconSource(directory)
    assert source.compute_valences() == {"reliable": 2.4, **expected}


def test_build_after_edit_sorts_source_and_updates_stale_output(directory, monkeypatch):
    (directory / "source" / "build.toml").write_text('base = "vader"\nweak_below = 0.6\n')
    write_source(directory, "sturdy\t1.5\n\ngood\tnone\ngreat\t3.1\nflimsy\t-2\n")
    source = build_lexicons.LexiconSource(directory)
    with pytest.raises(pytest.fail.Exception, match="is stale"):
        assert_up_to_date(source.output_path, source.format_output(), "build_lexicons")

    monkeypatch.setattr(build_lexicons, "LEXICONS_DIRECTORY", directory.parents[1])
    build_lexicons.main()
    sorted_rows = "flimsy\t-2\ngood\tnone\ngreat\t3.1\nsturdy\t1.5\n"
    assert source.paths[0].read_text() == HEADER + sorted_rows
    assert source.output_path.read_text().endswith(
        "# weak_below = 0.6\nterm\tvalence\nflimsy\t-2.0\ngood\tnone\nsturdy\t1.9\n"
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("flimsy\t-9\n", "must be between -4 and 4"),
        ("flimsy -2\n", "is missing"),
        ("Flimsy\t-2\n", "write it as 'flimsy'"),
        ("won’t do\t-2\n", 'write it as "won\'t do"'),
        ("flimsy\t-2\tweek\n", "the constraint is 'week'"),
        ("sturdy\t2\n", r'"sturdy" is also in .*words\.tsv, line 4'),
    ],
)
def test_build_with_invalid_row_names_its_location(directory, rows, message):
    write_source(directory, rows, "x.tsv")
    with pytest.raises(InputError, match=rf"x\.tsv, line 2: .*{message}"):
        build_lexicons.LexiconSource(directory)


def test_build_without_header_is_rejected(directory):
    (directory / "source" / "words.tsv").write_text("sturdy\t1.5\n")
    with pytest.raises(InputError, match="line 1: expected the header"):
        build_lexicons.LexiconSource(directory)


def test_default_valences_are_within_bounds_of_source_entries(english_source):
    valences = load_bundled_lexicon("en").valences
    assert valences.keys() == english_source.entries.keys()
    bounds = import_script("fit_english").compute_magnitude_bounds(english_source)
    for (term, entry), minimum, maximum in zip(
        english_source.entries.items(), *bounds, strict=True
    ):
        assert valences[term] * entry.valence >= 0, term
        assert minimum - 0.051 < abs(valences[term]) < maximum + 0.051, term  # rounded to 0.1


def test_fit_follows_labels_but_keeps_signs_and_terms(directory, tmp_path):
    script = import_script("fit_english")
    examples = [("sturdy Zorblax", "positive"), ("reliable", "negative"), ("I see", "negative")]
    examples += [("solid", "negative")]
    write_corpora(tmp_path, [corpus.name for corpus in script.CORPORA], examples * 5)
    write_source(directory, "solid\t1.5\tfixed\n", "fixed.tsv")
    source = build_lexicons.LexiconSource(directory)
    fitted = script.fit_valences(script.build_training_data(tmp_path, source), source)
    assert fitted.keys() == source.entries.keys()
    assert fitted["sturdy"] > 1.5
    assert 0 < fitted["reliable"] < 2.0
    assert (fitted["splendid"], fitted["solid"]) == (2.8, 1.5)
    source.write_fit(fitted)
    assert source.compute_valences() == fitted


def test_mining_prints_only_unknown_polar_terms(tmp_path, monkeypatch, capsys):
    script = import_script("mine_english")
    examples = [("zorpy tram", "positive"), ("blargy tram", "negative")] * 3
    write_corpora(tmp_path, script.CORPUS_NAMES, examples)
    monkeypatch.setattr(sys, "argv", ["mine_english.py", str(tmp_path)])
    script.main()
    terms = [line.partition("\t")[0] for line in capsys.readouterr().out.splitlines()[1:]]
    assert terms == ["blargy", "blargy tram", "zorpy", "zorpy tram"]
