"""The progress bar of a command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from spacy_vader.io.escaping import escape_single_line
from spacy_vader.rendering.terminal import create_console


@contextmanager
def show_progress(
    description: str, total: float | None = None, *, unit: str = "rows", visible: bool = True
) -> Iterator[Callable[[int, float], None]]:
    """Show a transient progress bar on standard error, if that is a terminal.

    It yields a function that takes the count of `unit` so far and the completed part of `total`.
    """
    if not (visible and sys.stderr.isatty()):
        yield lambda count, completed: None
        return
    from rich import progress as bars

    with bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn(),
        console=create_console(stderr=True),
        transient=True,
        refresh_per_second=5,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(escape_single_line(description), total=total or None, count="")
        yield lambda count, completed: bar.update(
            task, completed=completed, count=f"{count:,} {unit}"
        )
