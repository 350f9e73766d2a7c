"""The location of the data files that ship with the package."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
# The data is inside the package in a wheel, and beside the package in a source checkout.
LEXICONS_DIRECTORY = next(
    filter(Path.is_dir, (_PACKAGE_DIRECTORY / "lexicons", _PACKAGE_DIRECTORY.parent / "lexicons"))
)
