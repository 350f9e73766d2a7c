"""Scores and settings survive copying, serialization and multiprocessing."""

import json
import pickle
import string
import subprocess
import sys
from importlib.metadata import version

import pytest
import spacy
import srsly
from conftest import create_stock_pipeline
from small_pipelines import create_blank, create_pipeline, load_with_settings
from spacy.tokens import Doc, DocBin

import spacy_vader
from spacy_vader import InputError

TEXT = "The app is not very laggy :) But I can't stand the $$$ plan!"
OVERRIDES = [["laggy", -2.0], ["$$$", -1.0], [":)", 3.0], ['5"', 1.0], ["good", None]]


def describe_scores(doc):
    return (
        doc._.sentiment,
        [sentence._.sentiment for sentence in doc.sents],
        [token._.valence for token in doc],
        spacy_vader.explain(doc).words,
    )


def run_python(code, *arguments):
    command = [sys.executable, *code, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def nlp():
    return create_pipeline(overrides=OVERRIDES, threshold=0.3)


def test_copied_or_serialized_doc_keeps_scores(nlp):
    doc = nlp(TEXT)
    vocab = create_blank().vocab
    docs = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    for copy in (
        doc.copy(),
        pickle.loads(pickle.dumps(doc)),
        Doc(vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(docs).get_docs(vocab),
    ):
        assert describe_scores(copy) == describe_scores(doc)


def test_doc_to_json_has_named_fields(en):
    fields = json.loads(json.dumps(en("good").to_json(underscore=["sentiment"])))["_"]["sentiment"]
    expected = {"label": "positive", "compound": 0.4404, "positive": 1, "neutral": 0, "negative": 0}
    assert fields == expected


def test_retokenized_doc_keeps_scores(en):
    doc = en("A good and smart day. good!bad")
    before = doc._.sentiment, next(doc.sents)._.sentiment
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
        retokenizer.split(doc[-1], ["good!", "bad"], heads=[(doc[-1], 0), (doc[-1], 0)])
    assert (doc._.sentiment, doc[:4]._.sentiment) == before
    assert [token._.valence for token in doc] == pytest.approx([0, 3.6, 0, 0, 1.9, -2.5])
    assert en(doc)._.sentiment == before[0]


@pytest.mark.filterwarnings("ignore:.*W101")
def test_unscored_or_rescored_doc_has_no_stale_score(en, nlp):
    doc = en("A good day. A bad night.")
    for unscored_doc in (
        en.make_doc("good"),
        doc[4:].as_doc(),
        doc[4:].as_doc(copy_user_data=True),
        Doc.from_docs([doc, doc]),
    ):
        assert (
            unscored_doc._.sentiment,
            unscored_doc[:]._.sentiment,
            unscored_doc[0]._.valence,
        ) == (None,) * 3
    assert doc[1]._.valence == 1.9
    assert nlp(doc)[1]._.valence == 0


def test_pipeline_from_bytes_or_pickle_scores_the_same(nlp):
    restored = create_pipeline(lexicon=None).from_bytes(nlp.to_bytes())
    for copy in (restored, pickle.loads(pickle.dumps(nlp))):
        assert describe_scores(copy(TEXT)) == describe_scores(nlp(TEXT))


def test_repeatedly_saved_pipeline_keeps_settings(nlp, tmp_path):
    copy = nlp
    for _ in range(3):
        copy.to_disk(tmp_path)
        copy = spacy.load(tmp_path)
    assert describe_scores(copy(TEXT)) == describe_scores(nlp(TEXT))
    assert copy('5"')._.sentiment == nlp('5"')._.sentiment


def test_accepted_override_keys_survive_saving(tmp_path):
    def is_accepted(term):
        try:
            blank.create_pipe("vader_sentiment", config={"overrides": {term: 1}})
        except ValueError:
            return False
        return True

    blank = create_blank()
    punctuation = string.punctuation.replace("@", "")
    candidates = [term for char in punctuation for term in (f"{char}a", f"a{char}", f"a {char}b")]
    terms = [*filter(is_accepted, candidates), "Two Words", "👍", "null", "1", "a@b"]
    assert len(terms) > 60
    create_pipeline(overrides=dict.fromkeys(terms, 1)).to_disk(tmp_path)
    config = spacy.load(tmp_path).config["components"]["vader_sentiment"]
    assert config["overrides"] == dict.fromkeys(terms, 1)


def test_load_config_overrides_saved_state(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    doc = load_with_settings(tmp_path, threshold=0.9)("laggy")
    assert (doc._.sentiment.label, doc[0]._.valence) == ("neutral", -2)
    replaced = load_with_settings(tmp_path, overrides=[["tram", 1]])
    assert replaced("tram")[0]._.valence == 1
    assert replaced("laggy")[0]._.valence == create_pipeline()("laggy")[0]._.valence != -2
    assert load_with_settings(tmp_path, overrides=[])("good")[0]._.valence == 1.9


def test_state_in_newer_format_raises(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    state = tmp_path / "vader_sentiment" / "state.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"format": 99}))
    with pytest.raises(InputError, match="format 99"):
        spacy.load(tmp_path)


def test_saved_pipeline_in_new_process_needs_no_user_files(tmp_path):
    overrides, lexicon = tmp_path / "overrides.tsv", tmp_path / "lexicon.csv"
    overrides.write_text("laggy\t-2\n")
    lexicon.write_text("# rules = vader\nplan,1\n")
    nlp = create_stock_pipeline(overrides=str(overrides), lexicon=str(lexicon))
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "pickled").write_bytes(pickle.dumps(nlp))
    overrides.unlink()
    lexicon.unlink()
    script = tmp_path / "script.py"
    script.write_text(
        """
import json, multiprocessing, pathlib, pickle, sys
import spacy

if __name__ == "__main__":
    directory, text = pathlib.Path(sys.argv[1]), sys.argv[2]
    docs = [pickle.loads((directory / "pickled").read_bytes())(text)]
    nlp = spacy.load(directory / "saved")
    for method in multiprocessing.get_all_start_methods()[:2]:
        multiprocessing.set_start_method(method, force=True)
        docs += nlp.pipe([text] * 2, n_process=2, batch_size=1)
    print(json.dumps([[doc._.sentiment, [token._.valence for token in doc]] for doc in docs]))
"""
    )
    doc = nlp(TEXT)
    results = json.loads(run_python([script], tmp_path, TEXT))
    assert len(results) >= 3
    assert all(result == [doc._.sentiment, [t._.valence for t in doc]] for result in results)


def test_docbin_in_process_without_component_keeps_scores_and_opinions(tmp_path):
    nlp = create_pipeline(overrides=OVERRIDES)
    nlp.add_pipe("vader_targets", config={"aspects": ["app"]})
    doc = nlp("laggy app")
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "docs.spacy")
    code = """
import json, sys, spacy, spacy_vader
nlp = spacy.blank("en")
assert "spacy_vader.pipeline.component" not in sys.modules, "the entry point must be cheap"
spacy_vader.register_extensions()
(doc,) = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(nlp.vocab)
opinions = [doc._.opinions, doc.spans["targets"][0]._.opinion]
print(json.dumps([doc._.sentiment.label, doc[0]._.valence, *opinions]))
"""
    printed = json.loads(run_python(["-c", code], tmp_path / "docs.spacy"))
    assert printed == ["negative", -2.0, doc._.opinions, doc._.opinions["app"]]


DOLLARS = [["us$", 1], ["$tsla", 2], ["$", 0.5], ["$$", -1], ["${x}", 3], ["${", -3]]
needs_confection_1 = pytest.mark.skipif(
    version("confection").startswith("0."), reason="it drops what follows a raw $ in a config"
)


def get_valences(nlp, terms):
    valences = nlp.get_pipe("vader_sentiment").lexicon.valences
    return [[term, valences.get(term)] for term, _ in terms]


@pytest.mark.parametrize("create_nlp", [create_pipeline, spacy_vader.load])
@pytest.mark.parametrize("in_file", [False, True])
def test_dollar_signs_survive_config_saving_and_sourcing(create_nlp, in_file, tmp_path):
    path = tmp_path / "$a${b}.json"
    path.write_text(json.dumps(DOLLARS))
    overrides = str(path) if in_file else DOLLARS
    nlp = create_nlp(lexicon="vader", overrides=overrides, negators=["no$", "$no"], cats_prefix="$")
    nlp.initialize()
    assert get_valences(spacy.util.load_model_from_config(nlp.config), DOLLARS) == DOLLARS
    path.unlink()
    configs = set()
    for _ in range(3):
        nlp.to_disk(tmp_path / "saved")
        nlp = spacy.load(tmp_path / "saved")
        configs.add(str(sorted(nlp.get_pipe_config("vader_sentiment").items())))
        assert get_valences(nlp, DOLLARS) == DOLLARS
        assert nlp("$tsla")._.sentiment.compound == 0.4588
        assert nlp("no$ good").cats["$negative"] == 1
    assert len(configs) == 1
    other = create_blank()
    other.add_pipe("vader_sentiment", source=nlp)
    other.to_disk(tmp_path / "other")
    assert get_valences(spacy.load(tmp_path / "other"), DOLLARS) == DOLLARS


@needs_confection_1
def test_dollar_signs_in_load_config_stay_literal(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert (
        get_valences(load_with_settings(tmp_path, overrides=DOLLARS[:4]), DOLLARS[:4])
        == DOLLARS[:4]
    )
    assert get_valences(
        load_with_settings(tmp_path, overrides=[[r"\u0024{x}", 3]]), DOLLARS[4:5]
    ) == [DOLLARS[4]]


@needs_confection_1
def test_config_with_doubled_dollar_signs_loads_original_terms(tmp_path):
    nlp = create_pipeline(overrides=DOLLARS[:2])
    nlp.get_pipe_config("vader_sentiment")["overrides"] = DOLLARS[:2]  # as release 0.1.0 had it
    for _ in range(2):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
        assert get_valences(nlp, DOLLARS[:2]) == DOLLARS[:2]


@pytest.mark.parametrize("setting", ["overrides", "lexicon"])
def test_file_in_load_config_is_reread_despite_same_path(setting, tmp_path):
    path, saved = tmp_path / "terms.tsv", tmp_path / "saved"
    path.write_text("tram\t2\n")
    create_pipeline(**{setting: str(path)}).to_disk(saved)
    path.write_text("tram\t-2\n")
    assert spacy.load(saved)("tram")[0]._.valence == 2
    assert load_with_settings(saved, threshold=0.1)("tram")[0]._.valence == 2
    load_with_settings(saved, **{setting: str(path)}).to_disk(saved)
    path.unlink()
    assert spacy.load(saved)("tram")[0]._.valence == -2


@needs_confection_1
def test_file_in_overridden_variable_is_reread(tmp_path):
    path, saved = tmp_path / "$terms.tsv", tmp_path / "saved"
    path.write_text("tram\t2\n")
    config = spacy.util.load_config_from_str(create_pipeline().config.to_str())
    config["paths"]["terms"] = str(path)
    config["components"]["vader_sentiment"]["overrides"] = "${paths.terms}"
    spacy.util.load_model_from_config(config).to_disk(saved)
    path.write_text("tram\t-2\n")
    assert spacy.load(saved)("tram")[0]._.valence == 2
    assert spacy.load(saved, config={"paths.terms": str(path)})("tram")[0]._.valence == -2


def test_corrupt_state_file_raises_with_its_name(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    path = tmp_path / "vader_sentiment" / "state.json"
    state_json = path.read_text()
    state = json.loads(state_json)
    incomplete_states = [
        {key: state[key] for key in state.keys() - {missing_key}} for missing_key in state
    ]
    invalid_states = [
        [],
        state | {"rules": {}},
        state | {"overrides": 5},
        state | {"settings": None},
    ]
    for text in ("", state_json[:500], *map(json.dumps, incomplete_states + invalid_states)):
        path.write_text(text)
        with pytest.raises(InputError, match=r"state\.json .*save the pipeline again"):
            spacy.load(tmp_path)
    path.unlink()
    with pytest.raises(InputError, match=r"state\.json is missing"):
        spacy.load(tmp_path)


def test_corrupt_bytes_raise_with_remediation(nlp):
    serialized = nlp.get_pipe("vader_sentiment").to_bytes()
    for data in (
        b"",
        serialized[:-9],
        serialized + b"x",
        b"\xc1",
        srsly.msgpack_dumps({"format": 1}),
    ):
        with pytest.raises(InputError, match=r"byte string .*save the pipeline again"):
            create_pipeline().get_pipe("vader_sentiment").from_bytes(data)


def test_pickled_component_keeps_name(nlp):
    assert pickle.loads(pickle.dumps(nlp)).get_pipe("vader_sentiment").name == "vader_sentiment"
