"""Look up written words in a lexicon."""

import re
from collections.abc import Mapping
from typing import Final

from spacy_vader.lexicon import Lexicon, normalize_text
from spacy_vader.lexicon.rule_config import PRIORITY_TERMS_KEY, STRONG_TERMS_KEY
from spacy_vader.tokenization.hashtags import MAX_HASHTAG_LENGTH, HashtagSegmenter, split_camel_case
from spacy_vader.tokenization.longest_match import MaxMatchSegmenter
from spacy_vader.tokenization.normalizer import WordNormalizer
from spacy_vader.tokenization.notation import (
    SIGNED_PERCENTAGE_TERMS,
    apply_notation,
    find_sign,
)
from spacy_vader.tokenization.splitter import (
    EMOJI_PATTERN,
    URL_OR_MENTION,
    WordSplitter,
    get_punctuation_flags,
    has_alphanumeric_ends,
    strip_punctuation,
)
from spacy_vader.tokenization.word import (
    ALL_CAPS,
    BEFORE_PAUSE,
    EMOJI,
    EMOTICON,
    NUMERIC,
    TITLE_CASE,
    TrieNode,
    Word,
    WordSpan,
)

_APOSTROPHE: Final = re.compile("['’‘ʼ´′]")
_MAX_ELIDED_LENGTH: Final = 60  # bounds the recursion on "l'l'l'..."
_MAX_SIGN_LENGTH: Final = 3  # a sign with its bracket and currency symbol: "(-$"


