"""Environments for learning: many hands at once, as arrays."""
