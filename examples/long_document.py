"""Read a long text by sentence: its sum saturates, and hides where the mood turns."""

import sys
from pathlib import Path

import spacy_vader

path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("hotel_review.txt")
text = path.read_text(encoding="utf-8")

doc = spacy_vader.load()(text)
for sentence in doc.sents:
    print(f"{sentence._.sentiment.compound:+.2f}  {' '.join(sentence.text.split())}")

print(f"\nSum over the whole text: {doc._.sentiment.compound:+.2f}")
print(f"Mean of its sentences:   {spacy_vader.analyze(text, aggregate='sentences').compound:+.2f}")
