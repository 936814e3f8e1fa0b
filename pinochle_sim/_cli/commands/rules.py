"""`pinsim rules`."""

from typing import Unpack

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show


def rules(
    json: Json = False,
    **options: Unpack[RuleOptions],
) -> None:
    """Print the rules in force, as a file to edit and give to --rules."""
    result = ps.rules(**options)
    show(result, json=json)
