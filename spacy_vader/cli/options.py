"""The options that commands share. See `command_builder` for how a dataclass groups them."""

from collections.abc import Iterable
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from click import IntRange

from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.lexicon.keywords import SettingKeywords

_FORMAT_HELP = (
    "The input's format, if its suffix does not say: csv, tsv, jsonl, json, xlsx, xls, ods, "
    "parquet, spacy, lines (a text a line) or document (one text)."
)
_COLUMN_HELP = "The column of texts. Repeat it to read several as one text."
_SHEET_HELP = "A workbook's sheet, by its name or its number from 1."
_ENCODING_HELP = "The input's encoding, if it is not UTF-8."
_HEADER_HELP = "Whether a table has a header."
_LABEL_MAP_HELP = 'What the labels mean, such as "1..2=negative,3=skip,4..5=positive".'
_LEXICON_OPTION = SettingKeywords.__annotations__["lexicon"].__metadata__[0]


class Option:
    """The names of an option, and the keywords for `click.Option` that its type does not imply."""

    def __init__(self, *names: str, **settings: Any) -> None:
        self.names = names
        self.settings = settings


class SourcesArgument(NamedTuple):
    """The argument for a command's input files, which may be glob patterns."""

    metavar: str
    help: str


def create_option(name: str, metavar: str, help: str, *aliases: str) -> Option:
    """Create an option that takes a value and does not print its default in the help."""
    return Option(name, *aliases, metavar=metavar, help=help, show_default=False)


def create_count_option(name: str, help: str) -> Option:
    """Create an option that takes an integer of 0 or more."""
    return Option(name, metavar="N", help=help, type=IntRange(min=0))


def expand_patterns(sources: Iterable[str]) -> list[str]:
    """Replace each glob pattern in `sources` by its matches, which Windows shells do not do.

    Click's own expansion would also rewrite the values of options such as `--text`.
    """
    return [
        path
        for source in sources
        for path in ([] if Path(source).exists() else sorted(glob(source))) or [source]  # noqa: PTH207
    ]


Sources = Annotated[
    list[str] | None, SourcesArgument("INPUT...", "Files, or - for standard input.")
]
Lang = Annotated[
    str | None,
    create_option("--lang", "CODE", "en (the default), id, or any other with --lexicon."),
]
LexiconName = Annotated[str | None, create_option("--lexicon", "NAME", _LEXICON_OPTION.help)]
AspectsOption = Annotated[
    str | None,
    create_option("--aspects", "FILE", 'Aspects to score, in lines like "food: pizza, soup".'),
]
OutputDirectory = Annotated[
    Path, create_option("--output", "DIR", "The pipeline directory to write.", "-o")
]
KeepGroupWords = Annotated[
    bool, Option("--keep-group-words", help="Let words for groups of people take a value.")
]
Texts = Annotated[
    list[str] | None,
    create_option("--text", "TEXT", "A text to use instead of a file; repeatable."),
]


@dataclass(frozen=True)
class ReaderOptions:
    """The options that say how to read a corpus, for `open_corpus`."""

    column: Annotated[list[str] | None, create_option("--column", "NAME", _COLUMN_HELP)] = None
    sheet: Annotated[str | None, create_option("--sheet", "NAME", _SHEET_HELP)] = None
    format: Annotated[str | None, create_option("--format", "NAME", _FORMAT_HELP)] = None
    encoding: Annotated[str, create_option("--encoding", "NAME", _ENCODING_HELP)] = "utf-8"
    header: Annotated[bool | None, Option("--header/--no-header", help=_HEADER_HELP)] = None


@dataclass(frozen=True)
class LabelOptions:
    """The options that locate and interpret the labels, for `LabelledCorpus`."""

    label_column: Annotated[
        str | None, create_option("--label-column", "NAME", "The column of labels.")
    ] = None
    score_column: Annotated[
        str | None, create_option("--score-column", "NAME", "The column of scores.")
    ] = None
    label_map: Annotated[str | None, create_option("--label-map", "MAP", _LABEL_MAP_HELP)] = None


@dataclass(frozen=True, kw_only=True)
class ScorerOptions:
    """The language or the pipeline to score with, and the settings that were given."""

    lang: Lang = None
    model: Annotated[
        str | None, create_option("--model", "DIR", "A saved or installed pipeline.")
    ] = None
    settings: SettingKeywords

    @property
    def input_paths(self) -> list[Any]:
        """The paths that may be read, and so must not be overwritten."""
        return [self.model, self.settings.get("lexicon"), self.settings.get("overrides")]

    def create_scorer(self, aspects: object = None) -> BatchScorer:
        """Create the scorer for these options and `aspects`."""
        return BatchScorer(self.lang, self.model, self.settings, aspects)
