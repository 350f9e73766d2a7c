"""Create Rich consoles that print users' text literally. Rich is imported on first use."""

from io import StringIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

PLAIN_TEXT_WIDTH = 88


def create_console(*, stderr: bool = False) -> "Console":
    """Create a console that ignores markup and emoji codes in strings; style with `rich.text`."""
    from rich.console import Console

    class PlainConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PlainConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def render_plain_text(view: "RenderableType") -> str:
    """Render a Rich `view` without color, at a fixed width, so that it is the same everywhere."""
    from rich.console import Console

    text = StringIO()
    console = Console(
        file=text,
        width=PLAIN_TEXT_WIDTH,
        color_system=None,
        force_jupyter=False,
        legacy_windows=False,
    )
    console.print(view, crop=False)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
