"""The errors that report invalid user input or a missing optional dependency."""

from importlib import import_module


class InputError(ValueError):
    """An invalid setting, file or text. The message names it and says what is expected."""


class MissingExtraError(InputError, ImportError):
    """An optional dependency that is not installed."""


def require_extra(*modules: str, extra: str, purpose: str) -> None:
    """Import optional `modules`, or raise an error with the command that installs `extra`."""
    for module in modules:
        try:
            import_module(module)
        except ImportError as error:
            requirements = _list_extra_requirements(extra) or [module.partition(".")[0]]
            arguments = " ".join(f'"{requirement}"' for requirement in requirements)
            raise MissingExtraError(
                f'{purpose} needs {module}, from the "{extra}" extra; '
                f"install it with: pip install {arguments}"
            ) from error


def _list_extra_requirements(extra: str) -> list[str]:
    """List the requirements of `extra`. An uninstalled source tree has no metadata to list."""
    from importlib import metadata  # slow to import, and needed only for an error message

    distribution = next(iter(metadata.distributions(name="spacy-vader")), None)
    return [
        requirement.partition(";")[0].strip()
        for requirement in (distribution and distribution.requires) or ()
        if f'extra == "{extra}"' in requirement
    ]


def check_format_version(subject: str, version: object, max_version: int) -> None:
    """Raise if `subject` was stored in a format `version` that this release cannot read."""
    if version not in range(1, max_version + 1):
        raise InputError(
            f"{subject} was saved in format {version}, and this spacy-vader reads up to format "
            f"{max_version}; upgrade spacy-vader."
        )
