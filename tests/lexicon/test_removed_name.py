"""The lexicon name "extended" is rejected as a setting, but still opens in stored files."""

import json
from pathlib import Path

import pytest

from spacy_vader import InputError, analyze, lss
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.lexicon.settings import Settings

STORED_DIRECTORY = Path(__file__).parents[1] / "stored" / "release-0.2.0"


def test_extended_as_setting_is_rejected_with_bundled_names():
    with pytest.raises(InputError, match=r'"extended" is not a.*"vader".*"default".*"finance"\.$'):
        analyze("good", lexicon="extended")


def test_extended_in_lexicon_file_loads_default_rules(tmp_path):
    (tmp_path / "a.tsv").write_text("# language = en\n# rules = extended\nzorp\t2\n")
    lexicon = Settings("en", {"lexicon": tmp_path / "a.tsv"}).resolve()
    assert (lexicon.rules, lexicon.grammar) == ("default", load_bundled_lexicon("en").grammar)


def test_extended_in_rules_file_loads_default_lexicon(tmp_path):
    (tmp_path / "rules.toml").write_text('lexicons.default = ["extended", "words.tsv"]')
    (tmp_path / "words.tsv").write_text("zorp\t2\n")
    lexicon, default = Settings("en", {"lexicon": tmp_path}).resolve(), load_bundled_lexicon("en")
    assert lexicon.valences == default.valences | {"zorp": 2}
    assert lexicon.grammar == default.grammar


def test_extended_defined_by_user_takes_precedence(tmp_path):
    (tmp_path / "rules.toml").write_text(
        'lexicons = {default = ["extended"], extended = ["a.tsv"]}'
    )
    (tmp_path / "a.tsv").write_text("zorp\t2\n")
    valences = Settings("en", {"lexicon": tmp_path}).resolve().valences
    assert "zorp" in valences
    assert "good" not in valences


def test_extended_in_lss_model_loads_default_rules(tmp_path):
    fields = json.loads((STORED_DIRECTORY / "lss.json").read_bytes())
    (tmp_path / "lss.json").write_text(json.dumps(fields | {"rules": "extended"}))
    lexicon = lss.load(tmp_path / "lss.json").to_lexicon()
    assert (lexicon.rules, lexicon.grammar) == ("default", load_bundled_lexicon("en").grammar)
