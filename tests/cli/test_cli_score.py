"""The inputs, options and text outputs of `spacy-vader score`, run in this process."""

import csv
import io
import json
import os
import stat

import pytest
import spacy
from cli_runner import SCORES, format_json_lines
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_vader

SMART_TEXT = "VADER is smart, handsome, and funny."
CLEAN_CSV = f'id,text\n007,"{SMART_TEXT}"\n008,\n009,"Bad.\nVery bad."\n'


def test_rows_keep_their_fields_and_get_scores(score):
    run = score("a.csv", files={"a.csv": CLEAN_CSV})
    assert list(run.rows[0].items()) == [
        ("id", "007"),
        ("text", SMART_TEXT),
        *zip(SCORES, ["positive", 0.8316, 0.746, 0.254, 0.0], strict=True),
    ]
    assert run.values("sentiment_label") == ["positive", "neutral", "negative"]
    assert run.rows[2]["text"] == "Bad.\nVery bad."
    assert run.err == 'a.csv: texts from "text"\n'


def test_spreadsheet_export_gives_same_rows_as_clean_csv(score):
    messy = (
        f"\ufeffShop reviews;\r\n;\r\nid;text\r\n007;{SMART_TEXT}\r\n"
        ';\r\n008;\r\n009;"Bad.\nVery bad."'
    )
    files = {"clean.csv": CLEAN_CSV, "messy.csv": messy}
    assert score("messy.csv", files=files).rows == score("clean.csv").rows


@pytest.mark.parametrize(
    ("name", "content", "options", "compounds"),
    [
        ("a.tsv", "n\tReview\n1\tgood\n2\tbad\n", [], [0.4404, -0.5423]),
        ("a.jsonl", '{"text": "good"}\n{"text": null}\n{}\n', [], [0.4404, 0, 0]),
        ("a.json", '[{"text": "good"}, {"text": "bad"}]', [], [0.4404, -0.5423]),
        ("a.txt", "good\n\nbad\n", [], [0.4404, -0.5423]),
        ("a.txt", "good\n\nbad\n", ["--format", "document"], [-0.1531]),
        ("a.csv", "x,y\nso bad,good\n", ["--column", "Y"], [0.4404]),
        ("a.csv", "good\nbad\n", ["--no-header"], [0.4404, -0.5423]),
        ("a.csv", "text\ngood café\n".encode("cp1252"), ["--encoding", "cp1252"], [0.4404]),
        ("a.csv", "id,text\n", [], []),
        ("a.csv", "", [], []),
    ],
)
def test_each_input_format_gives_expected_scores(score, name, content, options, compounds):
    assert score(name, *options, files={name: content}).values() == compounds


def test_docbin_input_keeps_labels_and_cats(score):
    doc = spacy.blank("en")("good")
    doc.cats = {"POSITIVE": 0.0, "NEGATIVE": 1.0}
    (row,) = score("a.spacy", files={"a.spacy": DocBin(docs=[doc]).to_bytes()}).rows
    assert (row["label"], row["cats"], row["sentiment_compound"]) == ("negative", doc.cats, 0.4404)


@pytest.mark.parametrize("name", ["b.csv", "b.TSV", "b.jsonl", "b.json"])
def test_output_suffix_selects_format(score, tmp_path, name):
    assert score("a.csv", "-o", name, files={"a.csv": CLEAN_CSV})[:2] == (0, "")
    with (tmp_path / name).open(newline="") as file:
        if name == "b.json":
            rows = json.load(file)
        elif name == "b.jsonl":
            rows = list(map(json.loads, file))
        else:
            rows = list(csv.DictReader(file, delimiter="," if name == "b.csv" else "\t"))
    assert [row["id"] for row in rows] == ["007", "008", "009"]
    assert (list(rows[0]), str(rows[0][SCORES[1]])) == (["id", "text", *SCORES], "0.8316")


@pytest.mark.parametrize("row_count", [0, 2500])
def test_json_list_output_is_valid_for_any_row_count(score, row_count):
    run = score("a.txt", "--output-format", "json", files={"a.txt": "good\n" * row_count})
    assert len(json.loads(run.out)) == row_count


