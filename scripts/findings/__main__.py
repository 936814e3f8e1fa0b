"""Measure the answers to players' disputes, and write them in docs/findings.md.

Name `single`, `double` or both. The other deck's part of the page stays as it is.
"""

import sys
from pathlib import Path

from scripts.findings import double, learned, single

PAGE = Path(__file__).parents[2] / "docs" / "findings.md"


def written(deck, module):
    parts = [module.INTRODUCTION]
    for number, (question, answers) in enumerate(module.QUESTIONS.items(), start=1):
        parts.append(f"## {number}. {question}\n")
        parts += [part for each in answers for part in each.parts(deck)]
    return "\n".join(parts)


if __name__ == "__main__":
    text, *learnt = PAGE.read_text(encoding="utf-8").partition(f"\n{learned.TITLE}")
    first, title, rest = text.partition(f"\n{double.TITLE}")
    page = {"single": first, "double": title[1:] + rest}
    for name in sys.argv[1:]:
        page[name] = written(name, {"single": single, "double": double}[name])
    PAGE.write_text("\n".join(page.values()) + "".join(learnt), encoding="utf-8")
