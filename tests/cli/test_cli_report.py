"""The `report` command."""

import io
import json
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest

import spacy_vader
from spacy_vader.cli import main

SAMPLE = Path(__file__).parents[2] / "examples" / "messages.csv"
COLUMN_OPTIONS = ["--by", "region", "--date", "date"]
BUFFERED_ROW_COUNT = 5000


@pytest.fixture
def run_report(tmp_path, monkeypatch, capsys):
    """Run the command in this process, and return its exit code and everything it printed."""
    monkeypatch.chdir(tmp_path)

    def run_command(*args):
        with pytest.raises(SystemExit) as exit_info:
            main(["report", *map(str, args)])
        return exit_info.value.code, "".join(capsys.readouterr())

    return run_command


@pytest.fixture(scope="module")
def sample_report():
    return spacy_vader.report(pd.read_csv(SAMPLE), by="region", date="date", title=SAMPLE.name)


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    """Save a pipeline whose extra component makes the command score Docs."""
    nlp = spacy_vader.load("en")
    nlp.add_pipe("entity_ruler")
    path = tmp_path_factory.mktemp("model")
    nlp.to_disk(path)
    return path


def read_json(name="out.json"):
    return json.loads(Path(name).read_text("utf-8"))


class ParsedPage(HTMLParser):
    """The text of a page, and the names of its tags and attributes."""

    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}

    def handle_data(self, data):
        self.text += f"{data} "


def test_page_and_json_match_python_and_each_other(run_report, sample_report):
    for name in ("out.json", "out.html"):
        assert run_report(SAMPLE, *COLUMN_OPTIONS, "-o", name)[0] == 0
        sample_report.save(f"saved_{name}")
        assert Path(name).read_bytes() == Path(f"saved_{name}").read_bytes()
    text = " ".join(ParsedPage(Path("out.html").read_text("utf-8")).text.split())
    fields = read_json()
    assert fields["summary"] in text
    for aspect in fields["aspects"]:
        row = "{name} {count} {positive} {negative} ".format(**aspect, **aspect["mentions"])
        assert row in text
    for group in fields["groups"]["largest"]:
        net = f"{group['texts']['net'] * 100:+.0f}".replace("-", "−").replace("+0", "0")
        row = rf"{group['name']} (uncertain )?{group['texts']['count']} (\d+% )*{re.escape(net)} "
        assert re.search(row, text)
    for phrase in fields["complaints"]:
        assert f"{phrase['phrase']} {phrase['count']} text" in text


def test_no_output_option_prints_summary(run_report):
    code, printed = run_report(SAMPLE)
    assert code == 0 and "of 230 texts are negative" in printed and "<" not in printed


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ([], ["[…] was awful…"]),
        (["--quotes", "full"], ["Maria was awful, call 0612345678"]),
        (["--quotes", "none"], []),
    ],
)
def test_quotes_option_selects_mode(run_report, args, expected):
    Path("in.txt").write_text("Maria was awful, call 0612345678\n")
    run_report("in.txt", *args, "-o", "out.json")
    assert [quote["text"] for quote in read_json()["complaints"][0]["quotes"]] == expected


def test_job_count_does_not_change_output_and_late_topic_is_suggested(run_report):
    sample = pd.read_csv(SAMPLE)
    padding = pd.DataFrame({"text": ["ok"] * BUFFERED_ROW_COUNT})
    late_topic = pd.DataFrame({"text": ["The turbine is awful."] * 200})
    pd.concat([sample, padding, sample, late_topic]).to_csv("many.csv", index=False)
    for jobs in (1, 2):
        assert run_report("many.csv", *COLUMN_OPTIONS, "-j", jobs, "-o", f"{jobs}.json")[0] == 0
    assert Path("1.json").read_bytes() == Path("2.json").read_bytes()
    assert read_json("1.json")["aspects"][0]["name"] == "turbine"
    assert read_json("1.json")["duplicate_texts"] == (sample["text"].str.len() >= 40).sum()


