"""A rules file that lists bundled files by their paths in release 0.2.0 still loads."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from spacy_vader import InputError, analyze
from spacy_vader.io.paths import LEXICONS_DIRECTORY
from spacy_vader.lexicon.bundled import load_bundled_lexicon
from spacy_vader.lexicon.loader import load_lexicon

TESTS = Path(__file__).parents[1]
RELEASED_RULES = TESTS / "stored" / "release-0.2.0" / "rules"


def copy_released_rules(lang, name, directory):
    """Copy a released rules file, with bundled paths and with the lexicon `name` as its default."""
    text = (RELEASED_RULES / f"{lang}.toml").read_text("utf-8")
    text = re.sub(r'"(?!\.\./)([\w/]+\.(?:tsv|toml))"', rf'"../{lang}/\1"', text)
    if name != "default":
        text = text.replace('"default"', '"base"').replace("\ndefault = ", "\nbase = ")
        text = text.replace(f"\n{name} = ", "\ndefault = ")
    (directory / "rules.toml").write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("lang", "name", "cases_name"),
    [("en", "default", "en_ordinary"), ("en", "finance", "en_finance"), ("id", "default", "id")],
)
def test_released_rules_file_scores_as_the_bundled_lexicon(lang, name, cases_name, tmp_path):
    copy_released_rules(lang, name, tmp_path)
    copy, bundled = load_lexicon(lang, tmp_path), load_bundled_lexicon(lang, name)
    assert copy.valences == bundled.valences
    lines = (TESTS / "cases" / f"{cases_name}.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines]
    expected = list(analyze(texts, lang=lang, lexicon=name))
    assert list(analyze(texts, lang=lang, lexicon=copy)) == expected


def test_moved_files_map_missing_paths_to_existing_ones():
    moved_files = tomllib.loads((LEXICONS_DIRECTORY / "moved_files.toml").read_text("utf-8"))
    for old_path, new_paths in moved_files.items():
        assert not (LEXICONS_DIRECTORY / old_path).exists()
        assert all((LEXICONS_DIRECTORY / path).is_file() for path in new_paths)


def test_user_file_at_a_moved_path_takes_precedence(tmp_path):
    for name in ("id", "custom"):
        (tmp_path / name).mkdir()
    (tmp_path / "id" / "cues.tsv").write_text("zorp\t2\n")
    (tmp_path / "custom" / "rules.toml").write_text('lexicons.default = ["../id/cues.tsv"]')
    assert load_lexicon("id", tmp_path / "custom").valences["zorp"] == 2


def test_moved_path_without_parent_prefix_is_an_error(tmp_path):
    (tmp_path / "rules.toml").write_text('lexicons.default = ["id/cues.tsv"]')
    with pytest.raises(InputError, match="not a file or a lexicon"):
        load_lexicon("id", tmp_path)
