"""Putting a question to stored runs."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import polars as pl

from pinochle_sim._base.counts import Count, read_count
from pinochle_sim._base.errors import InputError, listed, nearest, note, quoted
from pinochle_sim._base.values import plain_name, several
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._runs.deals.of_rows import facts_of_rows
from pinochle_sim._runs.plan import DETAILS, HANDS, MATCHES, SUMMARY
from pinochle_sim._runs.result import RunSource, Stored, StoredResult, open_run
from pinochle_sim._runs.stats import document
from pinochle_sim._runs.stats.aggregate import Watcher
from pinochle_sim._runs.stats.answers import answer
from pinochle_sim._runs.stats.columns import OF_DEAL, formula, meanings_of
from pinochle_sim._runs.stats.listing import MOST_LISTED, listing
from pinochle_sim._runs.stats.pooling import Pool, open_pools
from pinochle_sim._runs.stats.query import Query, TypedQuery, read_query
from pinochle_sim._runs.stats.result import TABLE, ColumnList, Output, Statistics, read_output
from pinochle_sim._runs.stats.scan import least_detail
from pinochle_sim._runs.stats.topics import MAIN_TABLES, OVERVIEW, TopicQuery, read_topics
from pinochle_sim._runs.store.manifest import SIMULATION, SWEEP
from pinochle_sim._runs.sweep_rows import rows_as_runs
from pinochle_sim._runs.tables import transcript

Texts = str | Iterable[str] | None

_LISTED_ON_SCREEN = 20


def stats(
    run: RunSource | Iterable[RunSource] | None = None,
    *,
    by: Texts = None,
    where: Texts = None,
    show: Texts = None,
    topic: Texts = None,
    matches: bool = False,
    columns: bool = False,
    list: bool = False,
    limit: Count | None = None,
    format: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Statistics:
    """Give a run's main tables, or answer any other question about its hands.

    Args:
        run: A `Run`, a sweep, a folder of either, or a list of them. Runs of one experiment are
            pooled, and any others stand side by side.
        by: Columns to cut by, like "aces,trump_length". "bid:50" makes bands.
        where: Count only some hands, like "bid >= 300 and trump = 'H'".
        show: What to measure, like "set,side_meld" or "total >= 330".
        topic: Ready-made tables, such as "meld", "exchange" or "tricks".
        matches: Count matches, not hands.
        columns: Just list every column, with its meaning.
        list, limit: List the hands that pass the filter, and at most so many.
        format, out: Show it as "json", "csv" or "markdown", or save it in a new file. That may
            also be Parquet, or a chart in a .png or .svg file.
    """
    if columns:
        return ColumnList()
    runs, topics = several(run), several(topic)
    typed = TypedQuery(*(_texts(each) for each in (where, by, show)))
    if not runs:
        raise InputError("Name the folder of a run, like: pinsim stats runs/a")
    if list and (topics or typed.by):
        raise InputError("--list shows single hands, so it takes neither --by nor --topic.")
    if limit is not None and not list:
        raise InputError("--limit goes only with --list. Add that, or leave it out.")
    if topics and matches:
        raise InputError("Each topic already counts either hands or matches. Leave out --matches.")
    rows, output = MATCHES if matches else HANDS, read_output(format, out)
    opened = [open_run(each, SIMULATION, SWEEP) for each in runs]
    decks = {each.options.deck for each in opened}
    _refuse_swept_names(opened, typed)
    if list:
        found = _list(runs, read_query(rows, typed, decks), limit, output)
    elif not (topics or any(typed) or matches):
        found = _usual_tables(runs, output)
    elif topics:
        main, others = read_topics(topics, typed)
        found = _answer(
            runs, main, [(table, table.query(typed, decks)) for table in others], output
        )
    else:
        found = _answer(runs, [], [(None, read_query(rows, typed, decks))], output)
    found._save()
    return found


def column(
    name: str,
    run: RunSource | None = None,
    *,
    rules: RulesSource | StoredResult = None,
    deck: str | None = None,
) -> pl.Expr:
    """Any column that `stats` knows, such as "total" or "aces_s", as an expression for `run.hands`.

    Args:
        run: The run, or its folder. A fact of the deal needs it, and so does any run that is not
            of the single deck's default rules.
        rules, deck: Its house rules and its deck, in place of the run. `rules` may also be the run.

    For a column about the end of a match, first join `run.matches` with its `hands` renamed
    `match_hands`.
    """
    name = plain_name(name)
    if name not in meanings_of(HANDS):
        raise InputError(
            f"There is no column {quoted(name)}.{nearest(name, meanings_of(HANDS))} "
            "ps.stats(columns=True) lists them."
        )
    if isinstance(rules, StoredResult):
        run, rules = run or rules, None
    manifest = None if run is None else open_run(run, SIMULATION).manifest
    if name in OF_DEAL and manifest:
        return facts_of_rows({name: OF_DEAL[name]}, manifest).struct.field(name)
    if name in OF_DEAL and name not in transcript.COLUMNS:
        raise InputError(
            f"{name} comes from the run's seed, so give the run too: ps.column({name!r}, run)."
        )
    return formula(name, HANDS, read_options(manifest.rules if manifest else rules, deck=deck))


def _texts(typed: Texts) -> list[str]:
    for each in (texts := several(typed)):
        if not isinstance(each, str):
            raise InputError(
                f'A question is written as text, like "bid >= 300", not as {type(each).__name__}.'
            )
    return texts


def _refuse_swept_names(opened: Sequence[Stored], typed: TypedQuery) -> None:
    words = {*re.findall(r"\w+", " ".join(chain(*typed)).lower())} - meanings_of(HANDS).keys()
    for sweep in (each for each in opened if words and each.manifest.kind == SWEEP):
        for name in words.intersection(next(rows_as_runs(sweep)).swept):
            raise InputError(
                f"The answer already has a row for each value of {name}, so leave it out of the "
                "question. To choose among the rows, save them with --out NAME.csv."
            )


def _list(runs: Sequence[RunSource], query: Query, limit: object, output: Output) -> Statistics:
    shown = _LISTED_ON_SCREEN if limit is None else read_count(limit, "rows to list", MOST_LISTED)
    most = MOST_LISTED if limit is None and output.format != TABLE else shown
    with _reading(runs, [query]) as (pools, watch):
        found = listing(pools, query, most, watch)
    if output.format != TABLE and found.found > most:
        note(f"These are the first {most:,} of the {found.found:,} that pass the filter.")
    return Statistics(pools, [document.listed_rows(found, query, pools, shown)], output)


def _usual_tables(runs: Sequence[RunSource], output: Output) -> Statistics:
    """A sweep's main tables would fill many screens, so only its data has them."""
    pools = open_pools(runs, SUMMARY)
    shown = [document.main_table(name, pools) for name in MAIN_TABLES]
    if any(pool.swept for pool in pools):
        more = f"For each row's main tables, add --topic {listed(MAIN_TABLES)}."
        shown = [document.overview(pools, more), *(each._replace(document=tuple) for each in shown)]
    return Statistics(pools, shown, output)


def _answer(
    runs: Sequence[RunSource],
    main: Sequence[str],
    questions: Sequence[tuple[TopicQuery | None, Query]],
    output: Output,
) -> Statistics:
    with _reading(runs, [query for _, query in questions]) as (pools, watch):
        shown = [
            document.overview(pools) if name == OVERVIEW else document.main_table(name, pools)
            for name in main
        ]
        shown += [
            document.answered(answer(pools, query, watch), table, pools)
            for table, query in questions
        ]
    return Statistics(pools, shown, output)


@contextmanager
def _reading(
    runs: Sequence[RunSource], queries: Sequence[Query]
) -> Iterator[tuple[list[Pool], Watcher]]:
    pools = open_pools(runs, max(map(least_detail, queries), key=DETAILS.index, default=SUMMARY))
    manifests = [run.manifest for pool in pools for run in pool.runs]
    total = sum(p.rows for each in manifests for q in queries for p in each.parts_of(q.rows))
    done = 0

    def watch(more: int) -> None:
        nonlocal done
        done += more
        meter.show(done)

    with Meter(total, "rows", rate=False) as meter:
        yield pools, watch
