"""The ranked choices in a position, as users read them."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pinochle_sim._advice.adviser import QUICK, Adviser
from pinochle_sim._advice.differences import Difference, as_json, differences, in_words
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate, interval_keys, reach_of
from pinochle_sim._bots.other_players import like
from pinochle_sim._engine.view import CALL, RETURN, SEND
from pinochle_sim._hands.moves import Move, decode, spoken, typed
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.document import FEWEST_TO_TELL, Document, Grid, Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._rules.cards import Cards, minus
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.seats import SEAT_WORDS
from pinochle_sim._rules.text.notation import SUIT_WORDS, suit_letter
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.replay.story import played
from pinochle_sim._search.judge import Evaluation, TriedPlan

USUAL_TOP, _WIDTH = 12, 80
_VERBS = {
    "call": "Call",
    "name_trump": "Name",
    "send": "Send",
    "give_back": "Return",
    "play": "Play",
}
_SMALL_EDGE = 0.5
"""In counters."""
_HARDLY_EVER = 0.02


@dataclass(frozen=True)
class Choice:
    """A move's prospects. Each estimate is a `value`, with its 95% interval's `low` and `high`."""

    move: Move
    net: Estimate
    """This side's score for the hand, less the other side's."""
    against_best: Estimate
    """Its net score less the best choice's, in the same worlds."""
    score: Estimate
    make_chance: Estimate
    """That the contract is made, whichever side holds it."""
    win_chance: Estimate
    loss_chance: Estimate
    """That this hand wins the match, and that it loses it."""
    meld_lost: int | None
    """In the exchange, what the cards take from the meld in this hand."""
    limit: int | None
    trump: str | None
    """For a bid: how far to go on, and the suit to name."""
    _differences: tuple[Difference, ...] = field(default=(), repr=False)

    @property
    def reason(self) -> str:
        """Why the best choice beats this one. It is empty if their play-outs hardly differ."""
        return in_words(self._differences)


@dataclass(frozen=True)
class Advice(Result):
    """What `advise` says of a position."""

    view: SeatView
    """The position as it was read. Its `meld` leaves out the seats whose meld was not given."""
    choices: tuple[Choice, ...]
    """The best first."""
    worlds: int
    seed: int
    table: str
    you: str
    """What the other players are taken to be like, and who makes this seat's later moves."""
    effort: str
    _top: int = field(compare=False)
    _has_forgotten: bool = field(compare=False)

    def __repr__(self) -> str:
        return f"<Advice for {self.view.seat} to {self.view.phase}: {self.best!r}>"

    @property
    def best(self) -> Move:
        return self.choices[0].move

    @property
    def reason(self) -> str:
        """Why the best choice beats the nearest that is clearly worse."""
        worse = (each for each in self.choices if each.against_best.high < 0)
        return next((each.reason for each in (*worse, *self.choices) if each.reason), "")

    def _json(self) -> dict[str, Any]:
        return {
            "seat": self.view.seat,
            "cards": " ".join(self.view.hand),
            "decision": self.view.phase,
            "best": typed(self.best),
            "reason": self.reason,
            "worlds": self.worlds,
            "seed": self.seed,
            "table": self.table,
            "you": self.you,
            "effort": self.effort,
            "assumes": _assumption(self).replace("\n", " "),
            "choices": list(map(_row, self.choices)),
        }

    @property
    def _is_small_scale(self) -> bool:
        return self.view._options.small_scale

    def _document(self) -> Document:
        return _blocks(self, self._top)


def advice_on(
    positions: Sequence[SeatView], adviser: Adviser, found: Evaluation, top: int
) -> Advice:
    view, best = positions[0], found.options[0].outcomes
    choices = tuple(_choice(view, found, option) for option in found.options)
    players = adviser.table.name, adviser.you_are(after_call=view._phase == CALL)
    return Advice(
        view, choices, len(best), adviser.seed, *players, adviser.effort, top, len(positions) > 1
    )


def _choice(view: SeatView, found: Evaluation, option: TriedPlan) -> Choice:
    (plan, outcomes), gives = option, view._phase in (SEND, RETURN)
    best = found.options[0].outcomes
    net = outcomes["ours"] - outcomes["theirs"]
    mean, rate = (
        partial(each, groups=best["family"]) for each in (intervals.mean_of, intervals.rate_of)
    )
    return Choice(
        move=decode(view._phase, plan.move),
        net=mean(net),
        against_best=mean(net - best["ours"] + best["theirs"]),
        score=mean(outcomes["ours"]),
        make_chance=rate((outcomes["made"] != 0) & (outcomes["bid"] != 0)),
        win_chance=rate(outcomes["match"] > 0),
        loss_chance=rate(outcomes["match"] < 0),
        meld_lost=_meld_lost(view, plan.move) if gives else None,
        limit=plan.limit or None,
        trump=suit_letter(plan.trump) if plan.trump else None,
        _differences=differences(view, found, found.options[0], option),
    )


def _meld_lost(view: SeatView, gift: Cards) -> int:
    hand, trump, rules = view._cards("hand"), view._row("trump"), view._options.rules()
    return int(meld_total(hand, trump, rules) - meld_total(minus(hand, gift), trump, rules))


def _row(choice: Choice) -> dict[str, Any]:
    estimates = {
        name: interval_keys("value", estimate)
        for name, estimate in vars(choice).items()
        if isinstance(estimate, Estimate)
    }
    plan = {"meld_lost": choice.meld_lost, "limit": choice.limit, "trump": choice.trump}
    return {"move": typed(choice.move), **estimates, **plan, **as_json(choice._differences)}


