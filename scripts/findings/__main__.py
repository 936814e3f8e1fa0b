"""Write docs/findings.md: the strategy card, and the answers to players' disputes.

Name any of `card`, `single` and `double`. The other parts of the page stay as they are.
"""

import re
import sys
from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._base.errors import listed
from pinochle_sim._present.markdown import as_markdown
from scripts.findings import double, single
from scripts.findings.answers import DISAGREES, SEED, paragraph

PAGE = Path(__file__).parents[2] / "docs" / "findings.md"
OPENING = f"""\
# Findings

This page starts with a card to take to the table, for the default [rules](rules.md). After it come
22 disputed questions, in [single deck](#single-deck) and in [double deck](#double-deck).

The card is from `pinsim strategy --seed {SEED}`. [Make your own](playing.md#pinsim-strategy) for
other rules or opponents, as a page that prints on one sheet.
"""


def card():
    return f"{OPENING}\n{as_markdown(ps.strategy(seed=SEED)._document())}"


def disputes(deck, module):
    parts, disputed = [], []
    for number, (question, answers) in enumerate(module.QUESTIONS.items(), start=1):
        told = [part for each in answers for part in each.parts(deck)]
        parts += [f"## {number}. {question}\n", *told]
        disputed += [number] * any(DISAGREES in " ".join(part.split()) for part in told)
    which = f"{'question' + 's' * (len(disputed) > 1)} {listed(disputed or [''], 'and')}"
    summary = f"**Strong play disagrees with the rule bot in {which if disputed else 'none'}.**"
    return "\n".join([module.INTRODUCTION, paragraph(summary), *parts])


if __name__ == "__main__":
    writers = {
        "card": card,
        "single": lambda: disputes("single", single),
        "double": lambda: disputes("double", double),
    }
    written = {name: writers[name]() for name in sys.argv[1:]}
    old = re.split(r"\n(?=# )", PAGE.read_text(encoding="utf-8"))
    page = dict(zip(writers, old, strict=True)) | written
    PAGE.write_text("\n".join(page.values()), encoding="utf-8")
