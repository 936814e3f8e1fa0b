"""Asking the person for a move, and answering the commands that may come first."""

from collections.abc import Iterator
from itertools import groupby

from pinochle_sim._base.errors import InputError, likely_meant
from pinochle_sim._base.values import plain_name
from pinochle_sim._cli.play.coach import Coach
from pinochle_sim._cli.play.parse import NotCardsError, read_move
from pinochle_sim._cli.play.screen import Screen
from pinochle_sim._hands.meld import by_trump
from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.document import Block, Grid, Verbatim
from pinochle_sim._present.formats import plural
from pinochle_sim._present.terminal import NARROW
from pinochle_sim._rules.seats import SEAT_WORDS
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.queries import count_meld
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.replay.scorecard import standing
from pinochle_sim._runs.replay.story import Story, played

# None has a one-letter form, since h is hearts and q is a queen.
COMMANDS = {
    "help": "This list",
    "hint": "What a good player would do now, and why",
    "undo": "Take back your last move in this hand",
    "meld": "Everyone's meld; before that is shown, your own",
    "hand": "Your cards, and the trick so far",
    "score": "The match score, the contract and the counters taken",
    "last": "The last trick",
    "quit": "Leave the table",
}
_SYNONYMS = {"?": "help", "last_trick": "last", "exit": "quit"}
_SYNONYMS |= dict.fromkeys(("back", "go_back", "take_back", "takeback"), "undo")
_YOUR_HAND = "Your hand: "
_GIFT_HELP = "Type the cards on one line, like AS 10h KH 9c."
_HOW_TO_MOVE = {
    "call": "Type a bid, or pass (p for short).",
    "name_trump": "Type a suit: S, H, D or C, or its name.",
    "send": _GIFT_HELP,
    "give_back": _GIFT_HELP,
    "play": "Type a card, like AS or 10h. Those in [brackets] are legal.",
}


class Person:
    def __init__(self, screen: Screen, coach: Coach, *, is_warned: bool) -> None:
        self._screen, self._coach, self._is_warned = screen, coach, is_warned

    def move(self, view: SeatView, story: Story, *, may_undo: bool) -> Move | None:
        """A legal move, or None to take back the last. It raises EOFError if the person leaves."""
        self._screen.say(*self._briefing(view))
        warned_of = set[Move]()
        while True:
            try:
                line = self._screen.ask(_prompt(view))
                command = _SYNONYMS.get(plain_name(line), plain_name(line))
                move = None if command in COMMANDS else _move_in(line, view)
            except InputError as slip:
                self._screen.say(str(slip))
                continue
            if command == "undo" and may_undo:
                return None
            if move is None:
                self._screen.say(*self._answer(command, view, story))
            elif (
                self._is_warned
                and move not in warned_of
                and (said := self._coach.warning(view, move))
            ):
                warned_of.add(move)
                self._screen.say(said)
            else:
                return move

    def _briefing(self, view: SeatView) -> Iterator[Block]:
        has_called = view.seat in dict(view.calls)
        if view.phase != "call" or not has_called:
            yield from ("", *_position(view))
            if view.phase != "play":
                yield _own_meld(view)
        if view.phase == "call":
            yield self._coach.suggestion(view)

    def _answer(self, command: str, view: SeatView, story: Story) -> Iterator[Block]:
        match command:
            case "help":
                yield _HOW_TO_MOVE[view.phase]
                yield Grid(("Command", "Gives"), [*COMMANDS.items()], left=(0, 1))
            case "hint":
                yield self._coach.hint(view)
            case "undo":
                yield "You have made no move in this hand, so there is none to take back."
            case "meld":
                yield story.meld or _own_meld(view)
            case "hand":
                yield from _position(view)
            case "score":
                yield from _score(view)
            case "last":
                yield story.last_trick or "No trick has been taken in this hand."
            case "quit":
                raise EOFError


def _move_in(line: str, view: SeatView) -> Move:
    if not line:
        raise InputError(f"{_HOW_TO_MOVE[view.phase]} Or type help.")
    try:
        return read_move(line, view)
    except InputError as slip:
        word = plain_name(line)
        if meant := {"h": "help", "q": "quit"}.get(word) or likely_meant(word, COMMANDS):
            raise InputError(f"{slip} Did you mean {meant}?") from None
        if isinstance(slip, NotCardsError):
            raise InputError(f"{slip} {_HOW_TO_MOVE[view.phase]} Or type help.") from None
        raise


def _prompt(view: SeatView) -> str:
    if view.phase == "call":
        return f"Bid {points(view.legal[1])} or pass" if len(view.legal) > 1 else "Pass"
    if view.phase == "name_trump":
        return "Name trump"
    if view.phase == "play":
        return "Play" if view.trick else "Lead"
    verb = "Send" if view.phase == "send" else "Return"
    return f"{verb} {plural(view.rules['pass_cards'], 'card')} to {SEAT_WORDS[view.partner]}"


def _position(view: SeatView) -> Iterator[Block]:
    legal = view.legal if view.phase == "play" else ()
    if legal:
        trump = f"{SUIT_WORDS[str(view.trump)].capitalize()} are trump."
        so_far = f"So far: {played(view.plays[-len(view.trick) :])}." if view.trick else ""
        yield (f"{trump} {so_far or 'It is your lead.'}")
    suits = [
        " ".join(f"[{card}]" if card in legal else card for card in cards)
        for _, cards in groupby(view.hand, key=lambda card: card[1])
    ]
    line = f"{_YOUR_HAND}{'   '.join(suits)}"
    # Twenty cards may not fit on a line, and a suit should not break in two.
    yield (
        line
        if len(line) <= NARROW
        else Verbatim(_YOUR_HAND + f"\n{' ' * len(_YOUR_HAND)}".join(suits))
    )


def _own_meld(view: SeatView) -> Block:
    """Under each suit that may yet be trump."""
    suits = view.trump or SUIT_WORDS
    return by_trump([count_meld(view.hand, suit, rules=view.rules) for suit in suits])


def _score(view: SeatView) -> Iterator[str]:
    hands = view.rules["match_hands"]
    length = f"of {plural(hands, 'hand')}" if hands else f"to {points(view.rules['target'])}"
    yield f"Match {length}: {standing([*view.score.values()])}."
    if view.bidder:
        what = "High bid" if view.phase == "call" else "Contract"
        suit = f" in {SUIT_WORDS[view.trump]}" if view.trump else ""
        yield f"{what}: {points(view.bid or 0)}{suit}, by {SEAT_WORDS[view.bidder]}."
    if view.phase == "play":
        meld = [sum(view.meld[seat] for seat in side) for side in view.score]
        yield f"Meld shown: {standing(meld)}."
        yield f"Counters so far: {standing([*view.counters.values()])}."
