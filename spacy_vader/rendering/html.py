"""Render the Jinja2 templates under `templates/`, which escape every value that they print."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_vader.io.escaping import escape_control_characters
from spacy_vader.io.formatting import format_count, format_signed, truncate_text


def render_template(name: str, /, **context: object) -> str:
    """Render the template `name` with the variables in `context`."""
    return _get_environment().get_template(name).render(context)


def stream_template(name: str, /, **context: object) -> Iterator[str]:
    """Yield the output of the template `name` in pieces, so that a long page is never in memory."""
    return _get_environment().get_template(name).generate(context)


@cache
def _get_environment() -> Environment:
    """Return the shared Jinja2 environment, which is created on first use."""
    environment = Environment(
        loader=PackageLoader("spacy_vader.rendering"),
        autoescape=True,
        finalize=_escape_unprintable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        format_count=format_count, format_signed=format_signed, truncate_text=truncate_text
    )
    return environment


def _escape_unprintable(value: object) -> object:
    """Spell out the control characters of a printed string, which autoescaping leaves alone."""
    if type(value) is not str or value.isprintable():
        return value
    return escape_control_characters(value.replace("\r", " ").replace("\f", " "))
