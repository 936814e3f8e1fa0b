"""Searching for better settings: change one at a time, and keep a change that wins."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pinochle_sim._bots.catalog import EXPERT, Bot
from pinochle_sim._bots.estimators import SIMPLE
from pinochle_sim._bots.parse import with_changes
from pinochle_sim._bots.standard.settings import WEIGHTS_OF_LIMIT
from pinochle_sim._data.intervals import Z
from pinochle_sim._errors import InputError
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import deciding_ratio
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._runs.counts import derived_seed
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._values import choose_some

_CONFIRMING_SHARE, _FIRST_TRIAL_SHARE = 20, 200
"""One part in so many of the whole budget."""
_STEPS = (20, 10, 5)
_IDLE_ROUNDS = 3
# In standard errors. A trial may end on its result, since only the confirmation is evidence.
_HOPELESS, _GOOD, _DECISIVE = -1.0, 2.0, 3.0


@dataclass(frozen=True)
class SearchResult:
    best: Bot
    trials: int
    confirmation: Manifest | None
    """The best against the start, on deals that the search never saw. None if nothing changed."""

    @property
    def confirmed(self) -> bool:
        return self.confirmation is not None and deciding_ratio(self.confirmation).mean().low > 0


def read_names(typed: Sequence[str], bot: Bot) -> list[str]:
    if not bot.declared:
        raise InputError(f"The bot {bot.name!r} has no settings to tune. See pinsim bots.")
    if bot.kind == EXPERT:  # More search always wins, and only costs time.
        usual = ["boldness"]
    elif bot.estimator.name == SIMPLE:  # The rest would only repeat what others do.
        usual = [name for name in bot.declared if name not in ("boldness", *WEIGHTS_OF_LIMIT)]
    else:
        usual = [name for name, each in bot.declared.items() if each.words or name == "boldness"]
    return list(choose_some("setting", typed, list(bot.declared))) or usual


def search_settings(
    start: Bot,
    names: Sequence[str],
    size: tuple[str, int],
    seed: int,
    runner: Runner,
    report: Callable[[Bot], None] = lambda _: None,
    seated: Callable[[Bot], Bot] = lambda bot: bot,
) -> SearchResult:
    """Spend at most `size` deals or matches.

    `report` sees each bot that takes the lead, and `seated` gives the bot that plays for one.
    """
    unit, budget = size
    confirming = max(budget // _CONFIRMING_SHARE, 1)
    best, trials, idle = start, 0, 0

    def beats_best(candidate: Bot) -> bool:
        nonlocal trials
        # After a round with no gain, any gain that is left takes more play to see.
        count = max(budget // _FIRST_TRIAL_SHARE, 1) << idle
        count = min(count, budget - confirming - runner.played)
        if count <= 0:
            return False
        trials += 1
        # Each trial has deals of its own, so that no luck of one set is fitted twice.
        deals = derived_seed(f"tune {seed} {trials}")
        plan = pairing(seated(candidate), seated(best), unit, count, deals)
        return _errors_ahead(runner.play(_Trial(plan, breakdown=False))) > _GOOD

    for step in itertools.chain(_STEPS, itertools.repeat(_STEPS[-1])):
        before = best
        for name in names:
            while better := next(filter(beats_best, _neighbours(best, name, step, names)), None):
                best = better
                report(best)
        idle += best is before and step == _STEPS[-1]
        if idle == _IDLE_ROUNDS:
            break
    if best.settings == start.settings:
        return SearchResult(start, trials, None)
    paired = PairedPlay(
        pairing(seated(best), seated(start), unit, confirming, seed), breakdown=False
    )
    return SearchResult(best, trials, runner.play(paired))


def changes(before: Bot, after: Bot) -> dict[str, tuple[int | str, int | str]]:
    old, new = before.shown_settings(), after.shown_settings()
    return {name: (old[name], new[name]) for name in old if old[name] != new[name]}


def _neighbours(bot: Bot, name: str, step: int, tuned: Sequence[str]) -> Iterator[Bot]:
    setting, value = bot.declared[name], bot.settings[name]
    if setting.words:
        others = (word for word in setting.words if word != setting.show(value))
        yield from (with_changes(bot, [(name, word)]) for word in others)
        return
    constant, usual_count = setting.levels
    size = max(step // usual_count, 1)
    for change in (size, -size):
        moved = {name: value + change}
        if constant in tuned:
            # Hold a typical hand's estimate level, or the trial would mostly measure boldness.
            moved[constant] = bot.settings[constant] - change * usual_count
        if all(value in bot.declared[key].allowed for key, value in moved.items()):
            yield with_changes(bot, moved.items())


def _errors_ahead(result: Manifest) -> float:
    value, low, _ = deciding_ratio(result).mean()
    return Z * value / (value - low) if value > low else 0.0


class _Trial(PairedPlay):
    def has_enough(self, manifest: Manifest) -> bool:
        alike = not deciding_ratio(manifest).nonzero
        return alike or not _HOPELESS < _errors_ahead(manifest) < _DECISIVE
