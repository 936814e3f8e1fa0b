"""Records as people, forums and other programs write them."""

import re
from dataclasses import replace

import pytest

from pinochle_sim._hands.records import read as reading
from pinochle_sim._hands.records.write import format_record
from pinochle_sim._rules.text.notation import faces_in, format_cards
from tests.hands.records.samples import HAND, ONLY_SOUTH, played, read

OPENING, TRICKS = HAND[: HAND.index("AD JD")], HAND[HAND.index("AD JD") :].splitlines()


def with_tricks(lines, between="\n"):
    return OPENING + between.join(lines) + "\n"


def each_trick(form):
    (hand,) = read(HAND)
    winners = ["NESW"[seat] for seat in hand.players[4::4]]
    winners += [None] * (len(TRICKS) - len(winners))
    each = enumerate(zip(TRICKS, winners, strict=True), start=1)
    return with_tricks(form.format(t, n=n, won=won) if won else t for n, (t, won) in each)


def in_columns(hand, seats):
    cards = " ".join(TRICKS).split()
    for at in range(0, len(cards), 4):
        by_seat = dict(zip(hand.players[at : at + 4], cards[at : at + 4], strict=True))
        yield " ".join(by_seat["NESW".index(seat)] for seat in seats)


def compass(hand, *, named, symbols="♠♥♦♣"):
    suits = {
        seat: [
            f"{symbol} {''.join(re.findall(f'(.){suit}', cards)) or '-'}"
            for symbol, suit in zip(symbols, "SHDC", strict=True)
        ]
        for seat, cards in zip("NESW", map(format_cards, hand.dealt), strict=True)
    }
    middle = [f"{west:24}{east}" for west, east in zip(suits["W"], suits["E"], strict=True)]
    lines = [*["North"] * named, *suits["N"]]
    lines = [*(12 * " " + line for line in lines), *[f"{'West':24}East"] * named, *middle]
    return "\n".join([*lines, *(12 * " " + line for line in [*["South"] * named, *suits["S"]])])


@pytest.mark.parametrize(
    "form",
    [
        "#{n} {}",
        "Trick #{n}: {}",
        "\u2022\t{}",
        "{} ({won} wins)",
        "{} - won by {won}",
        "{} ({won})",
        "{} (3)",
        "{} => {won}, 20 points",
        "{} ; well led",
        "{} // well led",
        "{}!",
        "{} =1=",
        "{} {{a long\nremark on AD JD KC 9D}}",
    ],
)
def test_a_trick_may_have_its_number_its_winner_or_a_remark(form):
    assert read(each_trick(form)) == read(HAND)


@pytest.mark.parametrize("between", [" // ", "; ", " / ", " | ", ", "])
def test_tricks_may_share_a_line(between):
    assert read(with_tricks(TRICKS, between)) == read(HAND)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("[Dealer", f"{title}\n[Dealer") for title in ("Friday night at Bob's", "Game 1")),
        *(("[Dealer", f"{date}\n[Dealer") for date in ("2026-03-14", "3/14/2026", "14 March")),
        ("[Dealer", "Hand of the week\n=======\n[Dealer"),
        *(("KH QC\n", f"KH QC\n{said}\n") for said in ("West claims the rest", "Play was slow")),
        *(('[Play "W"]', tag) for tag in ("Tricks:", "Play", "The play", "PLAY -", "Plays:")),
        *(
            ('[Auction "250 260 P 270 P P"]', f"{t} 250 260 P 270 P P")
            for t in ("Bids:", "Bidding")
        ),
        ('[Auction "250 260 P 270 P P"]', "Bidding:\n250 260 P 270\nP P"),
        ('[Auction "250 260 P 270 P P"]', "Auction:\nWest North East South\n250 260 P\n270 P P"),
        ('[Auction "250 260 P 270 P P"]', '[Auction "N"]\n250! =1= 260 Pass $3 270 ; why?\nAP'),
        ('[Trump "D"]', "Suit: diamonds"),
        ('[Trump "D"]', '[Contract "270D"]\n[Declarer "W"]'),
        ('[Trump "D"]', '[Contract "270♦"]\n[Declarer "W"]'),
        ('[Trump "D"]', "Contract: 270 in diamonds by West"),
        ('[Trump "D"]', '[Trump "D"] ; a long suit'),
        ('[Trump "D"]', ""),
        ("KH QC\n", "KH QC\nScore: NS 150 EW 340\n"),
    ],
)
def test_it_reads_as_the_clean_record_does(old, new):
    assert old in HAND
    assert read(HAND.replace(old, new)) == read(HAND)


