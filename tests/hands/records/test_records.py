"""Game records: they read back, what is left out is worked out, and faults are named."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._hands.records.read import read_record
from pinochle_sim._hands.records.rows import to_row
from pinochle_sim._hands.records.views import view_at
from pinochle_sim._hands.records.write import format_record
from pinochle_sim._learning.calibrate.contract_log import log_in, read_log
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.replay.find import read_wanted
from tests.hands.records.samples import HAND, ONLY_SOUTH, played, read

TABLES = [
    {},
    {"deck": "double"},
    {"deck": "double", "pass_cards": 3, "set_to_defenders": True},
    {"pass_cards": 0, "all_pass": "pass_out", "misdeal_nines": 5, "first_lead": "after_dealer"},
    {"throw_in": True, "trump_needs_marriage": True, "counters": "11/10/4/3/2", "pass_cards": 2},
    {"small_scale": True, "min_bid": 30, "must_beat": "never", "keep_meld": "points", "run": 25},
]


@pytest.mark.parametrize("rules", TABLES)
def test_a_written_record_gives_the_rows_of_the_engine(rules):
    rows, records = played(rules)
    again = read(format_record(records))
    assert [replace(hand, noted_result=None, names_no_trump=False) for hand in again] == records
    for row, hand in zip(rows, again, strict=True):
        assert to_row(hand).items() <= row.items()
    bare = re.sub(r"\[(Score|Result).*", "", format_record(records))
    assert [hand.score for hand in read(bare)] == [hand.score for hand in records]


@pytest.mark.parametrize("rules", TABLES)
def test_each_view_is_the_one_that_the_seat_had(rules):
    for hand in played(rules, 6)[1]:
        game = ps.Game._from(hand, 0)
        for step in hand.steps():
            assert view_at(hand, step).to_dict() == game.view().to_dict() | {"luck": 0}
            game.apply(step.move)
        assert game.over


@pytest.mark.parametrize("rules", TABLES[:4])
def test_whatever_is_left_out_is_worked_out_truly_or_left_unknown(rules):
    chance, worked_out = random.Random(1), 0
    for hand in played(rules, 100)[1]:

        def some(things):
            return tuple(each if chance.random() < 0.5 else None for each in things)

        sent, returned = some((hand.sent, hand.returned))
        cut = chance.choice([len(hand.plays), chance.randint(0, len(hand.plays))])
        noted = replace(hand, dealt=some(hand.dealt), sent=sent, returned=returned)
        noted = replace(
            noted, plays=hand.plays[:cut], held=(None,) * 4, noted_meld=some(hand.shown)
        )
        (found,) = read(format_record([noted]))
        facts = [[*each.dealt, *each.held, each.sent, each.returned] for each in (found, hand)]
        assert all(fact in (None, truth) for fact, truth in zip(*facts, strict=True))
        if found.is_played_out:
            assert found.held == hand.held
            worked_out += None in noted.dealt
    assert worked_out > 5


@pytest.mark.parametrize("known", [HAND, ONLY_SOUTH])
def test_plays_out_of_order_are_refused_just_when_the_engine_refuses_them(known):
    start, plays = known.split('[Play "W"]')
    (hand,), chance, verdicts = read(HAND), random.Random(2), set()
    for _ in range(80):
        cards, (one, other) = plays.split(), chance.sample(range(48), 2)
        cards[one], cards[other] = cards[other], cards[one]
        try:
            (found,) = read(f"{start}[Play]\n{' '.join(cards)}")
        except ValueError:
            found = None
        verdicts.add(bool(found))
        if found and known is ONLY_SOUTH:  # The other hands may now differ.
            game = ps.Game._from(
                replace(found, dealt=found.held, options=replace(found.options, pass_cards=0))
            )
            assert game.over
        elif known is HAND:
            game = ps.Game._from(replace(hand, plays=()))
            for card in cards:
                if card not in game.legal_moves():
                    break
                game.apply(card)
            assert game.over == bool(found)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("AH JH TH KH", "AH JH TH AD", "Line 9: The AD by South in trick 2 .* must follow suit"),
        ("AH JH TH KH", "AH JH TH QH", "Line 9: The QH by South in trick 2 .* does not hold it"),
        ("AC QC KC 9C", "AC QC KC 8C", "Line 10: '8' in '8C' is not a rank"),
        ("JC QS KH QC", "JC QS KH QC AS", "Line 19: That makes more than the pack's 48"),
        ("T.TQQ9", "A.TQQ9", "Line 2: AS appears 3 times.*North has 1, East has 1 and West has 1"),
        ("T.TQQ9", ".TQQ9", "Line 2: In East's hand: .* this one has 11"),
        ("260 P 270", "260 P 255", "Line 3: Call 4 of the auction, 255, is illegal"),
        ("270 P P", "270 P", "Line 4: There can be no Trump without a contract"),
        ('"TS QH QH JD"', '"AS QH QH JD"', "Line 5: East cannot pass AS"),
        ("QH QH 9H KC", "QH QH 9H", "Line 6: This table passes 4 cards, not 3"),
        ('[Play "W"]', '[Play "N"]', "Line 7: It is West's turn there, not North's"),
        ("[Trump", "[Trmup", "Line 4: .* Did you mean Trump"),
        ("[Sent", '[Trump "H"]\n[Sent', "Line 5: This hand already has its Trump"),
        ("[Sent", '[MeldE "none"]\n[Sent', "Line 5: East would have melded KC QC"),
        (
            "[Sent",
            '[Result "NS 0 EW 9"]\n[Sent',
            "Line 5: By the cards, the result is NS 150 EW 340",
        ),
        ("[Sent", '[Bidder "N"]\n[Sent', "Line 5: .* goes to West at 270"),
        ('[Dealer "W"]', '[Rules "rules.toml"]', "Line 1: There is no preset"),
        ('[Dealer "W"]', '[Format "pinsim 2"]', "Line 1: .* Upgrade pinsim"),
        ('[Dealer "W"]', "", "Line 2: The hand needs its dealer"),
        ("AC QC KC 9C", "AC QC 9C", "Line 11: .* Line 10 has 3 cards"),
        ("AC QC KC 9C", "South: AC QC KC 9C", "Line 10: It is West's turn there"),
        ("AC QC KC 9C", "Third: AC QC KC 9C", "Line 10: .* its cards cannot be read"),
        ("[Sent", '[Score "NS 2400 EW 0"]\n[Sent', "Line 5: .* already won"),
        ('[Dealer "W"]', "AD JD KC", "Line 1: 'AD JD KC' is not a tag"),
    ],
)
def test_an_impossible_record_is_refused_at_its_line(old, new, said):
    with pytest.raises(ValueError, match=f"^In 'game.txt': {said}"):
        read(HAND.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("AS QS TC JS", "AS QS QD JS", "Line 16: The QD by East in trick 9 .* to an earlier trick"),
        ("AH JH TH KH", "AH AH AH KH", "Line 9: .*AH appears 3 times"),
        (
            "AC QC KC 9C",
            "AC AC KC 9C",
            "Line 10: The AC by North in trick 3 .* more copies of the AC",
        ),
    ],
)
def test_so_is_one_that_holds_only_one_hand(old, new, said):
    with pytest.raises(ValueError, match=said):
        read(ONLY_SOUTH.replace(old, new))


@pytest.mark.parametrize(
    "retyped",
    [
        str.lower,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: re.sub('"(.*)"', "\u201c\\1\u201d", text),
        lambda text: re.sub(r'\[(\w+) "(.*)"]', r"\1: \2", text),
        lambda text: re.sub(r'\[(\w+) "(.*)"]', r"  \1 = \2  # a comment", text),
        lambda text: text.replace('"', "").replace("]\n[", "] ["),
        lambda text: re.sub(r"\bT([SHDC])\b", r"10\1", text).replace("S ", "♠, "),
        lambda text: re.sub(r"^(\w\w \w\w)", r"1. \1", text, flags=re.M) + "{Well played}\n*",
        lambda text: text.replace('"250 260 P 270 P P"]', '"N"]\n25 26 Pass 27\nPass Pass'),
        lambda text: '% PBN\n[Event "Club night"]\n' + text.replace(" AQ99.A9.ATK9.AK", " -"),
        lambda text: text.replace('[Dealer "W"]', "Bidder: West"),
        lambda text: text.replace("AH JH TH KH", "Note: well led\nWest: AH JH E:TH KH"),
        lambda text: text.replace("AC QC", "3 AC QC").replace("JD KD", "Trick 4 JD KD"),
        lambda text: text.replace("250 260 P 270 P P", "N:250 E:260 S:P W:270 AP"),
        lambda text: f"Deck: Single deck\nRules: min bid = 250; racehorse\n{text}",
        lambda text: re.sub(r"\[Returned.*", "", text),
    ],
)
def test_it_reads_the_same_however_it_is_typed(retyped):
    assert read(retyped(HAND)) == read(HAND) == read(HAND, "utf-16")


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("Auction: 250 260\nResult: 100 -260", "Nobody scores without a contract"),
        ("Auction: 250 AP\nResult: NS 200 EW 50", "the bidders cannot score 200"),
        ("Auction: 250 AP\nResult: NS 250 EW -250", "defenders cannot score -250"),
        ("Auction: 250 AP\nTrump: S\nMeldN:\nMeldS:\nResult: 300 0", "bidders cannot score 300"),
    ],
)
def test_a_result_that_cannot_be_is_refused(facts, said):
    with pytest.raises(ValueError, match=said):
        read(f"Dealer: W\n{facts}")


def test_joined_files_are_one_record_and_a_name_stays_text():
    hand = replace(read(HAND)[0], names={"N": 'A "b" \\ ] # c'})
    first, second = read(2 * format_record([hand]))
    assert first.names == second.names == hand.names
    with pytest.raises(ValueError, match="a file has one set of rules"):
        read(f"Deck: single\n{HAND}Deck: double\n{HAND}")


def test_a_match_carries_its_dealer_and_score():
    second = "Deal: S:A9.AATKQ.KQ9.AJ\nAuction: P P P\nResult: EW 80, NS -250\n"
    hands = read(f"{HAND}{second}Hand: 7\nAuction: 250")
    assert [(hand.number, hand.dealer, hand.score) for hand in hands] == [
        (1, 3, (0, 0)),
        (2, 0, (150, 340)),
        (7, 1, (-100, 420)),
    ]


def test_rules_come_from_the_record_or_else_from_the_options():
    assert read(HAND, target=1000)[0].options.target == 1000
    assert read(f"Rules: pagat, target = 1,000\n{HAND}")[0].options.spare_cards
    with pytest.raises(ValueError, match="gives other rules"):
        read(f"Deck: single\n{HAND}", target=1000)


def test_replay_saves_a_hand_and_shows_it_again(pinsim):
    ps.simulate(matches=3, seed=2, ew="club", out="run")
    stored = pinsim("replay", "run", "--match", "1", "--hand", "2", "--save", "a.txt").out
    assert pinsim("replay", "a.txt").out.split("\n\n", 1)[1] == stored.split("\n\n", 1)[1]
    (row,) = json.loads(pinsim("replay", "a.txt", "--json").out)["hands"]
    assert row.items() <= ps.replay("run", 2, 1).to_dict().items()
    assert "never overwritten" in pinsim("replay", "a.txt", "--save", "a.txt").err
    assert "no hand 0. Choose 2" in pinsim("replay", "a.txt", "--hand", "0").err
    assert "Say which match" in pinsim("replay", "run").err


def test_replay_shows_what_one_seat_knew(pinsim):
    read(ONLY_SOUTH[: ONLY_SOUTH.index(" TH KH")])
    told = pinsim("replay", "game.txt").out
    assert "♠ ?" in told
    assert "East sends 4 cards to West." in told
    assert told.endswith("Trick 2: West AH, North JH.\n\nThe record stops here.\n")


@pytest.mark.parametrize("deck", ["single", "double"])
def test_a_game_is_saved_and_taken_up_at_any_point(deck):
    game, saved = ps.Game(5, hand=1, match=2, score=(100, -50), deck=deck), 0
    while not game.over:
        game.save(name := f"{(saved := saved + 1)}.txt")
        assert ps.Game.load(name).view() == game.view()
        game.apply(ps.ask("club", game.view()))
    game.save("end.txt")
    assert ps.Game.load("end.txt").result() == game.result()
    assert saved > 48


def test_a_game_needs_the_whole_deal():
    read(ONLY_SOUTH)
    with pytest.raises(ValueError, match="what was dealt to East and West"):
        ps.Game.load("game.txt")


def test_advise_takes_up_where_a_record_stops(pinsim):
    read(ONLY_SOUTH[: ONLY_SOUTH.index(" KH\n")])
    typed = ps.advise(
        "TJJ.TK.AQQ9.AJ9",
        dealer="W",
        auction="250 260 P 270 P P",
        trump="D",
        plays="AD JD KC 9D AH JH TH",
        worlds=32,
        seed=1,
    )
    told = pinsim("advise", "game.txt", "--worlds", "32", "--seed", "1", "--json").out
    assert json.loads(told) == typed.to_dict()
    assert "it is South's turn" in pinsim("advise", "--file", "game.txt", "--seat", "N").err
    read(HAND)
    assert "give its record to pinsim review" in pinsim("advise", "game.txt").err


@pytest.mark.slow
def test_calibrate_audits_a_record_as_it_does_a_table(contracts):
    run = ps.simulate(300, seed=8, detail="full")
    read(format_record(read_wanted(run, None, 0, []).records(range(300), 300)))
    Path("log.jsonl").write_text("\n".join(map(json.dumps, contracts[:300])))
    recorded, listed = log_in(read_record("game.txt")), read_log("log.jsonl", Options())
    for name in ("states", "trump", "bid", "made"):
        assert (getattr(recorded.contracts, name) == getattr(listed.contracts, name)).all()
    read(HAND + HAND[: HAND.index("AH JH")])
    with pytest.raises(ValueError, match="has 1 contracts, and an audit needs"):
        ps.calibrate(log="game.txt")
