"""Answers that need no play: a hand's meld, the bots, the rules in force and the cache."""
