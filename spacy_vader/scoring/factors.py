"""The factors by which the rules multiply valences, as features for learning and induction.

In a lexicon with multiplicative boosts, a match's valence is its base valence times a factor that
depends only on the match's position and on the sign of the base valence.
"""

from array import array

from spacy_vader.scoring.aggregation import compute_emphasis
from spacy_vader.scoring.engine import Engine, mask_phrase_words
from spacy_vader.scoring.weights import compute_weight_products
from spacy_vader.tokenization.tokenizer import Sentence
from spacy_vader.tokenization.word import BEFORE_UNSPACED_STOP


class RuleFactors:
    """The rule factors of a corpus, in flat arrays.

    Positions run through the whole corpus: one for each word, and one separator after each
    sentence. With `probe`, factors are also recorded for the words that match no entry.
    """

    def __init__(self, engine: Engine, probe: bool) -> None:
        self._engine = engine
        self._probe = probe
        # One item for each text.
        self.text_end_positions: list[int] = []
        self.emphasis: list[float] = []
        # One item for each lexicon match. A match with a base valence of 0 has a factor of 0.
        self.terms: list[str] = []
        self.match_positions = array("q")
        self.base_valences: list[float] = []
        self.match_factors = array("d")
        # With `probe`, one item for each position: the norm ("" for a separator or a word of a
        # matched phrase), and the factors that a new positive or negative entry would get there.
        self.norms: list[str] = []
        self.positive_factors = array("d")
        self.negative_factors = array("d")
        # With `probe`, the positions of the words before an unspaced stop.
        self.unspaced_stop_positions: list[int] = []
        self.is_sign_dependent = False  # whether any sentence triggered a sign-dependent rule

    def add_text(self, sentences: list[Sentence]) -> None:
        """Score the sentences of one text, and append their factors to the arrays."""
        scored = self._engine.score_sentences(sentences, self._probe)
        start = self.text_end_positions[-1] if self.text_end_positions else 0
        weight_products = compute_weight_products(scored, self._engine.lexicon.scoring)
        for tokenized, sentence, weights in zip(sentences, scored, weight_products, strict=True):
            if self._probe:
                words = tokenized.words
                self.norms += [word.norm for word in mask_phrase_words(words, sentence.matches)]
                self.norms.append("")
                self.unspaced_stop_positions += [
                    start + position
                    for position, word in enumerate(words)
                    if word.trigger_flags & BEFORE_UNSPACED_STOP
                ]
                unit_factors = array("d", [1.0]) * (len(words) + 1)
                self.positive_factors += unit_factors
                self.negative_factors += unit_factors
            for match, weight in zip(sentence.matches, weights, strict=True):
                position = start + match.position
                factor = match.valence / match.base_valence * weight if match.base_valence else 0.0
                if match.term:
                    self.terms.append(match.term)
                    self.match_positions.append(position)
                    self.base_valences.append(match.base_valence)
                    self.match_factors.append(factor)
                elif match.base_valence > 0:  # A negative probe, if there is one, comes next.
                    self.positive_factors[position] = self.negative_factors[position] = factor
                else:
                    self.negative_factors[position] = factor
                    self.is_sign_dependent = True
            start += sentence.word_count + 1
        self.text_end_positions.append(start)
        self.emphasis.append(compute_emphasis(scored, self._engine.lexicon.scoring))
