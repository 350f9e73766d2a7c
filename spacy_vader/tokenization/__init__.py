"""Convert text or spaCy tokens to sentences of words. Nothing here imports spaCy."""

from spacy_vader.tokenization.boundaries import BoundaryDetector
from spacy_vader.tokenization.lexicon_index import LexiconIndex
from spacy_vader.tokenization.tokenizer import Sentence, Tokenizer
from spacy_vader.tokenization.word import Word

__all__ = ["BoundaryDetector", "LexiconIndex", "Sentence", "Tokenizer", "Word"]
