"""Find the lexicon matches of each sentence in one pass, and apply the rule table to them."""

from itertools import pairwise
from typing import Final

from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.rule_config import PRIORITY_TERMS_KEY
from spacy_vader.scoring.cues import (
    CONTRAST_WORD,
    DETERMINER_NEGATOR,
    NOT_AT_START,
    PRIORITY_TERM,
    SCOPING_NEGATOR,
    STRONG_TERM,
)
from spacy_vader.scoring.dispatcher import RuleDispatcher
from spacy_vader.scoring.matches import (
    SENTENCE_START_FLAGS,
    STARTS_WITH_CONTRAST,
    LexiconMatch,
    SentenceMatches,
    get_position,
)
from spacy_vader.scoring.rules.clauses import BEFORE_CONTRAST_FACTOR
from spacy_vader.scoring.rules.spec import Stage
from spacy_vader.scoring.rules.table import RULE_TABLE
from spacy_vader.scoring.sentence_state import RuleConstants, SentenceState
from spacy_vader.tokenization.offset_mask import UNSPACED_STOP_MARKER
from spacy_vader.tokenization.phrases import PhraseMatcher
from spacy_vader.tokenization.tokenizer import Sentence
from spacy_vader.tokenization.word import (
    ALL_CAPS,
    ANY_SENTENCE,
    BEFORE_PAUSE,
    BEFORE_UNSPACED_STOP,
    HAS_MATCH,
    IS_EMPHATIC,
    IS_QUESTION,
    ORTHOGRAPHIC_FLAGS,
    TrieNode,
    Word,
)

# The words that cannot fill the gap of a phrase such as "let * down".
_BLOCKS_PHRASE_GAP: Final = SCOPING_NEGATOR | DETERMINER_NEGATOR | CONTRAST_WORD
_EMPTY_NODE: Final = TrieNode()
_MASK_WORD: Final = Word("")
_MASK_WORD.additive_node = _EMPTY_NODE


