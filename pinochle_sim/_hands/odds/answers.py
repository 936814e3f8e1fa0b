"""The answer to each question that `odds` takes, as JSON and as a document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pinochle_sim._base.errors import listed
from pinochle_sim._hands.odds.chances import (
    chance_json,
    chance_table,
    distribution_json,
    distribution_table,
    percentage,
    value_json,
)
from pinochle_sim._hands.odds.counting import Chance, hands_in
from pinochle_sim._hands.odds.melds import depends_on_trump, in_named_suit, in_some_suit, kind_of
from pinochle_sim._hands.odds.shapes import shape_chances, suit_lengths
from pinochle_sim._hands.odds.totals import (
    BEST_TRUMP,
    TRUMPS,
    Trumps,
    best_total,
    meld_distribution,
)
from pinochle_sim._hands.odds.unseen import holders, unseen_by
from pinochle_sim._present.document import Block, Document, Grid, Heading
from pinochle_sim._present.result import Result
from pinochle_sim._rules.cards import HEARTS, Cards, minus, size
from pinochle_sim._rules.decks import DOUBLE, SINGLE, Deck
from pinochle_sim._rules.meld import NO_TRUMP
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import (
    SUIT_WORDS,
    card_names,
    format_cards,
    meld_title,
    suit_letter,
)
from pinochle_sim._rules.text.rule_list import NAMES
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import house_rules, rules_line

_TRUMP_KEYS = {trumps: key for key, trumps in TRUMPS.items()}
_TRUMP_WORDS = SUIT_WORDS | {"none": "no trump", "best": "best trump"}
_TRUMP_MEANINGS = {
    NO_TRUMP: "With no trump, every marriage is a plain one, and no other meld of trump counts.",
    BEST_TRUMP: "Each hand takes the suit that gives it the most meld.",
}
_NAMED_TRUMP_MEANING = "Trump is named before the deal. The pinochle makes suits differ a little."
_HOLDERS = {
    "partner": "Partner",
    "given_opponent": "One given opponent",
    "either_opponent": "Either opponent alone",
    "opponents_together": "Opponents between them",
}
_MELD_RULES = {*SINGLE.melds, *DOUBLE.melds, "spare_cards"}
_COPIES = ("none", "one", "two", "three", "four")


Blocks = list[Block]
Rows = list[tuple[Sequence[str], Chance]]


class ExactOdds(Result):
    """The results of `odds`. `to_dict` gives every chance as an exact count out of a total."""

    def __init__(self, json: dict[str, Any], blocks: Blocks) -> None:
        self._figures, self._blocks = json, blocks

    def __repr__(self) -> str:
        return f"<Odds: {listed(self._figures, 'and')}>"

    def _json(self) -> dict[str, Any]:
        return self._figures

    def _document(self) -> Document:
        return self._blocks


def of_all_hands(parts: Sequence[ExactOdds], options: Options) -> ExactOdds:
    hands = hands_in(options.deck)
    title = f"Exact odds for {options.deck.hand_size} cards as dealt, out of {hands:,} hands"
    json = {"hands": hands} | {key: value for part in parts for key, value in part._figures.items()}
    blocks = [block for part in parts for block in part._blocks]
    return ExactOdds(json, [Heading(title, _house_line(options)), *blocks])


def overview(options: Options) -> ExactOdds:
    """The melds, and the totals in brief. The JSON has every table in full."""
    spreads = {trumps: meld_distribution(trumps, options) for trumps in TRUMPS.values()}
    rows = [
        (
            _trump_title(trumps),
            points(float(spread.mean), digits=4),
            points(spread.median),
            points(spread.values[-1]),
            percentage(spread.exactly(0)),
        )
        for trumps, spread in spreads.items()
    ]
    brief: Blocks = [
        Grid(("Total meld", "Mean", "Median", "Most", "Exactly 0"), rows),
        _TRUMP_MEANINGS[NO_TRUMP],
        "For more: --table totals, --table shapes, HAND, or HAND --cards 'JH AD'.",
    ]
    json = {_TRUMP_KEYS[trumps]: distribution_json("meld", s) for trumps, s in spreads.items()}
    return of_all_hands(
        [melds(options), ExactOdds({"totals": json} | shapes(options.deck)._figures, brief)],
        options,
    )


def melds(options: Options) -> ExactOdds:
    deck, worth = options.deck, options.worth_of
    names = deck.melds_by_kind
    by_trump = [name for name in names if depends_on_trump(name)]

    def how_many(name: str) -> str:
        _, sets = deck.melds[name]
        return f"{'exactly' if sets == deck.copies else 'at least'} {sets}"

    def group(title: str, members: Iterable[str], chance: Callable[[str, Options], Chance]) -> Grid:
        rows = [
            (
                (meld_title(kind_of(name)), how_many(name), points(worth(name))),
                chance(name, options),
            )
            for name in members
        ]
        return chance_table((title, "How many", "Points"), rows, left=(0, 1))

    json = {
        name: {
            "how_many": how_many(name),
            "points": worth(name),
            "named_suit": chance_json(in_named_suit(name, options)),
            "some_suit": chance_json(in_some_suit(name, options)),
        }
        for name in names
    }
    notes = [
        "A named trump is one suit, fixed before the deal.",
        "With any trump, the meld counts if it is there in any of the four suits.",
        "The king and queen in a run do not count as a marriage.",
        "Two or more marriages means that many in the same suit.",
        *([] if all(map(worth, names)) else ["A meld worth 0 does not score."]),
    ]
    blocks: Blocks = [
        group("With a named trump", by_trump, in_named_suit),
        group("With any trump", by_trump, in_some_suit),
        group("Whatever the trump", [name for name in names if name not in by_trump], in_some_suit),
        "\n".join(notes),
    ]
    return ExactOdds({"melds": json}, blocks)


def totals(asked: Trumps | None, options: Options) -> ExactOdds:
    json, blocks = {}, Blocks()
    for trumps in (NO_TRUMP, HEARTS, BEST_TRUMP) if asked is None else (asked,):
        spread = meld_distribution(trumps, options)
        json[_TRUMP_KEYS[trumps]] = distribution_json("meld", spread)
        mean, median = points(float(spread.mean), digits=4), points(spread.median)
        title = f"{_trump_title(trumps)}: mean {mean}, median {median}"
        meaning = _TRUMP_MEANINGS.get(trumps, _NAMED_TRUMP_MEANING)
        blocks += [Heading(title, [meaning]), distribution_table("Meld", spread, write=points)]
    return ExactOdds({"totals": json}, blocks)


def shapes(deck: Deck) -> ExactOdds:
    chances = {"-".join(map(str, shape)): chance for shape, chance in shape_chances(deck).items()}
    lengths = suit_lengths(deck)
    json = {
        "shapes": {shape: {"exactly": chance_json(chance)} for shape, chance in chances.items()},
        "lengths": {suit: distribution_json("length", spread) for suit, spread in lengths.items()},
    }
    rows = [((f"exactly {shape}",), chance) for shape, chance in chances.items()]
    blocks: Blocks = [chance_table(("Shape, in any order",), rows, left=(0,))]
    for suit, spread in lengths.items():
        title = suit.replace("_", " ").capitalize()
        blocks += [distribution_table("Cards", spread, title)]
    return ExactOdds(json, blocks)


def rarity(hand: Cards, asked: Trumps | None, options: Options) -> ExactOdds:
    """The hand's meld beside that of all hands, with trump chosen in the same way."""
    json, rows = {}, Rows()
    for trumps in TRUMPS.values() if asked is None else (asked,):
        (suit, meld), spread = best_total(hand, trumps, options), meld_distribution(trumps, options)
        letter = suit_letter(suit) if suit else None
        json[_TRUMP_KEYS[trumps]] = {"trump": letter} | value_json("meld", meld, spread)
        title = _trump_title(trumps) + (f" ({letter})" if trumps == BEST_TRUMP else "")
        rows += [
            ((title, f"exactly {points(meld)}"), spread.exactly(meld)),
            (("", f"at least {points(meld)}"), spread.at_least(meld)),
        ]
    cards = format_cards(hand)
    intro = "How often a hand is dealt this much meld, with trump chosen in the same way."
    blocks: Blocks = [
        Heading(cards, [intro, *_house_line(options)]),
        chance_table(("Trump", "Meld"), rows, left=(0, 1)),
        _TRUMP_MEANINGS[NO_TRUMP] if "none" in json else "",
    ]
    return ExactOdds({"cards": cards, "rarity": json}, blocks)


