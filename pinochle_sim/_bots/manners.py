"""How a bold bot holds back, so as to be a good partner for a person."""

from pinochle_sim._hands.bid_state import PARTNER, BidState, only_showed_meld
from pinochle_sim._jit.bits import has_bit, only_if
from pinochle_sim._jit.compile import inline

GOOD_PARTNER = (
    "Leave the contract to a partner who has bid, unless its own hand is far better, and bid "
    "only what it expects to make. It suits a person, and costs some points."
)
_TO_OUTBID_PARTNER = 80


@inline
def deference(state: BidState) -> int:
    """How much sooner a good partner stops while its partner wants the contract."""
    wants_it = has_bit(state.have_bid, PARTNER) & (not has_bit(state.passed, PARTNER))
    return only_if(wants_it & (not only_showed_meld(state, PARTNER)), _TO_OUTBID_PARTNER)
