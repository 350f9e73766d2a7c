"""Which libraries each interface imports in a fresh process, since imports dominate a small job."""

import inspect
import subprocess
import sys
from typing import get_type_hints

import pytest

import spacy_vader

SETUP = """
import sys
import spacy_vader
from pathlib import Path

texts = [f"The {noun} was {word} today." for noun in "food room bed staff view".split()
         for word in "good great nice lovely bad awful poor terrible".split()]
labels = (["positive"] * 4 + ["negative"] * 4) * 5
Path("in.csv").write_text("text,label\\n" + "\\n".join(map(",".join, zip(texts, labels))))

def run_command(*args):
    from spacy_vader.cli import main
    try:
        main(args)
    except SystemExit as exit:
        assert not exit.code
"""
SCORE_STRINGS = """
assert spacy_vader.analyze("Good. Mr. Smith agrees.").label == "positive"
assert spacy_vader.analyze("Bagus sekali.", "id").label == "positive"
assert spacy_vader.SentimentIntensityAnalyzer().polarity_scores("good")["compound"] > 0
assert isinstance(spacy_vader.Lexicon, type)
"""
SCORE_CSV = """
run_command("score", "in.csv", "-o", "out.csv")
assert "positive" in Path("out.csv").read_text()
"""
OTHER_INTERFACES = """
import pandas
frame = pandas.DataFrame({"text": texts})
mixed_texts = [*texts, *["good food, nice view", "bad room, poor bed"] * 3]
spacy_vader.suggest_aspects(texts)
spacy_vader.evaluate(texts, labels)
spacy_vader.add_sentiment(frame, aspects=["food"])
str(spacy_vader.report(frame))
spacy_vader.learn(texts, labels, lexicon="vader")
spacy_vader.induce(mixed_texts, seeds={"good": 1, "bad": -1}, k=4, min_count=1)
Path("aspects.txt").write_text("food")
run_command("score", "in.csv", "--by-sentence", "--aspects", "aspects.txt")
run_command("report", "in.csv", "-o", "report.html")
run_command("evaluate", "in.csv")
"""


@pytest.mark.parametrize(
    ("code", "unused_modules"),
    [
        (SCORE_STRINGS, "spacy numpy rich jinja2 click spacy_vader.evaluation"),
        (SCORE_CSV, "spacy numpy rich jinja2 pydantic multiprocessing spacy_vader.evaluation"),
        (OTHER_INTERFACES, "spacy"),
    ],
    ids=["strings", "csv", "others"],
)
def test_interface_on_strings_imports_no_unused_module(code, unused_modules, tmp_path):
    script = f"{SETUP}{code}Path('modules.txt').write_text(' '.join(sys.modules))"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    imported_modules = set((tmp_path / "modules.txt").read_text().split())
    assert not imported_modules & set(unused_modules.split())


@pytest.mark.parametrize("name", ["analyze", "suggest_aspects", "evaluate", "learn", "induce"])
def test_public_function_annotations_resolve_at_run_time(name):
    function = getattr(spacy_vader, name)
    first_parameter = next(iter(inspect.signature(function).parameters))
    assert {first_parameter, "return"} <= get_type_hints(function).keys()
