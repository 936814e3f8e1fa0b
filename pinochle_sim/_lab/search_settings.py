"""Searching for better settings: change one at a time, and keep a change that wins."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.errors import PinsimError, note
from pinochle_sim._base.intervals import Z
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import with_changes
from pinochle_sim._bots.user.settings import Value
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import deciding_ratio
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.setting_moves import SettingChanges, moves
from pinochle_sim._runs.store.manifest import Manifest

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

    def if_better(move: SettingChanges) -> Bot | None:
        try:
            candidate = with_changes(best, move.items())
            return candidate if beats_best(candidate) else None
        except PinsimError as error:
            if not move.keys() & best.own_settings.keys():
                raise
            # Nobody has said what values a user's own setting may take.
            note(f"Skipping {', '.join(f'{key}={move[key]}' for key in move)}. {error}")
            return None

    for step in itertools.chain(_STEPS, itertools.repeat(_STEPS[-1])):
        before = best
        for name in names:
            while better := next(
                filter(None, map(if_better, moves(best, name, step, names))), None
            ):
                best = better
                report(best)
        idle += best is before and step == _STEPS[-1]
        if idle == _IDLE_ROUNDS:
            break
    if not changes(start, best):
        return SearchResult(start, trials, None)
    paired = PairedPlay(
        pairing(seated(best), seated(start), unit, confirming, seed), breakdown=False
    )
    return SearchResult(best, trials, runner.play(paired))


def changes(before: Bot, after: Bot) -> dict[str, tuple[Value, Value]]:
    old, new = before.every_setting(), after.every_setting()
    return {name: (old[name], new[name]) for name in old if old[name] != new[name]}


def _errors_ahead(result: Manifest) -> float:
    value, low, _ = deciding_ratio(result).mean()
    return Z * value / (value - low) if value > low else 0.0


class _Trial(PairedPlay):
    def has_enough(self, manifest: Manifest) -> bool:
        alike = not deciding_ratio(manifest).nonzero
        return alike or not _HOPELESS < _errors_ahead(manifest) < _DECISIVE
