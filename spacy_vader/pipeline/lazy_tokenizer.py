"""A spaCy tokenizer that loads its hyphenated special cases on first use.

Indonesian has 15,000 special cases such as "anak-anak", and loading them all takes most of a
second. Here each is deferred until a text contains its hyphen context: the first hyphen with two
characters on each side, such as "ak-an". The deferral is not observable through the public API.
"""

import re
import threading
from collections.abc import Iterable
from typing import Any

import srsly
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

# The attributes of each token of each special case, by the special case's text.
SpecialCases = dict[str, list[dict[Any, Any]]]

MIN_LAZY_RULE_COUNT = 5_000  # A smaller table of special cases is loaded eagerly.
# Loading a special case clears spaCy's cache, so after this many loads all the rest are loaded.
MAX_PARTIAL_LOAD_COUNT = 200

# spaCy also matches the tokens of a special case when spaces separate them.
_HYPHEN_CONTEXT = re.compile(r"(?=(\w\w ?- ?\w\w))")
_PATTERN_NAMES = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")


class LazyTokenizer(Tokenizer):  # type: ignore[misc]
    """A tokenizer with deferred special cases, and the tokens and serialized form of spaCy's."""

    def __init__(
        self, vocab: Vocab, rules: SpecialCases | None = None, *args: Any, **kwargs: Any
    ) -> None:
        self._lock = threading.Lock()
        super().__init__(vocab, None, *args, **kwargs)
        self.rules = rules or {}

    @property
    def rules(self) -> SpecialCases:
        """All special cases, both loaded and deferred."""
        return self._all_rules

    @rules.setter
    def rules(self, rules: SpecialCases | None) -> None:
        self._all_rules = dict(rules or {})
        self._deferred: dict[str, list[str]] = {}  # texts of special cases, by hyphen context
        self._load_count = 0
        self._fallback: LazyTokenizer | None = None
        eager_rules, is_lazy = {}, len(self._all_rules) >= MIN_LAZY_RULE_COUNT
        for text, tokens in self._all_rules.items():
            hyphen_index = text.find("-") if is_lazy else -1
            context = text[hyphen_index - 2 : hyphen_index + 3] if hyphen_index >= 2 else ""
            if len(context) == 5 and context.replace("-", "", 1).isalnum():
                self._deferred.setdefault(context, []).append(text)
            else:
                eager_rules[text] = tokens
        Tokenizer.rules.__set__(self, eager_rules)

    def add_special_case(self, string: str, substrings: Iterable[dict[Any, Any]]) -> None:
        """Add and immediately load a special case that splits `string` into `substrings`."""
        tokens = list(substrings)
        Tokenizer.add_special_case(self, string, tokens)
        self._all_rules[string] = tokens
        self._fallback = None

    def __call__(self, string: str) -> Doc:
        """Tokenize `string`, after loading the deferred special cases that it may contain."""
        if self._deferred and "-" in string and (contexts := self._find_deferred_contexts(string)):
            with self._lock:
                if self.vocab.in_memory_zone:
                    return self._tokenize_with_fallback(string)
                self._load_deferred_cases(contexts)
        return Tokenizer.__call__(self, string)  # type: ignore[no-any-return]

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the tokenizer in spaCy's format, including the deferred special cases."""
        data = Tokenizer.to_bytes(self, exclude=exclude)
        if self._deferred and "exceptions" not in exclude:
            rules = dict(sorted(self._all_rules.items()))
            data = srsly.msgpack_dumps(srsly.msgpack_loads(data) | {"exceptions": rules})
        return bytes(data)

    def _find_deferred_contexts(self, text: str) -> set[str]:
        """Return the hyphen contexts in `text` whose special cases are not loaded yet."""
        contexts = {context.replace(" ", "") for context in _HYPHEN_CONTEXT.findall(text)}
        return {context for context in contexts if context in self._deferred}

    def _load_deferred_cases(self, contexts: set[str]) -> None:
        """Load the special cases of the hyphen `contexts`, or all of them after many such calls."""
        self._load_count += 1
        should_load_all = self._load_count > MAX_PARTIAL_LOAD_COUNT and self.max_cache_size
        for context in sorted(self._deferred if should_load_all else contexts):
            for text in self._deferred.get(context, ()):
                Tokenizer.add_special_case(self, text, self._all_rules[text])
            # Removed last, because other threads skip the lock once the context is gone.
            self._deferred.pop(context, None)

    def _tokenize_with_fallback(self, text: str) -> Doc:
        """Tokenize `text` with a copy of this tokenizer that has a separate vocab.

        A special case that is loaded inside a memory zone would outlive its lexemes.
        """
        options = {name: getattr(self, name) for name in _PATTERN_NAMES}
        fallback = self._fallback
        if fallback is None or any(getattr(fallback, name) != options[name] for name in options):
            options |= {"faster_heuristics": self.faster_heuristics, "max_cache_size": 0}
            fallback = self._fallback = LazyTokenizer(Vocab(), self._all_rules, **options)
        fallback._load_deferred_cases(fallback._find_deferred_contexts(text))
        with fallback.vocab.memory_zone():
            tokens = fallback(text)
            words = [token.text for token in tokens]
            doc = Doc(self.vocab, words, [bool(token.whitespace_) for token in tokens])
            for token in tokens:
                if token.norm:
                    doc[token.i].norm_ = token.norm_
        return doc
