"""Faster regular expressions that are equivalent to spaCy's tokenizer patterns."""

import re
import zlib
from collections.abc import Sequence
from typing import Any

from spacy.lang.tokenizer_exceptions import URL_MATCH, URL_PATTERN
from spacy.language import Language
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

# The lookaheads below are valid only for the English and Indonesian patterns with these checksums.
# Other languages, and patterns that a user or a later spaCy has changed, are compiled unmodified.
_CHECKSUMS = {"en": 0x481E4FC2, "id": 0x63F5793F}

# No prefix starts with a lower-case letter or a digit.
_PREFIX_TEMPLATE = r"^(?![a-z0-9])(?:%s)"
# spaCy anchors only the first half of the Indonesian pattern for HTML tags.
_UNANCHORED_PREFIX = {"id": r"|<a[^>]+>"}
# Only a unit after a number starts with a letter, and only an ellipsis exceeds 12 characters.
_SUFFIX_TEMPLATE = r"(?:(?![A-Za-z0-9])|(?<=[0-9]))(?:(?!.{13})|(?<!\.)(?=\.+$))(?:%s)$"
_INFIX_TEMPLATE = r"(?![A-Za-z0-9])(?:%s)"
# Every URL has a dot.
_URL_TEMPLATE = r"^(?=[^.]*\.)(?:%s)"

_NEVER_MATCHING = ["(?!)"]
_TEMPLATES = {
    "prefix_search": _PREFIX_TEMPLATE,
    "suffix_search": _SUFFIX_TEMPLATE,
    "infix_finditer": _INFIX_TEMPLATE,
    "url_match": _URL_TEMPLATE,
}


def compile_patterns(language: type[Language]) -> dict[str, Any] | None:
    """Return the pattern arguments for spaCy's Tokenizer, or None if `language` uses another."""
    if language.default_config["nlp"]["tokenizer"]["@tokenizers"] != "spacy.Tokenizer.v1":
        return None
    lang, defaults = language.lang or "", language.Defaults
    prefixes, suffixes, infixes = map(
        _build_alternation, (defaults.prefixes, defaults.suffixes, defaults.infixes)
    )
    checksum = zlib.crc32(ascii((prefixes, suffixes, infixes, URL_PATTERN)).encode())
    if (
        checksum != _CHECKSUMS.get(lang)
        or defaults.token_match
        or defaults.url_match is not URL_MATCH
    ):
        return {
            "prefix_search": compile_prefix_regex(defaults.prefixes or _NEVER_MATCHING).search,
            "suffix_search": compile_suffix_regex(defaults.suffixes or _NEVER_MATCHING).search,
            "infix_finditer": compile_infix_regex(defaults.infixes or _NEVER_MATCHING).finditer,
            "url_match": defaults.url_match,
            "token_match": defaults.token_match,
        }
    return {
        "prefix_search": re.compile(
            _PREFIX_TEMPLATE % prefixes + _UNANCHORED_PREFIX.get(lang, "")
        ).search,
        "suffix_search": re.compile(_SUFFIX_TEMPLATE % suffixes).search,
        "infix_finditer": re.compile(_INFIX_TEMPLATE % infixes).finditer,
        "url_match": re.compile(_URL_TEMPLATE % URL_PATTERN).match,
    }


def is_tuned(tokenizer: Any) -> bool:
    """Return whether `tokenizer` has the tuned patterns, whose worst-case inputs are known."""
    for name, template in _TEMPLATES.items():
        # Each attribute is a bound method, such as `search`, of a compiled pattern.
        compiled = getattr(getattr(tokenizer, name), "__self__", None)
        if not getattr(compiled, "pattern", "").startswith(template.partition("%s")[0]):
            return False
    return True


def _build_alternation(patterns: Sequence[Any] | None) -> str:
    return "|".join(pattern for pattern in patterns or () if pattern.strip())
