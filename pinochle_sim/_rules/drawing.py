"""Drawing one of some faces or cards by its number."""

from pinochle_sim._jit.bits import count, lowest_bit, narrow, only_if, pick
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline
from pinochle_sim._rules.cards import Cards, Face, Faces


@inline
def nth_face(faces: Faces, n: int) -> Face:
    """Count from 0, by halving: keep the half of the bits that holds the answer."""
    for width in (16, 8, 4, 2, 1):
        lower_half = narrow(faces & ((lowest_bit(faces) << width) - 1))
        beyond = n >= count(lower_half)
        n = narrow(n - only_if(beyond, count(lower_half)))
        faces = pick(beyond, faces & ~lower_half, lower_half)
    return faces


@inline
def _past(faces: Faces, n: int, later: Faces) -> tuple[Faces, int]:
    beyond = n >= count(faces)
    return pick(beyond, later, faces), narrow(n - only_if(beyond, count(faces)))


@inline
def nth_card(cards: Cards, n: int) -> Face:
    """Count the first copies of every face, then the second, and so on."""
    faces, n = _past(cards.once, n, cards.twice)
    if FOUR_COPIES:
        faces, n = _past(faces, n, cards.thrice)
        faces, n = _past(faces, n, cards.fourfold)
    return nth_face(faces, n)
