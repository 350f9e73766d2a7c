"""The files that release 0.1.0 stored still open, and give the same results."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from small_pipelines import create_blank
from spacy.tokens import DocBin

import spacy_vader

STORED = Path(__file__).parents[1] / "stored"
EXPECTED = json.loads((STORED / "expected.json").read_text("utf-8"))
# That release let a phrase written with a clitic, such as "apanya yang", match without it.
EXPECTED["indonesian-1"]["compounds"] |= {
    "Apa yang saya terima sangat bagus.": 0.5413,
    "Apa yang kamu lakukan hebat sekali.": 0.624,
    "Apa yang disajikan sangat lezat.": 0.624,
    "Dia kerja apa?": 0.0,
    "Filmnya bagus apa adanya.": 0.4939,
}


def create_empty_pipeline(template):
    """Reuse the tokenizer of `template`, which is slow to build."""
    nlp = create_blank(template.lang, vocab=template.vocab)
    nlp.tokenizer = template.tokenizer
    return nlp


def test_stored_component_and_doc_keep_their_scores(en):
    nlp = create_empty_pipeline(en)
    nlp.add_pipe("vader_sentiment").from_disk(STORED / "component-1")
    (doc,) = DocBin().from_disk(STORED / "docs-1.spacy").get_docs(nlp.vocab)
    for scored_doc in (doc, nlp(doc.text)):
        assert list(scored_doc._.sentiment.values()) == ["neutral", 0.1262, 0.351, 0.433, 0.216]
        assert [sentence._.sentiment.compound for sentence in scored_doc.sents] == [0.6557, -0.3259]
        assert [scored_doc[2]._.valence, scored_doc[8]._.valence] == [2.293, -3.0]


@pytest.mark.parametrize("name", ["indonesian-1", "learned-1"])
def test_stored_component_scores_the_same_before_and_after_resaving(name, tmp_path, en, id_):
    lang, compounds = EXPECTED[name].values()
    nlp = create_empty_pipeline({"en": en, "id": id_}[lang])
    component = nlp.add_pipe("vader_sentiment")
    for directory in (STORED / name, tmp_path):
        component.from_disk(directory).to_disk(tmp_path)
        assert {text: nlp(text)._.sentiment.compound for text in compounds} == compounds


def test_component_saved_with_extended_lexicon_name_is_migrated(tmp_path):
    directory = shutil.copytree(STORED / "component-1", tmp_path / "component")
    state = json.loads((directory / "state.json").read_text("utf-8"))
    state["settings"]["lexicon"] = "extended"
    (directory / "state.json").write_text(json.dumps(state))
    nlp = create_blank()
    nlp.add_pipe("vader_sentiment", config={"lexicon": "extended"}).from_disk(directory)
    nlp.to_disk(tmp_path / "resaved")
    resaved = spacy.load(tmp_path / "resaved")
    assert resaved.get_pipe_config("vader_sentiment")["lexicon"] == "default"
    original = create_blank().add_pipe("vader_sentiment").from_disk(STORED / "component-1")
    assert resaved.get_pipe("vader_sentiment").lexicon.to_tsv() == original.lexicon.to_tsv()


def test_stored_doc_keeps_its_rule_names(id_):
    (doc,) = DocBin().from_disk(STORED / "indonesian-docs-1.spacy").get_docs(id_.vocab)
    assert {rule for word in spacy_vader.explain(doc) for rule in word.rules} == {
        "booster",
        "concession",
        "contrast",
        "negated_verb",
        "next_sentence_contrast",
    }


def test_stored_lss_model_predicts_the_same():
    predictions = EXPECTED["lss-1.json"]["predictions"]
    actual = spacy_vader.lss.load(STORED / "lss-1.json").predict(list(predictions))
    assert actual.tolist() == pytest.approx(list(predictions.values()), abs=1e-8)