def test_any_cell_survives_csv_and_tsv(score):
    cells = st.text(st.sampled_from("a=1'\" ,;%\t\r\n\x1b\u2028é😍"), max_size=6)

    @settings(max_examples=15)
    @given(st.lists(st.tuples(cells, cells), min_size=1), st.sampled_from([",", "\t"]))
    def check_round_trip(pairs, separator):
        files = {
            "a.jsonl": format_json_lines(*({"note": note, "text": text} for note, text in pairs))
        }
        format = "csv" if separator == "," else "tsv"
        run = score("a.jsonl", "--output-format", format, "--no-escape-formulas", files=files)
        _, *rows = csv.reader(io.StringIO(run.out, newline=""), delimiter=separator, strict=True)
        assert [tuple(row[:-5]) for row in rows] == pairs

    check_round_trip()


def test_csv_escapes_formulas_but_not_numbers(score):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-1e3+A1", "＝1"]
    harmless = ["-5", "+6281234", "-1,234.50", "-1,5", "-.5", "-1e-3", "-5%", "-", "a=b", "'=1"]
    files = {
        "a.jsonl": format_json_lines(*({"text": cell, "=key": -1} for cell in formulas + harmless))
    }
    header, *rows = score("a.jsonl", "--output-format", "csv", files=files).cells
    assert header[1] == "'=key"
    assert [row[0] for row in rows] == ["'" + cell for cell in formulas] + harmless
    assert {row[1] for row in rows} == {"-1"}
    assert score("a.jsonl").values("text") == formulas + harmless
    by_sentence = score("--text", "Hi. =1+1", "--by-sentence", "--output-format", "csv").cells
    assert by_sentence[2][1] == "'=1+1"


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("csv", "ok;=1+1;x", "ok;'=1+1;x"),
        ("csv", "ok\t@A1\n-A1\r +A1", "ok\t'@A1\n'-A1\r' +A1"),
        ("csv", 'ok;"=1+1"', 'ok;\'"=1+1"'),
        ("csv", "\t=1", "'\t'=1"),
        ("csv", "a;-5+A1", "a;'-5+A1"),
        ("tsv", "ok,=1+1;=2", "ok,'=1+1;'=2"),
        ("csv", "Hi, @ann ;-) a;-5;b; +1.5", "Hi, @ann ;-) a;-5;b; +1.5"),
    ],
)
def test_formula_after_other_separator_is_escaped(score, format, text, expected):
    out = score("--text", text, "--output-format", format).out
    rows = list(
        csv.reader(io.StringIO(out, newline=""), "excel-tab" if format == "tsv" else "excel")
    )
    assert rows[1][0] == expected


@pytest.mark.parametrize("options", [[], ["--by-sentence"], ["-j", "2"]])
def test_stderr_lists_chosen_column_and_skipped_and_escaped_rows(score, options):
    content = "Shop\nid,review\n1,good\n\n2,=bad\n" + "3,ok\n" * 1500 + "4,a;@b\n"
    run = score("a.csv", "-o", "b.csv", *options, files={"a.csv": content})
    assert run.err.splitlines() == [
        "Put ' before a formula in 2 rows. Row 2, 1503.",
        'a.csv: texts from "review"',
        'Skipped a title above the header: "Shop".',
        "Skipped 1 blank row. Line 4.",
    ]


def test_json_output_has_no_nan_or_infinity(score):
    files = {"a.jsonl": '{"text": NaN, "x": [Infinity, {"y": -Infinity}, 1.5], "z": "NaN"}\n'}
    (row,) = score("a.jsonl", "--by-sentence", files=files).rows
    assert list(row.values())[:4] == [None, [None, {"y": None}, 1.5], "NaN", ""]


def test_memory_error_prints_one_line(score, monkeypatch):
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", lambda *_, **__: bytes(2**62))
    run = score("a.jsonl", files={"a.jsonl": '"good"'})
    assert (run.code, run.err.count("\n")) == (1, 1) and "Out of memory" in run.err


def test_csv_header_keeps_empty_and_repeated_names(score):
    files = {"a.csv": ",text,n,n\n0,good,1,2\n"}
    header, row = score("a.csv", "--output-format", "csv", files=files).cells
    assert (header[:4], row[:4]) == (["", "text", "n", "n"], ["0", "good", "1", "2"])


