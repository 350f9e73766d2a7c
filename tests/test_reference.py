"""The reference and `help` show every public name and every argument."""

import dataclasses
import inspect
import pydoc
import re
from operator import attrgetter
from pathlib import Path

import pytest
import spacy

import spacy_vader
from spacy_vader.lexicon.settings import SCORING_NAMES, SETTING_NAMES

PAGE = (Path(__file__).parent.parent / "docs" / "reference.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^#+ `?([^`\n]+)`?\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S))
PUBLIC = [*spacy_vader.__all__, *(f"lss.{name}" for name in spacy_vader.lss.__all__)]
# Users make these themselves. The other classes are results.
CONSTRUCTED_CLASSES = {"SentimentIntensityAnalyzer", "VaderSentiment", "VaderTargets"}
CALLABLES = [
    n for n in PUBLIC if n in CONSTRUCTED_CLASSES or inspect.isfunction(attrgetter(n)(spacy_vader))
]
CLASSES = [n for n in PUBLIC if inspect.isclass(attrgetter(n)(spacy_vader))]
# spaCy documents the first of these, and `analyzer` is an inner part.
UNLISTED = {"pipe", "predict", "set_annotations", "score", "to_disk", "from_disk", "to_bytes"}
UNLISTED |= {"from_bytes", "name", "analyzer"}
TAKE_SETTINGS = [name for name in CALLABLES if "**settings)`" in SECTIONS.get(name, "")]


def get_declared_parameters(function):
    """Return the parameters as the source has them, with `**settings` and without `self`."""
    function = function.__init__ if inspect.isclass(function) else function
    undecorated = type(function)(
        function.__code__, {}, None, function.__defaults__, function.__closure__
    )
    undecorated.__kwdefaults__ = function.__kwdefaults__
    return [
        parameter
        for parameter in inspect.signature(undecorated).parameters.values()
        if parameter.name != "self"
    ]


def format_call(name, function):
    signature = str(inspect.Signature(get_declared_parameters(function))).replace("'", '"')
    return name + re.sub(r"<function (\w+) at \w+>", r"\1", signature)


def check_arguments(name, function):
    assert f"`{format_call(name, function)}`" in SECTIONS[name]
    for parameter in get_declared_parameters(function):
        assert parameter.kind is parameter.VAR_KEYWORD or f"`{parameter.name}`" in SECTIONS[name]


@pytest.mark.parametrize("name", PUBLIC)
def test_every_name_has_a_section(name):
    assert SECTIONS[name].strip()


@pytest.mark.parametrize("name", CALLABLES)
def test_every_argument_is_documented_with_its_default(name):
    check_arguments(name, attrgetter(name)(spacy_vader))


def test_spark_arguments_are_documented():
    check_arguments(
        "spark.add_sentiment",
        pytest.importorskip("spacy_vader.spark", exc_type=ImportError).add_sentiment,
    )


@pytest.mark.parametrize("name", CLASSES)
def test_every_member_is_listed(name):
    cls = attrgetter(name)(spacy_vader)
    members = {member: value for member, value in vars(cls).items() if member[0] != "_"}
    if dataclasses.is_dataclass(cls):
        members |= dict.fromkeys(field.name for field in dataclasses.fields(cls))
    for member, value in members.items():
        # The rules have a page of their own.
        if isinstance(value, spacy_vader.Rule) or (name.startswith("Vader") and member in UNLISTED):
            continue
        text = format_call(member, value) if inspect.isfunction(value) else member
        assert f"`{text}`" in SECTIONS[name]


@pytest.mark.parametrize(
    ("factory", "section"),
    [("vader_sentiment", "VaderSentiment"), ("vader_targets", "VaderTargets")],
)
def test_the_components_settings_and_attributes_are_listed(factory, section):
    meta = spacy.blank("en").get_factory_meta(factory)
    for setting in meta.default_config:
        assert f"`{setting}`" in SECTIONS["Settings" if setting in SETTING_NAMES else section]
    for attribute in meta.assigns:
        assert f"`{attribute}" in SECTIONS["Extension attributes"]


@pytest.mark.parametrize("name", TAKE_SETTINGS)
def test_help_names_the_settings(name):
    text = pydoc.render_doc(getattr(spacy_vader, name), renderer=pydoc.plaintext)
    assert "**settings: Unpack" not in text
    for setting in SETTING_NAMES:
        is_accepted = not (name == "learn" and setting in SCORING_NAMES)
        assert (f"{setting}=None" in text) == is_accepted


def test_misspelled_setting_error_lists_valid_names():
    with pytest.raises(spacy_vader.InputError, match=r'"treshold" is not a setting.*threshold'):
        spacy_vader.analyze("good", treshold=0.1)
