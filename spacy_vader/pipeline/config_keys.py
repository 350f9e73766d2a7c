"""Protect settings from spaCy's config format, which drops some dict keys and corrupts `$`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from spacy_vader.errors import InputError

# A dict is saved as an INI section: ":" and "=" end a key, "#" and ";" start a comment, "[" a
# section, "@" a registry, "$" a variable, and "." and "*" are parsed as section paths.
_UNSAFE_KEY_PATTERN = re.compile(r"[:=$.*\n\r]|^[\s#;\[@]|\s$")
# The config doubles a "$" on saving, joins "a$" to a following "$b", and interpolates "${c}".
_ESCAPED_DOLLAR = r"\u0024"


def check_config_keys(setting_name: str, setting_value: object) -> None:
    """Raise if `setting_value` is a dict with a key that a saved config would lose or corrupt."""
    if not isinstance(setting_value, Mapping):
        return
    for key, value in setting_value.items():
        if isinstance(key, str) and _UNSAFE_KEY_PATTERN.search(key):
            pair = f"[{json.dumps(key, ensure_ascii=False)}, {value!r}]"
            raise InputError(
                f'{setting_name}: spaCy\'s config cannot save "{key}" as a dict key; '
                f"give a list of pairs instead, such as [{pair}]."
            )


def escape_dollars(raw_config: dict[str, Any], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Escape each literal `$` in a component's `raw_config`, in place.

    Args:
        raw_config: The component's config block, before interpolation.
        arguments: The values that the component was constructed with, after interpolation.

    Returns:
        The uncorrupted values of those `arguments` that contain a literal `$`.
    """
    literal_values = {
        name: value
        for name, value in raw_config.items()
        if name in arguments and "$" in repr(value)
        # If interpolation changed a value, its "${" starts a variable and is not literal.
        if "${" not in repr(value) or value == arguments[name]
    }
    raw_config.update(_replace_recursively(literal_values, "$", _ESCAPED_DOLLAR))
    return unescape_dollars(literal_values)


def unescape_dollars(settings: dict[str, Any]) -> dict[str, Any]:
    """Copy `settings` with each escaped dollar sign converted back to `$`."""
    return dict(_replace_recursively(settings, _ESCAPED_DOLLAR, "$"))


def _replace_recursively(value: Any, old: str, new: str) -> Any:
    """Replace `old` with `new` in every string nested in `value`, except in dict keys."""
    if isinstance(value, dict):
        return {key: _replace_recursively(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_replace_recursively(item, old, new) for item in value)
    return value.replace(old, new) if isinstance(value, str) else value
