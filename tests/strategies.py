"""Hypothesis strategies for cards."""

from hypothesis import strategies as st

from tests import reference

suits = st.sampled_from(reference.SUITS)
packs = st.permutations(reference.PACK)


def hands(fewest=12, most=12):
    return st.builds(lambda pack, size: pack[:size], packs, st.integers(fewest, most))
