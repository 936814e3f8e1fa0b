"""What a log gives beyond its audit: a corrected model, and the bot that bids like its players."""

import polars as pl

from pinochle_sim._learning.calibrate.correct import FOLDS
from pinochle_sim._learning.calibrate.document.blocks import reliability_table
from pinochle_sim._learning.calibrate.document.judgement import Judgement, estimate_in
from pinochle_sim._learning.calibrate.document.verdict import of_chances
from pinochle_sim._learning.calibrate.lookalike import LOGGED, MEASURES
from pinochle_sim._present.document import INTERVAL, Document, Findings, Grid, Heading
from pinochle_sim._present.formats import in_points, percent


def correction(held_out: Judgement) -> Document:
    method = (
        f"The log was cut into {FOLDS} parts, and each part was judged by a correction made from "
        "the others. The saved model learnt from them all."
    )
    yield Heading("A model corrected by the log", [method])
    yield Findings(list(of_chances("The corrected model's", held_out)))
    yield reliability_table(held_out.reliability)


def most_like(table: pl.DataFrame) -> Document:
    name, rows = table["players"][-1], []
    for measure, title in MEASURES.items():
        write = in_points if measure == "bid" else percent
        both = table.filter(measure=measure).iter_rows(named=True)
        rows.append((title, *(cell for row in both for cell in write(estimate_in(row, "value")))))
    counts = table.filter(measure="bid")["contracts"]
    lines = [
        f"That is by {counts[0]:,} contracts from the {LOGGED} and {counts[1]:,} of the bot's."
    ]
    yield Heading(f"The logged players bid most like {name}", lines)
    yield Grid(("", "The log", INTERVAL, "That bot", INTERVAL), rows)