@pytest.mark.parametrize(
    ("heading", "seats"), [("", "WNES"), ("N E S W\n", "NESW"), ("South West North East\n", "SWNE")]
)
def test_tricks_may_be_in_seat_columns(heading, seats):
    rows = "\n".join(in_columns(*read(HAND), seats))
    assert rows != "\n".join(TRICKS)
    assert read(OPENING + heading + rows) == read(HAND)


@pytest.mark.parametrize("rules", [{}, {"deck": "double"}], ids=str)
@pytest.mark.parametrize(("named", "symbols"), [(True, "♠♥♦♣"), (False, "♠♥♦♣"), (True, "SHDC")])
def test_hands_may_be_drawn_round_a_compass_with_no_deck_or_trump(rules, named, symbols):
    for hand in (hand for hand in played(rules, 8)[1] if hand.plays):
        hand = replace(hand, number=1, score=(0, 0), origin=None, names={})
        clean = format_record([hand])
        rest = re.sub(r"\[(Deck|Format|Deal|Trump|Rules) .*", "", clean)
        drawn = compass(hand, named=named, symbols=symbols)
        for text in (drawn, re.sub(" +", " ", drawn)):  # As a forum squeezes it.
            assert read(f"{text}\n{rest}") == read(clean)


def test_a_meld_may_show_what_trump_was():
    start = HAND[: HAND.index("[Trump")].replace("Auction", 'Rules "pass_cards=0"]\n[Auction')
    (hand,) = read(f"{start}MeldS: 9D\n")
    assert hand.trump == read(HAND)[0].trump
    assert len(faces_in(hand.shown[2])) == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HAND + "Score: NS 450 EW 100", "could be the totals before this hand or after it"),
        (HAND.replace("AD JD KC 9D", "AD JD KC 9D (N wins)"), "Line 8: West wins that trick"),
        (HAND.replace("AH JH TH KH", "AH JH TH KX"), "Line 9: .*KX"),
        (HAND.replace('[Trump "D"]', '[Trump "D"]\n[Contract "270H"]'), "does not fit the Trump"),
        (HAND.replace("[Auction", "[Talk"), "Give the calls as Auction"),
        (HAND.replace('[Play "W"]', "Cards:"), "This follows 'Cards', which is not a tag"),
        (ONLY_SOUTH.split("[Trump")[0] + "Play: AD", 'Trump could be .* like "Trump: H"'),
        ("♠ AK\n♥ AKQJ\n♦ TK\n♣ AKQ9\nDealer: W", "Line 1: Write each hand's seat"),
    ],
)
def test_what_is_truly_unclear_is_named(text, said):
    with pytest.raises(ValueError, match=said):
        read(text)


def test_a_score_between_hands_is_where_the_match_stands():
    _, second = read(f"{HAND}Score: NS 450 EW 340\nDealer: N\nAuction: 250")
    assert second.score == (450, 340)


@pytest.mark.parametrize(("left_out", "most"), [("Note", 1), ("Score", 30)])
def test_one_hand_is_found_without_checking_all_the_others(monkeypatch, left_out, most):
    hands = [replace(hand, number=n) for n, hand in enumerate(played({}, 30)[1], start=1)]
    whole = read(re.sub(rf"\[{left_out}.*", "", format_record(hands)))
    checked, check = [], reading.HandReader.read
    monkeypatch.setattr(reading.HandReader, "read", lambda *a: checked.append(1) or check(*a))
    assert reading.read_record("game.txt").chosen(30) == [whole[-1]]
    assert len(checked) <= most
