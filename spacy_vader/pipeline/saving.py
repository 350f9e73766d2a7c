"""Write a pipeline directory atomically, and refuse a destination whose content would be lost."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from shutil import copytree, rmtree

from spacy.language import Language

from spacy_vader.errors import InputError
from spacy_vader.io.writers.destination import InputPaths, check_output, read_pipeline_meta
from spacy_vader.pipeline.names import SENTIMENT_FACTORY
from spacy_vader.pipeline.storage import LEXICON_FILE

# The path, inside a saved pipeline, of the file that `lexicon=` accepts.
LEXICON_PATH = Path(SENTIMENT_FACTORY, LEXICON_FILE)
# The LSS model that a lexicon was induced from. It is stale once the lexicon is replaced.
LSS_FILE = "lss.json"

_REQUIRED_FILES = ("config.cfg", "meta.json", LEXICON_PATH)


def check_destination(directory: str | Path, *, inputs: InputPaths = ()) -> None:
    """Raise if `save_pipeline` cannot write `directory`, or would destroy data or `inputs`."""
    check_output(None, inputs)
    destination = Path(directory).resolve()
    existing_path = next(path for path in (destination, *destination.parents) if path.exists())
    is_replacement = existing_path == destination
    if not existing_path.is_dir():
        file_path = directory if is_replacement else existing_path
        raise InputError(f"{file_path} is a file; expected an output directory.")
    if not os.access(existing_path, os.W_OK) or (
        is_replacement and not os.access(destination.parent, os.W_OK)
    ):
        raise InputError(f"{directory}: cannot be written (permission denied).")
    if is_replacement:
        _check_replaceable(directory, destination, inputs)


def _check_replaceable(directory: str | Path, destination: Path, inputs: InputPaths) -> None:
    """Raise unless `destination`, which the user named `directory`, is safe to replace."""
    is_pipeline = all((destination / name).is_file() for name in _REQUIRED_FILES)
    if not is_pipeline and any(destination.iterdir()):
        raise InputError(
            f"{directory} holds files and is no spacy-vader pipeline; "
            "expected a new or empty directory."
        )
    meta = read_pipeline_meta(destination)
    other_parts = [name for name in meta.get("components", ()) if name != SENTIMENT_FACTORY]
    if meta.get("vectors", {}).get("vectors"):
        other_parts.append("vectors")
    if other_parts:
        raise InputError(
            f"{directory} also holds {', '.join(other_parts)}, which would be lost; write to a new "
            "directory, and add its component to your pipeline with add_pipe(source=...)."
        )
    if Path.cwd().is_relative_to(destination):
        raise InputError(f"{directory} holds the current directory; write to another directory.")
    for path in map(Path, filter(None, inputs)):
        if path.exists() and path.resolve().is_relative_to(destination):
            raise InputError(f"{directory} holds the input {path}; write to another directory.")


def save_pipeline(
    nlp: Language, directory: str | Path, *, extra_files: Mapping[str, bytes] | None = None
) -> None:
    """Write `nlp` and `extra_files` to `directory`. On failure, its earlier content is kept."""
    check_destination(directory)
    destination = Path(directory).resolve()  # Replace a symlink's target, and not the symlink.
    destination.parent.mkdir(parents=True, exist_ok=True)
    stem = f".{destination.name[:40]}.{secrets.token_hex(4)}"
    temp_directory = destination.with_name(f"{stem}.part")
    backup_directory = destination.with_name(f"{stem}.old")
    try:
        nlp.to_disk(temp_directory)
        for name, content in (extra_files or {}).items():
            (temp_directory / name).write_bytes(content)
        if destination.exists():
            _copy_user_files(destination, temp_directory)
            destination.rename(backup_directory)
        temp_directory.rename(destination)
    finally:
        if backup_directory.exists() and not destination.exists():
            backup_directory.rename(destination)
        rmtree(temp_directory, ignore_errors=True)
        rmtree(backup_directory, ignore_errors=True)


def _copy_user_files(old_directory: Path, new_directory: Path) -> None:
    """Copy the files of `old_directory`, such as notes, that `new_directory` does not replace."""

    def list_replaced_names(old_parent: str, names: list[str]) -> list[str]:
        new_parent = new_directory / Path(old_parent).relative_to(old_directory)
        return [
            name
            for name in names
            if (new_parent / name).is_file()
            or ((new_parent / name).exists() and Path(old_parent, name).is_symlink())
            or new_parent / name == new_directory / LSS_FILE
        ]

    copytree(
        old_directory, new_directory, symlinks=True, ignore=list_replaced_names, dirs_exist_ok=True
    )
