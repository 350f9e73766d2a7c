"""`add_sentiment` for pandas and polars."""

import subprocess
import sys

import pandas as pd
import polars as pl
import pytest
from cli_runner import SCORES

from spacy_vader import InputError, add_sentiment, analyze

TEXTS = ["Lovely!", None, "Not worth it"]
COMPOUNDS = [score.compound for score in analyze(TEXTS)]


@pytest.mark.parametrize(
    "index", [[2, 0, 1], [7, 7, 7], pd.MultiIndex.from_tuples([("b", 1), ("a", 1), ("b", 1)])]
)
def test_add_sentiment_keeps_index_and_input_frame(index):
    frame = pd.DataFrame({"text": TEXTS, 0: [1, 2, 3]}, index=index)
    before = frame.copy()
    scored = add_sentiment(frame)
    assert list(scored.columns) == ["text", 0, *SCORES]
    assert scored["sentiment_compound"].tolist() == COMPOUNDS
    pd.testing.assert_frame_equal(scored.iloc[:, :2], before, check_column_type=False)
    scored.iloc[0, 1] = 99
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("frame_class", [pd.DataFrame, pl.DataFrame])
class TestBothLibraries:
    def test_columns_match_score_command(self, frame_class, score):
        scored = add_sentiment(frame_class({"Text": TEXTS}), threshold=0.5)
        run = score(*(f"--text={text or ''}" for text in TEXTS), "--threshold", 0.5)
        assert type(scored) is frame_class
        assert [list(scored[name]) for name in SCORES] == [run.values(name) for name in SCORES]

    def test_name_collision_renames_new_columns(self, frame_class):
        with pytest.warns(UserWarning, match="sentiment_label_2") as caught:
            scored = add_sentiment(frame_class({"text": ["Good"], "Sentiment_Label": ["mine"]}))
        assert list(scored.columns)[1:] == ["Sentiment_Label", *(f"{n}_2" for n in SCORES)]
        assert caught[0].filename == __file__

    def test_column_list_and_lang_are_applied(self, frame_class):
        frame = frame_class({"a": ["Kenapa tidak", None], "b": ["enak", "buruk"], "n": [1, 2]})
        scored = add_sentiment(frame, ["a", "b", "n"], lang="id")
        assert list(scored["sentiment_label"]) == ["positive", "negative"]

    def test_empty_frame_gives_same_dtypes(self, frame_class):
        frame = frame_class({"text": ["Good"]})
        assert list(add_sentiment(frame[:0]).dtypes) == list(add_sentiment(frame).dtypes)

    def test_invalid_input_raises_with_remediation(self, frame_class):
        with pytest.raises(InputError, match=r"column='text' matches 0 columns.*\['review'\]"):
            add_sentiment(frame_class({"review": ["Good"]}))
        with pytest.raises(InputError, match="Position 0"):
            add_sentiment(frame_class({"text": [["Good"]]}))
        with pytest.raises(TypeError, match="to_frame"):
            add_sentiment(frame_class({"text": ["Good"]})["text"])

    def test_other_library_is_not_needed(self, frame_class, monkeypatch):
        frame = frame_class({"text": ["Good"]})
        # None in `sys.modules` makes an import fail.
        monkeypatch.setitem(
            sys.modules, "polars" if frame_class is pd.DataFrame else "pandas", None
        )
        assert list(add_sentiment(frame)["sentiment_label"]) == ["positive"]


def test_import_loads_neither_library():
    code = "import sys, spacy_vader.dataframes; assert not {'pandas', 'polars'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
