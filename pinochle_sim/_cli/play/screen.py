"""The screen and the keyboard, either of which may be a pipe."""

import io
import signal
import sys

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import cleaned
from pinochle_sim._cli import streams
from pinochle_sim._present.document import Block
from pinochle_sim._present.terminal import NARROW, Terminal

_LONGEST_LINE = 200
_UNDECODABLE = "\ufffd"


class Screen:
    def __init__(self) -> None:
        self._terminal = Terminal(streams.results(), NARROW)
        self._keys = sys.stdin or io.StringIO()  # It is None if it was closed.
        if isinstance(self._keys, io.TextIOWrapper):
            self._keys.reconfigure(errors="replace")
        if sys.platform != "win32":
            # Polars takes over SIGINT in a way that would leave a prompt deaf to Ctrl-C.
            signal.siginterrupt(signal.SIGINT, True)

    def say(self, *lines: Block) -> None:
        self._terminal.write(*lines)

    def ask(self, prompt: str) -> str:
        """The line that is typed. It raises EOFError when there are no more."""
        try:
            self._terminal.prompt(f"{prompt}> ")
            line = self._read_line()
        except (EOFError, KeyboardInterrupt):
            self.say("")
            raise
        if not self._keys.isatty():  # Nothing else has echoed it.
            self.say("".join(filter(str.isprintable, line)))
        if len(line) > _LONGEST_LINE:
            raise InputError("That line is too long to be a move.")
        if _UNDECODABLE in line:
            raise InputError("That line could not be read as text. Plain letters always work.")
        return cleaned(line).strip()

    def _read_line(self) -> str:
        """The start of the next line. The rest of a long one must not answer the next prompt."""
        line = rest = self._keys.readline(_LONGEST_LINE + 1)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = self._keys.readline(_LONGEST_LINE)
        return line
