"""The rule table, the cue flags, and the manual's recipe for adding a rule."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

import spacy_vader
from spacy_vader import Rule
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.scoring import CLASS_FLAGS, TRIGGER_FLAGS, cues
from spacy_vader.scoring.rules import clauses
from spacy_vader.scoring.rules.spec import RuleSpec, Stage
from spacy_vader.scoring.rules.table import RULE_TABLE

CONTRIBUTING_PAGE = Path(__file__).parents[2] / "CONTRIBUTING.md"
RULE_SPECS = [spec for specs in RULE_TABLE.values() for spec in specs]


def extend_vader_rules(tables):
    lexicon = load_bundled_lexicon("en", "vader")
    return replace(lexicon, grammar=lexicon.grammar.with_tables(tables, "mine.toml"))


def test_table_lists_stages_in_execution_order():
    assert list(RULE_TABLE) == list(Stage)


def test_table_has_row_for_every_rule_except_repeat():
    assert {spec.name for spec in RULE_SPECS if spec.name} == set(Rule) - {Rule.REPEAT}


def test_rule_names_are_plain_strings():
    assert {type(spec.name) for spec in RULE_SPECS} == {str}


def test_required_cue_lists_exist():
    required_lists = {spec.requires for spec in RULE_SPECS if spec.requires}
    assert required_lists < TRIGGER_FLAGS.keys() | CLASS_FLAGS.keys()


@pytest.mark.parametrize("flags", [TRIGGER_FLAGS, CLASS_FLAGS], ids=["trigger", "class"])
def test_flags_fit_in_unboxed_integer(flags):
    assert sum(flags.values()).bit_length() <= 62


def test_manual_recipe_adds_working_rule(monkeypatch):
    section = (
        CONTRIBUTING_PAGE.read_text("utf-8").partition("## Adding a rule")[2].partition("\n## ")[0]
    )
    flag, function, member, row, words = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    cues_namespace, clauses_namespace, enum_namespace = {**vars(cues)}, {**vars(clauses)}, {}
    with patch.dict(TRIGGER_FLAGS):
        exec(flag, cues_namespace)
        clauses_namespace["HEARSAY_WORD"] = cues_namespace["HEARSAY_WORD"]
        exec(function, clauses_namespace)
        exec(f"from enum import StrEnum\nclass Rule(StrEnum):\n    {member}", enum_namespace)
        table_namespace = {
            "RuleSpec": RuleSpec,
            "Rule": enum_namespace["Rule"],
            "HEARSAY_WORD": cues_namespace["HEARSAY_WORD"],
            "clauses": SimpleNamespace(**clauses_namespace),
        }
        stage = Stage.AFTER_ALL_MATCHES
        monkeypatch.setitem(RULE_TABLE, stage, [*eval(row, table_namespace), *RULE_TABLE[stage]])
        nlp = spacy_vader.load(lexicon=extend_vader_rules(tomllib.loads(words)))
        doc = nlp("Supposedly good, really good")
    assert [round(token._.valence, 2) for token in doc] == [0.0, 0.63, 0.0, 0.0, 2.19]


def test_later_rules_file_adds_and_removes_cues():
    lexicon = extend_vader_rules(
        {"cues": {"negators": ["scant"]}, "without": {"negators": ["not"]}}
    )
    scores = spacy_vader.analyze(["scant good", "never good", "not good"], lexicon=lexicon)
    assert [score.label for score in scores] == ["negative", "negative", "positive"]


def test_unknown_cue_list_is_rejected_with_suggestion():
    lexicon = extend_vader_rules({"cues": {"negaters": ["scant"]}})
    with pytest.raises(spacy_vader.InputError, match=r"mine\.toml.*negaters.*negators"):
        spacy_vader.analyze("good", lexicon=lexicon)
