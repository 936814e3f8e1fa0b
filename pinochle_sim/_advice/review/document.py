"""A review in words and tables."""

from collections.abc import Iterator, Sequence

from pinochle_sim._advice.differences import digits_in
from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.habits import deals_like
from pinochle_sim._advice.review.reviewed import Kind, ReviewedHand, kinds_in, luck_in, mean_of
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import reach_of
from pinochle_sim._hands.moves import spoken
from pinochle_sim._present.document import INTERVAL, Block, Findings, Grid, Heading, Verbatim
from pinochle_sim._present.formats import in_points, percent, plural, stated
from pinochle_sim._rules.decks import DOUBLE
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.rule_list import FLAGGED
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import house_rules, written

_WORST, _HABITS, _KINDS = 3, 3, 10
_OCCASIONS = {"name_trump": "Trump", "send": "Send", "give_back": "Return"}


def occasion(decision: Decision) -> str:
    view = decision.view
    if view.phase == "call":
        return f"Call over {points(view.bid)}" if view.bid else "Opening call"
    return _OCCASIONS.get(view.phase) or f"Trick {view.turn // SEATS + 1}"


def loss_in_words(decision: Decision) -> str:
    return points(decision.loss, digits=digits_in(decision.view))


def with_interval(decision: Decision) -> str:
    reach = points(min(reach_of(decision._loss), 9999), digits=digits_in(decision.view))
    return f"{loss_in_words(decision)} ±{reach}"


def mistake_in_words(decision: Decision) -> str:
    chosen, best = spoken(decision.chosen), spoken(decision.best)
    return (
        f"{chosen} was a {decision.grade}, and {best} was better by {with_interval(decision)} "
        f"points. {decision.reason}"
    ).rstrip()


def graded(hands: Sequence[ReviewedHand]) -> list[Decision]:
    """The worst first."""
    found = (each for hand in hands for each in hand.decisions if each.grade)
    return sorted(found, key=lambda each: -each.loss)


def when(decision: Decision, hands: Sequence[ReviewedHand]) -> str:
    said = occasion(decision)
    return f"Hand {decision.hand}, {said.lower()}" if len(hands) > 1 else said


def worst_mistakes(hands: Sequence[ReviewedHand]) -> list[str]:
    return [f"{when(each, hands)}: {mistake_in_words(each)}" for each in graded(hands)[:_WORST]]


def _points(value: float, hands: Sequence[ReviewedHand], sign: str = "") -> str:
    return points(value, sign * bool(value), digits=int(hands[0].record.options.deck.tenths > 1))


def verdict(hands: Sequence[ReviewedHand], who: str) -> Heading:
    choices, bad = [each for hand in hands for each in hand.choices], graded(hands)
    if not choices:
        return Heading(f"{who} had no choice to make.")
    total, in_bad = (sum(each.loss for each in some) for some in (choices, bad))
    if not total:
        return Heading(f"{who} had {plural(len(choices), 'choice')} to make, and lost no points.")
    parts = "There was no clear mistake."
    if bad:
        parts = f"{plural(len(bad), 'clear mistake')} cost {_points(in_bad, hands)}"
        rest = _points(total - in_bad, hands)
        parts += f", and smaller losses make up the other {rest}." if total > in_bad else "."
    return Heading(
        f"{who} lost about {_points(total, hands)} points in {plural(len(choices), 'choice')}.",
        [f"{parts} A choice's loss is what the best move would have scored beyond it, on average."],
    )


def luck_and_choices(hands: Sequence[ReviewedHand], who: str) -> Iterator[Block]:
    if not (luck := luck_in(hands)):
        return
    unfinished = [hand for hand in hands if hand.net is None and hand.loss]
    net, total, loss = (_points(each, hands, "+") for each in (luck.net, luck.total, -luck.loss))
    yield f"The side's net score was {net}. Luck gave it {total}, and {who}'s choices {loss}."
    cards = round(luck.cards)
    rows = {
        f"Luck of the cards: what the best choices would expect of {who}'s hand": cards,
        "The rest of the luck: where the other cards lay, and the others' mistakes": luck.total
        - cards,
        f"Choices: {who}'s losses, added up": -luck.loss,
        "The side's score, less the other side's": luck.net,
    }
    yield Grid(("Luck and choices", "Points"), [(k, _points(rows[k], hands, "+")) for k in rows])
    if any(any(hand.record.score) for hand in hands):
        yield (
            "In a match, a loss is scaled by what it does to the chance of winning. So a choice "
            "that decides the match may cost more than its points, and luck makes up for that."
        )
    for hand in unfinished:
        yield (
            f"Hand {hand.record.number} has no result, so the {_points(hand.loss, hands)} points "
            "that were lost in it are left out of that."
        )


