"""How the finished card does, in fresh deals that are played from both sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pinochle_sim._advice.strategy.count import OF_SCORE
from pinochle_sim._advice.strategy.study import Study
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import CLUB
from pinochle_sim._bots.estimators import BASELINES, names_in
from pinochle_sim._bots.parse import read_bot, with_held
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import headline
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._runs.plan import DEALS, MATCHES

BEST, WITHOUT_SCORE = "best", "without_score"
_FEWER_DEALS, _FEWER_MATCHES = 2, 10


class CardCheck(NamedTuple):
    bot: str
    against: str
    unit: str
    played: int
    estimate: Estimate
    """A margin in points a hand, or a share of the matches."""


def checks(count: Bot, card: Bot, study: Study) -> Iterator[CardCheck]:
    """The count's rivals differ from it only in their bidding."""
    options, runner = study.options, Runner(study.cores)
    club, bots = built_in(CLUB, options), {"count": count, "card": card}

    def check(name: str, rival_name: str, rival: Bot, unit: str) -> CardCheck:
        size = study.hands // (_FEWER_MATCHES if unit == MATCHES else _FEWER_DEALS)
        plan = pairing(bots[name], rival, unit, size, study.seed_for("checks"))
        found = runner.play(PairedPlay(plan, breakdown=False))
        return CardCheck(name, rival_name, unit, size, headline(found))

    formulas = (name for name in BASELINES if name in names_in(options.deck))
    bidders = {BEST: study.strong, CLUB: club, "standard": built_in("standard", options)}
    bidders |= {name: read_bot(f"standard:estimator={name}", options) for name in formulas}
    for name, bidder in bidders.items():
        yield check("count", name, replace(club, helpers={"bidding": bidder}), DEALS)
    yield check("card", CLUB, club, DEALS)
    yield check("card", CLUB, club, MATCHES)
    if not options.match_hands:
        yield check("card", WITHOUT_SCORE, with_held(card, dict.fromkeys(OF_SCORE, 0)), MATCHES)
