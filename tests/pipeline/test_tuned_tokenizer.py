"""The tuned tokenizer gives the same tokens as spaCy's."""

import multiprocessing
import pickle
import subprocess
import sys
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.en import English
from spacy.util import compile_infix_regex, compile_suffix_regex

from spacy_vader.io.texts import MAX_TEXT_LENGTH
from spacy_vader.pipeline import tuned_tokenizer
from spacy_vader.pipeline.tokenizer_patterns import is_tuned
from spacy_vader.pipeline.tuned_tokenizer import create_blank_pipeline

both_languages = pytest.mark.parametrize("lang", ["en", "id"])
get_stock_pipeline = cache(spacy.blank)
get_tuned_pipeline = cache(create_blank_pipeline)

TEXTS = [
    "",
    " ",
    "Mr. O'Neil can't say it's bad. I cannot, y'all!!! (Really?) \"Great.\" Plan B. McD. NASA.",
    "  Paid US$5.50, then 3.5km at 20°C.\tThe phone.Love it...or not…\n\nwell-known a/b 8) 0.0",
    "@sam_1 #fail http://t.co/Ab1?x=2, www.example.com/a-b. me@example.org :) :-( <3 ❤️👍🏽😀😀",
    "Harganya Rp50.000,- (USD3) utk 2kg. Anak-anak suka buku-nya, rumah-ku dll. Rp. 5jt! Rpx.",
    "Dr. rer. nat. Budi, S.Kom. datang Jum'at 12 Jan. <b>bagus</b> x<abc> <br/> 10ribuan. 50%.",
    "(kupu-kupu),anak-anak/ibu-ibu. sia-sia!Berkali-kali... BAIK-BAIK. ke-2 mantap-",
    "wait" + "." * 40 + " " + "." * 40 + "what a" + "." * 20 + "b " + "!?" * 100,
]
FRAGMENTS = [
    *".!?,\"')(:;-_/<>@#$%+=*&…—’°😀é \n",
    *["..", "...", "a", "B", "good", "Bad", "OK", "Mr", "n't", "'s", "do", "e.g", "8", "3.5", "0"],
    *["km", "US", "Rp", "C", "-nya", "anak", "-anak", "<a", "</strong>", "http://", "x.com", ":)"],
]
mixed_fragment_lists = st.lists(
    st.sampled_from(FRAGMENTS) | st.characters(codec="utf-8"), max_size=12
)
fragment_lists = st.lists(st.sampled_from(FRAGMENTS), max_size=6)


def get_token_attributes(doc):
    attributes = ["ORTH", "SPACY", "NORM", "LOWER", "SHAPE", "LIKE_URL", "IDX", "SENT_START"]
    return [token.text for token in doc], doc.to_array(attributes).tolist()


def get_token_texts(nlp, text):
    return tuple(token.text for token in nlp(text))


def assert_stock_tokens(lang, text):
    expected = get_token_attributes(get_stock_pipeline(lang)(text))
    assert get_token_attributes(get_tuned_pipeline(lang)(text)) == expected


@both_languages
def test_patterns_of_installed_spacy_are_tuned(lang):
    assert is_tuned(get_tuned_pipeline(lang).tokenizer)


