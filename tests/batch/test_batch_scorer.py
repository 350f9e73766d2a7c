"""Batch scoring with a pipeline: the vocabulary does not grow, and the scorer can be pickled."""

import json
import pickle

import pytest
import spacy

import spacy_vader
from spacy_vader.batch import doc_backend
from spacy_vader.batch.scorer import BatchScorer
from spacy_vader.cli import main

ROW_COUNT = 30


@pytest.fixture(scope="module")
def nlp_with_sentencizer():
    nlp = spacy_vader.load(lexicon="vader")
    nlp.add_pipe("sentencizer", first=True)
    return nlp


@pytest.mark.parametrize("args", [["score"], ["explain", "--json"], ["evaluate", "--json"]])
def test_new_words_do_not_grow_vocabulary(
    args, nlp_with_sentencizer, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("spacy.load", lambda name: nlp_with_sentencizer)
    monkeypatch.setattr(doc_backend, "WARM_UP_CHARACTER_COUNT", 0)
    monkeypatch.setattr(doc_backend, "DOC_BATCH_SIZE", 12)
    words = [f"word{index}x" for index in range(ROW_COUNT)]
    path = tmp_path / "rows.csv"
    path.write_text("text,label\n" + "".join(f"Not good at {word},neg\n" for word in words))
    with pytest.raises(SystemExit) as exit_info:
        main([*args, str(path), "--model", "any"])
    stdout = capsys.readouterr().out
    assert exit_info.value.code == 0
    if args[0] == "evaluate":
        assert json.loads(stdout)["accuracy"] == 1
    else:
        assert ["-0.3412" in line for line in stdout.splitlines()] == [True] * ROW_COUNT
    assert not any(word in nlp_with_sentencizer.vocab.strings for word in words)


def test_unpickled_scorer_reads_docs_of_model_with_custom_attribute(monkeypatch):
    nlp = spacy.blank("en")
    config = {"lexicon": "vader", "sentiment_attr": "mood", "valence_attr": "mood_valence"}
    nlp.add_pipe("vader_sentiment", config=config)
    monkeypatch.setattr("spacy.load", lambda name: nlp)
    scorer = pickle.loads(pickle.dumps(BatchScorer(None, "any", {})))
    (score,) = scorer.map_docs(lambda doc, _: doc._.get(scorer.sentiment_attr), ["good"])
    assert score.compound == 0.4404
