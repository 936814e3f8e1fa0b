"""What `pinsim tune` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._cli.display import heading, interval_keys, table
from pinochle_sim._data.formats import edge, plural
from pinochle_sim._lab.comparison import headline
from pinochle_sim._lab.tune import Tuning, changes
from pinochle_sim._runs.plan import MATCHES


def as_json(tuning: Tuning, winner: Bot, seed: int, out: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"out": str(out), "seed": seed, "settings": winner.shown_settings()}
    found |= {"trials": tuning.trials, "confirmed": tuning.confirmed}
    if check := tuning.confirmation:
        key = "win_rate" if check.unit == MATCHES else "margin"
        found |= {check.unit: check.done, **interval_keys(key, headline(check))}
    return found


def sections(
    tuning: Tuning, start: Bot, remarks: Sequence[str], out: Path
) -> Iterator[RenderableType]:
    yield heading(*remarks)
    if rows := [(name, *map(str, values)) for name, values in changes(start, tuning.best).items()]:
        yield table(("Setting", "Was", "Found"), rows)
    saved = "it" if tuning.confirmed else "the starting bot, unchanged,"
    yield f"Saved {saved} as {out}. Any command takes that file as a bot."


def finding(tuning: Tuning, start: Bot) -> str:
    check = tuning.confirmation
    if check is None:
        return f"No change won, in {plural(tuning.trials, 'trial')}."
    matches = check.unit == MATCHES
    value, interval = edge(headline(check), matches=matches)
    return (
        f"{'Confirmed' if tuning.confirmed else 'Not confirmed'}: {value} "
        f"{'of matches' if matches else 'points a hand'} against {start.name} "
        f"(95% interval {interval}), on {check.done:,} fresh {check.unit}."
    )
