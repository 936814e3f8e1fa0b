"""`learned` as release 0.1.0 had it, to measure the present one against.

Its weights are in `first_weights`. It called by its network only under the default rules, and
near the end of a match it called as `standard` does.
"""

from dataclasses import dataclass, fields, replace
from pathlib import Path

from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.learned import decide
from pinochle_sim._bots.learned.decide import Learner, call
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._bots.standard.bidding import call as standard_call
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import kernel
from pinochle_sim._rules.seats import EW, NS
from pinochle_sim._rules.text.house import read_options


@kernel
def _call(view: View, learner: Learner, answers: Answers) -> None:
    call(view, learner, answers)
    standard_call(view, learner.standard, learner.suits)
    for lane in range(LANES):
        leader, rules = max(view.score[NS, lane], view.score[EW, lane]), view.rules
        if leader > 0 and leader + rules.min_bid + rules.all_counters >= rules.target:
            answers.choice[lane] = learner.suits.choice[lane]


@dataclass(frozen=True)
class FirstLearned(Bot):
    @property
    def calls_by_networks(self):
        return not self.weights.untrained_rules(self.options)

    def by_networks(self, *, quick=False):
        player, copies = super().by_networks(quick=quick), self.options.deck.copies
        calls, *others = player.deciders
        if calls.decide is decide.call.built_for(copies):
            calls = replace(calls, decide=_call.built_for(copies))
        return replace(player, deciders=[calls, *others])


def first_learned(partner=None, **rules):
    options = read_options(rules)
    path = Path(__file__).with_name("first_weights") / f"{options.deck.name}.npz"
    bot = parse_bot(f"learned:weights={path}" + f",partner={partner}" * bool(partner), options)
    parts = {each.name: getattr(bot, each.name) for each in fields(bot)}
    return FirstLearned(**parts | {"base": "the first `learned`"})
