"""`pinsim bots`."""

from typing import Unpack

import pinochle_sim as ps
from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Json
from pinochle_sim._cli.output import show


def bots(json: Json = False, **options: Unpack[RuleOptions]) -> None:
    """List the bots, and their settings with the defaults under the rules in force."""
    show(ps.bots(**options), json=json)
