"""What `pinsim replay` prints."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rich.console import Group, RenderableType

from pinochle_sim._bots.moves import Move
from pinochle_sim._cli.display import heading, table
from pinochle_sim._cli.play.scorecard import Row, by_side, scorecard, standing
from pinochle_sim._cli.play.story import Story, painted
from pinochle_sim._data.formats import rules_line
from pinochle_sim._errors import listed, note
from pinochle_sim._game import Game
from pinochle_sim._replay.find import ROLES, Replay, Wanted
from pinochle_sim._report.words.run import against, side_name
from pinochle_sim._rules.seats import SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._runs.deal_setup import read_setup, setup_words

_NOT_STORED = "This is not the stored hand."


def as_json(wanted: Wanted, replays: Mapping[str, Replay]) -> dict[str, Any]:
    run = wanted.run
    result: dict[str, Any] = {
        "run": run.name,
        "seed": run.manifest.seed,
        "finished": run.manifest.finished,
    }
    for seating, replay in replays.items():
        told = {"as_stored": replay.as_stored, "bots_changed": replay.changed, **replay.row}
        result |= {seating: told} if seating else told
        if said := [*_caveats(replay)]:
            note(" ".join(said if replay.as_stored else [_NOT_STORED, *said]))
    return result


def sections(wanted: Wanted, replays: Mapping[str, Replay]) -> Iterator[RenderableType]:
    for seating, replay in replays.items():
        yield _title(wanted, seating)
        said = [*_caveats(replay)]
        yield "\n".join(said) if replay.as_stored else heading(_NOT_STORED, *said)
        yield from _told(wanted, replay.row)
        if not replay.as_stored:
            yield heading(_NOT_STORED)


def _title(wanted: Wanted, seating: str) -> RenderableType:
    manifest, in_match = wanted.run.manifest, wanted.match is not None
    if seating:
        names = [f"{role}, {manifest.bots[role]['name']}" for role in ROLES[seating]]
    else:
        names = [side_name(manifest, side) for side in SIDE_NAMES]
    return heading(
        f"Hand {wanted.hand}{f' of match {wanted.match}' * in_match}: {against(names)}",
        rules_line(manifest.rules, manifest.seed, matches=in_match),
        *setup_words(manifest.setup),
        *["From an unfinished run"] * (not manifest.finished),
    )


def _caveats(replay: Replay) -> Iterator[str]:
    if replay.changed:
        yield f"The bots have changed since the run: {listed(replay.changed, 'and')}."
        if replay.from_cards:
            yield "This is the hand as it was played then, from its stored cards."
        else:
            yield "This is the same deal as they play it now."
    elif replay.differs:
        yield "The same bots played it differently, so they go by more than what they are shown."
    elif replay.has_own_bot:
        yield "It was played again, which repeats it only if your bot goes by its view alone."
    if not replay.as_stored and replay.stored:
        yield f"The run has: {_outcome(replay.stored)}."


def _outcome(row: Row) -> str:
    if row["bid"] is None:
        return "passed out"
    contract = f"{SEAT_WORDS[row['bidder']]} at {row['bid']} in {SUIT_WORDS[row['trump']]}"
    return f"{contract}, {'made' if row['made'] else 'set'}; {standing(by_side(row, 'score'))}"


def _told(wanted: Wanted, row: Row) -> Iterator[RenderableType]:
    manifest, in_match = wanted.run.manifest, wanted.match is not None
    options = wanted.run.options
    ns, ew = by_side(row, "match_score") if in_match else (0, 0)
    game = Game(
        manifest.seed,
        hand=wanted.hand,
        match=wanted.match or 0,
        score=(ns, ew),
        rules=manifest.rules,
    )
    game._start(replace(read_setup(options, **manifest.setup), trump=0))
    story = Story(game, options, open_sides=SIDE_NAMES)

    score = f" The score is {standing((ns, ew))}." * in_match
    hands = [(who, painted(row[f"dealt_{seat.lower()}"])) for seat, who in SEAT_WORDS.items()]
    yield f"{SEAT_WORDS[row['dealer']]} deals.{score}"
    yield table(("Seat", "Dealt"), hands, left=(0, 1))
    calls, exchange, tricks = (
        [line for move in moves for line in story.advance(move)] for moves in _moves(row)
    )
    yield Group(" ".join(map(str, calls))) if calls else ""  # A group is wrapped at its spaces.
    yield from (Group(*lines) for lines in (exchange, tricks) if lines)
    totals = [before + won for before, won in zip((ns, ew), by_side(row, "score"), strict=True)]
    *verdict, card = scorecard(row, f"Hand {wanted.hand}", totals if in_match else None, options)
    yield from (Group(*verdict), card)


def _moves(row: Row) -> Iterator[Sequence[Move]]:
    """The calls, then trump and the exchange, then the cards."""
    yield [call if call == "P" else int(call) for call in row["auction"].split()]
    gifts = [tuple(row[gift].split()) for gift in ("sent", "returned") if row[gift]]
    yield [row["trump"], *gifts] if row["trump"] else []
    yield (row["plays"] or "").split()
