"""Store spaCy's punctuation, abbreviations and stop words (MIT licence) for each bundled language.

Run this after adding a language, or when a new spaCy release changes those lists.
"""

import json

from spacy_vader.lexicon.bundled import list_languages
from spacy_vader.lexicon.language_data import extract_language_data, get_language_data_path


def main() -> None:
    """Write generated/spacy.json in the directory of each language."""
    for lang in list_languages():
        data = extract_language_data(lang)
        fields = {name: sorted(values) for name, values in data._asdict().items()}
        path = get_language_data_path(lang)
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(fields, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
