"""What `strategy` gives, and the files that it writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from pinochle_sim._advice.strategy import document, sheet
from pinochle_sim._advice.strategy.worked_out import TABLES, WorkedOut
from pinochle_sim._base.files import as_text
from pinochle_sim._bots.parse import as_file
from pinochle_sim._present import html
from pinochle_sim._present.document import Document, OnPage, in_full
from pinochle_sim._present.page_files import signed_html
from pinochle_sim._present.result import Result
from pinochle_sim._present.table_files import encoded
from pinochle_sim._rules.text.scale import written_small
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.tables.summaries import TABLES as OF_RUN

_PAGE = "strategy.html"
_BOTS = {
    "count.toml": "It bids by the count, and exchanges and plays as club does.",
    "card.toml": "It follows the whole card, and otherwise plays as club does.",
}
FILES = (_PAGE, *_BOTS, *(f"{name}.parquet" for name in TABLES))


class Strategy(Result):
    """The results of `strategy`."""

    def __init__(self, found: WorkedOut, out: Path | None) -> None:
        self._found, self._out = found, out

    def __repr__(self) -> str:
        return f"<Strategy from {self._found.study.hands:,} hands, with seed {self.seed}>"

    @property
    def seed(self) -> int:
        return self._found.study.seed

    @property
    def out(self) -> Path | None:
        return self._out

    @property
    def count(self) -> str:
        """The bot that bids by the count, as any function takes it."""
        return self._found.count.name

    @property
    def card(self) -> str:
        """The bot that follows the whole card."""
        return self._found.card.name

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """By the names of their files."""
        return self._found.tables()

    def _json(self) -> dict[str, Any]:
        found = self._found
        rows = {name: each.to_dicts() for name, each in self.tables.items() if name not in OF_RUN}
        said = {
            "out": self.out,
            "seed": self.seed,
            "table": found.table,
            "hands": found.study.hands,
        }
        return said | {"rules": found.study.options.by_name()} | rows

    @property
    def _is_small_scale(self) -> bool:
        return self._found.study.options.small_scale

    def _document(self) -> Document:
        yield from self._page()
        if self.out:
            yield f"Saved {_PAGE}, {' and '.join(_BOTS)}, and the tables in {as_text(self.out)}"

    def _page(self) -> Document:
        yield from sheet.card(self._found)
        yield from document.results(self._found)
        yield OnPage(lambda: document.details(self._found))

    def _files(self, folder: Path) -> Iterator[tuple[str, str | bytes]]:
        with written_small(self._is_small_scale):
            page = html.page([*in_full(self._page())], "pinsim strategy")
            rules = rules_line(self._found.study.options.by_name(), self.seed, matches=True)
        yield _PAGE, signed_html(page)
        for name, bot in zip(_BOTS, (self._found.count, self._found.card), strict=True):
            yield name, as_file(bot, folder / name, [_BOTS[name], rules])
        for name, table in self.tables.items():
            yield f"{name}.parquet", encoded(table, ".parquet")
