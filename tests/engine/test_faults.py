"""The engine checks every decision."""

import pytest

from pinochle_sim import PinsimError
from pinochle_sim._engine.driver import Driver
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._engine.steps import ALL_LEGAL
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP, Answers, View
from pinochle_sim._jit import backend
from pinochle_sim._jit.compile import Kernel, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import HEARTS, SPADES
from pinochle_sim._rules.options import Options
from tests.tables import answer, dealt_table, decide, face, player, stick_north, take

HANDS = {0: "AATTKKQQJJ99...", 1: ".AATTKKQQJJ99..", 2: "..AATTKKQQJJ99.", 3: "...AATTKKQQJJ99"}


def is_refused(table, choice=0, gift=""):
    before = table.views.turn, table.hands.tobytes()
    refused = take(table, answer(choice, gift)) != ALL_LEGAL
    return refused and (table.views.turn, table.hands.tobytes()) == before


def test_illegal_calls_and_trumps():
    table = dealt_table(hands=HANDS)
    assert all(is_refused(table, call) for call in (240, 260, -250))
    decide(table, 250)
    assert all(is_refused(table, call) for call in (250, 265, 3010))
    for _ in range(3):
        decide(table, 0)
    assert all(is_refused(table, trump) for trump in (0, 1, -1, SPADES | HEARTS, 63 << 24))


def test_illegal_gifts_and_cards():
    table = dealt_table(hands=HANDS)
    stick_north(table, "H")
    assert all(is_refused(table, gift=g) for g in ("AD AD TD", "AD AD TD TD KD", "AD AD TD AS"))
    decide(table, gift="AD TD KD QD")
    assert is_refused(table, gift="AD AD 9S 9S")
    decide(table, gift="AD TD 9S 9S")
    assert all(is_refused(table, card) for card in (0, -1, face("9S"), face("AS") | face("TS")))
    decide(table, face("JS"))
    decide(table, face("9H"))
    assert is_refused(table, face("AD")), "South was handed spades, so it must follow"


@kernel
def nonsense(view: View, settings: Struct, answers: Answers) -> None:
    for lane in range(LANES):
        answers.choice[lane] = 255
        answers.cards.once[lane] = answers.cards.twice[lane] = 0


@pytest.mark.parametrize(
    ("phase", "message"),
    [
        (CALL, r"bid 255 .* could pass or bid"),
        (TRUMP, r"named 0xff as trump .* could name S, H, D or C"),
        (SEND, r"sent nothing .* could send any 4 of those"),
        (RETURN, r"returned nothing .* could return any 4 of those"),
        (CARD, r"played 0xff \(not a card\) .* could play \w\w"),
    ],
)
def test_an_illegal_decision_names_the_bot_the_hand_and_what_was_legal(phase, message):
    honest = player("standard")
    deciders = list(honest.deciders)
    deciders[phase] = Decider(nonsense, Struct.new())
    cheat = Player("cheat", deciders)
    driver = Driver(Options().rules(), [honest, cheat] * 2, 9, range(500, 600), matches=False)
    with pytest.raises(PinsimError, match=message) as caught:
        driver.play(Scoresheet.array(1))
    assert caught.match(r"The bot 'cheat' .* at seat [EW] in hand 5\d\d with seed 9")


class MayRaise(Kernel):
    """Our own kernels are compiled without what it takes to raise. Users' are not."""

    def load(self):
        self.compiled = backend.compile_foreign(self.function, View, Answers, Answers)
        self.loaded_at = backend.address_of(self.compiled)


@MayRaise
def fails_once(view: View, failed: Answers, answers: Answers) -> None:
    failed.note[0] += 1
    if failed.note[0] == 1:
        raise IndexError()
    for lane in range(LANES):
        answers.choice[lane] = 0


@pytest.mark.parametrize("source", [None, ("mine.py", 1)])
def test_a_fault_that_does_not_come_up_again_is_never_played_past(source):
    honest = player("standard")
    flaky = Player("flaky", [Decider(fails_once, Answers.new(), source), *honest.deciders[1:]])
    driver = Driver(Options().rules(), [honest, flaky] * 2, 9, range(100), matches=False)
    with pytest.raises(PinsimError, match=r"IndexError\(\) with seed 9") as caught:
        driver.play(Scoresheet.array(1))
    assert isinstance(caught.value.__cause__, IndexError)
