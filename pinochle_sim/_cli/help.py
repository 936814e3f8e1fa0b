"""Typer's help and hints, in our style: defaults all alike, and no Python types like `<bool>`."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from pinochle_sim._cli import completion
from pinochle_sim._cli.hints import hinting_at_command, hinting_at_option


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _restyle(self.get_params(ctx))
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with hinting_at_option():
            return super().parse_args(ctx, args)


class CommandGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _restyle(self.get_params(ctx))
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for option in self.params:
            if option.name == "install_completion":
                option.callback = completion.install
        with hinting_at_option():
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        with hinting_at_command(args[0], self.commands):
            return super().resolve_command(ctx, args)


def _restyle(parameters: list[Any]) -> None:
    for parameter in parameters:
        # Typer has no setting for this. An option's metavar is still shown.
        parameter.display_type = lambda ctx: ""
        if parameter.show_default and parameter.default:
            parameter.help += f" Default: {parameter.default}."
            parameter.show_default = False
