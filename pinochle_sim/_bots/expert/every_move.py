"""For advice: trying every move in every world, where the bot would drop the poor ones early."""

from pinochle_sim._bots.expert.candidates import MOST_MOVES, list_moves
from pinochle_sim._bots.expert.playouts import enter_all, play_contenders
from pinochle_sim._bots.expert.sampler import sample, start_sampling
from pinochle_sim._bots.expert.search import Search, ask_usual
from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._bots.moves import move_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import kernel


@kernel
def can_happen(view: View, search: Search) -> bool:
    """Whether a world can be found for the first lane's view."""
    if not start_sampling(view, 0, search.sampler, search.playouts.table):
        return False
    return (
        sample(view, 0, search.sampler, 1) > 0 or sample(view, 0, search.sampler, MOST_WORLDS) > 0
    )


@kernel
def find_worlds(view: View, search: Search) -> int:
    """Leave worlds for the first lane's view in the search, and say how many."""
    if not start_sampling(view, 0, search.sampler, search.playouts.table):
        return 0
    return sample(view, 0, search.sampler, search.settings.worlds)


@kernel
def list_every_move(view: View, search: Search, answers: Answers) -> None:
    """Leave the first lane's moves in the search."""
    ask_usual(view, search, answers)
    list_moves(view, 0, move_in(answers, 0, view.phase), MOST_MOVES, search.moves)


@kernel
def try_every_move(view: View, search: Search, worlds: int) -> None:
    """Leave the results of the search's moves in so many of its worlds."""
    enter_all(search.contenders, search.moves)
    play_contenders(
        view,
        0,
        search.sampler.worlds,
        (0, worlds),
        search.moves,
        search.contenders,
        search.playouts,
    )
