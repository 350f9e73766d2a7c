"""Texts in another language are refused when English is only assumed."""

import pandas as pd
import pytest
from cli_runner import Run

import spacy_vader
from spacy_vader import InputError
from spacy_vader.cli import main

INDONESIAN = [
    "Pengirimannya sangat lambat dan barangnya tidak sesuai",
    "Saya suka sekali dengan produk ini, kualitasnya bagus",
    "Pelayanan yang buruk dan tidak ramah, saya kecewa",
    "Harganya murah dan rasanya enak sekali",
]
SPANISH = [
    "El pedido llegó tarde y la caja estaba rota",
    "Me gusta mucho, pero el precio es muy alto para lo que ofrece",
    "No funciona desde la última actualización y nadie me responde",
]
RUSSIAN = ["Очень плохое обслуживание", "Всё понравилось, спасибо", "Доставка опоздала на неделю"]
ENGLISH = [
    "The delivery was late and the box was broken",
    "I love this product, and the quality is great",
    "Terrible service, and nobody was polite",
    "It is cheap and it tastes wonderful",
]
INFORMAL_ENGLISH = [
    "lol dis app sux af ngl",
    "omg sooo gud!!! luv it <3",
    "nah bruh aint gonna pay 4 dat",
    "meh",
    "@la_casa_de_papel yaaas #amor",
    "da best pizza al dente tbh",
]
OUTPUT_NAMES = {
    "score": "scored.csv",
    "report": "report.html",
    "explain": "explained.html",
    "evaluate": None,
    "train": "pipeline",
    "induce": "pipeline",
}


def build_frame(texts):
    labels = [("negative", "positive")[index % 2] for index in range(len(texts))]
    return pd.DataFrame({"text": texts, "label": labels})


@pytest.fixture
def run_command(capsys, tmp_path, monkeypatch):
    """Return a function that runs a command on `texts`, in an otherwise empty directory."""
    monkeypatch.chdir(tmp_path)

    def run_on_texts(command, texts, *args):
        build_frame(texts).to_csv("texts.csv", index=False)
        output_args = ["-o", OUTPUT_NAMES[command]] if OUTPUT_NAMES[command] else []
        with pytest.raises(SystemExit) as exit_info:
            main([command, "texts.csv", *output_args, *map(str, args)])
        return Run(exit_info.value.code, *capsys.readouterr())

    return run_on_texts


@pytest.mark.parametrize("command", OUTPUT_NAMES)
@pytest.mark.parametrize(
    ("texts", "remediation"),
    [(INDONESIAN, 'look like "id": give --lang id,'), (SPANISH, "give --lang CODE with")],
    ids=["id", "es"],
)
def test_command_without_lang_refuses_foreign_texts(
    run_command, tmp_path, command, texts, remediation
):
    code, out, err = run_command(command, texts * 10)
    assert (code, out) == (1, "")
    assert err.startswith("Error: No language was given") and err.count("\n") == 1
    assert remediation in err and "--lang en" in err
    assert [path.name for path in tmp_path.iterdir()] == ["texts.csv"]


@pytest.mark.parametrize("command", OUTPUT_NAMES)
def test_command_with_lang_accepts_foreign_texts(run_command, command):
    texts = [f"{text} {other}" for text in INDONESIAN + ENGLISH for other in INDONESIAN + SPANISH]
    run = run_command(command, texts, "--lang", "en", "--lexicon", "vader")
    assert run.code == 0, run.err


def test_score_foreign_texts_after_the_first_batch_leave_no_output(run_command, tmp_path):
    run = run_command("score", ENGLISH * 250 + INDONESIAN * 250)
    assert run.code == 1 and "--lang id" in run.err
    assert [path.name for path in tmp_path.iterdir()] == ["texts.csv"]


def test_train_foreign_dev_file_is_refused(run_command):
    build_frame(INDONESIAN).to_csv("dev.csv", index=False)
    run = run_command("train", ENGLISH * 10, "--dev", "dev.csv")
    assert run.code == 1 and "--lang id" in run.err


@pytest.mark.parametrize(("model_lang", "expected_code"), [("en", 1), ("id", 0)])
def test_score_checks_only_an_english_model(run_command, tmp_path, model_lang, expected_code):
    (tmp_path / "words.tsv").write_text("good\t2\n")
    spacy_vader.load(model_lang, lexicon="words.tsv").to_disk("model")
    run = run_command("score", SPANISH, "--model", "model")
    assert run.code == expected_code
    assert ("--lang" in run.err) == bool(expected_code)


@pytest.mark.parametrize("function_name", ["add_sentiment", "report"])
@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (INDONESIAN, 'give lang="id", or lang="en"'),
        (SPANISH, 'look like "es".*lang="CODE"'),
        (RUSSIAN, 'non-Latin script.*lang="CODE"'),
        (ENGLISH * 50 + INDONESIAN * 25, 'lang="id"'),
        ([". ".join(INDONESIAN * 2)], 'lang="id"'),
    ],
    ids=["id", "es", "ru", "one third id", "one long text"],
)
def test_dataframe_function_refuses_foreign_texts_only_without_lang(function_name, texts, message):
    function = getattr(spacy_vader, function_name)
    with pytest.raises(InputError, match=message):
        function(build_frame(texts))
    function(build_frame(texts), lang="en")


@pytest.mark.parametrize(
    "texts",
    [
        INFORMAL_ENGLISH * 10,
        INDONESIAN[:2],
        ["😍", "👍👍", "😡!!!", ":-("] * 10,
        ["", "5/5", "10"] * 10,
        INDONESIAN + RUSSIAN + ENGLISH * 20,
    ],
    ids=["informal", "very few", "emoji", "no words", "a few foreign rows"],
)
def test_texts_without_evidence_of_another_language_are_accepted(run_command, texts):
    assert len(spacy_vader.add_sentiment(build_frame(texts))) == len(texts)
    assert run_command("score", texts).code == 0
