"""Atomic file replacement: a failed write leaves the previous content."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def write_atomic(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file at `path` with `content` atomically."""
    with open_atomic(path) as stream:
        stream.write(content)


@contextmanager
def open_atomic(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` if the block raises no exception."""
    if Path(path).exists() and not Path(path).is_file():  # A device or pipe cannot be replaced.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # Replace a symbolic link's target, not the link.
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "cannot be written (the file is read-only)", str(path))
    temp_path = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        try:
            stream = temp_path.open("xb")
        except OSError as error:
            raise OSError(error.errno, f"cannot be written ({error.strerror})", str(path)) from None
        with stream:
            if target.exists():
                shutil.copymode(target, temp_path)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temp_path.replace(target)
    finally:
        if temp_path.exists():
            temp_path.unlink()
