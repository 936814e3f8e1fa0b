"""A position, a game record, `Game`, and the exact odds of a hand."""
