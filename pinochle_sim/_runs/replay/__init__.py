"""Telling a hand from its deal to its score, for `replay` and for `play`."""
