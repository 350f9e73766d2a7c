"""Atomic replacement of a saved pipeline directory."""

from pathlib import Path

import pytest
import spacy

import spacy_vader
from spacy_vader.pipeline.saving import LEXICON_PATH, check_destination, save_pipeline


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def new_nlp():
    return spacy_vader.load(lexicon="vader", overrides={"zorp": 3})


@pytest.fixture
def saved_directory(tmp_path, vader):
    save_pipeline(vader, tmp_path / "models" / "one")
    return tmp_path / "models" / "one"


def test_save_over_earlier_pipeline_keeps_user_files(saved_directory, new_nlp):
    (saved_directory / "NOTES.md").write_text("mine")
    (saved_directory / LEXICON_PATH).with_name("backup.tsv").write_text("mine too")
    save_pipeline(new_nlp, saved_directory, extra_files={"report.txt": b"new"})
    assert spacy.load(saved_directory)("zorp")._.sentiment.label == "positive"
    assert (saved_directory / "NOTES.md").read_text() == "mine"
    assert (saved_directory / LEXICON_PATH).with_name("backup.tsv").read_text() == "mine too"
    assert (saved_directory / "report.txt").read_bytes() == b"new"
    assert list(saved_directory.parent.iterdir()) == [saved_directory]


@pytest.mark.parametrize("error_type", [OSError, KeyboardInterrupt])
def test_failed_final_rename_restores_earlier_pipeline(
    saved_directory, new_nlp, monkeypatch, error_type
):
    before = read_files(saved_directory.parent)
    rename = Path.rename

    def rename_or_fail(path, target):
        if path.suffix == ".part":
            raise error_type
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", rename_or_fail)
    with pytest.raises(error_type):
        save_pipeline(new_nlp, saved_directory)
    assert read_files(saved_directory.parent) == before


def test_save_over_other_files_raises_and_keeps_them(tmp_path, new_nlp):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(spacy_vader.InputError, match="no spacy-vader pipeline"):
        save_pipeline(new_nlp, tmp_path)
    for relative_path in ("thesis.txt", "thesis.txt/model"):
        with pytest.raises(spacy_vader.InputError, match="is a file"):
            save_pipeline(new_nlp, tmp_path / relative_path)
    assert read_files(tmp_path) == {tmp_path / "thesis.txt": b"years of work"}


def test_destination_containing_input_raises(saved_directory):
    with pytest.raises(spacy_vader.InputError, match="holds the input"):
        check_destination(saved_directory, inputs=[None, saved_directory / LEXICON_PATH])


def test_save_to_symlink_replaces_its_target(saved_directory, new_nlp):
    link = saved_directory.with_name("latest")
    link.symlink_to(saved_directory)
    save_pipeline(new_nlp, link)
    assert link.is_symlink()
    assert spacy.load(saved_directory)("zorp")._.sentiment.label == "positive"
