import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

from spacy_vader import explain
from spacy_vader.cli import main

COMMAND = Path(sysconfig.get_path("scripts")) / "spacy-vader"


@pytest.fixture
def run_explain(tmp_path, monkeypatch, capsys):
    """Run the command in this process, and return its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run_explain(*args):
        with pytest.raises(SystemExit) as exit_info:
            main(["explain", *args])
        return exit_info.value.code, "".join(capsys.readouterr())

    return run_explain


def test_the_installed_command_explains_standard_input():
    command = [COMMAND, "explain", "--lang", "id"]
    process = subprocess.run(command, input="tidak bagus\nenak\n", capture_output=True, text=True)
    assert process.returncode == 0 and process.stderr.startswith("Each of the 2 lines is a text.")
    assert 'negation "tidak"' in process.stdout
    assert "standard input, line 2\npositive" in process.stdout


def test_a_failed_run_of_the_installed_command_keeps_the_earlier_page(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Good"}\n' * 150 + '{"text": \n')
    (tmp_path / "page.html").write_text("earlier")
    command = [COMMAND, "explain", "in.jsonl", "-o", "page.html"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (line,) = process.stderr.splitlines()
    assert process.returncode == 1
    assert "in.jsonl, line 151" in line
    assert (tmp_path / "page.html").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_the_views_are_those_of_the_python_call(run_explain, en):
    text = "Not bad 😍"
    explanation = explain(en(text))
    assert run_explain("--text", text) == (0, f"{explanation}\n")
    assert json.loads(run_explain("--text", text, "--json")[1]) == json.loads(
        json.dumps(explanation.to_dict())
    )
    assert run_explain("--text", text, "-o", "page.html") == (0, "")
    assert Path("page.html").read_text("utf-8") == explanation.to_html()


def test_a_page_holds_each_row_or_one_document(run_explain):
    Path("story.txt").write_text("A good day.\n" * 12)
    run_explain("story.txt", "-o", "rows.html")
    run_explain("story.txt", "--format", "document", "-o", "whole.html")
    rows, whole = Path("rows.html").read_text("utf-8"), Path("whole.html").read_text("utf-8")
    assert (rows.count("<article>"), rows.count("<svg")) == (12, 0)
    assert (whole.count("<article>"), whole.count("<svg")) == (1, 1)


def test_all_lists_every_word(run_explain):
    assert run_explain("--text", "good " * 20)[1].count("+1.90 good") == 12
    assert run_explain("--text", "good " * 20, "--all")[1].count("+1.90 good") == 20


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        (["empty.csv"], "no text to explain"),
        (["in.html", "-o", "in.html"], "an input"),
        (["--text", "a", "-o", "out.csv"], "ends in .html"),
        (["--text", "a", "-o", "out.html", "--json"], "give one of them"),
    ],
)
def test_invalid_arguments_exit_with_message(run_explain, args, cause):
    Path("empty.csv").write_text("text\n")
    Path("in.html").write_text("Good.")
    code, message = run_explain(*args)
    assert code == 1
    assert cause in message


def test_a_dash_sends_the_page_to_standard_output(run_explain, tmp_path):
    code, out = run_explain("--text", "Good.", "-o", "-")
    assert (code, out[:15], list(tmp_path.iterdir())) == (0, "<!doctype html>", [])
