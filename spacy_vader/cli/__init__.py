"""The `spacy-vader` command. Each subcommand is the function NAME in the module `cli/NAME.py`."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from spacy_vader.batch.jobs import reduce_gc_frequency
from spacy_vader.cli.command_builder import build_command
from spacy_vader.cli.error_handling import handle_errors

PROGRAM = "spacy-vader"
# Only the command that runs is imported, so the list in --help is written here.
COMMANDS = {
    "score": "Add sentiment scores to each row of a file.",
    "report": "Sum up complaints, trends and groups as one page.",
    "explain": "Show the words and rules behind a score.",
    "evaluate": "Measure accuracy on labelled texts.",
    "train": "Learn a lexicon from labelled texts.",
    "induce": "Induce a lexicon from unlabelled texts and seed words.",
}


def main(args: Sequence[str] | None = None) -> None:
    """Run the command line on `args`, or on the process's own, and exit."""
    args = list(sys.argv[1:] if args is None else args)
    command_name = next((arg for arg in args if not arg.startswith("-")), None)
    # A stream that was closed, as by `2>&-`, is None.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has emoji
    atexit.register(gc.freeze)  # The collections at exit would traverse the whole lexicon.
    with handle_errors(), reduce_gc_frequency():
        _build_group(command_name).main(args, prog_name=PROGRAM)


class _OrderedGroup(click.Group):
    """A group whose help lists the commands in the order of `COMMANDS`, not alphabetically."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)


def _build_group(command_name: str | None) -> click.Group:
    """Build the group of all commands, importing only the command `command_name`."""
    version_option = click.Option(
        ["--version"],
        is_flag=True,
        expose_value=False,
        is_eager=True,
        callback=_show_version,
        help="Show the version.",
    )
    group = _OrderedGroup(
        help="Analyze sentiment quickly and explainably, in English and Indonesian.",
        params=[version_option],
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name, summary in COMMANDS.items():
        if name == command_name:
            command = build_command(getattr(import_module(f"{__name__}.{name}"), name))
        else:
            command = click.Command(name)
        command.short_help = summary
        group.add_command(command)
    return group


def _show_version(context: click.Context, option: click.Parameter, is_requested: bool) -> None:
    """Print the version and whether the core is compiled, then exit."""
    if is_requested:
        from spacy_vader import __version__
        from spacy_vader.scoring import engine

        build = "pure Python" if engine.__file__.endswith(".py") else "compiled"
        print(f"{PROGRAM} {__version__} ({build})")
        context.exit()
