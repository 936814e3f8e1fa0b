"""Worlds: deals of the hidden cards that fit what one seat knows."""
