"""Reviewing one seat in a game record, or in some hands of a run."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pinochle_sim._advice.adviser import Adviser, read_adviser
from pinochle_sim._advice.review.decision import Decision, charged_once, decision_at
from pinochle_sim._advice.review.page import page_of
from pinochle_sim._advice.review.result import Review
from pinochle_sim._advice.review.reviewed import ReviewedHand
from pinochle_sim._base.counts import Count, read_count, read_workers
from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.files import read_path, write_over
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole, several
from pinochle_sim._bots.other_players import players_named
from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.views import view_at
from pinochle_sim._present import page_files
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.seats import WHO, Seat
from pinochle_sim._rules.text.house import RulesSource
from pinochle_sim._rules.text.parsing import read_seat
from pinochle_sim._runs.replay.find import Wanted, read_wanted, record_in
from pinochle_sim._runs.result import RunSource

USUAL_HANDS, MOST_HANDS = 100, 10_000
_WORLDS_FOR_A_BOT = 256
"""Over many hands, the noise in each decision averages out."""
_MOST_ON_PAGE = 100


def review(
    run: RunSource,
    seat: str = "S",
    *,
    hand: Whole | None = None,
    match: Whole | None = None,
    hands: Count | None = None,
    table: object = None,
    you: object = None,
    effort: str | None = None,
    worlds: Count | None = None,
    out: str | os.PathLike[str] | None = None,
    bot: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Review:
    """Judge each decision of one seat, by what that seat knew.

    Args:
        run: A game record; or a result of `simulate` or `compare`, or its folder.
        hand, match: Review only that hand, or that match of a run.
        hands: With neither of those, a run's first hands are reviewed: 100, or so many. That
            gives the kinds of mistake that cost the seat's bot most.
        table, you, effort, worlds: As for `advise`. By default the table is the bots that the
            record or the run names.
        out: An HTML page to write, on which to step through the tricks.
        bot: As for `replay`.

    The rules are for a record that does not give its own. The rest are as for `simulate`.
    """
    at, cores = read_seat(seat), read_workers(workers)
    page = None if out is None else read_path(out, "file")
    if page:
        page_files.check_free(page)
    flags = {"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target}
    record = record_in(run, match, rules, **flags)
    is_of_a_bot = not record and hand is None and match is None
    if hands is not None and not is_of_a_bot:
        raise InputError("--hands is for a whole run. Leave it out, or choose one with --hand.")
    if record:
        name, found = record.name, record.chosen(hand)
    else:
        count = read_count(USUAL_HANDS if hands is None else hands, "hands", MOST_HANDS)
        name, found = _hands_of(run, match, hand, count, several(bot))
    if len(found) > (most := _MOST_ON_PAGE if page else MOST_HANDS):
        what = "A page can show" if page else "A review can take"
        raise InputError(f"{what} {most:,} hands, and this has {len(found):,}. Choose fewer.")
    options = found[0].options
    if is_of_a_bot and worlds is None and effort is None:
        worlds = _WORLDS_FOR_A_BOT
    others = players_named(found[0].names, at, options) if table is None else table
    adviser = read_adviser(options, others, you=you, effort=effort, worlds=worlds, seed=seed)
    reviewed = review_hands(found, at, adviser, cores)
    if not any(each.decisions for each in reviewed) and any(each.skipped for each in reviewed):
        raise InputError(f"'{name}' does not tell {WHO[at]}'s cards. Name another --seat.")
    result = Review(name, reviewed, adviser, is_of_a_bot, page)
    if page:
        write_over(page, page_files.signed_html(page_of(result)))
    return result


def _hands_of(
    source: RunSource, match: object, hand: object, count: int, bots: Sequence[object]
) -> tuple[str, list[HandRecord]]:
    """The run's name, and one hand, one match, or else its first `count` hands."""
    if hand is not None:
        wanted = read_wanted(source, match, hand, bots)
        found = wanted.find()
        if not all(each.as_stored for each in found.values()):
            note("This is not the stored hand: its bots play it in another way now.")
        return _name_of(wanted, match), [wanted.record_of(key, found[key].row) for key in found]
    wanted = read_wanted(source, match, 0, bots, from_start=True)
    numbers = range(min(count, wanted.run.manifest.done))
    if match is not None and wanted.match is not None:
        numbers, count = range(wanted.match, wanted.match + 1), MOST_HANDS
    return _name_of(wanted, match), wanted.records(numbers, count)


def _name_of(wanted: Wanted, match: object) -> str:
    is_one_match = match is not None and wanted.match is not None
    return f"match {wanted.match} of " * is_one_match + wanted.run.name


def review_hands(
    hands: Sequence[HandRecord], seat: Seat, adviser: Adviser, cores: int
) -> list[ReviewedHand]:
    def judged(question: tuple[int, SeatView, Move]) -> Decision:
        try:
            return decision_at(*question, adviser)
        except InputError as error:
            raise InputError(f"In hand {question[0]}: {error}") from None

    with Threads(cores) as workers, Meter(len(hands), "hands") as meter:
        asked = workers.run(lambda: [[*_questions(hand, seat)] for hand in hands])
        answers = workers.map(judged, (each for hand in asked for each in hand if each))
        reviewed: list[ReviewedHand] = []
        for hand, questions in zip(hands, asked, strict=True):
            meter.show(len(reviewed))
            skipped = questions.count(None)
            decisions = [*charged_once(islice(answers, len(questions) - skipped))]
            reviewed.append(ReviewedHand(hand, seat, decisions, skipped))
    return reviewed


def _questions(hand: HandRecord, seat: Seat) -> Iterator[tuple[int, SeatView, Move] | None]:
    for step in (step for step in hand.steps() if step.seat == seat):
        view = view_at(hand, step) if step.move else None
        yield (hand.number, view, step.move) if view and step.move else None
