"""Match the terms of aspects in a text, ignoring case, grammatical number and clitics."""

import re
from collections.abc import Mapping
from typing import Final

from spacy_vader.lexicon import Lexicon
from spacy_vader.lexicon.entries import normalize_text
from spacy_vader.tokenization.longest_match import UNSPACED_LETTERS
from spacy_vader.tokenization.normalizer import MAX_CLITIC_COUNT, REDUPLICATION_MARKERS
from spacy_vader.tokenization.suffixes import strip_suffixes

MAX_CACHE_SIZE: Final = 100_000
MAX_CACHED_TOKEN_LENGTH: Final = 60
MIN_STEM_LENGTH: Final = 2
# The stem of a term matches only if its valence is weaker than this: "goods" must not match "good".
MAX_STEM_VALENCE: Final = 1.0

_ACCENTS: Final = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
# A hyphen counts as a space, so "wi-fi" matches "wi fi". In a script without spaces, each letter
# is a token.
_TOKEN: Final = re.compile(rf"[^\W_{UNSPACED_LETTERS}]++(?:[{_ACCENTS}]++[^\W_]*+)*+|[^\s_-]")

# An aspect's name, and the start and end offsets of one of its terms.
AspectMatch = tuple[str, int, int]


class _TermNode:
    """A node in a trie of aspect terms keyed by token. `aspect_names` is set where a term ends."""

    def __init__(self) -> None:
        self.aspect_names: list[str] = []
        self.children: dict[str, _TermNode] = {}


class AspectMatcher:
    """A longest-match matcher whose running time does not depend on the number of terms.

    Args:
        aspects: The terms of each aspect, by the aspect's name.
        lexicon: The lexicon that supplies the spelling rules and the valences.
    """

    def __init__(self, aspects: Mapping[str, list[str]], lexicon: Lexicon) -> None:
        self._spelling = lexicon.grammar.spelling
        self._clitics = sorted(self._spelling.clitics, key=len, reverse=True)
        self._suffix_rules = self._spelling.endings | self._spelling.plurals
        self._max_suffix_length = max(map(len, self._suffix_rules), default=0)
        self._root = _TermNode()
        self._term_tokens: set[str] = set()
        self._cache: dict[str, list[str]] = {}
        tokenized_terms: list[tuple[str, list[str]]] = [
            (name, _TOKEN.findall(normalize_text(term).casefold()))
            for name, terms in aspects.items()
            for term in terms
        ]
        for name, tokens in tokenized_terms:
            self._insert_term(name, tokens, is_derived=False)
        for name, tokens in tokenized_terms:
            for stem in self.get_stems(tokens[-1])[1:] if tokens else []:
                if abs(lexicon.valences.get(stem, 0.0)) < MAX_STEM_VALENCE:
                    self._insert_term(name, [*tokens[:-1], stem], is_derived=True)

    def find_matches(self, text: str) -> list[AspectMatch]:
        """Return the aspect name and the offsets of each term that occurs in `text`, in order."""
        if not self._term_tokens:
            return []
        cache = self._cache
        tokens: list[str] = _TOKEN.findall(text)
        forms = [cache[token] if token in cache else self._compute_forms(token) for token in tokens]
        matches: list[AspectMatch] = []
        # Offsets are computed only up to each match: `offset` is the end of `tokens[:cursor]`.
        cursor = offset = 0
        for start_index in [index for index, token_forms in enumerate(forms) if token_forms]:
            if start_index < cursor:
                continue
            node, end_index = self._match_term(forms, start_index)
            if node is None:
                continue
            if (
                self._spelling.reduplication
                and forms[end_index : end_index + 1] == forms[start_index:end_index]
            ):
                end_index += 1
            start = 0
            while cursor < end_index:
                offset = text.index(tokens[cursor], offset)
                start = offset if cursor == start_index else start
                offset += len(tokens[cursor])
                cursor += 1
            matches += [(name, start, offset) for name in node.aspect_names]
        return matches

    def get_stems(self, word: str) -> list[str]:
        """Return the lower-case `word`, followed by the stems that it may be derived from."""
        stems = [word]
        for _ in range(MAX_CLITIC_COUNT):
            for clitic in self._clitics:
                if word.endswith(clitic) and len(word) - len(clitic) >= MIN_STEM_LENGTH:
                    word = word[: -len(clitic)]
                    stems.append(word)
                    break
        if (
            self._spelling.reduplication
            and word.endswith(REDUPLICATION_MARKERS)
            and word[:-1].isalpha()
        ):
            stems.append(word[:-1])
        stems_by_suffix = strip_suffixes(word, self._suffix_rules, self._max_suffix_length)
        # Only the longest suffix applies, so a rule for "ss" keeps "glass" from losing its "s".
        if suffix := next(iter(stems_by_suffix), ""):
            stems += stems_by_suffix[suffix]
        return [stems[0], *[stem for stem in stems[1:] if len(stem) >= MIN_STEM_LENGTH]]

    def _insert_term(self, aspect_name: str, tokens: list[str], is_derived: bool) -> None:
        """Add a term to the trie. A derived term is ignored if an aspect already has it."""
        node = self._root
        for token in tokens:
            node = node.children.setdefault(token, _TermNode())
        self._term_tokens.update(tokens)
        if aspect_name not in node.aspect_names and not (is_derived and node.aspect_names):
            node.aspect_names.append(aspect_name)

    def _compute_forms(self, token: str) -> list[str]:
        """Compute and cache the stems of the written `token` that occur in some aspect term."""
        stems = self.get_stems(normalize_text(token).casefold())
        forms = [stem for stem in stems if stem in self._term_tokens]
        if len(self._cache) > MAX_CACHE_SIZE:
            self._cache.clear()
        if len(token) <= MAX_CACHED_TOKEN_LENGTH:
            self._cache[token] = forms
        return forms

    def _match_term(self, forms: list[list[str]], start_index: int) -> tuple[_TermNode | None, int]:
        """Return the node and the end index of the longest term that starts at `start_index`.

        `forms` holds the candidate forms of each token. The node is None if no term matches.
        """
        best_node: _TermNode | None = None
        node, end_index = self._root, start_index
        for index in range(start_index, len(forms)):
            children = [node.children[form] for form in forms[index] if form in node.children]
            for child in children:
                if child.aspect_names:
                    best_node, end_index = child, index + 1
                    break
            # The form that ends a term may differ from the one that continues a longer term:
            # "drinks menu" matches "drink menu" even if "drinks" is a term itself.
            next_forms = forms[index + 1] if index + 1 < len(forms) else []
            continuations = [
                child for child in children if any(form in child.children for form in next_forms)
            ]
            if not continuations:
                break
            node = continuations[0]
        return best_node, end_index