def test_standard_input_is_read_once_without_losing_rows(run_report, monkeypatch):
    row_count = BUFFERED_ROW_COUNT + 1
    stream = io.BufferedReader(io.BytesIO(b"good soup\n" * row_count))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    fields = json.loads(run_report("--json")[1])
    assert fields["aspects_suggested"] and fields["aspects"][0]["name"] == "soup"
    assert fields["texts"]["count"] == fields["aspects"][0]["mentions"]["positive"] == row_count


@pytest.mark.parametrize(
    ("writer", "name"), [("to_excel", "in.xlsx"), ("to_parquet", "in.parquet")]
)
def test_typed_dates_give_same_report_as_strings(run_report, sample_report, writer, name):
    getattr(pd.read_csv(SAMPLE, parse_dates=["date"]), writer)(name, index=False)
    run_report(name, *COLUMN_OPTIONS, "--title", SAMPLE.name, "-o", "out.json")
    assert read_json() == sample_report.to_dict()


def test_model_with_other_components_gives_same_report(run_report, model_path):
    frame = pd.read_csv(SAMPLE)
    frame.loc[:39, "text"] = "Once filthy and now awful."
    frame.to_csv("in.csv", index=False)
    run_report("in.csv", *COLUMN_OPTIONS, "--model", model_path, "-o", "model.json")
    run_report("in.csv", *COLUMN_OPTIONS, "-o", "out.json")
    assert read_json("model.json") == read_json()
    # A saved Doc must also show that a rule attenuated "filthy".
    assert "filthy" not in [phrase["phrase"] for phrase in read_json("model.json")["complaints"]]


def test_attenuated_word_is_not_a_complaint(run_report):
    Path("in.csv").write_text("\n".join(["text", *["Once filthy and now awful."] * 3]), "utf-8")
    run_report("in.csv", "-o", "out.json")
    assert [phrase["phrase"] for phrase in read_json()["complaints"]] == ["awful"]


def test_markup_and_control_characters_are_escaped(run_report):
    payload = '<x-script src="x">\'&amp;\x1b[2J\ud800'
    rows = [
        {"text": f"Tea is not good < {payload}", payload: payload, "day": day}
        for day in ("2024-01-01", payload)
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows * 2)))
    Path("aspects.json").write_text(json.dumps({payload[:-1]: ["tea"]}))
    args = ["in.jsonl", "--by", payload, "--date", "day", "--aspects", "aspects.json"]
    args += ["--title", payload, "--quotes", "full"]
    assert run_report(*args, "-o", "out.html")[0] == run_report(*args, "-o", "out.json")[0] == 0
    html = Path("out.html").read_text("utf-8")
    page = ParsedPage(html)
    assert not page.names & {"script", "x-script", "src", "href", "link", "img"}
    assert "url(" not in html
    assert page.text.count('<x-script src="x">') >= 9
    assert "\x1b" not in html + run_report(*args)[1]


def test_notebook_cell_is_page_without_head(sample_report):
    cell = sample_report._repr_html_()
    assert not ParsedPage(cell).names & {"html", "body", "script"}
    assert cell[cell.index('<div class="sv-report">') :] in sample_report.to_html()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--date", "day", "-o", "out.html"], "give --date-order dmy if the day comes first"),
        (
            ["--by", "shop"],
            "--by='shop' matches 0 columns; expected exactly 1. Available columns: ['day', 'text']",
        ),
        (["-o", "out.pdf"], "end the name in .html or .json"),
        (["-o", "out.html", "--json"], "give one of them"),
        (["--quotes", "some", "-o", "out.html"], "use one of masked, full, none"),
        (["-j", "0"], "from 1 to 256"),
    ],
)
def test_invalid_option_fails_and_keeps_existing_output(run_report, args, message):
    Path("in.csv").write_text("day,text\n3/4/2024,It is good\n")
    Path("out.html").write_text("earlier")
    code, printed = run_report("in.csv", *args)
    assert code == 1 and message in printed
    assert Path("out.html").read_text() == "earlier"
