"""Help pages without Python's types, such as `<bool>`, which tell a user nothing."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _hide_types(parameters: list[Any]) -> None:
    # Typer has no setting for this. An option's metavar is still shown.
    for parameter in parameters:
        parameter.display_type = lambda ctx: ""