def test_csv_header_includes_key_of_last_row(score):
    files = {
        "a.jsonl": format_json_lines(*[{"text": "good"}] * 1500, {"text": "bad", "tags": [1, None]})
    }
    header, *rows = score("a.jsonl", "--output-format", "csv", files=files).cells
    assert header == ["text", "tags", *SCORES]
    assert (len(rows), rows[0][1], rows[-1][:3]) == (1501, "", ["bad", "[1, null]", "negative"])


@pytest.mark.parametrize("options", [[], ["--by-sentence"]])
def test_json_values_keep_every_digit_and_lone_surrogates(score, options):
    input_json = (
        '{"text": "good \\ud83d!?", "n": 123456789012345678901, "x": 0.10000000000000000001'
    )
    run = score("a.jsonl", *options, files={"a.jsonl": input_json + "}\n"})
    assert run.out.startswith(input_json + ", ")
    assert run.values("sentiment_label") == ["positive"]


def test_existing_score_columns_are_not_overwritten(score):
    run = score("a.csv", files={"a.csv": "text,sentiment_label\ngood,mine\n"})
    assert (run.values("sentiment_label"), run.values("sentiment_label_2")) == (
        ["mine"],
        ["positive"],
    )
    assert run.err.startswith("Warning: ") and "sentiment_compound_2" in run.err
    late_collision = format_json_lines(
        *[{"text": "good"}] * 150, {"text": "bad", "sentiment_label": "mine"}
    )
    assert "a.jsonl, line 151" in score("a.jsonl", files={"a.jsonl": late_collision}).err


def test_by_sentence_gives_stripped_sentences_with_offsets(score):
    text = " 😍 Good.\n\nBad day.  "
    run = score("--text", text, "--text", "", "--by-sentence")
    assert [tuple(row.values())[:5] for row in run.rows] == [
        (text, "😍 Good.", 1, 8, "positive"),
        (text, "Bad day.", 10, 18, "negative"),
        ("", "", 0, 0, "neutral"),
    ]
    assert list(run.rows[0]) == ["text", "sentence", "sentence_start", "sentence_end", *SCORES]


def test_by_sentence_omits_document_text(score):
    options = ["--format", "document", "--by-sentence", "--output-format", "csv"]
    cells = score("a.txt", *options, files={"a.txt": "Good. Bad.\n"}).cells
    assert [row[:4] for row in cells[1:]] == [
        ["Good.", "0", "5", "positive"],
        ["Bad.", "6", "10", "negative"],
    ]
    assert cells[0][0] == "sentence"


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        (["--lang", "id"], {"lang": "id"}),
        (["--threshold", "0.99"], {"threshold": 0.99}),
        (["--aggregate", "mean", "--min-n", "9"], {"aggregate": "mean", "min_n": 9}),
        (["--negator", "scant"], {"negators": ["scant"]}),
        (["--booster", "scant"], {"boosters": ["scant"]}),
        (["--dampener", "scant"], {"dampeners": ["scant"]}),
        (["--contrast-word", "scant"], {"contrast_words": ["scant"]}),
        (["--good-quantity", "box"], {"good_quantities": ["box"]}),
        (["--bad-quantity", "box"], {"bad_quantities": ["box"]}),
        (["--overrides", "o.tsv"], {"overrides": "o.tsv"}),
        (["--lexicon", "o.tsv"], {"lexicon": "o.tsv"}),
    ],
)
def test_setting_options_match_keyword_arguments(score, options, keywords):
    text = "Nice box grew, scant fun, bagus"
    (row,) = score("--text", text, *options, files={"o.tsv": "box\t-3\n"}).rows
    expected = spacy_vader.analyze(text, **keywords)
    assert [row[name] for name in SCORES] == list(expected.values())
    assert expected != spacy_vader.analyze(text)


def test_options_override_saved_model_settings(score, tmp_path):
    spacy_vader.load(lexicon="vader", overrides={"zing": 2}, threshold=0.9).to_disk(
        tmp_path / "model"
    )
    model = ["--model", "model", "--text", "zing"]
    assert score(*model).values("sentiment_label") == ["neutral"]
    assert score(*model, "--threshold", "0").values("sentiment_label") == ["positive"]
    assert score(*model, "--overrides", "o.tsv", files={"o.tsv": "zing\t-2"}).values() == [-0.4588]
    assert '"model" is for "en", not "id"' in score(*model, "--lang", "id").err


