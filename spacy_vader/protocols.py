"""Structural types for spaCy's objects, so that scoring strings does not import spaCy."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeGuard


class DocLike(Protocol):
    """A spaCy `Doc` or `Span`."""

    @property
    def text(self) -> str:
        """The text of the tokens, with their whitespace."""

    @property
    def vocab(self) -> Any:
        """The vocabulary, which has the language code."""

    def __iter__(self) -> Iterator[Any]: ...


class LanguageLike(Protocol):
    """A spaCy `Language`."""

    @property
    def lang(self) -> str | None:
        """The language code."""

    @property
    def pipeline(self) -> Sequence[tuple[str, object]]:
        """The enabled components, with their names."""

    def pipe(self, texts: Iterable[str]) -> Iterator[Any]:
        """Yield a Doc for each text."""


def is_doc_like(value: object) -> TypeGuard[DocLike]:
    """Return whether `value` is a `Doc` or a `Span`. A `Token` is not iterable."""
    return hasattr(value, "vocab") and isinstance(value, Iterable)
