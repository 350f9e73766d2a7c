"""The examples run, and the README and the docs show what the code prints."""

import doctest
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from spacy_vader.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if ">>> " in page.read_text("utf-8")
]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("quick_start", "good: 1.9 -> -2.43 by booster, negation, contrast"),
        ("overrides", "negative -> positive Mega sick design"),
        ("long_document", "+0.00  Breakfast is served on the roof until ten."),
    ],
)
def test_example_prints_expected_line(name, line, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name])
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    assert line in capsys.readouterr().out.splitlines()


def write_page_files(page):
    for name, content in re.findall(
        r'```\w+ title="(.*?)"\n(.*?)```', page.read_text("utf-8"), re.S
    ):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(content, "utf-8")


def test_own_language_commands_run(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "own-language.md"
    write_page_files(page)
    printed = []
    # In one process, because spaCy takes seconds to import French.
    for command in re.findall(r"^spacy-vader (.*)", page.read_text("utf-8"), re.M):
        with pytest.raises(SystemExit) as exit_info:
            main(shlex.split(command))
        assert not exit_info.value.code
        printed.append(capsys.readouterr().out)
    scored, explained, *_, reloaded = printed
    assert "positive" in scored
    assert "negation" in explained
    assert "negative" in reloaded


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_doctests_pass(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write_page_files(page)
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert results.attempted
    assert not results.failed
