"""For advice: trying every move in every world, where the bot would drop the poor ones early."""

from pinochle_sim._bots.expert.candidates import MOST_MOVES, list_moves
from pinochle_sim._bots.expert.playouts import enter_all, play_field
from pinochle_sim._bots.expert.sampler import sample, start_sampling
from pinochle_sim._bots.expert.search import Mind, ask_usual
from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._bots.moves import move_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import kernel


@kernel
def can_happen(view: View, mind: Mind) -> bool:
    """Whether a world can be found for the first lane's view."""
    if not start_sampling(view, 0, mind.sampler, mind.playouts.table):
        return False
    return sample(view, 0, mind.sampler, 1) > 0 or sample(view, 0, mind.sampler, MOST_WORLDS) > 0


@kernel
def find_worlds(view: View, mind: Mind) -> int:
    """Leave worlds for the first lane's view in the mind, and say how many."""
    if not start_sampling(view, 0, mind.sampler, mind.playouts.table):
        return 0
    return sample(view, 0, mind.sampler, mind.settings.worlds)


@kernel
def survey(view: View, mind: Mind, worlds: int, answers: Answers) -> None:
    """Leave the first lane's moves in the mind, with their results in so many of its worlds."""
    ask_usual(view, mind, answers)
    list_moves(view, 0, move_in(answers, 0, view.phase), MOST_MOVES, mind.moves)
    enter_all(mind.field, mind.moves)
    play_field(view, 0, mind.sampler.worlds, (0, worlds), mind.moves, mind.field, mind.playouts)
