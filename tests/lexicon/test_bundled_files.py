"""Bundled entry files are loaded without validation, so these tests validate them."""

import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon import ScoringConfig, list_languages
from spacy_vader.lexicon.layers import read_bundled_layer, read_user_layer
from spacy_vader.lexicon.tsv import read_tsv


def list_entry_files(lang):
    directory = LEXICONS_DIRECTORY / lang
    lexicons = tomllib.loads((directory / "rules.toml").read_text("utf-8"))["lexicons"]
    parts = [part for parts in lexicons.values() for part in parts]
    return [(directory / part).resolve() for part in parts if part.endswith(".tsv")]


ENTRY_FILES = sorted({path for lang in list_languages() for path in list_entry_files(lang)})


@pytest.mark.parametrize("path", ENTRY_FILES, ids=lambda path: "/".join(path.parts[-2:]))
def test_bundled_reader_matches_validating_reader(path):
    layer = read_bundled_layer(path)
    assert layer == read_user_layer(path)
    assert layer.settings.keys() <= {"drops_below", *ScoringConfig._fields}


@pytest.mark.parametrize(("lang", "directory_name"), [("id", "id"), ("en", "finance")])
def test_entry_files_of_one_lexicon_share_no_term(lang, directory_name):
    paths = [path for path in list_entry_files(lang) if path.parent.name == directory_name]
    counts = Counter(term for path in paths for term in read_tsv(path)[1][0])
    assert len(counts) > 6000
    assert [term for term, count in counts.items() if count > 1] == []


def test_loading_bundled_lexicon_imports_no_table_reader():
    code = (
        "import sys; from spacy_vader.lexicon import load_bundled_lexicon as load;"
        "load('en', 'vader'); print('spacy_vader.io.readers' in sys.modules)"
    )
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert process.stdout.strip() == b"False"
