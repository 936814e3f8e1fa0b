"""Advice on a position after the auction: what to name, pass or play."""
