"""Convert a Doc's tokens to the sentences of words that the engine scores."""

from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from spacy_vader.tokenization import Tokenizer
from spacy_vader.tokenization.doc_tokens import TokenizedDoc, tokenize_token_array

_TOKEN_ATTRIBUTES = [ORTH, SPACY, SENT_START]
_NOT_SENTENCE_START = 2**64 - 1  # spaCy's -1, in an unsigned array


def tokenize_doc(doc: Doc, tokenizer: Tokenizer) -> TokenizedDoc:
    """Return the sentences of `doc`, and a sentence-start flag per token if any was unset."""
    rows = doc.to_array(_TOKEN_ATTRIBUTES)
    if "sents" in doc.user_hooks:
        rows[:, -1] = _NOT_SENTENCE_START
        rows[[sentence.start for sentence in doc.sents], -1] = 1
    return tokenize_token_array(rows.tobytes(), doc.vocab.strings.__getitem__, tokenizer)
