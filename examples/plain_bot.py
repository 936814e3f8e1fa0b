"""A bot in plain Python. Try it with: pinsim compare examples/plain_bot.py standard"""

# A plain constant is a setting: examples/plain_bot.py:aces_to_bid=2
ACES_TO_BID = 1


def call(view):
    """Stay out of the auction with too few aces. Otherwise call as `standard` would."""
    if sum(card[0] == "A" for card in view.hand) < ACES_TO_BID:
        return "P"
    return NotImplemented


def play(view):
    """Lead an ace whenever there is one."""
    aces = [card for card in view.legal if card[0] == "A"]
    if aces and not view.trick:
        return aces[0]
    return NotImplemented
