"""A component that is shared with `source=` adapts to each pipeline that it runs in."""

import pickle

import pytest
import spacy
from small_pipelines import create_blank, create_pipeline
from spacy.lang.en import English
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_vader import InputError

SENTENCES_TEXT = "Why not? Great. It works. Buy it"
# If "zorp" is a contrast word, it keeps the opinions of the two clauses apart.
TARGETS_TEXT = "The pizza is good zorp the staff is rude"
ASPECTS = {"food": ["pizza"], "service": ["staff"]}


def get_sentence_starts(nlp):
    return [token.i for token in nlp(SENTENCES_TEXT) if token.is_sent_start]


def add_sourced(nlp, name, source, route, tmp_path, index):
    """Insert the component `name` of `source` at `index`, and return the resulting pipeline."""
    if route == "config":
        source.to_disk(tmp_path / "source")
        config = nlp.config.copy()
        config["nlp"]["pipeline"].insert(index, name)
        config["components"][name] = {"source": str(tmp_path / "source")}
        return spacy.util.load_model_from_config(config)
    nlp.add_pipe(name, source=source, **({"after": index - 1} if index else {"first": True}))
    return pickle.loads(pickle.dumps(nlp)) if route == "pickle" else nlp


def create_targets_pipeline(**settings):
    nlp = create_pipeline(**settings)
    nlp.add_pipe("vader_targets", config={"aspects": ASPECTS})
    return nlp


@pytest.mark.parametrize("route", ["add_pipe", "config", "pickle"])
def test_sourced_sentiment_leaves_sentences_to_later_component(route, tmp_path):
    source, nlp = create_pipeline(), create_blank()
    # Like a parser, it keeps the boundaries that are already set.
    nlp.add_pipe("sentencizer", config={"punct_chars": ["It"]})
    nlp = add_sourced(nlp, "vader_sentiment", source, route, tmp_path, 0)
    assert get_sentence_starts(nlp) == [0, 6]
    assert get_sentence_starts(source) == [0, 3, 5, 8]
    with nlp.select_pipes(disable="sentencizer"):
        assert get_sentence_starts(nlp) == [0, 3, 5, 8]


def test_sourced_sentiment_sets_sentences_without_sentencizer_of_source():
    source, nlp = create_pipeline(), create_blank()
    source.add_pipe("sentencizer", config={"punct_chars": ["It"]})
    nlp.add_pipe("vader_sentiment", name="mood", source=source)
    assert (get_sentence_starts(nlp), get_sentence_starts(source)) == ([0, 3, 5, 8], [0, 6])


def test_sourced_sentiment_uses_abbreviations_of_new_tokenizer():
    source, nlp = create_pipeline(), create_blank()
    nlp.tokenizer.add_special_case("approx.", [{"ORTH": "approx."}])
    nlp.add_pipe("vader_sentiment", source=source)
    assert [len(list(item("It is approx. ten.").sents)) for item in (nlp, source)] == [1, 2]


@pytest.mark.parametrize(
    ("route", "message"),
    # For a config, spaCy itself rejects the source when it loads it with the new vocab.
    [("add_pipe", r'lexicon for "en".*lang="xx"'), ("config", "E150")],
)
def test_sourcing_sentiment_into_other_language_raises(route, message, tmp_path):
    source, nlp = create_pipeline(), create_blank("xx")
    with pytest.raises(ValueError, match=message):
        add_sourced(nlp, "vader_sentiment", source, route, tmp_path, 0)
    assert nlp.component_names == []
    assert source("good")._.sentiment.label == "positive"


@pytest.mark.parametrize("route", ["add_pipe", "config", "pickle", "shared_vocab"])
def test_sourced_targets_uses_lexicon_of_each_pipeline(route, tmp_path):
    source = create_targets_pipeline()
    source_opinions = source(TARGETS_TEXT)._.opinions
    expected = create_targets_pipeline(contrast_words=["zorp"])(TARGETS_TEXT)._.opinions
    nlp = create_blank(vocab=source.vocab if route == "shared_vocab" else True)
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader", "contrast_words": ["zorp"]})
    nlp = add_sourced(nlp, "vader_targets", source, route, tmp_path, 1)
    nlp.to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")(TARGETS_TEXT)._.opinions == expected
    for doc, source_doc in zip(
        *(item.pipe([TARGETS_TEXT] * 2) for item in (nlp, source)), strict=True
    ):
        assert doc._.opinions == expected != source_opinions
        assert source_doc._.opinions == source_opinions


def test_sourced_targets_on_deserialized_doc_uses_pipeline_with_its_vocab():
    source, nlp = create_targets_pipeline(), create_pipeline(contrast_words=["zorp"])
    targets = nlp.add_pipe("vader_targets", source=source)
    for pipeline in (source, nlp):
        doc = pipeline(TARGETS_TEXT)
        copy = Doc(pipeline.vocab).from_bytes(doc.to_bytes())
        assert targets(copy)._.opinions == doc._.opinions


def test_sourced_targets_works_in_other_language_after_saving(tmp_path):
    (tmp_path / "lexicon.tsv").write_text("buena\t2\n")
    nlp = create_blank("xx")
    nlp.add_pipe("vader_sentiment", config={"lexicon": str(tmp_path / "lexicon.tsv")})
    nlp.add_pipe("vader_targets", source=create_targets_pipeline())
    nlp.to_disk(tmp_path / "saved")
    opinions = nlp("buena pizza")._.opinions
    assert opinions["food"].label == "positive"
    assert spacy.load(tmp_path / "saved")("buena pizza")._.opinions == opinions


def test_sourced_targets_without_sentiment_in_new_pipeline_raises():
    nlp = create_blank()
    nlp.add_pipe("vader_targets", source=create_targets_pipeline())
    with pytest.raises(InputError, match='needs the scores of "vader_sentiment"'):
        nlp.initialize()


def test_sourced_targets_leaves_score_keys_to_spancat_of_new_pipeline():
    source, nlp = create_targets_pipeline(), create_pipeline()
    targets = nlp.add_pipe("vader_targets", source=source)
    nlp.add_pipe("span_ruler", config={"spans_key": "sc"})
    for pipeline, has_key in ((source, True), (nlp, False)):
        with pipeline.select_pipes(enable=["vader_sentiment"]):
            doc = pipeline("good pizza")
        reference = pipeline.make_doc(doc.text)
        reference.spans["targets"] = [Span(reference, 1, 2, "positive")]
        assert ("spans_sc_f" in targets.score([Example(doc, reference)])) == has_key


def test_setting_name_outside_language_method_raises():
    nlp = create_pipeline()
    with pytest.raises(RuntimeError, match="pipeline is unknown"):
        nlp.get_pipe("vader_sentiment").name = "mood"
    nlp.rename_pipe("vader_sentiment", "mood")
    assert nlp.get_pipe("mood").name == "mood"


def test_language_from_disk_without_overrides_argument_raises(tmp_path, monkeypatch):
    def from_disk(self, path, **renamed_arguments):
        self.get_pipe("vader_sentiment").from_disk(path / "vader_sentiment")

    create_pipeline().to_disk(tmp_path)
    monkeypatch.setattr(English, "from_disk", from_disk)
    with pytest.raises(RuntimeError, match="no `overrides` argument"):
        spacy.load(tmp_path)
