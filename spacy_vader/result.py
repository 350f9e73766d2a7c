"""The result types: a text's sentiment, a target's opinion, and their label."""

from enum import StrEnum
from typing import Any, Final, Literal, get_type_hints

# The compound, then the positive, neutral and negative ratios.
ScoreValues = tuple[float, float, float, float]


class Label(StrEnum):
    """A polarity class. Each member compares equal to its name in lowercase."""

    POSITIVE = "positive"
    NEUTRAL = "neutral"
    NEGATIVE = "negative"


class _Result(dict[str, Any]):
    """A dict with one typed property for each of its keys."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source_type: Any, handler: Any) -> Any:
        """Describe the properties as fields, so that Pydantic validates and serializes the type."""
        from pydantic_core import core_schema

        field_types = {
            name: get_type_hints(member.fget)["return"]
            for base in reversed(cls.__mro__)
            for name, member in vars(base).items()
            if isinstance(member, property)
        }
        # The dict holds a label as a plain string, which Pydantic's enum serializer warns about.
        label_type = Literal[*LABELS]  # type: ignore[valid-type]
        fields = {
            name: core_schema.typed_dict_field(
                handler.generate_schema(label_type if field_type is Label else field_type)
            )
            for name, field_type in field_types.items()
        }
        return core_schema.no_info_after_validator_function(
            cls, core_schema.typed_dict_schema(fields), ref=f"{cls.__module__}.{cls.__qualname__}"
        )


class _LabeledResult(_Result):
    """A result with a compound score and the label that it implies."""

    __slots__ = ()

    @property
    def label(self) -> Label:
        """The polarity class, from comparing `compound` with the thresholds."""
        return LABELS[self["label"]]

    @property
    def compound(self) -> float:
        """The overall score, from -1 to 1."""
        compound: float = self["compound"]
        return compound


class Sentiment(_LabeledResult):
    """The sentiment of a text. It is a dict, so JSON and DataFrames need no conversion."""

    __slots__ = ()

    @property
    def positive(self) -> float:
        """The positive words' proportion of the text's total weight, from 0 to 1."""
        positive: float = self["positive"]
        return positive

    @property
    def neutral(self) -> float:
        """The unscored words' proportion of the text's total weight, from 0 to 1."""
        neutral: float = self["neutral"]
        return neutral

    @property
    def negative(self) -> float:
        """The negative words' proportion of the text's total weight, from 0 to 1."""
        negative: float = self["negative"]
        return negative

    def __repr__(self) -> str:
        return (
            f"Sentiment(label='{self.label}', compound={self.compound}, positive={self.positive}, "
            f"neutral={self.neutral}, negative={self.negative})"
        )


class OpinionWord(_Result):
    """A word or phrase that contributes to an opinion. It is a dict, like `Sentiment`."""

    __slots__ = ()

    @property
    def text(self) -> str:
        """The source text, with any nearby cue that inverted its polarity, as in `not clean`."""
        return str(self["text"])

    @property
    def start(self) -> int:
        """The character offset at which `text` starts in the document."""
        return int(self["start"])

    @property
    def end(self) -> int:
        """The character offset at which `text` ends in the document."""
        return int(self["end"])

    @property
    def contribution(self) -> float:
        """The part of the valence that is attributed to the target."""
        return float(self["contribution"])


class Opinion(_LabeledResult):
    """The sentiment that a text expresses toward one target. It is a dict, like `Sentiment`."""

    __slots__ = ()

    @property
    def words(self) -> list[OpinionWord]:
        """The contributing words, by descending absolute contribution."""
        words: list[OpinionWord] = self["words"]
        return words

    def __repr__(self) -> str:
        return f"Opinion(label='{self.label}', compound={self.compound}, words={self.words})"


# Looking up a member on an enum is slow enough to show in the cost of a short text.
_POSITIVE: Final = Label.POSITIVE
_NEUTRAL: Final = Label.NEUTRAL
_NEGATIVE: Final = Label.NEGATIVE
LABELS: Final = {label.value: label for label in Label}


def classify_compound(compound: float, lower: float, upper: float) -> Label:
    """Classify `compound` by the `lower` and `upper` thresholds. Zero is always neutral."""
    if not compound:
        return _NEUTRAL
    if compound >= upper:
        return _POSITIVE
    return _NEGATIVE if compound <= lower else _NEUTRAL
