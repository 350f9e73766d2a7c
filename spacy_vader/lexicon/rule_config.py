"""A lexicon's cues and rule parameters: the merged content of its rules files."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from spacy_vader.errors import InputError
from spacy_vader.lexicon.entries import check_term, normalize_text
from spacy_vader.lexicon.schema import check_pattern, check_value

# The cue list of the terms that are never weak, whatever their valence.
STRONG_TERMS_KEY = "firm_words"
# The cue list of the terms that take precedence over the phrases that contain them.
PRIORITY_TERMS_KEY = "priority_words"
# These cue lists classify sentiment terms, so a term stays in them when its valence changes.
_TERM_CLASS_KEYS = ("things", "comparatives", "pure_praise")


@dataclass(frozen=True)
class NegationConfig:
    """The [negation] table, which docs/rules-file.md describes. The defaults are VADER's."""

    factor: float = -0.74
    mild_factor: float = -0.5
    lone_factor: float = 1.0
    gap: int | None = None
    reach: int = 6
    fragments: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
    stops_at_clause: bool = False
    spares_emoticons: bool = False

    def get_exception_words(self) -> set[str]:
        """Return the literal words in the `exceptions` patterns."""
        return set(re.findall(r"\w+", re.sub(r"\\.", " ", " ".join(self.exceptions))))

    @cached_property
    def exception_pattern(self) -> re.Pattern[str]:
        """The alternation of all the `exceptions` patterns."""
        # A global flag such as "(?x)" must become a scoped flag inside an alternation.
        groups = (re.sub(r"^(\(\?(\w+)\))?", r"(?\2:", text, count=1) for text in self.exceptions)
        return re.compile("|".join(f"{group})" for group in groups) or "(?!)")


@dataclass(frozen=True)
class DegreeConfig:
    """The [degree] table: two behaviors of VADER's boosters and dampeners."""

    crosses_commas: bool = False  # the scope crosses a comma, even where that of a negator does not
    crosses_zero: bool = False  # a dampener may invert the polarity of a small valence


@dataclass(frozen=True)
class ClauseConfig:
    """The [clauses] table: the scope of a cue such as "if", and the factors applied inside it."""

    reach: int = 5  # the window size, in words
    conceded: float = 0.5  # the factor for a concession
    supposed: float = 0.5  # the factor for a condition
    # The factor for a wish, an expectation or a past state. None means the negation factor.
    denied: float | None = None


@dataclass(frozen=True)
class SpellingConfig:
    """The [spelling] table: how a surface form is normalized to a lexicon term."""

    stretch: int = 3  # the minimum number of repeated letters in an elongation
    reduplication: bool = False
    hashtags: bool = False
    figures: bool = False  # whether numbers, signed percentages and tickers are recognized
    magnitudes: dict[str, float] = field(default_factory=dict)  # "bn" is 1e9
    clitics: list[str] = field(default_factory=list)
    fused_prefixes: list[str] = field(default_factory=list)
    fused_suffixes: list[str] = field(default_factory=list)
    patterns: dict[str, str] = field(default_factory=dict)
    variants: dict[str, list[str]] = field(default_factory=dict)
    endings: dict[str, list[str]] = field(default_factory=dict)
    elisions: dict[str, str] = field(default_factory=dict)
    # Like `endings`, but only for matching aspects.
    plurals: dict[str, list[str]] = field(default_factory=dict)
    # The suffixes that a report strips, to count "delayed" with "delay".
    report_endings: list[str] = field(default_factory=list)


_PARAMETER_TABLES: dict[str, Any] = {
    "negation": NegationConfig,
    "clauses": ClauseConfig,
    "degree": DegreeConfig,
    "spelling": SpellingConfig,
}
RULES_FILE_SCHEMA: dict[str, Any] = {
    "cues": dict[str, list[str]],
    "without": dict[str, list[str]],
    **_PARAMETER_TABLES,
}
_STORED_SCHEMA = RULES_FILE_SCHEMA | {"ignored": list[str], "groups": list[str]}


