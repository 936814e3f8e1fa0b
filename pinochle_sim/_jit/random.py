"""Keyed randomness: a draw depends on what it is for, never on what was drawn before.

The generator is Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel Random Numbers: As
Easy as 1, 2, 3" (2011). Every stored seed depends on `hand_words`, so it can never change.
"""

from pinochle_sim._jit.compile import Long, Word, inline

Words = tuple[Word, Word, Word, Word]

# What a hand's random words are for.
DEAL, BOTS, SWAP = range(3)


@inline
def low_word(value: Long) -> Word:
    return value & 0xFFFFFFFF


@inline
def high_word(value: Long) -> Word:
    return value >> 32 & 0xFFFFFFFF


@inline
def _philox_round(words: Words, key_low: Word, key_high: Word) -> Words:
    first, second = words[0] * 0xD2511F53, words[2] * 0xCD9E8D57
    return (
        high_word(second) ^ words[1] ^ key_low,
        low_word(second),
        high_word(first) ^ words[3] ^ key_high,
        low_word(first),
    )


@inline
def philox(counter: Words, key: Long) -> Words:
    words = counter
    for step in range(10):
        key_low = low_word(low_word(key) + step * 0x9E3779B9)
        key_high = low_word(high_word(key) + step * 0xBB67AE85)
        words = _philox_round(words, key_low, key_high)
    return words


@inline
def hand_words(seed: Long, match: Long, hand: Long, purpose: int, group: int) -> Words:
    """One group of four random words for a hand. Match and hand numbers may use 48 bits."""
    high_bits = low_word(high_word(hand) | high_word(match) << 16)
    counter = low_word(hand), low_word(match), high_bits, low_word(purpose << 16 | group)
    return philox(counter, seed)


@inline
def below(word: Word, bound: int) -> int:
    """A number from 0 to `bound - 1`. Each is as likely as the next to within 1 in 2**32."""
    return high_word(word * low_word(bound))


@inline
def scramble(word: Word) -> Word:
    """A cheap hash in which every bit affects every other, with MurmurHash3's constants."""
    word = low_word((word ^ word >> 16) * 0x85EBCA6B)
    word = low_word((word ^ word >> 13) * 0xC2B2AE35)
    return word ^ word >> 16
