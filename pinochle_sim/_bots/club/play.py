"""How `club` plays the cards: as `standard` does, by what it remembers, but for its slips."""

from pinochle_sim._bots.club.settings import ClubPlay
from pinochle_sim._bots.standard.play import play as play_with_thought
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.view import Answers, View, roll
from pinochle_sim._jit.bits import avoid, either, only_if, overwrite
from pinochle_sim._jit.compile import kernel
from pinochle_sim._rules.cards import ACES, lowest
from pinochle_sim._rules.seats import SEATS


@kernel
def play(view: View, settings: ClubPlay, answers: Answers) -> None:
    """With no thought, it leads an ace or a low side card, and follows with its lowest.

    So a slip wastes a chance, but it never hands the other side a counter that could be kept.
    """
    play_with_thought(view, settings.habits, answers)
    leads = view.turn % SEATS == 0
    for lane in range(LANES if settings.slips else 0):
        legal = view.legal[lane]
        lead = only_if(leads, either(legal & ACES, avoid(legal, view.trump[lane])))
        slips = roll(view, lane, 0, 100) < settings.slips
        answers.choice[lane] = overwrite(slips, lowest(either(lead, legal)), answers.choice[lane])
