import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from setuptools.command.egg_info import FileList

import spacy_vader
from spacy_vader.cli import main

ROOT = Path(__file__).parent.parent


def test_every_subpackage_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    directories = [
        path.parent.relative_to(ROOT) for path in ROOT.glob("spacy_vader/**/__init__.py")
    ]
    assert set(listed) == {"spacy_vader.lexicons", *(".".join(path.parts) for path in directories)}


def test_sdist_manifest_includes_every_lexicon_source_script_and_test_file(monkeypatch):
    monkeypatch.chdir(ROOT)
    manifest = FileList()
    for line in Path("MANIFEST.in").read_text().splitlines():
        manifest.process_template_line(line)
    expected_paths = {
        path
        for directory in ("lexicons", "scripts", "tests")
        for path in Path(directory).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert Path("tests/conftest.py") in expected_paths
    assert expected_paths - set(map(Path, manifest.files)) == set()


def test_wheel_script_names_existing_test_paths():
    paths = re.findall(r" (tests/\S+)", (ROOT / "scripts" / "test_wheel.sh").read_text())
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("name", spacy_vader.__all__)
def test_every_public_name_is_documented_and_loads(name):
    assert getattr(spacy_vader, name).__doc__


@pytest.mark.parametrize("path", sorted(ROOT.glob("lexicons/**/*.tsv")), ids=lambda path: path.name)
def test_lexicon_files_are_sorted_and_list_each_term_once(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("# ")]
    terms = [line.partition("\t")[0] for line in lines[1:]]
    assert terms == sorted(set(terms))


@pytest.mark.parametrize("working_directory", [ROOT, ROOT / "docs"])
def test_the_lexicons_are_found_from_the_clone_and_from_elsewhere(working_directory):
    code = "import spacy_vader; print(spacy_vader.analyze('good').label)"
    process = subprocess.run(
        [sys.executable, "-c", code], cwd=working_directory, capture_output=True, check=True
    )
    assert process.stdout.strip() == b"positive"


def test_the_version_says_which_build_runs(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.endswith(" (pure Python)\n")
