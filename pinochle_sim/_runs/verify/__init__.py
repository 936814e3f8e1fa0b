"""Checking a stored result against its manifest, and counting its tallies again."""
