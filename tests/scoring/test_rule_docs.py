"""The manual documents every rule, cue list and key, and agrees with the bundled lexicons."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from spacy_vader import Rule, explain
from spacy_vader.lexicon import load_bundled_lexicon
from spacy_vader.lexicon.rule_config import ClauseConfig, DegreeConfig, NegationConfig
from spacy_vader.scoring import CLASS_FLAGS, TRIGGER_FLAGS
from spacy_vader.scoring.rules.spec import Stage
from spacy_vader.scoring.rules.table import RULE_TABLE
from spacy_vader.tokenization.word import CUE_WITH_VALENCE, ORTHOGRAPHIC_FLAGS

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"
LEXICON_COLUMNS = [("en", "vader"), ("en", "default"), ("en", "finance"), ("id", "default")]


def read_table_rows(file_name, heading):
    """Return the cells of each table row in a section, keyed by the name in its first cell."""
    page = (DOCS_DIRECTORY / file_name).read_text("utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)`(.*)\|$", section, re.MULTILINE)
    return {name: [cell.strip() for cell in cells.split("|")] for name, cells in rows}


RULE_ROWS = read_table_rows("rules.md", "Every rule")


def is_documented_as_enabled(column, rule):
    return RULE_ROWS[rule][3 + LEXICON_COLUMNS.index(column)] == "yes"


def find_changed_words(text, rule, lang, lexicon):
    return {word.text for word in explain(text, lang, lexicon=lexicon) if rule in word.rules}


def test_manual_has_row_for_every_rule():
    assert set(RULE_ROWS) == set(Rule)


def test_manual_has_row_for_every_cue_list_and_marks_class_lists():
    rows = read_table_rows("rules-file.md", "`[cues]`")
    markers = {name: cells[0] for name, cells in rows.items()}
    assert markers == dict.fromkeys(TRIGGER_FLAGS, "") | dict.fromkeys(CLASS_FLAGS, "†")


@pytest.mark.parametrize(
    ("table_name", "config_class"),
    [("negation", NegationConfig), ("clauses", ClauseConfig), ("degree", DegreeConfig)],
)
def test_manual_has_row_for_every_key(table_name, config_class):
    rows = read_table_rows("rules-file.md", f"`[{table_name}]`")
    assert set(rows) == {field.name for field in fields(config_class)}


@pytest.mark.parametrize("column", LEXICON_COLUMNS, ids="-".join)
def test_manual_lists_enabled_rules_of_each_lexicon(column):
    lexicon = load_bundled_lexicon(*column)
    cue_flags = sum(flag for name, flag in TRIGGER_FLAGS.items() if lexicon.grammar.cues.get(name))
    # No cue list triggers an aggregation rule, so only the test of its example covers it.
    specs = [
        spec
        for stage in Stage
        for spec in RULE_TABLE[stage]
        if spec.name and stage != Stage.AT_AGGREGATION
    ]
    enabled_rules = {
        spec.name
        for spec in specs
        if spec.trigger_flags & (cue_flags | ORTHOGRAPHIC_FLAGS | CUE_WITH_VALENCE)
        and spec.is_enabled(lexicon)
    }
    assert {
        spec.name for spec in specs if is_documented_as_enabled(column, spec.name)
    } == enabled_rules


@pytest.mark.parametrize("rule", RULE_ROWS)
def test_manual_example_triggers_its_rule(rule):
    example = RULE_ROWS[rule][1]
    text, bold_words = example.replace("*", ""), set(re.findall(r"\*\*(.*?)\*\*", example))
    enabled_columns = [
        column for column in LEXICON_COLUMNS if is_documented_as_enabled(column, rule)
    ]
    assert bold_words
    if enabled_columns:  # An example is written for the first lexicon that has its rule.
        assert bold_words <= find_changed_words(text, rule, *enabled_columns[0])
    for column in LEXICON_COLUMNS:
        assert column in enabled_columns or not find_changed_words(text, rule, *column)