class LexiconIndex:
    """An index of a lexicon that converts whitespace-free text to `Word` objects.

    Args:
        lexicon: The lexicon to index.
        trigger_bits: The trigger flag of each cue list, by the list's name.
        class_bits: The class flag of each word class list, by the list's name.
    """

    def __init__(
        self, lexicon: Lexicon, trigger_bits: Mapping[str, int], class_bits: Mapping[str, int]
    ) -> None:
        config = lexicon.grammar
        self._valences = lexicon.valences
        self._negation_fragments = config.negation.fragments
        self._negator_flag = trigger_bits["negators"]
        self.parses_numbers = config.spelling.figures
        self._ignored = set(config.ignored)
        self._standard_forms = {
            variant: word
            for word, variants in config.spelling.variants.items()
            for variant in variants
            if variant not in self._ignored
        }
        self._trigger_flags = _build_flags_by_term(config.cues, trigger_bits)
        self._class_flags = _build_flags_by_term(config.cues, class_bits)
        cues = [*self._trigger_flags, *self._class_flags]

        # Each known form, with its base word, which is built on first use.
        self._vocabulary: dict[str, Word | None] = dict.fromkeys(
            [
                *self._valences,
                *cues,
                *self._standard_forms,
                *self._standard_forms.values(),
                *self._ignored,
            ]
        )
        self._cased_terms = {term for term in self._valences if not term.islower()}
        user_terms = {
            *config.cues.get(STRONG_TERMS_KEY, []),
            *config.cues.get(PRIORITY_TERMS_KEY, []),
        }
        # Of two spellings of a phrase the later one wins, so the user's terms go last.
        non_alphabetic_terms = sorted(
            [term for term in (*cues, *self._valences) if not term.isalpha()],
            key=lambda term: term in user_terms,
        )
        # The "a" of "a+" and the "d" of ":D": punctuation next to these may belong to a term.
        self.stripped_terms = {
            strip_punctuation(term).lower()
            for term in non_alphabetic_terms
            if not has_alphanumeric_ends(term)
        }
        segmenter = MaxMatchSegmenter(self._vocabulary)
        self._is_space_delimited = not segmenter.terms
        self._splitter = WordSplitter(
            frozenset(non_alphabetic_terms),
            self.stripped_terms,
            None if self._is_space_delimited else segmenter,
        )
        scored_forms = {*self._valences, *config.cues.get("plain_verbs", [])}
        self._normalizer = WordNormalizer(config.spelling, self._vocabulary, scored_forms)
        self._additive_ngrams = lexicon.additions
        self._hashtag_segmenter = (
            HashtagSegmenter(self._valences, self._trigger_flags)
            if config.spelling.hashtags
            else None
        )
        self._phrase_trie = TrieNode()
        self._index_phrases(non_alphabetic_terms)

    def find_words(self, text: str) -> list[WordSpan]:
        """Return the words of the whitespace-free `text` in order, with their offsets."""
        if text.isalpha() and self._is_space_delimited:
            return self.lookup_token(text, 0, _get_case_flag(text))
        spans: list[WordSpan] = []
        tokens = self._splitter.split_words(text)
        for next_index, (start, end, token_type) in enumerate(tokens, 1):
            token = text[start:end]
            has_next = next_index < len(tokens)
            separator = text[end : tokens[next_index][0] if has_next else None]
            is_symbol = not (token_type or strip_punctuation(token) or token in self._vocabulary)
            flags = get_punctuation_flags(token + separator if is_symbol else separator, has_next)
            if token_type == URL_OR_MENTION:
                spans.append((Word("", flags), start, end))
            elif text[start - 1 : start] == "#" and (
                hashtag_spans := self.split_hashtag(token, start, flags)
            ):
                spans += hashtag_spans
            else:
                spans += self.lookup_token(token, start, flags | token_type | _get_case_flag(token))
        if self.parses_numbers:
            for index in range(len(spans)):
                spans[index] = self._parse_notation(spans, index, text)
        return spans

    def _parse_notation(self, spans: list[WordSpan], index: int, text: str) -> WordSpan:
        """Return `spans[index]` reinterpreted as a number or a ticker, if it is one.

        The span of a signed percentage grows to cover its sign and "%", but not a neighbor's span.
        """
        word, start, end = spans[index]
        prefix = text[max(start - _MAX_SIGN_LENGTH, 0) : start]
        word = apply_notation(word, prefix, text[end : end + 1])
        if word.trigger_flags & NUMERIC and word.norm.endswith("%") and (sign := find_sign(prefix)):
            entry = self._get_word(SIGNED_PERCENTAGE_TERMS[sign], word.trigger_flags)
            entry = entry.with_form(word.norm, entry.trigger_flags & ~EMOTICON, None)
            previous_end = spans[index - 1][2] if index else 0
            next_start = spans[index + 1][1] if index + 1 < len(spans) else len(text)
            return entry, max(start - 1, previous_end), min(end + 1, next_start)
        return word, start, end

    def split_hashtag(self, tag: str, start: int, flags: int) -> list[WordSpan]:
        """Return the words concatenated in `tag`, or an empty list if it should stay one word.

        Args:
            tag: The hashtag without its "#".
            start: The offset of `tag` in its chunk.
            flags: The trigger flags for the punctuation after `tag`.
        """
        if self._hashtag_segmenter is None or len(tag) > MAX_HASHTAG_LENGTH:
            return []
        parts = split_camel_case(tag)
        if len(parts) == 1:
            parts = self._hashtag_segmenter.segment_tag(tag)
        if len(parts) == 1 and not self._normalizer.has_affixes:
            return []
        spans: list[WordSpan] = []
        for index, part in enumerate(parts):
            # The pause keeps the scope of a negator inside the hashtag.
            part_flags = flags | BEFORE_PAUSE if index == len(parts) - 1 else 0
            # Unless the whole tag is in capitals, they mark word boundaries and not emphasis.
            if tag.isupper():
                part_flags |= _get_case_flag(part)
            if part != "_":
                spans += self.lookup_token(part, start, part_flags)
            start += len(part)
        if not _has_entry_in_bigram(spans):
            return []
        tag_norm = self.lookup_token(tag, 0, 0)[0][0].norm
        return [] if tag_norm in self._vocabulary or tag_norm in self._additive_ngrams else spans

    def is_known(self, form: str) -> bool:
        """Return whether the lexicon has an entry or a cue that is spelled exactly `form`."""
        return form in self._vocabulary

    def lookup_word(self, token: str, flags: int) -> Word | None:
        """Return what `lookup_token` finds for an ASCII `token`, or None if it needs normalizing.

        Args:
            token: The token as written.
            flags: The trigger flags for the punctuation after `token`.
        """
        form = token
        if not token.islower():
            form, flags = self._fold_case(token), flags | _get_case_flag(token)
        if form in self._vocabulary:
            return self._get_word(form, flags)
        return None if self._normalizer.can_be_derived(form) else self._create_word(form, flags)

    def _fold_case(self, token: str) -> str:
        """Return `token` in lower case, unless the lexicon has a term with exactly its case."""
        return token if token in self._cased_terms else token.lower()

    def lookup_token(self, token: str, start: int, flags: int) -> list[WordSpan]:
        """Return the word for `token`, or several if it is a concatenation or has an elision.

        Args:
            token: The token as written.
            start: The offset of `token` in its chunk.
            flags: The trigger flags for its case, the punctuation after it, and `EMOJI`.
        """
        form, end = self._fold_case(normalize_text(token)), start + len(token)
        if form not in self._vocabulary:
            if flags & EMOJI:
                # An unlisted emoji sequence is treated as a variant of its first emoji.
                form = form[:1] if form[:1] in self._vocabulary else form
            elif (elided := self._normalizer.expand_elision(form)) and (
                len(token) <= _MAX_ELIDED_LENGTH
            ):
                cut = len(_APOSTROPHE.split(token, 1)[0]) + 1
                rest_flags = flags & ~TITLE_CASE | _get_case_flag(token[cut:])
                rest = self.lookup_token(token[cut:], start + cut, rest_flags)
                return [(self._get_word(elided, flags & ALL_CAPS), start, start + cut), *rest]
            elif self._normalizer.can_be_derived(form):
                if stem_result := self._normalizer.find_stem(form):
                    clitics = [self._standard_forms.get(part, part) for part in stem_result[1]]
                    return [(self._get_word(stem_result[0], flags, clitics or None), start, end)]
                if concatenation := self._normalizer.split_concatenation(form):
                    first_form, second_form, first_length = concatenation
                    middle = min(start + first_length, end - 1)
                    return [
                        (self._get_word(first_form, flags & ALL_CAPS), start, middle),
                        (self._get_word(second_form, flags), middle, end),
                    ]
        return [(self._get_word(form, flags), start, end)]

    def _get_word(self, form: str, flags: int, clitics: list[str] | None = None) -> Word:
        """Return the word for a normalized `form`, with extra trigger `flags` and `clitics`."""
        if form not in self._vocabulary:
            return self._create_word(form, flags)
        word = self._vocabulary[form]
        if word is None:
            word = self._vocabulary[form] = self._build_base_word(form)
        if not flags and clitics is None:
            return word
        base_flags = word.trigger_flags & ~EMOTICON if flags & EMOJI else word.trigger_flags
        return word.with_form(word.norm, base_flags | flags, clitics)

    def _create_word(self, form: str, flags: int) -> Word:
        """Create the word for a `form` that the lexicon does not know."""
        is_negator = self._has_negation_fragment(form)
        return Word(form, flags | self._negator_flag if is_negator else flags)

    def _build_base_word(self, form: str) -> Word:
        """Build the word for a known `form`, without flags for capitalization or punctuation."""
        norm = self._standard_forms.get(form) or form.lower()
        term = form if form in self._valences else norm
        valence = self._valences.get(term)
        flags = self._trigger_flags.get(form) or self._trigger_flags.get(norm, 0)
        if valence is not None and not (term.isalpha() or has_alphanumeric_ends(term)):
            flags |= EMOTICON
        if self._has_negation_fragment(norm) and norm not in self._ignored:
            flags |= self._negator_flag
        if norm[:1].isdigit():
            flags |= NUMERIC
        class_flags = self._class_flags.get(form) or self._class_flags.get(norm, 0)
        phrase_node = self._phrase_trie.children.get(norm)
        return Word(norm, flags, term, valence, phrase_node, 1, class_flags)

    def _has_negation_fragment(self, form: str) -> bool:
        """Return whether `form` contains a substring that makes it a negator, such as "n't"."""
        for fragment in self._negation_fragments:  # noqa: SIM110 (`any` would create a generator)
            if fragment in form:
                return True
        return False

    def _index_phrases(self, terms: list[str]) -> None:
        """Add the multi-word `terms` to the phrase trie, and their words to the vocabulary."""
        phrases = {term: tokens for term in terms if len(tokens := _split_term(term)) > 1}
        norms_by_token: dict[str, list[str]] = {}
        # Short and uninflected tokens go first, so that their derived forms normalize to them.
        inflections = self._normalizer.inflections
        for token in sorted(
            {token for tokens in phrases.values() for token in tokens},
            key=lambda token: (len(token), token.endswith(inflections), token),
        ):
            norms = norms_by_token[token] = self._find_norms(token)
            for norm in norms:
                self._vocabulary[norm] = None
        for term, tokens in phrases.items():
            norms = [norm for token in tokens for norm in norms_by_token[token]]
            node = self._phrase_trie.insert_path(norms, allow_gaps=True)
            node.term, node.valence = term, self._valences.get(term)
            node.trigger_flags = self._trigger_flags.get(term, 0)
            node.class_flags = self._class_flags.get(term, 0)
        # Discard the base words built so far, which have no link to the trie.
        self._vocabulary.update(dict.fromkeys(self._vocabulary))

    def _find_norms(self, token: str) -> list[str]:
        """Return the norms of the words and clitics in one `token` of a phrase."""
        is_plain = token.isascii() and token.isalpha() and token.islower()
        if is_plain and (token in self._vocabulary or not self._normalizer.can_be_derived(token)):
            return [self._standard_forms.get(token, token)]
        spans = self.find_words(token)
        return [norm for word, _, _ in spans for norm in [word.norm, *(word.clitics or [])]]