def _blocks(advice: Advice, most: int) -> Document:
    view, choices = advice.view, advice.choices[:most]
    verb = "Lead" if view.phase == "play" and not view.trick else _VERBS[view.phase]
    yield Heading(f"{SEAT_WORDS[view.seat]} holds {' '.join(view.hand)}", list(_position(advice)))
    yield Heading(
        _verdict(advice, verb),
        [_what_is_settled(advice), _how_sure(advice), textwrap.fill(advice.reason, _WIDTH)],
    )

    digits = int(view._options.deck.tenths > 1)
    columns = {
        verb: [spoken(choice.move) for choice in choices],
        "Net score": [_points(choice.net, digits) for choice in choices],
        "Behind the best": [
            "",
            *(_points(choice.against_best, digits + 1) for choice in choices[1:]),
        ],
        "Made": [_percent(choice.make_chance) for choice in choices],
    }
    if view.phase == "call":
        del columns["Made"]
        columns["Then"] = [_plan(choice) for choice in choices]
    if choices[0].meld_lost is not None:
        columns["Meld lost"] = [points(choice.meld_lost or 0) for choice in choices]
    in_match = any(view.score.values())
    if in_match and any(choice.win_chance.value for choice in choices):
        columns["Match won"] = [_percent(choice.win_chance) for choice in choices]
    if in_match and any(choice.loss_chance.value for choice in choices):
        columns["Match lost"] = [_percent(choice.loss_chance) for choice in choices]
    yield Grid(list(columns), list(zip(*columns.values(), strict=True)))

    tried = f"{plural(len(advice.choices), 'choice')} on {plural(advice.worlds, 'deal')}"
    yield "\n".join(
        [
            "The net score is your side's points for the hand, less theirs.\nIntervals are 95%.",
            f"Tried {tried} of the hidden cards, at {advice.effort} effort.",
            _assumption(advice),
            rules_line(view._options.by_name(), advice.seed or None, matches=in_match),
        ]
    )


def _plan(choice: Choice) -> str:
    return (
        f"up to {points(choice.limit)} in {SUIT_WORDS[str(choice.trump)]}" if choice.limit else ""
    )


def _verdict(advice: Advice, verb: str) -> str:
    if advice.view.phase != "call":
        return f"{verb} {spoken(advice.best)}."
    return (
        f"Bid {spoken(advice.best)}, and go {_plan(advice.choices[0])}."
        if advice.best != "P"
        else "Pass."
    )


def _position(advice: Advice) -> Iterator[str]:
    view = advice.view
    suit = f" in {SUIT_WORDS[view.trump]}" if view.trump else ""
    if view.bidder:
        what = "High bid" if view.phase == "call" else "Contract"
        yield f"{what}: {points(view.bid or 0)}{suit}, by {SEAT_WORDS[view.bidder]}"
    if view.sent:
        back = f"; returned: {' '.join(view.returned)}" if view.returned else ""
        yield f"Sent: {' '.join(view.sent)}{back}"
    if view.phase == "play":
        told = {seat: points(meld) for seat, meld in view.meld.items()}
        meld = (f"{who} {told.get(seat, 'not given')}" for seat, who in SEAT_WORDS.items())
        yield f"Meld: {', '.join(meld)}"
    if advice._has_forgotten:
        yield "The forgotten cards are filled in several likely ways"
    elif any(view.tricks.values()):
        yield "Counters: " + ", ".join(f"{side} {points(n)}" for side, n in view.counters.items())
    if view.trick:
        yield f"This trick: {played(view.plays[-len(view.trick) :])}"
    if any(view.score.values()):
        yield "Match: " + ", ".join(f"{side} {points(n)}" for side, n in view.score.items())


def _assumption(advice: Advice) -> str:
    you = "as they do" if advice.you == advice.table else f"like {advice.you}"
    return f"It assumes that the others are {like(advice.table)},\nand that you go on {you}."


def _what_is_settled(advice: Advice) -> str:
    """A ranking looks more important than it is, if no choice can change the contract's fate."""
    if advice.view.phase == "call":
        return ""
    chances = [choice.make_chance.value for choice in advice.choices]
    for fate, doubt in (("lost", max(chances)), ("safe", 1 - min(chances))):
        if doubt < _HARDLY_EVER and advice.worlds >= FEWEST_TO_TELL:
            how = "all but" if doubt else "already"
            return f"The contract is {how} {fate}, whatever you choose."
    return ""


def _how_sure(advice: Advice) -> str:
    _, *others = advice.choices
    if not others:
        return "There is no other choice."
    if advice.effort == QUICK:
        return "That is a network's first opinion. To choose by the play-outs, raise --effort."
    if any(choice.against_best.low > 0 for choice in others):
        return "Another choice scores more, but this does more for the match."
    if close := [choice for choice in others if choice.against_best.high >= 0]:
        if close[0].against_best == (0, 0, 0):
            return f"{spoken(close[0].move)} scores exactly the same."
        return f"It is too close to call against {spoken(close[0].move)}."
    second = max(others, key=lambda choice: choice.against_best.value)
    edge, rival = -second.against_best.value, spoken(second.move)
    if edge < _SMALL_EDGE * advice.view._options.deck.counter:
        return (
            f"It is the best by only {points(edge, digits=1)} points, so {rival} is nearly as good."
        )
    if _what_is_settled(advice):
        return f"It scores about {points(edge)} points more than {rival}."
    return f"It is clearly the best, by about {points(edge)} points over {rival}."


def _points(estimate: Estimate, digits: int) -> str:
    value, error = points(estimate.value, "+", digits=digits), reach_of(estimate)
    return value if math.isinf(error) else f"{value} ±{points(error, digits=digits)}"


def _percent(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ±{100 * reach_of(estimate):.1f}"
