"""Teach the lexicon a domain's words from a config file."""

from pathlib import Path

from spacy.util import load_config, load_model_from_config

import spacy_vader

config = load_config(Path(__file__).with_name("overrides.cfg"))
nlp = load_model_from_config(config, auto_fill=True)

for text in ["Mega sick design", "A battery hog 🐛", "A killer feature"]:
    print(f"{spacy_vader.analyze(text).label:8} -> {nlp(text)._.sentiment.label:8} {text}")
