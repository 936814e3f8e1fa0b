"""The rules that a card may list. Each picks one face, or none where it does not apply.

`lowest` always applies, and it ends every list.
"""

from typing import NamedTuple

from pinochle_sim._rules.cards import Face


class GiftRules(NamedTuple):
    run_card: Face
    high_trump: Face
    trump: Face
    new_ace: Face
    side_ace: Face
    pinochle_for_trump: Face
    three_pinochle: Face
    spare_pinochle: Face
    marriage: Face
    void: Face
    aceless_suit: Face
    short_suit: Face
    king_or_queen: Face
    counter: Face
    loser: Face
    dix: Face
    low_trump: Face
    lowest: Face


class LeadRules(NamedTuple):
    top_trump: Face
    trump_ace: Face
    two_trump_aces: Face
    drive: Face
    drive_from_length: Face
    spare_trump: Face
    partners_trump: Face
    bare_ace: Face
    side_ace: Face
    side_winner: Face
    long_winner: Face
    partners_suit: Face
    partners_void: Face
    force: Face
    shortest: Face
    longest: Face
    side_queen: Face
    lowest: Face


GIFT_WORDS = {
    "run_card": "The trumps of a run, one of each rank, from the ace down",
    "high_trump": "Any trump from the ace down to the jack",
    "trump": "Any trump, the highest first",
    "new_ace": "Side aces, one of each suit",
    "side_ace": "Any side ace",
    "pinochle_for_trump": "Q♠ and J♦, if spades or diamonds are trump",
    "three_pinochle": "Three pinochle cards, if you hold just three",
    "spare_pinochle": "A spare Q♠ or J♦ that is not a trump",
    "marriage": "A side marriage or a pinochle, both cards together",
    "void": "All of your shortest side suit, if it is spare and has no ace",
    "aceless_suit": "Spare cards of your shortest side suit that has no ace",
    "short_suit": "Spare cards of your shortest side suit, from the ten down",
    "king_or_queen": "A spare side king or queen",
    "counter": "A spare side ten or king",
    "loser": "Any spare side card under the ace, the lowest first",
    "dix": "The nine of trump",
    "low_trump": "A spare trump under the ten, the lowest first",
    "lowest": "Your lowest spare card, and a side card before a trump",
}
LEAD_WORDS = {
    "top_trump": "A trump that cannot be beaten, while the opponents may have trumps",
    "trump_ace": "An ace of trump",
    "two_trump_aces": "An ace of trump, if you hold another",
    "drive": "Your best trump under the king, from three or more, while they may have trumps",
    "drive_from_length": "Your best trump under the king, if you hold half of those left",
    "spare_trump": "A low trump, once the opponents have none, while you have one for each loser",
    "partners_trump": "A low trump, if partner is known to hold the top one",
    "bare_ace": "A side ace that is alone in its suit",
    "side_ace": "A side ace, from your shortest suit first",
    "side_winner": "A side winner, from your shortest suit first",
    "long_winner": "A side winner, from your longest suit first",
    "partners_suit": "A counter, or else a low card, to a side winner that partner has shown",
    "partners_void": "A counter, or else a low card, of a suit that only partner can trump",
    "force": "A low card of a suit that an opponent must trump",
    "shortest": "The lowest card of your shortest side suit",
    "longest": "The lowest card of your longest side suit",
    "side_queen": "A side queen, from your longest suit first",
    "lowest": "Your lowest side card, or else your lowest trump",
}