def habits(hands: Sequence[ReviewedHand]) -> Iterator[Block]:
    """A person's, over several hands."""
    if len(hands) > 1 and (kinds := kinds_in(hands)[:_HABITS]):
        rows = [(*kind.contrast, f"{kind.times:,}", _points(kind.loss, hands)) for kind in kinds]
        columns = ("When", "The move", "A better move", "Times", "Points lost")
        yield Grid(columns, rows, (0, 1, 2), "The costliest habits")
        yield "To practise the first of those, play hands in which it is likely to come up:"
        yield Verbatim(practice(kinds[0]))


def practice(kind: Kind) -> str:
    """House rules have no flags, so the player must name their file."""
    options = kind.worst.view._options
    rules, usual = options.by_name(), options.usual.by_name()
    flags = [
        f"--{n.replace('_', '-')} {written(n, rules[n])}" for n in FLAGGED if rules[n] != usual[n]
    ]
    flags = (
        ["--rules FILE"] * bool(house_rules(rules))
        + ["--deck double"] * (options.deck is DOUBLE)
        + flags
    )
    return " ".join([f'pinsim play --given "{deals_like(kind.worst.view)}"', *flags])


def every_decision(hand: ReviewedHand) -> Iterator[Block]:
    rows = [
        (
            occasion(each),
            spoken(each.chosen),
            *(_better(each) if each.loss else ("", "", "forced" if each.forced else "best")),
        )
        for each in hand.decisions
    ]
    if rows:
        columns = (f"Hand {hand.record.number}", "Chosen", "Better", "Points lost", "Grade")
        yield Grid(columns, rows, left=(0, 1, 2, 4))
    if hand.skipped:
        yield (
            f"Hand {hand.record.number} has {plural(hand.skipped, 'decision')} that cannot be "
            "judged, since the record lacks the seat's cards as dealt or the exchange."
        )


def _better(decision: Decision) -> tuple[str, str, str]:
    return spoken(decision.best), with_interval(decision), decision.grade or ""


def of_a_bot(hands: Sequence[ReviewedHand]) -> Iterator[Block]:
    """For many hands, of which no one decision matters."""
    choices = [each for hand in hands for each in hand.choices]
    lost = mean_of([hand.loss for hand in hands])
    each = in_points(mean_of([each.loss for each in choices]))
    share = percent(intervals.rate(len(graded(hands)), len(choices)))
    yield Findings(
        [
            f"It loses {stated(*in_points(lost), 'points a hand')} against the best moves, or "
            f"{stated(*each, 'for each')} of its {plural(len(choices), 'choice')}.",
            f"{stated(*share, 'of its choices')} are clearly wrong.",
        ]
    )
    rows = [
        (*kind.contrast, f"{kind.times:,}", *in_points(kind.cost), _where(hands, kind.worst))
        for kind in kinds_in(hands)[:_KINDS]
    ]
    columns = (
        "When",
        "Its move",
        "The better move",
        "Times",
        "Points a hand",
        INTERVAL,
        "Worst in",
    )
    if rows:
        yield Grid(columns, rows, (0, 1, 2, 6), "Its costliest kinds of mistake", breaks=(3,))
        yield f"To see the first of those, add: --{str(rows[0][-1]).replace(', ', ' --')}"


def _where(hands: Sequence[ReviewedHand], decision: Decision) -> str:
    in_match = any(any(hand.record.score) for hand in hands)
    origin = next(h.record.origin for h in hands if any(d is decision for d in h.decisions))
    return f"match {origin.match}, " * in_match + f"hand {decision.hand}" if origin else ""


def summary(hands: Sequence[ReviewedHand], who: str) -> Iterator[Block]:
    yield verdict(hands, who)
    yield Findings(worst_mistakes(hands)) if graded(hands) else ""
