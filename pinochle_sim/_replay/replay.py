"""One hand of a run, told from the deal to the scorecard."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pinochle_sim._errors import listed, note
from pinochle_sim._game import Game
from pinochle_sim._present.document import Block, Caution, Document, Heading
from pinochle_sim._present.result import Result
from pinochle_sim._replay.diagrams import auction_table, compass
from pinochle_sim._replay.find import ROLES, FoundHand, Wanted, read_wanted
from pinochle_sim._replay.scorecard import Row, by_side, contract_in, scorecard, standing
from pinochle_sim._replay.story import Story
from pinochle_sim._rules.seats import SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.house import rules_line
from pinochle_sim._runs.deal_setup import read_setup, setup_words
from pinochle_sim._runs.document.titles import against, side_name
from pinochle_sim._runs.given.search import DealSearch
from pinochle_sim._runs.result import RunSource
from pinochle_sim._values import Whole, several

_NOT_STORED = "This is not the stored hand."


def replay(
    run: RunSource,
    hand: Whole,
    match: Whole | None = None,
    *,
    bot: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
) -> "Replay":
    """Show one hand of a run, or of a comparison from both sides.

    Args:
        run: A result of `simulate` or `compare`, or its folder.
        hand, match: Their numbers, from 0. Only a run of matches needs `match`.
        bot: Files of the run's bots that you trust. They are run even if they have changed.
    """
    wanted = read_wanted(run, match, hand, several(bot))
    return Replay(wanted, wanted.find())


class Replay(Result):
    """The results of `replay`. `to_dict` gives the hand's cards, calls and scores."""

    def __init__(self, wanted: Wanted, found: Mapping[str, FoundHand]) -> None:
        self._wanted, self._found = wanted, found

    def __repr__(self) -> str:
        outcomes = (_outcome(found.row) for found in self._found.values())
        return f"<Replay of hand {self._wanted.hand}: {' / '.join(outcomes)}>"

    @property
    def as_stored(self) -> bool:
        """If not, a bot has changed or does not repeat its play, and the run had another hand."""
        return all(found.as_stored for found in self._found.values())

    def _json(self) -> dict[str, Any]:
        run = self._wanted.run
        result = {"run": run.name, "seed": run.manifest.seed, "finished": run.manifest.finished}
        for seating, found in self._found.items():
            told = {"as_stored": found.as_stored, "bots_changed": found.changed, **found.row}
            result |= {seating: told} if seating else told
            if said := _caveats(found):
                note(said)
        return result

    @property
    def _is_small_scale(self) -> bool:
        return self._wanted.run.options.small_scale

    def _document(self) -> Document:
        for seating, found in self._found.items():
            yield _title(self._wanted, seating)
            yield Caution(said) if (said := _caveats(found)) else ""
            yield from _told(self._wanted, found.row)
            yield "" if found.as_stored else Caution(_NOT_STORED)


def _title(wanted: Wanted, seating: str) -> Heading:
    manifest, in_match = wanted.run.manifest, wanted.match is not None
    if seating:
        names = [f"{role}, {manifest.bots[role]['name']}" for role in ROLES[seating]]
    else:
        names = [side_name(manifest, side) for side in SIDE_NAMES]
    lines = [
        rules_line(manifest.rules, manifest.seed, matches=in_match),
        *setup_words(manifest.setup),
        "From an unfinished run" * (not manifest.finished),
    ]
    return Heading(
        f"Hand {wanted.hand}{f' of match {wanted.match}' * in_match}: {against(names)}", lines
    )


def _caveats(found: FoundHand) -> str:
    return "\n".join([*[_NOT_STORED] * (not found.as_stored), *_reasons_for_doubt(found)])


def _reasons_for_doubt(found: FoundHand) -> Iterator[str]:
    if found.changed:
        yield f"The bots have changed since the run: {listed(found.changed, 'and')}."
        if found.from_cards:
            yield "This is the hand as it was played then, from its stored cards."
        else:
            yield "This is the same deal as they play it now."
    elif found.differs:
        yield "The same bots played it differently, so they go by more than what they are shown."
    elif found.has_own_bot:
        yield "It was played again, which repeats it only if your bot goes by its view alone."
    if not found.as_stored and found.stored:
        yield f"The run has: {_outcome(found.stored)}."


def _outcome(row: Row) -> str:
    if row["bid"] is None:
        return "passed out"
    contract = f"{SEAT_WORDS[row['bidder']]} at {contract_in(row)}"
    return f"{contract}, {'made' if row['made'] else 'set'}; {standing(by_side(row, 'score'))}"


def _told(wanted: Wanted, row: Row) -> Iterator[Block]:
    manifest, options, in_match = wanted.run.manifest, wanted.run.options, wanted.match is not None
    ns, ew = by_side(row, "match_score") if in_match else (0, 0)
    setup, match = read_setup(options, **manifest.setup), wanted.match or 0
    if setup.given:
        numbers = range(wanted.hand, wanted.hand + 1)
        match = int(DealSearch(setup, options, manifest.seed).matches_for(numbers)[0])
    game = Game(
        manifest.seed,
        hand=wanted.hand,
        match=match,
        score=(ns, ew),
        rules=manifest.rules,
    )
    game._start(replace(setup, trump=0))
    story = Story(game, options, open_seats=[*SEAT_WORDS])
    score = f" The score is {standing((ns, ew))}." * in_match
    dealt = {seat: row[f"dealt_{seat.lower()}"].split() for seat in SEAT_WORDS}
    yield compass(f"{SEAT_WORDS[row['dealer']]} deals.{score}", dealt)
    yield from _until_play(game, story, row)
    tricks = (line for card in (row["plays"] or "").split() for line in story.advance(card))
    yield "\n".join(map(str, tricks))
    totals = [before + won for before, won in zip((ns, ew), by_side(row, "score"), strict=True)]
    yield from scorecard(row, f"Hand {wanted.hand}", totals if in_match else None, options)


def _until_play(game: Game, story: Story, row: Row) -> Iterator[Block]:
    """The auction, the exchange and the meld."""
    calls, lines = [], []
    for call in row["auction"].split():
        calls.append((game.view().seat, call))
        _, *lines = story.advance(call if call == "P" else int(call))  # The table tells the call.
    yield auction_table(calls) if calls else ""
    if not row["trump"]:
        yield "\n".join(map(str, lines))
    else:
        gifts = [tuple(row[gift].split()) for gift in ("sent", "returned") if row[gift]]
        lines += [line for move in (row["trump"], *gifts) for line in story.advance(move)]
        yield "\n".join(line for line in lines if line and isinstance(line, str))
        if gifts:
            yield compass("After the exchange", {seat: game._held(seat) for seat in SEAT_WORDS})
        yield story.meld or ""
