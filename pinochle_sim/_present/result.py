"""What every result can do: give its JSON, print itself, and show itself in a notebook."""

import math
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from pinochle_sim._present.document import Document
from pinochle_sim._rules.text.scale import written_small

if TYPE_CHECKING:
    from pinochle_sim._present.terminal import Terminal


class Result(ABC):
    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return {name: as_in_json(value) for name, value in self._json().items()}

    def show(self) -> None:
        """Print it as its command does."""
        from pinochle_sim._present.terminal import Terminal

        self._show_on(Terminal(sys.stdout))

    def _repr_html_(self) -> str:
        from pinochle_sim._present.html import for_notebook

        with written_small(self._is_small_scale):
            return for_notebook(self._document())

    def _show_on(self, terminal: "Terminal") -> None:
        with written_small(self._is_small_scale):
            terminal.show(self._document())

    @property
    def _is_small_scale(self) -> bool:
        """Whether its document writes points as a tenth."""
        return False

    @abstractmethod
    def _json(self) -> Mapping[str, Any]: ...

    @abstractmethod
    def _document(self) -> Document: ...


def as_in_json(value: Any) -> Any:
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float | Decimal):  # JSON has no word for an unknown number but null.
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): as_in_json(each) for key, each in value.items()}
    return os.fspath(value) if isinstance(value, os.PathLike) else list(map(as_in_json, value))
