"""Working terms out on rows."""

from collections.abc import Sequence

import polars as pl

from pinochle_sim._runs.expressions.arithmetic import needs_exact, worked_out
from pinochle_sim._runs.expressions.grammar import GrammarError
from pinochle_sim._runs.expressions.terms import Term, cannot_work_out


def selected(rows: pl.LazyFrame, terms: Sequence[Term], where: Sequence[Term] = ()) -> pl.LazyFrame:
    named = {term.name: term for term in terms}
    columns = rows.collect_schema()
    exact = {term.name: term for term in (*terms, *where) if needs_exact(term.tree, columns)}
    for term in where:
        if term.name not in exact:
            rows = rows.filter(pl.sql_expr(term.tree.sql))
    if exact:
        used = dict.fromkeys(name for term in (*terms, *exact.values()) for name in term.columns)
        found = rows.select(*used).collect()
        for term in where:
            if term.name in exact:
                found = found.filter(_worked_out(term, found))
        rows = found.lazy()
    return rows.select(
        (_worked_out(term, found) if name in exact else pl.sql_expr(term.tree.sql)).alias(name)
        for name, term in named.items()
    )


def _worked_out(term: Term, rows: pl.DataFrame) -> pl.Series:
    try:
        return worked_out(term.tree, rows)
    except (GrammarError, OverflowError) as error:
        raise cannot_work_out(term.name, term.advice, error) from None
