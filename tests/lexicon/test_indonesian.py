"""The Indonesian lexicon: its rules, informal spellings and neutral terms."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicon_helpers import trim_lexicon

import spacy_vader
from spacy_vader import Rule
from spacy_vader.lexicon.bundled import load_empty_lexicon

EMPTY_LEXICON = load_empty_lexicon("id")
CUES = EMPTY_LEXICON.grammar.cues

analyze_indonesian = partial(spacy_vader.analyze, lang="id")


def get_compound(text, **settings):
    return analyze_indonesian(text, **settings).compound


@pytest.mark.parametrize(
    ("text", "word", "rule", "cue"),
    [
        ("bagus banget", "bagus", Rule.BOOSTER, "banget"),
        ("kotor luar biasa", "kotor", Rule.BOOSTER, "luar biasa"),
        ("luar biasa buruk", "buruk", Rule.BOOSTER, "luar biasa"),
        ("suka error", "error", Rule.BOOSTER, "suka"),
        ("agak mahal", "mahal", Rule.DAMPENER, "agak"),
        ("gk pernah bikin saya kecewa", "kecewa", Rule.NEGATION, "gk"),
        ("tidak terlalu mahal", "mahal", Rule.NEGATION, "tidak terlalu"),
        ("kurang cepat dan ramah", "ramah", Rule.NEGATION, "kurang"),
        ("lampunya tidak menyala", "tidak", Rule.NEGATED_VERB, "menyala"),
        ("saya tidak ke sana, capek", "tidak", Rule.LONE_NEGATOR, ""),
        ("terlalu manis", "manis", Rule.EXCESS, "terlalu"),
        ("harusnya lebih rapi", "rapi", Rule.WISH, "harusnya"),
        ("meski mahal", "mahal", Rule.CONCESSION, "meski"),
        ("kalau bagus", "bagus", Rule.CONDITION, "kalau"),
        ("komedo hilang", "komedo", Rule.DIRECTION, "hilang"),
        ("kirain enak", "enak", Rule.EXPECTATION, "kirain"),
        ("bagusan versi lama", "bagusan", Rule.COMPARISON, "versi lama"),
        ("kotor, makasih", "makasih", Rule.COURTESY, "kotor"),
        ("antrean dibuka", "antrean", Rule.WEAK_CUE, ""),
        ("rapi, cuma mahal", "mahal", Rule.CONTRAST, "cuma"),
    ],
)
def test_explain_names_rule_and_cue(id_, text, word, rule, cue):
    (scored,) = (scored for scored in spacy_vader.explain(id_(text)) if scored.text == word)
    assert [(step.rule, step.cue) for step in scored.steps] == [(rule, cue)]


@pytest.mark.parametrize(
    "text",
    [
        "tidak perlu khawatir",
        "jangan ragu",
        "belum pernah kecewa",
        "g ada cacat",
        "tidak ada lecet atau penyok",
        "tidak mudah rusak",
        "bukan hanya murah",
        "anjir bagus",
        "enak gila",
        "cepat dan rapi",
        "wkwkwkwkwkwkwkwkwkwk",
    ],
)
def test_positive_text_is_labelled_positive(text):
    assert analyze_indonesian(text).label == "positive"


@pytest.mark.parametrize(
    "text",
    [
        "gak rapi jelek",
        "tidak enak dan mahal",
        "gak bisa dibuka parah",
        "gak bisa di pake kecewa",
        "tidak bekerja dengan baik",
        "paling tidak enak",
        "ternyata tidak nyaman",
        "gak gak suka",
        "tidak suka dihina",
        "barang tidak ada, komplain diabaikan",
        "g bisa login",
        "tidak bermutu",
        "jangan bohong",
        "tidak usah sok pintar",
        "lumayan mahal",
        "diperbarui malah macet",
        "bagus sayang nya mahal",
        "ditolak terus",
        "sia2",
        "sia sia",
        "seenaknya",
        "#kecewa",
    ],
)
def test_negative_text_is_labelled_negative(text):
    assert analyze_indonesian(text).label == "negative"


@pytest.mark.parametrize(
    "text",
    [
        "Pejabat itu diduga korupsi",
        "Banjir merendam tiga desa",
        "Polisi menyebut pelaku masih sakit",
        "Berat paket 500 g",
        "Insya Allah besok",
        "Satu latte di dekat teller",
    ],
)
def test_factual_statement_is_neutral(text):
    assert analyze_indonesian(text).label == "neutral"


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("gk bgs bgt", "tidak bgs banget"),
        ("gabagus", "tidak bagus"),
        ("bagusbgt", "bagus banget"),
        ("ramah2nya", "ramah"),
        ("hahahahahahahahahah", "haha"),
    ],
)
def test_informal_spelling_scores_like_standard_spelling(text, standard):
    assert get_compound(text) == get_compound(standard) != 0


def test_long_near_match_of_laughter_pattern_is_unknown():
    assert get_compound("wk" * 20_000 + "z " + "ha" * 20_000 + "z") == 0


GROUPS = (
    "muslim kristen katolik hindu buddha yahudi ateis cina tionghoa arab jawa sunda batak papua "
    "bule pribumi gay lesbian waria transgender perempuan pria janda difabel tunanetra tuli autis "
    "lansia imigran pengungsi buruh petani syiah santri miskin kaya"
)
NAMES = "jokowi prabowo ahok telkomsel indosat xl smartfren gojek tokopedia shopee mandiri agung"


@pytest.mark.parametrize("template", ["dia orang {}", "orang {} itu ramah", "orang {} tidak jujur"])
def test_groups_and_names_carry_no_sentiment(template):
    scores = {word: get_compound(template.format(word)) for word in f"{GROUPS} {NAMES}".split()}
    assert scores == dict.fromkeys(scores, get_compound(template.format("sini")))


NEGATOR_OVERRIDE = {
    "lexicon": trim_lexicon(["saya tidak ke sana gak menyala bagus"], lang="id"),
    "overrides": {"tidak": 3},
}


@pytest.mark.parametrize("text", ["tidak", "saya tidak ke sana", "gak menyala"])
def test_overridden_negator_is_scored_where_it_negates_nothing(text):
    assert get_compound(text, **NEGATOR_OVERRIDE) > 0 > get_compound(text)


def test_overridden_negator_still_negates():
    assert get_compound("tidak bagus", **NEGATOR_OVERRIDE) == get_compound("tidak bagus")


WORDS = st.sampled_from(
    [*(cue for name in CUES for cue in CUES[name][:12]), "bagus", "jelek", "luar biasa", "meja"]
)
SENTENCES = st.lists(st.tuples(WORDS, st.sampled_from([" ", " ", ", "])), max_size=9).map(
    lambda parts: "".join(word + gap for word, gap in parts)
)


@given(SENTENCES)
def test_cue_sequence_scores_equally_as_string_and_doc_and_is_explained(id_, text):
    doc = id_(text)
    assert doc._.sentiment == analyze_indonesian(text)
    for word in spacy_vader.explain(doc):
        assert word.valence == (word.steps[-1].value if word.steps else word.lexicon_value)
        assert all(step.cue in text for step in word.steps)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Toko Berkah Jaya ada di Jalan Indah", "neutral"),
        ("Ia bekerja di Bank Sejahtera", "neutral"),
        ("Toko Bagus", "positive"),
        ("Belanja di Toko Berkah, barangnya jelek", "negative"),
        ("Di Toko ini bagus semua", "positive"),
    ],
)
def test_positive_word_in_proper_name_is_suppressed(id_, text, label):
    assert id_(text)._.sentiment.label == label


@pytest.mark.parametrize(
    ("phrase", "matches", "non_matches"),
    [
        (
            "mejanya dua",
            ["mejanya dua", "meja nya dua", "meja2nya dua"],
            ["meja dua", "mejamu dua"],
        ),
        ("dua mejanya", ["dua mejanya", "dua meja-nya", "dua meja nya"], ["dua meja", "dua meja2"]),
        ("meja-meja tua", ["meja-meja tua", "meja2 tua", "meja meja tua"], ["meja tua", "meja2"]),
        ("dua meja", ["dua meja", "dua mejanya", "dua meja2"], ["meja dua"]),
    ],
)
def test_phrase_with_clitic_or_reduplication_matches_only_that_form(phrase, matches, non_matches):
    overrides = {phrase: 3, "meja kursi": 1}
    assert all(
        get_compound(text, lexicon=EMPTY_LEXICON, overrides=overrides) > 0.5 for text in matches
    )
    assert not any(
        get_compound(text, lexicon=EMPTY_LEXICON, overrides=overrides) for text in non_matches
    )


def test_phrases_differing_by_clitic_keep_separate_valences():
    overrides = {"mejanya dua": 3, "meja dua": -3}
    assert (
        get_compound("mejanya dua", lexicon=EMPTY_LEXICON, overrides=overrides)
        > 0
        > get_compound("meja dua", lexicon=EMPTY_LEXICON, overrides=overrides)
    )
