"""Training a `learned` bot for any rules and opponents."""

import os
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from pinochle_sim._base.counts import Count, derived_seed, read_count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, each_note_once, note_stop
from pinochle_sim._base.files import as_text, read_path
from pinochle_sim._base.intervals import Estimate, interval_keys
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole, number_in, several
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import LEARNED
from pinochle_sim._bots.learned.weights import LearnedWeights
from pinochle_sim._bots.learned.weights_file import FILE_NAME, WIDTHS
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._lab.compare import compare
from pinochle_sim._learning.train import checkpoint
from pinochle_sim._learning.train.generations import Trainee
from pinochle_sim._learning.train.plan import TrainingPlan
from pinochle_sim._learning.train.rounds import HANDS_IN_ROUND
from pinochle_sim._present.document import INTERVAL, Document, Grid, Heading
from pinochle_sim._present.formats import in_points, plural
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.write_rules import rules_line

MOST_ROUNDS = 100_000
_YARDSTICK = "standard"


def train(
    out: str | os.PathLike[str] = "trained",
    *,
    against: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    rounds: Count | None = None,
    width: Whole | None = None,
    start: str | os.PathLike[str] | None = None,
    vary_rules: bool = False,
    deals: Count | None = None,
    resume: bool = False,
    seed: Whole | None = None,
    workers: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Training":
    """Train the networks of a `learned` bot, and compare it with `standard` on fresh deals.

    Args:
        out: A folder for the bot, and for a checkpoint after each round.
        against: The opponents. By default, a mix of the built-in bots and the learner itself.
        rounds: Each plays about 41,000 hands. The default is 30.
        width: The units in each network's first layer: a multiple of 64, up to 384. The
            default is 256.
        start: A bot whose networks to start from, such as "learned". By default they are blank.
        vary_rules: Also train for the other usual minimum bids and numbers of cards passed.
        deals: The size of each closing comparison. The default is 100,000.
        resume: Go on from the checkpoint in `out`. Whatever is left out is as it was.

    The rest are as for `simulate`.
    """
    folder = read_path(out, "folder")
    cores = read_workers(workers)
    flags = {"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target}
    typed: dict[str, Any] = {
        "against": [
            os.fspath(n) if isinstance(n, os.PathLike) else str(n) for n in several(against)
        ],
        "rounds": rounds is not None and read_count(rounds, "rounds", MOST_ROUNDS),
        "width": width is not None and number_in(width, WIDTHS, "width"),
        "start": start is not None and os.fspath(start),
        "vary_rules": bool(vary_rules),
        "deals": deals is not None and read_count(deals, "deals"),
    }
    given = {name: value for name, value in typed.items() if value}
    if resume:
        trainee = checkpoint.load_checkpoint(folder)
        plan = trainee.plan
        options = read_options(plan.rules if rules is None else rules, **flags)
        drawn = plan.seed if seed is None else read_seed(seed)
        trainee.plan = plan.resumed_as(replace(plan, rules=options.by_name(), seed=drawn, **given))
    else:
        plan = TrainingPlan(read_options(rules, **flags).by_name(), read_seed(seed), **given)
        plan.check_opponents()
        trainee = Trainee.new(plan, _start_of(plan, has_width=width is not None))
        checkpoint.check_free(folder)
    with each_note_once():
        try:
            _play_rounds(folder, trainee, cores)
            return _close(folder, trainee, cores)
        except KeyboardInterrupt as stop:
            note_stop(stop, _what_is_kept(folder))
            raise


def _what_is_kept(folder: Path) -> str:
    if not (folder / checkpoint.CHECKPOINT).exists():
        return "Stopped, with nothing to keep."
    trainee = checkpoint.load_checkpoint(folder)
    plan, done = trainee.plan, trainee.done
    command = shlex.join(["pinsim", "train", "--out", as_text(folder), "--resume"])
    return f"Stopped after {done:,} of {plural(plan.rounds, 'round')}.\nTo go on: {command}"


def _start_of(plan: TrainingPlan, *, has_width: bool) -> LearnedWeights | None:
    if plan.start is None:
        return None
    bot = parse_bot(plan.start, plan.options)
    if not bot.has_networks:
        raise InputError(
            f"{bot.name!r} has no networks. Start from learned, or a trained bot's file."
        )
    if has_width:
        raise InputError("The networks keep the width that they start with. Leave out --width.")
    return bot.weights


def _play_rounds(folder: Path, trainee: Trainee, cores: int) -> None:
    with (
        threadpool_limits(1, "blas"),  # Each network has a core to itself.
        Threads(cores) as workers,
        Meter(trainee.plan.rounds, "rounds", rate=False) as meter,
    ):
        while trainee.done < trainee.plan.rounds:
            meter.show(trainee.done)
            trainee.play_round(workers)
            checkpoint.save_checkpoint(folder, trainee)


def _close(folder: Path, trainee: Trainee, cores: int) -> "Training":
    """It keeps its own calls only if they win. Then come deals that have decided nothing."""
    plan = trainee.plan
    own = replace(parse_bot(LEARNED, plan.options), own_weights=trainee.weights())
    by_estimator = replace(own, settings={**own.settings, "own_calls": 0})
    rivals = list(dict.fromkeys([*plan.against, _YARDSTICK]))

    def margin(bot: Bot, rival: str, purpose: str) -> Estimate:
        seed = derived_seed(f"train {purpose} {plan.seed}")
        found = compare(bot, rival, deals=plan.deals, seed=seed, workers=cores, rules=plan.rules)
        return Estimate(found.margin, found.ci_low, found.ci_high)

    with_calls, without = (margin(bot, rivals[0], "calls").value for bot in (own, by_estimator))
    weights = trainee.weights(makes_calls=with_calls > without)
    checkpoint.save_bot(folder, weights)
    margins = {
        rival: margin(replace(own, own_weights=weights), rival, "closing") for rival in rivals
    }
    (folder / checkpoint.CHECKPOINT).unlink()
    return Training(folder, plan, margins, weights.about["makes_calls"])


@dataclass(frozen=True, repr=False)
class Training(Result):
    """What `train` made."""

    out: Path
    _plan: TrainingPlan
    _margins: Mapping[str, Estimate]
    _makes_calls: bool

    def __repr__(self) -> str:
        return f"<Training of {self.bot}: {self.margin:+.1f} against {_YARDSTICK}>"

    @property
    def bot(self) -> str:
        """Its file, which any command takes as a bot."""
        return as_text(self.out / checkpoint.BOT_FILE)

    @property
    def margin(self) -> float:
        """Over `standard`, in points a hand."""
        return self._margins[_YARDSTICK].value

    def _json(self) -> dict[str, Any]:
        plan = self._plan
        return {
            "out": self.out,
            "bot": self.bot,
            "weights": self.out / FILE_NAME,
            "seed": plan.seed,
            "rounds": plan.rounds,
            "hands": plan.rounds * HANDS_IN_ROUND,
            "makes_calls": self._makes_calls,
            "deals": plan.deals,
            **interval_keys("margin", self._margins[_YARDSTICK]),
            "against": {
                name: interval_keys("margin", each) for name, each in self._margins.items()
            },
        }

    @property
    def _is_small_scale(self) -> bool:
        return self._plan.options.small_scale

    def _document(self) -> Document:
        plan, rivals = self._plan, ", ".join(self._plan.against) or "a mix of bots"
        yield Heading(
            f"Trained on {plural(plan.rounds * HANDS_IN_ROUND, 'hand')} against {rivals}",
            [rules_line(plan.rules, plan.seed, matches=False)],
        )
        rows = [(name, *in_points(each, "+")) for name, each in self._margins.items()]
        title = f"On {plural(plan.deals, 'fresh deal')}, played from both sides"
        yield Grid(("Against", "Points a hand", INTERVAL), rows, title=title)
        if not self._makes_calls:
            yield "Its own calls lost to an estimator's, so it uses those. More rounds may help."
        yield f"Saved as {self.bot}. Any command takes that file as a bot."
