"""The forms that an answer takes. Each measures what it says, and gives it as Markdown."""

import textwrap
from typing import NamedTuple

import pinochle_sim as ps
from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Z, direction
from pinochle_sim._present.document import FEWEST_TO_TELL
from scripts.findings.judged import judged

SEED, DEALS = 4040, {"single": "2M", "double": "1M"}
TABLES = ("standard", "club")
JUDGE, DISAGREES = "Judge's gain each time, and positions", "**Strong play disagrees.**"
MATTERS = 0.1
"""In points a hand."""


class Habit(NamedTuple):
    """A setting that both bots have, with what each of its values means."""

    setting: str
    meanings: dict

    def parts(self, deck):
        axis = f"{self.setting}={','.join(self.meanings)}"
        found = {bot: sweep(deck, axis, bot) for bot in TABLES}
        answers = [self.answer(rows) for rows in found.values()]
        if len(set(answers)) == 1:
            yield f"**At both tables:** {answers[0]}.\n"
        else:
            each = (f"At `{bot}`'s: {said}." for bot, said in zip(TABLES, answers, strict=True))
            yield paragraph(f"**The tables differ.** {' '.join(each)}")
        names = [said[0].lower() + said[1:] for said in self.meanings.values()]
        verdict, cells = by_judge(found["standard"], self.setting, "standard", deck, names)
        yield paragraph(verdict)
        leads = (map(lead, each) for each in found.values())
        columns = ("Habit", *(f"Lead at `{bot}`'s table" for bot in TABLES), JUDGE)
        yield table(columns, zip(self.meanings.values(), *leads, cells, strict=True))
        yield shell(*(command(deck, axis, bot) for bot in TABLES))

    def answer(self, rows):
        best = [self.meanings[row[self.setting]] for row in leaders(rows)]
        if len(best) == len(rows):
            return "it makes no difference that matters"
        return ", or else ".join(said[0].lower() + said[1:] for said in best)


def as_typed(value):
    return str(value).removesuffix(".0")


class Amount(NamedTuple):
    """A setting of one bot, at several values."""

    bot: str
    axis: str
    title: str
    introduction: str
    against: str | None = None
    judged_at: str | None = "learned"
    """Whose table the judge is asked about."""

    def parts(self, deck):
        rows, setting = sweep(deck, self.axis, self.bot, self.against), self.axis.partition("=")[0]
        best = [as_typed(row[setting]) for row in leaders(rows)]
        verdict = f"The best row is `{best[0]}`"
        if len(best) > 1:
            verdict = f"The rows {listed((f'`{each}`' for each in best), 'and')} are about level"
            verdict += ", and beat the rest"
        verdict = "These rows are about level" if len(best) == len(rows) else verdict
        said = f"{self.introduction} **{verdict}.**"
        columns = {self.title: [as_typed(row[setting]) for row in rows], "Lead": map(lead, rows)}
        if self.judged_at:
            names = [f"`{each}`" for each in columns[self.title]]
            bots = self.bot, deck, names, self.judged_at, self.against
            verdict, columns[JUDGE] = by_judge(rows, setting, *bots)
            said += f" {verdict}"
        yield paragraph(said)
        yield table(columns, zip(*columns.values(), strict=True))
        yield shell(command(deck, self.axis, self.bot, self.against))


class Remark(NamedTuple):
    text: str

    def parts(self, deck):
        yield paragraph(self.text)


def by_judge(rows, setting, bot, deck, names, table="learned", against=None):
    """Whether it bears out the rule bot's answer, and a cell for each row."""
    found = []
    for row in rows:
        changed = f"{bot}{',' if ':' in bot else ':'}{setting}={as_typed(row[setting])}"
        is_usual = row["margin_low"] == row["margin_high"] == 0
        found.append(None if is_usual else judged(against or bot, changed, deck, table))
    signs = {
        at: direction(each.gain, len(rows))
        for at, each in enumerate(found)
        if each and each.positions >= FEWEST_TO_TELL
    }
    answers = {at for at, row in enumerate(rows) if row in leaders(rows)}
    # Each row is judged against the default, and not against the others.
    better = [at for at in signs if signs[at] > 0]
    if better and answers.isdisjoint(better):
        verdict = f"{DISAGREES} It gains by: {'; or '.join(names[at] for at in better)}."
    elif all(signs.get(at, 0) < 0 < rows[at]["margin"] for at in answers):
        verdict = f"{DISAGREES} It loses by that change."
    elif not signs:
        verdict = "Strong players meet this too seldom for the judge to say."
    else:
        verdict = "The judge agrees." if any(signs.values()) else "The judge finds no clear gap."
    return verdict, list(map(judges_cell, found))


def judges_cell(found):
    if found is None:
        return "Its default"
    if found.positions < FEWEST_TO_TELL:
        return f"Only {found.positions} positions"
    style = "+z.1f" if found.gain.high - found.gain.low > 1 else "+z.2f"
    return "{} ({} to {}), ".format(*(format(x, style) for x in found.gain)) + str(found.positions)


def sweep(deck, axis, bot, against=None):
    return ps.sweep(
        axis, bot=bot, against=against, deals=DEALS[deck], seed=SEED, deck=deck
    ).table.to_dicts()


def command(deck, axis, bot, against=None):
    opponent = f" --against {against}" if against else ""
    game = " --deck double" * (deck == "double")
    return f"sweep {axis} --bot {bot}{opponent}{game} --deals {DEALS[deck]} --seed {SEED}"


def leaders(rows):
    """The best row, and any that it does not beat clearly and by enough to matter."""
    best = max(rows, key=lambda row: row["margin"])
    return [
        row
        for row in rows
        if row["margin_high"] >= best["margin_low"] or row["margin"] > best["margin"] - MATTERS
    ]


def lead(row):
    if row["margin_low"] == row["margin_high"] == 0:
        return "Its default"
    return figure(row, "margin", "+z.3f" if abs(row["margin"]) < MATTERS else "+z.2f")


def figure(row, name, style):
    value, low, high = (format(row[name + end], style) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def interval(value, variance):
    reach = Z * variance**0.5
    return f"{value:.1f} ({value - reach:.1f} to {value + reach:.1f})"


def paragraph(text):
    return textwrap.fill(text, 100) + "\n"


def shell(*commands):
    return "```sh\n" + "".join(f"pinsim {each}\n" for each in commands) + "```\n"


def table(columns, rows):
    lines = (columns, ["---"] * len(columns), *rows)
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
