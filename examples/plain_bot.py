"""A bot in plain Python. Try it with: pinsim compare examples/plain_bot.py standard"""


def call(view):
    """Stay out of the auction with no ace. Otherwise call as `standard` would."""
    if not any(card[0] == "A" for card in view.hand):
        return "P"
    return NotImplemented


def play(view):
    """Lead an ace whenever there is one."""
    aces = [card for card in view.legal if card[0] == "A"]
    if aces and not view.trick:
        return aces[0]
    return NotImplemented