def whereabouts(hand: Cards, wanted: Cards, options: Options) -> ExactOdds:
    found, cards = holders(hand, wanted, options), format_cards(hand)
    json = {
        holder: {"all": chance_json(holds.all), "any": chance_json(holds.any)}
        for holder, holds in found.items()
    }
    rows = Rows()
    for holder, holds in found.items():
        if size(wanted) == 1:
            rows += [((_HOLDERS[holder], "at least one"), holds.any)]
        else:
            rows += [
                ((_HOLDERS[holder], "all (at least these)"), holds.all),
                (("", "any (at least one)"), holds.any),
            ]
    notes = _out_of_reach(hand, wanted, options)
    blocks: Blocks = [
        Heading(cards, [f"Who else was dealt {format_cards(wanted)}?", *notes]),
        chance_table(("Who", "Holds"), rows, left=(0, 1)),
    ]
    return ExactOdds({"cards": cards, "wanted": format_cards(wanted), "holders": json}, blocks)


def _out_of_reach(hand: Cards, wanted: Cards, options: Options) -> Iterator[str]:
    """Sentences on the cards that nobody else can hold, since too many copies are in the hand."""
    missing, copies = minus(wanted, unseen_by(hand, options)).once, options.deck.copies
    for held in range(copies, 0, -1):
        if faces := missing & hand[held - 1] & ~(*hand, 0)[held]:
            some = f"{_COPIES[held]} {'copies' if held > 1 else 'copy'}"
            every = "both copies" if copies == 2 else f"all {some}"
            which = listed(card_names(faces), "and")
            yield (
                f"You hold {every if held == copies else some} of {which}, "
                f"so nobody else has {_COPIES[copies - held + 1]}."
            )


def _trump_title(trumps: Trumps) -> str:
    return _TRUMP_WORDS[_TRUMP_KEYS[trumps]].capitalize()


def _house_line(options: Options) -> list[str]:
    """The house rules that bear on meld, if there are any."""
    rules = options.by_name()
    if not any(name in _MELD_RULES for name in house_rules(rules)):
        return []
    return [rules_line(rules, None, matches=False, but={*NAMES} - _MELD_RULES)]
