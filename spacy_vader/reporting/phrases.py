"""Find the complaints and compliments in a scored text, such as "not helpful"."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.reporting.data import CharRange
from spacy_vader.scoring import LexiconMatch, Rule
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.scoring.sentence_state import ATTENUATION_THRESHOLD
from spacy_vader.tokenization.markup import strip_markup
from spacy_vader.tokenization.suffixes import strip_suffixes

MAX_PHRASE_LENGTH = 60
MIN_STOP_WORD_VALENCE = 0.8  # A weaker stop word, such as "why", is not a phrase.

_NEGATION_RULES = {Rule.NEGATION, Rule.NEGATED_VERB}
# The cue of these rules is part of the phrase: "not helpful", "won't connect", "too small".
_PHRASE_CUE_RULES = {*_NEGATION_RULES, Rule.EXCESS, Rule.DIRECTION}
# These rules mark a match that the writer does not assert.
_UNASSERTED_RULES = {
    Rule.CONDITION,
    Rule.QUESTION,
    Rule.OPINION_OF_OTHERS,
    Rule.COURTESY,
    Rule.DENIAL,
}
_NEGATOR_LISTS = ("negators", "determiner_negators")
# A term in these cue lists is not a phrase by itself.
_CUE_ONLY_LISTS = (
    *_NEGATOR_LISTS,
    *"mild_negators excess_words courtesy_words wish_words condition_words".split(),
    *"concession_words contrast_words yes_words".split(),
)
# A term that has only words of these lists, such as "at all", is not a phrase.
_FUNCTION_WORD_LISTS = ("function_words", "fillers")
_NEGATED_KEY_PREFIX = "¬"


class PhraseOccurrence(NamedTuple):
    """One use of a phrase. "Isn't helpful" and "not very helpful" have the same `key`."""

    sign: int
    key: str
    surface_form: str
    marks: list[CharRange]


class PhraseFinder:
    """A converter from the matches of one lexicon to phrases."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._negators = collect_cues(lexicon, *_NEGATOR_LISTS)
        self._cue_only_terms = collect_cues(lexicon, *_CUE_ONLY_LISTS)
        self._function_words = collect_cues(lexicon, *_FUNCTION_WORD_LISTS)
        self._verbs = collect_cues(lexicon, "plain_verbs")
        self._stop_words = load_language_data(lexicon.lang).stop_words
        suffixes = lexicon.grammar.spelling.report_endings
        self._suffix_replacements = {suffix: ["", "e"] for suffix in suffixes}
        self._get_term_key = lru_cache(maxsize=50_000)(self._compute_term_key)

    def iter_phrases(
        self, text: str, scored_text: ScoredText, compound: float
    ) -> Iterator[PhraseOccurrence]:
        """Yield each phrase that has the polarity of its sentence or of the text's `compound`."""
        for sentence_index, sentence in enumerate(scored_text.sentences):
            sentence_valence = sum([match.valence for match in sentence.matches])
            for match in sentence.matches:
                if match.valence * sentence_valence > 0 or match.valence * compound > 0:
                    phrase = self._build_phrase(match, text, scored_text, sentence_index)
                    if phrase:
                        yield phrase

    def _build_phrase(
        self, match: LexiconMatch, text: str, scored_text: ScoredText, sentence_index: int
    ) -> PhraseOccurrence | None:
        """Join a match with its cue, or return None if it is weak, unasserted or only a cue."""
        cue_application = None
        for application in match.rule_applications:
            min_abs_valence = ATTENUATION_THRESHOLD * abs(application.valence_before)
            is_attenuated = abs(application.valence_after) < min_abs_valence
            if is_attenuated or application.rule in _UNASSERTED_RULES:
                return None
            if application.rule in _PHRASE_CUE_RULES and application.cue_offset:
                cue_application = application
        rule = cue_application.rule if cue_application else None
        is_weak = abs(match.base_valence) < self._lexicon.scoring.weak_below
        # In "I expected better", the match alone would show the opposite polarity.
        is_inverted = not cue_application and match.base_valence * match.valence < 0
        key = self._get_term_key(match.term)
        if is_weak or is_inverted or not (key or rule == Rule.NEGATED_VERB):
            return None
        marks = [scored_text.get_char_range(sentence_index, match.position, match.length)]
        if cue_application:
            start, end = scored_text.get_char_range(
                sentence_index, *match.get_cue_range(cue_application)
            )
            marks = sorted({*marks, (start, end)})
            cue = text[start:end].lower()
            if rule == Rule.NEGATED_VERB:
                key = self._find_stem(cue)
            key = _NEGATED_KEY_PREFIX + key if rule in _NEGATION_RULES else f"{cue} {key}"
        marked_text = strip_markup(" ".join([text[start:end] for start, end in marks]))
        surface_form = " ".join(marked_text.lower().split()).replace("’", "'")
        if len(surface_form) > MAX_PHRASE_LENGTH:
            return None
        return PhraseOccurrence(1 if match.valence > 0 else -1, key, surface_form, marks)

    def _compute_term_key(self, term: str) -> str:
        """Return the key shared by a term's inflections, or "" for a cue, emoticon or rating."""
        term = term.lower()
        words = set(term.split())
        is_word = term[:1].isalpha() and term[-1:].isalpha() and len(term) > 2
        is_weak = abs(self._lexicon.valences.get(term, 0)) < MIN_STOP_WORD_VALENCE
        is_filler = words <= self._function_words or (is_weak and words <= self._stop_words)
        if not is_word or is_filler or term in self._cue_only_terms:
            return ""
        first_word, _, remainder = term.partition(" ")
        if remainder and first_word in self._negators:
            return _NEGATED_KEY_PREFIX + self._find_stem(remainder)
        return self._find_stem(term)

    def _find_stem(self, word: str) -> str:
        """Return "delay" for "delayed", if the stem is a known verb or has the same polarity."""
        valences = self._lexicon.valences
        stems_by_suffix = strip_suffixes(word, self._suffix_replacements, len(word))
        for suffix in self._suffix_replacements:  # The order in the rules file is the priority.
            for stem in stems_by_suffix.get(suffix, ()):
                if stem in self._verbs or valences.get(stem, 0) * valences.get(word, 0) > 0:
                    return stem
        return word


def collect_cues(lexicon: Lexicon, *list_names: str) -> set[str]:
    """Return the union of the lexicon's cue lists that have these names."""
    return {cue for name in list_names for cue in lexicon.grammar.cues.get(name, ())}
