"""The terminal colors of the labels."""

from rich.style import Style

from spacy_vader.result import Label, classify_compound

# Color-blind readers can tell blue from orange, and both show on light and dark backgrounds.
LABEL_STYLES = {
    Label.POSITIVE: Style(color="dodger_blue1"),
    Label.NEUTRAL: Style(),
    Label.NEGATIVE: Style(color="dark_orange3"),
}


def get_sign_style(value: float) -> Style:
    """Return the style of the label that matches the sign of `value`."""
    return LABEL_STYLES[classify_compound(value, 0, 0)]
