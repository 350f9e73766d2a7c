"""Escaping of the characters in users' text that a terminal would interpret."""

import re

# Control characters except line feed and tab, bidirectional controls, and lone surrogates.
UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAKS_AND_TABS = re.compile("[\t\n\r\u2028\u2029]+")


def escape_control_characters(text: str) -> str:
    r"""Replace each control character in `text` with its escape sequence, such as `\x1b`."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def escape_single_line(text: str) -> str:
    """Replace line breaks and tabs with a space, and escape the other control characters."""
    return escape_control_characters(_LINE_BREAKS_AND_TABS.sub(" ", text))
