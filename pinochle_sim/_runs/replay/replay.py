"""A hand of a run, or the hands of a game record, told from the deal to the scorecard."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pinochle_sim._base.errors import InputError, listed, note
from pinochle_sim._base.files import as_text, read_path, write_new
from pinochle_sim._base.values import Whole, several
from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.read import GameRecord
from pinochle_sim._hands.records.rows import outcome_after, score_after, to_row
from pinochle_sim._hands.records.write import format_record
from pinochle_sim._present.document import Caution, Document, Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import MAX_MATCH_HANDS
from pinochle_sim._rules.seats import EW, NS, SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.house import RulesSource
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document.titles import against, side_name
from pinochle_sim._runs.replay.find import ROLES, FoundHand, Wanted, read_wanted, record_in
from pinochle_sim._runs.replay.scorecard import Row, by_side, contract_in, ending, standing
from pinochle_sim._runs.replay.story import Story
from pinochle_sim._runs.result import RunSource

_NOT_STORED = "This is not the stored hand."


def replay(
    run: RunSource,
    hand: Whole | None = None,
    match: Whole | None = None,
    *,
    bot: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    save: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
) -> "Replay":
    """Show a hand or a match of a run, or of a comparison from both sides; or show a game record.

    Args:
        run: A result of `simulate` or `compare`, its folder, or a game record.
        hand, match: Their numbers, from 0. Only a run of matches needs `match`, which alone shows
            all its hands. A record's hands have their own numbers, and all are shown by default.
        bot: Files of the run's bots that you trust. They are run even if they have changed.
        save: A new file, in which to write what is shown as a game record.
        deck, rules: For a record that does not give its own.
    """
    result: Replay
    if record := record_in(run, match, rules, deck=deck):
        result = _RecordReplay(record, record.chosen(hand))
    elif hand is None:
        wanted = read_wanted(run, match, 0, several(bot), from_start=True)
        if match is None or wanted.match is None:
            which = "hand" if wanted.match is None else "match"
            raise InputError(f"Say which {which} to show, with --{which} N. They count from 0.")
        result = _MatchReplay(wanted)
    else:
        wanted = read_wanted(run, match, hand, several(bot))
        result = _RunReplay(wanted, wanted.find())
    if save is not None:
        path = read_path(save, "game record")
        write_new(path, format_record(result._hands))
        note(f"Saved the game record as {as_text(path)}")
    return result


class Replay(Result):
    """The results of `replay`. `to_dict` gives the hand's cards, calls and scores."""

    _hands: Sequence[HandRecord]

    @property
    def as_stored(self) -> bool:
        """If not, a bot has changed or does not repeat its play, and the run had another hand."""
        return True

    @property
    def _is_small_scale(self) -> bool:
        return self._hands[0].options.small_scale


class _RecordReplay(Replay):
    def __init__(self, record: GameRecord, hands: Sequence[HandRecord]) -> None:
        self._record, self._hands = record, hands

    def __repr__(self) -> str:
        return f"<Replay of {plural(len(self._hands), 'hand')} in {self._record.name}>"

    def _json(self) -> dict[str, Any]:
        rows = list(map(_row_in_match, self._hands))
        return {"file": self._record.name, **(rows[0] if len(rows) == 1 else {}), "hands": rows}

    def _document(self) -> Document:
        in_match = len(self._record.hand_tags) > 1 or any(self._hands[0].score)
        rules = rules_line(self._record.options.by_name(), None, matches=in_match)
        for hand in self._hands:
            names = ", ".join(f"{SEAT_WORDS[seat]}: {name}" for seat, name in hand.names.items())
            yield Heading(f"Hand {hand.number} of {self._record.name}", [names, rules])
            yield from Story(hand).whole(in_match=in_match)


class _MatchReplay(Replay):
    def __init__(self, wanted: Wanted) -> None:
        numbers = range(wanted.number, wanted.number + 1)
        self._wanted, self._first = wanted, wanted.find()
        self._matches = {at: wanted.records(numbers, MAX_MATCH_HANDS, at) for at in wanted.seatings}
        self._hands = [hand for hands in self._matches.values() for hand in hands]

    def __repr__(self) -> str:
        return f"<Replay of match {self._wanted.match}: {plural(len(self._hands), 'hand')}>"

    @property
    def as_stored(self) -> bool:
        return all(found.as_stored for found in self._first.values())

    def _json(self) -> dict[str, Any]:
        run = self._wanted.run
        result = {"run": run.name, "seed": run.manifest.seed, "match": self._wanted.match}
        for seating, hands in self._matches.items():
            told = {"hands": list(map(_row_in_match, hands))}
            result |= {seating: told} if seating else told
        return result | {"as_stored": self.as_stored}

    def _document(self) -> Document:
        for seating, hands in self._matches.items():
            for hand in hands:
                yield _title(replace(self._wanted, hand=hand.number), seating)
                yield from Story(hand).whole(in_match=True)
            last = hands[-1]
            outcome = outcome_after(last, len(hands))
            yield from ending(outcome, score_after(last), len(hands), last.options)
        yield "" if self.as_stored else Caution("This is not the stored match.")


def _row_in_match(hand: HandRecord) -> dict[str, Any]:
    return to_row(hand) | {"match_score_ns": hand.score[NS], "match_score_ew": hand.score[EW]}


class _RunReplay(Replay):
    def __init__(self, wanted: Wanted, found: Mapping[str, FoundHand]) -> None:
        self._wanted, self._found = wanted, found
        self._hands = [wanted.record_of(seating, each.row) for seating, each in found.items()]

    def __repr__(self) -> str:
        outcomes = (_outcome(found.row) for found in self._found.values())
        return f"<Replay of hand {self._wanted.hand}: {' / '.join(outcomes)}>"

    @property
    def as_stored(self) -> bool:
        return all(found.as_stored for found in self._found.values())

    def _json(self) -> dict[str, Any]:
        run = self._wanted.run
        result = {"run": run.name, "seed": run.manifest.seed, "finished": run.manifest.finished}
        for seating, found in self._found.items():
            told = {"as_stored": found.as_stored, "bots_changed": found.changed, **found.row}
            result |= {seating: told} if seating else told
            if said := _caveats(found, self._wanted):
                note(said)
        return result

    def _document(self) -> Document:
        for (seating, found), hand in zip(self._found.items(), self._hands, strict=True):
            yield _title(self._wanted, seating)
            yield Caution(said) if (said := _caveats(found, self._wanted)) else ""
            yield from Story(hand).whole(in_match=self._wanted.match is not None)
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


def _caveats(found: FoundHand, wanted: Wanted) -> str:
    return "\n".join([*[_NOT_STORED] * (not found.as_stored), *_reasons_for_doubt(found, wanted)])


def _reasons_for_doubt(found: FoundHand, wanted: Wanted) -> Iterator[str]:
    if found.changed:
        yield f"The bots have changed since the run: {listed(found.changed, 'and')}."
        if found.from_cards:
            yield "This is the hand as it was played then, from its stored cards."
        else:
            yield f"This is the same deal as they play it now.{wanted.run.manifest.how_to_go_back}"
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
