"""Inflection, elision, postposed negation and non-Latin scripts, each with a toy lexicon."""

import random

import pytest

import spacy_vader

TOY_LEXICONS = {
    "es": (
        {"bueno": 2, "feo": -2, "mala": -1, "malo": -2, "gato encerrado": -3, "día bueno": 3},
        """
        cues.boosters = ["mucho"]
        spelling.endings = { a = ["o"], as = ["o"], s = [""], "ÍSIMAS" = ["o"] }
        """,
    ),
    "fr": (
        {"aime": 2, "bon": 2, "horreur": -3, "d'accord": 1, "accord": 3, "j'en ai marre": -2},
        """
        [cues]
        negators = ["pas"]
        trailing_negators = ["pas", "Jamais", "plus", "pas du tout"]
        negation_openers = ["ne"]
        only_after_opener = ["plus"]
        [negation]
        factor = -0.5
        stops_at_clause = true
        [spelling.elisions]
        "j'" = "je"
        "N’" = "ne"
        l = "le"
        d = "de"
        qu = "que"
        """,
    ),
    "de": (
        {"gefällt": 2, "gut": 2, "teuer": -2},
        """
        cues = { negators = ["NICHT"], trailing_negators = ["nicht"], coordinators = ["und"] }
        negation = { factor = -0.5, stops_at_clause = true, exceptions = ['@.* nicht nur'] }
        """,
    ),
    "hi": (
        {"अच्छा": 2, "बुरा": -2},
        'cues.trailing_negators = ["नहीं"]\nnegation.factor = -0.5',
    ),
    "tr": ({"iyi": 2}, 'cues.trailing_negators = ["değil"]\nnegation.factor = -0.5'),
    "zh": (
        {"好": 2, "不错": 1, "失望": -2},
        'cues.negators = ["不"]\nnegation = { factor = -0.5, stops_at_clause = true }',
    ),
    "xx": ({"ดี": 2, "แย่": -2}, 'cues.negators = ["ไม่"]\nnegation.factor = -0.5'),
}


@pytest.fixture(scope="module")
def toy_languages(tmp_path_factory):
    """Return the pipeline and the lexicon directory of each language."""
    pipelines = {}
    for lang, (entries, rules) in TOY_LEXICONS.items():
        directory = tmp_path_factory.mktemp(lang)
        rows = "".join(f"{term}\t{valence}\n" for term, valence in entries.items())
        (directory / "words.tsv").write_text("term\tvalence\n" + rows, "utf-8")
        (directory / "rules.toml").write_text(rules, "utf-8")
        pipelines[lang] = spacy_vader.load(lang, lexicon=str(directory)), directory
    return pipelines


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("es", "una buena casa", {"buena": 2}),
        ("es", "Buenísimas, buenos y feas", {"Buenísimas": 2, "buenos": 2, "feas": -2}),
        ("es", "buenaaaa", {"buenaaaa": 2}),
        ("es", "mala", {"mala": -1}),
        ("es", "mucha fea", {"fea": -2.293}),
        ("es", "hay gatas encerradas", {"gatas encerradas": -3}),
        ("es", "días buenos", {"días buenos": 3}),
        ("es", "buen fe", {}),
        ("fr", "J'aime l’horreur", {"aime": 2, "horreur": -3}),
        ("fr", "qu'j'aime", {"aime": 2}),
        ("fr", "d'accord, l'accord", {"d'accord": 1, "accord": 3}),
        ("fr", "J’en ai marre", {"J’en ai marre": -2}),
        ("fr", "z'aime", {}),
        ("fr", "je n'aime pas", {"aime": -1}),
        ("fr", "je n’aime pas du tout", {"aime": -1}),
        ("fr", "j'aime pas", {"aime": -1}),
        ("fr", "ce n'est pas bon", {"bon": -1}),
        ("fr", "ce n'est jamais bon", {"bon": -1}),
        ("fr", "ce n'est plus jamais bon", {"bon": -1}),
        ("fr", "je n'aime plus jamais", {"aime": -1}),
        ("fr", "je n'aime plus l'horreur", {"aime": -1, "horreur": -3}),
        ("fr", "j'aime plus, plus bon", {"aime": 2, "bon": 2}),
        ("fr", "le bon film ne passe pas", {"bon": 2}),
        ("de", "Das gefällt mir nicht", {"gefällt": -1}),
        ("de", "Das ist nicht gut", {"gut": -1}),
        ("de", "gefällt mir nicht gut", {"gefällt": -1, "gut": -1}),
        ("de", "Das teuer Hotel gefällt nicht", {"teuer": -2, "gefällt": -1}),
        ("de", "gut nicht teuer", {"gut": 2, "teuer": 1}),
        ("de", "gut und nicht weit", {"gut": 2}),
        ("de", "gut, nicht weit", {"gut": 2}),
        ("de", "gefällt nicht nur mir", {"gefällt": 2}),
        ("hi", "खाना अच्छा नहीं है। बुरा!", {"अच्छा": -1, "बुरा": -2}),
        ("tr", "İyi değil", {"İyi": -1}),
        ("zh", "服务不太好。菜不错", {"好": -1, "不错": 1}),
        ("zh", "不去，失望", {"失望": -2}),
        ("xx", "อาหารไม่ดีบริการนั้นมัน ก็ แย่", {"ดี": -1, "แย่": -2}),
    ],
)
def test_toy_language_text_has_expected_word_valences(toy_languages, lang, text, expected):
    nlp, directory = toy_languages[lang]
    doc = nlp(text)
    words = spacy_vader.explain(doc).words
    valences = {text[word.start_char : word.end_char]: word.valence for word in words}
    assert valences == pytest.approx(expected)
    assert spacy_vader.analyze(text, lang, lexicon=directory) == doc._.sentiment


@pytest.mark.parametrize(
    ("lang", "fragments"),
    [
        ("fr", "j' n’ L' ' aime bon tram pas plus ne horreur . , ( -"),
        ("zh", "好 不 不错 失望 菜 。 ， ！ ok 3 . 😀"),
    ],
)
def test_analyze_on_random_text_matches_component(toy_languages, lang, fragments):
    nlp, directory = toy_languages[lang]
    rng, fragments = random.Random(0), [*fragments.split(), " ", " ", " ", "\n"]
    texts = ["".join(rng.choices(fragments, k=rng.randint(1, 10))) for _ in range(400)]
    scores = spacy_vader.analyze(texts, lang, lexicon=directory)
    pairs = zip(nlp.pipe(texts), scores, strict=True)
    assert [doc.text for doc, score in pairs if doc._.sentiment != score] == []


def test_inflected_form_of_removed_entry_is_not_scored(toy_languages):
    _, directory = toy_languages["es"]
    assert not spacy_vader.analyze(
        "buena", "es", lexicon=directory, overrides={"bueno": None}
    ).compound


def test_long_elision_chain_does_not_overflow_the_stack(toy_languages):
    _, directory = toy_languages["fr"]
    assert spacy_vader.analyze("l'" * 5000 + "eau bon", "fr", lexicon=directory).label == "positive"
