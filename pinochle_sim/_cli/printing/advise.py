"""What `pinsim advise` prints."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from pinochle_sim._bots.moves import Move
from pinochle_sim._cli.display import heading, interval_keys, plus_or_minus, reach, table
from pinochle_sim._cli.play.story import played
from pinochle_sim._data.formats import plural, rules_line
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._errors import listed
from pinochle_sim._position.rank import Advice, Choice
from pinochle_sim._rules.seats import SEAT_WORDS
from pinochle_sim._rules.text.notation import SUIT_WORDS

_VERBS = {"name_trump": "Name", "send": "Send", "give_back": "Return", "play": "Play"}
_WIDTH = 80


def as_json(advice: Advice) -> dict[str, Any]:
    return {
        "seat": advice.view.seat,
        "cards": " ".join(advice.view.hand),
        "decision": advice.view.phase,
        "best": _typed(advice.best),
        "worlds": advice.worlds,
        "seed": advice.seed,
        "assumes": _assumption(advice),
        "choices": [_row(choice) for choice in advice.choices],
    }


def _row(choice: Choice) -> dict[str, Any]:
    estimates = {
        name: interval_keys("value", estimate)
        for name, estimate in vars(choice).items()
        if isinstance(estimate, Estimate)
    }
    return {"move": _typed(choice.move), **estimates, "meld_lost": choice.meld_lost}


def _typed(move: Move) -> str:
    return " ".join(move) if isinstance(move, tuple) else str(move)


def _said(move: Move) -> str:
    return SUIT_WORDS.get(_typed(move), _typed(move))


def sections(advice: Advice, most: int) -> Iterator[RenderableType]:
    view, choices = advice.view, advice.choices[:most]
    verb = "Lead" if view.phase == "play" and not view.trick else _VERBS[view.phase]
    yield heading(f"{SEAT_WORDS[view.seat]} holds {' '.join(view.hand)}", *_position(advice))
    yield heading(f"{verb} {_said(advice.best)}.", _how_sure(advice))

    columns = {
        verb: [_said(choice.move) for choice in choices],
        "Net score": [_points(choice.net, 0) for choice in choices],
        "To the best": ["", *(_points(choice.against_best, 1) for choice in choices[1:])],
        "Made": [_percent(choice.make_chance) for choice in choices],
    }
    if choices[0].meld_lost is not None:
        columns["Meld lost"] = [str(choice.meld_lost) for choice in choices]
    in_match = any(view.score.values())
    if in_match and any(choice.win_chance.value for choice in choices):
        columns["Match won"] = [_percent(choice.win_chance) for choice in choices]
    if in_match and any(choice.loss_chance.value for choice in choices):
        columns["Match lost"] = [_percent(choice.loss_chance) for choice in choices]
    yield table(list(columns), zip(*columns.values(), strict=True))

    tried = f"{plural(len(advice.choices), 'choice')} on {plural(advice.worlds, 'deal')}"
    yield "\n".join(
        [
            "The net score is your side's less theirs. Intervals are 95%.",
            f"{tried} of the hidden cards, each played out by standard.",
            textwrap.fill(_assumption(advice), _WIDTH),
            rules_line(view.rules, advice.seed, matches=in_match),
        ]
    )


def _position(advice: Advice) -> Iterator[str]:
    view = advice.view
    suit = f" in {SUIT_WORDS[view.trump]}" if view.trump else ""
    yield f"Contract: {view.bid}{suit}, by {SEAT_WORDS[str(view.bidder)]}"
    if view.sent:
        back = f"; returned: {' '.join(view.returned)}" if view.returned else ""
        yield f"Sent: {' '.join(view.sent)}{back}"
    if view.phase == "play":
        meld = (f"{who} {view.meld.get(seat, 'not given')}" for seat, who in SEAT_WORDS.items())
        yield f"Meld: {', '.join(meld)}"
    if any(view.tricks.values()):
        yield "Counters: " + ", ".join(f"{side} {n}" for side, n in view.counters.items())
    if view.trick:
        yield f"This trick: {played(view.plays[-len(view.trick) :])}"
    if any(view.score.values()):
        yield "Match: " + ", ".join(f"{side} {n}" for side, n in view.score.items())


def _assumption(advice: Advice) -> str:
    view = advice.view
    exchanged = view.phase == "play" and view.rules["pass_cards"]
    others_played = any(seat != view.seat for seat, _ in view.plays)
    done = ["bid", *["passed cards"] * bool(view.sent or exchanged), *["played"] * others_played]
    said = f"The deals assume that the others have {listed(done, 'and')} as standard would."
    if view.sent and view.seat == view.bidder:
        said += " So partner is taken to have kept no card that standard would have sent first."
    return said


def _how_sure(advice: Advice) -> str:
    _, *others = advice.choices
    if not others:
        return "There is no other choice."
    if any(choice.against_best.low > 0 for choice in others):
        return "Another choice scores more, but this does more for the match."
    close = [choice for choice in others if choice.against_best.high >= 0]
    if not close:
        return "It is clearly the best."
    if close[0].against_best == (0, 0, 0):
        return f"{_said(close[0].move)} comes to the same."
    return f"It is too close to call against {_said(close[0].move)}."


def _points(estimate: Estimate, digits: int) -> str:
    value, error = f"{estimate.value:+z.{digits}f}", reach(estimate)
    return value if math.isinf(error) else f"{value} {plus_or_minus()}{error:.{digits}f}"


def _percent(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} {plus_or_minus()}{100 * reach(estimate):.1f}"
