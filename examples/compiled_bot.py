"""The same bot, compiled. Try it with: pinsim compare examples/compiled_bot.py standard"""

from pinochle_sim.compiled import ACES, LANES, PASS, decision, highest


@decision
def call(view, answers):
    for lane in range(LANES):
        if not view.hand.once[lane] & ACES:
            answers.choice[lane] = PASS


@decision
def play(view, answers):
    for lane in range(LANES):
        aces = view.legal[lane] & ACES
        if aces and not view.led[lane]:
            answers.choice[lane] = highest(aces)
