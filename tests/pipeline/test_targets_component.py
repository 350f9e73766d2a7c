"""`vader_targets` as a spaCy component: annotation, serialization and evaluation."""

import json
import pickle

import pytest
import spacy
from small_pipelines import create_blank, create_pipeline
from spacy.cli.evaluate import evaluate
from spacy.tokens import Doc, DocBin, Span

import spacy_vader
from spacy_vader import InputError

ASPECTS = {"food": ["food", "pizza"], "service": ["staff", "waiter"]}
TEXT = "Good pizza, bad staff."
EXPECTED_LABELS = {"food": "positive", "service": "negative"}


def create_targets_pipeline(**config):
    nlp = create_pipeline()
    nlp.add_pipe("vader_targets", config={"aspects": ASPECTS} | config)
    return nlp


def get_labels(doc):
    return {name: opinion.label for name, opinion in doc._.opinions.items()}


@pytest.fixture(scope="module")
def nlp():
    return create_targets_pipeline()


def test_aspect_mentions_get_spans_and_opinions(nlp):
    doc = nlp(TEXT)
    assert [(span.text, span.label_, span._.opinion.label) for span in doc.spans["targets"]] == [
        ("pizza", "food", "positive"),
        ("staff", "service", "negative"),
    ]
    assert get_labels(doc) == EXPECTED_LABELS
    assert nlp("")._.opinions == nlp("Good.")._.opinions == {}
    assert nlp.make_doc(TEXT)._.opinions is None
    assert json.loads(json.dumps(doc.to_json(["opinions"])))["_"]["opinions"] == doc._.opinions


def test_entities_and_existing_spans_become_targets(nlp):
    def create_doc():
        doc = nlp.make_doc("Acme is good. Paris is bad. The tram is bad.")
        doc.ents = [Span(doc, 0, 1, "ORG"), Span(doc, 4, 5, "GPE")]
        doc.spans["targets"] = [Span(doc, 9, 10, "mine")]
        return doc

    doc = nlp(nlp(create_doc()))
    assert [(span.text, span.label_) for span in doc.spans["targets"]] == [
        ("tram", "mine"),
        ("Acme", "ORG"),
    ]
    assert get_labels(doc) == {"Acme": "positive", "tram": "negative"}
    assert get_labels(create_targets_pipeline(entities=[])(create_doc())) == {"tram": "negative"}
    with pytest.raises(InputError, match="entities is 'ORG'"):
        create_targets_pipeline(entities="ORG")


def test_sliced_or_rescored_doc_has_no_stale_opinion(nlp):
    doc = nlp(TEXT)
    assert doc[:2].as_doc(copy_user_data=True)._.opinions is None
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert doc[1:2]._.opinion.label == "positive"
    nlp.get_pipe("vader_sentiment")(doc)
    assert doc._.opinions is doc[1:2]._.opinion is None


def test_sentence_boundaries_set_after_scoring_keep_opinions(nlp):
    doc = nlp.get_pipe("vader_sentiment")(nlp.make_doc(TEXT))
    doc[3].is_sent_start = True
    assert nlp.get_pipe("vader_targets")(doc)._.opinions == nlp(TEXT)._.opinions


@pytest.mark.parametrize("text", [TEXT, "Nothing here"])
def test_targets_without_earlier_sentiment_component_raises(text):
    nlp = create_blank()
    nlp.add_pipe("vader_targets", config={"aspects": ASPECTS})
    for index in range(2):
        with pytest.raises(InputError, match='needs the scores of "vader_sentiment"'):
            nlp(text)
        nlp.add_pipe("vader_sentiment", name=f"late{index}")


def test_saved_pipeline_needs_no_aspects_file(tmp_path):
    path = tmp_path / "aspects.json"
    path.write_text(json.dumps(ASPECTS))
    nlp = create_targets_pipeline(aspects=str(path))
    nlp.to_disk(tmp_path / "saved")
    data, pickled = nlp.to_bytes(), pickle.dumps(nlp)
    path.unlink()
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "again")
    assert get_labels(spacy.load(tmp_path / "again")(TEXT)) == EXPECTED_LABELS
    assert (
        get_labels(spacy.util.load_model_from_config(nlp.config).from_bytes(data)(TEXT))
        == EXPECTED_LABELS
    )
    assert get_labels(pickle.loads(pickled)(TEXT)) == EXPECTED_LABELS
    other = spacy.load(tmp_path / "saved", config={"components.vader_targets.aspects": ["pizza"]})
    assert get_labels(other(TEXT)) == {"pizza": "positive"}
    (tmp_path / "saved" / "vader_targets" / "state.json").write_text("{")
    with pytest.raises(InputError, match="missing or damaged"):
        spacy.load(tmp_path / "saved")


def test_aspects_with_config_syntax_survive_saving(tmp_path):
    aspects = {"a.b: $": ["$ACME", "${x}"], "#2": ["pizza"]}
    with pytest.raises(InputError, match="list of pairs"):
        create_targets_pipeline(aspects={"a.b": ["pizza"]})
    spacy_vader.load(lexicon="vader", aspects=aspects).to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    assert spacy.load(tmp_path / "second").get_pipe("vader_targets").aspects == aspects


def test_multiprocessing_keeps_opinions(nlp):
    assert list(map(get_labels, nlp.pipe([TEXT, "", TEXT], n_process=2))) == [
        EXPECTED_LABELS,
        {},
        EXPECTED_LABELS,
    ]


def test_custom_attribute_names_work_unless_already_registered():
    names = {"sentiment_attr": "mood", "valence_attr": "pull", "opinion_attr": "view"}
    doc = spacy_vader.load(
        lexicon="vader", aspects=ASPECTS, opinions_attr="views", spans_key="it", **names
    )(TEXT)
    assert doc.spans["it"][0]._.view == doc._.views["food"]
    Doc.set_extension("taken", default=1, force=True)
    with pytest.raises(InputError, match="opinions_attr"):
        create_targets_pipeline(opinion_attr="free", opinions_attr="taken")


def test_spacy_evaluate_scores_labeled_spans(nlp, tmp_path):
    doc = nlp.make_doc("Good soup, bad bread. The tram is good.")
    gold_labels = [(1, "positive"), (4, "NEGATIVE"), (7, "neutral"), (8, "no sentiment")]
    doc.spans["targets"] = [Span(doc, token, token + 1, label) for token, label in gold_labels]
    DocBin(docs=[doc]).to_disk(tmp_path / "dev.spacy")
    nlp.to_disk(tmp_path / "saved")
    printed = evaluate(str(tmp_path / "saved"), tmp_path / "dev.spacy", silent=True)
    assert printed["spans_sc_f"] == pytest.approx(2 / 3)
    scores = nlp.evaluate([spacy.training.Example(nlp.make_doc(doc.text), doc)])
    assert scores["targets_acc"] == pytest.approx(2 / 3)
