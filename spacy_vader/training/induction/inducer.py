"""The entry point of induction: adapt an existing lexicon, or build a scale from seed words."""

import warnings
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from spacy_vader import lss
from spacy_vader.errors import InputError, require_extra
from spacy_vader.lexicon import Lexicon, list_languages
from spacy_vader.lexicon.language_data import load_language_data
from spacy_vader.lexicon.settings import Settings
from spacy_vader.lss.fitting import check_positive_integer
from spacy_vader.lss.model import MinN, check_min_n
from spacy_vader.lss.seeds import Seeds
from spacy_vader.lss.terms import Document, iter_documents

if TYPE_CHECKING:
    from spacy_vader.training.induction.adaptation import Adaptation


def induce(
    texts: Iterable[Document],
    lang: str = "en",
    *,
    seeds: Seeds | None = None,
    lexicon: Lexicon | str | PathLike[str] | None = None,
    k: int | None = None,
    min_n: MinN | None = None,
    min_count: int = 5,
    keep_group_words: bool = False,
) -> Lexicon:
    """Adapt a lexicon to unlabelled texts or, with `seeds`, build one by Latent Semantic Scaling.

    A term that may be personally identifiable, such as an order number, gets no value.

    Args:
        texts: Strings, Docs, Spans or lists of tokens.
        lang: The language code of the texts.
        seeds: The words that define the two poles of a new scale, as in `lss.fit`.
        lexicon: The lexicon to adapt; by default that of `lang`. With `seeds`, only a custom
            language or lexicon directory is allowed, and it supplies the rule words.
        k: With `seeds`, the number of dimensions; by default chosen by the size of the corpus.
        min_n: With `seeds`, the minimum divisor of a text's sum; by default "auto".
        min_count: The minimum document frequency of a term; with `seeds`, its minimum count.
        keep_group_words: Whether words for groups of people may get a value.

    Returns:
        The induced lexicon.
    """
    return run_induction(
        texts,
        lang,
        seeds=seeds,
        lexicon=lexicon,
        k=k,
        min_n=min_n,
        min_count=min_count,
        keep_group_words=keep_group_words,
    )[0]


def run_induction(
    texts: Iterable[Document],
    lang: str,
    *,
    seeds: Seeds | None,
    lexicon: Lexicon | str | PathLike[str] | None,
    k: int | None,
    min_n: MinN | None,
    min_count: int,
    keep_group_words: bool,
) -> tuple[Lexicon, "Adaptation | lss.Model"]:
    """Induce a lexicon as `induce` does; also return the adaptation or LSS model behind it."""
    require_extra("scipy", extra="train", purpose="Inducing a lexicon")
    from spacy_vader.training.induction.adaptation import adapt_lexicon

    settings = Settings(lang, {"lexicon": lexicon})
    check_positive_integer("min_count", min_count)
    if seeds is not None:
        # A custom language or directory needs its lexicon, for the rule words.
        if lexicon is not None and lang in list_languages() and settings.base.folder is None:
            raise InputError(
                "seeds builds a new scale, and lexicon adapts an existing one; give only one."
            )
        min_n = check_min_n("auto" if min_n is None else min_n)
        model = lss.fit(
            texts,
            seeds,
            lang,
            k,
            min_count,
            stop_words=load_language_data(lang).stop_words,
            by_sentence=True,
            lexicon=None if lexicon is None else settings.base,
        )
        return model.to_lexicon(min_n, keep_group_words=keep_group_words), model
    if k is not None or min_n is not None:
        raise InputError(
            f"k={k!r} and min_n={min_n!r} apply only to a new scale; give seeds, or omit both."
        )
    base = settings.resolve()
    strings = [
        text if isinstance(text, str) else " ".join(text) for text in iter_documents(texts, lang)
    ]
    adaptation = adapt_lexicon(
        strings, base, min_count=min_count, keep_group_words=keep_group_words
    )
    if not adaptation.corpus_share:
        warnings.warn(
            "The new words of the texts predict sentiment no better than chance, so the lexicon "
            "is unchanged; give more texts.",
            stacklevel=3,
        )
    return adaptation.lexicon, adaptation