class Engine:
    """A sentence scorer for one lexicon. It is thread-safe."""

    def __init__(self, lexicon: Lexicon) -> None:
        config = lexicon.grammar
        self.lexicon = lexicon
        self._constants = RuleConstants(lexicon)
        self._phrase_matcher = PhraseMatcher(
            # A pause ends a phrase: "no, complaint" does not match "no complaint".
            BEFORE_PAUSE if config.negation.stops_at_clause else 0,
            _BLOCKS_PHRASE_GAP,
            NOT_AT_START,
            PRIORITY_TERM if config.cues.get(PRIORITY_TERMS_KEY) else 0,
        )
        self._before_matching = RuleDispatcher(RULE_TABLE[Stage.BEFORE_MATCHING], lexicon)
        self._before_window = RuleDispatcher(RULE_TABLE[Stage.BEFORE_WINDOW], lexicon)
        self._in_window = RuleDispatcher(RULE_TABLE[Stage.IN_WINDOW], lexicon)
        self._after_window = RuleDispatcher(RULE_TABLE[Stage.AFTER_WINDOW], lexicon)
        self._after_entries = RuleDispatcher(RULE_TABLE[Stage.AFTER_ENTRY_MATCHES], lexicon)
        self._after_all = RuleDispatcher(RULE_TABLE[Stage.AFTER_ALL_MATCHES], lexicon)
        self._sign_dependent_flags = RuleDispatcher(
            [rule for rules in RULE_TABLE.values() for rule in rules if rule.is_sign_dependent],
            lexicon,
        ).trigger_flags
        self._additive_trie = TrieNode()
        for term, valence in lexicon.additions.items():
            node = self._additive_trie.insert_path(term.split(" "))
            node.term, node.valence = term, valence

    def score_sentences(
        self, sentences: list[Sentence], probe: bool = False
    ) -> list[SentenceMatches]:
        """Score each sentence independently of the others.

        With `probe`, each word also gets a match with an empty term and a base valence of 1, and
        one of -1 if a sign-dependent rule is triggered. The final valence of such a probe gives
        the factor that the rules apply at its position.
        """
        scored_sentences = []
        for sentence in sentences:
            # Phrases are merged in place, and callers still need the unmerged words.
            words, offset_mask = sentence.words.copy(), sentence.offset_mask
            if UNSPACED_STOP_MARKER in offset_mask:
                state = self._score_segments(words, _get_punctuation_flags(offset_mask), probe)
            else:
                state = self._score_words(words, _get_punctuation_flags(offset_mask), probe)
            scored_sentences.append(
                SentenceMatches(state.matches, len(words), offset_mask, state.sentence_flags)
            )
        return scored_sentences

    def _score_words(self, words: list[Word], punctuation_flags: int, probe: bool) -> SentenceState:
        """Find the matches in the words of one sentence, and apply every stage of rules."""
        # Capitals emphasize a word only if some other word is not in capitals.
        if (
            words
            and words[0].trigger_flags & ALL_CAPS
            and all(word.trigger_flags & ALL_CAPS for word in words)
        ):
            words = [word.clear_flags(ALL_CAPS) for word in words]
        sentence = SentenceState(words, self._constants)
        sentence.trigger_flags = self._add_entry_matches(sentence) | punctuation_flags
        if sentence.matches:
            self._apply_match_rules(sentence, sentence.matches)
            self._after_entries.apply_to_sentence(sentence)
        multiword_matches: list[LexiconMatch] = []
        if self._additive_trie.children or probe:
            additive_matches = self._find_additive_matches(sentence, multiword_matches)
            if probe:
                additive_matches += self._create_probes(sentence)
            self._apply_match_rules(sentence, additive_matches)
            sentence.matches += additive_matches
            sentence.matches.sort(key=get_position)
        self._after_all.apply_to_sentence(sentence)
        for match in multiword_matches:
            match.length += match.term.count(" ")
        return sentence

    def _score_segments(
        self, words: list[Word], punctuation_flags: int, probe: bool
    ) -> SentenceState:
        """Score the segments between unspaced stops ("nice.but slow") as separate sentences."""
        sentence = SentenceState(words, self._constants)
        boundaries = [
            position + 1
            for position, word in enumerate(words)
            if word.trigger_flags & BEFORE_UNSPACED_STOP
        ]
        previous_matches: list[LexiconMatch] = []
        for start, end in pairwise([0, *boundaries, len(words)]):
            segment = self._score_words(words[start:end], punctuation_flags, probe)
            flags = segment.sentence_flags
            sentence.sentence_flags |= flags & ~SENTENCE_START_FLAGS if start else flags
            if flags & STARTS_WITH_CONTRAST:
                for match in previous_matches:
                    match.apply_rule("contrast", match.valence * BEFORE_CONTRAST_FACTOR, start, 1)
            for match in segment.matches:
                match.position += start
            sentence.matches += segment.matches
            previous_matches = segment.matches
        return sentence

    def _add_entry_matches(self, sentence: SentenceState) -> int:
        """Merge phrases, disambiguate words, and add a match for each word with a valence.

        Returns the union of the cue flags of the words.
        """
        words, cue_flags = sentence.words, 0
        last_position, ambiguous_flags = len(words) - 1, self._before_matching.trigger_flags
        for position, word in enumerate(words):
            if (
                word.next_norm_bits
                and position < last_position
                and word.next_norm_bits & words[position + 1].norm_bit
            ):
                self._phrase_matcher.merge_phrase(words, position)
                word = words[position]
            if word.trigger_flags > ORTHOGRAPHIC_FLAGS:
                if word.trigger_flags & ambiguous_flags:
                    self._before_matching.apply_to_word(sentence, position)
                    word = words[position]
                cue_flags |= word.trigger_flags
            if (valence := word.valence) is not None:
                is_weak = (
                    abs(valence) < self._constants.min_strong_valence
                    and not word.class_flags & STRONG_TERM
                )
                sentence.matches.append(
                    LexiconMatch(position, word.length, word.term, valence, False, is_weak)
                )
        return cue_flags & ~ORTHOGRAPHIC_FLAGS

    def _apply_match_rules(self, sentence: SentenceState, matches: list[LexiconMatch]) -> None:
        """Apply the three stages whose rules take one match at a time."""
        flags = sentence.trigger_flags | HAS_MATCH
        for match in matches:  # Orthographic flags trigger a rule only on a matched word.
            flags |= sentence.words[match.position].trigger_flags
        sentence.trigger_flags = flags
        if flags & self._before_window.trigger_flags:
            self._before_window.apply_to_matches(sentence, matches)
        if flags & self._in_window.trigger_flags:
            self._in_window.apply_to_windows(sentence, matches)
        if flags & self._after_window.trigger_flags:
            self._after_window.apply_to_matches(sentence, matches)

    def _find_additive_matches(
        self, sentence: SentenceState, multiword_matches: list[LexiconMatch]
    ) -> list[LexiconMatch]:
        """Return the matches of the lexicon's additive n-grams outside its matched phrases.

        Each has a length of 1, so that the rules give all n-grams at a position the same factor.
        Longer n-grams are also appended to `multiword_matches`, for the caller to set their length.
        """
        words, matches = mask_phrase_words(sentence.words, sentence.matches), []
        word_count = len(words)
        for start, word in enumerate(words):
            if word.additive_node is None:
                word.additive_node = self._additive_trie.children.get(word.norm, _EMPTY_NODE)
            node, end = word.additive_node, start + 1
            while True:
                if (valence := node.valence) is not None:
                    is_weak = abs(valence) < self._constants.min_strong_valence
                    matches.append(LexiconMatch(start, 1, node.term, valence, True, is_weak))
                    if end > start + 1:
                        multiword_matches.append(matches[-1])
                if end == word_count or (child := node.get_child(words[end])) is None:
                    break
                node, end = child, end + 1
        return matches

    def _create_probes(self, sentence: SentenceState) -> list[LexiconMatch]:
        """Return a match of valence 1 for each word, and one of -1 if the sign can matter."""
        valences = [1.0, -1.0] if sentence.trigger_flags & self._sign_dependent_flags else [1.0]
        is_weak = self._constants.min_strong_valence > 1
        return [
            LexiconMatch(position, 1, "", valence, True, is_weak)
            for position in range(len(sentence.words))
            for valence in valences
        ]


def _get_punctuation_flags(offset_mask: str) -> int:
    """Return the trigger flags for the "!" and "?" marks in a sentence's offset mask."""
    question_count = offset_mask.count("?") if "?" in offset_mask else 0
    if question_count > 1 or "!" in offset_mask:
        return ANY_SENTENCE | IS_EMPHATIC
    return ANY_SENTENCE | IS_QUESTION if question_count else ANY_SENTENCE


def mask_phrase_words(words: list[Word], matches: list[LexiconMatch]) -> list[Word]:
    """Return `words` with an empty word for each word of a non-additive multiword match."""
    masked = words
    for match in matches:
        if match.length > 1 and not match.is_additive:
            masked = words.copy() if masked is words else masked
            masked[match.position : match.position + match.length] = [_MASK_WORD] * match.length
    return masked
