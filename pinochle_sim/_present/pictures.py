"""Charts as files of their own."""

from collections.abc import Sequence

from pinochle_sim._base.errors import InputError
from pinochle_sim._present import html, page_files
from pinochle_sim._present.chart_process import draw
from pinochle_sim._present.document import Block, Caution, Chart, Heading

FORMATS = PNG, SVG = "png", "svg"


def check_can_draw(what: str) -> None:
    if not html.can_draw():
        raise InputError(
            f"{what} needs the plots extra, which is not installed. In pinsim's checkout, run: "
            'pip install ".[plots]"'
        )


def pictures(
    groups: Sequence[Sequence[Chart]], blocks: Sequence[Block], suffix: str
) -> list[bytes]:
    """One for each group of charts. It says what the document's first heading and cautions do."""
    from pinochle_sim._present.charts import picture

    heading = blocks[0]
    assert isinstance(heading, Heading)
    context = [heading.title, *heading.lines, *(b.text for b in blocks if isinstance(b, Caution))]
    images = draw([picture(charts, context) for charts in groups], as_png=suffix == PNG)
    return list(map(page_files.signed_png if suffix == PNG else page_files.signed_svg, images))
