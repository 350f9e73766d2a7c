"""Score a text, and see why it got its score."""

import spacy

import spacy_vader

nlp = spacy.blank("en")
nlp.add_pipe("vader_sentiment")

doc = nlp("The room was lovely, but the food was not very good.")
print(doc._.sentiment)

for word in spacy_vader.explain(doc):
    print(f"{word.text}: {word.lexicon_value} -> {word.valence:.2f} by {', '.join(word.rules)}")
