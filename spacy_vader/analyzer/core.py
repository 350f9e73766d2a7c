"""The analyzer, which combines the tokenizer and the rule engine for one lexicon."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice, repeat

from spacy_vader.errors import InputError
from spacy_vader.io.texts import check_length, replace_surrogates
from spacy_vader.lexicon import Lexicon, RuleConfig, ScoringConfig
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.lexicon.schema import format_name_suggestion
from spacy_vader.result import Sentiment
from spacy_vader.scoring import (
    CLASS_FLAGS,
    TRIGGER_FLAGS,
    Engine,
    RuleFactors,
    SentenceMatches,
    aggregate_sentences,
)
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.tokenization import BoundaryDetector, LexiconIndex, Sentence, Tokenizer
from spacy_vader.tokenization.markup import strip_markup
from spacy_vader.tokenization.markup_alignment import align_markup

# Running one stage at a time over a few texts keeps that stage in the CPU caches.
BATCH_SIZE = 24

# A sentence's start offset, its end offset including trailing whitespace, and its score.
SentenceSpan = tuple[int, int, Sentiment]


class Analyzer:
    """A thread-safe scorer of strings that gives the component's scores without creating a Doc."""

    def __init__(self, lexicon: Lexicon) -> None:
        _check_cue_list_names(lexicon.grammar)
        self.lexicon = lexicon

    def with_scoring(self, scoring: ScoringConfig) -> "Analyzer":
        """Return an analyzer that uses `scoring` and shares this one's engine and tokenizer."""
        analyzer = Analyzer(self.lexicon.with_scoring(scoring))
        analyzer.engine, analyzer.tokenizer = self.engine, self.tokenizer
        return analyzer

    def with_special_cases(self, is_special_case: Callable[[str], bool]) -> "Analyzer":
        """Return an analyzer for which a token that passes `is_special_case` keeps its period."""
        analyzer = Analyzer(self.lexicon)
        analyzer.engine, analyzer.tokenizer = self.engine, self._create_tokenizer(is_special_case)
        return analyzer

    @cached_property
    def engine(self) -> Engine:
        """The engine that applies the lexicon's rules."""
        return Engine(self.lexicon)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer that finds the lexicon's words and the sentence boundaries."""
        return self._create_tokenizer(lambda _: False)

    def __call__(self, text: str) -> Sentiment:
        """Return the sentiment of `text`."""
        return aggregate_sentences(self.score_sentences(text), self.lexicon.scoring)

    def tokenize_text(self, text: str) -> list[Sentence]:
        """Return the sentences of the visible text, whose offsets do not count any markup."""
        check_length(text)
        return self.tokenizer.tokenize_text(strip_markup(text))

    def score_sentences(self, text: str) -> list[SentenceMatches]:
        """Return the lexicon matches of each sentence of the visible text."""
        return self.engine.score_sentences(self.tokenize_text(text))

    def score_with_offsets(self, text: str) -> tuple[ScoredText, list[Sentence]]:
        """Score and return the sentences of `text`, with offsets that count any markup."""
        check_length(text)
        text = replace_surrogates(text)
        alignment = align_markup(text, self.tokenizer, [0], bytes(1))
        sentences = alignment[0] if alignment else self.tokenizer.tokenize_text(text)
        return ScoredText(self.engine.score_sentences(sentences), self.lexicon.scoring), sentences

    def iter_sentence_spans(self, text: str) -> Iterator[SentenceSpan]:
        """Yield the offsets and the score of each sentence of `text`."""
        scored_text, _ = self.score_with_offsets(text)
        offsets = scored_text.sentence_offsets
        for index, sentence in enumerate(scored_text.sentences):
            score = aggregate_sentences([sentence], scored_text.scoring)
            yield offsets[index], offsets[index + 1], score

    def compute_factors(self, texts: Iterable[str], *, probe: bool) -> RuleFactors:
        """Compute the factor by which the rules multiply each lexicon match in `texts`.

        With `probe`, also compute the factor that a new entry would get at each word.
        """
        factors = RuleFactors(self.engine, probe)
        for text in texts:
            factors.add_text(self.tokenize_text(text))
        return factors

    def score_texts(self, texts: Iterable[str]) -> Iterator[Sentiment]:
        """Yield the sentiment of each text, reading up to `BATCH_SIZE` texts ahead."""
        iterator, scoring = iter(texts), self.lexicon.scoring
        while tokenized_texts := list(map(self.tokenize_text, islice(iterator, BATCH_SIZE))):
            scored_texts = list(map(self.engine.score_sentences, tokenized_texts))
            yield from list(map(aggregate_sentences, scored_texts, repeat(scoring)))

    @cached_property
    def _index(self) -> LexiconIndex:
        return LexiconIndex(self.lexicon, TRIGGER_FLAGS, CLASS_FLAGS)

    def _create_tokenizer(self, is_special_case: Callable[[str], bool]) -> Tokenizer:
        terminators, abbreviations, _ = load_language_data(self.lexicon.lang)
        return Tokenizer(self._index, BoundaryDetector(terminators, abbreviations, is_special_case))


def _check_cue_list_names(config: RuleConfig) -> None:
    """Raise `InputError` if `config` has a cue list that no rule reads."""
    for name in config.cues:
        if name not in TRIGGER_FLAGS and name not in CLASS_FLAGS:
            location = config.sources.get(name, "The lexicon")
            suggestion = format_name_suggestion(name, TRIGGER_FLAGS | CLASS_FLAGS)
            raise InputError(f'{location}: "{name}" is not a known cue list; {suggestion}')
