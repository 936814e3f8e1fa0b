"""A review in words and tables."""

from collections.abc import Iterator, Sequence

from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.purposes import contrast
from pinochle_sim._advice.review.reviewed import ReviewedHand, kinds_in, luck_in, mean_of
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import reach_of
from pinochle_sim._hands.moves import spoken
from pinochle_sim._present.document import INTERVAL, Block, Findings, Grid, Heading
from pinochle_sim._present.formats import in_points, percent, plural, stated
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.scale import points

_WORST, _KINDS = 3, 10
_OCCASIONS = {"name_trump": "Trump", "send": "Send", "give_back": "Return"}


def occasion(decision: Decision) -> str:
    view = decision.view
    if view.phase == "call":
        return f"Call over {points(view.bid)}" if view.bid else "Opening call"
    return _OCCASIONS.get(view.phase) or f"Trick {view.turn // SEATS + 1}"


def loss_in_words(decision: Decision) -> str:
    return points(decision.loss, digits=_digits(decision))


def is_behind(decision: Decision) -> bool:
    """By enough to show."""
    return bool(round(decision.loss, _digits(decision)))


def _digits(decision: Decision) -> int:
    return int(decision.view._options.deck.tenths > 1)


def how_it_differs(decision: Decision) -> str:
    _, chosen, best = contrast(decision.view, decision.chosen, decision.best, exactly=True)
    if decision.view.phase == "call":
        if decision.best == "P":
            return "At that price, the contract costs more on average than letting it go."
        if decision.chosen == "P":
            return "At that price, the hand is worth a bid."
    if decision.view.phase == "play":
        return f"The {decision.chosen} {chosen}, while the {decision.best} {best}."
    return f"The first {chosen}, while the second {best}."


def mistake_in_words(decision: Decision) -> str:
    chosen, best = spoken(decision.chosen), spoken(decision.best)
    return (
        f"{chosen} was a {decision.grade}, and {best} was better by about "
        f"{loss_in_words(decision)} points. {how_it_differs(decision)}"
    )


def graded(hands: Sequence[ReviewedHand]) -> list[Decision]:
    """The worst first."""
    found = (each for hand in hands for each in hand.decisions if each.grade)
    return sorted(found, key=lambda each: -each.loss)


def worst_mistakes(hands: Sequence[ReviewedHand]) -> list[str]:
    def when(each: Decision) -> str:
        return f"Hand {each.hand}, {occasion(each).lower()}" if len(hands) > 1 else occasion(each)

    return [f"{when(each)}: {mistake_in_words(each)}" for each in graded(hands)[:_WORST]]


def verdict(hands: Sequence[ReviewedHand], who: str) -> str:
    choices = [each for hand in hands for each in hand.choices]
    if not choices:
        return f"{who} had no choice to make."
    total, bad = sum(each.loss for each in choices), len(graded(hands))
    if not any(map(is_behind, choices)):
        return f"{who} had {plural(len(choices), 'choice')} to make, and lost no points."
    return (
        f"{who} lost about {points(total, digits=_digits(choices[0]))} points in "
        f"{plural(len(choices), 'choice')}, or {points(total / len(choices), digits=1)} for each. "
        f"{bad or 'None'} of them {'were' if bad > 1 else 'was'} clearly wrong."
    )


def luck_and_skill(hands: Sequence[ReviewedHand], who: str, table: str) -> Iterator[Block]:
    if luck := luck_in(hands):
        net, cards, skill = luck.net, round(luck.cards), round(luck.skill)
        rows = {
            f"Luck: what {table} would expect of the cards": cards,
            "Luck: where the other cards lay, and how they were played": net - cards - skill,
            f"Skill: {who}'s choices, against {table}'s": skill,
            "The side's score, less the other side's": net,
        }
        yield Grid(("Luck and skill", "Points"), [(k, points(rows[k], "+")) for k in rows])


def every_decision(hand: ReviewedHand) -> Iterator[Block]:
    rows = [
        (
            occasion(each),
            spoken(each.chosen),
            *(_better(each) if is_behind(each) else ("", "", "forced" if each.forced else "best")),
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
    reach = points(min(reach_of(decision._loss), 9999), digits=_digits(decision))
    return spoken(decision.best), f"{loss_in_words(decision)} ±{reach}", decision.grade or ""


def of_a_bot(hands: Sequence[ReviewedHand], table: str) -> Iterator[Block]:
    """For many hands, of which no one decision matters."""
    choices = [each for hand in hands for each in hand.choices]
    lost, skill = (mean_of([getattr(hand, name) for hand in hands]) for name in ("loss", "skill"))
    each = in_points(mean_of([each.loss for each in choices]))
    share = percent(intervals.rate(len(graded(hands)), len(choices)))
    yield Findings(
        [
            f"It loses {stated(*in_points(lost), 'points a hand')} against the best moves, or "
            f"{stated(*each, 'for each')} of its {plural(len(choices), 'choice')}.",
            f"{stated(*share, 'of its choices')} are clearly wrong.",
            f"With luck taken out, it scores {stated(*in_points(skill, '+'), 'points a hand')} "
            f"against {table} in the same seat.",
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
    yield Heading(verdict(hands, who))
    yield Findings(worst_mistakes(hands)) if graded(hands) else ""
