"""What `review` gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_sim._advice.adviser import Adviser
from pinochle_sim._advice.differences import as_json
from pinochle_sim._advice.review import document
from pinochle_sim._advice.review.decision import GRADES, Decision
from pinochle_sim._advice.review.habits import deals_like
from pinochle_sim._advice.review.reviewed import ReviewedHand, kinds_in, luck_in, mean_of
from pinochle_sim._base.errors import listed
from pinochle_sim._base.files import as_text
from pinochle_sim._base.intervals import interval_keys
from pinochle_sim._bots.other_players import like
from pinochle_sim._hands.moves import typed
from pinochle_sim._present.document import Document, Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SEATS
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line


@dataclass(frozen=True, repr=False)
class Review(Result):
    """One seat's decisions in some hands, each beside the best that was open to it."""

    _source: str
    _hands: Sequence[ReviewedHand]
    _adviser: Adviser
    _is_of_a_bot: bool
    out: Path | None
    """The page, if one was written."""

    def __repr__(self) -> str:
        return f"<Review of {self.seat}: {plural(len(self.mistakes), 'mistake')}>"

    @property
    def seat(self) -> str:
        return SEAT_NAMES[self._hands[0].seat]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(each for hand in self._hands for each in hand.decisions)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that have a grade, the worst first."""
        return tuple(document.graded(self._hands))

    @property
    def total_loss(self) -> float:
        return sum(hand.loss for hand in self._hands)

    @property
    def mean_loss(self) -> float:
        """For each decision that was not forced."""
        return self.total_loss / max(sum(len(hand.choices) for hand in self._hands), 1)

    def _json(self) -> dict[str, Any]:
        hands, luck = self._hands, luck_in(self._hands)
        losses = [each.loss for hand in hands for each in hand.choices]
        return {
            "source": self._source,
            "seat": self.seat,
            "table": self._adviser.table.name,
            "effort": self._adviser.effort,
            "worlds": self._adviser.worlds,
            "seed": self._adviser.seed,
            "out": self.out,
            "hands": len(hands),
            "choices": len(losses),
            "skipped": sum(hand.skipped for hand in hands),
            "mistakes": len(self.mistakes),
            "total_loss": self.total_loss,
            **interval_keys("mean_loss", mean_of(losses)._replace(value=self.mean_loss)),
            "net": luck and luck.net,
            "skill": luck and -luck.loss,
            "luck": luck and luck.total,
            "luck_of_cards": luck and luck.cards,
            "worst": document.worst_mistakes(hands),
            "kinds": [
                {
                    **kind.contrast._asdict(),
                    "times": kind.times,
                    "given": deals_like(kind.worst.view),
                }
                | interval_keys("points_a_hand", kind.cost)
                for kind in kinds_in(hands)
            ],
            "decisions": list(map(_row, self.decisions)),
        }

    @property
    def _is_small_scale(self) -> bool:
        return self._adviser.options.small_scale

    def _document(self) -> Document:
        hands, who = self._hands, SEAT_WORDS[self.seat]
        yield self._title()
        if self._is_of_a_bot:
            yield from document.of_a_bot(hands)
        else:
            yield from document.summary(hands, who)
            yield from document.luck_and_choices(hands, who)
            yield from document.habits(hands)
        for hand in self._hands if not self._is_of_a_bot else ():
            yield from document.every_decision(hand)
        yield self._method()
        yield f"Saved the page as {as_text(self.out)}" if self.out else ""

    def _title(self) -> Heading:
        hands, who = self._hands, SEAT_WORDS[self.seat]
        first = hands[0].record
        names = {hand.record.names.get(self.seat) for hand in hands} - {None}
        name = f" ({names.pop()})" if len(names) == 1 else ""
        what = f"hand {first.number}" if len(hands) == 1 else plural(len(hands), "hand")
        return Heading(f"A review of {who}{name} in {what} of {self._source}")

    def _method(self) -> str:
        adviser, in_match = self._adviser, any(any(hand.record.score) for hand in self._hands)
        counter = adviser.options.deck.counter
        grades = listed(
            [f"a {k} from {points(n * counter)}" for k, n in reversed(GRADES.items())], "and"
        )
        return (
            f"Each choice was judged at {adviser.effort} effort, supposing that the others are "
            f"{like(adviser.table.name)}.\nA ± after a loss gives its 95% interval. A loss "
            f"that is beyond noise is {grades}.\n"
            + rules_line(adviser.options.by_name(), adviser.seed or None, matches=in_match)
        )


def _row(decision: Decision) -> dict[str, Any]:
    view = decision.view
    return {
        "hand": decision.hand,
        "decision": view.phase,
        "trick": view.turn // SEATS + 1 if view.phase == "play" else None,
        "cards": " ".join(view.hand),
        "chosen": typed(decision.chosen),
        "best": typed(decision.best),
        **interval_keys("loss", decision._loss),
        "forced": decision.forced,
        "grade": decision.grade,
        **as_json(decision._differences),
    }
