"""Taking a stored run up again: what it was asked for, and whether that is what is asked now."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._bots.parse import parse_bot, read_bot
from pinochle_sim._bots.stored import file_bots, stored_bot, why_not_to_run
from pinochle_sim._errors import InputError, listed, note
from pinochle_sim._files import read_path
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._runs.plan import UNITS
from pinochle_sim._runs.store.manifest import ROLES, SIMULATION, Manifest, chunk_in
from pinochle_sim._runs.store.reader import read_manifest

Arguments = Mapping[str, Any]
"""The arguments of `simulate` or `compare`, by name. None stands for one that was left out."""
BotReader = Callable[[object, Options], Bot]

_SIZES = (*UNITS, "precision")


def with_stored(typed: Arguments, kind: str) -> tuple[Arguments, BotReader]:
    """For a run that is resumed, whatever is left out is as it was before."""
    if not typed["resume"]:
        return typed, read_bot
    if typed["out"] is None:
        raise InputError("To resume a run, name its folder with --out.")
    path = read_path(typed["out"], "folder")
    given = {name: value for name, value in typed.items() if value is not None}
    if not any(path.glob("[!.]*")):  # A run that was killed at once leaves only hidden files.
        if not any(name in given for name in _SIZES):
            raise InputError(f"There is no run in '{path}' to resume. Check the folder's name.")
        note(f"There is no run in '{path}' to resume, so one is started.")
        return typed, read_bot
    run = read_manifest(path, kind)
    stored = dict(_stored_arguments(run, given)) | _bots_left_out(run, path, given)
    return {**typed, **stored, **given}, _read_again


def _read_again(typed: object, options: Options) -> Bot:
    """Its functions' names are not checked, since to rename one would change the bot."""
    if isinstance(typed, Bot):
        return typed
    bot = parse_bot(typed, options)
    for own in bot.own_bots:
        own.load()
    return bot


def _stored_arguments(run: Manifest, given: Arguments) -> Iterator[tuple[str, Any]]:
    yield from {"seed": run.seed, "rules": run.rules, **run.setup, **run.asked}.items()
    has_count = any(unit in given for unit in UNITS)
    if has_count and run.finished:  # Any precision has been reached, and would stop it at once.
        yield "precision", None
    if not has_count and "precision" not in given:
        yield run.unit, run.count
    if run.kind == SIMULATION:
        yield "detail", run.detail


def _bots_left_out(run: Manifest, path: Path, given: Arguments) -> dict[str, Bot]:
    """By argument. They are run only if there turns out to be something to play."""
    options, named, left_out = read_options(run.rules), list[Bot](), {}
    for role in ROLES[run.kind]:
        own = SEAT_WORDS.get(role, role).lower()
        arguments = own, *(side.lower() for side in SIDE_NAMES if role in side)
        if typed := [given[argument] for argument in arguments if argument in given]:
            named += (parse_bot(each, options) for each in typed if isinstance(each, str | Path))
        else:
            left_out[own] = run.bots[role]
    files, bots = [own.source.path for own in file_bots(named)], {}
    for argument, then in left_out.items():
        bots[argument] = stored_bot(
            then, options, "Resume from the folder where the run began, or name its bots again."
        )
        if why := why_not_to_run(bots[argument], then, path, files):
            raise InputError(
                f"Cannot resume the run in '{path}': {why}, so it was not run. If it is the bot "
                "that played, and you trust it, name the run's bots again."
            )
    return bots


def manifest_to_resume(stored: Manifest, wanted: Manifest, path: Path) -> Manifest:
    """The stored run, with the count that is wanted now."""
    if differences := list(dict.fromkeys(_differences(stored, wanted))):
        raise InputError(
            f"Cannot resume the run in '{path}': {'; '.join(differences)}. "
            "Give it what it was played with, restoring any file that has changed, or choose a "
            "new folder."
        )
    if wanted.count < stored.done:
        raise InputError(
            f"The run in '{path}' already holds {stored.done:,} {stored.unit}, which is more than "
            f"{wanted.count:,}. Ask for at least as many, or choose a new folder."
        )
    if (wanted.count, wanted.asked) == (stored.count, stored.asked):
        return stored
    ends = sorted(
        {*stored.extended_at, *[stored.count] * (stored.done == stored.count < wanted.count)}
    )
    parts = tuple(part for part in stored.parts if chunk_in(part.path) is not None)
    return replace(
        stored,
        count=wanted.count,
        asked=wanted.asked,
        extended_at=ends,
        parts=parts,
        finished=False,
    )


def _differences(stored: Manifest, wanted: Manifest) -> Iterator[str]:
    was, now = _fixed_facts(stored), _fixed_facts(wanted)
    for name in (name for name in was | now if was.get(name) != now.get(name)):
        yield f"its {name} is {_shown(was.get(name))}, not {_shown(now.get(name))}"
    swapped: dict[tuple[str, str], list[str]] = {}
    for role, bot in wanted.bots.items():
        if not play_alike(bot, stored.bots[role]):
            swapped.setdefault((stored.bots[role]["name"], bot["name"]), []).append(role)
    for (old, new), roles in swapped.items():
        if old != new:
            yield f"its bot for {listed(roles, 'and')} is {old}, not {new}"
        elif stored.rules == wanted.rules:  # Else those have moved its defaults.
            yield f"the bot {old} has changed since the run was played"


def _fixed_facts(run: Manifest) -> dict[str, Any]:
    plain = {name: getattr(run, name) for name in ("seed", "unit", "detail")}
    asked = {name: value for name, value in (run.setup | run.asked).items() if name != "precision"}
    rules = {f"rule {name}": value for name, value in run.rules.items()}
    return plain | rules | {f"--{name}": value for name, value in asked.items()}


def _shown(value: object) -> str:
    return "unset" if value is None else value if isinstance(value, str) else json.dumps(value)


def resume_command(run: Manifest, out: object) -> str:
    command = "simulate" if run.kind == SIMULATION else "compare"
    return shlex.join(["pinsim", command, "--out", str(out), "--resume"])
