"""`dial`: one setting of strength, from a beginner to the best bot.

Some strengths are other bots, its *marks*. Between two marks, each decision is made by one or the
other. So it is never random: it only misses more or fewer of the chances that the better one sees.
"""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import amount, switch
from pinochle_sim._engine.lanes import LANES, cards_in, overwrite_cards, set_cards_in
from pinochle_sim._engine.lineup import Decider, Lineup, Player, compiled_lineup, extent_read_by
from pinochle_sim._engine.view import DECISIONS, TRUMP, Answers, View, random_word
from pinochle_sim._jit.bits import overwrite, pick
from pinochle_sim._jit.compile import call_at, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS

STRENGTH, STRENGTHS, WITHOUT_SEARCH = "strength", range(101), 95
_DRAW, _WHOLE = 200, 1000


class DialSettings(Struct):
    strength: int = amount(
        "From 0, a beginner, through 40, club, and 95, learned, to 100, master.", STRENGTHS, 50
    )
    good_partner: int = switch(GOOD_PARTNER, False)


class Mark(NamedTuple):
    kind: str
    skill: int | None = None
    settings: Mapping[str, int] = {}


def marks_around(strength: int, options: Options) -> tuple[Mark, Mark, float]:
    """The mark at or below it, the next, and the share of the decisions that the next makes."""
    # A beginner counts on too little help from partner, or with no exchange on too much.
    error = {"boldness": -200} if options.pass_cards > 1 else {"boldness": 170, "needs_marriage": 0}
    marks = {
        0: Mark("club", 1, {"slips": 100, **error}),
        25: Mark("club", 1),
        40: Mark("club", 3),
        50: Mark("club", 4),
        WITHOUT_SEARCH: Mark("learned"),
        STRENGTHS[-1]: Mark("master"),
    }
    steps = [*marks, STRENGTHS[-1]]
    above = min(bisect_right(steps, strength), len(steps) - 1)
    low, high = steps[above - 1 : above + 1]
    return marks[low], marks[high], (strength - low) / max(high - low, 1)


class Blend(Struct):
    share: int
    weaker: Lineup
    stronger: Lineup


@kernel
def decide_by_either(view: View, blend: Blend, answers: Answers) -> None:
    """One of them makes all of a seat's calls in a hand, so that it keeps to one plan."""
    weaker, stronger, phase = blend.weaker, blend.stronger, view.phase
    call_at(weaker.decide[phase, 0], view, weaker.settings[phase, 0], answers)
    call_at(stronger.decide[phase, 0], view, stronger.settings[phase, 0], stronger.answers)
    better = stronger.answers
    for lane in range(LANES):
        for_hand = scramble(low_word(view.luck[lane] ^ _DRAW))
        draw = low_word(pick(phase <= TRUMP, for_hand, random_word(view, lane, _DRAW)))
        sees = below(draw, _WHOLE) < blend.share
        answers.choice[lane] = overwrite(sees, better.choice[lane], answers.choice[lane])
        answers.note[lane] = overwrite(sees, better.note[lane], answers.note[lane])
        cards = overwrite_cards(sees, cards_in(better.cards, lane), cards_in(answers.cards, lane))
        set_cards_in(answers.cards, lane, cards)


def blended(weaker: Player, stronger: Player, share: float, options: Options) -> list[Decider]:
    lineups = {"weaker": weaker, "stronger": stronger}
    blend = Blend.new(
        share=round(share * _WHOLE),
        **{name: compiled_lineup([player] * SEATS) for name, player in lineups.items()},
    )
    decide, extent = (
        decide_by_either.built_for(options.deck.copies),
        extent_read_by([weaker, stronger]),
    )
    return [Decider(decide, blend, uses=(weaker, stronger), extent=extent)] * DECISIONS
