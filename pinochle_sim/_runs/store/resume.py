"""Taking a stored run up again: what it was asked for, and whether that is what is asked now."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError, listed, note
from pinochle_sim._base.files import read_path
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._bots.protocol.program import ProgramBot
from pinochle_sim._bots.stored import file_bots, stored_bot, why_not_to_run
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.request import Arguments, Request
from pinochle_sim._runs.store.manifest import ROLES, SIMULATION, Manifest, chunk_in
from pinochle_sim._runs.store.reader import read_manifest


def resumed(request: Request, out: object, kind: str) -> Request:
    """The request, with whatever it leaves out as it was for the run in `out`."""
    if out is None:
        raise InputError("To resume a run, name its folder with --out.")
    path, extras = read_path(out, "folder"), _given(request.extras)
    has_size = request.has_count or "precision" in extras
    if not any(path.glob("[!.]*")):  # A run that was killed at once leaves only hidden files.
        if not has_size:
            raise InputError(f"There is no run in '{path}' to resume. Check the folder's name.")
        note(f"There is no run in '{path}' to resume, so one is started.")
        return request
    run = read_manifest(path, kind)
    stored = {"detail": run.detail} if kind == SIMULATION else dict(run.asked)
    if request.has_count and run.finished:  # Any precision was reached, and would stop it at once.
        stored.pop("precision", None)
    typed_deck = request.rule_flags.get("deck")
    if typed_deck is not None and read_options(deck=typed_deck).deck is not run.options.deck:
        raise InputError(
            f"The run in '{path}' is of {run.options.deck.name} deck. Leave out --deck, or choose "
            "a new folder."
        )
    if not has_size:
        by_matches = run.unit == MATCHES
        request = (
            replace(request, matches=run.count)
            if by_matches
            else replace(request, separate=run.count)
        )
    return replace(
        request,
        bots={**request.bots, **_bots_left_out(run, path, _given(request.bots))},
        seed=run.seed if request.seed is None else request.seed,
        rules=run.rules if request.rules is None else request.rules,
        setup=run.setup | _given(request.setup),
        extras={**request.extras, **stored, **extras},
        read_bot=_read_again,
    )


def _given(arguments: Arguments) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _read_again(typed: object, options: Options) -> Bot:
    """Its functions' names are not checked, since to rename one would change the bot."""
    if isinstance(typed, Bot):
        return typed
    bot = parse_bot(typed, options)
    for own in bot.own_bots:
        own.load()
    return bot


def _bots_left_out(run: Manifest, path: Path, given: Arguments) -> dict[str, Bot]:
    """By argument. They are run only if there turns out to be something to play."""
    options, named, left_out = run.options, list[Bot](), {}
    for role in ROLES[run.kind]:
        own = SEAT_WORDS.get(role, role).lower()
        arguments = own, *(side.lower() for side in SIDE_NAMES if role in side)
        if typed := [given[argument] for argument in arguments if argument in given]:
            named += (parse_bot(each, options) for each in typed if isinstance(each, str | Path))
        else:
            left_out[own] = run.bots[role]
    trusted: list[Path | ProgramBot] = [own for bot in named for own in bot.programs]
    trusted += (own.source.path for own in file_bots(named))
    bots = {}
    for argument, then in left_out.items():
        bots[argument] = stored_bot(
            then, options, "Resume from the folder where the run began, or name its bots again."
        )
        if why := why_not_to_run(bots[argument], then, path, trusted):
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
            "new folder." + stored.how_to_go_back * any("has changed" in d for d in differences)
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
    if stored.options.deck is not wanted.options.deck:  # Then every rule differs.
        yield f"it is of {stored.options.deck.name} deck"
        return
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
    return shlex.join(["pinsim", command, *_programs_named(run), "--out", str(out), "--resume"])


def _programs_named(run: Manifest) -> list[str]:
    """A command is never taken from a manifest, so the user must give it again."""
    programs = {role: bot["name"] for role, bot in run.bots.items() if bot.get("programs")}
    if run.kind != SIMULATION:
        return [bot["name"] for bot in run.bots.values()] if programs else []
    flags = {f"--{SEAT_WORDS[seat].lower()}": name for seat, name in programs.items()}
    for side in SIDE_NAMES:
        if (name := programs.get(side[0])) and name == programs.get(side[1]):
            seats = [f"--{SEAT_WORDS[seat].lower()}" for seat in side]
            flags = {f: flags[f] for f in flags if f not in seats} | {f"--{side.lower()}": name}
    return [word for pair in flags.items() for word in pair]
