"""Draw the README's picture of `pinsim bid` again. Run this whenever that output changes."""

import io
import os
import shlex
from contextlib import redirect_stdout
from pathlib import Path

from rich.console import Console
from rich.text import Text

import pinochle_sim as ps

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "bid.svg"
HAND, AUCTION = "A9.AATKQ.KQ9.AJ", "250 P"
COLUMNS = 88

# Rich's own template loads a font from the network. This one uses the reader's fonts.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{
    font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-size: {char_height}px;
}}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


class Screen(io.StringIO):
    """pinsim wraps and colours its output only for a terminal."""

    def isatty(self):
        return True


def printed():
    os.environ.update(COLUMNS=str(COLUMNS), TERM="xterm-256color")
    os.environ.pop("NO_COLOR", None)
    with redirect_stdout(Screen()) as screen:
        ps.suggest_bid(HAND, AUCTION).show()
    return Text.from_ansi(screen.getvalue().rstrip())


if __name__ == "__main__":
    console = Console(file=io.StringIO(), record=True, width=COLUMNS)
    command = shlex.join(["pinsim", "bid", HAND, "--auction", AUCTION])
    console.print(Text(f"$ {command}", "bold green"), printed(), sep="\n")
    image = console.export_svg(title="", code_format=TEMPLATE, unique_id="bid")
    IMAGE.write_text(image, encoding="utf-8")
