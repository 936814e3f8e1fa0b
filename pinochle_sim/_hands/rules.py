"""The rules in force."""

from collections.abc import Iterator, Mapping
from typing import Any

from pinochle_sim._base.values import Whole
from pinochle_sim._present.document import Document, Verbatim
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.write_rules import as_file


def rules(
    rules: RulesSource = None,
    *,
    deck: str | None = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "RulesInForce":
    """Give every rule: the defaults, changed by `rules` and then by the other arguments."""
    return RulesInForce(
        read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    )


class RulesInForce(Result, Mapping[str, Any]):
    """The results of `rules`. It shows as a file to edit, and any function takes it as `rules`."""

    def __init__(self, options: Options) -> None:
        self._options = options

    def __repr__(self) -> str:
        return f"<Rules: {self._json()}>"

    def __getitem__(self, name: str) -> Any:
        return self._json()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._json())

    def __len__(self) -> int:
        return len(self._json())

    def _json(self) -> dict[str, Any]:
        return self._options.by_name()

    def _document(self) -> Document:
        return [Verbatim(as_file(self._options))]