def test_model_without_component_uses_its_sentence_boundaries(score, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", config={"punct_chars": ["|"]})
    nlp.to_disk(tmp_path / "model")
    model = ["--model", "model", "--text", "not | good", "--lexicon", "vader"]
    assert score(*model).values() == [0.4404]
    assert score(*model, "--by-sentence").values("sentence") == ["not |", "good"]


def test_model_with_custom_tokenizer_uses_its_tokens(score, tmp_path):
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("not.", [{"ORTH": "not."}])
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    nlp.to_disk(tmp_path / "model")
    text = "It is not. Good"
    expected = nlp(text)._.sentiment.compound
    assert score("--model", "model", "--text", text).values() == [expected]
    assert expected != spacy_vader.analyze(text, lexicon="vader").compound


def test_table_shows_markup_and_control_characters_as_text(score, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    files = {"a.csv": "\x1b[2J,text\n\x9b1,[red]good[/] :smile: \x1b]0;x\x07\n"}
    out = score("a.csv", "--output-format", "table", files=files).out
    assert all(
        fragment in out for fragment in ("[red]good[/] :smile:", r"\x1b[2J", r"\x9b1", r"\x07")
    )
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("args", "content", "fragments"),
    [
        (["no.csv"], "", ["no.csv", "No such file"]),
        (["a.csv"], "x,y,n\nso good,so bad,1\n", ["a.csv", "'x', 'y', 'n'", "--column"]),
        (["a.csv", "--column", "\x1b[2J\n"], CLEAN_CSV, ["'id', 'text'"]),
        (["a.csv"], "id,text\n1,good\n2,bad, sad\n", ["a.csv, line 3", "3 cells"]),
        (["a.csv"], "id,text\n1,café\n".encode("cp1252"), ["a.csv, line 2", "--encoding"]),
        (["a.csv", "--format", "spacy"], CLEAN_CSV, ["a.csv", "DocBin"]),
        (["a.csv", "--format", "xml"], CLEAN_CSV, ["'xml'", "spacy"]),
        (["a.csv", "--text", "good"], CLEAN_CSV, ["a.csv", "--text"]),
        (["a.csv", "-o", "./a.csv"], CLEAN_CSV, ["a.csv is both"]),
        (["a.csv", "-o", "b.docx"], CLEAN_CSV, [".docx", ".csv"]),
        (["a.csv", "-o", "no/b.csv"], CLEAN_CSV, ["no/b.csv", "cannot be written"]),
        (["a.csv", "-o", "."], CLEAN_CSV, ["directory"]),
        (["a.csv", "-j", "0"], CLEAN_CSV, ["-j is 0"]),
        (["a.csv", "--lang", "xx"], CLEAN_CSV, ["'xx'", '"en" or "id"']),
        (
            ["a.csv", "--model", "\x1b[2Jnone"],
            CLEAN_CSV,
            [r'"\x1b[2Jnone"', "no installed pipeline"],
        ),
        (["a.csv", "--threshold", "5"], CLEAN_CSV, ["threshold is 5", "between 0 and 1"]),
        (["a.csv", "--overrides", "no.tsv"], CLEAN_CSV, ["no.tsv"]),
        pytest.param(["a.csv"], "text\n" + "a" * 10_000_001, ["line 2", "10,000,000"], id="long"),
    ],
)
def test_invalid_input_prints_one_error_line(score, tmp_path, args, content, fragments):
    run = score(*args, files={"a.csv": content})
    assert (run.code, run.out) == (1, "")
    assert run.err.startswith("Error: ") and run.err[:-1].isprintable()
    assert [fragment for fragment in fragments if fragment not in run.err] == []
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_error_after_first_batches_keeps_previous_output(score, tmp_path):
    files = {"a.jsonl": '{"text": "good"}\n' * 2500 + "{oops\n", "b.jsonl": "earlier"}
    assert "a.jsonl, line 2501" in score("a.jsonl", "-o", "b.jsonl", files=files).err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")
def test_output_keeps_permissions_and_symbolic_link(score, tmp_path):
    target, link, reference = tmp_path / "b.csv", tmp_path / "link.csv", tmp_path / "reference"
    reference.touch()
    score("--text", "bad", "-o", target)
    assert target.stat().st_mode == reference.stat().st_mode
    target.chmod(0o600)
    link.symlink_to(target)
    score("--text", "good", "-o", link)
    assert link.is_symlink() and "positive,0.4404" in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert "is both" in score(target, "-o", link).err
