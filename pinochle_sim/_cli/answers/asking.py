"""From what was typed to the tables that answer it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pinochle_sim._cli.answers import tables
from pinochle_sim._cli.answers.output import TABLE, Output
from pinochle_sim._cli.progress import Meter
from pinochle_sim._errors import note
from pinochle_sim._runs.counts import read_count
from pinochle_sim._runs.plan import DETAILS, SUMMARY
from pinochle_sim._stats.aggregate import Watcher
from pinochle_sim._stats.answers import answer
from pinochle_sim._stats.listing import MOST_LISTED, listing
from pinochle_sim._stats.pooling import Pool, open_pools
from pinochle_sim._stats.query import Query, TypedQuery, read_query
from pinochle_sim._stats.scan import least_detail
from pinochle_sim._stats.topics import MAIN_TABLES, TopicTable, read_topics

_LISTED_ON_SCREEN = 20


def ask(runs: Sequence[str], rows: str, typed: TypedQuery, output: Output) -> None:
    _answer(runs, [], [(None, read_query(rows, typed))], output)


def ask_topics(
    runs: Sequence[str], topics: Sequence[str], typed: TypedQuery, output: Output
) -> None:
    main, others = read_topics(topics or list(MAIN_TABLES), typed)
    _answer(runs, main, [(table, table.query(typed)) for table in others], output)


def ask_for_list(
    runs: Sequence[str], rows: str, typed: TypedQuery, limit: str | None, output: Output
) -> None:
    usual = _LISTED_ON_SCREEN if output.format == TABLE else MOST_LISTED
    most = usual if limit is None else read_count(limit, "rows to list", MOST_LISTED)
    query = read_query(rows, typed)
    with _reading(runs, [query]) as (pools, watch):
        found = listing(pools, query, most, watch)
    if output.format != TABLE and found.found > most:
        note(f"These are the first {most:,} of the {found.found:,} that pass the filter.")
    output.write(pools, [tables.listed_rows(found, query, pools)])


def _answer(
    runs: Sequence[str],
    main: Sequence[str],
    questions: Sequence[tuple[TopicTable | None, Query]],
    output: Output,
) -> None:
    with _reading(runs, [query for _, query in questions]) as (pools, watch):
        shown = [tables.main_table(name, pools) for name in main]
        shown += [
            tables.answered(answer(pools, query, watch), table, several=len(pools) > 1)
            for table, query in questions
        ]
    output.write(pools, shown)


@contextmanager
def _reading(runs: Sequence[str], queries: Sequence[Query]) -> Iterator[tuple[list[Pool], Watcher]]:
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
