"""Compile the core with mypyc where that works. Everything else is in pyproject.toml."""

import sys
import warnings
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

COMPILED_PATHS = [
    path.as_posix()
    for package in ("tokenization", "scoring", "aspects")
    for path in sorted(Path("spacy_vader", package).rglob("*.py"))
    if path.name not in ("__init__.py", "mentions.py", "suggestion.py")
]
# spaCy is not installed while building, and `make lint` has checked the types.
MYPY_FLAGS = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]


def warn_pure_python(cause: BaseException) -> None:
    """Warn that compiling failed, so that the package is installed as pure Python."""
    warnings.warn(f"spacy-vader will run as pure Python: {cause!r}", stacklevel=2)


def create_extensions() -> list[Extension]:
    """Create the extension modules for a wheel. An editable install stays pure Python."""
    if "bdist_wheel" not in sys.argv:
        return []
    try:
        from mypyc.build import mypycify

        arguments = [*MYPY_FLAGS, *COMPILED_PATHS]
        return mypycify(arguments, debug_level="0", group_name="spacy_vader.core")
    except (Exception, SystemExit) as error:
        warn_pure_python(error)
        return []


class AtomicBuildExt(build_ext):
    """Builds all extension modules or none, because they depend on each other."""

    def run(self) -> None:
        """Build the modules, and delete every one of them if any fails."""
        try:
            super().run()
        except Exception as error:
            warn_pure_python(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


setup(ext_modules=create_extensions(), cmdclass={"build_ext": AtomicBuildExt})
