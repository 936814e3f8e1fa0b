"""Named operations on sets of bits. None of them branches once compiled."""

from pinochle_sim._jit.compile import Index, inline, intrinsic


@intrinsic
def count(bits: int) -> int:
    return bits.bit_count()


@intrinsic
def opaque(value: int) -> int:
    """The same number, but LLVM forgets where it came from."""
    return value


@inline
def narrow(value: int) -> int:
    """The same number, but 32 bits wide again after arithmetic has widened it."""
    return value


@inline
def as_index(value: int) -> Index:
    """The same number, known not to be negative, so that indexing by it needs no check."""
    return value


@inline
def either(preferred: int, fallback: int) -> int:
    """The preferred set, unless it is empty."""
    return preferred if preferred else fallback


@inline
def only_if(condition: bool, value: int) -> int:
    return value if condition else narrow(0)


@inline
def pick(condition: bool, if_so: int, if_not: int) -> int:
    """A conditional expression that reads both values first, so that it vectorises well."""
    return if_so if condition else if_not


@inline
def overwrite(condition: bool, new: int, old: int) -> int:
    """`pick`, for a value that goes back where `old` came from.

    LLVM would make that a masked store, which takes some AMD CPUs twenty times as long.
    """
    return pick(condition, new, opaque(old))


@inline
def clip(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


@inline
def prefer(options: int, liked: int) -> int:
    """The options that are liked, or all of them if none is."""
    return either(options & liked, options)


@inline
def avoid(options: int, disliked: int) -> int:
    """The options that are not disliked, or all of them if all are."""
    return either(options & ~disliked, options)


@inline
def overlap(these: int, those: int) -> bool:
    return narrow(these & those) != 0


@inline
def contains(whole: int, part: int) -> bool:
    return narrow(part & ~whole) == 0


@inline
def lowest_bit(bits: int) -> int:
    return bits & -bits


@inline
def bit(position: int) -> int:
    return 1 << (position & 31)


@inline
def has_bit(bits: int, position: int) -> bool:
    return overlap(bits, bit(position))
