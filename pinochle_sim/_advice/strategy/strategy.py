"""Working a strategy out, part by part, and saving it."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from pinochle_sim._advice.strategy import count, orders, strong_play
from pinochle_sim._advice.strategy.checks import checks
from pinochle_sim._advice.strategy.limits import limits_table
from pinochle_sim._advice.strategy.match_chances import match_chances
from pinochle_sim._advice.strategy.result import FILES, Strategy
from pinochle_sim._advice.strategy.study import Study
from pinochle_sim._advice.strategy.worked_out import WorkedOut
from pinochle_sim._base.counts import Count, read_count, read_seed, read_workers
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import check_new, read_path, write_all_new
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import LEARNED, STRATEGY_CARD
from pinochle_sim._bots.other_players import read_other_players, unsearching
from pinochle_sim._bots.parse import read_bot, with_held
from pinochle_sim._bots.settings import POINTS
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.decks import TENTHS
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._runs.run import Run

USUAL_HANDS, HANDS = 200_000, range(2_000, 2_000_001)
T = TypeVar("T")
_STEPS = 8


def strategy(
    out: str | os.PathLike[str] | None = None,
    *,
    table: object = None,
    hands: Count = USUAL_HANDS,
    seed: Whole | None = None,
    workers: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Strategy:
    """Work out a card for the table: a bidding count, what to pass and lead, and the match odds.

    Args:
        out: A folder for the page, the two bot files and the tables.
        table: The bot that the opponents are like, such as "club". The default is "mixed".
        hands: How many hands each part rests on, from 2,000 to 2 million.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    others, size = read_other_players(table, options), read_count(hands, "hands", HANDS[-1])
    if size not in HANDS:
        raise InputError(f"A strategy needs at least {HANDS[0]:,} hands, not {size:,}.")
    opponents = tuple(map(unsearching, others.like))
    study = Study(
        read_bot(LEARNED, options), opponents, size, read_seed(seed), read_workers(workers)
    )
    folder = None if out is None else read_path(out, "folder")
    for name in FILES if folder else ():
        check_new(Path(folder or "", name))
    with Meter(_STEPS, "steps", rate=False) as meter:
        found = Strategy(_work_out(study, others.name, map(meter.show, range(_STEPS))), folder)
    if folder:
        write_all_new({folder / name: content for name, content in found._files(folder)})
    return found


def _work_out(study: Study, table: str, steps: Iterator[None]) -> WorkedOut:
    def step(work: Callable[..., T], *arguments: object) -> T:
        next(steps)
        return work(*arguments, study)

    run = step(strong_play.strong_run)
    blank = _with_reaches(built_in(STRATEGY_CARD, study.options), run)
    terms = step(count.fit_count, blank)
    by_count = step(count.tuned, count.with_terms(blank, terms))
    card = step(orders.with_orders, by_count)
    return WorkedOut(
        study,
        table,
        by_count,
        card,
        run,
        terms,
        worths=step(orders.worths_in, card),
        limits=step(limits_table, by_count),
        match_chances=step(match_chances),
        figures=[*strong_play.figures(run, study)],
        checks=[*step(checks, by_count, card)],
    )


def _with_reaches(card: Bot, run: Run) -> Bot:
    """A usual contract takes a side out from within reach, and a usual defence from nearly out."""
    tenths, round_number = card.options.deck.tenths, 5 * TENTHS
    making, defending = (
        max(round(score * tenths / round_number), 1) * round_number
        for score in strong_play.usual_scores(run)
    )
    reaches = {"within_reach": max(making, defending + round_number), "nearly_out": defending}
    return with_held(card, {name: min(need, POINTS[-1]) for name, need in reaches.items()})
