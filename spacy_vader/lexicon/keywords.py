"""The one list of settings, from which signatures, the factory's config and options are derived."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypedDict, TypeVar, get_args

if TYPE_CHECKING:
    from spacy_vader.lexicon import Lexicon

Function = TypeVar("Function", bound=Callable[..., Any])


class SettingOption(NamedTuple):
    """The command-line option of a setting. By default it is a repeatable word."""

    name: str
    help: str
    metavar: str = "WORD"
    value_type: Any = list[str]


_LEXICON_HELP = 'A file, a directory, or for English "default", "vader" or "finance".'

Words = Iterable[str] | None


class EntryKeywords(TypedDict, total=False):
    """The settings that give the terms and their valences."""

    lexicon: Annotated[
        "str | PathLike[str] | Lexicon | None",
        SettingOption("--lexicon", _LEXICON_HELP, "NAME", str),
    ]
    overrides: Annotated[
        Mapping[str, float | None] | Iterable[Any] | str | PathLike[str] | None,
        SettingOption("--overrides", "Terms to add, change or remove, with valences.", "FILE", str),
    ]


class ScoringKeywords(TypedDict, total=False):
    """The settings that turn valences into a compound and a label."""

    threshold: Annotated[
        float | None,
        SettingOption("--threshold", "Positive from T up, and negative from -T down.", "T", float),
    ]
    aggregate: Annotated[
        str | None, SettingOption("--aggregate", "sum, sentences or mean.", "HOW", str)
    ]
    min_n: Annotated[
        float | None,
        SettingOption("--min-n", "With mean, divide by at least N words.", "N", float),
    ]


class CueKeywords(TypedDict, total=False):
    """The settings that add cue words to the rules."""

    negators: Annotated[Words, SettingOption("--negator", "Add a negator; repeatable.")]
    boosters: Annotated[Words, SettingOption("--booster", "Add a booster; repeatable.")]
    dampeners: Annotated[Words, SettingOption("--dampener", "Add a dampener; repeatable.")]
    contrast_words: Annotated[
        Words, SettingOption("--contrast-word", 'Add a word like "but"; repeatable.')
    ]
    good_quantities: Annotated[
        Words, SettingOption("--good-quantity", 'Add a word like "sales"; repeatable.')
    ]
    bad_quantities: Annotated[
        Words, SettingOption("--bad-quantity", 'Add a word like "costs"; repeatable.')
    ]


class SettingKeywords(EntryKeywords, ScoringKeywords, CueKeywords):
    """Every setting."""


class LearningKeywords(EntryKeywords, CueKeywords):
    """The settings that learning does not choose itself."""


def expand_settings_signature(function: Function) -> Function:
    """Replace `**settings: Unpack[...]` by its names in the signature that `help` and spaCy read.

    The function is not wrapped, so a call costs no more, and a misspelled setting still gets the
    error that lists the valid ones.
    """
    signature = inspect.signature(function)
    *parameters, settings = signature.parameters.values()
    (keywords,) = get_args(settings.annotation)
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
        for name in keywords.__annotations__
    ]
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    return function
