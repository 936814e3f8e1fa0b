"""Improving a card by play: try every small change, and keep the best for as long as one wins."""

from collections.abc import Callable, Sequence
from itertools import count

from pinochle_sim._base import intervals
from pinochle_sim._bots.bot import Bot
from pinochle_sim._jit.structs import Array

Trial = Callable[[Sequence[Bot], str, int], list[Array]]
"""It gives each bot's lead in the same hands, from a name for the deals and how many there are."""
_KEPT_ONE_IN, _MOST_CHANGES = 4, 12


def improved(
    card: Bot,
    changes_to: Callable[[Bot], Sequence[Bot]],
    trial: Trial,
    hands: int,
    burden: Callable[[Bot], float] = lambda _: 0,
) -> Bot:
    """`burden` is what a card costs to remember, in points a hand."""
    for change in range(_MOST_CHANGES):
        if not (rivals := changes_to(card)):
            break
        for heat in count():
            if len(rivals) == 1:
                break
            leads = trial(rivals, f"{change} {heat}", 2 * hands // len(rivals))
            merits = [lead.mean() - burden(bot) for bot, lead in zip(rivals, leads, strict=True)]
            best = sorted(range(len(rivals)), key=lambda at: -merits[at])
            rivals = [rivals[at] for at in best[: -(-len(rivals) // _KEPT_ONE_IN)]]
        usual, changed = trial([card, *rivals], f"{change} final", hands)
        gain = intervals.mean_of(changed - usual)
        if (gain.value + gain.low) / 2 <= burden(rivals[0]) - burden(card):  # One standard error.
            break
        (card,) = rivals
    return card
