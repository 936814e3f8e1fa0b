"""Advice on a bid: suggesting it, checking it by play, and exporting the model as JavaScript."""
