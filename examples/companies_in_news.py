"""Score the companies in a news story.

It needs a model: python -m spacy download en_core_web_sm
"""

import spacy

STORY = """\
Siemens posted excellent results on Tuesday, but Boeing suffered another heavy loss.
Analysts were impressed by Microsoft. It has had a wonderful year.
The outlook for airlines is grim, Reuters reported.
"""  # made up for this example

nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("vader_sentiment", config={"lexicon": "finance"})
nlp.add_pipe("vader_targets", config={"entities": ["ORG"]})

for company, opinion in nlp(STORY)._.opinions.items():
    words = ", ".join(word.text for word in opinion.words[:3])
    print(f"{company:10} {opinion.label:8} {opinion.compound:+.2f}  {words}")