@pytest.mark.parametrize("lang", ["en", "id", "de", "fr", "zh"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_tokens_of_sample_text_match_spacy(lang, text):
    assert_stock_tokens(lang, text)
    assert get_tuned_pipeline(lang).max_length == MAX_TEXT_LENGTH


@both_languages
@settings(max_examples=150)
@given(fragments=mixed_fragment_lists | fragment_lists)
def test_tokens_of_random_text_match_spacy(lang, fragments):
    assert_stock_tokens(lang, "".join(fragments))


@both_languages
def test_special_cases_before_final_punctuation_match_spacy(lang):
    rules = sorted(get_stock_pipeline(lang).tokenizer.rules)
    for rule in rules[:: len(rules) // 100]:
        assert_stock_tokens(lang, f"{rule}. ({rule}!")


@both_languages
@pytest.mark.parametrize(
    "chunk",
    ["!" * 520, "wow" + "😀" * 510, "a!" * 400, "." * 900, "(http://x.com/" + "a-b/" * 300 + ")."],
    ids=["punctuation", "emoji", "letters and punctuation", "dots", "url"],
)
def test_tokens_of_long_chunk_match_spacy(lang, chunk):
    assert_stock_tokens(lang, f"I can't  {chunk} gonna\n")


@both_languages
@pytest.mark.parametrize("char", "!😀")
def test_long_symbol_run_gives_one_token_per_character(lang, char):
    run = char * 5_000
    assert get_token_texts(get_tuned_pipeline(lang), run) == tuple(run)


@pytest.mark.parametrize("unit", [":)", "!?..", "a:b.", "x<a"])
def test_sliced_chunk_preserves_text_and_sets_no_sentence_start(unit):
    text = f" Before {unit * 500}  after "
    doc = get_tuned_pipeline("id")(text)
    assert doc.text == text
    assert not doc.has_annotation("SENT_START")


@pytest.mark.parametrize(
    "copy_pipeline",
    [
        lambda nlp: pickle.loads(pickle.dumps(nlp)),
        lambda nlp: create_blank_pipeline("en").from_bytes(nlp.to_bytes()),
    ],
    ids=["pickle", "bytes"],
)
def test_copied_pipeline_stays_tuned(copy_pipeline):
    original = get_tuned_pipeline("en")
    nlp = copy_pipeline(original)
    assert nlp.max_length == MAX_TEXT_LENGTH
    assert nlp.tokenizer.max_cache_size == tuned_tokenizer.MAX_CACHE_SIZE
    assert nlp.tokenizer.suffix_search.__self__ == original.tokenizer.suffix_search.__self__
    assert get_token_attributes(nlp(TEXTS[2])) == get_token_attributes(original(TEXTS[2]))


def test_saved_pipeline_in_new_process_stays_tuned(tmp_path):
    create_blank_pipeline("en").to_disk(tmp_path)
    script = (
        "import sys, spacy; nlp = spacy.load(sys.argv[1]);"
        "print(nlp.max_length, nlp.tokenizer.max_cache_size, len(nlp('!' * 5_000)))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output.split() == [str(MAX_TEXT_LENGTH), str(tuned_tokenizer.MAX_CACHE_SIZE), "5000"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pipe_with_two_processes_matches_spacy(method, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    docs = create_blank_pipeline("en").pipe(TEXTS, n_process=2, batch_size=2)
    assert [tuple(token.text for token in doc) for doc in docs] == [
        get_token_texts(get_stock_pipeline("en"), text) for text in TEXTS
    ]


def test_custom_rules_and_patterns_apply_and_are_serialized():
    text = "gimme faster a1b well-known"
    nlp = create_blank_pipeline("en")
    assert get_token_texts(nlp, text) == ("gimme", "faster", "a1b", "well", "-", "known")
    nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}])
    nlp.tokenizer.suffix_search = compile_suffix_regex([*nlp.Defaults.suffixes, "er"]).search
    nlp.tokenizer.infix_finditer = compile_infix_regex(["1"]).finditer
    expected = ("gim", "me", "fast", "er", "a", "1", "b", "well-known")
    assert get_token_texts(nlp, text) == expected
    assert get_token_texts(create_blank_pipeline("en").from_bytes(nlp.to_bytes()), text) == expected
    default_tokens = get_token_texts(spacy.blank("en"), text)
    assert get_token_texts(create_blank_pipeline("en"), text) == default_tokens != expected


def test_modified_language_defaults_apply(monkeypatch):
    monkeypatch.setattr(English.Defaults, "suffixes", [*English.Defaults.suffixes, "er"])
    assert get_token_texts(create_blank_pipeline("en"), "faster") == ("fast", "er")


@pytest.mark.parametrize("lang", ["en", "de"])
def test_suffix_search_with_untuned_patterns_gets_no_long_chunk(lang, monkeypatch):
    monkeypatch.setattr(English.Defaults, "suffixes", [*English.Defaults.suffixes, "er"])
    nlp, lengths = create_blank_pipeline(lang), []
    search = nlp.tokenizer.suffix_search
    nlp.tokenizer.suffix_search = lambda chunk: lengths.append(len(chunk)) or search(chunk)
    text = f"{'!' * 2_000} a{'.' * 2_000}b"
    assert nlp(text).text == text
    assert 0 < max(lengths) <= tuned_tokenizer.MAX_SAFE_CHUNK_LENGTH
