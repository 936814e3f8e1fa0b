"""All that was measured for a strategy, and the tables that users get of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from pinochle_sim._advice.strategy.checks import CardCheck
from pinochle_sim._advice.strategy.count import (
    OF_CALLS,
    OF_HAND,
    OF_MELD_BIDS,
    OF_SCORE,
    START,
    CountTerm,
)
from pinochle_sim._advice.strategy.orders import OCCASIONS, RuleWorth
from pinochle_sim._advice.strategy.strong_play import StrongFigure
from pinochle_sim._advice.strategy.study import Study
from pinochle_sim._base.intervals import UNKNOWN, Estimate, interval_keys
from pinochle_sim._bots.bot import Bot
from pinochle_sim._runs.run import Run
from pinochle_sim._runs.tables.summaries import TABLES as OF_RUN

TABLES = ("count", "limits", "card_rules", "match_chances", "comparisons", "strong_play", *OF_RUN)
PARTS = {"hand": [START, *OF_HAND], "calls": [*OF_CALLS, *OF_MELD_BIDS], "score": OF_SCORE}
_OF_MELD_BIDS = {
    "with_shown_meld": "and the meld shown, if partner has made a meld bid",
    "takes_off": "more while partner holds that bid",
    "meld_and_suit": "more if partner then bids again",
    "after_showing": "if you have shown meld, and partner bids",
}


@dataclass(frozen=True)
class WorkedOut:
    study: Study
    table: str
    count: Bot
    card: Bot
    run: Run
    terms: Sequence[CountTerm]
    worths: Sequence[RuleWorth]
    limits: pl.DataFrame
    match_chances: pl.DataFrame
    figures: Sequence[StrongFigure]
    checks: Sequence[CardCheck]

    def lines(self, part: str) -> list[dict[str, Any]]:
        """Those of the count that are not 0, and every one for the score. They are in points."""
        fits, tenths, lines = (
            {term.name: term for term in self.terms},
            self.card.options.deck.tenths,
            [],
        )
        for name in (name for name in PARTS[part] if name in self.card.settings):
            meaning = self.card.declared[name].meaning.removeprefix("Points ").rstrip(".")
            if self.card.settings[name] or part == "score" or name in (START, "with_shown_meld"):
                fit = fits.get(name, CountTerm(name, 0, UNKNOWN, 0))
                line: dict[str, Any] = {
                    "part": part,
                    "term": name,
                    "meaning": _OF_MELD_BIDS.get(name, meaning),
                }
                line |= {"points": self.card.settings[name] // tenths, "calls": fit.calls}
                lines.append(
                    line | interval_keys("fitted", Estimate(*(x / tenths for x in fit.fitted)))
                )
        return lines

    def tables(self) -> dict[str, pl.DataFrame]:
        rules = [
            {"list": setting, "rule": rule, "meaning": OCCASIONS[setting].words.get(rule or "")}
            | {"hands": hands, **interval_keys("worth", gain)}
            for setting, rule, gain, hands in self.worths
        ]
        return {
            "count": pl.DataFrame([line for part in PARTS for line in self.lines(part)]).fill_nan(
                None
            ),
            "limits": self.limits,
            "card_rules": pl.DataFrame(rules),
            "match_chances": self.match_chances,
            "comparisons": _with_estimates(self.checks),
            "strong_play": _with_estimates(self.figures),
            **{name: getattr(self.run, name) for name in OF_RUN},
        }


def _with_estimates(found: Sequence[CardCheck] | Sequence[StrongFigure]) -> pl.DataFrame:
    rows = [each._asdict() | interval_keys("value", each.estimate) for each in found]
    return pl.DataFrame([{k: row[k] for k in row if k != "estimate"} for row in rows]).fill_nan(
        None
    )
