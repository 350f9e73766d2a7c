"""The parts of an explanation, as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from spacy_vader.result import Opinion, Sentiment
from spacy_vader.scoring import Rule


@dataclass(frozen=True, slots=True)
class Step:
    """One rule's effect: the cue that triggered it, and the value after it."""

    rule: Rule
    cue: str
    value: float


@dataclass(frozen=True, slots=True)
class ScoredWord:
    """A word or phrase that matches a lexicon entry. Offsets count from the start of the Doc."""

    text: str
    start_char: int
    end_char: int
    term: str  # the lexicon's entry
    lexicon_value: float
    steps: tuple[Step, ...]
    valence: float  # after the rules of its own sentence, as in `token._.valence`
    weight: float  # from the rules that apply across sentences

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that acted, in order."""
        return tuple(step.rule for step in self.steps)

    @property
    def contribution(self) -> float:
        """The amount that it adds to the sum behind the compound."""
        return self.valence * self.weight


@dataclass(frozen=True, slots=True)
class ScoredSentence:
    """A sentence, or the part of one that the explained span covers, scored by itself."""

    text: str
    start_char: int
    end_char: int
    sentiment: Sentiment
    words: tuple[ScoredWord, ...]


@dataclass(frozen=True, slots=True)
class ScoredTarget:
    """A mention of an aspect, an entity or a given span, with its opinion."""

    text: str
    start_char: int
    end_char: int
    name: str  # its key in `doc._.opinions`
    opinion: Opinion


@dataclass(frozen=True, slots=True, repr=False)
class ExplanationData(Sequence[ScoredWord]):
    """A text's score, its sentences, and its scored words, of which it is a sequence."""

    text: str
    start_char: int
    sentiment: Sentiment
    sentences: tuple[ScoredSentence, ...]
    words: tuple[ScoredWord, ...]
    aggregate: str  # the aggregation method
    emphasis: float  # what "!" and "?" add to the words' contributions under "sum"
    targets: tuple[ScoredTarget, ...] = ()  # those that `vader_targets` found

    def to_dict(self) -> dict[str, Any]:
        """Return the score and each sentence with its words, as plain values for JSON or YAML."""
        targets = {"targets": list(map(_serialize_target, self.targets))} if self.targets else {}
        return {
            "text": self.text,
            "start_char": self.start_char,
            "sentiment": dict(self.sentiment),
            "aggregate": self.aggregate,
            "emphasis": self.emphasis,
            "sentences": [_serialize_sentence(sentence) for sentence in self.sentences],
            **targets,
        }

    def __iter__(self) -> Iterator[ScoredWord]:
        return iter(self.words)

    @overload
    def __getitem__(self, index: int) -> ScoredWord: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ScoredWord, ...]: ...
    def __getitem__(self, index: int | slice) -> ScoredWord | tuple[ScoredWord, ...]:
        return self.words[index]

    def __len__(self) -> int:
        return len(self.words)


def _serialize_sentence(sentence: ScoredSentence) -> dict[str, Any]:
    """Convert `sentence` and its words to plain values."""
    words = list(map(_serialize_word, sentence.words))
    return _get_fields(sentence) | {"sentiment": dict(sentence.sentiment), "words": words}


def _serialize_word(word: ScoredWord) -> dict[str, Any]:
    """Convert `word` and its steps to plain values."""
    steps = [_get_fields(step) | {"rule": step.rule.value} for step in word.steps]
    return _get_fields(word) | {"steps": steps, "contribution": word.contribution}


def _serialize_target(target: ScoredTarget) -> dict[str, Any]:
    """Convert `target` and its opinion to plain values."""
    words = list(map(dict, target.opinion.words))
    return _get_fields(target) | {"opinion": {**target.opinion, "words": words}}


def _get_fields(record: Step | ScoredWord | ScoredSentence | ScoredTarget) -> dict[str, Any]:
    """Return the fields of a dataclass without the deep copy that `asdict` makes."""
    return {name: getattr(record, name) for name in record.__slots__}
