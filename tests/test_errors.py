"""The install command in the error for a missing optional dependency."""

import shlex
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from spacy_vader.errors import require_extra

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


def get_install_command(monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f'Testing needs {module}, from the "{extra}"') as error:
        require_extra(module, extra=extra, purpose="Testing")
    return shlex.split(str(error.value).partition("install it with: ")[2])


@pytest.mark.parametrize("extra", ["files", "train", "plot", "spark"])
def test_install_command_lists_requirements_of_extra(monkeypatch, extra):
    command = get_install_command(monkeypatch, "pyarrow", extra)
    assert command[:2] == ["pip", "install"]
    requirements = list(map(Requirement, command[2:]))
    expected = map(Requirement, PROJECT["project"]["optional-dependencies"][extra])
    assert {item.name for item in requirements} == {item.name for item in expected}
    assert all(item.specifier and not item.marker for item in requirements)


def test_install_command_without_metadata_names_missing_library(monkeypatch):
    monkeypatch.setattr(metadata, "distributions", lambda name: [])
    command = get_install_command(monkeypatch, "pyarrow.parquet", "files")
    assert command == ["pip", "install", "pyarrow"]
