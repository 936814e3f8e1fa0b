"""What `pinsim tournament` prints."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import heading, interval_keys, reach, table
from pinochle_sim._data.formats import edge, rules_line
from pinochle_sim._lab.tournament import Standing
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.plan import MATCHES


def as_json(standings: Sequence[Standing], unit: str, count: int, seed: int) -> dict[str, Any]:
    key = "win_rate" if unit == MATCHES else "margin"
    ranking = [
        {
            "bot": standing.name,
            **interval_keys(key, standing.overall),
            "against": {other: interval_keys(key, e) for other, e in standing.against.items()},
        }
        for standing in standings
    ]
    return {unit: count, "seed": seed, "ranking": ranking}


def sections(
    standings: Sequence[Standing], unit: str, count: int, seed: int, options: Options
) -> Iterator[RenderableType]:
    matches = unit == MATCHES
    ranked = {str(rank): each for rank, each in enumerate(standings, start=1)}
    measure = "Matches won" if matches else "Points a hand"
    yield heading(
        f"{len(standings)} bots: every two play {count:,} {unit} from both sides",
        rules_line(options.by_name(), seed, matches=matches),
    )
    means = [(rank, row.name, *edge(row.overall, matches=matches)) for rank, row in ranked.items()]
    yield table(("", "Bot", f"{measure}, mean", "95% interval"), means, left=(1,))
    yield f"{measure} for each row against each column, and the reach of the 95% interval:"
    cross = [
        (rank, *(_cell(row, column.name, matches=matches) for column in standings))
        for rank, row in ranked.items()
    ]
    yield table(("", *ranked), cross)


def _cell(standing: Standing, other: str, *, matches: bool) -> str:
    if other == standing.name:
        return "-"
    result = standing.against[other]
    return f"{edge(result, matches=matches)[0]} ({reach(result) * (100 if matches else 1):.2f})"
