"""Putting questions to runs, and showing the answers, for `pinsim stats`."""