def _split_term(term: str) -> list[str]:
    """Split `term` into tokens. An emoji is one, with or without spaces around it."""
    return (term if term.isascii() else EMOJI_PATTERN.sub(r" \g<0> ", term)).split()


def _get_case_flag(token: str) -> int:
    """Return `ALL_CAPS`, `TITLE_CASE` or 0 for the way that `token` is written."""
    return ALL_CAPS if token.isupper() else TITLE_CASE if token.istitle() else 0


def _has_entry_in_bigram(spans: list[WordSpan]) -> bool:
    """Return whether some pair of adjacent words includes a valence or starts a phrase."""
    for index in range(1, len(spans)):
        word, next_word = spans[index - 1][0], spans[index][0]
        starts_phrase = word.phrase_node is not None and next_word.norm in word.phrase_node.children
        if word.valence or next_word.valence or starts_phrase:
            return True
    return False


def _build_flags_by_term(
    cue_lists: Mapping[str, list[str]], bits_by_list: Mapping[str, int]
) -> dict[str, int]:
    """Map each term to the union of the bits of the cue lists that contain it."""
    flags_by_term: dict[str, int] = {}
    for list_name, terms in cue_lists.items():
        if list_name in bits_by_list:
            for term in terms:
                flags_by_term[term] = flags_by_term.get(term, 0) | bits_by_list[list_name]
    return flags_by_term
