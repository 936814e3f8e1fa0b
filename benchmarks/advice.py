"""Whether advice comes true when hands are played out, on a seed that nothing was tuned on."""

import numpy as np

import pinochle_sim as ps
from benchmarks.report import table, target
from pinochle_sim._auctions.bidders import figures_of, read_bidder
from pinochle_sim._auctions.forced_auction import BID_ONCE, PASS_NOW, Forcing
from pinochle_sim._bid_model.bid_state import as_one, is_partners_alone
from pinochle_sim._bidding.check_by_play import read_check
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._calibration.training_data import TrainingDeals
from pinochle_sim._data.intervals import mean_of
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._runs.execute.threads import Threads

SEED = 20270113
HANDS, WORLDS = 4000, 32
DEALS_A_HAND, DEALS, DEALS_AT_ONCE = 50_000, 2**22, 2**19
TIMID = "standard:boldness=-60"
BIG_MELDS = ("9.AATTKKQQJJ.9.", None), ("QQ9.ATKQJ9.JJ.9", None), ("QQ9.ATKQJ9.JJ.9", TIMID)
"""Beside these hands, two `standard` opponents almost never both pass, but timid ones may."""
MIDDLE = 24
MOMENTS = {
    "The bidder's partner, sending": ("send", "partner", 0),
    "The bidder's partner, at its first card": ("play", "partner", 0),
    "The bidder's partner, in trick 7": ("play", "partner", MIDDLE),
    "A defender, at the second card": ("play", "defender", 0),
    "The same, given the contract but no calls": ("play", "defender", 0),
    "A defender, in trick 7": ("play", "defender", MIDDLE),
    "The bidder, returning": ("give_back", "bidder", 0),
    "The bidder, at the first card": ("play", "bidder", 0),
}
"""Each is the first such decision, once so many cards have been played."""


def with_interval(values, style="+.1f"):
    value, low, high = mean_of(values)
    return f"{value:{style}}", f"{low:{style}} to {high:{style}}"


def role_of(view):
    if view.seat == view.bidder:
        return "bidder"
    return "partner" if view.bidder in view.side else "defender"


def advise_with_no_calls(view, **search):
    facts = {"seat": view.seat, "trump": view.trump, "bidder": view.bidder, "bid": view.bid}
    plays = [card for _, card in view.plays]
    return ps.advise(view.hand, **facts, meld=view.shown, plays=plays, **search)


def forecast(hand, moments=MOMENTS, bot="standard"):
    """The chance at each moment for the move that the bot then makes, and the outcome."""
    game, said = ps.Game(SEED, hand=hand), {}
    while not game.over:
        view = game.view()
        move = ps.ask(bot, view)
        for name, (phase, role, played) in moments.items():
            due = view.phase == phase and role_of(view) == role and len(view.plays) >= played
            if due and name not in said:
                advise = advise_with_no_calls if "no calls" in name else ps.advise
                choices = advise(view, worlds=WORLDS, seed=hand, table=bot).choices
                (said[name],) = (c.make_chance.value for c in choices if c.move == move)
        game.apply(move)
    return [*(said[name] for name in moments), game.result()["made"]]


def forecasts(bot, hands):
    *chances, made = 100 * np.array([forecast(hand, bot=bot) for hand in range(hands)]).T
    rows = []
    for name, said in zip(MOMENTS, chances, strict=True):
        goal = target(f"{name}, {bot}", "within 2", abs((said - made).mean()) <= 2)
        rows.append((name, f"{said.mean():.1f}%", *with_interval(said - made), goal))
    title = f"Advice on {hands:,} hands of `{bot}`, of which {made.mean():.1f}% were made"
    table(title, ("Asked by", "Chance", "Gap, points", "95% interval", "Target"), rows)


def gains_over_partner(hand, deals, table_bot):
    """What one bid gains over a pass, on deals where that bot makes the calls, or on any deals."""
    check = read_check(ps.suggest_bid(hand, "P 250 P"), deals, table_bot or "standard", SEED)
    numbers = np.arange(deals) * SEATS  # North holds the hand, and deals every fourth.
    if table_bot:
        with Threads(1) as workers:
            numbers = check.heard.find(deals, workers, lambda _: None, "").numbers
    forcing, leads = Forcing.array(1), []
    forcing[0] = check.heard.forcing
    for kind in (BID_ONCE, PASS_NOW):
        forcing["kind"] = kind
        leads.append(
            check.heard.table().play(forcing[0], check.heard.blocks(numbers), len(numbers)).lead
        )
    return np.subtract(*leads)


def gains_where_advised(options):
    """The same, for any hand and any calls at which the advice is to outbid partner alone."""
    seated, model = (read_bot("standard", options),) * 4, read_bidder("calibrated", options)
    gains = []
    for start in range(0, DEALS, DEALS_AT_ONCE):
        deals = range(start, start + DEALS_AT_ONCE)
        bid, passed = TrainingDeals(seated, options, SEED, deals, (BID_ONCE, PASS_NOW), 500).play()
        alone = is_partners_alone(as_one(bid.states))
        limits = [said["limit"].max(axis=1) for _, said in figures_of(model, bid.states[:, alone])]
        gains.append((bid.lead - passed.lead)[alone][np.concatenate(limits) > 0])
    return np.concatenate(gains)


def over_partner():
    cases = [
        (
            f"`{hand}`, {f'where `{bot}` makes those calls' if bot else 'any deal'}",
            ps.suggest_bid(hand, "P 250 P").limit,
            gains_over_partner(hand, DEALS_A_HAND, bot),
        )
        for hand, bot in BIG_MELDS
    ]
    cases += [
        (f"Wherever advised, {n} cards passed", True, gains_where_advised(Options(pass_cards=n)))
        for n in (4, 3, 0)
    ]
    rows = []
    for name, bids, gains in cases:
        _, low, high = mean_of(gains)
        goal = target(name, *(("over 0", low > 0) if bids else ("under 0", high < 0)))
        advice = "bid" if bids else "pass"
        rows.append((name, advice, f"{len(gains):,}", *with_interval(gains), goal))
    columns = ("Hand", "Advice", "Deals", "A bid's gain", "95% interval", "Target")
    table("Taking the contract from partner", columns, rows)


def main():
    over_partner()
    forecasts("standard", HANDS)
    forecasts("club", HANDS // 4)
