"""The lists of rules for the exchange and the lead: those that lose least to a strong player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from pinochle_sim._advice.strategy.improve import improved
from pinochle_sim._advice.strategy.study import StrongTable, Study
from pinochle_sim._advice.strategy.watch import NO_PICK, SeenCard, watch_gifts, watch_leads
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.card.rules import GIFT_WORDS, LEAD_WORDS
from pinochle_sim._bots.learned.decide import PER_TENTH
from pinochle_sim._bots.parse import with_changes, with_held
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import play_until
from pinochle_sim._engine.view import CARD, RETURN, SEND, Answers
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.decks import MOST_TRICKS
from pinochle_sim._rules.options import PASS_CARDS


class Occasion(NamedTuple):
    title: str
    phase: int
    longest: int
    after_bidder: Sequence[int] = ()
    """For a lead, the seats that make it."""

    @property
    def words(self) -> Mapping[str, str]:
        return LEAD_WORDS if self.phase == CARD else GIFT_WORDS


OCCASIONS = {
    "send_order": Occasion("Send to the bidder", SEND, 6),
    "return_order": Occasion("Return to partner", RETURN, 6),
    "bidder_leads": Occasion("Lead, as the bidder", CARD, 6, [0]),
    "partner_leads": Occasion("Lead, as the bidder's partner", CARD, 3, [2]),
    "defender_leads": Occasion("Lead, as a defender", CARD, 3, [1, 3]),
}
_SHARE_OF_HANDS, _ROUNDS_FOR_A_GIFT = 25, 4
_LEAST_GAIN = 0.15
"""In tenths of a counter a hand. A rule that gains less is not worth remembering."""

LAST_RULE = "lowest"
Rules = tuple[str, ...]


class RuleWorth(NamedTuple):
    setting: str
    rule: str | None
    """None for the whole list, against the habits of club."""
    gain: Estimate
    hands: int


def with_orders(card: Bot, study: Study) -> Bot:
    """Each list starts as the one that a network faults least, and play then mends it.

    The network supposes that it will make the later moves, so it sees no harm in putting one off.
    """
    hands = study.hands // _SHARE_OF_HANDS
    leads = np.concatenate(study.at_strong_tables("leads", 2 * hands, _leads))
    for setting, occasion in OCCASIONS.items():
        if occasion.phase == CARD:
            losses = leads["losses"][np.isin(leads["after_bidder"], occasion.after_bidder)]
            rules = _least_faulted((), _by_rule(losses, occasion), occasion, 2 * hands)
        elif study.options.pass_cards:
            rules = _for_gift(card, setting, hands, study)
        else:
            continue
        card = _with(card, setting, rules)
        card = _mended(card, partial(_changes_to, setting), setting, study.hands // 2, study)
    return _mended(card, _with_one_fewer, "all", study.hands, study)


def _mended(
    card: Bot, changes_to: Callable[[Bot], list[Bot]], name: str, hands: int, study: Study
) -> Bot:
    def trial(bots: Sequence[Bot], purpose: str, hands: int) -> list[Array]:
        return study.leads(bots, f"{name} {purpose}", hands)

    def burden(bot: Bot) -> float:
        rules = sum(len(rules_in(bot, setting)) for setting in OCCASIONS)
        return _LEAST_GAIN * rules / study.options.deck.tenths

    return improved(card, changes_to, trial, hands, burden)


def _changes_to(setting: str, card: Bot) -> list[Bot]:
    rules = rules_in(card, setting)
    near = dict.fromkeys(_near(rules, OCCASIONS[setting]))
    return [_with(card, setting, each) for each in near if each != rules]


def _with_one_fewer(card: Bot) -> list[Bot]:
    return [_without(card, name, rule) for name in OCCASIONS for rule in rules_in(card, name)]


def worths_in(card: Bot, study: Study) -> list[RuleWorth]:
    """What each rule adds against the table, on deals that had no part in choosing it."""
    (usual,), worths = study.leads([card], "worths", study.hands), []
    for setting in (setting for setting in OCCASIONS if card.settings[setting]):
        rules = rules_in(card, setting)
        others = [*(_without(card, setting, rule) for rule in rules), with_held(card, {setting: 0})]
        for rule, other in zip(
            (*rules, None), study.leads(others, "worths", study.hands), strict=True
        ):
            worths.append(RuleWorth(setting, rule, intervals.mean_of(usual - other), len(usual)))
    return worths


def rules_in(card: Bot, setting: str) -> Rules:
    listed = str(card.declared[setting].show(card.settings[setting])).split("+")
    return tuple(rule for rule in listed if rule != LAST_RULE and card.settings[setting])


def _with(card: Bot, setting: str, rules: Rules) -> Bot:
    return with_changes(card, [(setting, rules or LAST_RULE)])


def _without(card: Bot, setting: str, rule: str) -> Bot:
    return _with(card, setting, tuple(each for each in rules_in(card, setting) if each != rule))


def _leads(strong: StrongTable, hands: int) -> Array:
    seen = SeenCard.array(LANES * MOST_TRICKS)
    on_table = strong.table, strong.lineup, strong.learner
    found = [seen[: watch_leads(*on_table, seen)].copy() for _ in strong.deal(hands)]
    return np.concatenate(found, dtype=seen.dtype)


def _gift_losses(phase: int, order: int, strong: StrongTable, hands: int) -> Array:
    seen, gift, found = SeenCard.array(LANES * max(PASS_CARDS)), Answers.new(), []
    for _ in strong.deal(hands):
        play_until(strong.table, strong.lineup, phase)
        count = watch_gifts(strong.table, strong.learner, order, gift, seen)
        found.append(seen["losses"][:count].copy())
    return np.concatenate(found)


def _for_gift(card: Bot, setting: str, hands: int, study: Study) -> Rules:
    """The list changes which cards are left to choose from, so it is fitted again and again."""
    rules: Rules = ()
    occasion, tried = OCCASIONS[setting], dict[Rules, float]()
    while rules not in tried and len(tried) <= _ROUNDS_FOR_A_GIFT:
        watch = partial(_gift_losses, occasion.phase, _with(card, setting, rules).settings[setting])
        losses = _by_rule(np.concatenate(study.at_strong_tables("gifts", hands, watch)), occasion)
        tried[rules] = _loss_of(rules, losses)
        rules = _least_faulted(rules, losses, occasion, hands)
    return min(tried, key=tried.__getitem__)


def _by_rule(losses: Array, occasion: Occasion) -> dict[str, Array]:
    return dict(zip(occasion.words, np.ascontiguousarray(losses.T), strict=False))


def _loss_of(rules: Rules, losses: Mapping[str, Array]) -> float:
    lost = losses[LAST_RULE]
    for rule in reversed(rules):
        lost = np.where(losses[rule] == NO_PICK, lost, losses[rule])
    return float(lost.sum() / PER_TENTH)


def _least_faulted(
    rules: Rules, losses: Mapping[str, Array], occasion: Occasion, hands: int
) -> Rules:
    @cache
    def cost(rules: Rules) -> float:
        return _loss_of(rules, losses) / hands + _LEAST_GAIN * len(rules)

    while (best := min(_near(rules, occasion), key=cost)) != rules:
        rules = best
    return rules


def _near(rules: Rules, occasion: Occasion) -> Iterator[Rules]:
    """The list itself, and those with one rule added, moved, changed or dropped."""
    for kept in (rules, *(rules[:at] + rules[at + 1 :] for at in range(len(rules)))):
        yield kept
        for rule in occasion.words if len(kept) < occasion.longest else ():
            places = range(0 if rule in (*kept, LAST_RULE) else len(kept) + 1)
            yield from ((*kept[:at], rule, *kept[at:]) for at in places)
