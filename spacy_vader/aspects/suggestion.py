"""Suggest aspect terms without a parser: the likely nouns that most often occur near an opinion."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from spacy_vader.aspects.matching import AspectMatcher
from spacy_vader.aspects.mentions import get_sentence_words
from spacy_vader.aspects.target_roles import BEFORE_BREAK
from spacy_vader.errors import InputError
from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.scoring.cues import TARGET_ARTICLE, TARGET_VERB, VAGUE_WORD
from spacy_vader.scoring.scored_text import ScoredText
from spacy_vader.tokenization import Sentence, Word

MIN_OPINION_VALENCE = 1.0  # in absolute value
# How many words after a candidate are searched for an opinion, with and without a verb next.
PREDICATE_WINDOW_SIZE = 4
MODIFIER_WINDOW_SIZE = 2
MIN_TERM_LENGTH = 2
# An article, a clitic or a following verb marks a noun. A word that is marked in a smaller share of
# its occurrences than this is down-weighted in proportion.
FULL_WEIGHT_NOUN_SHARE = 0.25


def rank_aspect_terms(
    lexicon: Lexicon, texts: Iterable[tuple[str, ScoredText, list[Sentence]]], top: int
) -> list[str]:
    """Return the words that most often occur near an opinion, each in its most frequent form.

    Args:
        lexicon: The lexicon that scored the texts.
        texts: Each text with its scores and the chunks of its sentences.
        top: The maximum number of words to return.
    """
    if type(top) is not int or top < 1:
        raise InputError(f"top is {top!r}; expected an integer of at least 1.")
    stop_words = load_language_data(lexicon.lang).stop_words
    form_counts, noun_counts, opinion_text_counts = Counter[str](), Counter[str](), Counter[str]()
    for text, scored_text, sentences in texts:
        candidates = list(_iter_candidates(text, scored_text, sentences, stop_words))
        form_counts.update(form for form, _, _ in candidates)
        noun_counts.update(form for form, is_noun, _ in candidates if is_noun)
        opinion_text_counts.update({form for form, _, has_opinion in candidates if has_opinion})

    matcher, clitics = AspectMatcher({}, lexicon), tuple(lexicon.grammar.spelling.clitics)
    forms_by_stem = defaultdict(list)
    for form in form_counts:
        attested_stems = [stem for stem in matcher.get_stems(form) if stem in form_counts]
        forms_by_stem[attested_stems[-1]].append(form)
    scores = {}
    for stem, forms in forms_by_stem.items():
        bare_forms = [form for form in forms if form == stem or not form.endswith(clitics)]
        # Every occurrence with a clitic counts as a noun.
        noun_count = sum(
            noun_counts[form] if form in bare_forms else form_counts[form] for form in forms
        )
        noun_share = noun_count / sum(form_counts[form] for form in forms)
        weight = min(noun_share / FULL_WEIGHT_NOUN_SHARE, 1.0) if noun_counts else 1.0
        opinion_count = sum(opinion_text_counts[form] for form in forms)
        scores[max(bare_forms, key=form_counts.__getitem__)] = weight * opinion_count
    ranked_forms = sorted(scores, key=lambda form: (-scores[form], form))
    return [form for form in ranked_forms[:top] if scores[form]]


def _iter_candidates(
    text: str, scored_text: ScoredText, sentences: list[Sentence], stop_words: Container[str]
) -> Iterator[tuple[str, bool, bool]]:
    """Yield each candidate word, whether it is marked as a noun, and whether it has an opinion."""
    for sentence_index, words in enumerate(get_sentence_words(sentences)):
        opinion_positions = {
            position
            for match in scored_text.sentences[sentence_index].matches
            if abs(match.valence) >= MIN_OPINION_VALENCE
            for position in range(match.position, match.position + match.length)
        }
        for position, word in enumerate(words):
            if (
                position in opinion_positions
                or word.class_flags & (VAGUE_WORD | TARGET_VERB)
                or abs(word.valence or 0) >= MIN_OPINION_VALENCE
                or word.norm in stop_words
            ):
                continue
            start, end = scored_text.get_char_range(sentence_index, position)
            form = text[start:end].lower()
            if len(form) < MIN_TERM_LENGTH or not form.isalpha() or form in stop_words:
                continue
            window = _get_following_window(words, position)
            has_verb = bool(window and words[position + 1].class_flags & TARGET_VERB)
            has_article = bool(position and words[position - 1].class_flags & TARGET_ARTICLE)
            precedes_opinion = not opinion_positions.isdisjoint(
                window if has_verb else window[:MODIFIER_WINDOW_SIZE]
            )
            follows_opinion = (
                position - 1 in opinion_positions
                and not words[position - 1].trigger_flags & BEFORE_BREAK
            )
            yield form, has_verb or has_article, precedes_opinion or follows_opinion


def _get_following_window(words: list[Word], position: int) -> range:
    """Return up to `PREDICATE_WINDOW_SIZE` positions after `position`, stopping at punctuation."""
    last_position, limit = position, min(position + PREDICATE_WINDOW_SIZE, len(words) - 1)
    while last_position < limit and not words[last_position].trigger_flags & BEFORE_BREAK:
        last_position += 1
    return range(position + 1, last_position + 1)
