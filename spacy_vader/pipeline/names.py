"""The names by which spaCy knows the components and their scorers."""

SENTIMENT_FACTORY = "vader_sentiment"
SCORER = "spacy_vader.sentiment_scorer.v1"
TARGETS_FACTORY = "vader_targets"
TARGETS_SCORER = "spacy_vader.targets_scorer.v1"
# People, organisations and products, as spaCy's models name them.
ENTITIES = ("PERSON", "PER", "ORG", "PRODUCT")
