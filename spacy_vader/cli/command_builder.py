"""Build a Click command from a function whose parameters are annotated with options.

A parameter whose type is a dataclass of options or a TypedDict of settings is a group: each of its
members becomes an option. Typer is not used, because its Pydantic validators take as long to build
as 10,000 texts take to score.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from inspect import Parameter, getdoc, signature
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, is_typeddict

import click

from spacy_vader.cli.error_handling import handle_errors
from spacy_vader.cli.options import SourcesArgument, create_option, expand_patterns


class StrictCommand(click.Command):
    """A command that rejects a second value for an option, where Click would drop the first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Check that no single-valued option occurs twice in `args`, then parse them."""
        *_, options = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(options).items():
            if count > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                name = max(option.opts, key=len)
                ctx.fail(f"{name} was given {count} times; it takes one value.")
        return super().parse_args(ctx, args)


def build_command(function: Callable[..., None]) -> click.Command:
    """Build the command that calls `function`, and has its docstring as the help."""

    @handle_errors()  # Inside Click too, which would take a closed pipe for a failure.
    def run_command(**values: Any) -> None:
        _call_with_groups(function, values)

    command = StrictCommand(function.__name__, callback=run_command, help=getdoc(function))
    for parameter in _iter_flat_parameters(function):
        _, spec = get_args(parameter.annotation)
        if isinstance(spec, SourcesArgument):
            is_required = parameter.default is Parameter.empty
            metavar = spec.metavar if is_required else f"[{spec.metavar}]"
            command.help = f"{command.help}\n\n{spec.metavar}  {spec.help}"
            command.params.append(
                click.Argument(
                    [parameter.name],
                    required=is_required,
                    nargs=-1,
                    metavar=metavar,
                    callback=lambda _context, _argument, sources: expand_patterns(sources),
                )
            )
        else:
            command.params.append(_build_option(parameter))
    return command


def _build_option(parameter: Parameter) -> click.Option:
    """Build the option for a parameter of type `Annotated[T, Option]`. A list is repeatable."""
    value_type, spec = get_args(parameter.annotation)
    if isinstance(value_type, UnionType):  # `T | None`
        value_type, _ = get_args(value_type)
    settings: dict[str, Any]
    if get_origin(value_type) is list:
        settings = {
            "multiple": True,
            "callback": lambda _context, _option, values: [*values] or None,
        }
    elif parameter.default is Parameter.empty:
        settings = {"type": value_type, "required": True}
    else:
        settings = {"default": parameter.default, "show_default": bool(parameter.default)}
        settings |= {"is_flag": True} if value_type is bool else {"type": value_type}
    return click.Option([*spec.names, parameter.name], **settings | spec.settings)


def _iter_flat_parameters(function: Any) -> Iterator[Parameter]:
    """Yield the parameters of a command or a dataclass, with every group expanded."""
    for parameter in signature(function, eval_str=True).parameters.values():
        if is_dataclass(parameter.annotation):
            yield from _iter_flat_parameters(parameter.annotation)
        elif is_typeddict(parameter.annotation):
            for name, annotation in parameter.annotation.__annotations__.items():
                (spec,) = annotation.__metadata__
                option = create_option(spec.name, spec.metavar, spec.help)
                option_type: Any = Annotated[spec.value_type, option]
                yield Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option_type)
        else:
            yield parameter


def _call_with_groups(function: Any, values: dict[str, Any]) -> Any:
    """Call a command or a dataclass with the flat option `values` collected into its groups."""
    arguments = {}
    for name, parameter in signature(function, eval_str=True).parameters.items():
        group = parameter.annotation
        if is_dataclass(group):
            arguments[name] = _call_with_groups(group, values)
        elif is_typeddict(group):
            names = (key for key in group.__annotations__ if values[key] is not None)
            arguments[name] = {key: values[key] for key in names}
        else:
            arguments[name] = values[name]
    return function(**arguments)