@dataclass(frozen=True)
class RuleConfig:
    """The language-specific data that the rules use."""

    cues: dict[str, list[str]] = field(default_factory=dict)
    negation: NegationConfig = field(default_factory=NegationConfig)
    spelling: SpellingConfig = field(default_factory=SpellingConfig)
    # Removed terms, which must not be normalized to another term.
    ignored: list[str] = field(default_factory=list)
    clauses: ClauseConfig = field(default_factory=ClauseConfig)
    degree: DegreeConfig = field(default_factory=DegreeConfig)
    # Globs for identity terms, from the groups.txt of a user's directory.
    groups: list[str] = field(default_factory=list)
    # The location that first defined each cue list, for the error about an unknown list name.
    sources: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def from_dict(cls, tables: Mapping[str, Any], location: str) -> Self:
        """Validate and deserialize the result of `to_dict`. Errors name `location`."""
        check_value(dict(tables), _STORED_SCHEMA, "", location)
        cues = {name: list(terms) for name, terms in tables.get("cues", {}).items()}
        return cls(
            cues,
            ignored=list(tables.get("ignored", [])),
            groups=list(tables.get("groups", [])),
            sources=dict.fromkeys(cues, location),
        )._with_parameters(tables, location)

    def to_dict(self) -> dict[str, Any]:
        """Serialize to JSON-compatible tables."""
        return {name: table for name, table in asdict(self).items() if name != "sources"}

    @classmethod
    def from_comments(cls, comments: Mapping[str, str], location: str) -> Self:
        """Deserialize the result of `to_comments`, skipping a lexicon file's other settings."""
        tables: dict[str, Any] = {}
        for name, text in comments.items():
            table, _, key = name.partition(".")
            if key or table in _STORED_SCHEMA:
                try:
                    value = json.loads(text)
                except ValueError:
                    raise InputError(f"{location}: {name} is {text:.60}; expected JSON.") from None
                tables[table] = {**tables.get(table, {}), key: value} if key else value
        return cls.from_dict(tables, location)

    def to_comments(self) -> dict[str, str]:
        """Serialize to dotted names and JSON values, for the comments of a lexicon file."""
        values: dict[str, Any] = {}
        for name, table in self.to_dict().items():
            if isinstance(table, dict):
                values |= {f"{name}.{key}": value for key, value in table.items()}
            else:
                values[name] = table
        return {name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}

    def with_tables(self, tables: Mapping[str, Any], location: str) -> Self:
        """Return a copy with a rules file applied: [without] removes cues, and [cues] adds them."""
        check_value(dict(tables), RULES_FILE_SCHEMA, "", location)
        tables = {
            name: {
                key: _normalize_value(value, key, f"{location}: {name}.{key}")
                for key, value in table.items()
            }
            for name, table in tables.items()
        }
        cues = dict(self.cues)
        for name, terms in tables.get("without", {}).items():
            removed_cues = set(cues.get(name, []) if terms == ["*"] else terms)
            cues[name] = [cue for cue in cues.get(name, []) if cue not in removed_cues]
        for name, terms in tables.get("cues", {}).items():
            cues[name] = [*cues.get(name, []), *terms]
        sources = dict.fromkeys(cues, location) | self.sources
        return replace(self, cues=cues, sources=sources)._with_parameters(tables, location)

    def _with_parameters(self, tables: Mapping[str, Any], location: str) -> Self:
        """Return a validated copy with the parameter tables applied.

        A nested table such as `spelling.variants` is merged. Any other value is replaced.
        """
        merged_tables = {}
        for name in _PARAMETER_TABLES:
            current = getattr(self, name)
            changes = {
                key: getattr(current, key) | value if isinstance(value, dict) else value
                for key, value in tables.get(name, {}).items()
            }
            merged_tables[name] = replace(current, **changes)
        config = replace(self, **merged_tables)
        if (stretch := config.spelling.stretch) < 2:
            raise InputError(f"{location}: spelling.stretch is {stretch}; it must be 2 or more.")
        for term, pattern in tables.get("spelling", {}).get("patterns", {}).items():
            check_pattern(pattern, f"spelling.patterns.{term}", location)
            # The normalizer wraps it in a group, where a global flag is invalid.
            check_pattern(f"(?:{pattern})", f"spelling.patterns.{term}", location)
        for pattern in tables.get("negation", {}).get("exceptions", []):
            check_pattern(pattern, "negation.exceptions", location)
        try:
            _ = config.negation.exception_pattern
        except re.error as error:
            raise InputError(
                f"{location}: negation.exceptions cannot be combined into one pattern: {error.msg}."
            ) from None
        return config

    def with_user_cues(self, user_cues: Mapping[str, Iterable[str]]) -> Self:
        """Return a copy in which each term of `user_cues` is in that cue list and in no other.

        A term that is already in the list's category is left as it is.
        """
        config = self
        for name, terms in user_cues.items():
            new_terms = sorted(set(terms) - self.get_cues_in_category(name))
            config = config._remove_cues(new_terms).with_appended_cues(name, new_terms)
            config = config.with_priority_terms(new_terms)
        return config

    def with_appended_cues(self, name: str, terms: Iterable[str]) -> Self:
        """Return a copy with `terms` appended to the cue list `name`."""
        return replace(self, cues=self.cues | {name: [*self.cues.get(name, []), *terms]})

    def with_priority_terms(self, terms: Iterable[str]) -> Self:
        """Return a copy with `terms` appended to the priority terms, if there is such a list."""
        has_list = PRIORITY_TERMS_KEY in self.cues
        return self.with_appended_cues(PRIORITY_TERMS_KEY, terms) if has_list else self

    def with_scored_terms(self, terms: Collection[str]) -> Self:
        """Return a copy in which `terms` are scored in every context instead of acting as cues."""
        # A negator with a valence must still negate, or "not good" would be positive.
        config = self._remove_cues(terms, kept_categories=("negators", *_TERM_CLASS_KEYS))
        quantities = [term for term in self.cues.get("quantities", []) if term in terms]
        return config.with_appended_cues("things", quantities) if quantities else config

    def with_ignored_terms(self, terms: Collection[str]) -> Self:
        """Return a copy in which `terms` are neither cues nor forms of other terms."""
        return replace(self._remove_cues(terms), ignored=[*self.ignored, *terms])

    def get_cues_in_category(self, category: str) -> set[str]:
        """Return the terms of all the cue lists in `category`, such as "negators"."""
        names = [name for name in self.cues if _get_cue_category(name) == category]
        return {cue for name in names for cue in self.cues[name]}

    def _remove_cues(self, terms: Collection[str], kept_categories: Collection[str] = ()) -> Self:
        """Return a copy with `terms` removed from the cue lists outside `kept_categories`."""
        cues = {
            name: [cue for cue in cue_list if cue not in terms]
            for name, cue_list in self.cues.items()
            if _get_cue_category(name) not in kept_categories
        }
        return replace(self, cues=self.cues | cues)


def _normalize_value(value: Any, key: str, location: str) -> Any:
    """Normalize the terms in the value of a rules file's `key` as the tokenizer normalizes text."""
    if isinstance(value, dict):
        return {
            normalize_text(term).lower(): _normalize_value(item, key, location)
            for term, item in value.items()
        }
    if isinstance(value, list):
        return [_normalize_value(item, key, location) for item in value]
    if not isinstance(value, str) or (key in ("endings", "plurals") and not value):
        return value
    if key in ("exceptions", "patterns"):  # regular expressions, in which case is significant
        return normalize_text(value)
    term = check_term(value, location)
    is_cased_emoticon = key == "only_at_end" and not term.isalpha()
    return term if is_cased_emoticon else term.lower()


def _get_cue_category(list_name: str) -> str:
    """Return the setting that a cue list belongs to, such as "negators" for "mild_negators"."""
    return "negators" if list_name.endswith("negators") else list_name.removeprefix("trailing_")
