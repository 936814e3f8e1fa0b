"""Help pages that give every default in one style, and no Python types such as `<bool>`."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _restyle(self.get_params(ctx))
        super().format_help(ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _restyle(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _restyle(parameters: list[Any]) -> None:
    for parameter in parameters:
        # Typer has no setting for this. An option's metavar is still shown.
        parameter.display_type = lambda ctx: ""
        if parameter.show_default and parameter.default:
            parameter.help += f" Default: {parameter.default}."
            parameter.show_default = False
